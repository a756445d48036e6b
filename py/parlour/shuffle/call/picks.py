"""Whether a call gives several of a list or one outcome, and what it draws them from."""

import re
from fractions import Fraction
from typing import NoReturn

from parlour.errors import Question
from parlour.shuffle.call.candidates import names_pick
from parlour.shuffle.call.cards import Key, by_name, in_both
from parlour.shuffle.call.tables import Tables, name_field_of
from parlour.shuffle.call.trial import Finding, Grade, Trial
from parlour.shuffle.decks import natural, read_expected
from parlour.shuffle.languages.cards import Card, Pile
from parlour.shuffle.languages.description import last_name, mentions_draw
from parlour.shuffle.languages.engine import HANDS, RESULT, Detail, Run
from parlour.shuffle.languages.protocol import Job, Settings
from parlour.shuffle.limits import MAX_CARDS

_RUNS = 24
_RUNS_FOR_EACH_CARD = 30  # which then stays unseen once in 10¹³
_MAY_REPEAT = r"(?i)spin|reel|slot|roll|dice|loot|drop|spawn|wave|code|secret|password|sequence"
_DIE = r"(?i)_*(roll|throw)?_?(a_?)?(die|dice|d(\d{1,4}))?(_?roll)?"


class Picks:
    def __init__(self, trial: Trial, settings: Settings, *, search: bool) -> None:
        self._trial, self._settings, self._search = trial, settings, search

    def finding(self, order: Finding) -> Job[Finding | None]:
        """None if it is better read as the `order` that was found."""
        trial, gives = self._trial, self._settings.gives
        runs = yield from trial.runs(_RUNS, Detail.RESULT)
        if len({(run.value.name(), run.after.get(RESULT)) for run in runs}) == 1:
            # A generator of the code's own repeats itself when the code starts afresh.
            later = yield from trial.runs(_RUNS, Detail.RESULT, afresh=False)
            runs = later if len({len(run.after.get(RESULT, ())) for run in later}) == 1 else runs
        inside = yield from trial.runs(2, Detail.INSIDE)
        has_lists = all(RESULT in run.after for run in runs)
        if gives != "selection":
            found = self._outcome(runs, inside, order, has_lists=has_lists)
            if found or gives:
                return found
        places = [place for place in inside[0].after if place.startswith(RESULT)]
        places = [HANDS] if HANDS in places else places
        for place in places if self._search else [RESULT] * has_lists:
            if found := (yield from self._selection(place, runs, inside)):
                return found
        return None

    def _outcome(
        self, runs: list[Run], inside: list[Run], order: Finding, *, has_lists: bool
    ) -> Finding | None:
        trial, values = self._trial, tuple(run.value for run in runs)
        if all(value.is_nothing for value in values) and not self._settings.gives:
            if order.grade == Grade.MOVED or not names_pick(trial.name):
                return None
            if not any(body.returns_data for body in trial.bodies):
                return None
        table = Tables(trial, inside).of(values)
        if table and has_lists and not all(card.fields for card in table.cards):
            table = None  # a list that holds one of its items
        name_field = table.name_field if table else name_field_of(values)
        labels = tuple(sorted({value.label(name_field) for value in values}, key=natural))
        if not self._settings.gives:
            is_unnamed = (
                any(v.value is None and not v.is_nothing for v in values) and not name_field
            )
            is_shuffle = order.grade == Grade.MOVED and order.is_sound
            is_fraction = any(type(v.value) is float and v.value % 1 for v in values)
            if is_fraction and not (table or is_shuffle):
                message = f"`{trial.text}` gives fractions. Round them in the call, to judge them"
                raise Question(message)
            if not table and (has_lists or is_unnamed or is_shuffle):
                return None
            if len(labels) == 1 and (is_shuffle or not trial.drew):
                return None
        expected = self._settings.expected or (table.expected if table else self._of_a_die(values))
        listed = table.labels if table else tuple(expected or labels)
        return trial.finding(
            Grade.MOVED,
            gives="outcome",
            start=table.cards if table else (),
            is_dealt=bool(table and table.is_dealt),
            is_sound=True,
            labels=listed,
            expected=expected,
            name_field=name_field,
        )

    def _of_a_die(self, values: Pile) -> dict[str, Fraction] | None:
        """`d20()` and `roll(sides=6)` say which numbers they mean. Other code does not."""
        entry = self._trial.entry
        die = re.fullmatch(_DIE, self._trial.name)
        if not (entry and die) or len(entry.parameters) > (0 if die[4] else 1):
            return None
        sides = die[4] or ""
        for function in self._trial.named:
            for parameter in function.parameters if len(function.parameters) == 1 else ():
                given = re.search(rf"\b{function.name}\((\w+=)?(.*?)\)", self._trial.text)
                if given and re.fullmatch(r"(?i)(n|num)?_?(sides|faces)", parameter.name):
                    sides = given[2] or parameter.default or ""
        if not re.fullmatch(r"[2-9]|[1-9]\d{1,3}", sides):
            return None
        is_sum = any(type(n := v.value) is int and n > int(sides) + 1 for v in values)
        return None if is_sum else read_expected(f"1-{sides}")

    def _selection(self, place: str, runs: list[Run], inside: list[Run]) -> Job[Finding | None]:
        trial, stated = self._trial, self._settings.gives
        hands = [run.after.get(place, ()) for run in (*inside, *(runs if place == RESULT else ()))]
        size = max(map(len, hands))
        if not size or (len(set(map(len, hands))) > 1 and not (stated or self._is_named_pick)):
            return None
        pool = self._list_of(hands, inside) or (yield from self._all_that_come(place, hands))
        if pool is None or size > len(pool[0]) - (not stated):
            return None
        cards, key, is_dealt = pool
        draws = sum(mentions_draw([site.name]) for body in trial.bodies for site in body.sites)
        if draws > 1 and place == RESULT and not (is_dealt or stated) and _are_whole(set(cards)):
            yield from self._all_that_come(place, hands)  # a bonus ball may have a drum of its own
        found = trial.finding(
            Grade.MOVED,
            gives="selection",
            start=cards,
            key=key,
            order=max(hands, key=len),
            place=place,
            is_usual=place == RESULT,
            is_dealt=is_dealt,
            is_sound=all(
                len(hand) == size and key.counts(hand) <= key.counts(cards) for hand in hands
            ),
        )
        if stated:
            return found
        if Tables(trial, inside).has_weights(cards):
            if size == 1 and self._search:
                return found.but(
                    grade=Grade.DOUBTFUL, place=f"{place}[0]"
                )  # one outcome, in a list
            self._ask(f"draws {size} by their weights. Say that it gives a selection")
        has_repeats = any(len(set(hand)) < len(hand) for hand in hands) and not found.is_sound
        if has_repeats and re.search(_MAY_REPEAT, trial.name):
            self._ask(f"gives {size} items that may repeat. Say that it gives a selection")
        is_counted = size in trial.engine.description.numbers or str(size) in trial.mentions
        if size == len(cards) - 1 and not (self._is_named_pick and is_counted):
            return None
        if self._is_named_pick or is_counted:
            return found
        message = f"`{trial.text}` gives {size} of {len(cards)} cards. Is it meant to give"
        question = f"{message} a selection, or an order of them all?"
        raise Question(question, about="gives", candidates=["selection", "order"])

    @property
    def _is_named_pick(self) -> bool:
        return names_pick(self._trial.name)

    def _list_of(self, hands: list[Pile], inside: list[Run]) -> tuple[Pile, Key, bool] | None:
        """The list that every hand comes from, and whether it is the one that was dealt."""
        trial = self._trial
        drawn = tuple(card for hand in hands for card in hand if not card.is_nothing)
        fields = tuple(dict.fromkeys(name for card in drawn for name in card.fields))
        piles = trial.piles(inside)
        for key in (Key(), Key(fields)):
            own = [
                seen.cards
                for seen in in_both(piles, key)
                if not seen.is_idle or last_name(seen.path) in trial.mentions
            ]
            own.sort(key=len, reverse=True)
            is_given = trial.reaches_deck or self._settings.deck
            for cards in [trial.dealt] * bool(is_given) + own:
                if drawn and set(key.of(drawn)) <= set(key.of(cards)) and len(cards) <= MAX_CARDS:
                    return cards, key, cards is trial.dealt
        return None

    def _all_that_come(self, place: str, hands: list[Pile]) -> Job[tuple[Pile, Key, bool] | None]:
        """With no list in the code, numbers are drawn from all those that turn up."""
        seen = {card for hand in hands for card in hand}
        runs, detail = 0, Detail.RESULT if place == RESULT else Detail.PLACES
        size = max(map(len, hands))
        while _are_whole(seen) and runs * size < _RUNS_FOR_EACH_CARD * len(seen):
            runs = max(2 * runs, 100)  # every attempt begins with the same draws
            more = yield from self._trial.runs(runs, detail, afresh=False)
            hands = [run.after.get(place, ()) for run in more]
            seen = seen.union(*hands)
        if len(seen) > MAX_CARDS and self._is_named_pick:
            self._ask(f"draws from more than the limit of {MAX_CARDS} items. Give it fewer")
        if not _are_whole(seen):
            return None
        if any(len(set(hand)) < len(hand) for hand in hands) and not self._settings.gives:
            self._ask(f"gives {size} numbers that may repeat. Say that it gives a selection")
        return by_name(tuple(seen), Key()), Key(), False

    def _ask(self, does: str) -> NoReturn:
        text = self._trial.text
        question = Question(f"`{text}` {does}, or judge one draw", candidates=[f"{text}[0]"])
        raise question


def _are_whole(cards: set[Card]) -> bool:
    return 1 < len(cards) <= MAX_CARDS and all(type(card.value) is int for card in cards)
