"""Which variable a name means, and what a module's text says of it as a whole."""

import ast
import builtins
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from parlour.shuffle.languages.python.lowering.values import throw
from parlour.shuffle.languages.runtime.syntax import Locals
from parlour.shuffle.languages.runtime.values import Foreign, Reach, refuse
from parlour.shuffle.languages.runtime.world import library_of
from parlour.shuffle.prover.machine.code import checked
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.tree import Variable
from parlour.shuffle.prover.machine.values import UNSET, Box, Value

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


@dataclass
class Scope(Locals):
    """A function, a comprehension or a class body. Their variables all live in `locals`."""

    parent: "Scope | None" = None
    names: dict[str, Variable] = field(default_factory=dict)
    globals: frozenset[str] = frozenset()
    namespace: Variable | None = None  # the dict of a class body
    owner: tuple[str, Variable] | None = None  # the enclosing class
    first: Variable | None = None  # the parameter that super() means

    def find(self, name: str) -> Variable | None:
        """None for a global."""
        scope: Scope | None = self
        while scope and name not in scope.globals:
            if name in scope.names:
                return scope.names[name]
            scope = scope.parent
        return None


def own_nodes(body: Sequence[ast.stmt | ast.expr]) -> Iterator[ast.AST]:
    """All the nodes that run in this scope itself."""
    pending: list[Any] = list(body)
    while pending:
        yield (node := pending.pop())
        if isinstance(node, _FUNCTIONS):
            pending += filter(None, [*node.args.defaults, *node.args.kw_defaults])
            pending += getattr(node, "decorator_list", [])
        elif isinstance(node, ast.ClassDef):
            pending += (*node.bases, *node.decorator_list)
        elif isinstance(node, ast.comprehension):
            pending += (node.iter, *node.ifs)
        else:
            pending += ast.iter_child_nodes(node)


def bound_in(nodes: list[ast.AST]) -> list[str]:
    names = []
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store() | ast.Del()):
                names.append(name)
            case ast.alias(name, alias):
                names.append(alias or name.partition(".")[0])
            case _ if isinstance(defined := getattr(node, "name", None), str):
                names.append(defined)
    return list(dict.fromkeys(names))


def get_global(m: State, namespace: Box, name: str) -> Value:
    value = m.read(namespace).get(name, UNSET)
    if value is not UNSET:
        return checked(m, value, name)
    is_starred = "*" in m.read(namespace)  # a missing module may have had any name
    if is_starred and name in ("rand", "swap"):
        return Foreign(name, Reach.ABSENT)
    value = namespace.meta.get(name, UNSET)
    if value is UNSET and hasattr(builtins, name):
        value = UNSET if name.startswith("_") else library_of(m).find(name)
        return Foreign(name) if value is UNSET else value
    if value is UNSET and name.startswith("__"):
        refuse(name)
    if value is not UNSET:
        return value
    # The real top level went on, so the name was supplied, or the statement was skipped.
    is_missing = is_starred or (m.loading and not is_caught(m))
    return Foreign(name, Reach.ABSENT) if is_missing else throw(NameError)


def is_caught(m: State) -> bool:
    return any(frame.code.handlers[frame.pc] for frame in m.frames)


def set_global(m: State, namespace: Box, name: str, value: Value) -> Value:
    m.write(namespace)[name] = value
    return value


_HARMLESS_CALLS = {"print", "str", "repr", "len", "isinstance", "hash", "int", "format", "type"}
_HARMLESS_METHODS = {"format", "join", "upper", "lower", "title", "capitalize", "index", "get"}


def sort_functions(tree: ast.Module) -> tuple[set[str], set[str]]:
    """The names of the methods that plainly neither draw nor change anything, and of the rest."""
    functions = [n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef)]
    rebound = set(bound_in(list(ast.walk(tree)))) | {
        node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)
    }
    calls, methods = _HARMLESS_CALLS - rebound, _HARMLESS_METHODS - {f.name for f in functions}
    busy = set()
    for function in functions:
        # A deck's `show` may call its cards': if any `show` is busy, the name is.
        passes_on = function.name.startswith(("show", "print", "display", "to_str", "toString"))
        allowed = methods | {function.name} if passes_on else methods
        if not all(_is_harmless(n, calls, allowed) for s in function.body for n in ast.walk(s)):
            busy.add(function.name)
    # A member that is assigned, and not defined, could be any function.
    for owner in (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)):
        assigned = bound_in([n for s in owner.body if isinstance(s, ast.Assign) for n in s.targets])
        busy |= {name for name in assigned if name.startswith("__")}
    for function in functions:
        if (
            function.name in busy
            and function.decorator_list
            and "property" in ast.dump(function.decorator_list[0])
        ):
            busy |= {"__str__", "__lt__"}  # any other method may read it
    return {function.name for function in functions} - busy, busy


def _is_harmless(node: ast.AST, calls: set[str], methods: set[str]) -> bool:
    match node:
        case ast.Call(ast.Name(name)):
            return name in calls
        case ast.Call(ast.Attribute(attr=name)):
            return name in methods
        case (
            ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del())
        ):
            return False
    return not isinstance(node, ast.Call | ast.Global | ast.Nonlocal | ast.AugAssign | ast.Raise)


@lru_cache(64)
def compared_fields(function: ast.AST | None) -> tuple[str, ...] | None:
    """The fields of an `__eq__` that is just `self.a == other.a and self.b == other.b`."""
    match function:
        case ast.FunctionDef("__eq__", ast.arguments(args=[one, other]), [*_, ast.Return(test)]):
            sides = {one.arg, other.arg}
            if not all(
                isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant)
                for s in function.body[:-1]
            ):
                return None
        case _:
            return None
    names: list[str] = []
    for part in (
        test.values if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) else [test]
    ):
        match part:
            case ast.Compare(left, [ast.Eq()], [right]):
                pairs = zip(
                    getattr(left, "elts", [left]), getattr(right, "elts", [right]), strict=False
                )
                if type(left) is not type(right) or len(getattr(left, "elts", ())) != len(
                    getattr(right, "elts", ())
                ):
                    return None
            case _:
                return None
        for pair in pairs:
            match pair:
                case ast.Attribute(ast.Name(a), name), ast.Attribute(ast.Name(b), same) if {
                    a,
                    b,
                } == sides and name == same:
                    names.append(name)
                case _:
                    return None
    return tuple(names)
