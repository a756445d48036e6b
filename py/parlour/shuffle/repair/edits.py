"""Edits that may mend a fault."""

import re
from difflib import SequenceMatcher, unified_diff
from typing import NamedTuple

from parlour.shuffle.languages.changes import Change
from parlour.shuffle.repair.reasons import Mistake

_TOKEN = re.compile(r"[\w$]+|[^\s()]")


class Edit(NamedTuple):
    """Changes that may mend the code, and what the mistake was if they do.

    One that is not `safe` might change what else the code does. It only ever shows the line.
    """

    line: int
    mistake: Mistake
    changes: tuple[Change, ...]
    safe: bool = True

    def size(self, source: str) -> int:
        """How many tokens it takes out and puts in."""
        total = 0
        for start, end, text in self.changes:
            old, new = _TOKEN.findall(source[start:end]), _TOKEN.findall(text)
            kept = sum(run.size for run in SequenceMatcher(None, old, new).get_matching_blocks())
            total += len(old) + len(new) - 2 * kept
        return total

    def together_with(self, other: "Edit") -> "Edit":
        """One edit for two mistakes."""
        (reason, advice), (second, more) = self.mistake, other.mistake
        also = "Also," if other.line == self.line else f"Also, on line {other.line},"
        both = Mistake(f"{reason} {also} {second[0].lower()}{second[1:]}", f"{advice} {more}")
        return Edit(self.line, both, self.changes + other.changes, self.safe and other.safe)


def diff(source: str, fix: str) -> tuple[str, ...]:
    """The lines of a unified diff from the source to its fix, without the two that name files."""
    old, new = (text.removesuffix("\n").split("\n") for text in (source, fix))
    return tuple(unified_diff(old, new, lineterm="", n=2))[2:]
