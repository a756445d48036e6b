"""Chooses the reading of written moves, by testing each that their spelling allows."""

import re
from collections.abc import Sequence
from dataclasses import replace

from parlour.board.geometry import USUAL_SIZE, Transform, rhombus, star
from parlour.board.grid import AXES_EXPLAINED, FORMS, Grid, places
from parlour.board.moves.notation import AS_BRACKETED, LETTERS, PRINTED, Moves, chained
from parlour.board.moves.spelling import APART, GROUPED, JOINED, Number, numbers_in
from parlour.board.position import Board, likely_empty
from parlour.errors import InputError, Question
from parlour.text import quoted

MAX_MOVES_LENGTH = 100_000
NO_MOVE = r"(?i)\W*(?:(?:pass|null|none|nan|resign\w*)\W*)*|\W*-1\W*"


def read_moves(
    text: str,
    grid: Grid,
    transforms: Sequence[Transform],
    board: Board | None = None,
    *,
    may_be_a_hole: bool = True,
) -> Moves:
    """The reading that is stated, or usual, or alone possible. Any others must give its results."""
    if not isinstance(text, str):
        raise TypeError(f'moves must be text, such as "3-14-27", not {type(text).__name__}')
    if len(text) > MAX_MOVES_LENGTH:
        raise InputError(f"moves may have up to {MAX_MOVES_LENGTH:,} characters")
    numbers = numbers_in(text)
    if re.fullmatch(NO_MOVE, text) or (not numbers and "pass" in text.lower()):
        return Moves(text, grid)
    found = move_readings(text, numbers, grid)
    if not may_be_a_hole:
        found = [moves for moves in found if not moves.is_one_hole]
    if not found:
        expected = f"as {grid.axes}" if grid.axes else "as in 3-14-27, (3,9)-(4,8) or a3-b3"
        hint = "" if may_be_a_hole else "; a move that is one number is an action"
        raise InputError(f"{_shown(text)} is not a move from hole to hole, {expected}{hint}")
    return chosen(found, transforms, board, text)


def move_readings(text: str, numbers: Sequence[Number], grid: Grid) -> list[Moves]:
    """One for each choice of axes that the spelling allows, on the board or not."""
    kept = labelled(numbers)
    ways: list[tuple[Sequence[Number], Sequence[Number]]] = [(numbers, ())] * bool(numbers)
    if 0 < len(kept) < len(numbers):
        ways.insert(0, (without(numbers, kept), kept))
    found: list[Moves] = []
    for holes, others in ways:
        for axes in [grid.axes] if grid.axes else _likely_axes(holes, grid):
            chains = chained(holes, grid, axes)
            if chains and all(chains != moves.chains for moves in found):
                found.append(Moves(text, grid, chains, others))
    return found


def chosen(
    found: list[Moves], transforms: Sequence[Transform], board: Board | None, text: str
) -> Moves:
    """One of the readings, or else a question that quotes `text`."""
    grid = found[0].grid
    possible = [moves for moves in found if moves.is_possible]
    usual = next(filter(_is_usual, found), None)
    if grid.axes:
        usual = usual or (possible or found[::-1])[0]
    if usual and (grid.axes or usual.is_joined or usual.is_possible or not possible):
        return _on_board(usual)
    if usual and usual.is_on_board and usual.is_one_hole:
        possible.insert(0, usual)
    if board and possible[1:]:
        possible = [moves for moves in possible if _moves_a_peg(moves, board)] or possible
    effects = [[moves.effect(transform) for transform in transforms] for moves in possible]
    # A text without filler shows nothing of its program's matrix, so that is only ever offered.
    if possible and possible[0].axes != PRINTED and all(e == effects[0] for e in effects):
        return possible[0]
    offered = possible or [moves for moves in found if moves.is_on_board] or [_on_board(found[-1])]
    size = f" {grid.shape.size}" * (grid.shape not in (star(), rhombus(2 * USUAL_SIZE + 1)))
    labels = {
        replace(grid, axes=moves.axes).name + size: str(moves) for moves in offered if moves.axes
    }
    why = "does not show how it counts" if possible else "is no step or jump, however it is read"
    problem = f"{_shown(text)} {why}; which axes do the moves use?"
    explained = f" {AXES_EXPLAINED}." * any(moves.axes == "q,r" for moves in offered)
    raise Question(problem + explained, about="layout", candidates=labels, labels=labels.values())


