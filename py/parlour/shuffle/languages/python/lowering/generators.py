"""Python's sources of randomness: `rand`, `random`, `secrets`, `os.urandom`, NumPy and the clock.

A generator is a box that holds None while it is ideal, or its state once it has a seed of the
code's own. It is then the real Mersenne Twister.
"""

import random
from dataclasses import dataclass
from functools import partial
from typing import Any

from parlour.shuffle.languages.python.engine.draws import NANOSECONDS
from parlour.shuffle.languages.python.lowering.calls import called
from parlour.shuffle.languages.python.lowering.operators import binary
from parlour.shuffle.languages.python.lowering.values import (
    described,
    exported,
    items,
    on_host,
    throw,
)
from parlour.shuffle.languages.runtime import draws, lists
from parlour.shuffle.languages.runtime.unknowns import is_ignored, is_inert, is_unknown, or_unknown
from parlour.shuffle.languages.runtime.values import Builtin, Operation, kind_of, refuse
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import Box, Unsupported, Value

# The generators that outlive a call, each with its kind of box and its name in the assumptions.
SHARED = (
    ("random", "rng", "random"),
    ("rng", "rng", "rng"),
    ("numpy", "numpy_rng", "numpy.random"),
)
_MOST_BITS = 100_000
_METHODS = (
    "choice choices getrandbits randbytes randint random randrange sample seed shuffle uniform"
)
_NUMPY_METHODS = "choice permutation rand randint random seed shuffle"
_CLOCKS = ("time", "perf_counter", "monotonic")


@dataclass(frozen=True)
class Twister:
    state: Any


def _state(m: State, generator: Box) -> Value:
    state = m.read(generator)[0]
    if is_unknown(state) and not is_inert(m, state):
        raise Unsupported(
            "the generator has a seed from before this call, so its draws are not independent"
        )
    return state


def _seeded(m: State, generator: Box, method: str, *arguments: Any) -> Value:
    """What the real generator gives, which moves it on."""
    state = _state(m, generator)
    if is_ignored(m, state):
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


def _rand(m: State, low: Value, high: Value) -> Value:
    low, high = m.known(low), m.known(high)
    if type(low) is float or type(high) is float or _whole(m, low) > _whole(m, high):
        throw(ValueError)
    return draws.whole(m, range(low, high + 1), "rand")


def _in_range(m: State, generator: Box, values: range, method: str) -> Value:
    if not values:
        throw(IndexError if method == "choice" else ValueError)
    if _state(m, generator) is None:
        return draws.whole(m, values, _name(generator, method))
    return _seeded(m, generator, "randrange", values.start, values.stop, values.step)


def _below(m: State, generator: Box, count: Value, method: str = "randbelow") -> Value:
    return _in_range(m, generator, range(_whole(m, count)), method)


def _randrange(
    m: State,
    generator: Box,
    start: Value,
    stop: Value = None,
    step: Value = 1,
    method: str = "randrange",
) -> Value:
    ends = (0, start, step) if stop is None else (start, stop, step)
    return _in_range(m, generator, on_host(range, *[_whole(m, end) for end in ends]), method)


def _randint(m: State, generator: Box, a: Value, b: Value) -> Value:
    return _in_range(m, generator, range(_whole(m, a), _whole(m, b) + 1), "randint")


def _integers(m: State, generator: Box, low: Value, high: Value = None) -> Value:
    return _randrange(m, generator, low, high, method="integers")


def _random(m: State, generator: Box, method: str = "random") -> Value:
    if _state(m, generator) is None:
        return draws.real(m, _name(generator, method))
    return _seeded(m, generator, "random")


def _getrandbits(m: State, generator: Box, bits: Value) -> Value:
    if not 0 <= (bits := _whole(m, bits)) <= _MOST_BITS:
        refuse("so many bits")
    if _state(m, generator) is None:
        return draws.whole(m, range(1 << bits), _name(generator, "getrandbits"))
    return _seeded(m, generator, "getrandbits", bits)


def _randbytes(m: State, generator: Box, count: Value) -> Value:
    if _state(m, generator) is None:
        return _bytes(_name(generator, "randbytes"), None, m, count)
    m.spend(64 * (count := _whole(m, count)))
    return _seeded(m, generator, "randbytes", count)


