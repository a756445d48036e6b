"""What one cell holds (a strategy, an attempt at one, an address), and a row's entry."""

import re

from parlour.text import printable
from parlour.tournament.entries.words import WORDS, is_heading, is_the_game, is_title, says_only
from parlour.tournament.strategy import LETTERS, SIGNS, STRATEGY, fault, tidy

WRAPPING = "\"'`*“”‘’„«»[](){}"
ADDRESS = re.compile(
    r"""(?<![^\s<>()\[\],;:"])([^\s<>()\[\],;:"@＠]*+)(?<=[^\s<>()\[\],;:])"?[@＠][\w.@-]++"""
)

_PICTURES = str.maketrans(dict(zip("✊👊🪨✋🖐📄📃📜✌✂", "rrrpppppss", strict=True)))
_SIGN_OF = {word: sign for sign in SIGNS for word in WORDS[sign].split()}
_ANY_WORD = re.compile("|".join(_SIGN_OF))
_ENGLISH_WORD = re.compile("rock|paper|scissors?")
_LONGEST_ATTEMPT = 200
_EXCUSE = re.compile(
    r"(?:n/?a|tb[acd]|todo|none|null|absent|missing|pending|withdr\w+|dunno|idk|\?+|-+|no \w+"
    r"|=[\w'(].*|(?:did )?not? .*|(?:always|all|only|just) (?:rock|paper|scissors?)s?)[.!]?",
    re.IGNORECASE,
)


class Entry:
    """One row of the input that could be an entrant, good or bad."""

    # Most rows have none of these, and a large field is lighter without them.
    problem = email = time = ""
    place = ""  # for messages, where one line holds many entries
    status = ""  # what the file calls an attempt that is unfinished
    left_out = why = ""  # chosen, superseded, repeated or bad; and the same in words
    late = mended = from_builder = False
    is_quoted = False  # in a reply, and so older than what stands above it

    def __init__(self, line: int, name: str, written: str, is_clean: bool = False) -> None:
        """`is_clean` skips the checks, for a caller that has made them on many entries at once."""
        self.line, self.name = line, name
        self.written = self.strategy = written
        if not is_clean:
            self.name = printable(name)
            if not STRATEGY.fullmatch(written):
                self.rewrite(written)

    def rewrite(self, written: str) -> None:
        letters = letters_of(written)
        self.written, self.problem = written, fault(letters, written) or ""
        self.strategy = "" if self.problem else letters

    def refuse(self, problem: str) -> None:
        self.strategy, self.problem = "", problem

    def leave_out(self, kind: str, why: str) -> None:
        self.left_out, self.why = kind, why


def letters_of(cell: str) -> str:
    """The cell as tidy letters; the names and pictures of the signs count as their letters."""
    letters = cell.lower()
    if STRATEGY.fullmatch(letters):
        return letters
    if not letters.isascii():
        from unicodedata import normalize

        letters = normalize("NFKC", letters).translate(_PICTURES)
    letters = tidy(letters).strip(WRAPPING)
    # Alone, Pierre and Stein are names.
    words = _ANY_WORD if len(_ANY_WORD.findall(letters[:100])) > 2 else _ENGLISH_WORD
    signs = words.sub(lambda word: _SIGN_OF[word[0]], letters)
    return signs if is_signs(signs) else letters


def move_letters(cell: str) -> str:
    """The same for a cell with a move or a few, which a form may label twice over: `Rock (r)`."""
    text, words = _ANY_WORD.subn(lambda word: _SIGN_OF[word[0]], cell[:60].lower())
    letters = letters_of(text.replace("(", " ").replace(")", " "))
    return letters[0] if words == 1 and len(set(letters)) == 1 else letters


def is_signs(letters: str) -> bool:
    return bool(letters) and not letters.strip(SIGNS)


def is_strategy(cell: str) -> bool:
    return LETTERS <= len(cell) <= _LONGEST_ATTEMPT and bool(STRATEGY.fullmatch(letters_of(cell)))


def is_attempt(cell: str) -> bool:
    """Whether this is a strategy or a mistyped one, rather than a name or a heading."""
    letters = letters_of(cell[:_LONGEST_ATTEMPT])
    if is_signs(letters):
        return letters != "rps" or cell.strip() == "rps"  # "RPS" is the name of the game
    return _signs_in(letters) >= max(6, 0.6 * len(letters)) and not letters.startswith("respons")


def has_strategy_word(text: str) -> bool:
    """Whether some word is within a slip or two of a strategy."""
    words = text[:_LONGEST_ATTEMPT].lower().split()
    return any(_signs_in(word) >= max(7, len(word) - 2) for word in words)


def is_excuse(cell: str) -> bool:
    """What is written for an entrant who has handed in no letters: `TBD`, `=B2`."""
    return _EXCUSE.fullmatch(cell) is not None


def is_caption(name: str, written: str = "") -> bool:
    """Whether a row above the first strategy says that it is a title. Any other may be a pupil."""
    if is_the_game(f"{name} {written}".strip()):
        return True
    if is_excuse(written or name) or has_strategy_word(f"{name} {written}"):
        return False
    if is_attempt(" ".join((written or name).split()[:4])):
        return False
    if any(map(str.isalpha, written)):  # `Tournament: spring`, but not `Spring Cup: later`
        return says_only(name, "title") or is_heading(name)
    return is_title(name) or is_heading(name)


def _signs_in(letters: str) -> int:
    return sum(map(letters.count, SIGNS))


def without_address(name: str) -> str:
    """A name that may be shown or shared.

    >>> without_address("otter.k@school.example"), without_address("Otter <o@school.example>")
    ('otter.k', 'Otter')
    """
    if "@" not in name and "＠" not in name:
        return name
    if not (address := ADDRESS.search(name)):
        return name
    rest = re.sub(r"""[<(\["]\s*+[>)\]"]|mailto:""", "", ADDRESS.sub("", name))
    rest = " ".join(rest.split()).strip(' ,;:-"<>')
    return re.sub(r"(?<=\S)[@＠]\S*", "", rest) or address[1]
