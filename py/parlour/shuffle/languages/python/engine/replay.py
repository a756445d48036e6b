"""Draws from a script, on which the real code shows whether the prover has understood it."""

import datetime
import os
import random
import secrets
import sys
import time
from _thread import get_ident
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from contextlib import contextmanager
from functools import partial
from types import FunctionType, SimpleNamespace
from typing import Any

from parlour.shuffle.languages.python.engine.draws import (
    NANOSECONDS,
    SEED_BITS,
    Patch,
    Rand,
    checked_range,
    patched,
)
from parlour.shuffle.languages.python.engine.ownership import is_own_code
from parlour.shuffle.languages.python.engine.state import attributes
from parlour.shuffle.prover.machine.values import Draw


class OffScript(BaseException):
    """Not an Exception, so that the shuffle's own handlers let it pass."""


class ScriptedDraws:
    """Every generator gives the `pending` draws, from the last. Until there are any, it gives 0."""

    def __init__(self, ignores_seeds: bool) -> None:
        self.pending: list[Draw] | None = None
        self.rng = random.Random()
        self._ignores_seeds, self._thread = ignores_seeds, get_ident()
        self._seeded: dict[int, object] = {}  # generators that the code has seeded run as they are

    def next_seed(self) -> int:
        is_drawn = self.pending and self.pending[-1].source == "seed"
        return int(self.draw(2**SEED_BITS)) if is_drawn else 0

    def draw(self, count: int | None) -> Any:
        if count == 1 or self.pending is None:
            return 0
        if not self.pending or self.pending[-1].count != count:
            raise OffScript
        return self.pending.pop().value

    def _rand(self, low: int, high: int) -> int:
        low, high = checked_range(low, high)
        return low + int(self.draw(high - low + 1))

    def _bytes(self, count: int) -> bytes:
        return bytes(self.draw(256) for _ in range(count))

    def _seed(self, real: Callable[..., None]) -> Callable[..., None]:
        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            if get_ident() == self._thread:
                self._seeded.pop(id(generator), None)
                if a is not None and not self._ignores_seeds and self.pending is not None:
                    self._seeded[id(generator)] = generator
            real(generator, a, version)

        return seed

    def _method(self, real: Callable[..., Any], scripted: Callable[..., Any]) -> Callable[..., Any]:
        def method(generator: object, *arguments: Any, **keywords: Any) -> Any:
            if get_ident() != self._thread or id(generator) in self._seeded:
                return real(generator, *arguments, **keywords)
            return scripted(*arguments, **keywords)

        return method

    def _function(
        self, real: Callable[..., Any], scripted: Callable[..., Any]
    ) -> Callable[..., Any]:
        return lambda *a, **k: (scripted if get_ident() == self._thread else real)(*a, **k)

    def _clock(self, name: str, real: Callable[[], float]) -> Callable[[], float]:
        """A log or an event loop reads the clock too, and that is no draw."""

        def clock() -> float:
            if get_ident() != self._thread or not is_own_code(sys._getframe(1).f_code):
                return real()
            reading: int = self.draw(NANOSECONDS)
            return reading if name.endswith("_ns") else reading / 1e9

        return clock

    def _patches(self) -> Iterator[Patch]:
        methods: dict[str, Callable[..., Any]] = {
            "_randbelow": self.draw,
            "random": lambda: self.draw(None),
            "getrandbits": lambda bits: self.draw(1 << bits),
            "randbytes": self._bytes,
            "sample": partial(_sample, self.draw),
        }
        shared = vars(random)["_inst"]
        yield random.Random, "seed", (seed := self._seed(random.Random.seed))
        yield random, "seed", seed.__get__(shared)
        for name, scripted in methods.items():
            yield (
                random.SystemRandom,
                name,
                self._method(getattr(random.SystemRandom, name), scripted),
            )
            yield (
                random.Random,
                name,
                (method := self._method(getattr(random.Random, name), scripted)),
            )
            if hasattr(random, name):
                yield random, name, method.__get__(shared)
        yield secrets, "randbits", self._function(secrets.randbits, methods["getrandbits"])
        yield os, "urandom", self._function(os.urandom, self._bytes)
        for name in (
            c + unit for c in ("time", "perf_counter", "monotonic") for unit in ("", "_ns")
        ):
            yield time, name, self._clock(name, getattr(time, name))
        if numpy := sys.modules.get("numpy.random"):
            scripted_numpy = _NumPy(self.draw)
            for name in ("choice", "permutation", "rand", "randint", "random", "shuffle"):
                yield (
                    numpy,
                    name,
                    self._function(getattr(numpy, name), getattr(scripted_numpy, name)),
                )
            maker = self._function(numpy.default_rng, lambda seed=None: scripted_numpy)
            yield numpy, "default_rng", maker

    def _now(self) -> SimpleNamespace:
        reading = self.draw(NANOSECONDS)
        return SimpleNamespace(timestamp=lambda: reading / 1e9, microsecond=reading % 10**6)

    @contextmanager
    def in_use(self, namespace: dict[str, Any], rand: Rand) -> Iterator[None]:
        """The globals that are bound to real generators are left bound to their stand-ins."""
        patches = list(self._patches())
        stand_ins = {id(getattr(owner, name)): new for owner, name, new in patches}
        stand_ins[id(rand)] = self._rand
        clock = stand_ins[id(datetime.datetime)] = SimpleNamespace(now=self._now)
        stand_ins[id(datetime)] = SimpleNamespace(datetime=clock)
        names = {k: stand_ins[id(v)] for k, v in namespace.items() if id(v) in stand_ins}
        names |= {k: _NumPy(self.draw) for k, v in namespace.items() if _is_numpy_generator(v)}
        for function in _functions(namespace):
            defaults = tuple(stand_ins.get(id(v), v) for v in function.__defaults__ or ())
            keywords = {
                k: stand_ins.get(id(v), v) for k, v in (function.__kwdefaults__ or {}).items()
            }
            patches += [
                (function, "__defaults__", defaults),
                (function, "__kwdefaults__", keywords),
            ]
        namespace.update(names)
        state = random.getstate()
        try:
            with patched(patches):
                yield
        finally:
            random.setstate(state)


