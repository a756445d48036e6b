"""Arithmetic on draws, which stay unopened for as long as they can.

A draw is a box. When something is learnt about it, the box is given its value in terms of a new,
smaller draw: `x % 3` forks into x = 3y, x = 3y + 1 and x = 3y + 2. So a draw that is far too wide
to try costs only as many pieces as the code tells apart, and what is left of it is still uniform.

Each public function takes `plain`, the language's own definition for values that are not hidden.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from parlour.shuffle.prover.machine.heap import Heap, Mode
from parlour.shuffle.prover.machine.values import (
    CLOCK,
    Box,
    Draw,
    Exact,
    Fork,
    Needed,
    Pieces,
    Random,
    Symbol,
    Thrown,
    TokenFork,
    Unknown,
    Unsupported,
    Value,
)

Plain = Callable[..., Value]

FLOAT_VALUES = 2**53  # what a real draw really is, where the code looks at it that closely
_IDEAL_UP_TO = 2**32  # pieces of a real draw
_MOST_OFFSET = 2**12  # times the width of a real draw
_MOST_GROUPS = 4096
_SIMPLE_DENOMINATOR = 10**6
_HALF = Fraction(1, 2)
_BEFORE_FLOOR: dict[str, Exact] = {"floor": 0, "round": _HALF, "ceil": 1}
COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


class Range(NamedTuple):
    """A draw's `meta`. A real one has no count, and is one of `pieces` parts of the original."""

    count: int | None  # type: ignore[assignment]
    source: str
    line: int | None
    pieces: Exact = 1


class Step(NamedTuple):
    """An operation on a whole draw that is not linear. All but % keep or reverse the order."""

    name: str
    plain: Plain
    before: tuple[Value, ...]
    after: tuple[Value, ...]


class TwoDraws(Unsupported):
    def __init__(self, first: Random, second: Random) -> None:
        super().__init__("it combines two draws that are too wide to try")
        self.first, self.second = first, second


def drawn(m: Heap, count: int | None, source: str) -> Value:
    m.has_drawn = True
    if source == CLOCK:
        return _reading(m, count or FLOAT_VALUES)
    m.search.sources[source] = None
    if count == 1:
        return 0
    if m.blind and not m.nested:
        if m.loading:
            return Unknown("it uses something that was drawn while the code loaded", inert=True)
        if count is None:
            raise Unsupported("a real draw has no fixed number of values")
        m.ways *= count
        return Unknown("it needs the value of a draw", inert=True)
    if count and m.search.mode is Mode.TOKENS:
        return _token(m, count)
    box = _new_draw(m, Range(count, source, m.line))
    if m.search.log is not None and not m.nested:
        m.search.log.append(box)
    return Random(box)


def _token(m: Heap, count: int) -> Value:
    if count != m.search.token_values or m.nested:
        raise Unsupported("its draws are not all from the whole list")
    if m.decided is None:
        raise TokenFork(lambda: Pieces(0, 0, _one, lambda *_: None))
    token, m.decided = m.decided, None
    return token


