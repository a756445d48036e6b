"""One run of a call, and every place in which it may have left the order."""

from collections.abc import Iterator
from types import CodeType
from typing import Any, NamedTuple

from parlour.shuffle.languages.python.engine.call import Call, listed
from parlour.shuffle.languages.python.engine.cards import Cards
from parlour.shuffle.languages.python.engine.session import Session
from parlour.shuffle.languages.python.engine.state import attributes, is_pile, is_same
from parlour.shuffle.languages.python.engine.tracing import Meter, PileWatcher, Sighting, items_of
from parlour.shuffle.limits import MIN_CARDS

_DEEPEST = 3
_MOST_PARTS = 12
_MOST_PLACES = 60


class Place(NamedTuple):
    """An expression, or if `in_result` a suffix for the call's result, such as `[0]`."""

    path: str
    in_result: bool = False

    def after(self, action: str) -> str:
        """The call's last statements: the action, and then what reaches this place."""
        if self == HANDS:
            return f"sum({action}, [])"
        if self.in_result:
            return (
                f"({action}){self.path}" if self.path and "await " in action else action + self.path
            )
        if action.startswith("p = ") and ";" not in action and self.is_on_the_object:
            return action.removeprefix("p = ") + self.path.removeprefix("p")
        return f"{action}; {self.path}"

    @property
    def is_on_the_object(self) -> bool:
        return self.path.startswith("p.")


RESULT, HANDS, DECK = Place("", in_result=True), Place("*", in_result=True), Place("deck")


class Observation(NamedTuple):
    result: Any
    places: dict[Place, Cards]
    called: set[CodeType]
    sightings: list[Sighting]

    @property
    def usual_place(self) -> Place:
        """Where the call gives its order as it stands."""
        return RESULT if RESULT in self.places else DECK

    @property
    def reads_global_deck(self) -> bool:
        """Whether the code that ran reads the global `deck`, and not just an attribute so named."""
        naming = [c for c in self.called if "deck" in c.co_names and c.co_name != "__call__"]
        if not naming:
            return False
        from dis import get_instructions  # seldom needed, and slow to import

        steps = (step for code in naming for step in get_instructions(code))
        return any(s.opname in ("LOAD_GLOBAL", "LOAD_NAME") and s.argval == "deck" for s in steps)


def observe(
    session: Session, call: Call, cards: Cards, meter: Meter, *, search: bool
) -> Observation:
    """Run the call once. Without `search`, the only places are its result and `deck`."""
    randomness, dealt = session.randomness, session.dealt(cards)
    with meter.running():
        result, deck, names = call.run_openly(dealt, randomness.rng, randomness.next_seed())
        if isinstance(result, Iterator):
            result = listed(result)
        order, left = listed(result), listed(deck)
    places: dict[Place, Cards] = {} if order is None else {RESULT: order}
    places[DECK] = left or []
    if search:
        found = [(Place(path, True), pile) for path, pile in _piles_in(result, "")]
        if isinstance(result, list | tuple) and set(map(type, result)) == {list}:
            found.append((HANDS, [card for hand in result for card in hand]))
        is_dealt_deck = session.deck_is_global or call.takes_deck
        for name, value in (*names.items(), *session.module.namespace.items()):
            if not (name.startswith("__") or (name == "deck" and is_dealt_deck)):
                found += [(Place(path), pile) for path, pile in _piles_in(value, name)]
        found.sort(key=lambda each: len(each[1]) < MIN_CARDS)
        places.update(found[:_MOST_PLACES])
    seen = meter.sightings if isinstance(meter, PileWatcher) else []
    if not call.takes_deck:  # then the deck as it was dealt is no pile of the code's
        seen = [s for s in seen if s.pile != id(dealt) or not is_same(s.cards, cards)]
    return Observation(result, places, meter.called, seen)


def _piles_in(value: Any, path: str, depth: int = _DEEPEST) -> Iterator[tuple[str, Cards]]:
    """The sequences in a value, each with the expression that reaches it."""
    if path and (is_pile(value) or isinstance(value, tuple)):
        yield path, items_of(value)
    parts = {f".{name}": part for name, part in attributes(value).items() if name.isidentifier()}
    if isinstance(value, dict) and len(value) <= _MOST_PARTS:
        parts |= {f"[{key!r}]": part for key, part in value.items() if type(key) in (str, int)}
    elif isinstance(value, list | tuple) and len(value) <= _MOST_PARTS:
        parts |= {f"[{index}]": part for index, part in enumerate(value)}
    for suffix, part in parts.items() if depth else ():
        yield from _piles_in(part, path + suffix, depth - 1)
