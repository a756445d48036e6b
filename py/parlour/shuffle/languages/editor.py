"""What a repair needs from a language: a tree, and a few things spelt as this code spells them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parlour.shuffle.languages.changes import Change, plus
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

    def below(self, size: str, generator: Node) -> Iterator[Phrase]:
        """Ways to draw a whole number below `size` from the generator that this call draws from.

        They are guesses, since only a proof tells whether a function's range includes its end.
        """
        callee, bounds = generator["callee"].text, generator.all("arguments")
        if exact := self.exact(size, generator):
            yield exact
        elif not generator.all("arguments", "keywords"):
            yield Phrase(self.scaled(generator.text, size))
        elif len(bounds) <= 2 and not generator.all("keywords"):
            for end in (size, plus(size, -1)):
                yield Phrase(f"{callee}({'0, ' * (len(bounds) - 1)}{end})")

    @abstractmethod
    def scaled(self, real: str, size: str) -> str:
        """A whole number below `size`, from a real between 0 and 1."""

    @abstractmethod
    def exact(self, size: str, generator: Node) -> Phrase | None:
        """A whole number below `size`, where the call is to a library that this editor knows."""

    @abstractmethod
    def real(self, generator: Node) -> Phrase | None:
        """A real from 0 to 1, if the generator that this call draws from has them."""

    @abstractmethod
    def by_keys(self, generator: Node, fields: Sequence[str]) -> Iterator[Phrase]:
        """What makes a sort go by random keys: fresh ones, or those in one of these fields."""

    @abstractmethod
    def fisher_yates(self, deck: str, i: str, j: str, partner: str) -> list[str]: ...
