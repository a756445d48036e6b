"""The source of a function or class that was handed over, with all that it names, for a proof."""

import ast
import inspect
import re
import sys
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any

from parlour.shuffle.languages.python.engine.describing import unwrapped
from parlour.shuffle.languages.python.engine.ownership import is_own_code, is_own_module

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_ONLY_MAKES = r"(\w+\.)*((System)?Random|default_rng|getLogger)\([\w.'\"]*\)"


def excerpt_of(handed: Any, name: str) -> str | None:
    """Its definitions stay on their lines, and the values that they use go on the first.

    A name that cannot be written out is left undefined, so the excerpt is only a candidate.
    """
    with suppress(OSError, TypeError, SyntaxError, LookupError):
        return _Excerpt(handed).text(handed, name)
    return None


class _Excerpt:
    def __init__(self, handed: Any) -> None:
        self._home = _first_function(handed).__code__.co_filename
        self._lines = inspect.findsource(_first_function(handed).__code__)[0]
        self._tree = ast.parse("".join(self._lines))
        self._values: dict[str, str] = {}
        self._placed: dict[int, str] = {}
        self._seen: set[str] = set()

    def text(self, handed: Any, name: str) -> str:
        self._add(name, handed)
        if not self._placed:
            raise LookupError
        text = "; ".join(self._values.values())
        for line, definition in sorted(self._placed.items()):
            text += "\n" * max(bool(text), line - 1 - text.count("\n")) + definition
        return text + "\n"

    def _add(self, name: str, value: Any) -> None:
        if name in self._seen:
            return
        self._seen.add(name)
        if node := self._definition(value):
            first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
            if isinstance(node, ast.Lambda):
                self._placed[first] = f"{name} = {ast.unparse(node)}"
            else:
                lines = "".join(self._lines[first - 1 : node.end_lineno])
                alias = f"\n{name} = {node.name}" * (name != node.name)
                self._placed[first] = textwrap.dedent(lines).rstrip() + alias
            scope = dict(_visible_from(value))
            for used in sorted(
                {n.id for n in ast.walk(node) if isinstance(n, ast.Name)} & {*scope}
            ):
                self._add(used, scope[used])
        elif statement := self._statement(name, value):
            self._values[name] = statement

    def _definition(self, value: Any) -> Any:
        """Its syntax, if it is written in the same file and there is no doubt which it is."""
        functions = list(_functions(value))
        if not functions or functions[0].__code__.co_filename != self._home:
            return None
        line, title = functions[0].__code__.co_firstlineno, getattr(value, "__name__", "")
        found = [
            node
            for node in ast.walk(self._tree)
            if isinstance(node, (*_DEFINITIONS, ast.Lambda))
            if getattr(node, "name", "<lambda>") == title
            if min(p.lineno for p in (node, *getattr(node, "decorator_list", ()))) <= line
            if line <= (node.end_lineno or 0)
        ]
        return found[0] if len(found) == 1 else None

    def _statement(self, name: str, value: Any) -> str | None:
        if isinstance(value, ModuleType):
            return f"import {value.__name__}" + f" as {name}" * (name != value.__name__)
        title = getattr(value, "__name__", "")
        for home in ("random", "secrets", "os", str(getattr(value, "__module__", ""))):
            if title and getattr(sys.modules.get(home), title, None) is value:
                return f"from {home} import {title}" + f" as {name}" * (name != title)
        with suppress(ValueError, SyntaxError):
            if type(ast.literal_eval(text := repr(value))) is type(value):
                return f"{name} = {text}"
        assignments = [
            ast.unparse(node.value)
            for node in ast.walk(self._tree)
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name
        ]
        if len(assignments) != 1 or not re.fullmatch(_ONLY_MAKES, assignments[0]):
            return None
        home = type(value).__module__.partition("._")[0]
        maker = assignments[0][assignments[0].partition("(")[0].rfind(".") + 1 :]
        return f"import {home}; {name} = {home}.{maker}"


def _functions(value: Any) -> Iterator[FunctionType]:
    """The function as it was written, or the methods of a class."""
    if isinstance(value, type) and not is_own_module(value.__module__):
        return
    members = (
        vars(value).items()
        if isinstance(value, type)
        else [(getattr(value, "__name__", ""), value)]
    )
    for name, member in members:
        function = None if inspect.ismethod(member) else unwrapped(member, name)
        if function and is_own_code(function.__code__) and function.__code__.co_filename[0] != "<":
            yield function


def _first_function(value: Any) -> FunctionType:
    return list(_functions(value))[0]  # noqa: RUF015


def _visible_from(value: Any) -> Iterator[tuple[str, Any]]:
    for function in _functions(value):
        yield from function.__globals__.items()
    for function in _functions(value):
        yield from inspect.getclosurevars(function).nonlocals.items()
