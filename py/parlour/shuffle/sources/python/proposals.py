"""The calls that the code suggests, going by its structure. Nothing is run here."""

import ast
import re
from collections.abc import Iterator
from itertools import islice
from types import CodeType, FunctionType, MethodType
from typing import Any, NamedTuple

from parlour.shuffle.sources.python.module import Module, bound_names
from parlour.shuffle.sources.python.ownership import FILENAME, is_own_code, is_own_module
from parlour.shuffle.sources.python.signatures import (
    PILE,
    Arguments,
    Parameter,
    arguments,
    is_async,
    parameters,
    role_of,
    unwrapped,
    values_for,
)

_DRAWS = r"(?i).*(rand|shuffl|rng|secrets|permut|uuid).*|choices?|sample|uniform|integers"
_NOT_A_SHUFFLE = r"(?i)_*(main|test.*|demo.*|bench.*|un_?shuffle.*|(is|was|needs|should)_.*)"
_BUILDS = r"(?i)_*(build|populate|create|fill|gen|make|reset|init|new|set_?up|load|fresh).*"
_MOST_CALLS = 24  # for one function


class Proposal(NamedTuple):
    """A call, but for where its order is found. `setup` is what comes before the shuffle."""

    setup: str
    action: str
    unfilled: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return "; ".join(filter(None, [self.setup, self.action]))


class Candidate(NamedTuple):
    """A function that may be the shuffle, and the ways to call it, likeliest first."""

    name: str
    code: CodeType | None
    proposals: list[Proposal]


class _Function(NamedTuple):
    name: str
    value: Any  # as its module or class holds it
    written: Any  # the function under its decorators, if it is written in Python
    owner: str | None = None  # the name of its class

    @property
    def code(self) -> CodeType | None:
        return self.written.__code__ if self.written else None


