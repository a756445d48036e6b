"""Cuts a log's text into runs: cards that stand side by side, with the text that leads to them."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from parlour.errors import InputError
from parlour.text.tables import split_line

LONGEST_LINE = 1_000_000  # characters
LONGEST_GAP = 2**14  # characters that are kept of the text between two runs
END = "#end"  # the kind of a last run without cards, which brings the text after the last card
REPLAY = "#replay"  # the kind of a bridge deal that was met before

_MARGIN = 1000  # a run that ends this near the end of a block may go on in the next
_NEARBY = 120
_REMARK = re.compile(r"^[ \t]*+(?:#(?![^\s#])|//|```).*", re.MULTILINE)  # `#1 3 2` is an order
_WORD = re.compile(r"[^\W\d_]+")
_NEXT_LIST = re.compile(r"""[\s\])}"']*+(?:,|(?<=\n ))[\s\[({"']*+""")
_NO_DIGITS = str.maketrans("", "", "0123456789")


class Run(NamedTuple):
    line: int
    kind: str  # its label, then `#1` or `#2` if it is a later run under that label
    cells: list[str]
    before: str  # all the text since the run before
    after: str  # the start of what follows


class Spelling(NamedTuple):
    """The group `cards` of `run` is some cards side by side, and `split` parts them."""

    run: re.Pattern[str]
    split: Callable[[str], list[str]]
    by_suit: bool = False  # then a run is one hand, whose order is lost


class Cutter(Protocol):
    def feed(self, text: str, last: bool) -> list[Run]: ...


def label_in(text: str) -> str:
    """The last two words, without their numbers: `Player 2` and `Player 3` are one label."""
    return _last_words(text[-_NEARBY:].translate(_NO_DIGITS))


@lru_cache(1024)
def _last_words(text: str) -> str:
    fields = filter(None, map(_WORD.findall, reversed(text.split(","))))
    return " ".join(next(fields, [])[-2:])


def label_of(kind: str) -> str:
    return kind.partition("#")[0]


def is_caption(text: str) -> bool:
    return text[-1:] in (":", "=") and text[-2:] not in ("::", "==")


def without_remarks(text: str) -> str:
    return _REMARK.sub("# ", text) if "#" in text or "//" in text or "```" in text else text


class Scanner:
    """Finds the runs in text of any form. It needs no parser, and holds little of the text."""

    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        self._rest, self._line = "\n", 0
        self._label, self._later = "", 0

    def feed(self, text: str, last: bool) -> list[Run]:
        text = without_remarks(self._rest + text)
        runs, end, counted_to = [], 0, 0
        split, safe = self._spelling.split, len(text) if last else len(text) - _MARGIN
        for found in self._spelling.run.finditer(text):
            start, stop = found.span("cards")
            if stop > safe:
                break
            self._line += text.count("\n", counted_to, start)
            before, counted_to, end = text[end:start], start, stop
            cells = split(found["cards"]) if stop > start else []
            runs.append(Run(self._line, self._kind(before), cells, before, text[end : end + 80]))
        end = max(end, text.rfind("\n", 0, max(0, len(text) - LONGEST_GAP)))
        self._line += text.count("\n", counted_to, end)
        self._rest = text[end:]
        _check_length(self._rest, self._line + self._rest.count("\n"))
        if last:
            runs.append(Run(self._line + self._rest.count("\n"), END, [], self._rest, ""))
        return runs

    def _kind(self, before: str) -> str:
        """A label on a line of its own, as in `North:`, is that of the line below."""
        caption = before.rstrip(" \n\t\"'[({-")
        _, is_new_line, lead = (caption if is_caption(caption) else before).rpartition("\n")
        if lead and (label := label_in(lead)):
            self._label, self._later = label, 0
        elif is_new_line and not (lead and _NEXT_LIST.fullmatch(before)):
            self._label, self._later = "", 0
        elif before.strip() == "," or (not _NEXT_LIST.fullmatch(before) and '":' not in before):
            self._later += 1
        return f"{self._label}#{self._later}" if self._later else self._label


class Lines:
    """Cutters that take whole lines say in `cut` what they make of each."""

    def __init__(self) -> None:
        self._rest, self._line = "", 0

    def feed(self, text: str, last: bool) -> list[Run]:
        *lines, self._rest = without_remarks(self._rest + text).split("\n")
        _check_length(self._rest, self._line + len(lines) + 1)
        runs = []
        for self._line, line in enumerate(lines, self._line + 1):  # noqa: B020 (it goes on counting)
            runs += self.cut(self._line, line, "\n")
        if last:
            runs += self.cut(self._line + 1, self._rest, "") if self._rest else []
            runs += [*self.end(), Run(self._line + 2, END, [], "\n", "")]
        return runs

    def cut(self, number: int, line: str, end: str) -> list[Run]:
        raise NotImplementedError

    def end(self) -> list[Run]:
        return []


def cells_of(line: str, separator: str | None) -> list[str]:
    """None parts them at spaces."""
    if separator and '"' in line:
        return split_line(line, separator)
    return line.split(separator) if line != "# " else []


class Rows(Lines):
    """A table with a card in a cell: each row is a run."""

    def __init__(self, separator: str | None) -> None:
        super().__init__()
        self._separator = separator

    def cut(self, number: int, line: str, end: str) -> list[Run]:
        return [Run(number, "", cells_of(line, self._separator), "\n", end)]


class Cells(Lines):
    """A table with several cards in a cell: a run's label is its heading."""

    def __init__(self, separator: str, headings: Sequence[str], spelling: Spelling) -> None:
        super().__init__()
        self._separator, self._headings, self._spelling = separator, headings, spelling

    def cut(self, number: int, line: str, end: str) -> list[Run]:
        runs, before, cells = [], "\n", cells_of(line, self._separator)
        for column, (heading, cell) in enumerate(zip(self._headings, cells, strict=False), 1):
            for found in self._spelling.run.finditer(cell):
                after = "]" * (column < len(cells)) + ",".join(cells[column:])[:80] + end
                runs.append(
                    Run(number, heading, self._spelling.split(found["cards"]), before, after)
                )
                before = cell = ""
            before += cell + ","
        return runs or [Run(number, "", [], before, end)]


def _check_length(text: str, line: int) -> None:
    if len(text) > LONGEST_LINE:
        raise InputError(f"one order may take at most {LONGEST_LINE:,} characters", line)
