"""Iterators: a box that holds a source and an index, or a generator."""

from typing import NamedTuple

from parlour.shuffle.languages.runtime.values import Operation
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import DONE, Box, Enter, Value

KINDS = ("iterator", "generator")


class Walk(NamedTuple):
    """`item(state, source, index, *more)` gives the item at an index, or DONE."""

    item: Operation
    stride: int = 1


def start(m: State, walk: Walk, source: Value, index: int = 0, *more: Value) -> Box:
    """`more` is whatever the language needs to tell whether the source has changed."""
    return m.new("iterator", [source, index, *more], walk)


def step(m: State, iterator: Value) -> Value:
    """The next item, or DONE from then on."""
    iterator = m.known(iterator)
    if iterator.kind == "generator":
        return Enter(iterator)
    source, index, *more = map(m.known, m.read(iterator))
    if source is DONE:
        return DONE
    item, stride = iterator.meta
    value = item(m, source, index, *more) if index >= 0 else DONE
    m.replace(iterator, [DONE, 0, *more] if value is DONE else [source, index + stride, *more])
    return value


def is_done(_m: State, value: Value) -> bool:
    return value is DONE
