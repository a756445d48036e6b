"""Runs the page's requests, one short step at a time.

A call takes keyword arguments from JSON, and `data` when the page sends bytes. It returns what
JSON can hold, or `bytes`. A result can also be held here, so that the page calls its methods and
never has to receive all of it.

A long call is a generator, and between two steps the worker can cancel it or serve another call.
It yields the share done, from 0 to 1, as often as it likes; a few of these a second reach the page
as `{"done", "total"}`. When it has something new to draw, it yields that report itself.
"""

import json
from collections.abc import Generator
from importlib import import_module
from time import monotonic
from types import ModuleType
from typing import Any

import parlour
from parlour.errors import InputError, Question

Job = Generator[object, None, object]
Reply = str | bytes  # bytes are a result as they stand; a string is a JSON envelope

_SECONDS_BETWEEN_REPORTS = 0.06


class Dispatcher:
    def __init__(self) -> None:
        self._jobs: dict[int, Job] = {}
        self._held: dict[int, object] = {}

    def begin(self, key: int, request: str, data: bytes | None = None) -> None:
        """Queue `{"name", "args", "on"?, "hold"?}`. Nothing runs until the first `step`."""
        self._jobs[key] = self._run(key, json.loads(request), data)

    def step(self, key: int) -> Reply:
        """Advance a call: `{"progress"}` while it lasts, then `{"result"}` or `{"problems"}`."""
        job = self._jobs.pop(key)
        try:
            progress = _next_report(job)
        except StopIteration as done:
            return done.value if isinstance(done.value, bytes) else _envelope(result=done.value)
        except InputError as error:
            return _envelope(problems=list(map(_problem, error.problems)))
        self._jobs[key] = job
        return _envelope(progress=progress)

    def drop(self, key: int) -> None:
        """Cancel a call, or let go of what it held."""
        self._jobs.pop(key, None)
        self._held.pop(key, None)

    def _run(self, key: int, request: dict[str, Any], data: bytes | None) -> Job:
        arguments = request["args"] if data is None else {**request["args"], "data": data}
        result = self._find(request["name"], request.get("on"))(**arguments)
        if isinstance(result, Generator):
            result = yield from result
        if request.get("hold"):
            self._held[key] = result
            return None
        return result

    def _find(self, name: str, holder: int | None) -> Any:
        if holder is not None:
            return getattr(self._held[holder], name)
        # Imported on demand, so that a page pays only for its own puzzle.
        module, _, call = name.partition(".")
        return import_module(f"parlour.bridge.{module}").CALLS[call]


def _next_report(job: Job) -> object:
    due = monotonic() + _SECONDS_BETWEEN_REPORTS
    while isinstance(progress := next(job), int | float):
        if monotonic() >= due:
            return {"done": progress, "total": 1}
    return progress


def _problem(error: InputError) -> dict[str, object]:
    problem: dict[str, object] = {"text": error.text, "line": error.line}
    if isinstance(error, Question):
        problem |= {"about": error.about, "candidates": error.candidates}
        problem |= {"labels": error.labels} if error.labels else {}
    return problem


def import_everything() -> list[ModuleType]:
    """Import all that the page can call on, so that a snapshot holds it. Gives the modules."""
    from pkgutil import walk_packages

    found = (module.name for module in walk_packages(parlour.__path__, "parlour."))
    terminal = ("parlour.cli", "parlour.__main__")
    return [import_module(name) for name in found if not name.startswith(terminal)]


def _envelope(**content: object) -> str:
    return json.dumps(content, separators=(",", ":"), allow_nan=False)
