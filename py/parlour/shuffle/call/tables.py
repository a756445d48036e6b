"""The list or table that an outcome is drawn from, and the chances that it gives each entry."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

from parlour.shuffle.call.arguments import WEIGHTS
from parlour.shuffle.call.trial import Trial
from parlour.shuffle.decks import label_of
from parlour.shuffle.languages.cards import Pile
from parlour.shuffle.languages.description import last_name
from parlour.shuffle.languages.engine import DECK, Run

Weights: TypeAlias = tuple[Fraction, ...]

_NOTHING = label_of(None)
_NAME_FIELDS = ("name", "label", "title", "item", "id", "key", "type", "kind", "rarity", "tier")
_WEIGHING = {"choices", "bisect", "bisect_left", "bisect_right", "searchsorted", "fill", "repeat"}
_ADDS_UP = r"(?i)sum|reduce|accumulate|.*(total|weight|cumul).*"
_SUMS = {"sum", "reduce", "accumulate", "cumsum", "choices", "fill", "repeat"}
_SEARCHES = r"(?i).*total.*|bisect.*|searchsorted"
_RUNNING = r"(?i)cum|thresh|cutoff|up_?to|limit|bound|max"
_NUMBER = r"\d{1,30}(\.\d*)?([eE][-+]?\d{1,3})?|\d+/[1-9]\d*"


class Table(NamedTuple):
    """`expected` is None if the code does not say how likely each label should be."""

    cards: Pile
    labels: tuple[str, ...]
    name_field: str | None
    expected: dict[str, Fraction] | None
    is_dealt: bool = False


class Column(NamedTuple):
    """A list's own values, or one field of its records."""

    name: str
    cards: Pile
    field: str | None

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(card.label(self.field) for card in self.cards)


def name_field_of(cards: Pile) -> str | None:
    """The field that says what these records are, if they have one."""
    records = [card for card in cards if not card.is_nothing]
    shared = (
        [f for f in records[0].fields if all(f in c.fields for c in records)] if records else []
    )
    return next((f for wanted in _NAME_FIELDS for f in shared if f.lower() == wanted), None)


