"""`parlour score`, `counter`, `match`, `evolve`, `equilibrium` and `classics`."""

import argparse
import json
from collections.abc import Callable

from parlour._steps import finish
from parlour.cli.streams import Commands, note, read_input, write_file
from parlour.errors import InputError
from parlour.text import counted, folded, quoted
from parlour.tournament import Entries, Reading, classics, read_entries, report, sentences
from parlour.tournament.charts import evolution_chart, evolution_svg
from parlour.tournament.entries.source import MAX_BYTES
from parlour.tournament.entries.spelling import spelling_of
from parlour.tournament.evolution import GENERATIONS, evolving
from parlour.tournament.game import GAMES, Game
from parlour.tournament.match import replay
from parlour.tournament.mix import find_mix, in_use
from parlour.tournament.named import classic_called, with_house
from parlour.tournament.newcomer import find_newcomers
from parlour.tournament.referee import Referee
from parlour.tournament.results import ranked, totals
from parlour.tournament.rules import Rules, checked_rules
from parlour.tournament.strategy import check_size, checked

_INPUT = """\
A strategy is letters: the opening move, then a reply to each last round, own move
first (rrpsrpsrps, ccdcd). It can also be five chances (1 1 1/3 1 1/3), or up to
ten states (c01c02d02). FILE may be a plain list, "name: strategy" lines, JSON, CSV,
TSV, a Markdown table, an .xlsx workbook, or any text or .eml file with hand-ins."""
_GAME = f'{", ".join(GAMES)}, or a table such as "stag,hare: 4 0; 3 2" (default: rps)'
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
        _add_rules(parser, may_play_itself=run in (_score, _counter))
        _add_input(parser)
        if run is not _score:
            parser.add_argument("--json", action="store_true", help="give the whole answer as JSON")
        return parser

    scoring = command(
        "score", _score, "score a tournament of a repeated game", "responses.csv --format table"
    )
    scoring.add_argument(
        "--format",
        choices=("scores", "table", "csv", "json"),
        default="scores",
        help="scores in input order (the default), or the standings",
    )
    command("counter", _counter, "find the best possible newcomer to a field", "responses.csv")
    command("match", _match, "show one match round by round", "rrpsrpsrps rpppsprrpr")
    population = command(
        "evolve", _evolve, "let the entrants' shares of a population evolve", "responses.csv"
    )
    population.add_argument("--generations", default=GENERATIONS, metavar="N", help="default: 100")
    population.add_argument("--chart", metavar="OUT.svg", help="draw the shares")
    command("equilibrium", _equilibrium, "find a mix that no entrant beats", "responses.csv")
    listing = commands.add_parser("classics", help="list a game's named strategies")
    listing.add_argument("--game", default="rps", help=_GAME)
    listing.set_defaults(run=_classics)


def _add_rules(parser: argparse.ArgumentParser, *, may_play_itself: bool) -> None:
    add = parser.add_argument_group("the rules").add_argument
    add("--game", default="rps", help=_GAME)
    add("--rounds", metavar="N", help="rounds in a match, up to 1e9 (default: 7)")
    add("--continuation", metavar="CHANCE", help="instead, the chance that a match goes on")
    add("--noise", default="0", metavar="CHANCE", help="of a mistake in each move: 0.05 or 5%%")
    parser.set_defaults(self_play=False)
    if may_play_itself:
        add("--self-play", action="store_true", help="each entrant also plays itself")


def _rules(given: argparse.Namespace) -> Rules:
    return checked_rules(given.game, given.rounds, given.noise, given.continuation, given.self_play)


def _add_input(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="default: standard input")
    add = parser.add_argument_group("who plays").add_argument
    add("--house", action="append", default=[], metavar="NAME", help="add this classic, or all")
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


