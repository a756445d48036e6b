"""Text and numbers as people save and type them, for all three puzzles."""

import codecs
import re

from parlour.errors import InputError

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SNIFFED_BYTES = 4096
_LONGEST_NUMBER = 100
_GROUPED = re.compile(r"[+-]?\d{1,3}(?:[, _'\u00a0\u202f]\d{3})+")
_POWER = re.compile(r"(\d+)[eE]\+?(\d{1,2})")


def sniff_encoding(start: bytes) -> str:
    """The codec for a file that starts with these bytes: by its mark, its zeros, or by trying."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    head = start[:_SNIFFED_BYTES]
    even_zeros, odd_zeros = head[0::2].count(0), head[1::2].count(0)
    if abs(even_zeros - odd_zeros) * 4 > len(head):
        return "utf-16-be" if even_zeros > odd_zeros else "utf-16-le"
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(data: bytes, encoding: str | None = None) -> str:
    """A file's text, without its byte-order mark and with plain newlines."""
    encoding = encoding or sniff_encoding(data)
    try:
        text = data.decode(encoding)
    except LookupError:
        raise InputError(f"{quoted(encoding)} is not a known text encoding") from None
    except UnicodeError:
        raise InputError(f"this is not readable as {encoding} text; save it as UTF-8") from None
    if "\0" in text:
        raise InputError("this is not a text file")
    return plain_newlines(text)


def plain_newlines(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def quoted(text: str, limit: int = 40) -> str:
    """A user's text for a message: short, and with control characters spelt out."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:limit])
    return f'"{shown}…"' if len(text) > limit else f'"{shown}"'


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 letter`, `1,200 letters`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def whole_number(value: object, name: str, low: int, high: int) -> int:
    """An integer, or one typed as `10000`, `10,000` or `1e4`, that lies from low to high."""
    number = _typed_integer(value) if isinstance(value, str) else value
    if isinstance(number, bool) or not hasattr(number, "__index__"):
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
