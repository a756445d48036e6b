"""Runs the searches that the code calls for, within a budget, and gathers their evidence."""

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import factorial
from typing import TypeVar

from parlour.shuffle.prover import selections, steps
from parlour.shuffle.prover.draws import own_name
from parlour.shuffle.prover.evidence import Evidence
from parlour.shuffle.prover.machine.state import Budget, Mode, State, Work
from parlour.shuffle.prover.machine.values import Unsupported
from parlour.shuffle.prover.positions import positions
from parlour.shuffle.prover.result import Stop
from parlour.shuffle.prover.search import trace
from parlour.shuffle.prover.search.blind import run_blind
from parlour.shuffle.prover.search.chain import chained
from parlour.shuffle.prover.search.enumeration import Ending, enumerated
from parlour.shuffle.prover.search.loaded import Loaded, Remembers, Subject, load
from parlour.shuffle.prover.search.slots import rearrangements
from parlour.shuffle.prover.search.symmetry import symmetric

T = TypeVar("T")

MAX_ENUMERATED_CARDS = 8
_RUN_WORK = 300_000  # and more for each card
_MOST_RESTARTS = 12
_ORDINARY_RUNS = 3
_MOST_RUNS = 24  # while none gives an order
_MOST_WITNESSES = 5_000
_SLIGHT = Fraction(1, 10**6)
_FEW_WAYS = 1_000_000
_WAYS_OF_A_SHUFFLE = 2**100  # a single draw with more than this comes off a shuffled deck


@dataclass(frozen=True)
class Effort:
    """Budgets, in instructions. A chain gets `chain`, and 100 more for each pair of cards.

    With no `chain`, there are only the ordinary runs.
    """

    chain: int
    enumeration: int = 0
    small_deck: int = 0
    convicts: bool = True


QUICK = Effort(100_000, convicts=False)
USUAL = Effort(400_000, enumeration=500_000, small_deck=6)
THOROUGH = Effort(20_000_000, enumeration=100_000_000, small_deck=MAX_ENUMERATED_CARDS)


def analysing(
    subject: Subject, effort: Effort = USUAL, chain_only: bool = False
) -> Generator[float, None, Evidence]:
    """All that can be found without the real engine. With `chain_only`, as for a large deck."""
    analyst = _Analyst(subject, effort, chain_only)
    for _ in analyst.work():
        yield analyst.share_done()
    analyst.found.work = analyst.spent
    return analyst.found


