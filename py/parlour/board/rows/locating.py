"""Finds how a file's rows are cut into fields, and which of those hold the position."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from parlour.board.geometry import USUAL_SIZE, hole_count, size_with
from parlour.board.grid import FORMS, Stated, in_form
from parlour.board.reading.sources import grids_in
from parlour.board.reading.strict import fit_strict
from parlour.board.reading.tokens import Token
from parlour.board.rows.fields import (
    Cutter,
    Field,
    Table,
    decoded,
    encoded,
    is_range,
    keyed_fields,
    lists_in,
    values_in,
    whole_line,
    without_quotes,
)
from parlour.board.rows.roles import Named, named_roles, suggested_role, with_name
from parlour.errors import InputError, Question
from parlour.text import quoted
from parlour.text.literals import Node
from parlour.text.tables import separator_of, split_line

Sample = Callable[[int], list[str]]  # up to so many of the first lines that are not blank

SAMPLED_LINES = 64
_LONGEST_HEADING = 40
_MOST_TRIED = 200
_LIKELIEST = 10**6
_SMALLEST, _USUAL = hole_count(1), hole_count(USUAL_SIZE)
_PIECES = _SMALLEST - 1
_USUAL_CELLS = (_USUAL, 17 * 25, 17 * 17, 17 * 13, 9 * 9)


class Rows(NamedTuple):
    """`positions` are fields of the first row. A row of CSV has a `separator`."""

    cut: Cutter
    positions: list[Field]
    has_header: bool = False
    separator: str = ""


def locate(sample: Sample, stated: Stated, named: Named) -> Rows:
    line = next(iter(sample(1)), "").rstrip()
    whole, is_named = Rows(whole_line, whole_line(line)), any(named.values())
    if not line or (not is_named and is_all_pegs(line)):
        return whole
    if _is_in_brackets(line):
        cut = partial(keyed_fields, opens=_opener(stated, named))
        found = Rows(cut, _positions(cut(line), stated, named))
    else:
        found = _table(sample, stated, named)
    holes = max((holes_in(field.text, stated) for field in found.positions), default=0)
    is_part = len(found.positions) != 1 or holes < hole_count(2)
    if is_part and not (is_named or found.has_header) and holes_in(line, stated) > holes:
        return whole  # as when pieces are grouped by player
    if len(found.positions) > 1 and not named["field"]:
        raise _which_field([field.title for field in found.positions])
    return found if found.positions else whole


def is_all_pegs(line: str) -> bool:
    """Whether every character is a peg. A row with fields may have a star's length by chance."""
    has_fields = re.search(r'":|\w,\w' if len(line) > _USUAL else r'^\{"\w+":.*\}$', line)
    return not has_fields and fit_strict(Token.whole(line)) is not None


def holds_rows(text: str, stated: Stated, named: Named) -> bool:
    """Whether text that is not one board starts with rows that each hold a usual position."""
    lines = [line for line in text.splitlines()[:SAMPLED_LINES] if line.strip(" \t[]")]
    try:
        rows = locate(lambda count: lines[:count], stated, named)
        first, *others = lines[rows.has_header :] or [""]
        is_long = len(others[0]) > 100 if others else len(rows.cut(first)) > 1
    except InputError as error:
        return isinstance(error, Question)
    return is_long and holes_in(rows.positions[0].text, stated) == _USUAL


@lru_cache(maxsize=4)
def holes_in(text: str, stated: Stated) -> int:
    """How many holes this has, if it is a position, even one that needs a question. Else 0.

    Almost any list of small numbers could be some pieces, so those count as fewer than any board.
    """
    text = decoded(without_quotes(encoded(text)))
    for layout in dict.fromkeys((stated._replace(axes=""), stated)):
        try:
            grid = grids_in(lists_in(text) or text, layout)[-1]
        except Question:
            return _USUAL
        except InputError:
            continue
        return _PIECES if grid.axes else len(grid.cells)
    return 0


