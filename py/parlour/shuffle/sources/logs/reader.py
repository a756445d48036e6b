"""Takes a log in pieces of any size, and feeds its orders to a tally."""

import codecs
import io
import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from parlour.errors import InputError
from parlour.shuffle.limits import MAX_CARDS, MAX_LOG, MIN_CARDS
from parlour.shuffle.sources.logs import cells
from parlour.shuffle.sources.logs.layout import find_layout
from parlour.shuffle.sources.logs.records import cutter
from parlour.shuffle.sources.logs.rows import RowReader
from parlour.text import quoted, sniff_encoding

_BLOCK = 2**18  # bytes; fixed, so that the reading never depends on how the log arrived
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_UNFINISHED_COLOUR = re.compile(r"\x1b\[?[0-9;]{0,20}\Z")


def check_size(size: int) -> None:
    if size > MAX_LOG:
        raise InputError(f"the log is larger than the limit of {MAX_LOG // 2**20} MB")


class LogReader:
    """`deck` names the cards in their starting order; without it they are sorted naturally."""

    def __init__(self, deck: str | Sequence[object] | None = None) -> None:
        self.rows: RowReader | None = None
        self._deck = _card_names(deck) if deck else []
        self._size = 0
        self._unread = bytearray()
        self._encoding = self._unfinished = ""
        self._decoder = io.IncrementalNewlineDecoder(None, translate=True)
        self._cutter = cutter("")

    @property
    def broken(self) -> bool:
        """Once a result is broken, the rest of the log changes nothing."""
        return self.rows is not None and self.rows.tally.broken is not None

    def feed(self, data: bytes) -> None:
        self._size += len(data)
        check_size(self._size)
        self._unread += data
        while len(self._unread) > _BLOCK and not self.broken:
            self._read(bytes(self._unread[:_BLOCK]), last=False)
            del self._unread[:_BLOCK]

    def pull(self, stream: BinaryIO) -> Iterator[int]:
        """Feed a whole file, pausing after each piece with the bytes read so far."""
        while not self.broken and (piece := stream.read(_BLOCK)):
            self.feed(piece)
            yield self._size

    def finish(self) -> RowReader:
        rows = (
            self.rows if self.rows and self.broken else self._read(bytes(self._unread), last=True)
        )
        if not self.broken:
            rows.read(self._cutter.end())
        if not (rows.tally.trials or self.broken):
            raise InputError("the log holds no shuffles")
        return rows

    def _read(self, block: bytes, *, last: bool) -> RowReader:
        text = self._without_colours(self._decode(block, last))
        if self.rows is None:
            if last and not text.strip():
                raise InputError("the log is empty")
            layout = find_layout(text, last, self._deck)
            self.rows, self._cutter = RowReader(layout, self._deck), cutter(layout.brackets)
        self.rows.read(self._cutter.feed(text))
        return self.rows

    def _without_colours(self, text: str) -> str:
        """A terminal's colour codes go, even one that straddles two blocks."""
        text = self._unfinished + text
        unfinished = _UNFINISHED_COLOUR.search(text)
        self._unfinished = unfinished[0] if unfinished else ""
        return _COLOUR.sub("", text.removesuffix(self._unfinished))

    def _decode(self, block: bytes, last: bool) -> str:
        if not self._encoding:
            self._encoding = sniff_encoding(block)
            decoder = codecs.getincrementaldecoder(self._encoding)()
            self._decoder = io.IncrementalNewlineDecoder(decoder, translate=True)
        try:
            text = self._decoder.decode(block, last)
        except UnicodeError:
            message = f"the log is not readable as {self._encoding} text; save it as UTF-8"
            raise InputError(message) from None
        if "\0" in text:
            raise InputError("the log is not a text file; unpack it, or save it as CSV")
        return text


def _card_names(deck: str | Sequence[object]) -> list[str]:
    if isinstance(deck, str):
        mark = next((mark for mark in ",;\t\n" if mark in deck.strip()), None)
        deck = deck.split(mark)
    names = list(filter(None, (cells.label(str(card)) for card in deck)))
    if not MIN_CARDS <= len(names) <= MAX_CARDS:
        raise InputError(f"the starting deck must name from {MIN_CARDS} to {MAX_CARDS} cards")
    if twice := [name for index, name in enumerate(names) if name in names[:index]]:
        raise InputError(f"the starting deck names {quoted(twice[0])} twice")
    return names
