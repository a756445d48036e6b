"""Tries a call, to see where the order ends up and whose cards are in it."""

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from operator import is_
from types import CodeType
from typing import Any, NamedTuple

from parlour.shuffle.limits import MAX_CARDS, MIN_CARDS
from parlour.shuffle.sources.python.call import Call, listed
from parlour.shuffle.sources.python.cards import Cards, Key, Trial, key_for, start_of
from parlour.shuffle.sources.python.decks import Deck
from parlour.shuffle.sources.python.module import FAULTS
from parlour.shuffle.sources.python.session import Session
from parlour.shuffle.sources.python.state import attributes, is_pile
from parlour.shuffle.sources.python.tracing import (
    Meter,
    OutOfSteps,
    PileWatcher,
    Sighting,
    captured,
    items_of,
)

STEPS = 1_000_000
_MOST_RUNS = 40  # a fair shuffle of two cards leaves them alone this often once in 10¹²
_FEW_CARDS = 8  # any generator may leave so few alone by chance
_DEEPEST = 3
_MOST_PARTS = 12
_MOST_PLACES = 60
RESULT, DECK = "", "deck"


class Grade(IntEnum):
    FAILED = 0  # it raised an error
    STILL = 1  # no order changed, and nothing shows that this is the shuffle
    DOUBTFUL = 2  # it could be a bad shuffle, or the wrong call
    MOVED = 3


class Outcome(NamedTuple):
    """`place` is where the order was: an expression, or a suffix for the call's result."""

    grade: Grade
    call: str
    deck: Deck
    place: str = DECK
    in_result: bool = False
    start: Cards = ()
    key: Key = id
    dealt: bool = True
    sound: bool = False  # whether it held every card once
    gave_a_list: bool = False  # whether the call's result could be taken for the order
    called: frozenset[CodeType] = frozenset()
    error: BaseException | None = None
    printed: str = ""
    stillness: str = "did not move any card"

    @classmethod
    def assumed(cls, grade: Grade, call: str, deck: Deck) -> "Outcome":
        """For want of a run that shows otherwise, the order is made of the cards dealt."""
        return cls(grade, call, deck, start=deck.cards, key=key_for(deck.cards, deck.cards))


class _Run(NamedTuple):
    result: Any
    places: dict[tuple[bool, str], Cards]
    meter: Meter
    sightings: list[Sighting]  # but for the deck that was dealt, as it was dealt


