"""Files of one-line positions, transformed in constant memory.

Rows that keep their own form go through `rewriting`. The rest are written as plain lines, here.
The plain way reads each line as a board. The fast way is for blocks of packed ASCII lines. It
swaps the roles in `bytes.translate`: the *position* is the translation table, and the text to be
translated is the list of source holes. Each index turns into the symbol in that hole, in one call.
"""

import codecs
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import Any

from parlour.board.geometry import Shape, Transform, checked_transform
from parlour.board.position import Board
from parlour.board.reading import MAX_BYTES, Named, read, refuse_file_name
from parlour.board.reading.margins import is_header
from parlour.board.reading.strict import looks_like_list
from parlour.board.symmetry import group_named
from parlour.board.writing import write
from parlour.errors import InputError, Question
from parlour.text import codec_of, quoted

Images = Callable[[Shape], Sequence[Transform]]
Note = Callable[[str], object]

_BLOCK = 1 << 16
_TABLE = 256
_PRINTABLE = bytes(range(ord("!"), ord("~") + 1))
_SNIFFED = 4
_PLAIN_LIST = r"(\[?)(-?\w{1,20}+(, ?|[ \t;])-?\w{1,20}+(?:\3-?\w{1,20}+)*+)(\]?)"


def transform_lines(
    source: object,
    transform: Transform,
    *,
    format: str | None = None,
    layout: Named = None,
    field: str | None = None,
    moves: str | None = None,
    note: Note | None = None,
) -> Iterator[bytes]:
    """Transforms the position on each line, and gives the new file's bytes as it goes.

    `source` is a path, an open file, or a file's bytes or text in pieces of any size. `format` is
    "same", or "line" for the bare positions; by default, rows with other fields keep their form.
    `field` names the keys or columns with a position, and `moves` the one with moves such as
    3-14-27. `note` is told what was read.

    >>> row = b'{"board": "R............", "value": 1}'
    >>> b"".join(transform_lines([row], Transform(3)))
    b'{"board": "............R", "value": 1}'
    """
    checked_transform(transform)
    return _least_images(
        _pieces(source), lambda _: (transform,), format, layout, field, note, moves
    )


def canonical_lines(
    source: object,
    group: str = "all",
    *,
    format: str | None = None,
    layout: Named = None,
    field: str | None = None,
    note: Note | None = None,
) -> Iterator[bytes]:
    """Like `transform_lines`, but gives each line's canonical form."""
    group_named(group)
    return _least_images(_pieces(source), partial(group_named, group), format, layout, field, note)


def _least_images(
    pieces: Iterator[bytes],
    images: Images,
    format: str | None,
    layout: Named,
    field: str | None,
    note: Note | None,
    moves: str | None = None,
) -> Iterator[bytes]:
    from parlour.board.records import WHOLE_LINE, find_named, find_record
    from parlour.board.rewriting import rewritten

    for name, value in (("format", format), ("field", field), ("moves", moves)):
        if not isinstance(value, str | None):
            raise TypeError(f"{name} must be a name, as a string, not {type(value).__name__}")
    if format not in (None, "same", "line"):
        raise InputError(f"a stream has a position a line, so it cannot be {format}")
    note, file = note or (lambda _: None), _Lines(pieces)
    try:
        record = find_record(file.sample, layout, field)
    except Question:
        if format != "line":
            raise
        record = WHOLE_LINE
    if moves and format != "line":
        record = record._replace(
            moves=find_named(file.sample, moves, record.has_header), has_others=True
        )
    if format == "same" or (format is None and (record.has_others or field)):
        if record.has_others:
            note("Kept the other fields as they are, even if one holds an action or a policy.")
        lines = (block.splitlines(keepends=True) for block in file.blocks())
        yield from file.as_saved(rewritten(lines, record, layout, images, note))
        return
    if record.has_others:
        note("Left out the rows' other fields; the format same keeps them.")
    yield from _Converter(images, layout).blocks(file.blocks())


def _pieces(source: Any) -> Iterator[bytes]:
    if isinstance(source, os.PathLike):
        return _file_pieces(source)
    if isinstance(source, str | bytes):
        refuse_file_name(source)
        source = [source]
    if not isinstance(source, Iterable):
        found = type(source).__name__
        raise TypeError(f"source must be a path, an open file or pieces of one, not {found}")
    return _as_bytes(source)


def _as_bytes(pieces: Iterable[object]) -> Iterator[bytes]:
    try:
        for piece in pieces:
            if not isinstance(piece, str | bytes | bytearray):
                raise TypeError(f"source must give bytes or text, not {type(piece).__name__}")
            yield piece.encode(errors="replace") if isinstance(piece, str) else bytes(piece)
    except UnicodeError:
        raise InputError('the file is not in the encoding it was opened with; use "rb"') from None


def _file_pieces(path: os.PathLike[str]) -> Iterator[bytes]:
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (pathlib is slow to import)
            yield from iter(partial(file.read, _BLOCK), b"")
    except OSError as error:
        raise InputError(f"cannot read {quoted(os.fspath(path), 200)}: {error.strerror}") from None


