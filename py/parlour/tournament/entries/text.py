"""Tells a literal, a table and hand-typed lines apart."""

import re

from parlour._steps import Steps
from parlour.errors import InputError
from parlour.tournament.entries.cells import COLOUR_CODE, is_strategy
from parlour.tournament.entries.delimited import FORMS, find_separator, lines_of, split_rows
from parlour.tournament.entries.layout import Column
from parlour.tournament.entries.lines import read_lines
from parlour.tournament.entries.reading import Reading
from parlour.tournament.entries.rows import read_table
from parlour.tournament.strategy import MAX_ENTRANTS, check_size

_COMMENT = re.compile(r"^[ \t]*+(?:#++(?!\S)|//|```|~~~|sep=.$).*", re.MULTILINE)
_LINE_WITH_ENTRY = re.compile(r"\b[rpsRPS]{10}\b.*")
_LITERAL = re.compile(r"\s*+(?:[\w :\[\]]{1,60}=\s*+)?(?=[\[{(])")
_LITERAL_GOES_ON = re.compile(r"""[\[{(]\s*+(?:$|[\[\]{}("'“„‘#]|[rpsRPS]{6}|\w++:)""")


def read_text(text: str, reading: Reading, strategy: Column, name: Column) -> Steps[None]:
    text = _without_comments(COLOUR_CODE.sub("", text), reading)
    count = text.count("\n") + 1
    if (start := _literal_start(text)) is not None:
        yield from _read_literal(text, start, reading, strategy, name)
        return
    if count > MAX_ENTRANTS:  # refuse before reading row by row; one such line may be a header
        check_size(sum(1 for _ in _LINE_WITH_ENTRY.finditer(text, text.find("\n"))), fewest=0)
    if separator := find_separator(text):
        reading.form, reading.separator = FORMS[separator], separator
        yield from read_table(split_rows(text, separator), count, reading, strategy, name)
    elif str(strategy) not in ("None", "1") or str(name) not in ("None", "0"):
        raise InputError("a column was chosen, but the input is not a table")
    else:
        filled = (
            (number, line) for number, line in enumerate(map(str.strip, lines_of(text)), 1) if line
        )
        yield from read_lines(filled, count, reading)


def _without_comments(text: str, reading: Reading) -> str:
    """Blanks comments, code fences and Excel's `sep=` line; lines keep their numbers."""
    line, counted_to = 1, 0

    def blanked(comment: re.Match[str]) -> str:
        nonlocal line, counted_to
        if _is_row(comment[0]):
            return comment[0]
        line, counted_to = line + text.count("\n", counted_to, comment.start()), comment.start()
        reading.skip(line, "a comment", comment[0])
        return ""

    return _COMMENT.sub(blanked, text)


def _is_row(line: str) -> bool:
    """A header that starts with the heading `#`, or an entrant whose name looks like a comment."""
    first, *others = re.split(r"[,;\t|]", line, maxsplit=50)
    is_header = first.strip() == "#" and bool(others)
    return is_header or (not is_strategy(first.lstrip("#/ ")) and any(map(is_strategy, others)))


def _literal_start(text: str) -> int | None:
    """Where a list or an object opens; `[8b] Team Otter: …` and `(1) …` are ordinary lines."""
    lead = _LITERAL.match(text)
    if lead is None:
        return None
    closed = text.rstrip().rstrip(";").endswith(("]", "}", ")"))
    whole = closed and text[lead.end()] != "(" and text.count("]") + text.count("}") == 1
    return lead.end() if whole or _LITERAL_GOES_ON.match(text, lead.end()) else None


def _read_literal(
    text: str, start: int, reading: Reading, strategy: Column, name: Column
) -> Steps[None]:
    from parlour.tournament.entries.literal import parse
    from parlour.tournament.entries.records import as_rows

    reading.form = "a JSON or Python list"
    values = yield from parse(text, start)
    rows, is_table = yield from as_rows(values, reading.notes)
    if is_table:
        yield from read_table(iter(rows), text.count("\n") + 1, reading, strategy, name)
        return
    for position, (line, (label, typed), _) in enumerate(rows, 1):
        if is_strategy(label) and not is_strategy(typed):
            label, typed = typed, label
        words = typed.split()
        for word in words if len(words) > 1 and all(map(is_strategy, words)) else [typed]:
            reading.add(line, label, word, f"entry {position}: ")
