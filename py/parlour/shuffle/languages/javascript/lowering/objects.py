"""Properties of JavaScript's objects, arrays and strings.

An "object" or a "callable" is a box with a dict, whose keys are strings, `("get", name)` or
`("set", name)`, or a marker below. An "array" or a "typed" array is a box with a list.
"""

import re
from collections.abc import Iterator
from typing import Any

from parlour.shuffle.languages.javascript.lowering.calls import enter
from parlour.shuffle.languages.javascript.lowering.names import builtin_member, method
from parlour.shuffle.languages.javascript.lowering.operators import truncated
from parlour.shuffle.languages.javascript.lowering.values import (
    HOLE,
    UNDEFINED,
    described,
    is_number,
    to_number,
    to_text,
    to_uint32,
    type_of,
)
from parlour.shuffle.languages.runtime import foreign, lists, numbers, records
from parlour.shuffle.languages.runtime.unknowns import (
    derived,
    is_draw,
    is_ignored,
    is_unknown,
    may_be_unset,
    sure_kind,
)
from parlour.shuffle.languages.runtime.values import Builtin, Foreign, kind_of, seen, stop
from parlour.shuffle.languages.runtime.world import library_of
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import Box, Marker, Value
from parlour.text import with_article

PROTOTYPE = Marker("prototype")  # absent for a plain object, and None for one with no prototype
FOREIGN_BASE = Marker("base")  # on a class whose parent is an import or Array, and on its prototype
ITEMS = Marker("items")  # the array inside an instance of a class that extends Array
FROZEN = Marker("frozen")  # a key of an object, or the `meta` of an array
UNLISTED = Marker("unlisted")  # a key whose value names the properties that for-in leaves out

TYPED = {  # each kind of typed array, with its lowest value and its number of values
    **{f"Uint{bits}Array": (0, 2**bits) for bits in (8, 16, 32)},
    **{f"Int{bits}Array": (-(2 ** (bits - 1)), 2**bits) for bits in (8, 16, 32)},
    "Buffer": (0, 256),
}
LISTS = ("array", "typed", "arguments")
_INHERITED = re.compile(
    r"__\w+__|constructor|hasOwnProperty|isPrototypeOf|propertyIs.*|to.*String|valueOf"
)
_OF_A_FUNCTION = ("name", "length", "arguments", "caller", "call", "apply", "bind")
_INDEX = re.compile(r"0|[1-9][0-9]{0,8}")


def index_of(key: Value) -> int | None:
    """The array index that a key is, if any."""
    if is_number(key):
        return int(key) if 0 <= key < 2**32 - 1 and key == int(key) else None
    return int(key) if type(key) is str and _INDEX.fullmatch(key) else None


def filled(m: State, item: Value) -> Value:
    """An array's item, which is undefined at a hole."""
    if lists.may_hold(m, item, HOLE):
        return m.apply(lambda plain: UNDEFINED if plain is HOLE else plain, item)
    return UNDEFINED if item is HOLE else item


def as_array(m: State, value: Value) -> Value:
    """The value, or its items if its class extends Array."""
    is_object = type(value) is Box and value.kind == "object" and type(m.held(value)) is dict
    return m.known(m.read(value).get(ITEMS, value)) if is_object else value


def get_member(m: State, target: Value, key: Value) -> Value:
    if not _is_name(key):
        target = as_array(m, target)
    if type(target) is Box and target.kind in LISTS:
        if is_draw(key):
            key = m.position(target, key)
        if key == "length":
            return lists.size(m, target)
        if type(key) is int:
            items = m.read(target)
            return filled(m, items[key]) if 0 <= key < len(items) else UNDEFINED
    if is_draw(target) or (is_unknown(target) and sure_kind(m, target) in (int, float)):
        return method(m, "Number", m.known(key))
    return m.apply(lambda target, key: _member(m, target, key), target, key)


def _member(m: State, target: Value, key: Value) -> Value:
    if type(target) is Foreign:
        return foreign.member(target, to_text(key)) if type(key) is not Foreign else key
    if type(target) is Builtin:
        return builtin_member(library_of(m), target, to_text(key))
    if type(target) is str:
        return _of_list(m, target, key, "String")
    if is_number(target):
        return method(m, "Number", key)
    if type(target) is not Box:
        stop(f"it reads {to_text(key)} of {described(target)}")
    if target.kind in LISTS:
        family = "Buffer" if target.meta == "Buffer" else target.kind.capitalize()
        return _of_list(m, m.held(target) if _is_name(key) else m.read(target), key, family)
    if target.kind in ("Set", "Map"):
        return len(m.read(m.read(target)["keys"])) if key == "size" else method(m, target.kind, key)
    return inherited(m, target, to_text(key), target)


def _is_name(key: Value) -> bool:
    """Whether the key means a method or a field, whatever items an array has."""
    return type(key) is str and key != "length" and index_of(key) is None


