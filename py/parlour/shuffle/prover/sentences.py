"""What each proof says."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import factorial, gcd

from parlour.shuffle.prover.machine.values import CLOCK
from parlour.shuffle.prover.result import Claim, StepSummary, Stop
from parlour.shuffle.prover.steps import Order
from parlour.shuffle.reading import Reading, StandIn
from parlour.shuffle.sampling.deals import Deal
from parlour.shuffle.sampling.orders import listed, shown
from parlour.shuffle.sampling.wording import (
    LONGEST_SPELT_OUT,
    card_words,
    chance,
    figure,
    item_words,
    place_words,
    power_of_two,
)
from parlour.text import counted

NO_ERRORS = "Every run ends without an error."
EVERY_RUN = "Every sequence of draws was followed, and the chances of each result were added up."
NOTICEABLE = 0.01  # of a ratio to fair

_ENOUGH_STATE = 226  # bits, for the orders of 52 cards
_LONGEST_CALL = 70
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
        for order, probability in self.chances.items():
            orders[probability].append(order)
        return orders

    @cached_property
    def excess(self) -> Fraction:
        """The total variation distance from uniform, or a lower bound if any is unresolved."""
        share, groups = self.fair_share, self.by_chance.items()
        return sum((len(orders) * (p - share) for p, orders in groups if p > share), self.broken)


def assumptions(
    reading: Reading,
    sources: Sequence[str],
    reals: Collection[str],
    kinds: Collection[str],
    has_long_seed: bool,
) -> tuple[str, ...]:
    deck = f"The deck has these {reading.cards} cards, in their starting order"
    said = [f"{deck}; other sizes may differ."] if reading.gives != "outcome" else []
    said += [_about(source, source in reals) for source in sources]
    if "keys" in kinds:
        said.append("The language's sort is correct.")
    if has_long_seed:
        said.append("A generator with a seed of 128 bits or more is as good as a true one.")
    said.append(
        "The language and its libraries behave as documented, and no run is short of memory. "
        "The proof was checked by replaying draws in the real code."
    )
    return tuple(said)


def stand_in(supplied: StandIn) -> str:
    kind, name, line = supplied
    if kind == "statement":
        return f"line {line}"
    return f"the {kind} `{name}`" if kind in ("decorator", "constructor") else f"`{name}`"


def unseen(names: Sequence[str]) -> str:
    shown = ", ".join(names[:12]) + (" and more" if names[12:] else "")
    return (
        f"What the proof did not follow ({shown}) does not fail, leaves the generator alone, "
        "and changes nothing but what it is given."
    )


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


def caveat(sources: Sequence[str], state_bits: Mapping[str, int], results: int) -> str:
    small = [source for source in sources if state_bits.get(source, _ENOUGH_STATE) < _ENOUGH_STATE]
    said = "The proof takes the generator as perfect."
    if not small:
        return said
    bits = state_bits[small[0]]
    reach = "too few to reach every order, but " * (2**bits < results)
    return f"{said} {small[0]} has {bits} bits of state: {reach}too many for play to show."


def _scope(reading: Reading) -> str:
    if reading.gives == "selection":
        return f" for {reading.drawn} of {reading.cards}"
    return f" at {reading.cards} cards" if reading.gives == "order" else ""


def _results(reading: Reading) -> str:
    return f"{reading.gives}s"


def _claim(lead: str, reading: Reading, clause: str) -> Claim:
    return Claim(lead, f"{_scope(reading)}: {clause}.")


def _is_puzzle(reading: Reading, sources: Sequence[str]) -> bool:
    """The puzzle's own call, whose `rand` is exact by definition."""
    return reading.call == "shuffle(deck)" and list(sources) == ["rand"]


def _fair(reading: Reading, sources: Sequence[str], clause: str) -> Claim:
    call = f"`{reading.call}`" if len(reading.call) <= _LONGEST_CALL else "this call"
    if not _is_puzzle(reading, sources):
        clause = f"with {call} and a perfect generator, {clause}"
    return _claim("Proved uniform" if reading.gives == "order" else "Proved fair", reading, clause)


def nothing(stop: Stop) -> Claim:
    place = f"line {stop.line}: " if stop.line else ""
    return Claim("Nothing is proved", f": {place}{stop.reason}.")


