"""Strings that remember where they stood in the user's text, so that it can be written back."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from sys import maxsize
from typing import NamedTuple

from parlour.board.symbols import BLANK_LOOKING, ZERO_WIDTH, characters
from parlour.text import COLOUR_CODE

MOST_TOKENS = 25_000  # in one row: more than the largest star's matrix, flattened

# The closing quote is optional, so that an unclosed string is scanned only once.
STRING = r""""(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?"""
WORD = r"""(?:::|[^\s,;:|│┃║\[\](){}"'`“”‘’])+"""

_ESCAPE = (
    r"""\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\[nrt\\/"']"""
)
_ESCAPES = {"n": "\n", "r": " ", "t": " "}
_EDGES_ALONE = r"\s*+(?:(?=.*[/╱])(?=.*[\\╲])|(?=\S\s*+\S\s*+\S))[\s/╱\\╲|│]++"
_EDGE = r"[/╱\\╲|│]|(?!(?<=\s)-[0-9])[-─–—]+?"  # but not the sign of a peg
# IPython's prompts, with the command after one unless that holds the board itself.
_PROMPT = (
    r"(?m)^(?:In ?\[[0-9 *]{1,6}\]:(?:[^\n]{0,80}+$(?<![\[({,'\"\\])(?!\n *\.\.\.:)(?<=[\w)\] :]))?"
    r"|Out ?\[[0-9]{1,6}\]:| +\.\.\.:)"
)


class Origin(NamedTuple):
    """For each character of an edited text, where it starts and ends in the user's text."""

    starts: Sequence[int]
    ends: Sequence[int]


class Token(str):
    """A part of an edited text, from its character `at`. In an array, `at` is the cell."""

    __slots__ = ("at", "origin")
    at: int
    origin: Origin

    @classmethod
    def whole(cls, text: str) -> "Token":
        return _placed(cls(text), Origin(range(len(text)), range(1, len(text) + 1)), 0)

    @property
    def span(self) -> tuple[int, int]:
        return self.origin.starts[self.at], self.origin.ends[self.at + len(self) - 1]

    def part(self, start: int, end: int | None = None) -> "Token":
        return _placed(Token(self[start:end]), self.origin, self.at + start)

    def parts(self, pattern: str = r"\S+") -> list["Token"]:
        """The matches of the pattern, up to MOST_TOKENS; by default, the words."""
        origin, at, matches = self.origin, self.at, islice(re.finditer(pattern, self), MOST_TOKENS)
        return [_placed(Token(match[0]), origin, at + match.start()) for match in matches]

    def between(self, separator: str) -> Iterator["Token"]:
        start = 0
        for piece in self.split(separator):
            yield _placed(Token(piece), self.origin, self.at + start)
            start += len(piece) + len(separator)

    def trimmed(self, marks: str | None = None) -> "Token":
        start = len(self) - len(self.lstrip(marks))
        return self.part(start, start + len(self.strip(marks)))

    def unpacked(self) -> list["Token"]:
        """Its characters, as the eye counts them."""
        tokens, start = [], self.at
        for character in characters(self)[:MOST_TOKENS]:
            tokens.append(_placed(Token(character), self.origin, start))
            start += len(character)
        return tokens

    def edited(
        self, pattern: str, new: str | Callable[[str], str], first: int = 0, last: int = maxsize
    ) -> "Token":
        """With each match from `first` to `last` replaced by one character, or by none."""
        pieces: list[str] = []
        starts: list[int] = []
        ends: list[int] = []

        def keep(start: int, end: int) -> None:
            pieces.append(self[start:end])
            starts.extend(self.origin.starts[self.at + start : self.at + end])
            ends.extend(self.origin.ends[self.at + start : self.at + end])

        done = 0
        for match in re.compile(pattern).finditer(self, first, last):
            keep(done, match.start())
            done = match.end()
            if character := new if isinstance(new, str) else new(match[0]):
                pieces.append(character)
                starts.append(self.origin.starts[self.at + match.start()])
                ends.append(self.origin.ends[self.at + done - 1])
        if not done:
            return self
        keep(done, len(self))
        return _placed(Token("".join(pieces)), Origin(starts, ends), 0)


class Literal(Token):
    """A token that stood in quotes, and so is exactly what its author meant.

    `outer` is all that moves with it: the quotes too, unless they are those of its whole row.
    """

    __slots__ = ("outer",)
    outer: Token

    @classmethod
    def of(cls, inner: Token, outer: Token) -> "Literal":
        literal = cls(inner)
        literal.origin, literal.at, literal.outer = inner.origin, inner.at, outer
        return literal

    @property
    def span(self) -> tuple[int, int]:
        return self.outer.span


def _placed(token: Token, origin: Origin, at: int) -> Token:
    token.origin = origin
    token.at = at
    return token


def cleaned(text: str) -> Token:
    """With plain newlines, and without terminal colours, prompts and invisible padding."""
    token = Token.whole(text)
    if "\r" in text:
        token = token.edited(r"\r\n?", "\n")
    if "\x1b" in text:
        token = token.edited(COLOUR_CODE.pattern, "")
    if not text.isascii():
        token = token.edited(f"[{ZERO_WIDTH}]", "").edited(f"[{BLANK_LOOKING}]", " ")
        token = token.edited(r"(?<!\S)[\u200d\ufe0e\ufe0f]+|(?<=[!-~])\u200d+", "")
        token = token.edited("[\x85\u2028\u2029]", "\n")
    return token.edited(_PROMPT, "") if "]:" in text else token


def without_edges(text: Token) -> Token:
    """With spaces for the edges drawn between holes, if every other line is made of them."""
    lines = list(re.finditer(r"\S[^\n]*", text))
    drawn = [n for n, line in enumerate(lines[1:-1], 1) if re.fullmatch(_EDGES_ALONE, line[0])]
    if len(drawn) < 3 or drawn != list(range(drawn[0], drawn[-1] + 1, 2)):
        return text
    first, last = lines[drawn[0] - 1].start(), lines[drawn[-1] + 1].end()
    return text.edited(_EDGE, " ", first, last)


def value_of(word: Token) -> Token:
    """What a word of source code stands for: a string literal's content, or else itself."""
    return Literal.of(unquoted(word).trimmed(), word) if is_string(word) else word


def is_string(word: str) -> bool:
    """Whether it has both quotes, and the last is not escaped."""
    if len(word) < 2 or word[0] not in "\"'" or word[-1] != word[0]:
        return False
    return (len(word) - 1 - len(word[:-1].rstrip("\\"))) % 2 == 0


def unquoted(string: Token) -> Token:
    inside = string.part(1, -1)
    return inside.edited(_ESCAPE, _unescaped) if "\\" in inside else inside


def _unescaped(escape: str) -> str:
    """JSON spells an emoji as two halves. A lone half stays, and is refused as a symbol."""
    if escape[1] != "u":
        return _ESCAPES.get(escape[1], escape[1])
    return bytes.fromhex(escape.replace("\\u", "")).decode("utf-16-be", "surrogatepass")
