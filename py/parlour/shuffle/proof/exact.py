"""Everything that can be proved about one shuffle at one deck size."""

from collections.abc import Generator
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

from parlour._steps import finish
from parlour.errors import InputError
from parlour.shuffle.limits import card_count
from parlour.shuffle.proof import wording
from parlour.shuffle.proof.conviction import Conviction, by_counting, replay_budget
from parlour.shuffle.proof.doubt import Doubt
from parlour.shuffle.proof.enumeration import Distribution, Enumeration, Progress
from parlour.shuffle.proof.sealed import Sealed
from parlour.shuffle.sources.draws import RandomState, seeded_rand
from parlour.shuffle.sources.meter import OutOfSteps, quiet_print
from parlour.shuffle.sources.program import Program

MAX_ENUMERATED_CARDS = 8
MAX_RUNS = 1_000_000


@dataclass(frozen=True)
class Proof:
    """`uniform` is None where nothing is proved either way.

    `probabilities` has the orders in lexicographic order, if they were enumerated. While
    `unresolved` is above 0, they and `total_variation` are lower bounds.
    """

    cards: int
    uniform: bool | None
    sentence: str
    method: str | None = None
    assumptions: tuple[str, ...] = ()
    probabilities: tuple[Fraction, ...] | None = None
    total_variation: Fraction | None = None
    unresolved: Fraction = Fraction(1)
    broken: Fraction = Fraction(0)

    def to_json(self) -> dict[str, object]:
        chances, distance = self.probabilities, self.total_variation
        return {
            "cards": self.cards,
            "uniform": self.uniform,
            "sentence": self.sentence,
            "method": self.method,
            "assumptions": list(self.assumptions),
            "probabilities": None if chances is None else list(map(str, chances)),
            "total_variation": None if distance is None else str(distance),
            "unresolved": str(self.unresolved),
            "broken": str(self.broken),
        }


def prove(source: str, cards: int) -> Proof:
    """Each order's exact probability, or failing that a proof of bias. This runs the code."""
    return finish(proving(source, cards))


def proving(source: str, cards: int) -> Generator[Progress, None, Proof]:
    """`prove`, yielding its progress."""
    cards = card_count(cards)
    with RandomState(0).in_use():  # code that does not load is bad input, not a doubt
        Program(source, seeded_rand(0), cards, {"print": quiet_print})
    try:
        return (yield from _prove(Sealed(source, cards)))
    except Doubt as doubt:
        return Proof(cards, None, f"Nothing is proved: {doubt}.")
    except (OutOfSteps, RecursionError):
        return Proof(cards, None, "Nothing is proved: the code is too deep or too slow to replay.")


def _prove(sealed: Sealed) -> Generator[Progress, None, Proof]:
    cards = sealed.cards
    conviction = by_counting(sealed)
    if cards > MAX_ENUMERATED_CARDS:
        if conviction is None:
            raise InputError(
                f"counting draws shows no bias at {cards} cards, and exact probabilities are "
                f"limited to {MAX_ENUMERATED_CARDS} cards; try a smaller deck"
            )
        return _from_conviction(conviction)
    found = yield from Enumeration(sealed, replay_budget(sealed, MAX_RUNS)).explore()
    if conviction and not found.excess:
        return _from_conviction(conviction)
    return _from_distribution(found)


def _from_conviction(found: Conviction) -> Proof:
    return Proof(found.cards, False, found.sentence, found.method, found.assumptions)


def _from_distribution(found: Distribution) -> Proof:
    orders, never, excess = permutations(range(found.cards)), Fraction(0), found.excess
    return Proof(
        found.cards,
        uniform=False if excess else None if found.unresolved else True,
        sentence=wording.enumerated(found),
        method="enumeration",
        assumptions=wording.assumptions(found.cards),
        probabilities=tuple(found.chances.get(order, never) for order in orders),
        total_variation=excess,
        unresolved=found.unresolved,
        broken=found.broken,
    )
