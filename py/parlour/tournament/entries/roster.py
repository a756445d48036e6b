"""Who plays: the entries, less those that are left out, and the problems that remain."""

from collections import Counter
from functools import cached_property
from math import isnan
from typing import NamedTuple

from parlour._steps import Steps
from parlour.errors import InputError, Question
from parlour.text import counted, folded, quoted
from parlour.tournament.entries.cells import Entry
from parlour.tournament.entries.reading import Document, Options, Reading
from parlour.tournament.entries.source import read
from parlour.tournament.strategy import fault

MAX_PROBLEMS = 10_000
MAX_LATE = 1000
_MOST_WARNINGS = 20
_HOW_TO_ANSWER = " Check the guess at each column's part, and correct it."


class LeftOut(NamedTuple):
    line: int | None  # None for a late entry
    name: str
    why: str

    def __str__(self) -> str:
        where = f"line {self.line}" if self.line else "a late entry"
        return f"{self.name} ({where}): {self.why}" if self.name else f"{where}: {self.why}"


def read_late(text: str) -> Steps[list[Entry]]:
    """One entry a line. Each is read alone, so that links and typed letters can be mixed."""
    entries = []
    lines = list(filter(str.strip, text.splitlines()))
    if len(lines) > MAX_LATE:
        raise InputError(f"more than {MAX_LATE:,} late entries, which is the limit")
    for line in lines:
        yield from read(line, document := Document(), Options(Reading(header=0)))
        entries += document.entries or [Entry(0, "", line)]
    for entry in entries:
        entry.line, entry.late, entry.time = 0, True, ""
    return entries


def superseded(entries: list[Entry]) -> list[tuple[Entry, Entry, str]]:
    """Each entry that its pupil has replaced, the latest one, and a doubt about which that is.

    A pupil is known by e-mail address where there is one, and otherwise by name.
    """
    addresses: dict[str, set[str]] = {}
    for entry in entries:
        if "@" in entry.email:
            addresses.setdefault(folded(entry.name), set()).add(folded(entry.email))
    pupils: dict[str, list[Entry]] = {}
    for entry in entries:
        key = folded(entry.email if "@" in entry.email else entry.name)
        if key and len(addresses.get(key, ())) == 1:
            (key,) = addresses[key]
        pupils.setdefault(key, []).append(entry)
    groups = [group for key, group in pupils.items() if key and len(group) > 1]
    times = _times(entries) if groups else []
    found = []
    for group in groups:
        latest, doubt = _latest([e for e in group if not e.is_quoted] or group, times)
        found += [(entry, latest, doubt) for entry in group if entry is not latest]
    return found


def _times(entries: list[Entry]) -> list[dict[str, float]]:
    """The timestamps as seconds, for each order of day and month that fits most of them."""
    from parlour.text.times import moments

    known = {time: found for time in {entry.time for entry in entries} if (found := moments(time))}
    orders = [{t: both[i] for t, both in known.items() if not isnan(both[i])} for i in (0, 1)]
    return [order for order in orders if len(order) == max(map(len, orders))]


def _latest(group: list[Entry], orders: list[dict[str, float]]) -> tuple[Entry, str]:
    """By timestamp. Among equals, and for a last entry that has no timestamp, by position."""
    stamped = [entry for entry in reversed(group) if any(map(str.isdigit, entry.time))]
    if group[-1] not in stamped[:1] and (group[-1].strategy or not stamped):
        return group[-1], ""
    if len(stamped) > 1 and (unread := [e.time for e in stamped if e.time not in orders[0]]):
        return stamped[0], f"{quoted(unread[0])} is not a time that Parlour can read"
    latest = [max(stamped, key=lambda entry: order.get(entry.time, 0)) for order in orders]
    if latest[0].strategy == latest[-1].strategy:
        return latest[0], ""
    return latest[0], f"in {quoted(latest[0].time)}, the day or the month may come first"


