"""Edits that may mend a fault."""

import re
from difflib import SequenceMatcher, unified_diff
from typing import NamedTuple

from parlour.shuffle.languages.changes import Change
from parlour.shuffle.languages.tree import Node
from parlour.shuffle.prover.result import Fault

_TOKEN = re.compile(r"[\w$]+|[^\s()]")


class Edit(NamedTuple):
    """Changes that may mend a shuffle, and what the fault was if they do."""

    fault: Fault
    changes: tuple[Change, ...]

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
        line, reason = other.fault
        also = "Also," if line == self.fault.line else f"Also, on line {line},"
        both = f"{self.fault.reason} {also} {reason[0].lower()}{reason[1:]}"
        return Edit(Fault(self.fault.line, both), self.changes + other.changes)


def edit(at: Node, reason: str, *changes: Change) -> Edit:
    return Edit(Fault(at.line, reason), changes)


def diff(source: str, fix: str) -> tuple[str, ...]:
    """The lines of a unified diff from the source to its fix, without the two that name files."""
    old, new = (text.removesuffix("\n").split("\n") for text in (source, fix))
    return tuple(unified_diff(old, new, lineterm="", n=2))[2:]
