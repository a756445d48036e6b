"""A record of the code's own state, so that trying a call leaves no trace."""

import random
import sys
from array import array
from ast import literal_eval
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from operator import is_
from types import CellType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any, TypeAlias

from parlour.shuffle.languages.description import steps_of
from parlour.shuffle.languages.python.engine.ownership import is_own_code, is_own_module

Undo: TypeAlias = Callable[[], object]

_MOST_OBJECTS = 50_000
_ATOMS = (int, float, str, bytes, type(None))


def is_array(value: object) -> bool:
    return type(value).__name__ == "ndarray" and getattr(value, "ndim", 0) > 0


def is_pile(value: object) -> bool:
    """Whether it is a sequence that could hold cards and be rearranged."""
    return isinstance(value, list | deque | set | bytearray | array) or is_array(value)


def attributes(value: object) -> dict[str, Any]:
    """The data in an object, class or module of the user's own; nothing for any other."""
    if type(value) in _ATOMS:
        return {}
    if isinstance(value, ModuleType | type):
        own = is_own_module(value.__module__ if isinstance(value, type) else value.__name__)
        return {k: v for k, v in vars(value).items() if not k.startswith("__")} if own else {}
    if not (isinstance(value, SimpleNamespace) or is_own_module(type(value).__module__)):
        return {}
    state = object.__getstate__(value) if hasattr(value, "__slots__") else None
    slots = state[1] if isinstance(state, tuple) else {}
    return {**getattr(value, "__dict__", {}), **slots}


class State:
    """What can be reached from some globals, as it was when this was made.

    It is not `complete` if it met something that cannot be put back, such as a generator.
    """

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.complete = True
        self.piles: list[tuple[Any, Any]] = []  # each with a copy
        self.functions: list[FunctionType] = []
        self._bindings: list[tuple[Any, dict[Any, Any]]] = []
        self._others: list[Undo] = []
        seen, pending = {id(namespace.get("__builtins__"))}, deque[Any]([namespace])
        while pending and len(seen) < _MOST_OBJECTS:
            value = pending.popleft()
            if type(value) not in _ATOMS and id(value) not in seen:
                seen.add(id(value))
                pending.extend(self._record(value))
        self.complete &= not pending

    def restore(self) -> None:
        for pile, saved in self.piles:
            _refill(pile, saved)
        for owner, saved in self._bindings:
            if isinstance(owner, dict):
                owner.clear()
                owner.update(saved)
                continue
            now = attributes(owner)
            for name in now.keys() - saved.keys():
                _builtin_base(owner).__delattr__(owner, name)
            for name, value in saved.items():
                if name not in now or now[name] is not value:
                    _bind(owner, name, value)
        for undo in self._others:
            undo()

    def _record(self, value: Any) -> Iterator[Any]:
        """Note one value, and give those that it refers to."""
        if found := attributes(value):
            self._bindings.append((value, found))
            yield from found.values()
        if is_pile(value):
            self.piles.append((value, _copy(value)))
        if isinstance(value, dict):
            self._bindings.append((value, dict(value)))
            yield from value.values()
        elif isinstance(value, list | tuple | deque):
            yield from value
        elif isinstance(value, FunctionType) and is_own_code(value.__code__):
            self.functions.append(value)
            yield from map(value.__globals__.get, value.__code__.co_names)
            yield from (value.__defaults__, value.__kwdefaults__, value.__closure__, vars(value))
        elif isinstance(value, CellType) and not repr(value).endswith("empty>"):
            self._others.append(partial(setattr, value, "cell_contents", value.cell_contents))
            yield value.cell_contents
        elif isinstance(value, MethodType):
            yield from (value.__self__, value.__func__)
        elif isinstance(value, staticmethod | classmethod):
            yield value.__func__
        elif isinstance(value, partial):
            yield from (value.func, value.args, value.keywords)
        elif isinstance(value, Iterator):
            self.complete = False
        else:
            self._others += _generator_undo(value)
            if not isinstance(value, type) and is_own_module(type(value).__module__):
                yield type(value)


def _generator_undo(value: Any) -> list[Undo]:
    """The global generators are left out: they are lent to the code, and are not its own."""
    if isinstance(value, random.Random) and not isinstance(value, random.SystemRandom):
        is_global = value is vars(random)["_inst"]
        return [] if is_global else [partial(value.setstate, value.getstate())]
    if numpy := sys.modules.get("numpy.random"):
        if isinstance(value, numpy.Generator):
            return [partial(setattr, value.bit_generator, "state", value.bit_generator.state)]
        if isinstance(value, numpy.RandomState) and value is not numpy.mtrand._rand:
            return [partial(value.set_state, value.get_state())]
    return []


def restoring(path: str, namespace: dict[str, Any]) -> "list[partial[None]]":
    """What puts back the list that this path now reaches."""
    *steps, last = steps_of(path)
    pile, owner = eval(path, namespace), eval("".join(steps), namespace) if steps else namespace
    name = literal_eval(last[1:-1]) if last.startswith("[") else last.lstrip(".")
    refill = [partial(_refill, pile, _copy(pile))] if is_pile(pile) else []
    return refill + [partial(_bind, owner, name, pile)] * (not isinstance(owner, tuple))


def _copy(pile: Any) -> Any:
    return pile.copy() if is_array(pile) else list(pile)


def is_same(pile: Any, saved: Any) -> bool:
    return len(pile) == len(saved) and all(map(is_, pile, saved))


def _refill(pile: Any, saved: Any) -> None:
    if isinstance(pile, list):
        list.__setitem__(pile, slice(None), saved)
    elif isinstance(pile, deque):
        pile.clear()
        pile.extend(saved)
    elif isinstance(pile, set):
        pile.clear()
        pile.update(saved)
    elif isinstance(pile, array):
        pile[:] = array(pile.typecode, saved)
    elif not is_array(pile) or pile.flags.writeable:
        pile[:] = saved


def _bind(owner: Any, name: Any, value: object) -> None:
    if isinstance(owner, dict | list):
        owner[name] = value
    else:
        _builtin_base(owner).__setattr__(owner, name, value)


def _builtin_base(owner: object) -> Any:
    """Frozen dataclasses and enumerations refuse a plain setattr."""
    return type if isinstance(owner, type) else object
