"""The Board page's calls.

The page holds a position as `text`, in any form, or as `cells` from a link: the symbols in reading
order, packed if each is one character and otherwise with a space between them. `layout` and `empty`
are what the user has said about the reading, and `diagonal` is the form of their last rhombus. Each
may be blank. Together they are a *source*.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from typing import Any

from parlour.board import (
    SEATS,
    Board,
    Layout,
    Reading,
    Transform,
    canonical,
    compare,
    game_key,
    read,
    svg,
    view_from,
    write,
)
from parlour.board.geometry import USUAL_SIZE, size_with
from parlour.board.grid import AXES_EXPLAINED, Stated, in_form
from parlour.board.moves.beside import lines_with_moves
from parlour.board.picture import PITCH, centres, looks, radius
from parlour.board.position import likely_empty
from parlour.board.presets import PEGS, preset
from parlour.board.reading import agreed, readings
from parlour.board.reading.matrix import matrix_layouts
from parlour.board.reading.sources import check_size
from parlour.board.seats import facing, likely_players, seats_of
from parlour.board.symbols import characters, columns, fault, is_single
from parlour.board.symmetry import describe_symmetries
from parlour.board.turns import typed_turns
from parlour.errors import InputError, Question
from parlour.text import check_decoded, decode

Json = dict[str, Any]

EXAMPLE = (
    "G .G GGG GG.G BBBB..YG.Y.YY BBB..G...YYY B.B.....Y.Y B........Y ......... "
    ".P.....OO. PP.......OO PPP...R..OO. PPPP..R..OOOO R.RR RRR R. R"
).replace(" ", "")
_MOST_BRUSHES = 12
_WARNING = "as one symbol|the usual one has|both outside"  # notes that hint at a slip


def example() -> Json:
    return {
        "inputs": {"cells": EXAMPLE, "turns": "1"},
        "answer": view({"cells": EXAMPLE}, turns="1"),
        "seats": SEATS,
        "seatTurns": [facing(seat).turns for seat in SEATS],
    }


def view(
    source: Json,
    turns: str,
    mirror: bool = False,
    format: str = "same",
    moves: str = "",
    relabel: bool = False,
    players: dict[str, str] | None = None,
    to_move: str = "",
    group: str = "all",
) -> Json:
    """All that the page shows. Without `players`, the seating is guessed from this board."""
    transform = Transform(typed_turns(turns), mirror)
    reading = _reading(source, transform if format == "same" else None)
    board, empty = reading.board, _empty(reading, source)
    seating = likely_players(board, empty) if players is None else players
    seated = {seat: symbol.strip() for seat, symbol in seating.items() if symbol.strip()}
    seat = next((seat for seat in SEATS if facing(seat) == transform), None)
    turned = result = board.transform(transform)
    seat_problem = "a mirror image is no seat's view" if relabel and not seat else None
    try:
        result = view_from(board, seat, seated) if relabel and seat else turned
    except InputError as error:
        seat_problem = str(error)
    if format != "same" or reading.original is None:
        text = write(result, "star" if format == "same" else format)
    else:
        text = (
            reading.transform(transform)
            if result == turned
            else _relabelled(reading, transform, result)
        )
    steps = _steps(transform, result != turned)
    star = write(board)
    return {
        "sentence": _sentence(steps, result == board),
        "steps": steps,
        "reading": _described(reading, empty, source),
        "transform": _fields(transform),
        "seat": seat,
        "seats": seats_of(board.shape),
        "seatProblem": seat_problem,
        "players": seating,
        "key": _key(board, seated, to_move, relabel),
        "link": _link(board),
        "isPlain": board.shape.kind == "star" and source.get("text", star).strip("\n") == star,
        "inputText": (source.get("text") is None and star) or None,
        "before": board.cells,
        "after": result.cells,
        "text": text,
        "marks": _marks(text, result, reading.layout if format == "same" else None),
        "destinations": board.shape.destinations(transform),
        "numbers": reading.layout.hole_numbers(),
        "moves": _moves(moves, transform, reading, format == "same"),
        "gallery": _gallery(board, group),
        **_drawing(board, result, empty),
    }


def _reading(source: Json, transform: Transform | None = None) -> Reading:
    """With a transform, all layouts that fit must also agree on the text that it gives."""
    text, layout = source.get("text"), source.get("layout")
    if text is None and (linked := _from_cells(source["cells"], layout)):
        return linked
    found = readings(source["cells"] if text is None else text, layout)
    found = [one for one in found if one.layout.form == source.get("diagonal")] or found
    try:
        reading = agreed(found, lambda one: one.board)
        reading = agreed(found, lambda one: transform and one.transform(transform))
    except Question:
        axes = f"Which axes are yours? {AXES_EXPLAINED}."
        which = axes if found[0].layout.axes else "Which layout is yours?"
        problem = f"This can be read in several ways. {which}"
        raise Question(problem, about="layout") from None
    return reading if text is not None else Reading(reading.board, reading.notes, reading.layout)


def _from_cells(cells: str, layout: str | None) -> Reading | None:
    """A link's symbols are taken as they stand. A hand-made list is read like any other text."""
    check_size(cells)
    words = cells.split()
    symbols = characters(words[0]) if len(words) == 1 else words
    if not (size := size_with(len(symbols))):
        return None
    # A link that was cut off can happen to hold a whole smaller star.
    smaller = f"These {len(symbols)} symbols make a star of size {size}; the usual one has 121."
    rows = replace(in_form("star", size), axes=Stated.parse(layout).axes)
    return Reading(Board(symbols), (smaller,) * (size < USUAL_SIZE), Layout.named(rows))