def _of_list(m: State, items: Any, key: Value, family: str) -> Value:
    if key == "length":
        return len(items)
    if (index := index_of(key)) is not None:
        return filled(m, items[index]) if index < len(items) else UNDEFINED
    if is_number(key) or key is None or key is UNDEFINED:
        return UNDEFINED
    return method(m, family, key)


def lineage(m: State, target: Value) -> Iterator[dict[Any, Value]]:
    """The properties of an object, and then of each of its prototypes."""
    while target is not None:
        if type(target := seen(m.known(target))) is not Box or type(m.read(target)) is not dict:
            stop(f"{described(target)} is used in a way that is not modelled")
        if target.kind not in ("object", "callable"):
            stop(f"a property of {with_article(target.kind)} is not modelled")
        yield (properties := m.read(target))
        target = properties.get(PROTOTYPE)


def inherited(m: State, start: Value, name: str, receiver: Value) -> Value:
    """A property, looked up from `start`. A getter is called on the receiver."""
    is_function = type(start) is Box and start.kind == "callable"
    otherwise = UNDEFINED
    for properties in lineage(m, start):
        otherwise = properties.get(foreign.OTHER_FIELDS, otherwise)
        if name in properties:
            return properties[name]
        if ("get", name) in properties:
            return enter(m, properties["get", name], receiver, ())
        if ("set", name) in properties:
            return UNDEFINED
        if (base := m.known(properties.get(FOREIGN_BASE))) == Builtin("Array"):
            return method(m, "Array", name)
        if base:
            return foreign.inherited(base, name)
    if is_function and name in _OF_A_FUNCTION:
        return method(m, "Function", name)
    return method(m, "Object", name) if _INHERITED.fullmatch(name) else otherwise


def set_member(m: State, target: Value, key: Value, value: Value) -> Value:
    if type(target) is Foreign:
        return foreign.call(m, foreign.member(target, "$set"), [value])
    owners = records.owners(m, target := target if _is_name(key) else as_array(m, target))
    if any(kind_of(owner) != "object" for owner in owners):
        owners = [target := m.known(target)]
        if type(target) is not Box:
            stop(f"it sets a property of {described(seen(target))}")
        if target.kind in LISTS:
            return _set_item(m, target, key, value)
    name = to_text(m.known(key))
    for owner in owners:
        if setter := _setter(m, owner, name):
            return enter(m, setter, m.known(target), (value,))
        _require_free(m, owner, name)
    return records.put(m, target, name, value)


def _setter(m: State, target: Box, name: str) -> Value:
    if target.kind == "callable" and name in _OF_A_FUNCTION:
        stop(f"it sets the {name} of a function")
    for properties in lineage(m, target):
        if ("set", name) in properties:
            return properties["set", name]
        if ("get", name) in properties or (FROZEN in properties and name in properties):
            stop(f"it sets {name}, which cannot be set")
        if name in properties:
            break
    return None


def define(m: State, target: Box, key: Value, value: Value, accessor: str | None = None) -> None:
    """Give an object a property of its own."""
    _require_free(m, target, name := to_text(m.known(key)), accessor)
    m.write(target)[(accessor, name) if accessor else name] = value


def _require_free(m: State, target: Box, name: str, accessor: str | None = None) -> None:
    properties = next(lineage(m, target))
    if FROZEN in properties or name == "__proto__":
        stop(f"it sets {name}, which cannot be set")
    if name == "then":
        stop("an object that can be awaited is not modelled")
    is_accessor = ("get", name) in properties or ("set", name) in properties
    if name in properties if accessor else is_accessor:
        stop(f"{name} is both a value and an accessor")


def changeable(m: State, target: Value) -> Box:
    """The array, if its items may be changed."""
    if type(target := as_array(m, m.known(target))) is not Box or target.kind not in LISTS:
        stop(f"{described(seen(target))} is used as an array")
    if target.meta is FROZEN or target.kind == "arguments":
        stop("it changes an array that is frozen, or is `arguments`")
    return target


def _set_item(m: State, target: Box, key: Value, value: Value) -> None:
    changeable(m, target)
    if target.kind == "typed":
        value = wrapped(m, target.meta, value)
    if key == "length" and value == 0 and target.kind == "array":
        return lists.refill(m, target, [])
    size = len(m.read(target))
    if is_ignored(m, key) or (type(key := m.position(target, key)) is int and 0 <= key < size):
        lists.put(m, target, key, value, int)
    elif key == "length" and target.kind == "array":
        length = m.known(value)
        if not is_number(length) or (length := index_of(length)) is None:
            stop("an array is given a length that is none")
        m.spend(length)
        m.write(target)[length:] = [HOLE] * (length - size)
    elif (index := index_of(key)) is None:
        stop(f"it writes to an array at {to_text(key)}, which is no index")
    elif index < size:
        m.write(target)[index] = value
    elif target.kind == "array":
        m.spend(index)
        lists.append(m, target, *[HOLE] * (index - size), value)


