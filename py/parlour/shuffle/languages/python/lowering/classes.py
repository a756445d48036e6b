"""Attributes, classes with one base, dataclasses, named tuples and enumerations."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial

from parlour.shuffle.languages.python.lowering.calls import called, error_named, known_name, run
from parlour.shuffle.languages.python.lowering.containers import set_in_each
from parlour.shuffle.languages.python.lowering.values import (
    CONSTANTS,
    NATIVES,
    PLAIN,
    Builtin,
    Foreign,
    described,
    exported,
    hook,
    items,
    kind_of,
    member,
    native,
    refuse,
    throw,
    tuple_of,
)
from parlour.shuffle.prover.machine.code import checked
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.symbols import possible
from parlour.shuffle.prover.machine.values import UNSET, Box, Enter, Symbol, Unknown, Value

_IGNORED_BASES = {"object", "abc.ABC", "typing.Generic", "typing.Protocol"}
_ENUMS = {"enum.Enum": False, "enum.IntEnum": True, "enum.StrEnum": True}
# Special methods that change what every attribute or instance means.
_UNMODELLED = """
    __new__ __getattr__ __getattribute__ __setattr__ __delattr__ __del__ __get__ __set__
    __init_subclass__ __set_name__ __class__ __base__ __dict__
"""
_FUNCTIONS = ("function", "def")
_OF_HIDDEN_DATA = "to_bytes encode digest hexdigest hex bit_length count format join index"


@dataclass(frozen=True)
class Module:
    name: str


def module_member(name: str, attribute: str) -> Value:
    found = known_name(f"{name}.{attribute}")
    return Foreign(f"{name}.{attribute}") if found is UNSET else found


def get_attribute(m: State, value: Value, name: str) -> Value:
    if type(value) is Module:
        return module_member(value.name, name)
    if type(value) is Unknown and m.may_ignore(value):
        world = m.search.world
        is_harmless = name in _OF_HIDDEN_DATA.split() or name in world.harmless
        is_method = is_harmless and name not in world.busy
        return (
            m.new("method", [Builtin("_of_hidden"), value])
            if is_method
            else Unknown(value.why, inert=name not in world.busy and name not in dir(list))
        )
    if type(value) is Symbol:
        function = m.known(m.apply(lambda v: _method(m, v, name), value))
        if function is not None:
            return m.new("method", [function, value])
    return m.apply(partial(_attribute, m, name), value)


@native("_of_hidden")
def _of_hidden(m: State, value: Unknown, *arguments: Value, **keywords: Value) -> Value:
    return m.apply(lambda *_: None, value, *arguments, *keywords.values())


def _method(m: State, value: Value, name: str) -> Value:
    """The function that the attribute binds to the value, if it is a plain method."""
    if kind_of(value) != "instance":
        kind = "bytes" if kind_of(value) == "bytes" else kind_of(value)
        found = known_name(f"{kind}.{name}")
        return None if found is UNSET else found
    found = hook(m, value, name)
    return found if kind_of(found) in _FUNCTIONS and name not in m.read(value) else None


def _attribute(m: State, name: str, value: Value) -> Value:
    kind = kind_of(value)
    if type(value) is Foreign:
        return Foreign(f"{value.name}.{name}")
    if type(value) is Builtin:
        return _known_or_refused(f"{value.name}.{name}")
    if kind == "super":
        owner, instance = m.read(value)
        found = member(m, m.read(owner)["__base__"], name)
        return _known_or_refused(f"object.{name}") if found is UNSET else _bound(m, found, instance)
    if kind == "instance":
        found = hook(m, value, name)
        if name in m.read(value) and kind_of(found) != "property":
            return checked(m, m.read(value)[name], name)
        if found is UNSET:
            return refuse(f".{name}") if name.startswith("_") else _absent(m, value, name)
        return _bound(m, found, value)
    if kind == "class":
        found = member(m, value, name)
        if kind_of(found) in ("classmethod", "staticmethod"):
            inner = m.read(found)[0]
            return inner if found.kind == "staticmethod" else m.new("method", [inner, value])
        return refuse(f".{name}") if found is UNSET else found
    if (getter := NATIVES.get(f"{kind}.{name}.get")) is not None:
        return getter(m, value)
    if (function := _method(m, value, name)) is None:
        refuse(f".{name} of {described(value)}")
    return m.new("method", [function, value])


def _absent(m: State, value: Box, name: str) -> Value:
    is_special = any(
        hook(m, value, flag) is True for flag in ("__tuple__", "__list__", "__mixin__")
    )
    return refuse(f".{name}") if is_special else throw(AttributeError)


def _known_or_refused(name: str) -> Value:
    found = known_name(name)
    return refuse(name) if found is UNSET else found


@native("_bound")
def _bound(m: State, found: Value, instance: Box) -> Value:
    """What a member of a class is, when it is reached through an instance."""
    kind = kind_of(found)
    if kind in _FUNCTIONS:
        return m.new("method", [found, instance])
    if kind == "property":
        return called(m, m.read(found)[0], (instance,), {})
    if kind == "classmethod":
        owner = instance if instance.kind == "class" else m.read(instance)["__class__"]
        return m.new("method", [m.read(found)[0], owner])
    if type(found) is Unknown and found.kind is not int:
        m.known(found)  # it may be a method
    return m.read(found)[0] if kind == "staticmethod" else found


def set_attribute(m: State, owner: Value, name: str, value: Value) -> Value:
    owners = possible(m, owner.support) if type(owner) is Symbol else [m.known(owner)]
    for one in owners:
        if kind_of(one) not in ("instance", "class") or (
            name.startswith("__") and name.endswith("__")
        ):
            refuse(f".{name} of {described(one)}")
        if hook(m, one, "__frozen__") is True or (
            hook(m, one, "__slots__") is not UNSET
            and name not in items(m, hook(m, one, "__slots__"))
        ):
            refuse(f"a change to .{name}")
        if kind_of(found := hook(m, one, name)) == "property":
            return called(m, m.read(found)[1], (m.known(owner), value), {})
    if type(owner) is Symbol:
        return set_in_each(m, owner, "instance", name, value)
    m.write(owner)[name] = value
    return None


native("object.__init__", "object.__post_init__")(lambda m: None)
native("staticmethod")(lambda m, function: m.new("staticmethod", [function]))
native("classmethod")(lambda m, function: m.new("classmethod", [function]))
native("property")(lambda m, getter, setter=None: m.new("property", [getter, setter]))
native("property.setter")(lambda m, old, setter: m.new("property", [m.read(old)[0], setter]))
native("super")(lambda m, owner, instance: m.new("super", [owner, instance]))
native("abc.abstractmethod", "enum.unique", "typing.final")(lambda m, value: value)
native("enum.auto")(lambda m: Builtin("enum.auto"))
native("_set")(lambda m, owner, name, value: m.write(owner).__setitem__(name, value))
CONSTANTS.update({name: Builtin(name) for name in (*_IGNORED_BASES, *_ENUMS, "typing.NamedTuple")})


def base_of(m: State, *bases: Value) -> Value:
    bases = tuple(b for b in map(m.known, bases) if getattr(b, "name", "") not in _IGNORED_BASES)
    if (
        len(bases) == 2
        and bases[1] == Builtin("enum.Enum")
        and bases[0] in map(Builtin, ("int", "str"))
    ):
        return Builtin("enum.IntEnum")
    if bases == (Builtin("list"),):
        return run(m, "_list_class")
    return Foreign("a class with several bases") if len(bases) > 1 else bases[0] if bases else None


def new_class(m: State, name: str, base: Value, body: Box, annotated: tuple[str, ...]) -> Box:
    fields = dict(m.read(body))
    if special := next((n for n in _UNMODELLED.split() if n in fields), None):
        base, fields = Foreign(special), {}
    elif type(base) is Builtin and base.name not in (*_ENUMS, "typing.NamedTuple"):
        base = base if error_named(base.name) else Foreign(f"a subclass of {base.name}")
    made = m.new(
        "class", {**fields, "__base__": base, "__name__": name, "__annotated__": annotated}
    )
    if base == Builtin("typing.NamedTuple"):
        m.write(made).update(__fields__=annotated, __tuple__=True, __frozen__=True)
    elif type(base) is Builtin and base.name in _ENUMS:
        _add_members(m, made, fields, base.name)
    return made


def _add_members(m: State, enum: Box, fields: dict[str, Value], base: str) -> None:
    members: dict[str, Box] = {}
    values: list[Value] = []
    for name, value in fields.items():
        if name.startswith("_") or kind_of(value) in (
            *_FUNCTIONS,
            "property",
            "classmethod",
            "staticmethod",
        ):
            continue
        if value == Builtin("enum.auto"):
            value = name.lower() if base == "enum.StrEnum" else max(values, default=0) + 1
        if type(value) not in PLAIN or value in values or "__init__" in fields:
            m.replace(enum, {"__base__": Foreign("an enumeration with aliases or methods to run")})
            return
        values.append(value)
        members[name] = m.new("instance", {"__class__": enum, "name": name, "value": value})
    m.write(enum).update(members, __members__=m.new("dict", members), __frozen__=True)
    if _ENUMS[base]:
        m.write(enum)["__mixin__"] = True


@native("_instantiate")
def _instantiate(
    m: State, owner: Box, arguments: tuple[Value, ...], keywords: dict[str, Value]
) -> Value:
    if (members := member(m, owner, "__members__")) is not UNSET:
        (value,) = arguments
        found = [
            one for one in m.read(members).values() if m.read(one)["value"] == exported(m, value)
        ]
        return found[0] if found else refuse("a value that its enumeration lacks")
    member(m, owner, "")  # refuses a base that is not modelled
    instance = m.new("instance", {"__class__": owner})
    if member(m, owner, "__list__") is True:
        m.write(instance)["__items__"] = m.new("list", [])
    rest = tuple_of(m, arguments), m.new("dict", keywords)
    while type(owner) is Box:
        if "__init__" in m.read(owner):
            return run(m, "_initialised", instance, m.read(owner)["__init__"], *rest)
        if "__fields__" in m.read(owner):
            return run(m, "_record", instance, *rest)
        owner = m.read(owner)["__base__"]
    return throw(TypeError) if owner is None and (arguments or keywords) else instance


@native("dataclasses.dataclass")
def _dataclass(m: State, owner: Value = None, /, **options: Value) -> Value:
    if options.keys() - {"frozen", "eq", "order", "repr", "slots", "unsafe_hash"}:
        refuse("an option of dataclass")
    chosen = {"eq": True, **options}
    flags = tuple_of(m, [bool(exported(m, chosen.get(name))) for name in ("frozen", "eq", "order")])
    if owner is None:
        return m.new("method", [Builtin("_dataclass"), flags])
    return _as_dataclass(m, flags, owner)


@native("_dataclass")
def _as_dataclass(m: State, flags: Box, owner: Box) -> Box:
    if type(m.read(owner)["__base__"]) is Foreign:
        return owner
    inherited = member(m, owner, "__fields__")
    names = (*(() if inherited is UNSET else inherited), *m.read(owner)["__annotated__"])
    fields = m.write(owner)
    fields["__fields__"] = tuple(dict.fromkeys(names))
    for name, flag in zip(("__frozen__", "__compares__", "__orders__"), m.read(flags), strict=True):
        if flag:
            fields[name] = True
    return owner


@native("dataclasses.field")
def _field(
    m: State,
    default: Value = UNSET,
    default_factory: Value = None,
    init: Value = True,
    repr: Value = True,
) -> Box:
    return m.new("field", [default, default_factory, m.known(init)])


@native("_field")
def _field_of(m: State, instance: Box, name: str) -> Value:
    """Whether the field has a default, that default, its factory, and whether it is an argument."""
    found = hook(m, instance, name)
    default, factory, is_argument = (
        m.read(found) if kind_of(found) == "field" else (found, None, True)
    )
    return tuple_of(
        m, [default is not UNSET, None if default is UNSET else default, factory, is_argument]
    )


@native("collections.namedtuple")
def _namedtuple(m: State, name: Value, names: Value) -> Box:
    names = exported(m, names)
    names = tuple(names.replace(",", " ").split() if isinstance(names, str) else names)
    return new_class(m, m.known(name), Builtin("typing.NamedTuple"), m.new("dict", {}), names)


@native("types.SimpleNamespace")
def namespace(m: State, /, **fields: Value) -> Box:
    return m.new("instance", {"__class__": None, **fields})


@native("_equality_key")
def _equality_key(m: State, card: Box) -> Hashable:
    """For an `__eq__` that only compares fields, those fields; otherwise None."""
    method = hook(m, card, "__eq__")
    names = (
        m.search.world.equalities.get(method.meta.meta) if kind_of(method) == "function" else None
    )
    if not names or any(name not in m.read(card) for name in names):
        return None
    parts = tuple(m.read(card)[name] for name in names)
    is_fixed = all(type(p) in PLAIN or hook(m, p, "__members__") is not UNSET for p in parts)
    return (Enter, m.read(card)["__class__"], parts) if is_fixed else None
