"""What each proof says."""

from decimal import Context
from fractions import Fraction
from math import factorial, gcd

from parlour.shuffle.proof.enumeration import Distribution

FIXED_RANGES = "Every run ends without an error. The ranges that it draws are always the same."

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LONGEST_SPELT_OUT = 10**12


def assumptions(cards: int) -> tuple[str, ...]:
    return (
        f"The deck starts as 0 to {cards - 1}, in order; other deck sizes may differ.",
        "Each rand(min, max) is exactly uniform, and independent of the others.",
        "The code has no other source of randomness and keeps nothing between calls "
        "(checked by reading it, and by replaying draws).",
    )


def too_little_randomness(cards: int, ways: int) -> str:
    run = (
        "a run can draw nothing at all"
        if ways == 1
        else f"a run can draw from as few as {figure(ways)} possibilities"
    )
    return (
        f"Proved biased at {cards} cards: {run}, but there are {figure(factorial(cards))} orders, "
        "so the order from such a run is too likely."
    )


def indivisible(cards: int, ways: int) -> str:
    orders = factorial(cards)
    lacking = orders // gcd(orders, ways)
    prime = next(factor for factor in range(2, cards + 1) if lacking % factor == 0)
    power = prime
    while ways % power == 0:
        power *= prime
    return (
        f"Proved biased at {cards} cards: it has {figure(ways)} equally likely runs to share "
        f"among {figure(orders)} orders, which cannot come out even, since only the second number "
        f"is a multiple of {figure(power)}. The proof does not say how large the bias is."
    )


def enumerated(found: Distribution) -> str:
    cards, share = found.cards, found.fair_share
    if found.broken:
        bound = "at least " if found.unresolved else ""
        return (
            f"Proved broken at {cards} cards: with probability {bound}{chance(found.broken)} "
            "a run fails, or loses or doubles a card."
        )
    if found.excess:
        return f"Proved biased at {cards} cards: {_extremes(found)}."
    if not found.unresolved:
        return (
            f"Proved uniform at {cards} cards: each of the {share.denominator:,} orders has "
            f"probability exactly {share}."
        )
    if not found.chances:
        return f"Not settled at {cards} cards: there are too many sequences of draws to replay."
    return (
        f"Not settled at {cards} cards: {found.runs:,} replays show no bias, but runs with a total "
        f"probability of {chance(found.unresolved)} were not followed to their end."
    )


def _extremes(found: Distribution) -> str:
    chances, share = found.chances, found.fair_share
    likeliest = min(chances, key=lambda order: (-chances[order], order))
    bound = "at least " if found.unresolved else ""
    text = (
        f"the order {' '.join(map(str, likeliest))} has probability "
        f"{bound}{chance(chances[likeliest])}, where a fair shuffle gives {share}"
    )
    missing = share.denominator - len(chances)
    if missing and not found.unresolved:
        never = "1 order never comes" if missing == 1 else f"{missing:,} orders never come"
        return f"{text}, and {never} up"
    return text


def chance(value: Fraction) -> str:
    if value.denominator < _LONGEST_SPELT_OUT:
        return str(value)
    return f"about {_rounded(value.numerator, value.denominator)}"


def figure(number: int) -> str:
    return f"{number:,}" if number < _LONGEST_SPELT_OUT else f"about {_rounded(number, 1)}"


def _rounded(numerator: int, denominator: int) -> str:
    """Three digits of a number that may be far too large, or small, for a float."""
    value = Context(prec=3, Emax=10**8).divide(numerator, denominator)
    if -4 <= value.adjusted() < 0:
        return f"{value:f}"
    digits, _, power = f"{value:.2e}".partition("e")
    return f"{digits} × 10{str(int(power)).translate(_SUPERSCRIPTS)}"
