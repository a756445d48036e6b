"""What a loaded file defines, for the chooser."""

import ast
import inspect
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import suppress
from types import FunctionType, MethodType
from typing import Any

from parlour.shuffle.languages.description import (
    Body,
    Description,
    Function,
    Parameter,
    mentions_draw,
)
from parlour.shuffle.languages.python.engine.bodies import body_of
from parlour.shuffle.languages.python.engine.missing import Missing
from parlour.shuffle.languages.python.engine.module import bound_names
from parlour.shuffle.languages.python.engine.ownership import (
    FILENAME,
    NAME,
    is_own_code,
    is_own_module,
)
from parlour.shuffle.languages.python.engine.session import Session
from parlour.shuffle.languages.python.engine.syntax import without_script

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


def described(session: Session) -> Description:
    module = session.module
    tree, namespace = module.tree, module.namespace
    names = frozenset(bound_names(tree))
    values = {name: namespace[name] for name in namespace if name in names}
    imported = without_script(tree).body
    top = body_of([s for s in imported if not isinstance(s, (*_DEFINITIONS, ast.ClassDef))])
    functions = list(_Finder(session).functions())
    script = [site.name for site in top.sites if site.name.islower()]
    if mentions_draw(set(script) - {function.name for function in functions}):
        functions.append(Function("rerun", callee="rerun", body=top))
    elif not functions and callable(namespace.get("shuffle")):
        functions.append(Function("shuffle", callee="shuffle", parameters=(Parameter("deck"),)))
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return Description(
        tuple(functions),
        top,
        body_of([statement for statement in tree.body if statement not in imported]),
        names,
        frozenset(number for number in constants if type(number) is int),
        {name: len(value) for name, value in values.items() if isinstance(value, list | tuple)},
        {name: len(value) for name, value in values.items() if isinstance(value, Mapping)},
        {n: type(v).__name__ for n, v in values.items() if is_own_module(type(v).__module__)},
        tuple(module.stand_ins),
        {line: error.message for line, error in module.skipped.items()},
        session.handed,
        session.state.complete and not session.handed,
    )


def unwrapped(function: Any, name: str = "") -> FunctionType | None:
    """The function as it was written, under any decorators."""
    for _ in range(10):
        if isinstance(function, MethodType | staticmethod | classmethod):
            function = function.__func__
        elif callable(function) and "__wrapped__" in getattr(function, "__dict__", ()):
            function = function.__wrapped__
        elif isinstance(function, FunctionType) and function.__name__ != name:
            held = (c.cell_contents for c in function.__closure__ or () if "function" in repr(c))
            function = next((f for f in held if getattr(f, "__name__", "") == name), function)
    return function if isinstance(function, FunctionType) else None


