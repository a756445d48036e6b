"""Python's own functions and methods, as a blind run sees them."""

import builtins
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from parlour.shuffle.proof.blind.state import State
from parlour.shuffle.proof.blind.values import (
    HIDDEN,
    Bound,
    Lazy,
    drawn_from,
    is_data,
    is_known,
    items_of,
    one_of,
    require,
    stored,
)
from parlour.shuffle.proof.memory import SCALARS
from parlour.shuffle.proof.stand_ins import cut_down
from parlour.shuffle.proof.vocabulary import MODULES
from parlour.shuffle.sources.syntax import words

Call = Callable[[Any, list[Any], dict[str, Any]], Any]

# Their results hold nothing of their arguments.
_CALCULATORS = words("abs bin bool bytes chr divmod float hex int ord pow range round str")
_TYPES = {"int": int, "list": list, "tuple": tuple}


class Native:
    """A function of the interpreter's own, which is safe to give hidden values."""

    def __init__(self, run: Callable[..., Any], name: str = "") -> None:
        self.run, self.name = run, name


class Library:
    def __init__(self, state: State, call: Call) -> None:
        self._state, self._call = state, call
        self._maps_running = 0

    def builtins(self) -> dict[str, Native]:
        table: dict[str, Callable[..., Any]] = {
            **{name: partial(self._calculate, getattr(builtins, name)) for name in _CALCULATORS},
            **{fold.__name__: partial(self._fold, fold) for fold in (min, max, sum)},
            "enumerate": lambda items, start=0: Lazy(enumerate(items_of(items), start)),
            "isinstance": _isinstance,
            "iter": _iter,
            "len": lambda value: HIDDEN if value is HIDDEN else len(value),
            "list": lambda items=(): HIDDEN if items is HIDDEN else self._listed(items),
            "map": lambda function, *lists: Lazy(self._mapped(function, _zip(*lists))),
            "next": self._next,
            "print": lambda *values, **_: require(all(map(is_data, values))),
            "rand": self._state.rand,
            "reversed": lambda items: Lazy(reversed(items)),
            "sorted": self._sorted,
            "swap": self._state.swap,
            "tuple": lambda items=(): HIDDEN if items is HIDDEN else tuple(self._listed(items)),
            "zip": lambda *lists, strict=False: Lazy(_zip(*lists, strict=strict)),
        }
        return {name: Native(run, name) for name, run in table.items()}

    def module(self, name: str) -> dict[str, Any]:
        """A module's members. Those that are not modelled can be named but not called."""
        if name == "math":
            members = {member: getattr(cut_down(name), member) for member in MODULES[name]}
            return {
                member: Native(partial(self._calculate, value)) if callable(value) else value
                for member, value in members.items()
            }
        opaque = name in ("binascii", "hashlib", "struct", "typing", "zlib")
        return {member: Native(_opaque) if opaque else object() for member in MODULES[name]}

    def method(self, bound: Bound, *arguments: Any, **options: Any) -> Any:
        owner, name = bound.owner, str(bound.method)
        if name == "__getitem__":
            return self._state.item(owner, *arguments)
        if owner is HIDDEN:
            return one_of(*arguments, *options.values())
        if isinstance(owner, list):
            return self._list_method(owner, name, *arguments, **options)
        if isinstance(owner, dict):
            return self._dict_method(owner, name, *arguments, **options)
        if isinstance(owner, Native):
            owner = _TYPES[owner.name]
            require(name == "from_bytes")
        else:
            require(isinstance(owner, SCALARS))
        return self._calculate(getattr(owner, name), *arguments, **options)

    def _listed(self, value: Any) -> list[Any]:
        items = list(items_of(value))
        self._state.work(len(items) // 8)
        return items

    def _calculate(self, function: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
        if function.__name__ in ("bytes", "join") and [type(a) for a in arguments] == [Lazy]:
            arguments = (self._listed(arguments[0]),)
        if is_known((arguments, options)):
            return function(*arguments, **options)
        # math.prod can multiply lists, so even a calculator is kept from nested ones.
        return drawn_from(*arguments, *options.values())

    def _fold(self, fold: Callable[..., Any], first: Any, *rest: Any) -> Any:
        if not rest and first is not HIDDEN:
            items = self._listed(first)
            return fold(items) if is_known(items) else one_of(*items)
        return fold(first, *rest) if is_known((first, rest)) else one_of(first, *rest)

    def _mapped(self, function: Any, rows: Iterator[tuple[Any, ...]]) -> Iterator[Any]:
        for row in rows:
            self._maps_running += 1
            result = stored(self._call(function, list(row), {}))
            self._maps_running -= 1
            yield result

    def _next(self, iterator: Any) -> Any:
        # Inside map(), an iterator that has run out would end the map, and not the whole run.
        require(iterator is HIDDEN and not self._maps_running)
        return HIDDEN

    def _sorted(self, value: Any, *, key: Any = None, reverse: Any = False) -> list[Any]:
        items = self._listed(value)
        keys = items if key is None else list(self._mapped(key, zip(items)))
        if is_known((keys, reverse)):
            places = sorted(range(len(items)), key=keys.__getitem__, reverse=reverse)
            return [items[place] for place in places]
        require(is_data(keys))
        return [drawn_from(items)] * len(items)

    def _list_method(self, items: list[Any], name: str, *arguments: Any, **options: Any) -> Any:
        state = self._state
        state.work(len(items) // 8)
        call: list[Any] = [name, *arguments]
        match call:
            case ["copy"]:
                return items.copy()
            case "index" | "count", *_:
                if is_known((items, arguments)):
                    return getattr(items, name)(*arguments)
                return _opaque(items, *arguments)
            case "pop", *_:
                return state.take(items, *arguments)
            case "remove", item:
                state.take(items, self._list_method(items, "index", item))
            case "insert", place, item:
                state.reshaped(items).insert(0 if place is HIDDEN else place, stored(item))
                if place is HIDDEN:
                    state.scramble(items)
            case "append", item:
                state.reshaped(items).append(stored(item))
            case "extend", more:
                state.reshaped(items).extend(items_of(more))
            case ["sort"]:
                # Python empties a list while it sorts it, and a key function can see that.
                held = state.reshaped(items).copy()
                items.clear()
                items[:] = self._sorted(held, **options)
            case _:
                require(name in ("clear", "reverse"))
                getattr(state.reshaped(items), name)()
        return None

    def _dict_method(self, table: dict[Any, Any], name: str, *arguments: Any) -> Any:
        if name in ("items", "keys", "values"):
            return Lazy(iter(getattr(table, name)()))
        require(name == "get")
        if is_known(arguments[0]):
            return table.get(*map(stored, arguments))
        return drawn_from(table, arguments)


def _zip(*lists: Any, strict: Any = False) -> Iterator[tuple[Any, ...]]:
    return zip(*map(items_of, lists), strict=strict)


def _iter(value: Any) -> Any:
    require(value is HIDDEN)
    return HIDDEN


def _opaque(*arguments: Any, **options: Any) -> Any:
    require(is_data((arguments, options)))
    return HIDDEN


def _isinstance(value: Any, kinds: Any) -> Any:
    if value is HIDDEN:
        return HIDDEN
    named = kinds if isinstance(kinds, tuple) else (kinds,)
    return isinstance(stored(value), tuple(_TYPES[kind.name] for kind in named))
