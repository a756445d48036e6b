"""The methods of arrays that call no code, and iteration. Each takes `this`, then its arguments."""

import math
from collections.abc import Hashable, Sequence
from functools import partial

from parlour.shuffle.languages.javascript.lowering.calls import (
    call,
    call_builtin,
    enter,
    signature_of,
)
from parlour.shuffle.languages.javascript.lowering.objects import (
    LISTS,
    as_array,
    changeable,
    filled,
    wrapped,
)
from parlour.shuffle.languages.javascript.lowering.operators import printable, some_text, text_of
from parlour.shuffle.languages.javascript.lowering.values import (
    HOLE,
    UNDEFINED,
    characters,
    described,
    is_number,
    to_integer,
    to_text,
)
from parlour.shuffle.languages.runtime import foreign, iteration, lists
from parlour.shuffle.languages.runtime.unknowns import (
    derived,
    is_draw,
    is_hidden,
    is_unknown,
    joined,
)
from parlour.shuffle.languages.runtime.values import Builtin, Foreign, kind_of, seen, stop
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import DONE, Box, Value


def items_of(m: State, array: Value) -> list[Value]:
    if type(array := as_array(m, m.known(array))) is not Box or array.kind not in LISTS:
        stop(f"{described(seen(array))} is used as an array")
    items: list[Value] = m.read(array)
    m.spend(len(items))
    return items


def new_array(m: State, items: Sequence[Value]) -> Box:
    return lists.new(m, "array", items)


def _resizable(m: State, array: Value) -> Box:
    box = changeable(m, array)
    return box if box.kind == "array" else stop("a typed array cannot change its length")


def place(m: State, value: Value, size: int, otherwise: int) -> int:
    """An argument that counts from the end when it is negative."""
    if (value := m.known(value)) is UNDEFINED:
        return otherwise
    index = to_integer(value)
    return max(0, size + index) if index < 0 else min(index, size)


def push(m: State, this: Value, *values: Value) -> Value:
    lists.append(m, box := _resizable(m, this), *values)
    return lists.size(m, box)


def unshift(m: State, this: Value, *values: Value) -> int:
    splice(m, this, 0, 0, *values)
    return len(items_of(m, this))


def taken(m: State, this: Value, index: int) -> Value:
    if is_unknown(held := m.held(_resizable(m, this))):  # a history of earlier calls
        return derived(m, [held])
    removed = m.read(splice(m, this, index, 1))
    return filled(m, removed[0]) if removed else UNDEFINED


def splice(m: State, this: Value, *arguments: Value) -> Value:
    box = _resizable(m, this)
    if is_unknown(held := m.held(box)) and arguments[:2] in ((0,), (0, math.inf)):
        lists.refill(m, box, arguments[2:])  # whatever earlier calls left in it
        return derived(m, [held])
    size = len(m.read(box))
    start, count = [*arguments, size][:2] if arguments else (0, 0)
    count, placed = max(0, to_integer(m.known(count))), partial(place, m, size=size, otherwise=0)
    return new_array(m, lists.splice(m, box, start, count, arguments[2:], placed))


def sliced(m: State, this: Value, start: Value = 0, end: Value = UNDEFINED, *_: Value) -> Box:
    items = items_of(m, this)
    start, end = place(m, start, len(items), 0), place(m, end, len(items), len(items))
    return new_array(m, items[start:end])


def is_array(m: State, value: Value) -> Value:
    def plain(value: Value) -> bool:
        return kind_of(as_array(m, seen(value))) == "array"

    if value == Builtin("Array.prototype"):
        stop("Array.prototype is used as an array")
    return not is_draw(value) and m.apply(plain, value)


def concat(m: State, this: Value, *others: Value) -> Box:
    if not m.known(is_array(m, this)):
        stop("concat is used on something that is no array")
    parts = (items_of(m, v) if m.known(is_array(m, v)) else [v] for v in (this, *others))
    return new_array(m, [item for part in parts for item in part])


def reverse(m: State, this: Value, *_: Value) -> Value:
    box = changeable(m, this)
    m.replace(box, items_of(m, box)[::-1])
    return this


def fill(m: State, this: Value, value: Value = UNDEFINED, *span: Value) -> Value:
    box = changeable(m, this)
    size = len(items_of(m, box))
    span += (UNDEFINED, UNDEFINED)
    start, end = place(m, span[0], size, 0), place(m, span[1], size, size)
    value = wrapped(m, box.meta, value) if box.kind == "typed" else value
    m.write(box)[start:end] = [value] * (end - start)
    return this


