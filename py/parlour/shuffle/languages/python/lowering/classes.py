"""Attributes, classes with one base, dataclasses, named tuples and enumerations."""

import ast
import re
from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial

from parlour.shuffle.languages.python.lowering.calls import called, error_named, run
from parlour.shuffle.languages.python.lowering.scopes import compared_fields
from parlour.shuffle.languages.python.lowering.values import (
    PLAIN,
    SCALARS,
    described,
    exported,
    foreign_base,
    hook,
    items,
    member,
    throw,
    tuple_of,
)
from parlour.shuffle.languages.runtime import foreign, records
from parlour.shuffle.languages.runtime.unknowns import (
    is_ignored,
    is_one_of_several,
    is_unknown,
    part_of_ignored,
    sure_kind,
)
from parlour.shuffle.languages.runtime.values import (
    Builtin,
    Foreign,
    Operation,
    Reach,
    kind_of,
    refuse,
)
from parlour.shuffle.languages.runtime.world import library_of
from parlour.shuffle.prover.machine.code import checked
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import UNSET, Box, Enter, Value

_IGNORED_BASES = {"object", "abc.ABC", "typing.Generic", "typing.Protocol"}
_ENUMS = {"enum.Enum": False, "enum.IntEnum": True, "enum.StrEnum": True}
# Special methods that change what every attribute or instance means.
_UNMODELLED = """
    __new__ __getattr__ __getattribute__ __setattr__ __delattr__ __del__ __get__ __set__
    __init_subclass__ __set_name__ __class__ __base__ __dict__
"""
BASES = (*_IGNORED_BASES, *_ENUMS, "typing.NamedTuple")
_FUNCTIONS = ("function", "def")
_OF_HIDDEN_DATA = "to_bytes encode digest hexdigest hex bit_length count format join index"


# What a module that is not modelled could change, if that is more than its arguments.
_REACHING = re.compile(
    r"(random|secrets|numpy.random|builtins|ctypes|gc|importlib|inspect|runpy|pickle|threading.T"
    r"|unittest.mock|timeit|doctest|sys(?!.std|.path|.argv))\b"
)


@dataclass(frozen=True)
class Module(Builtin):
    """A module of which some members are modelled."""


def unmodelled(name: str) -> Foreign:
    return Foreign(name, Reach.ANYTHING if _REACHING.match(name) else Reach.ARGUMENTS)


def get_attribute(m: State, value: Value, name: str) -> Value:
    if type(value) is Module:
        found = library_of(m).find(f"{value.name}.{name}")
        return unmodelled(f"{value.name}.{name}") if found is UNSET else found
    if is_ignored(m, value):
        world = m.search.world
        if name not in world.busy and (name in _OF_HIDDEN_DATA.split() or name in world.harmless):
            return m.new("method", [Builtin("_of_hidden"), value])
        return part_of_ignored(value, name not in world.busy and name not in dir(list))
    if is_one_of_several(value):
        function = m.known(m.apply(lambda v: _method(m, v, name), value))
        if function is not None:
            return m.new("method", [function, value])
    return m.apply(partial(_attribute, m, name), value)


def _of_hidden(m: State, value: Value, *arguments: Value, **keywords: Value) -> Value:
    return m.apply(lambda *_: None, value, *arguments, *keywords.values())


def _method(m: State, value: Value, name: str) -> Value:
    """The function that the attribute binds to the value, if it is a plain method."""
    if kind_of(value) != "instance":
        found = library_of(m).find(f"{kind_of(value)}.{name}")
        return None if found is UNSET else found
    found = hook(m, value, name)
    return found if kind_of(found) in _FUNCTIONS and name not in m.read(value) else None


