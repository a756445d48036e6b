"""Lists: boxes of any kind that hold items in a row.

`place` is the language's own rule for an index. It is given a plain value, and gives a position.
In a blind run the index may be hidden, and then so is the whole list from there on.
"""

from collections.abc import Callable, Sequence
from functools import cmp_to_key
from typing import TypeAlias

from parlour.shuffle.languages.runtime.unknowns import cases, derived, sure_kind
from parlour.shuffle.languages.runtime.values import refuse, stop
from parlour.shuffle.prover.machine import numbers, sorting
from parlour.shuffle.prover.machine.heap import MOST_ITEMS, Mode
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import Box, Enter, Random, Symbol, Unknown, Value

Place: TypeAlias = Callable[[Value], int]

_MOST_TOSSED = 8  # items; a longer sort by draws has too many ways to go


def new(m: State, kind: str, items: Sequence[Value], meta: object = None) -> Box:
    m.spend(len(items))
    return m.new(kind, list(items), meta)


def size(m: State, box: Box) -> Value:
    data = m.held(box)
    return derived(m, [data], int) if type(data) is Unknown else len(data)


def put(m: State, box: Box, index: Value, value: Value, place: Place) -> None:
    if m.may_ignore(index):
        m.replace(box, [m.blurred([value, *m.read(box)])] * len(m.read(box)))
    else:
        position = place(m.position(box, index))
        m.write(box)[position] = value


def swap(m: State, box: Box, a: Value, b: Value, place: Place) -> None:
    if m.may_ignore(a) or m.may_ignore(b):
        m.replace(box, blurred(m, m.read(box)))
        return
    # Both positions are asked for before anything is written, since either may fork.
    reads = [place(m.position(box, index)) for index in (a, b)]
    writes = [place(m.position(box, index)) for index in (b, a)]
    items = m.write(box)
    items[writes[0]], items[writes[1]] = items[reads[0]], items[reads[1]]


def splice(
    m: State, box: Box, start: Value, count: int, added: Sequence[Value], place: Place
) -> list[Value]:
    """Takes out up to `count` items, which it gives, and puts the others in their stead."""
    items = m.read(box)
    m.spend(len(items) + len(added))
    if m.may_ignore(start):
        place(0)
        anything, count = m.blurred([*items, *added]), min(count, len(items))
        m.replace(box, [anything] * (len(items) - count + len(added)))
        return [anything] * count
    first = place(m.known(start))
    removed: list[Value] = items[first : first + count]
    m.write(box)[first : first + count] = added
    return removed


def append(m: State, box: Box, *values: Value) -> None:
    if type(m.held(box)) is not Unknown:  # a history of earlier calls can still be added to
        (items := m.write(box)).extend(values)
        m.spend(len(items) if len(items) > MOST_ITEMS else len(values))


def refill(m: State, box: Box, items: Sequence[Value]) -> None:
    m.spend(len(items))
    m.replace(box, list(items))


def blurred(m: State, items: Sequence[Value]) -> list[Value]:
    """The items in an order that a blind run does not know."""
    return [m.blurred(items)] * len(items)


def jumbled(m: State, items: Sequence[Value]) -> list[Value] | None:
    """The items in an order that is not known, if the result is a selection, which may not care."""
    if not m.search.is_selection or m.blind:
        return None
    kinds, among = {sure_kind(m, item) for item in items}, list(items)
    kind = kinds.pop() if kinds in ({int}, {str}) else None
    unknowns = [Unknown("it depends on the order of the cards it took", kind=kind) for _ in items]
    for rank, one in enumerate(unknowns):
        one.among, one.rank = among, rank
    return list(unknowns)


def may_keep_unopened(m: State, item: Value) -> bool:
    """Whether a set may hold a card without knowing which it is."""
    return type(item) is Symbol and (m.search.is_selection or m.search.mode is Mode.TOKENS)


def may_hold(m: State, item: Value, marker: object) -> bool:
    """Whether an item is this marker in some runs, and not in all."""
    return type(item) is Symbol and bool(item.support >> m.search.atoms.number(marker) & 1)


def sorted_by_keys(
    m: State,
    items: Sequence[Value],
    keys: Sequence[Value],
    is_less: Callable[[Value, Value], Value],
    reverse: bool,
) -> list[Value]:
    """A stable sort. Keys that are lists go by their first items, if those are draws."""
    leading = [_leading(m, key) for key in keys]
    if (mixed := sorting.by_keys(m, items, leading)) is not None:
        if m.blind and not all(map(m.is_inert, keys)):
            refuse("keys that may draw as they are compared")
        return mixed[::-1] if reverse else mixed
    m.spend(len(items) * 8)
    kinds = {sure_kind(m, key) for key in keys} if Symbol in map(type, keys) else None
    if kinds in ({int}, {str}) and (unsorted := jumbled(m, items)):
        return unsorted
    for key in leading:  # here each fork costs one pass, and not one sort
        if type(key) is Random and numbers.is_whole(m, key):
            m.known(key)

    def order(a: int, b: int) -> int:
        m.spend(32)
        return -1 if m.known(is_less(keys[a], keys[b])) else 0

    return [items[at] for at in sorted(range(len(items)), key=cmp_to_key(order), reverse=reverse)]


def _leading(m: State, key: Value) -> Value:
    is_list = type(key) is Box and key.kind in ("tuple", "list") and m.read(key)
    return m.read(key)[0] if is_list else key


def sorted_by_chance(
    m: State,
    items: Sequence[Value],
    comparison: Callable[[Value, Value], Enter],
    only_reads: bool = False,
) -> list[Value] | None:
    """Sorts at one stroke if the comparison goes by random keys. Otherwise None: the language
    must then make the comparisons that its own sort would."""
    result = sorting.by_comparison(m, items, comparison)
    if result is None and only_reads and m.search.is_selection and Symbol in map(type, items):
        cards = [*{card: None for item in items for card in cases(m, item)}]
        for pair in zip(cards, [*cards[1:], cards[0]], strict=True):
            m.evaluate(comparison(*pair))  # it must not fail on any card
        return jumbled(m, items)
    if result is None and m.search.mode is Mode.CHAIN and len(items) > _MOST_TOSSED:
        call = comparison(items[0], items[1])
        if type(call) is Enter and ((tried := m.inside(call)).fork or type(tried.result) is Random):
            stop("the sort's comparison depends on a draw")
    return result
