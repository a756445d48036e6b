"""Where a call leaves its order, and whose cards are in it."""

from collections import Counter

from parlour.shuffle.call.cards import Key, by_name, key_for, start_of
from parlour.shuffle.call.trial import Finding, Grade, Trial
from parlour.shuffle.languages.cards import Pile
from parlour.shuffle.languages.description import steps_of, words_of
from parlour.shuffle.languages.engine import DECK, HANDS, RESULT, Detail, Run
from parlour.shuffle.languages.protocol import Job
from parlour.shuffle.limits import MAX_CARDS, MIN_CARDS

_MOST_RUNS = 40  # a fair shuffle of two cards leaves them alone this often once in 10¹²
_FEW_CARDS = 8  # any generator may leave so few alone by chance


class Orders:
    """Without `search`, the order is taken only from the call's result, or else `deck`."""

    def __init__(self, trial: Trial, *, search: bool) -> None:
        self._trial, self._search = trial, search
        self._made = {statement.makes for statement in trial.statements} - {""}

    def at_a_glance(self, run: Run) -> Finding | None:
        """The dealt cards in a new order, where the call gives them."""
        usual = self._trial.usual_place(run)
        if (usual == DECK and (self._made or self._stows_deck)) or not self._is_dealt(usual, run):
            return None
        found = self._as_dealt(usual, run)
        return found if found.grade == Grade.MOVED and found.is_sound else None

    def finding(self) -> Job[Finding]:
        trial = self._trial
        one, other = yield from trial.runs(2, Detail.PLACES)
        found = self._best(one, other, from_outside=True)
        if found.grade != Grade.MOVED or not found.is_sound:
            one, other = yield from trial.runs(2, Detail.INSIDE)
            found = self._best(one, other)
        is_few = len(found.start) < _FEW_CARDS
        if is_few and found.is_sound and found.grade == Grade.MOVED and not found.is_dealt:
            # Two throws of a few dice may be the same numbers in another order.
            runs = yield from trial.runs(_FEW_CARDS, Detail.PLACES)
            held = (found.key.counts(run.after.get(found.place, ())) for run in runs)
            return found.but(is_sound=all(each == found.key.counts(found.start) for each in held))
        is_unsettled = found.grade == Grade.STILL or (found.grade == Grade.DOUBTFUL and is_few)
        if is_unsettled and found.start and (is_few or (found.is_dealt and trial.drew)):
            # Not afresh, lest a generator of the code's own repeat itself.
            for later in (yield from trial.runs(_MOST_RUNS, Detail.PLACES, afresh=False)):
                better = self._best(later, later)
                if better.grade > found.grade and (better.is_dealt or not found.is_dealt):
                    found = better
                if found.grade == Grade.MOVED:
                    break
        return self._explained(found, one) if found.grade == Grade.STILL else found

    @property
    def _stows_deck(self) -> bool:
        """Whether `deck` is put somewhere else, and not named by the last statement."""
        last = words_of(self._trial.statements[-1].text)
        return self._trial.takes_deck and DECK not in last

    def _best(self, one: Run, other: Run, *, from_outside: bool = False) -> Finding:
        """The result, if it is a whole deck; failing that, the largest list that was shuffled."""
        usual = self._trial.usual_place(one)
        other = other if usual in other.after else one
        found = self._at(usual, one, other, from_outside)
        is_blank = all(card.is_nothing for card in one.after[usual])
        is_whole = found.grade == Grade.MOVED or (found.is_sound and found.is_dealt)
        if not self._search or (usual == RESULT and (is_whole or is_blank)):
            return found
        if usual == DECK and self._stows_deck:
            found = found.but(grade=Grade.STILL)  # the object may have let go of it
        findings = [found]
        for place in one.after:
            if place != usual and place in other.after:
                found = self._at(place, one, other, from_outside)
                varies = found.key.of(one.after[place]) != found.key.of(other.after[place])
                is_damaged = varies and not _is_one_hand(found, one)
                if found.grade == Grade.MOVED and (found.is_sound or is_damaged):
                    findings.append(found)
        return max(findings, key=self._merit)

    def _merit(self, found: Finding) -> tuple[int, ...]:
        if found.grade != Grade.MOVED:
            return (found.grade,)
        is_held = steps_of(found.place)[0] in self._made
        is_named = is_held and found.place in found.call
        return found.grade, len(found.start), found.is_sound, is_named, is_held

    def _at(self, place: str, one: Run, other: Run, from_outside: bool) -> Finding:
        if not self._is_dealt(place, one):
            return self._as_own(place, one, other, from_outside)
        cards = self._trial.dealt
        dealt, order = self._as_dealt(place, one), one.after[place]
        held = set(dealt.key.of(cards))
        strangers = sum(key not in held for key in dealt.key.of(order))
        if strangers == len(order) or (strangers and not self._trial.takes_deck):
            own = self._as_own(place, one, other, from_outside)
            if own.grade == Grade.MOVED:
                has_ours_too = len(own.start) - strangers == len(cards)
                return dealt.but(grade=Grade.DOUBTFUL) if has_ours_too else own
        return dealt

    def _is_dealt(self, place: str, run: Run) -> bool:
        """Whether the cards in this place can have come in by `deck`."""
        trial = self._trial
        is_rebuilt = "rerun" in trial.mentions and DECK in trial.engine.description.names
        if place == DECK:
            return bool(trial.dealt) and not is_rebuilt
        is_constant = run.stages and run.stages[0].get(place) == run.after[place]
        return trial.reaches_deck and not is_constant

    def _as_dealt(self, place: str, run: Run) -> Finding:
        cards, order = self._trial.dealt, run.after[place]
        key = key_for(cards, order)
        if set(key.of(cards)).isdisjoint(key.of(order)):
            key = Key()
        found = self._graded(place, run, cards, key)
        gave_cards_out = not run.value.is_nothing and len(order) < len(cards)
        is_doubtful = place == DECK and found.is_usual and gave_cards_out
        return found.but(grade=Grade.DOUBTFUL) if is_doubtful else found

    def _as_own(self, place: str, one: Run, other: Run, from_outside: bool) -> Finding:
        trial, orders = self._trial, [one.after[place], other.after[place]]
        nothing = trial.finding(Grade.STILL, is_dealt=False, start=())
        if (most := max(map(len, orders))) > MAX_CARDS:
            return nothing.but(reason=f"gave {most:,} cards, and the limit is {MAX_CARDS}")
        are_hands = place == RESULT and HANDS in one.after and most < _FEW_CARDS
        if are_hands or min(map(len, orders)) < MIN_CARDS:
            return nothing
        cards, key, seen = start_of(orders, trial.piles([one, other]))
        if from_outside and (not seen or seen.is_idle):
            return nothing  # a list inside the code may be the better witness
        graded = [self._graded(place, run, cards, key) for run in (one, other)]
        found = max(graded, key=lambda each: each.grade).but(is_dealt=False)
        if seen and seen.is_built and not trial.engine.dialect.keeps_built_order:
            found = found.but(start=by_name(cards, key), built=cards)
        is_deck = len(set(key.of(cards))) > 1 and len(cards) <= MAX_CARDS
        # Cards that never stood in a full list show themselves only by coming back in a new order.
        varies = key.of(orders[0]) != key.of(orders[1])
        is_shown = seen or (
            found.is_sound and (varies or (trial.drew and place.startswith(RESULT)))
        )
        return found if is_deck and is_shown and found.grade != Grade.DOUBTFUL else nothing

    def _graded(self, place: str, run: Run, cards: Pile, key: Key) -> Finding:
        start, found = key.of(cards), key.of(run.after[place])
        resembles = set(start) & set(found) and len(start) / 2 <= len(found) <= 2 * len(start)
        return self._trial.finding(
            Grade.STILL if start == found else Grade.MOVED if resembles else Grade.DOUBTFUL,
            start=cards,
            key=key,
            order=run.after[place],
            place=place,
            is_usual=place == self._trial.usual_place(run),
            is_sound=Counter(start) == Counter(found),
            is_in_place=run.after[DECK] != self._trial.dealt,
        )

    def _explained(self, still: Finding, run: Run) -> Finding:
        """Only a deck that was handed over, drawn for and yet left alone earns a verdict."""
        trial = self._trial
        arrangements = {cards for _, cards in run.sightings}
        if still.reason:
            return still
        if len(arrangements) > len({frozenset(Counter(cards).items()) for cards in arrangements}):
            return still.but(reason="shuffled some other list, and left the deck as it was")
        if not trial.drew:
            return still.but(reason="drew nothing at random, and left the deck as it was")
        if trial.takes_deck and not self._stows_deck and still.is_dealt and still.is_sound:
            return still.but(grade=Grade.DOUBTFUL)
        return still.but(reason="did not give a whole deck in a new order")


def _is_one_hand(found: Finding, run: Run) -> bool:
    """Whether the cards that it lacks are in the lists beside it."""
    owner = steps_of(found.place)[:-1]
    piles = [pile for place, pile in run.after.items() if steps_of(place)[:-1] == owner]
    held = found.key.counts(tuple(card for pile in piles for card in pile))
    return len(owner) > 1 and held == found.key.counts(found.start)
