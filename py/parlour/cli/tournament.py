"""`parlour score` and `parlour counter`."""

import argparse
import json

from parlour._steps import finish
from parlour.cli.streams import Commands, note, read_input
from parlour.text import counted
from parlour.tournament import Entries, best_newcomers, read_entries, report, score
from parlour.tournament.entries.source import MAX_BYTES
from parlour.tournament.noise import checked_noise
from parlour.tournament.results import Ranking, records
from parlour.tournament.strategy import ROUNDS, checked_field, checked_rounds

_INPUT = """\
A strategy is ten letters from r, p and s: the opening move, then the replies to
RvR RvP RvS PvR PvP PvS SvR SvP SvS, own sign first. FILE may be a plain list,
"name: strategy" lines, JSON, CSV, TSV, a Markdown table or an .xlsx workbook."""
_LISTED_NEWCOMERS = 10


def register(commands: Commands) -> None:
    scoring = _command(
        commands,
        "score",
        "score a rock-paper-scissors championship",
        "echo rrpsrpsrps rpppsprrpr ssssssssss | parlour score\n"
        "  parlour score responses.csv --format table",
    )
    scoring.add_argument(
        "--format",
        choices=("scores", "table", "csv", "json"),
        default="scores",
        help="scores in input order (the default), or the standings",
    )
    scoring.add_argument(
        "--noise",
        default="0",
        metavar="CHANCE",
        help="chance that a move is a mistake, as 0.05 or 5%%; gives expected scores",
    )
    scoring.set_defaults(run=_score)
    countering = _command(
        commands,
        "counter",
        "find the best possible newcomer to a field",
        "parlour counter responses.csv --json",
    )
    countering.add_argument("--json", action="store_true", help="list every best strategy, as JSON")
    countering.set_defaults(run=_counter)


def _command(commands: Commands, name: str, purpose: str, example: str) -> argparse.ArgumentParser:
    parser = commands.add_parser(
        name,
        help=purpose,
        description=f"{purpose.capitalize()}.\n\n{_INPUT}",
        epilog=f"example:\n  {example}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help="default: standard input")
    parser.add_argument(
        "--rounds", default=ROUNDS, metavar="N", help="rounds in a match, up to 1e9 (default: 7)"
    )
    reading = parser.add_argument_group("when the input is not understood as it should be")
    reading.add_argument("--strategy-column", metavar="COLUMN", help="a heading or a number from 1")
    reading.add_argument("--name-column", metavar="COLUMN", help="the same, or 0 for no names")
    reading.add_argument("--sheet", metavar="TITLE", help="the sheet of a workbook")
    reading.add_argument("--encoding", metavar="NAME", help="such as cp1251, gbk or shift_jis")
    return parser


def _entries(arguments: argparse.Namespace) -> Entries:
    entries = read_entries(
        read_input(arguments.file, MAX_BYTES),
        strategy_column=arguments.strategy_column,
        name_column=arguments.name_column,
        sheet=arguments.sheet,
        encoding=arguments.encoding,
    )
    for text in entries.notes:
        note(text)
    return entries


def _score(arguments: argparse.Namespace) -> int:
    rounds, noise = checked_rounds(arguments.rounds), checked_noise(arguments.noise)
    entries = _entries(arguments)
    if arguments.format == "scores" and not noise:
        print(" ".join(map(str, score(entries.strategies, rounds))))
        return 0
    field = checked_field(entries.strategies)
    ranking = Ranking(field, entries.names, finish(records(field, rounds, noise)))
    print(finish(report.written(arguments.format, ranking, rounds, noise)), end="")
    return 0


def _counter(arguments: argparse.Namespace) -> int:
    rounds = checked_rounds(arguments.rounds)
    points, strategies = best_newcomers(_entries(arguments).strategies, rounds)
    if arguments.json:
        print(json.dumps({"points": points, "count": len(strategies), "strategies": strategies}))
        return 0
    reach = counted(len(strategies), "strategy does", "strategies do")
    print(f"The best newcomer scores {counted(points, 'point')}; {reach}.")
    print(*strategies[:_LISTED_NEWCOMERS], sep="\n")
    if len(strategies) > _LISTED_NEWCOMERS:
        note(f"These are the first {_LISTED_NEWCOMERS}; --json lists them all.")
    return 0
