"""How Python's values are held in the machine.

Lists, dicts and the like are boxes of that kind. A tuple is plain if all its items are, and a box
otherwise. An instance is a dict with its class under "__class__", and a class has "__base__".
A set is a dict; or a list, if it holds cards without knowing which they are.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

from parlour.shuffle.languages.runtime import foreign, lists
from parlour.shuffle.languages.runtime.unknowns import may_be_unset
from parlour.shuffle.languages.runtime.values import Builtin, Foreign, Reach, kind_of, refuse, stop
from parlour.shuffle.languages.runtime.world import library_of
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import UNSET, Box, Thrown, Unsupported, Value
from parlour.text import with_article

SCALARS = frozenset({int, float, bool, str, bytes, type(None)})
PLAIN = SCALARS | {tuple, range}
SEQUENCES = frozenset({"list", "tuple", "deque", "array", "bytes"})
UNORDERED = object()  # a key in a set whose order depends on hashing
_EXACT = frozenset({int, str, bytes, type(None), tuple})  # equal only to their own kind
_DEEPEST = 12


@dataclass(frozen=True)
class Error:
    """A built-in exception. Its message is not modelled."""

    kind: type[BaseException]


class Lazy(Unsupported):
    """The items of a generator, or of the user's own iterable, come only by running code."""

    def __init__(self, value: Box) -> None:
        super().__init__(f"this use of {with_article(value.kind)} is not modelled")
        self.value = value


def native(m: State, name: str, /, *arguments: Value) -> Value:
    """A built-in that is defined further up than its caller."""
    return library_of(m).natives[name](m, *arguments)


def throw(kind: type[BaseException]) -> NoReturn:
    raise Thrown(Error(kind))


def on_host(function: Callable[..., Value], *arguments: Value, **keywords: Value) -> Value:
    """A real call on real values, whose errors are therefore the program's own."""
    try:
        return function(*arguments, **keywords)
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        throw(type(error))


def described(value: Value) -> str:
    return value.name if type(value) in (Builtin, Foreign) else with_article(kind_of(value))


def tuple_of(m: State, items: Iterable[Value]) -> Value:
    items = tuple(items)
    return items if _EXACT.issuperset(map(type, items)) else m.new("tuple", list(items))


def member(m: State, owner: Value, name: str) -> Value:
    """What a class or one of its bases has under this name, or UNSET."""
    while type(owner) is Box:
        fields = m.read(owner)
        if (found := fields.get(name, UNSET)) is not UNSET:
            return m.known(found) if may_be_unset(found) else found
        owner = m.known(fields["__base__"])
    if type(owner) is Foreign and owner.reach is Reach.ANYTHING:
        stop(owner.why)
    return UNSET


def foreign_base(m: State, owner: Value) -> Foreign | None:
    """The base of a class, if that comes from an import that is not modelled."""
    while type(owner) is Box:
        owner = m.known(m.read(owner)["__base__"])
    return foreign.assume(m, owner) if type(owner) is Foreign else None


def hook(m: State, value: Value, name: str) -> Value:
    """An instance's special method, or UNSET."""
    if type(value) is Box and value.kind == "instance":
        return member(m, m.read(value)["__class__"], name)
    return UNSET


def fields_of(m: State, record: Box) -> list[Value]:
    """The values of a dataclass or a named tuple."""
    return [m.read(record)[name] for name in hook(m, record, "__fields__")]


def items(m: State, value: Value, in_order: bool = True) -> Sequence[Value]:
    """What iterating gives, where that needs no code to be run. Do not change it."""
    value = m.known(value)
    if type(value) is Foreign:
        stop(value.why)
    if type(value) is not Box:
        if type(value) in (int, float, bool, type(None)):
            throw(TypeError)
        if type(value) not in PLAIN:
            refuse(described(value))
        m.spend(len(value))
        return value  # type: ignore[no-any-return]
    data = m.read(value)
    if value.kind in SEQUENCES and value.meta != "hex":
        return data  # type: ignore[no-any-return]
    if value.kind == "dict":
        return list(data)
    if value.kind == "set":
        keys = [key for key in data if key is not UNORDERED]
        if type(data) is dict and UNORDERED not in data:
            return sorted(keys)
        why = "the order of a set can change from one process to the next"
        return (lists.jumbled(m, keys) or stop(why)) if in_order and keys else keys
    if value.kind == "view":
        entries = m.read(data[0])
        if value.meta == "items":
            return [tuple_of(m, entry) for entry in entries.items()]
        return list(entries.values() if value.meta == "values" else entries)
    if hook(m, value, "__tuple__") is True and hook(m, value, "__iter__") is UNSET:
        return fields_of(m, value)
    if value.kind == "class" and "__members__" in data:
        return list(m.read(data["__members__"]).values())
    raise Lazy(value)


def key_of(m: State, value: Value) -> Hashable:
    """The value as a key of a dict or set."""
    value = m.known(value)
    if kind_of(value) == "tuple" and type(value) is Box:
        value = tuple_of(m, map(m.known, m.read(value)))
    if type(value) in PLAIN or type(value) is Builtin:
        if value != value:
            refuse("NaN as a key")
        return value  # type: ignore[no-any-return]
    if kind_of(value) in ("list", "dict", "set"):
        throw(TypeError)
    hooks = ("__eq__", "__hash__", "__fields__", "__mixin__")
    if kind_of(value) != "instance" or any(hook(m, value, name) is not UNSET for name in hooks):
        refuse(f"{described(value)} as a key")
    return value  # type: ignore[no-any-return]


def exported(m: State, value: Value, depth: int = _DEEPEST) -> Any:
    """A real copy, for a real function that only reads it."""
    value = m.known(value)
    if type(value) in PLAIN:
        return value
    kind = kind_of(value)
    if type(value) is not Box or not depth or kind not in ("list", "tuple", "bytes", "dict"):
        raise (
            Lazy(value)
            if kind in ("generator", "iterator")
            else Unsupported(f"this use of {described(value)} is not modelled")
        )
    m.spend(len(data := m.read(value)))
    if kind == "dict":
        return {exported(m, k): exported(m, v, depth - 1) for k, v in data.items()}
    parts = [exported(m, part, depth - 1) for part in data]
    if kind == "bytes":
        whole = on_host(bytes, parts)
        return whole.hex() if value.meta == "hex" else whole
    return parts if kind == "list" else tuple(parts)


def imported(m: State, value: Any) -> Value:
    """What a real function gave, as a value of the machine."""
    if type(value) in (str, bytes, list, tuple):
        m.spend(len(value))
    if type(value) is tuple:
        return tuple_of(m, [imported(m, part) for part in value])
    if type(value) is list:
        return m.new("list", [imported(m, part) for part in value])
    if type(value) not in PLAIN:
        refuse(with_article(type(value).__name__))
    return value
