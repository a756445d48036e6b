"""The one result of a run, from which the page, the terminal and the JSON are drawn."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from parlour.errors import Question
from parlour.shuffle.prover.result import Claim, Fault, Proof, Stop, spelt_out
from parlour.shuffle.reading import Gives
from parlour.shuffle.report import pictures
from parlour.shuffle.report.chances import Table, of_items, question_about
from parlour.shuffle.report.heatmap import chosen
from parlour.shuffle.report.ruling import Ruling
from parlour.shuffle.report.samples import DealSample, Sample
from parlour.shuffle.sampling.battery import LEVEL, Outcome
from parlour.shuffle.sampling.counts import Matrix
from parlour.shuffle.sampling.orders import Breakage
from parlour.shuffle.sampling.tally import Tally

FORMATS = ("png", "svg", "csv", "json")
# A fair shuffle fails a test this badly once in a billion runs. A wrong assumption is likelier.
_BEYOND_CHANCE = 1e-9
_CONTRADICTED = Stop(
    None, "the sample is far from what the proof expects, so something that it assumes is false"
)
_NO_PROOF = Proof(0, None, Claim("", ""))

_ADVICE = (
    "Use your language's own shuffle, or Fisher-Yates: from the last position down, swap position "
    "i with a uniform choice of 0 to i, drawn from a generator that is seeded once and well."
)
_BY_CHANCE = "One of the tests of the sample failed, as it does now and then by chance."
_EXACT_FIGURE = "The verdict's figure is exact: it comes from every outcome of every draw."


@dataclass(frozen=True, repr=False)
class Report:
    """What a run showed. `verdict` is `no-bias-found`, `biased` or `broken`.

    A report is true just when no bias was found. `reading` says in a sentence how the input was
    taken, and `call` is the line that ran the code. `exact` is all that the prover found.
    `log_reading` can be given back to `judge_log`.
    """

    sample: Sample
    seed: int | None = None
    exact: Proof = _NO_PROOF
    ruling: Ruling | None = None
    notes: Sequence[str] = ()
    call: str | None = None
    gives: Gives = "order"
    expected: dict[str, Fraction] | None = None
    reading: str | None = None
    log_reading: str | None = None
    name: str | None = None  # the shuffle's, for its pictures

    def __bool__(self) -> bool:
        return self.verdict == "no-bias-found"

    def __repr__(self) -> str:
        return f"<Report: {self.sentence}>"

    def with_proof(self, proof: Proof) -> "Report":
        """A sample that is broken, or far from what a proof of fairness expects, overrules it."""
        if proof.uniform or proof.is_near_uniform:
            is_far = any(test.p is not None and test.p < _BEYOND_CHANCE for test in self.tests)
            if is_far or self.broken:
                return self.with_stop(_CONTRADICTED)
        return replace(self, exact=_NO_PROOF if self.broken else proof)

    def with_stop(self, stop: Stop) -> "Report":
        return replace(self, exact=replace(_NO_PROOF, stopped=stop))

    @property
    def cards(self) -> int:
        return self.sample.cards

    @property
    def trials(self) -> int:
        return self.sample.trials

    @property
    def tests(self) -> Sequence[Outcome]:
        return self.sample.tests

    @property
    def broken(self) -> Breakage | None:
        return self.sample.broken

    @property
    def counts(self) -> Matrix:
        """`counts[card][position]`, of what was seen: equal cards share a row, and the positions
        of a sorted hand share a column.
        """
        return self.sample.counts

    @property
    def names(self) -> list[str]:
        """The name of each row of `counts`."""
        return self.sample.names

    @property
    def smallest_visible_bias(self) -> float | None:
        """How many times too often a card must end in one position to be caught 9 times in 10."""
        return self.sample.smallest_visible_bias

    @property
    def proved(self) -> bool:
        return self.exact.uniform is False

    @property
    def uniform(self) -> bool | None:
        """True if it is proved fair, False if a bias is proved, else None."""
        return self.exact.uniform

    @property
    def positions(self) -> list[list[float]] | None:
        """`positions[card][position]`: the exact probabilities, where they are known."""
        return self.exact.positions

    @property
    def chances(self) -> dict[str, Fraction] | None:
        """Each outcome's exact chance, or each card's to be in the selection."""
        return self.exact.chances

    @property
    def fault(self) -> Fault | None:
        return self.exact.fault

    @property
    def fix(self) -> str | None:
        """The whole source, repaired and proved fair."""
        return self.exact.fix

    @property
    def diff(self) -> Sequence[str]:
        """The hunks of a unified diff from the source to `fix`."""
        return self.exact.diff

    @property
    def assumptions(self) -> Sequence[str]:
        """What a proof takes for granted, whether of fairness or of bias."""
        return self.exact.assumptions

    @property
    def rule(self) -> str | None:
        return self.ruling.verdict if self.ruling else None

    @property
    def is_conclusive(self) -> bool:
        """False if there were too few trials to say, and no proof."""
        return not self or self._is_cleared or self.trials >= self.sample.trials_needed

    @property
    def question(self) -> Question | None:
        """Where nothing says what chances a single draw should have, there is no verdict."""
        if self.gives != "outcome" or self.expected or self.proved:
            return None
        return question_about(self.chances or dict.fromkeys(self.names), self.sentence)

    @property
    def verdict(self) -> str | None:
        if self.broken:
            return "broken"
        if self.proved or self._failures:
            return "biased"
        return None if self.gives == "outcome" and not self.expected else "no-bias-found"

    @property
    def table(self) -> Table | None:
        if self.gives == "order" or not self.trials:
            return None
        seen = {n: sum(row) / self.trials for n, row in zip(self.names, self.counts, strict=True)}
        subject = "Outcome" if self.gives == "outcome" else "Item"
        return of_items(subject, self.chances, self.expected, seen)

    @property
    def _is_cleared(self) -> bool:
        return bool(self.uniform) or self.exact.is_near_uniform

    @property
    def _failures(self) -> list[Outcome]:
        """None count against a proof: a fair shuffle fails a test now and then, by chance."""
        return [] if self._is_cleared else [test for test in self.tests if test.failed]

    @property
    def claim(self) -> Claim:
        exact, sample = self.exact, self.sample
        if self.broken:
            return Claim("Broken", f": {self.broken.text}.")
        if exact.measure:
            return Claim("Biased", f": {exact.measure}.")
        if self._failures:
            among = "" if self.gives == "selection" else sample.qualification
            # A card that keeps its place makes deals repeat, and is then the better thing to tell.
            rivals = self._failures[: 1 + (self._failures[0].key == "repeats")]
            told = min(rivals, key=lambda test: test.p or 0)
            return Claim("Biased", f": {told.finding}{among}.")
        if self.proved or self._is_cleared or (exact.chances and not self.verdict):
            return exact.claim
        if not self.verdict:
            return Claim("Counted", f" {sample.description}, with {self.cards:,} outcomes.")
        if self.trials < sample.trials_needed:
            return Claim("Too few trials to say", f": no bias found in {sample.description}.")
        return Claim("No bias found", f" in {sample.description}.")

    @property
    def sentence(self) -> str:
        return str(self.claim)

    @property
    def details(self) -> list[str]:
        """What follows the sentence: how much it can be trusted, and what to do."""
        exact = self.exact
        if self.broken:
            whole = "A shuffle must give back every card exactly once."
            return [
                whole if self.gives == "order" else "No card may be drawn twice, or go missing."
            ]
        if self._is_cleared:
            alarm = _BY_CHANCE if any(test.failed for test in self.tests) else None
            return list(filter(None, [exact.explanation, alarm]))
        unproved = [_no_proof(exact.stopped)] if exact.stopped else []
        if self.verdict != "biased":
            return [*filter(None, [exact.remark, self.verdict and self.sample.power]), *unproved]
        advice = [_ADVICE] * (self.gives == "order" and not (exact.fix or exact.advice))
        return [*[_EXACT_FIGURE] * bool(exact.measure), self._weight(), *unproved, *advice]

    @property
    def argument(self) -> str | None:
        """The part of a proof of bias that is too heavy for the verdict."""
        argument = self.exact.argument or self.exact.sentence
        return argument if self.proved and not self.chances and argument != self.sentence else None

    def _weight(self) -> str:
        if not self._failures:
            return f"The sample of {self.sample.description} does not show it."
        run = sum(test.p is not None for test in self.tests)
        return (
            f"It failed {len(self._failures)} of {run} tests. Fair code fails any of them "
            f"in at most 1 run in {1 / LEVEL:.0f}."
        )

    def to_json(self) -> dict[str, Any]:
        plain = "verdict proved sentence details cards trials seed rule call gives reading uniform"
        plain += " positions fix diff assumptions log_reading names counts smallest_visible_bias"
        exact, question = self.exact, self.question
        proof = {"method": exact.method, "cards": exact.cards, "assumptions": exact.assumptions}
        return {
            **{name: getattr(self, name) for name in plain.split()},
            **{name: getattr(exact, name) for name in ("caveat", "remark", "advice")},
            "fault": self.fault and self.fault._asdict(),
            "chances": spelt_out(self.chances),
            "expected": spelt_out(self.expected),
            "question": question and question.message,
            "enough_trials": self.trials >= self.sample.trials_needed,
            "level": LEVEL,
            "tests": [{**t._asdict(), "failed": t.failed, "p_text": t.p_text} for t in self.tests],
            "broken": self.broken._asdict() if self.broken else None,
            "proof": {**proof, "sentence": exact.argument or exact.sentence}
            if self.proved
            else None,
            "ruling": self.ruling and self.ruling.to_json(),
            "notes": list(self.notes),
            **self.sample.to_json(),
        }

    def export(self, format: str, heatmap: str = "position", palette: str = "grey") -> bytes:
        """A file: the whole report as `json`, or one heatmap as `png`, `svg` or `csv`."""
        title = self.name or self.call
        match chosen(format, FORMATS, "format"):
            case "png":
                return pictures.png(self.sample.heatmap(heatmap), palette, title)
            case "svg":
                return pictures.svg(self.sample.heatmap(heatmap), palette, title).encode()
            case "csv":
                return self.sample.csv(heatmap).encode()
        return json.dumps(self.to_json()).encode() + b"\n"


def report_on(tally: Tally, **context: Any) -> Report:
    """Judge a finished tally. `context` is the rest of the report."""
    return Report(DealSample.of(tally), **context)


def report_on_log(
    tally: Tally, sentence: str, reading: str, notes: Sequence[str], name: str | None = None
) -> Report:
    return report_on(tally, reading=sentence, log_reading=reading, notes=notes, name=name)


def _no_proof(stop: Stop) -> str:
    return f"The proof stopped{f' at line {stop.line}' if stop.line else ''}: {stop.reason}."
