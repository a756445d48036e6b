"""The `parlour` command. Each puzzle's module adds its own subcommands."""

import argparse
import sys
import traceback
from collections.abc import Sequence
from typing import NoReturn

from parlour import __version__
from parlour.cli import board, prove, shuffle, tournament
from parlour.cli.streams import Commands, discard, note, prepare_output
from parlour.errors import InputError, Question, harmless

__all__ = ["main"]

BAD_INPUT = 2
INTERNAL_ERROR = 70
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or the process's own, and give its exit status.

    No failure gives 1, Python's usual status, since here that means "biased".
    """
    try:
        return _run(argv)
    except InputError as error:
        note(str(error))
        if isinstance(error, Question):
            note(f"Give it with --{error.about}.")
        return BAD_INPUT
    except BrokenPipeError:
        discard(sys.stdout)
        return PIPE_CLOSED
    except OSError as error:  # a full disk, say
        note(f"cannot read the input or write the result: {error.strerror}")
        discard(sys.stdout)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception:
        note(f"{traceback.format_exc()}This is a fault in Parlour, and says nothing of the input.")
        return INTERNAL_ERROR


def _run(argv: Sequence[str] | None) -> int:
    prepare_output()
    try:
        arguments = _parser().parse_args(argv)
        status: int = arguments.run(arguments)
        return status
    finally:
        sys.stdout.flush()


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(harmless(message))


def _parser() -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = _Parser(
        prog="parlour",
        description="Exact answers for three parlour games.",
        epilog="With no FILE, a command reads standard input. Exit status: 0 fine, "
        "1 the shuffle is biased or broken, 2 bad input or a question, 3 nothing is proved.",
    )
    parser.add_argument("--version", action="version", version=f"parlour {__version__}")
    commands: Commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (tournament, board, shuffle, prove):
        module.register(commands)
    return parser
