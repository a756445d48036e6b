"""The code's own cards: telling them apart, naming them, and finding their starting order."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from parlour.shuffle.decks import natural
from parlour.shuffle.languages.cards import Card, Pile
from parlour.shuffle.languages.engine import DECK, Run


@dataclass(frozen=True)
class Key:
    """How an object is recognised: by these fields, or if there are none, by its identity."""

    fields: tuple[str, ...] | None = None

    def __call__(self, card: Card) -> Hashable:
        if self.fields is None or not card.is_object:
            return card
        return tuple(map(card.fields.get, self.fields))

    def of(self, pile: Pile) -> list[Hashable]:
        return list(map(self, pile))

    def counts(self, pile: Pile) -> Counter[Hashable]:
        return Counter(map(self, pile))


def are_numbers(cards: Pile) -> bool:
    """Whether the cards are 0 to n-1 in order, and so need no names."""
    return all(type(card.value) is int and card.value == at for at, card in enumerate(cards))


def key_for(one: Pile, other: Pile) -> Key:
    """How to recognise a card, given the same cards from two trials.

    A field counts only if it is the same in both: a serial number or a position is not the card.
    """
    objects = [card for card in other if card.is_object]
    if set(objects) <= set(one):
        return Key()
    names = tuple(dict.fromkeys(name for card in one for name in card.fields))
    if len(set(one)) != len(set(other)):  # cards were lost, so every field would seem to differ
        return Key(names)
    kept: tuple[str, ...] = ()
    for name in names:
        if (key := Key((*kept, name))).counts(one) == key.counts(other):
            kept += (name,)
    return Key(kept or names)


def names_of(cards: Pile, key: Key) -> tuple[str, ...] | None:
    """Equal cards share a name, and no others do, even if all print alike when face down."""
    key = Key(key.fields or tuple(dict.fromkeys(name for card in cards for name in card.fields)))
    values = key.of(cards)
    if are_numbers(cards) or len(set(values)) == 1:  # nothing but identity tells them apart
        return None
    names: dict[Hashable, str] = {}
    uses: Counter[str] = Counter()
    for value, card in zip(values, cards, strict=True):
        if value not in names:
            uses[name := card.name(key.fields)] += 1
            names[value] = name if uses[name] == 1 else f"{name} ({uses[name]})"
    return tuple(names[value] for value in values)


class Seen(NamedTuple):
    """A list that a run held. It `is_built` if only the inside of the run showed it."""

    cards: Pile
    is_idle: bool = False
    is_built: bool = False
    path: str = ""


def piles_of(run: Run, dealt: Pile | None) -> list[Seen]:
    """In order of time, but with the lists that took no part last. `dealt` is left out."""
    staged = [
        Seen(cards, is_idle=run.after.get(path) == cards, path=path)
        for stage in run.stages
        for path, cards in stage.items()
        if path != DECK or cards != dealt
    ]
    inside = [Seen(cards, is_built=True) for _, cards in run.sightings]
    idle = {seen.cards for seen in staged if seen.is_idle}
    inside = [seen._replace(is_built=seen.cards not in idle) for seen in inside]
    return [seen for seen in sorted(staged + inside, key=lambda s: s.is_idle) if seen.cards]


class Start(NamedTuple):
    """The code's cards before any draw has moved them. `seen` is the list that held them."""

    cards: Pile
    key: Key
    seen: Seen | None


def start_of(orders: Sequence[Pile], piles: Sequence[list[Seen]]) -> Start:
    """A list that two trials with different draws both held owes nothing to the draws.

    If the cards never stood in such a list, they are sorted by name.
    """
    key = key_for(*map(_first_with_all, orders, piles))
    wanted = key.counts(orders[0])
    common = in_both(piles, key)
    filled = key.counts(tuple(card for card in orders[0] if not card.is_nothing))
    if wanted == key.counts(orders[1]):  # then it is a deck, unless it came from another
        common = [
            seen
            for seen in common
            if key.counts(seen.cards) in (wanted, filled)  # a swap past the end leaves a gap
            or (wanted.keys() <= set(key.of(seen.cards)) and not seen.is_idle)
        ]

    def likeness(seen: Seen) -> tuple[bool, int, bool]:
        held = key.counts(seen.cards)
        return held == wanted, len(wanted.keys() & held), len(seen.cards) >= len(orders[0])

    best = max(common, key=likeness, default=None)
    if best and likeness(best)[1] > len(wanted) / 2:
        in_order = by_name(best.cards, key)
        return Start(in_order if are_numbers(in_order) else best.cards, key, best)
    same = wanted == key.counts(orders[1])
    cards = (
        orders[0] if same else tuple({key(card): card for card in orders[0] + orders[1]}.values())
    )
    return Start(by_name(cards, key), key, None)


def in_both(piles: Sequence[list[Seen]], key: Key) -> list[Seen]:
    elsewhere = {tuple(key.of(seen.cards)) for seen in piles[1]}
    return [seen for seen in piles[0] if tuple(key.of(seen.cards)) in elsewhere]


def by_name(cards: Pile, key: Key) -> Pile:
    def rank(card: Card) -> tuple[object, ...]:
        return natural(card.name(key.fields)), [card.fields.get(f, "") for f in key.fields or ()]

    return tuple(sorted(cards, key=rank))


def _first_with_all(order: Pile, piles: list[Seen]) -> Pile:
    """The result may have lost cards, so the list that it came from is the better witness."""
    held = set(order)
    return next((seen.cards for seen in piles if held <= set(seen.cards)), order)