def wrapped(m: State, kind: str, value: Value) -> Value:
    """What a typed array keeps of a value."""
    if kind == "Float64Array":
        return value if is_draw(value) else m.apply(to_number, value)
    lowest, count = TYPED[kind]
    if numbers.is_whole_draw(m, value := truncated(m, value), range(lowest, lowest + count)):
        return value
    return m.apply(lambda plain: (to_uint32(plain) - lowest) % count + lowest, value)


def delete_member(m: State, target: Value, key: Value) -> bool:
    target, key = m.known(target), m.known(key)
    if type(target) is Box and target.kind == "array" and (index := index_of(key)) is not None:
        if index < len(m.read(changeable(m, target))):
            m.write(target)[index] = HOLE
        return True
    properties, name = next(lineage(m, target)), to_text(key)
    if properties.keys() & {FROZEN, UNLISTED, ITEMS} or any(type(k) is tuple for k in properties):
        stop("it deletes from an object that is not plain")
    m.write(target).pop(name, None)
    return True


def has_member(m: State, key: Value, target: Value, own: bool = False) -> Value:
    """`key in target`."""
    if type(key) is Foreign and type(target) is Foreign:
        return True  # as a for-in loop over a missing import asks
    target, key = m.known(target), m.known(key)
    target = target if _is_name(key) else as_array(m, target)
    if type(target) is Box and target.kind in LISTS and (index := index_of(key)) is not None:
        item = m.read(target)[index] if index < len(m.read(target)) else HOLE
        return is_draw(item) or m.apply(lambda plain: plain is not HOLE, item)
    name = to_text(key)
    for properties in lineage(m, target):
        if may_be_unset(properties.get(name)) or properties.keys() & {
            FOREIGN_BASE,
            foreign.OTHER_FIELDS,
        }:
            stop(f"it asks whether there is a {name}, which is not known")
        found = any(key in properties for key in (name, ("get", name), ("set", name)))
        if found or (own and target.kind == "object"):
            return found
        if own:
            break
    if target.kind == "callable" or _INHERITED.fullmatch(name):
        stop(f"it asks whether there is a built-in {name}")
    return False


def own_keys(m: State, target: Value) -> list[str]:
    """As `Object.keys` lists them: indices in rising order, and then the rest as they came."""
    if type(target := m.known(target)) is Box and target.kind in LISTS:
        indices = range(len(m.read(target)))
        return [str(index) for index in indices if m.known(has_member(m, index, target))]
    return listed_keys(next(lineage(m, target)))


def listed_keys(properties: dict[Any, Value]) -> list[str]:
    unlisted = None if ITEMS in properties else properties.get(UNLISTED, frozenset())
    if type(unlisted) is not frozenset or any(map(may_be_unset, properties.values())):
        stop("it lists the properties of an object that depends on a draw")
    names = dict.fromkeys(key[1] if type(key) is tuple else key for key in properties)
    listed = [name for name in names if type(name) is str and name not in unlisted]
    if any(name.startswith("#") or (name.isdecimal() and len(name) > 9) for name in listed):
        stop("it lists an object that has private or very large keys")
    return sorted(listed, key=lambda name: int(name) if _INDEX.fullmatch(name) else 2**32)


def keys_for_in(m: State, target: Value) -> Box:
    if type(target) is Foreign:
        stop(target.why)
    is_object = type(target := m.known(target)) is Box and target.kind not in LISTS
    if is_object and any(map(listed_keys, [*lineage(m, target)][1:])):
        stop("a for-in loop meets inherited properties")
    return m.new("array", own_keys(m, target))


def blank_instance(m: State, maker: Value) -> Box:
    """An object of the class, whose constructor is not followed."""
    prototype = m.known(next(lineage(m, maker))["prototype"])
    return foreign.unfinished(m, m.new("object", {PROTOTYPE: prototype}))


def is_instance(m: State, value: Value, maker: Value) -> Value:
    if Foreign in (type(value), type(maker := m.known(maker))):
        return derived(m, [value, maker], bool)

    def plain(value: Value) -> bool:
        if type_of(value) not in ("object", "function") or value is None:
            return False
        if type(value) is Box and maker == Builtin("Array"):
            return kind_of(as_array(m, value)) == "array"
        wanted = m.known(next(lineage(m, maker)).get("prototype"))
        if type(wanted) is not Box:
            stop("instanceof is given no class")
        if type(value) is Box and value.kind in LISTS:
            return False
        return any(m.known(p.get(PROTOTYPE)) is wanted for p in lineage(m, value))

    return not is_draw(value) and m.apply(plain, value)
