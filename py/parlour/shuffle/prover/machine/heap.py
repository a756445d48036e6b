"""The boxes of one run, copied when first written, and what all runs of a search share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from parlour.shuffle.prover.machine.values import (
    DEPENDS,
    Atoms,
    Box,
    Needed,
    OutOfWork,
    Random,
    Symbol,
    Unknown,
    Unsupported,
    Value,
)

MOST_ITEMS = 100_000  # in one list
MOST_CELLS = 20_000_000  # made by operations that build whole lists, texts or long numbers
SLICE = 20_000  # instructions between pauses


class Mode(Enum):
    CHAIN = auto()  # outcomes are merged into symbols
    EXACT = auto()  # nothing is merged
    BLIND = auto()  # draws are Unknown, and both sides of a test on one are taken
    TOKENS = auto()  # a draw is a symbol, of which only its equality with others is known
    LOAD = auto()  # the same, for the top level


class Budget:
    """Work is counted in instructions, which repeats on any machine."""

    def __init__(self, work: int) -> None:
        self.total = self.left = work
        self.pause_at = work - SLICE
        self.cells = MOST_CELLS

    def renew(self, work: int) -> int:
        """Start afresh with this much. It gives what had been spent."""
        spent, self.total, self.left, self.pause_at = (
            self.total - self.left,
            work,
            work,
            work - SLICE,
        )
        return spent


@dataclass
class Search:
    """What all the states of one search share."""

    mode: Mode
    budget: Budget
    is_inert: Callable[[Any, Box], bool]
    world: Any = None  # the front end's own
    atoms: Atoms = field(default_factory=Atoms)
    sources: dict[str, None] = field(default_factory=dict)  # of the draws that were made
    assumed: dict[str, None] = field(default_factory=dict)  # harmless, though it was not followed
    distinct: set[Symbol] = field(default_factory=set)  # taken to be different cards
    at_first: dict[Symbol, int] = field(
        default_factory=dict
    )  # the atoms of a pile, in a first call
    log: list[Any] | None = None  # the draws of a single run, if they are wanted
    is_selection: bool = False  # so the order of the result is of no account
    token_values: int = 0  # how many values a draw must have to be a token
    tabled: dict[Hashable, Symbol] = field(default_factory=dict)  # what is worked out from tokens
    coin: int | None = None  # the line of a sort whose comparison is a draw
    long_seed: int | None = None  # the line where a generator is taken as ideal for its seed
    tie: float = 0.0  # a bound on the chance that two sort keys are equal


class Heap(ABC):
    """A run without its frames: all that arithmetic on draws and symbols needs."""

    def __init__(self, search: Search, epoch: int = 0) -> None:
        self.search, self.epoch = search, epoch
        self.changed: dict[Box, Any] = {}
        self.ways = 1  # in a blind run: each path's probability is a multiple of 1 / ways
        self.nested = 0
        self.has_drawn = False
        self.decided: Any = None  # the piece chosen at a fork that is about no one draw
        self.rising: tuple[Box, Box] | None = None  # two draws, while a comparison is tried
        self._token = object()
        self._copied: set[Box] = set()

    @property
    @abstractmethod
    def line(self) -> int | None:
        """The line of the user's code that is running."""

    @abstractmethod
    def known(self, value: Value) -> Value:
        """The value itself, forking on a draw if need be."""

    @abstractmethod
    def apply(self, function: Callable[..., Value], *values: Value) -> Value:
        """A pure function of the values, which is hidden if it depends on a hidden one."""

    @abstractmethod
    def may_ignore(self, value: Value) -> bool:
        """A blind run takes it that using a hidden value is no error, unless that is caught."""

    @property
    def loading(self) -> bool:
        return self.search.mode is Mode.LOAD

    @property
    def blind(self) -> bool:
        return self.search.mode in (Mode.BLIND, Mode.LOAD)

    def new(self, kind: str, data: Any, meta: Any = None) -> Box:
        return Box(kind, data, meta, self._token, self.epoch)

    def function(self, node: object) -> Box:
        """The closure of a function that captures nothing."""
        return self.new("function", [], node)

    def held(self, box: Box) -> Any:
        """What the box holds, which is an Unknown if even its size is not known."""
        return self.changed.get(box, box.data)

    def read(self, box: Box) -> Any:
        data = self.changed.get(box, box.data)
        if type(data) is Unknown:
            raise Needed(data)
        return data

    def write(self, box: Box) -> Any:
        """What the box holds, to be changed in place."""
        if box.owner is self._token:
            return box.data
        if box not in self._copied:
            self.replace(box, self.read(box).copy())
        return self.changed[box]

    def replace(self, box: Box, data: Any) -> None:
        if box.owner is self._token:
            box.data = data
        elif self.nested:
            raise Unsupported("a comparison or conversion changes something as it runs")
        else:
            self.changed[box] = data
            self._copied.add(box)

    def spend(self, items: int) -> None:
        """Charge for an operation that makes, or goes through, this many items."""
        budget = self.search.budget
        budget.left -= items >> 4
        budget.cells -= items >> 2
        if items > MOST_ITEMS or budget.cells < 0:
            raise Unsupported("the proof used up its budget of memory")
        if budget.left < 0:
            raise OutOfWork

    def is_inert(self, value: Value) -> bool:
        if type(value) is Box:
            return self.search.is_inert(self, value)
        return value.inert if type(value) is Unknown else type(value) is not Random

    def blurred(self, values: Sequence[Value]) -> Unknown:
        """Any one of the values."""
        return Unknown(DEPENDS, inert=all(map(self.is_inert, set(values))))
