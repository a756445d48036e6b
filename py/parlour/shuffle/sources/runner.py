"""Deals a stream of orders from a shuffle: a sorted deck goes in, trial after trial."""

import struct
from collections.abc import Callable, Mapping
from time import monotonic
from typing import Any, NamedTuple, TypeAlias

from parlour.errors import InputError
from parlour.shuffle.limits import STEP_SECONDS
from parlour.shuffle.sampling.orders import pack, plain_items
from parlour.shuffle.sources.draws import RandomState, seeded_rand
from parlour.shuffle.sources.program import Program, order_from

Shuffle: TypeAlias = Callable[[list[int]], object]

_LONGEST_STRETCH = 128  # trials between two looks at the clock


class Stray(NamedTuple):
    """A result that a batch cannot hold: it has the wrong length, or things that are not cards."""

    items: list[int | str]


class Runner:
    """The orders depend on the seed alone, not on how many are asked for at a time."""

    def __init__(
        self,
        shuffle: str | Shuffle,
        cards: int,
        seed: int,
        names: Mapping[str, object] | None = None,
    ) -> None:
        self.cards = cards
        self._random = RandomState(seed)
        self._end: Stray | InputError | None = None
        self._run: Callable[[list[int]], list[Any]]
        if isinstance(shuffle, str):
            with self._random.in_use():
                self._run = Program(shuffle, seeded_rand(seed), cards, names).run
        else:
            self._run = lambda deck: order_from(shuffle(deck), deck, cards)

    def deal(self, most: int) -> bytes | Stray:
        """The next orders: at least one, and as many as a short step has time for.

        A stray result or an error waits until the orders before it have been handed over.
        """
        packed: list[bytes] = []
        deadline = monotonic() + STEP_SECONDS
        with self._random.in_use():
            while self._end is None and len(packed) < most:
                self._extend(packed, min(len(packed) + 1, _LONGEST_STRETCH, most - len(packed)))
                if monotonic() > deadline:
                    break
        if packed or self._end is None:
            return b"".join(packed)
        if isinstance(self._end, InputError):
            raise self._end
        return self._end

    def _extend(self, packed: list[bytes], count: int) -> None:
        cards, run = self.cards, self._run
        deck = list(range(cards))
        for _ in range(count):
            try:
                result = run(deck.copy())
            except InputError as error:
                self._end = error
                return
            order = _packed(result, cards) or _packed(plain_items(result), cards)
            if order is None:
                self._end = Stray(plain_items(result))
                return
            packed.append(order)


def _packed(result: list[Any], cards: int) -> bytes | None:
    try:
        return pack(result, cards) if len(result) == cards else None
    except (TypeError, ValueError, struct.error):
        return None
