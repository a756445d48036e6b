"""`parlour score`, `counter`, `match`, `evolve` and `equilibrium`."""

import argparse
import json
from collections.abc import Callable

from parlour._steps import finish
from parlour.cli.streams import Commands, note, read_input, write_file
from parlour.errors import InputError
from parlour.text import counted, folded, quoted
from parlour.tournament import (
    Entries,
    Reading,
    best_newcomers,
    equilibrium,
    evolve,
    play,
    read_entries,
    report,
    score,
    sentences,
)
from parlour.tournament.charts import evolution_chart, evolution_svg
from parlour.tournament.entries.source import MAX_BYTES
from parlour.tournament.entries.spelling import spelling_of
from parlour.tournament.evolution import GENERATIONS
from parlour.tournament.game import RPS
from parlour.tournament.mix import in_use
from parlour.tournament.results import ranked
from parlour.tournament.rules import ROUNDS, checked_rules
from parlour.tournament.strategy import checked_field

_INPUT = """\
A strategy is ten letters from r, p and s: the opening move, then the replies to
RvR RvP RvS PvR PvP PvS SvR SvP SvS, own sign first. FILE may be a plain list,
"name: strategy" lines, JSON, CSV, TSV, a Markdown table, an .xlsx workbook, or
any text or .eml file with hand-ins in it."""
_LISTED_NEWCOMERS = 10


