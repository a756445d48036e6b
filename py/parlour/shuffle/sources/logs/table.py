"""Finds the cards in a sample of rows: which columns hold them, and which labels they are.

A column is set aside only at the edge of the table, and only when it cannot be cards: a card that
never moves is a bias to report, and a card that is missing is a broken shuffle.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import count, pairwise
from typing import NamedTuple, TypeAlias

from parlour.shuffle.sources.logs.cells import is_integer, is_nothing

Row: TypeAlias = Sequence[str]

_NEARLY_ALL = 0.9
_COURT_CARDS = frozenset("AKQJT")
_SHORT_NAME = 3  # characters, as in 10H


class Table(NamedTuple):
    lead: int  # columns before the cards
    trail: int  # columns after them, up to the last that is ever filled
    deck: frozenset[str]
    hands: list[Row]  # the cards' columns, in the rows of the usual width
    numbered: bool  # every row has a digit before its cards

    def holds_deck(self, hand: Row) -> bool:
        return len(hand) == len(self.deck) and set(hand) == self.deck

    @property
    def mostly_whole(self) -> bool:
        return 2 * sum(map(self.holds_deck, self.hands)) > len(self.hands)

    @property
    def plausible(self) -> bool:
        """Whether these could be one deck's shuffles, all of them broken."""
        cells = [cell for hand in self.hands for cell in hand]
        cards = sum(cell in self.deck or is_nothing(cell) for cell in cells)
        return 3 * cards >= 2 * len(cells) and 2 * len(self.hands[0]) >= len(self.deck)

    @property
    def stuck_cards(self) -> int:
        return sum(_constant(column) is not None for column in zip(*self.hands, strict=True))


def find_table(rows: Sequence[Row], known: Collection[str]) -> Table | None:
    body = _body(rows)
    if not body:
        return None
    sorter = _ColumnSorter(body, known)
    width = len(body[0])
    lead = sorter.extras(range(width))
    end = width - sorter.extras(range(width - 1, lead - 1, -1))
    filled = [index for index in range(end, width) if any(sorter.columns[index])]
    hands: list[Row] = [row[lead:end] for row in body]
    numbered = all(any(map(str.isdigit, "".join(row[:lead]))) for row in body)
    deck = _deck(hands)
    trail = filled[-1] + 1 - end if filled else 0
    return Table(lead, trail, deck, hands, numbered) if len(deck) > 1 else None


def _body(rows: Sequence[Row]) -> list[Row]:
    """The rows of the usual width, without the first if it could be a header."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return []
    usual = max(widths, key=lambda width: (widths[width] > 1, widths[width] * width))
    body = [row for row in rows if len(row) == usual]
    if len(body) > 4 or (len(body) > 1 and 3 * len(set(body[0]) & set(body[-1])) <= usual):
        return body[1:]
    return body


def _constant(column: Row) -> str | None:
    commonest, times = Counter(column).most_common(1)[0]
    return commonest if times >= _NEARLY_ALL * len(column) else None


def _is_name(label: str) -> bool:
    return bool(label) and not is_nothing(label)


def _presence(rows: Sequence[Row]) -> Counter[str]:
    return Counter(label for row in rows for label in set(row))


class _ColumnSorter:
    """Tells indexes, timestamps and labels from cards."""

    def __init__(self, rows: Sequence[Row], known: Collection[str]) -> None:
        self.rows, self.known = rows, known
        self.columns: list[Row] = list(zip(*rows, strict=True))
        self.constants = list(map(_constant, self.columns))
        homes = _presence(self.columns)
        self.fixed = set(filter(_is_name, filter(None, self.constants)))
        self.moving = {
            label
            for label, times in _presence(rows).items()
            if 2 * times > len(rows) and homes[label] > 1 and _is_name(label)
        }
        self.spare = len(self.columns) - len(self.moving | self.fixed)

    def extras(self, from_the_edge: range) -> int:
        """How many columns at this edge hold no cards. Words outside an index go with it."""
        extras = 0
        for depth, index in enumerate(from_the_edge, 1):
            if (constant := self.constants[index]) is not None:
                extras = depth if self._is_label(constant) else extras
            elif self.spare > 0 and self._is_about_the_row(self.columns[index]):
                self.spare -= 1
                extras = depth
            else:
                break
        return extras

    def _is_about_the_row(self, column: Row) -> bool:
        if 2 * sum(cell in self.moving or is_nothing(cell) for cell in column) < len(column):
            return True
        if not all(map(is_integer, column)):
            return False
        steps = [int(later) - int(earlier) for earlier, later in pairwise(column)]
        return max(sum(step >= 0 for step in steps), steps.count(-1)) >= _NEARLY_ALL * len(steps)

    def _is_label(self, word: str) -> bool:
        """Whether a word that fills its column is unlike the cards that move."""
        if not word or word.endswith((":", "=")):
            return True
        if is_nothing(word) or len(self.rows) == 1:
            return False
        if self.spare > 0 and 2 * sum(row.count(word) > 1 for row in self.rows) > len(self.rows):
            return True
        if self.known:
            return word not in self.known
        if not self.moving or word.upper() in _COURT_CARDS or "JOKER" in word.upper():
            return False
        if all(map(is_integer, self.moving)):
            return not is_integer(word) or self._lies_outside_a_whole_deck(int(word))
        return max(map(len, self.moving)) <= _SHORT_NAME < len(word)

    def _lies_outside_a_whole_deck(self, number: int) -> bool:
        """Whether the cards count up from 0 or 1 with no gap, and stop short of this number."""
        labels = self.moving | self.fixed
        first = 0 if "0" in labels else 1
        deck = range(first, next(card for card in count(first) if str(card) not in labels))
        return number not in deck and all(int(card) in deck for card in self.moving)


def _deck(hands: Sequence[Row]) -> frozenset[str]:
    """The labels that most rows hold, with room for rows that are broken."""
    width = len(hands[0])
    usual, times = Counter(frozenset(hand) for hand in hands).most_common(1)[0]
    presence = {label: n for label, n in _presence(hands).items() if _is_name(label)}
    if len(presence) == width:
        return frozenset(presence)
    if len(usual) == width and 2 * times >= len(hands) and all(map(_is_name, usual)):
        return usual
    deck = frozenset(label for label, n in presence.items() if 2 * n >= len(hands))
    if deck and all(map(is_integer, deck)):
        numbers = range(min(map(int, deck)), max(map(int, deck)) + 1)
        if numbers.stop - numbers.start <= width:
            return frozenset(map(str, numbers))  # a card that is always lost leaves a gap
    return deck
