"""JSON, JSON Lines and Python literals, as the rows of a table.

`json` and `ast` will not do: they give no line numbers, silently drop a name that is used twice
as a key, and recurse on nested input, which is fatal in a browser.
"""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from parlour._text import quoted
from parlour.errors import InputError
from parlour.tournament.entries.cells import Row, is_attempt, is_signs, move_letters
from parlour.tournament.entries.layout import MAX_COLUMNS
from parlour.tournament.steps import Steps
from parlour.tournament.strategy import MAX_ENTRANTS, check_size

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
            _check_limits(len(outer), count, line)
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


def _check_limits(depth: int, count: int, line: int) -> None:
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


def as_rows(values: list[Node], notes: list[str]) -> tuple[list[Row], bool]:
    """The entries among the values, and whether they are a table rather than `name, strategy`."""
    items = _entry_list(values, notes)
    check_size(len(items) - 1, fewest=-1)  # one may be a header
    if columns := _as_columns(items):
        return columns, True
    if all(isinstance(_joined(item.value), str) for item in items):
        return [Row(item.line, [item.key or "", str(_joined(item.value))]) for item in items], False
    records = [dict(_fields(item)) for item in items]
    headings = list(dict.fromkeys(heading for record in records for heading in record))
    if len(headings) > MAX_COLUMNS:
        raise InputError(f"more than {MAX_COLUMNS} different keys, which is the limit")
    rows = [
        Row(item.line, [record.get(heading, "") for heading in headings])
        for item, record in zip(items, records, strict=True)
    ]
    if any(isinstance(heading, str) for heading in headings):
        rows.insert(0, Row(0, [str(heading) for heading in headings]))
    return rows, True


def _entry_list(values: list[Node], notes: list[str]) -> list[Node]:
    """Looks inside wrappers such as `{"title": …, "entries": […]}`."""
    while True:
        if len(values) == 1 and isinstance(values[0].value, list):
            values = values[0].value
            continue
        holding = [node for node in values if node.key is not None and _attempts(node, 2)]
        if len(holding) != 1 or _attempts(holding[0], 2) < 2 or _as_columns(values):
            return values
        others = ", ".join(node.key or "" for node in values if node is not holding[0])
        if others:
            notes.append(
                f"the entries are under {quoted(holding[0].key or '')}, not {quoted(others)}"
            )
        values = holding


def _attempts(node: Node, enough: int) -> int:
    value = _joined(node.value)
    if isinstance(value, str):
        return is_attempt(value) and len(value) > 3
    found = 0
    for child in value:
        found += _attempts(child, enough) or (
            is_attempt(child.key or "") and len(child.key or "") > 6
        )
        if found >= enough:
            break
    return found


def _joined(value: str | list[Node]) -> str | list[Node]:
    """A list of single moves is one strategy."""
    if isinstance(value, str) or not 5 <= len(value) <= 15:
        return value
    moves = [
        move_letters(n.value) if isinstance(n.value, str) and n.key is None else "" for n in value
    ]
    return "".join(moves) if all(len(move) == 1 for move in moves) and is_signs(moves[0]) else value


def _as_columns(items: list[Node]) -> list[Row] | None:
    """`{"names": […], "strategies": […]}`"""
    columns = [item.value for item in items if item.key and isinstance(_joined(item.value), list)]
    if not 2 <= len(columns) == len(items) <= MAX_COLUMNS:
        return None
    if any(len(column) != len(columns[0]) for column in columns):
        return None
    holding = [_attempts(item, 2) for item in items]
    cells = [[node for node in column if isinstance(node, Node)] for column in columns]
    if max(holding) < 2 or min(holding) or any(isinstance(n.value, list) for c in cells for n in c):
        return None
    where = holding.index(max(holding))
    rows = [Row(row[where].line, [str(n.value) for n in row]) for row in zip(*cells, strict=True)]
    return [Row(0, [item.key or "" for item in items]), *rows]


def _fields(item: Node, path: str = "") -> Iterator[tuple[str | int, str]]:
    """A record's values by key, or by position; nested keys are joined with dots."""
    value = _joined(item.value)
    if item.key is not None and not path:
        yield "name", item.key
    if isinstance(value, str):
        yield path or "strategy", value
        return
    seen = set()
    for position, child in enumerate(value):
        label = str(position) if child.key is None else child.key
        if label in seen:
            raise InputError(f"the key {quoted(label)} appears twice in one entry", child.line)
        seen.add(label)
        if child.key is None and not path and isinstance(inner := _joined(child.value), str):
            yield position, inner
        else:
            yield from _fields(child, f"{path}.{label}" if path else label or " ")
