"""The third proof: replay every sequence of draws, and add up exact probabilities."""

from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import factorial
from typing import TypeAlias

from parlour.shuffle.proof.doubt import Doubt
from parlour.shuffle.proof.sealed import STEPS_A_RUN, Draw, Order, Sealed
from parlour.shuffle.sources.meter import OutOfSteps

Progress: TypeAlias = dict[str, int]

_STEPS_FOR_EACH_RUN = 60  # on average; a run costs a few steps of its own
_RUN_STEPS = 5
_STEPS_A_REPORT = 30_000
_DEEPER = 16
_RAREST_PATH = 2**128
_NEARLY_ALL = 0.95
_RUNS_FOR_THE_REST = 10_000


@dataclass(frozen=True)
class Distribution:
    """Lower bounds on each order's probability, which are exact when nothing is unresolved."""

    cards: int
    chances: dict[Order, Fraction]
    broken: Fraction  # the run fails, or its result is not an order of the deck
    unresolved: Fraction
    runs: int

    @property
    def fair_share(self) -> Fraction:
        return Fraction(1, factorial(self.cards))

    @property
    def excess(self) -> Fraction:
        """The total variation distance from uniform, or a lower bound if any is unresolved."""
        share = self.fair_share
        counts = Counter(self.chances.values())
        return sum((n * (p - share) for p, n in counts.items() if p > share), self.broken)


class _TooRare(BaseException):
    """The next draw would make this path less likely than the present round explores."""


class Enumeration:
    """Walks the tree of draws, likely paths first, so that an endless branch starves no other.

    A path whose ranges multiply to w has probability 1/w. Each round follows paths up to some w
    and keeps the ones that it cut short for the next round.
    """

    def __init__(self, sealed: Sealed, most_runs: int) -> None:
        self._sealed, self._most_runs = sealed, most_runs
        self._steps_left = most_runs * _STEPS_FOR_EACH_RUN
        self._ends: Counter[tuple[Order | None, int]] = Counter()
        self._resolved = 0.0
        self._runs = 0
        self._next_check, self._has_failed = 1, False
        self._path: list[Draw] = []
        self._depth, self._ways, self._bound = 0, 1, most_runs

    def explore(self) -> Generator[Progress, None, Distribution]:
        frontier: list[list[Draw]] = [[]]
        while frontier and self._has_work_left() and self._bound <= _RAREST_PATH:
            starts, frontier = frontier, []
            report_at = self._steps_left
            for _ in self._round(starts, frontier):
                if self._steps_left <= report_at:
                    report_at = self._steps_left - _STEPS_A_REPORT
                    yield {"done": self._permille(), "total": 1000}
            self._bound *= _DEEPER
            if self._resolved > _NEARLY_ALL:
                # What is left is most likely an endless loop, which no amount of work finishes.
                self._most_runs = min(self._most_runs, self._runs + _RUNS_FOR_THE_REST)
        return self._distribution()

    def _permille(self) -> int:
        return int(1000 * max(self._resolved, self._runs / self._most_runs))

    def _has_work_left(self) -> bool:
        return self._runs < self._most_runs and self._steps_left > 0

    def _round(self, starts: list[list[Draw]], cut_short: list[list[Draw]]) -> Iterator[None]:
        for start in starts:
            self._path = start.copy()
            while self._has_work_left():
                self._follow_path(cut_short)
                yield
                if not self._advance(len(start)):
                    break

    def _follow_path(self, cut_short: list[list[Draw]]) -> None:
        self._depth, self._ways = 0, 1
        self._runs += 1
        try:
            self._record(self._sealed.run(self._choose))
        except _TooRare as cut:
            # A range too wide to go through stays unresolved, at no cost.
            if cut.args[0] <= self._most_runs:
                cut_short.append(self._path.copy())
        except OutOfSteps:
            del self._path[self._depth :]
        self._steps_left -= _RUN_STEPS + STEPS_A_RUN - self._sealed.meter.left

    def _choose(self, size: int) -> int:
        if self._depth == len(self._path):
            if self._ways * size > self._bound:
                raise _TooRare(size)
            self._path.append((size, 0))
        expected, choice = self._path[self._depth]
        if size != expected:
            raise Doubt("the same draws do not always lead to the same next draw")
        self._depth += 1
        self._ways *= size
        return choice

    def _record(self, order: Order | None) -> None:
        if self._depth != len(self._path):
            raise Doubt("the same draws do not always lead to the same next draw")
        first_failure = order is None and not self._has_failed
        if self._runs >= self._next_check or first_failure:
            self._next_check = 2 * self._runs
            self._sealed.confirm(self._path, order)
        self._has_failed |= order is None
        self._ends[order, self._ways] += 1
        self._resolved += 1 / self._ways

    def _advance(self, fixed: int) -> bool:
        """Turn the path like an odometer, leaving its first `fixed` draws alone."""
        while len(self._path) > fixed:
            size, choice = self._path.pop()
            if choice + 1 < size:
                self._path.append((size, choice + 1))
                return True
        return False

    def _distribution(self) -> Distribution:
        totals: dict[Order | None, Fraction] = {}
        by_ways: Counter[int] = Counter()
        for (order, ways), count in self._ends.items():
            chance = Fraction(count, ways)
            totals[order] = totals[order] + chance if order in totals else chance
            by_ways[ways] += count
        unresolved = Fraction(1) - sum(Fraction(count, ways) for ways, count in by_ways.items())
        chances = {order: chance for order, chance in totals.items() if order is not None}
        broken = totals.get(None, Fraction(0))
        return Distribution(self._sealed.cards, chances, broken, unresolved, self._runs)
