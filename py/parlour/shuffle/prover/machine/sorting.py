"""The two ways to put items in a uniform order at one stroke: a library's shuffle, and a sort."""

import operator
from collections.abc import Callable, Sequence
from itertools import permutations
from math import factorial, lcm
from typing import NamedTuple

from parlour.shuffle.prover.machine import numbers
from parlour.shuffle.prover.machine.state import Mode, State
from parlour.shuffle.prover.machine.values import (
    Box,
    Enter,
    Fork,
    Pieces,
    Random,
    Unknown,
    Unsupported,
    Value,
)

_WIDE_KEY = 2**64  # ties between narrower keys are too likely to be left out
_MOST_TOSSES = 16  # outcomes of one comparison


class Mix(NamedTuple):
    """A request for the items in a uniform order. `keys` are the draws that a sort goes by."""

    items: Sequence[Value]
    source: str
    line: int | None
    keys: Sequence[Box] = ()


class MixFork(Fork):
    """Its pieces are numbered as the runs of Fisher-Yates: see `partners`."""

    def __init__(self, mix: Mix) -> None:
        def take(m: State, piece: int) -> None:
            m.decided = [mix.items[index] for index in order_of(piece, len(mix.items))]

        def pieces() -> Pieces:
            count = factorial(len(mix.items))
            return Pieces(count, count, lambda _: 1, take)

        super().__init__(pieces)
        self.mix = mix


def partners(piece: int, size: int) -> list[tuple[int, int]]:
    """Each position, from the last, with the one that it is swapped with."""
    swaps = []
    for position in range(size - 1, 0, -1):
        piece, partner = divmod(piece, position + 1)
        swaps.append((position, partner))
    return swaps


def order_of(piece: int, size: int) -> list[int]:
    order = list(range(size))
    for a, b in partners(piece, size):
        order[a], order[b] = order[b], order[a]
    return order


def shuffled(m: State, items: Sequence[Value], source: str) -> list[Value]:
    """The items as a library's exact shuffle leaves them."""
    m.search.sources[source] = None
    if len(items) < 2:
        return list(items)
    if m.blind:
        m.ways *= factorial(len(items))
        return [m.blurred(items)] * len(items)
    return _mixed(m, Mix(list(items), source, m.line))


def _mixed(m: State, mix: Mix) -> list[Value]:
    if m.decided is None:
        raise MixFork(mix)
    result: list[Value] = m.decided
    m.decided = None
    for key in mix.keys:
        m.replace(key, [0, Unknown("it uses a sort key again after the sort")])
    return result


def by_keys(m: State, items: Sequence[Value], keys: Sequence[Value]) -> list[Value] | None:
    """The items in rising order of their keys, if those are hidden; otherwise None.

    Keys that are fresh draws of one law, and never tie, are as likely to fall in any order.
    """
    if len(items) > 1 and any(map(m.may_ignore, keys)) and all(map(m.is_inert, keys)):
        return [m.blurred(items)] * len(items)
    draws = [numbers.settled(m, key, may_fork=False) for key in keys]
    if len(draws) < 2 or any(type(draw) is not Random for draw in draws):
        return None
    first, boxes = draws[0], [draw.box for draw in draws]
    count = first.box.meta.count
    if len(set(boxes)) < len(boxes) or first.steps or (count and count < _WIDE_KEY):
        return None
    if not all(numbers.are_alike(first, d) and m.read(d.box)[1] is None for d in draws):
        return None
    if any(box.meta.pieces > _MOST_TOSSES for box in boxes):
        return None
    result = _mixed(m, Mix(list(items), first.box.meta.source, m.line, boxes))
    if count:
        m.search.tie += len(boxes) ** 2 / 2 / min(count, 2**1000)
    return result if first.scale > 0 else result[::-1]


