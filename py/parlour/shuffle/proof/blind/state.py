"""What a blind run knows, and every way in which that can change."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from parlour.shuffle.proof.blind.values import (
    HIDDEN,
    drawn_from,
    is_known,
    items_of,
    one_of,
    require,
)

_MOST_WORK = 1_500_000


@dataclass
class Frame:
    """One call. `maybe` holds the jumps that some runs have taken and others have not."""

    maybe: set[str] = field(default_factory=set)
    result: Any = None


class State:
    def __init__(self, cards: int) -> None:
        self.deck: list[Any] = list(range(cards))
        self.ranges: list[int] = []
        self.frames = [Frame()]
        self.forgotten = 0  # grows whenever something known becomes hidden
        self._branches = 0
        self._work = 0

    @property
    def unsure(self) -> bool:
        """Whether only some of the real runs may be at this point."""
        return self._branches > 0 or any(frame.maybe for frame in self.frames)

    @contextmanager
    def branch(self, hidden: bool = True) -> Iterator[None]:
        self._branches += hidden
        yield
        self._branches -= hidden

    def work(self, amount: int = 1) -> None:
        self._work += amount
        require(self._work < _MOST_WORK)

    def rand(self, low: Any, high: Any) -> Any:
        require(not self.unsure and type(low) is int and type(high) is int and low <= high)
        self.ranges.append(high - low + 1)
        return HIDDEN

    def swap(self, x: Any, y: Any) -> None:
        first, second = self.item(self.deck, x), self.item(self.deck, y)
        self.put_item(self.deck, x, second)
        self.put_item(self.deck, y, first)

    def put(self, table: dict[Any, Any], key: Any, value: Any) -> None:
        """Write a variable, an attribute or an entry."""
        if self.unsure:
            self.forgotten += table.get(key) is not HIDDEN
            value = one_of(table.get(key), value)
        table[key] = value

    def item(self, container: Any, key: Any) -> Any:
        if container is HIDDEN or not is_known(key):
            self.work(len(container) // 8 if isinstance(container, list) else 0)
            return drawn_from(container)
        require(isinstance(container, list | tuple | range | str | bytes | dict))
        return container[key]

    def put_item(self, container: Any, key: Any, value: Any) -> None:
        if container is HIDDEN:
            one_of(value)
        elif isinstance(container, dict):
            require(is_known(key) and (key in container or not self.unsure))
            self.put(container, key, value)
        elif isinstance(key, slice):
            require(is_known(key))
            self.reshaped(container)[key] = list(items_of(value))
        elif self.unsure or key is HIDDEN:
            one_of(value)
            self.scramble(container)
        else:
            self.reshaped(container)[key] = value

    def scramble(self, items: Any) -> None:
        """Forget which item is where, but not how many there are."""
        require(isinstance(items, list))
        self.work(len(items) // 8)
        self.forgotten += any(item is not HIDDEN for item in items)
        items[:] = [drawn_from(items)] * len(items)

    def reshaped(self, items: Any) -> list[Any]:
        """A list that every run is about to change in the same way."""
        require(isinstance(items, list) and not self.unsure)
        same: list[Any] = items
        return same

    def take(self, items: Any, place: Any = -1) -> Any:
        """Remove one item. From a hidden place, the rest move by an unknown amount."""
        if place is HIDDEN:
            self.scramble(items)
            place = -1
        return self.reshaped(items).pop(place)
