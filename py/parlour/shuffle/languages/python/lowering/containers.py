"""Subscripts, iteration, and the methods of lists, dicts and sets."""

import operator
from collections.abc import Callable, Sequence
from functools import partial

from parlour.shuffle.languages.python.lowering.calls import called, run
from parlour.shuffle.languages.python.lowering.operators import index_of, same
from parlour.shuffle.languages.python.lowering.values import (
    PLAIN,
    SEQUENCES,
    UNORDERED,
    Lazy,
    described,
    exported,
    hook,
    items,
    key_of,
    on_host,
    throw,
    tuple_of,
)
from parlour.shuffle.languages.runtime import foreign, iteration, lists, records
from parlour.shuffle.languages.runtime.unknowns import (
    cases,
    is_draw,
    is_ignored,
    is_one_of_several,
    or_unknown,
)
from parlour.shuffle.languages.runtime.values import Builtin, Foreign, Operation, kind_of, refuse
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import DONE, UNSET, Box, Value

_SMALLEST_TABLE = 8  # a set of whole numbers below this keeps them in rising order
_MUTABLE = ("list", "deque", "array")


def _index(m: State, value: Value) -> int:
    value = m.known(value)
    if type(value) not in PLAIN:
        refuse(f"{described(value)} as an index")
    return on_host(operator.index, value)  # type: ignore[no-any-return]


def _place(m: State, size: int, index: Value) -> int:
    place = index if type(index) is int else _index(m, index)
    return place % size if -size <= place < size else throw(IndexError)


def _placing(m: State, box: Box) -> lists.Place:
    return partial(_place, m, len(m.read(box)))


def get_item(m: State, container: Value, index: Value) -> Value:
    if (
        type(container) is Box
        and container.kind == "list"
        and (type(index) is int or is_draw(index))
    ):
        index, data = m.position(container, index), m.read(container)
        index = index if type(index) is int else _index(m, index)
        return data[index] if -len(data) <= index < len(data) else throw(IndexError)
    if (method := hook(m, container, "__getitem__")) is not UNSET:
        return called(m, method, (container, index), {})
    if kind_of(container) == "dict" and container.meta:  # a defaultdict, which reading changes
        if (key := key_of(m, index)) not in m.read(container):
            m.write(container)[key] = called(m, container.meta, (), {})
        return m.read(container)[key]
    return m.apply(partial(_get_item, m), container, index)


def _get_item(m: State, container: Value, index: Value) -> Value:
    kind = kind_of(container)
    if kind == "dict" and not container.meta:
        found = m.read(container).get(key_of(m, index), UNSET)
        return throw(KeyError) if found is UNSET else found
    if type(container) is Foreign or (type(container) is Builtin and m.loading):
        return container  # a part of it, or a type with its arguments
    if kind == "class" and "__members__" in m.read(container):
        return _get_item(m, m.read(container)["__members__"], index)
    if kind == "array" and kind_of(index) in ("array", "list"):
        return m.new("array", [get_item(m, container, part) for part in items(m, index)])
    if type(container) in PLAIN:
        return on_host(operator.getitem, container, _index(m, index))
    if kind not in SEQUENCES and hook(m, container, "__tuple__") is not True:
        refuse(f"an item of {described(container)}")
    parts = items(m, container)
    return parts[_place(m, len(parts), index)]


def set_item(m: State, container: Value, index: Value, value: Value) -> Value:
    if type(index) is str and all(kind_of(one) == "dict" for one in records.owners(m, container)):
        return records.put(m, container, index, value)
    container = m.known(container)
    if type(container) is Box and container.kind in _MUTABLE:
        lists.put(m, container, index, value, _placing(m, container))
    elif type(container) is Foreign:
        foreign.call(m, container, [index, value])
    elif kind_of(container) == "dict":
        key = key_of(m, index)
        m.write(container)[key] = value
    elif (method := hook(m, container, "__setitem__")) is not UNSET:
        return called(m, method, (container, index, value), {})
    elif type(container) in PLAIN or kind_of(container) == "tuple":
        throw(TypeError)
    else:
        refuse(f"an item of {described(container)}")
    return None


def delete_item(m: State, container: Value, index: Value) -> Value:
    container = m.known(container)
    if (method := hook(m, container, "__delitem__")) is not UNSET:
        return called(m, method, (container, index), {})
    removers: dict[str, Callable[..., Value]] = {"list": _pop, "deque": _pop, "dict": _dict_pop}
    return removers[kind_of(container)](m, container, index)


def _slice(m: State, *ends: Value) -> slice:
    return slice(*(None if end is None else _index(m, end) for end in ends))