class _Finder:
    def __init__(self, session: Session) -> None:
        self._module, self._handed = session.module, session.handed
        self._nodes = {
            (getattr(node, "name", "<lambda>"), part.lineno): node
            for node in ast.walk(session.module.tree)
            if isinstance(node, _DEFINITIONS)
            for part in (node, *getattr(node, "decorator_list", ()))  # one may have been left out
        }

    def functions(self) -> Iterator[Function]:
        tree, namespace = self._module.tree, self._module.namespace
        imports = (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
        assigned = bound_names(tree) - {name for each in imports for name in bound_names(each)}
        seen: set[int] = set()
        for name, value in sorted(namespace.items(), key=lambda item: item[0] != "shuffle"):
            is_function = callable(value) or isinstance(value, classmethod)
            if id(value) in seen or isinstance(value, Missing) or not is_function:
                continue
            written, is_handed = unwrapped(value, name), name == self._handed
            is_given = is_handed or (name == "shuffle" and name in assigned)
            if isinstance(value, type) and (members := list(self._members(name, value))):
                yield from members
            elif written and (written.__code__.co_filename == FILENAME or is_given):
                callee = f"{name}.__func__" if isinstance(value, classmethod) else name
                bound = "self" if isinstance(value, MethodType) else None
                yield self._function(written, bound, name=name, callee=callee)
            elif is_given:
                yield Function(name, callee=name, parameters=(Parameter("deck"),), origin=name)
            else:
                continue
            seen.add(id(value))

    def _members(self, owner: str, kind: type) -> Iterator[Function]:
        """A class's methods, with those that it inherits from the user's other classes."""
        home = kind.__module__
        if not (is_own_module(home) if owner == self._handed else home.endswith(NAME)):
            return
        members = {key: value for base in kind.__mro__[::-1] for key, value in vars(base).items()}
        if owner == "shuffle" and all(name.endswith("__") for name in members):
            return  # a class that is called like a function
        if maker := unwrapped(members["__init__"]) or unwrapped(members["__new__"]):
            yield self._function(maker, "self", name=owner, kind="constructor", owner=owner)
        elif issubclass(kind, list):
            yield Function(
                owner, "constructor", owner, parameters=(Parameter("cards", default=""),)
            )
        for name, value in members.items():
            written = unwrapped(value, name)
            if name.endswith("__") or not (written and is_own_code(written.__code__)):
                continue
            first = written.__code__.co_varnames[: written.__code__.co_argcount][:1]
            if isinstance(value, staticmethod | classmethod) or first not in (("self",), ("this",)):
                bound = owner if isinstance(value, classmethod) else None
                yield self._function(
                    written, bound, name=name, owner=owner, callee=f"{owner}.{name}"
                )
            if first and isinstance(value, FunctionType):
                yield self._function(written, "self", name=name, kind="method", owner=owner)

    def _function(self, written: FunctionType, bound: str | None, **facts: Any) -> Function:
        """`bound` is what to call the first parameter, if the caller does not pass it."""
        code, parameters = written.__code__, _parameters(written)
        body = Body(mentions=frozenset(code.co_names))
        if not is_own_code(code) and not facts.get("owner"):
            parameters = [*parameters[: bool(bound)], Parameter("deck")]
        elif node := self._node(written):
            renamed = {parameters[0].name: bound} if bound and parameters else {}
            body = body_of([node], renamed, written.__qualname__.rpartition(".")[0])
        return Function(
            parameters=tuple(parameters[bool(bound) :]),
            body=body,
            line=code.co_firstlineno if code.co_filename == FILENAME else None,
            origin=code,
            is_async=inspect.iscoroutinefunction(written),
            **facts,
        )

    def _node(self, written: FunctionType) -> ast.AST | None:
        code = written.__code__
        if code.co_filename == FILENAME:
            return self._nodes.get((code.co_name, code.co_firstlineno))
        with suppress(OSError, SyntaxError, TypeError):
            tree = ast.parse(textwrap.dedent(inspect.getsource(code)))
            return next((node for node in ast.walk(tree) if isinstance(node, _DEFINITIONS)), None)
        return None


def _parameters(function: FunctionType) -> list[Parameter]:
    code, defaults = function.__code__, function.__defaults__ or ()
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    given = dict(zip(names[: code.co_argcount][::-1], defaults[::-1], strict=False))
    texts = {
        name: _text(value) for name, value in (given | (function.__kwdefaults__ or {})).items()
    }
    try:
        hints = function.__annotations__
    except NameError:  # from Python 3.14, hints are evaluated when they are asked for
        hints = {}
    found = [
        Parameter(name, _hint(hints.get(name, "")), texts.get(name), place >= code.co_argcount)
        for place, name in enumerate(names)
    ]
    takes_any = code.co_flags & inspect.CO_VARARGS and not code.co_argcount
    return [Parameter("deck")] * bool(takes_any) + found


def _hint(hint: object) -> str:
    return repr(hint) if isinstance(hint, Missing) else str(hint)


def _text(default: object) -> str:
    if default is None:
        return ""
    return repr(default) if type(default) in (int, float, bool) else type(default).__name__
