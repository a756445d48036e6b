"""A heatmap as a PNG or an SVG file, with its legend."""

import struct
import zlib
from base64 import b64encode
from collections.abc import Iterator, Sequence

from parlour._export import xml_text
from parlour.shuffle.report.heatmap import (
    KINDS,
    LEGEND,
    LEGEND_TITLE,
    MIDDLE,
    SCALE,
    Colour,
    Heatmap,
    hex_colour,
    palette,
)
from parlour.shuffle.sampling.orders import split
from parlour.text import counted

_SIDE = 520  # pixels; a PNG is the next multiple of the deck size
_MARGIN = 56
_MOST_DRAWN_CARDS = 128  # beyond this an SVG holds its cells as an image, to stay small

# A PNG has no text of its own, so its legend is lettered in a font of 3 by 5 dots.
_GLYPHS = {
    "-": "000 000 111 000 000",
    "+": "000 010 111 010 000",
    "0": "111 101 101 101 111",
    "4": "101 101 111 001 001",
    "S": "011 100 010 001 110",
    "D": "110 101 101 101 110",
    " ": "000 000 000 000 000",
}
_DOT = 3


def png(heatmap: Heatmap, palette_name: str) -> bytes:
    """Square cells, with the scale in a strip below them."""
    cards, colours = len(heatmap.names), palette(palette_name)
    zoom = -(-_SIDE // cards)
    rows = [row for cells in split(heatmap.shades(), cards) for row in _zoomed(cells, zoom)]
    return _png_file([*rows, *_legend_rows(cards * zoom, colours)], colours)


def _zoomed(cells: Sequence[int], zoom: int) -> list[bytes]:
    return [bytes(cell for cell in cells for _ in range(zoom))] * zoom


def _legend_rows(width: int, colours: Sequence[Colour]) -> list[bytes]:
    lightest = colours.index(max(colours, key=sum))
    paper = bytes([lightest]) * width
    ramp = bytes(x * 2 * MIDDLE // (width - 1) for x in range(width))
    lettering = [bytearray(paper) for _ in range(5 * _DOT)]
    for share, label in ((0, f" -{SCALE} SD"), (0.5, "0"), (1, f"+{SCALE} SD ")):
        for y, dots in enumerate(_lettered(label, lightest)):
            start = round((width - len(dots)) * share)
            lettering[y][start : start + len(dots)] = dots
    return [*[paper] * 10, *[ramp] * 14, *[paper] * 6, *map(bytes, lettering), *[paper] * 6]


def _lettered(label: str, paper: int) -> Iterator[bytes]:
    for y in range(5):
        dots = "0".join(_GLYPHS[letter].split()[y] for letter in label)
        yield from _zoomed([0 if dot == "1" else paper for dot in dots], _DOT)


def _png_file(rows: Sequence[bytes], colours: Sequence[Colour]) -> bytes:
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 3, 0, 0, 0),  # 8-bit indexed
        b"PLTE": b"".join(map(bytes, colours)),
        b"IDAT": zlib.compress(b"".join(b"\0" + row for row in rows)),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        for kind, body in chunks.items()
    )


def svg(heatmap: Heatmap, palette_name: str) -> str:
    cards, colours = len(heatmap.names), palette(palette_name)
    title = f"{KINDS[heatmap.kind].title}: {counted(heatmap.trials, 'shuffle')} of {cards} cards"
    width, height = _SIDE + 2 * _MARGIN, _SIDE + 2 * _MARGIN + 40
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-_MARGIN} {-_MARGIN} {width} {height}" '
        'font-family="sans-serif" font-size="13">',
        f"<title>{title}</title>",
        f'<rect x="{-_MARGIN}" y="{-_MARGIN}" width="{width}" height="{height}" fill="#fff"/>',
        f'<text y="-32" font-size="16" font-weight="bold">{title}</text>',
        f'<g transform="scale({_SIDE / cards:.6g})" shape-rendering="crispEdges">',
        *_cells(split(heatmap.shades(), cards), colours),
        "</g>",
        *_axis(KINDS[heatmap.kind].columns, heatmap.column_names, ""),
        *_axis(KINDS[heatmap.kind].rows, heatmap.names, "translate(-18) rotate(90)"),
        *_legend(colours),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _cells(rows: Sequence[bytes], colours: Sequence[Colour]) -> Iterator[str]:
    if len(rows) > _MOST_DRAWN_CARDS:
        image = b64encode(_png_file(rows, colours)).decode()
        yield (
            f'<image width="{len(rows)}" height="{len(rows)}" style="image-rendering:pixelated" '
            f'href="data:image/png;base64,{image}"/>'
        )
        return
    fills = list(map(hex_colour, colours))
    for y, row in enumerate(rows):
        for x, shade in enumerate(row):
            yield f'<rect x="{x}" y="{y}" width="1" height="1" fill="{fills[shade]}"/>'


def _axis(title: str, names: Sequence[str], turn: str) -> Iterator[str]:
    yield f'<g transform="{turn}">' if turn else '<g transform="translate(0 -7)">'
    yield from _spread([names[0][:24], f"{title} →", names[-1][:24]], 0)
    yield "</g>"


def _legend(colours: Sequence[Colour]) -> Iterator[str]:
    yield '<linearGradient id="scale">'
    for shade in LEGEND:
        yield f'<stop offset="{shade / (2 * MIDDLE):g}" stop-color="{hex_colour(colours[shade])}"/>'
    yield "</linearGradient>"
    yield f'<rect y="{_SIDE + 18}" width="{_SIDE}" height="14" fill="url(#scale)" stroke="#888"/>'
    yield from _spread(list(LEGEND.values()), _SIDE + 50)
    yield f'<text x="{_SIDE // 2}" y="{_SIDE + 70}" text-anchor="middle">{LEGEND_TITLE}</text>'


def _spread(labels: Sequence[str], y: int) -> Iterator[str]:
    """Three labels: at the left, in the middle and at the right."""
    for step, (label, anchor) in enumerate(zip(labels, ("start", "middle", "end"), strict=True)):
        x = step * _SIDE // 2
        yield f'<text x="{x}" y="{y}" text-anchor="{anchor}">{xml_text(label)}</text>'
