"""Who plays: the entries, less those that are left out, and what is still to be settled."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from parlour.errors import InputError, Question
from parlour.text import counted, folded, quoted
from parlour.tournament.entries.codes import OTHER_PAYOFFS
from parlour.tournament.entries.entry import Entry, public
from parlour.tournament.entries.reading import Document
from parlour.tournament.entries.repeats import (
    Clock,
    Group,
    difference,
    exact_name,
    grouped,
    same_pupils,
)
from parlour.tournament.game import listing

MAX_PROBLEMS = 10_000
_MOST_WARNINGS = 20
_MOST_NAMED = 5


class LeftOut(NamedTuple):
    line: int | None  # None for a late entry
    name: str
    why: str

    def __str__(self) -> str:
        where = f"line {self.line}" if self.line else "a late entry"
        return f"{self.name} ({where}): {self.why}" if self.name else f"{where}: {self.why}"


class Choices(NamedTuple):
    """The teacher's say in who plays."""

    keep: str | None = None  # "latest" or "all" of a pupil's entries; None asks
    skip_bad: bool = False  # and then a pupil's latest good entry is the latest
    contest: str = ""  # this contest's name, if it has one
    admitted: Mapping[str, bool] = {}  # whether another contest's hand-ins play


class Roster:
    def __init__(self, document: Document, choices: Choices) -> None:
        self.document, self.entries = document, document.entries
        self.other_contests = self._sort_contests(choices)
        for entry in self.entries if choices.skip_bad else ():
            if (entry.problem or entry.status) and not entry.left_out:
                entry.leave_out("bad", entry.problem or f"marked {quoted(entry.status)}")
        for group in grouped([e for e in self._in_play() if e.pupil], lambda entry: entry.pupil):
            _keep_latest_code(group)
        self.repeats = self._find_repeats(choices.keep)
        self.question = document.question or self._question(choices.keep)
        self.rows = self._in_play()
        is_everyone = len(self.rows) == len(self.entries)
        self.out = [] if is_everyone else [entry for entry in self.entries if entry.left_out]
        self.unfinished = [entry for entry in self.rows if entry.status]
        self.bad = [entry for entry in self.rows if entry.problem]
        self.playing = [e for e in self.rows if not e.problem] if self.bad else self.rows
        self.strategies = [entry.strategy for entry in self.playing]
        self.names = [entry.name for entry in self.playing]
        is_playing = set(self.playing).__contains__ if self._namesakes else bool
        self.namesakes = grouped(filter(is_playing, self._namesakes), lambda e: folded(e.name))

    def _in_play(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.left_out]

    def _sort_contests(self, choices: Choices) -> dict[str, Group]:
        """Leaves out the contests that are not admitted, and gives those that are in doubt."""
        contests: dict[str, Group] = {}
        for entry in [entry for entry in self.entries if entry.contest and not entry.left_out]:
            contests.setdefault(folded(entry.contest), []).append(entry)
        admitted = {folded(name): plays for name, plays in choices.admitted.items()}
        usual = (key for key in contests if not key.endswith(OTHER_PAYOFFS.strip()))
        usual = (key for key in usual if admitted.get(key, True))
        own = folded(choices.contest) or max(usual, key=lambda key: len(contests[key]), default="")
        for key in contests.keys() & admitted.keys():
            for entry in () if admitted[key] else contests[key]:
                entry.leave_out("contest", f"handed in for {quoted(entry.contest)}")
        doubtful = (group for key, group in contests.items() if key != own and key not in admitted)
        return {group[0].contest: group for group in doubtful}

    def _find_repeats(self, keep: str | None) -> list[Group]:
        """The entries that seem to be one pupil's. For "latest", settles them or refuses them."""
        rows = self._in_play()
        keys = folded("\0".join([entry.name for entry in rows])).replace(" \0", "\0").split("\0")
        twice = {k for k, n in Counter(keys).items() if k and n > 1} if _has_twins(keys) else ()
        self._namesakes = (
            [e for e, k in zip(rows, keys, strict=False) if k in twice] if twice else []
        )
        unconfirmed = [entry for entry in self._namesakes if not entry.confirmed]
        clock = Clock(rows, is_table=self.document.table is not None)
        repeats = []
        for alike in grouped(unconfirmed, lambda entry: folded(entry.name)):
            # Somebody may have left the accents off, which is worth a question and no more.
            is_unaccented = not keep and any(entry.name.isascii() for entry in alike)
            for namesakes in [alike] if is_unaccented else grouped(alike, exact_name):
                repeats += same_pupils(namesakes)
        for group in repeats if keep == "latest" else ():
            _keep_latest(
                group, "they may be two pupils" if difference(group) else clock.latest(group)
            )
        others = [e for e in rows if e.account and not (e.left_out or e.confirmed or e.pupil)]
        shared = grouped(others, lambda entry: entry.account.casefold())
        shared = [
            group for group in shared if len(set(map(exact_name, group))) > 1 or not group[0].name
        ]
        for group in shared if keep == "latest" else ():
            is_one = not any(entry.name for entry in group)
            _keep_latest(
                group,
                clock.latest(group) if is_one else "they come from one account, under two names",
            )
        return repeats + shared

    def _question(self, keep: str | None) -> Question | None:
        for contest, group in self.other_contests.items():
            names = listing(_few([public(entry.name) or entry.where for entry in group]))
            return Question(
                f"{names} handed in for another contest, {quoted(contest)}; which hand-ins play?",
                group[0].line or None,
                about="contest",
                candidates=dict.fromkeys(entry.contest for entry in self.entries if entry.contest),
            )
        if keep or not self.repeats:
            return None
        said = (
            f"{listing(_few(_names(g)))} ({_lines(g)})" for g in self.repeats[: _MOST_NAMED + 1]
        )
        return Question(
            f"who seems to have handed in more than once: {'; '.join(_few(list(said)))}. "
            "Keep each pupil's latest entry, or let all of them play?",
            about="keep",
            candidates=["latest", "all"],
        )

    @property
    def left_out(self) -> list[LeftOut]:
        return [LeftOut(e.line or None, e.name, e.why) for e in self.out]

    def raise_problems(self) -> None:
        """A question about the reading, or else every bad row, or else a question of who plays."""
        if self.document.question:
            raise self.document.question
        if not self.entries and self.document.set_aside:
            line, role, text = min(self.document.set_aside)
            cause = self.document.spelling.entry(line, "", text).problem
            cause = cause if role == "a title" else f"this was read as {role}"
            raise InputError(f"{cause}, and no entry follows it", line)
        problems = list(map(_error, self.bad[:MAX_PROBLEMS]))
        if unlisted := len(self.bad) - len(problems):
            problems.append(InputError(f"and {counted(unlisted, 'more bad row')}"))
        if problems and all(entry.is_in_doubt for entry in self.bad):
            text = "\n".join([problems[0].message, *(other.text for other in problems[1:100])])
            raise Question(text, problems[0].line, about="leave-out")
        if problems:
            raise InputError(problems[0].message, problems[0].line, others=problems[1:])
        if self.question:
            raise self.question

    def warnings(self) -> list[str]:
        """Names that appear twice, and unfinished attempts that play."""
        found = [
            f"the name {quoted(group[0].name)} appears "
            f"{f'{len(group):,} times' if group[2:] else 'twice'} "
            f"({_lines(group)}); each entry plays"
            for group in self.namesakes[:_MOST_WARNINGS]
        ]
        if unlisted := len(self.namesakes) - len(found):
            found.append(f"{counted(unlisted, 'more name')} used twice")
        unfinished = [entry for entry in self.unfinished if not entry.problem][:_MOST_WARNINGS]
        return found * (not self.question) + [
            f"line {e.line} is marked {quoted(e.status)}, and plays" for e in unfinished
        ]


