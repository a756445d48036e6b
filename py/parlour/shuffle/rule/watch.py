"""What only running shows: the deck's length, and what calls pass in its place."""

import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

from parlour.errors import InputError
from parlour.shuffle.languages.python.engine import Program
from parlour.shuffle.languages.python.engine.module import FILENAME
from parlour.shuffle.languages.python.engine.tracing import Meter, OutOfSteps
from parlour.shuffle.report.ruling import ARGUABLE, BROKEN, Ruling, Verdict

STEPS = 100_000  # for all the runs together
_RUNS = 10


def watch(program: Program) -> list[Ruling]:
    """Run the code a few times."""
    watcher = _Watcher()
    with suppress(InputError, OutOfSteps), program.rehearsal(), watcher.running():
        for _ in range(_RUNS):
            program.run(watcher.deal(program.start))
    return list(watcher.findings.values())


def _watched(change: Callable[..., Any]) -> Callable[..., Any]:
    def method(deck: "_Deck", *arguments: Any) -> Any:
        before = len(deck)
        result = change(deck, *arguments)
        if len(deck) != before:
            deck.resized(before)
        return result

    return method


class _Deck(list[Any]):
    """A list that reports any change to its length, however brief."""

    resized: Callable[[int], None]

    __setitem__ = _watched(list.__setitem__)
    __delitem__ = _watched(list.__delitem__)
    __iadd__ = _watched(list.__iadd__)
    __imul__ = _watched(list.__imul__)
    append = _watched(list.append)
    clear = _watched(list.clear)
    extend = _watched(list.extend)
    insert = _watched(list.insert)
    pop = _watched(list.pop)
    remove = _watched(list.remove)


class _Watcher(Meter):
    def __init__(self) -> None:
        super().__init__(STEPS)
        self.findings: dict[str, Ruling] = {}
        self._deck = _Deck()

    def deal(self, cards: tuple[Any, ...]) -> _Deck:
        self._deck = _Deck(cards)
        self._deck.resized = self._resized
        return self._deck

    def see(self, frame: FrameType, event: str, value: object) -> None:
        code = frame.f_code
        if event == "call" and code.co_filename == FILENAME and code.co_argcount:
            self._entered(frame.f_locals.get(code.co_varnames[0]), _own_frame(frame))

    def _entered(self, given: object, call: FrameType | None) -> None:
        if given is self._deck or call is None:
            return
        if isinstance(given, list) and self._is_from(given, call):
            reason = "the call passes a copy of the deck, whose length can serve as a counter"
            self._note(ARGUABLE, call, reason)
        else:
            kind = type(given).__name__
            self._note(
                BROKEN, call, f"the call passes a new {kind}, so the parameter is a variable"
            )

    def _is_from(self, given: list[Any], call: FrameType) -> bool:
        """Whether a list holds only what the caller's own deck does."""
        names = call.f_code.co_varnames[: call.f_code.co_argcount]
        held = call.f_locals.get(names[0]) if names else self._deck
        return isinstance(held, list) and all(item in held for item in given)

    def _resized(self, before: int) -> None:
        reason = f"the deck's length changes from {before} to {len(self._deck)}"
        self._note(BROKEN, _own_frame(sys._getframe()), reason)

    def _note(self, verdict: Verdict, frame: FrameType | None, reason: str) -> None:
        self.findings.setdefault(
            verdict, Ruling(verdict, frame.f_lineno if frame else None, reason)
        )


def _own_frame(frame: FrameType | None) -> FrameType | None:
    """The nearest caller that is in the shuffle's own code."""
    while frame is not None:
        frame = frame.f_back
        if frame is not None and frame.f_code.co_filename == FILENAME:
            break
    return frame
