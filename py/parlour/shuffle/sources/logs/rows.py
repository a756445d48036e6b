"""Reads each record of a log by the layout, and accounts for every one that it leaves out."""

import re
from collections.abc import Iterable, Sequence

from parlour.errors import InputError
from parlour.shuffle.limits import MAX_TRIALS
from parlour.shuffle.report.verdict import Report, report_on
from parlour.shuffle.sampling.orders import pack, shown
from parlour.shuffle.sampling.tally import Tally
from parlour.shuffle.sources.logs import cells
from parlour.shuffle.sources.logs.captions import label_of
from parlour.shuffle.sources.logs.layout import Layout
from parlour.shuffle.sources.logs.records import Record
from parlour.text import counted, quoted

_MOST_SPELLINGS = 20_000
_SORTED_IS_A_HEADER_FROM = 6  # cards: a first shuffle comes out sorted once in 720 logs at most
_LONGEST_FOOTER = 20  # lines
_ELLIPSIS = re.compile(r"(?<![^\s,])(?:\.\.\.|…)")


class RowReader:
    def __init__(self, layout: Layout, deck: Sequence[str]) -> None:
        self._layout, self._table = layout, layout.table
        if deck and 2 * len(self._table.deck.intersection(deck)) < len(self._table.deck):
            example = shown(min(self._table.deck.difference(deck)))
            raise InputError(f"the log's cards, such as {example}, are not in the starting deck")
        self._names = list(deck or sorted(self._table.deck, key=cells.natural))
        self._deck_given = bool(deck)
        self._cards = {name: card for card, name in enumerate(self._names)}
        self._loosely = {cells.folded(name): card for name, card in self._cards.items()}
        if len(self._loosely) < len(self._cards):
            self._loosely = {}  # here `a` and `A` are different cards
        self._spellings: dict[str, int] = {}
        self.tally = Tally(len(self._names), self._names)
        self._started = self._header_seen = False
        self._headings: set[str] = set()
        self._footer: list[Record] = []
        self._first_left_out: Record | None = None
        self._left_out = 0

    def read(self, records: Iterable[Record]) -> None:
        packed: list[bytes] = []
        size = len(self._names)
        caption = self._layout.caption
        for record in records:
            if caption and label_of(record.text) == caption:
                self._leave_out(record)
                continue
            result = self._quick_order(record) or self._careful_result(record)
            if result is None:
                continue
            if self._footer:
                raise _not_an_order(self._footer[0])
            self._started = True
            order = [card for card in result if isinstance(card, int)]
            if not len(set(order)) == len(result) == size:
                _refuse_abridged(record)
                self.tally.add(b"".join(packed))
                self.tally.reject(result, record.line)
                return
            packed.append(pack(order, size))
        if self.tally.trials + len(packed) > MAX_TRIALS:
            raise InputError(f"the log holds more than the limit of {MAX_TRIALS:,} shuffles")
        self.tally.add(b"".join(packed))

    def report(self) -> Report:
        return report_on(self.tally, notes=self._notes())

    def _notes(self) -> list[str]:
        """What was understood, and what was assumed."""
        names, table = self._names, self._table
        some = names if len(names) <= 5 else [*names[:3], "", names[-1]]
        listed = ", ".join(shown(name) if name else "…" for name in some)
        order = "starting in the order" if self._deck_given else "taken to start in the order"
        read = f"{counted(self.tally.trials, 'shuffle')} of {len(names)} cards"
        notes = [f"Read {read}, {order} {listed}."]
        if self._layout.key:
            notes.append(f"Only the lists under {quoted(self._layout.key)} were read.")
        for count, side in ((table.lead, "before"), (table.trail, "after")):
            if count:
                notes.append(f"Left out {counted(count, 'column')} {side} the cards.")
        if first := self._first_left_out:
            what = counted(self._left_out, "list" if self._layout.brackets else "line")
            example = f"line {first.line}: {quoted(first.text.strip())}"
            notes.append(f"Left out {what} holding no shuffle ({example}).")
        return notes

    def _quick_order(self, record: Record) -> Sequence[int | str] | None:
        """The usual record: the right number of cells, each spelt as it has been before."""
        if not self._started or record.text in self._headings or not self._has_the_key(record):
            return None
        row, lead, size = self._layout.split(record.text), self._table.lead, len(self._names)
        if len(row) != lead + size + self._table.trail or (lead and cells.is_comment(record.text)):
            return None
        try:
            return list(map(self._spellings.__getitem__, row[lead : lead + size]))
        except KeyError:
            return None

    def _careful_result(self, record: Record) -> Sequence[int | str] | None:
        """The record's cards, and as text whatever stands in their place; None if it is no row."""
        if not self._has_the_key(record) or cells.is_comment(record.text):
            return None
        row = list(map(self._card_or_label, self._layout.split(record.text)))
        if all(cell == "" for cell in row):
            return self._blank(record)
        result = self._hand(row)
        if record.text in self._headings or (not self._started and self._is_heading(row, result)):
            self._header_seen = self._header_seen or not self._is_text(row, result)
            if not self._is_order(result) or self._table.numbered:
                self._headings.add(record.text)
        elif not self._is_text(row, result):
            return result
        elif not (self._layout.brackets or record.text.lstrip().startswith("#")):
            self._footer.append(record)
            if len(self._footer) > _LONGEST_FOOTER:
                raise _not_an_order(self._footer[0])
        self._leave_out(record)
        return None

    def _leave_out(self, record: Record) -> None:
        self._first_left_out = self._first_left_out or record
        self._left_out += 1

    def _blank(self, record: Record) -> Sequence[int | str] | None:
        """An empty line is nothing, but an empty list is a shuffle that lost every card."""
        is_list = self._layout.brackets == "[]" or record.text.strip(" \t,") == "[]"
        if not is_list and cells.label(record.text).strip(' \t,;|[]{}"') and self._started:
            raise _not_an_order(record)
        return [] if is_list else None

    def _has_the_key(self, record: Record) -> bool:
        return self._layout.key in (None, record.key)

    def _card_or_label(self, cell: str) -> int | str:
        if cell in self._spellings:
            return self._spellings[cell]
        label = cells.label(cell)
        card = self._cards.get(label, self._loosely.get(cells.folded(label)))
        if card is not None and len(self._spellings) < _MOST_SPELLINGS:
            self._spellings[cell] = card
        return label if card is None else card

    def _hand(self, row: list[int | str]) -> list[int | str]:
        """The cells that should be cards. Columns after them may be empty, or cut short."""
        lead, trail = self._table.lead, self._table.trail
        end = lead + len(self._names)
        if self._is_order(row[lead:end]) and all(cell == "" for cell in row[end + trail :]):
            return row[lead:end]
        return [cell for cell in row[lead : len(row) - trail] if cell != ""]

    def _is_order(self, hand: Sequence[int | str]) -> bool:
        return len(hand) == len(self._names) and set(hand) == set(range(len(hand)))

    def _is_text(self, row: Sequence[int | str], hand: Sequence[int | str]) -> bool:
        """A title or a remark holds words, and is at most half cards."""
        filled = hand or [cell for cell in row if cell != ""]
        others = [cell for cell in filled if isinstance(cell, str) and not cells.is_nothing(cell)]
        if len(hand) == len(self._names) and len(others) == 1:
            return False
        return 2 * len(others) >= len(filled) and not all(map(cells.is_integer, others))

    def _is_heading(self, row: Sequence[int | str], hand: Sequence[int | str]) -> bool:
        """Before the first shuffle: a title, a count, column numbers or the starting deck."""
        size = len(self._names)
        if len(row) == 1 and cells.is_nothing(str(row[0])):
            return False
        if self._is_text(row, hand) or len(row) <= 2 < size / 2:
            return True
        labels = [self._names[cell] if isinstance(cell, int) else cell for cell in row]
        numbering = [list(map(str, range(first, first + size))) for first in (0, 1)]
        lead = self._table.lead
        parts = labels, [self._names[cell] if isinstance(cell, int) else cell for cell in hand]
        if self._header_seen or not any(part in (self._names, *numbering) for part in parts):
            return False
        unnumbered = self._table.numbered and not any(map(str.isdigit, "".join(labels[:lead])))
        one_off = size >= _SORTED_IS_A_HEADER_FROM and self._names not in self._table.hands[1:]
        return one_off or unnumbered or not self._is_order(hand)


def _refuse_abridged(record: Record) -> None:
    """Node, NumPy and others print only part of a long list, which is no fault of the shuffle."""
    if _ELLIPSIS.search(record.text):
        raise InputError('this order is cut short with "..."; print every card', record.line)


def _not_an_order(record: Record) -> InputError:
    text = quoted(record.text.strip())
    return InputError(f"{text} is not an order of the cards; start a remark with #", record.line)
