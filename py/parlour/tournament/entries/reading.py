"""What a reader has understood so far: the entrants, the bad rows, and the rows set aside."""

from collections import Counter

from parlour.errors import InputError
from parlour.text import counted, quoted
from parlour.tournament.entries.cells import clean_name, letters_of
from parlour.tournament.strategy import STRATEGY, Strategy, check_size, fault

MAX_PROBLEMS = 10_000
_MAX_NOTES = 20  # of one kind


class Reading:
    def __init__(self) -> None:
        self.form = "a list"
        self.text: str | None = None  # the input as text, with its line numbers
        self.sheets: list[str] = []
        self.strategies: list[Strategy] = []
        self.names: list[str] = []
        self.lines: list[int] = []
        self.notes: list[str] = []
        self.columns: list[str] = []  # a table's headings, for choosing another column
        self.separator = ""  # between the cells of a table in text
        self.places: tuple[list[int], list[int]] = ([], [])  # columns of the strategy, the name
        self.layout = ""  # which of them were used, in words
        self._problems: list[InputError] = []
        self._bad_rows = 0
        self._skipped = 0
        self._first_skipped: tuple[int, str, str] | None = None

    def add(self, line: int, name: str, typed: str, place: str = "") -> None:
        letters = letters_of(typed)
        if not STRATEGY.fullmatch(letters):
            self.refuse(line, f"{place}{fault(letters, typed)}")
            return
        self.strategies.append(letters)
        self.names.append(clean_name(name))
        self.lines.append(line)
        check_size(len(self.lines) + self._bad_rows, fewest=0)

    def add_unnamed(self, strategies: list[Strategy]) -> None:
        self.strategies, self.names = strategies, [""] * len(strategies)

    def abandon(self, error: InputError) -> None:
        """Reading could not go on, and this is the one problem worth reporting."""
        self.add_unnamed([])
        self._problems, self._bad_rows = [error], 1

    def refuse(self, line: int, cause: str) -> None:
        self._bad_rows += 1
        if self._bad_rows <= MAX_PROBLEMS:
            self._problems.append(InputError(cause, line))
        check_size(len(self.lines) + self._bad_rows, fewest=0)

    def skip(self, line: int, role: str, text: str) -> None:
        """Sets a row aside, and says so."""
        if not line:  # the keys of JSON objects stand in for a header
            return
        self._first_skipped = self._first_skipped or (line, role, text)
        self._skipped += 1
        if self._skipped <= _MAX_NOTES:
            self.notes.append(f"line {line}: {quoted(text)} was read as {role}")

    @property
    def problems(self) -> list[InputError]:
        unlisted = self._bad_rows - MAX_PROBLEMS
        more = [InputError(f"and {counted(unlisted, 'more bad row')}")] if unlisted > 0 else []
        if not self.strategies and not self._bad_rows and self._first_skipped:
            line, role, text = self._first_skipped
            cause = fault(text, text) if role == "a title" else f"this was read as {role}"
            return [InputError(f"{cause}, and no entry follows it", line)]
        return sorted(self._problems, key=lambda problem: problem.line or 0) + more

    def raise_problems(self) -> None:
        if problems := self.problems:
            first, *others = problems
            raise InputError(first.message, first.line, others=others)

    @property
    def summary(self) -> str:
        found = f"Read {counted(len(self.strategies), 'entrant')} from {self.form}"
        return f"{found}: {self.layout}." if self.layout else f"{found}."

    def all_notes(self) -> list[str]:
        unlisted = self._skipped - _MAX_NOTES
        more = [f"{counted(unlisted, 'more line')} held no entry"] if unlisted > 0 else []
        return self.notes + more

    def warnings(self) -> list[str]:
        """One for each name that appears twice."""
        repeats = repeated_names(self.names)
        lines: dict[str, list[int]] = {key: [] for key in list(repeats)[:_MAX_NOTES]}
        shown: dict[str, str] = {}
        for name, line in zip(self.names, self.lines, strict=True) if repeats else ():
            if (key := name_key(name)) in lines:
                lines[key].append(line)
                shown.setdefault(key, name)
        found = [_repeat_warning(shown[key], where) for key, where in lines.items()]
        if unlisted := len(repeats) - len(lines):
            found.append(f"{counted(unlisted, 'more name')} used twice")
        return found


def _repeat_warning(name: str, lines: list[int]) -> str:
    times = "twice" if len(lines) == 2 else f"{len(lines):,} times"
    where = ", ".join(map(str, lines[:5])) + ("…" if len(lines) > 5 else "")
    return f"the name {quoted(name)} appears {times} (lines {where}); each entry plays"


def name_key(name: str) -> str:
    """The same for names that differ only in capitals, spacing or how accents are encoded."""
    if not name.isascii():
        from unicodedata import normalize

        name = normalize("NFKC", name)
    return " ".join(name.casefold().split())


def repeated_names(names: list[str]) -> dict[str, int]:
    counts = Counter(map(name_key, filter(None, names)))
    return {key: count for key, count in counts.items() if count > 1}
