"""What one cell of an entry list holds: a strategy, an attempt at one, a name or a heading."""

import re
from typing import NamedTuple

from parlour.tournament.strategy import LETTERS, STRATEGY, tidy


class Row(NamedTuple):
    line: int
    cells: list[str]
    place: str = ""  # for messages, where one line can hold many rows

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return ", ".join(filter(None, map(str.strip, self.cells)))


WRAPPING = "\"'`*“”‘’„«»[](){}"
_PICTURES = str.maketrans(dict(zip("✊👊🪨✋🖐📄📃📜✌✂", "rrrpppppss", strict=True)))
_SIGN_WORD = re.compile("rock|paper|scissors?")
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")  # in text saved from a terminal
_LONGEST_ATTEMPT = 200

_STRATEGY_WORDS = (
    *("strat", "tactic", "takti", "answer", "respons", "antwort", "répons", "respuesta", "entr"),
    *("submission", "move", "letters", "code", "sequence", "стратег", "策略", "戦略", "전략"),
)
NAME_WORDS = (
    *("name", "team", "player", "entrant", "student", "pupil", "participant", "contestant", "who"),
    *("nom", "nombre", "nome", "naam", "namn", "navn", "équipe", "equipo", "spieler", "nickname"),
    *("teamname", "author", "bot", "имя", "名前", "姓名", "队名", "이름"),
)
_OTHER_WORDS = ("timestamp", "time", "date", "id", "no", "nr", "#", "email", "rank", "tournament")
_EXCUSE = re.compile(
    r"(?:n/?a|tb[acd]|todo|none|null|absent|missing|pending|dunno|idk|\?+|no \w+|not yet"
    r"|(?:always|all|only|just) (?:rock|paper|scissors?)s?)[.!]?",
    re.IGNORECASE,
)


def letters_of(cell: str) -> str:
    """The cell as tidy letters; the names and pictures of the signs count as their initials."""
    letters = cell.lower()
    if STRATEGY.fullmatch(letters):
        return letters
    if not letters.isascii():
        from unicodedata import normalize

        letters = normalize("NFKC", letters).translate(_PICTURES)
    letters = tidy(letters).strip(WRAPPING)
    initials = _SIGN_WORD.sub(lambda word: word[0][0], letters)
    return initials if is_signs(initials) else letters


def move_letters(cell: str) -> str:
    """The same for a cell with one move, which a form may label twice over: `Rock (r)`."""
    letters = letters_of(cell.replace("(", " ").replace(")", " "))
    twice = len(letters) == 2 and letters[0] == letters[1]
    return letters[0] if twice and len(_SIGN_WORD.findall(cell.lower())) == 1 else letters


def is_signs(letters: str) -> bool:
    return bool(letters) and not letters.strip("rps")


def is_strategy(cell: str) -> bool:
    return len(cell) <= _LONGEST_ATTEMPT and bool(STRATEGY.fullmatch(letters_of(cell)))


def is_attempt(cell: str) -> bool:
    """Whether this is a strategy or a mistyped one, rather than a name or a heading."""
    letters = letters_of(cell[:_LONGEST_ATTEMPT])
    if is_signs(letters):
        return letters != "rps" or cell.strip() == "rps"  # "RPS" is the name of the game
    signs = _signs_in(letters)
    return signs >= 6 and signs >= 0.6 * len(letters) and not names_strategies(cell)


def could_be_mistyped(cell: str) -> bool:
    """A wider net, for the place where a strategy belongs: a doubt must not lose an entrant."""
    if is_attempt(cell) or is_excuse(cell):
        return True
    if not cell.isalnum() or cell == "RPS" or is_heading(cell):
        return False
    return len(cell) == LETTERS or _signs_in(cell.lower()) >= 0.6 * len(cell)


def is_excuse(cell: str) -> bool:
    """What is written for an entrant who has handed in no letters: `TBD`, `no answer`."""
    return _EXCUSE.fullmatch(cell) is not None


def has_strategy_word(text: str) -> bool:
    """A narrower net, for where a name belongs: some word is within a slip or two of a strategy."""
    words = text[:_LONGEST_ATTEMPT].lower().split()
    return any(_signs_in(word) >= max(7, len(word) - 2) for word in words)


def _signs_in(letters: str) -> int:
    return sum(map(letters.count, "rps"))


def is_heading(cell: str) -> bool:
    return is_label(cell) or names_strategies(cell)


def names_strategies(heading: str) -> bool:
    return any(word in heading.lower() for word in _STRATEGY_WORDS)


def is_label(cell: str) -> bool:
    """Whether the cell is one of the usual column headings, and nothing more."""
    label = cell.lower().strip(" .:?")
    return label in NAME_WORDS or label in _OTHER_WORDS or label.endswith(" name")


def clean_name(cell: str) -> str:
    """One line of text that cannot steer a terminal."""
    if not cell.isprintable():
        cell = _INVISIBLE.sub("", " ".join(COLOUR_CODE.sub("", cell).split()))
    return cell.strip()
