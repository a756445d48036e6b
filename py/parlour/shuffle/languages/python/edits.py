"""Python, for a repair."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from parlour.shuffle.languages.changes import Change, operand, replace
from parlour.shuffle.languages.editor import Editor, Phrase
from parlour.shuffle.languages.tree import Node

_KINDS = {
    "function": "FunctionDef AsyncFunctionDef Lambda",
    "loop": "For AsyncFor While ListComp GeneratorExp SetComp",
    "if": "If",
    "assign": "Assign AugAssign AnnAssign NamedExpr",
    "statement": "Expr",
    "jump": "Return Break Continue",
    "call": "Call",
    "binary": "BinOp Compare",
    "unary": "UnaryOp",
    "attribute": "Attribute",
    "index": "Subscript",
    "name": "Name arg",
    "literal": "Constant List Tuple Set Dict Starred Slice Pass",
    "choice": "IfExp BoolOp",
    "import": "Import ImportFrom",
}
_KIND_OF = {name: kind for kind, names in _KINDS.items() for name in names.split()}
_ROLES = {
    "func": "callee",
    "Call.args": "arguments",
    "args": "parameters",
    "iter": "over",
    "elt": "body",
    "ifs": "test",
    "BoolOp.values": "test",
    "IfExp.body": "value",
    "IfExp.orelse": "value",
    "orelse": "otherwise",
    "targets": "target",
    "comparators": "right",
    "operand": "value",
    "slice": "index",
    "Attribute.value": "object",
    "Subscript.value": "object",
    "keyword.value": "keywords",
}
_OPERATORS = {"Add": "+", "Sub": "-", "Mult": "*", "Div": "/", "FloorDiv": "//", "Mod": "%"}
_OPERATORS |= {"Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">=", "Eq": "==", "NotEq": "!="}
_NO_RANGE = ("getrandbits", "randbits", "randbytes", "choice", "uniform", "triangular", "gauss")
_PASSED_THROUGH = (ast.arguments, ast.keyword, ast.comprehension, ast.withitem, ast.match_case)


class PythonEditor(Editor):
    def __init__(self, source: str, tree: ast.Module, indent: int = 0) -> None:
        """`tree` is of the source with `indent` columns taken off each line."""
        super().__init__(_convert(source, tree, indent))

    def length(self, deck: str) -> str:
        return f"len({deck})"

    def copy(self, deck: str) -> str:
        return f"list({deck})"

    def declare(self, name: str, value: str) -> str:
        return f"{name} = {value}"

    def end(self, statement: str) -> str:
        return statement

    def floor(self, rounding: Node) -> Change:
        return replace(rounding["callee"], "int")

    def scaled(self, real: str, size: str) -> str:
        return f"int({real} * {operand(size)})"

    def exact(self, size: str, generator: Node) -> Phrase | None:
        if generator.label == "urandom":  # `secrets` draws from the same source
            return Phrase(f"secrets.randbelow({size})", self._imported("secrets"))
        if self._home(generator) == "secrets":
            return self._beside(generator, "randbelow", f"({size})")
        is_library = self._home(generator) == "random" and generator["callee"].text != "random"
        if generator.label in _NO_RANGE or (is_library and generator.label == "random"):
            return self._beside(generator, "randrange", f"({size})")
        return None

    def real(self, generator: Node) -> Phrase | None:
        if self._home(generator) == "secrets":
            return self._beside(generator, "SystemRandom", "().random()")
        return self._beside(generator, "random", "()")

    def by_keys(self, generator: Node, fields: Sequence[str]) -> Iterator[Phrase]:
        if real := self.real(generator):
            yield Phrase(f"lambda _: {real.text}", real.needs)

    def fisher_yates(self, deck: str, i: str, j: str, partner: str) -> list[str]:
        body = [f"{j} = {partner}", f"{deck}[{i}], {deck}[{j}] = {deck}[{j}], {deck}[{i}]"]
        if self.swaps_by_position(deck):
            body = [f"swap({i}, {partner})"]
        return [f"for {i} in range(len({deck}) - 1, 0, -1):", *(self.tab + line for line in body)]

    def _home(self, call: Node) -> str | None:
        """The module or the object that a function comes from."""
        if owner := call["callee"].get("object"):
            return owner.text
        imports = (re.findall(r"[\w.*]+", node.text) for node in self.root.find("import"))
        named = (
            words[1] for words in imports if words[0] == "from" and {call.label, "*"} & {*words[3:]}
        )
        return next(named, None)

    def _beside(self, call: Node, function: str, arguments: str) -> Phrase | None:
        """A call of another function from the same home."""
        home = self._home(call)
        if home is None or call["callee"].get("object") or not self._imported(home):
            return Phrase(f"{home}.{function}{arguments}") if home else None
        if re.search(rf"from {home} import .*(\*|\b{function}\b(?! as))", self.source):
            return Phrase(function + arguments)
        if any(node.label == function for node in self.root.find("name", "function")):
            return None
        return Phrase(function + arguments, self._stating(f"from {home} import {function}"))

    def _imported(self, module: str) -> tuple[Change, ...]:
        if re.search(rf"(?m)^\s*import (\w+, *)*{module}\b(?! as)", self.source):
            return ()
        return self._stating(f"import {module}")

    def _stating(self, line: str) -> tuple[Change, ...]:
        """Put an import above the first statement that may follow one."""
        statements = self.root.children
        first = next(s for s in statements if s.text[0] not in "'\"" and "__future__" not in s.text)
        gap = "\n" if first.kind == "import" else "\n\n\n" if first.kind == "function" else "\n\n"
        at = min(node.start for node in first.find())  # a decorator stands above its function
        at = self.source.rfind("\n", 0, at) + 1
        return (Change(at, at, first.indent + line + gap),)


def _convert(source: str, tree: ast.Module, indent: int) -> Node:
    lines = source.split("\n")
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))

    def offset(line: int, column: int) -> int:
        before = lines[line - 1].encode()[: column + indent]  # ast counts bytes
        return starts[line - 1] + len(before.decode(errors="ignore"))

    def span(first: ast.AST, last: ast.AST) -> tuple[int, int]:
        begins, ends = vars(first), vars(last)
        start = offset(begins["lineno"], begins["col_offset"])
        return start, offset(ends["end_lineno"], ends["end_col_offset"])

    root = Node("block", source, 0, len(source))
    waiting: list[tuple[ast.AST, Node]] = [(tree, root)]
    while waiting:
        tree_node, node = waiting.pop()
        for name, value in ast.iter_fields(tree_node):
            if name in ("annotation", "returns"):
                continue
            role = _ROLES.get(f"{type(tree_node).__name__}.{name}") or _ROLES.get(name, name)
            parts, parent = value if isinstance(value, list) else [value], node
            if parts and isinstance(parts[0], ast.stmt) and node is not root:
                parent = node.adopt(role, Node("block", source, *span(parts[0], parts[-1])))
                role = "body"
            for part in parts:
                if isinstance(part, _PASSED_THROUGH):
                    waiting.append((part, node))
                elif isinstance(part, ast.AST) and hasattr(part, "lineno"):
                    child = Node(_kind(part), source, *span(part, part), _label(part, tree_node))
                    child.declares = child.kind in ("assign", "loop")
                    waiting.append((part, parent.adopt(role, child)))
                    for shared in part.names if isinstance(part, ast.Global | ast.Nonlocal) else ():
                        child.adopt("value", Node("name", source, child.start, child.end, shared))
    for node in root.find():
        node.children.sort(key=lambda child: child.start)
    return root


def _kind(node: ast.AST) -> str:
    if isinstance(node, ast.Constant) and type(node.value) in (int, float):
        return "number"
    return _KIND_OF.get(type(node).__name__, "other")


def _label(node: ast.AST, parent: ast.AST) -> str:
    match node:
        case ast.FunctionDef(name="__init__" | "__post_init__") if isinstance(parent, ast.ClassDef):
            return parent.name
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
            return name
        case ast.Lambda() if isinstance(parent, ast.Assign):
            return _label(parent.targets[0], parent)
        case ast.Name(id=name) | ast.arg(arg=name) | ast.Attribute(attr=name):
            return name
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
        case ast.BinOp(op=operator) | ast.Compare(ops=[operator]):
            return _OPERATORS.get(type(operator).__name__, "?")
        case ast.Compare():
            return "?"
        case ast.AugAssign(op=operator):
            return _OPERATORS.get(type(operator).__name__, "?") + "="
        case ast.Assign() | ast.AnnAssign() | ast.NamedExpr():
            return "="
        case ast.Return() | ast.Break() | ast.Continue():
            return type(node).__name__.lower()
    return ""
