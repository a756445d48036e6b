"""Shows that nothing which outlives a call can be changed by one."""

import ast
from collections.abc import Iterator, Mapping
from types import CodeType, FunctionType
from typing import Any

from parlour.shuffle.proof.doubt import Doubt
from parlour.shuffle.proof.screening import bound_by, is_special
from parlour.shuffle.proof.stand_ins import Module, SeededRandom
from parlour.shuffle.proof.vocabulary import SPECIAL_METHODS
from parlour.shuffle.sources.program import FILENAME

SCALARS = (int, float, str, bytes, range, type(None))

_READERS = ("enumerate", "len", "list", "max", "min", "sorted", "sum", "tuple")


def require_no_memory(tree: ast.Module, namespace: Mapping[str, Any], lent: list[object]) -> None:
    """Every global that a function mentions is unchangeable, or is a table that is only read.

    `lent` holds the lab's own objects, which need no check.
    """
    harmless = {id(value) for value in lent}
    mentioned = _mentioned_by_functions(tree) - {"deck"}  # every run is given a new deck
    wiped = declared_global(tree)
    for name, value in namespace.items():
        if is_special(name) or name in wiped or not (name in mentioned or callable(value)):
            continue
        if _is_fixed(value, harmless):
            continue
        if not (_is_table(value, harmless) and _is_only_read(name, tree)):
            raise Doubt(f"{name} can keep something from one call to the next")


def declared_global(tree: ast.Module) -> set[str]:
    """Names that are wiped before each run, so that a run can read only what it wrote itself."""
    return {name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names}


def _functions(tree: ast.Module) -> Iterator[ast.AST]:
    return (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.Lambda))


def _mentioned_by_functions(tree: ast.Module) -> set[str]:
    parts = (part for function in _functions(tree) for part in ast.walk(function))
    return {part.id for part in parts if isinstance(part, ast.Name)}


def _is_fixed(value: object, harmless: set[int]) -> bool:
    if id(value) in harmless or isinstance(value, (*SCALARS, Module, SeededRandom)):
        return True
    parts = _parts(value)
    harmless.add(id(value))  # while its parts are looked at, which may lead back to it
    if parts is not None and all(_is_fixed(part, harmless) for part in parts):
        return True
    harmless.discard(id(value))
    return False


def _parts(value: object) -> list[object] | None:
    """What an unchangeable value holds; None for any other."""
    if isinstance(value, tuple):
        return list(value)
    if type(value).__module__ == "typing":
        return []
    if isinstance(value, staticmethod):
        return [value.__func__]
    if isinstance(value, property):
        return [value.fget, value.fset, value.fdel]
    if isinstance(value, type):
        return [part for name, part in vars(value).items() if _is_written_member(name, part)]
    if isinstance(value, FunctionType) and not value.__closure__:
        return [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
    return None


def _is_written_member(name: str, value: object) -> bool:
    """Python and `dataclass` add special members of their own, which the code cannot name."""
    if not is_special(name):
        return True
    code: CodeType | None = getattr(value, "__code__", None)
    return name in SPECIAL_METHODS and code is not None and code.co_filename == FILENAME


def _is_table(value: object, harmless: set[int]) -> bool:
    if type(value) is dict:
        value = list(value.items())
    return type(value) is list and all(_is_fixed(item, harmless) for item in value)


def _is_only_read(name: str, tree: ast.Module) -> bool:
    parts = [part for function in _functions(tree) for part in ast.walk(function)]
    rebound = {bound_by(node) for node in ast.walk(tree)}
    read = {_read_by(part, rebound) for part in parts}
    return all(part in read for part in parts if isinstance(part, ast.Name) and part.id == name)


def _read_by(node: ast.AST, rebound: set[str | None]) -> ast.AST | None:
    match node:
        case ast.Subscript(table, ctx=ast.Load()) | ast.For(iter=table):
            return table
        case ast.comprehension(iter=table) | ast.Compare(comparators=[table]):
            return table
        case ast.Call(ast.Name(reader), [table]) if reader in _READERS and reader not in rebound:
            return table
    return None
