"""Finds the entries that seem to be one pupil's, and which of them is the latest."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from itertools import pairwise, zip_longest
from unicodedata import normalize

from parlour.text import folded, quoted
from parlour.text.times import DAY, moments
from parlour.tournament.entries.entry import Entry

Group = list[Entry]  # two or more, in the order of the input


def grouped(entries: Iterable[Entry], key: Callable[[Entry], Hashable]) -> list[Group]:
    groups: dict[Hashable, Group] = {}
    for entry in entries:
        if found := key(entry):
            groups.setdefault(found, []).append(entry)
    return [group for group in groups.values() if len(group) > 1]


def exact_name(entry: Entry) -> str:
    """Capitals and spacing make no difference to a name. Accents do."""
    return " ".join(normalize("NFKC", entry.name).casefold().split())


def same_pupils(namesakes: Group) -> list[Group]:
    """Those of one name whom no mark, address, number or class sets apart."""
    ids = zip_longest(*((entry.pupil, *entry.ids) for entry in namesakes), fillvalue="")
    known = [map(folded, column) for column in ids if all(column)]
    keys = dict(zip(namesakes, zip(namesakes, *known, strict=True), strict=True))
    return grouped(namesakes, lambda entry: ("known", *keys[entry][1:]))


def difference(group: Group) -> bool:
    """Whether anything else differs, so that these may be two pupils after all."""
    facts = [(entry.pupil, *entry.ids) for entry in group]
    if len({folded(entry.account) for entry in group}) > 1 or not group[0].account:
        facts = [(*entry.details, *known) for entry, known in zip(group, facts, strict=True)]
    columns = zip_longest(*facts, fillvalue="")
    return any(len(set(map(folded, column)) - {""}) > 1 for column in columns)


class Clock:
    """The times of an input's entries. A table may be in any order, but a chat or a thread not."""

    def __init__(self, entries: list[Entry], *, is_table: bool) -> None:
        self._entries, self._is_table = entries, is_table

    @cached_property
    def _readings(self) -> list[tuple[dict[str, float], int]]:
        """For each order of day and month that fits most times: their seconds, and 1 if they
        only rise down the input, -1 if they only fall, or else 0.
        """
        times = [entry.time for entry in self._entries if entry.time and not entry.pupil]
        both = {time: moments(time) for time in set(times)}
        orders = [{t: s for t in both if (s := both[t][i]) is not None} for i in (0, 1)]
        readings = []
        for order in (order for order in orders if len(order) == max(map(len, orders))):
            steps = pairwise(order[time] for time in times if time in order)
            readings.append((order, sum({1 if a < b else -1 for a, b in steps if a != b})))
        return readings

    def latest(self, group: Group) -> Entry | str:
        """Or why that is not known."""
        group = [entry for entry in group if not entry.is_quoted] or group
        if group[-1].late or len({entry.strategy or entry.written for entry in group}) == 1:
            return group[-1]
        for entry in group:
            if entry.pupil or entry.time not in self._readings[0][0]:
                is_unread = entry.time and not entry.pupil
                return (
                    f"{quoted(entry.time)} is not a time that Parlour can read"
                    if is_unread
                    else ("there is no time to go by")
                )
        first, *others = (self._latest_by(group, *reading) for reading in self._readings)
        if others and others != [first]:
            return f"in {quoted(group[0].time)}, the day or the month may come first"
        return first or "their times do not settle it"

    def _latest_by(self, group: Group, seconds: dict[str, float], trend: int) -> Entry | None:
        times = [seconds[entry.time] for entry in group]
        is_dated = min(times) >= DAY
        if trend and (is_dated or trend > 0):
            return group[-1 if trend > 0 else 0]
        latest = group[times.index(max(times))]
        is_clear = is_dated and times.count(max(times)) == 1
        return latest if is_clear and (self._is_table or latest is group[-1]) else None
