"""Follows one run to its end, and finds draws that make the real engine take the same run."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import factorial
from typing import Any, TypeAlias

from parlour.shuffle.prover.machine import numbers
from parlour.shuffle.prover.machine.sorting import Mix, MixFork, order_of, partners
from parlour.shuffle.prover.machine.state import Budget, Mode, Search, State, Work
from parlour.shuffle.prover.machine.values import Box, Draw, Exact, Pieces, Random, Unsupported
from parlour.shuffle.prover.search.loaded import Label, Loaded, is_jumbled, labels

Chooser: TypeAlias = Callable[[Pieces], int]

_MOST_FORKS = 40_000
_FEW_PIECES = 3
_NARROWEST_SEED = 2**31


@dataclass(frozen=True)
class Trace:
    """`ways` is one over the probability of a set of runs that all end as this one does."""

    choices: list[int]
    script: list[Draw]
    order: tuple[Label, ...] | None
    failed_at: int | None
    ways: Exact
    search: Search
    is_jumbled: bool = False  # its cards came out of a set, in an order that is not known


def at_random(seed: int) -> Chooser:
    below = random.Random(seed).randrange
    return lambda pieces: below(pieces.count)


def following(choices: Iterable[int]) -> Chooser:
    pending = iter(choices)
    return lambda pieces: next(pending, 0) % pieces.count


def first(_pieces: Pieces) -> int:
    return 0


def last(pieces: Pieces) -> int:
    return pieces.count - 1


def rarest(pieces: Pieces) -> int:
    """A shortcut that is rarely taken hides behind the least likely side of a test."""
    return min(range(min(pieces.count, _FEW_PIECES)), key=pieces.weight)


def traced(loaded: Loaded, choose: Chooser, budget: Budget) -> Work[Trace]:
    m = loaded.start(Mode.EXACT, budget)
    log: list[Any] = []
    choices: list[int] = []
    m.search.log = log
    yield from m.advance()
    while m.fork:
        if len(choices) == _MOST_FORKS:
            raise Unsupported("a run draws too often", m.line)
        pieces = m.fork.pieces()
        choices.append(choose(pieces))
        if isinstance(m.fork, MixFork):
            log.append((m.fork.mix, choices[-1]))
        pieces.take(m, choices[-1])
        yield from m.advance()
    loaded.check_memory(m)
    failed_at = m.failure and m.failure.line
    order = labels(m)
    jumbled = order is not None and is_jumbled(m.held(m.result))
    return Trace(choices, _script(m, log), order, failed_at, _ways(m, log), m.search, jumbled)


def _script(m: State, log: list[Any]) -> list[Draw]:
    dice = random.Random(len(log))
    chosen: dict[Box, Exact] = {}

    def choose(box: Box) -> Exact:
        if box not in chosen:  # a real keeps clear of its ends, where floats would round
            count = box.meta.count
            chosen[box] = dice.randrange(count) if count else Fraction(dice.randint(50, 950), 1000)
        return chosen[box]

    for mix, piece in (entry for entry in log if type(entry) is tuple and entry[0].keys):
        size = len(mix.keys)
        for rank, item in enumerate(order_of(piece, size)):
            share, count = Fraction(2 * rank + 1, 2 * size), mix.keys[item].meta.count
            chosen[mix.keys[item]] = int(share * count) if count else share
    script: list[Draw] = []
    for entry in log:
        if type(entry) is Box:
            count, source, line, _ = entry.meta
            value = numbers.example(m, entry, choose)
            real = count or int(value * numbers.FLOAT_VALUES) / numbers.FLOAT_VALUES
            script.append(Draw(source, count, int(value) if count else real, line))
        elif type(entry) is Draw:
            script.append(entry)
        elif not entry[0].keys:
            script += _fisher_yates(*entry)
    return script


def _fisher_yates(mix: Mix, piece: int) -> list[Draw]:
    swaps = partners(piece, len(mix.items))
    return [Draw(mix.source, position + 1, partner, mix.line) for position, partner in swaps]


def _ways(m: State, log: list[Any]) -> Exact:
    """A draw counts by the values that the run could tell apart: `seed % 1000` counts 1,000."""
    ways: Exact = 1
    counts: dict[Box, int] = {}  # of the whole draws, by what is left unopened of them
    for entry in log:
        if type(entry) is not Box:
            ways *= (entry.count or 1) if type(entry) is Draw else factorial(len(entry[0].items))
            continue
        whole, rest = m.read(last := entry)
        while type(rest) is Random or (whole and entry.meta.count):
            whole, rest = m.read(last := (rest or whole).box)
        if not entry.meta.count:
            ways *= numbers.FLOAT_VALUES if whole else last.meta.pieces
        elif type(rest) is int:
            ways *= entry.meta.count
        else:
            counts[last] = counts.get(last, 1) * entry.meta.count
    for left, count in counts.items():  # a narrow draw is no seed, and counts whole if it is used
        is_narrow = left.meta.count < count < _NARROWEST_SEED
        ways *= count if is_narrow else -(-count // left.meta.count)
    return ways
