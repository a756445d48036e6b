"""Finds the position in a row of JSON or CSV, among fields such as labels that must be kept."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

from parlour.board.geometry import USUAL_SIZE, hole_count, size_with
from parlour.board.layout import FORMS, Layout, Stated, in_form
from parlour.board.reading import Named, layout_of, readings
from parlour.board.reading.splitters import field_pattern, fields
from parlour.board.reading.strict import fit_strict
from parlour.board.reading.structure import Value, parse
from parlour.board.reading.tokens import Token
from parlour.board.reading.writeback import GridText
from parlour.errors import InputError, Question
from parlour.text import quoted

Span = tuple[int, int]
Sample = Callable[[int], list[str]]  # up to so many of the first lines that are not blank

_SAMPLED_LINES = 64
_LONGEST_HEADING = 40
_MOST_TRIED = 200
_BACKSLASH = ord("\\")
_COLUMNS = r"([0-9]{1,5})-([0-9]{1,5})"
_FLATTENED = (17 * 25, 17 * 17, 17 * 13, 9 * 9)


class Field(NamedTuple):
    """`find` gives its start and end in a line, or None. `cells` is roughly how much it holds."""

    name: str
    find: Callable[[bytes], Span | None]
    cells: int = 0


class Record(NamedTuple):
    """The fields to transform in every line, and whether there are others."""

    fields: list[Field]
    has_others: bool = False
    has_header: bool = False
    moves: Field | None = None


def _whole_line(line: bytes) -> Span:
    return 0, len(line.rstrip(b"\r\n"))


WHOLE_LINE = Record([Field("", _whole_line)])


def find_record(sample: Sample, layout: Named, wanted: str | None) -> Record:
    """Where the first lines keep their position. `wanted` names fields, or a range of columns."""
    line = Token.whole(next(iter(sample(1)), "").rstrip())
    if not line or (not wanted and _is_bare(line)):
        return WHOLE_LINE
    values = parse(line) if line.lstrip()[0] in "[{(" else None
    if values and len(values) == 1 and values[0].items:
        return _json_record(values[0], line, layout, wanted)
    return _table_record(line, sample, layout, wanted)


def _is_bare(line: Token) -> bool:
    """Whether every character is a peg. A row with fields may have a star's length by chance."""
    is_long = len(line) > hole_count(USUAL_SIZE)
    has_fields = re.search(r'":|\w,\w' if is_long else r'^\{"\w+":.*\}$', line)
    return not has_fields and fit_strict(line) is not None


def find_named(sample: Sample, name: str, has_header: bool) -> Field:
    """The field with this key, heading or column number."""
    line = Token.whole(next(iter(sample(1)), "").rstrip())
    values = (parse(line) if line.lstrip().startswith(("[", "{", "(")) else None) or []
    for root in values:
        for _, value in _descendants(root):
            if value.name == name:
                return Field(name, _finder(line, root, value))
    delimiter = _delimiter(line)
    row = fields(line, delimiter)
    names = [*(row if has_header else [""] * len(row)), *map(str, range(1, len(row) + 1))]
    if values or name not in names:
        raise InputError(f"the first row has no field {quoted(name)}", 1)
    column = names.index(name) % len(row)
    return Field(name, _column_finder(range(column, column + 1), len(row), delimiter))


def holds_rows(text: str, layout: Named) -> bool:
    """Whether text that is not one board starts with rows that each hold a usual position."""
    lines = [line for line in text.splitlines()[:_SAMPLED_LINES] if line.strip(" \t[]")]
    try:
        record = find_record(lambda count: lines[:count], layout, None)
        rows = [line.encode() for line in lines[record.has_header :]]
        span = record.fields[0].find(rows[0]) if rows else None
        holes = _holes_in(rows[0][span[0] : span[1]], layout) if span else 0
    except Question:
        return True
    is_long = len(rows[1]) > 100 if rows[1:] else record.has_others
    return holes == hole_count(USUAL_SIZE) and is_long


