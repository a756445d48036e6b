"""The last steps for a shape that fits: are its tokens symbols, and was anything left over?"""

import re
from collections.abc import Sequence, Set

from parlour.board.grid import PADDED
from parlour.board.reading.margins import is_counting, is_ruler
from parlour.board.reading.outcome import CERTAIN, Fit, Miss, Row
from parlour.board.reading.star import fit_star
from parlour.board.reading.tokens import Literal
from parlour.board.symbols import fault, is_single
from parlour.errors import InputError
from parlour.text import quoted

_FLOAT = r"[-+]?[0-9]+\.[0-9]*(?:e[-+][0-9]{2})?"
_RULE = r"[-=_*#+~`\u2500-\u257f]{3,}"
_BRACKETS = r"""[\[\](){}"'`;,]+"""


def bad_symbol(fit: Fit) -> Miss | None:
    for row in fit.rows:
        for symbol in dict.fromkeys(row.tokens):
            if problem := fault(symbol):
                return Miss(CERTAIN, InputError(problem, row.line))
    return None


def bad_edge(fit: Fit) -> Miss | None:
    """Decoration that was taken for pegs: a border as a tip, or something stuck to every row."""
    if all(isinstance(symbol, Literal) for symbol in fit.cells):
        return None
    for row in (fit.rows[0], fit.rows[-1]):
        if re.fullmatch(_RULE, row.tokens[0]) and fit.cells.count(row.tokens[0]) <= 2:
            problem = f"{quoted(row.tokens[0])} is a border, where a row of 1 symbol was expected"
            return Miss(CERTAIN, InputError(problem, row.line))
    if fit.grid and fit.layout.form != PADDED:
        return None
    firsts = [row.tokens[0] for row in fit.rows]
    if len(firsts) > 1 and all(":" in token for token in firsts) and is_counting(firsts):
        problem = f"{quoted(firsts[0])} seems to hold a row label; expected a space after the label"
        return Miss(CERTAIN, InputError(problem, fit.rows[0].line))
    body = fit.rows[1:-1]
    if len(body) > 3 and all(is_single(token) for row in body for token in row.tokens[1:-1]):
        for end in (0, -1):
            if not any(is_single(row.tokens[end]) for row in body):
                found = quoted(body[0].tokens[end])
                problem = (
                    f"row 2 has {found} where one character was expected, as do the later rows"
                )
                return Miss(CERTAIN, InputError(problem, body[0].line))
    return None


def missing_tip(fit: Fit, text: str) -> Miss | None:
    """A title or a footer in place of a lost row: a lone word, left of a centred star's tip."""
    if len(fit.rows) < 5 or not all(is_single(t) for row in fit.rows[1:-1] for t in row.tokens):
        return None
    lines = text.expandtabs().split("\n")

    def indent(row: Row) -> int:
        return len(lines[row.line - 1]) - len(lines[row.line - 1].lstrip())

    for tip, neighbour in (fit.rows[:2], fit.rows[:-3:-1]):
        if not is_single(tip.tokens[0]) and indent(tip) == 0 < indent(neighbour):
            problem = f"{quoted(tip.tokens[0])} stands outside the star, whose tip is missing"
            return Miss(CERTAIN, InputError(f"{problem}; expected a row of 1 symbol", tip.line))
    return None


def left_over(fit: Fit, rows: Sequence[Row], is_bracketed: bool) -> Miss | None:
    """A title or a footer may be ignored, but not more of the board, nor a second one.

    In brackets, a list far shorter than its neighbour is something else, such as a move.
    """
    before, after = rows[: fit.span.start], rows[fit.span.stop :]
    if isinstance(second := fit_star(after), Fit):
        problem = "a second board starts here; give one at a time"
        return Miss(CERTAIN, InputError(problem, second.rows[0].line), firm=True)
    symbols = set(fit.cells)
    filler = {token for i in fit.span for token in rows[i].tokens} - symbols
    ends = [(row, rows[fit.span[0]]) for row in before[-1:]]
    ends += [(row, rows[fit.span[-1]]) for row in after[:1]]
    for row, neighbour in ends:
        if is_bracketed and 3 * len(row.tokens) < len(neighbour.tokens):
            continue
        if _could_be_a_row(row, symbols, filler) or _is_labelled_like(row, neighbour, symbols):
            problem = (
                f"{quoted(' '.join(row.tokens))} looks like one more row, but the board is "
                "complete without it; remove the line that does not belong"
            )
            return Miss(CERTAIN, InputError(problem, row.line))
    return None


def _could_be_a_row(row: Row, symbols: Set[str], filler: Set[str]) -> bool:
    text = "".join(row.tokens)
    is_frame = 1 in (row.words, len(row.tokens)) and re.fullmatch(f"{_RULE}|{_BRACKETS}", text)
    if set(row.tokens) <= filler or is_ruler(row) or is_frame:
        return False
    return set(row.tokens) <= symbols | filler or (len(text) == 1 and text.isalnum())


def _is_labelled_like(row: Row, neighbour: Row, symbols: Set[str]) -> bool:
    """`Row 18: x` after `Row 17: o`."""

    def shape(token: str) -> str:
        return "0" if token in symbols else re.sub(r"-?[0-9]+|^[a-zA-Z]\b", "0", token)

    is_alike = list(map(shape, row.tokens)) == list(map(shape, neighbour.tokens))
    return (
        is_alike
        and len(row.tokens) > 1
        and not symbols.isdisjoint(row.tokens)
        and not is_ruler(row)
    )


def plain_symbols(cells: Sequence[str]) -> list[str]:
    """As written, except that in a board of floats `3.`, `3.0` and `3.000e+00` are all 3."""
    symbols = set(cells)
    is_quoted = all(isinstance(symbol, Literal) for symbol in cells)
    if is_quoted or not all(re.fullmatch(_FLOAT, symbol) for symbol in symbols):
        return [str(symbol) for symbol in cells]
    values = {symbol: float(symbol) for symbol in symbols}
    whole = {s: str(int(x)) for s, x in values.items() if x.is_integer() and abs(x) < 2**53}
    return [whole.get(symbol, str(symbol)) for symbol in cells]
