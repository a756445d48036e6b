"""One syntax tree for Python and JavaScript: what a repair looks at, and where it is in the text.

| kind       | label         | children                                   |
|------------|---------------|--------------------------------------------|
| function   | its name      | parameters, body                           |
| block      |               | body (statements)                          |
| loop       |               | target and over, or init, test, step; body |
| if         |               | test, body, otherwise                      |
| assign     | the operator  | target, value                              |
| statement  |               | value (an expression, or declarations)     |
| jump       | `return`, …   | value                                      |
| call       | the last name | callee, arguments, keywords                |
| binary     | the operator  | left, right                                |
| unary      | the operator  | value                                      |
| attribute  | the name      | object                                     |
| index      |               | object, index                              |
| property   | the key       | value                                      |
| name       | the name      |                                            |
| number     |               |                                            |
| literal    |               | any: a text, a list, a record, a pattern   |
| choice     |               | test, and what is evaluated depending on it|
| other      |               | any: it may have any effect                |
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property


@dataclass(eq=False, repr=False)
class Node:
    kind: str
    source: str
    start: int
    end: int
    label: str = ""
    role: str = ""  # what it is to its parent
    declares: bool = False  # whether its targets are variables of the function that it is in
    parent: "Node | None" = None
    children: list["Node"] = field(default_factory=list)

    def __repr__(self) -> str:
        return f"<{self.kind} {self.text!r}>"

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.count("\n", 0, self.start) + 1

    @property
    def indent(self) -> str:
        """The spaces that its first line starts with."""
        before = self.source[self.source.rfind("\n", 0, self.start) + 1 : self.start]
        return before[: len(before) - len(before.lstrip())]

    def adopt(self, role: str, child: "Node") -> "Node":
        child.role, child.parent = role, self
        self.children.append(child)
        return child

    def all(self, *roles: str) -> list["Node"]:
        return [child for child in self.children if child.role in roles]

    def get(self, role: str) -> "Node | None":
        return next(iter(self.all(role)), None)

    def __getitem__(self, role: str) -> "Node":
        return self.all(role)[0]

    def find(self, *kinds: str) -> Iterator["Node"]:
        """It and all inside it, of these kinds or of any, in the order of the text."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            if not kinds or node.kind in kinds:
                yield node
            waiting.extend(reversed(node.children))

    def around(self, *kinds: str) -> Iterator["Node"]:
        """What encloses it, of these kinds or of any, from the inside out."""
        node = self.parent
        while node:
            if not kinds or node.kind in kinds:
                yield node
            node = node.parent

    @property
    def statement(self) -> "Node":
        """The statement of a block that it is, or is part of."""
        return next(n for n in (self, *self.around()) if n.parent and n.parent.kind == "block")

    @property
    def is_place(self) -> bool:
        """Whether it is `cards` or `this.pack.cards`, which can be repeated with no effect."""
        return all(node.kind in ("name", "attribute") for node in self.find())

    @property
    def is_bound(self) -> bool:
        """Whether a name stands as a parameter, or as what is assigned to."""
        pattern = self
        while pattern.parent and pattern.parent.kind == "literal":
            pattern = pattern.parent
        return self.kind == "name" and pattern.role in ("target", "parameters")

    @cached_property
    def scope(self) -> "Node":
        """The function in which a variable lives; or the whole program."""
        *functions, root = (n for n in self.around() if n.kind == "function" or n.parent is None)
        return next((f for f in functions if self.label in f._variables), root)

    @property
    def uses(self) -> list["Node"]:
        """Every mention of a variable."""
        return [name for name in self.scope._names.get(self.label, ()) if name.scope is self.scope]

    @cached_property
    def _variables(self) -> set[str]:
        own = (a for a in self.find("assign", "loop") if next(a.around("function")) is self)
        bound = [t for a in own if a.declares for t in a.all("target")] + self.all("parameters")
        return {name.label for part in bound for name in part.find("name") if name.is_bound}

    @cached_property
    def _names(self) -> dict[str, list["Node"]]:
        names: dict[str, list[Node]] = {}
        for name in self.find("name"):
            names.setdefault(name.label, []).append(name)
        return names


def places(nodes: Iterable[Node]) -> set[str]:
    """The variables and fields that these mention."""
    return {n.text for node in nodes for n in node.find("name", "attribute") if n.is_place}


def words(text: str) -> list[str]:
    return re.findall(r"[\w$]+", text)