def _identity(value: Value) -> Hashable:
    if type(seen(value)) is Builtin or value != value:
        stop("it looks for NaN, or for a built-in, in a list")
    return float(value) if is_number(value) else (type(value).__name__, value)


def index_in(m: State, this: Value, value: Value = UNDEFINED, *start: Value) -> int:
    if start or value is UNDEFINED:
        stop("a search from an index, or for undefined, is not modelled")
    return m.find(items_of(m, this), value, _identity)


def includes(m: State, this: Value, value: Value = UNDEFINED, *start: Value) -> bool:
    items = items_of(m, this)
    if any(filled(m, item) is not item for item in items):
        stop("it searches an array that has holes")
    return index_in(m, this, value, *start) >= 0


def join(m: State, this: Value, between: Value = UNDEFINED, *_: Value) -> Value:
    items, between = items_of(m, printable(m, this)), m.known(between)
    if any(map(is_hidden, items)):
        return some_text()
    texts = ["" if v is HOLE or v is None or v is UNDEFINED else text_of(m, v) for v in items]
    between = "," if between is UNDEFINED else to_text(between)
    return joined(m, *[part for text in texts for part in (between, text)][1:])


def sort_by_chance(m: State, _: Value, array: Value, compare: Value) -> bool:
    """Sorts at one stroke if the comparison goes by random keys, and says whether it did."""
    items = items_of(m, box := changeable(m, array))
    if (signature := signature_of(m, compare)) is None or HOLE in items or UNDEFINED in items:
        return False
    result = lists.sorted_by_chance(
        m, items, lambda *pair: enter(m, compare, UNDEFINED, pair), signature.only_reads
    )
    if result is not None:
        lists.refill(m, box, result)
    return result is not None


def _key(m: State, source: Box, index: int, began: Box | None = None) -> Value:
    """A Set or Map has the keys that the loop began with."""
    if began is None:
        return index if index < len(m.read(source)) else DONE
    if (keys := items_of(m, m.read(source)["keys"])) != m.read(began):
        stop("a Set or Map changes during a loop over it")
    return keys[index] if index < len(keys) else DONE


def _value(m: State, source: Box, index: int, began: Box | None = None) -> Value:
    if (key := _key(m, source, index, began)) is DONE or source.kind == "Set":
        return key
    return filled(m, m.read(m.known(m.read(source)["values"]) if began else source)[index])


def _entry(m: State, source: Box, index: int, began: Box | None = None) -> Value:
    key = _key(m, source, index, began)
    return DONE if key is DONE else new_array(m, [key, _value(m, source, index, began)])


_WALKS = {"keys": _key, "values": _value, "entries": _entry}


def iterator(m: State, source: Value, gives: str | None = None) -> Value:
    source = as_array(m, m.known(source))
    if type(source) is Foreign:
        stop(source.why)
    if type(source) is str:
        source = new_array(m, characters(source))
    kind = kind_of(source)
    if kind == "iterator" or (kind == "generator" and m.read(source)[0] == 0):
        return source
    walk = iteration.Walk(_WALKS[gives or ("entries" if kind == "Map" else "values")])
    if kind in LISTS:
        return iteration.start(m, walk, source)
    if kind not in ("Set", "Map"):
        stop(f"it loops over {described(source)} in a way that is not modelled")
    return iteration.start(m, walk, source, 0, new_array(m, items_of(m, m.read(source)["keys"])))


def listed(m: State, source: Value, whole: bool = True) -> Value:
    """A new array of what a loop over the source gives. Unless it is `whole`, an iterator would
    be left part way, which is not modelled."""
    if not whole and type(source) is not Box and is_array(m, source) is True:
        return source
    kind = kind_of(source := as_array(m, m.known(source)))
    if kind in LISTS:
        return new_array(m, [filled(m, item) for item in m.read(source)]) if whole else source
    if not whole and kind in iteration.KINDS:
        stop("an iterator is unpacked")
    return call_builtin(m, "$toList", UNDEFINED, source)


def apply(m: State, how: str, function: Value, this: Value, arguments: Value) -> Value:
    return call(m, how, function, this, *[filled(m, item) for item in items_of(m, arguments)])


def construct(m: State, maker: Value, arguments: Value) -> Value:
    maker = m.known(maker)
    if type(maker) is Foreign:
        return foreign.call(m, maker, items_of(m, arguments))
    if type(maker) is Builtin:
        return call_builtin(m, f"new {maker.name}", UNDEFINED, *items_of(m, arguments))
    if signature_of(m, maker) is None:
        stop("new is given no class")
    return call_builtin(m, "$construct", UNDEFINED, maker, arguments)
