"""Arithmetic, comparison and truth."""

import operator
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from parlour.shuffle.languages.python.lowering.calls import called, evaluated, run
from parlour.shuffle.languages.python.lowering.values import (
    PLAIN,
    SCALARS,
    SEQUENCES,
    UNORDERED,
    Error,
    described,
    exported,
    fields_of,
    hook,
    imported,
    items,
    key_of,
    native,
    on_host,
    throw,
    tuple_of,
)
from parlour.shuffle.languages.runtime import numbers
from parlour.shuffle.languages.runtime.unknowns import (
    cases,
    derived,
    harmlessly,
    is_draw,
    is_hidden,
    is_one_of_several,
    is_unknown,
    or_unknown,
    sure_kind,
)
from parlour.shuffle.languages.runtime.values import Builtin, Foreign, kind_of, refuse, seen
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import UNSET, Box, Unsupported, Value

_ARITHMETIC: dict[str, tuple[str, Callable[[Any, Any], Any]]] = {
    "+": ("add", operator.add),
    "-": ("sub", operator.sub),
    "*": ("mul", operator.mul),
    "/": ("truediv", operator.truediv),
    "//": ("floordiv", operator.floordiv),
    "%": ("mod", operator.mod),
    "**": ("pow", operator.pow),
    "<<": ("lshift", operator.lshift),
    ">>": ("rshift", operator.rshift),
    "&": ("and", operator.and_),
    "|": ("or", operator.or_),
    "^": ("xor", operator.xor),
}
_ORDERS = {"<": ("lt", ">"), "<=": ("le", ">="), ">": ("gt", "<"), ">=": ("ge", "<=")}
_NUMBERS = (int, float, bool)
_SHORT = 2**64
# The same objects each time, since two draws are alike only if their steps are.
_ON_NUMBERS = {name: partial(on_host, pair[1]) for name, pair in _ARITHMETIC.items()}


