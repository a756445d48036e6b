"""The words in which findings are told."""

from decimal import Context
from fractions import Fraction
from math import ceil, floor

from parlour.shuffle.reading import Reading
from parlour.shuffle.sampling.deals import Deal
from parlour.shuffle.sampling.orders import shown

LONGEST_SPELT_OUT = 10**12

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"


def card_words(deal: Deal, kind: int) -> str:
    """A dealt card is known by its starting place; a card in a log has a name of its own."""
    if deal.named:
        return f"card {shown(list(deal.kinds)[kind])}"
    return f"the {'last' if kind == deal.cards - 1 else ordinal(kind + 1)} card"


def item_words(reading: Reading, name: str) -> str:
    """An outcome or a card by its name; one of a dealt list, which has none, by its place."""
    if reading.names or not name.isdecimal():
        return shown(name)
    place = int(name) + 1
    if place > reading.cards:
        return name
    return f"the {'last' if place == reading.cards else ordinal(place)} item"


def place_words(deal: Deal, place: int) -> str:
    """`first`, `last` or `in the second hand`."""
    positions = deal.places[place]
    if len(positions) == 1:
        return "last" if positions.stop == deal.cards else ordinal(positions.stop)
    which = f"{ordinal(deal.sorted_hands.index(positions) + 1)} " * (len(deal.sorted_hands) > 1)
    return f"in the {which}hand"


def ordinal(number: int) -> str:
    words = _ORDINALS.split()
    return words[number - 1] if number <= len(words) else short_ordinal(number)


def short_ordinal(number: int) -> str:
    ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"


def apart(seen: float, fair: float, decimals: int = 2) -> tuple[str, str]:
    """Two figures, with enough decimals to tell them apart."""
    while decimals < 8 and 0 < abs(seen - fair) < 3 * 10**-decimals:
        decimals += 1
    return _figure(seen, decimals), _figure(fair, decimals)


def _figure(value: float, decimals: int) -> str:
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def about(expected: float) -> str:
    """An expected count: whole when it is large."""
    return _figure(expected, 0 if expected >= 100 else 1 if expected >= 1 else 3)


def between(low: float, high: float) -> str:
    """An interval, rounded outwards to as many decimals as tell its ends from 1."""
    decimals = 2 if high < 10 else 1
    while decimals < 6 and min(abs(low - 1), abs(high - 1)) < 10**-decimals and not low < 1 < high:
        decimals += 1
    scale = 10**decimals
    ends = floor(low * scale) / scale, ceil(high * scale) / scale
    return "between {} and {}".format(*(_figure(end, decimals) for end in ends))


def p_value(p: float) -> str:
    if p < 1e-12:
        return "< 1e-12"
    return f"{p:.1e}".replace("e-0", "e-") if p < 0.001 else f"{p:.3f}"


def chance(value: Fraction) -> str:
    if value.denominator < LONGEST_SPELT_OUT:
        return str(value)
    return f"about {_rounded(value.numerator, value.denominator)}"


def figure(number: int) -> str:
    return f"{number:,}" if number < LONGEST_SPELT_OUT else f"about {_rounded(number, 1)}"


def power_of_two(power: int) -> str:
    return f"2{str(power).translate(_SUPERSCRIPTS)}"


def _rounded(numerator: int, denominator: int) -> str:
    """Three digits of a number that may be far too large, or small, for a float."""
    value = Context(prec=3, Emax=10**8).divide(numerator, denominator)
    if -4 <= value.adjusted() < 0:
        return f"{value:f}"
    digits, _, power = f"{value:.2e}".partition("e")
    return f"{digits} × 10{str(int(power)).translate(_SUPERSCRIPTS)}"
