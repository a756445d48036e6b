"""Files and standard streams for the subcommands."""

import argparse
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TextIO, TypeAlias

from parlour.errors import InputError, harmless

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
    """Write to standard error. If that fails there is nowhere to say so, and the result stands."""
    try:
        print(harmless(text), file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


def prepare_output() -> None:
    """Make both streams write UTF-8 whatever the locale, and write all that they are given."""
    if sys.stderr is None:  # or `print` would send notes to standard output
        sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115 (it lasts as long as the process)
    if sys.stdout is None:
        raise InputError("cannot write the result: standard output is closed")
    if isinstance(raw := getattr(sys.stdout, "buffer", None), io.FileIO):
        own = io.FileIO(raw.fileno(), "w", closefd=False)
        sys.stdout = io.TextIOWrapper(_FlushingWriter(own), write_through=True)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def discard(stream: TextIO) -> None:
    """Give up on a stream. Python flushes it once more on exit, which must not fail again."""
    with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


class _FlushingWriter(io.BufferedWriter):
    """For PYTHONUNBUFFERED, under which Python takes a short write for a whole one."""

    def write(self, data: Any, /) -> int:
        written = super().write(data)
        self.flush()
        return written
