"""Code that has been loaded, with the names that it is given, and the trials of a call on it."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from types import MethodType
from typing import Any

from parlour.errors import InputError
from parlour.shuffle.languages.engine import Call, Deck
from parlour.shuffle.languages.python.engine.call import CompiledCall, listed
from parlour.shuffle.languages.python.engine.cards import Catalogue, NumberedCard
from parlour.shuffle.languages.python.engine.draws import Draws, Randomness
from parlour.shuffle.languages.python.engine.module import Module, parse, prepare_numpy
from parlour.shuffle.languages.python.engine.state import State, restoring
from parlour.shuffle.languages.python.engine.tracing import (
    Meter,
    OutOfSteps,
    captured,
    time_limit,
)
from parlour.text import plain_newlines

STEPS = 1_000_000  # lines, for a run that is only tried


class Session:
    """`state` is the code's own state just after its top level ran, within any `steps`."""

    def __init__(
        self,
        code: str | Callable[..., object],
        cards: int,
        seed: int,
        path: Path | None = None,
        steps: int | None = None,
    ) -> None:
        self.randomness, self.cards_at_load = Randomness(seed), cards
        self.text = plain_newlines(code) if isinstance(code, str) else None
        deck = list(range(cards))
        swap, self.point_swap_at = _swap_on(deck)
        given: dict[str, object] = {"deck": deck, "rand": self.randomness.rand, "swap": swap}
        self.handed = None if isinstance(code, str) else _name_of(code)
        if self.handed:
            given[self.handed] = code
        if isinstance(code, MethodType):
            given["self"] = code.__self__
        self.module = Module(
            parse(code) if isinstance(code, str) else ast.Module([], []), path, given
        )
        prepare_numpy(code)
        metered = Meter(steps).running() if steps else nullcontext()
        try:
            with self.module.in_use(), self.randomness.in_use(), time_limit(), metered:
                self.module.run()
        except OutOfSteps as stop:
            self.module.close()
            raise self.module.explain(stop) from None
        self.deck_is_global = isinstance(self.module.namespace.get("deck"), list | tuple | None)
        self.catalogue = Catalogue()
        self._calls: dict[str, CompiledCall] = {}
        self._origins: dict[str, list[Any]] = {}
        self.state = State(self.module.namespace)

    def compiled(self, text: str) -> CompiledCall:
        if text not in self._calls:
            self._calls[text] = CompiledCall(text, self.module, deck_is_global=self.deck_is_global)
        return self._calls[text]

    def cards_of(self, deck: Deck) -> list[Any]:
        """Ask in the state after loading, which this leaves as it is."""
        if deck.origin is None:
            return list(map(NumberedCard, deck.values) if deck.as_objects else deck.values)
        if deck.origin not in self._origins:
            own = self.module.namespace.get("deck")
            try:
                with self.randomness.aside("deck"), captured(), Meter(STEPS).running():
                    result, _ = self.compiled(deck.origin).run(own, self.randomness.rng, 0)
                    self._origins[deck.origin] = list(listed(result) or ())
            finally:
                self.state.restore()
        return self._origins[deck.origin]

    @contextmanager
    def set_aside(self, state: State) -> Iterator[None]:
        """Meanwhile the code is in this state and prints nothing. It leaves no trace."""
        now = State(self.module.namespace)
        try:
            with self.module.in_use(), captured():
                state.restore()
                yield
        finally:
            now.restore()


class Trials:
    """A call whose setup has run. `undos` put back its lists, as they then were."""

    def __init__(self, session: Session, call: Call, cards: Sequence[Any], draws: Draws) -> None:
        self._session, self.cards, self.call = session, list(cards), session.compiled(call.text)
        namespace = session.module.namespace
        if call.setup:
            setup = session.compiled(call.setup)
            seed = draws.next_seed() if "seed" in setup.names else 0
            setup.run_once(self._dealt(), draws.rng, seed)
        self.undos = [undo for path in call.restored for undo in restoring(path, namespace)]

    def arguments(self, draws: Draws, deck: list[Any] | None = None) -> tuple[Any, Any, int]:
        """Make ready for the next trial, and give its `deck`, `rng` and `seed`."""
        for undo in self.undos:
            undo()
        return self._dealt(deck), draws.rng, draws.next_seed() if "seed" in self.call.names else 0

    def _dealt(self, deck: list[Any] | None = None) -> list[Any]:
        deck = self.cards.copy() if deck is None else deck
        self._session.point_swap_at(deck)
        return deck


def _swap_on(deck: list[Any]) -> tuple[Callable[[int, int], None], Callable[[list[Any]], None]]:
    """`swap`, and a way to give it the next deck."""

    def swap(x: int, y: int) -> None:
        try:
            deck[x], deck[y] = deck[y], deck[x]
        except (IndexError, TypeError):
            places = f"whole numbers from 0 to {len(deck) - 1}"
            raise InputError(f"swap({x!r:.20}, {y!r:.20}): positions are {places}") from None

    def point_at(next_deck: list[Any]) -> None:
        nonlocal deck
        deck = next_deck

    return swap, point_at


def _name_of(function: object) -> str:
    name = getattr(function, "__name__", "")
    return name if name.isidentifier() and name not in ("deck", "rng", "seed", "p") else "shuffle"