class _Lines:
    """A file as blocks of whole lines in UTF-8, of which the first few can be looked at early."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        start = b""
        while len(start) < _SNIFFED and (piece := next(pieces, None)) is not None:
            start += piece
        self.encoding = codec_of(start)
        self.mark = b""
        self._seen: list[bytes] = []
        self._blocks = self._whole_lines(self._as_utf8(chain([start], pieces)))

    def sample(self, count: int) -> list[str]:
        """Up to `count` of the first lines that hold more than a bracket."""
        lines: list[bytes] = []
        for block in chain(self._seen.copy(), self._looked_at()):
            lines += [line for line in block.splitlines() if line.strip(b" \t[]")]
            if len(lines) >= count or sum(map(len, self._seen)) > 4 * MAX_BYTES:
                break
        return [line.decode(errors="replace") for line in lines[:count]]

    def blocks(self) -> Iterator[bytes]:
        while self._seen:
            yield self._seen.pop(0)
        yield from self._blocks

    def as_saved(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        """UTF-8 in the file's own encoding, after its byte-order mark."""
        for block in chain([self.mark] if self.mark else [], blocks):
            yield block if self.encoding == "utf-8" else block.decode().encode(self.encoding)

    def _looked_at(self) -> Iterator[bytes]:
        for block in self._blocks:
            self._seen.append(block)
            yield block

    def _as_utf8(self, pieces: Iterator[bytes]) -> Iterator[bytes]:
        if self.encoding == "utf-8":
            yield from pieces
            return
        try:
            yield from (text.encode() for text in codecs.iterdecode(pieces, self.encoding))
        except UnicodeError:
            problem = f"this is not readable as {self.encoding} text; save it as UTF-8"
            raise InputError(problem) from None

    def _whole_lines(self, pieces: Iterator[bytes]) -> Iterator[bytes]:
        rest, is_first = b"", True
        for piece in pieces:
            rest += piece
            if is_first and rest.startswith(codecs.BOM_UTF8):
                self.mark, rest = codecs.BOM_UTF8, rest.removeprefix(codecs.BOM_UTF8)
            # A final carriage return waits, since a line feed may follow it.
            end = rest.rfind(b"\n") + 1 or rest.rfind(b"\r", 0, -1) + 1
            if end:
                yield rest[:end]
                rest, is_first = rest[end:], False
            if len(rest) > MAX_BYTES:
                raise InputError("this line is over the limit of 1 MB")
        if rest:
            yield rest


class _Converter:
    """Gives each line's least image. The first position settles the size for the rest."""

    def __init__(self, images: Images, layout: Named) -> None:
        self.images = images
        self.layout = layout
        self.lines_done = 0
        self.holes = 0
        self.pickers: list[Callable[[Sequence[str]], tuple[str, ...]]] = []
        self.indices: list[bytes] = []

    def blocks(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        try:
            for block in blocks:
                lines = (
                    block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block
                )
                yield from self._block(lines if lines.endswith(b"\n") else lines + b"\n")
        except InputError as error:
            error.line, error.others = self.lines_done + 1, ()
            raise

    def _block(self, block: bytes) -> Iterator[bytes]:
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
        try:
            text = line.decode().strip()
        except UnicodeError:
            raise InputError("this is not UTF-8 text") from None
        converted = self._convert(text) if text else ""
        self.lines_done += 1
        return f"{converted}\n".encode()

    def _convert(self, text: str) -> str:
        """A list stays a list of the same style; anything else takes the `line` format."""
        listed = re.fullmatch(_PLAIN_LIST, text)
        if listed and len(listed[1]) == len(listed[4]):
            cells = listed[2].split(listed[3])
            if not self.lines_done and is_header(cells):
                return text
            if len(cells) == self.holes or self._read(text).cells == tuple(cells):
                return listed[1] + listed[3].join(self._least(cells)) + listed[4]
        board = self._read(text)
        if board.shape.kind != "star":
            raise InputError("the rows of a rhombus need the format same")
        image = self._least(board.cells)
        if text.startswith("[") and len(text) > 2 * self.holes and text.endswith("]"):
            return json.dumps(image, ensure_ascii=False)
        return write(Board(image), "line")

    def _read(self, text: str) -> Board:
        return read(text, self.layout).board

    def _least(self, cells: Sequence[str]) -> tuple[str, ...]:
        if not self.holes:
            self._settle(Board(cells).shape)
        if len(cells) != self.holes:
            raise InputError(f"{len(cells):,} symbols, but the lines before have {self.holes:,}")
        return min(pick(cells) for pick in self.pickers)

    def _settle(self, shape: Shape) -> None:
        self.holes = len(shape.holes)
        sources = [shape.sources(transform) for transform in self.images(shape)]
        self.pickers = [itemgetter(*table) for table in sources]
        stride = self.holes + 1  # the last index of a line picks its own newline
        if stride <= _TABLE:
            # With no images to compare, one call does as many lines as a table holds.
            starts = range(0, _TABLE - self.holes, stride) if len(sources) == 1 else [0]
            self.indices = [
                bytes(start + i for start in starts for i in (*table, self.holes))
                for table in sources
            ]
