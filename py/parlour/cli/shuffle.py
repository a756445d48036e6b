"""`parlour shuffle`: test a shuffle, or a log of shuffles."""

import argparse
import shlex
import sys
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, redirect_stdout, suppress
from dataclasses import replace
from math import inf
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

from parlour.cli.streams import Commands, note, open_input, read_input, write_file
from parlour.errors import InputError, harmless
from parlour.shuffle import gallery, limits
from parlour.shuffle.sampling.orders import shown
from parlour.text import quoted

if TYPE_CHECKING:
    from parlour.shuffle.languages.protocol import Source
    from parlour.shuffle.report.verdict import Report
    from parlour.shuffle.sampling.battery import Outcome

_WIDTH = 100
_PATIENCE_SECONDS = 2
_DESCRIPTION = """\
Test a shuffle for bias: a built-in one, a Python, JavaScript or TypeScript file as it stands, or a
log of shuffles from any language. The answer states the call that ran the code; --call changes it.
A file runs like any script of yours, with no sandbox, so only give it code that you trust."""
_EPILOG = f"""\
built-in shuffles:
{textwrap.indent(textwrap.fill(", ".join(gallery.GALLERY), 90, break_on_hyphens=False), "  ")}
  (riffle-K is K riffles)

examples:
  parlour shuffle naive-swap --heatmap naive.png
  parlour shuffle my_shuffle.py --cards 10 --trials 100000
  parlour shuffle game.py --call 'p = Pack(); p.shuffle(); p.cards'
  ./deal --times 10000 | parlour shuffle --log -

Exit status: 0 no bias found, 1 biased or broken, 2 bad input."""


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "shuffle",
        help="test a shuffle, or a log of shuffles, for bias",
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
    add = parser.add_argument
    add("--call", metavar="CODE", help="a line that runs the shuffle, given deck, rng and seed")
    add("--reading", metavar="TEXT", help="how to read a log, as in 'field=deck; cards=52'")
    add("--cards", metavar="N", help=f"2 to {limits.MAX_CARDS} (default {limits.CARDS})")
    add("--trials", metavar="N", help=f"up to {limits.MAX_TRIALS:,} (default {limits.TRIALS:,})")
    add("--seed", metavar="N", help=f"the same seed gives the same run (default {limits.SEED})")
    add("--deck", metavar="CARDS", help="the cards in their starting order, as in A,K,Q,J")
    add("--heatmap", metavar="OUT", help="write a heatmap to OUT.png, .svg or .csv")
    add(
        "--of", choices=("position", "neighbours", "pairwise"), default="position", help="which one"
    )
    add("--palette", choices=("grey", "over-under"), default="grey", help="its colours")
    add("--json", action="store_true", help="print the whole report as JSON")


def run(arguments: argparse.Namespace) -> int:
    picture_format = _picture_format(arguments.heatmap) if arguments.heatmap is not None else None
    if arguments.log is not None and arguments.call is not None:
        raise InputError("--call is for code, and does not apply to a log")
    if arguments.log is None and arguments.reading is not None:
        raise InputError("--reading is for a log; code is read by its --call")
    report = _run_code(arguments) if arguments.log is None else _read_log(arguments)
    for text in report.notes:
        note(text)
    if picture_format:
        write_file(
            arguments.heatmap, report.export(picture_format, arguments.of, arguments.palette)
        )
    print(report.export("json").decode() if arguments.json else _text(report), end="")
    return int(report.verdict != "no-bias-found")


@contextmanager
def loaded(
    name: str | None,
    cards: int,
    seed: int = limits.SEED,
    call: str | None = None,
    deck: str | None = None,
) -> Iterator["Source"]:
    """A built-in, a file or standard input. Meanwhile what it prints goes to standard error."""
    from parlour.shuffle.loading import load

    with (
        redirect_stdout(sys.stderr),
        closing(load(named(name), cards, seed, call=call, deck=deck)) as source,
    ):
        yield source


def named(name: str | None) -> str | bytes | Path:
    if name is None or name == "-":
        return read_input(name, 4 * limits.MAX_SOURCE)
    is_file = bool(Path(name).suffix) or "/" in name or Path(name).is_file()
    return Path(name) if is_file and not gallery.is_classic(name) else gallery.source_of(name)


