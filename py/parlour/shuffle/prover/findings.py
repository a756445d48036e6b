"""From what the searches found to what is claimed, once the real engine has agreed."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import permutations
from math import ceil, factorial
from typing import NamedTuple, TypeAlias

from parlour.shuffle.prover import sentences, steps
from parlour.shuffle.prover.machine.state import Search
from parlour.shuffle.prover.machine.values import CLOCK, Draw, Marker
from parlour.shuffle.prover.result import Conviction, Proof, StepSummary, Stop
from parlour.shuffle.prover.search.enumeration import Ending
from parlour.shuffle.prover.search.loaded import Label, Subject
from parlour.shuffle.prover.search.slots import Rearrangements
from parlour.shuffle.prover.search.trace import Trace
from parlour.shuffle.prover.sentences import Distribution
from parlour.shuffle.sampling.deals import Deal

Replayed: TypeAlias = Sequence[int] | Marker | None

MISMATCH = Marker("MISMATCH")  # the real engine asked for other draws than a script has
NEGLIGIBLE = Fraction(1, 2**64)
LONG_SEED = 2**256

_DISAGREES = Stop(None, "the real code does not do what the proof expects of it on the same draws")
_NOT_THE_DECK = Stop(None, "a card is lost or doubled")
_OPEN = Stop(None, "its steps show no bias, but neither do they add up to a proof of fairness")


class _Counting(NamedTuple):
    method: str
    sentence: str
    headline: str | None = None  # if the sentence is too heavy for one
    ways: int | None = None
    assumption: tuple[str, ...] = ()


@dataclass
class Analysis:
    """Replay the `scripts` in the real engine, and hand the orders to `confirmed`."""

    subject: Subject
    stopped: Stop | None = None
    traces: list[Trace] = field(default_factory=list)
    unusual: Trace | None = None
    can_fail: bool = False
    searches: list[Search] = field(default_factory=list)
    chain: Rearrangements | None = None
    predicted: list[Ending] = field(default_factory=list)  # by the chain, for each trace
    direction: str | None = None
    distance: Fraction | None = None  # an upper bound on the total variation from uniform
    heatmap: tuple[list[list[float]], float] | None = None
    endings: dict[Ending, Fraction] | None = None
    outcomes: int = 0
    ways: int | None = None  # every run's probability is a multiple of 1 / ways
    coin: int | None = None

    @property
    def scripts(self) -> list[list[Draw]]:
        return [run.script for run in self._runs]

    @property
    def tie(self) -> float:
        return max((search.tie for search in self._searches), default=0.0)

    @property
    def long_seed(self) -> int | None:
        return next((s.long_seed for s in self._searches if s.long_seed is not None), None)

    @property
    def _runs(self) -> list[Trace]:
        return [*self.traces, *filter(None, [self.unusual])]

    @property
    def _searches(self) -> list[Search]:
        return [*self.searches, *(run.search for run in self._runs)]

    @property
    def _sources(self) -> list[str]:
        return list(dict.fromkeys(name for search in self._searches for name in search.sources))

    @property
    def seems_uniform(self) -> bool:
        """For sifting many edits. The real engine has not agreed, so it is no claim."""
        return bool(self.direction) and not self.tie

    def confirmed(self, orders: Sequence[Replayed]) -> Proof:
        cards = self.subject.cards
        if not self.traces:
            return _nothing(cards, self.stopped or _OPEN)
        numbers = self._numbers([run.order for run in self._runs], orders)
        if numbers is not None and self.chain:
            numbers = self._numbers(self.predicted, orders[: len(self.predicted)])
        if numbers is None:
            return _nothing(cards, _DISAGREES)
        if self.chain and None in orders:  # its steps rearrange something other than the deck
            self.chain = self.direction = self.heatmap = self.distance = None
            self.stopped = _NOT_THE_DECK
        exact = self._distribution(numbers)
        proof = replace(
            _nothing(cards, self.stopped or _OPEN),
            steps=self._summaries(),
            positions=self._positions(numbers, exact),
        )
        proof = self._with_exact(proof, exact) if exact else proof
        if self.direction and not self.tie:
            proof = self._fair(proof)
        elif not proof.uniform and not proof.broken:
            proof = self._biased(proof, exact, orders)
        return self._in_proportion(proof, exact)

    def _numbers(
        self, predicted: Sequence[Ending], orders: Sequence[Replayed]
    ) -> dict[Label, int] | None:
        """Which card each label is; None unless every order is as predicted."""
        cards = self.subject.cards
        names: Sequence[Hashable] = self.subject.names or range(cards)
        numbers: dict[Label, int] = {}
        decks, broken = [], []
        for labels, order in zip(predicted, orders, strict=True):
            if order is None:
                broken.append(labels)
                continue
            if (
                isinstance(order, Marker)
                or labels is None
                or not len(labels) == len(order) == cards
            ):
                return None
            for label, number in zip(labels, order, strict=True):
                if names[numbers.setdefault(label, number)] != names[number]:
                    return None
            decks.append(Counter(labels))
        if any(deck != decks[0] for deck in decks):
            return None
        for labels in filter(None, broken):
            if Counter(labels) == decks[0] if decks else len(set(labels)) == len(labels) == cards:
                return None
        return numbers

    def _distribution(self, numbers: dict[Label, int]) -> Distribution | None:
        if self.endings is None:
            return None
        cards, chances, broken = self.subject.cards, {}, Fraction(0)
        for labels, chance in self.endings.items():
            if labels is None or not len(set(labels)) == len(labels) == cards:
                broken += chance
            elif numbers.keys() == set(labels):
                chances[tuple(numbers[label] for label in labels)] = chance
            elif numbers and all(type(label) is int for label in (*labels, *numbers)):
                broken += chance
            else:
                return None  # perhaps the same cards, in a form that no replay has shown
        unresolved = 1 - broken - sum(chances.values())
        return Distribution(cards, chances, broken, unresolved, self.outcomes)

    def _summaries(self) -> tuple[StepSummary, ...]:
        return tuple(
            StepSummary(s.lines, len(s.weights), len(set(s.weights)) == 1, s.redraws, s.kind)
            for s in (self.chain.steps if self.chain else ())
        )

    def _positions(
        self, numbers: dict[Label, int], exact: Distribution | None
    ) -> list[list[float]] | None:
        cards = self.subject.cards
        if exact and not (exact.unresolved or exact.broken):
            cells = [[Fraction(0)] * cards for _ in range(cards)]
            for chance, orders in exact.by_chance.items():
                for (position, card), n in Counter(p for o in orders for p in enumerate(o)).items():
                    cells[card][position] += n * chance
            return [list(map(float, row)) for row in cells]
        if self.direction and not self.tie:
            return [[1 / cards] * cards for _ in range(cards)]
        if not (self.chain and self.heatmap):
            return None
        names: Sequence[Hashable] = self.subject.names or range(cards)
        rows = defaultdict(list)
        for label, row in zip(self.chain.start, self.heatmap[0], strict=True):
            rows[names[numbers[label]]].append(row)
        # Equal cards share their mean, as they do when sampled.
        means = {name: [sum(c) / len(c) for c in zip(*r, strict=True)] for name, r in rows.items()}
        return [means[name] for name in names]

    def _assumptions(self) -> tuple[str, ...]:
        reals = {d.source for run in self._runs for d in run.script if d.count is None}
        mixes = {step.kind for step in self.chain.steps} if self.chain else set()
        has_seed = self.long_seed is not None
        return sentences.assumptions(self.subject.cards, self._sources, reals, mixes, has_seed)

    def _with_exact(self, proof: Proof, exact: Distribution) -> Proof:
        orders, never, excess = permutations(range(exact.cards)), Fraction(0), exact.excess
        return replace(
            proof,
            uniform=False if excess else None if exact.unresolved else True,
            sentence=sentences.enumerated(exact),
            method="enumeration",
            explanation=None if excess or exact.unresolved else sentences.EVERY_RUN,
            assumptions=self._assumptions(),
            probabilities=tuple(exact.chances.get(order, never) for order in orders),
            total_variation=excess,
            unresolved=exact.unresolved,
            broken=exact.broken,
            stopped=proof.stopped if exact.unresolved and not excess else None,
        )

    def _fair(self, proof: Proof) -> Proof:
        proof = replace(proof, direction=self.direction, stopped=None, unresolved=Fraction(0))
        if proof.uniform:  # a small deck, whose own probabilities are the plainer proof
            return proof
        sentence = sentences.uniform(proof.cards, self.subject.orders)
        proof = replace(proof, uniform=True, sentence=sentence, total_variation=Fraction(0))
        why = sentences.why_uniform(proof.steps, self.direction == "backwards")
        return replace(proof, method="chain", assumptions=self._assumptions(), explanation=why)

    def _biased(
        self, proof: Proof, exact: Distribution | None, orders: Sequence[Replayed]
    ) -> Proof:
        cards, (ratio, measured) = proof.cards, self._measured(proof)
        counting = self._counting(orders, measured is not None)
        if counting is None and measured and not proof.method:
            counting = _Counting("positions", sentences.biased(cards, measured))
        if counting is None and exact and exact.excess:
            counting = _Counting("enumeration", proof.sentence)
        if counting is None:
            return proof
        assumptions = (*self._assumptions(), *counting.assumption)
        measure = measured if abs(ratio - 1) >= sentences.NOTICEABLE and self.ways != 1 else None
        proof = replace(
            proof,
            conviction=Conviction(counting.method, cards, counting.sentence, assumptions),
            argument=counting.sentence if counting.ways else None,
            ways=counting.ways,
            measure=measure,
        )
        if exact and exact.excess:
            return proof
        # A slight unevenness of positions must not hide that most orders never come up.
        is_grave = counting.method == "too-little-randomness"
        clause = measure if is_grave else measured
        sentence = sentences.biased(cards, clause) if clause else counting.headline
        sentence = sentence or counting.sentence
        proof = replace(proof, probabilities=None, total_variation=None, unresolved=Fraction(1))
        proof = replace(proof, uniform=False, sentence=sentence, stopped=None)
        return replace(proof, method=counting.method, assumptions=assumptions)

    def _measured(self, proof: Proof) -> tuple[float, str | None]:
        """The heatmap's worst ratio to fair, and what it proves if it is beyond rounding."""
        if proof.positions is None or self.heatmap is None:
            return 1, None
        ratios = (
            (cell * proof.cards, card, position)
            for card, row in enumerate(proof.positions)
            for position, cell in enumerate(row)
        )
        ratio, card, position = max(ratios, key=lambda cell: round(abs(cell[0] - 1), 13))
        if abs(ratio - 1) <= 2 * (self.heatmap[1] + proof.cards * 2.0**-51):
            return 1, None
        deal = Deal.whole(proof.cards, self.subject.names)
        return ratio, sentences.measured(deal, card, position, ratio)

    def _counting(self, orders: Sequence[Replayed], is_measured: bool) -> _Counting | None:
        cards, needed = self.subject.cards, self.subject.orders
        if self.coin is not None and self.ways and self.ways % needed:
            return _Counting("coin-toss", sentences.coin_toss(cards))
        sound = [run for run, order in zip(self._runs, orders, strict=True) if order is not None]
        run = min(sound, key=lambda run: run.ways, default=None)
        if run and run.ways < needed:
            ways, is_timed = ceil(run.ways), CLOCK in run.search.sources
            sentence = sentences.too_little_randomness(cards, needed, ways, is_timed)
            is_always = bool(self.ways and self.ways <= ways)
            headline = sentences.too_likely(cards, ways, is_timed, is_always)
            return _Counting("too-little-randomness", sentence, headline, ways)
        if self.can_fail or len(sound) < len(orders):
            return None
        headline = sentences.unevenly_shared(cards, self.distance)
        if self.ways and self.ways % needed:
            sentence = sentences.indivisible(cards, needed, self.ways)
            return _Counting("divisibility", sentence, headline, self.ways, (sentences.NO_ERRORS,))
        if self.chain and not (is_measured or self.tie):
            ways = steps.denominator(self.chain.steps)
            if ways % needed:
                sentence = sentences.indivisible(cards, needed, ways)
                return _Counting("divisibility", sentence, headline, ways)
        return None

    def _in_proportion(self, proof: Proof, exact: Distribution | None) -> Proof:
        """A bias that nobody could ever see is a remark."""
        remark = self._remark(proof, exact)
        if remark is None or proof.broken:
            return proof
        proof = replace(proof, uniform=None, conviction=None, stopped=None, remark=remark)
        proof = replace(proof, measure=None, explanation=None)
        assumptions = proof.assumptions or self._assumptions()
        return replace(proof, sentence=remark, assumptions=assumptions)

    def _remark(self, proof: Proof, exact: Distribution | None) -> str | None:
        cards = proof.cards
        if self.long_seed is not None and proof.uniform:
            return sentences.long_seed(cards, is_fair_otherwise=True)
        if exact and not exact.unresolved and 0 < exact.excess < NEGLIGIBLE:
            return sentences.negligible(cards, exact.excess)
        if self.distance and self.distance < NEGLIGIBLE:
            return sentences.negligible(cards, self.distance)
        if proof.ways and proof.ways >= LONG_SEED and not self.chain:
            # A seed is a few draws, or a power of two that generators use; not one for each card.
            is_few = len(self.traces[0].script) < min(cards - 1, 33) and factorial(cards) > 2**64
            if is_few or proof.ways in (2**256, 2**384, 2**512):
                return sentences.long_seed(cards, is_fair_otherwise=False)
        return None


def _nothing(cards: int, stop: Stop) -> Proof:
    return Proof(cards, None, sentences.nothing(stop), stopped=stop)
