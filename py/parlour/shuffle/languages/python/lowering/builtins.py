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
    PLAIN,
    SCALARS,
    Error,
    described,
    exported,
    hook,
    items,
    on_host,
    throw,
    tuple_of,
)
from parlour.shuffle.languages.runtime import iteration, lists, numbers
from parlour.shuffle.languages.runtime.unknowns import (
    cases,
    derived,
    is_draw,
    is_hidden,
    is_ignored,
    is_unknown,
    or_unknown,
    sure_kind,
)
from parlour.shuffle.languages.runtime.values import (
    Builtin,
    Foreign,
    Operation,
    Plain,
    kind_of,
    refuse,
)
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import UNSET, Box, Value

# The same objects each time, since two draws are alike only if their steps are.
_ROUNDINGS: dict[Plain, Plain] = {
    f: partial(on_host, f) for f in (int, round, math.floor, math.ceil, math.trunc)
}
_TYPES = "int float bool str bytes list tuple dict set range"


def _input(_m: State, *_prompt: Value) -> Value:
    refuse("input or exit")


def _len(m: State, value: Value) -> Value:
    if type(value) is Box and value.kind == "list":
        return lists.size(m, value)
    if (method := hook(m, value, "__len__")) is not UNSET:
        return call(m, method, value)
    if kind_of(value) in ("generator", "iterator"):
        throw(TypeError)
    return m.apply(lambda v: on_host(len, v if type(v) in PLAIN else items(m, v, False)), value)


def _list(m: State, value: Value = ()) -> Value:
    return or_unknown(m, lambda: lists.new(m, "list", items(m, value)))


def _deque(m: State, value: Value = ()) -> Box:
    return m.new("deque", list(items(m, value)))


def _set(m: State, value: Value = ()) -> Box:
    containers.add_all(m, made := m.new("set", {}), value)
    return made


def _dict(m: State, value: Value = (), /, **named: Value) -> Box:
    containers.update(m, made := m.new("dict", {}), value, **named)
    return made


def _defaultdict(m: State, factory: Value) -> Box:
    if factory not in map(Builtin, ("int", "list", "set", "dict")):
        refuse("this defaultdict")
    return m.new("dict", {}, factory)


def _range(m: State, *ends: Value) -> Value:
    return m.apply(lambda *ends: on_host(range, *(exported(m, end) for end in ends)), *ends)


def _rounded(name: str, function: Plain, m: State, value: Value = 0, *rest: Value) -> Value:
    if rest or not (is_draw(value) or is_unknown(value)):
        return on_copies(function, m, value, *rest)
    return numbers.rounded(m, name, value, _ROUNDINGS[function])


def _float(m: State, value: Value = 0) -> Value:
    return binary(m, "*", value, 1.0) if is_draw(value) else on_copies(float, m, value)


def _pow(m: State, base: Value, power: Value, modulus: Value = None) -> Value:
    return (
        binary(m, "**", base, power) if modulus is None else on_copies(pow, m, base, power, modulus)
    )


def _hash(m: State, value: Value) -> Value:
    def is_numeric(part: object) -> bool:
        return all(map(is_numeric, part)) if type(part) is tuple else type(part) is int

    def hashed(real: object) -> int:
        return hash(real) if is_numeric(real) else refuse("a hash that changes from run to run")

    return on_copies(hashed, m, value)


def _bytes(m: State, value: Value = b"", *rest: Value) -> Value:
    parts = items(m, value) if type(value) is Box and not rest else ()
    if parts and all(numbers.is_whole_draw(m, part, range(256)) for part in parts):
        return m.new("bytes", list(parts))
    m.spend(value if type(value) is int else 0)
    return on_copies(bytes, m, value, *rest)


def _type(m: State, value: Value) -> Value:
    def type_of(value: Value) -> Value:
        if kind_of(value) == "instance" and m.read(value)["__class__"]:
            return m.read(value)["__class__"]
        is_known = kind_of(value) in _TYPES.split() and not getattr(value, "meta", None)
        return Builtin(kind_of(value)) if is_known else refuse(f"the type of {described(value)}")

    return Builtin("int") if numbers.is_whole_draw(m, value) else m.apply(type_of, value)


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


