"""What a repair needs from a language: a tree, and a few things spelt as this code spells them."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from parlour.shuffle.languages.changes import Change
from parlour.shuffle.languages.tree import Node, words


class Phrase(NamedTuple):
    text: str
    needs: tuple[Change, ...] = ()  # an import, or a helper function


class Editor(ABC):
    def __init__(self, root: Node) -> None:
        self.root, self.source = root, root.source

    @property
    def tab(self) -> str:
        """One level of indent."""
        for block in self.root.find("block"):
            if block.parent and block.children:
                inner, outer = block.children[0].indent, block.parent.indent
                if len(inner) > len(outer):
                    return inner[len(outer) :]
        return "  "

    def unused(self, name: str, text: str | None = None) -> str:
        """A name that the text, or else the whole source, does not use."""
        used = set(words(self.source if text is None else text))
        others = "kmpq" if len(name) == 1 else ()
        choices = (name, *others, *(f"{name}{k}" for k in range(2, len(used) + 3)))
        return next(choice for choice in choices if choice not in used)

    def swaps_by_position(self, deck: str) -> bool:
        """Whether the code exchanges cards with the puzzle's own `swap`."""
        defined = any(function.label == "swap" for function in self.root.find("function"))
        calls = (call for call in self.root.find("call") if call["callee"].text == "swap")
        return not defined and "." not in deck and any(len(c.all("arguments")) == 2 for c in calls)

    @abstractmethod
    def length(self, deck: str) -> str: ...

    @abstractmethod
    def copy(self, deck: str) -> str: ...

    @abstractmethod
    def declare(self, name: str, value: str) -> str: ...

    @abstractmethod
    def end(self, statement: str) -> str:
        """The statement with its semicolon, if it takes one."""

    @abstractmethod
    def floor(self, rounding: Node) -> Change:
        """Make a call of `round` or `ceil` round down."""

    @abstractmethod
    def real(self, like: Node | None) -> Phrase:
        """A uniform real from 0 to 1, from the generator of the call `like` where it has one."""

    @abstractmethod
    def below(self, size: str, like: Node | None) -> Phrase:
        """An exactly uniform whole number below `size`, from a generator as strong as `like`."""

    @abstractmethod
    def fisher_yates(self, deck: str, i: str, j: str, partner: str) -> list[str]: ...
