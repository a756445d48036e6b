"""Sets that keep one order from run to run. Python orders texts by a hash that it salts anew."""

import ast
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any, cast

from parlour.shuffle.languages.python.engine.ownership import is_own_module

_MAKER = "__steady_set__"
_MAKE_A_SET = ("copy", "union", "intersection", "difference", "symmetric_difference")
_OPERATORS = ("or", "and", "sub", "xor", "ror", "rand", "rsub", "rxor")


class _Steady(type):
    def __instancecheck__(cls, value: object) -> bool:
        is_ours = not is_own_module(cls.__module__)
        return isinstance(value, cls.__mro__[1]) if is_ours else super().__instancecheck__(value)


def _has_fixed_hash(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_has_fixed_hash, value))
    return type(value) in (int, float, bool)


def _steady(base: Any) -> type:
    def ordered(items: Any) -> Iterator[Any]:
        found = list(base.__iter__(items))
        return iter(found if _has_fixed_hash(tuple(found)) else sorted(found, key=repr))

    def pop(items: Any) -> Any:
        if not items:
            raise KeyError("pop from an empty set")
        items.remove(first := next(iter(items)))
        return first

    def keeping(method: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *given: r if (r := method(*given)) is NotImplemented else kind(r)

    names = (*_MAKE_A_SET, *(f"__{operator}__" for operator in _OPERATORS))
    members = {name: keeping(getattr(base, name)) for name in names}
    members |= {"__iter__": ordered, "__repr__": lambda items: repr(base(items))}
    kind = _Steady(base.__name__, (base,), members | ({"pop": pop} if base is set else {}))
    return kind


STEADY_SETS = {"set": _steady(set), "frozenset": _steady(frozenset)}
STEADY_SETS[_MAKER] = STEADY_SETS["set"]


def with_steady_sets(statement: ast.stmt) -> ast.stmt:
    """The statement, or a copy in which `{a, b}` makes a steady set."""
    if not any(isinstance(node, ast.Set | ast.SetComp) for node in ast.walk(statement)):
        return statement
    return cast("ast.stmt", ast.fix_missing_locations(_Displays().visit(deepcopy(statement))))


class _Displays(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST:
        node = self.generic_visit(node)
        if not isinstance(node, ast.Set | ast.SetComp):
            return node
        return ast.copy_location(ast.Call(ast.Name(_MAKER, ast.Load()), [node], []), node)
