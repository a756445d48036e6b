"""Finds the board inside a rectangle, by where its holes would lie."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parlour.board.geometry import MAX_SIZE, size_with
from parlour.board.grid import FORMS, TRANSPOSED, Grid, Stated, in_form, in_rows
from parlour.board.reading.margins import MAX_MARGIN, is_counting, is_ruler, without_margins
from parlour.board.reading.outcome import CERTAIN, NEAR, PLAUSIBLE, VAGUE, Fit, Miss, Outcome, Row
from parlour.board.reading.star import filler_note, fit_star_in_filler
from parlour.errors import InputError
from parlour.text import quoted

_STAR_SIDE = 17  # a square of this side is the usual star, unless a rhombus is stated
_MOST_SYMBOLS = 8
_is_number = re.compile("[-+.0-9e,]+").fullmatch


class Candidate(NamedTuple):
    """A layout laid over a matrix. `misplaced` are the (row, column) of pegs outside the star."""

    layout: Grid
    block: Sequence[Row]
    filler: str | None
    misplaced: list[tuple[int, int]]
    is_clean: bool  # whether it has a filler, and no hole holds that


def fit_matrix(rows: Sequence[Row], stated: Stated) -> Outcome:
    span, width = _rectangle(rows)
    if not span:
        return None
    block = rows[span.start : span.stop]
    is_even = all(len(row.tokens) == width for row in block)
    candidates = (
        sorted(_candidates(rows, span, stated), key=lambda t: len(t.misplaced)) if is_even else []
    )
    if not candidates:
        return fit_star_in_filler(rows) or _wrong_dimensions(block, width)
    fitting = [candidate for candidate in candidates if not candidate.misplaced]
    clean = [candidate for candidate in fitting if candidate.is_clean]
    nearest = next(
        (candidate for candidate in candidates if candidate.filler is not None), candidates[0]
    )
    is_near = 0 < len(nearest.misplaced) <= nearest.layout.shape.size
    if is_near and (nearest.is_clean or not fitting):
        return _peg_outside(nearest, firm=True)
    if not clean and not stated.form and (padded := fit_star_in_filler(rows)):
        return padded
    if not fitting:
        return _peg_outside(nearest, firm=False)
    first, *alternatives = (_fit(candidate, span) for candidate in clean or _widest(fitting))
    return first._replace(alternatives=tuple(alternatives))


def _rectangle(rows: Sequence[Row]) -> tuple[range, int]:
    """The rows that have about the commonest width, without any column numbers."""
    widths = Counter(len(row.tokens) for row in rows if len(row.tokens) > 3)
    width = max(widths, key=lambda w: w * widths[w], default=0)
    if widths[width] < 4:
        return range(0), 0
    exact = [i for i, row in enumerate(rows) if len(row.tokens) == width]
    start, stop = exact[0], exact[-1] + 1
    if 4 * len(exact) < 3 * (stop - start):
        return range(0), 0
    if not is_ruler(rows[start + 1]):  # or else all the cells are numbered
        start, stop = start + is_ruler(rows[start]), stop - is_ruler(rows[stop - 1])
    if (stop - start) % 4 == 0 and stop - start != width:  # is the first or last row misshapen?
        if start and abs(len(rows[start - 1].tokens) - width) <= 2:
            start -= 1
        elif stop < len(rows) and abs(len(rows[stop].tokens) - width) <= 2:
            stop += 1
    return range(start, stop), width


def matrix_layouts(height: int) -> Iterator[Grid]:
    """Every matrix that has this many rows."""
    for name, form in FORMS.items():
        size, spare = divmod(height - 1, 6 if name == TRANSPOSED else 4)
        size, spare = (height, 0) if form.is_rhombus else (size, spare)
        if form.place and not spare and 1 + form.is_rhombus <= size <= MAX_SIZE:
            yield in_form(name, size)


def _candidates(rows: Sequence[Row], span: range, stated: Stated) -> Iterator[Candidate]:
    block = rows[span.start : span.stop]
    for layout in filter(stated.allows, matrix_layouts(len(block))):
        extra = len(block[0].tokens) - layout.rows[0]
        for bare in without_margins(block, extra) if 0 <= extra <= MAX_MARGIN else ():
            if layout.shape.kind == "star":
                yield _candidate(layout, bare)
            elif stated.form or _may_be_rhombus(bare, block, rows):
                yield Candidate(layout, bare, None, [], is_clean=False)
                size = size_with(len(layout.cells))  # 11×11 may also be a star's list, wrapped
                if size and layout.form == "rhombus-anti" and bare == block and not stated.form:
                    yield Candidate(in_form("star", size).flattened(), bare, None, [], False)


def _may_be_rhombus(bare: Sequence[Row], block: Sequence[Row], rows: Sequence[Row]) -> bool:
    """Any square has a rhombus's shape, so this one must not be prose, an aside, or cut to size."""
    symbols = {token for row in bare for token in row.tokens}
    margins = {token for row in block for token in row.tokens} - symbols
    is_labelled = is_counting([row.tokens[0] for row in bare])
    return (
        len(bare) != _STAR_SIDE
        and (len(symbols) <= _MOST_SYMBOLS or all(s.isdigit() or len(s) == 1 for s in symbols))
        and not is_labelled
        and (bare == block or len(margins) > 2 or not all(map(str.isalnum, margins)))
        and 2 * sum(len(row.tokens) for row in block) > sum(len(row.tokens) for row in rows)
    )


