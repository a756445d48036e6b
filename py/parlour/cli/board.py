"""`parlour rotate`, and the other jobs on the star under `parlour board`."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from os import SEEK_CUR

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
    view_from,
    write,
)
from parlour.board.geometry import USUAL_SIZE, checked_size
from parlour.board.grid import Stated
from parlour.board.moves.beside import lines_with_moves
from parlour.board.moves.notation import Moves
from parlour.board.presets import PRESETS, preset
from parlour.board.reading import agreed, readings
from parlour.board.reading.sources import MAX_BYTES
from parlour.board.rows import names_by_role
from parlour.board.rows.fields import encoded
from parlour.board.rows.lines import BLOCK, pieces_of
from parlour.board.rows.locating import holds_rows
from parlour.board.seats import facing, likely_players
from parlour.board.snippets import snippet
from parlour.board.symmetry import GROUPS, describe_symmetries
from parlour.board.tables import tables
from parlour.board.turns import typed_turns
from parlour.board.writing import FORMATS
from parlour.cli.streams import Commands, note, open_input, read_input
from parlour.errors import InputError, Question
from parlour.text import codec_of, quoted

Arguments = argparse.Namespace

_ROLES = ("field", "moves", "action", "policy", "keep")
_OPTIONS: dict[str, dict[str, object]] = {
    "--mirror": {"action": "store_true", "help": "mirror left to right first"},
    "--format": {
        "choices": (*FORMATS, "svg", "same"),
        "help": "how to write the board; same keeps the input's own form (default: star)",
    },
    "--layout": {
        "help": "where the holes are, if that cannot be told: a form such as doubled or "
        "rhombus-main, the axes of listed pieces and moves, such as q,r,s, or hwc for planes last"
    },
    "--encoding": {"help": "the file's encoding, if it is not Unicode, such as cp1252"},
    "--field": {
        "action": "append",
        "help": "in a stream, the keys or columns with a position, or columns as 2-122",
    },
    "--moves": {
        "action": "append",
        "help": "moves to turn too, such as '3-14-27', which are written after the board; "
        "in a stream, the fields that hold them, such as from,to",
    },
    "--action": {
        "action": "append",
        "metavar": "FIELD",
        "help": "in a stream, a field with a numbered action, or a list of them",
    },
    "--policy": {
        "action": "append",
        "metavar": "FIELD",
        "help": "in a stream, a field with a weight for every action, or for some",
    },
    "--keep": {
        "action": "append",
        "metavar": "FIELD",
        "help": "in a stream, a field to leave as it is, though it could be a move",
    },
    "--report": {
        "metavar": "FIELD",
        "help": "in a stream, a field to add, with the transform chosen: turns, plus 6 if mirrored",
    },
    "--directions": {
        "help": "your program's order of the six (default: E,SE,SW,W,NW,NE); "
        "in a stream, pairs says that actions are from * holes + to"
    },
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
    reads = "--layout --encoding"
    streams = f"--format --lines --field --moves --action --policy --keep --directions {reads}"
    _add_turns(_add(commands, "rotate", _rotate, "1 board.txt", f"--mirror {streams}"))

    about = "Compare, canonicalise and tabulate Chinese-checkers positions."
    board = commands.add_parser("board", help=_as_help(about), description=about)
    jobs = board.add_subparsers(title="jobs", metavar="JOB", required=True)
    _add_file(
        _add(jobs, "canonical", _canonical, "games.txt --lines", f"--group --report {streams}")
    )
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
    many = partial(transform_lines, transform=transform)
    return _convert(arguments, lambda _: transform, many)


def _canonical(arguments: Arguments) -> int:
    return _convert(
        arguments,
        lambda board: canonical(board, arguments.group)[1],
        partial(canonical_lines, group=arguments.group, report=arguments.report),
        "To get the canonical form: {}.",
    )


def _convert(
    arguments: Arguments,
    choose: Callable[[Board], Transform],
    many: Callable[..., Iterator[bytes]],
    remark: str = "",
) -> int:
    """One board is transformed as `choose` says, and a stream by `many`."""
    of_rows = ("lines", "field", "action", "policy", "keep", "report")
    is_stream = any(getattr(arguments, name, None) for name in of_rows)
    with open_input(arguments.file) as stream:
        start = b"" if is_stream else stream.read(MAX_BYTES + 1)
        if not is_stream and (found := _one_board(start, arguments)):
            reading = _noted(agreed(found, lambda one: _written(one, choose(one.board), arguments)))
            if remark:
                note(remark.format(choose(reading.board)))
            return _show_transformed(reading, choose(reading.board), arguments)
        if stream.seekable():  # a file can be searched for late fields before anything is written
            stream.seek(-len(start), SEEK_CUR)
        rows = stream if stream.seekable() else chain([start], pieces_of(stream))
        names = (*_ROLES, "format", "layout", "directions", "encoding")
        options = {name: getattr(arguments, name) for name in names}
        sys.stdout.buffer.writelines(many(rows, note=note, **options))
    return 0


def _one_board(start: bytes, arguments: Arguments) -> list[Reading] | None:
    """None if this is rather a file of rows, each with a usual position."""
    try:
        return readings(start, arguments.layout, encoding=arguments.encoding)
    except Question:
        raise
    except InputError:
        head = start[: 16 * BLOCK].decode(codec_of(start), errors="ignore").lstrip("\ufeff")
        if holds_rows(head, Stated.parse(arguments.layout), names_by_role(moves=arguments.moves)):
            return None
        raise


def _moves(reading: Reading, transform: Transform, arguments: Arguments) -> tuple[Moves, Moves]:
    """Those beside the board, and those that were given."""
    given = "\n".join(getattr(arguments, "moves", None) or ())
    return reading.moves(transform), reading.moves(transform, given)


def _written(reading: Reading, transform: Transform, arguments: Arguments) -> bytes:
    """The board, and then any moves that are not in its own text or picture."""
    beside, given = _moves(reading, transform, arguments)
    board, format = reading.board.transform(transform), arguments.format or "star"
    if format == "svg":
        goes = board.shape.destinations(transform)
        paths = [[goes[hole] for hole in path] for path in (*beside.paths, *given.paths)]
        return f"{svg(board, moves=paths)}\n".encode()
    moves = [lines_with_moves(beside, transform) * (format not in ("same", "json"))]
    after = "".join(f"{text}\n" for text in (*moves, given.transformed(transform)) if text)
    text = (
        reading.transform(transform) if format == "same" else f"{write(board, format)}\n".encode()
    )
    return text + b"\n" * bool(after and not text.endswith(b"\n")) + encoded(after)


def _show_transformed(reading: Reading, transform: Transform, arguments: Arguments) -> int:
    written = _written(reading, transform, arguments)
    for moves in _moves(reading, transform, arguments):
        if moves.chains:
            note(f"Read {moves}.")
    sys.stdout.buffer.write(written)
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
    data = read_input(arguments.file, MAX_BYTES)
    found = readings(data, arguments.layout, encoding=arguments.encoding)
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
    one, other = (_named(path, arguments) for path in (arguments.first, arguments.second))
    first, second, numbers = one.board, other.board, one.layout.hole_numbers()
    result = compare(first, second, arguments.group)
    moved, holes = first.transform(result.transform), first.shape.holes
    differences = [
        {
            "hole": numbers[i],
            "coordinates": holes[i],
            "first": moved.cells[i],
            "second": second.cells[i],
        }
        for i in sorted(result.differences, key=numbers.__getitem__)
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
    turned = read(
        reading.transform(facing(arguments.seat)), reading.layout, encoding=arguments.encoding
    )
    sys.stdout.buffer.write(turned.rewrite(view))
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
    data = read_input(arguments.file, MAX_BYTES)
    return _noted(read(data, arguments.layout, encoding=arguments.encoding))


def _named(path: str, arguments: Arguments) -> Reading:
    """With two files, an error has to say which."""
    data = read_input(path, MAX_BYTES)
    try:
        return _noted(read(data, arguments.layout, encoding=arguments.encoding))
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
