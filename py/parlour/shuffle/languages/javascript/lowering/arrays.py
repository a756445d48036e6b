"""The methods of arrays that call no code, and iteration. Each takes `this`, then its arguments."""

from collections.abc import Hashable

from parlour.shuffle.languages.javascript.lowering.calls import enter, signature_of
from parlour.shuffle.languages.javascript.lowering.objects import LISTS, changeable, filled, wrapped
from parlour.shuffle.languages.javascript.lowering.operators import text_or_opaque
from parlour.shuffle.languages.javascript.lowering.printing import printable
from parlour.shuffle.languages.javascript.lowering.values import (
    HOLE,
    OBJECT_TEXT,
    UNDEFINED,
    Builtin,
    Opaque,
    characters,
    described,
    is_nullish,
    is_number,
    seen,
    stop,
    to_integer,
    to_text,
)
from parlour.shuffle.prover.machine import sorting
from parlour.shuffle.prover.machine.state import Mode, State
from parlour.shuffle.prover.machine.values import DONE, Box, Enter, Hidden, Random, Value

_MOST_TOSSED = 8  # items; a longer sort by draws has too many ways to go


def items_of(m: State, array: Value) -> list[Value]:
    if type(array := m.known(array)) is not Box or array.kind not in LISTS:
        stop(f"{described(seen(array))} is used as an array")
    items: list[Value] = m.read(array)
    m.spend(len(items))
    return items


def new_array(m: State, items: list[Value]) -> Box:
    m.spend(len(items))
    return m.new("array", items)


def _resizable(m: State, array: Value) -> Box:
    box = changeable(m, array)
    return box if box.kind == "array" else stop("a typed array cannot change its length")


def place(m: State, value: Value, size: int, otherwise: int) -> int:
    """An argument that counts from the end when it is negative."""
    if (value := m.known(value)) is UNDEFINED:
        return otherwise
    index = to_integer(value)
    return max(0, size + index) if index < 0 else min(index, size)


def push(m: State, this: Value, *values: Value) -> int:
    box = _resizable(m, this)
    m.spend(len(m.read(box)) + len(values))
    m.write(box).extend(values)
    return len(m.read(box))


def unshift(m: State, this: Value, *values: Value) -> int:
    splice(m, this, 0, 0, *values)
    return len(items_of(m, this))


def taken(m: State, this: Value, index: int) -> Value:
    box = _resizable(m, this)
    if not m.read(box):
        return UNDEFINED
    item = filled(m, m.read(box)[index])
    del m.write(box)[index]
    return item


def splice(m: State, this: Value, *arguments: Value) -> Box:
    box = _resizable(m, this)
    size = len(items_of(m, box))
    start, count = [*arguments, size][:2] if arguments else (0, 0)
    count, added = max(0, to_integer(m.known(count))), arguments[2:]
    if m.may_ignore(start):
        anything = m.blurred([*m.read(box), *added])
        m.replace(box, [anything] * (size - min(count, size) + len(added)))
        return new_array(m, [anything] * min(count, size))
    start = place(m, start, size, 0)
    removed = m.read(box)[start : start + count]
    m.write(box)[start : start + count] = added
    return new_array(m, removed)


def sliced(m: State, this: Value, start: Value = 0, end: Value = UNDEFINED, *_: Value) -> Box:
    items = items_of(m, this)
    start, end = place(m, start, len(items), 0), place(m, end, len(items), len(items))
    return new_array(m, items[start:end])


def is_array(m: State, value: Value) -> Value:
    def plain(value: Value) -> bool:
        return type(seen(value)) is Box and value.kind == "array"

    if value == Builtin("Array.prototype"):
        stop("Array.prototype is used as an array")
    return type(value) is not Random and m.apply(plain, value)


def concat(m: State, this: Value, *others: Value) -> Box:
    if not m.known(is_array(m, this)):
        stop("concat is used on something that is no array")
    parts = (items_of(m, v) if m.known(is_array(m, v)) else [v] for v in (this, *others))
    return new_array(m, [item for part in parts for item in part])