def register(commands: Commands) -> None:
    def command(
        name: str, run: Callable[[argparse.Namespace], int], purpose: str, example: str
    ) -> argparse.ArgumentParser:
        parser = commands.add_parser(
            name,
            help=purpose,
            description=f"{purpose.capitalize()}.\n\n{_INPUT}",
            epilog=f"example:\n  parlour {name} {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        parser.set_defaults(run=run)
        for side in ("first", "second") if run is _match else ():
            parser.add_argument(
                side, metavar=side.upper(), help="a strategy, or a name or number in FILE"
            )
        _add_input(parser)
        if run is not _score:
            parser.add_argument("--json", action="store_true", help="give the whole answer as JSON")
        if run in (_score, _evolve):
            mistakes = "chance that a move is a mistake, as 0.05 or 5%%; gives expected scores"
            parser.add_argument("--noise", default="0", metavar="CHANCE", help=mistakes)
        return parser

    scoring = command(
        "score", _score, "score a rock-paper-scissors championship", "responses.csv --format table"
    )
    scoring.add_argument(
        "--format",
        choices=("scores", "table", "csv", "json"),
        default="scores",
        help="scores in input order (the default), or the standings",
    )
    command("counter", _counter, "find the best possible newcomer to a field", "responses.csv")
    command("match", _match, "show one match round by round", "rrpsrpsrps rpppsprrpr")
    evolving = command(
        "evolve", _evolve, "let the entrants' shares of a population evolve", "responses.csv"
    )
    evolving.add_argument("--generations", default=GENERATIONS, metavar="N", help="default: 100")
    evolving.add_argument("--chart", metavar="OUT.svg", help="draw the shares")
    command("equilibrium", _equilibrium, "find a mix that no entrant beats", "responses.csv")


def _add_input(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="default: standard input")
    parser.add_argument(
        "--rounds", default=ROUNDS, metavar="N", help="rounds in a match, up to 1e9 (default: 7)"
    )
    add = parser.add_argument_group("who plays").add_argument
    add("--keep", choices=("all", "latest"), help="of a pupil who seems to appear twice")
    add("--contest", action="append", metavar="NAME", help="only hand-ins for this contest play")
    add("--skip-bad", action="store_true", help="leave out bad rows and unfinished attempts")
    add("--leave-out", default="", metavar="LINES", help="leave out these lines, as in 5,12")
    add("--confirm", default="", metavar="LINES", help="let these lines play, though in doubt")
    add(
        "--late",
        action="append",
        default=[],
        metavar="ENTRY",
        help='add "NAME: STRATEGY" or a link',
    )
    add = parser.add_argument_group("when the input is not understood as it should be").add_argument
    add("--header", metavar="LINE", help="the line of the header or last title, or 0 for none")
    add(
        "--columns",
        metavar="PARTS",
        help="each column's part from the left, as in time,-,name,strategy; "
        "also email, id, class, status, and the moves opening, RvR ... SvS",
    )
    add("--strategy-column", metavar="COLUMN", help="a heading or a number from 1")
    add("--name-column", metavar="COLUMN", help="the same, or 0 for no names")
    add("--sheet", metavar="TITLE", help="the sheet of a workbook")
    add("--encoding", metavar="NAME", help="such as cp1251, gbk or shift_jis")


def _entries(arguments: argparse.Namespace, *, list_left_out: bool = True) -> Entries:
    entries = read_entries(
        read_input(arguments.file, MAX_BYTES),
        reading=Reading(arguments.header, arguments.columns),
        strategy_column=arguments.strategy_column,
        name_column=arguments.name_column,
        sheet=arguments.sheet,
        encoding=arguments.encoding,
        keep=arguments.keep,
        contest=arguments.contest,
        skip_bad=arguments.skip_bad,
        leave_out=arguments.leave_out.replace(",", " ").split(),
        confirm=arguments.confirm.replace(",", " ").split(),
        late="\n".join(arguments.late),
    )
    for text in entries.notes:
        note(text)
    for each in entries.left_out if list_left_out else ():
        note(f"Left out: {each}")
    return entries


def _score(arguments: argparse.Namespace) -> int:
    rules = checked_rules(rounds=arguments.rounds, noise=arguments.noise)
    rounds, noise = rules.rounds, rules.noise
    entries = _entries(arguments, list_left_out=arguments.format != "table")
    if arguments.format == "scores" and not noise:
        print(" ".join(map(str, score(entries.strategies, rounds))))
        return 0
    field = checked_field(entries.strategies)
    ranking = finish(ranked(field, entries.names, rules))
    print(finish(report.written(arguments.format, ranking, entries.left_out)), end="")
    return 0


def _counter(arguments: argparse.Namespace) -> int:
    rounds = checked_rules(rounds=arguments.rounds).rounds
    points, strategies = best_newcomers(_entries(arguments).strategies, rounds)
    if arguments.json:
        print(json.dumps({"points": points, "count": len(strategies), "strategies": strategies}))
        return 0
    reach = counted(len(strategies), "strategy does", "strategies do")
    print(f"The best newcomer scores {sentences.amount(points, False)}; {reach}.")
    print(*strategies[:_LISTED_NEWCOMERS], sep="\n")
    if len(strategies) > _LISTED_NEWCOMERS:
        note(f"These are the first {_LISTED_NEWCOMERS}; --json lists them all.")
    return 0


def _match(arguments: argparse.Namespace) -> int:
    wanted, rules = (arguments.first, arguments.second), checked_rules(rounds=arguments.rounds)
    needs_file = arguments.file or not all(map(spelling_of(RPS).is_attempt, wanted))
    entries = _entries(arguments) if needs_file else Entries([], [], [])
    (first, mine), (second, theirs) = (_side(each, entries) for each in wanted)
    match = play(mine, theirs, rules.rounds)
    if arguments.json:
        listed = [played._asdict() for played in match.rounds]
        print(json.dumps({"names": [first, second], **match._asdict(), "rounds": listed}))
        return 0
    rows = [
        [
            str(number),
            *(sentences.likeliest(played, side, rules.game) for side in (0, 1)),
            sentences.versus(*played.points),
        ]
        for number, played in enumerate(match.rounds, 1)
    ]
    print(sentences.outcome(match, (first, second), rules))
    print(report.table(("Round", first, second, "Points"), rows), end="")
    if repetition := sentences.repetition(match):
        print(repetition.replace("here", f"round {match.repeats_at}") + ".")
    return 0


def _side(wanted: str, entries: Entries) -> tuple[str, str]:
    """The name and strategy of the entrant with this name or number, or else these letters."""
    places = range(len(entries.names))
    found = [i for i in places if folded(entries.names[i]) == folded(wanted)]
    found = found or [i for i in places if str(i + 1) == wanted]
    if len(found) == 1:
        return sentences.label(entries.names, found[0]), entries.strategies[found[0]]
    if found or not spelling_of(RPS).is_attempt(wanted):
        who = "more than one entrant" if found else "no entrant"
        raise InputError(f"{who} is called {quoted(wanted)}; give a number from 1, or a strategy")
    strategy = spelling_of(RPS).entry(0, "", wanted).strategy or wanted
    return strategy, strategy


def _evolve(arguments: argparse.Namespace) -> int:
    rules = checked_rules(rounds=arguments.rounds, noise=arguments.noise)
    rounds, noise = rules.rounds, rules.noise
    strategies, names, _ = _entries(arguments)
    history = evolve(strategies, rounds, generations=arguments.generations, noise=noise)
    chart = evolution_chart(history, names)
    if arguments.chart:
        write_file(arguments.chart, evolution_svg(chart).encode())
    if arguments.json:
        print(json.dumps({"names": names, "strategies": strategies, "shares": history}))
        return 0
    rows = ([each["name"], each["share"], each["peak"]] for each in chart["entrants"])
    print(chart["sentence"])
    print(report.table(("Name", "Share", "Peak"), rows), end="")
    return 0


def _equilibrium(arguments: argparse.Namespace) -> int:
    rules = checked_rules(rounds=arguments.rounds)
    strategies, names, _ = _entries(arguments)
    mix = equilibrium(strategies, rules.rounds)
    if arguments.json:
        print(json.dumps({"names": names, "strategies": strategies, "shares": list(map(str, mix))}))
        return 0
    used = in_use(mix)
    rows = (
        [sentences.label(names, i), sentences.percent(float(mix[i])), str(mix[i])] for i in used
    )
    print(sentences.mixed(used, names, rules.game))
    print(report.table(("Name", "Share", "Exactly"), rows), end="")
    return 0
