"""From a file, however it was saved or passed, to its text."""

import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import IO, TypeAlias

from parlour.errors import InputError, Question
from parlour.text.words import printable, quoted

Source: TypeAlias = str | bytes | os.PathLike[str] | IO[str] | IO[bytes]

COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")  # in text saved from a terminal

_UNDECODED = re.compile("[\udc80-\udcff]")  # how `decode` keeps a byte that it cannot read
_CODE_PAGES = {
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "mac_roman": "Western, Mac",
    "cp850": "Western, DOS",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}
_NAMES_COMPARED = 1000
_NAMES_SHOWN = 3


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


def decode(data: bytes, encoding: str | None = None) -> str:
    """A file's text, with plain newlines. Unreadable bytes are kept for `check_decoded`."""
    encoding = encoding or json.detect_encoding(data)
    try:
        text = data.decode(encoding, "surrogateescape")
    except LookupError:
        raise InputError(f"{quoted(encoding)} is not a known text encoding") from None
    except ValueError:
        raise InputError(f"this is not readable as {encoding} text; save it as UTF-8") from None
    if "\0" in text:
        raise InputError("this is not a text file")
    return plain_newlines(text)


def codec_of(start: bytes) -> str:
    """The codec that `decode` would take, for a file that is streamed or written back.

    It names the byte order, so a byte-order mark stays in the text as its first character.
    """
    codec = json.detect_encoding(start).removesuffix("-sig")
    order = "-le" if start.startswith(b"\xff") else "-be"
    return codec + order if codec in ("utf-16", "utf-32") else codec


def check_decoded(
    names: Iterable[str], line: int | None = None, encoding: str | None = None
) -> None:
    """Asks for the encoding if a name holds a byte that was unreadable in `encoding`."""
    unread = dict.fromkeys(islice(filter(_UNDECODED.search, names), _NAMES_COMPARED))
    if not unread:
        return
    saved = [name.encode(encoding or "utf-8", "surrogateescape") for name in unread]
    pages: dict[tuple[str, ...], str] = {}  # those that give the same names are one choice
    for page in _CODE_PAGES:
        with suppress(UnicodeError):
            pages.setdefault(tuple(name.decode(page) for name in saved), page)
    labels = [
        f"{', '.join(printable(name)[:40] for name in read[:_NAMES_SHOWN])} ({_CODE_PAGES[page]})"
        for read, page in pages.items()
    ]
    message = f"the file is not in {encoding or 'UTF-8'}; which of these is spelt right?"
    raise Question(message, line, about="encoding", candidates=pages.values(), labels=labels)


def plain_newlines(text: str) -> str:
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def without_colours(text: str) -> str:
    return COLOUR_CODE.sub("", text) if "\x1b" in text else text
