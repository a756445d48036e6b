"""Tries a call, to see where the order ends up and whose cards are in it."""

from collections import Counter
from enum import IntEnum
from traceback import walk_tb
from types import CodeType
from typing import NamedTuple

from parlour.shuffle.languages.python.engine.call import Call
from parlour.shuffle.languages.python.engine.cards import Cards, Key, Trial, key_for, start_of
from parlour.shuffle.languages.python.engine.decks import Deck
from parlour.shuffle.languages.python.engine.module import FAULTS
from parlour.shuffle.languages.python.engine.observation import (
    DECK,
    RESULT,
    Observation,
    Place,
    observe,
)
from parlour.shuffle.languages.python.engine.ownership import is_own_code
from parlour.shuffle.languages.python.engine.session import Session
from parlour.shuffle.languages.python.engine.state import is_same
from parlour.shuffle.languages.python.engine.tracing import Meter, OutOfSteps, PileWatcher, captured
from parlour.shuffle.limits import MAX_CARDS, MIN_CARDS

_STEPS = 1_000_000
_MOST_RUNS = 40  # a fair shuffle of two cards leaves them alone this often once in 10¹²
_FEW_CARDS = 8  # any generator may leave so few alone by chance


class Grade(IntEnum):
    FAILED = 0  # it raised an error
    STILL = 1  # no order changed
    DOUBTFUL = 2  # it could be a very bad shuffle, or the wrong call
    MOVED = 3


class Outcome(NamedTuple):
    """What came of a call on a deck. `start` has the cards that were in play, unshuffled."""

    grade: Grade
    call: str
    deck: Deck
    start: Cards
    key: Key
    order: Cards = ()
    place: Place = DECK
    is_usual: bool = True  # whether the call gives that place as it stands
    dealt: bool = True  # whether the cards came in by `deck`
    sound: bool = False  # whether the order held each of them once
    called: frozenset[CodeType] = frozenset()
    error: BaseException | None = None
    printed: str = ""  # before the error
    reason: str = ""  # what it did instead of shuffling

    @classmethod
    def assumed(cls, grade: Grade, call: str, deck: Deck) -> "Outcome":
        """For want of a run that shows otherwise, the order is made of the cards dealt."""
        return cls(grade, call, deck, deck.cards, key_for(deck.cards, deck.cards))


