"""Cuts a row of JSON, printed Python or CSV into its fields."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import pairwise
from typing import Any, NamedTuple

from parlour._steps import finish
from parlour.errors import InputError
from parlour.text.literals import Node, parse
from parlour.text.tables import cell_pattern, cell_spans

_STRING = r""""[^"\\]*+(?:\\.[^"\\]*+)*+"|'[^'\\]*+(?:\\.[^'\\]*+)*+'"""
_NESTED = reduce(  # six deep; a row with more is parsed instead
    lambda inner, _: rf"""[\[{{(](?:[^\[\]{{}}()"']++|{_STRING}|{inner})*+[\]}})]""",
    range(6),
    "(?!)",
)
_SCALAR = rf"""[^\s,;:\[\]{{}}()"']++|{_STRING}"""
_LINE = r"(?s:.*)(?<![\r\n])"
_MOST_FIELDS = 1_000
QUOTED_LISTS = (b'"[', b'"{')


class Field(NamedTuple):
    """`path` tells it from all others, and `name` is its key or heading, if it has one.

    `pattern` matches what another row may have in its place.
    """

    path: str
    name: str
    text: str
    start: int
    pattern: str

    @property
    def title(self) -> str:
        """What a user calls it."""
        return self.name if self.name and self.path.isdigit() else self.path


Cutter = Callable[[str], list[Field]]
Matcher = Callable[[bytes], re.Match[bytes] | None]


def is_range(name: str) -> bool:
    return re.fullmatch("[0-9]{1,5}-[0-9]{1,5}", name) is not None


def whole_line(line: str) -> list[Field]:
    return [Field("", "", line.rstrip("\r\n"), 0, _LINE)]


def values_in(line: str) -> list[Node]:
    """The line may also open or close a list of all the rows."""
    for start, end in ((1, None), (0, line.rfind("]"))):
        extra = line.count("[") - line.count("]")
        if extra == (1 if start else -1):
            with suppress(InputError):
                return finish(parse(line[:end], start))
    return finish(parse(line))


def lists_in(text: str) -> Any:
    """Nested lists of strings, or None if the text is anything else, or has a key in it."""

    def listed(node: Node) -> Any:
        if isinstance(node.value, str):
            return node.value or "null"
        items = [None if item.key else listed(item) for item in node.value]
        return None if None in items else items

    with suppress(InputError):
        if text.startswith(("[", "(")) and len(values := values_in(text)) == 1:
            return listed(values[0])
    return None


def keyed_fields(line: str, opens: Callable[[Field, Node], bool]) -> list[Field]:
    """The values of a row in brackets, and those inside each one that `opens`."""

    def inside(nodes: Sequence[Node], outer: str, is_alone: bool = False) -> Iterator[Field]:
        for number, node in enumerate(_unwrapped(nodes, line), 1):
            text, own = line[node.start : node.end], node.key or str(number)
            path = "" if is_alone else f"{outer}.{own}" if outer else own
            flat = r"\[[^\]]*+\]|" if re.fullmatch(r"\[[^\]]*\]", text) else ""  # far quicker
            nested = "" if node.value and isinstance(node.value, str) else f"|{_NESTED}"
            field = Field(path, node.key or "", text, node.start, f"(?:{flat}{_SCALAR}{nested})")
            if isinstance(node.value, list) and opens(field, node):
                yield from inside(node.value, path)
            else:
                yield field

    values = values_in(line)
    fields = list(inside(values, "", is_alone=len(values) == 1))
    if len(fields) > _MOST_FIELDS:
        raise InputError(f"a row may have up to {_MOST_FIELDS:,} fields")
    return fields


def _unwrapped(nodes: Sequence[Node], line: str) -> Iterator[Node]:
    """With its first argument in place of a call, such as `array([1, 2], dtype=int8)`."""
    is_argument = False
    for node, after in pairwise([*nodes, None]):
        assert node
        is_call = after and after.start == node.end and line[node.end - 1].isalnum()
        if after and is_call and isinstance(after.value, list) and after.value:
            yield after.value[0]._replace(key=node.key)
        elif not is_argument:
            yield node
        is_argument = bool(is_call)


class Table(NamedTuple):
    """A file of CSV. Each of its fields is a run of columns, which count from 0 here."""

    separator: str
    header: Sequence[str]
    runs: Sequence[range]

    def fields(self, line: str) -> list[Field]:
        spans, one = cell_spans(line.rstrip(), self.separator), cell_pattern(self.separator)
        before = one if '"' in line else f"[^{self.separator}]*+"  # far quicker
        if len(spans) != (width := self.runs[-1].stop):
            raise InputError(f"this row has {len(spans):,} columns, but the first has {width:,}")
        return [
            Field(
                f"{run.start + 1}-{run.stop}" if len(run) > 1 else str(run.stop),
                self.header[run.start] if self.header else "",
                line[spans[run.start][0] : spans[run[-1]][1]],
                spans[run.start][0],
                _LINE
                if len(run) == width
                else f"(?:{before}[{self.separator}]){{{len(run) - 1}}}{one}",
            )
            for run in self.runs
        ]


def skeleton(line: str, fields: Sequence[Field]) -> tuple[Matcher, list[bytes]]:
    """What cuts rows with these same fields, and this row's parts. Every other part is a field."""
    edges = [0, *(edge for f in fields for edge in (f.start, f.start + len(f.text))), len(line)]
    parts = [line[start:end] for start, end in pairwise(edges)]
    groups = (f"({re.escape(parts[2 * i])})({field.pattern})" for i, field in enumerate(fields))
    pattern = rf"{''.join(groups)}({re.escape(parts[-1].rstrip())}\s*+)"
    return re.compile(encoded(pattern)).fullmatch, list(map(encoded, parts))


def cut_alike(cut: Cutter, lines: Sequence[str]) -> Iterator[dict[str, Field]]:
    """Each row's fields by path, up to a bad row. Only one unlike the last needs to be parsed."""
    fields: list[Field] = []
    matcher = None
    with suppress(InputError):
        for line in lines:
            if matcher and (match := matcher(encoded(line))):
                texts = zip(fields, map(decoded, match.groups()[1::2]), strict=True)
                yield {field.path: field._replace(text=text) for field, text in texts}
            else:
                fields = cut(line)
                matcher, _ = skeleton(line, fields)
                yield {field.path: field for field in fields}


def encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def decoded(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def inside_quotes(field: bytes) -> bytes:
    """What a quoted cell of CSV holds."""
    return field[1:-1].replace(b'""', b'"') if field[:1] == b'"' == field[-1:] else field


def without_quotes(field: bytes) -> bytes:
    """A list that is in a cell of CSV, or else the field as it is."""
    return inside_quotes(field) if field.startswith(QUOTED_LISTS) else field


def in_quotes(field: bytes) -> bytes:
    return b'"%b"' % field.replace(b'"', b'""')
