"""Parses Python, runs its top level, and explains what it raises."""

import __future__

import ast
import builtins
import re
import sys
import textwrap
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import deepcopy
from importlib import import_module
from pathlib import Path
from threading import Thread
from types import CodeType, ModuleType
from typing import Any

from parlour.errors import InputError
from parlour.shuffle.languages.python.engine.draws import patched
from parlour.shuffle.languages.python.engine.missing import Missing, MissingError, Stage
from parlour.shuffle.languages.python.engine.ownership import (
    FILENAME,
    NAME,
    is_own_file,
    is_own_module,
)
from parlour.shuffle.languages.python.engine.sets import STEADY_SETS, with_steady_sets
from parlour.shuffle.languages.python.engine.tracing import OutOfSteps, OutOfTime
from parlour.shuffle.limits import MAX_SECONDS, MAX_SOURCE
from parlour.shuffle.reading import StandIn
from parlour.text import plain_newlines

__all__ = ["FAULTS", "FILENAME", "Module", "NeedsInput", "compiled", "explained", "parse"]

_LONGEST_MESSAGE = 300
_TOO_DEEP = "the code is nested too deeply for Python to read"
_LAZY_HINTS = __future__.annotations.compiler_flag
_NO_NUMPY = (
    "this code needs NumPy, which the page does not have. Test it in a terminal "
    "(parlour shuffle FILE.py), or print its shuffles and drop that log here"
)
# What an excerpt may use without the import that stood at the top of its file.
_IMPLIED = {
    **{name: name for name in "collections copy itertools math numpy os random".split()},  # noqa: SIM905
    "secrets": "secrets",
    "time": "time",
    "logging": "logging",
    "logger": "logging",  # which has a logger's methods
    "np": "numpy",
    "dataclass": "dataclasses.dataclass",
    "deque": "collections.deque",
    "SimpleNamespace": "types.SimpleNamespace",
}


class NeedsInput(BaseException):
    """Not an Exception, so that a loop that asks again after any error lets it pass."""


FAULTS = (Exception, SystemExit, GeneratorExit, NeedsInput)


def parse(source: str) -> ast.Module:
    """The source's syntax tree. Code that was copied with its indentation is accepted."""
    if len(source) > MAX_SOURCE:
        raise InputError(f"the code is longer than the limit of {MAX_SOURCE:,} characters")
    tree: ast.Module = compiled(textwrap.dedent(plain_newlines(source)), ast.PyCF_ONLY_AST)
    return tree


def compiled(source: str | ast.Module, flags: int = 0, filename: str = FILENAME) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):
            return compile(source, filename, "exec", flags, dont_inherit=True)
    except SyntaxError as error:
        is_javascript = (
            (error.text or "").lstrip().startswith(("function ", "const ", "let ", "//", "export "))
        )
        hint = "; this looks like JavaScript, not Python" if is_javascript else ""
        message = f"{type(error).__name__}: {error.msg}{hint}"
        raise InputError(message, error.lineno or None) from None
    except ValueError:
        raise InputError("the code holds characters that are not text") from None
    except (RecursionError, MemoryError):
        raise InputError(_TOO_DEEP) from None


def compiled_statement(statement: ast.stmt, flags: int = 0) -> CodeType:
    code: CodeType = compiled(ast.Module([with_steady_sets(statement)], []), flags)
    return code


