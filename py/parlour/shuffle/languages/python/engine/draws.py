"""Seeded randomness: an exactly uniform `rand`, and a seed for each of Python's generators."""

import os
import random
import sys
import time
from _thread import get_ident
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from operator import index
from typing import Any, Protocol, TypeAlias

from parlour.errors import InputError

Rand: TypeAlias = Callable[[int, int], int]
Patch: TypeAlias = tuple[Any, str, Any]  # an object, an attribute and its value

_BYTE = 256
_BUFFER = 1024
NANOSECONDS = 2**62  # the clock's readings, as a proof takes them
SEED_BITS = 256  # more than the 226 that 52 cards need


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


class Draws(Protocol):
    """Where a trial's `rng` and `seed` come from: a seed, or a script."""

    rng: random.Random

    def next_seed(self) -> int: ...


@contextmanager
def patched(patches: Sequence[Patch]) -> Iterator[None]:
    inherited = object()
    originals = [
        (
            owner,
            name,
            vars(owner).get(name, inherited) if isinstance(owner, type) else getattr(owner, name),
        )
        for owner, name, _ in patches
    ]
    try:
        for patch in patches:
            setattr(*patch)
        yield
    finally:
        for owner, name, original in reversed(originals):
            delattr(owner, name) if original is inherited else setattr(owner, name, original)


def _streams(bits: Callable[[int], int]) -> list[Iterator[int]]:
    return [chain.from_iterable(byte_draws(span + 1, bits)) for span in range(_BYTE)]


def _rand_from(streams: list[Iterator[int]], bits: Callable[[int], int]) -> Rand:
    """`rand(low, high)`: every integer from low to high is exactly as likely as any other.

    Each small range has its own endless stream of draws, made a buffer at a time, so that the
    usual call is one look-up. All streams take fresh bits from one generator.
    """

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
    remainders = (bytes(range(size)) * (_BYTE // size + 1))[:_BYTE]
    surplus = bytes(range(_BYTE - _BYTE % size, _BYTE))
    while True:
        yield bits(8 * _BUFFER).to_bytes(_BUFFER, "little").translate(remainders, surplus)


class Randomness:
    """Every generator that a shuffle may use, all from one seed.

    While `in_use`, the `random` module and NumPy have a state of their own, and this thread's
    system entropy is seeded too. That reaches `secrets`, `SystemRandom` and `default_rng()`.
    The thread does not sleep either, since a pause for the players' sake would come in each trial.
    """

    def __init__(self, seed: int) -> None:
        self._generators = [random.Random() for _ in range(5)]
        self._bits, self._module, self._entropy, self._seeds, self.rng = self._generators
        self._streams: list[Iterator[int]] = []
        self._numpy: Any = None  # the state of NumPy's global generator
        self._seed: object = seed
        self._thread: int | None = None
        self._start(seed)
        self.rand = _rand_from(self._streams, self._bits.getrandbits)

    def next_seed(self) -> int:
        return self._seeds.getrandbits(SEED_BITS)

    def position(self) -> object:
        """A value that changes with the first draw from any generator. Ask while in use."""
        numpy = sys.modules.get("numpy.random")
        place = numpy and (numpy.get_state()[1].tobytes(), numpy.get_state()[2])
        own = self._bits, self._entropy, self.rng
        return random.getstate(), place, [generator.getstate() for generator in own]

    @contextmanager
    def aside(self, label: str) -> Iterator[None]:
        """In use with other draws, after which the seed's own go on as if nothing had happened."""
        states = [generator.getstate() for generator in self._generators]
        streams, numpy, seed = self._streams.copy(), self._numpy, self._seed
        self._start(label)
        try:
            with self.in_use():
                yield
        finally:
            self._streams[:], self._numpy, self._seed = streams, numpy, seed
            for generator, state in zip(self._generators, states, strict=True):
                generator.setstate(state)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        outer = random.getstate()
        random.setstate(self._module.getstate())
        try:
            with self._seeded_entropy(), self._seeded_numpy():
                yield
        finally:
            self._module.setstate(random.getstate())
            random.setstate(outer)

    def _start(self, seed: object) -> None:
        roles = "rand", "random", "entropy", "seeds", "rng"
        for role, generator in zip(roles, self._generators, strict=True):
            generator.seed(f"{role} {seed}")
        self._streams[:] = _streams(self._bits.getrandbits)
        self._numpy, self._seed = None, seed

    @contextmanager
    def _seeded_entropy(self) -> Iterator[None]:
        system_bytes, plain_seed, plain_sleep = os.urandom, random.Random.seed, time.sleep

        def urandom(size: int, /) -> bytes:
            ours = get_ident() == self._thread
            return self._entropy.randbytes(size) if ours else system_bytes(size)

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            if a is None and get_ident() == self._thread:
                a = self._entropy.getrandbits(2 * SEED_BITS)
            plain_seed(generator, a, version)

        def sleep(seconds: float, /) -> None:
            if get_ident() != self._thread:
                plain_sleep(seconds)

        patches: list[Patch] = [
            (time, "sleep", sleep),
            (os, "urandom", urandom),
            (random, "_urandom", urandom),
            (random.Random, "seed", seed),
            (random, "seed", seed.__get__(vars(random)["_inst"])),
        ]
        with patched([*patches, (self, "_thread", get_ident())]):
            yield

    @contextmanager
    def _seeded_numpy(self) -> Iterator[None]:
        numpy = sys.modules.get("numpy.random")
        if numpy is None:
            yield
            return
        outer = numpy.get_state(legacy=False)
        if self._numpy is None:
            numpy.seed(list(random.Random(f"numpy {self._seed}").randbytes(SEED_BITS // 8)))
        else:
            numpy.set_state(self._numpy)
        try:
            yield
        finally:
            self._numpy = numpy.get_state(legacy=False)
            numpy.set_state(outer)
