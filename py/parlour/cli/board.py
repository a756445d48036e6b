"""`parlour rotate`, and the other jobs on the star under `parlour board`."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain

from parlour.board import (
    SEATS,
    TRANSFORMS,
    Board,
    Reading,
    Transform,
    canonical,
    canonical_lines,
    compare,
    coordinates,
    read,
    svg,
    symmetries,
    transform_lines,
    view_from,
    write,
)
from parlour.board.geometry import USUAL_SIZE, checked_size
from parlour.board.presets import PRESETS, preset
from parlour.board.reading import MAX_BYTES
from parlour.board.seats import likely_players
from parlour.board.symmetry import GROUPS, describe_symmetries
from parlour.board.tables import LANGUAGES, tables
from parlour.board.turns import typed_turns
from parlour.board.writing import FORMATS
from parlour.cli.streams import Commands, note, open_input, read_input
from parlour.errors import InputError
from parlour.text import quoted, sniff_encoding

Arguments = argparse.Namespace

_BLOCK = 1 << 16
_OPTIONS: dict[str, dict[str, object]] = {
    "--mirror": {"action": "store_true", "help": "mirror left to right first"},
    "--format": {"choices": (*FORMATS, "svg"), "help": "how to write the board (default: star)"},
    "--lines": {
        "action": "store_true",
        "help": "read a position from each line and write one for each, as a stream "
        "(automatic for several lines of 121 symbols)",
    },
    "--group": {
        "choices": tuple(GROUPS),
        "default": "all",
        "help": "all 12 transforms (default), the 6 turns, or the left-right mirror only",
    },
    "--json": {"action": "store_true", "help": "write JSON"},
    "--size": {"default": USUAL_SIZE, "help": "rows in one point, 1 to 30 (default: 4)"},
    "--seed": {"default": 1, "help": "for the random position (default: 1)"},
    "--language": {"choices": LANGUAGES, "default": "json", "help": "default: json"},
    "--turns": {"help": "only the transform with this many turns, rather than all 12"},
    "--relabel": {
        "action": "store_true",
        "help": "rename the players to match, taking each to sit where most of its pegs are",
    },
    "--players": {
        "metavar": "'SEAT=SYMBOL ...'",
        "help": "relabel, with the players seated like this: 'bottom=R top=G'",
    },
}


def register(commands: Commands) -> None:
    rotate = _add(commands, "rotate", _rotate, "1 board.txt", "--mirror --format --lines")
    rotate.add_argument("turns", metavar="TURNS", help="any integer; negative is anticlockwise")
    _add_file(rotate)

    about = "Compare, canonicalise and tabulate Chinese-checkers positions."
    board = commands.add_parser("board", help=_as_help(about), description=about)
    jobs = board.add_subparsers(title="jobs", metavar="JOB", required=True)
    _add_file(_add(jobs, "canonical", _canonical, "games.txt --lines", "--group --format --lines"))
    _add_file(_add(jobs, "symmetries", _symmetries, "board.txt", "--json"))
    pair = _add(jobs, "compare", _compare, "before.txt after.txt", "--group --json")
    pair.add_argument("first", metavar="FIRST", help="a position, or - for standard input")
    pair.add_argument("second", metavar="SECOND", help="the position to reach")
    view = _add(jobs, "view", _view, "top board.txt --relabel", "--relabel --players --format")
    view.add_argument("seat", metavar="SEAT", choices=SEATS, help=", ".join(SEATS))
    _add_file(view)
    _add(jobs, "table", _table, "--turns 1", "--turns --mirror --size --language")
    new = _add(jobs, "new", _new, "random --seed 7", "--size --seed --format")
    new.add_argument("preset", choices=PRESETS, help="a number is the opening for so many players")


def _add(
    commands: Commands, name: str, run: Callable[[Arguments], int], example: str, options: str
) -> argparse.ArgumentParser:
    about = _ABOUT[name]
    parser = commands.add_parser(name, help=_as_help(about), description=about)
    parser.epilog = f"Example: {parser.prog} {example}"
    for option in options.split():
        parser.add_argument(option, **_OPTIONS[option])  # type: ignore[arg-type]
    parser.set_defaults(run=run)
    return parser


_ABOUT = {
    "rotate": "Turn a Chinese-checkers board by TURNS × 60° clockwise.",
    "canonical": "Write the image that sorts first, which is the same for equivalent positions.",
    "symmetries": "Name a position's own symmetries, and say which of its 12 images are equal.",
    "compare": "Find the transform from one position to another, or the nearest one.",
    "view": "Turn the board so that a seat is at the bottom.",
    "table": "Write transforms as tables of hole indices and directions.",
    "new": "Write an empty board, an opening or a random position.",
}


def _as_help(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:-1]


def _add_file(parser: argparse.ArgumentParser) -> None:
    # With nargs="?", argparse before 3.13 would not find a FILE that comes after an option.
    about = "a position, in any usual form (default: standard input)"
    parser.add_argument("file", metavar="[FILE]", help=about).required = False


def _rotate(arguments: Arguments) -> int:
    transform = Transform(typed_turns(arguments.turns), arguments.mirror)
    return _convert(
        arguments,
        lambda board: board.transform(transform),
        partial(transform_lines, transform=transform),
    )


def _canonical(arguments: Arguments) -> int:
    def least(board: Board) -> Board:
        image, transform = canonical(board, arguments.group)
        note(f"To get the canonical form: {transform}.")
        return image

    return _convert(arguments, least, partial(canonical_lines, group=arguments.group))


def _convert(
    arguments: Arguments,
    one: Callable[[Board], Board],
    many: Callable[[Iterable[bytes]], Iterator[bytes]],
) -> int:
    with open_input(arguments.file) as stream:
        start = b"" if arguments.lines else stream.read(MAX_BYTES + 1)
        if not arguments.lines and (reading := _one_board(start)):
            return _show(one(_noted(reading)), arguments)
        if arguments.format not in (None, "line"):
            raise InputError(f"a stream has a position a line, so it cannot be {arguments.format}")
        rest = iter(partial(getattr(stream, "read1", stream.read), _BLOCK), b"")
        sys.stdout.buffer.writelines(many(chain([start], rest)))
    return 0


def _one_board(start: bytes) -> Reading | None:
    """None if this is rather the start of a file with a usual position on each line."""
    try:
        return read(start)
    except InputError:
        head = start[:_BLOCK]
        lines = head.decode(sniff_encoding(head), errors="ignore").splitlines()
        first = [line for line in lines if line.strip()][:2]
        if len(first) == 2 and _is_usual_position(first[0]) and len(first[1]) > 100:
            return None
        raise


def _is_usual_position(line: str) -> bool:
    try:
        return read(line).board.size == USUAL_SIZE
    except InputError:
        return False


def _symmetries(arguments: Arguments) -> int:
    board = _board(arguments.file)
    images = [board.transform(transform) for transform in TRANSFORMS]
    if arguments.json:
        own = [_fields(transform) for transform in symmetries(board)]
        listed = [
            {**_fields(transform), "same_as": images.index(image), "line": write(image, "line")}
            for transform, image in zip(TRANSFORMS, images, strict=True)
        ]
        print(json.dumps({"symmetries": own, "images": listed}, ensure_ascii=False))
        return 0
    print(describe_symmetries(board))
    for transform, image in zip(TRANSFORMS, images, strict=True):
        first = TRANSFORMS[images.index(image)]
        command = f"rotate {transform.turns}{' --mirror' if transform.mirror else ''}"
        same = "" if first == transform else f"same as: {first}"
        print(f"{command:19}{transform!s:33}{same}".rstrip())
    return 0


def _compare(arguments: Arguments) -> int:
    first, second = _named_board(arguments.first), _named_board(arguments.second)
    result = compare(first, second, arguments.group)
    moved, holes = first.transform(result.transform), coordinates(first.size)
    differences = [
        {"hole": i, "coordinates": holes[i], "first": moved.cells[i], "second": second.cells[i]}
        for i in result.differences
    ]
    if arguments.json:
        answer = {
            "match": not differences,
            "transform": _fields(result.transform),
            "ties": [_fields(transform) for transform in result.ties],
            "differences": differences,
        }
        print(json.dumps(answer, ensure_ascii=False))
        return 0
    print(result)
    for difference in differences:
        print("hole {hole} {coordinates}: {first} against {second}".format_map(difference))
    return 0


def _view(arguments: Arguments) -> int:
    board = _board(arguments.file)
    players = None
    if arguments.players is not None:
        players = _seated(arguments.players)
    elif arguments.relabel:
        players = likely_players(board)
        seating = " ".join(f"{seat}={symbol}" for seat, symbol in players.items()) or "nobody"
        note(f"Assumed the seating {seating}; use --players if that is wrong.")
    return _show(view_from(board, arguments.seat, players), arguments)


def _seated(text: str) -> dict[str, str]:
    players: dict[str, str] = {}
    for word in text.split():
        seat, equals, symbol = word.partition("=")
        if not equals or "=" in symbol[1:] or seat in players:
            raise InputError(
                f"--players takes each seat once, as in 'bottom=R top=G'; found {quoted(word)}"
            )
        players[seat] = symbol
    return players


def _table(arguments: Arguments) -> int:
    chosen = TRANSFORMS
    if arguments.turns is not None or arguments.mirror:
        chosen = (Transform(typed_turns(arguments.turns or "0"), arguments.mirror),)
    print(tables(chosen, checked_size(arguments.size), arguments.language))
    return 0


def _new(arguments: Arguments) -> int:
    return _show(preset(arguments.preset, arguments.size, arguments.seed), arguments)


def _board(path: str | None) -> Board:
    return _noted(read(read_input(path, MAX_BYTES)))


def _named_board(path: str) -> Board:
    """With two files, an error has to say which."""
    data = read_input(path, MAX_BYTES)
    try:
        return _noted(read(data))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _noted(reading: Reading) -> Board:
    for sentence in reading.notes:
        note(sentence)
    return reading.board


def _show(board: Board, arguments: Arguments) -> int:
    print(svg(board) if arguments.format == "svg" else write(board, arguments.format or "star"))
    return 0


def _fields(transform: Transform) -> dict[str, object]:
    return {"name": str(transform), "mirror": transform.mirror, "turns": transform.turns}