class _Analyst:
    def __init__(self, subject: Subject, effort: Effort, chain_only: bool) -> None:
        self._reading, self._effort, self._chain_only = subject.reading, effort, chain_only
        self._cards = cards = subject.reading.cards
        self._is_order = subject.reading.gives == "order"
        self._is_small = self._is_order and cards <= effort.small_deck and not chain_only
        self._chain_work = effort.chain + 100 * cards**2
        self._run_work = _RUN_WORK + 4000 * cards
        self._budgets: list[Budget] = []
        self._route: Callable[[Ending], list[int]]
        self._loaded: Loaded
        self.found = Evidence(subject)

    @property
    def spent(self) -> int:
        return sum(budget.total - budget.left for budget in self._budgets)

    def share_done(self) -> float:
        """The work that is needed is not known, so this slows as it nears the end."""
        spent = self.spent
        return spent / (spent + 20 * self._cards**2 + 50_000)

    def work(self) -> Work[None]:
        found = self.found
        try:
            self._loaded = yield from load(found.subject)
            yield from self._ordinary_runs()
        except Unsupported as stop:
            found.traces, found.stopped = [], Stop(stop.line, stop.reason)
            return
        if not self._effort.chain:
            return
        yield from self._order() if self._is_order else self._draw()
        if self._effort.convicts and not found.is_mixed and found.results > 1:
            yield from self._unusual_runs()
            yield from self._count_runs()
            yield from self._measure()

    def _order(self) -> Work[None]:
        found = self.found
        yield from self._chain()
        if not (self._is_small and found.results == factorial(self._cards)):
            return
        if found.chain and not found.tie:
            orders = yield from steps.distribution(found.chain.steps, self._cards)
            start = found.chain.start
            found.endings = {tuple(start[slot] for slot in o): p for o, p in orders.items()}
        else:
            yield from self._enumerate(self._effort.enumeration)

    def _draw(self) -> Work[None]:
        """One item is listed run by run. Several, or one off a shuffled deck, are a chain."""
        found, work = self.found, max(self._effort.enumeration, USUAL.enumeration)
        ways, draws = min((run.ways, len(run.choices)) for run in found.traces)
        is_shuffled = draws >= self._cards - 1 or ways % factorial(min(self._cards, 20)) == 0
        is_shuffled = ways > _WAYS_OF_A_SHUFFLE or (is_shuffled and self._cards > USUAL.small_deck)
        if self._reading.drawn > 1 or (is_shuffled and found.fair):
            yield from self._chain()
        is_settled = found.is_mixed or len(set(found.kept or ())) > 1
        is_listable = ways <= _FEW_WAYS and self._effort.enumeration and not self._chain_only
        if not is_settled and (self._reading.drawn == 1 or is_listable):
            yield from self._enumerate(work)
        if self._effort.convicts or found.seems_uniform:
            with suppress(Unsupported):
                yield from self._witnesses()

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
                run = yield from self._traced(partial(trace.at_random, seed), self._run_work)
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
        found, cards, drawn = self.found, self._cards, self._reading.drawn
        work = min(self._chain_work, USUAL.chain) if self._is_small else self._chain_work
        try:
            chain = yield from self._search(partial(chained, self._loaded), work)
            slots = yield from rearrangements(chain, cards, drawn)
            found.predicted = [slots.order_after(run.choices) for run in found.traces]
            if None in found.predicted:
                raise Unsupported("a single run takes other turns than the steps that were found")
        except Unsupported as stop:
            found.stopped = Stop(stop.line, stop.reason)
            with suppress(Unsupported):
                yield from self._symmetry(work)
            return
        found.chain, size = slots, len(slots.start)
        found.searches.append(chain.end.search)
        if self._is_order:
            found.direction = yield from steps.direction_of_proof(slots.steps, cards)
        elif direction := (yield from selections.direction_of_proof(slots.steps, size, drawn)):
            found.direction, found.kept = direction, [Fraction(drawn, size)] * size
        else:
            found.kept = yield from selections.chances(slots.steps, size, drawn)

    def _symmetry(self, work: int) -> Work[None]:
        found, drawn = self.found, self._reading.drawn
        found.chain, search = yield from self._search(partial(symmetric, self._loaded), work)
        found.searches.append(search)
        found.predicted, found.stopped = [run.order for run in found.traces], None
        found.direction = "forwards"
        found.kept = None if self._is_order else [Fraction(drawn, self._cards)] * self._cards

    def _enumerate(self, work: int) -> Work[None]:
        found = self.found
        if min(run.ways for run in found.traces) > _FEW_WAYS or not self._is_order:
            work = min(work, 3 * USUAL.enumeration)
        try:
            endings = yield from self._search(partial(enumerated, self._loaded), work)
        except Unsupported as stop:
            found.stopped = Stop(stop.line, stop.reason)
        else:
            found.endings, found.outcomes = endings.chances, endings.outcomes
            found.searches.append(endings.search)
            self._route = endings.route

    def _witnesses(self) -> Work[None]:
        """Runs in which each object comes up, or the code fails, for the real engine to confirm."""
        found = self.found
        groups = found.endings or [tuple(found.chain.start) if found.chain else ()]
        unnamed = {x for group in groups for x in group or [None] if own_name(found, x) is None}
        unnamed.difference_update(*(run.order or [None] for run in found.traces))

        def choosers() -> Iterator[Callable[[], trace.Chooser]]:
            for ending in found.endings or ():
                if not unnamed.isdisjoint(ending or [None]):
                    yield partial(trace.following, self._route(ending))
            for seed in range(0 if found.endings else _MOST_WITNESSES):
                yield partial(trace.at_random, _MOST_RUNS + seed)

        work = self._effort.chain + USUAL.enumeration
        for chooser in choosers():
            if not unnamed or len(unnamed) > _MOST_WITNESSES:
                return
            run = yield from self._traced(chooser, work)
            work = self._budgets[-1].left
            if not unnamed.isdisjoint(run.order or [None]):
                unnamed.difference_update(run.order or [None])
                found.witnesses.append(run)

    def _unusual_runs(self) -> Work[None]:
        """Keep the one run, if any, that draws too little and less than the ordinary ones do;
        or else one that fails."""
        found = self.found
        usual = self._budgets[0]
        work = 20_000 + 4 * (usual.total - usual.left)
        fewest = min([found.results, *(run.ways for run in found.traces if run.order)])
        for choose in (trace.last, trace.first, trace.rarest):
            with suppress(Unsupported):
                run = yield from self._traced(lambda: choose, work)  # noqa: B023
                found.can_fail |= run.order is None
                if run.order is None and run.ways < _FEW_WAYS and not found.unusual:
                    found.unusual = run
                if run.order and len(run.order) == self._reading.drawn and run.ways < fewest:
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
        found, drawn = self.found, self._reading.drawn
        if found.chain is None or len(found.chain.start) < self._cards:
            return
        if found.direction:
            found.distance = Fraction(found.tie)
            return
        even, distance = steps.evened(found.chain.steps)
        if 0 < distance < _SLIGHT and (
            yield from steps.direction_of_proof(even, self._cards)
            if self._is_order
            else selections.direction_of_proof(even, self._cards, drawn)
        ):
            found.distance = distance + Fraction(found.tie)
        with suppress(Unsupported):
            budget = self._budget(self._chain_work)
            if self._is_order and not found.tie:
                found.heatmap = yield from positions(found.chain.steps, self._cards, budget)
