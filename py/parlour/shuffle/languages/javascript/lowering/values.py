"""JavaScript's values in the machine, and its conversions of those that are not hidden.

A number is an int when it is whole and at most 2^53 in size, and else a float. There is no −0:
whatever could tell it from 0 stops the proof. A string holds UTF-16 units, and null is None.
Where the real engine would throw, the proof stops too, so `catch` only sees the code's own `throw`.
"""

import math
import re
from dataclasses import dataclass

from parlour.shuffle.languages.runtime.values import Builtin, seen, stop
from parlour.shuffle.prover.machine.values import Box, Marker, Value
from parlour.text import with_article

UNDEFINED = Marker("undefined")
HOLE = Marker("a hole")  # in an array

EXACT = 2**53
WORD = 2**32

_DECIMAL = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")
_NOT_A_NUMBER = re.compile(r"[A-HJ-Za-z_].*|[0-9]+[C-DG-NP-WYZc-dg-np-wyz♠♥♦♣]", re.DOTALL)


@dataclass(frozen=True)
class BigInt:
    value: int


def number(value: int | float) -> int | float:
    """The nearest double.

    >>> number(3.0), number(2**53 + 1)
    (3, 9007199254740992)
    """
    if type(value) is int and -EXACT <= value <= EXACT:
        return value
    try:
        double = float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf
    return int(double) if double.is_integer() and abs(double) <= EXACT else double


def units(text: str) -> str:
    """With each character beyond the first 65,536 as two."""
    if text.isascii():
        return text
    data = text.encode("utf-16-be", "surrogatepass")
    return "".join(chr(data[at] << 8 | data[at + 1]) for at in range(0, len(data), 2))


def characters(text: str) -> list[str]:
    return re.findall("[\ud800-\udbff][\udc00-\udfff]|.", text, re.DOTALL)


def is_number(value: Value) -> bool:
    return type(value) is int or type(value) is float


def is_nullish(value: Value) -> bool:
    return seen(value) is None or value is UNDEFINED


def is_truthy(value: Value) -> bool:
    if type(value) is BigInt:
        return bool(value.value)
    return not is_nullish(value) and bool(value) and value == value


def to_number(value: Value) -> int | float:
    if is_number(value):
        return value  # type: ignore[no-any-return]
    if type(value) is bool or value is None:
        return int(bool(value))
    if value is UNDEFINED:
        return math.nan
    if type(value) is str:
        text = value.strip(" \t\r\n")
        if not text or _DECIMAL.fullmatch(text):
            return number(float(text or 0))
        if _NOT_A_NUMBER.fullmatch(text):
            return math.nan
    stop(f"{described(seen(value))} is used as a number")


def to_integer(value: Value) -> int:
    """For an index or a count, where anything huge is as good as infinite."""
    amount = to_number(value)
    return 0 if amount != amount else int(max(-EXACT, min(EXACT, amount)))


def to_uint32(value: Value) -> int:
    amount = to_number(value)
    return int(amount) % WORD if math.isfinite(amount) else 0


def to_int32(value: Value) -> int:
    return (to_uint32(value) + WORD // 2) % WORD - WORD // 2


def to_text(value: Value) -> str:
    if type(value) is str:
        return value
    if type(value) is bool or value is None or value is UNDEFINED:
        return "null" if value is None else str(value).lower()
    if type(value) is BigInt and value.value.bit_length() < 10_000:
        return str(value.value)
    if is_number(value):
        amount = number(value)
        if not math.isfinite(amount):
            return repr(amount).replace("nan", "NaN").replace("inf", "Infinity")
        if type(amount) is int or 1e-4 <= abs(amount) < EXACT:
            return repr(amount)
    stop(f"{described(seen(value))} is turned into text")


def type_of(value: Value) -> str:
    if type(value) is Box:
        return "function" if value.kind == "callable" else "object"
    if type(value) is Builtin:
        return "object" if value.name in NAMESPACES else "function"
    if value is None or value is UNDEFINED:
        return "object" if value is None else "undefined"
    return _TYPES[type(seen(value))]


_TYPES = {int: "number", float: "number", bool: "boolean", str: "string", BigInt: "bigint"}
NAMESPACES = {
    *("Math", "JSON", "console", "crypto", "node:crypto", "performance", "globalThis", "d3"),
    *("Array.prototype", "Object.prototype", "require.main"),
}


def described(value: Value) -> str:
    kind = type_of(value)
    if value is None or value is UNDEFINED:
        return to_text(value)
    return with_article(kind)
