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
    Builtin,
    Foreign,
    Lazy,
    described,
    exported,
    hook,
    items,
    key_of,
    kind_of,
    native,
    on_host,
    or_unknown,
    refuse,
    throw,
    tuple_of,
)
from parlour.shuffle.prover.machine.heap import MOST_ITEMS
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import (
    DEPENDS,
    DONE,
    UNSET,
    Box,
    Enter,
    Hidden,
    Symbol,
    Unknown,
    Value,
)

_SMALLEST_TABLE = 8  # a set of whole numbers below this keeps them in rising order
_MUTABLE = ("list", "deque", "array")


def _index(m: State, value: Value) -> int:
    value = m.known(value)
    if type(value) not in PLAIN:
        refuse(f"{described(value)} as an index")
    return on_host(operator.index, value)  # type: ignore[no-any-return]


def _checked(size: int, index: int) -> int:
    return index if -size <= index < size else throw(IndexError)


@native("list.__getitem__", "dict.__getitem__", "tuple.__getitem__", "operator.getitem")
def get_item(m: State, container: Value, index: Value) -> Value:
    if type(container) is Box and container.kind == "list" and type(index) is int:
        data = m.read(container)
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
    if type(container) in (Foreign, Builtin) and m.loading:
        return container  # a type with its arguments
    if kind == "class" and "__members__" in m.read(container):
        return _get_item(m, m.read(container)["__members__"], index)
    if kind == "array" and kind_of(index) in ("array", "list"):
        return m.new("array", [get_item(m, container, part) for part in items(m, index)])
    if type(container) in PLAIN:
        return on_host(operator.getitem, container, _index(m, index))
    if kind not in SEQUENCES and hook(m, container, "__tuple__") is not True:
        refuse(f"an item of {described(container)}")
    parts = items(m, container)
    return parts[_checked(len(parts), _index(m, index))]


def _place(m: State, box: Box, index: Value) -> int:
    return _checked(len(m.read(box)), _index(m, m.position(box, index)))


@native("list.__setitem__")
def set_item(m: State, container: Value, index: Value, value: Value) -> Value:
    if type(container) is Symbol and type(index) is str:
        return set_in_each(m, container, "dict", index, value)
    container = m.known(container)
    if type(container) is Box and container.kind in _MUTABLE:
        place = _place(m, container, index)
        if m.may_ignore(index):
            m.replace(
                container, [m.blurred([m.read(container)[0], value])] * len(m.read(container))
            )
        else:
            m.write(container)[place] = value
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


def set_in_each(m: State, symbol: Symbol, kind: str, name: str, value: Value) -> None:
    """Set a field of whichever card this is. Where that makes a difference, it is not known."""
    from parlour.shuffle.prover.machine.symbols import possible

    cards = possible(m, symbol.support)
    if any(kind_of(card) != kind for card in cards):
        m.known(symbol)
    m.spend(16 * len(cards))
    for card in cards:
        old = m.read(card).get(name, UNSET)
        if len(cards) == 1:
            m.write(card)[name] = value
        elif old is UNSET and kind == "dict":
            m.known(symbol)
        elif type(old) is not type(value) or isinstance(old, Hidden) or old != value:
            is_unset = old is UNSET or (type(old) is Unknown and old.kind is UNSET)
            m.write(card)[name] = Unknown(DEPENDS, symbol.origin, kind=UNSET if is_unset else None)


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
    """`new` is None to delete."""
    if hook(m, container, "__list__") is True:
        container = m.read(container)["__items__"]
    if kind_of(container := m.known(container)) != "list":
        refuse(f"a slice of {described(container)}")
    span = _slice(m, start, stop, step)
    if m.may_ignore(new):
        m.replace(container, new)
    elif new is DONE:
        on_host(operator.delitem, m.write(container), span)
    elif span == slice(None):
        m.replace(container, list(items(m, new)))
    else:
        parts = list(items(m, new))
        on_host(operator.setitem, m.write(container), span, parts)
        m.spend(len(m.read(container)))


