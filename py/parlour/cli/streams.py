"""Files and standard streams for the subcommands."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeAlias

from parlour.errors import InputError

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


@contextmanager
def open_input(path: str | None) -> Iterator[BinaryIO]:
    """The named file, or standard input for None or `-`."""
    if path is None or path == "-":
        if sys.stdin is None:
            raise InputError("standard input is closed; name a file")
        if sys.stdin.isatty():
            note("Reading standard input; end it with Ctrl-D (Ctrl-Z on Windows).")
        yield sys.stdin.buffer
        return
    try:
        stream = Path(path).open("rb")  # noqa: SIM115 (only a failure to open is bad input)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    with stream:
        yield stream


def read_input(path: str | None, limit: int) -> bytes:
    """At most one byte more than the limit: enough for the puzzle's reader to refuse it."""
    with open_input(path) as stream:
        return stream.read(limit + 1)


def write_file(path: str, content: bytes) -> None:
    try:
        Path(path).write_bytes(content)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def note(text: str) -> None:
    print(text, file=sys.stderr)
