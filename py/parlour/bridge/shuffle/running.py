"""A run as the page holds it. The page only carries its requests to the sandbox, and draws."""

from collections.abc import Iterator

from parlour.bridge.shuffle import views
from parlour.bridge.shuffle.held import Held
from parlour.bridge.shuffle.sandboxed import Request, SandboxedCode
from parlour.bridge.shuffle.views import Json
from parlour.errors import InputError
from parlour.shuffle.code import LoadedCode
from parlour.shuffle.gallery import source_of
from parlour.shuffle.languages.protocol import Job
from parlour.shuffle.limits import card_count
from parlour.shuffle.loading import load
from parlour.shuffle.run import Run
from parlour.shuffle.sampling.tally import Tally


class HeldRun(Held):
    """Of a built-in, which runs here, or else of the code in a sandbox."""

    def __init__(self, cards: int, trials: object, seed: int, builtin: str | None = None) -> None:
        self._sandboxed = SandboxedCode()
        local = builtin and LoadedCode(load(source_of(builtin), card_count(cards), seed))
        self._run = Run(local or self._sandboxed, trials, seed)
        self._steps: Iterator[object] = self._run.steps()
        self._stage = self._run.stage
        self._pictures: Json = {}
        super().__init__(None, self._run.trials)

    def advance(self, data: bytes = b"", failure: str | None = None) -> Job[Json]:
        """Go on with the sandbox's reply, as far as the next request or the end.

        It yields the sample's progress, each new report, and then the progress of proof and fix.
        """
        self._sandboxed.reply = data if failure is None else InputError(failure)
        for step in self._steps:
            if isinstance(step, Request):
                return {"request": step.arguments, "optional": step.is_optional}
            yield self._news(step)
        return {}

    def _news(self, step: object) -> Json | float:
        run = self._run
        self._tally = run.tally if isinstance(run.tally, Tally) else None
        if run.report is not None and run.stage != self._stage:
            self._stage, self._report = run.stage, run.report
            self._pictures = self._pictures or views.pictures_with_counts(self._tally)
            return {"stage": run.stage, "report": views.report_view(run.report, self._pictures)}
        if run.report is not None:
            return step if isinstance(step, float) else 0.0
        if run.tally and run.tally.trials != self._latest["done"]:
            self._latest = views.progress(run.tally.trials, run.trials, False, self._tally)
            self._latest["trials"] = run.tally.trials
        return self._latest
