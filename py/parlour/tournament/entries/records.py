"""Finds the entries in JSON or Python, as the rows of a table."""

from collections.abc import Iterator

from parlour._steps import Steps
from parlour.errors import InputError, Question
from parlour.text import quoted
from parlour.text.literals import Node, parse
from parlour.text.tables import Row
from parlour.tournament.entries.entry import Entry
from parlour.tournament.entries.reading import MAX_COLUMNS, Document, Options, check_width
from parlour.tournament.entries.spelling import Spelling
from parlour.tournament.entries.table import read_table
from parlour.tournament.strategy import MAX_ENTRANTS, check_size

_MOST_VALUES = 12 * MAX_ENTRANTS


def read_literal(text: str, start: int, document: Document, options: Options) -> Steps[None]:
    """JSON or Python. Many entries may share a line, so the reading counts rows and not lines."""
    document.form = "a JSON or Python list"
    rows, is_table = yield from _as_rows(text, start, spelling := document.spelling, document.notes)
    lines = [row.line for row in rows]
    has_keys = lines[:1] == [0]
    if is_table:
        known = len(document.set_aside)
        numbered = (Row(number, row.cells) for number, row in enumerate(rows, 1) if row.cells)
        yield from read_table(numbered, len(rows), document, options, 1 if has_keys else None)
        aside = [(lines[n - 1], role, words) for n, role, words in document.set_aside[known:]]
        document.set_aside[known:] = aside[has_keys:]
    else:
        document.entries = [e for n, row in enumerate(rows, 1) for e in _labelled(n, row, spelling)]
    for entry in document.entries:
        if entry.problem:
            entry.place = f"entry {entry.line - has_keys}: "
        entry.line = lines[entry.line - 1]


def _labelled(line: int, row: Row, spelling: Spelling) -> list[Entry]:
    (label, value), is_strategy = row.cells, spelling.is_strategy
    if label and is_strategy(label) and not is_strategy(value):
        label, value = value, label
    several = value.split()
    several = (
        several
        if not is_strategy(value) and several and all(map(is_strategy, several))
        else [value]
    )
    return [spelling.entry(line, label, written) for written in several]


def _as_rows(
    text: str, start: int, spelling: Spelling, notes: list[str]
) -> Steps[tuple[list[Row], bool]]:
    """The entries from `start` on, and whether they are a table rather than `name, strategy`.

    If they have keys, the first row holds those, and its line is 0.
    """
    values = yield from parse(text, start, _MOST_VALUES, phrases=True)
    _join_moves(values, spelling)
    items = _entry_list(values, spelling, notes)
    check_size(len(items) - 1, fewest=-1)  # one may be a header
    if columns := _as_columns(items, spelling):
        return columns, True
    if all(isinstance(item.value, str) for item in items):
        return [Row(item.line, [item.key or "", str(item.value)]) for item in items], False
    return (yield from _as_records(items)), True


def _as_records(items: list[Node]) -> Steps[list[Row]]:
    """One column for each key or position. The items are let go as they are used."""
    columns: dict[str | int, int] = {}
    rows: list[Row] = []
    size = 0
    items.reverse()
    while items:
        if len(rows) % 1024 == 0:
            yield len(rows) / (len(rows) + len(items))
        item = items.pop()
        cells = {columns.setdefault(key, len(columns)): value for key, value in _fields(item)}
        values = [cells.get(column, "") for column in range(len(columns))]
        rows.append(Row(item.line, values))
        size += len(columns)
        check_width(rows[-1])
        if size > _MOST_VALUES:
            raise InputError(f"more than {_MOST_VALUES:,} values, which is the limit", item.line)
    if any(isinstance(key, str) for key in columns):
        rows.insert(0, Row(0, [str(key) for key in columns]))
    return rows


def _entry_list(values: list[Node], spelling: Spelling, notes: list[str]) -> list[Node]:
    """Looks inside wrappers such as `{"title": …, "entries": […]}`."""
    while True:
        if len(values) == 1 and isinstance(values[0].value, list):
            if _is_record(values[0].value):
                return values
            values = values[0].value
            continue
        holding = [node for node in values if node.key is not None and _attempts(node, spelling)]
        if not holding and (game := _game_of_export(values)):
            message = f"these standings are for another game; choose {quoted(game, 200)}"
            raise Question(message, about="game", candidates=[game], labels=["Play that game"])
        if (
            len(holding) != 1
            or _attempts(holding[0], spelling) < 2
            or _as_columns(values, spelling)
        ):
            return values
        others = ", ".join(node.key or "" for node in values if node is not holding[0])
        if others:
            notes.append(
                f"the entries are under {quoted(holding[0].key or '')}, not {quoted(others)}"
            )
        values = holding


def _game_of_export(values: list[Node]) -> str:
    fields = {node.key: node.value for node in values[:10]}
    game = fields.get("game", "rps")
    return game if fields.keys() >= {"scores", "standings"} and isinstance(game, str) else ""


def _is_record(fields: list[Node]) -> bool:
    """One entrant's `{"name": …, "strategy": …}`, rather than strategies by name."""
    return any(field.key == "strategy" and isinstance(field.value, str) for field in fields)


def _attempts(node: Node, spelling: Spelling) -> int:
    """How many strategies a value holds, counted up to two or so."""
    if isinstance(node.value, str):
        return spelling.is_long_attempt(node.value)
    found = 0
    for child in node.value:
        found += _attempts(child, spelling) or spelling.is_long_attempt(child.key or "")
        if found >= 2:
            break
    return found


def _join_moves(values: list[Node], spelling: Spelling) -> None:
    """A list of single moves, or of chances, is one strategy."""
    for index, node in enumerate(values):
        if isinstance(node.value, str):
            continue
        if node.value[3:] and all(_is_one_move(item, spelling) for item in node.value):
            moves = [str(item.value) for item in node.value]
            values[index] = node._replace(
                value="".join(map(spelling.moves, moves)) or " ".join(moves)
            )
        else:
            _join_moves(node.value, spelling)


def _is_one_move(node: Node, spelling: Spelling) -> bool:
    if node.key is not None or not isinstance(node.value, str):
        return False
    return spelling.is_piece(node.value) and not spelling.is_long_attempt(node.value)


def _as_columns(items: list[Node], spelling: Spelling) -> list[Row] | None:
    """`{"names": […], "strategies": […]}`"""
    columns = [item.value for item in items if item.key and isinstance(item.value, list)]
    if not 2 <= len(columns) == len(items) <= MAX_COLUMNS:
        return None
    if any(len(column) != len(columns[0]) for column in columns):
        return None
    holding = [_attempts(item, spelling) for item in items]
    cells = [[node for node in column if isinstance(node, Node)] for column in columns]
    if max(holding) < 2 or min(holding) or any(isinstance(n.value, list) for c in cells for n in c):
        return None
    where = holding.index(max(holding))
    rows = [Row(row[where].line, [str(n.value) for n in row]) for row in zip(*cells, strict=True)]
    return [Row(0, [item.key or "" for item in items]), *rows]


def _fields(item: Node, path: str = "") -> Iterator[tuple[str | int, str]]:
    """A record's values by key, or by position; nested keys are joined with dots."""
    value = item.value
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
        if child.key is None and not path and isinstance(child.value, str):
            yield position, child.value
        else:
            yield from _fields(child, f"{path}.{label}" if path else label or " ")
