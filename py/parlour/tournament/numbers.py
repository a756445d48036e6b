"""Payoffs, chances and points: as people type them, and as they are shown."""

import re
from fractions import Fraction
from typing import TypeAlias

from parlour.errors import InputError
from parlour.text import quoted

Exact: TypeAlias = int | Fraction

NUMBER = r"[-+−]?(?:\d+/\d+|(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d{1,3})?%?)"
_LONGEST_NUMBER = 30
_DIGITS = 12


def exact(value: object) -> Exact | None:
    """A number, or one typed as `-2`, `0.05`, `0,05`, `5%` or `11/13`. None for anything else."""
    text = str(value).strip().replace(" %", "%")
    if isinstance(value, Fraction) and len(text) > _LONGEST_NUMBER and abs(value) < 10**9:
        return exact(float(value))
    if len(text) > _LONGEST_NUMBER or not re.fullmatch(NUMBER, text) or re.search("/0+$", text):
        return None
    number = Fraction(text.replace("−", "-").replace(",", ".").removesuffix("%"))
    if text.endswith("%"):
        number /= 100
    if isinstance(value, float) and float(simple := number.limit_denominator(10**6)) == value:
        number = simple  # whoever writes 11/13 in Python means the fraction
    return number.numerator if number.denominator == 1 else number


def spelt(number: Exact) -> str:
    """As a fraction or as a decimal, whichever is shorter and exact."""
    decimal = repr(float(number)) if isinstance(number, Fraction) else ""
    return min(str(number), decimal, key=len) if exact(decimal) == number else str(number)


def checked_chance(chance: object, name: str) -> float:
    number = exact(chance)
    if number is None or not 0 <= number <= 1:
        text = str(chance).strip()
        is_percentage = number is not None and 1 < number <= 100 and "%" not in text
        hint = f"; for a percentage, write {text}%" if is_percentage else ""
        raise InputError(f"{name} must be from 0 to 1, or 0% to 100%; found {quoted(text)}{hint}")
    return float(number)


def checked_percentage(text: str, name: str) -> float:
    """A chance from a field of the page, in which `5` and `5%` are both 0.05."""
    number = exact(text.strip().removesuffix("%") or "0")
    if number is None or not 0 <= number <= 100:
        raise InputError(f"{name} must be from 0% to 100%; found {quoted(text.strip())}")
    return float(number) / 100


def plain(number: Exact) -> float:
    return number if isinstance(number, int) else float(number)


def rounded(points: float) -> float:
    """Drops the last digits of floating point, so that equal expectations compare equal."""
    return points if isinstance(points, int) else float(f"{points:.{_DIGITS}g}")


def figure(points: float, decimals: int = 2) -> str:
    """Points for people, with no more decimals than are known."""
    if isinstance(points, int):
        return f"{points:,}"
    return f"{points:z,.{max(0, min(decimals, _DIGITS - len(str(int(abs(points))))))}f}"
