"""A form with a column for each move: which situation does each heading name?"""

import re

from parlour.text.tables import Row
from parlour.tournament.entries.spelling import Spelling
from parlour.tournament.entries.words import is_a, says, words_of
from parlour.tournament.game import Game, Situation

# A heading's shape has a mark for each word: one of these, a move's number, or else a dot.
_MARKS = {"me": "M", "opponent": "O", "versus": "v", "plain": "_", "little": "_"}
_ORDINAL = (
    r"(?i)\d+(?:st|nd|rd|th)?|\b[a-z]\W*$"
    r"|\b(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th)\b"
)


def placed(
    sizes: dict[int, int], headings: Row, spelling: Spelling
) -> tuple[dict[int, str], int | None]:
    """The parts of these columns, given how many moves each holds, and a column that is in doubt.

    With a doubt, the parts are a guess to offer, and not to act on.
    """
    columns, slots = list(sizes), spelling.game.slots
    found = {c: situation_of(headings.cell(c), spelling) for c in columns}
    known = {column: slots[1 + at] for column, at in found.items() if at is not None}
    openings = [column for column in columns if column not in known]
    if len(openings) > 1:
        openings = [column for column in openings if says(headings.cell(column), "opening")]
    if len(openings) == 1 and sorted(known.values()) == sorted(slots[1:]):
        return {openings[0]: slots[0]} | known, None
    runs = (columns[a : a + n] for a in range(len(columns)) for n in range(2, len(slots) + 1))
    fitting = {
        tuple(run)
        for run in runs
        if sum(map(sizes.__getitem__, run)) == len(slots)
        and (run == columns or run[-1] - run[0] < len(run))
    }
    if len(fitting) != 1:
        return dict.fromkeys(columns, "strategy"), columns[0]
    run = fitting.pop()
    parts = dict(
        zip(run, slots if len(run) == len(slots) else ["strategy"] * len(run), strict=True)
    )
    if _are_numbered([headings.cell(column) for column in run], spelling):
        return parts, None
    likely = {column: _likely_slot(headings.cell(column), spelling) for column in run[1:]}
    if sorted(likely.values()) == sorted(slots[1:]):
        parts |= likely
    return parts, next((column for column in run[1:] if column not in known), run[1])


def situation_of(heading: str, spelling: Spelling) -> Situation | None:
    """What `After RvP` or `Gegner Papier, ich Stein` names, if it is clear whose move is which."""
    game = spelling.game
    shape = _shape(heading, spelling)
    if len(re.findall(r"\d", shape)) != 2:
        shape = _shape(heading, spelling, with_letters=True)
    if spelling.has_chances:  # `cooperate after CvD` asks for what a chance is of anyway
        shape = re.sub(r"^(\D*)0(?=_\D*\d\D*\d)", r"\1", shape)
    parts = re.split(r"(\d)", shape)
    if len(parts) != 5:
        return None
    own, other = map(int, parts[1::2])
    if (is_mine_first := own == other or _is_mine_first(*parts[::2])) is None:
        return None
    situation = len(game.moves) * own + other
    situation = situation if is_mine_first else game.mirror[situation]
    return situation if _outcomes(heading) <= {_outcome(situation, game)} else None


def _shape(heading: str, spelling: Spelling, *, with_letters: bool = False) -> str:
    moves = spelling.game.moves
    named = {word: str(moves.index(letter)) for word, letter in spelling.words.items()}
    text = re.sub(r"[,;/)]", " v ", re.sub(r"['’]s\b", "", heading[:300]))
    for picture in (word for word in named if not word.isalnum()):
        text = text.replace(picture, f" {spelling.game.names[int(named[picture])]} ")
    text = re.sub(r"\b(?:both|mutual) (\w+)", r"\1 \1", " ".join(words_of(text)))
    if with_letters:
        named |= {letter: str(move) for move, letter in enumerate(moves)}
        text = re.sub(rf"\b([{moves}])(?: ?vs? ?)?([{moves}])\b", r"\1 \2", text)

    def mark(word: str) -> str:
        stems = (move for name, move in named.items() if name[5:] and word.startswith(name[:-1]))
        kinds = (mark for kind, mark in _MARKS.items() if is_a(word, kind))
        is_number = re.fullmatch(r"q?\d+", word)
        return named.get(word) or next(stems, "") or next(kinds, "_" if is_number else ".")

    shape = "".join(map(mark, text.split()))
    if len(moves) > 2 and len(re.findall(r"\d", shape)) == len(moves) + 2:
        return re.sub("v*".join([r"\d"] * len(moves)), "_", shape, count=1)  # the game's name
    return shape


def _is_mine_first(before: str, between: str, after: str) -> bool | None:
    """From the shapes around two moves. No word that is unknown may be what tells them apart."""
    # `Your opponent` is one mention.
    before, between, after = (shape.replace("MO", "O") for shape in (before, between, after))
    if owners := re.fullmatch(r"_?([MO])v+ _?([MO]).*", f"{between} {after}"):
        return owners[1] == "M" if owners[1] != owners[2] else None  # `R by them, P by me`
    first, second = (re.findall("[MO]", shape) for shape in (before, between))
    if second:
        is_clear = (
            len(set(second)) == 1 and first[-1:] != second[:1] and (first or "." not in between)
        )
        return second[0] == "O" if is_clear else None
    if "O" not in before + after:  # then own move first is the rule
        return None if between.strip("v") or "." in before + after else True
    orders = set(re.findall("Mv?O|Ov?M", f"{before}.{after}"))  # as in `them v me: R v P`
    return orders.pop()[0] == "M" if len(orders) == 1 else None


def _likely_slot(heading: str, spelling: Spelling) -> str:
    """What `After I won with rock` probably names."""
    game, size = spelling.game, len(spelling.game.moves)
    marked = re.findall(r"(.?)(\d)", _shape(heading.replace(" to ", " v "), spelling))
    for before, move in marked[-1:]:
        wanted = max(_outcomes(heading), default=0), int(move)
        for at in range(size * size):
            if (_outcome(at, game), divmod(at, size)[before in ("v", "O")]) == wanted:
                return game.slots[1 + at]
    return ""


def _outcome(at: Situation, game: Game) -> int:
    mine, theirs = game.points[at], game.points[game.mirror[at]]
    return (mine > theirs) - (mine < theirs)


def _outcomes(heading: str) -> set[int]:
    return {outcome for kind, outcome in (("won", 1), ("lost", -1)) if says(heading, kind)}


def _are_numbered(headings: list[str], spelling: Spelling) -> bool:
    """Whether the replies' headings only count them off, or follow the order of the letters."""
    opening, *replies = headings
    if says(" ".join(replies), "won", "lost") or any(says(h, "opening") for h in replies[1:]):
        return False
    if len(replies) == len(spelling.game.moves):
        shapes = enumerate(_shape(reply, spelling) for reply in replies)
        if all(re.fullmatch(f"[M_]*{move}[M_]*", shape) for move, shape in shapes):
            return True
    rests = {re.sub(_ORDINAL, "", reply).strip(" []") for reply in replies}
    counted = [opening] * (re.sub(_ORDINAL, "", opening).strip(" []") in rests) + replies
    numbers = [[int(number[:9]) for number in re.findall(r"\d+", text)] for text in counted]
    letters = [re.findall(r"\b([a-z])\W*$", reply.lower()) for reply in replies]
    return len(rests) == 1 and numbers == sorted(numbers) and letters == sorted(letters)
