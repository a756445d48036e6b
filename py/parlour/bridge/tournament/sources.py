"""The page's sources of entries (text, a file, a link, a generated field), and links to them."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from parlour._steps import Steps
from parlour.errors import InputError
from parlour.text import counted, quoted
from parlour.tournament import Reading, all_strategies, random_field, read_entries
from parlour.tournament.entries.cells import (
    Entry,
    is_attempt,
    is_strategy,
    letters_of,
    without_address,
)
from parlour.tournament.entries.reading import Document, Options
from parlour.tournament.entries.source import read

# A text box with more than this makes the page stutter.
LONGEST_EDITABLE = 100_000
MOST_EDITABLE_LINES = 1200
LONGEST_LINKED = 150_000


def read_source(
    document: Document,
    text: str = "",
    data: bytes | None = None,
    entries: str | None = None,
    names: str = "",
    field: str | None = None,
    size: str = "",
    seed: str = "1",
    reading: dict[str, Any] | None = None,
    **choices: str,
) -> Steps[None]:
    """`choices` are the reader's other options, empty for automatic."""
    try:
        if entries is not None:
            document.text = entries.replace(",", "\n")
            document.entries = entries_in_link(entries, names)
            document.text = listing(document.entries)
        elif field is not None:
            document.entries = [Entry(0, "", each, True) for each in _generated(field, size, seed)]
            document.form = "the list of all strategies" if field == "all" else "a random draw"
            document.text = listing(document.entries)
        else:
            given = reading or {}
            if given:  # a reading replaces the single columns that saved lists of format 1 hold
                choices |= {"strategy_column": "", "name_column": ""}
            options = Options(
                Reading(given.get("header"), given.get("columns")),
                signature=given.get("for"),
                **{option: value for option, value in choices.items() if value},
            )
            yield from read(text if data is None else data, document, options)
    finally:
        if document.text is not None and not _is_editable(document.text):
            document.text = None


def _is_editable(text: str) -> bool:
    return len(text) <= LONGEST_EDITABLE and text.count("\n") <= MOST_EDITABLE_LINES


def entries_in_link(entries: str, names: str) -> list[Entry]:
    typed = [part.strip() for part in entries.split(",") if part.strip()]
    if len(typed) == 1 and all(map(is_strategy, typed[0].split())):
        typed = typed[0].split()
    try:
        labels = next(csv.reader([names], strict=True)) if names else [""] * len(typed)
    except csv.Error:
        raise InputError("the names in this link are cut off or damaged") from None
    if len(labels) != len(typed):
        found = f"{counted(len(typed), 'entry', 'entries')} and {counted(len(labels), 'name')}"
        raise InputError(f"this link has {found}; it may be cut off")
    return list(map(Entry, range(1, len(typed) + 1), labels, typed))


def _generated(field: str, size: str, seed: str) -> list[str]:
    if field not in ("all", "random"):
        raise InputError(f'the field must be "all" or "random"; found {quoted(field)}')
    return all_strategies() if field == "all" else random_field(size, seed)


def link_of(entries: list[Entry]) -> dict[str, str] | None:
    """Only strategies and names. A bad row stays bad, and is named only if it holds letters:
    otherwise its cells may be out of step, and its name some other column.
    """
    room = LONGEST_LINKED - 11 * len(entries)  # ten letters and a comma each
    if not entries or room < 0 or sum(len(entry.name) for entry in entries) > room:
        return None
    letters = [entry.strategy or _bad_letters(entry) for entry in entries]
    names = [without_address(e.name) * (s != "?") for e, s in zip(entries, letters, strict=True)]
    return list_link(letters, names)


def _bad_letters(entry: Entry) -> str:
    letters = letters_of(entry.written[:40])
    return (
        letters if letters.isalpha() and is_attempt(letters) and not is_strategy(letters) else "?"
    )


def list_link(strategies: list[str], names: list[str]) -> dict[str, str]:
    named = {"names": _csv([names]).rstrip("\n")} if any(names) else {}
    return {"entries": ",".join(strategies), **named}


def listing(entries: list[Entry]) -> str | None:
    """The plainest text that reads as these entries, unless there are too many to edit."""
    if len(entries) > MOST_EDITABLE_LINES:
        return None
    pairs = [(entry.name, entry.strategy or entry.written) for entry in entries]
    lines = "".join(f"{name}: {letters}\n" if name else f"{letters}\n" for name, letters in pairs)
    if not any(entry.name for entry in entries) or _reads_as(lines, pairs):
        return lines
    return _csv([("Name", "Strategy"), *pairs])


def _reads_as(text: str, pairs: list[tuple[str, str]]) -> bool:
    try:
        strategies, names, _ = read_entries(text)
    except InputError:
        return False
    return list(zip(names, strategies, strict=True)) == pairs


def _csv(rows: Iterable[Iterable[str]]) -> str:
    """For reading back, so names stay exactly as they are, unlike in an export."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    return out.getvalue()
