"""Lowers JavaScript's functions and classes."""

from collections.abc import Callable, Sequence

from parlour.shuffle.languages.javascript.lowering import arrays, calls, objects
from parlour.shuffle.languages.javascript.lowering.calls import CODE, Signature
from parlour.shuffle.languages.javascript.lowering.expressions import NOTHING
from parlour.shuffle.languages.javascript.lowering.objects import FOREIGN_BASE, PROTOTYPE, UNLISTED
from parlour.shuffle.languages.javascript.lowering.operators import COMPARISONS
from parlour.shuffle.languages.javascript.lowering.scopes import (
    ARROW,
    FUNCTIONS,
    Binding,
    Routine,
    Syntax,
    assigned_names,
    bound_by,
    nodes_in,
    only_reads,
    var_names,
)
from parlour.shuffle.languages.javascript.lowering.statements import Statements
from parlour.shuffle.languages.javascript.lowering.values import to_text
from parlour.shuffle.languages.runtime import foreign
from parlour.shuffle.languages.runtime.values import Builtin, Foreign, Reach, seen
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
    Return,
    Set,
    Variable,
    unsupported,
)
from parlour.shuffle.prover.machine.values import Box, Value

_NO_BODY = {"type": "BlockStatement", "body": [], "line": 0}


def _callable(m: State, closure: Box) -> Box:
    function = m.new("callable", {CODE: closure})
    if closure.meta.meta.kind in ("function", "class"):
        made = {"constructor": function, UNLISTED: frozenset({"constructor"})}
        m.write(function).update(
            {"prototype": m.new("object", made), UNLISTED: frozenset({"prototype"})}
        )
    return function


def _extend(m: State, child: Box, parent: Value) -> Value:
    """Gives the parent's prototype."""
    is_import = type(parent) is Foreign and parent.reach is not Reach.ANYTHING
    if is_import or parent == Builtin("Array"):
        base = {FOREIGN_BASE: foreign.assume(m, parent) if is_import else parent}
        m.write(child)[FOREIGN_BASE] = parent if is_import else Foreign("Array")
        m.write(m.read(child)["prototype"]).update(base)
        return m.new("object", base)
    prototype = objects.get_member(m, seen(parent), "prototype")
    m.write(child)[PROTOTYPE] = parent
    m.write(m.read(child)["prototype"])[PROTOTYPE] = prototype
    return prototype


def _define_method(m: State, target: Box, key: Value, value: Value, accessor: str | None) -> None:
    objects.define(m, target, key, value, accessor)
    m.write(target)[UNLISTED] |= {to_text(m.known(key))}