def _attribute(m: State, name: str, value: Value) -> Value:
    kind = kind_of(value)
    if type(value) is Foreign:
        return foreign.member(value, name)
    if type(value) is Builtin:
        return _known_or_refused(m, f"{value.name}.{name}")
    if kind == "super":
        owner, instance = m.read(value)
        found = member(m, m.read(owner)["__base__"], name)
        if found is UNSET and (base := foreign_base(m, owner)):
            return base if name == "__init__" else foreign.inherited(base, name)
        return (
            _known_or_refused(m, f"object.{name}") if found is UNSET else _bound(m, found, instance)
        )
    if kind == "instance":
        found = hook(m, value, name)
        if name in m.read(value) and kind_of(found) != "property":
            return checked(m, m.read(value)[name], name)
        if found is UNSET and (base := foreign_base(m, m.read(value)["__class__"])):
            return foreign.inherited(base, name)
        if found is UNSET:
            return refuse(f".{name}") if name.startswith("_") else _absent(m, value, name)
        return _bound(m, found, value)
    if kind == "class":
        if name == "__new__":
            return Builtin("object.__new__")
        found = member(m, value, name)
        if kind_of(found) in ("classmethod", "staticmethod"):
            inner = m.read(found)[0]
            return inner if found.kind == "staticmethod" else m.new("method", [inner, value])
        return refuse(f".{name}") if found is UNSET else found
    if (getter := library_of(m).natives.get(f"{kind}.{name}.get")) is not None:
        return getter(m, value)
    if (function := _method(m, value, name)) is None:
        refuse(f".{name} of {described(value)}")
    return m.new("method", [function, value])


def _absent(m: State, value: Box, name: str) -> Value:
    m.known(m.read(value).get(foreign.OTHER_FIELDS))
    is_special = any(
        hook(m, value, flag) is True for flag in ("__tuple__", "__list__", "__mixin__")
    )
    return refuse(f".{name}") if is_special else throw(AttributeError)


def _known_or_refused(m: State, name: str) -> Value:
    found = library_of(m).find(name)
    return refuse(name) if found is UNSET else found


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
    if is_unknown(found) and sure_kind(m, found) not in SCALARS:
        m.known(found)  # it may be a method
    return m.read(found)[0] if kind == "staticmethod" else found


def set_attribute(m: State, owner: Value, name: str, value: Value) -> Value:
    if type(owner) is Foreign:
        return foreign.call(m, foreign.member(owner, name), [value])
    for one in records.owners(m, owner):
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
    records.put(m, owner, name, value)
    return None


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
    if len(bases) > 1 and all(type(base) is Foreign for base in bases):
        return min(bases, key=lambda base: base.reach.value)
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


def _instantiate(
    m: State, owner: Value, arguments: tuple[Value, ...], keywords: dict[str, Value]
) -> Value:
    if (members := member(m, owner, "__members__")) is not UNSET:
        (value,) = arguments
        found = [
            one for one in m.read(members).values() if m.read(one)["value"] == exported(m, value)
        ]
        return found[0] if found else refuse("a value that its enumeration lacks")
    member(m, owner, "")  # refuses a base that could do anything
    instance = m.new("instance", {"__class__": owner})
    foreign_base(m, owner)
    if member(m, owner, "__list__") is True:
        m.write(instance)["__items__"] = m.new("list", [])
    rest = tuple_of(m, arguments), m.new("dict", keywords)
    while type(owner) is Box:
        if "__init__" in m.read(owner):
            return run(m, "_initialised", instance, m.read(owner)["__init__"], *rest)
        if "__fields__" in m.read(owner):
            return run(m, "_record", instance, *rest)
        owner = m.read(owner)["__base__"]
    if type(owner) is Foreign and (arguments or keywords):
        return called(m, owner, arguments, keywords)
    return throw(TypeError) if owner is None and (arguments or keywords) else instance


def _dataclass(m: State, owner: Value = None, /, **options: Value) -> Value:
    if options.keys() - {"frozen", "eq", "order", "repr", "slots", "unsafe_hash"}:
        refuse("an option of dataclass")
    chosen = {"eq": True, **options}
    flags = tuple_of(m, [bool(exported(m, chosen.get(name))) for name in ("frozen", "eq", "order")])
    if owner is None:
        return m.new("method", [Builtin("_dataclass"), flags])
    return _as_dataclass(m, flags, owner)


def _as_dataclass(m: State, flags: Box, owner: Box) -> Box:
    if base := foreign_base(m, owner):  # which may have fields of its own
        m.write(owner)["__base__"] = Foreign(base.name)
        return owner
    inherited = member(m, owner, "__fields__")
    names = (*(() if inherited is UNSET else inherited), *m.read(owner)["__annotated__"])
    fields = m.write(owner)
    fields["__fields__"] = tuple(dict.fromkeys(names))
    for name, flag in zip(("__frozen__", "__compares__", "__orders__"), m.read(flags), strict=True):
        if flag:
            fields[name] = True
    return owner