def _run_code(arguments: argparse.Namespace) -> "Report":
    from parlour.shuffle.lab import sampled

    trials = limits.trial_count(_or(arguments.trials, limits.TRIALS))
    seed, cards = _or(arguments.seed, limits.SEED), _or(arguments.cards, limits.CARDS)
    with (
        loaded(arguments.shuffle, cards, seed, arguments.call, arguments.deck) as source,
        _status_line() as show,
    ):
        report = sampled(
            source, trials, seed, lambda run: show(f"{run.tally.trials:,} of {trials:,} shuffles")
        )
        report = _examined(report, source, show)
    name = arguments.shuffle
    return report if name in (None, "-") else replace(report, name=Path(name).name)


def _examined(report: "Report", source: "Source", show: Callable[[str], None]) -> "Report":
    """A large deck's proof takes a while, so a terminal gets the sample's verdict meanwhile."""
    from parlour.shuffle.lab import examining

    due = monotonic() + _PATIENCE_SECONDS if sys.stderr.isatty() else inf
    with suppress(KeyboardInterrupt):
        for so_far in examining(report, source):
            report = so_far
            if monotonic() > due:
                note(f"So far: {report.sentence}")
                show("Proving; Ctrl-C skips that")
                due = inf
    return report


def _or(given: Any, default: int) -> Any:
    return default if given is None else given


def _read_log(arguments: argparse.Namespace) -> "Report":
    from parlour.shuffle.logs.pieces import pieces_of
    from parlour.shuffle.logs.reader import LogReader, check_size
    from parlour.shuffle.logs.reading import LogReading

    if arguments.trials is not None or arguments.seed is not None:
        raise InputError("--trials and --seed do not apply to a log, which is read whole")
    reading = LogReading.of(arguments.reading)
    if arguments.cards is not None:
        reading = reading._replace(cards=limits.card_count(arguments.cards))
    reader, name = LogReader(arguments.deck, reading), None
    with open_input(arguments.log) as stream, _status_line() as show:
        if arguments.log != "-":
            check_size(Path(arguments.log).stat().st_size)
            name = Path(arguments.log).name
        for size in reader.pull(pieces_of(stream).data):
            show(f"{size / 2**20:.0f} MB read")
    return reader.finish().report(name)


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


def _text(report: "Report") -> str:
    flag = report.log_reading and f"That is --reading {shlex.quote(report.log_reading)}."
    lines = [report.sentence, " ".join(filter(None, [report.reading, flag]))]
    lines += map(_wrapped, report.details)
    if report.broken:
        lines.append(f"The result was: {' '.join(map(shown, report.broken.result)) or 'empty'}")
    lines += repair_lines(report.fault, report.diff, report.name)
    if report.proof and report.proof["sentence"] != report.sentence:
        lines += ["", _wrapped(report.proof["sentence"])]
    lines += assumption_lines(report.assumptions)
    if report.tests:
        lines += ["", f"{'Test':<25}{'p (Holm)':<16}Looks for", *map(_test_line, report.tests)]
    if report.ruling:
        lines += ["", "For the puzzle only, and apart from fairness:", report.ruling["sentence"]]
    return "\n".join(lines) + "\n"


def repair_lines(
    fault: Mapping[str, Any] | None, diff: Sequence[str], name: str | None
) -> list[str]:
    lines = ["", _wrapped(f"Line {fault['line']}: {fault['reason']}")] if fault else []
    if diff:
        lines += ["", "This fix is proved uniform:", f"--- {name or '-'}", f"+++ {name or '-'}"]
    return [*lines, *map(harmless, diff)]


def assumption_lines(assumptions: Sequence[str]) -> list[str]:
    items = [_wrapped(f"- {text}") for text in assumptions]
    return ["", "The proof assumes:", *items] if items else []


def _wrapped(text: str) -> str:
    return textwrap.fill(text, _WIDTH, subsequent_indent="  " if text.startswith("- ") else "")


def _test_line(test: "Outcome") -> str:
    if test.p is None:
        return f"{test.name:<25}{test.p_text:<16}({test.finding})"
    return f"{test.name:<25}{test.p_text:<9}{'FAILS' if test.failed else '':<7}{test.looks_for}"
