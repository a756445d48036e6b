"""What a proof hands back."""

from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import NamedTuple


class Stop(NamedTuple):
    """Where and why the proof could not go on."""

    line: int | None
    reason: str


class Fault(NamedTuple):
    """The line that causes a bias, and the mistake in it."""

    line: int
    reason: str


class StepSummary(NamedTuple):
    """One step of a chain. It is `even` if its outcomes are equally likely."""

    lines: tuple[int, ...]
    outcomes: int
    even: bool
    redraws: bool
    kind: str  # draw, library or keys


@dataclass(frozen=True)
class Conviction:
    """A proof that the orders of this many cards are not equally likely."""

    method: str  # too-little-randomness, divisibility, coin-toss, positions or enumeration
    cards: int
    sentence: str
    assumptions: tuple[str, ...]

    def to_json(self) -> dict[str, object]:
        return {**asdict(self), "assumptions": list(self.assumptions)}


@dataclass(frozen=True)
class Proof:
    """`uniform` is None where nothing is proved either way; `stopped` or `remark` then says why.

    `probabilities` has the orders of a small deck in lexicographic order. While `unresolved` is
    above 0, they and `total_variation` are lower bounds. `positions[card][position]` is exact at
    any size. `argument` is the counting that a conviction rests on, and `ways` its count. `fix` is
    the whole source with its `fault` mended, proved uniform, and `diff` shows the change.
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
    positions: list[list[float]] | None = None
    conviction: Conviction | None = None
    argument: str | None = None
    ways: int | None = None
    remark: str | None = None
    stopped: Stop | None = None
    steps: tuple[StepSummary, ...] = ()
    direction: str | None = None
    call: str | None = None
    notes: tuple[str, ...] = ()
    measure: str | None = None  # the size of a bias that matters, as a clause
    explanation: str | None = None  # why a proof of fairness holds
    fault: Fault | None = None
    fix: str | None = None
    diff: tuple[str, ...] = ()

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
            "positions": self.positions,
            "argument": self.argument,
            "measure": self.measure,
            "explanation": self.explanation,
            "remark": self.remark,
            "stopped": self.stopped and self.stopped._asdict(),
            "steps": [{**step._asdict(), "lines": list(step.lines)} for step in self.steps],
            "direction": self.direction,
            "call": self.call,
            "notes": list(self.notes),
            "fault": self.fault and self.fault._asdict(),
            "fix": self.fix,
            "diff": list(self.diff),
        }
