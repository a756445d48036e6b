"""Takes a log in pieces of any size, and feeds its deals to a tally."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from unicodedata import normalize

from parlour.errors import InputError
from parlour.shuffle.decks import read_deck
from parlour.shuffle.limits import MAX_LOG, MAX_SOURCE
from parlour.shuffle.logs.account import Account
from parlour.shuffle.logs.layout import ORDERS
from parlour.shuffle.logs.plan import find_plan
from parlour.shuffle.logs.reading import LogReading, NothingFoundError
from parlour.shuffle.logs.runs import LONGEST_LINE, Cutter
from parlour.shuffle.logs.transposed import MOST_LINES
from parlour.shuffle.recipes import refuse_other_language
from parlour.shuffle.sampling.tally import Tally
from parlour.text import codec_of, decode, without_colours

_BLOCK = 2**18  # bytes; fixed, so that the reading never depends on how the log arrived
_LONGEST_HEAD = 2**22  # characters in which the first deals must show
_UNFINISHED = re.compile(r"(?:\x1b\[?[0-9;]{0,20}|\\u?[26]{0,3})\Z")
_ESCAPED_SUIT = re.compile(r"\\u(266[0-7])")


def check_size(size: int) -> None:
    if size > MAX_LOG:
        raise InputError(f"the log is larger than the limit of {MAX_LOG // 2**20} MB")


class ReadLog(NamedTuple):
    tally: Tally
    sentence: str  # how it was read
    reading: str  # the same, to be given back
    notes: list[str]


class LogReader:
    """`deck` names the cards in their starting order; without it they are sorted naturally.

    `reading` settles as much as it names of how the log is read.
    """

    def __init__(
        self,
        deck: str | Iterable[object] | None = None,
        reading: object = None,
        encoding: str | None = None,
        *,
        are_orders: bool = False,
    ) -> None:
        self._account: Account | None = None
        self._cutter: Cutter | None = None
        self._deck = [] if deck is None or (isinstance(deck, str) and not deck) else read_deck(deck)
        self._reading = LogReading.of(reading)
        if encoding:
            self._reading = self._reading._replace(encoding=encoding)
        if are_orders:
            self._reading = self._reading._replace(layout=ORDERS)
        self._size = 0
        self._unread = bytearray()
        self._head = self._unfinished = ""
        self._next_try, self._is_finished = 0, False
        self._decoder: io.IncrementalNewlineDecoder | None = None

    @property
    def broken(self) -> bool:
        """Once a result is broken, the rest of the log changes nothing."""
        return self._account is not None and self._account.broken is not None

    @property
    def tally(self) -> Tally | None:
        """Of the deals so far."""
        return self._account.tally if self._account and self._account.tally.trials else None

    def feed(self, data: bytes) -> None:
        self._size += len(data)
        check_size(self._size)
        self._unread += data
        while len(self._unread) > _BLOCK and not self.broken:
            self._read(bytes(self._unread[:_BLOCK]), last=False)
            del self._unread[:_BLOCK]

    def pull(self, pieces: Iterable[bytes]) -> Iterator[int]:
        """Feed a whole log, pausing after each piece with the bytes read so far."""
        for piece in pieces:
            self.feed(piece)
            yield self._size
            if self.broken:
                return

    def finishing(self) -> Iterator[None]:
        """The work of `finish`, in short steps."""
        if self._is_finished:
            return
        self._is_finished = True
        if not self.broken:
            self._read(bytes(self._unread), last=True)
        if self._account:
            yield from self._account.finish()

    def finish(self) -> ReadLog:
        for _ in self.finishing():
            pass
        account = self._account
        if not (account and (account.tally.trials or self.broken)):
            raise InputError("the log holds no shuffles")
        plan, notes = account.plan, account.notes(deck_given=bool(self._deck))
        return ReadLog(account.tally, plan.sentence(account.tally.deal), str(plan.reading), notes)

    def _read(self, block: bytes, *, last: bool) -> None:
        text = self._without_escapes(self._decode(block, last))
        if self._account is None:
            self._head += text
            self._plan(last)
            text = self._head
        if self._account and self._cutter:
            self._head = ""
            self._account.read(self._cutter.feed(text, last))

    def _plan(self, last: bool) -> None:
        """The head grows until it shows the deck. A log of few lines may be one a card."""
        head = self._head
        if last and not head.strip():
            raise InputError("the log is empty")
        if not last and (len(head) < self._next_try or self._may_be_transposed()):
            return
        if last and len(head) <= MAX_SOURCE and self._reading.layout != ORDERS:
            refuse_other_language(head)
        self._next_try = 4 * len(head)
        final = last or len(head) >= _LONGEST_HEAD
        try:
            if plan := find_plan(head, last, final, self._deck, self._reading):
                self._account, self._cutter = Account(plan), plan.layout.cutter()
        except NothingFoundError:
            if final:
                raise

    def _may_be_transposed(self) -> bool:
        head = self._head
        is_table = "[" not in head[:_BLOCK] and "{" not in head[:_BLOCK]
        is_endless = len(head) - head.rfind("\n") > LONGEST_LINE
        return is_table and not is_endless and head.count("\n") <= MOST_LINES

    def _without_escapes(self, text: str) -> str:
        """A terminal's colours go and JSON's suits are spelt, even where two blocks meet."""
        text = self._unfinished + text
        unfinished = _UNFINISHED.search(text[-30:])
        self._unfinished = unfinished[0] if unfinished else ""
        text = without_colours(text.removesuffix(self._unfinished))
        return _ESCAPED_SUIT.sub(lambda suit: chr(int(suit[1], 16)), text)

    def _decode(self, block: bytes, last: bool) -> str:
        """Wide letters and commas, and unbreakable spaces, become plain ones."""
        codec = self._reading.encoding or codec_of(block)
        if self._decoder is None:
            decode(b" " * 4, codec)  # refuses an unknown encoding
            decoder = codecs.getincrementaldecoder(codec)("surrogateescape")
            self._decoder = io.IncrementalNewlineDecoder(decoder, translate=True)
        try:
            text = self._decoder.decode(block, last)
        except UnicodeError:
            raise InputError("the log is not readable as text; save it as UTF-8") from None
        if "\0" in text:
            raise InputError("the log is not a text file; unpack it, or save it as CSV")
        return text if text.isascii() else normalize("NFKC", text.replace("\ufeff", ""))
