"""What a piece of Python does with its names, as far as its syntax shows."""

import ast
from collections.abc import Iterator, Mapping, Sequence

from parlour.shuffle.languages.description import Argument, Body, Site, Use, steps_of

_OF_A_LIST = frozenset(dir(list)) - frozenset(dir(object))
_OF_A_TABLE = ("items", "keys", "values", "get")
_TAKE_A_LIST = ("len", "list", "enumerate", "sorted", "shuffle", "choice", "sample", "choices")
_TAKE_NUMBERS = ("range", "randint", "randrange", "randbelow")
_LONGEST_WORD = 40


def body_of(
    roots: Sequence[ast.AST], renamed: Mapping[str, str] | None = None, owner: str = ""
) -> Body:
    """`roots` is one function, or statements of the top level. `owner` is the function's class."""
    return _Reader(roots, renamed or {}, owner.rpartition(".")[2]).body()


class _Reader:
    def __init__(self, roots: Sequence[ast.AST], renamed: Mapping[str, str], owner: str) -> None:
        self._renamed, self._owner = renamed, owner
        self._nodes = nodes = [node for root in roots for node in ast.walk(root)]
        self._parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self._signature: ast.arguments | None = getattr(roots[0], "args", None) if roots else None
        own = self._signature and ast.walk(self._signature)
        self._parameters = {node.arg for node in own or () if isinstance(node, ast.arg)}
        stored = {n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
        shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        inner = {node.arg for node in nodes if isinstance(node, ast.arg)}
        self._stored = (stored | inner) - shared
        self._locals = self._stored - self._parameters if self._signature else set()

    def body(self) -> Body:
        nodes = self._nodes
        names = [getattr(n, "id", None) or getattr(n, "attr", None) for n in nodes]
        names += [node.arg for node in nodes if isinstance(node, ast.arg | ast.keyword)]
        names += [node.value for node in nodes if isinstance(node, ast.Constant)]
        return Body(
            tuple(use for node in nodes for use in self._uses(node)),
            tuple(self._site(node) for node in nodes if isinstance(node, ast.Call)),
            frozenset(n for n in names if isinstance(n, str) and len(n) <= _LONGEST_WORD),
            any(map(_weighs, nodes)),
            any(isinstance(node, ast.Return) and _is_data(node.value) for node in nodes),
            any(map(_adds, nodes)),
            any(isinstance(node, ast.While) for node in nodes),
        )

    def _path(self, node: ast.AST | None) -> str | None:
        match node:
            case ast.Name(name):
                return self._renamed.get(name, name)
            case ast.Attribute(owner, name) if path := self._path(owner):
                is_private = self._owner and name.startswith("__") and not name.endswith("__")
                return f"{path}._{self._owner}{name}" if is_private else f"{path}.{name}"
            case ast.Subscript(owner, ast.Constant(str(key))) if path := self._path(owner):
                return f"{path}[{key!r}]"
        return None

    def _uses(self, node: ast.AST) -> Iterator[Use]:
        path, parent = self._path(node), self._parents.get(node)
        if not path or self._path(parent) or steps_of(path)[0] in self._locals:
            return
        match parent:
            case ast.Call(callee, arguments) if callee is node:
                owner, _, name = path.rpartition(".")
                if owner and (name in _OF_A_LIST or name in _OF_A_TABLE):
                    yield Use(owner, "list")
                    return
                outer = self._parents.get(parent)
                is_wrapped = isinstance(outer, ast.BinOp) and type(outer.op) in (
                    ast.Mod,
                    ast.BitAnd,
                )
                yield Use(path, "wrapped" if is_wrapped else "called", len(arguments))
                yield from [Use(owner, "read")] * bool(owner)
            case ast.Call(callee, [first, *_]) if (
                _last_name(callee) in _TAKE_A_LIST and first is node
            ):
                yield Use(path, "list")
            case ast.Call(callee) if _last_name(callee) in _TAKE_NUMBERS:
                yield Use(path, "repeats" if self._only_repeats(path, parent) else "number")
            case ast.Subscript(used) | ast.For(iter=used) | ast.comprehension(iter=used) if (
                used is node
            ):
                yield Use(path, "list")
            case ast.AugAssign(target, _, ast.Constant(int())) if target is node:
                yield Use(path, "counted")
            case ast.Slice() | ast.BinOp(op=ast.Sub() | ast.Div() | ast.FloorDiv() | ast.Mod()):
                yield Use(path, "number")
            case _ if type(getattr(node, "ctx", None)) is ast.Load:
                yield Use(path, "read")

    def _only_repeats(self, name: str, bound: ast.AST) -> bool:
        """Whether all that `n` does is `for _ in range(n)`, which says how often, not how many."""
        read = [n.id for n in self._nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Load]
        match self._parents.get(bound):
            case ast.For(ast.Name(counter), ast.Call(_, [_])):
                return read.count(name) == 1 and counter not in read
        return False

    def _site(self, call: ast.Call) -> Site:
        def argument(value: ast.expr, keyword: str | None = None) -> Argument:
            names = {node.id for node in ast.walk(value) if isinstance(node, ast.Name)}
            is_local = bool(self._signature and names & self._stored)
            return Argument(ast.unparse(value), not is_local, keyword)

        given = [*map(argument, call.args), *(argument(k.value, k.arg) for k in call.keywords)]
        parent = self._parents.get(call)
        target = parent.targets[0] if isinstance(parent, ast.Assign) else None
        return Site(
            _last_name(call.func),
            tuple(given),
            is_dropped=isinstance(parent, ast.Expr),
            line=call.lineno,
            receiver=self._path(getattr(call.func, "value", None)) or "",
            target=self._path(target or getattr(parent, "target", None)) or "",
        )


def _last_name(node: ast.AST) -> str:
    return getattr(node, "id", None) or getattr(node, "attr", "")


def _weighs(node: ast.AST) -> bool:
    match node:
        case ast.Compare(_, operators):
            return any(type(each) in (ast.Lt, ast.LtE, ast.Gt, ast.GtE) for each in operators)
        case (
            ast.BinOp(ast.List(), ast.Mult())
            | ast.comprehension(iter=ast.Call(ast.Name("range"), [ast.Name()]))
        ):
            return True
    return False


def _adds(node: ast.AST) -> bool:
    match node:
        case ast.AugAssign(_, ast.Add() | ast.Sub(), amount):
            return not isinstance(amount, ast.Constant)
        case ast.Assign([target], ast.BinOp(left)) | ast.NamedExpr(target, ast.BinOp(left)):
            return ast.unparse(target) == ast.unparse(left)
    return _weighs(node) and not isinstance(node, ast.Compare)


def _is_data(value: ast.AST | None) -> bool:
    return isinstance(value, ast.Name | ast.Attribute | ast.Subscript | ast.BinOp)
