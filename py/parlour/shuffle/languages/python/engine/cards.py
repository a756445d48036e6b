"""Describes the code's own cards to the chooser, and numbers them in each trial."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from enum import Enum
from functools import cached_property
from numbers import Integral, Real
from operator import attrgetter, itemgetter
from typing import Any, TypeAlias

from parlour.shuffle.languages.cards import Card, Pile
from parlour.shuffle.languages.python.engine.missing import Missing
from parlour.shuffle.languages.python.engine.module import FAULTS
from parlour.shuffle.languages.python.engine.state import attributes, is_array

Cards: TypeAlias = Sequence[Any]

_DEEPEST = 3
_MOST_FIELDS = 24
_LARGEST = 10**30
_PLAIN = frozenset({int, str, float, bool, bytes, type(None)})


class NumberedCard(int):
    """A number that takes attributes and keys, for code that marks the cards it shuffles."""

    def __setitem__(self, key: object, value: object) -> None:
        vars(self)[str(key)] = value


class Catalogue:
    """Every card that has been described. `objects[card.index]` is the card itself."""

    def __init__(self) -> None:
        self.objects: list[Any] = []
        self._known: dict[Hashable, Card] = {}

    def pile(self, items: Iterable[Any]) -> Pile:
        return tuple(map(self.card, items))

    def card(self, item: Any) -> Card:
        key = (id(item),) if _is_object(item) else (type(item) is bool, _value_of(item))
        if key not in self._known:
            self._known[key] = described(item, len(self.objects))
            self.objects.append(item)
        return self._known[key]


def described(item: Any, index: int = -1, depth: int = _DEEPEST) -> Card:
    parts = list(_fields(item).items())[:_MOST_FIELDS] if depth else ()
    fields = {str(name): described(part, depth=depth - 1).label(None) for name, part in parts}
    return Card(index, _shown(item), fields, _is_object(item))


def _is_object(item: Any) -> bool:
    """Whether it is more than its value, since it can be changed."""
    if type(item) in _PLAIN or isinstance(item, Enum | int | str | tuple | Missing):
        return False
    return isinstance(item, dict | list) or not isinstance(item, Hashable) or bool(attributes(item))


def _fields(item: Any) -> dict[Any, Any]:
    if isinstance(item, dict):
        return item
    if isinstance(item, tuple | list) or is_array(item):
        return dict(zip(getattr(item, "_fields", range(_MOST_FIELDS)), item, strict=False))
    return {} if isinstance(item, Enum | int | str) else attributes(item)


def _shown(item: Any) -> str | float | bool | None:
    """Its value, or how it prints if its class says."""
    kind: Any = type(item)
    if item is None or isinstance(item, bool):
        return item
    if isinstance(item, Enum):
        return item.name
    if isinstance(item, Real):
        number = int(item) if isinstance(item, Integral) else float(item)
        return number if kind is float or abs(number) < _LARGEST else f"<{kind.__name__}>"
    prints = kind.__str__ is not object.__str__
    prints |= kind.__repr__ is not object.__repr__ and not isinstance(item, dict | list | tuple)
    with suppress(*FAULTS):
        text = str(item) if prints and not is_array(item) else None
        # A dataclass goes on at length.
        return None if text and text.startswith(f"{kind.__name__}(") and _fields(item) else text
    return None


def _value_of(item: Any, depth: int = _DEEPEST) -> Hashable:
    """What it is, as a plain value that an equal card of another trial shares."""
    if type(item) in _PLAIN or isinstance(item, Enum | int | str):
        return item if item == item else "nan"
    if depth == 0:
        return None
    if isinstance(item, tuple | list) or is_array(item):
        return tuple([_value_of(part, depth - 1) for part in item])
    if fields := _fields(item):
        return tuple([_value_of(part, depth - 1) for part in fields.values()])
    return item if isinstance(item, Hashable) and type(item) is not Missing else repr(item)


class Numbering:
    """Gives each card its place in the starting order. See `Plan.fields`."""

    def __init__(self, start: Cards, fields: Sequence[str] | None) -> None:
        self._start, self._fields = start, fields
        self._numbers: dict[Hashable, list[int]] = {}
        for number, card in enumerate(start):
            self._numbers.setdefault(self._key(card), []).append(number)

    def _key(self, card: Any) -> Hashable:
        if not _is_object(card):
            return _value_of(card)
        if self._fields is None:
            return ("object", id(card))
        parts = {str(name): part for name, part in _fields(card).items()}
        return tuple([_value_of(parts.get(name), _DEEPEST - 1) for name in self._fields])

    def number(self, order: Cards) -> list[Any]:
        """Equal cards are numbered as they come, and what is not a card is given by name."""
        left = {key: iter(numbers) for key, numbers in self._numbers.items()}
        return [
            next(left[key], self._numbers[key][0]) if key in left else described(card).name()
            for key, card in zip(map(self._key, order), order, strict=True)
        ]

    @cached_property
    def quick(self) -> Callable[[Cards], Any]:
        """`number` with no Python call for each card: plain values are looked up as they are,
        and objects by their attributes. Equal cards get one number, and a stranger is an error.
        """
        start, key = self._start, None
        with suppress(*FAULTS):
            if any(map(_is_object, start)):
                getter = itemgetter if isinstance(start[0], dict) else attrgetter
                key = id if self._fields is None else getter(*self._fields)
            table = dict(zip(map(key, start) if key else start, range(len(start)), strict=True))
            if len(table) == len(self._numbers) and (key or Missing not in map(type, start)):
                return lambda order: itemgetter(*(map(key, order) if key else order))(table)
        return self.number
