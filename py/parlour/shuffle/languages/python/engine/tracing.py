"""Watches code as it runs: to stop it if it is endless, and to see the piles that it holds."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any, NamedTuple

from parlour.shuffle.languages.python.engine.ownership import is_own_code
from parlour.shuffle.languages.python.engine.state import attributes, is_array, is_pile, is_same
from parlour.shuffle.limits import MAX_CARDS, MIN_CARDS

__all__ = ["Meter", "OutOfSteps", "PileWatcher", "Sighting", "captured", "items_of"]

_WATCHED_STEPS = 20_000
_MOST_SIGHTINGS = 4_000
_MOST_PILES = 40
_KEPT_OUTPUT = 4_000


class OutOfSteps(BaseException):
    """Not an Exception, so that the shuffle's own handlers let it pass."""


def items_of(pile: Any) -> tuple[Any, ...]:
    return tuple(pile.tolist() if is_array(pile) else pile)


class Meter:
    """Counts the lines of the user's own code, which repeats on any machine, unlike a clock."""

    def __init__(self, steps: int) -> None:
        self.called: set[CodeType] = set()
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
        if not (is_own_code(code) or code.co_name == "shuffle"):
            return None
        self.called.add(code)
        return self._on_step(frame, event, value)

    def _on_step(self, frame: FrameType, event: str, value: object) -> Any:
        self._left -= 1
        if self._left < 0:
            raise OutOfSteps
        self.see(frame, event, value)
        return self._on_step


class Sighting(NamedTuple):
    pile: int  # its identity
    cards: tuple[Any, ...]
    is_idle: bool = False  # it was there before the call, and was left as it was


class PileWatcher(Meter):
    """Notes the contents of each pile in view, whenever they change."""

    def __init__(self, steps: int, lasting: Iterable[Any]) -> None:
        """`lasting` are the piles that outlive a call."""
        super().__init__(steps)
        self._lasting = sorted(lasting, key=len, reverse=True)[:_MOST_PILES]
        self._idle = {id(pile): items_of(pile) for pile in self._lasting if _may_be_cards(pile)}
        self._latest = {id(pile): (pile, items_of(pile)) for pile in self._lasting}
        self._seen: list[Sighting] = []
        self._until = steps - _WATCHED_STEPS

    @property
    def sightings(self) -> list[Sighting]:
        """In order of time, but with the piles that took no part last."""
        return self._seen + [Sighting(*idle, is_idle=True) for idle in self._idle.items()]

    def see(self, frame: FrameType, event: str, value: object) -> None:
        if self._left < self._until or len(self._seen) > _MOST_SIGHTINGS:
            return
        near: list[Any] = [*frame.f_locals.values(), value]
        near += map(frame.f_globals.get, frame.f_code.co_names)
        held = [inner for outer in near for inner in attributes(outer).values()]
        for pile in filter(_may_be_cards, (*self._lasting, *near, *held)):
            items, (_, latest) = items_of(pile), self._latest.get(id(pile), (pile, ()))
            if not is_same(items, latest):
                if id(pile) in self._idle:
                    self._seen.append(Sighting(id(pile), self._idle.pop(id(pile))))
                self._latest[id(pile)] = pile, items  # held, so that its identity is not reused
                self._seen.append(Sighting(id(pile), items))


def _may_be_cards(value: Any) -> bool:
    return (is_pile(value) or type(value) is tuple) and MIN_CARDS <= len(value) <= 2 * MAX_CARDS


class _Excerpt(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, _KEPT_OUTPUT - self.tell())])
        return len(text)


@contextmanager
def captured() -> Iterator[io.StringIO]:
    """Keeps the start of what is printed, out of the user's sight."""
    outer = sys.stdout, sys.stderr
    sys.stdout = sys.stderr = excerpt = _Excerpt()
    try:
        yield excerpt
    finally:
        sys.stdout, sys.stderr = outer