class Proposer:
    def __init__(self, module: Module, cards: int, *, chosen: str | None = None) -> None:
        """`chosen` names a function or class that the user has handed over."""
        self._tree, self._namespace, self._cards = module.tree, module.namespace, cards
        self._chosen = chosen
        self._nodes = list(ast.walk(module.tree))
        self._numpy = any(_is_numpy(node) for node in self._nodes)
        self._functions = list(self._own_functions())

    def groups(self) -> Iterator[list[Candidate]]:
        """Functions in falling order of their claim. Those in one group have an equal claim."""
        own = [f for f in self._functions if not re.fullmatch(_NOT_A_SHUFFLE, f.name)]
        own = own or self._functions
        exact = {f.owner for f in own if f.name.lower().strip("_") == "shuffle"}
        named = [
            f
            for f in own
            if "shuffle" in f.name.lower()
            and (not f.owner or f.owner not in exact or f.name.lower().strip("_") == "shuffle")
        ]
        drawing = [f for f in own if f not in named and self._draws(f)]
        rest = [f for f in own if not f.name.startswith("__") and f not in named]
        first = [f for f in own if not f.owner and f.name in ("shuffle", self._chosen)]
        for group in (first, named, drawing):
            if group:
                yield list(map(self._candidate, group))
        if not (named or drawing) and (others := self._without_a_function()):
            yield others
        elif rest and not drawing:
            taking = [f for f in rest if f.owner or (f.code and f.code.co_argcount)]
            yield list(map(self._candidate, rest if len(rest) == 1 else taking))

    def builders(self) -> list[str]:
        """Calls that seem to make a deck and not to shuffle it."""
        return [
            f"{f.name}()"
            for f in self._functions
            if f.written and not f.owner and re.search(PILE, f.name, re.IGNORECASE)
            if re.fullmatch(_BUILDS + "|(get|full|standard).*", f.name) and not self._draws(f)
            if all(parameter.optional for parameter in parameters(f.written))
        ]

    def entry_of(self, call: ast.Module) -> str | None:
        """The last of the code's own functions that a call names."""
        own = {function.name for function in self._functions}
        nodes = (node for statement in call.body[::-1] for node in ast.walk(statement))
        names = (getattr(node, "attr", None) or getattr(node, "id", None) for node in nodes)
        return next((name for name in names if name in own), None)

    def _own_functions(self) -> Iterator[_Function]:
        imports = (node for node in self._nodes if isinstance(node, ast.ImportFrom))
        imported = {name for node in imports for name in bound_names(node)}
        seen: set[int] = set()
        for name, value in sorted(self._namespace.items(), key=lambda item: item[0] != "shuffle"):
            written = unwrapped(value)
            handed = name == self._chosen
            if id(value) in seen or not name.isidentifier():
                continue
            if isinstance(value, type) and (methods := list(_methods(name, value, handed))):
                yield from methods
            elif written and written.__code__.co_filename == FILENAME:
                if name not in ("rand", "swap"):
                    yield _Function(name, value, written)
            elif callable(value) and (
                handed or (name == "shuffle" and name in bound_names(self._tree) - imported)
            ):
                is_own = written and is_own_code(written.__code__)
                yield _Function(name, value, written if is_own else None)
            else:
                continue
            seen.add(id(value))

    def _without_a_function(self) -> list[Candidate]:
        """A script that shuffles as it runs, or else a shuffle that is only imported."""
        definitions = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
        script = [node for node in self._tree.body if not isinstance(node, definitions)]
        calls = (n.func for s in script for n in ast.walk(s) if isinstance(n, ast.Call))
        names = (getattr(f, "attr", None) or getattr(f, "id", "") for f in calls)
        if any(re.fullmatch(_DRAWS, name) and not name[0].isupper() for name in names):
            return [Candidate("rerun", None, [Proposal("", "rerun()")])]
        if callable(self._namespace.get("shuffle")) and not self._functions:
            return [Candidate("shuffle", None, [Proposal("", "shuffle(deck)")])]
        return []

    def _draws(self, function: _Function) -> bool:
        """Whether it names a generator, or a function that does."""
        pending, seen = [function.code], set()
        while pending:
            if (code := pending.pop()) is None or code in seen:
                continue
            seen.add(code)
            names = (*code.co_names, *code.co_varnames[: code.co_argcount], *code.co_freevars)
            if any(re.fullmatch(_DRAWS, name) for name in names):
                return True
            pending += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
            pending += [other.code for other in self._functions if other.name in names]
        return False

    def _candidate(self, function: _Function) -> Candidate:
        proposals = list(dict.fromkeys(islice(self._proposals(function), _MOST_CALLS)))
        return Candidate(function.name, function.code, proposals)

    def _proposals(self, function: _Function) -> Iterator[Proposal]:
        name, value, written, owner = function
        if written is None:
            yield Proposal("", f"{name}(deck)")
            return
        taken, wait = parameters(written), "await " * is_async(written)
        bound = isinstance(value, MethodType) or (owner and isinstance(value, classmethod))
        if owner and not bound and not isinstance(value, staticmethod):
            if taken and (taken[0].name == "self" or role_of(taken[0]) != "deck"):
                yield from self._on_an_object(function, owner, taken)
                if taken[0].name == "self":
                    return
        elif not bound and taken and taken[0].name in ("self", "cls"):
            callee = f"{name}.__func__" if isinstance(value, classmethod) else name
            for given in self._arguments(written, taken[1:]):
                action = f"{wait}{callee}({', '.join(filter(None, ['p', given.text]))})"
                for fields in self._fields(written, with_deck=not given.has_deck):
                    setup = f"p = SimpleNamespace({', '.join(map('='.join, fields))})"
                    yield Proposal(setup + self._siblings(written), action, given.unfilled)
            return
        callee = f"{owner}.{name}" if owner else name
        for given in self._arguments(written, taken[1:] if bound else taken):
            action = f"{wait}{callee}({given.text})"
            yield Proposal("", action, given.unfilled)
            if self._numpy and given.has_deck:
                yield Proposal("deck = np.array(deck)", action, given.unfilled)

    def _on_an_object(
        self, function: _Function, owner: str, taken: list[Parameter]
    ) -> Iterator[Proposal]:
        name, _, written, _ = function
        assert written is not None
        kind = self._namespace[owner]
        maker = unwrapped(kind.__init__)
        wanted = parameters(maker)[1:] if maker else []
        if not maker and issubclass(kind, list):
            wanted = [Parameter("deck")]
        makings = list(self._arguments(maker, wanted, guess_deck=len(wanted) == 1))
        makings.sort(key=lambda given: given.has_deck)  # its own cards, if it has any
        makers = [(f"p = {owner}({given.text})", given.unfilled) for given in makings]
        if name == "__init__" or (maker and name in maker.__code__.co_names):
            yield from (Proposal("", setup, unfilled) for setup, unfilled in makers)
        if name == "__init__":
            return
        made = [f"p = {k}" for k, v in self._namespace.items() if type(v) is kind and k != "deck"]
        made += ["p = globals()['deck']"] * (type(self._namespace.get("deck")) is kind)
        for given in self._arguments(written, taken[1:]):
            action = f"{'await ' * is_async(written)}p.{name}({given.text})"
            for setup, unfilled in makers:
                yield Proposal(setup, action, unfilled + given.unfilled)
            ready = [setup for setup, unfilled in makers if not unfilled][:1]
            setups = [f"{s}; p.{fill}()" for s in ready for fill in self._fillers(owner, name)]
            setups += made[:1]
            fields = list(self._fields(written, with_deck=not given.has_deck, owner=owner))
            piles = dict.fromkeys(n for some in fields for n, value in some if value == "deck")
            setups += [f"{s}; p.{pile} = deck" for s in ready for pile in piles]
            for some in fields:
                settings = "".join(f"; p.{field} = {value}" for field, value in some)
                setups.append(f"p = {owner}.__new__({owner}){settings}")
            yield from (Proposal(setup, action, given.unfilled) for setup in setups)

    def _fillers(self, owner: str, shuffle: str) -> list[str]:
        """The methods that may fill an object which starts empty."""
        return [
            f.name
            for f in self._functions
            if f.owner == owner and f.written and re.fullmatch(_BUILDS, f.name)
            if f.name not in ("__init__", shuffle) and not self._draws(f)
            if all(parameter.optional for parameter in parameters(f.written)[1:])
        ]

    def _fields(
        self, method: FunctionType, *, with_deck: bool, owner: str = ""
    ) -> Iterator[list[tuple[str, str]]]:
        """Values for the attributes that a method reads, with each likely one as the deck."""
        functions = {function.name for function in self._functions}
        used = [name for name in self._attributes(method) if name not in functions]
        used = [f"_{owner}{name}" if owner and name.startswith("__") else name for name in used]
        roles = {name: role_of(Parameter(name.lstrip("_"))) for name in used}
        fixed = {
            name: "len(deck)"
            if role == "size"
            else values_for(Parameter(name), role, numpy=False)[0]
            for name, role in roles.items()
            if role in ("rng", "seed", "size")
        }
        piles = sorted((n for n in used if n not in fixed), key=lambda n: roles[n] != "deck")
        if not with_deck or not piles:
            yield list(fixed.items())
        for pile in piles[:3] if with_deck else ():
            spare = [(name, "[]") for name in piles if name != pile and roles[name] == "deck"]
            yield [(pile, "deck"), *spare, *fixed.items()]

    def _siblings(self, method: FunctionType) -> str:
        """Binds the other methods that were pasted with one, if it calls them."""
        alone = {function.name for function in self._functions if not function.owner}
        alone |= {"swap", "rand"} & bound_names(self._tree)
        called = [name for name in self._attributes(method) if name in alone]
        return "".join(f"; p.{name} = {name}.__get__(p)" for name in called)

    def _attributes(self, method: FunctionType) -> list[str]:
        node, first = self._node(method), method.__code__.co_varnames[:1]
        found = [
            part.attr
            for part in (ast.walk(node) if node else ())
            if isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Load)
            if isinstance(part.value, ast.Name) and part.value.id in first
        ]
        return sorted(dict.fromkeys(found), key=found.count, reverse=True)

    def _arguments(
        self, function: FunctionType | None, taken: list[Parameter], *, guess_deck: bool = True
    ) -> Iterator[Arguments]:
        node = function and self._node(function)
        ways = arguments(taken, node, self._cards, numpy=self._numpy, guess_deck=guess_deck)
        return islice(ways, _MOST_CALLS)

    def _node(self, function: FunctionType) -> ast.AST | None:
        code = function.__code__
        for node in self._nodes:
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                first_line = min(part.lineno for part in (node, *node.decorator_list))
                if (node.name, first_line) == (code.co_name, code.co_firstlineno):
                    return node
        return None


def _methods(name: str, kind: type, handed: bool) -> Iterator[_Function]:
    """A class's methods, with those it inherits from the user's other classes."""
    found = {k: v for base in kind.__mro__[::-1] for k, v in vars(base).items()}
    written = {k: f for k, v in found.items() if (f := unwrapped(v)) and is_own_code(f.__code__)}
    here = kind.__module__.endswith("__shuffle__") or (handed and is_own_module(kind.__module__))
    if here and name != "shuffle":
        for key, function in written.items():
            if key == "__init__" or not key.startswith("__"):
                yield _Function(key, found[key], function, name)


def _is_numpy(node: ast.AST) -> bool:
    match node:
        case ast.alias(name) | ast.ImportFrom(str(name)):
            return name.partition(".")[0] == "numpy"
    return isinstance(node, ast.Name) and node.id == "np"
