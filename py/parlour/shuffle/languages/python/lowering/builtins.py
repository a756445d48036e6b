"""Python's built-in functions. Those that call back into the code are in the prelude."""

import builtins
import math
from functools import cmp_to_key, partial

from parlour.shuffle.languages.python.lowering import containers
from parlour.shuffle.languages.python.lowering.calls import call, error_named
from parlour.shuffle.languages.python.lowering.classes import get_attribute, set_attribute
from parlour.shuffle.languages.python.lowering.library import on_copies
from parlour.shuffle.languages.python.lowering.operators import binary, compare, truth
from parlour.shuffle.languages.python.lowering.values import (
    CONSTANTS,
    PLAIN,
    SCALARS,
    Builtin,
    Error,
    Foreign,
    described,
    exported,
    hook,
    items,
    kind_of,
    native,
    on_host,
    or_unknown,
    refuse,
    throw,
    tuple_of,
)
from parlour.shuffle.prover.machine import numbers, sorting
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.symbols import possible, support_of
from parlour.shuffle.prover.machine.values import (
    DONE,
    UNSET,
    Box,
    Random,
    Symbol,
    Unknown,
    Value,
)

CONSTANTS.update(NotImplemented=Builtin("NotImplemented"), _DONE=DONE)
_TYPES = "int float bool str bytes list tuple dict set range"

native("bool")(lambda m, value=False: truth(m, value))
native("tuple")(lambda m, value=(): tuple_of(m, items(m, value)))
native("setattr")(lambda m, owner, name, value: set_attribute(m, owner, m.known(name), value))
native("_attribute")(lambda m, owner, name: get_attribute(m, owner, m.known(name)))
native("_kind")(lambda m, value: kind_of(value))
native("_is_hidden")(lambda m, value: m.may_ignore(value))
native("_is_done")(lambda m, value: value is DONE)
native("_has")(lambda m, value, name: hook(m, value, name) is not UNSET)
native("_refuse")(lambda m, what: refuse(what))
native("functools.cmp_to_key")(lambda m, function: m.new("comparison", [function]))
native("_comparison")(lambda m, key: m.read(key)[0])
native("functools.partial")(lambda m, function, *first: m.new("method", [function, *first]))


@native("input", "exit", "quit")
def _input(m: State, *_prompt: Value) -> Value:
    return throw(BaseException) if m.loading else refuse("input or exit")


@native("len")
def _len(m: State, value: Value) -> Value:
    if type(value) is Box and value.kind == "list":
        return len(m.read(value))
    if (method := hook(m, value, "__len__")) is not UNSET:
        return call(m, method, value)
    if kind_of(value) in ("generator", "iterator"):
        throw(TypeError)
    return m.apply(lambda v: on_host(len, v if type(v) in PLAIN else items(m, v, False)), value)


@native("list", "array.tolist")
def _list(m: State, value: Value = ()) -> Value:
    def copy() -> Box:
        m.spend(len(parts := items(m, value)))
        return m.new("list", list(parts))

    return or_unknown(m, copy)


@native("collections.deque")
def _deque(m: State, value: Value = ()) -> Box:
    return m.new("deque", list(items(m, value)))


@native("set", "frozenset")
def _set(m: State, value: Value = ()) -> Box:
    containers.add_all(m, made := m.new("set", {}), value)
    return made


@native("dict", "collections.OrderedDict")
def _dict(m: State, value: Value = (), /, **named: Value) -> Box:
    containers.update(m, made := m.new("dict", {}), value, **named)
    return made


@native("collections.defaultdict")
def _defaultdict(m: State, factory: Value) -> Box:
    if factory not in map(Builtin, ("int", "list", "set", "dict")):
        refuse("this defaultdict")
    return m.new("dict", {}, factory)


@native("range")
def _range(m: State, *ends: Value) -> Value:
    return m.apply(lambda *ends: on_host(range, *(exported(m, end) for end in ends)), *ends)


