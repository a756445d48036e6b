"""The nesting of JSON, or of a Python or JavaScript literal, with the place of every value."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from parlour.board.reading.tokens import STRING, WORD, Token, value_of

MOST_VALUES = 100_000
_DEEPEST = 16
_CLOSERS = {"[": "]", "{": "}", "(": ")"}


@dataclass(slots=True, eq=False)
class Value:
    """A scalar, or brackets around `items`. `start` and `end` are places in the parsed text."""

    token: Token
    start: int
    end: int
    items: "list[Value] | None" = None
    key: "Value | None" = None

    @property
    def name(self) -> str:
        return self.key.token if self.key and self.key.items is None else ""

    def scalars(self) -> Iterator[Token]:
        if self.items is None:
            yield self.token
        for item in self.items or ():
            yield from item.scalars()


def parse(text: Token) -> list[Value] | None:
    """The values at the top level, or None if the brackets do not pair up or there are too many."""
    stack = [Value(text, 0, len(text), [])]
    key = None
    pattern = rf"(?<!\S)(?:#|//)[^\n]*|{STRING}|{WORD}|[\[\](){{}}:]"
    for count, match in enumerate(re.finditer(pattern, text)):
        word, items = match[0], stack[-1].items
        assert items is not None
        if word == ":":
            key = items.pop() if items else None
        elif word in ")]}":
            if len(stack) == 1 or _CLOSERS[stack[-1].token] != word:
                return None
            stack.pop().end = match.end()
        elif not word.startswith(("#", "//")):
            value = Value(value_of(text.part(*match.span())), *match.span(), key=key)
            items.append(value)
            key = None
            if word in _CLOSERS:
                value.items = []
                stack.append(value)
            if len(stack) > _DEEPEST or count > MOST_VALUES:
                return None
    return stack[0].items if len(stack) == 1 else None
