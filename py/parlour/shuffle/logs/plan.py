"""All that the head of a log tells: its layout, its deck and its deals, and the words for them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from parlour.errors import InputError
from parlour.shuffle.decks import STANDARD
from parlour.shuffle.logs.cards import Columns, Names, find_columns
from parlour.shuffle.logs.columns import NEARLY_ALL, usual_cards
from parlour.shuffle.logs.deck import find_deck
from parlour.shuffle.logs.fields import Fields, Sieve, find_fields, is_under
from parlour.shuffle.logs.history import Habits, Start, find_habits, find_start, split
from parlour.shuffle.logs.layout import ORDERS, Layout, find_layout
from parlour.shuffle.logs.reading import LogReading, ranges, spans, spans_text
from parlour.shuffle.logs.runs import END, Run, label_of
from parlour.shuffle.logs.seating import find_players
from parlour.shuffle.logs.showing import ask_about_hidden_hands, ask_about_shown_hands
from parlour.shuffle.logs.sorting import sorted_hands
from parlour.shuffle.sampling.deals import Deal
from parlour.shuffle.sampling.orders import listed
from parlour.text import check_decoded, quoted

_SIGHTINGS = 25  # of each card, on average, before partial deals are trusted to show the deck
_PIECE = 2**13  # characters
_MOST_CELLS = 10_000
_ELLIPSIS = re.compile(r"""["',\s]*+(?:\.\.\.|…)""")
_RECORDS = {
    "lists": "each list",
    "cells": "each row",
    "card-rows": "the rows of each deal, one a card,",
    "transposed": "each column",
    "pbn": "each PBN deal",
    ORDERS: "each order",
}


class Plan(NamedTuple):
    layout: Layout
    names: Names
    columns: Columns
    fields: Fields
    start: Start
    habits: Habits
    deal: Deal  # the usual one
    sizes: list[int]  # of its hands
    players: list[int]  # the places of the words that name a seat's player
    is_history: bool  # whether a deal may leave hands out
    given: LogReading

    @property
    def reading(self) -> LogReading:
        """Given back, this reads the log in the same way."""
        name, columns, fields, given = self.layout.name, self.columns, self.fields, self.given
        labels = list(dict.fromkeys(map(label_of, fields.kinds)))
        is_named = all(labels) and not any(
            label_of(k) in labels and fields.ignored[k] for k in fields.ignored
        )
        has_fields = fields.is_whole and is_named and name != "card-rows" and len(labels) < 10
        has_others = len(columns.chosen) < columns.width
        return given._replace(
            layout="" if name == ORDERS else name,
            field=given.field or ",".join(labels) * has_fields,
            columns=spans_text(ranges(columns.chosen)) if has_others else given.columns,
            join=given.join or (self.start.join if self.start.join > 1 else 0),
            start="" if name in ("pbn", "card-rows") else self.start.mark,
            sorted=spans_text(self.deal.sorted_hands) or given.sorted,
            cards=self.deal.cards,
        )

    def sentence(self, deal: Deal) -> str:
        """`Read the cards under "deck" as an order of 52 cards.`"""
        columns, reading = self.columns, self.reading
        what = _RECORDS.get(self.layout.name, "each line")
        if reading.join > 1:
            what = f"every {reading.join} hands"
        elif reading.start not in ("", "new line"):
            what = self.start.words
        elif reading.field and self.layout.name != "card-rows":
            what = f"the cards under {listed(reading.field.split(','))}"
        if len(columns.chosen) < columns.width and columns.headings:
            first, last = (quoted(columns.headings[columns.chosen[end]]) for end in (0, -1))
            what += f", from {first} to {last},"
        elif len(columns.chosen) < columns.width:
            what += f", in cells {reading.columns},"
        each = "an order of" if deal.is_plain else "a deal showing"
        return f"Read {what} as {each} {deal.description}."


