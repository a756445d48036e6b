"""What is seen of each shuffle, when cards are alike, stay undealt, or are sorted into hands.

Such a deal becomes an ordinary order by filling in what was not seen, uniformly at random. A fair
dealer then gives exactly uniform orders, so every test keeps its level.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import factorial, perm, prod
from random import Random

from parlour.shuffle.sampling.counts import Matrix
from parlour.shuffle.sampling.orders import Order

_NUMBERS = "no one two three four five six seven eight nine ten"


@dataclass(frozen=True)
class Deal:
    names: Sequence[str]  # the deck in its starting order; equal cards have one name
    shown: int  # how many cards a deal shows
    sorted_hands: Sequence[range] = ()  # positions among which the dealt order is lost
    named: bool = True  # false when cards are known only by their starting places
    most: int = 0  # how many cards the largest deal shows, if deals differ

    @classmethod
    def whole(cls, cards: int, names: Sequence[str] | None = None) -> "Deal":
        """Every card is seen, in order. Names that tell no two cards apart are not used."""
        names = names if names and len(set(names)) > 1 else None
        return cls(list(names or map(str, range(cards))), cards, named=names is not None)

    @property
    def cards(self) -> int:
        return len(self.names)

    @cached_property
    def kinds(self) -> dict[str, list[int]]:
        """The numbers of the cards of each name."""
        kinds: dict[str, list[int]] = {}
        for card, name in enumerate(self.names):
            kinds.setdefault(name, []).append(card)
        return kinds

    @cached_property
    def places(self) -> list[range]:
        """Where a card can be seen: in a sorted hand, or at one position."""
        hands = {position: hand for hand in self.sorted_hands for position in hand}
        return list(dict.fromkeys(hands.get(at, range(at, at + 1)) for at in range(self.shown)))

    @property
    def has_duplicates(self) -> bool:
        return len(self.kinds) < self.cards

    @cached_property
    def is_plain(self) -> bool:
        """Whether a deal shows the whole order, so that nothing is filled in."""
        return self.shown == self.cards and not self.sorted_hands and not self.has_duplicates

    @property
    def is_all_hands(self) -> bool:
        return sum(map(len, self.sorted_hands)) == self.shown

    @property
    def description(self) -> str:
        """`9 of 52 cards`, `108 cards of 54 kinds` or `52 cards in four sorted hands`."""
        if self.most > self.shown:
            return f"{self.shown} to {self.most} of {self.cards} cards"
        text = f"{self.shown} of " * (self.shown < self.cards) + f"{self.cards} cards"
        text += f" of {len(self.kinds)} kinds" * self.has_duplicates
        if hands := len(self.sorted_hands):
            number = dict(enumerate(_NUMBERS.split())).get(hands, hands)
            among = " in" if self.is_all_hands else ", with"
            text += f"{among} {number} sorted hand{'s' * (hands > 1)}"
        return text

    @property
    def likeliest(self) -> Fraction:
        """No one deal of a fair dealer is likelier than this. With `is_uniform`, each is."""
        copies = (left for cards in self.kinds.values() for left in range(1, len(cards) + 1))
        ways = prod(sorted(copies, reverse=True)[: self.shown])
        ways *= prod(factorial(len(hand)) for hand in self.sorted_hands)
        return min(Fraction(1), Fraction(ways, perm(self.cards, self.shown)))

    @property
    def is_uniform(self) -> bool:
        return not self.has_duplicates or (self.shown == self.cards and not self.sorted_hands)

    def seen(self, position: Matrix) -> Matrix:
        """`[kind][place]`, from the `[card][position]` of filled-in orders."""
        if self.is_plain:
            return position
        rows = (
            list(map(sum, zip(*(position[card] for card in cards), strict=True)))
            for cards in self.kinds.values()
        )
        return [[sum(row[at.start : at.stop]) for at in self.places] for row in rows]


class Filler:
    """Turns deals into orders. Its seed is fixed, and is none that a dealer would use."""

    def __init__(self, deal: Deal) -> None:
        self._deal = deal
        self._random = Random("what was not seen").random
        self._kind = [deal.kinds[name][0] for name in deal.names]  # its first card's number
        self._by_kind = [card for cards in deal.kinds.values() for card in cards]
        self._deck = sorted(self._kind)
        self._stock = Counter(self._deck)

    def fill(self, cards: Order) -> tuple[list[int], list[int]] | None:
        """The deal in a standard form, and an order that shows as it. None if it is no deal."""
        deal, random = self._deal, self._random
        if max(cards) >= deal.cards:
            return None
        seen = [self._kind[card] for card in cards] if deal.has_duplicates else list(cards)
        undealt = self._undealt(seen)
        if len(undealt) != deal.cards - deal.shown:
            return None
        order = seen + sorted(undealt, key=lambda _: random())
        for hand in deal.sorted_hands:
            seen[hand.start : hand.stop] = held = sorted(seen[hand.start : hand.stop])
            order[hand.start : hand.stop] = sorted(held, key=lambda _: random())
        if deal.has_duplicates:
            keys = [kind + random() / 2 for kind in order]
            positions = sorted(range(deal.cards), key=keys.__getitem__)
            for position, card in zip(positions, self._by_kind, strict=True):
                order[position] = card
        return seen, order

    def _undealt(self, seen: list[int]) -> list[int]:
        if not self._deal.has_duplicates:
            return sorted(self._stock.keys() - seen)
        if len(seen) == len(self._deck) and sorted(seen) == self._deck:
            return []
        return list((self._stock - Counter(seen)).elements())