def _bytes(source: str, form: str | None, m: State, nbytes: Value = 32) -> Value:
    if (count := _whole(m, nbytes)) < 0:
        throw(ValueError)
    return m.new("bytes", draws.words(m, count, 256, source), form)


def _shuffled(m: State, generator: Box, values: Value, method: str) -> Box:
    parts = list(items(m, values))
    if (state := _state(m, generator)) is None:
        return m.new("list", draws.order(m, parts, _name(generator, method)))
    if is_ignored(m, state):
        return m.new("list", lists.blurred(m, parts))
    _seeded(m, generator, "shuffle", parts)
    return m.new("list", parts)


def _seeded_sample(m: State, generator: Box, size: int, count: Value) -> Value:
    """The places that a generator with a seed picks; None if it is ideal."""
    if _state(m, generator) is None:
        return None
    places = _seeded(m, generator, "sample", range(size), count := _whole(m, count))
    return m.new("list", [places] * count if is_unknown(places) else places)


def _seed(m: State, generator: Box, a: Value = None) -> None:
    if generator.meta in ("SystemRandom", "secrets"):
        return
    if a is None or draws.takes_as_long_seed(
        m, m.read(a) if kind_of(a) == "bytes" and type(a) is Box else [a]
    ):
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


def _system(m: State, name: str = "SystemRandom") -> Box:
    return m.new("rng", [None], name)


def _new_generator(kind: str, name: str, m: State, seed: Value = None) -> Box:
    _seed(m, generator := m.new(kind, [None], name), seed)
    return generator


def _of_shared(kind: str, method: str, m: State, /, *values: Value, **named: Value) -> Value:
    generator = _system(m, "secrets") if kind == "secrets" else m.search.world.generators[kind]
    return called(m, Builtin(f"{generator.kind}.{method}"), (generator, *values), named)


def _seconds(m: State) -> Value:
    return draws.clock(m, NANOSECONDS, 1e9)


def _nanoseconds(m: State) -> Value:
    return draws.clock(m, NANOSECONDS)


# Every way to randomness. "rng" is a `random.Random`, and its other methods are in the prelude.
RANDOM: dict[str, Operation] = {
    "rand": _rand,
    "random.Random": partial(_new_generator, "rng", "random.Random"),
    "random.SystemRandom": lambda m: _system(m),
    **{f"random.{name}": partial(_of_shared, "random", name) for name in _METHODS.split()},
    "rng.getrandbits": _getrandbits,
    "rng.randbytes": _randbytes,
    "rng.randint": _randint,
    "rng.random": _random,
    "rng.randrange": _randrange,
    "rng.seed": _seed,
    "secrets.SystemRandom": lambda m: _system(m),
    "secrets.choice": partial(_of_shared, "secrets", "choice"),
    "secrets.randbelow": lambda m, count: _below(m, _system(m, "secrets"), count),
    "secrets.randbits": partial(_of_shared, "secrets", "getrandbits"),
    "secrets.token_bytes": partial(_bytes, "secrets.token_bytes", None),
    "secrets.token_hex": partial(_bytes, "secrets.token_hex", "hex"),
    "os.urandom": partial(_bytes, "os.urandom", None),
    "numpy.random.default_rng": partial(_new_generator, "numpy_rng", "numpy.random.default_rng"),
    "numpy.random.RandomState": partial(_new_generator, "numpy_rng", "numpy.random"),
    **{
        f"numpy.random.{name}": partial(_of_shared, "numpy", name)
        for name in _NUMPY_METHODS.split()
    },
    "numpy_rng.integers": _integers,
    "numpy_rng.randint": _integers,
    "numpy_rng.seed": _seed,
    **{f"time.{name}": _seconds for name in _CLOCKS},
    **{f"time.{name}_ns": _nanoseconds for name in _CLOCKS},
    "datetime.datetime.now": lambda m: m.new("moment", [_nanoseconds(m)]),
    "moment.timestamp": lambda m, moment: binary(m, "/", m.read(moment)[0], 1e9),
    "moment.microsecond.get": lambda m, moment: binary(m, "%", m.read(moment)[0], 10**6),
    "_below": _below,
    "_real": _random,
    "_seeded_sample": _seeded_sample,
    "_shuffled": _shuffled,
}
STATE_BITS = {
    f"numpy.random.default_rng.{name}": 128
    for name in (*_NUMPY_METHODS.split(), "integers", "sample")
}
