"""Finds a list of all the cells: on one line, in one pair of brackets, or wrapped."""

from collections import Counter
from collections.abc import Iterator, Sequence

from parlour.board.geometry import MAX_SIZE, USUAL_SIZE, hole_count, size_with
from parlour.board.grid import FORMS, PADDED, TRANSPOSED, Stated, in_form, in_rows
from parlour.board.position import wrong_count
from parlour.board.reading.margins import is_header
from parlour.board.reading.matrix import fit_matrix
from parlour.board.reading.outcome import NEAR, VAGUE, Fit, Miss, Outcome, Row
from parlour.board.reading.tokens import MOST_TOKENS
from parlour.errors import InputError

_RAGGED_EDGE = 1.25  # how much longer than another a wrapped line may be
_FEWEST_FLATTENED = 9 * 7  # below this, a flattened matrix must be named
_MOST_FLATTENED = (4 * MAX_SIZE + 1) * (6 * MAX_SIZE + 1)


def fit_flat(rows: Sequence[Row], stated: Stated) -> Outcome:
    # Among other lines, 13 of anything is too likely to be chance.
    smallest = hole_count(1 if len(rows) == 1 else 2)
    lengths = [len(row.tokens) for row in rows]
    whole = [i for i, n in enumerate(lengths) if n >= smallest and size_with(n)]
    if _is_wrapped(lengths) and (found := _fit(rows, range(len(rows)), stated)):
        return found
    is_pair = len(rows) == 2 and lengths[0] == lengths[1] >= smallest
    if is_pair and is_header(rows[0].tokens) and (found := _fit(rows, range(1, 2), stated)):
        return found
    if len(whole) > 1:
        problem = "a second position starts here; give one at a time, or use --lines in a terminal"
        return Miss(NEAR, InputError(problem, rows[whole[1]].line), rows)
    longest = max(range(len(rows)), key=lengths.__getitem__)
    is_alone = lengths[longest] >= smallest and sum(2 * n > lengths[longest] for n in lengths) == 1
    if len(rows) > 1 and is_alone and (found := _fit(rows, range(longest, longest + 1), stated)):
        return found
    if [lengths[i] for i in whole] == [hole_count(USUAL_SIZE)] and lengths[
        longest
    ] > 2 * hole_count(USUAL_SIZE):
        return _fit(rows, range(whole[0], whole[0] + 1), stated)  # beside a policy, say
    if _is_wrapped(lengths):
        return _miscounted(rows)
    return _miscounted([rows[longest]]) if 2 * lengths[longest] > sum(lengths) else None


def _miscounted(rows: Sequence[Row]) -> Miss:
    """Of the ways to count one line, the one that comes nearest to the usual star is reported."""
    found, usual = sum(len(row.tokens) for row in rows), hole_count(USUAL_SIZE)
    nearness = min(found - 1, usual) / max(found, usual)
    score = VAGUE * nearness + (VAGUE / 2 if len(rows) == 1 else 0)
    is_cut = len(rows[0].tokens) == MOST_TOKENS
    problem = ("at least " if is_cut else "") + wrong_count(found)
    return Miss(score, InputError(problem, rows[0].line), rows)


def _is_wrapped(lengths: Sequence[int]) -> bool:
    """Lines of about one length, and then a last one that is no longer."""
    *full, last = lengths
    return not full or max(*full, last) <= _RAGGED_EDGE * min(full)


def _fit(rows: Sequence[Row], span: range, stated: Stated) -> Fit | None:
    block = rows[span.start : span.stop]
    count = sum(len(row.tokens) for row in block)
    if stated.form == "diamond":
        side = round(count**0.5)
        layout = in_form("diamond", side) if side**2 == count and 2 <= side <= MAX_SIZE else None
    else:
        size = size_with(count) if stated.form in ("", "star") else None
        layout = in_form("star", size) if size else None
    if layout:
        note = (
            f"Read a flat list of {count:,} symbols, assuming reading order: "
            "top to bottom, left to right."
        )
        return Fit(layout.flattened(), block, span, (note,))
    if not (4 if stated.form else _FEWEST_FLATTENED) <= count <= _MOST_FLATTENED:
        return None
    fits = [fit._replace(span=span, grid=block) for fit in _flattened(block, count, stated)]
    return fits[0]._replace(alternatives=tuple(fits[1:])) if fits else None


def _flattened(block: Sequence[Row], count: int, stated: Stated) -> Iterator[Fit]:
    """The boards in a matrix whose rows were joined, for each height that it may have had."""
    cells = [token for row in block for token in row.tokens]
    is_sparse = 3 * max(Counter(cells).values()) > count
    if not (is_sparse or stated.form or count == 81):
        return
    is_found, is_blank = False, len(set(cells)) == 1
    for height in range(4, 6 * MAX_SIZE + 2):
        width = count // height
        if count % height or not height <= 2 * width <= 4 * height:
            continue
        rows = [Row(block[0].line, row) for row in in_rows(cells, (width,) * height)]
        found = fit_matrix(rows, stated)
        for fit in (found, *found.alternatives) if isinstance(found, Fit) else ():
            # These two come second: padding fits any width, and a blank list fits both ways round.
            is_second = fit.layout.form == PADDED or (fit.layout.form == TRANSPOSED and is_blank)
            if (
                sum(fit.layout.rows) == count
                and _is_likely(fit, stated)
                and not (is_second and is_found)
            ):
                is_found = True
                layout = fit.layout.flattened()
                notes = tuple(note.replace(str(fit.layout), str(layout)) for note in fit.notes)
                yield fit._replace(layout=layout, notes=notes, alternatives=())


def _is_likely(fit: Fit, stated: Stated) -> bool:
    """Any list of zeros has the length of some matrix, so an unusual one must show its outline."""
    is_usual = sum(fit.layout.rows) == 81 or fit.layout.shape == in_form("star").shape
    is_outlined = {token for row in fit.grid for token in row.tokens} > set(fit.cells)
    return stated.form in FORMS or is_usual or is_outlined