def _rounding(name: str, function: Value) -> None:
    plain = partial(on_host, function)

    @native(function.__name__ if function in (int, round) else f"math.{name}")
    def rounded(m: State, value: Value = 0, *rest: Value) -> Value:
        if type(value) is Random and not rest:
            return numbers.rounded(m, name, value, plain)
        return on_copies(function, m, value, *rest)


for _name, _function in (("trunc", int), ("round", round)):
    _rounding(_name, _function)
for _name in ("floor", "ceil", "trunc"):
    _rounding(_name, getattr(math, _name))


@native("abs")
def _abs(m: State, value: Value) -> Value:
    if type(value) is Random:
        return binary(m, "*", value, -1) if compare(m, "<", value, 0) else value
    return on_copies(abs, m, value)


@native("pow")
def _pow(m: State, base: Value, power: Value, modulus: Value = None) -> Value:
    return (
        binary(m, "**", base, power) if modulus is None else on_copies(pow, m, base, power, modulus)
    )


@native("hash")
def _hash(m: State, value: Value) -> Value:
    def is_numeric(part: object) -> bool:
        return all(map(is_numeric, part)) if type(part) is tuple else type(part) is int

    def hashed(real: object) -> int:
        return hash(real) if is_numeric(real) else refuse("a hash that changes from run to run")

    return on_copies(hashed, m, value)


@native("bytes")
def _bytes(m: State, value: Value = b"", *rest: Value) -> Value:
    parts = items(m, value) if type(value) is Box and not rest else ()
    draws = [part for part in parts if type(part) is Random]
    is_byte = (
        numbers.is_whole(m, d) and set(numbers.bounds(m, d)) <= set(range(256)) for d in draws
    )
    if draws and len(draws) == len(parts) and all(is_byte):
        return m.new("bytes", draws)
    m.spend(value if type(value) is int else 0)
    return on_copies(bytes, m, value, *rest)


@native("type")
def _type(m: State, value: Value) -> Value:
    def type_of(value: Value) -> Value:
        if kind_of(value) == "instance" and m.read(value)["__class__"]:
            return m.read(value)["__class__"]
        is_known = kind_of(value) in _TYPES.split() and not getattr(value, "meta", None)
        return Builtin(kind_of(value)) if is_known else refuse(f"the type of {described(value)}")

    return (
        Builtin("int")
        if type(value) is Random and numbers.is_whole(m, value)
        else m.apply(type_of, value)
    )


@native("issubclass")
def _issubclass(m: State, owner: Value, wanted: Value) -> bool:
    if kind_of(wanted) == "tuple":
        return any(_issubclass(m, owner, one) for one in items(m, wanted))
    while type(owner) is Box and owner is not wanted:
        if "__list__" in m.read(owner) or "__tuple__" in m.read(owner):
            return bool(wanted == Builtin("list" if "__list__" in m.read(owner) else "tuple"))
        owner = m.read(owner)["__base__"]
    if (
        owner == wanted
        or wanted == Builtin("object")
        or (owner, wanted) == (Builtin("bool"), Builtin("int"))
    ):
        return True
    for value in (owner, wanted):
        is_modelled = kind_of(value) == "class" or value is None
        if not is_modelled and not (
            type(value) is Builtin and (value.name in _TYPES.split() or error_named(value.name))
        ):
            refuse(f"a test of type on {described(value)}")
    errors = [error_named(value.name) for value in (owner, wanted) if type(value) is Builtin]
    return len(errors) == 2 and all(errors) and issubclass(*errors)  # type: ignore[arg-type]


@native("isinstance")
def is_instance(m: State, value: Value, wanted: Value) -> Value:
    if type(value) is Error:
        nearest = next(k for k in value.kind.__mro__ if hasattr(builtins, k.__name__))
        return _issubclass(m, Builtin(nearest.__name__), wanted)
    if kind_of(value) == "rng" and wanted == Builtin("random.Random"):
        return True
    owner = None if value is None else _type(m, value)
    return m.apply(lambda one: _issubclass(m, one, wanted), owner)


