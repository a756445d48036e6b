"""JavaScript's operators: the plain definition of each, and the operation that applies it."""

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from parlour.shuffle.languages.javascript.lowering.values import (
    EXACT,
    UNDEFINED,
    WORD,
    BigInt,
    is_nullish,
    is_number,
    is_truthy,
    number,
    to_int32,
    to_number,
    to_text,
    to_uint32,
    type_of,
)
from parlour.shuffle.languages.runtime import numbers
from parlour.shuffle.languages.runtime.unknowns import (
    SCALAR_KINDS,
    derived,
    harmlessly,
    is_draw,
    is_ignored,
    is_quiet,
    is_unknown,
    joined,
    sure_kind,
    unknown,
)
from parlour.shuffle.languages.runtime.values import Builtin, Foreign, Operation, seen, stop
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import Box, Value

_LONGEST_BIGINT = 20_000  # bits


def _divide(a: float, b: float) -> float:
    return a / b if b else stop("a number is divided by zero")


def _remainder(a: float, b: float) -> float:
    return math.fmod(a, b) if b and not math.isinf(a) else math.nan


def _power(a: float, b: float) -> float:
    """Engines may round a power differently, so only exact ones are modelled."""
    if type(a) is int and type(b) is int and abs(b) <= 1000:
        whole: int = a ** abs(b)
        if whole > 0 and whole & (whole - 1) == 0 and whole.bit_length() < 1000:
            return whole if b >= 0 else 1 / whole
        if b >= 0 and abs(whole) <= EXACT:
            return whole
    stop("a power is not exact")


def _big_quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1) if b else stop("division by zero")


def _big_count(count: int, base: int = 2) -> int:
    fits = 0 <= count * base.bit_length() <= _LONGEST_BIGINT and count >= 0
    return count if fits else stop("a BigInt grows too long")


_ON_NUMBERS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "%": _remainder,
    "**": _power,
    "&": lambda a, b: to_int32(a) & to_int32(b),
    "|": lambda a, b: to_int32(a) | to_int32(b),
    "^": lambda a, b: to_int32(a) ^ to_int32(b),
    "<<": lambda a, b: to_int32(to_int32(a) << (to_uint32(b) & 31)),
    ">>": lambda a, b: to_int32(a) >> (to_uint32(b) & 31),
    ">>>": lambda a, b: to_uint32(a) >> (to_uint32(b) & 31),
}
_ON_BIGINTS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _big_quotient,
    "%": lambda a, b: a - b * _big_quotient(a, b),
    "**": lambda a, b: a ** _big_count(b, a),
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<<": lambda a, b: a << _big_count(b),
    ">>": lambda a, b: a >> _big_count(b),
}
_ORDERS = ("<", "<=", ">", ">=")


