"""Lowers JavaScript's statements."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from parlour.shuffle.languages.javascript.lowering import arrays, objects
from parlour.shuffle.languages.javascript.lowering.expressions import NOTHING, Expressions
from parlour.shuffle.languages.javascript.lowering.names import builtin_member
from parlour.shuffle.languages.javascript.lowering.operators import COMPARISONS
from parlour.shuffle.languages.javascript.lowering.scopes import (
    ARROW,
    FUNCTIONS,
    Routine,
    Scope,
    Syntax,
    bound_by,
    nodes_in,
)
from parlour.shuffle.languages.runtime import foreign
from parlour.shuffle.languages.runtime.values import Builtin, Foreign
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.tree import (
    Block,
    Break,
    Const,
    Declare,
    Get,
    If,
    Loop,
    Node,
    Op,
    Return,
    Set,
    Try,
    unsupported,
)
from parlour.shuffle.prover.machine.values import Thrown, Value

_LOOPS = ("ForStatement", "ForInStatement", "ForOfStatement", "WhileStatement", "DoWhileStatement")
_JUMPS = ("ReturnStatement", "BreakStatement", "ContinueStatement", "YieldExpression")
_UNLABELLED = ""  # the label that a plain `break` looks for


def _throw(_m: State, value: Value) -> None:
    raise Thrown(value)


def _declared(node: Syntax) -> Syntax:
    is_export = node["type"].startswith("Export") and node.get("declaration")
    return node["declaration"] if is_export else node


class Statements(Expressions):
    @contextmanager
    def inner_scope(self, routine: Routine | None = None) -> Iterator[Scope]:
        self.scope = scope = Scope(outer := self.scope, routine)
        try:
            yield scope
        finally:
            self.scope = outer

    def body(self, nodes: Sequence[Syntax], lower: Callable[[Syntax], Node] | None = None) -> Node:
        """The statements of a function or a module, whose `var`s are in the current scope."""
        return Block([*self._hoisted(nodes, is_block=False), *map(lower or self.statement, nodes)])

    def block(self, nodes: Sequence[Syntax], lower: Callable[[Syntax], Node]) -> Node:
        with self.inner_scope():
            return Block([*self._hoisted(nodes), *map(lower, nodes)])

    def _hoisted(self, nodes: Sequence[Syntax], is_block: bool = True) -> list[Node]:
        """Declares a scope's names, and makes its functions and imports."""
        scope, steps = self.scope, list[Node]()
        functions = [
            n for n in map(_declared, nodes) if n["type"] == "FunctionDeclaration" and n["id"]
        ]
        for node in map(_declared, nodes):
            if node.get("kind") in ("let", "const") or node["type"] == "ClassDeclaration":
                for name in bound_by(node):
                    steps.append(
                        Declare(scope.declare(name, node.get("kind") == "const", node["end"]))
                    )
            elif node["type"] == "ImportDeclaration":
                steps += self._imports(node)
        for node in functions:
            name = node["id"]["name"]
            if (
                is_block
                and name not in scope.bindings
                and (scope.find(name) or not self.globals.lacks(name))
            ):
                steps.append(unsupported(f"{name} is declared again inside a block", node["line"]))
            if name not in scope.bindings:
                steps.append(Declare(scope.declare(name)))
        return [*steps, *(self.assign(node["id"], self.function(node), True) for node in functions)]

    def _imports(self, node: Syntax) -> list[Node]:
        module = self.globals.module(node["source"]["value"])
        is_bare = not node["specifiers"] and type(module) is Foreign
        steps: list[Node] = (
            [Op(foreign.call, [Const(module), Const(())], node["line"])] if is_bare else []
        )
        for specifier in node["specifiers"]:
            value, name = module, specifier.get("imported", {}).get("name", "default")
            if type(module) is Builtin and name != "default":
                value = builtin_member(self.globals.library, module, name)
            elif type(module) is Foreign:
                value = Foreign(
                    specifier.get("imported", specifier["local"]).get("name", name), module.reach
                )
                value = module if foreign.SEEDS.search(module.name) else value
            steps.append(Set(self.scope.declare(specifier["local"]["name"], True), Const(value)))
        return steps

    def statement(self, node: Syntax, labels: frozenset[str] = frozenset()) -> Node:
        line = node["line"]
        match node:
            case {"type": "ExpressionStatement", "expression": value}:
                return self.effect(value)
            case {"type": "VariableDeclaration", "kind": "var" | "let" | "const"}:
                return Block(
                    [self._declarator(part, node["kind"]) for part in node["declarations"]]
                )
            case {"type": "BlockStatement", "body": nodes}:
                return self.block(nodes, self.statement)
            case {"type": "IfStatement", "test": test, "consequent": a, "alternate": b}:
                return If(self.test(test), self._branch(a), self._branch(b) if b else Block([]))
            case {"type": "ReturnStatement", "argument": value}:
                return self.returning(value)
            case {"type": "ThrowStatement", "argument": value}:
                return Op(_throw, [self.expression(value)], line)
            case {"type": "BreakStatement" | "ContinueStatement"}:
                return self._jump(node)
            case {"type": "LabeledStatement", "label": {"name": name}, "body": body}:
                with self._target({name}, None) as end:
                    return Block([self.statement(body, labels | {name})], end)
            case {"type": kind} if kind in _LOOPS:
                with self.inner_scope():
                    return self._loop(node, labels)
            case {"type": "SwitchStatement"}:
                return self._switch(node)
            case {"type": "TryStatement"}:
                return self._try(node)
            case {"type": "ClassDeclaration", "id": dict(name)}:
                return self.assign(name, self.class_(node), True)
            case {"type": "ExportDefaultDeclaration", "declaration": value}:
                return self._default_export(value)
            case {"type": "ExportNamedDeclaration", "declaration": dict(value)}:
                return self.statement(value)
            case {"type": "FunctionDeclaration" | "EmptyStatement" | "DebuggerStatement"}:
                return NOTHING
            case {"type": "ImportDeclaration" | "ExportNamedDeclaration" | "ExportAllDeclaration"}:
                return NOTHING
        return unsupported(f"this kind of statement ({node['type']}) is not modelled", line)

    def returning(self, value: Syntax | None) -> Node:
        how = "await" if self.scope.routine.is_async else "call"
        return Return(self.expression(value, how) if value else NOTHING)

    def _branch(self, node: Syntax) -> Node:
        if node["type"] == "FunctionDeclaration":
            return unsupported("a function is declared as a branch", node["line"])
        return Block([self.statement(node), Block([])])

    def _declarator(self, node: Syntax, kind: str) -> Node:
        if node["init"]:
            return self.destructuring(node["id"], node["init"], declaring=True)
        return NOTHING if kind == "var" else self.assign(node["id"], NOTHING, declaring=True)

    def _default_export(self, node: Syntax) -> Node:
        name = {"type": "Identifier", "name": "defaultExport", "line": 0}
        if node["type"].endswith("Declaration") and node["id"]:
            return Block([self.statement(node), self.assign(name, self.expression(node["id"]))])
        kind = node["type"].replace("Declaration", "Expression")
        return self.assign(name, self.expression({**node, "type": kind}))

    @contextmanager
    def _target(self, labels: set[str], again: object) -> Iterator[object]:
        targets = self.scope.routine.targets
        targets.append((labels, end := object(), again))
        try:
            yield end
        finally:
            targets.pop()

    def _jump(self, node: Syntax) -> Node:
        label = node["label"]["name"] if node["label"] else _UNLABELLED
        leaves = node["type"] == "BreakStatement"
        targets = reversed(self.scope.routine.targets)
        return next(
            Break(end if leaves else again)
            for labels, end, again in targets
            if label in labels and (leaves or again)
        )

    def _loop(self, node: Syntax, labels: frozenset[str]) -> Node:
        with self._target({_UNLABELLED, *labels}, again := object()) as end:
            if "right" in node:
                return Block(self._each(node, again), end)
            first = node.get("init")
            start = self._hoisted([first]) if first else []
            if first:
                start.append(
                    self.statement(first) if "declarations" in first else self.effect(first)
                )
            check = If(self.test(node["test"]), NOTHING, Break(end)) if node["test"] else NOTHING
            body = Block([self._branch(node["body"])], again)
            if node["type"] == "DoWhileStatement":
                return Block([Loop(Block([body, check]))], end)
            update = self.effect(node["update"]) if node.get("update") else NOTHING
            renew = self._renewed(node)
            return Block([*start, *renew, Loop(Block([check, body, *renew, update]))], end)

    def _renewed(self, loop: Syntax) -> list[Node]:
        """Each turn has its own copy of a `let`, which only a closure can tell."""
        if not any(node["type"] in (*FUNCTIONS, ARROW) for node in nodes_in([loop])):
            return []
        steps: list[Node] = []
        for variable, _, _ in self.scope.bindings.values():
            first, value = self.scope.kept(Get(variable))
            steps += [first, Declare(variable), Set(variable, value)]
        return steps

    def _each(self, node: Syntax, again: object) -> list[Node]:
        line, left = node["line"], node["left"]
        declared = self._hoisted([left])
        source = self.expression(node["right"])
        start, target = [*declared], None
        if node["type"] == "ForInStatement":
            if self.globals.extensions or left.get("declarations", [{}])[0].get("init"):
                return [unsupported("for-in also meets what is added to Array.prototype", line)]
            first, target = self.scope.kept(source)
            start.append(first)
            source = Op(objects.keys_for_in, [target], line)
        elif node["await"]:
            return [unsupported("for await is not modelled", line)]
        is_declaration = "declarations" in left
        place = left["declarations"][0]["id"] if is_declaration else left

        def turn(item: Node) -> Node:
            gone = unsupported("a key is deleted during a for-in loop", line)
            check = (
                [If(Op(objects.has_member, [item, target], line), NOTHING, gone)] if target else []
            )
            store = self.assign(place, item, is_declaration)
            return Block([*check, *declared, store, Block([self._branch(node["body"])], again)])

        return [*start, self.scope.each(Op(arrays.iterator, [source], line), turn, line)]

    def _switch(self, node: Syntax) -> Node:
        first, value = self.scope.kept(self.expression(node["discriminant"]))
        cases = [(case, object()) for case in node["cases"]]
        with self.inner_scope(), self._target({_UNLABELLED}, None) as end:
            steps = self._hoisted([part for case, _ in cases for part in case["consequent"]])
            for case, label in cases:
                if case["test"]:
                    same = Op(
                        COMPARISONS["==="], [value, self.expression(case["test"])], case["line"]
                    )
                    steps.append(If(same, Break(label), NOTHING))
            steps.append(Break(next((label for case, label in cases if not case["test"]), end)))
            for case, label in cases:
                steps = [Block(steps, label), *map(self.statement, case["consequent"])]
            return Block([first, *steps], end)

    def _try(self, node: Syntax) -> Node:
        body, handler, line = self.statement(node["block"]), node["handler"], node["line"]
        thrown = self.scope.temporary("an error")
        if handler:
            with self.inner_scope() as scope:
                steps: list[Node] = [Declare(scope.declare(n)) for n in bound_by(handler["param"])]
                if handler["param"]:
                    steps.append(self.assign(handler["param"], Get(thrown), True))
                body = Try(body, thrown, Block([*steps, self.statement(handler["body"])]))
        if not node["finalizer"]:
            return body
        inside = nodes_in([node["block"], handler], (*FUNCTIONS, ARROW))
        if any(part["type"] in _JUMPS for part in inside):
            return unsupported("a jump out of try with finally is not modelled", line)
        stopper = unsupported("an error passes through finally", line)
        return Block([Try(body, thrown, stopper), self.statement(node["finalizer"])])
