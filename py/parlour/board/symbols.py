"""What may stand in a hole: one character as the eye counts them, or a short word."""

import re
from collections.abc import Iterable

from parlour.text import quoted

Edit = tuple[int, int, str]  # a start, an end, and what goes between them

MAX_SYMBOL = 64

# Pasted text is padded with these. The joiner U+200D is not among them, because emoji use it.
ZERO_WIDTH = "\u00ad\u180e\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff"
BLANK_LOOKING = "\u115f\u1160\u2800\u3164\uffa0"

_UNSEEN = rf"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff{ZERO_WIDTH}{BLANK_LOOKING}]|^[\u200d\ufe0e\ufe0f]"
_MARKS = "[\u0300-\u036f\u20d0-\u20ff\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]*"
_CHARACTER = f"(?s)[\U0001f1e6-\U0001f1ff]{{2}}|.{_MARKS}(?:\u200d.{_MARKS})*"


def characters(text: str) -> list[str]:
    """Splits text, keeping an accented letter, a flag or a composed emoji in one piece."""
    return list(text) if text.isascii() else re.findall(_CHARACTER, text)


def is_single(symbol: str) -> bool:
    return len(symbol) == 1 or (not symbol.isascii() and len(characters(symbol)) == 1)


def columns(symbol: str) -> int:
    """How wide the symbol is in a terminal."""
    if symbol.isascii():
        return len(symbol)
    from unicodedata import east_asian_width

    return sum(
        2 if east_asian_width(c[0]) in "WF" or "\ufe0f" in c or c >= "\U0001f1e6" else 1
        for c in characters(symbol)
    )


def fault(symbol: object) -> str | None:
    """Why this cannot be a symbol, if it cannot."""
    if not isinstance(symbol, str):
        return f"a symbol must be a string, not {type(symbol).__name__}"
    if len(symbol) == 1 and "!" <= symbol <= "~":
        return None
    if not symbol.strip():
        return 'a hole is blank; give empty holes a symbol, such as "."'
    if len(symbol) > MAX_SYMBOL:
        return f"{quoted(symbol)} is too long; a symbol has up to {MAX_SYMBOL} characters"
    if re.search(_UNSEEN, symbol):
        return f"{quoted(symbol)} holds a space or an unprintable character, so it is no symbol"
    return None


def spliced(text: str, edits: Iterable[Edit]) -> str:
    """The text with each edit made. They must not overlap."""
    parts, done = [], 0
    for start, end, new in sorted(edits):
        parts += [text[done:start], new]
        done = end
    return "".join([*parts, text[done:]])
