"""Parses JSON and printed Python, JavaScript or NumPy into values that know their places.

`json` and `ast` will not do: they give no places, silently drop a key that is used twice, and
recurse on nested input, which is fatal in a browser.
"""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from parlour._steps import Steps
from parlour.errors import InputError
from parlour.text.words import quoted

_STRING = r""""(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'|[“„][^“”\n]*+[“”]|‘[^‘’\n]*+’"""
_WORD = r"""(?:::|[^\s\[\]{}():,;"'“„‘])++"""
_PHRASE = r"""[^\n\[\]{}():,;"'“„‘\#]++"""
_COMMENT = r"(?:\#|//)[^\n]*+"
_TOKEN = (
    r"(?:[^\S\n]|,|;|%s)*+(?:(?P<newline>\n)|(?P<open>[\[{(])|(?P<close>[\]})])"
    r"|(?P<text>%s)|(?P<word>%s)|(?P<colon>:)|(?P<stray>.)|\Z)"
)
_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_DEEPEST = 20


class Token(NamedTuple):
    kind: str  # open, close, colon, text (in quotes), word, or stray (an unclosed quote)
    text: str
    start: int
    line: int


class Node(NamedTuple):
    """A scalar, or the values inside brackets. Its span takes in its quotes or brackets."""

    line: int
    key: str | None  # a key in brackets, as in `{(0, 4): 1}`, as it was written
    value: "str | list[Node]"
    start: int
    end: int
    key_node: "Node | None"

    def scalars(self) -> Iterator["Node"]:
        if isinstance(self.value, str):
            yield self
        else:
            for item in self.value:
                yield from item.scalars()


def tokens(text: str, start: int = 0, *, phrases: bool = False) -> Iterator[Token]:
    """Commas, semicolons and comments only separate tokens. So do spaces, unless `phrases`.

    >>> [token.text for token in tokens("['a b',\\n 3  4]  # rows")]
    ['[', "'a b'", '3', '4', ']']
    """
    comment, word = (_COMMENT, _PHRASE) if phrases else (rf"(?<!\S){_COMMENT}", _WORD)
    line = 1 + text.count("\n", 0, start)
    for token in re.compile(_TOKEN % (comment, _STRING, word)).finditer(text, start):
        if (kind := token.lastgroup) == "newline":
            line += 1
        elif kind:
            yield tuple.__new__(Token, (kind, token[kind].rstrip(), token.start(kind), line))


def parse(
    text: str, start: int = 0, most_values: int = 100_000, *, phrases: bool = False
) -> Steps[list[Node]]:
    """The values in the text from `start` on. Every scalar is a string, and null is empty."""
    values: list[Node] = []
    outer: list[tuple[Token, Node | None, list[Node]]] = []  # a bracket, its key, what it is in
    key = None
    names: dict[str, str] = {}  # so that a key that is in every record is held once
    count = 0

    def node(line: int, value: str | list[Node], start: int, end: int) -> Node:
        if key is None:
            return Node(line, None, value, start, end, None)
        name = key.value if isinstance(key.value, str) else text[key.start : key.end]
        return Node(line, names.setdefault(name, name), value, start, end, key)

    for step, token in enumerate(tokens(text, start, phrases=phrases)):
        kind, found, at, line = token
        if step % 4096 == 0:
            yield at / len(text)
        if kind in ("text", "word"):
            values.append(node(line, _scalar(kind, found), at, at + len(found)))
            key, count = None, count + 1
        elif kind == "open":
            outer.append((token, key, values))
            values, key, count = [], None, count + 1
            if len(outer) > _DEEPEST:
                raise InputError(f"brackets are nested more than {_DEEPEST} deep", line)
        elif kind == "colon" and key is None and values:
            key, count = values.pop(), count - 1
        elif kind == "close" and key is None and outer and _CLOSERS[outer[-1][0].text] == found:
            inner, (bracket, key, values) = values, outer.pop()
            values.append(node(bracket.line, inner, bracket.start, at + 1))
            key = None
        elif kind == "stray":
            raise InputError("a quotation mark is not closed", line)
        else:
            raise InputError(f"{quoted(found)} is out of place", line)
        if count > most_values:
            raise InputError(f"more than {most_values:,} values, which is the limit", line)
    if outer:
        bracket = outer[-1][0]
        problem = f"{quoted(bracket.text)} is never closed; is the list cut off?"
        raise InputError(problem, bracket.line)
    return values


def _scalar(kind: str, token: str) -> str:
    if kind == "word":
        return "" if token in ("null", "None") else token
    inside = token[1:-1]
    if "\\" not in inside:
        return inside
    try:
        return str(json.loads(f'"{inside}"'))
    except ValueError:
        return re.sub(r"\\(['\"\\])", r"\1", inside)
