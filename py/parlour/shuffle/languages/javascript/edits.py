"""JavaScript and TypeScript, for a repair."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from parlour.shuffle.languages.changes import Change, operand, replace
from parlour.shuffle.languages.editor import Editor, Phrase
from parlour.shuffle.languages.tree import Node

ESTree = Mapping[str, Any]

_KINDS = {
    "function": "FunctionDeclaration FunctionExpression ArrowFunctionExpression",
    "block": "Program BlockStatement",
    "loop": "ForStatement ForInStatement ForOfStatement WhileStatement DoWhileStatement",
    "if": "IfStatement",
    "assign": "VariableDeclarator AssignmentExpression UpdateExpression",
    "statement": "ExpressionStatement VariableDeclaration",
    "jump": "ReturnStatement BreakStatement ContinueStatement",
    "call": "CallExpression NewExpression",
    "binary": "BinaryExpression",
    "unary": "UnaryExpression",
    "name": "Identifier ThisExpression",
    "property": "Property",
    "literal": "Literal ArrayExpression ObjectExpression ArrayPattern SpreadElement "
    "SequenceExpression EmptyStatement",
    "choice": "ConditionalExpression LogicalExpression",
}
_KIND_OF = {name: kind for kind, names in _KINDS.items() for name in names.split()}
_ROLES = {
    "params": "parameters",
    "consequent": "body",
    "alternate": "otherwise",
    "update": "step",
    "argument": "value",
    "expression": "value",
    "declarations": "value",
    "property": "index",
    "ConditionalExpression.consequent": "value",
    "ConditionalExpression.alternate": "value",
    "LogicalExpression.left": "test",
    "VariableDeclarator.id": "target",
    "VariableDeclarator.init": "value",
    "AssignmentExpression.left": "target",
    "AssignmentExpression.right": "value",
    "UpdateExpression.argument": "target",
    "ForInStatement.left": "target",
    "ForOfStatement.left": "target",
    "ForInStatement.right": "over",
    "ForOfStatement.right": "over",
}


class JavaScriptEditor(Editor):
    def __init__(self, source: str, tree: ESTree) -> None:
        """The tree's `start` and `end` count characters of the source, types included."""
        super().__init__(_convert(source, tree))
        statements = [s.text for s in self.root.find("statement", "jump") if s.role == "body"]
        self._semicolon = ";" * (not statements or any(s.endswith(";") for s in statements))
        old = re.search(r"\bvar\b", source) and not re.search(r"\b(let|const)\b", source)
        self._let, self._const = ("var", "var") if old else ("let", "const")

    def length(self, deck: str) -> str:
        return f"{deck}.length"

    def copy(self, deck: str) -> str:
        return f"{deck}.slice()" if self._let == "var" else f"[...{deck}]"

    def declare(self, name: str, value: str) -> str:
        return self.end(f"{self._const} {name} = {value}")

    def end(self, statement: str) -> str:
        return statement + self._semicolon

    def floor(self, rounding: Node) -> Change:
        return replace(rounding["callee"], "Math.floor")

    def scaled(self, real: str, size: str) -> str:
        return f"Math.floor({real} * {operand(size)})"

    def exact(self, size: str, generator: Node) -> Phrase | None:
        owner = generator["callee"].get("object")
        if generator.label == "randomBytes" and owner:
            return Phrase(f"{owner.text}.randomInt({size})")
        if generator.label == "randomBytes":
            return self._beside_import("randomBytes", "randomInt", f"({size})")
        if generator.label == "getRandomValues":
            name = self.unused("randomBelow")
            return Phrase(f"{name}({size})", (self._redrawing(name, generator["callee"].text),))
        return None

    def real(self, generator: Node) -> Phrase | None:
        return None if generator.all("arguments") else Phrase(generator.text)

    def by_keys(self, generator: Node, fields: Sequence[str]) -> Iterator[Phrase]:
        return (Phrase(f"(a, b) => a.{field} - b.{field}") for field in fields)

    def fisher_yates(self, deck: str, i: str, j: str, partner: str) -> list[str]:
        here, there = f"{deck}[{i}]", f"{deck}[{j}]"
        body = [self.declare(j, partner)]
        if self.swaps_by_position(deck):
            body = [self.end(f"swap({i}, {partner})")]
        elif self._semicolon and self._let == "let":
            body += [f"[{here}, {there}] = [{there}, {here}];"]
        else:
            held = self.unused("held")
            body += [self.declare(held, here)]
            body += [self.end(f"{here} = {there}"), self.end(f"{there} = {held}")]
        heading = f"for ({self._let} {i} = {deck}.length - 1; {i} > 0; {i}--) {{"
        return [heading, *(self.tab + line for line in body), "}"]

    def _beside_import(self, imported: str, function: str, arguments: str) -> Phrase | None:
        """A call of another function from the module that one was imported from."""
        names = rf"\{{[^{{}}]*\b{imported}\b([^{{}}]*)\}}\s*(from\b|=\s*require\b)"
        found = re.search(names, self.source)
        if found is None or (function not in found[0] and self.unused(function) != function):
            return None
        added = Change(found.start(1), found.start(1), f", {function}")
        return Phrase(function + arguments, () if function in found[0] else (added,))

    def _redrawing(self, name: str, fill: str) -> Change:
        """A function at the end of the source, which draws again where a modulo would lean."""
        typed = re.search(r": *(number|\w+\[\]|void)\b|<T>|\w\[\] *[,){=]", self.source)
        body = [
            self.declare("word", "new Uint32Array(1)"),
            f"do {fill}(word);",
            self.end("while (word[0] >= 2 ** 32 - (2 ** 32 % size))"),
            self.end("return word[0] % size"),
        ]
        heading = f"function {name}{'(size: number): number' if typed else '(size)'} {{"
        lines = ["", "", heading, *(self.tab + line for line in body), "}"]
        end = len(self.source.rstrip())
        return Change(end, end, "\n".join(lines))