def _candidate(layout: Grid, block: Sequence[Row]) -> Candidate:
    outside: dict[int, str] = dict(enumerate(token for row in block for token in row.tokens))
    inside = {outside.pop(cell) for cell in layout.cells}
    if len(inside | set(outside.values())) == sum(layout.rows) and all(map(_is_number, inside)):
        return Candidate(layout, block, None, [], is_clean=True)  # every cell has its own number
    counts = Counter(outside.values()).most_common(2)
    # Some programs mark the gaps between holes with a second filler.
    fillers = [counts[0][0], *(t for t, n in counts[1:] if t not in inside and n > 2 * len(block))]
    misplaced = [divmod(cell, layout.rows[0]) for cell, t in outside.items() if t not in fillers]
    return Candidate(layout, block, fillers[0], misplaced, fillers[0] not in inside)


def _widest(candidates: list[Candidate]) -> list[Candidate]:
    """Columns of filler are no labels."""
    widest = max(len(candidate.block[0].tokens) for candidate in candidates)
    return [candidate for candidate in candidates if len(candidate.block[0].tokens) == widest]


def _fit(candidate: Candidate, span: range) -> Fit:
    layout, block, filler, _, is_clean = candidate
    cells = [(row.line, token) for row in block for token in row.tokens]
    holes = in_rows([cells[cell] for cell in layout.cells], layout.shape.row_lengths)
    rows = [Row(row[0][0], [token for _, token in row], block[0].words) for row in holes]
    if filler is None:
        return Fit(layout, rows, span, (f"Read a {layout}.",), grid=block)
    notes = (
        f"Read a {layout}, assuming that it starts at the top left of the star.",
        filler_note(filler)
        if is_clean
        else f"{quoted(filler)} stands both outside the star and in it; "
        "the holes were found by place.",
    )
    return Fit(layout, rows, span, notes, grid=block)


def _wrong_dimensions(block: Sequence[Row], width: int) -> Miss:
    size = len(block) // 4
    widths = 6 * size + 1, 4 * size + 1, 3 * size + 1
    for y, row in enumerate(block, 1):
        if len(row.tokens) != width:
            problem = f"row {y} of the matrix has {len(row.tokens)} entries, expected {width}"
            is_likely = any(0 <= width - inner <= MAX_MARGIN for inner in widths)
            return Miss(NEAR if is_likely else VAGUE, InputError(problem, row.line), block)
    if len(block) % 4 == 1 and 1 <= size <= MAX_SIZE:
        expected = "{}, {} or {}".format(*widths)
        problem = f"row 1 of the matrix has {width:,} entries; with {len(block)} rows, expected "
        return Miss(PLAUSIBLE, InputError(problem + expected, block[0].line), block)
    problem = (
        f"this is a {len(block):,}×{width:,} rectangle, which is neither a star nor a rhombus; "
        "the usual star's matrix has 17 rows of 25, 17 or 13"
    )
    if len(block) == width:
        problem += "; for a rhombus, give the layout rhombus-main or rhombus-anti"
    return Miss(PLAUSIBLE, InputError(problem, block[0].line), block)


def _peg_outside(candidate: Candidate, firm: bool) -> Miss:
    y, x = candidate.misplaced[0]
    row = candidate.block[y]
    problem = (
        f"row {y + 1} has {quoted(row.tokens[x])} in column {x + 1}, which is outside the star; "
        f"expected the filler {quoted(candidate.filler or '')}"
    )
    return Miss(CERTAIN if firm else NEAR, InputError(problem, row.line), candidate.block, firm)
