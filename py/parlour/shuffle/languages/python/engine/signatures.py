"""What to pass a function, going by the names and hints of its parameters."""

import ast
import re
from collections.abc import Iterator
from itertools import product
from types import FunctionType, MethodType
from typing import Any, NamedTuple

PILE = r"deck|card|pack|pile|shoe|stock|tile|wall|talon|librar|bara[jl]|mazo|cart[aei]|karten"

_RNG = r"_*(.*rng.*|.*random.*|rand.*|.*_rand|rnd.*|r|rs|gen|.*generator|entropy)"
_SIZE = r"n|.*size|.*length|len|count|total|(n|nb|no|num|number|total)_?(of_?)?cards|cards?_?count"
_PACKS = r"((n|nb|no|num|number)_?(of_?)?)?(decks|packs)|(deck|pack)s?_?(count|num)"
_NOT_A_PILE = r"(n|nb|no|num|number)_.*|num[A-Z].*|.*(count|decks|packs|times|jokers?|players?)"
_TAKES_ANY_ARGUMENTS = 0x04  # inspect.CO_VARARGS, without importing inspect
_IS_ASYNC = 0x80  # inspect.CO_COROUTINE


class Parameter(NamedTuple):
    name: str
    hint: str = ""
    optional: bool = False
    default: object = None
    keyword: bool = False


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


def is_async(function: FunctionType) -> bool:
    return bool(function.__code__.co_flags & _IS_ASYNC)


def parameters(function: FunctionType) -> list[Parameter]:
    code, defaults = function.__code__, function.__defaults__ or ()
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    given = dict(zip(names[: code.co_argcount][::-1], defaults[::-1], strict=False))
    given |= function.__kwdefaults__ or {}
    try:
        hints = function.__annotations__
    except NameError:  # from Python 3.14, hints are evaluated when they are asked for
        hints = {}
    found = [
        Parameter(name, str(hints.get(name, "")), name in given, given.get(name), keyword)
        for name, keyword in ((n, place >= code.co_argcount) for place, n in enumerate(names))
    ]
    if code.co_flags & _TAKES_ANY_ARGUMENTS and not code.co_argcount:
        found.insert(0, Parameter("deck"))
    return found


def role_of(parameter: Parameter) -> str | None:
    """`deck`, `rng`, `seed`, `size` or `packs`, if the name or the hint says so."""
    name, hint = parameter.name, parameter.hint
    if re.search(r"Random|Generator", hint):
        return "rng"
    if "seed" in name.lower():
        return "seed"
    if re.fullmatch(_SIZE, name, re.IGNORECASE):
        return "size"
    if re.fullmatch(_PACKS, name, re.IGNORECASE):
        return "packs"
    is_number = hint in ("int", "<class 'int'>") or isinstance(parameter.default, int)
    if re.fullmatch(_NOT_A_PILE, name) or is_number:
        return None
    if re.search(PILE, name, re.IGNORECASE) or re.search(r"[Ll]ist|Sequence|ndarray", hint):
        return "deck"
    return "rng" if re.fullmatch(_RNG, name, re.IGNORECASE) else None


def values_for(parameter: Parameter, role: str, *, numpy: bool) -> list[str]:
    """The likeliest first. A function of two bounds is offered only if its name says which kind."""
    name, hint = parameter.name.lower(), parameter.hint
    if role == "seed":
        as_text = ["str(seed)", "seed.to_bytes(32, 'big')"]
        if "str" in hint or "bytes" in hint:
            return as_text[::-1] if "bytes" in hint else as_text
        return ["seed", *["seed % 2**32"] * numpy, *as_text]
    if "randint" in name.replace("_", ""):
        return ["rng.randint", "lambda n: rng.randrange(n)"]
    if "range" in name or "below" in name:
        return ["rng.randrange"]
    from_numpy = ["np.random.default_rng(seed)", "np.random.RandomState(np.random.PCG64(seed))"]
    if "RandomState" in hint:
        return from_numpy[1:]
    own = ["rng", "rng.random", "lambda n: rng.randrange(n)", *["rand"] * (name == "rand")]
    prefers_numpy = "Generator" in hint or (numpy and "Random" not in hint)
    return from_numpy + own if prefers_numpy else own


class Arguments(NamedTuple):
    text: str
    has_deck: bool
    unfilled: tuple[str, ...] = ()


def arguments(
    taken: list[Parameter], node: ast.AST | None, cards: int, *, numpy: bool, guess_deck: bool
) -> Iterator[Arguments]:
    """The ways to fill these parameters. With `guess_deck`, one of no clear role is the deck."""
    roles = {p.name: role_of(p) for p in taken}
    roles |= {name: None for name, r in roles.items() if r == "size" and _counts_passes(name, node)}
    piles = [p for p in taken if roles[p.name] == "deck"]
    unclear = [p for p in taken if not roles[p.name] and not re.fullmatch(_NOT_A_PILE, p.name)]
    unclear = [p for p in unclear if not p.optional or (p is taken[0] and p.default is None)]
    pile = next(iter(piles or (unclear if guess_deck else [])), None)
    choices: list[list[str | None]] = []
    for parameter in taken:
        role = roles[parameter.name]
        if parameter is pile:
            decks: list[str | None] = ["deck"]
            choices.append([*decks, None] if parameter.optional else decks)
        elif role == "seed" and (not parameter.optional or parameter.default is not None):
            choices.append([*values_for(parameter, role, numpy=numpy)])
        elif parameter.optional:
            is_unset = role in ("rng", "seed") and parameter.default is None
            choices.append([None, *(values_for(parameter, str(role), numpy=numpy) * is_unset)])
        elif role == "size":
            choices.append(["len(deck)" if pile else str(cards)])
        elif role == "deck" and "discard" in parameter.name.lower():
            choices.append(["[]"])
        elif role == "packs":
            choices.append(["1"])
        elif role == "rng":
            choices.append([*values_for(parameter, role, numpy=numpy)])
        else:
            choices.append(["..."])
    for values in product(*choices):
        unfilled = tuple(p.name for p, value in zip(taken, values, strict=True) if value == "...")
        yield Arguments(_written(taken, values), "deck" in values, unfilled)


def _written(taken: list[Parameter], values: tuple[str | None, ...]) -> str:
    parts, by_name = [], False
    for parameter, value in zip(taken, values, strict=True):
        by_name |= parameter.keyword or value in (None, "...")
        if value is not None:
            parts.append(f"{parameter.name}={value}" if by_name else value)
    return ", ".join(parts)


def _counts_passes(name: str, function: ast.AST | None) -> bool:
    """Whether all that `n` does is `for _ in range(n)`, which says how often and not how many."""
    nodes = list(ast.walk(function)) if function else []
    read = [node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Load]
    for node in nodes:
        match node:
            case ast.For(ast.Name(counter), ast.Call(ast.Name("range"), [ast.Name(bound)])):
                if bound == name and read.count(name) == 1 and counter not in read:
                    return True
    return False
