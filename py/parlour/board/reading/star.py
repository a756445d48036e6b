"""Finds the star's row lengths among rows of tokens."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import attrgetter, sub
from typing import NamedTuple

from parlour.board.geometry import MAX_SIZE, USUAL_SIZE, row_lengths
from parlour.board.grid import PADDED, Grid, in_form
from parlour.board.reading.margins import MAX_MARGIN, without_margins
from parlour.board.reading.outcome import CERTAIN, Fit, Miss, Outcome, Row
from parlour.board.symbols import is_single
from parlour.errors import InputError
from parlour.text import counted, quoted

_MOST_SCORED = 100
_MOST_REPORTED = 5
_SMALLEST_DIAMOND = 4


class Place(NamedTuple):
    """Where a star may lie: `score` is the share of its rows that are `extra` too long."""

    score: float
    size: int
    start: int
    extra: int


def fit_star(rows: Sequence[Row]) -> Outcome:
    """The first run of rows with the star's lengths, plus the same margin on each."""
    lengths = [len(row.tokens) for row in rows]
    places = list(_likely_starts(lengths))
    for size, start in places:
        expected, extra = row_lengths(size), lengths[start] - 1
        found = lengths[start : start + len(expected)]
        if found[-1] == found[0] and found == [length + extra for length in expected]:
            return _strip_margins(rows, range(start, start + len(found)), extra)
    if len(rows) < 2:
        return None
    likely_size = min(max(round((len(rows) - 1) / 4), 1), MAX_SIZE)
    places = [*places[:_MOST_SCORED], (USUAL_SIZE, 0), (likely_size, 0)]
    return _miss(rows, max((_scored(lengths, *at) for at in places), key=attrgetter("score")))


def _scored(lengths: Sequence[int], size: int, start: int) -> Place:
    expected = row_lengths(size)
    surplus = Counter(map(sub, lengths[start : start + len(expected)], expected))
    extra, agreeing = surplus.most_common(1)[0]
    if not 0 <= extra <= MAX_MARGIN or 3 * agreeing < len(expected):
        extra, agreeing = 0, surplus[0]
    may_be_chance = size <= 2 and 2 * len(expected) < len(lengths)
    return Place(agreeing / len(expected) / (4 if may_be_chance else 1), size, start, extra)


