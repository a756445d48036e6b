"""The fast tally. It checks every order, and ends with the same counts as `count_plainly`.

Each order is rewritten in three ways, so that every count becomes a question about columns:
its places (each card's position), its successors (the card after each card) and its moves (where
the card at each position of the order before has gone).
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from time import monotonic

from parlour.errors import InputError
from parlour.shuffle.limits import STEP_SECONDS
from parlour.shuffle.sampling.columns import (
    add_comparisons,
    add_histograms,
    cycles_and_odd,
    planes_of,
)
from parlour.shuffle.sampling.counts import Counts, Matrix, zeros
from parlour.shuffle.sampling.deals import Deal, Filler
from parlour.shuffle.sampling.orders import (
    BYTE,
    Breakage,
    breakage,
    first_non_permutation,
    order_size,
    pack,
    split,
    unpack,
)
from parlour.shuffle.sampling.repeats import Repeats
from parlour.shuffle.sampling.seats import Seat

_BATCH = 8192  # orders; enough for the arithmetic on planes to outweigh the loops around it
_REWRITTEN_AT_ONCE = 256


class Tally:
    """Takes batches from any source, trusted or not, and stops at the first broken result.

    `deal` says what a batch shows of each shuffle, if not all. Where names repeat, the number of
    any card of a name stands for that name.
    """

    def __init__(
        self, cards: int, names: Sequence[str] | None = None, deal: Deal | None = None
    ) -> None:
        self.cards = cards
        self.deal = deal or Deal.whole(cards, names)
        self._filler = None if self.deal.is_plain else Filler(self.deal)
        self.trials = 0
        self.seats: Sequence[Seat] = ()  # of a log in which players move, or come and go
        self.broken: Breakage | None = None
        self._at = zeros(cards)  # [position][card], always up to date
        self._waiting: list[bytes] = []
        self._counting: Iterator[None] = iter(())
        self._previous: list[bytes] = []
        self._before, self._follows, self._moves = zeros(cards), zeros(cards), zeros(cards)
        self._cycles = self._odd = 0
        self._repeats = Repeats(cards)

    def add(self, batch: bytes) -> None:
        size = order_size(self.cards) // self.cards * self.deal.shown
        if len(batch) % size:
            raise InputError(f"the results do not divide into orders of {self.cards} cards")
        for part in split(batch, _BATCH * size):
            if self.broken is None:
                self._add(split(part, size))

    def reject(self, result: Sequence[object], line: int | None = None) -> None:
        """End the tally at a result that is not a permutation."""
        found = breakage(result, self.deal.names, self.trials + 1, line, self.deal.shown)
        if not found.faults:
            raise InputError("a result was reported as broken, but it holds every card once")
        self.broken = self.broken or found

    def position(self) -> Matrix:
        """`[card][position]` so far. This is cheap, unlike `counts`."""
        return [list(row) for row in zip(*self._at, strict=True)]

    def work(self, *, everything: bool = False) -> Iterator[None]:
        """Count what is due, in short steps. What is left undone falls to `add` or `counts`."""
        deadline = monotonic() + STEP_SECONDS
        for _ in self._counting:
            if monotonic() > deadline:
                yield
                deadline = monotonic() + STEP_SECONDS
        if everything and self._waiting:
            self._start_counting()
            yield from self.work()

    def counts(self) -> Counts:
        for _ in self.work(everything=True):
            pass
        before, follows, moves = (
            [row.copy() for row in matrix] for matrix in (self._before, self._follows, self._moves)
        )
        for card, row in enumerate(follows):
            row[card] = 0  # the last card stood as its own successor
        totals = self._cycles, self._odd, self._repeats.frequencies()
        return Counts(self.trials, self.position(), before, follows, moves, *totals)

    def _add(self, packed: list[bytes]) -> None:
        if self._filler:
            sound = self._filled_in(packed, self._filler)
        else:
            sound = packed[: first_non_permutation(packed, self.cards)]
        add_histograms(self._at, b"".join(sound))
        self.trials += len(sound)
        self._waiting += sound
        if len(sound) < len(packed):
            self.reject(unpack(packed[len(sound)], self.cards))
        if len(self._waiting) >= _BATCH:
            self._start_counting()

    def _filled_in(self, packed: list[bytes], filler: Filler) -> list[bytes]:
        """Repeats are counted here, since filling in would make equal deals differ."""
        deals, orders = [], []
        for row in packed:
            if not (filled := filler.fill(unpack(row, self.cards))):
                break
            deals.append(pack(filled[0], self.cards))
            orders.append(pack(filled[1], self.cards))
        self._repeats.add(deals)
        return orders

    def _start_counting(self) -> None:
        for _ in self._counting:
            pass
        self._counting, self._waiting = self._count(self._waiting), []

    def _count(self, packed: list[bytes]) -> Iterator[None]:
        cards = self.cards
        rewrite = _rewrite_bytes if cards <= BYTE else _rewrite_words
        parts = []
        for start in range(0, len(packed), _REWRITTEN_AT_ONCE):
            some = packed[start : start + _REWRITTEN_AT_ONCE]
            parts.append(rewrite(some, self._previous, cards))
            self._previous = some[-1:]
            yield
        places, successors, moves = map(b"".join, zip(*parts, strict=True))
        for matrix, batch in ((self._follows, successors), (self._moves, moves)):
            add_histograms(matrix, batch)
            yield
        columns = planes_of(places, cards)
        yield from add_comparisons(self._before, columns, len(packed))
        # Places are an order's inverse, which has the same cycles.
        cycles, odd = yield from cycles_and_odd(columns, len(packed))
        self._cycles += cycles
        self._odd += odd
        if not self._filler:
            self._repeats.add(packed)


def _rewrite_bytes(orders: list[bytes], previous: list[bytes], cards: int) -> list[bytes]:
    """`maketrans(a, b)` is the table that sends a[i] to b[i], and leaves other bytes alone."""
    deck, table = bytes(range(cards)), bytes.maketrans
    places = [table(order, deck) for order in orders]
    successors = [table(order[:-1], order[1:])[:cards] for order in orders]
    moves = map(bytes.translate, previous + orders, places if previous else places[1:])
    return [b"".join(rows) for rows in ([row[:cards] for row in places], successors, moves)]


def _rewrite_words(packed: list[bytes], previous: list[bytes], cards: int) -> list[bytes]:
    """The same for decks whose cards do not fit in a byte."""
    places, successors, moves = bytearray(), bytearray(), bytearray()
    last = unpack(b"".join(previous), cards)
    for row in packed:
        order = unpack(row, cards)
        place, successor = [0] * cards, list(range(cards))
        for position, card in enumerate(order):
            place[card] = position
        for card, next_card in pairwise(order):
            successor[card] = next_card
        places += pack(place, cards)
        successors += pack(successor, cards)
        moves += pack([place[card] for card in last], cards)
        last = order
    return [bytes(places), bytes(successors), bytes(moves)]
