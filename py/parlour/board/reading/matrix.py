"""Finds the star inside a rectangle, by where its holes would lie."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parlour.board.geometry import MAX_SIZE, row_lengths
from parlour.board.reading.margins import MAX_MARGIN, is_ruler, without_margins
from parlour.board.reading.outcome import CERTAIN, NEAR, PLAUSIBLE, VAGUE, Fit, Miss, Outcome, Row
from parlour.board.reading.star import filler_note, fit_star_in_filler
from parlour.errors import InputError
from parlour.text import quoted


class Layout(NamedTuple):
    """For each row of a matrix, the columns that are holes."""

    name: str
    holes: list[range]


class Trial(NamedTuple):
    """A layout laid over a matrix. `strays` are the (row, column) of pegs outside the star."""

    layout: Layout
    block: Sequence[Row]
    filler: str
    strays: list[tuple[int, int]]

    @property
    def rows(self) -> list[Row]:
        pairs = zip(self.block, self.layout.holes, strict=True)
        return [row._replace(tokens=[row.tokens[i] for i in holes]) for row, holes in pairs]


def fit_matrix(rows: Sequence[Row]) -> Outcome:
    span, width = _rectangle(rows)
    if not span:
        return None
    block = rows[span.start : span.stop]
    if miss := _misshapen(block, width):
        return fit_star_in_filler(rows) or miss
    size = len(block) // 4
    trials = sorted(_trials(block, size, width), key=lambda trial: len(trial.strays))
    if trials and 0 < len(trials[0].strays) <= size:
        return _stray(trials[0], firm=True)
    fitting = [trial for trial in trials if not trial.strays]
    clean = [t for t in fitting if all(t.filler not in row.tokens for row in t.rows)]
    if not clean and (padded := fit_star_in_filler(rows)):
        return padded
    if fitting:
        return _agreed(clean or fitting, span, is_clean=bool(clean))
    return _stray(trials[0], firm=False) if trials else _wrong_width(block, size, width)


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
    start, stop = start + is_ruler(rows[start]), stop - is_ruler(rows[stop - 1])
    if (stop - start) % 4 == 0:  # one short: is the first or the last row misshapen?
        if start and abs(len(rows[start - 1].tokens) - width) <= 2:
            start -= 1
        elif stop < len(rows) and abs(len(rows[stop].tokens) - width) <= 2:
            stop += 1
    return range(start, stop), width


def _layouts(size: int, width: int) -> Iterator[Layout]:
    lengths = row_lengths(size)
    longest = max(lengths)

    def layout(name: str, starts: Iterator[int], step: int = 1) -> Layout:
        pairs = zip(starts, lengths, strict=True)
        return Layout(name, [range(start, start + step * n, step) for start, n in pairs])

    if width == 6 * size + 1:
        yield layout("a hole in every other column", (longest - n for n in lengths), step=2)
    elif width == 4 * size + 1:
        starts = [(2 * size + 1 - n + y) // 2 for y, n in enumerate(lengths)]
        yield layout("lower rows sheared to the right", iter(starts))
        yield layout("lower rows sheared to the left", reversed(starts))
    else:
        yield layout("even-length rows set half a hole left", ((width - n) // 2 for n in lengths))
        yield layout(
            "even-length rows set half a hole right", (-((n - width) // 2) for n in lengths)
        )
        yield layout("rows set flush left", (0 for _ in lengths))
        yield layout("rows set flush right", (width - n for n in lengths))


def _widths(size: int) -> tuple[int, int, int]:
    return 6 * size + 1, 4 * size + 1, 3 * size + 1


def _trials(block: Sequence[Row], size: int, width: int) -> Iterator[Trial]:
    for inner in _widths(size):
        if 0 <= width - inner <= MAX_MARGIN:
            for bare in without_margins(block, width - inner):
                yield from (_lay(layout, bare) for layout in _layouts(size, inner))


def _lay(layout: Layout, block: Sequence[Row]) -> Trial:
    outside: dict[tuple[int, int], str] = {}
    inside: set[str] = set()
    for y, (row, holes) in enumerate(zip(block, layout.holes, strict=True)):
        inside.update(row.tokens[x] for x in holes)
        outside.update({(y, x): token for x, token in enumerate(row.tokens) if x not in holes})
    counts = Counter(outside.values()).most_common(2)
    # Some programs mark the gaps between holes with a second filler.
    fillers = [counts[0][0], *(t for t, n in counts[1:] if t not in inside and n > 2 * len(block))]
    return Trial(layout, block, fillers[0], [at for at, t in outside.items() if t not in fillers])


def _agreed(trials: list[Trial], span: range, is_clean: bool) -> Outcome:
    first, rows = trials[0], trials[0].rows
    shape = f"{len(rows)}×{len(first.block[0].tokens)} matrix"
    filler = quoted(first.filler)
    if rival := next((trial for trial in trials if trial.rows != rows), None):
        row = next(y for y, row in enumerate(rows) if row != rival.rows[y])
        problem = (
            f"row {row + 1} can be read in two ways: {filler} stands both outside the star and in "
            f"it, so this {shape} may have {first.layout.name} or {rival.layout.name}; "
            "expected a filler that no hole uses"
        )
        return Miss(CERTAIN, InputError(problem, rows[row].line), first.block, firm=True)
    notes = (
        f"Read a {shape} with {first.layout.name}, assuming that its first row is the top of the "
        "star and its first column the left.",
        filler_note(first.filler)
        if is_clean
        else f"{filler} stands both outside the star and in it; the holes were found by place.",
    )
    return Fit(rows, span, notes)


def _misshapen(block: Sequence[Row], width: int) -> Miss | None:
    for y, row in enumerate(block, 1):
        if len(row.tokens) != width:
            problem = f"row {y} of the matrix has {len(row.tokens)} entries, expected {width}"
            is_likely = any(0 <= width - inner <= MAX_MARGIN for inner in _widths(len(block) // 4))
            return Miss(NEAR if is_likely else VAGUE, InputError(problem, row.line), block)
    if len(block) % 4 == 1 and 1 <= len(block) // 4 <= MAX_SIZE:
        return None
    problem = (
        f"the matrix that starts here has {len(block):,} rows of {width:,}; expected 17 rows of "
        f"25, 17 or 13, or 4n + 1 rows for a star of size n, up to {MAX_SIZE}"
    )
    return Miss(PLAUSIBLE, InputError(problem, block[0].line), block)


def _wrong_width(block: Sequence[Row], size: int, width: int) -> Miss:
    expected = "{}, {} or {}".format(*_widths(size))
    problem = (
        f"row 1 of the matrix has {width:,} entries; with {len(block)} rows, expected {expected}"
    )
    return Miss(PLAUSIBLE, InputError(problem, block[0].line), block)


def _stray(trial: Trial, firm: bool) -> Miss:
    y, x = trial.strays[0]
    row = trial.block[y]
    problem = (
        f"row {y + 1} has {quoted(row.tokens[x])} in column {x + 1}, which is outside the star; "
        f"expected the filler {quoted(trial.filler)}"
    )
    return Miss(CERTAIN if firm else NEAR, InputError(problem, row.line), trial.block, firm)