def binary(m: State, name: str, a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int and -_SHORT < a < _SHORT and 0 < b < 4096:
        return _ARITHMETIC[name][1](a, b)
    if name == "%" and type(a) is str and is_unknown(b):
        return native(m, "_percent", a, b)
    return numbers.arithmetic(m, name, a, b, partial(_binary, m, name), _ON_NUMBERS[name])


def _binary(m: State, name: str, a: Value, b: Value) -> Value:
    word, function = _ARITHMETIC[name]
    kinds = kind_of(a), kind_of(b)
    if name == "%" and type(a) in (str, bytes):
        return native(m, "_percent", a, b)
    if type(a) in PLAIN and type(b) in PLAIN:
        m.spend(_size(name, a, b))
        return imported(m, on_host(function, a, b))
    if (method := hook(m, a, f"__{word}__")) is not UNSET:
        return _answered(evaluated(m, method, a, b))
    if name == "+" and kinds in (("list", "list"), ("tuple", "tuple")):
        return _like(m, kinds[0], [*items(m, a), *items(m, b)])
    if name == "*" and {int, bool} & {type(a), type(b)} and {"list", "tuple"} & set(kinds):
        sequence, times = (a, b) if type(a) is Box else (b, a)
        m.spend(len(items(m, sequence)) * max(times, 0))
        return _like(m, kind_of(sequence), list(items(m, sequence)) * times)
    if kinds == ("set", "set") and name in "-&|^":
        keys = function(m.read(a).keys(), m.read(b).keys())
        mark = [UNORDERED] if UNORDERED in m.read(a) or UNORDERED in m.read(b) else []
        return m.new(
            "set", dict.fromkeys(k for k in (*m.read(a), *m.read(b)) if k in keys or k in mark)
        )
    if "bytes" in kinds:
        return or_unknown(m, lambda: _binary(m, name, exported(m, a), exported(m, b)))
    if name == "|" and {Builtin, Box} & {type(a), type(b)} and {"Builtin", "class"} & set(kinds):
        return Foreign("a union of types")
    refuse(f"{name} on {described(a)} and {described(b)}")


def _answered(value: Value) -> Value:
    if value == Builtin("NotImplemented"):
        refuse("NotImplemented")
    return value


def _like(m: State, kind: str, parts: list[Value]) -> Value:
    m.spend(len(parts))
    return m.new("list", parts) if kind == "list" else tuple_of(m, parts)


def _size(name: str, a: Value, b: Value) -> int:
    """About how many words the result takes, known before it is made."""
    if type(a) not in _NUMBERS or type(b) not in _NUMBERS:
        counts = [
            v if type(v) is int else len(v or ()) if type(v) not in _NUMBERS else 1 for v in (a, b)
        ]
        return max(counts[0], 0) * max(counts[1], 0) if name == "*" else 0
    if float in (type(a), type(b)):
        return 0
    if name == "**":
        return int(a.bit_length() * max(b, 0) >> 2) if abs(a) > 1 else 0
    return int((a.bit_length() + (max(b, 0) if name == "<<" else b.bit_length())) >> 2)


def in_place(m: State, name: str, a: Value, b: Value) -> Value:
    """`a += b` and the like."""
    if is_one_of_several(a) and Box in map(type, cases(m, a)):
        a = m.known(a)
    if type(a) is not Box or a.kind in ("tuple", "bytes"):
        return binary(m, name, a, b)
    if name == "+" and a.kind in ("list", "deque"):
        return run(m, "_extended", a, b)
    if a.kind in ("list", "set"):
        m.replace(a, m.read(m.known(binary(m, name, a, b))).copy())
        return a
    if (method := hook(m, a, f"__i{_ARITHMETIC[name][0]}__")) is not UNSET:
        return called(m, method, (a, b), {})
    return binary(m, name, a, b)


def unary(m: State, name: str, value: Value) -> Value:
    if name == "neg" and (is_draw(value) or is_unknown(value)):
        return binary(m, "*", value, -1)
    return m.apply(lambda v: on_host(getattr(operator, name), exported(m, v)), value)


def truth(m: State, value: Value) -> Value:
    if value is True or value is False:
        return value
    return numbers.truth(m, value, partial(_truth, m))


def _truth(m: State, value: Value) -> Value:
    if type(value) in PLAIN:
        return bool(value)
    kind = kind_of(seen(value))
    if kind == "array":
        refuse("the truth of an array")
    if kind in SEQUENCES or kind in ("dict", "set", "view"):
        return native(m, "len", value) > 0
    for name in ("__bool__", "__len__"):
        if (method := hook(m, value, name)) is not UNSET:
            return truth(m, evaluated(m, method, value))
    return truth(m, m.read(value)["value"]) if hook(m, value, "__mixin__") is True else True


def negated(m: State, value: Value) -> Value:
    return numbers.negated(m, truth(m, value))


def identical(m: State, a: Value, b: Value) -> Value:
    if (b is None and sure_kind(m, a) in _NUMBERS) or (a is None and sure_kind(m, b) in _NUMBERS):
        return False
    return harmlessly(m, _identical, bool, a, b)


def _identical(a: Value, b: Value) -> bool:
    if Foreign in (type(a), type(b)):
        refuse(described(a if type(a) is Foreign else b))
    if kind_of(a) == kind_of(b) and kind_of(a) in ("method", "tuple", "bytes", "Error"):
        refuse(f"`is` on {described(a)}")
    if type(a) is not type(b) or a != b:
        return False
    if type(a) in (Box, Builtin, bool, type(None)) or (type(a) is int and -5 <= a <= 256):
        return True
    raise Unsupported("whether two equal values are the same object is up to Python")


def compare(m: State, name: str, a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int:
        return numbers.COMPARISONS[name](a, b)
    if a is b and is_one_of_several(a) and name in ("==", "!="):
        return m.apply(lambda v: _compare(m, name, v, v), a)
    return numbers.compare(m, name, a, b, partial(_compare, m, name))


def _compare(m: State, name: str, a: Value, b: Value) -> Value:
    if type(a) in PLAIN and type(b) in PLAIN:
        return on_host(numbers.COMPARISONS[name], a, b)
    for value in (a, b):
        if type(value) in (Foreign, Error) or kind_of(value) in ("array", "view", "method", "hash"):
            refuse(f"a comparison of {described(value)}")
    if name == "!=" and (hook(m, a, "__ne__"), hook(m, b, "__ne__")) != (UNSET, UNSET):
        return _answered(evaluated(m, hook(m, a, "__ne__"), a, b))
    if name in ("==", "!="):
        equal = or_unknown(m, lambda: _equal(m, a, b))
        return equal if name == "==" else negated(m, equal)
    _require_one_class(m, a, b)
    word, mirror = _ORDERS[name]
    for method, *pair in (
        (hook(m, a, f"__{word}__"), a, b),
        (hook(m, b, f"__{_ORDERS[mirror][0]}__"), b, a),
    ):
        if method is not UNSET:
            return _answered(evaluated(m, method, *pair))
    return or_unknown(m, lambda: _ordered(m, name, a, b))


def _require_one_class(m: State, a: Value, b: Value) -> None:
    """A subclass on the right would be asked first, which is not modelled."""
    if kind_of(a) == kind_of(b) == "instance":
        classes = m.read(a)["__class__"], m.read(b)["__class__"]
        if classes[0] is not classes[1] and native(m, "issubclass", classes[1], classes[0]):
            refuse("a comparison of an object with one of a subclass")


def _parts(m: State, value: Value, flag: str) -> tuple[Hashable, list[Value]] | None:
    """What a sequence or record is compared by, and what it can be compared with."""
    kind = kind_of(value)
    if kind in ("list", "tuple", "deque"):
        return kind, list(items(m, value))
    if hook(m, value, "__tuple__") is True:
        return "tuple", fields_of(m, value)
    if hook(m, value, flag) is True:
        return m.read(value)["__class__"], fields_of(m, value)
    return None


def _underlying(m: State, value: Value) -> Value:
    if hook(m, value, "__mixin__") is True:
        return m.read(value)["value"]
    return exported(m, value) if kind_of(value) == "bytes" else value


def _equal(m: State, a: Value, b: Value) -> Value:
    for one, other in ((a, b), (b, a)):
        if (method := hook(m, one, "__eq__")) is not UNSET:
            _require_one_class(m, a, b)
            return _answered(evaluated(m, method, one, other))
    first, second = _parts(m, a, "__compares__"), _parts(m, b, "__compares__")
    if first and second:
        if first[0] != second[0] or len(first[1]) != len(second[1]):
            return False
        return all(same(m, x, y) for x, y in zip(first[1], second[1], strict=True))
    if kind_of(a) == kind_of(b) == "set":
        return {*map(m.known, items(m, a, False))} == {*map(m.known, items(m, b, False))}
    if kind_of(a) == kind_of(b) == "dict":
        left, right = m.read(a), m.read(b)
        return left.keys() == right.keys() and all(same(m, left[k], right[k]) for k in left)
    return _underlying(m, a) == _underlying(m, b)


def same(m: State, a: Value, b: Value) -> bool:
    """As containers compare their items."""
    if type(a) is float and a != a:
        refuse("NaN in a container")
    return a is b or bool(m.known(truth(m, compare(m, "==", a, b))))


def _ordered(m: State, name: str, a: Value, b: Value) -> Value:
    first, second = _parts(m, a, "__orders__"), _parts(m, b, "__orders__")
    if first and second and first[0] == second[0]:
        for x, y in zip(first[1], second[1], strict=False):
            if not same(m, x, y):
                return compare(m, name, x, y)
        return numbers.COMPARISONS[name](len(first[1]), len(second[1]))
    a, b = _underlying(m, a), _underlying(m, b)
    if type(a) not in SCALARS or type(b) not in SCALARS:
        refuse(f"{name} on {described(a)} and {described(b)}")
    return _compare(m, name, a, b)


def index_of(m: State, parts: list[Value], value: Value) -> int:
    """The first place of an equal item, or −1."""
    try:
        return m.find(parts, value, partial(_value_key, m))
    except _NoKey:
        return next((index for index, part in enumerate(parts) if same(m, part, value)), -1)


class _NoKey(Exception):
    pass


def _value_key(m: State, value: Value) -> Hashable:
    """Equal for two values exactly when Python finds them equal."""
    if type(value) in PLAIN and value == value:
        return value  # type: ignore[no-any-return]
    if type(value) is not Box:
        raise _NoKey
    if hook(m, value, "__eq__") is not UNSET:
        return native(m, "_equality_key", value) or _no_key()
    if parts := _parts(m, value, "__compares__"):
        keys = tuple(_value_key(m, part) for part in parts[1])
        return keys if parts[0] == "tuple" else (Box, parts[0], keys)
    if value.kind == "dict":
        return Box, frozenset((k, _value_key(m, v)) for k, v in m.read(value).items())
    return _underlying(m, value) if value.kind == "instance" else _no_key()


def _no_key() -> Hashable:
    raise _NoKey


def contains(m: State, value: Value, container: Value) -> Value:
    kind = kind_of(container)
    if is_hidden(container) and not is_draw(container):
        return m.apply(lambda c: contains(m, value, c), container)
    if kind == "Foreign":
        return derived(m, [container], bool)
    if kind in ("str", "bytes", "range"):
        test = partial(on_host, operator.contains)
        return m.apply(lambda v: test(exported(m, container), exported(m, v)), value)
    if kind == "set" and type(m.read(container)) is list:
        return index_of(m, m.read(container), value) >= 0
    if kind in ("dict", "set"):
        return m.apply(lambda v: key_of(m, v) in m.read(container), value)
    if (method := hook(m, container, "__contains__")) is not UNSET:
        return truth(m, evaluated(m, method, container, value))
    if kind in ("generator", "iterator") or (kind == "instance" and not _parts(m, container, "")):
        return run(m, "_contains", container, value)
    if kind == "class" or container is None:
        refuse("`in` on a class") if container else throw(TypeError)
    parts = list(items(m, container))
    if is_one_of_several(value) and not any(map(is_hidden, parts)):
        return m.apply(lambda v: index_of(m, parts, v) >= 0, value)
    return or_unknown(m, lambda: index_of(m, parts, value) >= 0)
