"""JavaScript's scopes, and questions about ESTree, which arrives as JSON."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from parlour.shuffle.languages.runtime.syntax import Locals
from parlour.shuffle.prover.machine.tree import Variable

Syntax: TypeAlias = dict[str, Any]

FUNCTIONS = ("FunctionDeclaration", "FunctionExpression")
ARROW = "ArrowFunctionExpression"
_EFFECTS = ("Call", "New", "Assignment", "Update", "Tagged", "Throw", "For", "While", "DoWhile")


class Binding(NamedTuple):
    variable: Variable
    constant: bool = False
    ready_at: int = 0  # the offset before which a `let` cannot be assigned


@dataclass
class Routine:
    """What the scopes of one function share."""

    is_async: bool = False
    locals: list[Variable] = field(default_factory=list)
    targets: list[tuple[set[str], object, object]] = field(default_factory=list)
    """Each enclosing statement that can be left: its labels, and where break and continue go."""


class Scope(Locals):
    def __init__(self, outer: "Scope | None", routine: Routine | None = None) -> None:
        self.outer = outer
        self.routine: Routine = routine or (outer.routine if outer else Routine())
        self.locals = self.routine.locals
        self.bindings: dict[str, Binding] = {}

    def declare(self, name: str, constant: bool = False, ready_at: int = 0) -> Variable:
        self.bindings[name] = Binding(self.temporary(name), constant, ready_at)
        return self.bindings[name].variable

    def find(self, name: str) -> Binding | None:
        scope: Scope | None = self
        while scope and name not in scope.bindings:
            scope = scope.outer
        return scope.bindings[name] if scope else None


def nodes_in(roots: Iterable[Syntax | None], outside: Iterable[str] = ()) -> Iterator[Syntax]:
    """The nodes and all below them, without looking inside nodes of the types `outside`."""
    pending: list[Any] = list(roots)
    while pending:
        node = pending.pop()
        if type(node) is list:
            pending += node
        elif type(node) is dict and "type" in node:
            yield node
            if node["type"] not in outside:
                pending += node.values()


def bound_by(node: Syntax | None) -> list[str]:
    """The names that a pattern or a declaration binds."""
    match node:
        case {"type": "Identifier", "name": name}:
            return [name]
        case {"declarations": parts} | {"properties": parts} | {"elements": parts}:
            return [name for part in parts for name in bound_by(part)]
        case {"id": inner} | {"left": inner} | {"argument": inner} | {"value": dict(inner)}:
            return bound_by(inner)
    return []


def var_names(body: Iterable[Syntax]) -> list[str]:
    nodes = nodes_in(body, (*FUNCTIONS, ARROW, "StaticBlock"))
    return [name for node in nodes if node.get("kind") == "var" for name in bound_by(node)]


def assigned_names(nodes: Iterable[Syntax]) -> set[str]:
    """All names that are assigned, other than where they are declared."""
    names: set[str] = set()
    for node in nodes:
        if node["type"] in ("AssignmentExpression", "ForInStatement", "ForOfStatement"):
            names.update(bound_by(node["left"]))
        elif node["type"] == "UpdateExpression":
            names.update(bound_by(node["argument"]))
    return names


def static_key(node: Syntax) -> str | None:
    """The name after a dot, or of a property that is not computed."""
    key = node.get("property") or node["key"]
    if node["computed"] or key["type"] == "Literal":
        return None
    return ("#" if key["type"] == "PrivateIdentifier" else "") + str(key["name"])


def path_of(node: Syntax) -> str | None:
    """`Array.prototype.shuffle` as text, or None if the node is more than names and dots."""
    if node["type"] != "MemberExpression":
        return node["name"] if node["type"] == "Identifier" else None
    owner, key = path_of(node["object"]), static_key(node)
    return owner and key and f"{owner}.{key}"


def only_reads(function: Syntax) -> bool:
    """Whether it neither calls nor assigns."""
    inside = nodes_in([*function["params"], function["body"]], FUNCTIONS)
    return not any(n["type"].startswith(_EFFECTS) or n.get("operator") == "delete" for n in inside)
