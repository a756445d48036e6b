"""A heatmap as a PNG or an SVG file, with the shuffle's name, its axes and its scale."""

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
    Colour,
    Heatmap,
    hex_colour,
    palette,
)
from parlour.shuffle.report.lettering import lettered
from parlour.shuffle.sampling.orders import split
from parlour.text import counted, printable

_SIDE = 520  # pixels
_MARGIN = 56
_FOOT = 40  # more margin below, for the scale
_MOST_DRAWN_CARDS = 128  # beyond this an SVG holds its cells as an image, to stay small
_DOT = 2  # pixels, in a PNG's letters
_LONGEST_TITLE = 48
_LONGEST_NAME = 16


def _headings(heatmap: Heatmap, name: str | None) -> tuple[str, str]:
    """The shuffle's name, and what is drawn of it."""
    title = _shortened(printable(name or "Shuffle"), _LONGEST_TITLE)
    what = f"{counted(heatmap.trials, 'shuffle')} of {heatmap.deal.description}"
    return title, f"{KINDS[heatmap.kind].title}: {what}"


def _axes(heatmap: Heatmap) -> list[list[str]]:
    """Across, then down: the first label, what the axis is, and the last label."""
    axes = {heatmap.column_title: heatmap.column_names, KINDS[heatmap.kind].rows: heatmap.row_names}
    return [
        [_shortened(names[0], _LONGEST_NAME), f"{title} →", _shortened(names[-1], _LONGEST_NAME)]
        for title, names in axes.items()
    ]


def _shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 3]}..."


def png(heatmap: Heatmap, palette_name: str, name: str | None = None) -> bytes:
    """The cells, under the shuffle's name, with their axes and scale."""
    colours, (across, down) = palette(palette_name), _axes(heatmap)
    cells = split(heatmap.shades(), len(heatmap.counts[0]))
    wide, high = -(-_SIDE // len(cells[0])), -(-_SIDE // len(cells))
    width, height, top = wide * len(cells[0]), high * len(cells), _MARGIN + 32
    paper = colours.index(max(colours, key=sum))
    page = _Page(width + 2 * _MARGIN, top + height + _MARGIN + _FOOT, paper)
    title, subtitle = _headings(heatmap, name)
    page.write([title], _MARGIN, 14, width)
    page.write([subtitle], _MARGIN, 38, width)
    page.write(across, _MARGIN, top - 20, width)
    page.write(down, _MARGIN - 22, top, height, downwards=True)
    page.paste([row for shades in cells for row in [_zoomed(shades, wide)] * high], _MARGIN, top)
    ramp = bytes(x * 2 * MIDDLE // (width - 1) for x in range(width))
    page.paste([ramp] * 14, _MARGIN, top + height + 18)
    page.write(list(LEGEND.values()), _MARGIN, top + height + 40, width)
    page.write(["", LEGEND_TITLE, ""], _MARGIN, top + height + 62, width)
    return _png_file(list(map(bytes, page.rows)), colours, f"{title}. {subtitle}")


class _Page:
    """Pixels, as shades. The darkest shade, 0, is the ink."""

    def __init__(self, width: int, height: int, paper: int) -> None:
        self.paper = paper
        self.rows = [bytearray([paper]) * width for _ in range(height)]

    def paste(self, rows: Sequence[bytes], left: int, top: int) -> None:
        for y, row in enumerate(rows, top):
            self.rows[y][left : left + len(row)] = row

    def write(
        self, labels: Sequence[str], left: int, top: int, length: int, *, downwards: bool = False
    ) -> None:
        """One label at the start of a line, or three spread along it. Long ones are set smaller."""
        texts, room = list(map(lettered, labels)), length + (_MARGIN if len(labels) == 1 else 0)
        dot = _DOT if sum(len(text[0]) for text in texts) * _DOT <= room else 1
        for share, text in zip((0, 0.5, 1), texts, strict=False):
            rows = [_zoomed([0 if on else self.paper for on in row[:room]], dot) for row in text]
            rows = [row for row in rows for _ in range(dot)]
            along = max(0, round((length - len(rows[0])) * share))
            if downwards:
                self.paste(list(map(bytes, zip(*reversed(rows), strict=True))), left, top + along)
            else:
                self.paste(rows, left + along, top)


def _zoomed(cells: Sequence[int], zoom: int) -> bytes:
    return bytes(cell for cell in cells for _ in range(zoom))


def _png_file(rows: Sequence[bytes], colours: Sequence[Colour], title: str) -> bytes:
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 3, 0, 0, 0),  # 8-bit indexed
        b"PLTE": b"".join(map(bytes, colours)),
        b"iTXt": b"Title\0\0\0\0\0" + title.encode(),
        b"IDAT": zlib.compress(b"".join(b"\0" + row for row in rows)),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        for kind, body in chunks.items()
    )


def svg(heatmap: Heatmap, palette_name: str, name: str | None = None) -> str:
    """The same picture as `png`, with its words as text."""
    colours, (across, down) = palette(palette_name), _axes(heatmap)
    cells = split(heatmap.shades(), len(heatmap.counts[0]))
    title, subtitle = map(xml_text, _headings(heatmap, name))
    top = _MARGIN + 20
    width, height = _SIDE + 2 * _MARGIN, top + _SIDE + _MARGIN + _FOOT
    scale = f"{_SIDE / len(cells[0]):.6g} {_SIDE / len(cells):.6g}"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-_MARGIN} {-top} {width} {height}" font-family="sans-serif" font-size="13">',
        f"<title>{title}. {subtitle}</title>",
        f'<rect x="{-_MARGIN}" y="{-top}" width="{width}" height="{height}" fill="#fff"/>',
        f'<text y="-50" font-size="16" font-weight="bold">{title}</text>',
        f'<text y="-31">{subtitle}</text>',
        f'<g transform="scale({scale})" shape-rendering="crispEdges">',
        *_cells(cells, colours),
        "</g>",
        *_spread(across, -7),
        '<g transform="translate(-18) rotate(90)">',
        *_spread(down, 0),
        "</g>",
        *_legend(colours),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _cells(rows: Sequence[bytes], colours: Sequence[Colour]) -> Iterator[str]:
    if len(rows) * len(rows[0]) > _MOST_DRAWN_CARDS**2:
        image = b64encode(_png_file(rows, colours, "Cells")).decode()
        yield (
            f'<image width="{len(rows[0])}" height="{len(rows)}" style="image-rendering:pixelated" '
            f'href="data:image/png;base64,{image}"/>'
        )
        return
    fills = list(map(hex_colour, colours))
    for y, row in enumerate(rows):
        for x, shade in enumerate(row):
            yield f'<rect x="{x}" y="{y}" width="1" height="1" fill="{fills[shade]}"/>'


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
