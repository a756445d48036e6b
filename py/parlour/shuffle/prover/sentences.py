"""What each proof says."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from functools import cached_property
from math import factorial, gcd

from parlour.shuffle.prover.machine.values import CLOCK
from parlour.shuffle.prover.result import StepSummary, Stop
from parlour.shuffle.prover.steps import Order
from parlour.shuffle.sampling.deals import Deal
from parlour.shuffle.sampling.wording import card_words, place_words
from parlour.text import counted

NO_ERRORS = "Every run ends without an error."
EVERY_RUN = "Every sequence of draws was followed, and the chances of each order were added up."
NOTICEABLE = 0.01  # of a ratio to fair

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LONGEST_SPELT_OUT = 10**12
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Distribution:
    """Lower bounds on each order's probability, which are exact when nothing is unresolved."""

    cards: int
    chances: dict[Order, Fraction]
    broken: Fraction  # the run fails, or its result is not an order of the deck
    unresolved: Fraction
    outcomes: int

    @property
    def fair_share(self) -> Fraction:
        return Fraction(1, factorial(self.cards))

    @cached_property
    def by_chance(self) -> dict[Fraction, list[Order]]:
        orders = defaultdict(list)
        for order, chance in self.chances.items():
            orders[chance].append(order)
        return orders

    @cached_property
    def excess(self) -> Fraction:
        """The total variation distance from uniform, or a lower bound if any is unresolved."""
        share, groups = self.fair_share, self.by_chance.items()
        return sum((len(orders) * (p - share) for p, orders in groups if p > share), self.broken)


def assumptions(
    cards: int,
    sources: Sequence[str],
    reals: Collection[str],
    kinds: Collection[str],
    has_long_seed: bool,
) -> tuple[str, ...]:
    said = [f"The deck has these {cards} cards, in their starting order; other sizes may differ."]
    said += [_about(source, source in reals) for source in sources]
    if "keys" in kinds:
        said.append("The language's sort is correct.")
    if has_long_seed:
        said.append("A generator with a seed of 256 bits or more is as good as a true one.")
    said.append(
        "The language and its libraries behave as documented, and no run is short of memory. "
        "The proof was checked by replaying draws in the real code."
    )
    return tuple(said)


def _about(source: str, is_real: bool) -> str:
    if source == CLOCK:
        return "The clock's readings count as draws, all equally likely, which flatters them."
    if source == "rand":
        return "Each rand(min, max) is exactly uniform, and independent of the others."
    if is_real:
        return (
            f"{source} gives independent, exactly uniform real numbers: "
            "the rounding of floating point is left out."
        )
    if any(word in source.lower() for word in ("shuffle", "sample", "permut")):
        return f"The library's own {source} makes every order equally likely."
    return f"Each draw from {source} is exactly uniform, and independent of the others."


def nothing(stop: Stop) -> str:
    place = f"line {stop.line}: " if stop.line else ""
    return f"Nothing is proved: {place}{stop.reason}."


def uniform(cards: int, orders: int) -> str:
    count = figure(orders).removeprefix("about ")
    return f"Proved uniform at {cards} cards: all {count} orders are exactly equally likely."


def why_uniform(steps: Sequence[StepSummary], is_backwards: bool) -> str:
    said = []
    if draws := [step for step in steps if step.kind == "draw"]:
        said.append(
            f"The code takes {counted(len(draws), 'random step')}{_on_lines(draws)}. Every outcome "
            "of each was followed, and all that it does is move cards, without looking at them."
        )
        if any(step.redraws for step in draws):
            said.append("A draw that is thrown away changes nothing, so only the kept ones count.")
    if keyed := [step for step in steps if step.kind == "keys"]:
        said.append(
            f"The sort{_on_lines(keyed)} gives each card a fresh random key of the same kind, so "
            "it cannot favour any order."
        )
    if handed := [step for step in steps if step.kind == "library"]:
        said.append(f"The cards go through the library's own shuffle{_on_lines(handed)}.")
    if draws:
        said.append(
            f"Taken from the {'last to the first' if is_backwards else 'first to the last'}, the "
            "steps build up a group of places whose cards are equally likely to be in any order, "
            "and in the end that group is the whole deck."
        )
    else:
        said.append("Every card takes part, and nothing afterwards depends on which card is where.")
    return " ".join(said)


def _on_lines(steps: Sequence[StepSummary]) -> str:
    *others, last = sorted({line for step in steps for line in step.lines})[:5] or [0]
    if not others:
        return f" on line {last}" if last else ""
    return f" on lines {', '.join(map(str, others))} and {last}"


