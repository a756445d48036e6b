"""Stands in for an import that is not there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any, NoReturn

from parlour.errors import InputError
from parlour.shuffle.languages.description import SHOWS
from parlour.shuffle.reading import StandIn

_MOST_USES = 20_000  # by one statement of the top level, which may be a game's endless loop


class MissingError(InputError):
    """The code needs what a missing import would have given."""


@dataclass
class Stage:
    """`used` is why the stand-in that was called last is missing."""

    stand_ins: list[StandIn] = field(default_factory=list)
    is_loading: bool = True
    uses: int = 0
    used: InputError | None = None


class Missing:
    """It absorbs calls and attributes, since a game does much that its shuffle never needs.

    It fails where it is used as a value, or is handed a list to work on. What a call gives is
    known by its arguments, so that `Card(rank, suit)` makes cards.
    """

    __slots__ = ("__dict__", "_cause", "_stage", "_text")

    def __init__(self, text: str, cause: InputError, stage: Stage) -> None:
        self._text, self._cause, self._stage = text, cause, stage

    def __repr__(self) -> str:
        return self._text

    def __getattr__(self, name: str) -> "Missing":
        if name.startswith("__") or name in self.__slots__:
            raise AttributeError(name)
        return self._further(f"{self._text}.{name}")

    def __getitem__(self, key: object) -> "Missing":
        return self._further(self._text)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        stage, given = self._stage, [*arguments, *keywords.values()]
        if stage.is_loading and len(given) == 1 and isinstance(given[0], FunctionType | type):
            line = getattr(getattr(given[0], "__code__", None), "co_firstlineno", None)
            stage.stand_ins.append(StandIn("decorator", self._text, line))
            return given[0]
        shows = re.search(SHOWS, self._text)
        stage.used = stage.used if shows else self._cause
        has_list = any(isinstance(value, list) and len(value) > 1 for value in given)
        if has_list and not (stage.is_loading or shows):
            self._fail()
        shown = (str(v) for v in given if isinstance(v, str | int | float | Missing))
        return self._further(self._text if shows else " ".join(shown) or self._text)

    def __mro_entries__(self, _bases: object) -> tuple[type]:
        def absorb(*_arguments: object, **_keywords: object) -> None:
            pass

        def inherited(_object: object, name: str) -> object:
            if not re.search(SHOWS, name):
                raise AttributeError(f"{name} may come from {self._text}, which is missing")
            return getattr(self, name)

        members = {"__init__": absorb, "__init_subclass__": absorb, "__getattr__": inherited}
        return (type("Missing", (), members),)

    def __iter__(self) -> Iterator["Missing"]:
        return self._fail()

    def __bool__(self) -> bool:
        return self._fail()

    def __or__(self, _other: object) -> "Missing":
        return self  # in a type hint

    def _further(self, text: str) -> "Missing":
        self._stage.uses += self._stage.is_loading
        if self._stage.uses > _MOST_USES:
            self._fail()
        return Missing(text, self._cause, self._stage)

    def _fail(self, *_others: object) -> NoReturn:
        raise MissingError(self._cause.message, self._cause.line)

    __ror__ = __or__
    __index__ = __float__ = __len__ = __contains__ = __enter__ = __exit__ = __await__ = _fail
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __mod__ = __rmod__ = _fail
    __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = __neg__ = _fail
    __lt__ = __le__ = __gt__ = __ge__ = _fail
