"""The names that a program uses without declaring them."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from parlour.shuffle.languages.javascript.lowering.names import MODULES, builtin
from parlour.shuffle.languages.javascript.lowering.scopes import Syntax, assigned_names, path_of
from parlour.shuffle.languages.javascript.lowering.values import UNDEFINED
from parlour.shuffle.languages.runtime.values import Builtin, Foreign, Reach
from parlour.shuffle.languages.runtime.world import Library
from parlour.shuffle.prover.machine.tree import Const, Get, Node, Set, Variable, unsupported
from parlour.shuffle.prover.machine.values import Value

_GLOBAL_OBJECTS = ("window", "globalThis", "self", "global")
_OF_A_PAGE = ("document", "window", "localStorage", "sessionStorage", "navigator", "alert", "$")


class Surroundings(NamedTuple):
    """What the real engine had before the code ran."""

    present: Collection[str] = ()  # its global names, and those of Array.prototype after a dot
    stand_ins: Collection[str] = ()  # global names of a web page, which are not really there
    missing: Collection[str] = ()  # modules that could not be imported


class Globals:
    """`assigned` has a variable for each global that the code makes by assigning to it, and
    `extensions` one for each method that it adds to `Array.prototype`."""

    def __init__(
        self, library: Library, nodes: Sequence[Syntax], surroundings: Surroundings
    ) -> None:
        self.library, self._surroundings = library, surroundings
        assignments = (node for node in nodes if node["type"] == "AssignmentExpression")
        paths = [(path_of(node["left"]) or "").rpartition(".") for node in assignments]
        fields = {name for owner, _, name in paths if owner in _GLOBAL_OBJECTS}
        names = assigned_names(nodes) | fields
        taken = {*surroundings.present, *surroundings.stand_ins}
        self.assigned = {name: Variable(name) for name in sorted(names - taken)}
        added = (name for owner, _, name in paths if owner == "Array.prototype")
        self.extensions = {name: Variable(name) for name in added if f".{name}" not in taken}
        on_window = (self.assigned[name] for name in sorted(fields - taken))
        self.undefined_at_first = [*self.extensions.values(), *on_window]

    def read(self, name: str, line: int) -> Node:
        if name in self.assigned:
            return Get(self.assigned[name])
        if name == "undefined":
            return Const(UNDEFINED)
        if name in self._surroundings.stand_ins:
            return Const(Foreign(name, Reach.NOTHING if name in _OF_A_PAGE else Reach.ABSENT))
        if self._surroundings.present and self.lacks(name) and (line or name[0] != "$"):
            return unsupported(f"{name} is not defined", line)
        return Const(builtin(self.library, name))

    def write(self, name: str, value: Node, line: int) -> Node:
        if name in self.assigned:
            return Set(self.assigned[name], value)
        return unsupported(f"it assigns to the global {name}", line)

    def lacks(self, name: str) -> bool:
        present, stand_ins, _ = self._surroundings
        return not (name in present or name in stand_ins or name in self.assigned)

    def variable_at(self, path: str | None) -> Variable | None:
        owner, _, name = (path or "").rpartition(".")
        if owner == "Array.prototype":
            return self.extensions.get(name)
        return self.assigned.get(name) if owner in _GLOBAL_OBJECTS else None

    def module(self, name: str) -> Value:
        missing = name in self._surroundings.missing
        if name in MODULES and not missing:
            return Builtin(MODULES[name])
        return Foreign(f'"{name}"', Reach.ABSENT if missing else Reach.ARGUMENTS)
