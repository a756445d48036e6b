"""Expressions, evaluated blind."""

import ast
import operator
from collections.abc import Callable, Iterator
from typing import Any

from parlour.shuffle.proof.blind.state import State
from parlour.shuffle.proof.blind.values import (
    HIDDEN,
    Bound,
    Class,
    Function,
    Instance,
    Lazy,
    Scope,
    UnknowableError,
    drawn_from,
    is_data,
    is_known,
    items_of,
    one_of,
    require,
    stored,
    truth,
)
from parlour.shuffle.proof.vocabulary import METHODS

_COMPREHENSION = "<comprehension>"  # marks a scope in which := would write elsewhere
_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Invert: operator.invert,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.In: lambda a, b: a in b,
    ast.NotIn: lambda a, b: a not in b,
}


def operate(op: ast.AST, *operands: Any) -> Any:
    joins = isinstance(op, ast.Add | ast.Mult) and all(
        isinstance(operand, list | tuple | int) for operand in operands
    )
    if joins or is_known(operands):
        return _OPERATORS[type(op)](*operands)
    return drawn_from(*operands)


def _compare(op: ast.cmpop, left: Any, right: Any) -> Any:
    if left is HIDDEN or right is HIDDEN:
        require(is_data((left, right)))
        return HIDDEN
    if isinstance(op, ast.Is | ast.IsNot):
        require(right is None)  # which equal numbers are one object is Python's own affair
    elif not is_known((left, right)):
        require(is_data((left, right)))
        return HIDDEN
    return _OPERATORS[type(op)](left, right)