def _likely_starts(lengths: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Sizes and first rows to try. Where a point of n rows meets the body, a row gains 2n + 1."""
    for i, step in enumerate(map(sub, lengths[1:], lengths), 1):
        if step % 2 and 1 <= (size := abs(step) // 2) <= 4 * MAX_SIZE:
            first = i - size if step > 0 else i - 3 * size - 1
            if first >= 0 and lengths[first] <= 1 + MAX_MARGIN:
                yield size, first


def _strip_margins(rows: Sequence[Row], span: range, extra: int) -> Outcome:
    block = rows[span.start : span.stop]
    if len(block) // 4 > MAX_SIZE:
        problem = f"this star has size {len(block) // 4}, and the limit is {MAX_SIZE}"
        return Miss(CERTAIN, InputError(problem, block[0].line), firm=True)
    ways = without_margins(block, extra)
    if len(ways) == 1:
        notes = ("Ignored the labels or marks beside each row.",) if extra else ()
        return Fit(in_form("star", len(block) // 4), ways[0], span, notes)
    problem = (
        f"row 1 has {counted(1 + extra, 'symbol')}, expected 1; every row has {extra} too many, "
        "and it is not clear which are labels"
    )
    return Miss(CERTAIN, InputError(problem, block[0].line), block)


def _miss(rows: Sequence[Row], place: Place) -> Miss:
    score, size, start, extra = place
    expected = row_lengths(size)
    block = rows[start : start + len(expected)]
    wrong = [i for i, row in enumerate(block) if len(row.tokens) - extra != expected[i]]
    star = "the usual star" if size == USUAL_SIZE else f"a star of size {size}"
    shortfall = f"{star} has {len(expected)} rows, and this has {len(block)}"
    errors = [
        InputError(
            f"row {i + 1} has {counted(max(len(block[i].tokens) - extra, 0), 'symbol')}, "
            f"expected {expected[i]}" + (f"; {shortfall}" if len(block) < len(expected) else ""),
            block[i].line,
        )
        for i in wrong
    ]
    if not errors:
        missing = f"row {len(block) + 1}, of {counted(expected[len(block)], 'symbol')}, is missing"
        errors = [InputError(f"{missing} after this line; {shortfall}", block[-1].line)]
    # After a lost or added row, all the later ones are wrong too, and naming them is noise.
    others = errors[1:] if len(errors) <= _MOST_REPORTED and len(block) == len(expected) else []
    # In a star of bare characters, a stray comma is a peg too many and not decoration.
    is_bare = not extra and all(is_single(token) for row in block for token in row.tokens)
    firm = is_bare and score > 0.75 and any(0 < i < len(expected) - 1 for i in wrong)
    return Miss(score, InputError(errors[0].message, errors[0].line, others=others), block, firm)


def fit_diamond(rows: Sequence[Row]) -> Fit | None:
    """A rhombus as it stands on the table: rows of 1, 2, 3 and so on, and back down to 1."""
    lengths = [len(row.tokens) for row in rows]
    middle = max(range(len(rows)), key=lengths.__getitem__)
    side = lengths[middle]
    if not _SMALLEST_DIAMOND <= side <= min(MAX_SIZE, middle + 1):
        return None
    layout, span = in_form("diamond", side), range(middle - side + 1, middle + side)
    if tuple(lengths[span.start : span.stop]) != layout.rows:
        return None
    return Fit(layout, rows[span.start : span.stop], span, (f"Read a {layout}.",))


def fit_star_in_filler(rows: Sequence[Row]) -> Fit | None:
    """The star that is left once the token that pads the rows is taken out."""
    for end in (0, -1):
        filler = Counter(row.tokens[end] for row in rows).most_common(1)[0][0]
        left = [[token for token in row.tokens if token != filler] for row in rows]
        kept = [i for i, tokens in enumerate(left) if tokens]
        if not any(_likely_starts([len(left[i]) for i in kept])):
            continue
        found = fit_star([rows[i]._replace(tokens=left[i]) for i in kept])
        if isinstance(found, Fit) and not _touches(filler, found.cells):
            span = range(kept[found.span[0]], kept[found.span[-1]] + 1)
            grid = _with_border(rows, span, filler)
            notes = (*found.notes, filler_note(filler))
            return Fit(_padded(found, grid), found.rows, span, notes, grid)
    return None


def _with_border(rows: Sequence[Row], span: range, filler: str) -> Sequence[Row]:
    """The rows of the span, and those next to it that are all filler."""
    start, stop = span.start, span.stop
    while start and set(rows[start - 1].tokens) == {filler}:
        start -= 1
    while stop < len(rows) and set(rows[stop].tokens) == {filler}:
        stop += 1
    return rows[start:stop]


def _padded(star: Fit, grid: Sequence[Row]) -> Grid:
    tokens = (token for row in grid for token in row.tokens)
    cell_of = {id(token): cell for cell, token in enumerate(tokens)}  # equal tokens are not one
    cells = tuple(cell_of[id(token)] for token in star.cells)
    return Grid(PADDED, star.layout.shape, tuple(len(row.tokens) for row in grid), cells)


def _touches(mark: str, cells: Sequence[str]) -> bool:
    """A quote or comment mark looks like filler, except that it sticks to the widest rows."""
    is_mark = bool(mark) and not any(map(str.isalnum, mark))
    return is_mark and any(cell.startswith(mark) or cell.endswith(mark) for cell in cells)


def filler_note(filler: str) -> str:
    return f"Took {quoted(filler) if filler else 'blanks'} as the filler outside the star."
