"""How a call is spelt in Python."""

import ast
from collections.abc import Mapping, Sequence

from parlour.shuffle.languages.description import (
    BLANK,
    Dialect,
    Parameter,
    ParsedCall,
    Statement,
    Use,
    words_of,
)
from parlour.shuffle.languages.python.engine.module import bound_names
from parlour.shuffle.languages.python.engine.session import Session

_FROM_NUMPY = ["np.random.default_rng(seed)", "np.random.RandomState(np.random.PCG64(seed))"]
_BOUNDED = {
    "below": "lambda n: rng.randrange(n)",
    "between": "rng.randint",
    "range": "rng.randrange",
}


class PythonDialect(Dialect):
    length = "len({})"
    new = "{}({})"
    bare = "{0}.__new__({0})"
    flat = "sum({}, [])"
    numbers = "list(range({}))"
    keeps_built_order = True

    def __init__(self, session: Session) -> None:
        self._session = session
        self._owns_deck = "deck" in bound_names(session.module.tree)
        self._has_numpy = any(map(_is_numpy, ast.walk(session.module.tree)))

    def parsed(self, call: str) -> ParsedCall:
        compiled = self._session.compiled(call)
        statements = (
            Statement(ast.get_source_segment(call, s) or "", *self._assigned(s), _is_path(s))
            for s in compiled.tree.body
        )
        *first, last = tuple(statements) or (Statement(""),)
        is_own = last.text == "deck" and self._owns_deck and "deck" not in words_of(str(first))
        return ParsedCall((*first, last), compiled.takes_deck and not is_own)

    def _assigned(self, statement: ast.stmt) -> tuple[str, bool]:
        match statement:
            case ast.Assign([ast.Name(name)], value) if name != "deck":
                return name, self._is_new(value)
        return "", False

    def _is_new(self, value: ast.expr) -> bool:
        match value:
            case ast.Call(ast.Name(kind) | ast.Attribute(ast.Name(kind), "__new__")):
                is_class = isinstance(self._session.module.namespace.get(kind), type)
                return is_class or kind == "SimpleNamespace"
        return isinstance(value, ast.Dict)

    def arguments(self, parameters: Sequence[Parameter], values: Sequence[str | None]) -> str:
        parts, by_name = [], False
        for parameter, value in zip(parameters, values, strict=True):
            by_name |= parameter.is_keyword or value in (None, BLANK)
            if value is not None:
                parts.append(f"{parameter.name}={value}" if by_name else value)
        return ", ".join(parts)

    def record(self, fields: Mapping[str, str]) -> str:
        keys = [f"{step[1:-1]}: {value}" for step, value in fields.items() if step[0] == "["]
        names = [f"{step[1:]}={value}" for step, value in fields.items() if step[0] == "."]
        return f"{{{', '.join(keys)}}}" if keys else f"SimpleNamespace({', '.join(names)})"

    def generators(self, parameter: Parameter, calls: Sequence[Use]) -> list[str]:
        if "RandomState" in parameter.hint:
            return _FROM_NUMPY[1:]
        if any(use.path == parameter.name for use in calls):
            return ["rng.random"]
        own = ["rng", "rng.random", _BOUNDED["below"]]
        wants_numpy = self._has_numpy and "Random" not in parameter.hint
        return _FROM_NUMPY + own if wants_numpy or "Generator" in parameter.hint else own

    def bounded(self, bounds: str) -> str:
        return _BOUNDED[bounds]

    def seeds(self, parameter: Parameter, mentions: frozenset[str]) -> list[str]:
        as_text = ["str(seed)", "seed.to_bytes(32, 'big')"]
        if "str" in parameter.hint or "bytes" in parameter.hint:
            return as_text[::-1] if "bytes" in parameter.hint else as_text
        return ["seed", *["seed % 2**32"] * self._has_numpy, *as_text]

    def made_cards(self, kind: str, arguments: int, cards: int) -> str:
        return f"[{kind}({', '.join('n' * arguments)}) for n in range({cards})]"

    def fillings(self, path: str) -> list[str]:
        return [f"{path} = deck", f"{path}[:] = deck"]

    def conversions(self) -> list[str]:
        return ["deck = np.array(deck)"] * self._has_numpy

    def attached(self, method: str, holder: str) -> str:
        return f"{method}.__get__({holder})"


def _is_path(node: ast.AST) -> bool:
    match node:
        case ast.Expr(inner) | ast.Attribute(inner) | ast.Subscript(inner, ast.Constant()):
            return _is_path(inner)
    return isinstance(node, ast.Name)


def _is_numpy(node: ast.AST) -> bool:
    match node:
        case ast.alias(name) | ast.ImportFrom(str(name)):
            return name.partition(".")[0] == "numpy"
        case ast.Name("np") | ast.Attribute(attr="integers" | "permutation"):
            return True
    return False
