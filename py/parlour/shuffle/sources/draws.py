"""Seeded randomness: an exactly uniform `rand`, and a private state for the `random` module."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from operator import index
from typing import TypeAlias

from parlour.errors import InputError

Rand: TypeAlias = Callable[[int, int], int]

_BYTE = 256
_BUFFER = 1024


def checked_range(low: int, high: int) -> tuple[int, int]:
    """The ends of `rand(low, high)` as plain integers, or the reason why they make no range."""
    try:
        low, high = index(low), index(high)
    except TypeError:
        kinds = f"{type(low).__name__} and {type(high).__name__}"
        raise InputError(f"rand(min, max) needs two integers, and was given {kinds}") from None
    if low > high:
        raise InputError(f"rand({low}, {high}) has nothing to choose from: min is above max")
    return low, high


def seeded_rand(seed: int) -> Rand:
    """`rand(low, high)`: every integer from low to high is exactly as likely as any other.

    Each small range has its own endless stream of draws, made a buffer at a time, so that the
    usual call is one look-up. All streams take fresh bits from one generator.
    """
    bits = random.Random(f"rand {seed}").getrandbits
    streams = [chain.from_iterable(byte_draws(span + 1, bits)) for span in range(_BYTE)]

    def rand(low: int, high: int) -> int:
        try:
            if low <= high:
                for draw in streams[high - low]:  # in WebAssembly this is quicker than next()
                    return low + draw
        except (IndexError, TypeError):
            pass  # a wide range, or none
        return wide_rand(low, high)

    def wide_rand(low: int, high: int) -> int:
        low, high = checked_range(low, high)
        span = high - low
        width = span.bit_length()
        while (draw := bits(width)) > span:
            pass
        return low + draw

    return rand


def byte_draws(size: int, bits: Callable[[int], int]) -> Iterator[bytes]:
    """Buffers of draws below `size`: bytes modulo size, less the few that would tip the balance."""
    remainders = bytes(byte % size for byte in range(_BYTE))
    surplus = bytes(range(_BYTE - _BYTE % size, _BYTE))
    while True:
        yield bits(8 * _BUFFER).to_bytes(_BUFFER, "little").translate(remainders, surplus)


class RandomState:
    """A seeded state for the `random` module, lent to a shuffle and then taken back."""

    def __init__(self, seed: int) -> None:
        self._state = random.Random(f"random {seed}").getstate()

    @contextmanager
    def in_use(self) -> Iterator[None]:
        outer = random.getstate()
        random.setstate(self._state)
        try:
            yield
        finally:
            self._state = random.getstate()
            random.setstate(outer)
