"""Watches code as it runs: to stop it if it is endless, and to see the piles that it holds."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from threading import Timer, current_thread, get_ident, main_thread
from types import FrameType
from typing import Any

from parlour.shuffle.languages.printout import Printout
from parlour.shuffle.languages.python.engine.ownership import CALL_FILENAME, is_own_code
from parlour.shuffle.languages.python.engine.state import attributes, is_array, is_pile, is_same
from parlour.shuffle.limits import MAX_CARDS, MAX_OUTCOMES, MAX_SECONDS

_DRAWING = ("shuffle", "choice", "choices", "sample")
_WATCHED_STEPS = 20_000
_MOST_SIGHTINGS = 400


class OutOfSteps(BaseException):
    """Not an Exception, so that the shuffle's own handlers let it pass."""


class OutOfTime(OutOfSteps):
    pass


def items_of(pile: Any) -> tuple[Any, ...]:
    return tuple(pile.tolist() if is_array(pile) else pile)


class Meter:
    """Counts the lines of the user's own code, which repeats on any machine, unlike a clock."""

    def __init__(self, steps: int) -> None:
        self._left = steps

    @contextmanager
    def running(self) -> Iterator[None]:
        outer = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            yield
        finally:
            sys.settrace(outer)

    def see(self, frame: FrameType, event: str, value: object) -> None:
        """Called at each step, for a subclass to look."""

    def _on_call(self, frame: FrameType, event: str, value: object) -> Any:
        code = frame.f_code
        if not (is_own_code(code) or code.co_name in _DRAWING):
            return None
        return self._on_step(frame, event, value)

    def _on_step(self, frame: FrameType, event: str, value: object) -> Any:
        self._left -= 1
        if self._left < 0:
            raise OutOfSteps
        self.see(frame, event, value)
        return self._on_step


class PileWatcher(Meter):
    """Notes each list in view once it has been built, and whenever it changes after that."""

    def __init__(self, steps: int, ignored: object) -> None:
        super().__init__(steps)
        self._ignored = ignored
        self.sightings: list[tuple[str, tuple[Any, ...]]] = []
        self._latest: dict[int, tuple[Any, int]] = {}  # held, so that no identity is reused
        self._until = steps - _WATCHED_STEPS

    def see(self, frame: FrameType, event: str, value: object) -> None:
        if self._left < self._until or len(self.sightings) > _MOST_SIGHTINGS:
            return
        near = [*frame.f_locals.items(), ("", value)]
        if frame.f_code.co_filename == CALL_FILENAME:
            near = [item for _, outer in near for item in attributes(outer).items()]
        elif is_own_code(frame.f_code):
            near += [(name, frame.f_globals.get(name)) for name in frame.f_code.co_names]
            near += [item for _, outer in near for item in attributes(outer).items()]
        else:  # what is given to `random.choice`, which may be a text
            near = [
                (name, tuple(v) if type(v) is str else v) for name, v in near if event != "line"
            ]
        for name, held in near:
            if held is not self._ignored and _may_be_drawn_from(held):
                self._note(name, held)

    def _note(self, name: str, held: Any) -> None:
        _, at = self._latest.get(id(held), (None, None))
        before = () if at is None else self.sightings[at][1]
        if before and (len(held) == len(before) > 2 * MAX_CARDS or isinstance(held, range | tuple)):
            return
        items = items_of(held)
        if len(items) == len(before) and (
            is_same(items, before) or (is_array(held) and items == before)
        ):
            return
        found = [(name, items), *([(name, tuple(held.values()))] if isinstance(held, dict) else ())]
        is_growing = at is not None and is_same(items[: len(before)], before)
        at = at if at is not None and is_growing else len(self.sightings)
        self.sightings[at : at + len(found)] = found
        self._latest[id(held)] = held, at


def _may_be_drawn_from(value: Any) -> bool:
    if type(value) is range:
        value = value[: MAX_OUTCOMES + 1]  # the length of a vast one cannot be taken
    is_list = is_pile(value) or isinstance(value, tuple | range | dict)
    return is_list and 0 < len(value) <= MAX_OUTCOMES


@contextmanager
def time_limit() -> Iterator[None]:
    """Stops this thread's code at the limit. The page has no threads, and ends its sandbox."""
    if sys.platform == "emscripten":
        yield
        return
    is_main = current_thread() is main_thread() and hasattr(signal, "setitimer")
    with _alarm() if is_main and not any(signal.getitimer(signal.ITIMER_REAL)) else _interrupt():
        yield


@contextmanager
def _alarm() -> Iterator[None]:
    """Only a signal ends a wait for a lock or a socket, or one vast sum."""

    def stop(*_: object) -> None:
        raise OutOfTime

    outer = signal.signal(signal.SIGALRM, stop)
    signal.setitimer(signal.ITIMER_REAL, MAX_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, outer)


@contextmanager
def _interrupt() -> Iterator[None]:
    types = import_module("ctypes")  # which the page's Python may lack
    interrupt = types.pythonapi.PyThreadState_SetAsyncExc
    timer = Timer(MAX_SECONDS, interrupt, [types.c_ulong(get_ident()), types.py_object(OutOfTime)])
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


@contextmanager
def captured() -> Iterator[None]:
    """Drops what is printed."""
    outer = sys.stdout, sys.stderr
    sys.stdout = sys.stderr = Printout()
    try:
        yield
    finally:
        sys.stdout, sys.stderr = outer