def position_in(value: Value) -> Any:
    """A list as nested lists of its tokens, or None if it holds an object."""
    if value.items is None:
        return value.token
    items = [None if item.key else position_in(item) for item in value.items]
    return None if None in items else items


def _holes_in(data: Any, layout: Named) -> int:
    """How many holes this has, if it is a position, even one that needs a question. Else 0."""
    try:
        return len(layout_of(data, layout).cells) if data else 0
    except Question as question:
        return len(Layout.named(question.candidates[-1]).cells)
    except InputError:
        return 0


def _json_record(root: Value, line: Token, layout: Named, wanted: str | None) -> Record:
    found: list[tuple[Value, Field, int]] = []
    pending = [(root, "")]
    while pending and len(found) < _MOST_TRIED:
        value, name = pending.pop(0)
        text, data = line[value.start : value.end], position_in(value)
        cells = len(value.token) if value.items is None else sum(1 for _ in value.scalars())
        is_pieces = data is None and value is not root and not _has_long_list(value)
        holes = _holes_in(text if is_pieces else data, layout) if cells > 3 else 0
        if holes or (data and cells > 3):
            found.append((value, Field(name, _finder(line, root, value), cells), holes))
        if not holes and value.items and (data is None or len(value.items) < 13):
            pending += [(item, item.name or str(n)) for n, item in enumerate(value.items, 1)]
    if not wanted and not any(holes >= hole_count(2) for _, _, holes in found):
        with suppress(InputError):
            if not any(holes for _, _, holes in found) and readings(str(line), layout):
                return WHOLE_LINE  # a list of pieces
    chosen = _chosen([(field, holes) for _, field, holes in found], wanted)
    if not chosen or (found[0][0] is root and found[0][2]):
        return WHOLE_LINE
    inside = sum(len(list(value.scalars())) for value, field, _ in found if field in chosen)
    return Record(chosen, has_others=inside < len(list(root.scalars())))


def _has_long_list(value: Value) -> bool:
    items = value.items or []
    is_long = len(items) >= hole_count(1) and not items[0].key and not items[0].items
    return is_long or len(value.token) > _LONGEST_HEADING or any(map(_has_long_list, items))


def _chosen(found: list[tuple[Field, int]], wanted: str | None) -> list[Field]:
    """The named fields, or the one that holds a position. A short word may pass for a small one."""
    repeats = Counter(field.name for field, holes in found if holes >= hole_count(2))
    for name, count in repeats.items():
        if count > 1 and (not wanted or name in wanted.split(",")):
            raise InputError(f"this row has several fields {quoted(name)}; give one a line", 1)
    by_name = {field.name: field for field, _ in reversed(found)}
    if wanted:
        if missing := [name for name in wanted.split(",") if name not in by_name]:
            raise InputError(f"the first row has no field {quoted(missing[0])} with a position", 1)
        return [by_name[name] for name in dict.fromkeys(wanted.split(","))]
    usual = [field for field, holes in found if holes in (hole_count(USUAL_SIZE), 81)]
    named = [field for field, _ in found if field.name]
    longest = max(named, key=lambda field: field.cells, default=None)
    most = max((holes for _, holes in found), default=0)
    alike = [field for field, holes in found if holes == most > 0]
    is_aside = longest and alike and most < hole_count(2) and longest.cells > 2 * alike[0].cells
    candidates = usual or (alike if alike and not is_aside else [longest] if longest else [])
    if len(candidates) > 1:
        names = [field.name for field in candidates]
        problem = "several fields could hold a position; which should be transformed?"
        every = [] if re.fullmatch(_COLUMNS, names[0]) else [",".join(names)]  # ranges overlap
        raise Question(problem, 1, about="field", candidates=[*names, *every])
    return candidates


