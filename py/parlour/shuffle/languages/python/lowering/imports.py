"""A Python program's modules: its own, its neighbours, modelled ones and foreign ones."""

import ast
import sys
from importlib.util import resolve_name
from pathlib import Path

from parlour.errors import InputError
from parlour.shuffle.languages.python.engine.module import parse
from parlour.shuffle.languages.python.engine.ownership import is_own_module
from parlour.shuffle.languages.python.lowering.calls import Signature
from parlour.shuffle.languages.python.lowering.classes import get_attribute, unmodelled
from parlour.shuffle.languages.python.lowering.library import MODULES
from parlour.shuffle.languages.python.lowering.names import LIBRARY
from parlour.shuffle.languages.python.lowering.scopes import is_caught
from parlour.shuffle.languages.python.lowering.statements import Statements
from parlour.shuffle.languages.python.lowering.values import throw
from parlour.shuffle.languages.python.lowering.world import PythonWorld
from parlour.shuffle.languages.runtime import foreign
from parlour.shuffle.languages.runtime.values import Foreign, Reach, refuse
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.tree import Block, Const, Function, Node
from parlour.shuffle.prover.machine.values import UNSET, Box, Enter, Value
from parlour.text import decode

_MOST_NEIGHBOURS = 20


def dotted_value(name: str) -> Value:
    found = MODULES.get(name) or LIBRARY.find(name)
    return unmodelled(name) if found is UNSET else found


class Imports:
    """The real top level has run, so `sys.modules` shows what each import found."""

    def __init__(self, world: PythonWorld, package: str) -> None:
        self._world = world
        self._packages: dict[Box | None, str] = {world.globals: package}
        self._neighbours: dict[str, Box] = {}
        self._bodies: dict[Box, Function] = {}

    def lowered(self, code: Statements, node: ast.Import | ast.ImportFrom) -> Node:
        if isinstance(node, ast.Import):
            return Block([self._whole(code, alias) for alias in node.names])
        name, package = "." * node.level + (node.module or ""), self._packages[code.namespace]
        if package and package.count(".") >= node.level - 1:
            name = resolve_name(name, package)
        parts = [self._loading(code, name)]
        for alias in node.names:
            for each in _public(name) if alias.name == "*" else [alias.name]:
                parts.append(self._member(code, name, each, alias.asname or each))
        return Block(parts)

    def _whole(self, code: Statements, alias: ast.alias) -> Node:
        name = alias.name if alias.asname else alias.name.partition(".")[0]
        loading = self._loading(code, alias.name)
        return Block([loading, code.store_name(alias.asname or name, Const(self._module(name)))])

    def _module(self, name: str) -> Value:
        if name in self._neighbours:
            return self._neighbours[name]
        if _is_absent(name):
            return Foreign(name, Reach.ABSENT)
        return Foreign(name) if is_own_module(name) else MODULES.get(name) or unmodelled(name)

    def _member(self, code: Statements, module: str, name: str, alias: str) -> Node:
        if f"{module}.{name}" in sys.modules and is_own_module(f"{module}.{name}"):
            loading = self._loading(code, f"{module}.{name}")
            return Block([loading, code.store_name(alias, Const(self._module(f"{module}.{name}")))])
        return code.store_name(alias, code.op(get_attribute, self._module(module), name))

    def _loading(self, code: Statements, name: str) -> Node:
        if _is_absent(name):
            return code.op(_import_absent, name)
        if name in sys.modules and is_own_module(name) and name not in self._neighbours:
            self._add_neighbour(name)
        if name not in self._neighbours:
            return Const(None)
        return code.op(self._run_once, self._neighbours[name])

    def _add_neighbour(self, name: str) -> None:
        module = sys.modules[name]
        if len(self._neighbours) == _MOST_NEIGHBOURS:
            return
        try:
            tree = parse(decode(Path(str(module.__file__)).read_bytes()))
        except (OSError, InputError):
            return
        namespace = self._neighbours[name] = self._world.namespace(tree, {"__name__": name})
        self._packages[namespace] = module.__package__ or ""
        code = Statements(LIBRARY, namespace, False, self.lowered)
        body = code.block(tree.body)
        self._bodies[namespace] = Function(name, [], code.scope.locals, body, Signature())

    def _run_once(self, m: State, namespace: Box) -> Value:
        if "__loaded__" in m.read(namespace):
            return None
        m.write(namespace)["__loaded__"] = True
        return Enter(m.function(self._bodies[namespace]))


def _is_absent(name: str) -> bool:
    """A function may import a standard module that the real code has not needed yet."""
    return name not in sys.modules and name.partition(".")[0] not in sys.stdlib_module_names


def _import_absent(m: State, name: str) -> None:
    if not m.loading:
        refuse(name)
    if is_caught(m):
        throw(ImportError)
    foreign.assume(m, Foreign(name))


def _public(name: str) -> list[str]:
    """A missing module gives "*", which then stands for any name that is not defined."""
    if (module := sys.modules.get(name)) is None:
        return ["*"]
    return list(getattr(module, "__all__", [n for n in vars(module) if not n.startswith("_")]))
