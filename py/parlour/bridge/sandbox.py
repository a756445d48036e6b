"""The calls that run a visitor's code. The page makes them only in the disposable sandbox."""

import io
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from time import monotonic
from typing import Any

from parlour.bridge.wire import encoded
from parlour.errors import InputError
from parlour.shuffle.code import LoadedCode
from parlour.shuffle.languages.javascript.host import Host, Json
from parlour.shuffle.languages.printout import Printout
from parlour.shuffle.languages.protocol import Job
from parlour.shuffle.loading import loading
from parlour.shuffle.prover.analysis import THOROUGH, USUAL

_PROMISE_SECONDS = 3
_WAITING = {"done": 0, "total": 1}  # ends the step at once, since only then can a promise settle


class PageEngine(Host):
    """The worker's own JavaScript, once site/runtime/sandbox/javascript-engine.js has run in it."""

    def __init__(self, script: bytes) -> None:
        super().__init__()
        worker = import_module("js")
        worker.eval(script.decode())
        self._engine = worker.parlourEngine

    def replying(self, name: str, request: Json) -> Job[Json]:
        self._engine.ask(name, json.dumps(request))
        deadline = None
        while not (reply := self._engine.reply()):
            yield _WAITING
            deadline = deadline or monotonic() + _PROMISE_SECONDS
            if monotonic() > deadline and not self._engine.reply():
                raise InputError(
                    f"the code was stopped after {_PROMISE_SECONDS} seconds without a result: "
                    "it waits for a promise that never settles"
                )
        printed = self._engine.printed()
        if name != "replay":
            self.printout.write(printed)
        return dict(json.loads(reply))

    def close(self) -> None:
        """It ends with its sandbox."""


class HeldCode:
    """Loads the code when first asked, so that what it printed outlives an error in loading.

    For JavaScript, `data` is a script from the page: the engine, and perhaps TypeScript's.
    """

    def __init__(
        self, source: str, data: bytes | None = None, thorough: bool = False, **settings: Any
    ) -> None:
        self._printout = Printout()
        self._effort = THOROUGH if thorough else USUAL
        engine = None if data is None else PageEngine(data)
        text = source.encode(errors="replace")
        self._loading = loading(text, **settings, engine=engine, printout=self._printout)
        self._code: LoadedCode | InputError | None = None

    def answer(self, name: str, **arguments: object) -> Job[bytes]:
        """Calls a method of `Code`."""
        job = self._answer(name, arguments)
        while True:
            try:
                with self._console():
                    progress = next(job)
            except StopIteration as done:
                return encoded(done.value)
            yield progress if progress is _WAITING or isinstance(progress, float) else 0.0

    def printed(self) -> str:
        return self._printout.text

    def _answer(self, name: str, arguments: dict[str, object]) -> Job[object]:
        if self._code is None:
            try:
                self._code = LoadedCode((yield from self._loading), self._effort)
            except InputError as error:
                self._code = error
        if isinstance(self._code, InputError):
            raise self._code
        return (yield from getattr(self._code, name)(**arguments))

    @contextmanager
    def _console(self) -> Iterator[None]:
        outer = sys.stdin, sys.stderr
        sys.stdin, sys.stderr = io.StringIO(), self._printout
        try:
            yield
        except (KeyboardInterrupt, SystemExit) as error:  # nobody can press Ctrl-C here
            raise InputError(f"the code raised {type(error).__name__}") from None
        finally:
            sys.stdin, sys.stderr = outer


CALLS: dict[str, Callable[..., Any]] = {"code": HeldCode}
