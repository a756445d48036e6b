"""Lowers Python's expressions, and the targets of its assignments."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from parlour.shuffle.languages.python.lowering import calls, containers, operators, prelude, texts
from parlour.shuffle.languages.python.lowering.classes import get_attribute, set_attribute
from parlour.shuffle.languages.python.lowering.scopes import Scope, bound_in, get_global, set_global
from parlour.shuffle.languages.python.lowering.values import SCALARS, tuple_of
from parlour.shuffle.languages.runtime import lists
from parlour.shuffle.languages.runtime.syntax import new_box, new_record
from parlour.shuffle.languages.runtime.unknowns import joined
from parlour.shuffle.languages.runtime.values import Builtin, Foreign
from parlour.shuffle.languages.runtime.world import Library
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.tree import (
    Block,
    Const,
    Declare,
    Function,
    Get,
    If,
    Node,
    Op,
    Set,
    Variable,
    Yield,
    unsupported,
)
from parlour.shuffle.prover.machine.values import UNSET, Box, Value

NOTHING = Const(None)
SIGNS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.USub: "neg",
    ast.UAdd: "pos",
    ast.Invert: "invert",
    ast.MatMult: "@",
}


def _tuple(m: State, *parts: Value) -> Value:
    return tuple_of(m, parts)


def _part(m: State, box: Box, index: int) -> Value:
    return m.read(box)[index]


def _lacks(m: State, namespace: Box, name: str) -> bool:
    return name not in m.read(namespace)


class Expressions:
    """`namespace` holds the globals. The prelude has none, and only the user's file has lines."""

    def __init__(
        self, library: Library, namespace: Box | None = None, has_lines: bool = False
    ) -> None:
        self.library, self.namespace, self.has_lines = library, namespace, has_lines
        self.scope, self.line = Scope([]), 0

    def function(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> Node:
        raise NotImplementedError

    def op(self, function: Callable[..., Any], *arguments: Any) -> Op:
        nodes = [a if isinstance(a, Node) else Const(a) for a in arguments]
        return Op(function, nodes, self.line, call=function is calls.call)

    def refusal(self, what: str) -> Node:
        return unsupported(Foreign(what).why, self.line)

    @contextmanager
    def at(self, node: ast.AST) -> Iterator[None]:
        outer = self.line
        self.line = getattr(node, "lineno", outer) if self.has_lines else 0
        yield
        self.line = outer

    @contextmanager
    def within(self, scope: Scope) -> Iterator[Scope]:
        outer, self.scope = self.scope, scope
        try:
            yield scope
        finally:
            self.scope = outer

    def test(self, node: ast.expr) -> Node:
        match node:
            case ast.BoolOp(operator, [first, *rest]):
                others = self.test(ast.BoolOp(operator, rest) if rest[1:] else rest[0])
                is_and = isinstance(operator, ast.And)
                return If(
                    self.test(first), *((others, Const(False)) if is_and else (Const(True), others))
                )
            case ast.Constant(bool(value)):
                return Const(value)
        with self.at(node):
            return self.op(operators.truth, self.value(node))

    def value(self, node: ast.expr | None) -> Node:
        if node is None:
            return NOTHING
        with self.at(node):
            return self._value(node)

    def _value(self, node: ast.expr) -> Node:
        op, value = self.op, self.value
        match node:
            case ast.Constant(constant):
                return Const(constant if type(constant) in SCALARS else Foreign(repr(constant)))
            case ast.Name(name):
                return self.load(name)
            case ast.Attribute(owner, name):
                return op(get_attribute, value(owner), self.mangled(name))
            case ast.Subscript(owner, ast.Slice(start, stop, step)):
                return op(containers.get_slice, *map(value, (owner, start, stop, step)))
            case ast.Subscript(owner, index):
                return op(containers.get_item, value(owner), value(index))
            case ast.BinOp(left, operator, right):
                return op(operators.binary, SIGNS[type(operator)], value(left), value(right))
            case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
                return Const(-number)
            case ast.UnaryOp(ast.Not(), operand):
                return op(operators.negated, value(operand))
            case ast.UnaryOp(sign, operand):
                return op(operators.unary, SIGNS[type(sign)], value(operand))
            case ast.BoolOp(kind, [first, *rest]):
                parts = value(first), value(ast.BoolOp(kind, rest) if rest[1:] else rest[0])
                is_and = isinstance(kind, ast.And)
                return self.scope.short_circuit(operators.truth, is_and, *parts, self.line)
            case ast.Compare(left, relations, rights):
                return self._comparison(value(left), relations, rights)
            case ast.IfExp(test, then, otherwise):
                return If(self.test(test), value(then), value(otherwise))
            case ast.NamedExpr(ast.Name(name), assigned):
                keep, again = self.scope.kept(value(assigned))
                return Block([self.store_name(name, keep), again])
            case ast.Call():
                return self._call(node, calls.call)
            case ast.Await(ast.Call() as call):
                return self._call(call, calls.call_awaited)
            case ast.Lambda():
                return self.function(node)
            case ast.Tuple(parts) if not _has_star(parts):
                return op(_tuple, *map(value, parts))
            case ast.Tuple(parts) | ast.Set(parts):
                return op(calls.call, Builtin(type(node).__name__.lower()), self._list(parts))
            case ast.List(parts):
                return self._list(parts)
            case ast.Dict(keys, values):
                lowered = [None if key is None else value(key) for key in keys]
                return self._dict(list(zip(lowered, values, strict=True)))
            case ast.ListComp() | ast.SetComp() | ast.DictComp():
                return self._comprehension(node)
            case ast.GeneratorExp():
                return self._generator(node)
            case ast.JoinedStr(parts):
                return op(joined, *map(value, parts))
            case ast.FormattedValue(inner, conversion, spec):
                letter = {ord("r"): "r", ord("s"): "s", -1: ""}.get(conversion, "a")
                return op(texts.text, letter, value(inner), value(spec) if spec else "")
            case ast.Yield(given):
                return Yield(value(given))
            case ast.YieldFrom(source):
                return Block(
                    [self.each(self.iterator(source), Yield), Const(Foreign("yield from"))]
                )
        return self.refusal(f"the syntax {type(node).__name__}")

    def mangled(self, name: str) -> str:
        is_private = self.scope.owner and name.startswith("__") and not name.endswith("__")
        return (
            f"_{self.scope.owner[0].lstrip('_')}{name}" if self.scope.owner and is_private else name
        )

    def load(self, name: str) -> Node:
        name = self.mangled(name)
        if variable := self.scope.find(name):
            outer: Node = Get(variable)
        elif self.namespace is None:
            found = self.library.find(prelude.dotted(name))
            assert found is not UNSET, name
            outer = Const(found)
        else:
            outer = self.op(get_global, self.namespace, name)
        if body := self.scope.namespace:
            inner = self.op(containers.get_item, Get(body), name)
            return If(self.op(_lacks, Get(body), name), outer, inner)
        return outer

    def store_name(self, name: str, value: Node) -> Node:
        name = self.mangled(name)
        if body := self.scope.namespace:
            return self.op(set_global, Get(body), name, value)
        if variable := self.scope.find(name):
            return Set(variable, value)
        return self.op(set_global, self.namespace, name, value)

    def store(self, target: ast.expr, value: Node) -> Node:
        """The value is worked out before any part of the target is."""
        if isinstance(target, ast.Name):
            return self.store_name(target.id, value)
        keep, again = self.scope.kept(value)
        match target:
            case ast.Attribute(owner, name):
                done: Node = self.op(set_attribute, self.value(owner), self.mangled(name), again)
            case ast.Subscript(owner, ast.Slice(start, stop, step)):
                place = map(self.value, (owner, start, stop, step))
                done = self.op(containers.set_slice, *place, self.op(containers.listed, again))
            case ast.Subscript(owner, index):
                done = self.op(containers.set_item, self.value(owner), self.value(index), again)
            case ast.Tuple(parts) | ast.List(parts):
                star = next((i for i, p in enumerate(parts) if isinstance(p, ast.Starred)), None)
                whole = self.op(
                    containers.unpacked, self.op(containers.listed, again), len(parts), star
                )
                unpack, unpacked = self.scope.kept(whole)
                targets = (part.value if isinstance(part, ast.Starred) else part for part in parts)
                stores = (self.store(t, self.op(_part, unpacked, i)) for i, t in enumerate(targets))
                done = Block([unpack, *stores])
            case _:
                done = self.refusal("this assignment")
        return Block([keep, done])

    def iterator(self, source: ast.expr) -> Node:
        with self.at(source):
            return self.op(containers.iterator, self.value(source))

    def each(self, iterator: Node, body: Callable[[Node], Node]) -> Node:
        return self.scope.each(iterator, body, self.line, containers.next_item)

    def _comparison(self, left: Node, relations: list[ast.cmpop], rights: list[ast.expr]) -> Node:
        keep, again = (
            self.scope.kept(self.value(rights[0]))
            if rights[1:]
            else (self.value(rights[0]), NOTHING)
        )
        relation = relations[0]
        if isinstance(relation, ast.Is | ast.IsNot):
            result = self.op(operators.identical, left, keep)
        elif isinstance(relation, ast.In | ast.NotIn):
            result = self.op(operators.contains, left, keep)
        else:
            result = self.op(operators.compare, SIGNS[type(relation)], left, keep)
        if isinstance(relation, ast.IsNot | ast.NotIn):
            result = self.op(operators.negated, result)
        if not rights[1:]:
            return result
        first, outcome = self.scope.kept(result)
        rest = self._comparison(again, relations[1:], rights[1:])
        return If(self.op(operators.truth, first), rest, outcome)

    def _list(self, parts: Sequence[ast.expr]) -> Node:
        if not _has_star(parts):
            return self.op(new_box, "list", *map(self.value, parts))
        make, box = self.scope.kept(self.op(new_box, "list"))
        adds = (
            self.op(containers.extend, box, self.value(part.value))
            if isinstance(part, ast.Starred)
            else self.op(lists.append, box, self.value(part))
            for part in parts
        )
        return Block([make, *adds, box])

    def _dict(self, entries: Sequence[tuple[Node | None, ast.expr]]) -> Node:
        make, box = self.scope.kept(self.op(new_record, "dict"))
        adds = (
            self.op(containers.set_item, box, key, self.value(value))
            if key
            else self.op(containers.update, box, self.value(value))
            for key, value in entries
        )
        return Block([make, *adds, box])

    def _call(self, node: ast.Call, call: Callable[..., Value]) -> Node:
        function, owner = self.value(node.func), self.scope.owner
        match node:
            case ast.Call(ast.Name("super"), [], []) if owner and self.scope.first:
                return self.op(call, function, Get(owner[1]), Get(self.scope.first))
        if _has_star(node.args) or any(keyword.arg is None for keyword in node.keywords):
            if call is not calls.call:
                return self.refusal("await")
            entries = [(Const(k.arg) if k.arg else None, k.value) for k in node.keywords]
            return self.op(calls.call_spread, function, self._list(node.args), self._dict(entries))
        arguments: list[Any] = [
            *map(self.value, node.args),
            *(self.value(k.value) for k in node.keywords),
        ]
        if node.keywords:
            arguments.append(calls.Keywords(tuple(str(keyword.arg) for keyword in node.keywords)))
        return self.op(call, function, *arguments)

    def _clauses(
        self, clauses: list[ast.comprehension], first: Node, body: Callable[[], Node]
    ) -> Node:
        clause = clauses[0]

        def turn(item: Node) -> Node:
            store = self.store(clause.target, item)
            inner = (
                self._clauses(clauses[1:], self.iterator(clauses[1].iter), body)
                if clauses[1:]
                else body()
            )
            for condition in reversed(clause.ifs):
                inner = If(self.test(condition), inner, NOTHING)
            return Block([store, inner])

        return self.refusal("async for") if clause.is_async else self.each(first, turn)

    def _inner_scope(self, clauses: list[ast.comprehension], homes: list[Variable]) -> Scope:
        scope = Scope(homes, self.scope, owner=self.scope.owner)
        names = bound_in([part for clause in clauses for part in ast.walk(clause.target)])
        scope.names = {self.mangled(name): scope.temporary(name) for name in names}
        return scope

    def _comprehension(self, node: ast.ListComp | ast.SetComp | ast.DictComp) -> Node:
        kind = type(node).__name__.removesuffix("Comp").lower()
        start, first = self.scope.kept(self.iterator(node.generators[0].iter))
        make, box = self.scope.kept(self.op(new_box if kind == "list" else new_record, kind))

        def add() -> Node:
            if isinstance(node, ast.DictComp):
                return self.op(
                    containers.set_item, box, self.value(node.key), self.value(node.value)
                )
            return self.op(
                lists.append if kind == "list" else containers.add, box, self.value(node.elt)
            )

        with self.within(self._inner_scope(node.generators, self.scope.locals)) as scope:
            fresh = map(Declare, scope.names.values())
            return Block([start, make, *fresh, self._clauses(node.generators, first, add), box])

    def _generator(self, node: ast.GeneratorExp) -> Node:
        first, source = self.iterator(node.generators[0].iter), Variable("")
        with self.within(self._inner_scope(node.generators, [])) as scope:
            body = self._clauses(node.generators, Get(source), lambda: Yield(self.value(node.elt)))
        signature = calls.Signature(("",), 1, syntax=node if self.namespace else None)
        function = Function("a generator", [source], scope.locals, body, signature, generator=True)
        return self.op(calls.call, function, first)


def _has_star(parts: Sequence[ast.expr]) -> bool:
    return any(isinstance(part, ast.Starred) for part in parts)
