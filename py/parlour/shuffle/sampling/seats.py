"""Tests what each seat was dealt, when players come and go or some cards are dealt only at times.

A seat's cards are uniform over the deck. A board is dealt only if play gets so far, which depends
on the hands, so its cards are uniform only over those that the hands have left.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from parlour.shuffle.decks import RANK_WORDS, natural, playing_card
from parlour.shuffle.sampling.deals import Deal
from parlour.shuffle.sampling.orders import shown
from parlour.shuffle.sampling.tails import binomial_tail, chi_square_tail
from parlour.shuffle.sampling.wording import about
from parlour.text import counted, with_article

_MOST_SEATS = 20_000
_FEWEST_DEALS = 5  # of a seat that is tested
_FOR_CHI_SQUARE = 10  # times that each card is expected
_SUITS = {"S": "a spade", "H": "a heart", "D": "a diamond", "C": "a club"}


@dataclass
class Seat:
    name: str  # as in `the hand of "Ann"`
    deals: int = 0
    cards: "array[int]" = field(default_factory=lambda: array("H"))  # one number for each name
    chance: float = 0  # summed over its cards, for a card that was still in the deck
    gone: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))
    twos: Counter[str] = field(default_factory=Counter)  # hands of two, by what the two share


class Table:
    """Counts the cards of each seat."""

    def __init__(self, deal: Deal) -> None:
        self._cards, self._faces = deal.cards, list(map(playing_card, deal.names))
        self._seats: dict[str, Seat] = {}

    def add(self, names: Sequence[str], cards: Sequence[int], earlier: Sequence[int] = ()) -> None:
        """`earlier` are the cards on which it may depend that these were dealt at all."""
        chance = len(cards) / (self._cards - len(earlier))
        is_two = len(cards) == 2 and not earlier
        shared = _shared(self._faces[cards[0]], self._faces[cards[1]]) if is_two else ""
        for name in names:
            if not (seat := self._seats.get(name)):
                if len(self._seats) >= _MOST_SEATS:
                    continue
                seat = self._seats[name] = Seat(name)
            seat.deals += 1
            seat.chance += chance
            seat.cards.extend(cards)
            for card in earlier:
                seat.gone[card] += chance
            if is_two:
                seat.twos[shared] += 1

    def seats(self) -> list[Seat]:
        return [seat for seat in self._seats.values() if seat.deals >= _FEWEST_DEALS]


def _shared(a: str | None, b: str | None) -> str:
    if not (a and b):
        return ""
    return "a pair" if a[0] == b[0] else "two cards of one suit" if a[1] == b[1] else ""


class _Count(NamedTuple):
    what: str
    times: int
    fair: float
    draws: int

    @property
    def surprise(self) -> float:
        return float((self.times - self.fair) / (self.fair * (1 - self.fair / self.draws)) ** 0.5)


def most_unfair(seats: Sequence[Seat], deal: Deal) -> tuple[float, str]:
    """The p-value of the least likely count in any seat, corrected for all of them, and in words.

    Draws without replacement, or with unequal chances, have lighter tails than the binomial of the
    same mean (Hoeffding, 1956).
    """
    groups = _groups(deal)
    faces = list(map(playing_card, deal.names))
    pairs = Counter(_shared(a, b) for at, a in enumerate(faces) for b in faces[:at])
    found, tests = [], 0
    for seat in seats:
        counts = [c for c in _counts(seat, deal, groups, pairs) if 0 < c.fair < c.draws]
        tests += len(counts) + 1
        counts.sort(key=lambda count: count.surprise)
        tails = {
            c: 2 * binomial_tail(c.times, c.draws, c.fair / c.draws)
            for c in counts[:4] + counts[-4:]
        }
        if not tails:
            continue
        worst = min(tails, key=tails.__getitem__)
        told = f"{seat.name} holds {worst.what} {counted(worst.times, 'time')}"
        told += f" in {counted(seat.deals, 'hand')}, where {about(worst.fair)} would be fair"
        cards = [count for count in counts if count.what.startswith("card ")]
        is_enough = len(cards) > 1 and min(count.fair for count in cards) >= _FOR_CHI_SQUARE
        spread = sum((count.times - count.fair) ** 2 / count.fair for count in cards)
        overall = 2 * chi_square_tail(spread, len(cards) - 1) if is_enough else 1
        found.append((min(tails[worst], overall), -abs(worst.surprise), told))
    p, _, told = min(found, default=(1, 0, "no seat was dealt often enough to tell"))
    return min(1, p * max(1, tests)), told


def _groups(deal: Deal) -> dict[str, list[int]]:
    """Each card, and the sets of cards that a dealer might favour."""
    groups = defaultdict(list)
    in_order = sorted(deal.kinds, key=natural)
    for name, (card, *_) in deal.kinds.items():
        groups[f"card {shown(name)}"].append(card)
        if face := playing_card(name):
            rank = "AKQJT98765432".index(face[0])
            groups[with_article(RANK_WORDS[rank])].append(card)
            groups[_SUITS[face[1]]].append(card)
            groups["a ten or higher"] += [card] * (rank < 5)
        elif 4 * in_order.index(name) < len(in_order):
            groups["one of the lowest cards"].append(card)
        elif 4 * in_order.index(name) >= 3 * len(in_order):
            groups["one of the highest cards"].append(card)
    return groups


def _counts(
    seat: Seat, deal: Deal, groups: dict[str, list[int]], pairs: Counter[str]
) -> Iterator[_Count]:
    fair = {c[0]: len(c) * seat.chance - seat.gone.get(c[0], 0) for c in deal.kinds.values()}
    held, draws = Counter(seat.cards), len(seat.cards)
    for what, cards in groups.items():
        yield _Count(
            what, sum(map(held.__getitem__, cards)), sum(map(fair.__getitem__, cards)), draws
        )
    twos = seat.twos.total()
    for what in filter(None, pairs):
        yield _Count(what, seat.twos[what], twos * pairs[what] / pairs.total(), twos)
