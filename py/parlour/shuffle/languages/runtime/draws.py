"""The draws that a language's table of random functions is written with.

`source` is the function's name among a proof's assumptions.
"""

from collections.abc import Sequence
from math import prod

from parlour.shuffle.languages.runtime.unknowns import derived
from parlour.shuffle.prover.machine import numbers, sorting
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import CLOCK, Random, Unknown, Value

_LONG_SEED = 2**128


def whole(m: State, values: range, source: str) -> Value:
    """Uniform on a range that is not empty."""
    draw = m.draw(-((values.start - values.stop) // values.step), source)
    if values.start == 0 and values.step == 1:
        return draw
    if type(draw) is Random:
        return Random(draw.box, values.step, values.start)
    return m.apply(lambda index: values.start + values.step * index, draw)


def real(m: State, source: str) -> Value:
    """Uniform on [0, 1)."""
    return m.draw(None, source)


def words(m: State, count: int, size: int, source: str) -> list[Value]:
    """`count` draws below `size`: bytes, say."""
    m.spend(64 * count if count > 1024 else count)
    return [m.draw(size, source) for _ in range(count)]


def order(m: State, items: Sequence[Value], source: str) -> list[Value]:
    """The items as a library's exact shuffle leaves them."""
    return sorting.shuffled(m, items, source)


def clock(m: State, ticks: int, a_second: float | None = None) -> Value:
    """A reading below `ticks`; in seconds, if it is told how many make one."""
    reading = m.draw(ticks, CLOCK)
    if a_second is None:
        return reading
    if type(reading) is Unknown:
        return derived(m, [reading], float)
    return reading / a_second


def takes_as_long_seed(m: State, parts: Sequence[Value]) -> bool:
    """Whether the parts hold 128 fresh bits or more. If so they are used up, and the generator
    that they seed counts as ideal."""
    draws = [numbers.settled(m, part, may_fork=False) for part in parts]
    if not all(type(d) is Random and not d.steps and m.read(d.box)[1] is None for d in draws):
        return False
    if prod(box.meta.count or 1 for box in {draw.box for draw in draws}) < _LONG_SEED:
        return False
    for draw in draws:
        m.replace(draw.box, [0, Unknown("it uses a generator's seed a second time")])
    m.search.long_seed = m.line or 0
    return True