class Roster:
    """Leaves out what was asked. With `skip_bad`, a pupil's latest good entry is the latest."""

    def __init__(self, document: Document, *, latest: bool = False, skip_bad: bool = False) -> None:
        self.document, self.entries = document, document.entries
        for entry in self.entries if skip_bad else ():
            if (entry.problem or entry.status) and not entry.left_out:
                entry.leave_out("bad", entry.problem or f"marked {quoted(entry.status)}")
        for entry, kept, doubt in superseded(self._in_play()) if latest else ():
            if doubt:
                entry.refuse(f"this or line {kept.line} may be the latest: {doubt}; leave one out")
            else:
                where = f"the entry on line {kept.line}" if kept.line else "a late entry"
                entry.leave_out("superseded", f"replaced by {where}")
        self.rows = self._in_play()
        is_everyone = len(self.rows) == len(self.entries)
        self.out = [] if is_everyone else [entry for entry in self.entries if entry.left_out]
        self.unfinished = [entry for entry in self.rows if entry.status]
        self.bad = [entry for entry in self.rows if entry.problem]
        self.playing = (
            [entry for entry in self.rows if not entry.problem] if self.bad else self.rows
        )
        self.strategies = [entry.strategy for entry in self.playing]
        self.names = [entry.name for entry in self.playing]

    def _in_play(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.left_out]

    @property
    def left_out(self) -> list[LeftOut]:
        return [LeftOut(e.line or None, e.name, e.why) for e in self.out]

    def raise_problems(self) -> None:
        """The question about the reading, if there is one, or else every bad row."""
        table = self.document.table
        if table and (question := table.reading.question):
            columns = ",".join(part or "-" for part in table.reading.columns)
            raise Question(question + _HOW_TO_ANSWER, about="columns", candidates=[columns])
        if not self.entries and self.document.set_aside:
            line, role, text = min(self.document.set_aside)
            cause = fault(text, text) if role == "a title" else f"this was read as {role}"
            raise InputError(f"{cause}, and no entry follows it", line)
        problems = [
            InputError(
                "a late entry: " * entry.late + entry.place + entry.problem, entry.line or None
            )
            for entry in self.bad[:MAX_PROBLEMS]
        ]
        if unlisted := len(self.bad) - len(problems):
            problems.append(InputError(f"and {counted(unlisted, 'more bad row')}"))
        if problems:
            raise InputError(problems[0].message, problems[0].line, others=problems[1:])

    @cached_property
    def repeated_names(self) -> list[str]:
        """Folded, in the order of their first entries."""
        keys = folded("\0".join(filter(None, self.names))).split("\0")  # all at once, for speed
        return (
            [key for key, n in Counter(keys).items() if n > 1] if len(set(keys)) < len(keys) else []
        )

    def warnings(self) -> list[str]:
        """Names that appear twice, and unfinished attempts that play."""
        namesakes: dict[str, list[Entry]] = {
            key: [] for key in self.repeated_names[:_MOST_WARNINGS]
        }
        for entry in self.playing if namesakes else ():
            namesakes.get(folded(entry.name), []).append(entry)
        found = list(map(_repeat_warning, namesakes.values()))
        if unlisted := len(self.repeated_names) - len(namesakes):
            found.append(f"{counted(unlisted, 'more name')} used twice")
        unfinished = [entry for entry in self.unfinished if not entry.problem][:_MOST_WARNINGS]
        return found + [
            f"line {e.line} is marked {quoted(e.status)}, and plays" for e in unfinished
        ]


def _repeat_warning(entries: list[Entry]) -> str:
    times = "twice" if len(entries) == 2 else f"{len(entries):,} times"
    where = ", ".join(str(entry.line or "late") for entry in entries[:5]) + "…" * (len(entries) > 5)
    return f"the name {quoted(entries[0].name)} appears {times} (lines {where}); each entry plays"
