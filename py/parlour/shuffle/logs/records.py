"""Cuts a log's text into records, each of which may hold one deal or one hand."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from parlour.errors import InputError
from parlour.shuffle.logs.cells import Splitter, is_comment, words_of

LONGEST_RECORD = 1_000_000  # characters
BRACKETS = ("[]", "{}", "()", '""')
LOOSE = "?"  # the key of a line that lies between lists

_KEY_REACH = 64
# Matched backwards from a bracket or a colon: the last two words before it.
_KEY = re.compile(
    r"""(?:[\s"'\\\[(]*+[:=]|[ \[(]*+)[ "'\\#\d]*+(\w++)"""
    r"""(?:(?: |"\s*+\{\s*+:"|\s*+\{\s*+:)(\w++))?"""
)
_LABEL = re.compile(
    r"(?<![\w'\"])(?![TJQKA][cdhs]:)[^\W\d]\w*+(?: #?[0-9]++)? ?[:=](?![0-9]{2}:[0-9]|//)"
)
_LONGEST_GAP = 10_000  # characters between two lists that are searched for a missing one
_MOST_KEYS = 100
_NULL = re.compile(r"\b(?:null|None|undefined|nil)\b")
_BARE_NULLS = re.compile(rf"\s*+\[?(?:[\s,]|{_NULL.pattern})*+(?:\][\s}}]*+)?")
_SYNTAX = re.compile(r"""[\s\[\]{}(),;]*+(?:["']|$)""")
_LETTER = re.compile(r"[^\W\d]")
_QUOTED = re.compile(r'"([^"]*+)"[^"\w]*+')  # the last value of `<hand cards="3,1,2"/>`
_TAG = re.compile(r"[^\s,]++")


class Record(NamedTuple):
    line: int
    text: str
    key: str = ""  # the words before it, as in `"deck": [...]`
    end: str = "\n"  # what closed it: a new line, a bracket, or nothing


class Cutter(Protocol):
    def feed(self, text: str) -> list[Record]: ...

    def end(self) -> list[Record]: ...


class Lines:
    """A record a line. The other cutters of lines say in `cut` what they make of them."""

    def __init__(self) -> None:
        self._rest = ""
        self._line = 1

    def feed(self, text: str) -> list[Record]:
        *lines, self._rest = (self._rest + text).split("\n")
        records = [Record(number, line) for number, line in enumerate(lines, self._line) if line]
        self._line += len(lines)
        _check_length(self._rest, self._line)
        return self.cut(records)

    def end(self) -> list[Record]:
        return self.cut([Record(self._line, self._rest, end="")] if self._rest else [])

    def cut(self, lines: list[Record]) -> list[Record]:
        return lines


class Labels(Lines):
    """A record after each label, as in `seed=7 North: AS KD`. One alone labels the next line."""

    def __init__(self) -> None:
        super().__init__()
        self._caption: list[Record] = []

    def cut(self, lines: list[Record]) -> list[Record]:
        records = []
        for line in lines:
            parts = _labelled(line)
            if self._caption and len(parts) == 1:
                records.append(line._replace(key=self._caption.pop().key))
                continue
            records += self._caption
            self._caption = [parts.pop()] if len(parts) > 1 and not parts[-1].text.strip() else []
            records += parts
        return records

    def end(self) -> list[Record]:
        return super().end() + self._caption


def _labelled(line: Record) -> list[Record]:
    text = line.text
    reach = 0 if is_comment(text) else max(text.rfind(":"), text.rfind("=")) + 5
    records, key, start = [], "", 0
    for label in _LABEL.finditer(text, 0, reach):
        records.append(Record(line.line, text[start : label.start()], key))
        key = words_of(label[0]) if start else _key_before(text, label.end())
        start = label.end()
    quoted = start and _QUOTED.fullmatch(text, start)
    return [*records, Record(line.line, quoted[1] if quoted else text[start:], key, line.end)]


class Cells(Lines):
    """A record for each cell of a table whose cells hold several cards, keyed by its heading."""

    def __init__(self, split: Splitter, headings: Sequence[str]) -> None:
        super().__init__()
        self._split, self._headings = split, headings

    def cut(self, lines: list[Record]) -> list[Record]:
        records = []
        for line in lines:
            cells = self._split(line.text)
            if len(cells) < 2 or is_comment(line.text):
                records.append(line)
                continue
            for heading, cell in zip(self._headings, cells, strict=False):
                records.append(Record(line.line, cell, heading, line.end))
        return records


class Brackets:
    """A record for each innermost pair of brackets, so JSON needs no parser and no memory."""

    def __init__(self, pair: str) -> None:
        self.opener, self.closer = pair[0], pair[1]
        opener, closer = map(re.escape, pair)
        self._group = re.compile(f"{opener}([^{opener}{closer}]*+){closer}")
        self._rest, self._line = "\n", 0  # so that the first line is a whole one
        self._key = ""
        self._keys: set[str] = set()

    def feed(self, text: str) -> list[Record]:
        text, records, counted_to, end = self._rest + text, [], 0, 0
        has_nulls = self.opener == "[" and _NULL.search(text) is not None
        for group in self._group.finditer(text):
            gap, (start, end) = text[end : group.start()], group.span()
            self._line += text.count("\n", counted_to, start)
            counted_to = start
            if _LETTER.search(gap):  # otherwise this list is under the same key as the last
                self._key = _key_before(text, start)
                if self._key and len(self._keys) < _MOST_KEYS:
                    self._keys.add(self._key)
            if has_nulls or self.opener in gap or gap.count("\n") > 1:
                records += self._between(gap, self._line)
            is_tag = (not gap or gap[-1] == "\n") and text[end : end + 1] == " "
            if not (is_tag and _TAG.fullmatch(group[1])):  # as in `[3] …` and `[INFO] …`
                records.append(Record(self._line, group[1], self._key, self.closer))
        still_open = text.rfind(self.opener, max(end, text.rfind(self.closer)))
        keep = max(end, (len(text) if still_open < 0 else still_open) - _LONGEST_GAP)
        self._line += text.count("\n", counted_to, keep)
        self._rest = text[keep:]
        _check_length(self._rest, self._line)
        return records

    def end(self) -> list[Record]:
        rest, opened = self._rest, self._rest.rfind(self.opener)
        is_open = opened >= max(0, rest.rfind(self.closer))
        gap = rest[:opened] if is_open else rest + "\n"
        line = self._line + gap.count("\n")
        records = self._between(gap, line)
        if is_open:
            key = _key_before(rest, opened) if _LETTER.search(gap) else self._key
            records.append(Record(line, rest[opened + 1 :], key, end=""))
        return records

    def _between(self, gap: str, last_line: int) -> list[Record]:
        """What lies between two lists: other lines, lists never closed, and lists that are null."""
        gap = gap[-_LONGEST_GAP:]
        *lines, _ = gap.split("\n")
        records = []
        for number, line in enumerate(lines, last_line - len(lines)):
            opened = line.rfind(self.opener) if self.opener != self.closer else -1
            if opened > line.rfind(self.closer) and not _SYNTAX.fullmatch(line, opened):
                records.append(Record(number, line[opened + 1 :], _key_before(line, opened)))
            elif not _SYNTAX.match(line) and number > last_line - len(lines):
                records.append(Record(number, line, LOOSE))
        if self.opener == "[":
            is_bare = _BARE_NULLS.fullmatch(gap) is not None
            for null in _NULL.finditer(gap):
                key = self._key if is_bare else _key_before(gap, null.start())
                if is_bare or key in self._keys:
                    number = last_line - gap.count("\n", null.start())
                    records.append(Record(number, null[0], key, self.closer))
        return sorted(records)


def _key_before(text: str, start: int) -> str:
    key = _KEY.match(text[max(0, start - _KEY_REACH) : start][::-1])
    return words_of(f"{key[1]} {key[2] or ''}"[::-1]) if key else ""


def _check_length(text: str, line: int) -> None:
    if len(text) > LONGEST_RECORD:
        raise InputError(f"one order may take at most {LONGEST_RECORD:,} characters", line)
