"""Lowers JavaScript's expressions and patterns."""

import math
from collections.abc import Callable, Sequence
from typing import NoReturn, TypeAlias

from parlour.shuffle.languages.javascript.lowering import arrays, calls, objects
from parlour.shuffle.languages.javascript.lowering.globals import Globals
from parlour.shuffle.languages.javascript.lowering.names import builtin_member
from parlour.shuffle.languages.javascript.lowering.operators import (
    BINARY,
    COMPARISONS,
    UNARY,
    nullish,
    truth,
)
from parlour.shuffle.languages.javascript.lowering.scopes import Scope, Syntax, path_of, static_key
from parlour.shuffle.languages.javascript.lowering.values import (
    HOLE,
    UNDEFINED,
    BigInt,
    number,
    units,
)
from parlour.shuffle.languages.runtime import foreign, lists
from parlour.shuffle.languages.runtime.values import (
    Builtin,
    Foreign,
    Operation,
    Reach,
    kind_of,
    stop,
)
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.tree import (
    Block,
    Break,
    Const,
    Get,
    If,
    Node,
    Op,
    Set,
    Yield,
    unsupported,
)
from parlour.shuffle.prover.machine.values import Value

Store: TypeAlias = Callable[[Node], Node]

NOTHING = Const(UNDEFINED)
_MAKE_ARRAYS = (
    "concat",
    "filter",
    "flat",
    "flatMap",
    "from",
    "keys",
    "map",
    "slice",
    "split",
    "values",
)
_BINARY: dict[str, Operation] = {
    **BINARY,
    "in": objects.has_member,
    "instanceof": objects.is_instance,
}


def _is_undefined(m: State, value: Value) -> Value:
    return COMPARISONS["==="](m, value, UNDEFINED)


def _array(m: State, *items: Value) -> Value:
    return m.new("array", list(items))


def _joined(m: State, *parts: Value) -> Value:
    return arrays.new_array(m, [item for part in parts for item in arrays.items_of(m, part)])


def _frozen(m: State, value: Value) -> Value:
    """Nothing else has the value, so a frozen copy of an array is as good as itself."""
    if kind_of(value) == "array":
        return lists.new(m, "array", m.read(value), objects.FROZEN)
    return calls.call_builtin(m, "Object.freeze", UNDEFINED, value)


def _is_new_value(node: Syntax) -> bool:
    callee = node.get("callee", {})
    is_method = callee.get("type") == "MemberExpression"
    return node["type"] == "ArrayExpression" or (is_method and static_key(callee) in _MAKE_ARRAYS)


def _set_base(m: State, target: Value, name: str) -> None:
    """In library.js, `__proto__` names a built-in whose other members are not modelled."""
    m.write(m.known(target))[objects.FOREIGN_BASE] = Foreign(name, Reach.NOTHING)


def _extended(m: State, target: Value, name: str, extension: Value) -> Value:
    """A property that the code has put on `Array.prototype`, if the target is an array."""
    if target == Builtin("Array.prototype") or m.known(arrays.is_array(m, target)):
        return extension
    return objects.get_member(m, target, name)