@native("iter")
def iterator(m: State, value: Value) -> Value:
    if m.may_ignore(value):
        return value
    kind = kind_of(value := m.known(value))
    if kind in ("iterator", "generator"):
        return value
    if (method := hook(m, value, "__iter__")) is not UNSET:
        return called(m, method, (value,), {})
    if hook(m, value, "__getitem__") is not UNSET:
        return run(m, "_by_index", value)
    if kind in ("list", "range"):
        return m.new("iterator", [value, 0, None], 1)
    try:
        size = len(items(m, value))
    except Lazy:
        refuse(f"a loop over {described(value)}")
    return m.new("iterator", [value, 0, size], 1)


@native("reversed")
def _reversed(m: State, value: Value) -> Value:
    kind = kind_of(value := m.known(value))
    if kind == "list":
        return m.new("iterator", [value, len(m.read(value)) - 1, None], -1)
    if kind not in ("range", "str", "tuple"):
        refuse(f"reversed on {described(value)}")
    return iterator(m, get_slice(m, value, None, None, -1))


@native("_next")
def next_item(m: State, source: Value) -> Value:
    """The next item, or DONE."""
    source = m.known(source)
    if source.kind == "generator":
        return Enter(source)
    if source.kind != "iterator":
        return run(m, "_by_next", source)
    value, index, size = m.read(source)
    if value is None:
        return DONE
    index, value = m.known(index), m.known(value)
    parts: Sequence[Value] = value if type(value) is range else items(m, value)
    if size is not None and len(parts) != size:
        refuse("a collection that changes size inside a loop over it")
    if index < 0 or not parts[index : index + 1]:
        m.replace(source, [None, 0, None])
        return DONE
    m.replace(source, [value, index + source.meta, size])
    return parts[index]


def has_item(_m: State, value: Value) -> bool:
    return value is not DONE


def listed(m: State, value: Value) -> Value:
    """The value, or a list of its items if they come only by running code."""
    is_lazy = kind_of(value) in ("generator", "iterator", "instance")
    return run(m, "_drain", value) if is_lazy else value


def unpacked(m: State, value: Value, count: int, star: int | None) -> Box:
    if star is None and m.may_ignore(value):
        return m.new("list", [value] * count)
    if type(value) is Symbol and star is None:
        if m.known(m.apply(lambda v: len(items(m, v)), value)) != count:
            throw(ValueError)
        parts = [m.apply(lambda v, i: items(m, v)[i], value, i) for i in range(count)]
        return m.new("list", parts)
    parts = list(items(m, value))
    if star is not None and len(parts) >= count - 1:
        end = len(parts) - (count - 1 - star)
        parts[star:end] = [m.new("list", parts[star:end])]
    return m.new("list", parts) if len(parts) == count else throw(ValueError)


@native("list.append", "deque.append")
def append(m: State, box: Box, value: Value) -> None:
    if type(m.held(box)) is not Unknown:  # a history of earlier calls can still be added to
        m.write(box).append(value)
        if len(m.read(box)) > MOST_ITEMS:
            m.spend(len(m.read(box)))


@native("list.extend", "deque.extend")
def extend(m: State, box: Box, more: Value) -> Value:
    if kind_of(more) in ("generator", "iterator", "instance"):
        return run(m, "_append_each", box, more)
    parts = list(items(m, more))
    m.spend(len(parts) + len(m.read(box)))
    m.write(box).extend(parts)
    return None


@native("list.insert", "deque.insert")
def _insert(m: State, box: Box, index: Value, value: Value) -> None:
    if m.may_ignore(index):
        parts = [*m.read(box), value]
        m.replace(box, [m.blurred(parts)] * len(parts))
    else:
        place = _index(m, index)
        on_host(m.write(box).insert, place, value)


