"""What `deck` may hold: the code's own cards, the numbers 0 to n-1, or stand-ins for objects."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

from parlour.shuffle.languages.python.engine.cards import are_numbers, value_of
from parlour.shuffle.languages.python.engine.module import FAULTS
from parlour.shuffle.languages.python.engine.ownership import is_own_module
from parlour.shuffle.languages.python.engine.session import Session
from parlour.shuffle.languages.python.engine.signatures import PILE, parameters, unwrapped
from parlour.shuffle.languages.python.engine.tracing import Meter, OutOfSteps, captured
from parlour.shuffle.limits import CARDS, MAX_CARDS, MIN_CARDS

SMALLEST_PACK = 20  # a shorter list is an example, or the ranks
_STEPS = 200_000


class Deck(NamedTuple):
    """`origin` is the expression that the cards came from, if they are the code's own."""

    cards: tuple[Any, ...]
    origin: str | None = None

    @property
    def is_numbers(self) -> bool:
        return are_numbers(self.cards)


def numbers(cards: int) -> Deck:
    return Deck(tuple(range(cards)))


class NumberedCard(int):
    """A number that takes attributes and keys, for code that marks the cards it shuffles."""

    def __setitem__(self, key: object, value: object) -> None:
        vars(self)[str(key)] = value


def own_decks(session: Session, builders: Sequence[str]) -> tuple[list[Deck], list[Deck]]:
    """The packs that the code builds or names, and its shorter lists of cards."""
    namespace = session.module.namespace
    names = [name for name in namespace if re.search(PILE, name, re.IGNORECASE)]
    names = [name for name in names if name != "deck" or session.has_own_deck]
    names.sort(key=lambda name: ("deck" not in name.lower(), name != "deck"))
    found = [_built(session, builder, names) for builder in builders]
    found += [_deck_of(namespace[name], name) for name in names]
    decks = [deck for deck in found if deck]
    packs = [deck for deck in decks if len(deck.cards) >= SMALLEST_PACK]
    return packs[:1], [deck for deck in decks if len(deck.cards) < SMALLEST_PACK][:1]


def _deck_of(value: object, origin: str) -> Deck | None:
    is_deck = isinstance(value, list | tuple) and MIN_CARDS <= len(value) <= MAX_CARDS
    cards: Any = value
    return Deck(tuple(cards), origin) if is_deck and len(set(map(value_of, cards))) > 1 else None


def _built(session: Session, builder: str, names: Sequence[str]) -> Deck | None:
    """What a function returns, or else fills a global with."""
    namespace = session.module.namespace
    empty = [name for name in names if isinstance(namespace[name], list) and not namespace[name]]
    try:
        with session.module.in_use(), session.randomness.aside("deck"), captured():
            with Meter(_STEPS).running():
                result = eval(builder, namespace)
            filled = (_deck_of(value, builder) for value in (result, *map(namespace.get, empty)))
            return next(filter(None, filled), None)
    except (*FAULTS, OutOfSteps):
        return None
    finally:
        session.state.restore()


def stand_ins(session: Session, cards: int) -> Iterator[Deck]:
    """For code that treats its cards as objects or as text, and builds none itself."""
    yield Deck(tuple(map(NumberedCard, range(cards))))
    for name, kind in session.module.namespace.items():
        is_own = isinstance(kind, type) and is_own_module(kind.__module__)
        if is_own and re.search("card|tile", name, re.IGNORECASE):
            maker = unwrapped(kind.__init__) or unwrapped(kind.__new__)
            needed = sum(not p.optional for p in parameters(maker)[1:]) if maker else 0
            made: tuple[Any, ...] = ()
            with suppress(*FAULTS), captured():
                made = tuple(kind(*[number] * needed) for number in range(cards))
            if made:
                yield Deck(made, f"{name}(...)")
    if cards <= CARDS:
        yield Deck(tuple(r + s for s, r in product("CDHS", "A23456789TJQK"))[:cards])


def written_sizes(tree: ast.Module) -> list[int]:
    """Sizes of pack that are written into the code, as 52 or as 51.

    Only even ones: dealing 53 cards would hide the off-by-one in `randint(i, 52)`.
    """
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    sizes = {number + number % 2 for number in constants if type(number) is int}
    packs = [size for size in sizes if SMALLEST_PACK <= size <= MAX_CARDS]
    return sorted(packs, key=lambda size: (size != CARDS, size))[:3]


def asks_length(tree: ast.Module) -> bool:
    return any(isinstance(node, ast.Name) and node.id == "len" for node in ast.walk(tree))
