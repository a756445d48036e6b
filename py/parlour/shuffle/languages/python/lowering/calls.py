"""Calling: binding arguments to parameters."""

import ast
import builtins
from dataclasses import dataclass
from typing import NoReturn

from parlour.shuffle.languages.python.lowering.values import (
    SCALARS,
    Error,
    Lazy,
    described,
    hook,
    items,
    native,
    throw,
    tuple_of,
)
from parlour.shuffle.languages.runtime import foreign
from parlour.shuffle.languages.runtime.values import Builtin, Foreign, refuse
from parlour.shuffle.languages.runtime.world import library_of
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import UNSET, Box, Enter, Marker, Value

COMPUTED = Marker("COMPUTED")  # a default that is kept in the function's box


@dataclass(frozen=True, eq=False)
class Signature:
    """A function's parameters are `names`, then *args and **kwargs if it has them."""

    names: tuple[str, ...] = ()
    positional: int = 0
    only_positional: int = 0
    defaults: tuple[tuple[str, Value], ...] = ()
    has_rest: bool = False
    has_keywords: bool = False
    is_async: bool = False
    syntax: ast.AST | None = None  # if it is the program's own


@dataclass(frozen=True)
class Keywords:
    """Ends a call's arguments, and names the last few."""

    names: tuple[str, ...]


def error_named(name: str) -> type[BaseException] | None:
    kind = getattr(builtins, name, None)
    return kind if isinstance(kind, type) and issubclass(kind, BaseException) else None


def run(m: State, name: str, *arguments: Value) -> Enter:
    """Enter a function of the prelude."""
    return _entered(m, library_of(m).closure(m, name), (), arguments, {})


def call(m: State, function: Value, *arguments: Value) -> Value:
    if not (arguments and type(arguments[-1]) is Keywords):
        return called(m, function, arguments, {})
    names = arguments[-1].names
    first = len(arguments) - 1 - len(names)
    return called(
        m, function, arguments[:first], dict(zip(names, arguments[first:-1], strict=True))
    )


def call_spread(m: State, function: Value, arguments: Box, keywords: Box) -> Value:
    return called(m, function, tuple(items(m, arguments)), dict(m.read(keywords)))


def call_awaited(m: State, function: Value, *arguments: Value) -> Value:
    """A coroutine that is awaited at once is an ordinary call."""
    inner = function
    if type(function) is Foreign:
        return call(m, function, *arguments)
    while type(inner) is Box and inner.kind in ("method", "def"):
        inner = m.read(inner)[0]
    if type(inner) is not Box or inner.kind != "function" or not inner.meta.meta.is_async:
        refuse("await")
    m.search.world.awaiting = True
    try:
        return call(m, function, *arguments)
    finally:
        m.search.world.awaiting = False


def called(
    m: State, function: Value, arguments: tuple[Value, ...], keywords: dict[str, Value]
) -> Value:
    function = m.known(function)
    if type(function) is Builtin:
        return _builtin(m, function, arguments, keywords)
    if type(function) is Foreign:
        native(m, "print", *arguments)  # as it may do
        return foreign.call(m, function, [*arguments, *keywords.values()])
    kind = function.kind if type(function) is Box else None
    if kind == "function":
        return _entered(m, function, (), arguments, keywords)
    if kind == "def":
        closure, *defaults = m.read(function)
        return _entered(m, m.known(closure), tuple(defaults), arguments, keywords)
    if kind == "method":  # a partial too
        inner, *first = m.read(function)
        return called(m, inner, (*first, *arguments), keywords)
    if kind == "class":
        return native(m, "_instantiate", function, arguments, keywords)
    if (method := hook(m, function, "__call__")) is not UNSET:
        return called(m, native(m, "_bound", method, function), arguments, keywords)
    if type(function) in SCALARS or kind in ("list", "dict", "tuple"):
        throw(TypeError)
    refuse(f"{described(function)} as a function")


def evaluated(m: State, function: Value, *arguments: Value) -> Value:
    """The value of a special method, from inside an operation."""
    value = called(m, function, arguments, {})
    return m.evaluate(value) if type(value) is Enter else value


def _builtin(
    m: State, function: Builtin, arguments: tuple[Value, ...], keywords: dict[str, Value]
) -> Value:
    name = function.name
    if meaning := library_of(m).natives.get(name):
        try:
            return meaning(m, *arguments, **keywords)
        except Lazy as lazy:
            places = [place for place, value in enumerate(arguments) if value is lazy.value]
            if len(places) != 1:
                raise
            rest = m.new("list", list(arguments)), m.new("dict", keywords)
            return run(m, "_with_list", function, places[0], *rest)
    if name in library_of(m).written:
        return _entered(m, library_of(m).closure(m, name), (), arguments, keywords)
    if kind := error_named(name):
        return Error(kind)
    refuse(name)


def _entered(
    m: State,
    closure: Box,
    computed: tuple[Value, ...],
    arguments: tuple[Value, ...],
    keywords: dict[str, Value],
) -> Enter:
    signature: Signature = closure.meta.meta
    names, count = signature.names, signature.positional
    if signature.is_async and not m.search.world.awaiting:
        refuse("a coroutine that is not awaited at once")
    if len(arguments) == count == len(closure.meta.parameters) and not keywords:
        return Enter(closure, arguments)
    if len(arguments) > count and not signature.has_rest:
        _misfit(closure)
    given, extra = dict(zip(names[:count], arguments, strict=False)), {}
    for name, value in keywords.items():
        if name not in names[signature.only_positional :]:
            extra[name] = value
        elif name in given:
            _misfit(closure)
        else:
            given[name] = value
    kept = iter(computed)
    for name, default in signature.defaults:
        given.setdefault(name, next(kept) if default is COMPUTED else default)
    if len(given) < len(names) or (extra and not signature.has_keywords):
        _misfit(closure)
    values = [given[name] for name in names]
    values += [tuple_of(m, arguments[count:])] if signature.has_rest else []
    values += [m.new("dict", extra)] if signature.has_keywords else []
    return Enter(closure, values)


def _misfit(closure: Box) -> NoReturn:
    """The real built-in may take arguments that the prelude's does not."""
    if closure.meta.meta.syntax is None:
        refuse(f"these arguments of {closure.meta.name.rpartition('__')[2]}")
    throw(TypeError)