def _field(
    m: State,
    default: Value = UNSET,
    default_factory: Value = None,
    init: Value = True,
    **options: Value,
) -> Box:
    if options.get("compare", True) is not True or options.get("kw_only"):
        refuse("this option of a field")
    return m.new("field", [default, default_factory, m.known(init)])


def _field_of(m: State, instance: Box, name: str) -> Value:
    """Whether the field has a default, that default, its factory, and whether it is an argument."""
    found = hook(m, instance, name)
    default, factory, is_argument = (
        m.read(found) if kind_of(found) == "field" else (found, None, True)
    )
    return tuple_of(
        m, [default is not UNSET, None if default is UNSET else default, factory, is_argument]
    )


def blank_instance(m: State, owner: Value) -> Box:
    """`object.__new__`: an instance whose `__init__` has not run."""
    special = ("__tuple__", "__list__", "__members__")
    if kind_of(owner) != "class" or any(member(m, owner, name) is not UNSET for name in special):
        refuse("this use of __new__")
    foreign_base(m, owner)
    instance, names = m.new("instance", {"__class__": owner}), list[str]()
    while type(owner) is Box:  # a default of the class is no guide to what `__init__` sets
        method = m.read(owner).get("__init__")
        closure = m.read(method)[0] if kind_of(method) == "def" else method
        nodes = ast.walk(closure.meta.meta.syntax) if kind_of(closure) == "function" else ()
        names += [n.attr for n in nodes if type(n) is ast.Attribute and type(n.ctx) is ast.Store]
        names += m.read(owner).get("__fields__", ())
        owner = m.read(owner)["__base__"]
    return foreign.unfinished(m, instance, names)


def _namedtuple(m: State, name: Value, names: Value) -> Box:
    names = exported(m, names)
    names = tuple(names.replace(",", " ").split() if isinstance(names, str) else names)
    return new_class(m, m.known(name), Builtin("typing.NamedTuple"), m.new("dict", {}), names)


def namespace(m: State, /, **fields: Value) -> Box:
    return m.new("instance", {"__class__": None, **fields})


def _equality_key(m: State, card: Box) -> Hashable:
    """For an `__eq__` that only compares fields, those fields; otherwise None."""
    method = hook(m, card, "__eq__")
    names = compared_fields(method.meta.meta.syntax) if kind_of(method) == "function" else None
    if not names or any(name not in m.read(card) for name in names):
        return None
    parts = tuple(m.read(card)[name] for name in names)
    is_fixed = all(type(p) in PLAIN or hook(m, p, "__members__") is not UNSET for p in parts)
    return (Enter, m.read(card)["__class__"], parts) if is_fixed else None


NATIVES: dict[str, Operation] = {
    "_of_hidden": _of_hidden,
    "_bound": _bound,
    "object.__init__": lambda m: None,
    "object.__post_init__": lambda m: None,
    "staticmethod": lambda m, function: m.new("staticmethod", [function]),
    "classmethod": lambda m, function: m.new("classmethod", [function]),
    "property": lambda m, getter, setter=None: m.new("property", [getter, setter]),
    "property.setter": lambda m, old, setter: m.new("property", [m.read(old)[0], setter]),
    "super": lambda m, owner, instance: m.new("super", [owner, instance]),
    "abc.abstractmethod": lambda m, value: value,
    "enum.unique": lambda m, value: value,
    "typing.final": lambda m, value: value,
    "enum.auto": lambda m: Builtin("enum.auto"),
    "_set": lambda m, owner, name, value: m.write(owner).__setitem__(name, value),
    "object.__new__": blank_instance,
    "_instantiate": _instantiate,
    "dataclasses.dataclass": _dataclass,
    "_dataclass": _as_dataclass,
    "dataclasses.field": _field,
    "_field": _field_of,
    "collections.namedtuple": _namedtuple,
    "types.SimpleNamespace": namespace,
    "_equality_key": _equality_key,
}
