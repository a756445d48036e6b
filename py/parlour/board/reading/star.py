"""Finds the star's row lengths among rows of tokens."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from parlour._text import counted, quoted
from parlour.board.geometry import MAX_SIZE, USUAL_SIZE, row_lengths
from parlour.board.reading.margins import MAX_MARGIN, without_margins
from parlour.board.reading.outcome import CERTAIN, Fit, Miss, Outcome, Row
from parlour.board.symbols import is_single
from parlour.errors import InputError

_MOST_PLACES = 200
_MOST_REPORTED = 5


def fit_star(rows: Sequence[Row]) -> Outcome:
    """The first run of rows with the star's lengths, plus the same margin on each."""
    lengths = [len(row.tokens) for row in rows]
    best: tuple[float, int, int, int] | None = None
    for size, start in islice(_places(lengths), _MOST_PLACES):
        expected = row_lengths(size)
        surplus = Counter(
            a - b for a, b in zip(lengths[start : start + len(expected)], expected, strict=False)
        )
        extra, agreeing = surplus.most_common(1)[0]
        if not 0 <= extra <= MAX_MARGIN or 3 * agreeing < len(expected):
            extra, agreeing = 0, surplus[0]
        if agreeing == len(expected) and size > MAX_SIZE:
            problem = f"this star has size {size}, and the limit is {MAX_SIZE}"
            return Miss(CERTAIN, InputError(problem, rows[start].line), firm=True)
        if agreeing == len(expected):
            return _strip_margins(rows, range(start, start + agreeing), extra)
        if best is None or agreeing / len(expected) > best[0]:
            best = (agreeing / len(expected), size, start, extra)
    return _miss(rows, *best) if best else None


def _places(lengths: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Sizes and first rows worth trying. Where a point meets the body, a row gains 2n + 1."""
    for i, (above, below) in enumerate(pairwise(lengths), 1):
        size, is_odd = divmod(abs(below - above), 2)
        start = i - size if below > above else i - 3 * size - 1
        if is_odd and 1 <= size <= 4 * MAX_SIZE and start >= 0:
            yield size, start
    if len(lengths) > 1:
        yield USUAL_SIZE, 0
        yield min(max(round((len(lengths) - 1) / 4), 1), MAX_SIZE), 0


def _strip_margins(rows: Sequence[Row], span: range, extra: int) -> Outcome:
    block = rows[span.start : span.stop]
    ways = without_margins(block, extra)
    if len(ways) == 1:
        notes = ("Ignored the labels or marks beside each row.",) if extra else ()
        return Fit(ways[0], span, notes)
    problem = (
        f"row 1 has {counted(1 + extra, 'symbol')}, expected 1; every row has {extra} too many, "
        "and it is not clear which are labels"
    )
    return Miss(CERTAIN, InputError(problem, block[0].line), block)


def _miss(rows: Sequence[Row], score: float, size: int, start: int, extra: int) -> Miss:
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


def fit_star_in_filler(rows: Sequence[Row]) -> Fit | None:
    """The star that is left once the token that pads the rows is taken out."""
    for end in (0, -1):
        filler = Counter(row.tokens[end] for row in rows).most_common(1)[0][0]
        left = [row._replace(tokens=[t for t in row.tokens if t != filler]) for row in rows]
        kept = [i for i, row in enumerate(left) if row.tokens]
        found = fit_star([left[i] for i in kept])
        if isinstance(found, Fit) and not _touches(filler, found.cells):
            span = range(kept[found.span[0]], kept[found.span[-1]] + 1)
            return Fit(found.rows, span, (*found.notes, filler_note(filler)))
    return None


def _touches(mark: str, cells: Sequence[str]) -> bool:
    """A quote or comment mark looks like filler, except that it sticks to the widest rows."""
    is_mark = bool(mark) and not any(map(str.isalnum, mark))
    return is_mark and any(cell.startswith(mark) or cell.endswith(mark) for cell in cells)


def filler_note(filler: str) -> str:
    return f"Took {quoted(filler) if filler else 'blanks'} as the filler outside the star."