def _computed(sign: str, a: Value, b: Value) -> Value:
    if type(a) is BigInt and type(b) is BigInt and sign in _ON_BIGINTS:
        result = _ON_BIGINTS[sign](a.value, b.value)
        _big_count(result.bit_length() // 2)
        return BigInt(result)
    return number(_ON_NUMBERS[sign](to_number(a), to_number(b)))


def printable(m: State, value: Value) -> Value:
    """The value, which is about to become text."""
    if not (m.search.world.quiet or is_draw(value) or is_quiet(m, value)):
        stop("turning an object into text may run its code")
    return value


def some_text() -> Value:
    return unknown("it uses the text of an object", str)


def text_of(m: State, value: Value) -> Value:
    """An object's text is only good for printing."""
    if is_unknown(printable(m, value)) or (is_draw(value) and not numbers.is_whole_draw(m, value)):
        return derived(m, [value], str)
    return m.apply(lambda v: some_text() if type(v) in (Box, Foreign) else to_text(v), value)


_PLAIN = {sign: partial(_computed, sign) for sign in _ON_NUMBERS}


def _added(m: State, a: Value, b: Value) -> Value:
    return (
        joined(m, text_of(m, a), text_of(m, b))
        if str in (type(a), type(b))
        else _computed("+", a, b)
    )


def _arithmetic(sign: str) -> Operation:
    plain, on_numbers = _PLAIN[sign], _ON_NUMBERS[sign]

    def operation(m: State, a: Value, b: Value) -> Value:
        if type(a) is int and type(b) is int:
            return number(on_numbers(a, b))
        kinds = sure_kind(m, a), sure_kind(m, b)
        if sign == "+" and str in kinds:
            return joined(m, text_of(m, a), text_of(m, b))
        if _is_lost(m, a, b) and not {*kinds} <= {int, float}:
            return derived(m, [a, b])
        return numbers.arithmetic(
            m, sign, a, b, partial(_added, m) if sign == "+" else plain, plain, EXACT
        )

    return operation


def _is_lost(m: State, *values: Value) -> bool:
    """Whether an operator's result can stay unknown: here that is no error, whatever the types."""
    is_any = any(is_unknown(value) and not is_ignored(m, value) for value in values)
    return is_any and all(is_draw(v) or (type(v) is not BigInt and is_quiet(m, v)) for v in values)


def _truncated(value: Value) -> Value:
    amount = to_number(value)
    return number(math.trunc(amount)) if math.isfinite(amount) else amount


def truncated(m: State, value: Value) -> Value:
    """A draw without its fraction, which every 32-bit operation starts by dropping."""
    return numbers.rounded(m, "trunc", value, _truncated) if is_draw(value) else value


def _bitwise(sign: str) -> Operation:
    def operation(m: State, a: Value, b: Value) -> Value:
        a, b = truncated(m, a), truncated(m, b)
        # A word that is shifted right without its sign, or masked, may use all 32 bits.
        masks = sign == "&" and any(type(mask) is int and 0 <= mask < WORD // 2 for mask in (a, b))
        limit = WORD if sign == ">>>" or masks else WORD // 2
        return numbers.arithmetic(m, sign[:2], a, b, _PLAIN[sign], limit=limit)

    return operation


def _ordered(sign: str, a: Value, b: Value) -> bool:
    if type(a) is not str or type(b) is not str:
        a, b = (v.value if type(v) is BigInt else to_number(v) for v in (a, b))
    return bool(numbers.COMPARISONS[sign](a, b))


def is_same(a: Value, b: Value) -> bool:
    """`a === b`."""
    if is_number(seen(a)) and is_number(seen(b)):
        return bool(a == b)
    if type(a) is Builtin and type(b) is Builtin and a != b:
        stop("two built-ins are compared")  # one function may have two names
    return type(a) is type(seen(b)) and a == b


def _is_alike(a: Value, b: Value) -> bool:
    """`a == b`."""
    if is_nullish(a) | is_nullish(b):
        return is_nullish(a) and is_nullish(b)
    if type_of(a) == type_of(b):
        return is_same(a, b)
    return _ordered("<=", a, b) and _ordered(">=", a, b)


def _comparison(sign: str, plain: Callable[[Value, Value], bool]) -> Operation:
    on_ints = numbers.COMPARISONS[sign]

    def operation(m: State, a: Value, b: Value) -> Value:
        if type(a) is int and type(b) is int:
            return on_ints(a, b)
        is_number = sure_kind(m, a) in (int, float) or sure_kind(m, b) in (int, float)
        if sign in ("==", "!=") and is_number and any(v is None or v is UNDEFINED for v in (a, b)):
            return sign == "!="
        if _is_lost(m, a, b) or Foreign in (type(a), type(b)):
            return derived(m, [printable(m, a), printable(m, b)], bool)
        return numbers.compare(m, sign, a, b, plain)

    return operation


COMPARISONS: dict[str, Operation] = {
    **{sign: _comparison(sign, partial(_ordered, sign)) for sign in _ORDERS},
    "===": _comparison("==", is_same),
    "!==": _comparison("!=", lambda a, b: not is_same(a, b)),
    "==": _comparison("==", _is_alike),
    "!=": _comparison("!=", lambda a, b: not _is_alike(a, b)),
}
BINARY: dict[str, Operation] = {
    **{sign: _arithmetic(sign) for sign in ("+", "-", "*", "/", "%", "**")},
    **{sign: _bitwise(sign) for sign in ("&", "|", "^", "<<", ">>", ">>>")},
    **COMPARISONS,
}


def truth(m: State, value: Value) -> Value:
    if is_unknown(value):
        return derived(m, [value], bool)
    return numbers.truth(m, value, is_truthy)


def nullish(m: State, value: Value) -> Value:
    return sure_kind(m, value) not in SCALAR_KINDS and harmlessly(m, is_nullish, bool, value)


def numeric(m: State, value: Value) -> Value:
    """`+value`."""
    return value if sure_kind(m, value) in (int, float) else m.apply(to_number, value)


def _in_kind(on_bigint: Callable[[int], int], sign: str, other: int) -> Operation:
    """An operator of one operand, as `value sign other`, which a BigInt has too."""

    def plain(value: Value) -> Value:
        if type(value) is BigInt:
            return BigInt(on_bigint(value.value))
        return _computed(sign, to_number(value), other)

    def operation(m: State, value: Value) -> Value:
        if sure_kind(m, value) in (int, float) or _is_lost(m, value):
            return BINARY[sign](m, value, other)
        return m.apply(plain, value)

    return operation


def _inverted(m: State, value: Value) -> Value:
    whole = truncated(m, value)
    if numbers.is_whole_draw(m, whole, range(1 - WORD // 2, WORD // 2)):
        return BINARY["-"](m, -1, whole)
    return m.apply(lambda v: BigInt(~v.value) if type(v) is BigInt else ~to_int32(v), whole)


UNARY: dict[str, Operation] = {
    "!": lambda m, value: numbers.negated(m, truth(m, value)),
    "+": numeric,
    "-": _in_kind(operator.neg, "*", -1),
    "~": _inverted,
    "number": _in_kind(operator.pos, "*", 1),  # what x++ gives
    "++": _in_kind(lambda value: value + 1, "+", 1),
    "--": _in_kind(lambda value: value - 1, "-", 1),
    "typeof": lambda m, value: "number" if is_draw(value) else harmlessly(m, type_of, str, value),
}
