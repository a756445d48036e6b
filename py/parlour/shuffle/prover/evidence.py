"""What the searches found. Nothing follows from it until the real engine has agreed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import comb, factorial, prod
from typing import TypeAlias

from parlour.shuffle.prover import sentences
from parlour.shuffle.prover.machine.state import Search
from parlour.shuffle.prover.machine.values import Draw, Marker
from parlour.shuffle.prover.result import Proof, StepSummary, Stop
from parlour.shuffle.prover.search.enumeration import Ending
from parlour.shuffle.prover.search.loaded import Subject
from parlour.shuffle.prover.search.slots import Rearrangements
from parlour.shuffle.prover.search.trace import Trace

# What the real engine gives for a script: cards by number, an outcome, or None if the run fails.
Replayed: TypeAlias = Sequence[int] | str | Marker | None

MISMATCH = Marker("MISMATCH")  # the real engine asked for other draws than a script has
NEGLIGIBLE = Fraction(1, 2**40)  # about what the 53 bits of a float do to a shuffle of 512 cards
DISAGREES = Stop(None, "the real code does not do what the proof expects of it on the same draws")

_OPEN = Stop(None, "its steps show no bias, but neither do they add up to a proof of fairness")


@dataclass
class Evidence:
    subject: Subject
    stopped: Stop | None = None
    traces: list[Trace] = field(default_factory=list)
    unusual: Trace | None = None  # a run that draws too little
    witnesses: list[Trace] = field(default_factory=list)  # runs that show which card is which
    can_fail: bool = False
    searches: list[Search] = field(default_factory=list)
    chain: Rearrangements | None = None
    predicted: list[Ending] = field(default_factory=list)  # by the chain, for each trace
    direction: str | None = None
    distance: Fraction | None = None  # an upper bound on the total variation from uniform
    heatmap: tuple[list[list[float]], float] | None = None
    kept: list[Fraction] | None = None  # each starting slot's chance to be in a selection
    endings: dict[Ending, Fraction] | None = None
    outcomes: int = 0
    ways: int | None = None  # every run's probability is a multiple of 1 / ways
    coin: int | None = None
    work: int = 0  # the instructions that all of this took

    @property
    def runs(self) -> list[Trace]:
        return [*self.traces, *filter(None, [self.unusual]), *self.witnesses]

    @property
    def scripts(self) -> list[list[Draw]]:
        """The draws to replay in the real engine."""
        return [run.script for run in self.runs]

    @cached_property
    def fair(self) -> dict[str, Fraction]:
        return self.subject.reading.fair_chances()

    @cached_property
    def results(self) -> int:
        """How many equally likely results a fair draw has; 1 where they are not equally likely."""
        reading = self.subject.reading
        copies = Counter(reading.names or ()).values()
        if reading.gives == "order":
            return factorial(reading.cards) // prod(map(factorial, copies))
        is_plain = reading.gives == "selection" and max(copies, default=1) == 1
        return comb(reading.cards, reading.drawn) if is_plain else 1

    @property
    def tie(self) -> float:
        return max((search.tie for search in self._searches), default=0.0)

    @property
    def long_seed(self) -> int | None:
        return next((s.long_seed for s in self._searches if s.long_seed is not None), None)

    @property
    def sources(self) -> list[str]:
        return list(dict.fromkeys(name for search in self._searches for name in search.sources))

    @property
    def reals(self) -> set[str]:
        return {draw.source for run in self.runs for draw in run.script if draw.count is None}

    @property
    def is_mixed(self) -> bool:
        """Whether the chain is shown to be uniform."""
        return bool(self.direction) and not self.tie

    @property
    def seems_uniform(self) -> bool:
        """For sifting many edits. The real engine has not agreed, so it is no claim."""
        reading = self.subject.reading
        if self.is_mixed and self.chain and len(self.chain.start) == reading.cards:
            return True
        if reading.gives != "outcome":
            return set((self.endings or {}).values()) == {Fraction(1, self.results)}
        given = sorted(filter(None, (self.endings or {}).values()))
        wanted = sorted(filter(None, (reading.expected or {}).values()))
        gaps = (abs(a - b) for a, b in zip(given, wanted, strict=True))
        return len(given) == len(wanted) > 0 and sum(gaps) < NEGLIGIBLE

    @property
    def assumptions(self) -> tuple[str, ...]:
        kinds = {step.kind for step in self.chain.steps} if self.chain else set()
        has_seed = self.long_seed is not None
        said = sentences.assumptions(
            self.subject.reading, self.sources, self.reals, kinds, has_seed
        )
        names = [name for search in self._searches for name in search.assumed]
        unseen = [
            *dict.fromkeys([*names, *map(sentences.stand_in, self.subject.reading.stand_ins)])
        ]
        return (*said, sentences.unseen(unseen)) if unseen else said

    def nothing(self, stop: Stop | None = None) -> Proof:
        """A proof that claims nothing."""
        stop = stop or self.stopped or _OPEN
        summaries = tuple(
            StepSummary(s.lines, len(s.weights), len(set(s.weights)) == 1, s.redraws, s.kind)
            for s in (self.chain.steps if self.chain else ())
        )
        cards = self.subject.reading.cards
        return Proof(cards, None, sentences.nothing(stop), stopped=stop, steps=summaries)

    @property
    def _searches(self) -> list[Search]:
        return [*self.searches, *(run.search for run in self.runs)]
