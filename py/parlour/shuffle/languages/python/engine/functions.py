"""The code's own functions and methods, and which of them have a claim to be the shuffle."""

import ast
import re
from collections.abc import Iterator
from types import CodeType
from typing import Any, NamedTuple

from parlour.shuffle.languages.python.engine.module import Module, bound_names
from parlour.shuffle.languages.python.engine.ownership import (
    FILENAME,
    NAME,
    is_own_code,
    is_own_module,
)
from parlour.shuffle.languages.python.engine.signatures import PILE, parameters, unwrapped

_DRAWS = r"(?i).*(rand|shuffl|rng|secrets|permut|uuid).*|choices?|sample|uniform|integers"
_NOT_A_SHUFFLE = (
    r"(?i)_*(main|rand|swap|test.*|demo.*|bench.*|un_?shuffle.*|(is|was|needs|should)_.*)"
)
_BUILDS = r"(?i)_*(build|populate|create|fill|gen|make|reset|init|new|set_?up|load|fresh).*"


class Function(NamedTuple):
    name: str
    value: Any  # as its module or class holds it
    written: Any  # the function under its decorators, if it is written in Python
    owner: str | None = None  # the name of its class

    @property
    def code(self) -> CodeType | None:
        return self.written.__code__ if self.written else None


class Functions:
    def __init__(self, module: Module, handed_over: str | None) -> None:
        """`handed_over` names a function or class that was given as an object, with no source."""
        self._tree, self._namespace, self._handed_over = module.tree, module.namespace, handed_over
        self.all = list(self._find())
        self._nodes = {
            (node.name, part.lineno): node
            for node in ast.walk(module.tree)
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
            for part in (node, *node.decorator_list)  # a decorator that is missing is left out
        }

    def groups(self) -> list[list[Function]]:
        """In falling order of their claim; those in one group have an equal claim.

        First comes `shuffle`, then what has that word in its name, then whatever draws.
        """
        own = [f for f in self.all if not re.fullmatch(_NOT_A_SHUFFLE, f.name)] or self.all
        plain = [f for f in own if f.name.lower().strip("_") == "shuffle"]
        settled = {f.owner for f in plain if f.owner}
        first = [f for f in own if not f.owner and f.name in ("shuffle", self._handed_over)]
        named = [f for f in own if "shuffle" in f.name.lower() and f not in first]
        named = [f for f in named if f in plain or f.owner not in settled]
        drawing = [f for f in own if f not in (*first, *named) and self.draws(f)]
        if first or named or drawing or self.is_script():
            return [group for group in (first, named, drawing) if group]
        rest = [f for f in own if f.name != "__init__"]  # with a generator of its own, perhaps
        taking = [f for f in rest if len(rest) == 1 or (f.code and f.code.co_argcount)]
        return [taking] if taking else []

    def is_script(self) -> bool:
        """Whether the top level itself draws."""
        script = [s for s in self._tree.body if not isinstance(s, ast.FunctionDef | ast.ClassDef)]
        calls = (node.func for s in script for node in ast.walk(s) if isinstance(node, ast.Call))
        names = (getattr(f, "attr", None) or getattr(f, "id", "") for f in calls)
        return any(re.fullmatch(_DRAWS, name) and name.islower() for name in names)

    def builders(self, owner: str | None = None) -> list[str]:
        """What seems to make a deck without shuffling it: functions, or methods of one class."""
        pattern = _BUILDS if owner else rf"{_BUILDS}|(get|full|standard).*|({PILE})s?"
        return [
            f.name
            for f in self.all
            if f.written and f.owner == owner and f.name != "__init__"
            if re.fullmatch(pattern, f.name) and (owner or re.search(PILE, f.name.lower()))
            if all(p.optional for p in parameters(f.written)[bool(owner) :]) and not self.draws(f)
        ]

    def entry_of(self, call: ast.Module) -> str | None:
        """The last of these functions that a call names."""
        own = {function.name for function in self.all}
        nodes = (node for statement in call.body[::-1] for node in ast.walk(statement))
        names = (getattr(node, "attr", None) or getattr(node, "id", None) for node in nodes)
        return next((name for name in names if name in own), None)

    def node(self, code: CodeType) -> ast.AST | None:
        return self._nodes.get((code.co_name, code.co_firstlineno))

    def draws(self, function: Function) -> bool:
        return any(re.fullmatch(_DRAWS, name) for name in self.reach(function.code))

    def reach(self, code: CodeType | None) -> set[str]:
        """The names that this code mentions, and those of the functions that it may call."""
        pending, seen, names = [code], set(), set[str]()
        while pending:
            if (code := pending.pop()) and code not in seen:
                seen.add(code)
                names |= {*code.co_names, *code.co_varnames[: code.co_argcount], *code.co_freevars}
                pending += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
                pending += [other.code for other in self.all if other.name in code.co_names]
        return names

    def _find(self) -> Iterator[Function]:
        imports = (node for node in ast.walk(self._tree) if isinstance(node, ast.ImportFrom))
        assigned = bound_names(self._tree) - {name for i in imports for name in bound_names(i)}
        seen: set[int] = set()
        for name, value in sorted(self._namespace.items(), key=lambda item: item[0] != "shuffle"):
            if id(value) in seen or not callable(value) | isinstance(value, classmethod):
                continue
            written, handed = unwrapped(value, name), name == self._handed_over
            if isinstance(value, type) and (methods := _methods(name, value, handed)):
                yield from methods
            elif written and written.__code__.co_filename == FILENAME:
                yield Function(name, value, written)
            elif handed or (name == "shuffle" and name in assigned):
                is_own = written and is_own_code(written.__code__)
                yield Function(name, value, written if is_own else None)
            else:
                continue
            seen.add(id(value))


def _methods(name: str, kind: type, handed_over: bool) -> list[Function]:
    """A class's methods, with those that it inherits from the user's other classes."""
    if not (is_own_module(kind.__module__) if handed_over else kind.__module__.endswith(NAME)):
        return []
    members = {key: value for base in kind.__mro__[::-1] for key, value in vars(base).items()}
    found = (Function(key, value, unwrapped(value, key), name) for key, value in members.items())
    own = [method for method in found if method.code and is_own_code(method.code)]
    methods = [m for m in own if m.name == "__init__" or not m.name.endswith("__")]
    return [] if name == "shuffle" and len(methods) < 2 else methods
