"""Orders, and the batches in which they travel.

Cards are numbered from 0 by their place in the starting deck, and `order[position]` is a card. A
batch is orders end to end: one byte a card up to 256 cards, else two, the low byte first.
"""

import struct
from collections import Counter
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

from parlour.text import counted, quoted

Order: TypeAlias = Sequence[int]

BYTE = 256
_LISTED = 5
_LONGEST_ITEM = 40
_LONGEST_MISDEAL = 2048


def order_size(cards: int) -> int:
    """The bytes that one order takes."""
    return cards if cards <= BYTE else 2 * cards


def pack(order: Order, cards: int) -> bytes:
    return bytes(order) if cards <= BYTE else struct.pack(f"<{len(order)}H", *order)


def unpack(packed: bytes, cards: int) -> Order:
    return packed if cards <= BYTE else struct.unpack(f"<{len(packed) // 2}H", packed)


def split(batch: bytes, size: int) -> list[bytes]:
    return [batch[start : start + size] for start in range(0, len(batch), size)]


def first_non_permutation(packed: Sequence[bytes], cards: int) -> int | None:
    """An order of the right length is a permutation just when it leaves no card out."""
    if cards <= BYTE:
        deck = bytes(range(cards))
        spoilt = [deck.translate(None, order) != b"" for order in packed]
    else:
        every_card = set(range(cards))
        spoilt = [set(unpack(order, cards)) != every_card for order in packed]
    return spoilt.index(True) if True in spoilt else None


def plain_items(result: Iterable[object]) -> list[int | str]:
    """What a shuffle left, as whole numbers (3.0 is 3) and short descriptions of anything else."""
    return [_plain(item) for item, _ in zip(result, range(_LONGEST_MISDEAL), strict=False)]


def _plain(item: Any) -> int | str:
    is_number = isinstance(item, Real)
    if is_number and abs(item) < 10**15 and item % 1 == 0:
        return int(item)
    if isinstance(item, str | float | None):
        return str(item)[:_LONGEST_ITEM]
    return f"<{type(item).__name__}>"


class Breakage(NamedTuple):
    """A result that is not a deal of the deck. Cards are given by name."""

    trial: int
    line: int | None
    lost: list[str]
    doubled: list[str]
    foreign: list[str]
    result: list[str]
    shown: int | None = None  # the size of a partial deal, whose lost cards cannot be named

    @property
    def faults(self) -> list[str]:
        faults = [f"lost {_cards(self.lost)}"] if self.lost else []
        if self.shown not in (None, len(self.result)):
            faults.append(f"shows {counted(len(self.result), 'card')} in place of {self.shown}")
        if self.doubled:
            faults.append(f"doubled {_cards(self.doubled)}")
        if self.foreign:
            verb = "is not a card" if len(self.foreign) == 1 else "are not cards"
            faults.append(f"holds {listed(self.foreign)}, which {verb}")
        return faults

    @property
    def text(self) -> str:
        place = f"trial {self.trial:,}" + (f" (line {self.line})" if self.line else "")
        return f"{place} {_joined(self.faults)}"


def breakage(
    result: Sequence[object],
    names: Sequence[str],
    trial: int,
    line: int | None = None,
    shown: int | None = None,
) -> Breakage:
    """How a result, in which an integer is a card's number, differs from a deal of the deck."""
    items = plain_items(result)
    cards: dict[int | str, str]
    cards = {
        item: names[item] for item in items if isinstance(item, int) and 0 <= item < len(names)
    }
    deck, held = Counter(names), Counter(cards[item] for item in items if item in cards)
    is_whole = shown in (None, len(names))
    return Breakage(
        trial,
        line,
        lost=list(deck - held) if is_whole else [],
        doubled=[name for name in deck if held[name] > deck[name]],
        foreign=list(dict.fromkeys(str(item) for item in items if item not in cards)),
        result=[cards.get(item, str(item)) for item in items],
        shown=None if is_whole else shown,
    )


def shown(name: str) -> str:
    """A card's name in a sentence."""
    return name if name.removeprefix("-").isdecimal() and len(name) < 20 else quoted(name)


def _cards(names: Sequence[str]) -> str:
    return f"{'card' if len(names) == 1 else 'cards'} {listed(names)}"


def listed(names: Sequence[str]) -> str:
    rest = [counted(len(names) - _LISTED, "other")] if len(names) > _LISTED else []
    return _joined([*map(shown, names[:_LISTED]), *rest])


def _joined(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
