"""Python's quirks, as the runtime asks for them, and the state that outlives a call."""

import ast
from collections.abc import Iterable
from typing import Any

from parlour.shuffle.languages.python.lowering.footprints import footprint_of
from parlour.shuffle.languages.python.lowering.generators import SHARED
from parlour.shuffle.languages.python.lowering.names import LIBRARY
from parlour.shuffle.languages.python.lowering.scopes import sort_functions
from parlour.shuffle.languages.runtime.world import Footprint, World
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.tree import Function
from parlour.shuffle.prover.machine.values import Box, Value
from parlour.shuffle.prover.search.loaded import LOAD_EPOCH

_MAKERS = {"__init__", "__post_init__"}
_DEFINITIONS = ("function", "def", "class", "property", "classmethod", "staticmethod")


class PythonWorld(World):
    """`harmless` and `busy` sort the names of the program's functions: see `sort_functions`."""

    def __init__(self, tree: ast.Module, given: dict[str, Value]) -> None:
        super().__init__(LIBRARY)
        self.harmless: set[str] = set()
        self.busy: set[str] = set()
        self.awaiting = False
        self._at_first: dict[Box, Any] = {}
        self.dealt = self._lasting("cell", [None], "deck")
        self.generators = {n: self._lasting(kind, [None], source) for n, kind, source in SHARED}
        self.globals = self.namespace(tree, given)

    def namespace(self, tree: ast.Module, given: dict[str, Value]) -> Box:
        """The globals of a module, whose functions now count as part of the program."""
        harmless, busy = sort_functions(tree)
        self.harmless |= harmless
        self.busy |= busy
        self.quiet = not self.busy & {"__str__", "__repr__", "__format__", "__bool__", "__len__"}
        return self._lasting("instance", {"__class__": None}, given)

    def _lasting(self, kind: str, data: Any, meta: Any) -> Box:
        box = Box(kind, data, meta, None, LOAD_EPOCH - 1)
        self._at_first[box] = data
        return box

    def reset(self, m: State) -> None:
        """The top level may be run again, with a statement left out."""
        for box, data in self._at_first.items():
            m.replace(box, data.copy())

    def namespaces(self, m: State) -> Box:
        return m.new("list", [box for box in self._at_first if box.kind == "instance"])

    def parts(self, m: State, box: Box) -> Iterable[Value] | None:
        """Of a tuple, or of a card whose special methods can do nothing."""
        if box.kind != "instance":
            return m.read(box) if box.kind in ("tuple", "bytes") else None
        owner = m.read(box)["__class__"]
        while type(owner) is Box:
            if any(n.startswith("__") and n in self.busy - _MAKERS for n in m.read(owner)):
                return None
            owner = m.read(owner)["__base__"]
        return [value for name, value in m.read(box).items() if name != "__class__"]

    def is_definition(self, m: State, box: Box) -> bool:
        is_module = box.kind == "instance" and box.meta is not None
        return box.kind in _DEFINITIONS or is_module

    def footprint(self, function: Function) -> Footprint | None:
        syntax = function.meta.syntax
        return footprint_of(syntax, is_function=True) if syntax else None

    def is_field(self, key: object) -> bool:
        return (
            not (isinstance(key, str) and key.startswith("__") and key.endswith("__"))
            or key == "__items__"
        )
