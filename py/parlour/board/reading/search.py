"""Tries each splitting of the text against each shape, and checks what fits."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from parlour.board.geometry import USUAL_SIZE, hole_count
from parlour.board.grid import Stated
from parlour.board.reading.checks import bad_edge, bad_symbol, left_over, missing_tip
from parlour.board.reading.flat import fit_flat
from parlour.board.reading.margins import MAX_MARGIN, is_decorated
from parlour.board.reading.matrix import fit_matrix
from parlour.board.reading.other_shapes import other_shape
from parlour.board.reading.outcome import NEAR, Fit, Miss, Outcome, Row, Span
from parlour.board.reading.splitters import (
    SPLITTERS,
    Splitter,
    by_brackets,
    by_punctuation,
    by_strings,
    has_structure,
)
from parlour.board.reading.star import fit_diamond, fit_star, fit_star_in_filler
from parlour.board.reading.strict import looks_like_list
from parlour.board.reading.tokens import Token
from parlour.board.symbols import is_single
from parlour.errors import InputError
from parlour.text import quoted

# Anything but rows of spaced symbols must lie this near the top. A list of the largest star's
# holes, one a line, fits.
MAX_ROWS = 6_000
_MOST_DENSE_ROWS = 600  # the same for padded or packed rows, which cost far more to try
_PACKED_PLACES = 4
_SHORTEST_PACKED = 10  # the widest row of size 3, whose 13 rows could pass for the holes of size 1


class Attempt(NamedTuple):
    splitter: Splitter
    rows: Sequence[Row]
    is_packed: bool = False


def search(text: Token, stated: Stated) -> Fit:
    """The first layout that fits safely, with notes on what was ignored."""
    if "```" in text or "~~~" in text:
        text = text.edited(r"(?m)^(?:```|~~~)[a-z]{2,12}$", "")  # the start of a code fence
    if '"' not in text:  # in quotes it is a peg
        text = text.edited("&nbsp;", " ")
    misses: list[Miss] = []
    tried: list[Attempt] = []
    for attempt in _attempts(text):
        tried.append(attempt)
        for outcome in shapes_in(attempt.rows, stated):
            if found := _accepted(outcome, attempt, text, misses):
                return found
    is_broken = any(miss.score >= NEAR for miss in misses)
    for attempt in tried:
        may_be_flat = _may_be_flat(attempt, text, is_broken)
        if may_be_flat and (
            found := _accepted(fit_flat(attempt.rows, stated), attempt, text, misses, is_flat=True)
        ):
            return found
    shapes = (other_shape(attempt.rows[:_MOST_DENSE_ROWS]) for attempt in tried)
    misses += filter(None, shapes)
    if not misses:
        raise InputError("this is not a board; the usual star has 17 rows and 121 symbols")
    raise max(misses, key=lambda miss: miss.score).error


def _attempts(text: Token) -> Iterator[Attempt]:
    """Each different splitting with its tokens whole, and then each with one token unpacked."""
    whole: list[Attempt] = []
    for splitter in SPLITTERS:
        if not splitter.needs or any(mark in text for mark in splitter.needs):
            found = (row for row in splitter.split(text) if row.tokens)
            rows = list(islice(found, MAX_ROWS if splitter.needs else None))
            is_new = all((rows, splitter.verbatim) != (a.rows, a.splitter.verbatim) for a in whole)
            if rows and is_new:
                whole.append(Attempt(splitter, rows))
                yield whole[-1]
    for splitter, every, _ in whole:
        top = every[:_MOST_DENSE_ROWS]
        for place in range(_PACKED_PLACES):
            if _may_be_packed(top, place):
                unpacked = (_unpack(row, place) for row in top)
                if rows := [row for row in unpacked if row.tokens]:
                    yield Attempt(splitter, rows, is_packed=True)


def _may_be_packed(rows: Sequence[Row], place: int) -> bool:
    """A board needs a few tokens that are not short, or else to be all in one."""
    lengths = Counter(len(row.tokens[place]) for row in rows if place < len(row.tokens))
    is_all_in_one = max(lengths, default=0) >= 13 or (len(rows) == 1 and place == 0)
    return is_all_in_one or sum(count for length, count in lengths.items() if length >= 3) >= 3


def _unpack(row: Row, place: int) -> Row:
    tokens = row.tokens.copy()
    tokens[place : place + 1] = tokens[place].unpacked() if place < len(tokens) else []
    return Row(row.line, tokens, words=len(row.tokens))


def shapes_in(rows: Sequence[Row], stated: Stated) -> Iterator[Outcome]:
    yield fit_star(rows)
    top = rows[:_MOST_DENSE_ROWS]
    yield fit_matrix(top, stated) or fit_star_in_filler(top)
    yield fit_diamond(top)


def _may_be_flat(attempt: Attempt, text: str, is_broken: bool) -> bool:
    """Almost anything can be counted, so a flat list is the last resort and needs most care."""
    rows, split = attempt.rows, attempt.splitter.split
    if attempt.is_packed:
        lines = ["".join(row.tokens) for row in rows]
        is_an_aside = len(lines[0]) < hole_count(2) and len(rows) == 1 and "\n" in text.strip()
        return not (is_broken or is_an_aside or any(map(looks_like_list, lines)))
    if (split is by_strings and len(rows) > 1) or (split is by_punctuation and has_structure(text)):
        return False  # a name or a key would be counted as a peg
    if split is by_brackets and len(rows) == 1:
        return not (is_broken and _is_part_of_a_board(rows[0].tokens, text))
    return not is_broken


def _is_part_of_a_board(items: Sequence[str], text: str) -> bool:
    """Line breaks inside one list mean nothing, but its items may be rows, or it a footer."""
    return max(map(len, items)) >= _SHORTEST_PACKED or 2 * len(items) < len(text.split())


def _accepted(
    outcome: Outcome, attempt: Attempt, text: str, misses: list[Miss], is_flat: bool = False
) -> Fit | None:
    """The fit with its notes, if it is safe. A near miss is added to `misses`."""
    if outcome is None:
        return None
    rows = (isinstance(outcome, Fit) and is_flat and outcome.grid) or outcome.rows
    if attempt.splitter.verbatim and is_decorated(rows):
        return None
    if attempt.is_packed and not _is_evenly_packed(outcome, is_flat):
        return None
    if isinstance(outcome, Fit):
        if len(outcome.cells) == hole_count(1) and len(attempt.rows) > 2 * len(outcome.span) + 2:
            return None  # in a long text, five lines may have the smallest star's lengths by chance
        miss = bad_symbol(outcome) or bad_edge(outcome) or missing_tip(outcome, text)
        miss = miss or left_over(outcome, attempt.rows, attempt.splitter.split is by_brackets)
        if miss is None:
            first, *alternatives = (
                fit._replace(notes=_notes(fit, attempt), extent=_extent(fit, attempt.rows))
                for fit in (outcome, *outcome.alternatives)
            )
            return first._replace(alternatives=tuple(alternatives))
        outcome = miss
    if outcome.firm:
        raise outcome.error
    misses.append(outcome)
    return None


def _is_evenly_packed(outcome: Fit | Miss, is_flat: bool) -> bool:
    """Unpacking is for whole rows: it must never split a long symbol to fill up a short row."""
    rows = (isinstance(outcome, Fit) and outcome.grid) or outcome.rows
    words = Counter(row.words for row in rows)
    if max(words, default=0) > 1 + MAX_MARGIN:
        return False
    if is_flat:
        is_usual = sum(len(row.tokens) for row in outcome.rows) == hole_count(USUAL_SIZE)
        return set(words) == {1} and (len(rows) == 1 or is_usual or isinstance(outcome, Miss))
    return (
        len(words) == 1
        if isinstance(outcome, Fit)
        else 2 * max(words.values(), default=1) > words.total()
    )


def _extent(fit: Fit, rows: Sequence[Row]) -> Span:
    block = [*rows[fit.span.start : fit.span.stop], *fit.grid]
    tokens = [token for row in block for token in row.tokens if token]
    return min(token.span[0] for token in tokens), max(token.span[1] for token in tokens)


def _notes(fit: Fit, attempt: Attempt) -> tuple[str, ...]:
    notes = [attempt.splitter.note, *fit.notes]
    if attempt.is_packed:
        notes.append("Took each character as one hole.")
    ignored = [*attempt.rows[: fit.span.start], *attempt.rows[fit.span.stop :]]
    if ignored:
        first = f"line {ignored[0].line}"
        notes.append(
            f"Ignored the text around the board ({first}"
            + (f" and {len(ignored) - 1:,} more)." if ignored[1:] else ").")
        )
    long = [(row.line, s) for row in fit.rows for s in row.tokens if not is_single(s)]
    if 0 < len(long) <= 2:  # so few may be a lost space
        notes += [f"Took {quoted(symbol)} on line {line} as one symbol." for line, symbol in long]
    return tuple(filter(None, notes))