def uniform(reading: Reading, sources: Sequence[str], results: int) -> Claim:
    if reading.gives == "outcome":
        chances = list(filter(None, (reading.expected or {}).values()))
        share = f"a chance of {chances[0]}" if len(set(chances)) == 1 else "its intended chance"
        return _fair(reading, sources, f"each of the {len(chances):,} outcomes has {share}")
    if results == 1:
        return _fair(reading, sources, "every selection has the chance that it should")
    count = figure(results).removeprefix("about ")
    how = "exactly equally" if _is_puzzle(reading, sources) else "equally"
    return _fair(reading, sources, f"all {count} {_results(reading)} are {how} likely")


def unjudged(chances: Mapping[str, Fraction]) -> Claim:
    names = list(chances)
    is_run = len(names) > 2 and all(name.removeprefix("-").isdecimal() for name in names)
    is_run = is_run and int(names[-1]) - int(names[0]) == len(names) - 1
    which = f"{names[0]} to {names[-1]}" if is_run else listed(names)
    shares = set(chances.values())
    how = f"each with a chance of {chance(*shares)}" if len(shares) == 1 else "with unequal chances"
    return Claim("The chances are known", f": it gives {which}, {how}.")


def _why_symmetric(steps: Sequence[StepSummary]) -> str:
    return (
        f"Each draw{_on_lines(steps)} is from the whole list, and the code only asks whether it "
        "has come up before. It treats all cards alike, so it cannot favour any."
    )


def why_fair(steps: Sequence[StepSummary]) -> str:
    if any(step.kind == "symmetry" for step in steps):
        return _why_symmetric(steps)
    return (
        f"The code takes {counted(len(steps), 'random step')}{_on_lines(steps)}. Every outcome of "
        "each was followed. It moves cards without looking at them, and in the end any card is as "
        "likely as any other to be taken, whichever the others are."
    )


def why_uniform(steps: Sequence[StepSummary], is_backwards: bool) -> str:
    if any(step.kind == "symmetry" for step in steps):
        return _why_symmetric(steps)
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
    return f"{subject} ends {place} {_how_often(Fraction(ratio))}"


def _how_often(ratio: Fraction) -> str:
    if abs(ratio - 1) >= NOTICEABLE:
        return f"{float(ratio):#.3g}".rstrip(".") + " times as often as it should"
    parts = figure(int(float(f"{float(1 / abs(ratio - 1)):.2g}")))
    return f"too {'often' if ratio > 1 else 'seldom'}, by 1 part in {parts}"


def furthest(
    reading: Reading, fair: Mapping[str, Fraction], chances: Mapping[str, Fraction]
) -> str | None:
    """A clause about the item whose chance is furthest from its own, if any is off."""

    def gravity(name: str) -> tuple[bool, Fraction]:
        given, due = chances[name], fair.get(name, Fraction(0))
        return not (given and due), abs(given - due) / (due or 1)

    wrong = [name for name in chances if chances[name] != fair.get(name, 0)]
    if not wrong:
        return None
    name = max(wrong, key=gravity)
    subject, given, due = item_words(reading, name), chances[name], fair.get(name)
    event = "comes up" if reading.gives == "outcome" else "is drawn"
    if not due:
        return f"{subject} {event} with a chance of {chance(given)}, and never should"
    if not given:
        never = "never comes up" if reading.gives == "outcome" else "is never drawn"
        return f"{subject} {never}, where {chance(due)} would be fair"
    figures = f" ({chance(given)}, not {chance(due)})" * (chance(given) != chance(due))
    return f"{subject} {event} {_how_often(given / due)}{figures}"


def likeliest(result: Sequence[str], given: Fraction, due: Fraction) -> str:
    which = " ".join(map(shown, result))
    return f"the result {which} has a chance of at least {chance(given)}, not {chance(due)}"


def biased(reading: Reading, clause: str) -> Claim:
    return _claim("Proved biased", reading, clause)


