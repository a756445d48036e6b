"""Parses JSON, JSON Lines and Python literals into values that know their lines.

`json` and `ast` will not do: they give no line numbers, silently drop a key that is used twice,
and recurse on nested input, which is fatal in a browser.
"""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from parlour._steps import Steps
from parlour.errors import InputError
from parlour.text.words import quoted

_TOKEN = re.compile(
    r"""(?:[^\S\n]|,|;|\#[^\n]*+|//[^\n]*+)*+(?:(?P<newline>\n)|(?P<open>[\[{(])|(?P<close>[\]})])"""
    r"""|(?P<colon>:)|(?P<text>"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'"""
    r"""|[“„][^“”\n]*+[“”]|‘[^‘’\n]*+’)|(?P<word>[^\n\[\]{}():,;"'“„‘\#]++)|(?P<stray>.)|\Z)"""
)
_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_DEEPEST = 20


class Node(NamedTuple):
    line: int
    key: str | None
    value: "str | list[Node]"


def tokens(text: str, start: int = 0) -> Iterator[tuple[str, str, int]]:
    """Each token's kind, text and line. Commas and comments only separate them.

    The kinds are open, close, colon, text (in quotes), word, and stray (an unclosed quote).

    >>> [(kind, line) for kind, _, line in tokens("['a',\\n 3]")]
    [('open', 1), ('text', 1), ('word', 2), ('close', 2)]
    """
    line = 1 + text.count("\n", 0, start)
    for token in _TOKEN.finditer(text, start):
        if (kind := token.lastgroup) == "newline":
            line += 1
        elif kind:
            yield kind, token[kind], line


def parse(text: str, start: int, most_values: int) -> Steps[list[Node]]:
    """The values in the text from `start` on. Every scalar is a string, and null is empty."""
    values: list[Node] = []
    outer: list[tuple[str, int, list[Node]]] = []  # each open bracket, its line, what it is in
    key = None
    keys: dict[str, str] = {}  # so that a key that is in every record is held once
    count = consumed = 0
    for step, (kind, found, line) in enumerate(tokens(text, start)):
        consumed += len(found) + 1
        if step % 4096 == 0:
            yield min(1, consumed / len(text))
        if kind in ("text", "word", "open"):
            inner: list[Node] = []
            values.append(Node(line, key, inner if kind == "open" else _scalar(kind, found)))
            key, count = None, count + 1
            if kind == "open":
                outer.append((found, line, values))
                values = inner
            if len(outer) > _DEEPEST:
                raise InputError(f"brackets are nested more than {_DEEPEST} deep", line)
            if count > most_values:
                raise InputError(f"more than {most_values:,} values, which is the limit", line)
        elif kind == "colon" and key is None and values and isinstance(values[-1].value, str):
            key, count = str(values.pop().value), count - 1
            key = keys.setdefault(key, key)
        elif kind == "close" and key is None and outer and _CLOSERS[outer[-1][0]] == found:
            values = outer.pop()[2]
        elif kind == "stray":
            raise InputError("a quotation mark is not closed", line)
        else:
            raise InputError(f"{quoted(found)} is out of place", line)
    if outer:
        bracket, line, _ = outer[-1]
        raise InputError(f"{quoted(bracket)} is never closed; is the list cut off?", line)
    return values


def _scalar(kind: str, token: str) -> str:
    if kind == "word":
        return "" if token.strip() in ("null", "None") else token.strip()
    inside = token[1:-1]
    if "\\" not in inside:
        return inside
    try:
        return str(json.loads(f'"{inside}"'))
    except ValueError:
        return re.sub(r"\\(['\"\\])", r"\1", inside)