def _which_field(titles: list[str]) -> Question:
    every = [] if is_range(titles[0]) else [",".join(titles)]  # ranges overlap
    problem = "several fields could hold a position; which should be transformed?"
    return Question(problem, 1, about="field", candidates=[*titles, *every])


def _positions(fields: list[Field], stated: Stated, named: Named) -> list[Field]:
    """Those that are named, or else likeliest. Failing any, the longest will say what is wrong."""
    if named["field"]:
        found = [field for name in named["field"] for field in with_name(fields, name)]
    else:
        roles = named_roles(fields, named)
        free = [f for f in fields if f.path not in roles and len(f.text) >= _SMALLEST - 6]
        free = [f for f in free if not suggested_role(f.name)] or free
        ranks: dict[Field, int] = {}
        for field in sorted(free, key=lambda field: len(field.text))[-_MOST_TRIED:]:
            # What is far longer than a usual board is slow to try, and no second one.
            if all(r < _LIKELIEST or 4 * len(f.text) > len(field.text) for f, r in ranks.items()):
                ranks[field] = _rank(field.text, stated)
        best = max(ranks.values(), default=0)
        found = [field for field in free if ranks.get(field) == best > 0]
        longest = max(free, key=lambda field: len(field.text), default=None)
        if longest and best < 2 * _PIECES and len(longest.text) > _USUAL:
            found = [f for f in found if f.text[0] in "[{("] or [longest]
    for title, count in Counter(field.name for field in found).items():
        if count > 1 and title and not any(f.path in named["field"] for f in found):
            raise InputError(f"this row has several fields {quoted(title)}; give one a line", 1)
    return found


def _rank(text: str, stated: Stated) -> int:
    """A usual board comes before a larger one, and a word of 13 letters after any pieces."""
    holes = holes_in(text, stated)
    is_word = holes == _SMALLEST and text[0] not in "[("
    return _LIKELIEST if holes in (_USUAL, 81) else 1 if is_word else 2 * holes


def _is_in_brackets(line: str) -> bool:
    is_tabbed = "\t" in line and line.lstrip()[0] not in "{("
    with suppress(InputError):
        if not is_tabbed and re.search(r"[\[{(]", re.sub(r'"[^"]*"', "", line)):
            return len(values_in(line)) < _SMALLEST
    return False


def _opener(stated: Stated, named: Named) -> Callable[[Field, Node], bool]:
    """Whether brackets hold fields, rather than one value. The first row with them settles it."""
    names = {name for some in named.values() for name in some}
    known: dict[str, bool] = {}

    def decide(field: Field, items: Sequence[Node]) -> bool:
        keys, start = [item.key for item in items if item.key], field.start
        if {field.path, field.name} & names:
            return False
        if names & set(keys) or any(name.startswith(f"{field.path}.") for name in names):
            return True
        if suggested_role(field.name) or any(re.match(r"\W*[0-9]", key) for key in keys):
            return False
        if not field.path and (keys or names):
            return bool(keys) or len(items) < _SMALLEST
        if not keys and len(items) >= _SMALLEST:
            return False
        holes = holes_in(field.text, stated)
        if holes == _PIECES or (holes and ":" not in field.text):
            return False
        texts = (field.text[item.start - start : item.end - start] for item in items)
        return bool(keys) or any(holes_in(text, stated) > _PIECES for text in texts)

    def opens(field: Field, node: Node) -> bool:
        if field.path not in known and len(known) < 10_000 and isinstance(node.value, list):
            known[field.path] = decide(field, node.value)
        return known.get(field.path, False)

    return opens