def by_comparison(
    m: State, items: Sequence[Value], call: Callable[[Value, Value], Enter]
) -> list[Value] | None:
    """The items sorted by a comparison of random keys; None if it is any other comparison.

    `call(a, b)` gives a number that is negative if a comes first. A blind run also takes a
    comparison that is a coin toss, whichever sort the engine has.
    """
    if len(items) < 2:
        return None
    try:
        if m.blind:
            return _tossed(m, items, call)
        keys = [_keys(m, call, item, items[index - 1])[0] for index, item in enumerate(items)]
        signs = {_sign(m, call, items, keys, a, b) for a, b in permutations(range(len(items)), 2)}
    except Unsupported:
        if m.search.budget.left <= 0:
            raise
        return None
    if signs not in ({(-1, 1)}, {(1, -1)}):
        return None
    sign = -signs.pop()[0]
    return by_keys(m, items, [Random(key.box, sign) for key in keys])


def _keys(
    m: State, call: Callable[[Value, Value], Enter], a: Value, b: Value
) -> tuple[Random, Random]:
    """The two draws that the comparison of a with b looks at, a's first."""
    try:
        m.inside(call(a, b))
    except numbers.TwoDraws as two:
        first_is_own = _holds(m, a, two.first.box, 3)
        return (two.first, two.second) if first_is_own else (two.second, two.first)
    raise Unsupported("the comparison does not go by random keys")


def _holds(m: State, value: Value, draw: Box, depth: int) -> bool:
    if type(value) is Random:
        return getattr(numbers.settled(m, value, may_fork=False), "box", None) is draw
    if type(value) is not Box or not depth:
        return False
    data = m.read(value)
    parts = data.values() if isinstance(data, dict) else data
    return any(_holds(m, part, draw, depth - 1) for part in parts)


def _sign(
    m: State,
    call: Callable[[Value, Value], Enter],
    items: Sequence[Value],
    keys: Sequence[Random],
    a: int,
    b: int,
) -> tuple[int, ...]:
    """The comparison's sign when a's draw is the lower, and when b's is."""
    signs = []
    try:
        for pair in ((keys[a].box, keys[b].box), (keys[b].box, keys[a].box)):
            m.rising = pair
            inner = m.inside(call(items[a], items[b]))
            if inner.fork or inner.failure:
                return ()
            signs.append(_sign_of(inner, inner.result))
    finally:
        m.rising = None
    return tuple(signs)


def _sign_of(m: State, value: Value) -> int:
    """0 unless it is a number whose sign is sure."""
    if type(value) not in (int, float, Random):
        return 0
    low, high = numbers.bounds(m, value)
    is_open = type(value) is Random and not numbers.is_whole(m, value) and not value.steps
    if low > 0 or (low == 0 and is_open):
        return 1
    return -1 if high < 0 or (high == 0 and is_open) else 0


def _tossed(
    m: State, items: Sequence[Value], call: Callable[[Value, Value], Enter]
) -> list[Value] | None:
    """Any sort makes a bounded number of comparisons, so each order's probability is a multiple
    of a power of the comparison's own."""
    if m.search.mode is Mode.LOAD:
        return None
    ignored = Unknown("the comparison looks at the cards")
    pending, ways, outcomes = [(m.inside(call(ignored, ignored)), 1)], 1, 0
    while pending:
        inner, share = pending.pop()
        if inner.failure or (outcomes := outcomes + 1) > _MOST_TOSSES:
            return None
        fork = inner.fork or _sign_fork(inner)
        ways = lcm(ways, share)
        if fork is not None:
            pieces = fork.pieces()
            if pieces.count > _MOST_TOSSES:
                return None
            pending += [
                (_taken(inner, pieces, i), share * pieces.total) for i in range(pieces.count)
            ]
    if ways == 1:
        return None
    # No prime divides n! more than n times, so a higher power could not matter.
    m.ways *= ways ** len(items)
    m.search.coin = m.line or 0
    return [m.blurred(items)] * len(items)


def _sign_fork(m: State) -> Fork | None:
    if type(m.result) is not Random:
        m.known(m.result)
        return None
    try:
        numbers.compare(m, "<", m.result, 0, operator.lt)
        numbers.compare(m, ">", m.result, 0, operator.gt)
    except Fork as fork:
        return fork
    return None


def _taken(m: State, pieces: Pieces, piece: int) -> State:
    other = m.copy()
    other.result, other.nested = m.result, 0
    pieces.take(other, piece)
    other.nested = m.nested
    for _ in other.advance():
        pass
    return other
