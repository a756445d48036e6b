"""The operations that may reach a built-in which is written in JavaScript."""

from collections.abc import Callable, Sequence

from parlour.shuffle.languages.javascript.lowering.arrays import is_array, items_of, new_array
from parlour.shuffle.languages.javascript.lowering.calls import bound, enter, signature_of
from parlour.shuffle.languages.javascript.lowering.natives import NATIVES
from parlour.shuffle.languages.javascript.lowering.objects import LISTS, filled
from parlour.shuffle.languages.javascript.lowering.values import UNDEFINED, Builtin, Opaque, stop
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.tree import Function
from parlour.shuffle.prover.machine.values import Box, Value


class Runtime:
    def __init__(self, library: Callable[[str], Function | None]) -> None:
        self._library = library

    def call(self, m: State, how: str, function: Value, this: Value, *arguments: Value) -> Value:
        """`how` is "call", "await", or "new" for a constructor whose object has been made."""
        function = m.known(function)
        if type(function) is Opaque:
            return _absorbed(m, function, arguments)
        if type(function) is not Builtin:
            return enter(m, function, this, arguments, how)
        if how == "new":
            stop(f"a class extends {function.name}")
        return self._builtin(m, function.name, this, arguments)

    def apply(self, m: State, how: str, function: Value, this: Value, arguments: Value) -> Value:
        values = [filled(m, item) for item in items_of(m, arguments)]
        return self.call(m, how, function, this, *values)

    def construct(self, m: State, maker: Value, arguments: Value) -> Value:
        maker = m.known(maker)
        if type(maker) is Opaque:
            return _absorbed(m, maker, items_of(m, arguments))
        if type(maker) is Builtin:
            return self._builtin(m, f"new {maker.name}", UNDEFINED, items_of(m, arguments))
        if signature_of(m, maker) is None:
            stop("new is given no class")
        return self._builtin(m, "$construct", UNDEFINED, (maker, arguments))

    def listed(self, m: State, source: Value, whole: bool = True) -> Value:
        """A new array of what a loop over the source gives. Unless it is `whole`, an iterator
        would be left part way, which is not modelled."""
        if not whole and type(source) is not Box and is_array(m, source) is True:
            return source
        kind = source.kind if type(source := m.known(source)) is Box else None
        if kind in LISTS:
            return new_array(m, [filled(m, item) for item in m.read(source)]) if whole else source
        if not whole and kind in ("iterator", "generator"):
            stop("an iterator is unpacked")
        return self._builtin(m, "$toList", UNDEFINED, (source,))

    def _builtin(self, m: State, name: str, this: Value, arguments: Sequence[Value]) -> Value:
        if name in NATIVES:
            return NATIVES[name](m, this, *arguments)
        function = self._library(name) or stop(f"{name} is not modelled")
        return bound(m, m.function(function), this, arguments)


def _absorbed(m: State, function: Opaque, arguments: Sequence[Value]) -> Opaque:
    """Setting up an import does no harm while the code loads, if it is given nothing to change."""
    harmless = function.missing or (function.imported and all(map(_is_primitive, arguments)))
    return function if m.loading and harmless else stop(function.reason)


def _is_primitive(value: Value) -> bool:
    return type(value) in (int, float, str, bool) or value is None or value is UNDEFINED
