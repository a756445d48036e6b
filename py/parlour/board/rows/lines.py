"""A file of any size, as blocks of whole lines."""

import codecs
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

from parlour.board.reading.sources import MAX_BYTES, refuse_file_name
from parlour.errors import InputError
from parlour.text import codec_of, quoted

BLOCK = 1 << 16
_SNIFFED = 4


def start_of(source: Any) -> int | None:
    """Where a source now stands, if it can be read twice."""
    if isinstance(source, os.PathLike):
        return 0 if os.path.isfile(source) else None  # noqa: PTH113 (pathlib is slow to import)
    with suppress(AttributeError, OSError):
        return source.tell() if source.seekable() else None
    return 0 if isinstance(source, str | bytes | list | tuple) else None


def pieces_of(source: Any) -> Iterator[bytes]:
    if isinstance(source, os.PathLike):
        return _file_pieces(source)
    if isinstance(source, str | bytes):
        refuse_file_name(source)
        source = [source]
    if hasattr(source, "read1"):  # which takes what a pipe has, and does not wait for more
        source = iter(partial(source.read1, BLOCK), b"")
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
            yield from iter(partial(file.read, BLOCK), b"")
    except OSError as error:
        raise InputError(f"cannot read {quoted(os.fspath(path), 200)}: {error.strerror}") from None


class Lines:
    """A file as blocks of whole lines in UTF-8, of which the first few can be looked at early."""

    def __init__(self, pieces: Iterator[bytes], encoding: str | None = None) -> None:
        start = b""
        while len(start) < _SNIFFED and (piece := next(pieces, None)) is not None:
            start += piece
        self.encoding = encoding or codec_of(start)
        self.mark = b""
        self.blocks = self._whole_lines(self._as_utf8(chain([start], pieces)))
        self.sample(1)  # which finds the byte-order mark

    def sample(self, count: int) -> list[str]:
        """Up to `count` of the first lines that hold more than a bracket."""
        seen, lines = list[bytes](), list[bytes]()
        for block in self.blocks:
            seen.append(block)
            lines += [line for line in block.splitlines() if line.strip(b" \t[]")]
            if len(lines) >= count or sum(map(len, seen)) > 4 * MAX_BYTES:
                break
        self.blocks = chain(seen, self.blocks)
        return [line.decode(errors="surrogateescape") for line in lines[:count]]

    def as_saved(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        """UTF-8 in the file's own encoding, after its byte-order mark."""
        for block in chain([self.mark] if self.mark else [], blocks):
            yield block if self.encoding == "utf-8" else block.decode().encode(self.encoding)

    def _as_utf8(self, pieces: Iterator[bytes]) -> Iterator[bytes]:
        if self.encoding == "utf-8":
            yield from pieces
            return
        try:
            yield from (text.encode() for text in codecs.iterdecode(pieces, self.encoding))
        except (UnicodeError, LookupError):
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