def _convert(source: str, tree: ESTree) -> Node:
    root = Node("block", source, 0, len(source))
    waiting = [(tree, root, "")]
    while waiting:
        tree_node, node, class_name = waiting.pop()
        if tree_node["type"].startswith("Class") and tree_node.get("id"):
            class_name = tree_node["id"]["name"]
        for name, value in tree_node.items():
            if name in ("property", "key") and not tree_node.get("computed"):
                continue
            role = _ROLES.get(f"{tree_node['type']}.{name}") or _ROLES.get(name, name)
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, Mapping) and "type" in part and role != "id":
                    label = _label(part, tree_node)
                    label = class_name if label == "constructor" else label
                    child = Node(_kind(part), source, part["start"], part["end"], label)
                    child.declares = part["type"] == "VariableDeclarator"
                    waiting.append((part, node.adopt(role, child), class_name))
        node.children.sort(key=lambda child: child.start)
    return root


def _kind(node: ESTree) -> str:
    if node["type"] == "MemberExpression":
        return "index" if node["computed"] else "attribute"
    if node["type"] == "Literal" and type(node.get("value")) in (int, float):
        return "number"
    return "other" if node.get("operator") == "delete" else _KIND_OF.get(node["type"], "other")


def _label(node: ESTree, parent: ESTree) -> str:
    match _kind(node):
        case "function":
            names = (node.get("id"), parent.get("id"), parent.get("key"), parent.get("left"))
            return next((_label(name, parent) for name in names if name), "")
        case "call":
            return _label(node["callee"], node)
        case "attribute":
            return str(node["property"]["name"])
        case "property":
            return str(node["key"].get("name", ""))
        case "jump":
            return str(node["type"]).removesuffix("Statement").lower()
        case "assign" | "binary" | "unary":
            return str(node.get("operator", "="))
    return "this" if node["type"] == "ThisExpression" else str(node.get("name", ""))
