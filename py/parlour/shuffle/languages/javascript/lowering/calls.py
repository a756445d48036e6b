"""Calls, of the program's own functions and of built-ins."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from parlour.shuffle.languages.javascript.lowering.values import UNDEFINED, described
from parlour.shuffle.languages.runtime import foreign
from parlour.shuffle.languages.runtime.unknowns import is_hidden
from parlour.shuffle.languages.runtime.values import Builtin, Foreign, refuse, seen, stop
from parlour.shuffle.languages.runtime.world import library_of
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import Box, Enter, Marker, Value

CODE = Marker("code")  # the key under which a callable keeps its closure

_NO_THIS = Foreign("`this` outside any object")


class Signature(NamedTuple):
    """A function's `meta`. Its parameters are `this`, the named ones, the rest, and `arguments`."""

    named: int
    has_rest: bool
    has_arguments: bool
    kind: str  # "function", "method", "arrow" or "class"
    is_async: bool
    only_reads: bool  # it neither calls nor assigns
    syntax: dict[str, Any] | None  # if it is the program's own


def signature_of(m: State, function: Value) -> Signature | None:
    """None for anything but a function of the program's own."""
    if type(function := m.known(function)) is not Box or function.kind != "callable":
        return None
    signature: Signature = m.known(m.read(function)[CODE]).meta.meta
    return signature


def enter(
    m: State, function: Value, this: Value, arguments: Sequence[Value], how: str = "call"
) -> Enter:
    """`how` is "call", "await" or "new".

    An async function is modelled only when its caller waits for it, so that nothing interleaves.
    """
    signature = signature_of(m, function)
    if signature is None:
        stop(f"{described(seen(m.known(function)))} is called")
    if signature.is_async and how != "await":
        stop("an async function is called without await")
    if signature.kind != "function" and (signature.kind == "class") != (how == "new"):
        stop("a class is called without new, or something else with it")
    if type(this) is not Box and not is_hidden(this):
        this = _NO_THIS
    return _bound(m, m.known(m.read(m.known(function))[CODE]), this, arguments)


def _bound(m: State, closure: Box, this: Value, arguments: Sequence[Value]) -> Enter:
    named, has_rest, has_arguments, *_ = closure.meta.meta
    values = [this, *arguments[:named], *[UNDEFINED] * (named - len(arguments))]
    if has_rest:
        values.append(m.new("array", list(arguments[named:])))
    if has_arguments:
        values.append(m.new("arguments", list(arguments)))
    return Enter(closure, values)


def call(m: State, how: str, function: Value, this: Value, *arguments: Value) -> Value:
    """`how` is "call", "await", or "new" for a constructor whose object has been made."""
    function = m.known(function)
    if type(function) is Foreign:
        result = foreign.call(m, function, arguments)
        return UNDEFINED if how == "new" else result
    if type(function) is not Builtin:
        return enter(m, function, this, arguments, how)
    if how == "new":
        call_builtin(m, f"super {function.name}", this, *arguments)
        return UNDEFINED
    return call_builtin(m, function.name, this, *arguments)


def call_builtin(m: State, name: str, this: Value, *arguments: Value) -> Value:
    library = library_of(m)
    if name in library.natives:
        return library.natives[name](m, this, *arguments)
    if name not in library.written:
        refuse(name)
    return _bound(m, library.closure(m, name), this, arguments)
