"""The tally of single draws, and its tests against the chances that they should have."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from parlour.errors import InputError
from parlour.shuffle.limits import MAX_OUTCOMES
from parlour.shuffle.reading import Reading
from parlour.shuffle.sampling.battery import Evidence, Outcome, judged
from parlour.shuffle.sampling.findings import Cell
from parlour.shuffle.sampling.statistics import ChiSquare
from parlour.shuffle.sampling.tails import binomial_at_least, binomial_tail, chi_square_tail
from parlour.shuffle.sampling.wording import item_words
from parlour.text import counted

FEWEST_EXPECTED = 10  # in a cell of the chi-square test

TESTS = {
    "outcome": ("One outcome", "one outcome that comes up too often or too seldom"),
    "outcomes": ("All outcomes", "a pattern anywhere in how often they come up"),
    "serial": ("One draw to the next", "a result that depends on the one before"),
}


class OutcomeTally:
    """`pairs` are the first draw with the second, the third with the fourth, and so on, which
    keeps them independent.
    """

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.trials = 0
        self.counts: Counter[str] = Counter()
        self._pairs: Counter[tuple[str, str]] = Counter()
        self._unpaired: list[str] = []

    def add(self, labels: Sequence[str]) -> None:
        self.trials += len(labels)
        self.counts.update(labels)
        if len(self.counts) > 2 * MAX_OUTCOMES:
            raise InputError(f"the code gives more outcomes than the limit of {MAX_OUTCOMES:,}")
        pending = [*self._unpaired, *labels]
        if len(self._pairs) < 100 * MAX_OUTCOMES:
            self._pairs.update(zip(pending[::2], pending[1::2], strict=False))
        self._unpaired = pending[len(pending) // 2 * 2 :]

    def tests(self) -> list[Outcome]:
        """None can be run while nothing says what the chances should be."""
        expected = {name: p for name, p in (self.reading.expected or {}).items() if p}
        if not expected:
            return []
        return judged(TESTS, dict(self._evidence(expected)), lambda _: "needs more draws")

    def _evidence(self, expected: dict[str, Fraction]) -> Iterator[tuple[str, Evidence]]:
        if stray := next((name for name in self.counts if name not in expected), None):
            seen = f"{counted(self.counts[stray], 'time')} in {counted(self.trials, 'draw')}"
            yield (
                "outcome",
                Evidence(0.0, f"{self._words(stray)} comes up {seen}, and never should"),
            )
            return
        if len(expected) == 1:
            return
        chances = {name: float(chance) for name, chance in expected.items()}
        yield "outcome", (by_one := self._most_extreme(chances))
        if spread := self._spread(chances):
            yield (
                "outcomes",
                Evidence(min(1.0, 2 * chi_square_tail(*spread)), by_one.finding, spread),
            )
        if self._pairs:
            yield "serial", self._commonest_pair(chances)

    def _most_extreme(self, chances: dict[str, float]) -> Evidence:
        laws = {(self.counts[name], chance): name for name, chance in chances.items()}
        tail, (count, chance) = min((binomial_tail(k, self.trials, p), (k, p)) for k, p in laws)
        cell = Cell(0, 0, count, self.trials, chance, tail, len(chances))
        finding = cell.told(self._words(laws[count, chance]), "comes up", "draw")
        return Evidence(min(1.0, 2 * len(chances) * tail), finding)

    def _spread(self, chances: dict[str, float]) -> ChiSquare | None:
        """Rare outcomes share a cell."""
        cells = [[0.0, 0.0]]
        for name in sorted(chances, key=chances.__getitem__):
            if cells[-1][1] >= FEWEST_EXPECTED:
                cells.append([0.0, 0.0])
            cells[-1][0] += self.counts[name]
            cells[-1][1] += chances[name] * self.trials
        if cells[-1][1] < FEWEST_EXPECTED:
            cells[-2:] = [list(map(sum, zip(*cells[-2:], strict=True)))]
        statistic = sum((seen - due) ** 2 / due for seen, due in cells)
        return ChiSquare(statistic, len(cells) - 1) if len(cells) > 1 else None

    def _commonest_pair(self, chances: dict[str, float]) -> Evidence:
        pairs = self._pairs.total()
        laws = {(k, chances[a] * chances[b]): (a, b) for (a, b), k in self._pairs.items()}
        tail, law = min((binomial_at_least(k, pairs, max(p, 1e-300)), (k, p)) for k, p in laws)
        first, second = map(self._words, laws[law])
        finding = f"{second} comes right after {first} too often"
        return Evidence(min(1.0, len(chances) ** 2 * tail), finding)

    def _words(self, name: str) -> str:
        return item_words(self.reading, name)