def _shown(text: str) -> str:
    return quoted(" ".join(re.sub("[\0-\2]", " ", text).split()))


def labelled(numbers: Sequence[Number]) -> list[Number]:
    """Those that may belong to the word before them, as in "Red 2 plays 3-14"."""
    gaps = [*(number.gap for number in numbers), APART, APART]
    return [
        number
        for i, number in enumerate(numbers)
        if number.follows_label and not (number.follows_bracket or number.is_letter or number.axis)
        if gaps[i + 1] >= GROUPED or gaps[i + 1] != JOINED == gaps[i + 2]
    ]


def without(numbers: Sequence[Number], kept: Sequence[Number]) -> list[Number]:
    left_out = set(kept)
    pairs = zip([None, *numbers], numbers, strict=False)
    return [
        n._replace(gap=APART) if was in left_out else n for was, n in pairs if n not in left_out
    ]


def _likely_axes(numbers: Sequence[Number], grid: Grid) -> list[str]:
    if any(number.is_letter for number in numbers):
        height, width = (1 + max(axis) for axis in zip(*places(grid, "row,col"), strict=True))
        from_one = ["col,row+1", "row,col+1", f"col,-row+{height}"]
        has_zero = any(number.value == 0 and not number.is_letter for number in numbers)
        likely = ["col,row", "row,col"] if has_zero else from_one
        return [axes for axes in likely if (width if axes[0] == "c" else height) <= LETTERS]
    if named := _named_axes(numbers):
        return [named]
    if not _is_matrix(grid):
        return ["hole", "q,r,s", AS_BRACKETED, "q,r", "r,q", "row,col", "row+1,col+1", PRINTED]
    return ["hole", "q,r,s", AS_BRACKETED, "row,col", *["col,row"] * (numbers[0].axis == "x")]


def _named_axes(numbers: Sequence[Number]) -> str:
    """The axes, if every number has a name that tells: x and y are used every way."""
    names = list(dict.fromkeys(number.axis for number in numbers))
    is_regular = [number.axis for number in numbers] == names * (len(numbers) // len(names))
    axes = ",".join(names)
    axes = re.sub(r"\br\b", "row", axes) if "col" in names else axes
    return axes if is_regular and re.fullmatch("([qrs],){1,2}[qrs]|row,col|col,row", axes) else ""


def _is_matrix(grid: Grid) -> bool:
    return grid.form not in FORMS or FORMS[grid.form].place is not None


def _is_usual(moves: Moves) -> bool:
    """One number is a hole, two a matrix's row and column, and three are cube coordinates.

    That holds where dashes or brackets show how many numbers a hole has.
    """
    every = moves.places
    numbers = [number for place in every for number in place.numbers]
    is_told = _is_matrix(moves.grid) and not numbers[0].is_letter and numbers[0].axis != "x"
    usual = {"hole", "q,r,s", "row,col" * is_told, _named_axes(numbers), moves.grid.axes}
    is_alone = len(numbers) == 1 and not moves.kept
    is_shown = moves.is_joined or is_alone or all(place.is_bracketed for place in every)
    return is_shown and all(place.axes in usual for place in every)


def _moves_a_peg(moves: Moves, board: Board) -> bool:
    """Whether the first move is about to be made on this board, or the last has just been."""
    empty, paths = likely_empty(board), moves.paths
    return any(
        (board.cells[path[0]] == empty) != (board.cells[path[-1]] == empty)
        for path in (paths[0], paths[-1])
    )


def _on_board(moves: Moves) -> Moves:
    for place in moves.places:
        if place.hole < 0:
            written = moves.text[place.numbers[0].start : place.numbers[-1].end]
            hint = "" if moves.grid.axes else "; give any other axes as the layout"
            where = f"read as {place.axes}, is not on the {moves.grid.shape}"
            raise InputError(f"{quoted(written)}, {where}{hint}")
    return moves