def _finder(line: Token, root: Value, value: Value) -> Callable[[bytes], Span | None]:
    """Finds the same value in later lines: by its opening and closing bytes, or else by parsing."""
    path = next(path for path, inner in _descendants(root) if inner is value)
    key = line[value.key.start : value.start] if value.key else ""
    before, text = line[: value.start - len(key)], line[value.start : value.end]
    end_mark = re.search(r"[\])}\s]*$" if value.items else ".$", text)
    assert end_mark
    is_quick = text.find(end_mark[0], 1) == end_mark.start() and text[-1] in "])}\"'"
    opening, closing, key_length = (
        _encoded(key + text[0]),
        _encoded(end_mark[0]),
        len(_encoded(key)),
    )
    skipped, depth = before.count(key + text[0]), before.count("{") - before.count("}")

    def find(line: bytes) -> Span | None:
        start = line.find(opening)
        for _ in range(skipped):
            start = line.find(opening, start + 1) if start >= 0 else -1
        end = line.find(closing, start + len(opening)) if is_quick and start >= 0 else -1
        is_found = end > 0 and line[end - 1] != _BACKSLASH
        if is_found and line.count(b"{", 0, start) - line.count(b"}", 0, start) == depth:
            return start + key_length, end + len(closing)
        roots = parse(Token.whole(line.decode("latin-1")))  # a byte a character, so places agree
        found = (inner for one in roots or () for at, inner in _descendants(one) if at == path)
        return next(((inner.start, inner.end) for inner in found), None)

    return find


def _descendants(value: Value, path: str = "") -> Iterator[tuple[str, Value]]:
    """The value and all inside it, each with the keys or indices that lead to it."""
    yield path, value
    for index, item in enumerate(value.items or ()):
        name = re.sub("[^ -~]+", "?", item.name)  # the same in UTF-8 and in Latin-1
        yield from _descendants(item, f"{path}/{name or index}")


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _table_record(line: Token, sample: Sample, layout: Named, wanted: str | None) -> Record:
    delimiter = _delimiter(line)
    rows = [fields(line, delimiter)]
    if _may_be_header(rows[0]):  # only then is a second line waited for
        rows = [fields(Token.whole(text.rstrip()), delimiter) for text in sample(2)]
    header, first = rows if rows[1:] and _is_header(*rows) else ([], rows[0])
    if not header and not wanted and (record := _whole_record(first, line, layout)):
        return record

    def columns(start: int, stop: int) -> Field:
        name = f"{start + 1}-{stop}" if stop - start > 1 else header[start] if header else str(stop)
        cells = stop - start if stop - start > 1 else len(first[start])
        return Field(name, _column_finder(range(start, stop), len(first), delimiter), cells)

    if wanted and (given := re.fullmatch(_COLUMNS, wanted)):
        if not 1 <= int(given[1]) <= int(given[2]) <= len(first):
            raise InputError(f"the columns must lie from 1 to {len(first):,}; found {wanted}")
        chosen = [columns(int(given[1]) - 1, int(given[2]))]
    else:
        long = [i for i, field in enumerate(first) if len(field) >= hole_count(1)][:_MOST_TRIED]
        found = [(columns(i, i + 1), _holes_in(str(first[i]), layout)) for i in long]
        if not any(holes >= hole_count(2) for _, holes in found):
            runs = _runs(header, first, sample, delimiter, layout)
            found = [
                (columns(run.start, run.stop), hole_count(USUAL_SIZE)) for run in runs
            ] or found
        chosen = _chosen(found, wanted)
    if not chosen or len(first) == 1:
        return WHOLE_LINE._replace(has_header=bool(header and chosen))
    return Record(chosen, chosen[0].name != f"1-{len(first)}", bool(header))


def _delimiter(line: str) -> str:
    outside_quotes = re.sub(r'"[^"]*"|\[[^\]]*\]', "", line)
    delimiter = max("\t;,", key=outside_quotes.count)
    return delimiter if delimiter in outside_quotes else " "


def _may_be_header(row: Sequence[str]) -> bool:
    return len(set(row)) == len(row) and max(map(len, row)) <= _LONGEST_HEADING


