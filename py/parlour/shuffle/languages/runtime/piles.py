"""The program's own piles of cards, which the real engine puts back before each trial."""

from parlour.shuffle.languages.runtime.values import Foreign
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import Box, Hidden, Value


def blank_card(m: State) -> Value:
    """A card that can be moved about, and stops the proof if it is looked at."""
    return Foreign("the face of a card", made=next(m.search.world.serials))


def cards_in(m: State, pile: Value, size: int) -> list[Value] | None:
    """The pile's cards after loading. None if the top level has hidden them, by a shuffle or in
    a statement that was left out: a proof then starts from the real engine's, or from blanks."""
    held = m.held(pile) if type(pile) is Box else None
    if type(held) is not list or len(held) != size or any(isinstance(c, Hidden) for c in held):
        return None
    return list(held)
