"""`parlour shuffle`: test a shuffle, or a log of shuffles."""

import argparse
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stdout
from dataclasses import replace
from math import inf
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, get_args

from parlour.cli.streams import Commands, note, open_input, read_input, write_file
from parlour.errors import InputError
from parlour.shuffle import gallery, limits
from parlour.shuffle.reading import Gives
from parlour.text import quoted

if TYPE_CHECKING:
    from parlour.shuffle.report.verdict import Report
    from parlour.shuffle.run import Run

_PATIENCE_SECONDS = 2
_DESCRIPTION = """\
Test a shuffle, a hand, a pick, a die or a loot table for bias: a Python, JavaScript or TypeScript
file as it stands, a built-in shuffle, or a log of shuffles from any language.
The answer states the call that ran the code; --call changes it.
A file runs like any script of yours, with no sandbox, so only give it code that you trust."""
_EPILOG = f"""\
built-in shuffles:
{textwrap.indent(textwrap.fill(", ".join(gallery.GALLERY), 90, break_on_hyphens=False), "  ")}
  (riffle-K is K riffles)

examples:
  parlour shuffle naive-swap --heatmap naive.png
  parlour shuffle my_shuffle.py --cards 10 --trials 100000
  parlour shuffle game.py --call 'p = Pack(); p.shuffle(); p.cards'
  parlour shuffle loot.js --expect 'sword*2, gem'
  ./deal --times 10000 | parlour shuffle --log -

Exit status: 0 no bias found, 1 biased or broken, 2 bad input or a question."""


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "shuffle",
        help="test a shuffle, a draw, or a log of shuffles, for bias",
        description=_DESCRIPTION,
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.set_defaults(run=run)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("shuffle", nargs="?", metavar="NAME|FILE", help="the shuffle to run")
    source.add_argument(
        "--log", nargs="?", const="-", metavar="FILE", help="a log of shuffles or deals"
    )
    add_reading_options(parser)
    add = parser.add_argument
    add("--reading", metavar="TEXT", help="how to read a log, as in 'field=deck; cards=52'")
    add("--encoding", metavar="NAME", help="a log's encoding, such as cp1250, if it is no UTF")
    add("--trials", metavar="N", help=f"up to {limits.MAX_TRIALS:,} (default {limits.TRIALS:,})")
    add("--seed", metavar="N", help=f"the same seed gives the same run (default {limits.SEED})")
    add("--heatmap", metavar="OUT", help="write a heatmap to OUT.png, .svg or .csv")
    add(
        "--of", choices=("position", "neighbours", "pairwise"), default="position", help="which one"
    )
    add("--palette", choices=("grey", "over-under"), default="grey", help="its colours")
    add("--details", action="store_true", help="add each test, and the puzzle's ruling")
    add("--json", action="store_true", help="print the whole report as JSON")


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--call", metavar="CODE", help="a line that runs the code, given deck, rng and seed")
    add("--gives", choices=get_args(Gives), help="what the call gives (default: worked out)")
    add("--expect", metavar="OUTCOMES", help="what one draw should give, as 'sword*2, gem' or 1-6")
    add("--deck", metavar="CARDS", help="the cards in their starting order, as in A,K,Q,J")
    usual = f"the code's own, or {limits.CARDS}"
    add("--cards", metavar="N", help=f"2 to {limits.MAX_CARDS} (default: {usual})")


def reading_options(arguments: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in ("call", "gives", "expect", "deck")}


def run(arguments: argparse.Namespace) -> int:
    from parlour.cli.findings import report_lines

    picture_format = _picture_format(arguments.heatmap) if arguments.heatmap is not None else None
    for option in ("call", "gives", "expect"):
        if arguments.log is not None and getattr(arguments, option) is not None:
            raise InputError(f"--{option} is for code, and does not apply to a log")
    for option in ("reading", "encoding"):
        if arguments.log is None and getattr(arguments, option) is not None:
            raise InputError(f"--{option} is for a log; code is read by its --call")
    report = _run_code(arguments) if arguments.log is None else _read_log(arguments)
    for text in report.notes:
        note(text)
    if picture_format:
        write_file(
            arguments.heatmap, report.export(picture_format, arguments.of, arguments.palette)
        )
    if arguments.json:
        print(report.export("json").decode(), end="")
    else:
        print("\n".join(report_lines(report, arguments.details)))
    if question := report.question:
        raise question
    return int(report.verdict != "no-bias-found")


