"""What a file defines, in terms that hold for every language, and how a language spells a call.

A path is text in the code's own language, such as `game.pile` or `state['deck']`. The object that
a method is called on is always `self`.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from parlour.shuffle.reading import StandIn

BLANK = "..."  # an argument that only the user can give
# The names of calls that only show something, and so change nothing.
SHOWS = r"(?i)log|print|debug|warn|console|emit|sound|audio|tween|render|show|display|draw_|ui\b"
_DRAWS = (
    r"(?i).*(rand|shuffl|rng|rnd|secrets|permut|uuid).*|choices?|sample(size)?|uniform|integers"
)


class Use(NamedTuple):
    """What a function does with a parameter, or with something outside it.

    `repeats` is a loop's bound whose counter is not read, and `tested` asks whether it was given.
    A call is `wrapped` if its result is taken modulo something, so that it is a whole number.
    """

    path: str
    how: Literal["read", "list", "number", "counted", "repeats", "tested", "called", "wrapped"]
    arguments: int = 0


class Parameter(NamedTuple):
    """`default` is its text: empty for no value, and None if an argument must be given."""

    name: str
    hint: str = ""
    default: str | None = None
    is_keyword: bool = False
    is_rest: bool = False
    parts: tuple["Parameter", ...] = ()  # of a record that it unpacks


class Argument(NamedTuple):
    """It is closed if it means the same at the top level, since it names nothing local."""

    text: str
    is_closed: bool
    keyword: str | None = None


class Site(NamedTuple):
    """A call that the code makes, by the last name of what it calls: `target = receiver.name()`."""

    name: str
    arguments: tuple[Argument, ...]
    is_dropped: bool
    line: int
    receiver: str
    target: str


class Body(NamedTuple):
    """`mentions` has its names, attributes and short texts. It `weighs` if it compares sizes or
    repeats a list, and `returns_data` if it returns a variable or a list that is written out.
    It `adds` if it keeps a running total or repeats an item, as code must to use plain weights,
    and `waits` if it has a `while` loop.
    """

    uses: tuple[Use, ...] = ()
    sites: tuple[Site, ...] = ()
    mentions: frozenset[str] = frozenset()
    weighs: bool = False
    returns_data: bool = False
    adds: bool = False
    waits: bool = False


@dataclass(frozen=True, eq=False)
class Function:
    """A method or a constructor belongs to the class `owner`. Anything else is called as `callee`,
    and may give another function, which is `returned`. Inherited methods share an `origin`.
    """

    name: str
    kind: Literal["function", "method", "constructor"] = "function"
    owner: str = ""
    callee: str = ""
    parameters: tuple[Parameter, ...] = ()
    body: Body = field(default_factory=Body)
    line: int | None = None
    origin: object = None
    is_async: bool = False
    is_copy: bool = False  # of an inner function, which a call could not otherwise reach
    returned: "Function | None" = None


class Description(NamedTuple):
    """A file whose top level has run. `main` is what runs only when it is the program itself.

    `lists` and `tables` have the size of each global list and mapping, and `instances` the class
    of each global object. `handed` names a function or class that was given in place of a file.
    Unless it `is_restorable`, trying a call may leave a trace in the code.
    """

    functions: tuple[Function, ...]
    top: Body
    main: Body
    names: frozenset[str]
    numbers: frozenset[int]
    lists: Mapping[str, int]
    tables: Mapping[str, int]
    instances: Mapping[str, str]
    stand_ins: tuple[StandIn, ...] = ()
    skipped: Mapping[int, str] = {}  # each line, with the reason
    handed: str | None = None
    is_restorable: bool = True


class Statement(NamedTuple):
    """Part of a call. It may set the variable `assigns`, to what `is_new` if it is an object."""

    text: str
    assigns: str = ""
    is_new: bool = False
    is_path: bool = False

    @property
    def makes(self) -> str:
        return self.assigns if self.is_new else ""


class ParsedCall(NamedTuple):
    """`takes_deck` is false where `deck` is the code's own name for something else."""

    statements: tuple[Statement, ...]
    takes_deck: bool


class Dialect(ABC):
    """How a language spells the parts of a call. The texts are formats."""

    length: str
    new: str  # the class, and its arguments
    bare: str  # an object of the class, without its constructor
    flat: str
    numbers: str
    keeps_built_order: bool  # or else cards that a call builds are numbered by their names

    @abstractmethod
    def parsed(self, call: str) -> ParsedCall:
        """Raises a Question if it cannot be read."""

    @abstractmethod
    def arguments(self, parameters: Sequence[Parameter], values: Sequence[str | None]) -> str:
        """None leaves a parameter to its default."""

    @abstractmethod
    def record(self, fields: Mapping[str, str]) -> str:
        """An object with these values, each under a step of a path, such as `.cards`."""

    @abstractmethod
    def generators(self, parameter: Parameter, calls: Sequence[Use]) -> list[str]:
        """What to give for a generator that is not itself called with bounds; likeliest first."""

    @abstractmethod
    def bounded(self, bounds: Literal["below", "between", "range"]) -> str:
        """A function that draws a whole number: `between` has both ends, and `range` the lower."""

    @abstractmethod
    def seeds(self, parameter: Parameter, mentions: frozenset[str]) -> list[str]: ...

    @abstractmethod
    def made_cards(self, kind: str, arguments: int, cards: int) -> str:
        """A list of objects of the code's own class, each made from its number."""

    def fillings(self, path: str) -> list[str]:
        """Statements that may put the dealt cards in a place."""
        return [f"{path} = deck"]

    def conversions(self) -> list[str]:
        """Statements that turn `deck` into another kind of list, which the code may want."""
        return []

    def attached(self, method: str, holder: str) -> str:
        """A function, as a method of this object."""
        return method


def steps_of(path: str) -> list[str]:
    """
    >>> steps_of("game.piles['draw']")
    ['game', '.piles', "['draw']"]
    """
    return re.findall(r"\[[^]]*]|\.?[^.[]+", path)


def last_name(path: str) -> str:
    return steps_of(path)[-1].strip(".[]'\"#")


def mentions_draw(words: Iterable[str]) -> bool:
    return any(re.fullmatch(_DRAWS, word) for word in words)


def words_of(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[\w$]+", text))
