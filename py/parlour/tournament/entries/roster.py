"""Who plays: the entries, less those that are left out, and what is still to be settled."""

from collections.abc import Mapping
from itertools import filterfalse
from operator import attrgetter
from typing import NamedTuple

from parlour.errors import InputError, Question
from parlour.text import counted, folded, quoted
from parlour.tournament.entries import repeats
from parlour.tournament.entries.codes import OTHER_PAYOFFS
from parlour.tournament.entries.entry import Entry, public, without_phone
from parlour.tournament.entries.reading import Document
from parlour.tournament.entries.repeats import Group, lines_of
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
        hand_ins = [e for e in self.entries if (e.pupil or e.contest) and not e.left_out]
        self.other_contests = self._sort_contests(hand_ins, choices)
        for entry in self.entries if choices.skip_bad else ():
            if (entry.problem or entry.status) and not entry.left_out:
                entry.leave_out("bad", entry.problem or f"marked {quoted(entry.status)}")
        for group in repeats.grouped(hand_ins, [e.pupil * (not e.left_out) for e in hand_ins]):
            repeats.keep_latest_code(group)
        rows = list(filterfalse(attrgetter("left_out"), self.entries))
        alike = repeats.named_alike(rows)
        self.repeats = self._find_repeats(rows, alike, choices.keep)
        self.question = document.question or self._question(choices.keep)
        self.rows = rows = [e for e in rows if not e.left_out] if self.repeats else rows
        self.out = [e for e in self.entries if e.left_out] if len(rows) < len(self.entries) else []
        self.unfinished = list(filter(attrgetter("status"), rows))
        self.bad = list(filter(attrgetter("problem"), rows))
        self.playing = [entry for entry in rows if not entry.problem] if self.bad else rows
        self.strategies = [entry.strategy for entry in self.playing]
        self.names = [entry.name for entry in self.playing]
        self.namesakes = repeats.named_alike(self.playing) if alike else []

    def _sort_contests(self, hand_ins: list[Entry], choices: Choices) -> dict[str, Group]:
        """Leaves out the contests that are not admitted, and gives those that are in doubt."""
        contests: dict[str, Group] = {}
        for entry in filter(attrgetter("contest"), hand_ins):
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

    def _find_repeats(self, rows: list[Entry], alike: list[Group], keep: str | None) -> list[Group]:
        """The entries that seem to be one pupil's. For "latest", settles them or doubts them."""
        clock = repeats.Clock(rows, is_table=self.document.table is not None)
        unconfirmed = ([entry for entry in group if not entry.confirmed] for group in alike)
        named = [g for each in unconfirmed for g in repeats.same_pupils(each, is_asking=not keep)]
        for group in named if keep == "latest" else ():
            repeats.keep_latest(group, clock)
        shared = repeats.same_accounts(rows)
        for group in shared if keep == "latest" else ():
            repeats.keep_latest(group, clock)
        return named + shared

    def _question(self, keep: str | None) -> Question | None:
        for contest, group in self.other_contests.items():
            names = _names(group)
            return Question(
                f"{names} handed in for another contest, {quoted(contest)}; which hand-ins play?",
                group[0].line or None,
                about="contest",
                candidates=dict.fromkeys(entry.contest for entry in self.entries if entry.contest),
            )
        if keep or not self.repeats:
            return None
        said = [f"{_names(group)} ({lines_of(group)})" for group in self.repeats[:_MOST_NAMED]]
        said += ["and others"] * (len(self.repeats) > _MOST_NAMED)
        return Question(
            f"who seems to have handed in more than once: {'; '.join(said)}. "
            "Keep each pupil's latest entry, or let all of them play?",
            about="keep",
            candidates=["latest", "all"],
        )

    @property
    def left_out(self) -> list[LeftOut]:
        return [LeftOut(e.line or None, e.name, without_phone(e.why)) for e in self.out]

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
        if problems:
            problems[0].others = tuple(problems[1:])
            raise problems[0]
        if self.question:
            raise self.question

    def warnings(self) -> list[str]:
        """Names that appear twice, and unfinished attempts that play."""
        found = [
            f"the name {quoted(group[0].name)} appears "
            f"{f'{len(group):,} times' if group[2:] else 'twice'} "
            f"({lines_of(group)}); each entry plays"
            for group in self.namesakes[:_MOST_WARNINGS]
        ]
        if unlisted := len(self.namesakes) - len(found):
            found.append(f"{counted(unlisted, 'more name')} used twice")
        unfinished = [entry for entry in self.unfinished if not entry.problem][:_MOST_WARNINGS]
        return found * (not self.question) + [
            f"line {e.line} is marked {quoted(e.status)}, and plays" for e in unfinished
        ]


def _error(entry: Entry) -> InputError:
    pupil = f" ({quoted(name)[1:-1]})" if (name := public(entry.name)) else ""
    place = "a late entry: " * entry.late + entry.place
    text, line = place + entry.problem + pupil, entry.line or None
    return Question(text, line, about="leave-out") if entry.is_in_doubt else InputError(text, line)


def _names(group: Group) -> str:
    names = list({folded(entry.name): public(entry.name) or "no name" for entry in group}.values())
    return listing(names[:_MOST_NAMED] + ["others"] * (len(names) > _MOST_NAMED))
