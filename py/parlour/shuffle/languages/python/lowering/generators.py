"""Python's sources of randomness: `rand`, `random`, `secrets`, `os.urandom`, NumPy and the clock.

A generator is a box that holds None while it is ideal, or its state once it has a seed of the
code's own. It is then the real Mersenne Twister.
"""

import random
from dataclasses import dataclass
from functools import partial
from math import prod
from typing import Any

from parlour.shuffle.languages.python.lowering.calls import called
from parlour.shuffle.languages.python.lowering.operators import binary
from parlour.shuffle.languages.python.lowering.values import (
    CONSTANTS,
    Builtin,
    described,
    exported,
    items,
    native,
    on_host,
    or_unknown,
    refuse,
    throw,
)
from parlour.shuffle.prover.machine import numbers, sorting
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import CLOCK, Box, Random, Unknown, Unsupported, Value

NANOSECONDS = 2**62
# The generators that outlive a call, each with its kind of box and its name in the assumptions.
SHARED = (
    ("random", "rng", "random"),
    ("rng", "rng", "rng"),
    ("numpy", "numpy_rng", "numpy.random"),
)
_LONG_SEED = 2**128
_MOST_BITS = 100_000
_METHODS = (
    "choice choices getrandbits randbytes randint random randrange sample seed shuffle uniform"
)
_NUMPY_METHODS = "choice permutation rand randint random seed shuffle"
_SECRETS = {"choice": "choice", "randbits": "getrandbits"}


@dataclass(frozen=True)
class Twister:
    state: Any


def _state(m: State, generator: Box) -> Value:
    state = m.read(generator)[0]
    if type(state) is Unknown and not state.inert:
        raise Unsupported(
            "the generator has a seed from before this call, so its draws are not independent"
        )
    return state


def _seeded(m: State, generator: Box, method: str, *arguments: Any) -> Value:
    """What the real generator gives, which moves it on."""
    state = _state(m, generator)
    if m.may_ignore(state):
        return state
    if generator.kind != "rng":
        refuse("a NumPy generator with a seed")
    real = random.Random(0)
    real.setstate(m.known(state).state)
    m.spend(400)
    value = on_host(getattr(real, method), *arguments)
    m.replace(generator, [Twister(real.getstate())])
    return value


def _name(generator: Box, method: str) -> str:
    return f"{generator.meta}.{method}"


def _whole(m: State, value: Value) -> int:
    value = m.known(value)
    return value if type(value) in (int, bool) else refuse(f"{described(value)} as a bound")  # type: ignore[no-any-return]


@native("rand")
def _rand(m: State, low: Value, high: Value) -> Value:
    low, high = m.known(low), m.known(high)
    if type(low) is float or type(high) is float or _whole(m, low) > _whole(m, high):
        throw(ValueError)
    draw = m.draw(high - low + 1, "rand")
    return binary(m, "+", draw, int(low)) if low else draw


@native("_below")
def _below(m: State, generator: Box, count: Value, method: str) -> Value:
    if (count := _whole(m, count)) <= 0:
        throw(IndexError if method == "choice" else ValueError)
    if _state(m, generator) is None:
        return m.draw(int(count), _name(generator, method))
    return _seeded(m, generator, "randrange", count)


