"""Files of one-line positions, transformed in constant memory.

The plain way reads each line as a board. The fast way is for blocks of packed ASCII lines. It
swaps the roles in `bytes.translate`: the *position* is the translation table, and the text to be
translated is the list of source holes. Each index turns into the symbol in that hole, in one call.
"""

import codecs
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from operator import itemgetter

from parlour.board.geometry import Transform, hole_count
from parlour.board.position import Board
from parlour.board.reading import MAX_BYTES, read
from parlour.board.reading.margins import is_header
from parlour.board.reading.strict import looks_like_list
from parlour.board.symmetry import group_named
from parlour.board.writing import write
from parlour.errors import InputError
from parlour.text import sniff_encoding

_TABLE = 256
_PRINTABLE = bytes(range(ord("!"), ord("~") + 1))
_SNIFFED = 4
_PLAIN_LIST = r"(\[?)(-?\w{1,20}(, ?|[ \t;])-?\w{1,20}(?:\3-?\w{1,20})*)(\]?)"


def transform_lines(source: Iterable[bytes], transform: Transform) -> Iterator[bytes]:
    """Transforms each line. `source` is a binary file, or its bytes in pieces of any size."""
    return _least_images(source, (transform,))


def canonical_lines(source: Iterable[bytes], group: str = "all") -> Iterator[bytes]:
    """Like `transform_lines`, but gives each line's canonical form."""
    return _least_images(source, group_named(group))


def _least_images(source: Iterable[bytes], transforms: Sequence[Transform]) -> Iterator[bytes]:
    converter = _Converter(transforms)
    unfinished = b""
    for piece in _as_utf8(source):
        whole, newline, unfinished = (unfinished + piece).rpartition(b"\n")
        if newline:
            yield from converter.block(whole + newline)
        if len(unfinished) > MAX_BYTES:
            raise InputError("this line is over the limit of 1 MB", converter.lines_done + 1)
    if unfinished:
        yield from converter.block(unfinished + b"\n")


def _as_utf8(source: Iterable[bytes]) -> Iterator[bytes]:
    """The same text in UTF-8, with no byte-order mark and with plain newlines."""
    pieces, start = iter(source), b""
    while len(start) < _SNIFFED and (piece := next(pieces, None)) is not None:
        start += piece
    encoding = sniff_encoding(start)
    pieces = chain([start], pieces)
    if encoding != "utf-8":
        pieces = (text.encode() for text in codecs.iterdecode(pieces, encoding))
    split_newline = False
    try:
        for piece in filter(None, pieces):
            rest = piece.removeprefix(b"\n") if split_newline else piece
            split_newline = piece.endswith(b"\r")
            yield rest.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in rest else rest
    except UnicodeError:
        raise InputError(f"this is not readable as {encoding} text; save it as UTF-8") from None


class _Converter:
    """Gives each line's least image. The first position settles the size for the rest."""

    def __init__(self, transforms: Sequence[Transform]) -> None:
        self.transforms = transforms
        self.lines_done = 0
        self.holes = 0
        self.pickers: list[Callable[[Sequence[str]], tuple[str, ...]]] = []
        self.indices: list[bytes] = []

    def block(self, block: bytes) -> Iterator[bytes]:
        if self._is_packed(block):
            yield self._translate(block)
            return
        for line in block.split(b"\n")[:-1]:
            whole = line + b"\n"
            yield self._translate(whole) if self._is_packed(whole) else self._plain(line)

    def _is_packed(self, block: bytes) -> bool:
        """Whether every line is one printable character a hole, and small enough for a table."""
        if not self.indices or len(block) % (self.holes + 1):
            return False
        newlines = block[self.holes :: self.holes + 1]
        if newlines.strip(b"\n") or block.translate(None, _PRINTABLE) != newlines:
            return False
        has_separators = b"," in block or b";" in block or b"|" in block
        return not (has_separators and any(map(looks_like_list, block.decode().split())))

    def _translate(self, block: bytes) -> bytes:
        self.lines_done += len(block) // (self.holes + 1)
        padded, starts = block + bytes(_TABLE), range(0, len(block), len(self.indices[0]))
        tables = [padded[start : start + _TABLE] for start in starts]
        images = [map(indices.translate, tables) for indices in self.indices]
        return b"".join(images[0] if len(images) == 1 else map(min, *images))[: len(block)]

    def _plain(self, line: bytes) -> bytes:
        self.lines_done += 1
        try:
            text = line.decode().strip()
            return f"{self._convert(text)}\n".encode() if text else b"\n"
        except UnicodeError:
            raise InputError("this is not UTF-8 text", self.lines_done) from None
        except InputError as error:
            raise InputError(error.message, self.lines_done) from None

    def _convert(self, text: str) -> str:
        """A list stays a list of the same style; anything else takes the `line` format."""
        listed = re.fullmatch(_PLAIN_LIST, text)
        if listed and len(listed[1]) == len(listed[4]):
            cells = listed[2].split(listed[3])
            if self.lines_done == 1 and is_header(cells):
                return text
            if len(cells) == self.holes or read(text).board.cells == tuple(cells):
                return listed[1] + listed[3].join(self._least(cells)) + listed[4]
        board = read(text).board
        image = self._least(board.cells)
        if text.startswith("[") and len(text) > 2 * self.holes and text.endswith("]"):
            return json.dumps(image, ensure_ascii=False)
        return write(Board(image), "line")

    def _least(self, cells: Sequence[str]) -> tuple[str, ...]:
        if not self.holes:
            self._settle(Board(cells).size)
        if len(cells) != self.holes:
            raise InputError(f"{len(cells):,} symbols, but the lines before have {self.holes:,}")
        return min(pick(cells) for pick in self.pickers)

    def _settle(self, size: int) -> None:
        self.holes = hole_count(size)
        sources = [transform.sources(size) for transform in self.transforms]
        self.pickers = [itemgetter(*table) for table in sources]
        stride = self.holes + 1  # the last index of a line picks its own newline
        if stride <= _TABLE:
            # With no images to compare, one call does as many lines as a table holds.
            starts = range(0, _TABLE - self.holes, stride) if len(sources) == 1 else [0]
            self.indices = [
                bytes(start + i for start in starts for i in (*table, self.holes))
                for table in sources
            ]
