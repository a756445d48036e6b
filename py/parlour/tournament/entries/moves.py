"""Forms that ask one question for each move, or for each group of moves."""

import re
from collections import Counter

from parlour.tournament.entries.cells import Row, is_signs, move_letters
from parlour.tournament.strategy import LETTERS, SIGNS, SITUATIONS, Situation

Moves = dict[int, int]  # column → how many letters it holds, in the order of the ten letters

_PAIR = re.compile(r"(?<![a-z])([rps])[ _-]?(?:vs?\.?|/)?[ _-]?([rps])(?![a-z])")
_SIGN = re.compile(r"rock|paper|scissors|(?<![\w'’])[rps](?!\w)")
_OPPONENT = re.compile(r"\b(?:opponent|they|them|their|other)")
_SELF = re.compile(r"\b(?:i|me|my|we|you|own|mine)\b")
_OPENING = re.compile(r"first|open|start|initial|round 1")


def move_columns(rows: list[Row], width: int) -> Moves:
    """The columns that mostly hold a few signs, from left to right."""
    found = {}
    for column in range(width):
        cells = [move_letters(cell[:40]) for row in rows if (cell := row.cell(column))]
        lengths = Counter(len(letters) for letters in cells if is_signs(letters))
        if lengths and 3 * lengths.total() >= len(cells):
            length = lengths.most_common(1)[0][0]
            if length < LETTERS:
                found[column] = length
    return found


def in_playing_order(moves: Moves, header: Row | None) -> Moves | None:
    """The columns that make up a strategy, ordered by their headings if those name situations."""
    if header and set(moves.values()) == {1} and (order := _by_headings(list(moves), header)):
        return dict.fromkeys(order, 1)
    if sum(moves.values()) == LETTERS:
        return moves
    runs = [run for start in moves if sum((run := _run(moves, start)).values()) == LETTERS]
    return runs[0] if len(runs) == 1 else None


def _run(moves: Moves, column: int) -> Moves:
    run: Moves = {}
    while column in moves and sum(run.values()) < LETTERS:
        run[column] = moves[column]
        column += 1
    return run


def _by_headings(columns: list[int], header: Row) -> list[int] | None:
    headings = {column: header.cell(column).lower() for column in columns}
    openings = [c for c in columns if _situation(headings[c]) is None]
    if len(openings) > 1:
        openings = [c for c in openings if _OPENING.search(headings[c])]
    replies = {at: c for c in columns if (at := _situation(headings[c])) is not None}
    if len(openings) != 1 or len(replies) != len(SITUATIONS):
        return None
    return [*openings, *(replies[at] for at in SITUATIONS)]


def _situation(heading: str) -> Situation | None:
    """`After RvP`, or `I played rock, they played paper`; own sign first unless it says not."""
    pair = _PAIR.search(heading)
    named = pair.groups() if pair else [word[0] for word in _SIGN.findall(heading)]
    if len(named) != 2:
        return None
    own, other = map(SIGNS.index, named)
    first_sign = pair or _SIGN.search(heading)
    lead_in = heading[: first_sign.start()] if first_sign else ""
    if _last(_OPPONENT, lead_in) > _last(_SELF, lead_in):
        own, other = other, own
    return 3 * own + other


def _last(words: re.Pattern[str], text: str) -> int:
    return max((found.start() for found in words.finditer(text)), default=-1)
