"""Statements and calls, run blind."""

import ast
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from parlour.shuffle.proof.blind.expressions import Expressions, attribute, operate
from parlour.shuffle.proof.blind.library import Library, Native
from parlour.shuffle.proof.blind.state import Frame, State
from parlour.shuffle.proof.blind.values import (
    HIDDEN,
    Bound,
    Class,
    Function,
    Instance,
    Scope,
    UnknowableError,
    is_data,
    items_of,
    one_of,
    require,
    stored,
    truth,
)
from parlour.shuffle.sources.syntax import has_effects, hint_of

Jump: TypeAlias = str | None  # break, continue or return, taken by every run that is here

_LOOP_JUMPS = {"break", "continue"}


class Interpreter(Expressions):
    def __init__(self, cards: int) -> None:
        self.state = State(cards)
        self._library = Library(self.state, self.call)

    def run(self, tree: ast.Module, entry: str) -> list[int]:
        require(not any(map(_acts_unseen, ast.walk(tree))))
        scope = Scope({"deck": self.state.deck.copy()}, Scope(self._library.builtins()))
        self._block(tree.body, scope)
        self.state.deck = list(range(len(self.state.deck)))
        scope.names["deck"] = self.state.deck
        shuffle = scope.find(entry)
        require(isinstance(shuffle, Function))
        takes_deck = shuffle.node.args.args or shuffle.node.args.posonlyargs
        require(is_data(self.call(shuffle, [self.state.deck] if takes_deck else [], {})))
        return self.state.ranges

    def call(self, function: Any, arguments: list[Any], options: dict[str, Any]) -> Any:
        match function:
            case Native():
                return function.run(*arguments, **options)
            case Bound(owner, Function() as method):
                return self._enter(method, [owner, *arguments], options)
            case Bound():
                return self._library.method(function, *arguments, **options)
            case Class(members):
                instance = Instance(function)
                if "__init__" in members:
                    self._enter(members["__init__"], [instance, *arguments], options)
                return instance
        require(isinstance(function, Function))
        return self._enter(function, arguments, options)

    def _enter(self, function: Function, arguments: list[Any], options: dict[str, Any]) -> Any:
        node = function.node
        names = [name.arg for name in (*node.args.posonlyargs, *node.args.args)]
        given = dict(zip(names[: len(arguments)], map(stored, arguments), strict=True))
        scope = Scope({**function.defaults, **options, **given}, function.scope)
        if isinstance(node, ast.Lambda):
            return self.value(node.body, scope)
        self.state.frames.append(Frame())
        self._block(node.body, scope)
        frame = self.state.frames.pop()
        return one_of(frame.result) if frame.maybe else frame.result

    def assign(self, target: ast.expr, value: Any, scope: Scope) -> None:
        match target:
            case ast.Name(name):
                self.state.put(scope.names, name, stored(value))
            case ast.Subscript(container, key):
                owner, place = self.value(container, scope), self.value(key, scope)
                self.state.put_item(owner, place, value if type(place) is slice else stored(value))
            case ast.Attribute(instance, name):
                self._put_attribute(self.value(instance, scope), name, value)
            case ast.Tuple(targets) | ast.List(targets):
                parts = [HIDDEN] * len(targets) if value is HIDDEN else list(items_of(value))
                for part, item in zip(targets, parts, strict=True):
                    self.assign(part, item, scope)
            case _:
                raise UnknowableError

    def _put_attribute(self, instance: Any, name: str, value: Any) -> None:
        # A write that only some runs make must not hide a member of the class.
        require(isinstance(instance, Instance))
        require(name in instance.fields or not self.state.unsure)
        self.state.put(instance.fields, name, stored(value))

    def _block(self, statements: list[ast.stmt], scope: Scope) -> Jump:
        for statement in statements:
            if jump := self._statement(statement, scope):
                return jump
        return None

    def _statement(self, node: ast.stmt, scope: Scope) -> Jump:
        self.state.work()
        match node:
            case ast.If(test, body, orelse):
                return self._if(truth(self.value(test, scope)), body, orelse, scope)
            case ast.For(orelse=[]) | ast.While(orelse=[]):
                return self._loop(node, scope)
            case ast.Break() | ast.Continue():
                return self._jump(type(node).__name__.lower())
            case ast.Return(result):
                frame, value = self.state.frames[-1], self.value(result, scope)
                frame.result = one_of(frame.result, value) if "return" in frame.maybe else value
                return self._jump("return")
        self._simple_statement(node, scope)
        return None

    def _simple_statement(self, node: ast.stmt, scope: Scope) -> None:
        match node:
            case ast.Expr(expression):
                self.value(expression, scope)
            case ast.Assign([target], expression):
                self.assign(target, self.source(expression, scope), scope)
            case ast.Assign(targets, expression):
                value = self.value(expression, scope)
                for target in targets:
                    self.assign(target, value, scope)
            case ast.AnnAssign(ast.Name() as target, _, ast.expr() as expression):
                self.assign(target, self.value(expression, scope), scope)
            case ast.AnnAssign(ast.Name(), value=None):
                pass
            case ast.AugAssign():
                self._update(node, scope)
            case ast.Delete([ast.Subscript(container, key)]):
                self.state.take(self.value(container, scope), self.value(key, scope))
            case ast.Assert(test):
                require(self.value(test, scope))
            case ast.FunctionDef(name, decorator_list=[]):
                self.state.put(scope.names, name, self.function(node, scope))
            case ast.ClassDef(name, decorator_list=[]):
                self.state.put(scope.names, name, self._class(node, scope))
            case ast.Import(aliases):
                for alias in aliases:
                    module = Scope(self._library.module(alias.name))
                    self.state.put(scope.names, alias.asname or alias.name, module)
            case ast.ImportFrom(str(name), aliases):
                for alias in aliases:
                    member = self._library.module(name)[alias.name]
                    self.state.put(scope.names, alias.asname or alias.name, member)
            case _:
                require(isinstance(node, ast.Pass))

    def _class(self, node: ast.ClassDef, scope: Scope) -> Class:
        body = Scope({}, scope)
        self._block(node.body, body)
        for member in body.names.values():
            if isinstance(member, Function) and member.scope is body:
                member.scope = scope  # a method does not see its class's names
        return Class(body.names)

    def _update(self, node: ast.AugAssign, scope: Scope) -> None:
        """`x += y`: the target's parts are evaluated once, and a list changes in place."""
        target = node.target
        if isinstance(target, ast.Name):
            self.assign(target, self._updated(scope.find(target.id), node, scope), scope)
        elif isinstance(target, ast.Attribute):
            owner = self.value(target.value, scope)
            new = self._updated(attribute(owner, target.attr), node, scope)
            self._put_attribute(owner, target.attr, new)
        else:
            owner, key = self.value(target.value, scope), self.value(target.slice, scope)
            new = self._updated(self.state.item(owner, key), node, scope)
            self.state.put_item(owner, key, new)

    def _updated(self, old: Any, node: ast.AugAssign, scope: Scope) -> Any:
        operand = self.value(node.value, scope)
        if not isinstance(old, list | dict):
            return operate(node.op, old, operand)
        require(isinstance(node.op, ast.Add))
        self.state.reshaped(old).extend(items_of(operand))
        return old

    def _jump(self, jump: str) -> Jump:
        """Once some runs have jumped away, the others' jumps are not everyone's either."""
        maybe = self.state.frames[-1].maybe
        if not maybe:
            return jump
        maybe.add(jump)
        return None

    def _if(self, holds: Any, body: list[ast.stmt], orelse: list[ast.stmt], scope: Scope) -> Jump:
        if holds is not HIDDEN:
            return self._block(body if holds else orelse, scope)
        with self.state.branch():
            for statements in (body, orelse):
                if jump := self._block(statements, scope):
                    self.state.frames[-1].maybe.add(jump)
        return None

    def _loop(self, node: ast.For | ast.While, scope: Scope) -> Jump:
        frame = self.state.frames[-1]
        outer = frame.maybe & _LOOP_JUMPS
        turns = self._for(node, scope) if isinstance(node, ast.For) else self._while(node, scope)
        jump = None
        for holds in turns:
            jump = self._if(holds, node.body, [], scope)
            frame.maybe = frame.maybe - {"continue"} | outer
            if jump in ("break", "return"):
                break
        frame.maybe = frame.maybe - _LOOP_JUMPS | outer
        return jump if jump == "return" else None

    def _for(self, node: ast.For, scope: Scope) -> Iterator[Any]:
        """For each turn of the loop, whether it happens: True or HIDDEN."""
        source = self.source(node.iter, scope)
        if source is HIDDEN:
            yield from self._until_settled(lambda: self.assign(node.target, HIDDEN, scope))
            return
        for item in items_of(source):
            self.assign(node.target, item, scope)
            yield True

    def _while(self, node: ast.While, scope: Scope) -> Iterator[Any]:
        while (holds := truth(self.value(node.test, scope))) is not False:
            if holds is HIDDEN or self.state.unsure:
                yield from self._until_settled(lambda: self.value(node.test, scope))
                return
            yield True

    def _until_settled(self, begin_turn: Callable[[], object]) -> Iterator[Any]:
        """An unknown number of turns: repeat until one hides nothing that was still known."""
        before = -1
        while before != self.state.forgotten:
            before = self.state.forgotten
            with self.state.branch():
                begin_turn()
            yield HIDDEN


def _acts_unseen(node: ast.AST) -> bool:
    """Syntax that changes what code means even where the interpreter never evaluates it."""
    if (hint := hint_of(node)) and has_effects(hint):
        return True
    return isinstance(node, ast.Yield | ast.YieldFrom | ast.Nonlocal | ast.Global)