def find_plan(
    head: str, complete: bool, final: bool, deck: Sequence[str], given: LogReading
) -> Plan | None:
    """`complete` says that the head is the whole log. None asks for more, unless it is `final`."""
    layout = find_layout(head, complete, set(deck), given)
    written = _first_runs(layout, head, complete)
    plain = Columns().cards(written, names := Names())
    wanted = [run for run in plain if not given.fields or is_under(run.kind, given.fields)]
    layout = _named(layout, wanted)
    stated = given._replace(layout=layout.name) if layout.name in ("labels", "card-rows") else given
    columns = find_columns(wanted, layout, deck, stated)
    rows = [run.cells for run in columns.cards(written, names) if len(run.cells) > 1]
    runs = list(columns.cards(written, names := Names(rows, deck)))
    fields = find_fields(runs, deck, stated)
    if any("\\udc" in name for name in fields.cards):
        cells = (cell for run in written for cell in run.cells if names[cell] in fields.cards)
        check_decoded(cells, encoding=given.encoding or None)
    has_copies = len(set(deck)) < len(deck) or given.cards > 1.5 * len(fields.cards)
    fields, start, groups = _grouped(runs, fields, given, layout, has_copies=has_copies)
    if not fields.is_whole:
        refuse_abridged(groups[0][0])
    has_hands = start != Start()
    groups = groups[:-1] if has_hands and len(groups) > 2 else groups  # it may be cut off
    habits = find_habits(groups, has_copies=has_copies, is_chosen=bool(given.fields))
    deals = [deal for deal in map(habits.hands, groups) if deal.hands]
    sizes = list(Counter(deal.sizes for deal in deals).most_common(1)[0][0])
    orders = [deal.in_shape(sizes) for deal in deals]
    is_thin = sum(map(len, orders)) < _SIGHTINGS * len(fields.cards)
    if is_thin and not (final or (len(orders) > 8 and usual_cards(orders))):
        return None
    known = STANDARD if layout.name == "pbn" and not deck else deck
    cards, shown = find_deck(orders, known, given, varies=has_hands and not given.top)
    is_history = has_hands and not given.top and (shown < len(cards) or layout.name == "pbn")
    if is_history:
        ask_about_hidden_hands(deals, start, given)
        ask_about_shown_hands(deals, len(cards), start, given)
        if len({deal.sizes for deal in deals}) > 1:  # then only the seats are always there
            sizes = sizes[: min(deal.seats for deal in deals)]
        orders = [deal.cards for deal in deals if list(deal.sizes[: len(sizes)]) == sizes]
        shown = min(sum(sizes), len(cards))
    elif shown < len(cards) and not given.top:
        _ask_about_sizes(orders, shown, given)
    orders = [order[:shown] for order in orders if len(order) >= shown]
    deal = Deal(cards, shown, _sorted_hands(orders, sizes, shown, len(cards), layout, given))
    fields = fields._replace(cards=set(cards))
    players = [] if given.top else find_players([deal.hands[: deal.seats] for deal in deals])
    return Plan(
        layout,
        Names(rows, cards),
        columns,
        fields,
        start,
        habits,
        deal,
        sizes,
        players,
        is_history,
        given,
    )


def _first_runs(layout: Layout, head: str, complete: bool) -> list[Run]:
    cutter, runs, cells = layout.cutter(), list[Run](), 0
    for start in range(0, len(head), _PIECE):
        found = cutter.feed(head[start : start + _PIECE], complete and start + _PIECE >= len(head))
        runs += found
        cells += sum(len(run.cells) for run in found)
        if cells > _MOST_CELLS and len(runs) > 60:
            break
    return runs


def _named(layout: Layout, found: Sequence[Run]) -> Layout:
    """Text of any form is called by what stands before its longest runs."""
    if layout.name or not found:
        return layout
    longest = max(reversed(found[:200]), key=lambda run: len(run.cells))
    lead = longest.before.rpartition("\n")[2]
    is_labelled = longest.kind or any(map(str.isalnum, lead))
    is_list = longest.before.rstrip("\"' \n\\").endswith(("[", "(", "{"))
    return layout._replace(name="lists" if is_list else "labels" if is_labelled else "lines")


def _grouped(
    runs: Sequence[Run], fields: Fields, given: LogReading, layout: Layout, *, has_copies: bool
) -> tuple[Fields, Start, list[list[Run]]]:
    """The runs of each deal."""
    kept = [run for run in Sieve(fields).kept(runs) if run.kind != END]
    if not kept:
        raise given.nothing_found()
    if layout.name in ("pbn", "card-rows"):
        start = Start("new line" * any("\n" not in run.before for run in kept))
    elif fields.is_whole or layout.name in (ORDERS, "transposed"):
        start = Start("", given.join or 1)
    else:
        start = find_start(kept, given, has_copies=has_copies)
    deals = list(split(kept, start))
    if (more := fields.settled(runs, deals)).kinds != fields.kinds:
        return _grouped(runs, more, given, layout, has_copies=has_copies)
    return fields, start, deals


def _ask_about_sizes(orders: Sequence[Sequence[str]], shown: int, given: LogReading) -> None:
    sizes = Counter(map(len, orders))
    if sizes[shown] < NEARLY_ALL * len(orders) - 1:
        message = (
            f"the deals show from {min(sizes)} to {max(sizes)} cards; how many should be read?"
        )
        raise given.question(message, "top", [max(1, min(sizes)), shown])


def refuse_abridged(run: Run) -> None:
    """Node, NumPy and others print only part of a long list, which is no fault of the shuffle."""
    if _ELLIPSIS.match(run.after) or "..." in run.cells:
        raise InputError('this order is cut short with "..."; print every card', run.line)


def _sorted_hands(
    deals: Sequence[Sequence[str]],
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
    elif layout.by_suit:
        hands = marked
    else:
        hands = sorted_hands(deals, [h for h in marked if len(h) < cards], given) if deals else []
    return sorted((hand for hand in hands if 1 < len(hand) < cards), key=lambda hand: hand.start)
