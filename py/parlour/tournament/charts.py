"""The cross-table and the evolution chart as SVG files, from the values that the page draws."""

from collections.abc import Sequence
from heapq import nlargest
from typing import Any

from parlour._export import xml_text
from parlour.tournament.sentences import evolved, label, percent

_WON, _LOST, _GREY = "#1d5fa8", "#a84a00", "#c4c4c4"
_LINE_STYLES = (
    ("#1d5fa8", "none"),
    ("#a84a00", "14 3"),
    ("#1d5c47", "6 3"),
    ("#8a3d9c", "9 3 2 3"),
    ("#1f2622", "2 3"),
    ("#a32c22", "2 2 2 7"),
)
_LETTER = 8  # a generous width for one character, in pixels
_ROW = 26
_LINES = 40
_POINTS_ON_A_LINE = 200
_AXIS_TOPS = (0.02, 0.04, 0.1, 0.2, 0.4, 0.6, 0.8)


def evolution_chart(history: list[list[float]], names: list[str]) -> dict[str, Any]:
    """All entrants by their last share, and lines for those that end high or were once high."""
    lines, last = list(zip(*history, strict=True)), history[-1]
    peaks = list(map(max, lines))
    order = sorted(range(len(last)), key=lambda index: (-last[index], -peaks[index]))
    named, others = order[: len(_LINE_STYLES)], order[len(_LINE_STYLES) :]
    top = next((top for top in _AXIS_TOPS if top >= max(peaks)), 1)
    entrants = [
        {"name": label(names, i), "share": percent(last[i]), "peak": percent(peaks[i])}
        for i in order
    ]
    drawn = nlargest(_LINES - len(named), others, key=peaks.__getitem__)
    return {
        "sentence": evolved(history, names),
        "generations": len(history) - 1,
        "ticks": [f"{top * quarter * 25:g}%" for quarter in (4, 3, 2, 1, 0)],
        "entrants": entrants,
        "named": [{**entrants[n], "points": _polyline(lines[i], top)} for n, i in enumerate(named)],
        "others": [_polyline(lines[index], top) for index in drawn],
    }


def _polyline(shares: Sequence[float], top: float) -> str:
    """In a box of 100 by 100, with y downward."""
    last = len(shares) - 1
    generations = [*range(0, last, -(-last // _POINTS_ON_A_LINE)), last]
    return " ".join(f"{100 * g / last:.1f},{100 - 100 * shares[g] / top:.1f}" for g in generations)


def _svg(width: float, height: float, title: str, parts: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13">\n'
        f'<title>{xml_text(title)}</title>\n<rect width="100%" height="100%" fill="#fff"/>\n'
        + "".join(f"{part}\n" for part in parts)
        + "</svg>\n"
    )


def _text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{xml_text(words)}</text>'


def _width(texts: list[str]) -> int:
    return 16 + _LETTER * max(len(text.encode()) // 2 + len(text) // 2 + 1 for text in texts)


def cross_table_svg(view: dict[str, Any]) -> str:
    names = [f"{view['top'] + i}. {row['name']}" for i, row in enumerate(view["rows"], 1)]
    numbers = [str(view["left"] + j) for j in range(1, len(view["columns"]) + 1)]
    left = _width(names)
    step = _width([*numbers, *(cell[0] for row in view["cells"] for cell in row if cell)])
    parts = [_text(left + (j + 0.5) * step, 18, n, "middle") for j, n in enumerate(numbers)]
    for i, (name, row) in enumerate(zip(names, view["cells"], strict=True), 1):
        parts.append(_text(8, i * _ROW + 17, name))
        for j, cell in enumerate(row):
            text, margin = cell or ("", 0)
            parts.append(
                f'<rect x="{left + j * step}" y="{i * _ROW}" '
                f'width="{step - 1}" height="{_ROW - 1}" '
                f'fill="{_WON if margin > 0 else _LOST}" fill-opacity="{abs(margin) * 0.6:.2f}"/>'
            )
            parts.append(_text(left + (j + 0.5) * step, i * _ROW + 17, text, "middle"))
    size = left + step * len(numbers) + 8, _ROW * (len(names) + 1) + 8
    return _svg(*size, "Points that each row takes from each column", parts)


def evolution_svg(view: dict[str, Any]) -> str:
    def line(points: str, colour: str, dashes: str = "none", width: int = 1) -> str:
        pairs = (map(float, point.split(",")) for point in points.split())
        placed = " ".join(f"{60 + 6 * x:.1f},{20 + 3 * y:.1f}" for x, y in pairs)
        style = f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"'
        return f'<polyline points="{placed}" {style}/>'

    parts = [line(points, _GREY) for points in view["others"]]
    for quarter, tick in enumerate(view["ticks"]):
        parts += (
            line(f"0,{25 * quarter} 100,{25 * quarter}", "#e6e6e6"),
            _text(52, 24 + 75 * quarter, tick, "end"),
        )
    legend = [f"{each['name']} ({each['share']})" for each in view["named"]]
    for i, (each, style) in enumerate(zip(view["named"], _LINE_STYLES, strict=False)):
        parts += line(each["points"], *style, 2), line(f"103,{8 * i} 108,{8 * i}", *style, 2)
        parts.append(_text(716, 24 + 24 * i, legend[i]))
    parts += _text(60, 340, "Start"), _text(660, 340, f"Generation {view['generations']}", "end")
    return _svg(716 + _width(legend), 352, view["sentence"], parts)
