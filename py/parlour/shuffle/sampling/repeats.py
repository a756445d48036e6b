"""Remembers every order, to count those that come up again."""

from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b

from parlour.shuffle.sampling.orders import BYTE, split

DIGEST_BITS = 96
_DIGEST = DIGEST_BITS // 8
_FEW_CARDS = 8  # 40,320 orders at most


class Repeats:
    """Ten million orders fit in 120 MB as digests, filed by first byte and counted file by file."""

    def __init__(self, cards: int) -> None:
        self._small_deck = cards <= _FEW_CARDS
        self._orders: Counter[bytes] = Counter()
        self._files = [bytearray() for _ in range(BYTE)]

    def add(self, packed: Sequence[bytes]) -> None:
        if self._small_deck:
            self._orders.update(packed)
            return
        files = self._files
        for order in packed:
            digest = blake2b(order, digest_size=_DIGEST).digest()
            files[digest[0]] += digest

    def frequencies(self) -> Counter[int]:
        """For each k, how many different orders came up exactly k times."""
        found = Counter(self._orders.values())
        for file in filter(None, self._files):
            found.update(Counter(split(bytes(file), _DIGEST)).values())
        return found
