"""Tells a literal, a table and hand-typed lines apart."""

import re

from parlour.errors import InputError
from parlour.tournament.entries.cells import is_strategy
from parlour.tournament.entries.delimited import FORMS, find_separator, split_rows
from parlour.tournament.entries.layout import Column
from parlour.tournament.entries.lines import read_lines
from parlour.tournament.entries.reading import Reading
from parlour.tournament.entries.rows import read_table
from parlour.tournament.steps import Steps

_COMMENT = re.compile(r"\s*+(?:#++(?:\s|$)|//|```|~~~|sep=.$)")
_LITERAL = re.compile(r"\s*+(?:[\w :\[\]]{1,60}=\s*+)?(?=[\[{(])")
_LITERAL_GOES_ON = re.compile(r"""[\[{(]\s*+(?:$|[\[\]{}("'“„‘#]|[rpsRPS]{6}|\w++:)""")


def read_text(text: str, reading: Reading, strategy: Column, name: Column) -> Steps[None]:
    lines = _without_comments(text.split("\n"), reading)
    text = "\n".join(lines)
    if (start := _literal_start(text)) is not None:
        yield from _read_literal(text, start, reading, strategy, name)
    elif separator := find_separator(lines):
        reading.form, reading.separator = FORMS[separator], separator
        yield from read_table(split_rows(lines, separator), len(lines), reading, strategy, name)
    elif str(strategy) not in ("None", "1") or str(name) not in ("None", "0"):
        raise InputError("a column was chosen, but the input is not a table")
    else:
        filled = ((number, line) for number, line in enumerate(map(str.strip, lines), 1) if line)
        yield from read_lines(filled, len(lines), reading)


def _without_comments(lines: list[str], reading: Reading) -> list[str]:
    """Blanks comments, code fences and Excel's `sep=` line; lines keep their numbers."""
    for index, line in enumerate(lines):
        if _COMMENT.match(line) and not _is_row(line):
            reading.skip(index + 1, "a comment", line)
            lines[index] = ""
    return lines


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
    from parlour.tournament.entries.literal import as_rows, parse

    reading.form = "a JSON or Python list"
    rows, is_table = as_rows((yield from parse(text, start)), reading.notes)
    if is_table:
        yield from read_table(iter(rows), text.count("\n") + 1, reading, strategy, name)
        return
    for position, (line, (label, typed)) in enumerate(rows, 1):
        if is_strategy(label) and not is_strategy(typed):
            label, typed = typed, label
        words = typed.split()
        for word in words if len(words) > 1 and all(map(is_strategy, words)) else [typed]:
            reading.add(line, label, word, f"entry {position}: ")
