"""Changes to a program's text."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from parlour.shuffle.languages.tree import Node


class Change(NamedTuple):
    start: int
    end: int
    text: str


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
    return Change(node.start, node.end, f"\n{node.indent}".join(lines))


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
