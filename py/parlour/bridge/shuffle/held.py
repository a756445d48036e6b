"""The objects that the page holds while a run or a log is tallied."""

from collections.abc import Generator, Iterator
from dataclasses import replace

from parlour.bridge.shuffle import views
from parlour.bridge.shuffle.untrusted import (
    MALFORMED,
    checked_proof,
    checked_reading,
    checked_ruling,
)
from parlour.bridge.shuffle.views import Json
from parlour.errors import InputError
from parlour.shuffle.gallery import source_of
from parlour.shuffle.lab import Run, ruling_of
from parlour.shuffle.loading import load
from parlour.shuffle.report.verdict import Report
from parlour.shuffle.sampling.orders import order_size
from parlour.shuffle.sampling.tally import Tally

Steps = Generator[Json, None, Json]


class Held:
    def __init__(self, tally: Tally | None, total: int) -> None:
        self._tally = tally
        self._latest = views.progress(0, total, False, None)
        self._report: Report | None = None

    def heatmaps(self) -> Steps:
        yield from self._count(everything=True)
        return views.pictures_with_counts(self._tally) if self._tally else {}

    def export(
        self, format: str, heatmap: str = "position", palette: str = "grey", name: str | None = None
    ) -> bytes:
        if self._report is None:
            raise InputError("there is nothing to export until the run has finished")
        return replace(self._report, name=name).export(format, heatmap, palette)

    def _count(self, *, everything: bool = False) -> Iterator[Json]:
        """The tally's heavy work. It brings no new picture, so it repeats the latest progress."""
        if tally := self._tally:
            for _ in tally.work(everything=everything):
                yield self._latest

    def _conclude(self, report: Report, tally: Tally) -> Json:
        self._report = report
        return views.report_view(report, tally)


class HeldRun(Held):
    def __init__(self, cards: object, trials: object, seed: object, reading: object = None) -> None:
        self._reading = None if reading is None else checked_reading(reading)
        size, names = (self._reading.cards, self._reading.names) if self._reading else (cards, None)
        self._run = Run(size, trials, seed, names)
        self._sampled: Report | None = None
        self._exact: Json | None = None
        super().__init__(self._run.tally, self._run.trials)

    def builtin(self, name: str) -> Steps:
        source = load(source_of(name), self._run.tally.cards, self._run.seed)
        for _ in self._run.sample(source):
            yield self._progress()
        return self._judged(self._run.report(source.reading, ruling=ruling_of(source)))

    def add(self, data: object = None) -> Steps:
        run = self._run
        room = (run.trials - run.tally.trials) * order_size(run.tally.cards)
        if not isinstance(data, bytes) or not 0 < len(data) <= room:
            raise InputError(MALFORMED)
        run.tally.add(data)
        yield from self._count()
        return self._progress()

    def reject(self, result: object = None) -> Json:
        if not isinstance(result, list) or self._run.finished:
            raise InputError(MALFORMED)
        self._run.tally.reject(["null" if item is None else item for item in result])
        return self._progress()

    def finish(self, ruling: object = None) -> Steps:
        yield from self._count(everything=True)
        checked = None if ruling is None else checked_ruling(ruling)
        return self._judged(self._run.report(self._reading, ruling=checked))

    def proved(self, exact: object) -> Json | None:
        """The report with this proof; or None, if the proof has come before the sample's end."""
        self._exact = checked_proof(exact, self._run.tally.cards)
        return None if self._sampled is None else self._judged(self._sampled)

    def _judged(self, sampled: Report) -> Json:
        self._sampled = sampled
        return self._conclude(sampled.with_proof(self._exact), self._run.tally)

    def _progress(self) -> Json:
        run = self._run
        if (run.tally.trials, run.finished) != (self._latest["done"], self._latest["finished"]):
            self._latest = views.progress(run.tally.trials, run.trials, run.finished, run.tally)
        return self._latest


class HeldLog(Held):
    def __init__(self, size: int, deck: str = "", reading: str = "") -> None:
        from parlour.shuffle.logs.reader import LogReader, check_size

        super().__init__(None, size)
        check_size(size)
        self._reader = LogReader(deck.strip(), reading)
        self._size, self._fed = size, 0

    def feed(self, data: bytes) -> Steps:
        self._reader.feed(data)
        self._fed += len(data)
        self._tally = self._reader.rows.tally if self._reader.rows else None
        yield from self._count()
        finished = self._reader.broken or self._fed >= self._size
        self._latest = views.progress(self._fed, self._size, finished, self._tally)
        return self._latest

    def finish(self) -> Steps:
        rows = self._reader.finish()
        self._tally = rows.tally
        yield from self._count(everything=True)
        return self._conclude(rows.report(), rows.tally)