def reverse(m: State, this: Value, *_: Value) -> Box:
    box = changeable(m, this)
    m.replace(box, items_of(m, box)[::-1])
    return box


def fill(m: State, this: Value, value: Value = UNDEFINED, *span: Value) -> Box:
    box = changeable(m, this)
    size = len(items_of(m, box))
    span += (UNDEFINED, UNDEFINED)
    start, end = place(m, span[0], size, 0), place(m, span[1], size, size)
    value = wrapped(m, box.meta, value) if box.kind == "typed" else value
    m.write(box)[start:end] = [value] * (end - start)
    return box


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
    if any(isinstance(item, Hidden) for item in items):
        return OBJECT_TEXT
    texts = ["" if v is HOLE or is_nullish(v) else text_or_opaque(v) for v in items]
    if Opaque in map(type, texts):
        return OBJECT_TEXT
    between = "," if between is UNDEFINED else to_text(between)
    m.spend(sum(map(len, texts)) + len(between) * len(texts))
    return between.join(texts)


def sort_by_chance(m: State, _: Value, array: Value, compare: Value) -> bool:
    """Sorts at one stroke if the comparison goes by random keys, and says whether it did."""
    box = changeable(m, array)
    items = items_of(m, box)
    if signature_of(m, compare) is None or HOLE in items or UNDEFINED in items:
        return False

    def comparison(a: Value, b: Value) -> Enter:
        return enter(m, compare, UNDEFINED, (a, b))

    result = sorting.by_comparison(m, items, comparison)
    is_chain = m.search.mode is Mode.CHAIN and m.search.log is None
    if result is None and is_chain and len(items) > _MOST_TOSSED:
        tried = m.inside(comparison(items[0], items[1]))
        if tried.fork or type(tried.result) is Random:
            stop("the sort's comparison depends on a draw")
    if result is not None:
        m.replace(box, list(result))
    return result is not None


def iterator(m: State, source: Value, gives: str = "values") -> Box:
    """It holds its source, its index, and for a Set or Map the keys that it began with."""
    source = m.known(source)
    if type(source) is Opaque and source.missing and m.loading:
        source = new_array(m, [source, source])  # as the engine's stand-in gives
    source = seen(source)
    if type(source) is str:
        source = new_array(m, characters(source))
    kind = source.kind if type(source) is Box else None
    if kind == "iterator" or (kind == "generator" and m.read(source)[0] == 0):
        return source  # type: ignore[no-any-return]
    if kind in LISTS:
        return m.new("iterator", [source, 0], gives)
    if kind not in ("Set", "Map"):
        stop(f"it loops over {described(source)} in a way that is not modelled")
    keys = new_array(m, items_of(m, m.read(source)["keys"]).copy())
    return m.new("iterator", [source, 0, keys], gives)


def iterate(m: State, source: Value) -> Box:
    source = m.known(source)
    is_map = type(source) is Box and source.kind == "Map"
    return iterator(m, source, "entries" if is_map else "values")


def step(m: State, box: Value) -> Value:
    """The iterator's next value, or DONE."""
    if (box := m.known(box)).kind == "generator":
        return Enter(box)
    source, index, *began = map(m.known, m.read(box))
    if source is DONE:
        return DONE
    keys = None
    if began:
        parts = m.read(source)
        keys, source = items_of(m, parts["keys"]), m.known(parts.get("values", parts["keys"]))
        if keys != m.read(began[0]):
            stop("a Set or Map changes during a loop over it")
    if index >= len(m.read(source)):
        m.write(box)[0] = DONE
        return DONE
    key, value = index if keys is None else keys[index], filled(m, m.read(source)[index])
    m.write(box)[1] = index + 1
    return (
        key if box.meta == "keys" else value if box.meta == "values" else new_array(m, [key, value])
    )
