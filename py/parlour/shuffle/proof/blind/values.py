"""The values of a blind run.

A list is a real list, so aliases are exact and its length is known even when its items are not.
One rule keeps this sound: HIDDEN never stands for anything that holds a tracked list, object or
function. So nothing done to a hidden value can draw, or change what is known.
"""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from parlour.shuffle.proof.memory import SCALARS


class UnknowableError(Exception):
    """The blind run cannot tell what every real run does from here."""


def require(condition: object) -> None:
    if not condition:
        raise UnknowableError


class _Hidden:
    """A value that may depend on a draw. Looking at it by mistake ends the run."""

    def _refuse(self, *_: object) -> Any:
        raise UnknowableError

    __bool__ = __eq__ = __hash__ = _refuse


HIDDEN: Any = _Hidden()


@dataclass(eq=False)
class Scope:
    names: dict[str, Any]
    outer: "Scope | None" = None

    def find(self, name: str) -> Any:
        if name in self.names:
            return self.names[name]
        if self.outer is None:
            raise UnknowableError
        return self.outer.find(name)


@dataclass(eq=False)
class Function:
    node: ast.FunctionDef | ast.Lambda
    defaults: dict[str, Any]
    scope: Scope


@dataclass(eq=False)
class Class:
    members: dict[str, Any]


@dataclass(eq=False)
class Instance:
    kind: Class
    fields: dict[str, Any] = field(default_factory=dict)


@dataclass(eq=False)
class Bound:
    """A method: one of the code's functions, or the name of a built-in one."""

    owner: Any
    method: Function | str


@dataclass(eq=False)
class Lazy:
    """An iterator. It is used where it is made and never stored, so it needs no tracking."""

    items: Iterator[Any]


def stored(value: Any) -> Any:
    require(not isinstance(value, Lazy))
    return value


def items_of(value: Any) -> Iterable[Any]:
    if isinstance(value, Lazy):
        return value.items
    require(isinstance(value, list | tuple | range | str | bytes | dict))
    items: Iterable[Any] = value
    return items


def _parts(value: Any) -> Iterable[Any]:
    return value.values() if isinstance(value, dict) else value


def is_known(value: Any) -> bool:
    """Plain data with nothing hidden in it: real Python can be trusted with it."""
    if isinstance(value, list | tuple | dict):
        return all(map(is_known, _parts(value)))
    if isinstance(value, slice):
        return is_known((value.start, value.stop, value.step))
    return isinstance(value, SCALARS)


def is_data(value: Any) -> bool:
    if isinstance(value, list | tuple | dict):
        return all(map(is_data, _parts(value)))
    return value is HIDDEN or isinstance(value, SCALARS)


def _is_untracked(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_untracked, value))
    return value is HIDDEN or isinstance(value, SCALARS)


def one_of(*values: Any) -> Any:
    """HIDDEN, for a result that may be, or hold, any of these."""
    require(all(map(_is_untracked, values)))
    return HIDDEN


def drawn_from(*containers: Any) -> Any:
    """HIDDEN, for a result that may hold the items of these but is not itself one of them."""
    for value in containers:
        one_of(*(_parts(value) if isinstance(value, list | dict) else [value]))
    return HIDDEN


def truth(value: Any) -> Any:
    return value if value is HIDDEN else bool(value)
