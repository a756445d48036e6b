"""What was read, for the teacher to check: the reading, every row, and who is left out."""

from collections import Counter
from functools import cached_property
from typing import Any
from zlib import crc32

from parlour._steps import Steps
from parlour.bridge.tournament.sources import entries_in_link, link_of, read_source
from parlour.bridge.tournament.views import View
from parlour.errors import InputError, Question
from parlour.text import counted, folded, printable
from parlour.text.times import DATE
from parlour.tournament.entries.entry import Entry, public, without_phone
from parlour.tournament.entries.reading import PARTS, Document, Table
from parlour.tournament.entries.roster import Choices, LeftOut, Roster
from parlour.tournament.entries.source import read_late
from parlour.tournament.game import Game, checked_game

Mends = dict[str, dict[str, str]]  # by row id: a new `name` or `strategy`, or `confirmed`

_LISTED = 200
_LONGEST_CELL = 200
_HEADER_CANDIDATES = 10
_ROWS_COMPARED = 25
_LABELS = {"": "Not used", "email": "E-mail", "id": "Pupil's number", "opening": "Opening move"}


def take_in(
    game: str = "rps", saved: dict[str, str] | None = None, **request: Any
) -> Steps["Intake"]:
    """The source and its reading, as `read_source` takes them, and the teacher's choices.

    `saved` marks the first release's work, with its list or its `link` where that was stored.
    Such work opens with the standings that it had, though it would now be read otherwise.
    """
    intake = yield from _read(checked_game(game), **request)
    if saved is None:
        return intake
    if isinstance(intake.error, Question) and intake.error.about == "encoding":
        intake = yield from _read(checked_game(game), **request | {"encoding": "cp1252"})
    if "link" in saved:
        from parlour.tournament.entries.links import link_params

        saved = link_params(saved["link"].partition("?")[2])
    if "entries" not in saved:
        return intake
    document = Document(checked_game(game))
    document.text, document.entries = (
        intake.document.text,
        entries_in_link(saved, document.spelling),
    )
    document.notes.append("These are the entrants as saved. Any change has them read afresh.")
    as_saved = Intake(document, None, {}, [], Choices("all"))
    return intake if as_saved.roster.bad or as_saved.link == intake.link else as_saved


def _read(game: Game, late: str = "", **request: Any) -> Steps["Intake"]:
    mends, left_out = request.pop("mends", {}), request.pop("leftOut", [])
    keep, skip_bad = request.pop("keep", None), request.pop("skipBad", False)
    choices = Choices(keep, skip_bad, request.pop("contest", ""), request.pop("admitted", {}))
    document, error = Document(game), None
    try:
        yield from read_source(document, **request)
        names = [folded(e.name) for e in document.entries if e.name] if "entries" in request else []
        if not keep and len(set(names)) < len(names):  # whoever made the link let all of them play
            choices = choices._replace(keep="all")
        document.entries += yield from read_late(late, game)
    except InputError as refusal:
        # Without its traceback, which would hold on to a large input.
        document.entries, error = [], refusal.with_traceback(None)
    return Intake(document, error, mends, left_out, choices)


