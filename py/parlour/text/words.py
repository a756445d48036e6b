"""Words and numbers: as people type them, and as messages show them."""

import re

from parlour.errors import InputError

_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]{0,20}m"
    r"|[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
_ACCENT = re.compile(r"[\u0300-\u036f]")
_STROKED = str.maketrans("øłđı’", "oldi'")
_LONGEST_NUMBER = 100
_GROUPED = re.compile(r"[+-]?\d{1,3}(?:[, _'\u00a0\u202f]\d{3})+")
_POWER = re.compile(r"(\d+)[eE]\+?(\d{1,2})")


def printable(text: str) -> str:
    """One line of text that cannot steer a terminal."""
    if not text.isprintable():
        text = _INVISIBLE.sub("", " ".join(text.split()))
    return text.strip()


def folded(text: str) -> str:
    """The same for texts that differ only in capitals, accents or spacing.

    >>> folded("  Zoë  LEE")
    'zoe lee'
    """
    if not text.isascii():
        from unicodedata import normalize

        text = _ACCENT.sub("", normalize("NFKD", text).casefold()).translate(_STROKED)
    return " ".join(text.lower().split())


def quoted(text: str, limit: int = 40) -> str:
    """A user's text for a message: short, and with control characters spelt out."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:limit])
    return f'"{shown}…"' if len(text) > limit else f'"{shown}"'


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 letter`, `1,200 letters`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeio' else 'a'} {noun}"


def whole_number(value: object, name: str, low: int, high: int) -> int:
    """An integer, or one typed as `10000`, `10,000` or `1e4`, that lies from low to high."""
    number = _typed_integer(value) if isinstance(value, str) else value
    if (
        isinstance(number, bool)
        or not hasattr(number, "__index__")
        or getattr(number, "shape", None)
    ):
        found = quoted(str(value)) if str(value).strip() else "nothing"
        raise InputError(f"{name} must be a whole number from {low:,} to {high:,}; found {found}")
    whole: int = number.__index__()
    if not low <= whole <= high:
        raise InputError(f"{name} must be from {low:,} to {high:,}")
    return whole


def _typed_integer(text: str) -> int | None:
    text = text.strip().replace("−", "-")
    if len(text) > _LONGEST_NUMBER:
        return None
    if _GROUPED.fullmatch(text):
        text = re.sub(r"[^\d+-]", "", text)
    if power := _POWER.fullmatch(text):
        text = power[1] + "0" * int(power[2])
    try:
        return int(text)
    except ValueError:
        return None