def is_instance(m: State, value: Value, wanted: Value) -> Value:
    if Foreign in (type(value), type(wanted)):
        return derived(m, [value, wanted], bool)
    if type(value) is Error:
        nearest = next(k for k in value.kind.__mro__ if hasattr(builtins, k.__name__))
        return _issubclass(m, Builtin(nearest.__name__), wanted)
    if kind_of(value) == "rng" and wanted == Builtin("random.Random"):
        return True
    owner = None if value is None else _type(m, value)
    return m.apply(lambda one: _issubclass(m, one, wanted), owner)


def _callable(m: State, value: Value) -> bool:
    if type(value := m.known(value)) is Foreign:
        refuse(value.name)
    kinds = ("function", "def", "method", "class", "Builtin")
    return kind_of(value) in kinds or hook(m, value, "__call__") is not UNSET


def _sorted(m: State, values: Box, keys: Box, reverse: Value) -> Box:
    def is_less(a: Value, b: Value) -> Value:
        return truth(m, compare(m, "<", a, b))

    reverse = m.known(truth(m, reverse))
    return m.new("list", lists.sorted_by_keys(m, m.read(values), m.read(keys), is_less, reverse))


def _sorted_by(m: State, values: Box, function: Value) -> Value:
    found = lists.sorted_by_chance(m, m.read(values), partial(call, m, function))
    return None if found is None else m.new("list", found)


class _Unanswered(Exception):
    pass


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


def _any_order(m: State, value: Value) -> Value:
    """A set's items, for a function to which their order is nothing."""
    if kind_of(value) != "set":
        return value
    parts = items(m, value, in_order=False)
    return (
        m.new("list", list(parts))
        if {sure_kind(m, part) for part in parts} in ({int}, {str}, set())
        else value
    )


def _is_scalar(m: State, value: Value) -> bool:
    """Whether a hidden result is surely no order: a count of swaps, say."""
    return is_hidden(value) and all(
        sure_kind(m, one) in SCALARS - {bytes} for one in cases(m, value)
    )


NATIVES: dict[str, Operation] = {
    "bool": lambda m, value=False: truth(m, value),
    "tuple": lambda m, value=(): tuple_of(m, items(m, value)),
    "setattr": lambda m, owner, name, value: set_attribute(m, owner, m.known(name), value),
    "_attribute": lambda m, owner, name: get_attribute(m, owner, m.known(name)),
    "_kind": lambda m, value: kind_of(value),
    "_is_hidden": is_ignored,
    "_is_done": iteration.is_done,
    "_has": lambda m, value, name: hook(m, value, name) is not UNSET,
    "_refuse": lambda m, what: refuse(what),
    "functools.cmp_to_key": lambda m, function: m.new("comparison", [function]),
    "_comparison": lambda m, key: m.read(key)[0],
    "functools.partial": lambda m, function, *first: m.new("method", [function, *first]),
    "input": _input,
    "exit": _input,
    "quit": _input,
    "len": _len,
    "list": _list,
    "array.tolist": _list,
    "collections.deque": _deque,
    "set": _set,
    "frozenset": _set,
    "dict": _dict,
    "collections.OrderedDict": _dict,
    "collections.defaultdict": _defaultdict,
    "range": _range,
    "abs": lambda m, value: numbers.absolute(m, value, partial(on_copies, abs, m)),
    "int": partial(_rounded, "trunc", int),
    "round": partial(_rounded, "round", round),
    "math.floor": partial(_rounded, "floor", math.floor),
    "math.ceil": partial(_rounded, "ceil", math.ceil),
    "math.trunc": partial(_rounded, "trunc", math.trunc),
    "float": _float,
    "_sum": partial(on_copies, sum),
    "pow": _pow,
    "hash": _hash,
    "bytes": _bytes,
    "type": _type,
    "issubclass": _issubclass,
    "isinstance": is_instance,
    "callable": _callable,
    "_extreme": lambda m, sign, box: numbers.extreme(m, min if sign == "<" else max, m.read(box)),
    "_sorted": _sorted,
    "_sorted_by": _sorted_by,
    "_sort_so_far": _sort_so_far,
    "_any_order": _any_order,
    "_is_scalar": _is_scalar,
}