def _table(sample: Sample, stated: Stated, named: Named) -> Rows:
    separator = separator_of(sample(1)[0]) or " "
    rows = [split_line(sample(1)[0].rstrip(), separator)]
    if len(rows[0]) > 1 or not holes_in(rows[0][0], stated):  # only then are more lines waited for
        rows = [split_line(line.rstrip(), separator) for line in sample(SAMPLED_LINES)]
    header = rows.pop(0) if rows[1:] and _is_header(*rows[:2]) else []
    line, width = sample(2)[bool(header)], len(rows[0])

    def with_runs(runs: list[range]) -> Rows:
        table = Table(separator, header, list(_with_single_columns(runs, width)))
        positions = _positions(table.fields(line), stated, named)
        return Rows(table.fields, positions, bool(header), separator)

    names = [name for some in named.values() for name in some if is_range(name)]
    runs = [_run(name, width) for name in names]
    taken = {column for run in runs for column in run}
    runs += [run for run in _numbered(header) if taken.isdisjoint(run)]
    found = with_runs(runs)
    if named["field"] or any(holes_in(f.text, stated) > _SMALLEST for f in found.positions):
        return found
    taken |= {int(p) - 1 for p in named_roles(found.cut(line), named) if p.isdigit()}
    taken |= {column for run in runs for column in run}
    boards = _likely_runs([row for row in rows if len(row) == width], taken, stated)
    titles = [f"{run.start + 1}-{run.stop}" for run in boards]
    if boards[1:] and (header or any(named.values()) or not holes_in(line, stated)):
        raise _which_field(titles)
    return with_runs([*runs, *boards]) if len(boards) == 1 else found


def _is_header(first: Sequence[str], second: Sequence[str]) -> bool:
    """Distinct short fields are headings, unless the next row is just like them."""
    is_numbered = len(set(second)) == len(second) >= _SMALLEST and not first[0][:1].isalpha()
    is_alike = list(map(len, first)) == list(map(len, second))
    return (
        len({*first} - {""}) + first.count("") == len(first) == len(second)
        and max(map(len, first)) <= _LONGEST_HEADING
        and not (is_numbered or (is_alike and any(size_with(len(cell)) for cell in first)))
    )


def _run(name: str, width: int) -> range:
    first, last = map(int, name.split("-"))
    if not 1 <= first < last <= width:
        raise InputError(f"the columns must lie from 1 to {width:,}; found {name}")
    return range(first - 1, last)


def _numbered(header: Sequence[str]) -> Iterator[range]:
    """Columns such as c0 to c120."""
    for _, same in groupby(range(len(header)), lambda i: re.sub("-?[0-9]+", "0", header[i])):
        if len(columns := list(same)) >= _SMALLEST:
            yield range(columns[0], columns[-1] + 1)


def _with_single_columns(runs: list[range], width: int) -> Iterator[range]:
    """As many as a policy has, side by side, stay together, so that they are asked about."""
    done = 0
    for run in [*sorted(runs, key=lambda run: run.start), range(width, width)]:
        if run.start < done:
            raise InputError(f"column {run.start + 1} is named twice")
        between = range(done, run.start)
        is_policy = bool(runs) and len(between) >= 6 * _SMALLEST
        yield from [between] if is_policy else (range(column, column + 1) for column in between)
        yield from [run] * bool(run)
        done = run.stop


def _likely_runs(rows: list[list[str]], taken: set[int], stated: Stated) -> list[range]:
    """Pegs come in numbers. If one run has only such symbols, the others take in a label."""
    is_stated, width = stated.size or stated.form in FORMS, len(rows[0])
    counts = [sum(in_form(stated.form or "star", stated.size).rows)] if is_stated else _USUAL_CELLS
    count = max((n for n in counts if n <= width - len(taken)), default=0)
    if not count or width - len(taken) - count > _MOST_TRIED:
        return []
    runs = [range(start, start + count) for start in range(width - count + 1)]
    runs = [run for run in runs if taken.isdisjoint(run)]
    columns = [set(column) for column in zip(*rows, strict=True)]
    spread = Counter(cell for column in columns for cell in column)
    is_cell = [all(spread[cell] >= 3 for cell in column) for column in columns]
    pure = [run for run in runs if all(is_cell[run.start : run.stop])]
    return pure if pure and sum(count >= 3 for count in spread.values()) > 1 else runs
