"""Reads the code for anything that could be a second source of randomness, or a memory."""

import ast
import random
from collections.abc import Iterator
from types import GeneratorType

from parlour.shuffle.proof.doubt import Doubt
from parlour.shuffle.proof.vocabulary import (
    BUILTINS,
    CATCHABLE,
    METHODS,
    MODULES,
    SPECIAL_METHODS,
)
from parlour.shuffle.sources.syntax import hint_of, words

TEXT_MAKERS = words("format repr str")

_GIVEN = words("__name__ deck rand swap")
_SYNTAX = words("""
    AnnAssign Assert Assign Attribute AugAssign BinOp BoolOp Break Call ClassDef Compare Constant
    Continue Delete Dict DictComp ExceptHandler Expr For FormattedValue FunctionDef GeneratorExp If
    IfExp Import ImportFrom JoinedStr Lambda List ListComp Match MatchAs MatchOr MatchSequence
    MatchSingleton MatchValue Name NamedExpr Nonlocal Pass Raise Return Set SetComp Slice Starred
    Subscript Try Tuple TypeVar UnaryOp While Yield YieldFrom alias arg keyword
""")
_UNSURE = "which the prover cannot vouch for"


def screen(tree: ast.Module) -> None:
    """Raise Doubt at the first thing that is not known to be harmless."""
    nodes = list(ast.walk(tree))
    faults = [*_syntax_faults(nodes), *_name_faults(nodes), *_attribute_faults(nodes)]
    if faults:
        line, reason = min(faults)
        raise Doubt(reason, line)


def _syntax_faults(nodes: list[ast.AST]) -> Iterator[tuple[int, str]]:
    for node in nodes:
        if (line := getattr(node, "lineno", None)) and (fault := _syntax_fault(node)):
            yield line, fault


def _syntax_fault(node: ast.AST) -> str | None:
    name = bound_by(node) or ""
    if is_special(name) and not (isinstance(node, ast.FunctionDef) and name in SPECIAL_METHODS):
        return _unknown([name])
    match node:
        case ast.Global(names):
            return _unknown([f"global {name}" for name in names if _is_given(name)])
        case ast.Import(aliases):
            return _unknown([alias.name for alias in aliases if alias.name not in MODULES])
        case ast.ImportFrom(module, aliases, level):
            known = MODULES.get("." * level + (module or ""), frozenset())
            return _unknown([f"{module}.{a.name}" for a in aliases if a.name not in known])
        case ast.ExceptHandler(caught) if not _names_its_errors(caught):
            return "this handler can catch errors that depend on the machine"
        case ast.Try(finalbody=[_, *_]):
            return _unknown(["finally"])
        case ast.ClassDef(bases=bases, keywords=keywords) if bases or keywords:
            return _unknown(["inheritance"])
        case ast.AugAssign(op=ast.Mod(), target=target) if not isinstance(target, ast.Name):
            return _unknown(["%= on an item"])
    kind = type(node).__name__
    return None if kind in _SYNTAX else _unknown([f"the syntax {kind}"])


def _is_given(name: str) -> bool:
    return name in BUILTINS or name in _GIVEN or is_special(name)


def _unknown(things: list[str]) -> str | None:
    return f"the code uses {things[0]}, {_UNSURE}" if things else None


def _names_its_errors(caught: ast.expr | None) -> bool:
    errors = caught.elts if isinstance(caught, ast.Tuple) else [caught]
    return all(isinstance(error, ast.Name) and error.id in CATCHABLE for error in errors)


def is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _name_faults(nodes: list[ast.AST]) -> Iterator[tuple[int, str]]:
    bound = {name for node in nodes if (name := bound_by(node)) and not is_special(name)}
    known = bound | BUILTINS | _GIVEN
    guarded = {part for node in nodes for part in _guarded_parts(node)}
    for node in nodes:
        if isinstance(node, ast.Name):
            if node.id not in known:
                yield node.lineno, f"the code uses {node.id}, {_UNSURE}"
            elif node.id in TEXT_MAKERS and node not in guarded:
                yield node.lineno, f"{node.id} is passed on, and could spell out an address"


def bound_by(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name):
            return name
        case ast.alias(module, alias):
            return alias or module.partition(".")[0]
    return getattr(node, "name", None)


def _guarded_parts(node: ast.AST) -> Iterator[ast.AST]:
    """Where `str` and its like are called in plain sight, or only name a type."""
    match node:
        case ast.Call(ast.Name("isinstance"), [_, types]):
            yield from ast.walk(types)
        case ast.Call(function):
            yield function
        case _ if hint := hint_of(node):
            yield from ast.walk(hint)


def _attribute_faults(nodes: list[ast.AST]) -> Iterator[tuple[int, str]]:
    known = METHODS.union(*MODULES.values()) | _own_attributes(nodes)
    formats = {node.func for node in nodes if isinstance(node, ast.Call) and is_format(node)}
    for node in nodes:
        if isinstance(node, ast.Attribute) and node not in formats:
            if node.attr not in known:
                yield node.lineno, f"the code uses .{node.attr}, {_UNSURE}"
            elif not isinstance(node.ctx, ast.Load) and not _is_on_self(node):
                yield node.lineno, f".{node.attr} can be kept from one call to the next"


def _own_attributes(nodes: list[ast.AST]) -> set[str]:
    """Those of the code's own classes, unless the name also opens a door on something else."""
    members = [part for node in nodes if isinstance(node, ast.ClassDef) for part in ast.walk(node)]
    names = {name for member in members if (name := bound_by(member))}
    names |= {node.attr for node in members if isinstance(node, ast.Attribute)}
    doors = {"format", "format_map", *dir(type), "mro", *dir(GeneratorType), *dir(random.Random)}
    return {name for name in names - doors if not is_special(name)}


def _is_on_self(node: ast.Attribute) -> bool:
    return isinstance(node.value, ast.Name) and node.value.id == "self"


def is_format(node: ast.Call) -> bool:
    """`"...".format(...)` with no field that could walk to an attribute."""
    match node.func:
        case ast.Attribute(ast.Constant(str(text)), "format"):
            return "." not in text
    return False