class Expressions:
    """The half of the interpreter that yields values; `statements` adds calls and assignment."""

    state: State

    def call(self, function: Any, arguments: list[Any], options: dict[str, Any]) -> Any:
        raise NotImplementedError

    def assign(self, target: ast.expr, value: Any, scope: Scope) -> None:
        raise NotImplementedError

    def value(self, node: ast.expr | None, scope: Scope) -> Any:
        return None if node is None else stored(self.source(node, scope))

    def source(self, node: ast.expr, scope: Scope) -> Any:
        """A value, or an iterator that is about to be used up."""
        self.state.work()
        match node:
            case ast.Constant(constant):
                return constant
            case ast.Name(name):
                return scope.find(name)
            case ast.BinOp(left, op, right):
                return operate(op, self.value(left, scope), self.value(right, scope))
            case ast.UnaryOp(ast.Not(), operand):
                holds = truth(self.value(operand, scope))
                return HIDDEN if holds is HIDDEN else not holds
            case ast.UnaryOp(op, operand):
                return operate(op, self.value(operand, scope))
            case ast.Subscript(container, key):
                return self.state.item(self.value(container, scope), self.value(key, scope))
            case ast.Slice(lower, upper, step):
                return slice(*(self.value(part, scope) for part in (lower, upper, step)))
            case ast.Attribute(owner, name):
                return attribute(self.value(owner, scope), name)
            case ast.Call(function, arguments, keywords):
                require(all(keyword.arg for keyword in keywords))
                callee, given = self.value(function, scope), self._spread(arguments, scope)
                options = {str(k.arg): self.value(k.value, scope) for k in keywords}
                return self.call(callee, given, options)
            case ast.Lambda():
                return self.function(node, scope)
            case ast.NamedExpr(target, inner):
                require(_COMPREHENSION not in scope.names)
                self.assign(target, result := self.value(inner, scope), scope)
                return result
            case ast.IfExp() | ast.BoolOp() | ast.Compare():
                return self._choice(node, scope)
        return self._display(node, scope)

    def function(self, node: ast.FunctionDef | ast.Lambda, scope: Scope) -> Function:
        given = node.args
        require(not (given.vararg or given.kwarg))
        ordered = [*given.posonlyargs, *given.args]
        pairs = [
            *zip(ordered[len(ordered) - len(given.defaults) :], given.defaults, strict=True),
            *zip(given.kwonlyargs, given.kw_defaults, strict=True),
        ]
        defaults = {name.arg: self.value(default, scope) for name, default in pairs if default}
        return Function(node, defaults, scope)

    def _spread(self, nodes: list[ast.expr], scope: Scope) -> list[Any]:
        values: list[Any] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                values.extend(items_of(self.source(node.value, scope)))
            else:
                values.append(self.source(node, scope))
        return values

    def _choice(self, node: ast.IfExp | ast.BoolOp | ast.Compare, scope: Scope) -> Any:
        """Expressions that evaluate only some of their parts."""
        if isinstance(node, ast.Compare):
            return self._until(False, self._comparisons(node, scope))
        if isinstance(node, ast.BoolOp):
            parts = (self.value(part, scope) for part in node.values)
            return self._until(isinstance(node.op, ast.Or), parts)
        holds = truth(self.value(node.test, scope))
        if holds is not HIDDEN:
            return self.value(node.body if holds else node.orelse, scope)
        with self.state.branch():
            return one_of(self.value(node.body, scope), self.value(node.orelse, scope))

    def _until(self, stop: bool, parts: Iterator[Any]) -> Any:
        for part in parts:
            if part is HIDDEN:
                with self.state.branch():
                    return one_of(*parts)
            if bool(part) is stop:
                break
        return part

    def _comparisons(self, node: ast.Compare, scope: Scope) -> Iterator[Any]:
        left = self.value(node.left, scope)
        for op, operand in zip(node.ops, node.comparators, strict=True):
            right = self.value(operand, scope)
            yield _compare(op, left, right)
            left = right

    def _display(self, node: ast.expr, scope: Scope) -> Any:
        match node:
            case ast.List(parts):
                return list(map(stored, self._spread(parts, scope)))
            case ast.Tuple(parts):
                return tuple(map(stored, self._spread(parts, scope)))
            case ast.Dict([], []):
                return {}
            case ast.ListComp(part, loops):
                return [self.value(part, inner) for inner in self._turns(loops, scope)]
            case ast.GeneratorExp(part, loops):
                return Lazy(self.value(part, inner) for inner in self._turns(loops, scope))
            case ast.DictComp(key, part, loops):
                turns = self._turns(loops, scope)
                table = {self.value(key, inner): self.value(part, inner) for inner in turns}
                require(is_known(list(table)))
                return table
            case ast.JoinedStr(parts):
                require(is_data([self.value(part, scope) for part in parts]))
                return HIDDEN
            case ast.FormattedValue(part, _, spec):
                return self.value(part, scope), self.value(spec, scope)
        raise UnknowableError

    def _turns(self, loops: list[ast.comprehension], scope: Scope) -> Iterator[Scope]:
        """A comprehension's scope, once for each item. As in Python, its first source is eager."""
        first = iter(items_of(self.source(loops[0].iter, scope)))
        return self._nested(loops, first, Scope({_COMPREHENSION: True}, scope))

    def _nested(
        self, loops: list[ast.comprehension], items: Iterator[Any], scope: Scope
    ) -> Iterator[Scope]:
        loop, *inner = loops
        for item in items:
            self.assign(loop.target, item, scope)
            if not all(self.value(test, scope) for test in loop.ifs):  # HIDDEN refuses
                continue
            if inner:
                more = iter(items_of(self.source(inner[0].iter, scope)))
                yield from self._nested(inner, more, scope)
            else:
                yield scope


def attribute(owner: Any, name: str) -> Any:
    if isinstance(owner, Scope):  # a module
        return owner.find(name)
    if isinstance(owner, Class):
        return owner.members[name]
    if not isinstance(owner, Instance):
        require(name in METHODS)  # anything else may be a plain value, such as range.stop
        return Bound(owner, name)
    if name in owner.fields:
        return owner.fields[name]
    member = owner.kind.members[name]
    return Bound(owner, member) if isinstance(member, Function) else member
