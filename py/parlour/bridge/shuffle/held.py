"""The objects that the page holds while a run or a log is tallied."""

from collections.abc import Generator, Iterator
from dataclasses import replace

from parlour.bridge.shuffle import views
from parlour.bridge.shuffle.views import Json
from parlour.errors import InputError
from parlour.shuffle.report.verdict import Report, report_on_log
from parlour.shuffle.sampling.tally import Tally

Steps = Generator[Json, None, Json]


class Held:
    def __init__(self, tally: Tally | None, total: int) -> None:
        self._tally = tally
        self._latest = views.progress(0, total, False, None)
        self._report: Report | None = None

    def heatmaps(self) -> Steps:
        yield from self._count(everything=True)
        return views.pictures_with_counts(self._tally)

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
        return views.report_view(report, views.pictures_with_counts(tally))


class HeldLog(Held):
    def __init__(self, size: int, deck: str = "", reading: str = "", encoding: str = "") -> None:
        from parlour.shuffle.logs.reader import LogReader, check_size

        super().__init__(None, size)
        check_size(size)
        self._reader = LogReader(deck.strip(), reading, encoding)
        self._size, self._fed = size, 0

    def feed(self, data: bytes) -> Steps:
        self._reader.feed(data)
        self._fed += len(data)
        self._tally = self._reader.tally
        yield from self._count()
        finished = self._reader.broken or self._fed >= self._size
        self._latest = views.progress(self._fed, self._size, finished, self._tally)
        return self._latest

    def finish(self) -> Steps:
        for _ in self._reader.finishing():
            yield self._latest
        log = self._reader.finish()
        self._tally = log.tally
        yield from self._count(everything=True)
        return self._conclude(report_on_log(*log), log.tally)
