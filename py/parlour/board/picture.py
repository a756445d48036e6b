"""How a position looks: where its holes are, what colour its pegs have, and the SVG."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from math import sqrt
from typing import NamedTuple

from parlour.board.geometry import Shape
from parlour.board.position import EMPTY, likely_empty
from parlour.board.reading import as_board
from parlour.board.symbols import characters
from parlour.errors import InputError

PITCH = 40  # between the centres of two neighbours
_LONGEST_LABEL = 4
_LIGHT, _DARK = "#ffffff", "#1c1a17"

# Fill and ink, with the symbols that suggest them.
_COLOURS = {
    ("#c62f2f", _LIGHT): ("r", "red", "1"),
    ("#2563c9", _LIGHT): ("b", "blue", "2"),
    ("#1f7a45", _LIGHT): ("g", "green", "3"),
    ("#f5d03b", _DARK): ("y", "yellow", "4"),
    ("#7d45b8", _LIGHT): ("p", "purple", "5"),
    ("#f2913a", _DARK): ("o", "orange", "6"),
    ("#6fd0d6", _DARK): ("c", "cyan", "7"),
    ("#f4a6c6", _DARK): ("m", "pink", "8"),
    ("#33302b", _LIGHT): ("k", "black", "9"),
    ("#cfd2d6", _DARK): ("w", "white"),
}


class Look(NamedTuple):
    """How one symbol is drawn. An empty hole has no `fill`."""

    label: str
    font: int
    fill: str | None
    ink: str


def looks(symbols: Iterable[str], empty: str) -> dict[str, Look]:
    """R is red and B is blue; other symbols share out the colours that are left, in turn."""
    symbols = [symbol for symbol in dict.fromkeys(symbols) if symbol != empty]
    suggested = {name: colour for colour, names in _COLOURS.items() for name in names}
    chosen: dict[str, tuple[str, str]] = {}
    for symbol in symbols:
        colour = next((suggested[word] for word in _words(symbol) if word in suggested), None)
        if colour and colour not in chosen.values():
            chosen[symbol] = colour
    spare = cycle([colour for colour in _COLOURS if colour not in chosen.values()] or _COLOURS)
    pegs = {s: Look(*_label(s), *(chosen.get(s) or next(spare))) for s in symbols}
    label, font = _label(empty)  # a full stop would look like a speck in the hole
    return {empty: Look("" if empty == EMPTY else label, font, None, "#5f584c"), **pegs}


def _words(symbol: str) -> list[str]:
    """The symbol, or the words of an emoji's name: "large red circle"."""
    if symbol.isascii():
        return [symbol.lower()]
    from unicodedata import name

    return [word for word in name(symbol[0], "").lower().split() if len(word) > 1]


def _label(symbol: str) -> tuple[str, int]:
    parts = characters(symbol)
    if len(parts) > _LONGEST_LABEL:
        parts = [*parts[: _LONGEST_LABEL - 1], "…"]
    return "".join(parts), (19, 16, 13, 11)[len(parts) - 1]


def centres(shape: Shape) -> list[tuple[float, float]]:
    """Where each hole is drawn, with the middle of the board at (0, 0)."""
    axis = shape.holes[0][0] + shape.holes[0][1] / 2
    return [
        (PITCH * (x + y / 2 - axis), round(PITCH * y * sqrt(3) / 2, 2)) for x, y, _ in shape.holes
    ]


def radius(shape: Shape) -> int:
    """Of the round table, which holds the board however it is turned."""
    return round(PITCH * (len(shape.row_lengths) // 2 * sqrt(3) / 2 + 0.9))


def svg(board: object, *, empty: str | None = None, moves: Iterable[Sequence[int]] = ()) -> str:
    """A picture of the position that needs no other file.

    `empty` is the symbol to draw as a hole. Each of `moves` is a list of holes in reading order.
    """
    position = as_board(board)
    reach, points = radius(position.shape), centres(position.shape)
    look = looks(
        sorted(set(position.cells)), likely_empty(position) if empty is None else str(empty)
    )
    holes = map(_hole, points, (look[symbol] for symbol in position.cells))
    try:
        paths = [_move([points[hole] for hole in move]) for move in moves]
    except (TypeError, IndexError):
        raise InputError(f"moves must be lists of holes, from 0 to {len(points) - 1}") from None
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{2 * reach}" height="{2 * reach}" '
            f'viewBox="{-reach} {-reach} {2 * reach} {2 * reach}" role="img" '
            'font-family="sans-serif" font-weight="600" text-anchor="middle">',
            f"<title>A Chinese-checkers position of {len(position.cells):,} holes</title>",
            f'<circle r="{reach}" fill="#f1e9da"/>',
            *holes,
            *paths,
            "</svg>",
        ]
    )


def _move(points: list[tuple[float, float]]) -> str:
    """A line through the holes, with a dot where it ends."""
    line, (x, y) = " ".join(f"{x:g},{y:g}" for x, y in points), points[-1]
    return (
        f'<polyline points="{line}" fill="none" stroke="{_DARK}" stroke-width="4" '
        f'stroke-linecap="round" stroke-linejoin="round"/><circle cx="{x:g}" cy="{y:g}" r="7"/>'
    )


def _hole(centre: tuple[float, float], look: Look) -> str:
    from parlour._export import xml_text  # the page's first answer does not need it

    x, y = centre
    paint = f'r="17" fill="{look.fill}" stroke="#5f584c"' if look.fill else 'r="12" fill="#ddd2bd"'
    return (
        f'<g transform="translate({x:g} {y:g})"><circle {paint}/>'
        f'<text dy=".35em" font-size="{look.font}" fill="{look.ink}">{xml_text(look.label)}</text>'
        "</g>"
    )