class Tables:
    """The lists that the code had in view, and that were the same in two runs."""

    def __init__(self, trial: Trial, runs: Sequence[Run]) -> None:
        self._trial = trial
        one, other = map(self._columns, runs)
        elsewhere = {column.labels for column in other}
        self._all = [column for column in one if column.labels in elsewhere]
        self._weighs = any(
            body.weighs or _WEIGHING & body.mentions or {"choice", "p"} <= body.mentions
            for body in trial.bodies
        )
        self._adds = any(body.adds or _SUMS & body.mentions for body in trial.bodies)

    def of(self, values: Pile) -> Table | None:
        """The table that these outcomes came from."""
        trial = self._trial
        if trial.reaches_deck and (found := self._holding(values, _columns(DECK, trial.dealt))):
            column, name_field = found
            expected = self._chances(column, values, name_field)
            if trial.deck.origin is None:
                adds_up = self._mentions(_ADDS_UP)
                expected = None if adds_up and self._weighs else _shared_out(column.labels)
            return Table(trial.dealt, column.labels, name_field, expected, is_dealt=True)
        if found := self._holding(values, self._all):
            column, name_field = found
            return Table(
                column.cards, column.labels, name_field, self._chances(column, values, name_field)
            )
        return self._of_places(values)

    def has_weights(self, cards: Pile) -> bool:
        named = (c for c, _ in self._weights(len(cards), None) if re.search(WEIGHTS, c.name))
        return self._weighs and any(named)

    def _columns(self, run: Run) -> list[Column]:
        lasting = [item for stage in run.stages for item in stage.items()]
        in_view = [(last_name(p), c) for p, c in lasting if last_name(p) in self._trial.mentions]
        dealt = self._trial.dealt if self._trial.reaches_deck else None
        piles = [(name, c) for name, c in (*in_view, *run.sightings) if c != dealt]
        return [column for pile in dict.fromkeys(piles) for column in _columns(*pile)]

    def _holding(self, values: Pile, columns: Sequence[Column]) -> tuple[Column, str | None] | None:
        """The fullest column that has the outcomes, and the field that labels them.

        One may be absent: what the code gives when it runs off the end.
        """
        found = []
        for column in columns:
            field = column.field if any(value.fields for value in values) else None
            held = set(column.labels)
            given = {value.label(field) for value in values}
            absent = given - held - {_NOTHING}
            if len(held) == len(column.cards) or not field:
                is_numbers = all(re.fullmatch(_NUMBER, label) for label in given)
                if len(absent) <= (not is_numbers) and (given & held):
                    is_name = field == self._name_field(column.cards)
                    # Code that weighs may have a longer list, with a copy for each ticket.
                    size = -len(column.cards) if self._weighs else len(column.cards)
                    found.append(((not absent, is_name, len(held), size), column, field))
        return max(found, key=lambda each: each[0])[1:] if found else None

    def _name_field(self, cards: Pile) -> str | None:
        """Of a pair such as `("gem", 2)`, the first part, if the second is a weight."""
        is_pair = all(re.fullmatch(_NUMBER, card.fields.get("1", "")) for card in cards)
        return name_field_of(cards) or ("0" if is_pair and self._weighs else None)

    def _weights(self, size: int, labels: Column | None) -> Iterator[tuple[Column, Weights]]:
        for column in self._all:
            is_used = (
                not column.field or column.field in self._trial.mentions or column.field.isdigit()
            )
            is_labels = labels and column.labels == labels.labels
            if len(column.cards) == size and is_used and not is_labels:
                texts = column.labels
                if all(re.fullmatch(_NUMBER, text) for text in texts):
                    weights = tuple(map(Fraction, texts))
                    yield from [(column, weights)] * any(weights)

    def _chances(
        self, labels: Column, values: Pile, name_field: str | None
    ) -> dict[str, Fraction] | None:
        names = labels.labels
        columns = list(self._weights(len(names), labels))
        named = [each for each in columns if re.search(WEIGHTS, each[0].name)]
        extra = {value.label(name_field) for value in values} - set(names)
        if not self._weighs:
            return None if named or extra - {_NOTHING} else _shared_out(names)
        adds = self._adds or any(_is_summed(weights, columns) for _, weights in columns)
        if not (adds or self._mentions(_SEARCHES) or {"choice", "p"} <= self._trial.mentions):
            # Numbers that are only compared, such as a level or health, filter the list.
            columns = [each for each in columns if re.search(_RUNNING, each[0].name)]
        weights = self._agreed(named or columns)
        if weights is None:
            return None
        total = sum(weights, Fraction(0))
        whole = 1 if total < 1 else 100 if 100 in self._trial.engine.description.numbers else total
        adds_up = self._mentions("(?i)sum|reduce|choices|.*total.*")
        if total < whole and not adds_up and 1 - total / whole > Fraction(1, 10**9):
            # What is left over goes to the outcome that the code falls back on, if that is plain.
            return _shared_out((*names, *extra), (*weights, whole - total)) if extra else None
        return None if extra - {_NOTHING} else _shared_out(names, weights)

    def _agreed(self, columns: Sequence[tuple[Column, Weights]]) -> Weights | None:
        """The weights, if the columns leave no doubt. One may be the running total of another."""
        found = []
        for column, weights in columns:
            others = [other for _, other in columns if other != weights]
            if any(_alike(weights, tuple(accumulate(other))) for other in others):
                continue
            is_summed = _is_summed(weights, columns)
            if len(weights) > 1 and list(weights) == sorted(set(weights)) and not is_summed:
                if re.search(_RUNNING, column.name) or (
                    self._mentions(_SEARCHES) and not self._adds
                ):
                    weights = tuple(b - a for a, b in pairwise((Fraction(0), *weights)))
                elif self._mentions("cum_weights") or (
                    weights[-1] in (1, 100)
                    and not (self._adds or re.search("(?i)weight", column.name))
                ):
                    return None  # weights, or running totals
            found.append(weights)
        return found[0] if found and all(_alike(found[0], other) for other in found) else None

    def _mentions(self, pattern: str) -> bool:
        return any(re.fullmatch(pattern, word) for word in self._trial.mentions)

    def _of_places(self, values: Pile) -> Table | None:
        """An outcome that is a place in a list of weights."""
        places = [value.value for value in values if isinstance(value.value, int)]
        has_weights = any(re.search(WEIGHTS, word) for word in self._trial.mentions - {"p"})
        sizes = {len(column.cards) for column in self._all}
        if not (self._weighs and has_weights and places and len(sizes) == 1):
            return None
        size = sizes.pop()
        weights = self._agreed(list(self._weights(size, None)))
        if not (weights and min(places) >= -1 and max(places) < size):
            return None
        labels = tuple(map(str, range(size)))
        return Table((), labels, None, _shared_out(labels, weights))


def _columns(name: str, cards: Pile) -> list[Column]:
    fields = (
        [f for f in cards[0].fields if all(f in card.fields for card in cards)] if cards else []
    )
    own = [Column(name if field.isdigit() else field, cards, field) for field in fields]
    return [Column(name, cards, None), *own] if cards else []


def _is_summed(weights: Weights, columns: Sequence[tuple[Column, Weights]]) -> bool:
    """Whether another column holds their running totals."""
    return any(
        other != weights and _alike(tuple(accumulate(weights)), other) for _, other in columns
    )


def _alike(one: Weights, other: Weights) -> bool:
    """In the same proportions, but for rounding."""
    a, b = sum(one), sum(other)
    return all(abs(x * b - y * a) <= a * b / 10**9 for x, y in zip(one, other, strict=True))


def _shared_out(labels: Sequence[str], weights: Weights | None = None) -> dict[str, Fraction]:
    weights = weights or (Fraction(1),) * len(labels)
    chances, total = dict.fromkeys(labels, Fraction(0)), sum(weights)
    for label, weight in zip(labels, weights, strict=False):
        chances[label] += weight / total
    return chances