def named(name: str | None) -> str | bytes | Path:
    if name is None or name == "-":
        return read_input(name, 4 * limits.MAX_SOURCE)
    is_file = bool(Path(name).suffix) or "/" in name or Path(name).is_file()
    return Path(name) if is_file and not gallery.is_classic(name) else gallery.source_of(name)


def _run_code(arguments: argparse.Namespace) -> "Report":
    """What the code prints goes to standard error."""
    from parlour.shuffle.code import LoadedCode
    from parlour.shuffle.loading import load
    from parlour.shuffle.run import Run

    trials = limits.trial_count(_or(arguments.trials, limits.TRIALS))
    seed, cards = _or(arguments.seed, limits.SEED), _or(arguments.cards, limits.CARDS)
    name = arguments.shuffle
    with (
        redirect_stdout(sys.stderr),
        closing(load(named(name), cards, seed, **reading_options(arguments))) as source,
    ):
        report = _watched(Run(LoadedCode(source), trials, seed))
    return report if name in (None, "-") else replace(report, name=Path(name).name)


def _watched(run: "Run") -> "Report":
    """A large deck's proof takes a while, so a terminal gets the sample's verdict meanwhile."""
    due = None
    try:
        with _status_line() as show:
            for _ in run.steps():
                if run.report is None:
                    show(f"{run.tally.trials if run.tally else 0:,} of {run.trials:,} trials")
                elif due is None:
                    due = monotonic() + _PATIENCE_SECONDS if sys.stderr.isatty() else inf
                elif monotonic() > due:
                    note(f"So far: {run.report.sentence}")
                    show("Proving; Ctrl-C skips that")
                    due = inf
    except KeyboardInterrupt:
        if run.report is None:
            raise
    assert run.report is not None
    return run.report


def _or(given: Any, default: int) -> Any:
    return default if given is None else given


def _read_log(arguments: argparse.Namespace) -> "Report":
    from parlour.shuffle.logs.pieces import pieces_of
    from parlour.shuffle.logs.reader import LogReader, check_size
    from parlour.shuffle.logs.reading import LogReading
    from parlour.shuffle.report.verdict import report_on_log

    if arguments.trials is not None or arguments.seed is not None:
        raise InputError("--trials and --seed do not apply to a log, which is read whole")
    reading = LogReading.of(arguments.reading)
    if arguments.cards is not None:
        reading = reading._replace(cards=limits.card_count(arguments.cards))
    reader, name = LogReader(arguments.deck, reading, arguments.encoding), None
    with open_input(arguments.log) as stream, _status_line() as show:
        if arguments.log != "-":
            check_size(Path(arguments.log).stat().st_size)
            name = Path(arguments.log).name
        for size in reader.pull(pieces_of(stream).data):
            show(f"{size / 2**20:.0f} MB read")
    return report_on_log(*reader.finish(), name)


@contextmanager
def _status_line() -> Iterator[Callable[[str], None]]:
    """Progress on one line of a terminal, rubbed out at the end."""

    def show(text: str) -> None:
        if sys.stderr.isatty():
            print(f"{text:<40}", end="\r", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        show("")


def _picture_format(path: str) -> str:
    suffix = Path(path).suffix.lower().removeprefix(".")
    if suffix not in ("png", "svg", "csv"):
        raise InputError(f"the heatmap's file must end in .png, .svg or .csv; found {quoted(path)}")
    if not Path(path).parent.is_dir():
        raise InputError(f"cannot write {path}: there is no such folder")
    return suffix
