"""The three decorations on the front page, as inline SVG that follows the page's colours."""

import random
from collections.abc import Iterable
from itertools import product


def pictures() -> dict[str, str]:
    return {"art-tournament": _strategy(), "art-board": _star(), "art-shuffle": _heatmaps()}


def _strategy() -> str:
    """Ten letters as tiles: the opening move, then the nine replies."""
    places = [(-57, 0), *((x, y) for y in (-38, 0, 38) for x in (-9, 29, 67))]
    colours = {"R": "accent", "P": "over", "S": "under"}
    tiles = (
        f'<rect x="{x - 21}" y="{y - 16}" width="32" height="32" rx="6" '
        f'fill="var(--{colours[sign]})"/><text x="{x - 5}" y="{y + 6}">{sign}</text>'
        for (x, y), sign in zip(places, "RRPRPPSRSS", strict=True)
    )
    style = 'fill="var(--card)" font-size="17" font-weight="700" text-anchor="middle"'
    return _svg(f"<g {style}>{''.join(tiles)}</g>")


def _star() -> str:
    holes: dict[str, list[tuple[float, float]]] = {
        "edge": [],
        "accent": [],
        "over": [],
        "under": [],
    }
    for x, z in product(range(-8, 9), repeat=2):
        cube = (x, -x - z, z)
        if min(cube) >= -4 or max(cube) <= 4:
            tips = zip(("over", "under", "accent"), cube, strict=True)
            colour = next((colour for colour, value in tips if abs(value) > 4), "edge")
            holes[colour].append((9.4 * (x + z / 2), 8.14 * z))
    return _svg(
        "".join(_dots(spots, c, 3 if c == "edge" else 7.5, "round") for c, spots in holes.items())
    )


def _heatmaps() -> str:
    """Snow, beside snow with a diagonal streak."""
    noise = random.Random(3)
    shades: list[list[tuple[float, float]]] = [[], [], [], []]
    for side, row, column in product((0, 1), range(10), range(10)):
        streak = 3 if row - column in (0, 1) else noise.randrange(2)
        shade = streak if side else noise.randrange(4)
        shades[shade].append((side * 114 + column * 10 - 102, row * 10 - 45))
    return _svg(
        "".join(
            f'<g opacity="{opacity}">{_dots(spots, "accent", 10, "square")}</g>'
            for opacity, spots in zip((0.18, 0.32, 0.5, 0.8), shades, strict=True)
        )
    )


def _dots(spots: Iterable[tuple[float, float]], colour: str, size: float, cap: str) -> str:
    path = "".join(f"M{x:.3g} {y:.3g}h0" for x, y in spots)
    return (
        f'<path d="{path}" stroke="var(--{colour})" stroke-width="{size}" stroke-linecap="{cap}"/>'
    )


def _svg(content: str) -> str:
    return f'<svg viewBox="-120 -80 240 160" aria-hidden="true">{content}</svg>'
