"""All that the head of a log tells: its layout, its deck and its hands, and the words for them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeVar

from parlour.errors import InputError
from parlour.shuffle.decks import STANDARD, card_name, is_integer
from parlour.shuffle.limits import MAX_CARDS
from parlour.shuffle.logs.columns import Row, constant, picked, usual_cards
from parlour.shuffle.logs.deck import find_deck
from parlour.shuffle.logs.hands import Grouping, Hand, find_grouping
from parlour.shuffle.logs.layout import ORDERS, Layout, find_layout
from parlour.shuffle.logs.reading import LogReading, runs, spans, spans_text
from parlour.shuffle.logs.sorting import sorted_hands
from parlour.shuffle.logs.table import find_table
from parlour.shuffle.sampling.deals import Deal
from parlour.shuffle.sampling.orders import listed
from parlour.text import quoted

T = TypeVar("T")

_SIGHTINGS = 25  # of each card, on average, before partial deals are trusted to show the deck
_ELLIPSIS = re.compile(r"(?<![^\s,])(?:\.\.\.|…)")
_HAND_MARKS = ("|", ";", "/", "\t", "]", ",", " - ")
_RECORDS = {
    "lines": "each line",
    "labels": "each line",
    "lists": "each list",
    "cells": "each row",
    "card-rows": "the rows of each deal, one a card,",
    "transposed": "each column",
    "pbn": "each PBN deal",
    ORDERS: "each order",
}


class Plan(NamedTuple):
    layout: Layout
    grouping: Grouping
    deal: Deal
    sizes: list[int]  # of the records that make one deal
    given: LogReading

    @property
    def reading(self) -> LogReading:
        """Given back, this reads the log in the same way."""
        table, name, keys = self.layout.table, self.layout.shape.name, self.grouping.keys
        has_fields = name != "pbn" and self.grouping.is_keyed and len(keys) < 10
        has_others = len(table.columns) < table.width
        return self.given._replace(
            layout="" if name == ORDERS else name,
            field=self.given.field or (",".join(keys) if has_fields else ""),
            columns=spans_text(runs(table.columns)) if has_others else self.given.columns,
            join=self.given.join or (self.grouping.join if self.grouping.join > 1 else 0),
            sorted=spans_text(self.deal.sorted_hands) or self.given.sorted,
            cards=self.deal.cards,
        )

    @property
    def sentence(self) -> str:
        """`Read the cards under "deck" as an order of 52 cards.`"""
        table, name, reading = self.layout.table, self.layout.shape.name, self.reading
        what = _RECORDS[name]
        if reading.join > 1 and name != "pbn":
            what = f"every {reading.join} hands"
        if reading.field:
            what = f"the cards under {listed(reading.field.split(','))}"
            what += f", {reading.join} hands at a time," * (reading.join > 1)
        if len(table.columns) < table.width and table.headings:
            first, last = (quoted(table.headings[table.columns[end]]) for end in (0, -1))
            what += f", from {first} to {last},"
        elif len(table.columns) < table.width:
            what += f", in cells {reading.columns},"
        each = "an order of" if self.deal.is_plain else "a deal showing"
        return f"Read {what.replace(',,', ',')} as {each} {self.deal.description}."


def find_plan(
    head: str, complete: bool, final: bool, deck: Sequence[str], given: LogReading
) -> Plan | None:
    """`complete` says that the head is the whole log. None asks for more, unless it is `final`."""
    layout = find_layout(head, complete, set(deck), given)
    grouping = find_grouping(layout, given) if layout else None
    if not (layout and grouping and grouping.deals[0]):
        if final:
            raise _nothing_found(given)
        return None
    first = grouping.deals[0][0]
    if not layout.table.is_whole:
        refuse_abridged(first.text, first.line)
    sizes = list(
        Counter(tuple(len(h.cards) for h in deal) for deal in grouping.deals).most_common(1)[0][0]
    )
    deals = [joined([hand.cards for hand in deal], sizes) for deal in grouping.deals]
    is_thin = sum(map(len, deals)) < _SIGHTINGS * len(layout.table.names)
    if is_thin and not (final or (len(deals) > 1 and usual_cards(deals) and len(deals) > 8)):
        return None
    if not given.columns and not deck:
        _ask_about_edges(layout, given)
    names, shown = find_deck(
        deals, STANDARD if layout.shape.name == "pbn" and not deck else deck, given
    )
    if len(set(names)) < 2:
        raise _nothing_found(given)
    deals = [deal[:shown] for deal in deals if len(deal) >= shown]
    hands = _sorted_hands(deals, _marked(layout, grouping, sizes), shown, len(names), layout, given)
    return Plan(
        layout._replace(records=[]),
        grouping._replace(deals=[]),
        Deal(names, shown, hands),
        sizes,
        given,
    )


def joined(hands: Sequence[Sequence[T]], sizes: Sequence[int]) -> list[T]:
    """The cards of a deal. Where the larger hand moves round the table, it is put in one place."""
    if list(map(len, hands)) != sizes and sorted(map(len, hands)) == sorted(sizes):
        left = list(hands)
        hands = [left.pop(list(map(len, left)).index(size)) for size in sizes]
    return [card for hand in hands for card in hand]


def refuse_abridged(text: str, line: int) -> None:
    """Node, NumPy and others print only part of a long list, which is no fault of the shuffle."""
    if _ELLIPSIS.search(text):
        raise InputError('this order is cut short with "..."; print every card', line)


def _nothing_found(given: LogReading) -> InputError:
    if stated := str(given._replace(cards=0, layout=given.layout.replace(ORDERS, ""))):
        return InputError(f"found no shuffles with the reading {quoted(stated, 80)}")
    return InputError(
        f"found no shuffles: each line must list cards of one deck of 2 to {MAX_CARDS}, "
        "as in 3 1 2 or KH,AS,2C"
    )


def _ask_about_edges(layout: Layout, given: LogReading) -> None:
    """A number at either end may be a card, or may count the deal, its table or its cards."""
    table = layout.table
    if table.headings or len(table.rows) < 5 or layout.shape.name in (ORDERS, "pbn", "card-rows"):
        return
    others: Sequence[int] = table.columns
    if layout.shape.columns:
        found = None if table.is_whole else find_table(table.rows, table.count, (), "")
        if found and found.is_whole and found.width - len(found.columns) < 4:
            edge = picked(table.rows, sorted(set(others).difference(found.columns)))
            others = found.columns if len({tuple(cells) for cells in edge}) > 1 else others
    elif table.is_whole and len(others) == len(STANDARD) + 1 and not given.cards:
        first, *_, last = map(constant, zip(*table.hands, strict=True))
        if first or last:
            others = (
                others
                if not is_integer(first or last or "")
                else others[1:]
                if first
                else others[:-1]
            )
    if len(others) < len(table.columns):
        choices = (spans_text(runs(columns)) for columns in (others, table.columns))
        message = "a number at one end of each deal may not be a card; which cells are?"
        raise given.question(message, "columns", choices)


def _marked(layout: Layout, grouping: Grouping, sizes: Sequence[int]) -> Sequence[int]:
    """The sizes of the hands that the log marks: by records, by labels, or by bars."""
    table = layout.table
    if len(sizes) > 1:
        return sizes
    if len(between := runs(table.columns)) > 1:
        return list(map(len, between))
    hand = next(deal[0] for deal in reversed(grouping.deals) if len(deal[0].cards) == sizes[0])
    return next(filter(None, (_sizes_between(mark, hand, layout) for mark in _HAND_MARKS)), sizes)


def _sizes_between(mark: str, hand: Hand, layout: Layout) -> list[int]:
    parts = (map(card_name, layout.split(part)) for part in hand.text.split(mark))
    sizes = list(filter(None, (sum(cell in hand.cards for cell in part) for part in parts)))
    if sizes:
        sizes[0] -= sum(sizes) - len(hand.cards)  # an index may look like a card
    return sizes if 1 < len(sizes) <= len(hand.cards) / 2 and min(sizes) > 0 else []


def _sorted_hands(
    deals: Sequence[Row],
    sizes: Sequence[int],
    shown: int,
    cards: int,
    layout: Layout,
    given: LogReading,
) -> list[range]:
    if given.sorted.lower() == "no":
        return []
    marked = [range(a, min(b, shown)) for a, b in pairwise([0, *accumulate(sizes)]) if a < shown]
    if given.sorted:
        hands = spans(given.sorted, shown)
        if not hands or len(set().union(*hands)) < sum(map(len, hands)) or len(hands[0]) == cards:
            raise InputError(f"sorted must be no, or hands within 1-{shown} such as 1-5,6-10")
    elif layout.shape.name == "pbn":
        hands = marked
    else:
        hands = sorted_hands(deals, [hand for hand in marked if len(hand) < cards]) if deals else []
    return sorted((hand for hand in hands if 1 < len(hand) < cards), key=lambda hand: hand.start)
