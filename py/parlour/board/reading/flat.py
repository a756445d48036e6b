"""Finds a list of all the holes: on one line, in one pair of brackets, or wrapped."""

from collections.abc import Sequence

from parlour.board.geometry import USUAL_SIZE, hole_count, size_with
from parlour.board.position import wrong_count
from parlour.board.reading.margins import is_header
from parlour.board.reading.outcome import NEAR, VAGUE, Fit, Miss, Outcome, Row
from parlour.errors import InputError

_RAGGED_EDGE = 1.25  # how much longer than another a wrapped line may be


def fit_flat(rows: Sequence[Row]) -> Outcome:
    # Among other lines, 13 of anything is too likely to be chance.
    smallest = hole_count(1 if len(rows) == 1 else 2)
    lengths = [len(row.tokens) for row in rows]
    whole = [i for i, n in enumerate(lengths) if n >= smallest and size_with(n)]
    if size_with(sum(lengths)) and _is_wrapped(lengths):
        return _fit(rows, range(len(rows)))
    if len(rows) == 2 and whole == [0, 1] and is_header(rows[0].tokens):
        return _fit(rows, range(1, 2))
    if len(whole) > 1:
        problem = "a second position starts here; give one at a time, or use --lines in a terminal"
        return Miss(NEAR, InputError(problem, rows[whole[1]].line), rows)
    longest = max(range(len(rows)), key=lengths.__getitem__)
    if whole == [longest] and sum(2 * n > lengths[longest] for n in lengths) == 1:
        return _fit(rows, range(longest, longest + 1))
    if _is_wrapped(lengths):
        return _miscounted(rows)
    return _miscounted([rows[longest]]) if 2 * lengths[longest] > sum(lengths) else None


def _miscounted(rows: Sequence[Row]) -> Miss:
    """Of the ways to count one line, the one that comes nearest to the usual star is reported."""
    found, usual = sum(len(row.tokens) for row in rows), hole_count(USUAL_SIZE)
    nearness = min(found - 1, usual) / max(found, usual)
    score = VAGUE * nearness + (VAGUE / 2 if len(rows) == 1 else 0)
    return Miss(score, InputError(wrong_count(found), rows[0].line), rows)


def _is_wrapped(lengths: Sequence[int]) -> bool:
    """Lines of about one length, and then a last one that is no longer."""
    *full, last = lengths
    return not full or max(*full, last) <= _RAGGED_EDGE * min(full)


def _fit(rows: Sequence[Row], span: range) -> Fit:
    block = rows[span.start : span.stop]
    holes = sum(len(row.tokens) for row in block)
    note = (
        f"Read a flat list of {holes:,} symbols, assuming reading order: "
        "top to bottom, left to right."
    )
    return Fit(block, span, (note,))