@native("callable")
def _callable(m: State, value: Value) -> bool:
    if type(value := m.known(value)) is Foreign:
        refuse(value.name)
    kinds = ("function", "def", "method", "class", "Builtin")
    return kind_of(value) in kinds or hook(m, value, "__call__") is not UNSET


@native("_extreme")
def _extreme(m: State, name: str, values: Box) -> Value:
    """min or max where that is settled without looking at each hidden item; otherwise DONE."""
    parts, pick = m.read(values), min if name == "<" else max
    if any(map(m.may_ignore, parts)):
        return m.blurred(parts)
    plain = [part for part in parts if type(part) is not Symbol]
    others = possible(m, support_of(parts))
    if not plain or any(type(part) is not int for part in (*plain, *others)):
        return DONE
    m.spend(8 * len(parts))
    return pick(plain) if pick([*plain, *others]) == pick(plain) else DONE


def _leading(m: State, key: Value) -> Value:
    """A tuple is sorted by its first item, if those never tie."""
    return (
        m.read(key)[0]
        if type(key) is Box and key.kind in ("tuple", "list") and m.read(key)
        else key
    )


@native("_sorted")
def _sorted(m: State, values: Box, keys: Box, reverse: Value) -> Box:
    parts, ranks, reverse = m.read(values), m.read(keys), m.known(truth(m, reverse))
    if (mixed := sorting.by_keys(m, parts, [_leading(m, key) for key in ranks])) is not None:
        if m.blind and not all(map(m.is_inert, ranks)):
            refuse("keys that may draw as they are compared")
        return m.new("list", mixed[::-1] if reverse else mixed)
    m.spend(len(parts) * 8)
    for key in ranks:  # here each fork costs one pass, and not one sort
        if type(first := _leading(m, key)) is Random and numbers.is_whole(m, first):
            m.known(first)

    def order(a: int, b: int) -> int:
        m.spend(32)
        return -1 if m.known(truth(m, compare(m, "<", ranks[a], ranks[b]))) else 0

    places = sorted(range(len(parts)), key=cmp_to_key(order), reverse=reverse)
    return m.new("list", [parts[place] for place in places])


@native("_sorted_by")
def _sorted_by(m: State, values: Box, function: Value) -> Value:
    found = sorting.by_comparison(m, m.read(values), partial(call, m, function))
    return None if found is None else m.new("list", found)


class _Unanswered(Exception):
    pass


@native("_sort_so_far")
def _sort_so_far(m: State, size: int, answers: Box) -> Value:
    """Python's own sort, given its first comparisons: the next pair to compare, or the order."""
    given = iter([m.known(answer) for answer in m.read(answers)])
    m.spend(8 * len(m.read(answers)))

    def order(a: int, b: int) -> int:
        if (is_less := next(given, None)) is None:
            raise _Unanswered(a, b)
        return -is_less  # type: ignore[no-any-return]

    try:
        return m.new("list", sorted(range(size), key=cmp_to_key(order)))
    except _Unanswered as pair:
        return pair.args


@native("_any_order")
def _any_order(m: State, value: Value) -> Value:
    """A set's items, for a function to which their order is nothing."""
    if kind_of(value) != "set":
        return value
    parts = items(m, value, in_order=False)
    return m.new("list", list(parts)) if {*map(type, parts)} in ({int}, {str}, set()) else value


@native("_is_scalar")
def _is_scalar(m: State, value: Value) -> bool:
    """Whether a hidden result is surely no order: a count of swaps, say."""
    if type(value) is Symbol:
        return all(type(one) in SCALARS - {bytes} for one in possible(m, value.support))
    return type(value) is Unknown and value.kind in (int, float, str)
