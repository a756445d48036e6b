"""What `deck` may hold: the code's own cards, the numbers 0 to n-1, or stand-ins for objects."""

import re
from collections.abc import Iterator
from itertools import product

from parlour.shuffle.call.candidates import Functions, names_pile
from parlour.shuffle.call.cards import Key, names_of
from parlour.shuffle.languages.cards import Pile
from parlour.shuffle.languages.description import Description, last_name
from parlour.shuffle.languages.engine import DECK, RESULT, Call, Deck, Detail, Engine
from parlour.shuffle.languages.protocol import Job
from parlour.shuffle.limits import CARDS, MAX_CARDS, MIN_CARDS

SMALLEST_PACK = 20  # a shorter list is an example, or the ranks
_FEWEST_SPARE = 4  # cards that stay at the bottom; fewer may be an off-by-one
_MOST_SIZES = 3
_MOST_ORIGINS = 8


def own_decks(engine: Engine, functions: Functions) -> Job[dict[Deck, int]]:
    """The lists of cards that the code builds or names, with their sizes."""
    lists = engine.description.lists
    names = [name for name in lists if names_pile(last_name(name))]
    names.sort(key=lambda name: (DECK not in name.lower(), name != DECK))
    empty = [name for name in names if not lists[name]]
    builders = [f for f in functions.builders() if names_pile(f.name) or DECK in empty]
    origins = [
        f"{builder.callee}(){end}"
        for builder in builders
        for end in ("", *(f"; {name}" for name in empty))
    ]
    origins += [name for name in names if MIN_CARDS <= lists[name] <= MAX_CARDS]
    found: dict[Deck, int] = {}
    for origin in origins[:_MOST_ORIGINS]:
        deck = Deck(origin=origin)
        attempt = yield from engine.attempt(Call(DECK, deck), 1, Detail.RESULT)
        if attempt.runs and _is_deck(cards := attempt.runs[0].after.get(RESULT, ())):
            if len(cards) >= SMALLEST_PACK and _is_shuffled_already(origin, functions):
                found[Deck.of_numbers(len(cards))] = len(cards)  # its first card is not the file's
            found[deck] = len(cards)
            if len(cards) >= SMALLEST_PACK:
                break
    return found


def _is_shuffled_already(name: str, functions: Functions) -> bool:
    sites = (site for site in functions.description.top.sites if site.is_dropped)
    handed = (site.name for site in sites if name in (a.text for a in site.arguments))
    return any(map(functions.draws, functions.named_in(" ".join(handed))))


def _is_deck(cards: Pile) -> bool:
    is_varied = len(set(names_of(cards, Key()) or cards)) > 1
    return MIN_CARDS <= len(cards) <= MAX_CARDS and is_varied


def stand_ins(engine: Engine, cards: int) -> Iterator[Deck]:
    """For code that treats its cards as objects or as text, and builds none itself."""
    yield Deck(tuple(range(cards)), as_objects=True)
    for maker in engine.description.functions:
        if maker.kind == "constructor" and re.search("card|tile", maker.owner, re.IGNORECASE):
            needed = sum(parameter.default is None for parameter in maker.parameters)
            yield Deck(origin=engine.dialect.made_cards(maker.owner, needed, cards))
    if cards <= CARDS:
        yield Deck(tuple(r + s for s, r in product("CDHS", "A23456789TJQK"))[:cards])


def written_sizes(description: Description) -> list[int]:
    """Sizes of pack that are written into the code, as 52 or as 51.

    Only even ones: dealing 53 cards would hide the off-by-one in `randint(i, 52)`.
    """
    sizes = {number + number % 2 for number in description.numbers}
    if _asks_length(description):
        sizes -= {CARDS + 2} - description.numbers  # nor may 54 hide a 53
    packs = [size for size in sizes if SMALLEST_PACK <= size <= MAX_CARDS]
    return sorted(packs, key=lambda size: (size != CARDS, size))[:_MOST_SIZES]


def smaller_sizes(description: Description) -> list[int]:
    """Those that code may be meant for, though it would run on the usual 52 cards."""
    sizes = written_sizes(description)
    if CARDS in sizes or _asks_length(description):
        return []
    return [size for size in sizes if size <= CARDS - _FEWEST_SPARE]


def _asks_length(description: Description) -> bool:
    return any(f.body.mentions & {"len", "length"} for f in description.functions)
