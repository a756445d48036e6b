"""Cuts a log's text into records, each of which may hold one order."""

import re
from typing import NamedTuple

from parlour.errors import InputError

LONGEST_RECORD = 1_000_000  # characters
BRACKETS = ("[]", "{}", "()", '""')

_KEY_REACH = 48
_KEY = re.compile(r"""[\s"']*[:=][\s"'\\]*+([^\W\d]+)""")  # matched backwards from a bracket
_LONGEST_GAP = 10_000  # characters between two lists that are searched for a missing one
_MOST_KEYS = 100
_NULL = re.compile(r"\b(?:null|None|undefined|nil)\b")
_BARE_NULLS = re.compile(rf"\s*+\[?(?:[\s,]|{_NULL.pattern})*+(?:\][\s}}]*+)?")


class Record(NamedTuple):
    line: int
    text: str
    key: str = ""  # the word before it, as in `"deck": [...]`


class Lines:
    """A record a line."""

    def __init__(self) -> None:
        self.rest = ""
        self.line = 1

    def feed(self, text: str) -> list[Record]:
        *lines, self.rest = (self.rest + text).split("\n")
        records = [Record(number, line) for number, line in enumerate(lines, self.line) if line]
        self.line += len(lines)
        _check_length(self.rest, self.line)
        return records

    def end(self) -> list[Record]:
        return [Record(self.line, self.rest)]


class Brackets:
    """A record for each innermost pair of brackets, so JSON needs no parser and no memory."""

    def __init__(self, pair: str) -> None:
        self.opener, self.closer = pair[0], pair[1]
        opener, closer = map(re.escape, pair)
        self._group = re.compile(f"{opener}([^{opener}{closer}]*+){closer}")
        self._rest = ""
        self._line = 1
        self._depth = 0
        self._keys: set[str] = set()

    def feed(self, text: str) -> list[Record]:
        self._depth += text.count(self.opener) - text.count(self.closer)
        text, records, counted_to, end = self._rest + text, [], 0, 0
        has_nulls = _NULL.search(text) is not None
        for group in self._group.finditer(text):
            gap, (start, end) = end, group.span()
            self._line += text.count("\n", counted_to, start)
            counted_to = start
            key = _key_before(text, start)
            if key and len(self._keys) < _MOST_KEYS:
                self._keys.add(key)
            if has_nulls:
                records += self._missing_lists(text[gap:start], self._line)
            records.append(Record(self._line, group[1], key))
        still_open = text.rfind(self.opener, max(end, text.rfind(self.closer)))
        keep = max(end, (len(text) if still_open < 0 else still_open) - _LONGEST_GAP)
        self._line += text.count("\n", counted_to, keep)
        self._rest = text[keep:]
        _check_length(self._rest, self._line)
        return records

    def end(self) -> list[Record]:
        if self._depth > 0:
            raise InputError(f'a "{self.opener}" is never closed; was the log cut off?')
        if self._depth < 0:
            raise InputError(f'a "{self.closer}" closes nothing; is part of the log missing?')
        return self._missing_lists(self._rest, self._line + self._rest.count("\n"))

    def _missing_lists(self, gap: str, last_line: int) -> list[Record]:
        """A `null` where a list belongs is a shuffle that gave nothing back."""
        if self.opener != "[":
            return []
        gap = gap[-_LONGEST_GAP:]
        is_bare = _BARE_NULLS.fullmatch(gap) is not None
        nulls = ((null, _key_before(gap, null.start())) for null in _NULL.finditer(gap))
        return [
            Record(last_line - gap.count("\n", null.start()), null[0], key)
            for null, key in nulls
            if is_bare or key in self._keys
        ]


def _key_before(text: str, start: int) -> str:
    key = _KEY.match(text[max(0, start - _KEY_REACH) : start][::-1])
    return key[1][::-1] if key else ""


def cutter(brackets: str) -> Lines | Brackets:
    return Brackets(brackets) if brackets else Lines()


def _check_length(text: str, line: int) -> None:
    if len(text) > LONGEST_RECORD:
        raise InputError(f"one order may take at most {LONGEST_RECORD:,} characters", line)