class Probe:
    """One call on one deck. The draws are not the seed's, and the code's state is put back."""

    def __init__(self, session: Session, call: Call, deck: Deck, *, search: bool = True) -> None:
        """Without `search`, the order is taken only from the call's result, or else `deck`."""
        self._session, self._call, self._deck, self._search = session, call, deck, search
        self._function = call.compile("locals()")
        self._outcome = Outcome.assumed(Grade.FAILED, call.text, deck)

    def outcome(self) -> Outcome:
        session = self._session
        with session.module.in_use(), session.randomness.aside("probe"), captured() as printed:
            try:
                return self._observe()
            except OutOfSteps as error:  # it may only be slow, if it is known where to look
                grade = Grade.DOUBTFUL if self._call.takes_deck else Grade.FAILED
                return self._outcome._replace(grade=grade, error=error)
            except FAULTS as error:
                return self._outcome._replace(error=error, printed=printed.getvalue())
            finally:
                session.state.restore()

    def _observe(self) -> Outcome:
        undrawn = self._session.randomness.position()
        first = self._run(Meter(STEPS))
        self._outcome = self._outcome._replace(
            called=frozenset(first.meter.called), gave_a_list=(True, RESULT) in first.places
        )
        usual = self._usual_place(first)
        if (usual[0] or "p" not in self._call.names) and self._is_dealt(usual, first):
            found = self._as_dealt(usual, first)
            if found.grade == Grade.MOVED and found.sound:
                return found
        one, other = self._watched_run(), self._watched_run()
        found = self._best(one, other)
        drew = self._session.randomness.position() != undrawn
        may_yet_move = found.dealt and (drew or len(found.start) < _FEW_CARDS)
        for _ in range(_MOST_RUNS):  # with no restoring, lest the code's own generator repeat
            if found.grade != Grade.STILL or not may_yet_move:
                break
            later = self._run(Meter(STEPS))
            found = max(found, self._best(later, later), key=lambda outcome: outcome.grade)
        return self._explain_stillness(found, one, drew) if found.grade == Grade.STILL else found

    def _watched_run(self) -> _Run:
        state = self._session.state
        state.restore()
        return self._run(PileWatcher(STEPS, [pile for pile, _ in state.piles]))

    def _run(self, meter: Meter) -> _Run:
        session, randomness = self._session, self._session.randomness
        dealt, seed = session.dealt(self._deck.cards), randomness.next_seed()
        with meter.running():
            result, deck, names = self._function(dealt, randomness.rng, seed)
            if isinstance(result, Iterator):
                result = listed(result)
            order = listed(result)
        places: dict[tuple[bool, str], Cards] = {} if order is None else {(True, RESULT): order}
        places[False, DECK] = listed(deck) or []
        if self._search:
            names = {k: v for k, v in names.items() if not k.startswith("__") and k != "deck"}
            lasting = {k: v for k, v in session.module.namespace.items() if k[:2] != "__"}
            if session.deck_is_global or self._call.takes_deck:
                lasting.pop("deck", None)
            found = [(True, *place) for place in _piles_in(result, "", hands=True)]
            for name, value in (*names.items(), *lasting.items()):
                found += [(False, *place) for place in _piles_in(value, name)]
            found.sort(key=lambda place: len(place[2]) < MIN_CARDS)
            places = {**places, **{(r, p): cards for r, p, cards in found[:_MOST_PLACES]}}
        seen = meter.sightings if isinstance(meter, PileWatcher) else []
        if not self._call.takes_deck:
            seen = [
                s for s in seen if s.pile != id(dealt) or not _is_same(s.cards, self._deck.cards)
            ]
        return _Run(result, places, meter, seen)

    def _usual_place(self, run: _Run) -> tuple[bool, str]:
        return (True, RESULT) if (True, RESULT) in run.places else (False, DECK)

    def _best(self, one: _Run, other: _Run) -> Outcome:
        """The result, if it is a whole deck; failing that, the largest pile that was shuffled."""
        usual = self._usual_place(one)
        if usual not in other.places:
            other = one
        outcome = self._judge(usual, one, other)
        if usual[0] and (outcome.grade == Grade.MOVED or (outcome.sound and outcome.dealt)):
            return outcome
        if self._search and usual == (False, DECK) and self._call.stows_deck:
            outcome = outcome._replace(grade=Grade.STILL)  # the object may have let go of it
        outcomes = [outcome]
        for place in one.places:
            if place != usual and place in other.places:
                found = self._judge(place, one, other)
                if found.sound or _varies(found.key, one.places[place], other.places[place]):
                    outcomes.append(found)
        return max(outcomes, key=_merit)

    def _judge(self, place: tuple[bool, str], one: _Run, other: _Run) -> Outcome:
        if not self._is_dealt(place, one):
            return self._as_own(place, one, other)
        dealt = self._as_dealt(place, one)
        held = set(map(dealt.key, self._deck.cards))
        strangers = sum(dealt.key(card) not in held for card in one.places[place])
        rebuilt = strangers == len(one.places[place]) or (strangers and not self._call.takes_deck)
        if rebuilt and (own := self._as_own(place, one, other)).grade == Grade.MOVED and own.sound:
            mixed = len(own.start) - strangers == len(self._deck.cards)  # ours, and theirs too
            return dealt._replace(grade=Grade.DOUBTFUL) if mixed else own
        return dealt

    def _is_dealt(self, place: tuple[bool, str], run: _Run) -> bool:
        """Whether the cards in this place can have come in by `deck`."""
        session, call = self._session, self._call
        if not self._deck.cards or ("rerun" in call.names and session.has_own_deck):
            return False
        if place == (False, DECK):
            return True
        if any(run.places[place] == pile for pile in self._unchanged(place)):
            return False
        return call.takes_deck or (session.deck_is_global and _reads_deck(run.meter.called))

    def _unchanged(self, place: tuple[bool, str]) -> Iterator[Cards]:
        """A list of constants is not an order, though it may share values with the deck."""
        if not place[0] and not place[1].startswith("p."):
            yield from (
                tuple(saved) for _, saved in self._session.state.piles if type(saved) is list
            )

    def _as_dealt(self, place: tuple[bool, str], run: _Run) -> Outcome:
        cards, order = self._deck.cards, run.places[place]
        key = key_for(cards, order)
        if Counter(map(key, cards)).keys().isdisjoint(map(key, order)):
            key = key_for(cards, cards)
        start, found = list(map(key, cards)), list(map(key, order))
        outcome = self._graded(place, cards, key, start, found)._replace(dealt=True)
        is_usual = place == self._usual_place(run)
        if outcome.grade == Grade.DOUBTFUL and not is_usual:
            return outcome._replace(grade=Grade.STILL)
        gave_cards = place == (False, DECK) and run.result is not None and len(order) < len(cards)
        return outcome._replace(grade=Grade.DOUBTFUL) if gave_cards and is_usual else outcome

    def _as_own(self, place: tuple[bool, str], one: _Run, other: _Run) -> Outcome:
        orders = one.places[place], other.places[place]
        nothing = self._outcome._replace(grade=Grade.STILL, dealt=False, start=())
        if not all(MIN_CARDS <= len(order) <= 2 * MAX_CARDS for order in orders):
            too_many = len(orders[0]) > MAX_CARDS and place[0]
            why = f"gave {len(orders[0]):,} cards, and the limit is {MAX_CARDS}"
            return nothing._replace(stillness=why) if too_many else nothing
        sightings = one.sightings, other.sightings
        cards, key, was_seen = start_of(*map(Trial, orders, sightings))
        if set(map(type, cards)) == {int} and sorted(cards) == list(range(len(cards))):
            cards = sorted(cards)
        start = list(map(key, cards))
        graded = [self._graded(place, cards, key, start, list(map(key, o))) for o in orders]
        outcome = max(graded, key=lambda each: each.grade)._replace(dealt=False)
        varies = _varies(key, *orders)
        is_lasting = not place[0] and not varies and not was_seen
        if outcome.grade != Grade.STILL and (
            outcome.grade == Grade.DOUBTFUL or is_lasting or not (was_seen or outcome.sound)
        ):
            return nothing
        return outcome if len(set(start)) > 1 and len(start) <= MAX_CARDS else nothing

    def _graded(
        self, place: tuple[bool, str], cards: Cards, key: Key, start: list[Any], found: list[Any]
    ) -> Outcome:
        shared = len(set(start) & set(found))
        resembles = shared and len(start) / 2 <= len(found) <= 2 * len(start)
        grade = Grade.STILL if start == found else Grade.MOVED if resembles else Grade.DOUBTFUL
        sound = Counter(start) == Counter(found)
        return self._outcome._replace(
            grade=grade, in_result=place[0], place=place[1], start=cards, key=key, sound=sound
        )

    def _explain_stillness(self, found: Outcome, run: _Run, drew: bool) -> Outcome:
        """Only a deck that was handed over, drawn for and still left alone is a verdict."""
        if found.stillness != self._outcome.stillness:
            return found
        orders: dict[frozenset[int], set[tuple[int, ...]]] = {}
        for _, pile, _ in run.sightings:
            orders.setdefault(frozenset(map(id, pile)), set()).add(tuple(map(id, pile)))
        if any(len(seen) > 1 for seen in orders.values()):
            return found._replace(stillness="shuffled some other list, and left the deck as it was")
        if not drew:
            return found._replace(stillness="drew nothing at random, and left the deck as it was")
        handed_over = (
            self._call.takes_deck and not self._call.stows_deck and found.dealt and found.sound
        )
        return found._replace(grade=Grade.DOUBTFUL) if handed_over else found