def _is_header(first: Sequence[str], second: Sequence[str]) -> bool:
    """Distinct short fields are headings, unless the next row is just like them."""
    if len(first) != len(second):
        return False
    is_numbered = len(set(second)) == len(second) >= hole_count(1) and not first[0][:1].isalpha()
    is_alike = list(map(len, first)) == list(map(len, second))
    return not is_numbered and not (is_alike and any(size_with(len(field)) for field in first))


def _column_finder(columns: range, width: int, delimiter: str) -> Callable[[bytes], Span | None]:
    one = field_pattern(delimiter)
    before = f"(?:{one}{delimiter}){{{columns.start}}}"
    more, after = (f"(?:{delimiter}{one}){{{n}}}" for n in (len(columns) - 1, width - columns.stop))
    pattern = re.compile(rf"{before}({one}{more}){after}\s*$".encode())
    return lambda line: (match := pattern.match(line)) and match.span(1)


def _whole_record(row: Sequence[Token], line: str, layout: Named) -> Record | None:
    """The record, if the line reads as one position that is not just one of its fields."""
    try:
        original = readings(str(line), layout)[0].original
    except InputError:
        return None
    before, after = line.partition("[")[0], line.rpartition("]")[2]
    is_labelled = re.search(r"\w[,;\s]+$", before) or re.match(r"[,;\s]+[-\"']?\w[^=]*$", after)
    if (
        is_labelled
        and "[" in line
        and _holes_in(line[len(before) : len(line) - len(after)], layout)
    ):
        return Record([Field("[…]", _between_brackets)], has_others=True)
    if len(row) == 1 or not isinstance(original, GridText):
        return WHOLE_LINE
    first, last = (
        min(hole.span for hole in original.holes),
        max(hole.span for hole in original.holes),
    )
    is_a_field = any(
        field.span[0] <= first[0] <= last[1] <= field.span[1] for field in row if field
    )
    return None if is_a_field else WHOLE_LINE


def _between_brackets(line: bytes) -> Span | None:
    start, end = line.find(b"["), line.rfind(b"]") + 1
    return (start, end) if 0 <= start < end else None


def _runs(
    header: Sequence[str], row: Sequence[str], sample: Sample, delimiter: str, layout: Named
) -> list[range]:
    """The runs of columns that may be the board: by their numbered headings, or by their values."""
    form, _, size = Stated.parse(layout)
    usual = (hole_count(USUAL_SIZE), *_FLATTENED)
    counts = [sum(in_form(form or "star", size).rows)] if size or form in FORMS else usual
    runs, start = [], 0
    for _, names in groupby(re.sub("-?[0-9]+", "0", name) for name in header):
        count = len(list(names))
        runs += [range(start, start + count)] * bool(count in counts or size_with(count))
        start += count
    count = max((n for n in counts if n <= len(row)), default=0)
    if runs or not count or len(row) - count > _MOST_TRIED:
        return [run for run in runs if len(run) in counts] or runs
    rows = [fields(Token.whole(text.rstrip()), delimiter) for text in sample(_SAMPLED_LINES)]
    rows = [cells for cells in rows[bool(header) :] if len(cells) == len(row)]
    runs = [range(start, start + count) for start in range(len(row) - count + 1)]
    return _without_labels(runs, rows)


def _without_labels(runs: list[range], rows: Sequence[Sequence[str]]) -> list[range]:
    """Pegs come in numbers. If one run has only such symbols, the others take in a label."""
    columns = [Counter(column) for column in zip(*rows, strict=True)]
    spread = Counter(symbol for column in columns for symbol in column)
    is_cell = [all(spread[symbol] >= 3 for symbol in column) for column in columns]
    pure = [run for run in runs if all(is_cell[run.start : run.stop])]
    has_pegs = sum(count >= 3 for count in spread.values()) > 1
    return pure if pure and has_pegs else runs
