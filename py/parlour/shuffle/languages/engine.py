"""What the chooser needs from a language: to describe a file, to try a call, and to adopt one."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple, Protocol

from parlour.errors import InputError
from parlour.shuffle.decks import read_expected
from parlour.shuffle.languages.cards import Card, Pile
from parlour.shuffle.languages.description import Description, Dialect
from parlour.shuffle.languages.protocol import Dealt, Job, Source
from parlour.shuffle.reading import Reading

RESULT = "@"  # begins the path of a list in a call's result
HANDS = "@*"  # a result's lists, end to end
DECK = "deck"


class Deck(NamedTuple):
    """What is dealt: these values, or the cards that the call `origin` gives when first run."""

    values: tuple[Any, ...] = ()
    origin: str | None = None
    as_objects: bool = False  # for code that marks its cards

    @classmethod
    def of_numbers(cls, cards: int) -> "Deck":
        return cls(tuple(range(cards)))


class Call(NamedTuple):
    """`setup` runs once, and `text` for each trial, before which `restored` lists are put back."""

    text: str
    deck: Deck
    setup: str = ""
    restored: tuple[str, ...] = ()


class Detail(IntEnum):
    """How much is looked at in a run."""

    RESULT = 0  # and `deck`
    PLACES = 1  # every list that a path reaches
    INSIDE = 2  # and those that the code holds while it runs


class Run(NamedTuple):
    """`stages` has the lists before each statement, and `after` those at the end, by their paths.

    `sightings` are the named lists that were seen meanwhile, each as it was once it had been
    built and whenever it changed. A mapping counts as its keys and its values.
    """

    value: Card
    after: Mapping[str, Pile]
    stages: Sequence[Mapping[str, Pile]] = ()
    sightings: Sequence[tuple[str, Pile]] = ()


class Attempt(NamedTuple):
    """The runs that came before any `error`. `lacked` names a missing thing that they called."""

    dealt: Pile
    runs: list[Run]
    drew: bool = False
    error: InputError | None = None
    error_type: str = ""
    lacked: InputError | None = None


ENDLESS = "endless"  # the `error_type` of a run that was stopped
OUT_OF_RANGE = "range"
MISFIT = "misfit"  # what a wrong argument gives


class Plan(NamedTuple):
    """How trials are run and numbered. `start` has the cards that are drawn from.

    An object is known by its `fields`, or else by its identity, and an outcome is labelled by its
    `name_field`. With `blank_is_deck`, a result that is a list of nothings stands for `deck`.
    It `resizes` if it would mean the same on any other deck of numbers.
    """

    call: Call
    reading: Reading
    start: Pile
    fields: tuple[str, ...] | None = None
    name_field: str | None = None
    blank_is_deck: bool = True
    resizes: bool = False
    entry: str | None = None  # the name of the function that is judged
    mentions: frozenset[str] = frozenset()  # the names in all that the call may run

    def resized(self, cards: int | None) -> "Plan":
        """On the numbers 0 to cards - 1, if it can be. It then has no `start`."""
        reading = self.reading
        is_short = cards and reading.gives == "selection" and cards < reading.picks
        if not cards or not self.resizes or is_short or cards == reading.cards:
            return self
        expected = reading.expected and read_expected(range(cards))
        reading = reading._replace(cards=cards, names=None, expected=expected)
        deck = Deck(tuple(range(cards)), as_objects=self.call.deck.as_objects)
        return self._replace(call=self.call._replace(deck=deck), reading=reading, start=())


class Engine(Protocol):
    """One file, whose top level has run."""

    @property
    def description(self) -> Description: ...

    @property
    def dialect(self) -> Dialect: ...

    def attempt(
        self, call: Call, runs: int, detail: Detail, *, afresh: bool = False, aloud: bool = False
    ) -> Job[Attempt]:
        """Run a call on draws that are not the seed's, and then put the code's state back.

        `afresh` puts it back between the runs too. Only `aloud` is anything printed.
        """

    def adopt(self, plan: Plan) -> Job[Source]:
        """From the state after loading, make ready to deal."""

    def first_trial(self) -> Job[Dealt]:
        """Of the adopted plan. The source still hands it over."""
