"""What the columns beside a strategy say of its pupil: name, address, number, class and time."""

import re

from parlour.text import folded
from parlour.text.tables import Row
from parlour.text.times import DATE, SERIAL
from parlour.tournament.entries.entry import ADDRESS
from parlour.tournament.entries.spelling import Spelling
from parlour.tournament.entries.words import says, says_only

Cells = dict[int, list[str]]  # by column, those of the first rows that are not empty

UNFINISHED = re.compile(
    r"(?i)in progress|never submitted|overdue|unfinished|incomplete|not finished|abandoned|partial"
    r"|in bearbeitung|nie abgegeben|en cours|jamais remis|en curso|nunca presentado"
)
_NUMERIC = re.compile(r"[\d\s.,:/+%()-]*+")
_CLOCK = re.compile(r"\d:\d\d")


def is_data(cell: str) -> bool:
    is_time = DATE.search(cell) or _CLOCK.search(cell)
    return bool(cell and (_NUMERIC.fullmatch(cell) or is_time or ADDRESS.fullmatch(cell)))


def pupils_columns(
    columns: list[int], headings: Row, body: list[Row], spelling: Spelling
) -> tuple[dict[int, str], list[list[int]]]:
    """The parts of these columns but for names, and each way to take names, the likeliest first."""
    cells = _cells(columns, body)
    addresses = {c: list(filter(ADDRESS.fullmatch, cells[c])) for c in cells}
    emails = {c: len(set(a)) for c, a in addresses.items() if 2 * len(a) >= len(cells[c])}
    times = {c: kind for c in cells if (kind := _time_kind(headings.cell(c), cells[c]))}
    parts = {
        c: "class"
        for c in cells
        if says(headings.cell(c).split("(")[0], "class") and _are_short(cells[c])
    }
    parts = {c: part for c, part in parts.items() if not says(headings.cell(c), "name", "remark")}
    for c in cells.keys() - parts.keys() - emails.keys():
        is_numbered = cells[c] == [str(n + 1) for n in range(len(cells[c]))] or (
            not c and 1 in times
        )
        if says(headings.cell(c), "remark") and any(map(UNFINISHED.fullmatch, cells[c])):
            parts[c] = "status"
        elif (
            _is_id(headings.cell(c)) and 2 * len(set(cells[c])) > len(cells[c]) and not is_numbered
        ):
            parts[c] = "id"
    last = {kind: column for column, kind in times.items()}  # the end, not the start
    parts |= dict.fromkeys(
        [last["date, clock"]] if "date, clock" in last else last.values(), "time"
    )
    if max(emails.values(), default=0) > 1:  # one address on every row is the teacher's
        parts[max(emails, key=emails.__getitem__)] = "email"
    texts = {c: cells[c] for c in cells if c not in parts | emails | times}
    stand_ins = [c for c in sorted(parts) if parts[c] == "id" and says(headings.cell(c), "person")]
    stand_ins += sorted(emails, key=emails.__getitem__, reverse=True)
    return parts, _name_columns(texts, headings, len(body), spelling) or [stand_ins[:1]]


def unknown_columns(parts: tuple[str, ...], headings: Row, body: list[Row]) -> list[int]:
    """Unused columns that may tell two pupils of one name apart, for all that is known."""
    is_a_form = len(parts) > 1 and any(DATE.search(row.cell(1)) for row in body)
    unused = [c for c, part in enumerate(parts) if not part and (c or not is_a_form)]
    return [
        column
        for column, cells in _cells(unused, body).items()
        if _are_short(cells)
        and not any(map(_CLOCK.search, cells))
        and not says(headings.cell(column), "remark", "time", "strategy")
    ]


def _cells(columns: list[int], body: list[Row]) -> Cells:
    cells = {column: [cell for row in body if (cell := row.cell(column))] for column in columns}
    return {column: found for column, found in cells.items() if found}


def _are_short(cells: list[str]) -> bool:
    return 2 * sum(len(cell) <= 40 and cell.count(" ") < 5 for cell in cells) > len(cells)


def _is_id(heading: str) -> bool:
    return says(heading, "id") and says_only(heading, "id", "person")


def _time_kind(heading: str, cells: list[str]) -> str:
    if re.search("birth|taken|spent|duration", folded(heading)):
        return ""
    if says(heading, "time") and all(map(SERIAL.fullmatch, cells)):
        return "date, clock"
    kinds = (("date", DATE), ("clock", _CLOCK))
    return ", ".join(k for k, p in kinds if 2 * sum(bool(p.search(c)) for c in cells) >= len(cells))


def _name_columns(cells: Cells, headings: Row, rows: int, spelling: Spelling) -> list[list[int]]:
    """A first and a last name are one choice. Another counts if it is as well headed and varied."""

    def headed(kind: str) -> list[int]:
        bare = (re.sub("(?i)[ _]name|(?<=[a-z])(?-i:Name)", "", headings.cell(c)) for c in cells)
        return [column for column, text in zip(cells, bare, strict=True) if says_only(text, kind)]

    names = {
        c: {v for v in found if not _NUMERIC.fullmatch(v) and not spelling.is_strategy(v)}
        - {"anonymous"}
        for c, found in cells.items()
    }
    merits = {c: _name_merit(headings.cell(c), cells[c], len(names[c]) / rows) for c in cells}
    ranked = sorted((c for c in cells if merits[c]), key=merits.__getitem__, reverse=True)
    plain = [c for c in cells if folded(headings.cell(c)) == "name" and headed("given")]
    family = (headed("family") or plain)[-1:]
    given = [c for c in headed("given") or ranked if c not in family][:1]
    if not (best := given + family if family else ranked[:1]):
        return []
    rivals = [
        [column]
        for column in ranked
        if column not in best
        and (merits[column] >= 2) == (merits[best[0]] >= 2 or bool(family))
        and len(names[column]) >= max(2, 0.75 * len(names[best[0]]))
        and names[column] != names[best[0]]
    ]
    return [best, *rivals]


def _name_merit(heading: str, cells: list[str], variety: float) -> float:
    """Names are short, varied, and not numbers or remarks. A heading makes this 2 or more."""
    named, headed = says(heading, "name"), says(heading, "name", "person")
    if not named and says(heading, "remark", "private", "time", "id"):
        return 0
    if not (headed or (variety and _are_short(cells))) or set(cells) == {"anonymous"}:
        return 0
    return 2.5 * headed + 0.5 * named - 0.5 * says(heading, "strategy") + 0.6 + variety
