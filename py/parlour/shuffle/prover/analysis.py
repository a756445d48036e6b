"""Runs the searches that a shuffle calls for, within a budget. `findings` draws the conclusions."""

from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import factorial
from typing import TypeAlias, TypeVar

from parlour.shuffle.prover import steps
from parlour.shuffle.prover.findings import MISMATCH, Analysis
from parlour.shuffle.prover.machine.state import Budget, Mode, State, Work
from parlour.shuffle.prover.machine.values import Unsupported
from parlour.shuffle.prover.result import Stop
from parlour.shuffle.prover.search import trace
from parlour.shuffle.prover.search.blind import run_blind
from parlour.shuffle.prover.search.chain import chained
from parlour.shuffle.prover.search.enumeration import enumerated
from parlour.shuffle.prover.search.loaded import Loaded, Remembers, Subject, load
from parlour.shuffle.prover.search.slots import rearrangements

__all__ = [
    "MAX_ENUMERATED_CARDS",
    "MISMATCH",
    "QUICK",
    "THOROUGH",
    "USUAL",
    "Analysis",
    "Effort",
    "Subject",
    "analysing",
]

T = TypeVar("T")
Progress: TypeAlias = dict[str, int]

MAX_ENUMERATED_CARDS = 8
_RUN_WORK = 300_000  # and more for each card
_MOST_RESTARTS = 12
_ORDINARY_RUNS = 3
_MOST_RUNS = 24  # while none gives an order
_SLIGHT = Fraction(1, 10**6)
_FEW_WAYS = 1_000_000


@dataclass(frozen=True)
class Effort:
    """Budgets, in instructions. A chain gets `chain`, and 100 more for each pair of cards."""

    chain: int
    enumeration: int = 0
    small_deck: int = 0
    convicts: bool = True


QUICK = Effort(100_000, convicts=False)
USUAL = Effort(400_000, enumeration=500_000, small_deck=6)
THOROUGH = Effort(20_000_000, enumeration=100_000_000, small_deck=MAX_ENUMERATED_CARDS)


def analysing(
    subject: Subject, effort: Effort = USUAL, chain_only: bool = False
) -> Generator[Progress, None, Analysis]:
    """All that can be found without the real engine. With `chain_only`, as for a large deck."""
    analyst = _Analyst(subject, effort, chain_only)
    for _ in analyst.work():
        yield {"done": analyst.permille(), "total": 1000}
    return analyst.found


