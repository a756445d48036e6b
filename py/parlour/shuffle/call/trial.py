"""One call on one deck, and what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from fractions import Fraction
from typing import Any

from parlour.errors import InputError
from parlour.shuffle.call.candidates import Functions, names_pick, names_shuffle
from parlour.shuffle.call.cards import Key, Seen, piles_of
from parlour.shuffle.languages.cards import Pile
from parlour.shuffle.languages.description import Function, steps_of, words_of
from parlour.shuffle.languages.engine import DECK, RESULT, Attempt, Call, Deck, Detail, Engine, Run
from parlour.shuffle.languages.protocol import Job
from parlour.shuffle.reading import Gives


class Grade(IntEnum):
    FAILED = 0  # it raised an error
    STILL = 1  # no order changed
    DOUBTFUL = 2  # it could be a very bad shuffle, or the wrong call
    MOVED = 3


@dataclass(frozen=True)
class Finding:
    """`start` has the cards that were in play, unshuffled, and `order` those left at `place`."""

    grade: Grade
    call: str
    deck: Deck
    start: Pile = ()
    key: Key = field(default_factory=Key)
    built: Pile = ()  # the order in which the code made them, if `start` is sorted instead
    order: Pile = ()
    place: str = DECK
    is_usual: bool = True  # whether the call gives that place as it stands
    is_dealt: bool = True  # whether the cards came in by `deck`
    is_sound: bool = False  # whether the order held each of them once
    is_in_place: bool = False  # whether `deck` itself was changed
    lacks: bool = False  # whether it used something that is missing
    error: InputError | None = None
    error_type: str = ""
    reason: str = ""  # what it did instead of shuffling
    gives: Gives = "order"
    expected: dict[str, Fraction] | None = None
    labels: tuple[str, ...] = ()
    name_field: str | None = None
    function: Function | None = None
    notes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.function.name if self.function else ""

    def but(self, **changes: Any) -> "Finding":
        return replace(self, **changes)


class FailedError(Exception):
    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt


class Trial:
    """Runs a call, on draws that are not the seed's. `dealt` is known after the first run."""

    def __init__(self, engine: Engine, functions: Functions, text: str, deck: Deck) -> None:
        self.engine, self.functions, self.text, self.deck = engine, functions, text, deck
        self.statements, self.takes_deck = engine.dialect.parsed(text)
        self.named = functions.named_in(text)
        self.entry = next(iter(self.named), None)
        self.name = self.entry.name if self.entry else ""
        self.bodies = functions.bodies(self.named)
        self.mentions = functions.mentions(self.named) | words_of(text)
        self.dealt: Pile = ()
        self.drew = False
        self.lacked: InputError | None = None

    @property
    def is_named_shuffle(self) -> bool:
        return names_shuffle(self.name) and not names_pick(self.name)

    @property
    def blank_is_deck(self) -> bool:
        """A list of nothings may be what `[swap(…) for …]` leaves, but not a list that was kept."""
        return not (self.entry and self.entry.body.returns_data)

    @property
    def reaches_deck(self) -> bool:
        """Whether the call hands `deck` on, or the code reads it as a global."""
        if not self.dealt or ("rerun" in self.mentions and DECK in self.engine.description.names):
            return False
        reached = (inner for function in self.named for inner in self.functions.reached(function))
        return self.takes_deck or any(
            steps_of(use.path)[0] == DECK
            for function in reached
            if all(parameter.name != DECK for parameter in function.parameters)
            for use in function.body.uses
        )

    def runs(self, count: int, detail: Detail, *, afresh: bool = True) -> Job[list[Run]]:
        """Raises FailedError if the code fails."""
        call = Call(self.text, self.deck)
        attempt = yield from self.engine.attempt(call, count, detail, afresh=afresh)
        self.dealt, self.drew = attempt.dealt, self.drew or attempt.drew
        self.lacked = self.lacked or attempt.lacked
        if attempt.error and not attempt.runs:
            raise FailedError(attempt)
        return [*attempt.runs, *attempt.runs[-1:] * (count - len(attempt.runs))]

    def usual_place(self, run: Run) -> str:
        """Where the call gives its order as it stands."""
        result = run.after.get(RESULT)
        is_blank = result and all(card.is_nothing for card in result) and self.blank_is_deck
        return DECK if result is None or is_blank else RESULT

    def piles(self, runs: Sequence[Run]) -> list[list[Seen]]:
        """The deck as it was dealt is no list of the code's, unless the call takes it."""
        if "rerun" in self.mentions:
            runs = list(map(_without_leftovers, runs))
        return [piles_of(run, None if self.takes_deck else self.dealt) for run in runs]

    def finding(self, grade: Grade, **facts: Any) -> Finding:
        found = Finding(grade, self.text, self.deck, self.dealt, function=self.entry)
        return found.but(lacks=bool(self.lacked), **facts)


def _without_leftovers(run: Run) -> Run:
    """The order that a script left the first time is not where its cards start."""
    left = [
        cards
        for stage in run.stages
        for path, cards in stage.items()
        if run.after.get(path) != cards
    ]
    return run._replace(
        stages=(), sightings=[each for each in run.sightings if each[1] not in left]
    )
