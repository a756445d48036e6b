"""Code that has been loaded, with the names that the lab gives it."""

import ast
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from types import MethodType
from typing import Any

from parlour.errors import InputError
from parlour.shuffle.languages.python.engine.call import Call
from parlour.shuffle.languages.python.engine.draws import Randomness
from parlour.shuffle.languages.python.engine.module import Module, bound_names, parse, prepare_numpy
from parlour.shuffle.languages.python.engine.state import State
from parlour.shuffle.languages.python.engine.tracing import Meter, OutOfSteps


class Session:
    """`state` is the code's own state just after its top level ran."""

    def __init__(
        self,
        code: str | Callable[..., object],
        cards: int,
        seed: int,
        path: Path | None,
        steps: int | None,
    ) -> None:
        self.randomness = Randomness(seed)
        deck = list(range(cards))
        swap, self.point_swap_at = _swap_on(deck)
        given: dict[str, object] = {"deck": deck, "rand": self.randomness.rand, "swap": swap}
        self.function_name = None if isinstance(code, str) else _name_of(code)
        if self.function_name:
            given[self.function_name] = code
        if isinstance(code, MethodType):
            given["self"] = code.__self__
        tree = parse(code) if isinstance(code, str) else ast.Module([], [])
        self.module = Module(tree, path, given)
        prepare_numpy(code)
        metered = Meter(steps).running() if steps else nullcontext()
        try:
            with self.module.in_use(), self.randomness.in_use(), metered:
                self.module.run()
        except OutOfSteps:
            raise InputError("the code's top level does not finish") from None
        self.has_own_deck = "deck" in bound_names(tree)
        self.deck_is_global = isinstance(self.module.namespace.get("deck"), list | tuple | None)
        self._calls: dict[str, Call] = {}
        self.state = State(self.module.namespace)

    def call(self, text: str) -> Call:
        if text not in self._calls:
            self._calls[text] = Call(text, self.module, deck_is_global=self.deck_is_global)
        return self._calls[text]

    def dealt(self, cards: Sequence[Any]) -> list[Any]:
        """A fresh list of these cards, which `swap` acts on from now on."""
        deck = list(cards)
        self.point_swap_at(deck)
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