def measured(deal: Deal, card: int, position: int, ratio: float) -> str:
    """A clause such as "the second card ends first 1.35 times as often as it should"."""
    subject = card_words(deal, list(deal.kinds).index(deal.names[card]))
    place = place_words(deal, position)
    if ratio == 0:
        return f"{subject} never ends {place}"
    if abs(ratio - deal.cards) < _ROUNDING:
        return f"{subject} always ends {place}"
    if abs(ratio - 1) >= NOTICEABLE:
        how = f"{ratio:#.3g}".rstrip(".") + " times as often as it should"
    else:
        parts = figure(int(float(f"{1 / abs(ratio - 1):.2g}")))
        how = f"too {'often' if ratio > 1 else 'seldom'}, by 1 part in {parts}"
    return f"{subject} ends {place} {how}"


def biased(cards: int, clause: str) -> str:
    return f"Proved biased at {cards} cards: {clause}."


def too_likely(cards: int, ways: int, is_timed: bool, is_always: bool) -> str:
    """What too little randomness means for a game. It `is_always` if no run draws more."""
    if is_timed:
        effect = "the clock fixes the order, so whoever knows the time knows the deck"
    elif ways >= _LONGEST_SPELT_OUT:
        effect = "it draws too little randomness, so some orders are more likely than others"
    elif is_always and ways == 1:
        effect = "it always deals the same order"
    elif is_always:
        effect = f"it can deal at most {counted(ways, 'order')}, and all the others never come up"
    else:
        effect = f"one order has a chance of at least 1 in {ways:,}, which is more than its share"
    return biased(cards, effect)


def unevenly_shared(cards: int, distance: Fraction | None) -> str:
    size = "may be very slight"
    if distance and distance < NOTICEABLE:
        size = f"is too slight to matter in play: under 1 in {figure(_rounded_down(1 / distance))}"
    return biased(
        cards, f"its draws cannot be shared evenly among the orders, though the bias {size}"
    )


def _rounded_down(value: Fraction) -> int:
    return int(10 ** (len(str(int(value))) - 1))


def too_little_randomness(cards: int, orders: int, ways: int, is_timed: bool) -> str:
    if is_timed:
        run = f"the order is fixed by the clock, which has at most {figure(ways)} readings"
    elif ways == 1:
        run = "a run can draw nothing at all"
    else:
        run = f"a run can draw from as few as {figure(ways)} possibilities"
    return (
        f"Proved biased at {cards} cards: {run}, but there are {figure(orders)} orders, "
        "so the order from such a run is too likely."
    )


def indivisible(cards: int, orders: int, ways: int) -> str:
    lacking = orders // gcd(orders, ways)
    prime = next(factor for factor in range(2, cards + 1) if lacking % factor == 0)
    power = prime
    while ways % power == 0:
        power *= prime
    return (
        f"Proved biased at {cards} cards: it has {figure(ways)} equally likely runs to share "
        f"among {figure(orders)} orders, which cannot come out even, since only the second number "
        f"is a multiple of {figure(power)}. This argument does not say how large the bias is."
    )


def coin_toss(cards: int) -> str:
    return (
        f"Proved biased at {cards} cards: the sort's comparison is a coin toss. Whichever sort the "
        "engine uses, it tosses a limited number of times, and the tosses cannot be shared evenly "
        "among the orders."
    )


def negligible(cards: int, distance: Fraction) -> str:
    power = (distance.denominator // distance.numerator).bit_length() - 1
    return (
        f"Fair for every purpose at {cards} cards: any bias is proved to be under 1 in "
        f"2{str(power).translate(_SUPERSCRIPTS)}, which no amount of play could show."
    )


def long_seed(cards: int, is_fair_otherwise: bool) -> str:
    if is_fair_otherwise:
        return (
            f"As fair as its generator at {cards} cards: with true draws every order is proved "
            "equally likely, and the seed has 256 bits or more, which is too many to search."
        )
    return (
        f"Not exactly uniform at {cards} cards, since the order comes from a seed. But that has "
        "256 bits or more, which is too many to search, so the seed is no fault."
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
        return biased(cards, _extremes(found))
    if not found.unresolved:
        return (
            f"Proved uniform at {cards} cards: each of the {share.denominator:,} orders has "
            f"probability exactly {share}."
        )
    if not found.chances:
        return f"Not settled at {cards} cards: there are too many sequences of draws to try."
    return (
        f"Not settled at {cards} cards: {found.outcomes:,} outcomes show no bias, but runs with a "
        f"total probability of {chance(found.unresolved)} were not followed to their end."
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
