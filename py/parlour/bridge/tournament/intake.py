"""What was read, for the teacher to check: the reading, every row, and who is left out."""

from collections import Counter
from functools import cached_property
from zlib import crc32

from parlour.bridge.tournament.sources import link_of
from parlour.bridge.tournament.views import View
from parlour.errors import InputError
from parlour.text import counted, printable
from parlour.tournament.entries.cells import Entry, without_address
from parlour.tournament.entries.reading import PARTS, Document, Table
from parlour.tournament.entries.roster import LeftOut, Roster, superseded
from parlour.tournament.strategy import MOVES, SIGN_NAMES

Mends = dict[str, dict[str, str]]  # by row id: a new `name`, `strategy` or both

_LISTED = 200
_LONGEST_CELL = 200
_HEADER_CANDIDATES = 10
_LABELS = {"": "Not used", "email": "E-mail", "opening": "Opening move"} | {
    move: f"My {SIGN_NAMES[move[0].lower()]} v their {SIGN_NAMES[move[2].lower()]}"
    for move in MOVES[1:]
}


class Intake:
    def __init__(
        self,
        document: Document,
        error: InputError | None,
        mends: Mends,
        left_out: list[str],
        *,
        latest: bool,
        skip_bad: bool,
    ) -> None:
        self.document, self.error = document, error
        rows = {key: entry for entry, key in self._ids.items()} if mends or left_out else {}
        for key in mends.keys() & rows.keys():
            _mend(rows[key], mends[key])
        for key in rows.keys() & left_out:
            rows[key].leave_out("chosen", rows[key].problem or "left out by choice")
        self.roster = Roster(document, latest=latest, skip_bad=skip_bad)

    @cached_property
    def _ids(self) -> dict[Entry, str]:
        """From a row's content, so that a choice follows its row and never reaches another."""
        seen: Counter[int] = Counter()
        ids = {}
        for entry in self.document.entries:
            content = entry.name, entry.written, entry.email, entry.time, entry.late
            seen[key := crc32(ascii(content).encode())] += 1
            ids[entry] = f"{key:08x}-{seen[key]}"
        return ids

    def raise_problems(self) -> None:
        if self.error:
            raise self.error
        self.roster.raise_problems()

    def left_out(self) -> list[LeftOut]:
        """For the results, which never show an address."""
        return [
            LeftOut(line, without_address(name), without_address(why))
            for line, name, why in self.roster.left_out
        ]

    def view(self) -> View:
        document, roster, table = self.document, self.roster, self.document.table
        out = roster.out
        may_repeat = (
            roster.repeated_names or roster.bad or (table and "email" in table.reading.columns)
        )
        replaced = len(superseded(roster.rows)) if may_repeat else 0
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
            "error": self.error and {"text": self.error.text, "line": self.error.line},
            "reading": table and _reading_view(table),
            "counts": {
                "rows": len(roster.entries),
                "playing": len(roster.playing),
                "problems": len(roster.bad),
                "superseded": replaced + sum(entry.left_out == "superseded" for entry in out),
                "leftOut": len(out),
                "unfinished": len(roster.unfinished),
            },
            "leftOut": left_out,
            "leftOutSentence": f"{counted(len(out), 'entry was', 'entries were')} left out."
            * bool(out),
            "link": None
            if self.error or (table and table.reading.question)
            else link_of(roster.rows),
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
            "mended": entry.mended,
        }


def _mend(entry: Entry, mend: dict[str, str]) -> None:
    entry.name = printable(mend.get("name", entry.name))
    entry.rewrite(mend.get("strategy", entry.written))
    entry.mended = True


def _reading_view(table: Table) -> View:
    header, parts, question = table.reading
    body = [row for row in table.rows if row.line > header]
    return {
        "value": {"for": table.signature, "header": header, "columns": parts},
        "question": question,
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
        "parts": [{"part": part, "label": _LABELS.get(part, part.title())} for part in PARTS],
    }
