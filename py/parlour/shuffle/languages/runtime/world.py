"""What a language declares to the runtime, and what is known of one program as a whole."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count

from parlour.shuffle.languages.runtime.values import Builtin, Operation
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.tree import Function
from parlour.shuffle.prover.machine.values import UNSET, Box, Value

SELF = "this"  # what a footprint calls the object of a method, in any language


@dataclass
class Footprint:
    """What a piece of code does with names, of variables and of fields alike.

    A name is `opened` if items are taken from its value, and `exposed` if more is done with that
    than to read it, call it, or set a named field.
    """

    mentioned: set[str] = field(default_factory=set)
    opened: set[str] = field(default_factory=set)
    exposed: set[str] = field(default_factory=set)
    assigned: set[str] = field(default_factory=set)  # variables that outlive the code
    fields: set[tuple[str, str]] = field(default_factory=set)  # each owner's name, and the field
    reflects: bool = False  # it may change anything at all, as `eval` or a seed does

    @property
    def size(self) -> int:
        return len(self.mentioned) + len(self.opened) + len(self.exposed) + len(self.fields)

    def add(self, other: "Footprint") -> None:
        self.mentioned |= other.mentioned
        self.opened |= other.opened
        self.exposed |= other.exposed
        self.assigned |= other.assigned
        self.fields |= other.fields
        self.reflects |= other.reflects


@dataclass(eq=False)
class Library:
    """A language's modelled names: operations, constants, and functions that call back into the
    code. Those are `written` in the language itself, and lowered when first called."""

    natives: Mapping[str, Operation]
    constants: Mapping[str, Value]
    written: Mapping[str, Callable[[], Function]]
    _lowered: dict[str, Function] = field(default_factory=dict)

    def find(self, name: str) -> Value:
        """What a dotted name means, or UNSET."""
        if name in self.constants:
            return self.constants[name]
        return Builtin(name) if name in self.natives or name in self.written else UNSET

    def closure(self, m: State, name: str) -> Box:
        if name not in self._lowered:
            self._lowered[name] = self.written[name]()
        return m.function(self._lowered[name])


class World(ABC):
    """Operations find it in `State.search`. The program is `quiet` if none of the methods that
    the language calls by itself, to print, test or convert an object, does more than read."""

    quiet = True

    def __init__(self, library: Library) -> None:
        self.library = library
        self.entrusted: set[str] = set()  # foreign code that was handed something of the program's
        self.callbacks = Footprint()  # of the functions among that
        self.serials = count()

    @abstractmethod
    def parts(self, m: State, box: Box) -> Iterable[Value] | None:
        """What can be read from the box; None if using it could run code that does more."""

    @abstractmethod
    def is_definition(self, m: State, box: Box) -> bool:
        """Whether the box is a function or a class, and not data."""

    @abstractmethod
    def footprint(self, function: Function) -> Footprint | None:
        """None for a function of the library."""

    @abstractmethod
    def is_field(self, key: object) -> bool:
        """Whether a record's key is the program's own, and not the language's bookkeeping."""


def library_of(m: State) -> Library:
    library: Library = m.search.world.library
    return library
