"""Parses JSON, JSON Lines and Python literals.

`json` and `ast` will not do: they give no line numbers, silently drop a name that is used twice
as a key, and recurse on nested input, which is fatal in a browser.
"""

import json
import re
from typing import NamedTuple

from parlour._steps import Steps
from parlour.errors import InputError
from parlour.text import quoted
from parlour.tournament.strategy import MAX_ENTRANTS

_TOKEN = re.compile(
    r"""(?:[^\S\n]|,|;|\#[^\n]*+|//[^\n]*+)*+(?:(?P<newline>\n)|(?P<open>[\[{(])|(?P<close>[\]})])"""
    r"""|(?P<colon>:)|(?P<text>"(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'"""
    r"""|[“„][^“”\n]*+[“”]|‘[^‘’\n]*+’)|(?P<word>[^\n\[\]{}():,;"'“„‘\#]++)|(?P<stray>.)|\Z)"""
)
_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_DEEPEST = 20
_MOST_VALUES = 12 * MAX_ENTRANTS


class Node(NamedTuple):
    line: int
    key: str | None
    value: "str | list[Node]"


def parse(text: str, start: int) -> Steps[list[Node]]:
    """The values in the text from `start` on."""
    line = 1 + text.count("\n", 0, start)
    values: list[Node] = []
    outer: list[tuple[str, int, list[Node]]] = []  # each open bracket, its line, what it is in
    key = None
    keys: dict[str, str] = {}  # so that a key that is in every record is held once
    count = 0
    for step, token in enumerate(_TOKEN.finditer(text, start)):
        if step % 4096 == 0:
            yield token.start() / len(text)
        kind = token.lastgroup
        found = token[kind] if kind else ""
        if kind == "newline":
            line += 1
        elif kind in ("text", "word", "open"):
            inner: list[Node] = []
            values.append(Node(line, key, inner if kind == "open" else _scalar(kind, found)))
            key, count = None, count + 1
            if kind == "open":
                outer.append((found, line, values))
                values = inner
            check_limits(len(outer), count, line)
        elif kind == "colon" and key is None and values and isinstance(values[-1].value, str):
            key, count = str(values.pop().value), count - 1
            key = keys.setdefault(key, key)
        elif kind == "close" and key is None and outer and _CLOSERS[outer[-1][0]] == found:
            values = outer.pop()[2]
        elif kind == "stray":
            raise InputError("a quotation mark is not closed", line)
        elif kind:
            raise InputError(f"{quoted(found)} is out of place", line)
    if outer:
        raise InputError(
            f"{quoted(outer[-1][0])} is never closed; is the list cut off?", outer[-1][1]
        )
    return values


def check_limits(depth: int, count: int, line: int) -> None:
    if depth > _DEEPEST:
        raise InputError(f"brackets are nested more than {_DEEPEST} deep", line)
    if count > _MOST_VALUES:
        raise InputError(f"more than {_MOST_VALUES:,} values, which is the limit", line)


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