@native("list.pop")
def _pop(m: State, box: Box, index: Value = -1) -> Value:
    place = _place(m, box, index)
    return m.write(box).pop(place)


native("deque.pop")(lambda m, box: _pop(m, box))
native("deque.popleft")(lambda m, box: _pop(m, box, 0))
native("deque.appendleft")(lambda m, box, value: _insert(m, box, 0, value))
native("list.reverse", "deque.reverse")(lambda m, box: m.write(box).reverse())
native("list.clear", "deque.clear")(lambda m, box: m.replace(box, []))
native("dict.clear")(lambda m, box: m.replace(box, {}))
native("set.clear")(lambda m, box: m.replace(box, {}))


@native("deque.rotate")
def _rotate(m: State, box: Box, steps: Value = 1) -> None:
    parts = m.read(box)
    cut = -_index(m, steps) % (len(parts) or 1)
    m.replace(box, parts[cut:] + parts[:cut])


@native("list.copy", "deque.copy", "dict.copy", "set.copy", "array.copy")
def copied(m: State, box: Box) -> Box:
    m.spend(len(m.read(box)))
    return m.new(box.kind, m.read(box).copy(), box.meta)


@native("list.index", "tuple.index", "deque.index")
def _index_method(m: State, box: Value, value: Value) -> Value:
    index = or_unknown(m, lambda: index_of(m, list(items(m, box)), value))
    return throw(ValueError) if index == -1 else index


@native("list.remove", "deque.remove")
def _remove(m: State, box: Box, value: Value) -> None:
    _pop(m, box, _index_method(m, box, value))


@native("list.count", "tuple.count", "deque.count")
def _count(m: State, box: Value, value: Value) -> Value:
    m.spend(8 * len(items(m, box)))
    return or_unknown(m, lambda: sum(same(m, part, value) for part in items(m, box)))


@native("swap")
def _swap(m: State, x: Value, y: Value) -> None:
    deck = m.read(m.search.world.dealt)[0]
    a, b = _place(m, deck, x), _place(m, deck, y)
    cards = m.write(deck)
    cards[a], cards[b] = cards[b], cards[a]


@native("dict.get")
def _get(m: State, box: Value, key: Value, default: Value = None) -> Value:
    return m.apply(lambda d, k: m.read(d).get(key_of(m, k), default), box, key)


@native("dict.pop")
def _dict_pop(m: State, box: Box, key: Value, default: Value = UNSET) -> Value:
    key = key_of(m, key)
    found = m.write(box).pop(key, default)
    return throw(KeyError) if found is UNSET else found


@native("dict.setdefault")
def _setdefault(m: State, box: Box, key: Value, default: Value = None) -> Value:
    key = key_of(m, key)
    return m.write(box).setdefault(key, default)


@native("dict.update")
def update(m: State, box: Box, other: Value = (), /, **named: Value) -> None:
    if kind_of(other) == "dict":
        entries = dict(m.read(other))
    else:
        pairs = (m.read(unpacked(m, pair, 2, None)) for pair in items(m, other))
        entries = {key_of(m, key): value for key, value in pairs}
    m.spend(len(entries))
    m.write(box).update(entries, **named)


for _view in ("keys", "values", "items"):
    native(f"dict.{_view}")(partial(lambda which, m, box: m.new("view", [box], which), _view))


@native("set.add")
def add(m: State, box: Box, value: Value) -> None:
    key = key_of(m, value)
    m.write(box)[key] = None
    if type(key) is not int or not 0 <= key < _SMALLEST_TABLE:
        m.write(box)[UNORDERED] = None


@native("set.update")
def add_all(m: State, box: Box, more: Value) -> None:
    for key in [key_of(m, value) for value in items(m, more, in_order=False)]:
        add(m, box, key)


@native("set.discard")
def _discard(m: State, box: Box, value: Value) -> None:
    key = key_of(m, value)
    m.write(box).pop(key, None)


native("set.remove")(lambda m, box, value: _dict_pop(m, box, value))
