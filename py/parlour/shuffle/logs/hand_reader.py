"""Takes the cards out of one record, or finds that it is a heading or noise."""

from collections.abc import Sequence
from operator import itemgetter
from typing import TypeAlias

from parlour.shuffle.decks import card_name, is_integer
from parlour.shuffle.logs import cells
from parlour.shuffle.logs.hands import key_of, trimmed
from parlour.shuffle.logs.layout import ORDERS, fields_of, is_under
from parlour.shuffle.logs.plan import Plan
from parlour.shuffle.logs.records import Record

Cards: TypeAlias = Sequence[int | str]  # a card's number, or as text whatever stands in its place

_MOST_SPELLINGS = 20_000
_SORTED_IS_A_HEADER_FROM = 6  # cards: a first shuffle comes out sorted once in 720 logs at most


class HandReader:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._layout, self._table = plan, plan.layout, plan.layout.table
        self._cards = {name: cards[0] for name, cards in plan.deal.kinds.items()}
        self._loosely = {cells.folded(name): card for name, card in self._cards.items()}
        if len(self._loosely) < len(self._cards):
            self._loosely = {}  # here `a` and `A` are different cards
        self._spellings: dict[str, int] = {}
        self._pick = itemgetter(*self._table.columns)
        self._fields = fields_of(plan.layout.shape, plan.given)
        self._size = (
            len(self._table.columns) if len(plan.sizes) > 1 else plan.given.top or plan.deal.shown
        )
        self._started = self._header_seen = False
        self._headings: set[str] = set()

    def is_ignored(self, record: Record) -> bool:
        """Whether the record is under another key than the deals."""
        if self._fields:
            return not is_under(record.key, self._fields)
        ignored, lead = self._plan.grouping.ignored, self._table.lead
        if not ignored or record.key or not lead:
            return record.key in ignored
        return key_of(self._layout, record, self._layout.split(record.text)) in ignored

    def hand(self, record: Record) -> Cards | None:
        row = self._layout.split(record.text)
        if self._started and len(row) == self._table.width and record.text not in self._headings:
            try:  # the usual record: each of its cards is spelt as it has been before
                hand = list(map(self._spellings.__getitem__, self._pick(row)))
            except KeyError:
                pass
            else:
                return None if self._table.lead and cells.is_comment(record.text) else hand
        found = self._careful_hand(record, row)
        self._started = self._started or found is not None
        return found

    def _careful_hand(self, record: Record, texts: list[str]) -> Cards | None:
        row = list(map(self._card_or_text, texts))
        hand = self._within(row)
        if self._layout.shape.name == ORDERS:
            return hand
        if cells.is_comment(record.text) or record.text in self._headings:
            return None
        if not self._started and self._is_heading(row, hand):
            self._header_seen = True
            if not self._is_clean(hand) or self._table.lead:
                self._headings.add(record.text)
            return None
        key = key_of(self._layout, record, texts)
        is_own = key in self._plan.grouping.keys
        if not hand:  # an empty line is nothing, but an empty list has lost every card
            is_list = record.end == "]" or record.text.strip(" \t,") == "[]"
            is_marked = key or is_list or (self._started and any(map(is_integer, texts)))
            return [] if is_own and is_marked else None
        return None if self._is_noise(hand, is_own=is_own) else hand

    def _card_or_text(self, cell: str) -> int | str:
        if cell in self._spellings:
            return self._spellings[cell]
        name = card_name(cell)
        card = self._cards.get(name, self._loosely.get(cells.folded(name)))
        if card is not None and len(self._spellings) < _MOST_SPELLINGS:
            self._spellings[cell] = card
        return name if card is None else card

    def _within(self, row: list[int | str]) -> Cards:
        """The cells that should be cards. Those around them may be more or fewer than usual."""
        lead, size = self._table.lead, self._size
        hand = trimmed(self._table, row)
        if len(row) == self._table.width or self._plan.given.top or len(self._plan.sizes) > 1:
            return hand
        if self._is_clean(row[lead : lead + size]) and self._table.trail:
            after = row[lead + size :]
            if not any(cell != "" for cell in after[self._table.trail :]) or isinstance(
                after[0], str
            ):
                return row[lead : lead + size]
        *before, last = ["", *row[: max(0, len(row) - self._table.trail - size)]]
        if lead and isinstance(last, str) and not is_integer(last) and not cells.is_nothing(last):
            found = row[len(before) : len(before) + size]
            is_named_card = not is_integer(self._plan.deal.names[0])
            if self._is_clean(found) and (before or is_named_card):
                return found
        return hand

    def _is_clean(self, hand: Cards) -> bool:
        is_distinct = self._plan.deal.has_duplicates or len(set(hand)) == len(hand)
        return len(hand) == self._size and is_distinct and all(isinstance(c, int) for c in hand)

    def _is_noise(self, hand: Cards, *, is_own: bool) -> bool:
        """A remark holds words and few cards. Under a strange label, a few cards are no deal."""
        others = [cell for cell in hand if isinstance(cell, str) and not cells.is_nothing(cell)]
        cards = len(hand) - len(others)
        if len(hand) == self._size and 2 * cards >= self._size and (is_own or len(others) < 2):
            return False
        is_few = 2 * cards <= self._size
        if not all(map(is_integer, others)):
            return is_few or cards <= len(others)
        is_partial = self._plan.deal.shown < self._plan.deal.cards
        return (is_few and not cards) or (not is_own and (is_few or is_partial))

    def _is_heading(self, row: Cards, hand: Cards) -> bool:
        """Before the first shuffle: a count, column numbers or the starting deck."""
        names, size, lead = self._plan.deal.names, self._size, self._table.lead
        if not hand or len(self._plan.sizes) > 1 or any(cells.is_nothing(str(c)) for c in row):
            return False
        if len(row) <= 2 < size / 2 and all(is_integer(str(cell)) for cell in row):
            return True
        texts, cards = (
            [names[c] if isinstance(c, int) else c for c in part] for part in (row, hand)
        )
        if texts == self._table.headings:
            return True
        numbering = [list(map(str, range(first, first + size))) for first in (0, 1)]
        if self._header_seen or not any(part in (names, *numbering) for part in (texts, cards)):
            return False
        numbered = all(any(map(str.isdigit, "".join(r[:lead]))) for r in self._table.rows)
        unnumbered = numbered and not any(map(str.isdigit, "".join(texts[:lead])))
        one_off = size >= _SORTED_IS_A_HEADER_FROM and cards not in self._table.hands[1:]
        return one_off or unnumbered or not self._is_clean(hand)