def get_slice(m: State, container: Value, *ends: Value) -> Value:
    if hook(m, container, "__list__") is True:
        container = m.read(container)["__items__"]

    def sliced(container: Value, *ends: Value) -> Value:
        if type(container) in PLAIN or kind_of(container) == "bytes":
            return on_host(operator.getitem, exported(m, container), _slice(m, *ends))
        if kind_of(container) not in ("list", "tuple"):
            refuse(f"a slice of {described(container)}")
        parts = on_host(operator.getitem, m.read(container), _slice(m, *ends))
        m.spend(len(parts))
        return m.new("list", parts) if container.kind == "list" else tuple_of(m, parts)

    return m.apply(sliced, container, *ends)


def set_slice(
    m: State, container: Value, start: Value, stop: Value, step: Value, new: Value
) -> None:
    """`new` is DONE to delete."""
    if hook(m, container, "__list__") is True:
        container = m.read(container)["__items__"]
    if kind_of(container := m.known(container)) != "list":
        refuse(f"a slice of {described(container)}")
    span = _slice(m, start, stop, step)
    if is_ignored(m, new):
        m.replace(container, new)
    elif new is DONE:
        on_host(operator.delitem, m.write(container), span)
    elif span == slice(None):
        lists.refill(m, container, items(m, new))
    else:
        parts = list(items(m, new))
        on_host(operator.setitem, m.write(container), span, parts)
        m.spend(len(m.read(container)))


def iterator(m: State, value: Value) -> Value:
    if is_ignored(m, value):
        return value
    kind = kind_of(value := m.known(value))
    if kind in iteration.KINDS:
        return value
    if (method := hook(m, value, "__iter__")) is not UNSET:
        return called(m, method, (value,), {})
    if hook(m, value, "__getitem__") is not UNSET:
        return run(m, "_by_index", value)
    if kind in ("list", "range"):
        return iteration.start(m, iteration.Walk(_item_at), value)
    if kind == "Foreign" or (
        kind == "set" and (UNORDERED in m.read(value) or type(m.read(value)) is list)
    ):
        return iterator(m, m.new("list", _in_some_order(m, value)))
    try:
        size = len(items(m, value))
    except Lazy:
        refuse(f"a loop over {described(value)}")
    return iteration.start(m, iteration.Walk(_item_at), value, 0, size)


def _in_some_order(m: State, value: Value) -> list[Value]:
    """A pack may be made from a set of suits, as long as nothing depends on which came first."""
    if type(value) is Foreign or not m.loading:
        return list(items(m, value))
    return lists.blurred(m, items(m, value, in_order=False))


def _item_at(m: State, source: Value, index: int, size: int | None = None) -> Value:
    parts: Sequence[Value] = source if type(source) is range else items(m, source)
    if size is not None and len(parts) != size:
        refuse("a collection that changes size inside a loop over it")
    return parts[index] if parts[index : index + 1] else DONE


def _reversed(m: State, value: Value) -> Value:
    kind = kind_of(value := m.known(value))
    if kind == "list":
        return iteration.start(m, iteration.Walk(_item_at, -1), value, len(m.read(value)) - 1)
    if kind not in ("range", "str", "tuple"):
        refuse(f"reversed on {described(value)}")
    return iterator(m, get_slice(m, value, None, None, -1))


def next_item(m: State, source: Value) -> Value:
    """The next item, or DONE."""
    is_built_in = m.known(source).kind in iteration.KINDS
    return iteration.step(m, source) if is_built_in else run(m, "_by_next", source)


def listed(m: State, value: Value) -> Value:
    """The value, or a list of its items if they come only by running code."""
    is_lazy = kind_of(value) in ("generator", "iterator", "instance")
    return run(m, "_drain", value) if is_lazy else value


def unpacked(m: State, value: Value, count: int, star: int | None) -> Box:
    if star is None and is_ignored(m, value):
        return m.new("list", [value] * count)
    if is_one_of_several(value) and star is None:
        if m.known(m.apply(lambda v: len(items(m, v)), value)) != count:
            throw(ValueError)
        parts = [m.apply(lambda v, i: items(m, v)[i], value, i) for i in range(count)]
        return m.new("list", parts)
    parts = list(items(m, value))
    if star is not None and len(parts) >= count - 1:
        end = len(parts) - (count - 1 - star)
        parts[star:end] = [m.new("list", parts[star:end])]
    return m.new("list", parts) if len(parts) == count else throw(ValueError)


def extend(m: State, box: Box, more: Value) -> Value:
    if kind_of(more) in ("generator", "iterator", "instance"):
        return run(m, "_append_each", box, more)
    return lists.append(m, box, *items(m, more))


def _insert(m: State, box: Box, index: Value, value: Value) -> None:
    size = len(m.read(box))
    lists.splice(m, box, index, 0, [value], lambda at: slice(_index(m, at), None).indices(size)[0])


def _pop(m: State, box: Box, index: Value = -1) -> Value:
    return lists.splice(m, box, index, 1, (), _placing(m, box))[0]


def _rotate(m: State, box: Box, steps: Value = 1) -> None:
    parts = m.read(box)
    cut = -_index(m, steps) % (len(parts) or 1)
    m.replace(box, parts[cut:] + parts[:cut])


