"""`parlour rotate`, and the other jobs on the star under `parlour board`."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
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
    game_key,
    read,
    svg,
    symmetries,
    transform_lines,
    transform_moves,
    view_from,
    write,
)
from parlour.board.geometry import USUAL_SIZE, checked_size
from parlour.board.moves import read_moves
from parlour.board.presets import PRESETS, preset
from parlour.board.reading import MAX_BYTES, agreed, readings
from parlour.board.seats import facing, likely_players
from parlour.board.symmetry import GROUPS, describe_symmetries
from parlour.board.tables import tables
from parlour.board.turns import typed_turns
from parlour.board.writing import FORMATS
from parlour.cli.streams import Commands, note, open_input, read_input
from parlour.errors import InputError, Question
from parlour.text import codec_of, quoted

Arguments = argparse.Namespace

_BLOCK = 1 << 16
_OPTIONS: dict[str, dict[str, object]] = {
    "--mirror": {"action": "store_true", "help": "mirror left to right first"},
    "--format": {
        "choices": (*FORMATS, "svg", "same"),
        "help": "how to write the board; same keeps the input's own form (default: star)",
    },
    "--layout": {
        "help": "where the holes are, if that cannot be told: a form such as doubled or "
        "rhombus-main, or the axes of listed pieces and moves, such as q,r,s"
    },
    "--field": {"help": "in a stream, the key or column with the position, or columns as 2-122"},
    "--moves": {
        "help": "moves to turn too, such as '3-14-27', which are written after the board; "
        "in a stream, the field that holds them"
    },
    "--directions": {"help": "your program's order of the six, such as NW,NE,W,E,SW,SE"},
    "--to-move": {"required": True, "metavar": "SYMBOL", "help": "the player to move"},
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
    "--language": {
        "choices": ("json", "python", "javascript"),
        "help": "default: the first that applies",
    },
    "--turns": {"help": "only the transform with this many turns, rather than all 12"},
    "--relabel": {
        "action": "store_true",
        "help": "rename the players to match the view",
    },
    "--players": {
        "metavar": "'SEAT=SYMBOL ...'",
        "help": "who sits where, such as 'bottom=R top=G'",
    },
}


def register(commands: Commands) -> None:
    reads, streams = "--layout", "--format --lines --field --layout"
    _add_turns(_add(commands, "rotate", _rotate, "1 board.txt", f"--mirror --moves {streams}"))

    about = "Compare, canonicalise and tabulate Chinese-checkers positions."
    board = commands.add_parser("board", help=_as_help(about), description=about)
    jobs = board.add_subparsers(title="jobs", metavar="JOB", required=True)
    _add_file(_add(jobs, "canonical", _canonical, "games.txt --lines", f"--group {streams}"))
    _add_file(_add(jobs, "symmetries", _symmetries, "board.txt", f"--json {reads}"))
    example = "board.txt --players 'bottom=R top=G' --to-move R"
    _add_file(_add(jobs, "key", _key, example, f"--players --to-move --relabel {reads}"))
    _add_turns(
        _add(
            jobs, "code", _code, "0 --mirror board.txt", f"--mirror --language --directions {reads}"
        )
    )
    pair = _add(jobs, "compare", _compare, "before.txt after.txt", f"--group --json {reads}")
    pair.add_argument("first", metavar="FIRST", help="a position, or - for standard input")
    pair.add_argument("second", metavar="SECOND", help="the position to reach")
    view = _add(
        jobs, "view", _view, "top board.txt --relabel", f"--relabel --players --format {reads}"
    )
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
    "key": "Write a key for a transposition table, which respects seats and the side to move.",
    "code": "Write Python or JavaScript that transforms boards laid out like this one, and moves.",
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


def _add_turns(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("turns", metavar="TURNS", help="any integer; negative is anticlockwise")
    _add_file(parser)


def _rotate(arguments: Arguments) -> int:
    transform = Transform(typed_turns(arguments.turns), arguments.mirror)
    many = partial(transform_lines, transform=transform, moves=arguments.moves)
    return _convert(arguments, lambda _: transform, many)


def _canonical(arguments: Arguments) -> int:
    return _convert(
        arguments,
        lambda board: canonical(board, arguments.group)[1],
        partial(canonical_lines, group=arguments.group),
        "To get the canonical form: {}.",
    )


def _convert(
    arguments: Arguments,
    choose: Callable[[Board], Transform],
    many: Callable[..., Iterator[bytes]],
    remark: str = "",
) -> int:
    """One board is transformed as `choose` says, and a stream by `many`."""
    is_stream = arguments.lines or arguments.field
    with open_input(arguments.file) as stream:
        start = b"" if is_stream else stream.read(MAX_BYTES + 1)
        if not is_stream and (found := _one_board(start, arguments.layout)):
            is_same = arguments.format == "same"
            reading = _noted(
                agreed(
                    found, lambda one: one.transform(choose(one.board)) if is_same else one.board
                )
            )
            if remark:
                note(remark.format(choose(reading.board)))
            return _show_transformed(reading, choose(reading.board), arguments)
        rest = iter(partial(getattr(stream, "read1", stream.read), _BLOCK), b"")
        options = {name: getattr(arguments, name) for name in ("format", "layout", "field")}
        sys.stdout.buffer.writelines(many(chain([start], rest), note=note, **options))
    return 0


def _one_board(start: bytes, layout: str | None) -> list[Reading] | None:
    """None if this is rather a file of rows, each with a usual position."""
    from parlour.board.records import holds_rows

    head = start[: 4 * _BLOCK]
    try:
        return readings(start, layout)
    except Question:
        raise
    except InputError:
        if holds_rows(head.decode(codec_of(head), errors="ignore").lstrip("\ufeff"), layout):
            return None
        raise


def _show_transformed(reading: Reading, transform: Transform, arguments: Arguments) -> int:
    moves = transform_moves(getattr(arguments, "moves", None) or "", transform, reading.layout)
    if arguments.format == "svg":
        paths = [[step.hole for step in move] for move in read_moves(moves, reading.layout)]
        print(svg(reading.board.transform(transform), moves=paths))
        return 0
    if arguments.format == "same":
        text = reading.transform(transform)
        sys.stdout.buffer.write(text + b"\n" * bool(moves and not text.endswith(b"\n")))
    else:
        _show(reading.board.transform(transform), arguments)
    if moves:
        print(moves)
    return 0


def _key(arguments: Arguments) -> int:
    if arguments.players is None:
        raise InputError("a key needs the seating, as in --players 'bottom=R top=G'")
    board, players = _read(arguments).board, _seated(arguments.players)
    key, transform = game_key(board, players, arguments.to_move, relabel=arguments.relabel)
    note(f"To get the key's position: {transform}.")
    print(key)
    return 0


def _code(arguments: Arguments) -> int:
    from parlour.board.snippets import snippet

    found = readings(read_input(arguments.file, MAX_BYTES), arguments.layout)
    reading = _noted(agreed(found, lambda one: one.layout))
    transform = Transform(typed_turns(arguments.turns), arguments.mirror)
    print(snippet(reading, transform, arguments.language or "python", arguments.directions))
    return 0


def _symmetries(arguments: Arguments) -> int:
    board = _read(arguments).board
    transforms = board.shape.symmetries
    images = [board.transform(transform) for transform in transforms]
    if arguments.json:
        own = [_fields(transform) for transform in symmetries(board)]
        listed = [
            {**_fields(transform), "same_as": images.index(image), "line": write(image, "line")}
            for transform, image in zip(transforms, images, strict=True)
        ]
        print(json.dumps({"symmetries": own, "images": listed}, ensure_ascii=False))
        return 0
    print(describe_symmetries(board))
    for transform, image in zip(transforms, images, strict=True):
        first = transforms[images.index(image)]
        command = f"rotate {transform.turns}{' --mirror' if transform.mirror else ''}"
        same = "" if first == transform else f"same as: {first}"
        print(f"{command:19}{transform!s:33}{same}".rstrip())
    return 0


def _compare(arguments: Arguments) -> int:
    first, second = (_named_board(path, arguments) for path in (arguments.first, arguments.second))
    result = compare(first, second, arguments.group)
    moved, holes = first.transform(result.transform), first.shape.holes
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
    reading = _read(arguments)
    board, players = reading.board, None
    if arguments.players is not None:
        players = _seated(arguments.players)
    elif arguments.relabel:
        players = likely_players(board)
        seating = " ".join(f"{seat}={symbol}" for seat, symbol in players.items()) or "nobody"
        note(f"Assumed the seating {seating}; use --players if that is wrong.")
    if players is None:
        return _show_transformed(reading, facing(arguments.seat), arguments)
    view = view_from(board, arguments.seat, players)
    if arguments.format != "same":
        return _show(view, arguments)
    sys.stdout.buffer.write(reading.rewrite(view))
    return 0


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
    print(tables(chosen, checked_size(arguments.size), arguments.language or "json"))
    return 0


def _new(arguments: Arguments) -> int:
    return _show(preset(arguments.preset, arguments.size, arguments.seed), arguments)


def _read(arguments: Arguments) -> Reading:
    return _noted(read(read_input(arguments.file, MAX_BYTES), arguments.layout))


def _named_board(path: str, arguments: Arguments) -> Board:
    """With two files, an error has to say which."""
    data = read_input(path, MAX_BYTES)
    try:
        return _noted(read(data, arguments.layout)).board
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _noted(reading: Reading) -> Reading:
    for sentence in reading.notes:
        note(sentence)
    return reading


def _show(board: Board, arguments: Arguments) -> int:
    format = arguments.format if arguments.format in FORMATS else "star"
    print(svg(board) if arguments.format == "svg" else write(board, format))
    return 0


def _fields(transform: Transform) -> dict[str, object]:
    return {"name": str(transform), "mirror": transform.mirror, "turns": transform.turns}
