"""Calls of the program's own functions."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.shuffle.languages.javascript.lowering.values import (
    UNDEFINED,
    Opaque,
    described,
    seen,
    stop,
)
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import Box, Enter, Hidden, Marker, Value

CODE = Marker("code")  # the key under which a callable keeps its closure

_NO_THIS = Opaque("it uses `this` outside any object")


class Signature(NamedTuple):
    """A function's `meta`. Its parameters are `this`, the named ones, the rest, and `arguments`."""

    named: int
    has_rest: bool
    has_arguments: bool
    kind: str  # "function", "method", "arrow" or "class"
    is_async: bool
    only_reads: bool  # it neither calls nor assigns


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
    if type(this) is not Box and not isinstance(this, Hidden):
        this = _NO_THIS
    return bound(m, m.known(m.read(m.known(function))[CODE]), this, arguments)


def bound(m: State, closure: Box, this: Value, arguments: Sequence[Value]) -> Enter:
    named, has_rest, has_arguments, *_ = closure.meta.meta
    values = [this, *arguments[:named], *[UNDEFINED] * (named - len(arguments))]
    if has_rest:
        values.append(m.new("array", list(arguments[named:])))
    if has_arguments:
        values.append(m.new("arguments", list(arguments)))
    return Enter(closure, values)
