"""Quick proofs that a shuffle is biased, at any deck size."""

import ast
import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from itertools import takewhile
from math import factorial, prod

from parlour._steps import finish
from parlour.shuffle.limits import card_count
from parlour.shuffle.proof import wording
from parlour.shuffle.proof.blind import fixed_ranges
from parlour.shuffle.proof.doubt import Doubt
from parlour.shuffle.proof.enumeration import Enumeration
from parlour.shuffle.proof.sealed import Chooser, Draw, Order, Sealed
from parlour.shuffle.sources.meter import OutOfSteps

_RANDOM_PROBES = 6
_MOST_TRIGGERS = 6
_DRAWS_A_PROBE = 20_000
_QUICK_CARDS = 6
_QUICK_RUNS = 5_000


@dataclass(frozen=True)
class Conviction:
    """A proof that the orders of this many cards are not equally likely."""

    method: str  # too-little-randomness, divisibility or enumeration
    cards: int
    sentence: str
    assumptions: tuple[str, ...]

    def to_json(self) -> dict[str, object]:
        return {**asdict(self), "assumptions": list(self.assumptions)}


def convict(source: str, cards: int) -> Conviction | None:
    """A proof of bias, or None, which says nothing either way. This runs the code."""
    cards = card_count(cards)
    with suppress(Doubt, OutOfSteps, RecursionError):
        sealed = Sealed(source, cards)
        return by_counting(sealed) or _by_enumeration(sealed)
    return None


def by_counting(sealed: Sealed) -> Conviction | None:
    """The two proofs that need only the sizes of the ranges drawn."""
    probes = _ordinary_probes(sealed)
    probes += filter(None, (_probe(sealed, choose) for choose in _unusual(sealed.tree)))
    for draws, order in probes:
        sealed.confirm(draws, order)
    ranges = [[size for size, _ in draws] for draws, order in probes if order is not None]
    if not ranges:
        return None
    found = _too_little_randomness(sealed.cards, ranges)
    return found or (_indivisible(sealed, ranges) if len(ranges) == len(probes) else None)


def replay_budget(sealed: Sealed, most_runs: int) -> int:
    """If ordinary runs are all rarer than one in `most_runs`, replaying that many is in vain."""
    ways = [prod(size for size, _ in draws) for draws, _ in _ordinary_probes(sealed)]
    return _QUICK_RUNS if ways and min(ways) > most_runs else most_runs


def _ordinary_probes(sealed: Sealed) -> list[tuple[list[Draw], Order | None]]:
    probes = (_probe(sealed, random.Random(seed).randrange) for seed in range(_RANDOM_PROBES))
    return list(filter(None, takewhile(bool, probes)))  # one endless run is wait enough


def _unusual(tree: ast.Module) -> Iterator[Chooser]:
    """Rare shortcuts hide behind extreme draws, and behind numbers that the code tests for."""
    tests = (node for node in ast.walk(tree) if isinstance(node, ast.Compare))
    parts = (part for test in tests for part in (test.left, *test.comparators))
    numbers = [p.value for p in parts if isinstance(p, ast.Constant) and type(p.value) is int]
    # A range may start from 0 or from 1.
    choices = {0, 1, *(n - low for n in numbers for low in (0, 1) if n > 0)}
    yield lambda size: size - 1
    for choice in sorted(choices)[:_MOST_TRIGGERS]:
        yield partial(_nearest, choice)


def _nearest(choice: int, size: int) -> int:
    return min(choice, size - 1)


def _probe(sealed: Sealed, choose: Chooser) -> tuple[list[Draw], Order | None] | None:
    draws: list[Draw] = []

    def record(size: int) -> int:
        if len(draws) == _DRAWS_A_PROBE:
            raise OutOfSteps
        draws.append((size, choose(size)))
        return draws[-1][1]

    with suppress(OutOfSteps):
        return draws, sealed.run(record)
    return None


def _too_little_randomness(cards: int, ranges: list[list[int]]) -> Conviction | None:
    """A run whose ranges multiply to w has probability 1/w, and its order at least that."""
    ways = min(map(prod, ranges))
    if ways >= factorial(cards):
        return None
    sentence = wording.too_little_randomness(cards, ways)
    return Conviction("too-little-randomness", cards, sentence, wording.assumptions(cards))


def _indivisible(sealed: Sealed, seen: list[list[int]]) -> Conviction | None:
    """With w equally likely runs, every order's probability is a multiple of 1/w."""
    cards, sizes = sealed.cards, seen[0]
    if any(other != sizes for other in seen) or prod(sizes) % factorial(cards) == 0:
        return None
    if fixed_ranges(sealed.tree, sealed.entry, cards) != sizes:
        return None
    assumptions = (*wording.assumptions(cards), wording.FIXED_RANGES)
    return Conviction("divisibility", cards, wording.indivisible(cards, prod(sizes)), assumptions)


def _by_enumeration(sealed: Sealed) -> Conviction | None:
    if sealed.cards > _QUICK_CARDS:
        return None
    found = finish(Enumeration(sealed, _QUICK_RUNS).explore())
    if found.broken or not found.excess:
        return None
    sentence = wording.enumerated(found)
    return Conviction("enumeration", sealed.cards, sentence, wording.assumptions(sealed.cards))