class Module:
    """The code's globals. A missing import gets a stand-in. A statement that lacks its
    surroundings is skipped, as is any that fails after that, and a name that it would have bound
    fails where it is used.
    """

    def __init__(self, tree: ast.Module, path: Path | None, given: Mapping[str, object]) -> None:
        self.tree = tree
        self.implied: dict[str, str] = {}
        self.skipped: dict[int, InputError] = {}
        self._missing: dict[str, InputError] = {}
        self._folders, package = _home(path, tree) if path else ([], "")
        self._module = ModuleType(f"{package}.{NAME}" if package else NAME)
        self.script: list[CodeType] = []  # the statements that ran
        self.stage = Stage()
        self.stand_ins = self.stage.stand_ins
        self._imported: set[str] = set()
        self._builtins = {**vars(builtins), **STEADY_SETS, "input": _refuse_input}
        self.namespace: dict[str, Any] = vars(self._module)
        self.namespace.update(given, __builtins__=self._builtins, __package__=package)
        self.namespace["__file__"] = str(path or FILENAME)
        self.imply(tree)
        self.free_names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        self.free_names -= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}

    def imply(self, tree: ast.AST) -> None:
        """Provide the usual names that the code uses and does not bind."""
        used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        for name in (used & _IMPLIED.keys()) - bound_names(tree) - self.namespace.keys():
            home, _, member = _IMPLIED[name].partition(".")
            try:
                found = import_module(home)
            except ImportError as error:
                self._missing[name] = explained(error)
            else:
                self._builtins[name] = getattr(found, member) if member else found
                self.implied[name] = _IMPLIED[name]

    def run(self) -> None:
        """Run the top level."""
        compiled(self.tree)  # some syntax errors show only in the whole
        flags = 0
        for statement in self.tree.body:
            if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
                flags |= _LAZY_HINTS * any(a.name == "annotations" for a in statement.names)
            for part in _single_imports(statement):
                self.stage.uses = 0
                self._run(part, flags)
        self.stage.is_loading, self.stage.uses = False, 0

    def rerun(self) -> None:
        """Run the top level again: a script with no function is its own shuffle."""
        for code in self.script:
            exec(code, self.namespace)

    def explain(self, error: BaseException) -> InputError:
        """`explained`, which also knows the names that skipped statements left unbound."""
        if isinstance(error, NameError) and error.name in self._missing:
            return self._missing[error.name]
        if isinstance(error, MissingError):
            return InputError(error.message, error.line)
        found = explained(error)
        if isinstance(error, NameError) and (star := self._missing.get("*")):
            return InputError(f"{found.message}, perhaps because of {star.text}", found.line)
        return found

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Meanwhile the code can import its neighbours, and dataclasses can find its module.

        Parlour's arguments are not the code's, and a thread of the code's must not keep it running.
        """
        name, outer_path, known = self._module.__name__, sys.path.copy(), set(sys.modules)
        sys.modules[name] = self._module
        sys.path[:0] = self._folders
        start = Thread.start

        def start_as_daemon(thread: Thread) -> None:
            thread.daemon = True
            start(thread)

        arguments = [self.namespace["__file__"]]
        try:
            with patched([(sys, "argv", arguments), (Thread, "start", start_as_daemon)]):
                yield
        finally:
            sys.path[:] = outer_path
            sys.modules.pop(name, None)
            self._imported |= sys.modules.keys() - known

    def close(self) -> None:
        """Forget the neighbours, so that the next file finds its own, freshly seeded."""
        for name in sorted(self._imported, reverse=True) if self._folders else ():  # parents last
            module = sys.modules.get(name)
            places = [getattr(module, "__file__", None), *getattr(module, "__path__", ())]
            inside = [p for p in places if p and p.startswith(tuple(self._folders))]
            if any(map(is_own_file, inside)):
                del sys.modules[name]

    def _run(self, statement: ast.stmt, flags: int) -> None:
        code = compiled_statement(statement, flags)
        try:
            exec(code, self.namespace)
        except FAULTS as error:
            unbound = isinstance(error, NameError)
            if unbound and not flags and _has_hints(statement):
                self._run(statement, _LAZY_HINTS)  # an excerpt's hints name what it left behind
                return
            if unbound and (bare := _without(getattr(error, "name", ""), statement)):
                self._note_dropped(statement, bare)
                self._run(bare, flags)
                return
            if not (self.skipped or _lacks_its_surroundings(statement, error)):
                raise self.explain(error) from None
            cause = self.explain(error)
            if "argv" in ast.unparse(statement) and isinstance(error, IndexError):
                cause = InputError("the file is given no arguments; put a value here", cause.line)
            self._skip(statement, cause)
        else:
            self.script.append(code)

    def _skip(self, statement: ast.stmt, cause: InputError) -> None:
        names = bound_names(statement)
        self.skipped[statement.lineno] = cause
        self._missing |= dict.fromkeys(names, cause)
        if not isinstance(statement, ast.Import | ast.ImportFrom):
            self.stand_ins.append(StandIn("statement", line=statement.lineno))
            return
        home = getattr(statement, "module", None) or statement.names[0].name
        self.stand_ins.append(StandIn("import", home, statement.lineno))
        if "*" in names:  # it may have had a `rand` of its own
            names = {"rand", "swap"} - bound_names(self.tree)
        self.namespace.update({name: Missing(name, cause, self.stage) for name in names})

    def _note_dropped(self, statement: ast.stmt, bare: ast.stmt) -> None:
        def decorators(root: ast.stmt) -> set[tuple[str, int]]:
            lists = (getattr(node, "decorator_list", ()) for node in ast.walk(root))
            return {(ast.unparse(each), each.lineno) for some in lists for each in some}

        dropped = sorted(decorators(statement) - decorators(bare))
        self.stand_ins += [StandIn("decorator", name, line) for name, line in dropped]


def bound_names(tree: ast.AST) -> set[str]:
    """Every name that is imported, defined or assigned in the scope where this code stands."""
    match tree:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.Name(name, ast.Store()):
            return {name}
        case ast.alias(name, alias):
            return {alias or name.partition(".")[0]}
        case ast.Lambda() | ast.comprehension():
            return set()
    return {name for part in ast.iter_child_nodes(tree) for name in bound_names(part)}


def _lacks_its_surroundings(statement: ast.stmt, error: BaseException) -> bool:
    """An error of a library's own kind is about a display, a server or the like."""
    kind = type(error).__module__
    return (
        isinstance(error, ImportError | OSError | NeedsInput)
        or not (kind == "builtins" or kind.startswith("parlour") or is_own_module(kind))
        or re.search(r"\b(argv|environ|getenv|parse_args)\b", ast.unparse(statement)) is not None
    )


