"""The page's sources of entries (text, a file, a link, a generated field), and links to them."""

import csv
import io
from collections.abc import Iterable, Mapping
from typing import Any

from parlour._steps import Steps
from parlour.errors import InputError
from parlour.text import counted, quoted
from parlour.tournament import Reading, all_strategies, random_field, read_entries
from parlour.tournament.entries.entry import Entry, clean_names, public
from parlour.tournament.entries.reading import Document, Options
from parlour.tournament.entries.source import read
from parlour.tournament.entries.spelling import Spelling
from parlour.tournament.game import Game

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
    pupils: str = "",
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
            listed = {"entries": entries, "names": names, "pupils": pupils}
            document.entries = entries_in_link(listed, document.spelling)
            document.text = listing(document.entries, document.spelling.game)
        elif field is not None:
            generated = _generated(field, size, seed, document.spelling.game)
            document.entries = [Entry(0, "", each) for each in generated]
            document.form = "the list of all strategies" if field == "all" else "a random draw"
            document.text = listing(document.entries, document.spelling.game)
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


def entries_in_link(link: Mapping[str, str], spelling: Spelling) -> list[Entry]:
    typed = [part.strip() for part in link["entries"].split(",") if part.strip()]
    names, pupils = link.get("names"), link.get("pupils")
    marks = pupils.split(",") if pupils else None
    if len(typed) == 1 and all(map(spelling.is_strategy, typed[0].split())):
        typed = typed[0].split()
    labels = names_of_link(names) if names else [""] * len(typed)
    if len(labels) != len(typed):
        found = f"{counted(len(typed), 'entry', 'entries')} and {counted(len(labels), 'name')}"
        raise InputError(f"this link has {found}; it may be cut off")
    if marks and len(marks) != len(typed):
        raise InputError("this link is cut off or damaged")
    entries = list(map(spelling.entry, range(1, len(typed) + 1), labels, typed))
    for entry, mark in zip(entries, marks or (), strict=False):
        entry.pupil = mark
    clean_names(entries)
    return entries


def names_of_link(row: str) -> list[str]:
    try:
        return next(csv.reader([row], strict=True))
    except csv.Error:
        raise InputError("the names in this link are cut off or damaged") from None


def names_in_link(names: list[str]) -> str:
    return _csv([names]).rstrip("\n")


def _generated(field: str, size: str, seed: str, game: Game) -> list[str]:
    if field not in ("all", "random"):
        raise InputError(f'the field must be "all" or "random"; found {quoted(field)}')
    return all_strategies(game) if field == "all" else random_field(size, seed, game=game)


def link_of(entries: list[Entry], spelling: Spelling) -> dict[str, str] | None:
    """Only strategies, names and marks. A bad row stays bad, and is named only if it holds letters:
    otherwise its cells may be out of step, and its name some other column.
    """
    if not 0 < len(entries) <= LONGEST_LINKED / 4:
        return None
    if sum(len(e.strategy) + 1 + len(e.name) for e in entries) > LONGEST_LINKED:
        return None
    letters = [entry.strategy or _bad_letters(entry, spelling) for entry in entries]
    names = [public(e.name) * (s != "?") for e, s in zip(entries, letters, strict=True)]
    marks = [entry.pupil for entry in entries]
    return list_link(letters, names) | ({"pupils": ",".join(marks)} if any(marks) else {})


def _bad_letters(entry: Entry, spelling: Spelling) -> str:
    letters = spelling.letters(entry.written[:40])
    is_mistyped = spelling.is_attempt(letters) and not spelling.is_strategy(letters)
    return letters if letters.isalpha() and is_mistyped else "?"


def list_link(strategies: list[str], names: list[str]) -> dict[str, str]:
    named = {"names": names_in_link(names)} if any(names) else {}
    return {"entries": ",".join(strategies), **named}


def listing(entries: list[Entry], game: Game) -> str | None:
    """The plainest text that reads as these entries, unless there are too many to edit."""
    if len(entries) > MOST_EDITABLE_LINES:
        return None
    pairs = [(entry.name, entry.strategy or entry.written) for entry in entries]
    lines = "".join(f"{name}: {letters}\n" if name else f"{letters}\n" for name, letters in pairs)
    if not any(entry.name for entry in entries) or _reads_as(lines, pairs, game):
        return lines
    return _csv([("Name", "Strategy"), *pairs])


def _reads_as(text: str, pairs: list[tuple[str, str]], game: Game) -> bool:
    try:
        strategies, names, _ = read_entries(text, game=game, keep="all")
    except InputError:
        return False
    return list(zip(names, strategies, strict=True)) == pairs


def _csv(rows: Iterable[Iterable[str]]) -> str:
    """For reading back, so names stay exactly as they are, unlike in an export."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    return out.getvalue()
