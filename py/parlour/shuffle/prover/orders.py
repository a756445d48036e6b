"""What the evidence proves of code that gives an order."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

from parlour.shuffle.prover import sentences
from parlour.shuffle.prover.counting import Argument, argument
from parlour.shuffle.prover.evidence import DISAGREES, Evidence, Replayed
from parlour.shuffle.prover.machine.values import CLOCK, Marker
from parlour.shuffle.prover.result import Proof, Stop
from parlour.shuffle.prover.search.enumeration import Ending
from parlour.shuffle.prover.search.loaded import Label
from parlour.shuffle.prover.sentences import Distribution
from parlour.shuffle.sampling.deals import Deal

_RAREST_ERROR = 10**6
_NOT_THE_DECK = Stop(None, "a card is lost or doubled")


def proved(found: Evidence, orders: Sequence[Replayed]) -> tuple[Proof, Argument | None]:
    """The proof, and the argument for any bias."""
    numbers = _numbers(found, [run.order for run in found.runs], orders)
    if numbers is not None and found.chain:
        numbers = _numbers(found, found.predicted, orders[: len(found.predicted)])
    if numbers is None:
        return found.nothing(DISAGREES), None
    if found.chain and None in orders:  # its steps rearrange something other than the deck
        found.chain = found.direction = found.heatmap = found.distance = None
        found.stopped = _NOT_THE_DECK
    exact = _distribution(found, numbers)
    proof = replace(found.nothing(), positions=_positions(found, numbers, exact))
    proof = _enumerated(found, proof, exact) if exact else proof
    if found.is_mixed:
        return _fair(found, proof), None
    if proof.uniform or proof.broken:
        return proof, None
    return _biased(found, proof, orders)


def _names(found: Evidence) -> Sequence[Hashable]:
    return found.subject.reading.names or range(found.subject.reading.cards)


def _numbers(
    found: Evidence, predicted: Sequence[Ending], orders: Sequence[Replayed]
) -> dict[Label, int] | None:
    """Which card each label is; None unless every order is as predicted."""
    names = _names(found)
    numbers: dict[Label, int] = {}
    decks, broken = [], []
    for labels, order in zip(predicted, orders, strict=True):
        if order is None:
            broken.append(labels)
            continue
        if isinstance(order, Marker | str) or not len(labels or ()) == len(order) == len(names):
            return None
        for label, number in zip(labels or (), order, strict=True):
            if names[numbers.setdefault(label, number)] != names[number]:
                return None
        decks.append(Counter(labels))
    if any(deck != decks[0] for deck in decks):
        return None
    for labels in filter(None, broken):
        if Counter(labels) == decks[0] if decks else len(set(labels)) == len(labels) == len(names):
            return None
    return numbers


def _distribution(found: Evidence, numbers: dict[Label, int]) -> Distribution | None:
    if found.endings is None:
        return None
    cards, chances, broken = found.subject.reading.cards, {}, Fraction(0)
    for labels, chance in found.endings.items():
        if labels is None or not len(set(labels)) == len(labels) == cards:
            broken += chance
        elif numbers.keys() == set(labels):
            chances[tuple(numbers[label] for label in labels)] = chance
        elif numbers and all(type(label) is int for label in (*labels, *numbers)):
            broken += chance
        else:
            return None  # perhaps the same cards, in a form that no replay has shown
    unresolved = 1 - broken - sum(chances.values())
    return Distribution(cards, chances, broken, unresolved, found.outcomes)


def _positions(
    found: Evidence, numbers: dict[Label, int], exact: Distribution | None
) -> list[list[float]] | None:
    names = _names(found)
    cards = len(names)
    if exact and not (exact.unresolved or exact.broken):
        cells = [[Fraction(0)] * cards for _ in range(cards)]
        for chance, orders in exact.by_chance.items():
            for (position, card), n in Counter(p for o in orders for p in enumerate(o)).items():
                cells[card][position] += n * chance
        return [list(map(float, row)) for row in cells]
    if found.is_mixed:
        return [[1 / cards] * cards for _ in range(cards)]
    if not (found.chain and found.heatmap):
        return None
    rows = defaultdict(list)
    for label, row in zip(found.chain.start, found.heatmap[0], strict=True):
        rows[names[numbers[label]]].append(row)
    # Equal cards share their mean, as they do when sampled.
    means = {name: [sum(c) / len(c) for c in zip(*r, strict=True)] for name, r in rows.items()}
    return [means[name] for name in names]


def _enumerated(found: Evidence, proof: Proof, exact: Distribution) -> Proof:
    orders, never, excess = permutations(range(exact.cards)), Fraction(0), exact.excess
    return replace(
        proof,
        uniform=False if excess else None if exact.unresolved else True,
        claim=sentences.enumerated(found.subject.reading, found.sources, exact),
        method="enumeration",
        explanation=None if excess or exact.unresolved else sentences.EVERY_RUN,
        probabilities=tuple(exact.chances.get(order, never) for order in orders),
        total_variation=excess,
        unresolved=exact.unresolved,
        broken=exact.broken,
        stopped=proof.stopped if exact.unresolved and not excess else None,
    )


def _fair(found: Evidence, proof: Proof) -> Proof:
    proof = replace(proof, direction=found.direction, stopped=None, unresolved=Fraction(0))
    if proof.uniform:  # a small deck, whose own probabilities are the plainer proof
        return proof
    claim = sentences.uniform(found.subject.reading, found.sources, found.results)
    why = sentences.why_uniform(proof.steps, found.direction == "backwards")
    proof = replace(proof, uniform=True, claim=claim, total_variation=Fraction(0))
    return replace(proof, method="chain", explanation=why)


def _biased(
    found: Evidence, proof: Proof, orders: Sequence[Replayed]
) -> tuple[Proof, Argument | None]:
    reading, (ratio, measured) = found.subject.reading, _measured(found, proof)
    why = argument(found, orders, measured is not None)
    if why is None and measured and not proof.method:
        why = Argument("positions", sentences.biased(reading, measured))
    if why is None and proof.total_variation:
        why = Argument("enumeration", proof.claim)
    if why is None:
        return _failing(found, proof, orders), None
    measure = measured if abs(ratio - 1) >= sentences.NOTICEABLE and found.ways != 1 else None
    if proof.total_variation:
        return replace(proof, measure=measure), why
    # A slight unevenness of positions must not hide that most orders never come up.
    clause = measure if why.method == "too-little-randomness" else measured
    claim = sentences.biased(reading, clause) if clause else why.headline or why.claim
    proof = replace(proof, probabilities=None, total_variation=None, unresolved=Fraction(1))
    proof = replace(proof, uniform=False, claim=claim, stopped=None)
    return replace(proof, method=why.method, measure=measure), why


def _failing(found: Evidence, proof: Proof, orders: Sequence[Replayed]) -> Proof:
    """One run that ends in an error, in the real engine too, shows that the code is broken."""
    runs = zip(found.runs, orders, strict=True)
    ways = [run.ways for run, order in runs if run.order is None and order is None]
    if proof.method or not ways or min(ways) > _RAREST_ERROR or CLOCK in found.sources:
        return proof
    chance = 1 / Fraction(min(ways))
    claim = sentences.broken(found.subject.reading, chance, 1 - chance)
    proof = replace(proof, uniform=False, claim=claim, broken=chance, unresolved=1 - chance)
    return replace(proof, method="enumeration", stopped=None)


def _measured(found: Evidence, proof: Proof) -> tuple[float, str | None]:
    """The heatmap's worst ratio to fair, and what it proves if it is beyond rounding."""
    if proof.positions is None or found.heatmap is None:
        return 1, None
    ratios = (
        (cell * proof.cards, card, position)
        for card, row in enumerate(proof.positions)
        for position, cell in enumerate(row)
    )
    ratio, card, position = max(ratios, key=lambda cell: round(abs(cell[0] - 1), 13))
    if abs(ratio - 1) <= 2 * (found.heatmap[1] + proof.cards * 2.0**-51):
        return 1, None
    deal = Deal.whole(proof.cards, found.subject.reading.names)
    return ratio, sentences.measured(deal, card, position, ratio)
