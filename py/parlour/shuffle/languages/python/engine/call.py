"""The call: a line of Python, given `deck`, `rng` and `seed`, whose result is the order."""

import ast
import sys
from collections.abc import Callable, Coroutine, Iterable
from functools import cached_property
from itertools import islice
from typing import Any, TypeAlias

from parlour.errors import InputError, Question
from parlour.shuffle.languages.python.engine.missing import Missing
from parlour.shuffle.languages.python.engine.module import Module, bound_names, compiled
from parlour.shuffle.languages.python.engine.ownership import CALL_FILENAME

Runner: TypeAlias = Callable[..., tuple[Any, ...]]

_LONGEST_RESULT = 20_000  # stops an endless generator, and is far above any order's length


class CompiledCall:
    """`run(deck, rng, seed)` gives the last expression's value, and `deck` as it then is."""

    def __init__(self, text: str, module: Module, *, deck_is_global: bool) -> None:
        self.text, self._module, self._deck_is_global = text, module, deck_is_global
        try:
            self.tree: ast.Module = _parsed(text)
            self.names = {node.id for node in ast.walk(self.tree) if isinstance(node, ast.Name)}
            module.imply(self.tree)
            is_own = not deck_is_global and _means_own_deck(self.tree)
            self.takes_deck = "deck" in self.names and not is_own
            self.run = self._compile()
        except InputError as error:
            raise Question(f"the call cannot be read: {error.message}") from None

    @cached_property
    def run_openly(self) -> Runner:
        """Its fourth argument is shown the call's variables before each statement. It gives them
        too, last.
        """
        return self._compile(is_open=True)

    @cached_property
    def run_once(self) -> Runner:
        """What it makes is left in a global."""
        return self._compile(lasts=True)

    def _compile(self, *, is_open: bool = False, lasts: bool = False) -> Runner:
        namespace, body = self._module.namespace, _parsed(self.text).body
        shared = bound_names(self.tree) - {"deck", "rng", "seed"}
        shared &= shared if lasts else namespace.keys() | self._module.free_names
        local_deck = self.takes_deck and not self._deck_is_global
        shared |= set() if local_deck else {"deck"}
        dealt = "deck" if local_deck else "__dealt__"
        awaits = any(isinstance(node, ast.Await) for node in ast.walk(self.tree))
        outline = ast.parse(
            f"{'async ' * awaits}def __call__({dealt}, rng, seed, __look__=0, rerun=__rerun__):\n"
            + (f" global {', '.join(sorted(shared))}\n" if shared else "")
            + (" deck = __dealt__\n" if self._deck_is_global else "")
            + f" return None, {'deck' if self._deck_is_global else dealt}, {'locals()' * is_open}"
        )
        function: Any = outline.body[0]
        look = ast.parse("__look__(locals())").body * is_open
        body = [part for statement in body for part in (*look, statement)]
        if body and isinstance(last := body[-1], ast.Expr):
            function.body[-1].value.elts[0] = last.value
            body.pop()
        function.body[-1:-1] = body
        made: dict[str, Any] = {"__rerun__": self._module.rerun}
        exec(compiled(outline, filename=CALL_FILENAME), namespace, made)
        run = made["__call__"]
        return (lambda *arguments: _awaited(run(*arguments))) if awaits else run


def _parsed(text: str) -> ast.Module:
    tree: ast.Module = compiled(text, ast.PyCF_ONLY_AST, CALL_FILENAME)
    if any(isinstance(node, ast.Return | ast.Yield | ast.YieldFrom) for node in ast.walk(tree)):
        raise InputError("it needs no return, since its last expression is the order")
    blanks = (node for node in ast.walk(tree) if isinstance(node, ast.keyword))
    if blank := next((node for node in blanks if ast.unparse(node.value) == "..."), None):
        raise InputError(f"{blank.arg} needs a value in place of the dots")
    return tree


def _means_own_deck(tree: ast.Module) -> bool:
    """`deck.shuffle()` or `deck()`: the code has given that name to something that is no list."""
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(ast.Name("deck"), name) if not hasattr(list, name):
                return True
            case ast.Call(ast.Name("deck")):
                return True
    return False


def _awaited(coroutine: Coroutine[Any, Any, Any]) -> Any:
    asyncio = sys.modules.get("asyncio")
    if asyncio and sys.platform != "emscripten" and asyncio._get_running_loop() is None:
        return asyncio.run(coroutine)
    try:  # the loop that is running cannot be entered again, so only bare pauses can be served
        while coroutine.send(None) is None:
            pass
    except StopIteration as done:
        return done.value
    raise InputError("the code waits for a timer or another task; test it in a terminal")


def listed(result: Any) -> list[Any] | None:
    """A result's items. A number, a text or a mapping has none."""
    if type(result) is list:
        return result
    if isinstance(result, str | dict | Missing) or not isinstance(result, Iterable):
        return None
    return list(islice(result, _LONGEST_RESULT))