def _entries(
    arguments: argparse.Namespace, game: Game, *, fewest: int = 2, list_left_out: bool = True
) -> Entries:
    entries = read_entries(
        read_input(arguments.file, MAX_BYTES),
        game=game,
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
    entries.strategies[:], entries.names[:] = with_house(*entries[:2], arguments.house, game)
    check_size(len(entries.strategies), fewest)
    for text in entries.notes:
        note(text)
    for each in entries.left_out if list_left_out else ():
        note(f"Left out: {each}")
    return entries


def _score(arguments: argparse.Namespace) -> int:
    rules = _rules(arguments)
    entries = _entries(arguments, rules.game, list_left_out=arguments.format != "table")
    if arguments.format == "scores":
        print(report.line_of_scores(totals(entries.strategies, rules)), end="")
        return 0
    ranking = finish(ranked(entries.strategies, entries.names, rules))
    print(finish(report.written(arguments.format, ranking, entries.left_out)), end="")
    return 0


def _classics(arguments: argparse.Namespace) -> int:
    print(report.table(("Name", "Strategy", "Source"), classics(arguments.game)), end="")
    return 0


def _counter(arguments: argparse.Namespace) -> int:
    rules = _rules(arguments)
    field = _entries(arguments, rules.game, fewest=1).strategies
    points, strategies = finish(find_newcomers(field, Referee(rules), rules.self_play))
    if arguments.json:
        print(json.dumps({"points": points, "count": len(strategies), "strategies": strategies}))
        return 0
    reach = counted(len(strategies), "strategy does", "strategies do")
    who = "newcomer in letters" if len(rules.game.moves) == 2 else "newcomer"
    scored = sentences.amount(points, not rules.is_certain(*field))
    print(f"The best {who} scores {scored}; {reach}.")
    print(*strategies[:_LISTED_NEWCOMERS], sep="\n")
    if len(strategies) > _LISTED_NEWCOMERS:
        note(f"These are the first {_LISTED_NEWCOMERS}; --json lists them all.")
    return 0


def _match(arguments: argparse.Namespace) -> int:
    wanted, rules = (arguments.first, arguments.second), _rules(arguments)
    game, entries = rules.game, Entries([], [], [])
    is_known = (spelling_of(game).is_attempt(w) or classic_called(w, game) for w in wanted)
    if arguments.file or not all(is_known):
        entries = _entries(arguments, game, fewest=0)
    (first, mine), (second, theirs) = (_side(each, entries, game) for each in wanted)
    match = replay(mine, theirs, Referee(rules))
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


def _side(wanted: str, entries: Entries, game: Game) -> tuple[str, str]:
    """The name and strategy of the entrant or classic that is meant, or else this strategy."""
    places = range(len(entries.names))
    found = [i for i in places if folded(entries.names[i]) == folded(wanted)]
    found = found or [i for i in places if str(i + 1) == wanted]
    if len(found) == 1:
        return sentences.label(entries.names, found[0]), entries.strategies[found[0]]
    if not found and (classic := classic_called(wanted, game)):
        return classic.name, classic.strategy
    if found or not spelling_of(game).is_attempt(wanted):
        who = "more than one entrant" if found else "no entrant"
        raise InputError(f"{who} is called {quoted(wanted)}; give a number from 1, or a strategy")
    strategy = checked(spelling_of(game).entry(0, "", wanted).strategy or wanted, game)
    return strategy, strategy


def _evolve(arguments: argparse.Namespace) -> int:
    rules = _rules(arguments)
    strategies, names, _ = _entries(arguments, rules.game)
    history = finish(evolving(strategies, Referee(rules), arguments.generations))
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
    rules = _rules(arguments)
    strategies, names, _ = _entries(arguments, rules.game)
    mix = finish(find_mix(strategies, Referee(rules)))
    if arguments.json:
        print(json.dumps({"names": names, "strategies": strategies, "shares": list(map(str, mix))}))
        return 0
    used, is_exact = in_use(mix), rules.is_certain(*strategies)
    rows = (
        [sentences.label(names, i), sentences.percent(float(mix[i])), str(mix[i]) * is_exact]
        for i in used
    )
    print(sentences.mixed(used, names, rules.game))
    print(report.table(("Name", "Share", "Exactly"), rows), end="")
    return 0
