"""How code is run, and what its trials give."""

from collections import Counter
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

Gives: TypeAlias = Literal["order", "selection", "outcome"]
StandInKind: TypeAlias = Literal["import", "statement", "decorator", "closure", "constructor"]


class StandIn(NamedTuple):
    """Something that was supplied or skipped, so that the code could run.

    `name` is the missing module or global, the decorator, the variable of an enclosing function
    or the class. A skipped statement has only its `line`.
    """

    kind: StandInKind
    name: str = ""
    line: int | None = None


class Reading(NamedTuple):
    """`cards` is the size of the list that is drawn from. `names[card]` is in starting order, and
    None for the cards 0 to n-1.

    A selection has `picks` cards. An outcome is a label, and `expected` is the chance that each
    label should have, or None if that cannot be known.
    """

    call: str
    cards: int
    names: tuple[str, ...] | None
    sentence: str
    notes: tuple[str, ...] = ()
    gives: Gives = "order"
    picks: int = 1
    expected: dict[str, Fraction] | None = None
    stand_ins: tuple[StandIn, ...] = ()

    @property
    def drawn(self) -> int:
        """How many items a trial gives."""
        return self.cards if self.gives == "order" else self.picks

    def name_of(self, card: int) -> str:
        return self.names[card] if self.names else str(card)

    def fair_chances(self) -> dict[str, Fraction]:
        """What each outcome's chance should be, or each card's to be among those drawn."""
        if self.gives == "outcome":
            return self.expected or {}
        copies = Counter(map(self.name_of, range(self.cards)))
        return {name: Fraction(count * self.drawn, self.cards) for name, count in copies.items()}


class Misdeal(NamedTuple):
    """A result that a batch cannot hold: it has the wrong length, or things that are not cards."""

    items: list[int | str]


class Outcomes(NamedTuple):
    """A batch of single draws."""

    labels: list[str]