class Intake:
    def __init__(
        self,
        document: Document,
        error: InputError | None,
        mends: Mends,
        left_out: list[str],
        choices: Choices,
    ) -> None:
        self.document, self.error, self._keep = document, error, choices.keep
        own = document.entries[:_ROWS_COMPARED] + document.entries[-_ROWS_COMPARED:]
        self._sample = [self._key(entry) for entry in own if not entry.late]
        rows = {key: entry for entry, key in self._ids.items()} if mends or left_out else {}
        for key in mends.keys() & rows.keys():
            self._mend(rows[key], mends[key])
        for key in rows.keys() & left_out:
            rows[key].leave_out("chosen", rows[key].problem or "left out by choice")
        self.roster = Roster(document, choices)

    def _key(self, entry: Entry) -> str:
        """From a row's content, so that a choice follows its row and never reaches another.

        Saved work holds these keys, so what goes into them is fixed.
        """
        time = entry.time if self.document.table or entry.pupil or DATE.search(entry.time) else ""
        content = entry.name, entry.written, entry.pupil or entry.email, time, entry.late
        return f"{crc32(ascii(content).encode()):08x}"

    @cached_property
    def _ids(self) -> dict[Entry, str]:
        seen: Counter[str] = Counter()
        ids = {}
        for entry in self.document.entries:
            seen[key := self._key(entry)] += 1
            ids[entry] = f"{key}-{seen[key]}"
        return ids

    def _mend(self, entry: Entry, mend: dict[str, str]) -> None:
        entry.name = without_phone(printable(mend.get("name", entry.name)))
        entry.confirmed = "confirmed" in mend
        self.document.spelling.rewrite(entry, mend.get("strategy", entry.written))

    @property
    def link(self) -> dict[str, str] | None:
        """There is none while a question is open, since a link's list raises no question."""
        is_open = self.error or self.roster.question
        return None if is_open else link_of(self.roster.rows, self.document.spelling)

    def raise_problems(self) -> None:
        if self.error:
            raise self.error
        self.roster.raise_problems()

    def left_out(self) -> list[LeftOut]:
        """For the results, which never show an address or a phone number."""
        return [
            LeftOut(line, public(name), public(why)) for line, name, why in self.roster.left_out
        ]

    def view(self) -> View:
        document, roster, table = self.document, self.roster, self.document.table
        out = roster.out
        left_out = [
            {"id": self._ids[entry], **each._asdict()}
            for entry, each in zip(out[:_LISTED], self.left_out(), strict=False)
        ]
        return {
            "text": document.text,
            "summary": document.summary(len(roster.playing)) if roster.playing else "",
            "notes": document.all_notes(),
            "warnings": roster.warnings(),
            "sheets": document.sheets,
            "reading": table and _reading_view(table, document.spelling.game),
            "sample": self._sample,
            "keep": self._keep,
            "otherContests": list(roster.other_contests)[:_LISTED],
            "counts": {
                "rows": len(roster.entries),
                "playing": len(roster.playing),
                "problems": len(roster.bad),
                "repeats": len(roster.repeats),
                "leftOut": len(out),
                "unfinished": len(roster.unfinished),
            },
            "leftOut": left_out,
            "leftOutSentence": f"{counted(len(out), 'entry was', 'entries were')} left out."
            * bool(out),
            "link": self.link,
        }

    def table(self, start: int, count: int, only: str) -> View:
        roster = self.roster
        entries = {"problems": roster.bad, "leftOut": roster.out}.get(only, roster.entries)
        start = max(0, min(start, len(entries) - 1))
        rows = map(self._row_view, entries[start : start + min(count, 1000)])
        return {"start": start, "total": len(entries), "rows": list(rows)}

    def _row_view(self, entry: Entry) -> View:
        return {
            "id": self._ids[entry],
            "line": entry.line or None,
            "late": entry.late,
            "name": entry.name[:_LONGEST_CELL],
            "written": printable(entry.written[:_LONGEST_CELL]),
            "strategy": entry.strategy,
            "problem": entry.problem,
            "remark": entry.status,
            "leftOut": entry.left_out,
            "why": entry.why,
            "isInDoubt": entry.is_in_doubt and bool(entry.problem),
        }


def _reading_view(table: Table, game: Game) -> View:
    header, parts, question = table.reading
    situations = (f"My {own} v their {other}" for own in game.names for other in game.names)
    body, labels = table.body, _LABELS | dict(zip(game.slots[1:], situations, strict=True))
    return {
        "value": {"for": table.signature, "header": header, "columns": parts},
        "isGuess": bool(question and not question.labels),
        "header": header,
        "headers": [
            {"line": row.line, "text": printable(row.text[:80])}
            for row in table.rows
            if row.line == header or row in table.rows[:_HEADER_CANDIDATES]
        ],
        "columns": [
            {
                "heading": printable(table.headings.cell(column)[:_LONGEST_CELL]),
                "sample": printable(next(filter(None, (r.cell(column) for r in body)), "")[:60]),
                "part": part,
            }
            for column, part in enumerate(parts)
        ],
        "parts": [
            {"part": part, "label": labels.get(part, part.title())} for part in PARTS + game.slots
        ],
    }
