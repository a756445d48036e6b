"""Tells the columns that hold cards from indexes, timestamps and labels.

A column is set aside only when it cannot be cards: a card that never moves is a bias to report,
and a card that is missing is a broken shuffle.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise, product
from statistics import median
from typing import TypeAlias

from parlour.shuffle.decks import is_integer, is_joker, playing_card
from parlour.shuffle.logs.cells import is_nothing

Row: TypeAlias = Sequence[str]

NEARLY_ALL = 0.9

_COURT_CARDS = frozenset("AKQJT")
_SHORT_NAME = 3  # characters, as in 10H
_ENOUGH_ROWS = 12  # to judge a column by how its values are spread
_LOG_WORD = re.compile(
    r"(?:info|debug|trace|log|ok|deck|deal[st]?|dealing|shuffled?|order|cards|hand|player|result"
    r"|north|east|south|west|[-|/>=*.]+)",
    re.IGNORECASE,
)
_ABOUT_THE_DEAL = re.compile(
    r"(?:table|seat|player|dealer|deal|trial|game|round|hand|board|shuffle|run|seed|time|timestamp"
    r"|date|id|index|session|room|shoe|version|size|count|n|cards|players|ms|score|winner|)"
    r"(?:[ _-]?(?:id|no|num|number|#))?",
    re.IGNORECASE,
)
_A_POSITION = re.compile(r"(?:top|first|bottom|last)(?:[ _]?card)?", re.IGNORECASE)


def constant(column: Row) -> str | None:
    commonest, times = Counter(column).most_common(1)[0]
    return commonest if times >= NEARLY_ALL * len(column) else None


def is_name(cell: str) -> bool:
    return bool(cell) and not is_nothing(cell)


def presence(rows: Sequence[Row]) -> Counter[str]:
    """In how many rows each name stands."""
    return Counter(name for row in rows for name in set(row))


def usual_cards(hands: Sequence[Row]) -> list[str] | None:
    """The cards that most of these hands hold, each in its own order."""
    cards, times = Counter(tuple(sorted(hand)) for hand in hands).most_common(1)[0]
    return list(cards) if 2 * times > len(hands) and all(map(is_name, cards)) else None


def clashes(hands: Sequence[Row]) -> int:
    """How many hands hold a name twice."""
    return sum(len(set(hand)) < len(hand) for hand in hands)


def picked(rows: Sequence[Row], columns: Sequence[int]) -> list[Row]:
    return [[row[column] for column in columns] for row in rows]


def card_columns(rows: Sequence[Row], headings: Row, known: Collection[str]) -> list[int]:
    """The columns of these rows, all of one width, that hold cards."""
    sorter = _ColumnSorter(rows, known)
    if not headings:
        return sorter.card_columns()
    by_content = sorter.card_columns()
    families = _numbered_families(headings)
    decks = [family for family in families if usual_cards(picked(rows, family))]
    if decks and not _are_hands(rows, families):
        varied = [deck for deck in decks if len(set(map(tuple, picked(rows, deck)))) > 1]
        deck = max(reversed(varied or decks), key=len)
        return sorted({*deck, *(c for c in by_content if _A_POSITION.fullmatch(headings[c]))})
    numbered = [c for family in families for c in family if sorter.holds_cards(c)]
    others = [c for c in by_content if not _ABOUT_THE_DEAL.fullmatch(headings[c])]
    return sorted({*numbered, *others})


def _numbered_families(headings: Row) -> list[list[int]]:
    """Headings that differ only in their numbers, such as `c0` to `c51`."""
    families = defaultdict(list)
    for column, heading in enumerate(headings):
        if any(map(str.isdigit, heading)):
            families[re.sub(r"[0-9]+", "0", heading)].append(column)
    return [family for family in families.values() if len(family) > 1]


def _are_hands(rows: Sequence[Row], families: Sequence[Sequence[int]]) -> bool:
    together = picked(rows, [column for family in families for column in family])
    return len(families) > 1 and 2 * clashes(together) < len(rows)


class _ColumnSorter:
    def __init__(self, rows: Sequence[Row], known: Collection[str]) -> None:
        self.rows, self.known = rows, known
        self.columns: list[Row] = list(zip(*rows, strict=True))
        self.constants = list(map(constant, self.columns))
        self.fixed = set(filter(is_name, filter(None, self.constants)))
        homes, seen = presence(self.columns), presence(rows)
        shared = {name: seen[name] for name in seen if homes[name] > 1 and is_name(name)}
        self.is_whole = median(shared.values() or [len(rows)]) >= NEARLY_ALL * len(rows)
        if self.is_whole:
            self.moving = {name for name, times in shared.items() if 2 * times > len(rows)}
        else:
            self.moving = {name for name in seen if name in shared or name in known}
        self.moving |= {name for name in seen.keys() - self.fixed if _is_spelt_as_a_card(name)}
        self.moving = {name for name in self.moving if not name.endswith((":", "="))}
        kinds = len(self.moving | self.fixed)
        self.spare = len(self.columns) - kinds * (self.is_whole and kinds <= len(self.columns))

    def card_columns(self) -> list[int]:
        width = len(self.columns)
        lead = self._extras(range(width))
        end = width - self._extras(range(width - 1, lead - 1, -1))
        return self._without_clashes([c for c in range(lead, end) if not self._parts_hands(c)])

    def holds_cards(self, index: int) -> bool:
        column = self.columns[index]
        cards = sum(cell in self.moving or is_nothing(cell) for cell in column)
        return 2 * cards >= len(column) or self.constants[index] is not None

    def _extras(self, from_the_edge: range) -> int:
        """How many columns at this edge hold no cards. Words outside an index go with it."""
        extras = 0
        for depth, index in enumerate(from_the_edge, 1):
            if (word := self.constants[index]) is not None:
                extras = depth if self._is_label(word) else extras
            elif self.spare > 0 and (not self.holds_cards(index) or self._counts(index)):
                self.spare -= 1
                extras = depth
            else:
                break
        return extras

    def _parts_hands(self, index: int) -> bool:
        """Whether a column among the cards is a label, such as `East:`."""
        word = self.constants[index]
        if word is not None and not is_integer(word):
            return self._is_label(word)
        if word is not None:  # as in `Player 2`
            before = self.constants[index - 1]
            return (
                index > 0 and _LOG_WORD.fullmatch(before or "") is not None and self._is_label(word)
            )
        is_telling = len(self.rows) >= _ENOUGH_ROWS and self.spare > 0
        return is_telling and not any(cell in self.moving for cell in self.columns[index])

    def _counts(self, index: int) -> bool:
        if not all(map(is_integer, self.columns[index])):
            return False
        steps = [int(later) - int(earlier) for earlier, later in pairwise(self.columns[index])]
        is_telling = len(steps) >= _ENOUGH_ROWS or self.is_whole
        rising = sum(step >= 0 for step in steps) if is_telling else steps.count(1)
        return max(rising, steps.count(-1)) >= NEARLY_ALL * len(steps)

    def _is_label(self, word: str) -> bool:
        """Whether a word that fills its column is unlike the cards that move."""
        if not word or word.endswith((":", "=")):
            return True
        if is_nothing(word) or len(self.rows) == 1:
            return False
        if is_integer(word) and self.spare > 0 and self._alone_clashes(word):
            return True
        if self.known:
            return word not in self.known
        others = self.moving - {word}
        if not others or word.upper() in _COURT_CARDS or is_joker(word):
            return False
        if all(map(is_integer, others)):
            return not is_integer(word) or self._lies_outside_the_deck(int(word))
        if _LOG_WORD.fullmatch(word) and not any(map(_LOG_WORD.fullmatch, others)):
            return True
        if all(playing_card(name) or is_joker(name) for name in others):
            return not playing_card(word)
        return max(map(len, others)) <= _SHORT_NAME < len(word)

    def _alone_clashes(self, word: str) -> bool:
        """Whether a number stands twice in rows whose other cards do not."""
        twice = sum(row.count(word) > 1 for row in self.rows)
        varying = [index for index, word in enumerate(self.constants) if word is None]
        extra = sum(len(hand) - len(set(hand)) for hand in picked(self.rows, varying))
        is_often = 2 * twice > len(self.rows) if self.is_whole else twice > 1
        return is_often and extra <= 2 * len(self.rows)

    def _lies_outside_the_deck(self, number: int) -> bool:
        """Whether the cards count up from 0 or 1, and stop short of this number."""
        cards = set(map(int, filter(is_integer, self.moving)))
        fixed = set(map(int, filter(is_integer, self.fixed)))
        low, high = min(cards), max(cards)
        while low > 0 and low - 1 in fixed:
            low -= 1
        while high + 1 in fixed:
            high += 1
        is_dense = len(cards | fixed) >= NEARLY_ALL * (high - low + 1)
        return low in (0, 1) and is_dense and not low <= number <= high

    def _without_clashes(self, columns: list[int]) -> list[int]:
        """Numbers of tables and seats look like cards, but take few values and repeat a card."""
        if len(self.rows) < _ENOUGH_ROWS or self._is_a_deal(columns):
            return columns
        few = [2 * len(set(self.columns[c])) <= len(self.moving) for c in columns]
        for lead, trail in sorted(product(range(4), repeat=2), key=sum):
            end = len(columns) - trail
            if (
                end - lead > 1
                and all(few[:lead] + few[end:])
                and self._is_a_deal(columns[lead:end])
            ):
                return columns[lead:end]
        return columns

    def _is_a_deal(self, columns: Sequence[int]) -> bool:
        hands = picked(self.rows, columns)
        return clashes(hands) <= 1 or usual_cards(hands) is not None


def _is_spelt_as_a_card(name: str) -> bool:
    return len(name) > 1 and playing_card(name) is not None