@native("rng.randrange")
def _randrange(
    m: State,
    generator: Box,
    start: Value,
    stop: Value = None,
    step: Value = 1,
    method: str = "randrange",
) -> Value:
    start, stop = (0, start) if stop is None else (start, stop)
    start, stop, step = (int(_whole(m, end)) for end in (start, stop, step))
    draw = _below(m, generator, -((start - stop) // step) if step else 0, method)
    draw = draw if step == 1 else binary(m, "*", draw, step)
    return binary(m, "+", draw, start) if start else draw


@native("rng.randint")
def _randint(m: State, generator: Box, a: Value, b: Value) -> Value:
    return _randrange(m, generator, a, _whole(m, b) + 1, method="randint")


@native("numpy_rng.randint", "numpy_rng.integers")
def _integers(m: State, generator: Box, low: Value, high: Value = None) -> Value:
    return _randrange(m, generator, low, high, method="integers")


@native("rng.random", "_real")
def _random(m: State, generator: Box, method: str = "random") -> Value:
    if _state(m, generator) is None:
        return m.draw(None, _name(generator, method))
    return _seeded(m, generator, "random")


@native("rng.getrandbits")
def _getrandbits(m: State, generator: Box, bits: Value) -> Value:
    if not 0 <= (bits := _whole(m, bits)) <= _MOST_BITS:
        refuse("so many bits")
    if _state(m, generator) is None:
        return m.draw(1 << bits, _name(generator, "getrandbits"))
    return _seeded(m, generator, "getrandbits", bits)


@native("rng.randbytes")
def _randbytes(m: State, generator: Box, count: Value) -> Value:
    m.spend(64 * (count := _whole(m, count)))
    if _state(m, generator) is None:
        return _urandom(m, count, _name(generator, "randbytes"))
    return _seeded(m, generator, "randbytes", count)


@native("os.urandom")
def _urandom(m: State, count: Value, source: str = "os.urandom", form: str | None = None) -> Value:
    m.spend(64 * (count := _whole(m, count)))
    if count < 0:
        throw(ValueError)
    return m.new("bytes", [m.draw(256, source) for _ in range(count)], form)


native("secrets.token_bytes")(lambda m, nbytes=32: _urandom(m, nbytes, "secrets.token_bytes"))
native("secrets.token_hex")(lambda m, nbytes=32: _urandom(m, nbytes, "secrets.token_hex", "hex"))
native("secrets.randbelow")(lambda m, count: _below(m, _system(m, "secrets"), count, "randbelow"))


@native("_shuffled")
def _shuffled(m: State, generator: Box, values: Value, method: str) -> Box:
    parts = list(items(m, values))
    if (state := _state(m, generator)) is None:
        return m.new("list", sorting.shuffled(m, parts, _name(generator, method)))
    if m.may_ignore(state):
        return m.new("list", [m.blurred(parts)] * len(parts))
    _seeded(m, generator, "shuffle", parts)
    return m.new("list", parts)


@native("_seeded_sample")
def _seeded_sample(m: State, generator: Box, size: int, count: Value) -> Value:
    """The places that a generator with a seed picks; None if it is ideal."""
    if _state(m, generator) is None:
        return None
    places = _seeded(m, generator, "sample", range(size), count := _whole(m, count))
    return m.new("list", [places] * count if type(places) is Unknown else places)


@native("_refill")
def _refill(m: State, box: Box, values: Box) -> None:
    m.replace(box, list(m.read(values)))


@native("rng.seed", "numpy_rng.seed")
def _seed(m: State, generator: Box, a: Value = None) -> None:
    if generator.meta in ("SystemRandom", "secrets"):
        return
    if a is None or _is_long(m, a):
        state = None
    elif generator.kind == "rng":
        state = or_unknown(m, lambda: _twister(m, a))
    else:
        state = or_unknown(m, lambda: Twister(exported(m, a)))
    m.replace(generator, [state])


def _twister(m: State, seed: Value) -> Twister:
    real = exported(m, seed)
    if real != real:
        refuse("NaN as a seed")
    m.spend(800)
    return Twister(on_host(random.Random, real).getstate())


def _is_long(m: State, seed: Value) -> bool:
    """Whether the seed is 128 fresh bits or more. If so they are used up, and the draws ideal."""
    parts = m.read(seed) if type(seed) is Box and seed.kind == "bytes" else [seed]
    draws = [numbers.settled(m, part, may_fork=False) for part in parts]
    if not all(type(d) is Random and not d.steps and m.read(d.box)[1] is None for d in draws):
        return False
    size = prod(box.meta.count or 1 for box in {draw.box for draw in draws})
    if size < _LONG_SEED:
        return False
    for draw in draws:
        m.replace(draw.box, [0, Unknown("it uses a generator's seed a second time")])
    m.search.long_seed = m.line or 0
    return True


def _system(m: State, name: str = "SystemRandom") -> Box:
    return m.new("rng", [None], name)


def _new_generator(kind: str, name: str, m: State, seed: Value = None) -> Box:
    _seed(m, generator := m.new(kind, [None], name), seed)
    return generator


def _of_shared(kind: str, method: str, m: State, /, *values: Value, **named: Value) -> Value:
    generator = _system(m, "secrets") if kind == "secrets" else m.search.world.generators[kind]
    return called(m, Builtin(f"{generator.kind}.{method}"), (generator, *values), named)


native("random.SystemRandom", "secrets.SystemRandom")(lambda m: _system(m))
native("random.Random")(partial(_new_generator, "rng", "random.Random"))
native("numpy.random.default_rng", "numpy.random.RandomState")(
    partial(_new_generator, "numpy_rng", "numpy.random")
)
for _method in _METHODS.split():
    native(f"random.{_method}")(partial(_of_shared, "random", _method))
for _method in _NUMPY_METHODS.split():
    native(f"numpy.random.{_method}")(partial(_of_shared, "numpy", _method))
for _alias, _method in _SECRETS.items():
    native(f"secrets.{_alias}")(partial(_of_shared, "secrets", _method))


@native("time.time_ns", "time.perf_counter_ns", "time.monotonic_ns")
def _nanoseconds(m: State) -> Value:
    return m.draw(NANOSECONDS, CLOCK)


@native("time.time", "time.perf_counter", "time.monotonic")
def _seconds(m: State) -> Value:
    return _in_seconds(m, _nanoseconds(m))


def _in_seconds(m: State, reading: Value) -> Value:
    return (
        Unknown(reading.why, inert=reading.inert, kind=float)
        if type(reading) is Unknown
        else reading / 1e9
    )


CONSTANTS["datetime.datetime"] = Builtin("datetime.datetime")
native("datetime.datetime.now")(lambda m: m.new("moment", [_nanoseconds(m)]))
native("moment.timestamp")(lambda m, moment: _in_seconds(m, m.read(moment)[0]))
native("moment.microsecond.get")(lambda m, moment: m.apply(lambda t: t % 10**6, m.read(moment)[0]))