def _single_imports(statement: ast.stmt) -> list[ast.stmt]:
    """`import pygame, random` must bring `random` even where there is no pygame."""
    if not isinstance(statement, ast.Import):
        return [statement]
    return [ast.copy_location(ast.Import([alias]), statement) for alias in statement.names]


def _without(missing: str, statement: ast.stmt) -> ast.stmt | None:
    """A definition without the base classes and decorators that need this name, if it has any."""

    def is_usable(part: ast.AST) -> bool:
        return not any(isinstance(node, ast.Name) and node.id == missing for node in ast.walk(part))

    bare = deepcopy(statement)
    for node in ast.walk(bare):
        if isinstance(node, ast.ClassDef) and not all(map(is_usable, node.bases)):
            node.bases, node.keywords = list(filter(is_usable, node.bases)), []
        if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            node.decorator_list = list(filter(is_usable, node.decorator_list))
    return bare if ast.dump(bare) != ast.dump(statement) else None


def _has_hints(statement: ast.stmt) -> bool:
    return isinstance(
        statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.AnnAssign
    )


def _refuse_input(_prompt: object = "") -> str:
    raise NeedsInput


def _home(path: Path, tree: ast.Module) -> tuple[list[str], str]:
    """The folders to import from, and the package that relative imports start in."""
    levels = [node.level for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    root = folder = path.resolve().parent
    parts: list[str] = []
    while root != root.parent and (
        len(parts) < max(levels, default=0) or (root / "__init__.py").is_file()
    ):
        parts.insert(0, root.name)
        root = root.parent
    folders = [folder, root, *([Path.cwd()] if folder.is_relative_to(Path.cwd()) else [])]
    return list(dict.fromkeys(map(str, folders))), ".".join(parts)


def prepare_numpy(code: str | Callable[..., object]) -> None:
    """NumPy loads its generators on first use, which would be too late to seed them."""
    if "numpy" in sys.modules or (isinstance(code, str) and "numpy" in code):
        with suppress(ImportError):
            import_module("numpy.random")


def explained(error: BaseException) -> InputError:
    """What the code raised, at the last line of the code that was running."""
    line, step = None, error.__traceback__
    while step is not None:
        if step.tb_frame.f_code.co_filename == FILENAME:
            line = step.tb_lineno
        step = step.tb_next
    return InputError(_cause(error)[:_LONGEST_MESSAGE], line)


def _cause(error: BaseException) -> str:
    match error:
        case InputError():
            return error.message
        case OutOfTime():
            limit = f"the limit of {MAX_SECONDS} seconds for one call"
            return f"the code was stopped after {limit}; does a loop never end?"
        case OutOfSteps():
            return "the code does not finish"
        case SystemExit():
            return "the code called exit() instead of finishing the shuffle"
        case NeedsInput():
            return "EOFError: the code waits for input(), and nobody is there to type"
        case RecursionError():
            return "RecursionError: the calls go too deep; does the recursion stop?"
        case MemoryError():
            return "MemoryError: the code ran out of memory"
        case ModuleNotFoundError(name="numpy") if sys.platform == "emscripten":
            return _NO_NUMPY
    try:
        detail = str(error)
    except FAULTS:
        detail = ""
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__