class Lowering(Statements):
    """`this`, `super`, and a class's `parent` and `fields`, are bound like names. Those two have
    a space in them, so that no code can name them."""

    def function(self, node: Syntax, kind: str | None = None) -> Node:
        if node["async"] and node["generator"]:
            return unsupported("async generators are not modelled", node["line"])
        kind = kind or ("arrow" if node["type"] == ARROW else "function")
        with self.inner_scope() as scope:
            is_named = node["type"] == "FunctionExpression" and node["id"]
            own = scope.declare(node["id"]["name"], constant=True) if is_named else None
            # Only in an instance's methods is `super` modelled. Elsewhere it is never set.
            if kind != "arrow" and not node.get("of an instance"):
                scope.declare("super")
            made = Op(_callable, [self.closure(node, kind)], node["line"])
        return Block([Declare(own), Set(own, made)]) if own else made

    def closure(
        self, node: Syntax, kind: str, start: Callable[[], Node] = lambda: NOTHING
    ) -> Function:
        """`start` gives what runs before all else."""
        patterns, body = node["params"], node["body"]
        inside = list(nodes_in([*patterns, body], FUNCTIONS))
        names = [name for pattern in patterns for name in bound_by(pattern)]
        has_rest = bool(patterns) and patterns[-1]["type"] == "RestElement"
        has_arguments = kind != "arrow" and any(n.get("name") == "arguments" for n in inside)
        with self.inner_scope(Routine(node["async"])) as scope:
            parameters, steps = [Variable("this")], list[Node]()
            if kind != "arrow":
                scope.bindings["this"] = Binding(parameters[0], constant=True)
            for name in names:
                scope.declare(name)
            given = [Variable("an argument") for _ in patterns]
            parameters += given
            if has_arguments:
                parameters.append(Variable("arguments"))
                scope.bindings.setdefault("arguments", Binding(parameters[-1], constant=True))
                if assigned_names(nodes_in([body])) & {*names} or {*names} & {*var_names([body])}:
                    steps.append(
                        unsupported("a parameter changes beside `arguments`", node["line"])
                    )
            steps.append(start())
            for pattern, variable in zip(patterns, given, strict=True):
                steps.append(self.assign(pattern.get("argument", pattern), Get(variable), True))
            if node["generator"] and any(pattern["type"] != "Identifier" for pattern in patterns):
                steps.append(unsupported("a generator has defaults or patterns", node["line"]))
            is_block = body["type"] == "BlockStatement"
            steps.append(self.scoped_body(body["body"]) if is_block else self.returning(body))
        if node["generator"] and kind == "function":
            kind = "method"  # it cannot be used with new
        signature = Signature(
            len(patterns) - has_rest,
            has_rest,
            has_arguments,
            kind,
            node["async"],
            only_reads(node),
            node if node["line"] else None,
        )
        name = (node.get("id") or {}).get("name", "a function")
        whole = Block([*steps, Return(NOTHING)])
        return Function(name, parameters, scope.routine.locals, whole, signature, node["generator"])

    def scoped_body(
        self, nodes: Sequence[Syntax], lower: Callable[[Syntax], Node] | None = None
    ) -> Node:
        """A `var` that has a parameter's name starts with its value."""
        parameters = self.scope.bindings
        with self.inner_scope() as scope:
            steps = [
                Set(
                    scope.declare(name),
                    Get(parameters[name].variable) if name in parameters else NOTHING,
                )
                for name in dict.fromkeys(var_names(nodes))
            ]
            return Block([*steps, self.body(nodes, lower)])

    def class_(self, node: Syntax) -> Node:
        line, members = node["line"], node["body"]["body"]
        if any(m["type"] == "StaticBlock" or (m["computed"] and "kind" not in m) for m in members):
            return unsupported("static blocks and computed fields are not modelled", line)
        with self.inner_scope() as scope:
            own = (
                scope.declare(node["id"]["name"], constant=True)
                if node["id"]
                else scope.temporary()
            )
            parent, fields, above = (
                scope.declare(n) for n in ("its parent", "its fields", "super")
            )
            steps: list[Node] = [Declare(variable) for variable in (own, parent, fields, above)]
            if node["superClass"]:
                steps.append(Set(parent, self.expression(node["superClass"])))
            steps.append(Set(fields, self._initialiser(members, static=False)))
            first, made = self.scope.kept(Op(_callable, [self._constructor(node)], line))
            steps.append(first)
            if node["superClass"]:
                steps.append(Set(above, Op(_extend, [made, Get(parent)], line)))
            for member in members:
                if member.get("kind") in ("method", "get", "set"):
                    steps.append(self._method(member, made))
            statics = [Const("call"), self._initialiser(members, static=True), made]
            return Block([*steps, Set(own, made), Op(calls.call, statics, line), made])

    def _method(self, member: Syntax, made: Node) -> Node:
        line = member["line"]
        owner = (
            made if member["static"] else Op(objects.get_member, [made, Const("prototype")], line)
        )
        method = self.function(
            {**member["value"], "of an instance": not member["static"]}, "method"
        )
        accessor = Const(None if member["kind"] == "method" else member["kind"])
        return Op(_define_method, [owner, self.key(member), method, accessor], line)

    def _initialiser(self, members: Sequence[Syntax], static: bool) -> Node:
        """A method that sets the fields."""

        def fields() -> Node:
            steps: list[Node] = []
            self.scope.declare("super")
            for member in members:
                if member["type"] == "PropertyDefinition" and member["static"] == static:
                    value = self.expression(member["value"]) if member["value"] else NOTHING
                    parts = [self.variable("this", 0), self.key(member), value]
                    steps.append(Op(objects.define, parts, member["line"]))
            return Block(steps)

        values = [m["value"] for m in members if m["type"] == "PropertyDefinition"]
        method = {
            **_method_of([], _NO_BODY),
            "line": members[0]["line"] if members else 0,
            "fields": values,
        }
        return Op(_callable, [self.closure(method, "method", fields)])

    def _constructor(self, node: Syntax) -> Function:
        written = [m["value"] for m in node["body"]["body"] if m.get("kind") == "constructor"]
        if not node["superClass"]:
            method = written[0] if written else _method_of([], _NO_BODY)
            return self.closure(method, "class", lambda: self._set_fields(node["line"]))
        if written:
            calls = [
                n
                for n in nodes_in(written, ("ClassBody",))
                if n.get("callee", {}).get("type") == "Super"
            ]
            body = written[0]["body"]["body"]
            if len(calls) != 1 or not any(part.get("expression") is calls[0] for part in body):
                stopper = unsupported("super(…) is not called plainly, once", node["line"])
                return self.closure(written[0], "class", lambda: stopper)
            return self.closure(written[0], "class")
        name = {"type": "Identifier", "name": "all arguments", "line": 0}
        spread = {"type": "SpreadElement", "argument": name}
        call = {
            "type": "CallExpression",
            "callee": {"type": "Super"},
            "arguments": [spread],
            "line": node["line"],
        }
        body = {
            **_NO_BODY,
            "body": [{"type": "ExpressionStatement", "expression": call, "line": 0}],
        }
        return self.closure(_method_of([{"type": "RestElement", "argument": name}], body), "class")

    def _set_fields(self, line: int) -> Node:
        parts = [Const("call"), self.variable("its fields", line), self.variable("this", line)]
        return Op(calls.call, parts, line)

    def super_call(self, arguments: Node, line: int) -> Node:
        this = self.variable("this", line)
        parts = [Const("new"), self.variable("its parent", line), this, arguments]
        gave_nothing = Op(COMPARISONS["==="], [Op(arrays.apply, parts, line), NOTHING], line)
        stopper = unsupported("a parent's constructor returns something", line)
        return Block([If(gave_nothing, self._set_fields(line), stopper), this])


def _method_of(parameters: Sequence[Syntax], body: Syntax) -> Syntax:
    return {"params": parameters, "body": body, "async": False, "generator": False, "line": 0}
