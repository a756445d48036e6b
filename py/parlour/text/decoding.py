"""From a file, however it was saved or passed, to its text."""

import codecs
import os
import re
from typing import IO, TypeAlias

from parlour.errors import InputError
from parlour.text.words import quoted

Source: TypeAlias = str | bytes | os.PathLike[str] | IO[str] | IO[bytes]

COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")  # in text saved from a terminal

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SNIFFED_BYTES = 4096


def content_of(source: object, name: str, limit: int) -> str | bytes:
    """Text or bytes as they are, or what a path or an open file holds, up to `limit` bytes.

    `name` is the caller's name for the argument.
    """
    try:
        if isinstance(source, os.PathLike):
            with open(source, "rb") as file:  # noqa: PTH123 (pathlib is slow to import)
                source = file.read(limit + 1)
        elif hasattr(source, "read"):
            source = source.read(limit + 1)
    except UnicodeError:
        raise InputError('the file is not in the encoding it was opened with; use "rb"') from None
    except (OSError, ValueError) as error:
        where = os.fspath(source) if isinstance(source, os.PathLike) else "the file"
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {where}: {cause}") from None
    if isinstance(source, bytearray | memoryview):
        source = bytes(source)
    if not isinstance(source, str | bytes):
        found = type(source).__name__
        raise TypeError(f"{name} must be text, bytes, a path or an open file, not {found}")
    if len(source) > limit:
        size = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit:,} characters"
        raise InputError(f"the input is larger than {size}, which is the limit")
    return source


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
        if not start.isascii():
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
    except ValueError:
        raise InputError(f"this is not readable as {encoding} text; save it as UTF-8") from None
    if "\0" in text:
        raise InputError("this is not a text file")
    return plain_newlines(text)


def plain_newlines(text: str) -> str:
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def without_colours(text: str) -> str:
    return COLOUR_CODE.sub("", text) if "\x1b" in text else text
