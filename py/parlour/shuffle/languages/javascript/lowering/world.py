"""JavaScript's quirks, as the runtime asks for them, and its one table of modelled names."""

import math
import pkgutil
from collections.abc import Iterable, Sequence
from functools import cache, partial

from parlour.shuffle.languages.javascript.lowering.calls import signature_of
from parlour.shuffle.languages.javascript.lowering.footprints import footprint_of
from parlour.shuffle.languages.javascript.lowering.generators import RANDOM
from parlour.shuffle.languages.javascript.lowering.globals import Globals, Surroundings
from parlour.shuffle.languages.javascript.lowering.lowering import Lowering
from parlour.shuffle.languages.javascript.lowering.natives import NATIVES
from parlour.shuffle.languages.javascript.lowering.objects import ITEMS, UNLISTED
from parlour.shuffle.languages.javascript.lowering.scopes import (
    Scope,
    Syntax,
    only_reads,
    path_of,
    static_key,
)
from parlour.shuffle.languages.javascript.lowering.values import EXACT, NAMESPACES
from parlour.shuffle.languages.runtime.unknowns import is_hidden
from parlour.shuffle.languages.runtime.values import Builtin
from parlour.shuffle.languages.runtime.world import Footprint, Library, World
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.tree import Function
from parlour.shuffle.prover.machine.values import Box, Value

_CONSTANTS: dict[str, Value] = {
    "NaN": math.nan,
    "Infinity": math.inf,
    "Math.PI": math.pi,
    "Number.MAX_SAFE_INTEGER": EXACT - 1,
    "Number.EPSILON": 2**-52,
    **{name: Builtin(name) for name in (*NAMESPACES, "Object", "lodash", "underscore", "require")},
}
_CONVERSIONS = ("toString", "valueOf", "toJSON")
_IMPLICIT = (*_CONVERSIONS, "prototype", "constructor")


@cache
def library_source() -> str:
    """The built-ins that are written in JavaScript."""
    return (pkgutil.get_data(__package__, "library.js") or b"").decode()


def library_from(tree: Syntax) -> Library:
    def lowered(function: Syntax) -> Function:
        globals_ = Globals(library, [], Surroundings())
        return Lowering(globals_, Scope(None)).closure(function, "method")

    entries = tree["body"][0]["declaration"]["declarations"][0]["init"]["properties"]
    written = {
        e["key"].get("name") or e["key"]["value"]: partial(lowered, e["value"]) for e in entries
    }
    natives = {**NATIVES, **RANDOM}
    makers = (name.removeprefix("new ") for name in (*natives, *written) if name.startswith("new "))
    library = Library(natives, {**_CONSTANTS, **{name: Builtin(name) for name in makers}}, written)
    return library


class JavaScriptWorld(World):
    def __init__(self, library: Library, nodes: Sequence[Syntax]) -> None:
        super().__init__(library)
        self.quiet = not any(map(_may_act_unasked, nodes))

    def parts(self, m: State, box: Box) -> Iterable[Value] | None:
        """Of anything whose getters and conversions neither call nor assign."""
        if type(data := m.read(box)) is not dict:
            return () if box.kind in ("function", "generator") else data
        for key, value in data.items():
            if key in _CONVERSIONS or (type(key) is tuple and key[0] == "get"):
                signature = None if is_hidden(value) else signature_of(m, value)
                if signature is None or not signature.only_reads:
                    return None
        return list(data.values())

    def is_definition(self, m: State, box: Box) -> bool:
        is_prototype = type(m.held(box)) is dict and UNLISTED in m.read(box)
        return is_prototype or box.kind in ("function", "callable")

    def footprint(self, function: Function) -> Footprint | None:
        syntax = function.meta and function.meta.syntax
        return footprint_of(syntax) if syntax else None

    def is_field(self, key: object) -> bool:
        return key is ITEMS or (type(key) is str and key not in _IMPLICIT)


def _may_act_unasked(node: Syntax) -> bool:
    """Whether it defines a getter or a conversion that may do more than read."""
    place = node.get("left", {}) if node["type"] == "AssignmentExpression" else node
    if "computed" not in place or node["type"] == "MemberExpression":
        return False
    value = node.get("right") or node.get("value") or {}
    if node.get("kind") != "get" and static_key(place) not in _CONVERSIONS:
        return "Symbol" in (path_of(place.get("key") or place["property"]) or "")
    return "params" not in value or not only_reads(value)
