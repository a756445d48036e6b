"""What the code's text shows. Only what is listed here as harmless passes."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from parlour.shuffle.languages.python.engine.syntax import has_effects, hint_of, words
from parlour.shuffle.report.ruling import ARGUABLE, BROKEN, Ruling, Verdict

_SYNTAX = words("""
    Assert Assign Attribute AugAssign BinOp BoolOp Break Call Compare Constant Continue Delete Dict
    ExceptHandler Expr FormattedValue FunctionDef If IfExp Import ImportFrom JoinedStr Lambda List
    Match MatchAs MatchClass MatchOr MatchSequence MatchSingleton MatchStar MatchValue Name Pass
    Raise Return Set Slice Starred Subscript Try Tuple UnaryOp While alias arg keyword
""")
_NAMES = words("""
    Exception IndexError TypeError ValueError ZeroDivisionError abs all any bin bool bytes chr deck
    divmod float frozenset hex int isinstance len list max min ord pow print rand range reversed
    repr round set slice sorted str sum swap tuple type
""")
_ATTRIBUTES = words("""
    __contains__ __getitem__ __len__ __setitem__ bit_count bit_length copy count imag index real
    reverse sort
""")
_MODULES = ("__future__", "math", "typing")
_STEPPERS = ("enumerate", "filter", "iter", "map", "next", "zip")
_STEPPING_MODULES = ("functools", "itertools", "operator")
_RESIZERS = ("append", "clear", "extend", "insert", "pop", "remove")
_LIBRARY_SHUFFLES = ("sample", "shuffle")
_OTHER_DICE = ("getrandbits", "randbelow", "randint", "random", "randrange")
_FACTORIES = ("attrgetter", "methodcaller", "setitem", "update_wrapper", "wraps")
_UNROLLED = 10  # copies of one call


def read(tree: ast.Module, entry: str | None) -> Iterator[Ruling]:
    """`entry` names the function that the call runs."""
    yield from _Reader(tree, entry).findings()
    yield from _unrolled(tree)


def parameters(function: ast.FunctionDef | ast.Lambda) -> list[ast.arg]:
    return [part for part in ast.iter_child_nodes(function.args) if isinstance(part, ast.arg)]


class _Reader:
    def __init__(self, tree: ast.Module, entry: str | None) -> None:
        self._nodes = list(_evaluated(tree))
        outermost = (node for node in tree.body if isinstance(node, ast.FunctionDef))
        self._entry = next((node for node in outermost if node.name == entry), None)
        functions = [node for node in self._nodes if isinstance(node, ast.FunctionDef)]
        self._functions = {function.name for function in functions}
        self._decks = {"deck"} | {name.arg for f in functions for name in parameters(f)[:1]}
        self._modules: dict[str, str] = {}
        self._imported: set[str] = set()
        for node in self._nodes:
            if isinstance(node, ast.Import):
                self._modules |= {a.asname or a.name: a.name for a in node.names}
            elif isinstance(node, ast.ImportFrom):
                self._imported |= {a.asname or a.name for a in node.names}
        self._known = {*_NAMES, *self._functions, *self._decks, *self._modules, *self._imported}

    def findings(self) -> Iterator[Ruling]:
        for node in self._nodes:
            if (line := getattr(node, "lineno", None)) and (finding := self._judge(node)):
                yield Ruling(finding[0], line, finding[1])

    def _judge(self, node: ast.AST) -> tuple[Verdict, str] | None:
        if reason := _declaration(node):
            return BROKEN, reason
        match node:
            case ast.FunctionDef() | ast.Lambda():
                return self._function(node)
            case ast.Name(name) if name in _STEPPERS:
                return _stepping(f"{name}()")
            case ast.Name(name) if name not in self._known:
                return _unlisted(name)
            case ast.Attribute():
                return self._attribute(node)
            case ast.Subscript(owner, ctx=ast.Store() | ast.Del()) if not self._is_in_deck(owner):
                return BROKEN, "this stores a value outside the deck"
            case ast.Import(aliases):
                return next(filter(None, (_module(alias.name) for alias in aliases)), None)
            case ast.ImportFrom(module, aliases):
                return next(filter(None, (_member(module or ".", a.name) for a in aliases)), None)
            case ast.keyword("key"):
                return _stepping("key=")
            case ast.Call(ast.Name(name), [given]) if name in self._functions:
                if not (isinstance(given, ast.Name) and given.id in self._decks):
                    return ARGUABLE, f"{name}() is passed something other than the deck itself"
        kind = type(node).__name__
        return None if kind in _SYNTAX else _unlisted(f"the syntax {kind}")

    def _function(self, node: ast.FunctionDef | ast.Lambda) -> tuple[Verdict, str] | None:
        names = [name.arg for name in parameters(node)]
        plain = isinstance(node, ast.FunctionDef) and not (node.args.vararg or node.args.kwarg)
        extra = names[1:] if plain and not node.args.kwonlyargs else names
        if extra:
            return BROKEN, f"the parameter {extra[-1]} is a variable"
        if node.args.defaults:
            return BROKEN, f"the default of {names[0]} is a value of its own"
        if isinstance(node, ast.FunctionDef) and node.decorator_list:
            return _unlisted("a decorator")
        if node is not self._entry:
            return ARGUABLE, "a second function is one more name, though it holds no data"
        return None

    def _attribute(self, node: ast.Attribute) -> tuple[Verdict, str] | None:
        owner = node.value.id if isinstance(node.value, ast.Name) else ""
        if owner in self._modules:
            return _member(self._modules[owner], node.attr)
        if node.attr in _RESIZERS:
            if owner:
                return BROKEN, f"{owner}.{node.attr}() changes the deck's length"
            return None  # on a copy or on a card; the watch sees any that reach the deck
        if node.attr in _LIBRARY_SHUFFLES:
            return _member("random", node.attr)
        if owner == "list":
            return _unlisted(f"list.{node.attr}")
        return None if node.attr in _ATTRIBUTES else _unlisted(f".{node.attr}")

    def _is_in_deck(self, node: ast.expr) -> bool:
        while isinstance(node, ast.Subscript):
            node = node.value
        return isinstance(node, ast.Name) and node.id in self._decks


def _evaluated(tree: ast.AST) -> Iterator[ast.AST]:
    """Every node but those of plain type hints."""
    pending = [tree]
    while pending:
        yield (node := pending.pop())
        hint = hint_of(node)
        if hint and has_effects(hint):
            hint = None
        pending.extend(reversed([c for c in ast.iter_child_nodes(node) if c is not hint]))


def _declaration(node: ast.AST) -> str | None:
    match node:
        case ast.For(target):
            return f"the loop counter {ast.unparse(target)[:40]} is a variable"
        case ast.Name(name, ast.Store() | ast.Del()) | ast.NamedExpr(ast.Name(name)):
            return f"{name} is used as a variable"
        case ast.MatchAs(name=str(name)) | ast.MatchStar(str(name)):
            return f"the pattern declares the variable {name}"
        case ast.ExceptHandler(name=str(name)):
            return f"the handler declares the variable {name}"
        case ast.Attribute(attr=name, ctx=ast.Store() | ast.Del()):
            return f"the attribute {name} is a variable"
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            return "a comprehension declares a loop variable"
    return None


def _module(name: str) -> tuple[Verdict, str] | None:
    """An import does nothing by itself, if its members can be judged where they are used."""
    judged = (*_MODULES, *_STEPPING_MODULES, "random", "secrets")
    return None if name in judged else _unlisted(f"the module {name}")


def _member(module: str, name: str) -> tuple[Verdict, str] | None:
    if module == "random" and name in _LIBRARY_SHUFFLES:
        return BROKEN, f"random.{name} is the language's own shuffle"
    if module in ("random", "secrets") and name in _OTHER_DICE:
        return ARGUABLE, f"it draws with {module}.{name}, where the puzzle gives rand()"
    if not name.startswith(("_", "*")) and name not in _FACTORIES:
        if module in _STEPPING_MODULES:
            return _stepping(f"{module}.{name}")
        if module in ("math", "__future__") or (module == "typing" and name[0].isupper()):
            return None
    return _unlisted(f"{module}.{name}")


def _stepping(what: str) -> tuple[Verdict, str]:
    return ARGUABLE, f"{what} steps through values, which may count as an implicit loop counter"


def _unlisted(what: str) -> tuple[Verdict, str]:
    return BROKEN, f"{what} is not among the things known to hide no variable or library shuffle"


def _unrolled(tree: ast.Module) -> Iterator[Ruling]:
    """Draws that differ only in their numbers are one line, written many times."""
    lines: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for node in ast.walk(tree):
        if (
            isinstance(node, ast.Call)
            and isinstance(node.func, ast.Name)
            and node.func.id == "rand"
        ):
            lines[tuple(type(part).__name__ for part in ast.walk(node))].append(node.lineno)
    for copies in lines.values():
        if len(copies) >= _UNROLLED:
            yield Ruling(BROKEN, min(copies), f"one line is written out {len(copies)} times")
