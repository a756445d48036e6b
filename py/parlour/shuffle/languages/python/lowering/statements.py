"""Lowers Python's statements, functions and classes."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from parlour.shuffle.languages.python.lowering import (
    builtins,
    calls,
    classes,
    containers,
    operators,
)
from parlour.shuffle.languages.python.lowering.expressions import NOTHING, SIGNS, Expressions
from parlour.shuffle.languages.python.lowering.scopes import Scope, bound_in, own_nodes
from parlour.shuffle.languages.python.lowering.values import SCALARS, Error, items
from parlour.shuffle.languages.runtime import foreign
from parlour.shuffle.languages.runtime.values import Builtin, Foreign, kind_of, refuse
from parlour.shuffle.languages.runtime.world import Library
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.tree import (
    Block,
    Break,
    Const,
    Declare,
    Function,
    Get,
    If,
    Loop,
    Node,
    Return,
    Set,
    Try,
    Variable,
)
from parlour.shuffle.prover.machine.values import DONE, Box, Thrown, Value

_LEAVING = (ast.Return, ast.Break, ast.Continue, ast.Yield, ast.YieldFrom)


@dataclass(frozen=True)
class _Labels:
    """Where `break` and `continue` go."""

    end: object
    turn: object


def _throw(m: State, value: Value) -> None:
    if type(value := m.known(value)) is Builtin:
        value = calls.call(m, value)
    if type(value) is not Error and kind_of(value) != "instance":
        refuse("this raise")
    is_stop = type(value) is Error and value.kind is StopIteration
    if is_stop and any(frame.generator and not frame.code.handlers[frame.pc] for frame in m.frames):
        refuse("StopIteration inside a generator")
    raise Thrown(value)


def _instance_to_raise(m: State, value: Value) -> Value:
    return calls.call(m, value) if kind_of(value) == "class" else value


def _with_defaults(m: State, closure: Box, *defaults: Value) -> Box:
    return m.new("def", [closure, *defaults])


def _decorated(m: State, decorator: Value, value: Value) -> Value:
    """A decorator that is not modelled could have made anything of the definition."""
    if type(decorator) is Foreign:
        return Foreign(f"the decorator {decorator.name}")
    return calls.call(m, decorator, value)


def _require_foreign(m: State, manager: Value) -> None:
    """A lock, say, which the code never sees again."""
    if type(manager := m.known(manager)) is not Foreign:
        refuse("the syntax With")
    foreign.call(m, foreign.member(manager, "__enter__"), ())


def _has_length(m: State, value: Value, length: int) -> bool:
    kind = kind_of(value := m.known(value))
    if kind not in ("list", "tuple") and type(value) not in SCALARS:
        refuse("this pattern")
    return kind in ("list", "tuple") and len(items(m, value)) == length


class Statements(Expressions):
    """`imports` lowers an import statement."""

    def __init__(
        self,
        library: Library,
        namespace: Box | None = None,
        has_lines: bool = False,
        imports: Callable[["Statements", ast.Import | ast.ImportFrom], Node] | None = None,
    ) -> None:
        super().__init__(library, namespace, has_lines)
        self._imports = imports
        self._loop: _Labels | None = None
        self._caught: Node | None = None

    def block(self, body: Sequence[ast.stmt]) -> Node:
        return Block([*map(self.statement, body), NOTHING])

    def statement(self, node: ast.stmt) -> Node:
        with self.at(node):
            return self._statement(node)

    def _statement(self, node: ast.stmt) -> Node:
        match node:
            case ast.Expr(ast.Call(ast.Name("print")) as call):
                return self._print(call)
            case ast.Expr(value):
                return self.value(value)
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if _are_paired(
                targets, values
            ):
                keeps, agains = zip(*(self.scope.kept(self.value(v)) for v in values), strict=True)
                return Block([*keeps, *map(self.store, targets, agains)])
            case ast.Assign(targets, value):
                keep, again = self.scope.kept(self.value(value))
                return Block([keep, *(self.store(target, again) for target in targets)])
            case ast.AnnAssign(target, _, value):
                return self.store(target, self.value(value)) if value else NOTHING
            case ast.AugAssign():
                return self._augmented(node)
            case ast.Delete(targets):
                return Block([self._delete(target) for target in targets])
            case ast.Return(value):
                return Return(self.value(value))
            case ast.If(test, then, otherwise):
                return If(self.test(test), self.block(then), self.block(otherwise))
            case ast.While() | ast.For():
                return self._repeat(node)
            case ast.Break() | ast.Continue() if self._loop:
                return Break(self._loop.end if isinstance(node, ast.Break) else self._loop.turn)
            case ast.Pass() | ast.Global() | ast.Nonlocal():
                return NOTHING
            case ast.Assert(test):
                return If(self.test(test), NOTHING, self.op(_throw, Error(AssertionError)))
            case ast.Raise(None) if self._caught:
                return self.op(_throw, self._caught)
            case ast.Raise(error) if error:
                return self.op(_throw, self.op(_instance_to_raise, self.value(error)))
            case ast.Try():
                return self._try(node)
            case ast.With([ast.withitem(manager, None)], body):
                return Block([self.op(_require_foreign, self.value(manager)), self.block(body)])
            case ast.Match():
                return self._match(node)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                return self._definition(node)
            case ast.Import() | ast.ImportFrom() if self._imports:
                return self._imports(self, node)
        return self.refusal(f"the syntax {type(node).__name__}")

    def _print(self, call: ast.Call) -> Node:
        """Text that is only printed need not be made, so a draw in it stays unopened."""
        parts: list[ast.expr] = []
        for argument in call.args:
            fields = argument.values if isinstance(argument, ast.JoinedStr) else [argument]
            is_bare = all(
                isinstance(getattr(f, "format_spec", None), ast.JoinedStr | None) for f in fields
            )
            specs = [n for f in fields if (s := getattr(f, "format_spec", None)) for n in s.values]
            if not is_bare or any(isinstance(spec, ast.FormattedValue) for spec in specs):
                return self.value(call)
            parts += [f.value if isinstance(f, ast.FormattedValue) else f for f in fields]
        is_builtin = self.op(operators.identical, self.value(call.func), Builtin("print"))
        return If(
            is_builtin, self.value(ast.Call(call.func, parts, call.keywords)), self.value(call)
        )

    def _augmented(self, node: ast.AugAssign) -> Node:
        def changed(old: Node) -> Node:
            return self.op(operators.in_place, SIGNS[type(node.op)], old, self.value(node.value))

        match node.target:
            case ast.Name(name):
                return self.store_name(name, changed(self.load(name)))
            case ast.Attribute(owner, name):
                keep, again = self.scope.kept(self.value(owner))
                old = self.op(classes.get_attribute, again, self.mangled(name))
                return self.op(classes.set_attribute, keep, self.mangled(name), changed(old))
            case ast.Subscript(owner, index) if not isinstance(index, ast.Slice):
                (keep, again), (find, place) = (
                    self.scope.kept(self.value(owner)),
                    self.scope.kept(self.value(index)),
                )
                old = self.op(containers.get_item, again, place)
                return self.op(containers.set_item, keep, find, changed(old))
        return self.refusal("this assignment")

    def _delete(self, target: ast.expr) -> Node:
        match target:
            case ast.Subscript(owner, ast.Slice(start, stop, step)):
                return self.op(
                    containers.set_slice, *map(self.value, (owner, start, stop, step)), DONE
                )
            case ast.Subscript(owner, index):
                return self.op(containers.delete_item, self.value(owner), self.value(index))
            case ast.Name(name):
                return Block(
                    [self.load(name), self.store_name(name, Const(Foreign(f"del {name}")))]
                )
        return self.refusal("this del")

    def _repeat(self, node: ast.While | ast.For) -> Node:
        outer, labels = self._loop, _Labels(object(), object())
        self._loop = labels
        body = Block([self.block(node.body)], labels.turn)
        self._loop = outer
        if isinstance(node, ast.For):
            loop = self.each(
                self.iterator(node.iter), lambda item: Block([self.store(node.target, item), body])
            )
        else:
            done = object()
            loop = Block([Loop(If(self.test(node.test), body, Break(done)))], done)
        return Block([loop, self.block(node.orelse)], labels.end)

    def _try(self, node: ast.Try) -> Node:
        inside = list(own_nodes([node]))
        if any(isinstance(part, _LEAVING if node.finalbody else _LEAVING[3:]) for part in inside):
            return self.refusal("a way out of the middle of this try")
        thrown, end, outer = self.scope.temporary(), object(), self._caught
        handlers: Node = self.op(_throw, Get(thrown))
        self._caught = Get(thrown)
        for clause in reversed(node.handlers):
            named = [self.store_name(clause.name, Get(thrown))] if clause.name else []
            handler = Block([*named, self.block(clause.body), Break(end)])
            matches = clause.type and self.op(
                builtins.is_instance, Get(thrown), self.value(clause.type)
            )
            handlers = If(matches, handler, handlers) if matches else handler
        self._caught = outer
        whole = Block([Try(self.block(node.body), thrown, handlers), self.block(node.orelse)], end)
        if not node.finalbody:
            return whole
        passing = self.scope.temporary()
        cleanup = Block([self.block(node.finalbody), self.op(_throw, Get(passing))])
        return Block([Try(whole, passing, cleanup), self.block(node.finalbody)])

    def _match(self, node: ast.Match) -> Node:
        keep, subject = self.scope.kept(self.value(node.subject))
        cases: Node = NOTHING
        for case in reversed(node.cases):
            guard = self.test(case.guard) if case.guard else Const(True)
            fits = If(self._pattern(case.pattern, subject), guard, Const(False))
            cases = If(fits, self.block(case.body), cases)
        return Block([keep, cases])

    def _pattern(self, pattern: ast.pattern | None, subject: Node) -> Node:
        fits: Node = Const(True)
        match pattern:
            case ast.MatchValue(value):
                fits = self.op(
                    operators.truth, self.op(operators.compare, "==", subject, self.value(value))
                )
            case ast.MatchSingleton(constant):
                fits = self.op(operators.identical, subject, constant)
            case ast.MatchAs(inner, name):
                bind = Block([self.store_name(name, subject), fits]) if name else fits
                fits = If(self._pattern(inner, subject), bind, Const(False))
            case ast.MatchOr(choices):
                fits = Const(False)
                for choice in reversed(choices):
                    fits = If(self._pattern(choice, subject), Const(True), fits)
            case ast.MatchSequence(parts) if not any(isinstance(p, ast.MatchStar) for p in parts):
                for index, part in reversed(list(enumerate(parts))):
                    keep, item = self.scope.kept(self.op(containers.get_item, subject, index))
                    fits = If(Block([keep, self._pattern(part, item)]), fits, Const(False))
                fits = If(self.op(_has_length, subject, len(parts)), fits, Const(False))
            case ast.pattern():
                fits = self.refusal("this pattern")
        return fits

    def _definition(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> Node:
        decorators = list(map(self.value, node.decorator_list))
        made = self._class(node) if isinstance(node, ast.ClassDef) else self.function(node)
        for decorator in reversed(decorators):
            made = self.op(_decorated, decorator, made)
        return self.store_name(node.name, made)

    def _class(self, node: ast.ClassDef) -> Node:
        has_metaclass = any(not ast.unparse(k.value).endswith("ABCMeta") for k in node.keywords)
        if has_metaclass or any(
            isinstance(n, ast.Global | ast.Nonlocal) for n in own_nodes(node.body)
        ):
            return Const(Foreign(f"the class {node.name}"))
        made, body = self.scope.temporary(node.name), self.scope.temporary()
        find, base = self.scope.kept(self.op(classes.base_of, *map(self.value, node.bases)))
        with self.within(
            Scope(self.scope.locals, self.scope, namespace=body, owner=(node.name, made))
        ):
            members = self.block(node.body)
        hints = (s for s in node.body if isinstance(s, ast.AnnAssign))
        annotated = tuple(
            s.target.id
            for s in hints
            if isinstance(s.target, ast.Name) and "ClassVar" not in ast.dump(s.annotation)
        )
        empty = self.op(calls.call, Builtin("dict"))
        whole = self.op(classes.new_class, node.name, base, Get(body), annotated)
        return Block([Declare(made), find, Set(body, empty), members, Set(made, whole)])

    def function(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> Node:
        given = node.args
        positional = [argument.arg for argument in (*given.posonlyargs, *given.args)]
        names = [*positional, *(argument.arg for argument in given.kwonlyargs)]
        defaults = [
            *zip(positional[len(positional) - len(given.defaults) :], given.defaults, strict=True),
            *((a.arg, d) for a, d in zip(given.kwonlyargs, given.kw_defaults, strict=True) if d),
        ]
        values = {name: self.value(default) for name, default in defaults}
        signature = calls.Signature(
            tuple(names),
            len(positional),
            len(given.posonlyargs),
            tuple(
                (n, v.value if isinstance(v, Const) else calls.COMPUTED) for n, v in values.items()
            ),
            given.vararg is not None,
            given.kwarg is not None,
            isinstance(node, ast.AsyncFunctionDef),
            node if self.namespace else None,
        )
        names += [rest.arg for rest in (given.vararg, given.kwarg) if rest]
        body = node.body if isinstance(node.body, list) else [ast.Return(node.body)]
        function = self.closure(getattr(node, "name", "a lambda"), names, body, signature)
        computed = [value for value in values.values() if not isinstance(value, Const)]
        return self.op(_with_defaults, function, *computed) if computed else function

    def closure(
        self, name: str, parameters: Sequence[str], body: list[Any], signature: calls.Signature
    ) -> Function:
        nodes = list(own_nodes(body))
        scope = Scope([], self.scope, owner=self.scope.owner)
        scope.globals = frozenset(n for s in nodes if isinstance(s, ast.Global) for n in s.names)
        outer = scope.globals | {n for s in nodes if isinstance(s, ast.Nonlocal) for n in s.names}
        given = [Variable(self.mangled(parameter)) for parameter in parameters]
        own = (self.mangled(n) for n in bound_in(nodes) if n not in outer and n not in parameters)
        scope.names = {variable.name: variable for variable in (*given, *map(scope.temporary, own))}
        scope.first = given[0] if given else None
        context, self._loop, self._caught = (self._loop, self._caught, self.line), None, None
        try:
            with self.within(scope):
                lowered = self.block(body)
        except RecursionError:
            lowered = self.refusal("expressions that are nested so deeply")
        self._loop, self._caught, self.line = context
        is_generator = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes)
        return Function(name, given, scope.locals, lowered, signature, is_generator)


def _are_paired(targets: Sequence[ast.expr], values: Sequence[ast.expr]) -> bool:
    has_star = any(isinstance(part, ast.Starred) for part in (*targets, *values))
    return len(targets) == len(values) > 0 and not has_star