def too_likely(reading: Reading, ways: int, is_timed: bool, is_always: bool) -> Claim:
    """What too little randomness means for a game. It `is_always` if no run draws more."""
    one = reading.gives
    if is_timed:
        effect = f"the clock fixes the {one}, so whoever knows the time knows the deck"
    elif ways >= LONGEST_SPELT_OUT:
        effect = f"it draws too little randomness, so some {one}s are more likely than others"
    elif is_always and ways == 1:
        effect = f"it always deals the same {one}"
    elif is_always:
        effect = f"it can deal at most {counted(ways, one)}, and all the others never come up"
    else:
        effect = f"one {one} has a chance of at least 1 in {ways:,}, which is more than its share"
    return biased(reading, effect)


def unevenly_shared(reading: Reading, distance: Fraction | None) -> Claim:
    size = "may be very slight"
    if distance and distance < NOTICEABLE:
        size = f"is too slight to matter in play: under 1 in {figure(_rounded_down(1 / distance))}"
    among = f"among the {_results(reading)}"
    return biased(reading, f"its draws cannot be shared evenly {among}, though the bias {size}")


def _rounded_down(value: Fraction) -> int:
    return int(10 ** (len(str(int(value))) - 1))


def too_little_randomness(reading: Reading, results: int, ways: int, is_timed: bool) -> Claim:
    one = reading.gives
    if is_timed:
        run = f"the {one} is fixed by the clock, which has at most {figure(ways)} readings"
    elif ways == 1:
        run = "a run can draw nothing at all"
    else:
        run = f"a run can draw from as few as {figure(ways)} possibilities"
    return biased(
        reading,
        f"{run}, but there are {figure(results)} {one}s, "
        f"so the {one} from such a run is too likely",
    )


def indivisible(reading: Reading, results: int, ways: int) -> Claim:
    lacking = results // gcd(results, ways)
    prime = next(factor for factor in range(2, reading.cards + 1) if lacking % factor == 0)
    power = prime
    while ways % power == 0:
        power *= prime
    return biased(
        reading,
        f"it has {figure(ways)} equally likely runs to share among {figure(results)} "
        f"{_results(reading)}, which cannot come out even, since only the second number is a "
        f"multiple of {figure(power)}. This argument does not say how large the bias is",
    )


def coin_toss(reading: Reading) -> Claim:
    return biased(
        reading,
        "the sort's comparison is a coin toss. Whichever sort the engine uses, it tosses a limited "
        f"number of times, and the tosses cannot be shared evenly among the {_results(reading)}",
    )


def negligible(reading: Reading, distance: Fraction) -> Claim:
    bound = power_of_two((distance.denominator // distance.numerator).bit_length() - 1)
    clause = f"any bias is proved to be under 1 in {bound}, which no amount of play could show"
    return _claim("Fair for every purpose", reading, clause)


def long_seed(reading: Reading, is_fair_otherwise: bool) -> Claim:
    if is_fair_otherwise:
        return _claim(
            "As fair as its generator",
            reading,
            f"with true draws every {reading.gives} is proved to have its fair chance, and the "
            "seed has 128 bits or more, which is too many to search",
        )
    return _claim(
        "Not exactly uniform",
        reading,
        f"the {reading.gives} comes from a seed. But that has 128 bits or more, which is too many "
        "to search, so the seed is no fault",
    )


def broken(reading: Reading, failing: Fraction, unresolved: Fraction) -> Claim:
    bound = "at least " if unresolved else ""
    how = "fails" if reading.gives == "outcome" else "fails, or loses or doubles a card"
    return _claim(
        "Proved broken", reading, f"with probability {bound}{chance(failing)} a run {how}"
    )


def unsettled(reading: Reading, outcomes: int, unresolved: Fraction) -> Claim:
    clause = (
        f"{outcomes:,} outcomes show no bias, but runs with a total probability of "
        f"{chance(unresolved)} were not followed to their end"
    )
    too_many = "there are too many sequences of draws to try"
    return _claim("Not settled", reading, too_many if unresolved == 1 else clause)


def enumerated(reading: Reading, sources: Sequence[str], found: Distribution) -> Claim:
    if found.broken:
        return broken(reading, found.broken, found.unresolved)
    if found.excess:
        return biased(reading, _extremes(found))
    if found.unresolved:
        return unsettled(reading, found.outcomes, found.unresolved)
    share = found.fair_share
    clause = f"each of the {share.denominator:,} orders has probability exactly {share}"
    return _fair(reading, sources, clause)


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
