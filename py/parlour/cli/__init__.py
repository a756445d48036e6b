"""The `parlour` command. Each puzzle's module adds its own subcommands."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from parlour import __version__
from parlour.cli import board, prove, shuffle, tournament
from parlour.errors import InputError, Question

__all__ = ["main"]

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    _write_utf8()
    arguments = _parser().parse_args(argv)
    try:
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except InputError as error:
        print(error, file=sys.stderr)
        if isinstance(error, Question):
            print(f"Give it with --{error.about}.", file=sys.stderr)
        return BAD_INPUT
    except BrokenPipeError:
        _discard_output()
        return PIPE_CLOSED
    except OSError as error:  # a full disk, say; status 1 would read as "biased"
        print(f"cannot read the input or write the result: {error.strerror}", file=sys.stderr)
        _discard_output()
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def _discard_output() -> None:
    """Python flushes once more on exit, which must not fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="parlour",
        description="Exact answers for three parlour games.",
        epilog="With no FILE, a command reads standard input. Exit status: 0 fine, "
        "1 the shuffle is biased or broken, 2 bad input.",
    )
    parser.add_argument("--version", action="version", version=f"parlour {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (tournament, board, shuffle, prove):
        module.register(commands)
    return parser


def _write_utf8() -> None:
    """Names and pegs can be any character, whatever the locale, and output is the same anywhere."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
