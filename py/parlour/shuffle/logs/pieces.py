"""Whatever a program holds its log in, as pieces of bytes for the reader."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias

from parlour.errors import InputError
from parlour.shuffle.decks import playing_card
from parlour.shuffle.limits import MAX_CARDS
from parlour.shuffle.logs.reader import check_size

Log: TypeAlias = str | bytes | os.PathLike[str] | IO[str] | IO[bytes] | Iterable[Any]

_PIECE = 2**18
_SUFFIXES = (".txt", ".csv", ".tsv", ".log", ".json", ".jsonl", ".ndjson", ".pbn", ".out")


class Pieces(NamedTuple):
    data: Iterator[bytes]
    name: str | None = None  # the file's
    are_orders: bool = False  # rather than text that has to be made out


def pieces_of(log: object) -> Pieces:
    if isinstance(log, os.PathLike) or (isinstance(log, str) and _is_a_path(log)):
        return Pieces(_from_path(Path(log)), Path(log).name)
    if isinstance(log, str | bytes | bytearray):
        return Pieces(_encoded(log[at : at + _PIECE]) for at in range(0, len(log), _PIECE))
    if hasattr(log, "read"):
        name = getattr(log, "name", None)
        return Pieces(_from_file(log), Path(name).name if isinstance(name, str) else None)
    rows = log.to_numpy() if hasattr(log, "to_numpy") else log  # a data frame yields its headings
    if not isinstance(rows, Iterable) or isinstance(rows, Mapping):
        kinds = "text, bytes, a path, an open file or an iterable of orders"
        raise TypeError(f"log must be {kinds}, not {type(log).__name__}")
    rows = iter(rows)
    first = list(islice(rows, 1))
    if first and isinstance(first[0], str | bytes):
        return Pieces(map(_line, chain(first, rows)))
    if first and not isinstance(first[0], Iterable | None):
        raise TypeError(
            f"log must hold orders of cards, but its first is {type(first[0]).__name__}"
        )
    return Pieces(map(_order, chain(first, rows)), are_orders=True)


def _is_a_path(text: str) -> bool:
    is_short = 0 < len(text) < 1000 and "\n" not in text and "\0" not in text
    return is_short and (text.lower().endswith(_SUFFIXES) or os.path.isfile(text))  # noqa: PTH113


def _from_path(path: Path) -> Iterator[bytes]:
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            yield from _from_file(file)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def _from_file(file: Any) -> Iterator[bytes]:
    try:
        while piece := file.read(_PIECE):
            yield _encoded(piece)
    except UnicodeError:
        raise InputError('the log is not in the encoding it was opened with; use "rb"') from None
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read the log: {error}") from None


def _encoded(piece: object) -> bytes:
    return (
        bytes(piece)
        if isinstance(piece, bytes | bytearray)
        else str(piece).encode(errors="replace")
    )


def _line(line: object) -> bytes:
    return _encoded(line).rstrip(b"\r\n") + b"\n"


def _order(order: Any) -> bytes:
    """An order's cards with tabs between them. Hands within it follow one another."""
    order = order.tolist() if hasattr(order, "tolist") else order
    cards = list(islice(order, 2 * MAX_CARDS)) if isinstance(order, Iterable) else [order]
    if cards and all(isinstance(hand, list | set) and _is_a_hand(hand) for hand in cards):
        cards = list(chain.from_iterable(cards))
    if not set(map(type, cards)) <= {int}:
        cards = list(map(_name, cards))
    return _encoded("\t".join(map(str, cards)) or "\t") + b"\n"


def _is_a_hand(cards: Collection[object]) -> bool:
    """`[10, "H"]` and `["A", "S"]` are cards."""
    return len(cards) > 2 or _could_be_two_cards(cards)


def _could_be_two_cards(cards: Collection[object]) -> bool:
    return all(isinstance(card, int) for card in cards) or all(playing_card(str(c)) for c in cards)


def _name(card: object) -> str:
    parts = card.values() if isinstance(card, Mapping) else card
    text = " ".join(map(str, parts)) if isinstance(card, Mapping | tuple | list) else str(card)  # type: ignore[call-overload]
    return " ".join(text.split())
