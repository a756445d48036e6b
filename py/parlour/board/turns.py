"""A number of turns as people type it, however long it is."""

import re

from parlour.errors import InputError
from parlour.text import quoted

MAX_DIGITS = 1_000_000
_NUMBER = r"([+-]?)([0-9]+|[0-9]{1,3}(?:[, _'\u00a0\u202f][0-9]{3})+)(?:[eE]\+?([0-9]+))?"


def typed_turns(text: str) -> int:
    """The number modulo 6, with its sign. It is never built, since `int` refuses long ones."""
    if len(text) > MAX_DIGITS:
        raise InputError(f"turns may have up to {MAX_DIGITS:,} digits")
    number = re.fullmatch(_NUMBER, text.strip().replace("−", "-"))
    if not number:
        found = quoted(text.strip()) if text.strip() else "nothing"
        raise InputError(f"turns must be a whole number, such as 1 or -2; found {found}")
    sign, digits, exponent = number.groups("")
    # Every power of ten from 10 up leaves 4 when divided by 6.
    turns = 4 * sum(d * digits.count(str(d), 0, -1) for d in range(10)) + int(digits[-1])
    if exponent.strip("0"):
        turns *= 4
    return -(turns % 6) if sign == "-" else turns % 6
