"""How a log is read, as a value that can be shown, changed and given back."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from parlour.errors import InputError, Question
from parlour.shuffle.limits import MAX_CARDS, card_count
from parlour.text import quoted, whole_number

LAYOUTS = ("lines", "labels", "lists", "cells", "card-rows", "transposed", "pbn")
MOST_JOINED = 64

_SETTING = re.compile(r"[\s;]*+\b(\w++) *+=")
_LONGEST = 4000  # characters


class NothingFoundError(InputError):
    """In the head of a log, this only means that more of it is needed."""


class LogReading(NamedTuple):
    """What is left empty, the reader works out.

    >>> str(LogReading.of("cards=52 field=North, South"))
    'field=North,South; cards=52'
    """

    layout: str = ""  # one of LAYOUTS
    field: str = ""  # the keys, labels or headings under which the cards stand
    columns: str = ""  # the cells that are cards, by heading or from 1: `c0-c51`, `3-54`, `all`
    join: int = 0  # how many lines or lists make one deal
    start: str = ""  # or what starts each deal: a word, `empty line`, `new line`, `number 1`
    top: int = 0  # how many cards of each deal are read
    sorted: str = ""  # the positions of each sorted hand, as in `1-13,14-26`, or `no`
    cards: int = 0  # the size of the deck
    encoding: str = ""

    @classmethod
    def of(cls, given: object) -> "LogReading":
        """From text such as `field=deck; cards=52`, or from a mapping with those keys."""
        if given is None or isinstance(given, LogReading):
            return given or cls()
        if not isinstance(given, str | Mapping):
            raise TypeError(f"reading must be text or a mapping, not {type(given).__name__}")
        settings = _settings(given) if isinstance(given, str) else given
        if unknown := [str(key) for key in settings if key not in cls._fields]:
            known = ", ".join(cls._fields)
            raise InputError(f"a reading has no {quoted(unknown[0])}; choose from {known}")
        text = {key: _listed(settings.get(key) or "") for key in cls._fields}
        if text["layout"] not in ("", *LAYOUTS):
            known = ", ".join(LAYOUTS)
            raise InputError(f"{quoted(text['layout'])} is not a layout; choose from {known}")
        return cls(
            text["layout"],
            text["field"],
            text["columns"],
            whole_number(text["join"], "join", 1, MOST_JOINED) if text["join"] else 0,
            text["start"],
            whole_number(text["top"], "top", 1, MAX_CARDS) if text["top"] else 0,
            text["sorted"],
            card_count(text["cards"]) if text["cards"] else 0,
            text["encoding"],
        )

    def __str__(self) -> str:
        return "; ".join(f"{key}={value}" for key, value in self._asdict().items() if value)

    @property
    def fields(self) -> list[str]:
        return self.field.casefold().split(",") if self.field else []

    def question(self, message: str, key: str, values: Iterable[object]) -> Question:
        """Each candidate is this reading with one more thing settled."""
        candidates = (str(self.of({**self._asdict(), key: value})) for value in values)
        return Question(message, about="reading", candidates=list(dict.fromkeys(candidates)))

    def nothing_found(self) -> InputError:
        stated = self._replace(cards=0, encoding="", layout=self.layout * (self.layout in LAYOUTS))
        if any(stated[1:]):
            return NothingFoundError(
                f"found no shuffles with the reading {quoted(str(stated), 80)}"
            )
        return NothingFoundError(
            f"found no shuffles: each line must list cards of one deck of 2 to {MAX_CARDS}, "
            "as in 3 1 2 or KH,AS,2C"
        )


def _settings(text: str) -> dict[str, str]:
    if len(text) > _LONGEST:
        raise InputError(f"a reading may take at most {_LONGEST:,} characters")
    before, *parts = _SETTING.split(text.strip().rstrip(";"))
    if before:
        raise InputError(f'write a reading like "field=deck; cards=52"; found {quoted(text)}')
    return dict(zip(parts[::2], parts[1::2], strict=True))


def _listed(value: object) -> str:
    parts = map(str, value) if isinstance(value, list | tuple) else str(value).split(",")
    return ",".join(filter(None, map(str.strip, parts)))


def spans(text: str, size: int, headings: Sequence[str] = ()) -> list[range] | None:
    """`1-3,c7` as ranges from 0, or None if it names what is not there."""
    places = {name.casefold(): place for place, name in enumerate(headings)}
    places |= {str(place + 1): place for place in range(size)}
    found = []
    for part in text.casefold().split(","):
        ends = [part] if part in places else [end.strip() for end in re.split(r"-|\.\.|:", part)]
        if part == "all":
            found.append(range(size))
        elif len(ends) > 2 or not all(end in places for end in ends):
            return None
        else:
            found.append(range(places[ends[0]], places[ends[-1]] + 1))
    return found if all(found) else None


def spans_text(ranges: Iterable[range]) -> str:
    return ",".join(f"{span.start + 1}" + f"-{span.stop}" * (len(span) > 1) for span in ranges)


def ranges(places: Sequence[int]) -> list[range]:
    """Places gathered into unbroken ranges."""
    groups = (list(run) for _, run in groupby(enumerate(places), lambda pair: pair[1] - pair[0]))
    return [range(run[0][1], run[-1][1] + 1) for run in groups]
