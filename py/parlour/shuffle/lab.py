"""The library's ways to a report."""

from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

from parlour._steps import finish
from parlour.shuffle import limits
from parlour.shuffle.code import LoadedCode
from parlour.shuffle.decks import Expect
from parlour.shuffle.loading import Deck, Shuffle, load, name_of
from parlour.shuffle.report.verdict import Report, report_on_log
from parlour.shuffle.run import Run

if TYPE_CHECKING:
    from parlour.shuffle.logs.pieces import Log


def judge(
    shuffle: Shuffle,
    cards: int = limits.CARDS,
    trials: int = limits.TRIALS,
    seed: int = limits.SEED,
    *,
    call: str | None = None,
    deck: Deck | None = None,
    gives: str | None = None,
    expect: Expect | None = None,
) -> Report:
    """Test a shuffle or a draw: a built-in's name, Python source, a file, a function or a class.

    `call` is a line that runs the code, given `deck`, `rng` and `seed`. Without it one is
    proposed, and `report.call` shows which. `deck` lists the cards to deal, if not the code's own
    or 0 to n-1. `gives` is "order", "selection" or "outcome", and `expect` has the outcomes of a
    single draw with their weights; both are worked out where they can be. There is no sandbox.

    >>> report = judge("def mix(pile, rng): rng.shuffle(pile)", trials=500)
    >>> report.call, report.verdict
    ('mix(deck, rng)', 'no-bias-found')
    """
    trials = limits.trial_count(trials)
    source = load(shuffle, cards, seed, call=call, deck=deck, gives=gives, expect=expect)
    with closing(source):
        report = finish(Run(LoadedCode(source), trials, seed).steps())
    if question := report.question:
        raise question
    return replace(report, name=name_of(shuffle))


def assert_fair(
    shuffle: Shuffle | Report,
    cards: int = limits.CARDS,
    trials: int = limits.TRIALS,
    seed: int = limits.SEED,
    *,
    call: str | None = None,
    deck: Deck | None = None,
    gives: str | None = None,
    expect: Expect | None = None,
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
        report = judge(
            shuffle, cards, trials, seed, call=call, deck=deck, gives=gives, expect=expect
        )
    if not (report and report.is_conclusive):
        fault = report.fault and f"Line {report.fault.line}: {report.fault.reason}"
        lines = [
            report.sentence,
            report.reading,
            fault,
            report.exact.advice,
            *report.diff,
            *report.details,
        ]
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
    return report_on_log(*reader.finish(), pieces.name)