def _sample(draw: Callable[[int], int], population: Sequence[Any], k: int) -> list[Any]:
    pool, picked = list(population), []
    if not 0 <= k <= len(pool):
        raise ValueError("Sample larger than population or is negative")
    for _ in range(k):
        picked.append(pool[place := draw(len(pool))])
        pool[place] = pool[-1]
        pool.pop()
    return picked


def _is_numpy_generator(value: object) -> bool:
    return type(value).__module__.startswith("numpy.random") and hasattr(value, "permutation")


def _functions(namespace: dict[str, Any]) -> list[FunctionType]:
    members = [
        m
        for v in namespace.values()
        if isinstance(v, type)
        for m in vars(v).values()
        if attributes(v)
    ]
    found = [
        getattr(value, "__func__", value)
        if isinstance(value, staticmethod | classmethod)
        else value
        for value in (*namespace.values(), *members)
    ]
    return list({f for f in found if isinstance(f, FunctionType) and f.__globals__ is namespace})


class _NumPy:
    """NumPy's generators cannot be scripted, so this stands in for them."""

    def __init__(self, draw: Callable[[int | None], Any]) -> None:
        self._draw, self._numpy = draw, sys.modules["numpy"]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        for i in range(len(x) - 1, 0, -1):
            j = self._draw(i + 1)
            x[i], x[j] = x[j], x[i]

    def permutation(self, x: Any) -> Any:
        self.shuffle(values := self._numpy.array(range(x) if isinstance(x, int) else x))
        return values

    def choice(self, a: Any, size: int | None = None, replace: bool = True, p: Any = None) -> Any:
        values = self._numpy.array(range(a) if isinstance(a, int) else a)
        if size is not None and replace:
            return self._numpy.array([self.choice(a, p=p) for _ in range(size)])
        if p is not None:
            totals = self._numpy.cumsum(p)
            return values[totals.searchsorted(self._draw(None) * totals[-1], side="right")]
        places = _sample(self._draw, range(len(values)), size or 0)
        return values[self._draw(len(values))] if size is None else values[places]

    def integers(self, low: int, high: int | None = None) -> Any:
        return self._draw(low) if high is None else low + self._draw(high - low)

    def random(self, size: int | None = None) -> Any:
        return (
            self._draw(None)
            if size is None
            else self._numpy.array([self._draw(None) for _ in range(size)])
        )

    randint, rand = integers, random
