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


class Claim(NamedTuple):
    """A sentence, with the words that it leads with kept apart."""

    lead: str
    rest: str

    def __str__(self) -> str:
        return self.lead + self.rest


class StepSummary(NamedTuple):
    """One step of a chain. It is `even` if its outcomes are equally likely."""

    lines: tuple[int, ...]
    outcomes: int
    even: bool
    redraws: bool
    kind: str  # draw, library, keys or symmetry


@dataclass(frozen=True)
class Conviction:
    """A proof that the results do not have the chances that they should."""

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
    any size. `chances` has each outcome of a single draw, or each card's chance to be in a
    selection, and `expected` what they should be. `argument` is the counting behind a bias. `fix`
    is the whole source with its `fault` mended, proved fair, and `diff` shows the change.
    """

    cards: int
    uniform: bool | None
    claim: Claim
    method: str | None = None
    assumptions: tuple[str, ...] = ()
    probabilities: tuple[Fraction, ...] | None = None
    total_variation: Fraction | None = None
    unresolved: Fraction = Fraction(1)
    broken: Fraction = Fraction(0)
    positions: list[list[float]] | None = None
    chances: dict[str, Fraction] | None = None
    expected: dict[str, Fraction] | None = None
    conviction: Conviction | None = None
    argument: str | None = None
    remark: str | None = None  # a flaw that is no larger than the platform's own
    is_near_uniform: bool = False  # it is proved to have no other
    stopped: Stop | None = None
    steps: tuple[StepSummary, ...] = ()
    direction: str | None = None
    call: str | None = None
    notes: tuple[str, ...] = ()
    measure: str | None = None  # the size of a bias that matters, as a clause
    caveat: str | None = None  # what a proof of fairness takes the generator for
    explanation: str | None = None  # why a proof of fairness holds
    fault: Fault | None = None
    fix: str | None = None
    diff: tuple[str, ...] = ()
    advice: str | None = None  # what to do about a fault that has no safe fix

    @property
    def sentence(self) -> str:
        return str(self.claim)

    def to_json(self) -> dict[str, object]:
        plain = "cards uniform sentence method positions argument measure caveat explanation remark"
        plain += " direction call fix advice"
        orders, distance = self.probabilities, self.total_variation
        return {
            **{name: getattr(self, name) for name in plain.split()},
            "assumptions": list(self.assumptions),
            "probabilities": None if orders is None else list(map(str, orders)),
            "total_variation": None if distance is None else str(distance),
            "unresolved": str(self.unresolved),
            "broken": str(self.broken),
            "chances": spelt_out(self.chances),
            "expected": spelt_out(self.expected),
            "stopped": self.stopped and self.stopped._asdict(),
            "steps": [{**step._asdict(), "lines": list(step.lines)} for step in self.steps],
            "notes": list(self.notes),
            "fault": self.fault and self.fault._asdict(),
            "diff": list(self.diff),
        }


def spelt_out(chances: dict[str, Fraction] | None) -> dict[str, str] | None:
    return None if chances is None else {name: str(chance) for name, chance in chances.items()}