def shallow_copy(m: State, box: Box) -> Value:
    return records.copy(m, box, lambda _: True)


def _index_method(m: State, box: Value, value: Value) -> Value:
    index = or_unknown(m, lambda: index_of(m, list(items(m, box)), value))
    return throw(ValueError) if index == -1 else index


def _remove(m: State, box: Box, value: Value) -> None:
    _pop(m, box, _index_method(m, box, value))


def _count(m: State, box: Value, value: Value) -> Value:
    m.spend(8 * len(items(m, box)))
    return or_unknown(m, lambda: sum(same(m, part, value) for part in items(m, box)))


def _swap(m: State, x: Value, y: Value) -> None:
    deck = m.read(m.search.world.dealt)[0]
    lists.swap(m, deck, x, y, _placing(m, deck))


def _get(m: State, box: Value, key: Value, default: Value = None) -> Value:
    return m.apply(lambda d, k: m.read(d).get(key_of(m, k), default), box, key)


def _dict_pop(m: State, box: Box, key: Value, default: Value = UNSET) -> Value:
    key = key_of(m, key)
    found = m.write(box).pop(key, default)
    return throw(KeyError) if found is UNSET else found


def _setdefault(m: State, box: Box, key: Value, default: Value = None) -> Value:
    key = key_of(m, key)
    return m.write(box).setdefault(key, default)


def update(m: State, box: Box, other: Value = (), /, **named: Value) -> None:
    if kind_of(other) == "dict":
        entries = dict(m.read(other))
    else:
        pairs = (m.read(unpacked(m, pair, 2, None)) for pair in items(m, other))
        entries = {key_of(m, key): value for key, value in pairs}
    m.spend(len(entries))
    m.write(box).update(entries, **named)


def add(m: State, box: Box, value: Value) -> None:
    if lists.may_keep_unopened(m, value) or type(m.read(box)) is list:
        for card in cases(m, value):
            key_of(m, card)
        if index_of(m, members := list(items(m, box, in_order=False)), value) < 0:
            m.replace(box, [*members, value])
        return
    key = key_of(m, value)
    m.write(box)[key] = None
    if type(key) is not int or not 0 <= key < _SMALLEST_TABLE:
        m.write(box)[UNORDERED] = None


def add_all(m: State, box: Box, more: Value) -> None:
    values = items(m, more, in_order=False)
    for key in [v if lists.may_keep_unopened(m, v) else key_of(m, v) for v in values]:
        add(m, box, key)


def _discard(m: State, box: Box, value: Value) -> None:
    key = key_of(m, value)
    m.write(box).pop(key, None)


NATIVES: dict[str, Operation] = {
    "list.__getitem__": get_item,
    "dict.__getitem__": get_item,
    "tuple.__getitem__": get_item,
    "operator.getitem": get_item,
    "list.__setitem__": set_item,
    "iter": iterator,
    "reversed": _reversed,
    "_next": next_item,
    "list.append": lists.append,
    "deque.append": lists.append,
    "list.extend": extend,
    "deque.extend": extend,
    "list.insert": _insert,
    "deque.insert": _insert,
    "list.pop": _pop,
    "deque.pop": lambda m, box: _pop(m, box),
    "deque.popleft": lambda m, box: _pop(m, box, 0),
    "deque.appendleft": lambda m, box, value: _insert(m, box, 0, value),
    "list.reverse": lambda m, box: m.write(box).reverse(),
    "deque.reverse": lambda m, box: m.write(box).reverse(),
    "list.clear": lambda m, box: m.replace(box, []),
    "deque.clear": lambda m, box: m.replace(box, []),
    "dict.clear": lambda m, box: m.replace(box, {}),
    "set.clear": lambda m, box: m.replace(box, {}),
    "deque.rotate": _rotate,
    "list.copy": shallow_copy,
    "deque.copy": shallow_copy,
    "dict.copy": shallow_copy,
    "set.copy": shallow_copy,
    "array.copy": shallow_copy,
    "list.index": _index_method,
    "tuple.index": _index_method,
    "deque.index": _index_method,
    "list.remove": _remove,
    "deque.remove": _remove,
    "list.count": _count,
    "tuple.count": _count,
    "deque.count": _count,
    "swap": _swap,
    "dict.get": _get,
    "dict.pop": _dict_pop,
    "dict.setdefault": _setdefault,
    "dict.update": update,
    "dict.keys": lambda m, box: m.new("view", [box], "keys"),
    "dict.values": lambda m, box: m.new("view", [box], "values"),
    "dict.items": lambda m, box: m.new("view", [box], "items"),
    "_refill": lambda m, box, values: lists.refill(m, box, m.read(values)),
    "set.add": add,
    "set.update": add_all,
    "set.discard": _discard,
    "set.remove": lambda m, box, value: _dict_pop(m, box, value),
}
