"""Calling: binding arguments to parameters, and finding what a known name means."""

import builtins
from dataclasses import dataclass
from functools import cache

from parlour.shuffle.languages.python.lowering import prelude
from parlour.shuffle.languages.python.lowering.values import (
    CONSTANTS,
    NATIVES,
    SCALARS,
    Builtin,
    Error,
    Foreign,
    Lazy,
    described,
    hook,
    items,
    refuse,
    throw,
    tuple_of,
)
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.tree import Function
from parlour.shuffle.prover.machine.values import UNSET, Box, Enter, Marker, Unknown, Value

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


@dataclass(frozen=True)
class Keywords:
    """Ends a call's arguments, and names the last few."""

    names: tuple[str, ...]


def known_name(name: str) -> Value:
    """The meaning of a dotted name, or UNSET."""
    if name in CONSTANTS:
        return CONSTANTS[name]
    if name in NATIVES or prelude.has(name) or error_named(name):
        return Builtin(name)
    return UNSET


def error_named(name: str) -> type[BaseException] | None:
    kind = getattr(builtins, name, None)
    return kind if isinstance(kind, type) and issubclass(kind, BaseException) else None


@cache
def _written(name: str) -> Function:
    from parlour.shuffle.languages.python.lowering.statements import library_function

    return library_function(prelude.definition(name))


def run(m: State, name: str, *arguments: Value) -> Enter:
    """Enter a function of the prelude."""
    return _entered(m, m.function(_written(name)), (), arguments, {})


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
        return _foreign(m, function, [*arguments, *keywords.values()])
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
        return NATIVES["_instantiate"](m, function, arguments, keywords)
    if (method := hook(m, function, "__call__")) is not UNSET:
        return called(m, NATIVES["_bound"](m, method, function), arguments, keywords)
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
    if meaning := NATIVES.get(name):
        try:
            return meaning(m, *arguments, **keywords)
        except Lazy as lazy:
            places = [place for place, value in enumerate(arguments) if value is lazy.value]
            if len(places) != 1:
                raise
            rest = m.new("list", list(arguments)), m.new("dict", keywords)
            return run(m, "_with_list", function, places[0], *rest)
    if prelude.has(name):
        return _entered(m, m.function(_written(name)), (), arguments, keywords)
    if kind := error_named(name):
        return Error(kind)
    refuse(name)


def _foreign(m: State, function: Foreign, arguments: list[Value]) -> Value:
    """While loading, such a call is let pass if it is given nothing of the code's to change."""
    is_harmless = all(type(value) in (*SCALARS, tuple, Foreign) for value in arguments)
    if function.name.startswith("logging.") and function.name.endswith(_LOG_METHODS):
        return NATIVES["print"](m, *arguments)
    if function.name == "logging.getLogger" or (m.loading and is_harmless):
        return Foreign(f"{function.name}()")
    refuse(function.name)


_LOG_METHODS = (".debug", ".info", ".warning", ".error")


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
        throw(TypeError)
    given, extra = dict(zip(names[:count], arguments, strict=False)), {}
    for name, value in keywords.items():
        if name not in names[signature.only_positional :]:
            extra[name] = value
        elif name in given:
            throw(TypeError)
        else:
            given[name] = value
    kept = iter(computed)
    for name, default in signature.defaults:
        given.setdefault(name, next(kept) if default is COMPUTED else default)
    if len(given) < len(names) or (extra and not signature.has_keywords):
        throw(TypeError)
    values = [given[name] for name in names]
    values += [tuple_of(m, arguments[count:])] if signature.has_rest else []
    values += [m.new("dict", extra)] if signature.has_keywords else []
    return Enter(closure, values)


def some_text(why: str = "it uses text that is not modelled", origin: object = None) -> Unknown:
    return Unknown(why, origin, kind=str)
