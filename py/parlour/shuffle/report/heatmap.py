"""The three heatmaps as data: counts, and a shade for each on a fixed scale.

A shade is a count's distance from its expected value in standard deviations, so that a fair
shuffle looks like the same snow however many trials are run.
"""

from collections.abc import Sequence
from functools import cache
from itertools import repeat
from math import sqrt
from typing import NamedTuple, TypeAlias

from parlour.errors import InputError
from parlour.shuffle.sampling.counts import Counts, Matrix
from parlour.shuffle.sampling.deals import Deal
from parlour.shuffle.sampling.wording import short_ordinal
from parlour.text import quoted

Colour: TypeAlias = tuple[int, int, int]

SCALE = 4  # standard deviations from the middle shade to either end
MIDDLE = 127  # shades run from 0 to 254
BLANK = 255  # the shade of a cell that has no meaning, such as a card following itself
LEGEND = {0: f"−{SCALE} too seldom", MIDDLE: "0", 2 * MIDDLE: f"too often +{SCALE}"}
LEGEND_TITLE = "standard deviations from fair"

# Too seldom, as expected, too often. Blue and orange stay apart in every common colour blindness.
PALETTES: dict[str, tuple[Colour, Colour, Colour]] = {
    "grey": ((0, 0, 0), (128, 128, 128), (255, 255, 255)),
    "over-under": ((24, 88, 168), (246, 245, 242), (196, 84, 0)),
}


class Kind(NamedTuple):
    title: str
    rows: str
    columns: str
    phrase: str  # what a cell counts


KINDS = {
    "position": Kind("Positions", "card", "position", "{row} ended {column}"),
    "neighbours": Kind("Neighbours", "card", "next card", "{column} came right after {row}"),
    "pairwise": Kind("Pairwise order", "card", "later card", "{row} came before {column}"),
}


class Heatmap(NamedTuple):
    """Cards and positions are counted from the first, as in the verdict's sentence."""

    kind: str
    counts: Matrix  # of what was seen
    trials: int
    deal: Deal

    @property
    def row_names(self) -> list[str]:
        deal = self.deal
        return list(deal.kinds if deal.named else map(short_ordinal, range(1, deal.cards + 1)))

    @property
    def column_names(self) -> list[str]:
        if self.kind != "position":
            return self.row_names
        hands = {hand: f"hand {number}" for number, hand in enumerate(self.deal.sorted_hands, 1)}
        return [hands.get(place) or short_ordinal(place.stop) for place in self.deal.places]

    @property
    def column_title(self) -> str:
        return "hand" if self.deal.is_all_hands else KINDS[self.kind].columns

    @property
    def sizes(self) -> tuple[list[int], list[int]]:
        """How many cards each row stands for, and how many positions each column."""
        return list(map(len, self.deal.kinds.values())), list(map(len, self.deal.places))

    def law(self, copies: int = 1, positions: int = 1) -> tuple[float, float]:
        """A fair shuffle's count in a cell of this size, and its standard deviation."""
        if self.kind == "pairwise":
            return self.trials / 2, sqrt(self.trials) / 2
        n = self.deal.cards
        expected = self.trials * copies * positions / n
        return expected, sqrt(expected * (1 - copies / n) * (n - positions) / (n - 1))

    def shades(self) -> bytes:
        """One byte a cell, row by row."""

        @cache
        def shade(copies: int, positions: int, count: int) -> int:
            expected, deviation = self.law(copies, positions)
            step = deviation * SCALE / MIDDLE or 1
            return MIDDLE + max(-MIDDLE, min(MIDDLE, round((count - expected) / step)))

        rows, columns = self.sizes
        shades = bytearray()
        for copies, counts in zip(rows, self.counts, strict=True):
            shades.extend(map(shade, repeat(copies), columns, counts))
        if self.kind != "position":
            shades[:: len(rows) + 1] = [BLANK] * len(rows)
        return bytes(shades)


def heatmaps(counts: Counts, deal: Deal) -> dict[str, Heatmap]:
    """Which card follows which is drawn only when whole orders were seen."""
    matrices = [deal.seen(counts.position), *[counts.follows, counts.before] * deal.is_plain]
    return {
        kind: Heatmap(kind, matrix, counts.trials, deal)
        for kind, matrix in zip(KINDS, matrices, strict=False)
    }


def palette(name: str) -> list[Colour]:
    """The colour of each shade."""
    low, middle, high = PALETTES[chosen(name, list(PALETTES), "palette")]
    under = [_blend(low, middle, step / MIDDLE) for step in range(MIDDLE)]
    over = [_blend(middle, high, step / MIDDLE) for step in range(MIDDLE + 1)]
    return [*under, *over, middle]


def _blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def hex_colour(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"


def chosen(name: str, choices: Sequence[str], what: str) -> str:
    if name not in choices:
        raise InputError(f"{quoted(name)} is not a {what}; choose from {', '.join(choices)}")
    return name
