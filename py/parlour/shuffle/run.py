"""The one run, for the page, the terminal and the library: a sample, a proof, and then a fix."""

from contextlib import suppress
from dataclasses import replace
from typing import Literal, TypeAlias

from parlour.errors import InputError
from parlour.shuffle import limits
from parlour.shuffle.code import Code
from parlour.shuffle.languages.protocol import Dealt, Job
from parlour.shuffle.prover.result import Proof, Stop
from parlour.shuffle.reading import Misdeal, Outcomes, Reading
from parlour.shuffle.report.samples import DealSample, DrawSample, Sample
from parlour.shuffle.report.verdict import Report
from parlour.shuffle.sampling.deals import Deal
from parlour.shuffle.sampling.outcomes import OutcomeTally
from parlour.shuffle.sampling.tally import Tally

Stage: TypeAlias = Literal["sample", "proof", "fix", "done"]


class Run:
    """The number of trials is fixed beforehand, and they are judged once, when all are in.

    Between two of its `steps`, `stage`, `tally` and `report` say how far it has come.
    """

    def __init__(self, code: Code, trials: object, seed: object) -> None:
        self._code = code
        self.trials, self.seed = limits.trial_count(trials), limits.seed_number(seed)
        self.stage: Stage = "sample"
        self.tally: Tally | OutcomeTally | None = None
        self.report: Report | None = None

    def steps(self) -> Job[Report]:
        """It yields whatever the code does."""
        reading = yield from self._code.read()
        sample = yield from self._sample(reading)
        report = Report(sample, self.seed, notes=reading.notes, call=reading.call)
        report = replace(report, reading=reading.sentence, gives=reading.gives)
        if reading.gives != "order":
            report = replace(report, expected=reading.fair_chances() or None)
        else:
            with suppress(InputError):
                report = replace(report, ruling=(yield from self._code.rule()))
        yield from self._reach("proof", report)
        try:
            proof = yield from self._code.prove()
        except InputError as error:
            proof, report = None, report.with_stop(Stop(error.line, error.message.rstrip(".")))
        report = report.with_proof(proof) if proof else report
        if proof and report.verdict in ("biased", "broken"):
            yield from self._reach("fix", report)
            try:
                report = replace(report, exact=(yield from mended(report.exact, self._code)))
            except InputError as error:
                stopped = f"The search for a fix stopped: {error.message.rstrip('.')}."
                report = replace(report, notes=(*report.notes, stopped))
        yield from self._reach("done", report)
        return report

    def _reach(self, stage: Stage, report: Report) -> Job[None]:
        self.stage, self.report = stage, report
        yield None

    def _sample(self, reading: Reading) -> Job[Sample]:
        if reading.gives == "outcome":
            self.tally = draws = OutcomeTally(reading)
            while draws.trials < self.trials:
                dealt = yield from self._code.deal(self.trials - draws.trials)
                assert isinstance(dealt, Outcomes)
                draws.add(dealt.labels)
                yield None
            return DrawSample.of(draws)
        self.tally = tally = Tally(reading.cards, deal=_deal_of(reading))
        while tally.broken is None and tally.trials < self.trials:
            _add(tally, (yield from self._code.deal(self.trials - tally.trials)))
            yield None
            yield from tally.work()
        yield from tally.work(everything=True)
        return DealSample.of(tally)


def mended(proof: Proof, code: Code) -> Job[Proof]:
    """The proof with the faulty line and a fix, as far as they are found."""
    return replace(proof, **(yield from code.repair())._asdict())


def _deal_of(reading: Reading) -> Deal:
    """A selection is a hand whose order does not count."""
    whole = Deal.whole(reading.cards, reading.names)
    if reading.gives == "order":
        return whole
    hands = [range(reading.drawn)] if reading.drawn > 1 else []
    return replace(whole, shown=reading.drawn, sorted_hands=hands)


def _add(tally: Tally, dealt: Dealt) -> None:
    if isinstance(dealt, Misdeal):
        tally.reject(dealt.items)
    else:
        assert isinstance(dealt, bytes)
        tally.add(dealt)