def _empty(reading: Reading, source: Json) -> str:
    empty: str = source.get("empty", "").strip() or reading.empty
    if problem := fault(empty):
        raise InputError(f"the empty hole: {problem}")
    return empty


def _described(reading: Reading, empty: str, source: Json) -> Json:
    form, stated = reading.layout.form, source.get("layout") or ""
    is_told = form.startswith("rhombus") and form in (source.get("diagonal"), *stated.split())
    notes = [note for note in reading.notes if note != f"Read a {reading.summary}."]
    return {
        "sentence": f"Read a {reading.summary}; “{empty}” is an empty hole.",
        "layout": reading.layout.name,
        "stated": f"{form} {stated}".strip() if is_told and form not in stated else stated,
        "warnings": [note for note in notes if re.search(_WARNING, note)],
        "notes": [note for note in notes if not re.search(_WARNING, note)],
    }


def _relabelled(reading: Reading, transform: Transform, result: Board) -> str:
    text: str = read(reading.transform(transform), reading.layout).rewrite(result)
    return text


def _steps(transform: Transform, is_relabelled: bool) -> str:
    steps = ["mirrored left to right"] if transform.mirror else []
    steps += [f"turned {60 * transform.turns}° clockwise"] if transform.turns else []
    return ", then ".join(steps + ["relabelled"] * is_relabelled)


def _sentence(steps: str, is_unchanged: bool) -> str:
    if not steps:
        return "Here is the board as it was: no turn, or a whole number of full circles."
    return f"Here is the board {steps}{': it looks the same' * is_unchanged}."


def _key(board: Board, players: dict[str, str], to_move: str, relabel: bool) -> Json:
    mover = to_move if to_move in players.values() else next(iter(players.values()), "")
    try:
        line = game_key(board, players, mover, relabel=relabel)[0] if players else ""
    except InputError as error:
        return {"toMove": mover, "line": "", "problem": str(error)}
    return {"toMove": mover, "line": line, "problem": None if line else "nobody is seated"}


def _marks(text: str, board: Board, layout: Layout | None) -> list[tuple[int, int, int]]:
    """The start and end of each hole in the text, as JavaScript counts them, and its number."""
    words = list(re.finditer(r"\S+", text))
    spans = dict(enumerate(word.span() for word in words))
    if tuple(word[0] for word in words) != board.cells or (layout and layout.form != "star"):
        spans = {}
        with suppress(InputError):
            original = next((one for one in readings(text, layout) if one.board == board), None)
            spans = original.original.spans() if original and original.original else {}
    if text.isascii():
        return sorted((*span, hole) for hole, span in spans.items())
    units = [0, *accumulate(1 + (character > "\uffff") for character in text)]
    return sorted((units[start], units[end], hole) for hole, (start, end) in spans.items())


def _moves(moves: str, transform: Transform, reading: Reading, is_in_place: bool) -> Json:
    """Those beside the board, then those typed. A bad one does not cost the board its answer."""
    try:
        beside, typed = reading.moves(transform), reading.moves(transform, moves)
    except InputError as error:
        choices = (
            zip(error.candidates, error.labels, strict=True) if isinstance(error, Question) else ()
        )
        return {
            "paths": [],
            "text": "",
            "reading": "",
            "problem": error.text,
            "choices": [*choices],
        }
    texts = (lines_with_moves(beside, transform) * (not is_in_place), typed.transformed(transform))
    words = [f"{beside}, beside the board"] * bool(beside.chains) + [str(typed)] * bool(
        typed.chains
    )
    return {
        "paths": [*beside.paths, *typed.paths],
        "text": "\n".join(filter(None, texts)),
        "reading": f"Read {'; and '.join(words)}." if words else "",
        "problem": None,
        "choices": [],
    }