def _reading(m: Heap, count: int) -> Value:
    """Nothing says that a clock is uniform, so only a single run may read it."""
    if m.search.log is None or m.nested:
        return Unknown("it depends on the clock", inert=m.loading, kind=int)
    m.search.sources[CLOCK] = None
    m.search.log.append(Draw(CLOCK, count, count // 3 + len(m.search.log), m.line))
    return m.search.log[-1].value


def _new_draw(m: Heap, span: Range) -> Box:
    # The box holds [a, b] once the draw is a + b, where a has to be opened and b need not be.
    return m.new("draw", [0, None], span)


def _part(m: Heap, box: Box, count: int, scale: Exact, offset: Exact) -> Value:
    """Uniform on `count` values, as what is left of a draw."""
    if count == 1:
        return offset
    _, source, line, _ = box.meta
    return Random(_new_draw(m, Range(count, source, line)), scale, offset)


def settled(m: Heap, value: Value, may_fork: bool = True) -> Value:
    """The value in terms of a draw about which nothing is known yet, or as a plain number."""
    while type(value) is Random:
        whole, rest = m.read(value.box) if may_fork else _peek(m, value.box)
        if rest is None:
            break
        scale = value.scale
        offset = value.offset + scale * m.known(whole) if whole else value.offset
        if type(rest) is not Random:
            return _through(value.steps, scale * m.known(rest) + offset)
        value = Random(rest.box, scale * rest.scale, scale * rest.offset + offset, value.steps)
    return value


def _peek(m: Heap, box: Box) -> Any:
    whole, rest = m.read(box)
    return (0, None) if whole or type(rest) is Unknown else (whole, rest)


def _through(steps: tuple[Step, ...], value: Value) -> Value:
    for _, plain, before, after in steps:
        value = plain(*before, value, *after)
    return value


def _at(value: Random, index: int) -> Value:
    return _through(value.steps, value.scale * index + value.offset)


def _is_real(value: Random) -> bool:
    return value.box.meta.count is None


def is_whole(m: Heap, value: Value) -> bool:
    """Whether a draw, or a plain value, is sure to be an int."""
    value = settled(m, value)
    if type(value) is not Random:
        return type(value) is int
    whole = not _is_real(value)
    for name, _, before, after in value.steps:
        constants = before + after  # rounding has none
        whole = not constants or (whole and name != "/" and type(constants[0]) is int)
    return whole


def bounds(m: Heap, value: Value) -> tuple[Value, Value]:
    """The least and the most that a draw, or a plain number, can be. A real reaches neither."""
    value = settled(m, value)
    if type(value) is not Random:
        return value, value
    a, b = _at(value, 0), _at(value, 1 if _is_real(value) else value.box.meta.count - 1)
    return (a, b) if a <= b else (b, a)


def opened(m: Heap, value: Value) -> Value:
    """The plain value, after a fork for each that it can have."""
    value = settled(m, value)
    if type(value) is not Random:
        return value
    box, count = value.box, value.box.meta.count
    if count is None:
        count = max(2, int(FLOAT_VALUES / box.meta.pieces))
        index = _part(m, box, count, 1, 0)
        index.steps = (Step("/", operator.truediv, (), (count,)),)
        m.replace(box, [index, 0])
        return opened(m, value)
    if value.steps and value.steps[-1].name != "%":
        low, high = bounds(m, value)
        if low == high:
            return low
        if is_whole(m, value) and high - low < min(_MOST_GROUPS, count - 1):
            raise Fork(lambda: _intervals(box, _changes(value)))
    raise Fork(lambda: Pieces(count, count, _one, lambda m, i: m.replace(box, [0, i])))


def _one(_piece: int) -> int:
    return 1


def _first(low: int, high: int, test: Callable[[int], bool]) -> int:
    """The first index in [low, high) that passes a test which all later ones pass; or high."""
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if test(middle) else (middle + 1, high)
    return low


def _changes(value: Random) -> list[int]:
    count, starts = value.box.meta.count, [0]
    while starts[-1] < count:
        here = _at(value, starts[-1])
        starts.append(_first(starts[-1], count, lambda i: _at(value, i) != here))  # noqa: B023
    return starts


def _intervals(box: Box, cuts: list[int]) -> Pieces:
    spans = list(pairwise(sorted({0, *cuts, box.meta.count})))

    def weight(piece: int) -> int:
        return int(spans[piece][1] - spans[piece][0])

    def take(m: Heap, piece: int) -> None:
        m.replace(box, [0, _part(m, box, weight(piece), 1, spans[piece][0])])

    return Pieces(len(spans), box.meta.count, weight, take)


def _is_number(value: Value) -> bool:
    return type(value) is int or (type(value) is float and math.isfinite(value))


def _exact(number: int | float) -> Exact:
    """A float that meets a real draw stands for the simple fraction that was meant: 1/3."""
    if number == int(number):
        return int(number)
    simple = Fraction(number).limit_denominator(_SIMPLE_DENOMINATOR)
    return simple if float(simple) == number else Fraction(number)


def _operands(m: Heap, a: Value, b: Value) -> tuple[Value, Value]:
    a, b = settled(m, a), settled(m, b)
    for draw, other in ((a, b), (b, a)):
        if type(draw) is Random and type(other) is Symbol:
            raise Needed(other)
    return a, b


def _open_one(m: Heap, a: Random, b: Random) -> tuple[Value, Value]:
    first, second = (draw.box.meta.count or FLOAT_VALUES for draw in (a, b))
    too_wide = min(first, second) > _IDEAL_UP_TO and m.search.log is None
    if a.box is not b.box and (m.nested or too_wide):
        raise TwoDraws(a, b)
    return (opened(m, a), b) if first <= second else (a, opened(m, b))


def compare(m: Heap, name: str, a: Value, b: Value, plain: Plain) -> Value:
    """`a < b` and the like, which cuts a draw into at most three pieces."""
    if type(a) is not Random and type(b) is not Random:
        return m.apply(plain, a, b)
    a, b = _operands(m, a, b)
    if type(a) is Random and type(b) is Random:
        if (sign := _rank(m, a, b)) is not None:
            return COMPARISONS[name](sign, 0)
        return compare(m, name, *_open_one(m, a, b), plain)
    flipped = type(b) is Random
    draw, other = (b, a) if flipped else (a, b)
    if type(draw) is not Random or not _is_number(other):
        return m.apply(plain, a, b)

    def holds(value: Value) -> Any:
        return COMPARISONS[name](other, value) if flipped else COMPARISONS[name](value, other)

    if _is_real(draw):
        cut = Fraction(_exact(other) - draw.offset) / draw.scale
        if name in ("==", "!="):
            return name == "!="
        if not 0 < cut < 1:
            return holds(draw.scale * _HALF + draw.offset)
        raise Fork(lambda: _halves(draw.box, cut))
    low, high = bounds(m, draw)
    count = draw.box.meta.count
    if name not in ("==", "!="):
        if holds(low) == holds(high):
            return holds(low)
        start = holds(_at(draw, 0))
        raise Fork(
            lambda: _intervals(draw.box, [_first(0, count, lambda i: holds(_at(draw, i)) != start)])
        )
    if low == high or not low <= other <= high:
        return holds(low)
    rising = _at(draw, 0) == low
    tests = (operator.ge, operator.gt) if rising else (operator.le, operator.lt)

    def cuts() -> list[int]:
        return [_first(0, count, lambda i: t(_at(draw, i), other)) for t in tests]  # noqa: B023

    raise Fork(lambda: _intervals(draw.box, cuts()))


def _halves(box: Box, cut: Fraction) -> Pieces:
    weights = cut.numerator, cut.denominator - cut.numerator

    def take(m: Heap, piece: int) -> None:
        width = 1 - cut if piece else cut
        rest = _new_draw(m, box.meta._replace(pieces=box.meta.pieces / width))
        m.replace(box, [0, Random(rest, width, cut if piece else 0)])

    return Pieces(2, cut.denominator, weights.__getitem__, take)


def are_alike(a: Random, b: Random) -> bool:
    """Whether two settled draws have the same law."""
    return (a.box.meta.count, a.scale, a.offset, a.steps) == (
        b.box.meta.count,
        b.scale,
        b.offset,
        b.steps,
    )


def _rank(m: Heap, a: Random, b: Random) -> int | None:
    """The sign of a − b, while a sort's comparison is tried on two keys in a supposed order."""
    if m.rising is None or a.box is b.box or not are_alike(a, b) or a.steps:
        return None
    if {a.box, b.box} != set(m.rising):
        return None
    return (-1 if m.rising[0] is a.box else 1) * (1 if a.scale > 0 else -1)


def arithmetic(
    m: Heap, name: str, a: Value, b: Value, plain: Plain, limit: int | None = None
) -> Value:
    """`a + b` and the like. The language's whole numbers are exact below `limit`."""
    if type(a) is not Random and type(b) is not Random:
        return m.apply(plain, a, b)
    a, b = _operands(m, a, b)
    if type(a) is Random and type(b) is Random:
        if (both := _of_two(m, name, a, b, limit)) is not None:
            return both
        return arithmetic(m, name, *_open_one(m, a, b), plain, limit)
    flipped = type(b) is Random
    draw, other = (b, a) if flipped else (a, b)
    if type(draw) is Random and _is_number(other):
        if _is_real(draw):
            result = _linear(name, draw, _exact(other), flipped, divides=True)
            if type(result) is Random and not _keeps_its_digits(result):
                raise Unsupported("floating point rounds away too much of this draw")
        else:
            result = _of_whole(m, Step(name, plain, (), ()), draw, other, flipped, limit)
        if result is not None:
            return result
    return m.apply(plain, a, b)


def _keeps_its_digits(real: Random) -> bool:
    """A float stands for an ideal real only while it is neither swamped nor out of range."""
    width = abs(Fraction(real.scale)) * real.box.meta.pieces
    return bool(2**-500 < width < 2**500 and abs(Fraction(real.offset)) <= width * _MOST_OFFSET)


def _linear(name: str, draw: Random, c: Exact, flipped: bool, divides: bool = False) -> Value:
    box, scale, offset = draw.box, draw.scale, draw.offset
    if name == "+":
        return Random(box, scale, offset + c)
    if name == "-":
        return Random(box, -scale, c - offset) if flipped else Random(box, scale, offset - c)
    if name == "*":
        return Random(box, scale * c, offset * c) if c else (0.0 if divides else 0)
    if name == "/" and divides and c and not flipped:
        return Random(box, Fraction(scale) / c, Fraction(offset) / c)
    return None


def _of_whole(
    m: Heap, step: Step, draw: Random, c: Value, flipped: bool, limit: int | None
) -> Value:
    name = step.name
    low, high = bounds(m, draw)
    if name in ("<<", ">>", "&", "|", "^"):
        fits = limit is None or (low >= 0 and high < limit and abs(c) < limit)
        if type(c) is not int or not fits or not is_whole(m, draw):
            return None
        if name in ("|", "^"):
            return draw if c == 0 else None
        if name == "&" and c >= 0 and c & (c + 1) == 0:
            if low < 0:  # a mask is the remainder that is never negative, in any language
                return None if draw.steps else _remainder(draw, c + 1)
            name, c, flipped = "%", c + 1, False
        elif name != "&" and not flipped and 0 <= c < (1024 if limit is None else 31):
            name, c = ("*" if name == "<<" else "//"), 1 << c
        else:
            return None
        step = Step(name, operator.floordiv, (), ())
        if name == "*" and (draw.steps or (limit is not None and high * c >= limit)):
            return None
    if name == "%" and not flipped and low >= 0 and high < c and type(c) is int:
        return draw
    if type(c) is int and not draw.steps:
        if (result := _linear(name, draw, c, flipped)) is not None:
            if limit is None or max(map(abs, bounds(m, result))) < limit:
                return result
        elif c > 0 and not flipped and name == "%" and low >= 0:
            return _remainder(draw, c)
        elif c > 0 and not flipped and name == "//" and draw.scale % c == 0:
            return Random(draw.box, draw.scale // c, draw.offset // c)
    if name in ("+", "-", "*") or (name in ("/", "//") and c and not flipped):
        return _stepped(draw, step._replace(before=(c,)) if flipped else step._replace(after=(c,)))
    return None


def _stepped(draw: Random, step: Step) -> Random | None:
    result = Random(draw.box, draw.scale, draw.offset, (*draw.steps, step))
    try:
        ends = _at(result, 0), _at(result, draw.box.meta.count - 1)
    except Thrown:
        return None
    return result if all(map(_is_number, ends)) and len(result.steps) < 16 else None


def _remainder(draw: Random, modulus: int) -> Value:
    box, count = draw.box, draw.box.meta.count
    period = modulus // math.gcd(int(draw.scale), modulus)
    if period == 1:
        return draw.offset % modulus

    def weight(piece: int) -> int:
        return int((count - piece + period - 1) // period)

    def take(m: Heap, piece: int) -> None:
        m.replace(box, [0, _part(m, box, weight(piece), period, piece)])

    raise Fork(lambda: Pieces(min(period, count), count, weight, take))


def _of_two(m: Heap, name: str, a: Random, b: Random, limit: int | None) -> Value:
    if name == "-" and (sign := _rank(m, a, b)) is not None:
        # Any value of that sign and size: the comparison must give one answer for them all.
        count, size = a.box.meta.count, sign * max(a.scale, -a.scale)
        if count is None:
            return Random(_new_draw(m, a.box.meta), size)
        return _part(m, a.box, count - 1, size, size)
    if name not in ("+", "|") or a.box is b.box or a.steps or b.steps or m.nested:
        return None
    high, low = (a, b) if a.scale > b.scale else (b, a)
    digits, count = high.box.meta.count, low.box.meta.count
    if digits is None or count is None or low.scale <= 0 or high.scale != low.scale * count:
        return None
    if name == "|" and (a.offset or b.offset or int(high.scale) & (int(high.scale) - 1)):
        return None
    reach = abs(Fraction(a.offset)) + abs(Fraction(b.offset)) + high.scale * digits
    if limit is not None and reach > limit:
        return None
    # They are the high and the low digit of one wider draw.
    whole = _part(m, low.box, digits * count, 1, 0).box
    for digit, step in ((high, operator.floordiv), (low, operator.mod)):
        m.replace(digit.box, [Random(whole, steps=(Step("%", step, (), (count,)),)), 0])
    return Random(whole, low.scale, a.offset + b.offset)


def rounded(m: Heap, name: str, value: Value, plain: Plain) -> Value:
    """`floor`, `ceil`, `trunc` or `round` to a whole number."""
    value = settled(m, value)
    if type(value) is not Random:
        return m.apply(plain, value)
    if not _is_real(value):
        if is_whole(m, value):
            return value
        return _stepped(value, Step(name, plain, (), ())) or m.apply(plain, value)
    if name == "trunc":
        name = "floor" if compare(m, ">", value, 0, operator.gt) else "ceil"
    # A real is never exactly whole, nor exactly half way.
    scale, offset = value.scale, value.offset + _BEFORE_FLOOR[name]
    if math.floor(min(offset, offset + scale)) + 1 >= max(offset, offset + scale):
        return math.floor(offset + scale * _HALF)
    # With x = (k + u) / count for a whole k and a real u, the floor depends on k alone.
    denominator = math.lcm(scale.denominator, offset.denominator)
    signed, start = int(scale * denominator), int(offset * denominator)
    box, count = value.box, abs(signed)
    pieces = box.meta.pieces * count
    if pieces > _IDEAL_UP_TO and (pieces != count or count & (count - 1) or count >= FLOAT_VALUES):
        return m.apply(plain, value)
    if m.search.mode is Mode.TOKENS and denominator == 1 and signed > 0:
        token = _token(m, count)
        m.replace(box, [0, Unknown("it uses a draw a second time")])
        return m.apply(lambda index: start + index, token)
    index, width = _part(m, box, count, 1, 0).box, Fraction(1, count)
    rest = _new_draw(m, Range(None, box.meta.source, box.meta.line, pieces))
    m.replace(box, [Random(index, width), Random(rest, width)])
    steps = () if denominator == 1 else (Step("//", operator.floordiv, (), (denominator,)),)
    return Random(index, 1, start, steps) if signed > 0 else Random(index, -1, start - 1, steps)


def example(m: Heap, box: Box, choose: Callable[[Box], Exact]) -> Exact:
    """A value that the draw can have in this state, given one for each draw that is unopened."""
    chain = []  # followed without recursion, since one wide draw may be cut hundreds of times
    while type(rest := m.read(box)[1]) is Random:
        chain.append(box)
        box = rest.box
    value = choose(box) if rest is None or type(rest) is Unknown else _whole(m, box, choose) + rest
    for box in reversed(chain):
        rest = m.read(box)[1]
        value = _whole(m, box, choose) + rest.scale * value + rest.offset
    return value


def _whole(m: Heap, box: Box, choose: Callable[[Box], Exact]) -> Any:
    whole = m.read(box)[0]
    return whole and _at(whole, example(m, whole.box, choose))  # type: ignore[arg-type]
