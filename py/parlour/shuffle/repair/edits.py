"""Edits to a program's text."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher, unified_diff
from typing import NamedTuple

from parlour.shuffle.prover.result import Fault
from parlour.shuffle.repair.tree import Node

_TOKEN = re.compile(r"[\w$]+|[^\s()]")


class Change(NamedTuple):
    start: int
    end: int
    text: str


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


def applied(source: str, changes: Iterable[Change]) -> str:
    """The changed text. A change that starts inside an earlier one is left out."""
    pieces, done = [], 0
    for start, end, text in sorted(set(changes)):
        if start >= done:
            pieces += [source[done:start], text]
            done = end
    return "".join(pieces) + source[done:]


def replace(node: Node, text: str) -> Change:
    """Put text in a node's place, with the brackets that an operand needs and no others."""
    source, start, end, parent = node.source, node.start, node.end, node.parent
    if parent is None or parent.kind != "binary":
        return Change(start, end, text)
    before, after = source[parent.start : start].rstrip(), source[end : parent.end].lstrip()
    if before.endswith("(") and after.startswith(")"):
        start, end = parent.start + len(before) - 1, parent.end - len(after) + 1
    return Change(start, end, text if parent.label[0] in "<>=!" else operand(text))


def replace_statement(node: Node, lines: Sequence[str]) -> Change:
    """Put lines in a statement's place, at its indent."""
    source = node.source
    if lines:
        return Change(node.start, node.end, f"\n{node.indent}".join(lines))
    first = source.rfind("\n", 0, node.start) + 1
    rest = re.compile(r"[ \t]*((#|//).*)?(\n|\Z)").match(source, node.end)
    if rest and source[first : node.start] == node.indent:
        return Change(first, rest.end(), "")
    return Change(node.start, node.end, "")


def lines_of(node: Node, text: str | None = None) -> list[str]:
    """A statement's lines, or other text in its place, without the statement's indent."""
    return [line.removeprefix(node.indent) for line in (text or node.text).split("\n")]


def operand(text: str) -> str:
    """Text that can stand beside an operator.

    >>> operand("i + 1"), operand("len(a + b)")
    ('(i + 1)', 'len(a + b)')
    """
    bare, count = text, 1
    while count:
        bare, count = re.subn(r"\([^()]*\)|\[[^][]*\]", "_", bare)
    return text if re.fullmatch(r"-?[\w$.#]+", bare) else f"({text})"


def plus(text: str, amount: int) -> str:
    """An expression with a whole number added, as one would write it.

    >>> plus("i - 1", 1), plus("i", 1), plus("51", -1)
    ('i', 'i + 1', '50')
    """
    if re.fullmatch(r"-?\d+", text):
        return str(int(text) + amount)
    if re.search(r"[?<>|&]| if ", text):
        text = operand(text)
    space = " "
    if ending := re.fullmatch(r"(.*[\w$)\]])( ?)([-+]) ?(\d+)", text, re.DOTALL):
        text, space, amount = ending[1], ending[2], amount + int(ending[3] + ending[4])
    return f"{text}{space}{'+' if amount > 0 else '-'}{space}{abs(amount)}" if amount else text


def diff(source: str, fix: str) -> tuple[str, ...]:
    """The lines of a unified diff from the source to its fix, without the two that name files."""
    old, new = (text.removesuffix("\n").split("\n") for text in (source, fix))
    return tuple(unified_diff(old, new, lineterm="", n=2))[2:]
