"""What the lab needs from code in any language: how it was read, and a stream of orders."""

from typing import NamedTuple, Protocol, TypeGuard, runtime_checkable

from parlour.errors import InputError
from parlour.shuffle.limits import MAX_CALL, MAX_CARDS, MIN_CARDS

_MOST_NOTES = 20


class Reading(NamedTuple):
    """How code is run. `names[card]` is in starting order, and None for the cards 0 to n-1."""

    call: str
    cards: int
    names: tuple[str, ...] | None
    sentence: str
    notes: tuple[str, ...] = ()

    def to_json(self) -> dict[str, object]:
        names = None if self.names is None else list(self.names)
        return {**self._asdict(), "names": names, "notes": list(self.notes)}

    @classmethod
    def from_json(cls, value: object) -> "Reading":
        """A reading that came from a sandbox, which may send anything at all."""
        match value:
            case {"call": call, "cards": int(cards), "sentence": sentence, **rest}:
                names, notes = rest.get("names"), rest.get("notes", [])
                if (
                    MIN_CARDS <= cards <= MAX_CARDS
                    and (names is None or (_are_texts(names) and len(names) == cards))
                    and _are_texts([call, sentence])
                    and _are_texts(notes)
                ):
                    kept = tuple(notes[:_MOST_NOTES])
                    named = tuple(names) if _are_texts(names) else None
                    return cls(call, cards, named, sentence, kept)
        raise InputError("the code was stopped: it sent something other than its results")


def _are_texts(values: object) -> TypeGuard[list[str]]:
    return isinstance(values, list) and all(
        isinstance(value, str) and len(value) <= 2 * MAX_CALL for value in values
    )


class Misdeal(NamedTuple):
    """A result that a batch cannot hold: it has the wrong length, or things that are not cards."""

    items: list[int | str]


@runtime_checkable
class Source(Protocol):
    """Loaded code. Its orders depend on the seed alone, not on how many are asked for at a time."""

    reading: Reading

    def deal(self, most: int) -> bytes | Misdeal:
        """The next orders: at least one, and as many as a short step has time for.

        A misdeal or an error waits until the orders before it have been handed over.
        """

    def close(self) -> None:
        """Let go of whatever running the code needed."""
