"""The three heatmaps as data: counts, and a shade for each on a fixed scale.

A shade is a count's distance from its expected value in standard deviations, so that a fair
shuffle looks like the same snow however many trials are run.
"""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple, TypeAlias

from parlour.errors import InputError
from parlour.shuffle.sampling.counts import Matrix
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
    "position": Kind("Positions", "card", "position", "card {row} ended in position {column}"),
    "neighbours": Kind(
        "Neighbours", "card", "next card", "card {column} came right after card {row}"
    ),
    "pairwise": Kind(
        "Pairwise order", "card", "later card", "card {row} came before card {column}"
    ),
}


class Heatmap(NamedTuple):
    kind: str
    counts: Matrix
    trials: int
    names: Sequence[str]

    @property
    def column_names(self) -> Sequence[str]:
        return list(map(str, range(len(self.names)))) if self.kind == "position" else self.names

    @property
    def chance(self) -> float:
        return 0.5 if self.kind == "pairwise" else 1 / len(self.names)

    @property
    def expected(self) -> float:
        return self.trials * self.chance

    @property
    def deviation(self) -> float:
        return sqrt(self.expected * (1 - self.chance))

    def shades(self) -> bytes:
        """One byte a cell, row by row."""
        cells = [count for row in self.counts for count in row]
        expected, step = self.expected, self.deviation * SCALE / MIDDLE or 1
        shade = {
            count: MIDDLE + max(-MIDDLE, min(MIDDLE, round((count - expected) / step)))
            for count in set(cells)
        }
        shades = bytearray(map(shade.__getitem__, cells))
        if self.kind != "position":
            shades[:: len(self.names) + 1] = [BLANK] * len(self.names)
        return bytes(shades)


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
