"""The values that all languages have beside their own, and the ways to stop a proof."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NoReturn, TypeAlias

from parlour.shuffle.prover.machine.values import Box, Unsupported, Value

Operation: TypeAlias = Callable[..., Value]  # takes the state, and then its arguments
Plain: TypeAlias = Callable[..., Value]  # is never given a hidden value


@dataclass(frozen=True)
class Builtin:
    """A modelled function, type or namespace, by its dotted name."""

    name: str


class Reach(Enum):
    """What code that the proof cannot see could change."""

    ANYTHING = auto()  # so it may be handed about, but not called
    ARGUMENTS = auto()  # a library, which may also call them
    ABSENT = auto()  # the same, for an import that is not there and so calls nothing
    NOTHING = auto()  # a web page, or a function of plain data


@dataclass(frozen=True)
class Foreign:
    """A value that is not modelled. `made` tells apart the results of calls, such as cards."""

    name: str
    reach: Reach = Reach.ANYTHING
    made: Hashable = None

    @property
    def why(self) -> str:
        is_absent = self.reach is Reach.ABSENT
        cause = "which is missing" if is_absent else "which the prover does not model"
        return f"the code uses {self.name}, {cause}"


def stop(reason: str) -> NoReturn:
    raise Unsupported(reason)


def refuse(what: str) -> NoReturn:
    stop(Foreign(what).why)


def seen(value: Value) -> Value:
    """The value, which is about to be looked at."""
    return stop(value.why) if type(value) is Foreign else value


def kind_of(value: Value) -> str:
    return value.kind if type(value) is Box else type(value).__name__
