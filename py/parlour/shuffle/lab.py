"""From a source of shuffles to a report."""

import io
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, BinaryIO

from parlour.errors import InputError
from parlour.shuffle import limits
from parlour.shuffle.report.verdict import Report, report_on
from parlour.shuffle.sampling.tally import Tally
from parlour.shuffle.sources.gallery import source_of
from parlour.shuffle.sources.runner import Runner, Shuffle, Stray


class Run:
    """A number of trials that is fixed beforehand, and judged once, when all are in."""

    def __init__(self, cards: object, trials: object, seed: object) -> None:
        self.tally = Tally(limits.card_count(cards))
        self.trials = limits.trial_count(trials)
        self.seed = limits.seed_number(seed)

    @property
    def finished(self) -> bool:
        return self.tally.broken is not None or self.tally.trials == self.trials

    def sample(
        self, shuffle: str | Shuffle, names: Mapping[str, object] | None = None
    ) -> Iterator[None]:
        """Deal the trials, pausing after each short step."""
        runner = Runner(shuffle, self.tally.cards, self.seed, names)
        while not self.finished:
            dealt = runner.deal(self.trials - self.tally.trials)
            if isinstance(dealt, Stray):
                self.tally.reject(dealt.items)
            else:
                self.tally.add(dealt)
            yield
            yield from self.tally.work(everything=self.finished)

    def report(self, **context: Any) -> Report:
        if not self.finished:
            raise InputError("the run was cut short, so there is no verdict")
        return report_on(self.tally, seed=self.seed, **context)

    def report_with_proofs(self, source: str) -> Report:
        from parlour.shuffle.proof import convict
        from parlour.shuffle.rule import judge_rule

        cards = self.tally.cards
        conviction = None if self.tally.broken else convict(source, cards)
        proof = conviction.to_json() if conviction else None
        return self.report(proof=proof, ruling=judge_rule(source, cards).to_json())


def judge(
    shuffle: str | Shuffle,
    cards: int = limits.CARDS,
    trials: int = limits.TRIALS,
    seed: int = limits.SEED,
) -> Report:
    """Test a function, Python source, or the built-in shuffle of that name.

    Source is run as it is, with no sandbox; it also gets the proofs and the puzzle's ruling.
    """
    if isinstance(shuffle, str) and shuffle.replace("-", "").isalnum():
        shuffle = source_of(shuffle)
    run = Run(cards, trials, seed)
    for _ in run.sample(shuffle):
        pass
    return run.report_with_proofs(shuffle) if isinstance(shuffle, str) else run.report()


def judge_log(log: str | bytes | BinaryIO, deck: str | Sequence[object] | None = None) -> Report:
    """Test a log, given as its text, its bytes or an open binary file.

    `deck` lists the cards in their starting order; without it they are sorted naturally.
    """
    from parlour.shuffle.sources.logs.reader import LogReader

    reader = LogReader(deck)
    if isinstance(log, str):
        log = log.encode(errors="replace")
    stream = io.BytesIO(log) if isinstance(log, bytes) else log
    for _ in reader.pull(stream):
        pass
    return reader.finish().report()
