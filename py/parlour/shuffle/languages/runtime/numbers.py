"""Arithmetic and comparison that leave a draw unopened, and a counter unknown, where they can."""

import operator
from collections.abc import Callable, Sequence

from parlour.shuffle.languages.runtime.unknowns import SCALAR_KINDS, derived, sure_kind
from parlour.shuffle.languages.runtime.values import Foreign, Plain
from parlour.shuffle.prover.machine import numbers
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.symbols import possible, support_of
from parlour.shuffle.prover.machine.values import DONE, Box, Needed, Random, Symbol, Unknown, Value

COMPARISONS = numbers.COMPARISONS
_NUMBERS = {int, float, bool}
_WIDEST_TABLE = 4096  # values of a draw that are each combined with every card
_LONGEST_SHIFT = 1024


def arithmetic(
    m: State,
    sign: str,
    a: Value,
    b: Value,
    plain: Plain,
    on_numbers: Plain | None = None,
    limit: int | None = None,
) -> Value:
    """`a + b` and the like. `on_numbers` is `plain` for numbers alone, and is the same object each
    time. The language's whole numbers are exact below `limit`."""
    kinds = type(a), type(b)
    if Unknown in kinds and (kind := _kind_if_sure(m, sign, a, b)):
        return derived(m, (a, b), kind)
    if Foreign in kinds and Box not in kinds and Unknown not in kinds:
        return derived(m, (a, b))
    if Random in kinds:
        draw, other = (a, b) if kinds[0] is Random else (b, a)
        is_small_shift = sign != "<<" or (kinds[1] is int and b < _LONGEST_SHIFT)
        if type(other) in (int, float, Random) and sign != "**" and is_small_shift:
            return numbers.arithmetic(m, sign, a, b, on_numbers or plain, limit)
        is_open = type(other) is Symbol and type(draw := numbers.settled(m, draw)) is Random
        if is_open and not 0 < (draw.box.meta.count or 0) <= _WIDEST_TABLE:
            raise Needed(other)
    return m.apply(plain, a, b)


def _kind_if_sure(m: State, sign: str, a: Value, b: Value) -> type | None:
    """The type of a result that need not be known, since working it out cannot fail."""
    kinds = {sure_kind(m, a), sure_kind(m, b)}
    if kinds == {str} and sign == "+":
        return str
    divides = sign in ("/", "//", "%") and type(b) in _NUMBERS and b
    if kinds <= _NUMBERS and (divides or sign in ("+", "-", "*")):
        return float if float in kinds or sign == "/" else int
    return None


def compare(m: State, sign: str, a: Value, b: Value, plain: Plain) -> Value:
    """`a < b` and the like."""
    kinds = {type(a), type(b)}
    if Foreign in kinds and Box not in kinds and Unknown not in kinds:
        return derived(m, (a, b), bool)
    if Unknown in kinds:
        sure = {sure_kind(m, a), sure_kind(m, b)}
        if sure <= _NUMBERS or (sign in ("==", "!=") and sure <= {*SCALAR_KINDS, type(None)}):
            return derived(m, (a, b), bool)
    return numbers.compare(m, sign, a, b, plain)


def truth(m: State, value: Value, plain: Plain) -> Value:
    """Whether the value counts as true. No language's numbers do at 0."""
    if type(value) is Random:
        return numbers.compare(m, "!=", value, 0, operator.ne)
    is_safe = type(value) is Unknown and (value.kind in SCALAR_KINDS or m.search.world.quiet)
    if is_safe or type(value) is Foreign:
        return derived(m, [value], bool)
    return m.apply(plain, value)


def negated(m: State, flag: Value) -> Value:
    return derived(m, [flag], bool) if type(flag) is Unknown else m.apply(operator.not_, flag)


def rounded(m: State, name: str, value: Value, plain: Plain) -> Value:
    """`floor`, `ceil`, `trunc` or `round` to a whole number."""
    if type(value) is Unknown and value.kind in _NUMBERS:
        return derived(m, [value], int)
    return numbers.rounded(m, name, value, plain)


def absolute(m: State, value: Value, plain: Plain) -> Value:
    if type(value) is not Random:
        return m.apply(plain, value)
    is_negative = numbers.compare(m, "<", value, 0, operator.lt)
    return numbers.arithmetic(m, "*", value, -1, operator.mul) if is_negative else value


def is_whole_draw(m: State, value: Value, within: range | None = None) -> bool:
    if type(value) is not Random or not numbers.is_whole(m, value):
        return False
    return within is None or all(end in within for end in numbers.bounds(m, value))


def extreme(m: State, pick: Callable[..., Value], items: Sequence[Value]) -> Value:
    """`min` or `max`, where that is settled without looking at each hidden item; else DONE."""
    if any(map(m.may_ignore, items)):
        return m.blurred(items)
    if len(items) == 2 and Random in map(type, items) and {*map(type, items)} <= {int, Random}:
        sign = "<" if pick is min else ">"
        return items[1] if compare(m, sign, items[1], items[0], COMPARISONS[sign]) else items[0]
    plain = [item for item in items if type(item) is not Symbol]
    others = possible(m, support_of(items))
    if not plain or any(type(item) is not int for item in (*plain, *others)):
        return DONE
    m.spend(8 * len(items))
    return pick(plain) if pick([*plain, *others]) == pick(plain) else DONE