class Expressions:
    """`statements.Lowering` adds functions and classes, which hold statements."""

    def __init__(self, globals_: Globals, scope: Scope) -> None:
        self.globals, self.scope = globals_, scope
        self._chain: object = None  # the label of the optional chain that is being lowered

    def function(self, node: Syntax, kind: str | None = None) -> Node:
        raise NotImplementedError

    def class_(self, node: Syntax) -> Node:
        raise NotImplementedError

    def super_call(self, arguments: Node, line: int) -> Node:
        raise NotImplementedError

    def expression(self, node: Syntax, how: str = "call") -> Node:
        """`how` is "await" where the value is waited for."""
        line = node["line"]
        match node:
            case {"type": "Identifier", "name": name}:
                return self.variable(name, line)
            case {"type": "Literal"}:
                return Const(_literal(node))
            case {"type": "ThisExpression"}:
                return self.variable("this", line)
            case {"type": "MemberExpression"}:
                return self._member(node, self._object_of(node))
            case {"type": "CallExpression"}:
                return self._call(node, how)
            case {"type": "NewExpression", "callee": maker, "arguments": given}:
                parts = [self.expression(maker), self.array(given, line)]
                return Op(arrays.construct, parts, line)
            case {"type": "BinaryExpression", "operator": sign, "left": a, "right": b}:
                return Op(_BINARY[sign], [self.expression(a), self.expression(b)], line)
            case {"type": "LogicalExpression", "operator": sign, "left": a, "right": b}:
                return self._logical(sign, self.expression(a), self.expression(b), line)
            case {"type": "ConditionalExpression", "test": test, "consequent": a, "alternate": b}:
                return If(self.test(test), self.expression(a, how), self.expression(b, how))
            case {"type": "UnaryExpression"}:
                return self._unary(node)
            case {"type": "UpdateExpression"}:
                return self._update(node)
            case {"type": "AssignmentExpression"}:
                return self._assignment(node)
            case {"type": "SequenceExpression", "expressions": parts}:
                return Block([*map(self.effect, parts[:-1]), self.expression(parts[-1])])
            case {"type": "ArrayExpression", "elements": elements}:
                return self.array(elements, line)
            case {"type": "ObjectExpression"}:
                return self._object(node)
            case {"type": "TemplateLiteral"}:
                return self._template(node)
            case {"type": "ArrowFunctionExpression" | "FunctionExpression"}:
                return self.function(node)
            case {"type": "ClassExpression"}:
                return self.class_(node)
            case {"type": "AwaitExpression", "argument": value}:
                return self.expression(value, "await")
            case {"type": "YieldExpression", "delegate": False, "argument": value}:
                return Block([Yield(self.expression(value) if value else NOTHING), NOTHING])
            case {"type": "ChainExpression", "expression": value}:
                return self._optional_chain(value)
            case {"type": "MetaProperty"}:
                return Const(Foreign("import.meta or new.target"))
        return unsupported(f"this kind of expression ({node['type']}) is not modelled", line)

    def effect(self, node: Syntax) -> Node:
        """An expression whose value is not used."""
        match node:
            case {"type": "UpdateExpression"}:
                return self._update({**node, "prefix": True})
            case {"operator": "=", "left": {"type": "ArrayPattern"} as left, "right": right}:
                return self.destructuring(left, right)
        return self.expression(node)

    def test(self, node: Syntax) -> Node:
        value = self.expression(node)
        is_boolean = node.get("operator") in (*COMPARISONS, "!")
        return value if is_boolean else Op(truth, [value], node["line"])

    def variable(self, name: str, line: int) -> Node:
        binding = self.scope.find(name)
        return Get(binding.variable) if binding else self.globals.read(name, line)

    def builtin(self, name: str, arguments: Sequence[Node], line: int) -> Node:
        return Op(calls.call, [Const("call"), Const(Builtin(name)), NOTHING, *arguments], line)

    def key(self, node: Syntax) -> Node:
        name = static_key(node)
        return Const(units(name)) if name else self.expression(node.get("property") or node["key"])

    def array(self, elements: Sequence[Syntax | None], line: int) -> Node:
        def item(element: Syntax | None) -> Node:
            return self.expression(element) if element else Const(HOLE)

        if not any(map(_is_spread, elements)):
            return Op(_array, [item(element) for element in elements], line)
        parts = [
            Op(arrays.listed, [self.expression(element["argument"])], line)
            if element and _is_spread(element)
            else Op(_array, [item(element)], line)
            for element in elements
        ]
        return parts[0] if len(parts) == 1 else Op(_joined, parts, line)

    def _object(self, node: Syntax) -> Node:
        line = node["line"]
        made, target = self.scope.kept(Op(lambda m: m.new("object", {}), [], line))
        steps = [made]
        for entry in node["properties"]:
            if _is_spread(entry):
                parts = [target, self.expression(entry["argument"]), self.array([], line)]
                steps.append(self.builtin("$copyProperties", parts, line))
            elif not line and static_key(entry) == "__proto__":
                steps.append(Op(_set_base, [target, self.expression(entry["value"])]))
            else:
                is_method = entry["method"] or entry["kind"] != "init"
                key, value = self.key(entry), entry["value"]
                value = self.function(value, "method") if is_method else self.expression(value)
                accessor = Const(None if entry["kind"] == "init" else entry["kind"])
                steps.append(Op(objects.define, [target, key, value, accessor], entry["line"]))
        return Block([*steps, target])

    def _template(self, node: Syntax) -> Node:
        first, *texts = (Const(units(part["value"]["cooked"])) for part in node["quasis"])
        text: Node = first
        for value, after in zip(node["expressions"], texts, strict=True):
            for part in (self.expression(value), after):
                text = Op(BINARY["+"], [text, part], node["line"])
        return text

    def _logical(self, sign: str, left: Node, right: Node, line: int) -> Node:
        test = nullish if sign == "??" else truth
        return self.scope.short_circuit(test, sign != "||", left, right, line)

    def _unary(self, node: Syntax) -> Node:
        sign, operand, line = node["operator"], node["argument"], node["line"]
        if sign == "void":
            return Block([self.expression(operand), NOTHING])
        if sign == "delete":
            if operand["type"] != "MemberExpression":
                return unsupported("delete is modelled for properties only", line)
            parts = [self.expression(operand["object"]), self.key(operand)]
            return Op(objects.delete_member, parts, line)
        name = operand.get("name")
        if sign == "typeof" and name and not self.scope.find(name) and self.globals.lacks(name):
            return Const("undefined")
        return Op(UNARY[sign], [self.expression(operand)], line)

    def _optional_chain(self, node: Syntax) -> Node:
        outer, label, result = self._chain, object(), self.scope.temporary()
        self._chain = label
        value = self.expression(node)
        self._chain = outer
        return Block([Set(result, NOTHING), Block([Set(result, value)], label), Get(result)])

    def _unless_nullish(self, value: Node, line: int) -> Node:
        first, again = self.scope.kept(value)
        return Block([If(Op(nullish, [first], line), Break(self._chain), NOTHING), again])

    def _object_of(self, node: Syntax) -> Node:
        if node["object"]["type"] == "Super":
            return self.variable("this", node["line"])
        target = self.expression(node["object"])
        return self._unless_nullish(target, node["line"]) if node["optional"] else target

    def _member(self, node: Syntax, target: Node) -> Node:
        name, line = static_key(node), node["line"]
        if node["object"]["type"] == "Super":
            if not name:
                return unsupported("super[…] is not modelled", line)
            return Op(objects.inherited, [self.variable("super", line), Const(name), target], line)
        if name in self.globals.extensions:
            return Op(_extended, [target, Const(name), Get(self.globals.extensions[name])], line)
        if name and isinstance(target, Const) and type(target.value) is Builtin:
            if target.value.name == "globalThis" and name in self.globals.assigned:
                return self.globals.read(name, line)
            return Const(builtin_member(self.globals.library, target.value, name))
        return Op(objects.get_member, [target, self.key(node)], line)

    def _call(self, node: Syntax, how: str) -> Node:
        callee, given, line = node["callee"], node["arguments"], node["line"]
        if callee["type"] == "Super":
            return self.super_call(self.array(given, line), line)
        if callee["type"] == "ChainExpression":
            return unsupported("a call of a chain in brackets is not modelled", line)
        if (special := self._special_call(node)) is not None:
            return special
        steps: list[Node] = []
        this: Node = NOTHING
        if callee["type"] == "MemberExpression":
            first, this = self.scope.kept(self._object_of(callee))
            steps, function = [first], self._member(callee, this)
        else:
            function = self.expression(callee)
        if node["optional"]:
            function = self._unless_nullish(function, line)
        if any(map(_is_spread, given)):
            parts = [Const(how), function, this, self.array(given, line)]
            return Block([*steps, Op(arrays.apply, parts, line)])
        values = [self.expression(value) for value in given]
        match function, this:
            case Const(Builtin(name)), Const() if name in self.globals.library.natives:
                return Op(self.globals.library.natives[name], [this, *values], line)
        if steps:
            function = Block([*steps, function])
        return Op(calls.call, [Const(how), function, this, *values], line, call=True)

    def _special_call(self, node: Syntax) -> Node | None:
        """Calls that are modelled as they are written, and not by the function's value."""
        line = node["line"]
        match self.global_path(node["callee"]), node["arguments"]:
            case "require", [{"type": "Literal", "value": str(name)}]:
                return Const(self.globals.module(name))
            case "Object.freeze", [made] if _is_new_value(made):
                return Op(_frozen, [self.expression(made)], line)
            case "Object.create", [prototype] if not line and not self.globals.lacks("Object"):
                made = self.builtin("Object.create", [self.expression(prototype)], line)
                return Op(foreign.unfinished, [made])  # by the call, in place of `new`
            case "JSON.parse", [{"type": "CallExpression", "callee": inner, "arguments": [data]}]:
                if self.global_path(inner) == "JSON.stringify" and not _is_spread(data):
                    return self.builtin("structuredClone", [self.expression(data)], line)
            case "$apply" | "$initialise" as name, [function, this, given] if not line:
                how = Const("call" if name == "$apply" else "new")
                start = [how, self.expression(function), self.expression(this)]
                if given["type"] == "ArrayExpression" and not any(
                    map(_is_spread, given["elements"])
                ):
                    return Op(calls.call, [*start, *map(self.expression, given["elements"])])
                return Op(arrays.apply, [*start, self.expression(given)])
        return None

    def global_path(self, node: Syntax) -> str | None:
        """The path, if it starts at a name of the language that the code has not taken."""
        path = path_of(node)
        root = (path or "").partition(".")[0]
        return None if self.scope.find(root) or root in self.globals.assigned else path

    def _update(self, node: Syntax) -> Node:
        line, step = node["line"], UNARY[node["operator"]]
        prepare, value, store = self._reference(node["argument"])
        if node["prefix"]:
            return Block([*prepare, store(Op(step, [value], line))])
        first, old = self.scope.kept(Op(UNARY["number"], [value], line))
        return Block([*prepare, first, store(Op(step, [old], line)), old])

    def _assignment(self, node: Syntax) -> Node:
        sign, line = node["operator"][:-1], node["line"]
        right = self.expression(node["right"])
        if node["left"]["type"].endswith("Pattern"):
            first, value = self.scope.kept(right)
            return Block([first, self.assign(node["left"], value), value])
        prepare, old, store = self._reference(node["left"])
        if sign in ("&&", "||", "??"):
            return Block([*prepare, self._logical(sign, old, store(right), line)])
        return Block([*prepare, store(Op(BINARY[sign], [old, right], line) if sign else right)])

    def _reference(self, node: Syntax) -> tuple[list[Node], Node, Store]:
        """What to work out first, how to read the place, and how to write it, giving the value."""
        line = node["line"]
        if node["type"] == "Identifier":
            return [], self.expression(node), lambda value: self._store(node, value)
        if node["type"] != "MemberExpression" or node["object"]["type"] == "Super":
            stopper = unsupported("this kind of assignment is not modelled", line)
            return [stopper], stopper, lambda _: stopper
        if (self.global_path(node) or "").startswith("window.on"):
            page = Const(Foreign("window", Reach.NOTHING))
            return [], page, lambda value: Op(objects.set_member, [page, page, value], line)
        if variable := self.globals.variable_at(self.global_path(node)):
            return [], Get(variable), lambda value: Set(variable, value)
        first, target = self.scope.kept(self.expression(node["object"]))
        second, key = self.scope.kept(self.key(node))

        def store(value: Node) -> Node:
            third, again = self.scope.kept(value)
            return Block([Op(objects.set_member, [target, key, third], line), again])

        return [first, second], Op(objects.get_member, [target, key], line), store

    def _store(self, node: Syntax, value: Node) -> Node:
        name, line = node["name"], node["line"]
        binding = self.scope.find(name)
        if binding is None:
            return self.globals.write(name, value, line)
        if binding.constant:
            return unsupported(f"{name} is assigned, but is constant", line)
        if line and node["start"] < binding.ready_at:
            return Block(
                [
                    Op(lambda _m, _: None, [Get(binding.variable)], line),
                    Set(binding.variable, value),
                ]
            )
        return Set(binding.variable, value)

    def destructuring(self, pattern: Syntax, value: Syntax, declaring: bool = False) -> Node:
        """`[a, b] = [b, a]` needs no array."""
        targets, values = pattern.get("elements", ()), value.get("elements", ())
        parts = [*targets, *values]
        is_simple = all(part and not part["type"].endswith("Element") for part in parts)
        if not (targets and len(targets) == len(values) and is_simple):
            return self.assign(pattern, self.expression(value), declaring)
        firsts, kept = zip(
            *(self.scope.kept(self.expression(item)) for item in values), strict=True
        )
        stores = (self.assign(*pair, declaring) for pair in zip(targets, kept, strict=True))
        return Block([*firsts, *stores])

    def assign(self, target: Syntax, value: Node, declaring: bool = False) -> Node:
        """Give a value to a name, a property or a pattern."""
        line = target["line"]
        match target:
            case {"type": "Identifier", "name": name} if declaring:
                binding = self.scope.find(name) or _undeclared(name)
                return Set(binding.variable, value)
            case {"type": "AssignmentPattern", "left": left, "right": default}:
                first, given = self.scope.kept(value)
                value = If(Op(_is_undefined, [first], line), self.expression(default), given)
                return self.assign(left, value, declaring)
            case {"type": "ArrayPattern", "elements": elements}:
                first, items = self.scope.kept(Op(arrays.listed, [value, Const(False)], line))
                steps = [first]
                for index, element in enumerate(elements):
                    if element and element["type"] == "RestElement":
                        rest = Op(
                            arrays.listed,
                            [Op(arrays.sliced, [items, Const(index)], line)],
                            line,
                        )
                        steps.append(self.assign(element["argument"], rest, declaring))
                    elif element:
                        item = Op(objects.get_member, [items, Const(index)], line)
                        steps.append(self.assign(element, item, declaring))
                return Block(steps)
            case {"type": "ObjectPattern"}:
                return self._assign_properties(target, value, declaring)
        prepare, _, store = self._reference(target)
        return Block([*prepare, store(value)])

    def _assign_properties(self, pattern: Syntax, value: Node, declaring: bool) -> Node:
        line = pattern["line"]
        first, source = self.scope.kept(value)
        steps: list[Node] = [first]
        if not pattern["properties"] or pattern["properties"][0]["type"] == "RestElement":
            stopper = unsupported("it unpacks null or undefined", line)
            steps.append(If(Op(nullish, [source], line), stopper, NOTHING))
        taken: list[Node] = []
        for entry in pattern["properties"]:
            if entry["type"] == "RestElement":
                parts = [
                    self._object({"line": line, "properties": []}),
                    source,
                    Op(_array, taken, line),
                ]
                rest = self.builtin("$copyProperties", parts, line)
                steps.append(self.assign(entry["argument"], rest, declaring))
            else:
                second, key = self.scope.kept(self.key(entry))
                taken.append(Op(self.globals.library.natives["String"], [NOTHING, key], line))
                member = Op(objects.get_member, [source, key], line)
                steps += [second, self.assign(entry["value"], member, declaring)]
        return Block(steps)


def _undeclared(name: str) -> NoReturn:
    stop(f"{name} is declared where that is not modelled")


def _is_spread(node: Syntax | None) -> bool:
    return node is not None and node["type"] == "SpreadElement"


def _literal(node: Syntax) -> Value:
    match node:
        case {"regex": _}:
            return Foreign("a regular expression", Reach.NOTHING)
        case {"bigint": digits}:
            return BigInt(int(digits, 0)) if len(digits) < 4000 else Foreign("so long a BigInt")
        case {"value": str(text)}:
            return units(text)
        case {"value": bool(flag)}:
            return flag
        case {"value": None, "raw": raw}:
            return None if raw == "null" else math.inf  # JSON has no infinity
    return number(node["value"])