def _merit(outcome: Outcome) -> tuple[int, ...]:
    if outcome.grade != Grade.MOVED:
        return (outcome.grade,)
    return outcome.grade, len(outcome.start), outcome.sound, outcome.place.startswith("p.")


def _is_same(one: Cards, other: Cards) -> bool:
    return len(one) == len(other) and all(map(is_, one, other))


def _varies(key: Key, one: Cards, other: Cards) -> bool:
    return list(map(key, one)) != list(map(key, other))


def _reads_deck(codes: set[CodeType]) -> bool:
    """Whether any of this code reads the global `deck`, as opposed to an attribute so named."""
    naming = [code for code in codes if "deck" in code.co_names and code.co_name != "__call__"]
    if not naming:
        return False
    from dis import get_instructions

    steps = (step for code in naming for step in get_instructions(code))
    return any(
        step.opname in ("LOAD_GLOBAL", "LOAD_NAME") and step.argval == "deck" for step in steps
    )


def _piles_in(
    value: Any, path: str, depth: int = _DEEPEST, *, hands: bool = False
) -> Iterator[tuple[str, Cards]]:
    """The sequences in a value, each with the expression that reaches it."""
    is_sequence = is_pile(value) or isinstance(value, tuple)
    if is_sequence and path:
        yield path, items_of(value)
    if depth == 0:
        return
    parts: list[tuple[str, Any]] = [(f".{k}", v) for k, v in attributes(value).items()]
    if isinstance(value, dict) and len(value) <= _MOST_PARTS:
        parts += [(f"[{k!r}]", v) for k, v in value.items() if type(k) in (str, int)]
    elif isinstance(value, list | tuple) and len(value) <= _MOST_PARTS:
        parts += [(f"[{place}]", part) for place, part in enumerate(value)]
        if hands and len(value) > 1 and all(type(part) is list for part in value):
            yield "*", [card for hand in value for card in hand]
    for suffix, part in parts:
        yield from _piles_in(part, path + suffix, depth - 1)
