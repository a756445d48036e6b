"""Rows of one width, and how well they pass for deals."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from parlour.shuffle.decks import is_integer, playing_card
from parlour.shuffle.limits import MAX_CARDS
from parlour.shuffle.logs.cells import is_nothing
from parlour.shuffle.logs.columns import (
    Row,
    card_columns,
    clashes,
    constant,
    is_name,
    picked,
    presence,
    usual_cards,
)
from parlour.shuffle.logs.reading import spans

_FEW_ROWS = 30
_FEWEST_TO_TELL = 4  # rows that can show a header by being unlike it


@dataclass(frozen=True)
class Table:
    rows: Sequence[Row]  # a sample, without the header
    headings: Row
    columns: Sequence[int]  # those that hold cards
    count: int  # how many rows of this width the sample has
    known: Collection[str]  # the cards of the deck, if it was given

    @cached_property
    def hands(self) -> list[Row]:
        return picked(self.rows, self.columns)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def lead(self) -> int:
        """The columns before the cards."""
        return self.columns[0]

    @cached_property
    def trail(self) -> int:
        """The columns after them, up to the last that is ever filled."""
        after = range(self.columns[-1] + 1, self.width)
        return max(
            (n for n, c in enumerate(after, 1) if any(row[c] for row in self.rows)), default=0
        )

    @cached_property
    def names(self) -> set[str]:
        """What passes for a card: it stands in several columns, fills one, or is spelt as one."""
        columns = list(zip(*self.hands, strict=True))
        homes, fixed = presence(columns), set(map(constant, columns))
        if len(self.hands) < _FEW_ROWS and not clashes(self.hands):  # too few for cards to recur
            fixed |= {name for name in homes if name.isdecimal() and len(name) < 3}
        return set(usual_cards(self.hands) or ()) or {
            name
            for name in filter(is_name, homes)
            if homes[name] > 1 or name in fixed or name in self.known or playing_card(name)
        }

    @cached_property
    def is_whole(self) -> bool:
        """Whether most rows hold the same cards."""
        return usual_cards(self.hands) is not None

    @property
    def has_duplicates(self) -> bool:
        return len(self.names) < len(self.columns)

    @cached_property
    def is_sound(self) -> bool:
        """Whether the rows are whole decks, or hands with no card twice."""
        return self.is_whole or 20 * clashes(self.hands) <= len(self.hands)

    @cached_property
    def varies(self) -> bool:
        return len(set(map(tuple, self.hands))) > 1

    @cached_property
    def explained(self) -> float:
        """How many of the head's cards this reading accounts for."""
        return (
            self.count
            * sum(len(self.names.intersection(hand)) for hand in self.hands)
            / len(self.hands)
        )

    @property
    def is_plausible(self) -> bool:
        """Whether these could be deals, broken or not: the same names recur, in any column."""
        if len(self.names) < 2 or self._splits_cards():
            return False
        if len(self.hands) == 1:  # any line of words could be one order of some deck
            return not clashes(self.hands) and all(map(is_integer, self.hands[0]))
        if self.is_whole:
            return True
        cells = [cell for hand in self.hands for cell in hand]
        cards = sum(cell in self.names or is_nothing(cell) for cell in cells)
        return 3 * cards >= 2 * len(cells) and len(self.names) <= 2 * MAX_CARDS

    def _splits_cards(self) -> bool:
        """Whether ranks and suits, or keys and values, take turns in the columns."""
        if (self.is_whole and not clashes(self.hands)) or all(map(playing_card, self.names)):
            return False
        fixed = sum(constant(column) is not None for column in zip(*self.hands, strict=True))
        if self.varies and clashes(self.hands) and 2 * fixed + 1 >= len(self.columns) > 5:
            return True
        for step in (2, 3):
            first, last = (
                {name for hand in self.hands for name in hand[at::step]} for at in (0, step - 1)
            )
            if (
                last
                and not first & last
                and 2 * len(first) <= len(self.hands) * len(self.hands[0][::step])
            ):
                return True
        return False


def find_table(
    rows: Sequence[Row], count: int, known: Collection[str], columns: str
) -> Table | None:
    """`rows` have one width. `columns` names those that hold cards, or is empty to find them."""
    is_odd_one = len(rows) > 1 and 3 * len(set(rows[0]) & set(rows[-1])) <= len(rows[0])
    is_header = len(rows) > 1 and _is_header(rows[0], rows[1:])
    is_spare = len(rows) > _FEWEST_TO_TELL or is_header or (is_odd_one and _agree(rows[1:]))
    headings, body = rows[0] if is_header else (), rows[is_spare:]
    if columns:
        chosen = sorted({c for span in spans(columns, len(rows[0]), headings) or () for c in span})
    else:
        chosen = card_columns(body, headings, known)
    return Table(body, headings, chosen, count, known) if chosen else None


def _agree(rows: Sequence[Row]) -> bool:
    return 2 * len(set(rows[0]) & set(rows[-1])) > len(rows[0])


def _is_header(row: Row, body: Sequence[Row]) -> bool:
    """Names that are mostly found nowhere below, or a few of them and then a count."""
    below = presence([other for other in body if other != row])
    words = [name for name in row if not (name in below or is_integer(name) or playing_card(name))]
    numbers = [int(name) for name in row if is_integer(name)]
    counts = len(numbers) > 1 and numbers in ([*range(len(numbers))], [*range(1, len(numbers) + 1)])
    is_worded = bool(words) and len(words) + len(numbers) == len(row) and row[0] == words[0]
    is_distinct = len(set(row)) == len(row)
    return bool(below) and is_distinct and (2 * len(words) > len(row) or (counts and is_worded))
