"""From a source of shuffles to a report."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from parlour._steps import finish
from parlour.errors import InputError
from parlour.shuffle import limits
from parlour.shuffle.languages.javascript.script import Json
from parlour.shuffle.languages.protocol import Source
from parlour.shuffle.languages.python.source import PythonSource
from parlour.shuffle.loading import Deck, Shuffle, load, name_of
from parlour.shuffle.reading import Misdeal, Outcomes, Reading
from parlour.shuffle.report.verdict import Report, report_on
from parlour.shuffle.sampling.tally import Tally

if TYPE_CHECKING:
    from parlour.shuffle.logs.pieces import Log


class Run:
    """A number of trials that is fixed beforehand, and judged once, when all are in."""

    def __init__(
        self, cards: object, trials: object, seed: object, names: Sequence[str] | None = None
    ) -> None:
        self.tally = Tally(limits.card_count(cards), names)
        self.trials = limits.trial_count(trials)
        self.seed = limits.seed_number(seed)

    @property
    def finished(self) -> bool:
        return self.tally.broken is not None or self.tally.trials == self.trials

    def sample(self, source: Source) -> Iterator[None]:
        """Deal the trials, pausing after each short step."""
        while not self.finished:
            dealt = finish(source.deal(self.trials - self.tally.trials))
            assert not isinstance(dealt, Outcomes)
            if isinstance(dealt, Misdeal):
                self.tally.reject(dealt.items)
            else:
                self.tally.add(dealt)
            yield
            yield from self.tally.work(everything=self.finished)

    def report(self, reading: Reading | None = None, **context: Any) -> Report:
        """The verdict on the sample. `context` is the rest of the report."""
        if not self.finished:
            raise InputError("the run was cut short, so there is no verdict")
        if reading:
            context |= {"call": reading.call, "reading": reading.sentence, "notes": reading.notes}
        return report_on(self.tally, seed=self.seed, **context)


def ruling_of(source: Source) -> Json | None:
    """What the no-variables rule says of Python source, as JSON."""
    from parlour.shuffle.rule import ruling_on

    if isinstance(source, PythonSource) and source.text is not None:
        return ruling_on(source.program).to_json()
    return None


def proof_of(source: Source) -> Generator[object, None, Json]:
    """The proof that comes with every run, as JSON. It yields its progress."""
    from parlour.shuffle.exact import proving
    from parlour.shuffle.prover.analysis import USUAL

    return (yield from proving(source, effort=USUAL, repair=False)).to_json()


def repair_of(source: Source) -> Generator[object, None, Json]:
    """The `fault`, `fix` and `diff` of a shuffle that has failed. It yields now and then."""
    from parlour.shuffle.repair import repairing

    return (yield from repairing(source)).to_json()


def sampled(source: Source, trials: object, seed: object, show: Callable[[Run], object]) -> Report:
    """Sample loaded code, and `show` the run after each short step."""
    run = Run(source.reading.cards, trials, seed, source.reading.names)
    for _ in run.sample(source):
        show(run)
    return run.report(source.reading, ruling=ruling_of(source))


def examining(sample: Report, source: Source) -> Iterator[Report]:
    """The report so far, again and again, as it gets its proof and then any fix that it needs."""
    yield sample
    if source.text is None:
        return
    exact = yield from _with(sample, proof_of(source))
    yield (report := sample.with_proof(exact))
    if not report:
        yield sample.with_proof(exact | (yield from _with(report, repair_of(source))))


def _with(report: Report, job: Generator[object, None, Json]) -> Generator[Report, None, Json]:
    """The job, yielding the report in place of its progress."""
    while True:
        try:
            next(job)
        except StopIteration as done:
            return dict(done.value)
        yield report


def judge(
    shuffle: Shuffle,
    cards: int = limits.CARDS,
    trials: int = limits.TRIALS,
    seed: int = limits.SEED,
    *,
    call: str | None = None,
    deck: Deck | None = None,
) -> Report:
    """Test a shuffle: a built-in's name, Python source, a file, a function or a class.

    `call` is a line that runs the code, given `deck`, `rng` and `seed`. Without it one is
    proposed, and `report.call` shows which. `deck` lists the cards to deal, if not the code's own
    or 0 to n-1. Code runs with no sandbox. Source and files also get the proofs and the ruling.

    >>> report = judge("def mix(pile, rng): rng.shuffle(pile)", trials=500)
    >>> report.call, report.verdict
    ('mix(deck, rng)', 'no-bias-found')
    """
    trials = limits.trial_count(trials)
    with closing(load(shuffle, cards, seed, call=call, deck=deck)) as source:
        *_, report = examining(sampled(source, trials, seed, show=lambda _: None), source)
    return replace(report, name=name_of(shuffle))


def assert_fair(
    shuffle: Shuffle | Report,
    cards: int = limits.CARDS,
    trials: int = limits.TRIALS,
    seed: int = limits.SEED,
    *,
    call: str | None = None,
    deck: Deck | None = None,
) -> Report:
    """For a test suite: raise AssertionError unless the shuffle passes, with enough trials to say.

    It takes what `judge` takes, or a report, such as a log's. It gives the report.

    >>> assert_fair("sattolo", cards=5, trials=1000)
    Traceback (most recent call last):
    AssertionError: ...
    """
    __tracebackhide__ = True  # pytest then points at the caller's line
    if isinstance(shuffle, Report):
        report = shuffle
    else:
        report = judge(shuffle, cards, trials, seed, call=call, deck=deck)
    if not (report and report.is_conclusive):
        fault = "Line {line}: {reason}".format_map(report.fault) if report.fault else None
        lines = [report.sentence, report.reading, fault, *report.diff, *report.details]
        raise AssertionError("\n".join(filter(None, lines)))
    return report


def judge_log(log: "Log", deck: Deck | None = None, reading: object = None) -> Report:
    """Test a log: its path, text or bytes, an open file, or any iterable of orders.

    `deck` lists the cards in their starting order; without it they are sorted naturally.
    `reading` says how to read it, as in `"field=deck; cards=52"`; what it leaves open is worked
    out. `report.log_reading` is the whole of it, and an unclear log raises a Question.

    >>> judge_log('{"seed": 7, "deck": [2, 0, 1]}\\n{"seed": 8, "deck": [1, 0, 2]}').log_reading
    'layout=lists; field=deck; cards=3'
    """
    from parlour.shuffle.logs.pieces import pieces_of
    from parlour.shuffle.logs.reader import LogReader

    pieces = pieces_of(log)
    reader = LogReader(deck, reading, are_orders=pieces.are_orders)
    for _ in reader.pull(pieces.data):
        pass
    return reader.finish().report(pieces.name)