def _has_twins(keys: list[str]) -> bool:
    return len(set(keys)) < len(keys)


def _keep_latest_code(group: Group) -> None:
    last = max(float(entry.time or 0) for entry in group)
    newest = [entry for entry in group if float(entry.time or 0) == last]
    is_clear = len({entry.strategy for entry in newest}) == 1
    _keep_latest([entry for entry in group if entry not in newest] + newest[:1], newest[0])
    doubtful = [entry for entry in newest if not entry.confirmed]
    _keep_latest(doubtful, newest[0] if is_clear else "they were made at the same moment")


def _keep_latest(group: Group, latest: Entry | str) -> None:
    """`latest` may be the reason why that is not known, and then the teacher picks."""
    for entry in group:
        if isinstance(latest, str) and group[1:] and not entry.problem:
            entry.doubt(
                f"which of {_lines(group)} counts? Parlour cannot tell, since {latest}. "
                "Leave one out, or confirm that both play"
            )
        elif isinstance(latest, Entry) and entry is not latest:
            where = f"the entry on line {latest.line}" if latest.line else "a late entry"
            renamed = f", as {quoted(latest.name)}" * (exact_name(entry) != exact_name(latest))
            entry.leave_out("superseded", f"replaced by {where}{renamed}")


def _error(entry: Entry) -> InputError:
    pupil = f" ({quoted(name)[1:-1]})" if (name := public(entry.name)) else ""
    place = "a late entry: " * entry.late + entry.place
    return InputError(place + entry.problem + pupil, entry.line or None)


def _names(group: Group) -> list[str]:
    return list({exact_name(entry): public(entry.name) or "no name" for entry in group}.values())


def _lines(group: Group) -> str:
    return f"lines {', '.join(_few([str(entry.line or 'late') for entry in group[:6]]))}"


def _few(words: list[str]) -> list[str]:
    return words[:_MOST_NAMED] + ["others"] * (len(words) > _MOST_NAMED)
