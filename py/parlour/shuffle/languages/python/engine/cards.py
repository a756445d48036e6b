"""The code's own cards: telling them apart, finding their starting order, and numbering them."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from enum import Enum
from operator import attrgetter, is_, itemgetter
from typing import Any, NamedTuple, TypeAlias

from parlour.shuffle.decks import natural
from parlour.shuffle.languages.python.engine.module import FAULTS
from parlour.shuffle.languages.python.engine.state import attributes, is_array
from parlour.shuffle.languages.python.engine.tracing import Sighting

Cards: TypeAlias = Sequence[Any]
Key: TypeAlias = Callable[[Any], Hashable]
Keys: TypeAlias = tuple[Hashable, ...]

_LONGEST_NAME = 40
_DEEPEST = 3
_PLAIN = frozenset({int, str, float, bool, bytes, type(None)})


def are_numbers(cards: Cards) -> bool:
    """Whether the cards are 0 to n-1 in order, and so need no numbering."""
    return all(isinstance(card, int) and card == place for place, card in enumerate(cards))


def value_of(card: Any, depth: int = _DEEPEST) -> Hashable:
    """What a card is, as a plain value that an equal card of another trial shares."""
    if type(card) in _PLAIN or isinstance(card, Enum | int | str):
        return card  # type: ignore[no-any-return]
    if depth == 0:
        return None
    if isinstance(card, tuple | list) or is_array(card):
        return tuple([value_of(part, depth - 1) for part in card])
    if fields := _fields(card):
        return tuple([value_of(part, depth - 1) for part in fields.values()])
    return card if isinstance(card, Hashable) else repr(card)


def _fields(card: Any) -> dict[Any, Any]:
    if isinstance(card, dict):
        return card
    return {} if isinstance(card, Enum | int | str | tuple) else attributes(card)


def key_for(one: Cards, other: Cards) -> Key:
    """How to recognise a card, given the same cards from two trials.

    A field counts only if it is the same in both: a serial number or a position is not the card.
    """
    if not (one and all(map(_fields, (*one, *other)))):
        return value_of
    objects, others = set(map(id, one)), set(map(id, other))
    if others <= objects:
        return id
    if len(objects) != len(others):  # cards were lost, so every field would seem to differ
        return value_of
    kept: list[Any] = []
    for name in dict.fromkeys(name for card in one for name in _fields(card)):
        key = _FieldKey([*kept, name])
        if Counter(map(key, one)) == Counter(map(key, other)):
            kept.append(name)
    return _FieldKey(kept) if kept else value_of


class _FieldKey:
    def __init__(self, names: list[Any]) -> None:
        self.names = names

    def __call__(self, card: Any) -> Hashable:
        fields = _fields(card)
        return tuple([value_of(fields.get(name), _DEEPEST - 1) for name in self.names])


def name_of(card: Any, value: Hashable = None) -> str:
    """How the card prints, if its class says; otherwise the parts of its value."""
    kind: Any = type(card)
    if isinstance(card, dict | list | tuple):
        prints = kind.__str__ is not object.__str__
    else:
        prints = kind.__str__ is not object.__str__ or kind.__repr__ is not object.__repr__
    text = ""
    with suppress(*FAULTS):
        text = card.name if isinstance(card, Enum) else str(card) if prints else ""
        if not text or text.startswith(f"{kind.__name__}("):  # a dataclass goes on at length
            parts: Any = value_of(card) if value is None else value
            named = (p for p in parts if not isinstance(p, bool | None))
            text = " ".join(map(name_of, named))
    return " ".join(text.split())[:_LONGEST_NAME] or str(kind.__name__)


def names_of(cards: Cards, key: Key) -> tuple[str, ...]:
    """Equal cards share a name, and no others do, even if all print alike when face down."""
    values = list(map(value_of if key is id else key, cards))
    if len(set(values)) == 1:  # nothing but their identity tells them apart
        return tuple(map(str, range(len(cards))))
    names: dict[Hashable, str] = {}
    uses: Counter[str] = Counter()
    for value, card in zip(values, cards, strict=True):
        if value not in names:
            uses[name := name_of(card, value)] += 1
            names[value] = name if uses[name] == 1 else f"{name} ({uses[name]})"
    return tuple(names[value] for value in values)


class Trial(NamedTuple):
    """An order, and the piles that were seen on the way to it."""

    order: Cards
    sightings: Sequence[Sighting]


class Start(NamedTuple):
    """The code's cards before any draw has moved them, and how to recognise each."""

    cards: Cards
    key: Key
    was_seen: bool


