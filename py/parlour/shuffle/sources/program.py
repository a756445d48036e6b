"""Loads a shuffle written in Python, and runs it on a deck. This is no sandbox."""

import ast
import textwrap
import warnings
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from types import CodeType, FunctionType
from typing import Any

from parlour.errors import InputError
from parlour.shuffle.limits import CARDS, MAX_SOURCE
from parlour.shuffle.sources.draws import Rand
from parlour.text import plain_newlines

FILENAME = "<shuffle>"
FAULTS = (Exception, SystemExit, GeneratorExit)

_LONGEST_MESSAGE = 300
_TAKES_ANY_ARGUMENTS = 0x04  # inspect.CO_VARARGS, without importing inspect
_IS_ASYNC = 0x280  # inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
_TOO_DEEP = "the code is nested too deeply for Python to read"


def parse(source: str) -> ast.Module:
    """The source's syntax tree. Code that was copied with its indentation is accepted."""
    if len(source) > MAX_SOURCE:
        raise InputError(f"the code is longer than the limit of {MAX_SOURCE:,} characters")
    tree: ast.Module = _compiled(textwrap.dedent(plain_newlines(source)), ast.PyCF_ONLY_AST)
    return tree


def _compiled(source: str | ast.Module, flags: int = 0) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):
            return compile(source, FILENAME, "exec", flags, dont_inherit=True)
    except SyntaxError as error:
        is_javascript = (
            (error.text or "").lstrip().startswith(("function ", "const ", "let ", "//"))
        )
        hint = "; this looks like JavaScript, not Python" if is_javascript else ""
        message = f"{type(error).__name__}: {error.msg}{hint}"
        raise InputError(message, error.lineno or None) from None
    except ValueError:
        raise InputError("the code holds characters that are not text") from None
    except (RecursionError, MemoryError):
        raise InputError(_TOO_DEEP) from None


class Program:
    """Source whose top level has run, with `deck`, `rand` and `swap` among its globals.

    `source` may be a tree from `parse`. `names` adds or replaces globals. Whatever the code
    raises becomes an InputError at its line, except a caller's own kind of BaseException.
    """

    def __init__(
        self,
        source: str | ast.Module,
        rand: Rand,
        cards: int = CARDS,
        names: Mapping[str, object] | None = None,
    ) -> None:
        code: CodeType = _compiled(parse(source) if isinstance(source, str) else source)
        deck = list(range(cards))
        swap, self._point_swap_at = _swap_on(deck)
        # Dataclasses look their module up by this name, so it has to be one that exists.
        self.namespace: dict[str, Any] = {"__name__": __package__, "deck": deck}
        self.namespace.update({"rand": rand, "swap": swap, **(names or {})})
        try:
            exec(code, self.namespace)
        except FAULTS as error:
            raise explained(error) from None
        self.function = _find_shuffle(self.namespace)
        self._takes_deck = _takes_deck(self.function)

    def run(self, deck: list[Any]) -> list[Any]:
        """One shuffle: the order that it returns, or else `deck` itself. Neither is checked."""
        self.namespace["deck"] = deck
        self._point_swap_at(deck)
        cards = len(deck)
        try:
            result = self.function(deck) if self._takes_deck else self.function()
            return deck if result is None else order_from(result, deck, cards)
        except FAULTS as error:
            raise explained(error) from None


def _swap_on(deck: list[Any]) -> tuple[Callable[[int, int], None], Callable[[list[Any]], None]]:
    """`swap`, and a way to give it the next deck."""

    def swap(x: int, y: int) -> None:
        try:
            deck[x], deck[y] = deck[y], deck[x]
        except (IndexError, TypeError):
            places = f"whole numbers from 0 to {len(deck) - 1}"
            raise InputError(f"swap({x!r:.20}, {y!r:.20}): positions are {places}") from None

    def point_at(next_deck: list[Any]) -> None:
        nonlocal deck
        deck = next_deck

    return swap, point_at


def order_from(result: object, deck: list[Any], cards: int) -> list[Any]:
    """A returned count, flag or list of swap()'s Nones is not an order: the deck is."""
    if isinstance(result, str | dict) or not isinstance(result, Iterable):
        return deck
    # The bound stops an endless generator, and is far above the length of any order.
    order = list(islice(result, max(cards * cards, 100_000)))
    return deck if order and all(card is None for card in order) else order


def _find_shuffle(namespace: Mapping[str, Any]) -> Callable[..., object]:
    """`shuffle`; failing that, the one function that can be meant."""
    own: dict[str, FunctionType] = {k: v for k, v in namespace.items() if _is_written_here(v)}
    named = [name for name in own if "shuffle" in name.lower()]
    others = [name for name in own if name not in ("rand", "swap")]
    function: Callable[..., object] | None = namespace.get("shuffle")
    # `from random import shuffle` may only serve the function under test.
    imported = getattr(function, "__module__", __package__) != __package__
    if callable(function) and not (imported and named):
        return function
    candidates = named or others
    if len(candidates) == 1:
        return own[candidates[0]]
    found = f"; found {', '.join(candidates[:5])}" if candidates else ""
    raise InputError(f"the code must define a function shuffle(deck){found}")


def _is_written_here(value: object) -> bool:
    return isinstance(value, FunctionType) and value.__code__.co_filename == FILENAME


def _takes_deck(function: object) -> bool:
    if not isinstance(function, FunctionType):
        return True
    code = function.__code__
    line = code.co_firstlineno if code.co_filename == FILENAME else None
    if code.co_flags & _IS_ASYNC:  # calling it would run nothing, which looks like a bias
        raise InputError(f"{code.co_name} must be a plain function, not an async one", line)
    needed = code.co_varnames[: code.co_argcount - len(function.__defaults__ or ())]
    if len(needed) > 1:
        raise InputError(
            f"{code.co_name}({', '.join(needed)}) must need only the deck: "
            "call it from a function shuffle(deck)",
            line,
        )
    return bool(code.co_argcount or code.co_flags & _TAKES_ANY_ARGUMENTS)


def explained(error: BaseException) -> InputError:
    """What the code raised, at the last line of the code that was running."""
    line, step = None, error.__traceback__
    while step is not None:
        if step.tb_frame.f_code.co_filename == FILENAME:
            line = step.tb_lineno
        step = step.tb_next
    return InputError(_cause(error)[:_LONGEST_MESSAGE], line)


def _cause(error: BaseException) -> str:
    if isinstance(error, InputError):
        return error.message
    if isinstance(error, SystemExit):
        return "the code called exit() instead of finishing the shuffle"
    if isinstance(error, RecursionError):
        return "RecursionError: the calls go too deep; does the recursion stop?"
    if isinstance(error, MemoryError):
        return "MemoryError: the code ran out of memory"
    try:
        detail = str(error)
    except FAULTS:
        detail = ""
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__
