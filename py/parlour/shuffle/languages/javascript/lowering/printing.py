"""Whether turning a value into text, or reading from it, could run the program's own code."""

from parlour.shuffle.languages.javascript.lowering.calls import signature_of
from parlour.shuffle.languages.javascript.lowering.values import Opaque, stop
from parlour.shuffle.prover.machine import symbols
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import Box, Hidden, Symbol, Unknown, Value

_CONVERSIONS = ("toString", "valueOf", "toJSON")


def is_inert(m: State, start: Value) -> bool:
    """No getter or conversion that can be reached from the value calls or assigns anything."""
    pending, met = [start], set[Box]()
    while pending:
        value = pending.pop()
        if type(value) is Symbol:
            pending += symbols.possible(m, value.support)
        elif (type(value) is Unknown and not value.inert) or (
            type(value) is Opaque and not value.text
        ):
            return False
        elif (
            type(value) is Box and value not in met and value.kind not in ("function", "generator")
        ):
            met.add(value)
            if type(data := m.held(value)) is Unknown:
                return False
            m.spend(len(data))
            if type(data) is dict and not all(_only_reads(m, *entry) for entry in data.items()):
                return False
            pending += data.values() if type(data) is dict else data
    return True


def _only_reads(m: State, key: object, value: Value) -> bool:
    if key not in _CONVERSIONS and not (type(key) is tuple and key[0] == "get"):
        return True
    signature = None if isinstance(value, Hidden) else signature_of(m, value)
    return signature is not None and signature.only_reads


def printable(m: State, value: Value) -> Value:
    """The value, which is about to become text."""
    if type(value) in (Box, Symbol) and not is_inert(m, value):
        stop("turning an object into text may run its code")
    return value
