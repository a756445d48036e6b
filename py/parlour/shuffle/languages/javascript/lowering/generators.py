"""JavaScript's sources of randomness. Each takes `this`, and then its arguments."""

from functools import partial

from parlour.shuffle.languages.javascript.lowering.natives import length_of, whole_number
from parlour.shuffle.languages.javascript.lowering.objects import TYPED, changeable
from parlour.shuffle.languages.javascript.lowering.values import EXACT, UNDEFINED, WORD
from parlour.shuffle.languages.runtime import draws, lists
from parlour.shuffle.languages.runtime.unknowns import unknown
from parlour.shuffle.languages.runtime.values import Operation, stop
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import Box, Value


def _between(m: State, low: int, high: int, source: str, most: int = EXACT) -> Value:
    if not 0 < high - low < most:
        stop(f"{source} is given a range that is empty or too wide")
    return draws.whole(m, range(low, high), source)


def _rand(m: State, _: Value, low: Value = UNDEFINED, high: Value = UNDEFINED, *__: Value) -> Value:
    return _between(m, whole_number(m, low), whole_number(m, high) + 1, "rand")


def _random_int(m: State, _: Value, *bounds: Value) -> Value:
    if len(bounds) not in (1, 2):
        stop("randomInt is given a callback, or nothing")
    low, high = (whole_number(m, bound) for bound in (0, *bounds)[-2:])
    return _between(m, low, high, "crypto.randomInt", 2**48)


def _random_values(m: State, _: Value, array: Value = UNDEFINED, *more: Value) -> Box:
    box = changeable(m, array)
    if box.meta not in TYPED or TYPED[box.meta][0] or more:
        stop("random values are modelled for a whole array of unsigned numbers only")
    size = TYPED[box.meta][1]
    lists.refill(m, box, draws.words(m, len(m.read(box)), size, "crypto.getRandomValues"))
    return box


def _random_bytes(m: State, _: Value, size: Value = UNDEFINED, *more: Value) -> Box:
    if more:
        stop("randomBytes is given a callback")
    return m.new("typed", draws.words(m, length_of(m, size), 256, "crypto.randomBytes"), "Buffer")


def _real(source: str, m: State, *_: Value) -> Value:
    return draws.real(m, source)


def _now(m: State, *_: Value) -> Value:
    """The real engine cannot replay a clock, so its reading is no draw."""
    return unknown("it depends on the clock", float)


def _seed(m: State, _: Value) -> Value:
    return draws.whole(m, range(WORD), "seed")


# Every way to randomness. The libraries' shuffles are in library.js, and draw by `$random`.
RANDOM: dict[str, Operation] = {
    "rand": _rand,
    "Math.random": partial(_real, "Math.random"),
    "crypto.getRandomValues": _random_values,
    "node:crypto.randomFillSync": _random_values,
    "node:crypto.randomInt": _random_int,
    "node:crypto.randomBytes": _random_bytes,
    "Date.now": _now,
    "performance.now": _now,
    "$seed": _seed,
    "$random": lambda m, _, source: _real(source, m),
}
STATE_BITS = dict.fromkeys(
    ("Math.random", "lodash's shuffle", "Underscore's shuffle", "d3's shuffle"), 128
)