class Probe:
    """One call on one deck. The draws are not the seed's, and the code's state is put back."""

    def __init__(self, session: Session, call: Call, deck: Deck, *, search: bool) -> None:
        """Without `search`, the order is taken only from the call's result, or else `deck`."""
        self._session, self._call, self._cards, self._search = session, call, deck.cards, search
        self._blank = Outcome.assumed(Grade.FAILED, call.text, deck)

    def outcome(self) -> Outcome:
        session = self._session
        with session.module.in_use(), session.randomness.aside("probe"), captured() as printed:
            try:
                return self._investigate()
            except OutOfSteps as error:  # it may only be slow, if it is known where to look
                grade = Grade.DOUBTFUL if self._call.takes_deck else Grade.FAILED
                return self._blank._replace(grade=grade, error=error)
            except FAULTS as error:
                if not _is_the_codes(error):
                    raise
                return self._blank._replace(error=error, printed=printed.getvalue())
            finally:
                session.state.restore()

    def _investigate(self) -> Outcome:
        undrawn = self._session.randomness.position()
        first = self._observe(Meter(_STEPS))
        self._blank = self._blank._replace(called=frozenset(first.called))
        usual = first.usual_place
        if (usual == RESULT or "p" not in self._call.names) and self._is_dealt(usual, first):
            found = self._as_dealt(usual, first)
            if found.grade == Grade.MOVED and found.sound:
                return found
        one, other = self._watch(), self._watch()
        found = self._best(one, other)
        drew = self._session.randomness.position() != undrawn
        may_yet_move = found.dealt and (drew or len(found.start) < _FEW_CARDS)
        for _ in range(_MOST_RUNS * may_yet_move):
            if found.grade == Grade.STILL:  # unrestored, lest the code's own generator repeat
                later = self._observe(Meter(_STEPS))
                found = max(found, self._best(later, later), key=lambda outcome: outcome.grade)
        return self._explained(found, one, drew) if found.grade == Grade.STILL else found

    def _observe(self, meter: Meter) -> Observation:
        return observe(self._session, self._call, self._cards, meter, search=self._search)

    def _watch(self) -> Observation:
        state = self._session.state
        state.restore()
        return self._observe(PileWatcher(_STEPS, [pile for pile, _ in state.piles]))

    def _best(self, one: Observation, other: Observation) -> Outcome:
        """The result, if it is a whole deck; failing that, the largest pile that was shuffled."""
        usual = one.usual_place
        other = other if usual in other.places else one
        outcome = self._outcome_at(usual, one, other)
        if usual == RESULT and (outcome.grade == Grade.MOVED or (outcome.sound and outcome.dealt)):
            return outcome
        if self._search and usual == DECK and self._call.stows_deck:
            outcome = outcome._replace(grade=Grade.STILL)  # the object may have let go of it
        outcomes = [outcome]
        for place in one.places:
            if place != usual and place in other.places:
                found = self._outcome_at(place, one, other)
                varies = _differ(found.key, one.places[place], other.places[place])
                if found.grade == Grade.MOVED and (found.sound or varies):
                    outcomes.append(found)
        return max(outcomes, key=_merit)

    def _outcome_at(self, place: Place, one: Observation, other: Observation) -> Outcome:
        if not self._is_dealt(place, one):
            return self._as_own(place, one, other)
        dealt, order = self._as_dealt(place, one), one.places[place]
        held = set(map(dealt.key, self._cards))
        strangers = sum(dealt.key(card) not in held for card in order)
        is_rebuilt = strangers == len(order) or (strangers and not self._call.takes_deck)
        if is_rebuilt and (own := self._as_own(place, one, other)).grade == Grade.MOVED:
            has_ours_too = len(own.start) - strangers == len(self._cards)
            return dealt._replace(grade=Grade.DOUBTFUL) if has_ours_too else own
        return dealt

    def _is_dealt(self, place: Place, run: Observation) -> bool:
        """Whether the cards in this place can have come in by `deck`."""
        session, call = self._session, self._call
        if not self._cards or ("rerun" in call.names and session.has_own_deck):
            return False
        if place == DECK:
            return True
        is_global = not (place.in_result or place.is_on_the_object)
        if is_global and any(is_same(run.places[place], old) for _, old in session.state.piles):
            return False  # a list of constants, which only shares values with the deck
        return call.takes_deck or (session.deck_is_global and run.reads_global_deck)

    def _as_dealt(self, place: Place, run: Observation) -> Outcome:
        cards, order = self._cards, run.places[place]
        key = key_for(cards, order)
        if set(map(key, cards)).isdisjoint(map(key, order)):
            key = key_for(cards, cards)
        outcome = self._graded(place, run, cards, key)
        gave_cards_out = run.result is not None and len(order) < len(cards)
        if place == DECK == run.usual_place and gave_cards_out:
            return outcome._replace(grade=Grade.DOUBTFUL)
        return outcome

    def _as_own(self, place: Place, one: Observation, other: Observation) -> Outcome:
        nothing = self._blank._replace(grade=Grade.STILL, dealt=False, start=())
        trials = [Trial(run.places[place], run.sightings) for run in (one, other)]
        sizes = [len(trial.order) for trial in trials]
        if max(sizes) > MAX_CARDS:
            reason = f"gave {max(sizes):,} cards, and the limit is {MAX_CARDS}"
            return nothing._replace(reason=reason)
        if min(sizes) < MIN_CARDS:
            return nothing
        cards, key, was_seen = start_of(*trials)
        graded = (self._graded(place, run, cards, key) for run in (one, other))
        outcome = max(graded, key=lambda each: each.grade)._replace(dealt=False)
        is_deck = len(set(map(key, cards))) > 1 and len(cards) <= MAX_CARDS
        # Cards that never stood in a full pile show themselves only by coming back in a new order.
        varies = _differ(key, *(trial.order for trial in trials))
        is_shown = was_seen or (outcome.sound and (place.in_result or varies))
        return outcome if is_deck and is_shown and outcome.grade != Grade.DOUBTFUL else nothing

    def _graded(self, place: Place, run: Observation, cards: Cards, key: Key) -> Outcome:
        start, found = list(map(key, cards)), list(map(key, run.places[place]))
        resembles = set(start) & set(found) and len(start) / 2 <= len(found) <= 2 * len(start)
        return self._blank._replace(
            grade=Grade.STILL if start == found else Grade.MOVED if resembles else Grade.DOUBTFUL,
            start=cards,
            key=key,
            order=run.places[place],
            place=place,
            is_usual=place == run.usual_place,
            sound=Counter(start) == Counter(found),
        )

    def _explained(self, still: Outcome, run: Observation, drew: bool) -> Outcome:
        """Only a deck that was handed over, drawn for and yet left alone earns a verdict."""
        arrangements = {tuple(map(id, seen.cards)) for seen in run.sightings}
        if still.reason:
            return still
        if len(arrangements) > len({tuple(sorted(cards)) for cards in arrangements}):
            return still._replace(reason="shuffled some other list, and left the deck as it was")
        if not drew:
            return still._replace(reason="drew nothing at random, and left the deck as it was")
        if self._call.takes_deck and not self._call.stows_deck and still.dealt and still.sound:
            return still._replace(grade=Grade.DOUBTFUL)
        return still._replace(reason="did not give a whole deck in a new order")


def _merit(outcome: Outcome) -> tuple[int, ...]:
    if outcome.grade != Grade.MOVED:
        return (outcome.grade,)
    place = outcome.place
    is_named = place.is_on_the_object and place.path in outcome.call
    return outcome.grade, len(outcome.start), outcome.sound, is_named, place.is_on_the_object


def _differ(key: Key, one: Cards, other: Cards) -> bool:
    return list(map(key, one)) != list(map(key, other))


def _is_the_codes(error: BaseException) -> bool:
    """Whether it came from the code, or from the iterator that the code returned."""
    codes = [frame.f_code for frame, _ in walk_tb(error.__traceback__)]
    return any(is_own_code(code) or code.co_name == "listed" for code in codes)
