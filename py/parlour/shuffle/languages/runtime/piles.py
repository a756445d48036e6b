"""The program's own piles of cards, which the real engine puts back before each trial."""

from collections.abc import Sequence

from parlour.shuffle.languages.runtime.values import Foreign
from parlour.shuffle.prover.machine.state import Mode, State
from parlour.shuffle.prover.machine.values import Box, Hidden, Symbol, Value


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


def put_back(m: State, pile: Box, cards: Sequence[Value]) -> None:
    """A later call really finds the pile as the last one left it. So a chain starts from cards
    that it cannot tell apart, and what it proves holds from any order."""
    search = m.search
    if search.mode is Mode.CHAIN and not any(isinstance(card, Hidden) for card in cards):
        atoms = [search.atoms.number(card) for card in cards]
        support = sum(1 << atom for atom in set(atoms))
        cards = [Symbol(support) for _ in cards]
        search.at_first.update(zip(cards, atoms, strict=True))
    m.replace(pile, list(cards))