class _Analyst:
    def __init__(self, subject: Subject, effort: Effort, chain_only: bool) -> None:
        self._effort, self._cards = effort, subject.cards
        self._is_small = subject.cards <= effort.small_deck and not chain_only
        self._chain_work = effort.chain + 100 * subject.cards**2
        self._run_work = _RUN_WORK + 4000 * subject.cards
        self._budgets: list[Budget] = []
        self._loaded: Loaded
        self.found = Analysis(subject)

    def permille(self) -> int:
        """The work that is needed is not known, so this slows as it nears the end."""
        spent = sum(budget.total - budget.left for budget in self._budgets)
        return 1000 * spent // (spent + 20 * self._cards**2 + 50_000)

    def work(self) -> Work[None]:
        found = self.found
        try:
            self._loaded = yield from load(found.subject)
            yield from self._ordinary_runs()
        except Unsupported as stop:
            found.traces, found.stopped = [], Stop(stop.line, stop.reason)
            return
        try:
            yield from self._chain()
        except Unsupported as stop:
            found.chain, found.stopped = None, Stop(stop.line, stop.reason)
        if self._is_small and found.subject.orders == factorial(self._cards):
            yield from self._exact_probabilities()
        if self._effort.convicts and not (found.direction and not found.tie):
            yield from self._unusual_runs()
            yield from self._count_runs()
            yield from self._measure()

    def _budget(self, work: int) -> Budget:
        self._budgets.append(Budget(work))
        return self._budgets[-1]

    def _search(self, search: Callable[[Budget], Work[T]], work: int) -> Work[T]:
        budget = self._budget(work)
        for _ in range(_MOST_RESTARTS):
            with suppress(Remembers):
                return (yield from search(budget))
        raise Unsupported("too much is kept from one call to the next")

    def _traced(self, chooser: Callable[[], trace.Chooser], work: int) -> Work[trace.Trace]:
        return self._search(lambda budget: trace.traced(self._loaded, chooser(), budget), work)

    def _ordinary_runs(self) -> Work[None]:
        traces, endless = self.found.traces, None
        for seed in range(_MOST_RUNS):
            try:
                run = yield from self._traced(lambda: trace.at_random(seed), self._run_work)  # noqa: B023
                traces.append(run)
            except Unsupported as stop:
                # Only a small deck has anything to say of code that may run for ever.
                if self._budgets[-1].left > 0 or not self._is_small or seed > 2 + len(traces):
                    raise
                endless = stop
            has_order = any(t.order and len(set(t.order)) == self._cards for t in traces)
            if len(traces) >= _ORDINARY_RUNS and (has_order or not self._is_small):
                break
        if endless and not traces:
            raise endless

    def _chain(self) -> Work[None]:
        found, cards = self.found, self._cards
        work = min(self._chain_work, USUAL.chain) if self._is_small else self._chain_work
        chain = yield from self._search(lambda budget: chained(self._loaded, budget), work)
        found.chain = slots = yield from rearrangements(chain, cards)
        found.predicted = [slots.order_after(run.choices) for run in found.traces]
        if None in found.predicted:
            raise Unsupported("a single run takes other turns than the steps that were found")
        found.searches.append(chain.end.search)
        found.direction = yield from steps.direction_of_proof(slots.steps, cards)

    def _exact_probabilities(self) -> Work[None]:
        found = self.found
        if found.chain and not found.tie:
            orders = yield from steps.distribution(found.chain.steps, self._cards)
            start = found.chain.start
            found.endings = {tuple(start[slot] for slot in o): p for o, p in orders.items()}
            return
        work = self._effort.enumeration
        if min(run.ways for run in found.traces) > _FEW_WAYS:
            work = min(work, 3 * USUAL.enumeration)
        try:
            endings = yield from self._search(lambda b: enumerated(self._loaded, b), work)
        except Unsupported as stop:
            found.stopped = Stop(stop.line, stop.reason)
        else:
            found.endings, found.outcomes = endings.chances, endings.outcomes
            found.searches.append(endings.search)

    def _unusual_runs(self) -> Work[None]:
        """Keep the one run, if any, that draws too little and less than the ordinary ones do."""
        found = self.found
        usual = self._budgets[0]
        work = 20_000 + 4 * (usual.total - usual.left)
        fewest = min([found.subject.orders, *(run.ways for run in found.traces if run.order)])
        for choose in (trace.last, trace.first, trace.rarest):
            with suppress(Unsupported):
                run = yield from self._traced(lambda: choose, work)  # noqa: B023
                found.can_fail |= run.order is None
                if run.order and len(run.order) == self._cards and run.ways < fewest:
                    found.unusual, fewest = run, run.ways

    def _count_runs(self) -> Work[None]:
        def search(budget: Budget) -> Work[State]:
            end = yield from run_blind(self._loaded.start(Mode.BLIND, budget))
            self._loaded.check_memory(end)
            return end

        if self.found.long_seed is None:
            with suppress(Unsupported):
                end = yield from self._search(search, self._run_work)
                self.found.ways, self.found.coin = end.ways, end.search.coin

    def _measure(self) -> Work[None]:
        found = self.found
        if found.chain is None:
            return
        if found.direction:
            found.distance = Fraction(found.tie)
            return
        even, distance = steps.evened(found.chain.steps)
        if 0 < distance < _SLIGHT and (yield from steps.direction_of_proof(even, self._cards)):
            found.distance = distance + Fraction(found.tie)
        with suppress(Unsupported):
            budget = self._budget(self._chain_work)
            if not found.tie:
                found.heatmap = yield from steps.positions(found.chain.steps, self._cards, budget)
