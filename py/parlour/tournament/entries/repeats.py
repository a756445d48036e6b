"""Finds the entries that seem to be one pupil's, and which of them is the latest."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from itertools import pairwise, zip_longest
from unicodedata import normalize

from parlour.text import folded, quoted
from parlour.text.times import DAY, moments
from parlour.tournament.entries.entry import Entry

Group = list[Entry]  # two or more, in the order of the input


def grouped(entries: Iterable[Entry], keys: Sequence[Hashable]) -> list[Group]:
    """Those that share a key, unless it is empty."""
    if len(set(keys)) == len(keys):
        return []
    groups: dict[Hashable, Group] = {key: [] for key, n in Counter(keys).items() if key and n > 1}
    for entry, key in zip(entries, keys, strict=True) if groups else ():
        groups.get(key, []).append(entry)
    return list(groups.values())


def named_alike(entries: list[Entry]) -> list[Group]:
    names = "\0".join([entry.name for entry in entries])  # all at once, for speed
    keys = _bare(names.lower() if names.isascii() else folded(names)).split(b"\0")
    return grouped(entries, keys) if entries else []


def same_pupils(alike: list[Entry], *, is_asking: bool) -> list[Group]:
    """Among those named alike, the ones whom no accent, mark, address, id or class sets apart."""
    known = [list(map(folded, ids)) for ids in _columns(map(_ids, alike)) if all(ids)]
    # Somebody may have left the accents off, which is worth a question and no more.
    is_unaccented = is_asking and any(entry.name.isascii() for entry in alike)
    names = [b"" if is_unaccented else _exact_name(entry) for entry in alike]
    return grouped(alike, list(zip(names, *known, strict=True)))


def same_accounts(entries: list[Entry]) -> list[Group]:
    """Those from one address, number or sender that have different names, or none."""
    entries = [e for e in entries if e.account and not (e.left_out or e.confirmed or e.pupil)]
    groups = grouped(entries, [entry.account.casefold() for entry in entries])
    return [group for group in groups if not group[0].name or len(set(map(_exact_name, group))) > 1]


def keep_latest(group: Group, clock: "Clock") -> None:
    accounts = {folded(entry.account) for entry in group}
    is_vouched_for = len(accounts) == 1 and "" not in accounts
    facts = [_ids(entry) if is_vouched_for else (*_ids(entry), *entry.details) for entry in group]
    if len(set(map(_exact_name, group))) > 1:
        _keep(group, "they come from one account, under two names")
    elif any(len(set(map(folded, column)) - {""}) > 1 for column in _columns(facts)):
        _keep(group, "they may be two pupils")
    else:
        _keep(group, clock.latest(group))


def keep_latest_code(group: Group) -> None:
    latest = max(group, key=lambda entry: float(entry.time or 0))
    rivals = [e for e in group if e.time == latest.time and e.strategy != latest.strategy]
    _keep([entry for entry in group if entry not in rivals], latest)
    if rivals and not any(entry.confirmed for entry in (latest, *rivals)):
        _keep([latest, *rivals], "they were made at the same moment")


def _keep(group: Group, latest: Entry | str) -> None:
    """`latest` may be the reason why that is not known, and then the teacher picks."""
    for entry in group:
        if isinstance(latest, str) and not entry.problem:
            question = f"which of {lines_of(group)} counts? Parlour cannot tell, since {latest}"
            entry.doubt(f"{question}. Leave one out, or confirm that both play")
        elif isinstance(latest, Entry) and entry is not latest:
            where = f"the entry on line {latest.line}" if latest.line else "a late entry"
            renamed = f", as {quoted(latest.name)}" * (_exact_name(entry) != _exact_name(latest))
            entry.leave_out("superseded", f"replaced by {where}{renamed}")


def lines_of(group: Group) -> str:
    return f"lines {', '.join(str(e.line or 'late') for e in group[:5])}{'…' * (len(group) > 5)}"


def _exact_name(entry: Entry) -> bytes:
    """Capitals, spacing and punctuation make no difference to a name. Accents do."""
    return _bare(normalize("NFKC", entry.name).casefold().replace("’", ""))


def _bare(text: str) -> bytes:
    return text.encode(errors="replace").translate(None, b" .,;:!'\"-_")


def _ids(entry: Entry) -> tuple[str, ...]:
    return entry.pupil, entry.email, *entry.ids


def _columns(rows: Iterable[tuple[str, ...]]) -> Iterable[tuple[str, ...]]:
    return zip_longest(*rows, fillvalue="")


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
