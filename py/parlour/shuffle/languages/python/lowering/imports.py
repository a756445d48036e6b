"""What an import gives: a modelled module, a neighbouring file, or something foreign."""

import ast
import sys
from importlib.util import resolve_name
from pathlib import Path
from typing import TYPE_CHECKING

from parlour.errors import InputError
from parlour.shuffle.languages.python.engine.module import parse
from parlour.shuffle.languages.python.engine.ownership import is_own_module
from parlour.shuffle.languages.python.lowering.calls import Signature, known_name
from parlour.shuffle.languages.python.lowering.classes import get_attribute
from parlour.shuffle.languages.python.lowering.library import MODULES
from parlour.shuffle.languages.python.lowering.scopes import Scope
from parlour.shuffle.languages.python.lowering.statements import Statements
from parlour.shuffle.languages.python.lowering.values import Foreign, refuse, throw
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.tree import Block, Const, Function, Node
from parlour.shuffle.prover.machine.values import UNSET, Box, Enter, Value
from parlour.text import decode

if TYPE_CHECKING:
    from parlour.shuffle.languages.python.lowering.subject import World

_MOST_NEIGHBOURS = 20


def dotted_value(name: str) -> Value:
    found = MODULES.get(name) or known_name(name)
    return Foreign(name) if found is UNSET else found


class Imports:
    """The real top level has run, so `sys.modules` shows what each import found."""

    def __init__(self, world: "World", package: str) -> None:
        self._world = world
        self._packages: dict[Box | None, str] = {world.globals: package}
        self._neighbours: dict[str, tuple[Box, list[Function]]] = {}

    def lowered(self, code: Statements, node: ast.Import | ast.ImportFrom) -> Node:
        if isinstance(node, ast.Import):
            return Block([self._whole(code, alias) for alias in node.names])
        name = "." * node.level + (node.module or "")
        package = self._packages[code.namespace]
        name = (
            resolve_name(name, package)
            if package and package.count(".") >= node.level - 1
            else name
        )
        parts = [self._loading(code, name)]
        for alias in node.names:
            if alias.name == "*":
                parts += [self._member(code, name, each, each) for each in _public(name)]
            else:
                parts.append(self._member(code, name, alias.name, alias.asname or alias.name))
        return Block(parts)

    def _whole(self, code: Statements, alias: ast.alias) -> Node:
        name = alias.name if alias.asname else alias.name.partition(".")[0]
        loading = self._loading(code, alias.name)
        return Block([loading, code.store_name(alias.asname or name, Const(self._module(name)))])

    def _module(self, name: str) -> Value:
        if name in self._neighbours:
            return self._neighbours[name][0]
        return (
            Foreign(name)
            if is_own_module(name)
            else dotted_value(name)
            if name in MODULES
            else Foreign(name)
        )

    def _member(self, code: Statements, module: str, name: str, alias: str) -> Node:
        if f"{module}.{name}" in sys.modules and is_own_module(f"{module}.{name}"):
            loading = self._loading(code, f"{module}.{name}")
            return Block([loading, code.store_name(alias, Const(self._module(f"{module}.{name}")))])
        return code.store_name(alias, code.op(get_attribute, self._module(module), name))

    def _loading(self, code: Statements, name: str) -> Node:
        if name not in sys.modules:
            return code.op(_absent, name)
        if is_own_module(name) and name not in self._neighbours:
            self._add_neighbour(name)
        if name not in self._neighbours:
            return Const(None)
        return code.op(_run_once, *self._neighbours[name][:1], _Later(self._neighbours[name][1]))

    def _add_neighbour(self, name: str) -> None:
        module = sys.modules[name]
        if len(self._neighbours) == _MOST_NEIGHBOURS:
            return
        try:
            tree = parse(decode(Path(str(module.__file__)).read_bytes()))
        except (OSError, InputError):
            return
        namespace = self._world.namespace(tree, {"__name__": name})
        self._neighbours[name], self._packages[namespace] = (
            (namespace, body := []),
            module.__package__ or "",
        )
        code = Statements(namespace, False, Scope(None, []), self._world)
        body.append(Function(name, [], code.scope.locals, code.block(tree.body), Signature()))


class _Later:
    """A module's body, which a circular import names before it is lowered."""

    def __init__(self, body: list[Function]) -> None:
        self.body = body


def _run_once(m: State, namespace: Box, later: _Later) -> Value:
    if "__loaded__" in m.read(namespace):
        return None
    m.write(namespace)["__loaded__"] = True
    return Enter(m.function(later.body[0]))


def _absent(m: State, name: str) -> None:
    """A function may import a module that the real code has not needed yet."""
    if name not in MODULES or name.startswith("numpy"):
        throw(ImportError) if m.loading else refuse(name)


def _public(name: str) -> list[str]:
    module = sys.modules.get(name)
    names = [each for each in vars(module) if not each.startswith("_")] if module else []
    return list(getattr(module, "__all__", names))
