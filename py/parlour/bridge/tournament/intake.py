"""The page's sources of entries (text, a file, a link, a generated field), and the ways back."""

import csv
import io
from collections.abc import Iterable
from typing import NamedTuple

from parlour._steps import Steps
from parlour.errors import InputError
from parlour.text import counted, quoted
from parlour.tournament import all_strategies, random_field, read_entries
from parlour.tournament.entries.reading import Reading
from parlour.tournament.entries.source import read
from parlour.tournament.strategy import Strategy

# A text box with more than this makes the page stutter.
LONGEST_EDITABLE = 100_000
MOST_EDITABLE_LINES = 1200
LONGEST_LINKED = 150_000


class Intake(NamedTuple):
    reading: Reading
    text: str | None  # for the text box, unless there is too much


def take(
    text: str = "",
    data: bytes | None = None,
    entries: str | None = None,
    names: str = "",
    field: str | None = None,
    size: str = "",
    seed: str = "1",
    **choices: str,
) -> Steps[Intake]:
    """`choices` are the reader's options, empty for automatic. A refusal stays in the reading."""
    reading = Reading()
    try:
        if entries is not None:
            _read_link(entries, names, reading)
        elif field is not None:
            _generate(field, size, seed, reading)
        else:
            chosen = {option: value for option, value in choices.items() if value}
            yield from read(text if data is None else data, reading, **chosen)
    except InputError as error:
        reading.abandon(error)
    if entries is not None and reading.problems:
        reading.text = entries.replace(",", "\n")
    elif data is None and reading.text is None and len(reading.strategies) <= MOST_EDITABLE_LINES:
        reading.text = _listing(reading.strategies, reading.names)
    shown, reading.text = reading.text, None  # a large text is let go
    return Intake(reading, shown if shown is not None and _is_editable(shown) else None)


def _is_editable(text: str) -> bool:
    return len(text) <= LONGEST_EDITABLE and text.count("\n") <= MOST_EDITABLE_LINES


def _read_link(entries: str, names: str, reading: Reading) -> None:
    from parlour.tournament.entries.cells import is_strategy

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
    for line, (name, strategy) in enumerate(zip(labels, typed, strict=True), 1):
        reading.add(line, name, strategy)


def _generate(field: str, size: str, seed: str, reading: Reading) -> None:
    if field not in ("all", "random"):
        raise InputError(f'the field must be "all" or "random"; found {quoted(field)}')
    reading.form = "the list of all strategies" if field == "all" else "a random draw"
    reading.add_unnamed(all_strategies() if field == "all" else random_field(size, seed))


def link_of(reading: Reading) -> dict[str, str] | None:
    """Only the strategies and names, and not whatever else a form's export holds."""
    size = 11 * len(reading.strategies) + sum(map(len, reading.names))
    if reading.problems or not reading.strategies or size > LONGEST_LINKED:
        return None
    return list_link(reading.strategies, reading.names)


def list_link(strategies: list[Strategy], names: list[str]) -> dict[str, str]:
    named = {"names": _csv([names]).rstrip("\n")} if any(names) else {}
    return {"entries": ",".join(strategies), **named}


def with_entrant(intake: Intake, name: str, strategy: Strategy) -> str:
    """The input with one more entrant: as it was and one line longer, if that reads right."""
    reading = intake.reading
    strategies, names = [*reading.strategies, strategy], [*reading.names, name]
    if intake.text is not None:
        kept = intake.text.rstrip("\n") + "\n" if intake.text.strip() else ""
        longer = kept + _new_line(reading, name, strategy)
        if _reads_as(longer, strategies, names):
            return longer
    return _listing(strategies, names)


def _new_line(reading: Reading, name: str, strategy: Strategy) -> str:
    moves, names = reading.places
    if not (reading.separator and names):
        return f"{name}: {strategy}\n"
    parts = strategy if len(moves) > 1 else [strategy]
    cells = {names[0]: name, **dict(zip(moves, parts, strict=False))}
    return _csv([[cells.get(c, "") for c in range(len(reading.columns))]], reading.separator)


def _listing(strategies: list[Strategy], names: list[str]) -> str:
    """The plainest text that reads as these entrants."""
    if not any(names):
        return "".join(f"{strategy}\n" for strategy in strategies)
    pairs = list(zip(names, strategies, strict=True))
    lines = "".join(f"{name}: {letters}\n" if name else f"{letters}\n" for name, letters in pairs)
    if _is_editable(lines) and _reads_as(lines, strategies, names):
        return lines
    return _csv([("Name", "Strategy"), *pairs])


def _reads_as(text: str, strategies: list[Strategy], names: list[str]) -> bool:
    try:
        return read_entries(text)[:2] == (strategies, names)
    except InputError:
        return False


def _csv(rows: Iterable[Iterable[str]], separator: str = ",") -> str:
    """For reading back, so names stay exactly as they are, unlike in an export."""
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(rows)
    return out.getvalue()