def start_of(one: Trial, other: Trial) -> Start:
    """A pile that two trials with different draws both held owes nothing to the draws.

    If the cards never stood in such a pile, they are sorted by name.
    """
    key = key_for(_first_with_all(one), _first_with_all(other))
    wanted = Counter(map(key, one.order))
    elsewhere = {keys for keys, _ in _keyed(other, key)}
    common = [(keys, seen) for keys, seen in _keyed(one, key) if keys in elsewhere]
    if wanted == Counter(map(key, other.order)):  # then it is a deck, unless it came from another
        common = [
            (keys, seen)
            for keys, seen in common
            if Counter(keys) == wanted or (wanted.keys() <= set(keys) and not seen.is_idle)
        ]
    finished = dict(_finished(common))

    def likeness(keys: Keys) -> tuple[bool, int, bool]:
        return Counter(keys) == wanted, len(wanted.keys() & keys), len(keys) >= len(one.order)

    best = max(finished, key=likeness, default=())
    if len(wanted.keys() & best) > len(wanted) / 2:
        cards = finished[best]
        is_numbers = set(map(type, cards)) == {int} and are_numbers(sorted(cards))
        return Start(sorted(cards) if is_numbers else cards, key, was_seen=True)
    return Start(_sorted_by_name(one.order, other.order, key), key, was_seen=False)


def _keyed(trial: Trial, key: Key) -> list[tuple[Keys, Sighting]]:
    kinds = set(map(type, trial.order))
    alike = [seen for seen in trial.sightings if type(seen.cards[0]) in kinds]
    cards = {id(card): card for seen in alike for card in seen.cards}
    known = {identity: key(card) for identity, card in cards.items()}
    return [(tuple(map(known.get, map(id, seen.cards))), seen) for seen in alike]


def _finished(sightings: list[tuple[Keys, Sighting]]) -> list[tuple[Keys, Cards]]:
    """Without the piles that were still being built."""
    kept: list[tuple[Keys, Cards]] = []
    later: dict[int, Keys] = {}
    for keys, seen in reversed(sightings):
        if later.get(seen.pile, ())[: len(keys)] != keys:
            kept.append((keys, seen.cards))
        later[seen.pile] = keys
    return kept[::-1]


def _first_with_all(trial: Trial) -> Cards:
    """The result may have lost cards, so the pile that it came from is the better witness."""
    held = set(map(id, trial.order))
    first: Sighting | None = None
    for seen in trial.sightings:
        if first is None:
            first = seen if held <= set(map(id, seen.cards)) else None
        elif seen.pile == first.pile and len(seen.cards) > len(first.cards):
            first = seen if all(map(is_, first.cards, seen.cards)) else first
    return first.cards if first else trial.order


def _sorted_by_name(one: Cards, other: Cards, key: Key) -> Cards:
    same = Counter(map(key, one)) == Counter(map(key, other))
    cards = one if same else list({key(card): card for card in (*one, *other)}.values())
    return sorted(cards, key=lambda card: (natural(name_of(card)), name_of(key(card))))


class Numbering:
    """Gives each card its place in the starting order."""

    def __init__(self, start: Cards, key: Key) -> None:
        self._start, self._key = start, key
        self._numbers: dict[Hashable, list[int]] = {}
        for number, card in enumerate(start):
            self._numbers.setdefault(key(card), []).append(number)

    def holds_cards(self, pile: Cards) -> bool:
        return len(pile) > 0 and self._key(pile[0]) in self._numbers

    def number(self, order: Cards) -> list[Any]:
        """Equal cards are numbered as they come, and what is not a card is given by name."""
        left = {key: iter(numbers) for key, numbers in self._numbers.items()}
        return [
            next(left[key], self._numbers[key][0]) if key in left else name_of(card)
            for key, card in zip(map(self._key, order), order, strict=True)
        ]

    def quick(self) -> Callable[[Cards], Any]:
        """`number` with no Python call for each card: plain values are looked up as they are,
        and objects by their attributes. Equal cards get one number, and a stranger is an error.
        """
        key, start = self._key, self._start
        if isinstance(key, _FieldKey):
            key = (itemgetter if isinstance(start[0], dict) else attrgetter)(*key.names)
        with suppress(*FAULTS):
            is_plain = key is value_of and all(card == value_of(card) for card in start)
            table = dict(
                zip(start if is_plain else map(key, start), range(len(start)), strict=True)
            )
            if len(table) == len(self._numbers):
                return lambda order: itemgetter(*(order if is_plain else map(key, order)))(table)
        return self.number
