"""The Board page's calls.

The page holds a position as `text`, in any form, or as `cells` from a link: the symbols in reading
order, packed if each is one character and otherwise with a space between them.
"""

from collections.abc import Callable
from typing import Any

from parlour.board import (
    SEATS,
    TRANSFORMS,
    Board,
    Reading,
    Transform,
    canonical,
    compare,
    read,
    svg,
    view_from,
    write,
)
from parlour.board.geometry import USUAL_SIZE, size_with
from parlour.board.picture import PITCH, centres, looks, radius
from parlour.board.position import likely_empty
from parlour.board.presets import PEGS, preset
from parlour.board.reading import checked_text
from parlour.board.seats import facing, likely_players
from parlour.board.symbols import characters, columns, is_single
from parlour.board.symmetry import describe_symmetries
from parlour.board.tables import tables
from parlour.board.turns import typed_turns
from parlour.errors import InputError

Json = dict[str, Any]

EXAMPLE = (
    "G .G GGG GG.G BBBB..YG.Y.YY BBB..G...YYY B.B.....Y.Y B........Y ......... "
    ".P.....OO. PP.......OO PPP...R..OO. PPPP..R..OOOO R.RR RRR R. R"
).replace(" ", "")
_MOST_BRUSHES = 12


def example() -> Json:
    inputs = {"cells": EXAMPLE, "turns": "1"}
    return {
        "inputs": inputs,
        "answer": view(cells=EXAMPLE, turns="1"),
        "seats": SEATS,
        "seatTurns": [facing(seat).turns for seat in SEATS],
    }


def view(
    turns: str,
    mirror: bool = False,
    text: str | None = None,
    cells: str = "",
    players: dict[str, str] | None = None,
    group: str = "all",
) -> Json:
    """All that the page shows first. With `players`, the result is relabelled for its seat."""
    reading = _from_cells(cells) if text is None else read(text)
    board, transform = reading.board, Transform(typed_turns(turns), mirror)
    seat = next((seat for seat in SEATS if facing(seat) == transform), None)
    result, seat_problem = board.transform(transform), None
    if players is not None and seat is None:
        seat_problem = "a mirror image is no seat's view"
    elif players is not None and seat is not None:
        try:
            result = view_from(board, seat, {s: p.strip() for s, p in players.items() if p.strip()})
        except InputError as error:
            seat_problem = str(error)
    return {
        "sentence": _sentence(transform, result != board.transform(transform), result == board),
        "notes": reading.notes,
        "transform": _fields(transform),
        "seat": seat,
        "seatProblem": seat_problem,
        "likelyPlayers": likely_players(board),
        "link": _link(board),
        "inputText": write(board) if text is None else None,
        "before": board.cells,
        "after": result.cells,
        "text": write(result),
        "destinations": transform.destinations(board.size),
        "gallery": _gallery(board, group),
        **_drawing(board, result),
    }


def _sentence(transform: Transform, is_relabelled: bool, is_unchanged: bool) -> str:
    steps = ["mirrored left to right"] if transform.mirror else []
    steps += [f"turned {60 * transform.turns}° clockwise"] if transform.turns else []
    steps += ["relabelled"] if is_relabelled else []
    if not steps:
        return "Here is the board as it was: no turn, or a whole number of full circles."
    return f"Here is the board {', then '.join(steps)}{': it looks the same' * is_unchanged}."


def _drawing(board: Board, result: Board) -> Json:
    empty = likely_empty(board)
    pegs = sorted({*board.cells, *result.cells} - {empty})
    is_lettered = set(pegs) <= set(PEGS)  # then the colours not yet in play are offered too
    brushes = [peg for peg in PEGS if peg != empty] if is_lettered else pegs[:_MOST_BRUSHES]
    look = looks([*pegs, *brushes], empty)
    return {
        "size": board.size,
        "pitch": PITCH,
        "radius": radius(board.shape),
        "holes": [
            (*at, *hole) for at, hole in zip(centres(board.shape), board.shape.holes, strict=True)
        ],
        "looks": [
            {"symbol": symbol, "wide": is_single(symbol) and columns(symbol) > 1, **drawn._asdict()}
            for symbol, drawn in look.items()
        ],
        "brushes": [*brushes, empty],
    }


def _from_cells(cells: str) -> Reading:
    """A link's symbols are taken as they stand. A hand-made list is read like any other text."""
    words = checked_text(cells).split()
    symbols = characters(words[0]) if len(words) == 1 else words
    if not (size := size_with(len(symbols))):
        return read(cells)
    # A link that was cut off can happen to hold a whole smaller star.
    smaller = f"These {len(symbols)} symbols make a star of size {size}; the usual one has 121."
    return Reading(Board(symbols), (smaller,) if size < USUAL_SIZE else ())


def _link(board: Board) -> str:
    packed = "".join(board.cells)
    return packed if tuple(characters(packed)) == board.cells else " ".join(board.cells)


def _fields(transform: Transform) -> Json:
    return {"name": str(transform), "turns": transform.turns, "mirror": transform.mirror}


def start(name: str, size: str, seed: str) -> str:
    return _link(preset(name, size, seed))


def _gallery(board: Board, group: str) -> Json:
    """The twelve images, each as a number for every hole's symbol. Equal images share a letter."""
    symbols = {symbol: i for i, symbol in enumerate(dict.fromkeys(board.cells))}
    images = [board.transform(transform) for transform in TRANSFORMS]
    kinds = list(dict.fromkeys(images))
    least, to_least = canonical(board, group)
    return {
        "sentence": describe_symmetries(board),
        "symbols": list(symbols),
        "images": [
            {
                **_fields(transform),
                "pegs": [symbols[symbol] for symbol in image.cells],
                "kind": chr(ord("A") + kinds.index(image)) if len(kinds) < len(images) else None,
                "unchanged": image == board and transform != Transform(),
                "canonical": transform == to_least,
            }
            for transform, image in zip(TRANSFORMS, images, strict=True)
        ],
        "canonical": {**_fields(to_least), "line": write(least, "line")},
    }


def match(cells: str, other: str) -> Json:
    first, reading = _from_cells(cells).board, read(other)
    second, result = reading.board, compare(first, reading.board)
    moved = first.transform(result.transform)
    return {
        "sentence": str(result),
        "notes": reading.notes,
        "transform": _fields(result.transform),
        "differences": [(i, moved.cells[i], second.cells[i]) for i in result.differences],
        "second": second.cells,
        **_drawing(second, second),
    }


def export(symbols: list[str], format: str) -> str:
    board = Board(symbols)
    return svg(board) if format == "svg" else write(board, format)


def table(size: int, language: str, transform: Json | None) -> str:
    chosen = [Transform(transform["turns"], transform["mirror"])] if transform else TRANSFORMS
    return tables(chosen, size, language)


def file_text(data: bytes) -> str:
    return checked_text(data)


CALLS: dict[str, Callable[..., object]] = {
    call.__name__: call for call in (example, view, start, match, export, table, file_text)
}