def _drawing(board: Board, result: Board, empty: str) -> Json:
    pegs = sorted({*board.cells, *result.cells} - {empty})
    # Where the pegs are the usual letters or numbers, those not yet in play are offered too.
    usual = ("123456", PEGS) if empty.lstrip("-").isdigit() else (PEGS, "123456")
    offered = next((list(some) for some in usual if set(pegs) <= set(some)), pegs[:_MOST_BRUSHES])
    brushes = [peg for peg in offered if peg != empty]
    look, shape = looks([*pegs, *brushes], empty), board.shape
    return {
        "kind": shape.kind,
        "size": shape.size,
        "pitch": PITCH,
        "radius": radius(shape),
        "holes": [
            (*centre, *hole) for centre, hole in zip(centres(shape), shape.holes, strict=True)
        ],
        "looks": [
            {"symbol": symbol, "wide": is_single(symbol) and columns(symbol) > 1, **drawn._asdict()}
            for symbol, drawn in look.items()
        ],
        "brushes": [*brushes, empty],
        "empty": empty,
    }


def _link(board: Board) -> str:
    packed = "".join(board.cells)
    return packed if tuple(characters(packed)) == board.cells else " ".join(board.cells)


def _fields(transform: Transform) -> Json:
    return {"name": str(transform), "turns": transform.turns, "mirror": transform.mirror}


def _gallery(board: Board, group: str) -> Json:
    """The images, each as a number for every hole's symbol. Equal images share a letter."""
    symbols = {symbol: i for i, symbol in enumerate(dict.fromkeys(board.cells))}
    transforms = board.shape.symmetries
    images = [board.transform(transform) for transform in transforms]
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
            for transform, image in zip(transforms, images, strict=True)
        ],
        "canonical": {**_fields(to_least), "line": write(least, "line")},
    }


def layouts(text: str, chosen: str) -> list[tuple[str, str]]:
    """The name and the words of each layout that the text could have."""
    found: list[Reading] = []
    for name in dict.fromkeys(("", chosen)):
        with suppress(InputError):
            found += readings(text, name)
    first = found[0].layout if found and not found[0].layout.axes else None
    rows = in_form(first.form, first.shape.size).rows if first and first.form != "padded" else ()
    for other in (layout for layout in matrix_layouts(len(rows)) if layout.rows == rows):
        with suppress(InputError):
            found += readings(text, other)
    # The question explains the axes once, for all the choices.
    words = {reading.layout.name: re.sub(r" \(.*\)", "", reading.summary) for reading in found}
    return list(words.items())


def paint(source: Json, changes: list[tuple[int, str]]) -> Json:
    """The text with new symbols in some holes, and the layout if it must now be stated."""
    reading = _reading(source)
    painted = dict(changes)
    cells = (painted.get(hole, symbol) for hole, symbol in enumerate(reading.board.cells))
    text = reading.rewrite(Board(cells, reading.board.shape))
    with suppress(InputError):
        if [one.layout for one in readings(text, source.get("layout"))] == [reading.layout]:
            return {"text": text}
    return {"text": text, "layout": reading.layout.name}


def start(name: str, size: str, seed: str) -> str:
    return _link(preset(name, size, seed))


def match(source: Json, other: str) -> Json:
    """The second position is shown even while the first cannot be read."""
    try:
        first: Reading | None = _reading(source)
    except InputError:
        first = None
    try:
        reading = read(other)
    except Question:
        reading = read(other, first.layout if first else None)
    second = reading.board
    result = first and compare(first.board, second)
    moved = first.board.transform(result.transform).cells if first and result else ()
    numbers = first.layout.hole_numbers() if first else ()
    differing = result.differences if result else ()
    empty = source.get("empty") if source.get("empty") in second.cells else likely_empty(second)
    return {
        "sentence": str(result or "Put the first board right, and it is compared with this one."),
        "notes": reading.notes,
        "transform": result and _fields(result.transform),
        "differing": differing,
        "differences": sorted((numbers[i], moved[i], second.cells[i]) for i in differing),
        "second": second.cells,
        **_drawing(second, second, str(empty)),
    }


def picture(symbols: list[str], kind: str, size: int, empty: str, moves: list[list[int]]) -> str:
    shape = in_form("star" if kind == "star" else "diamond", size).shape
    return svg(Board(symbols, shape), empty=empty, moves=moves)


def code(source: Json, turns: int, mirror: bool, language: str, directions: str) -> str:
    """A snippet for this layout and transform, or for "json" the tables of every transform."""
    from parlour.board.snippets import snippet
    from parlour.board.tables import tables

    reading = _reading(source)
    if language != "json":
        return snippet(reading, Transform(turns, mirror), language, directions.strip() or None)
    if reading.board.shape.kind != "star":
        raise InputError("these tables are for a star; choose Python or JavaScript")
    return tables(reading.layout.symmetries, reading.board.size, language)


def file_text(data: bytes, encoding: str | None = None) -> str:
    check_size(data)
    text = decode(data, encoding)
    check_decoded(text.split(), encoding=encoding)
    return text


CALLS: dict[str, Callable[..., object]] = {
    call.__name__: call
    for call in (example, view, layouts, paint, start, match, picture, code, file_text)
}
