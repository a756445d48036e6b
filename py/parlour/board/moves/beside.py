"""Finds the moves in the text around a board, among titles, scores and column numbers."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from parlour.board.geometry import Transform
from parlour.board.grid import Grid
from parlour.board.moves.choice import chosen, labelled, move_readings, without
from parlour.board.moves.notation import Moves
from parlour.board.moves.spelling import APART, BREAK, JOINED, Number, numbers_in
from parlour.board.position import Board
from parlour.errors import InputError
from parlour.text import quoted

_MOVE_LABEL = r"(?:\w+_|last|best|next)?(?:moves?|moved|play(?:s|ed)?|path|history|pv|jumps?)"
_OTHER_LABEL = (
    r"\w*(?:score|result|date|player|version|shape|size|row|column|wins|id|range|value|reward"
    r"|return|count|home)s?"
)
_ACTION = (
    r"""(?:\b|_|(?<=[a-z])(?=[AP]))((?i:actions?|policy|pi|(?:(?<=["'])a|(?:best|last)_?move)(?=["'])))"""
    r"""["']?[ \t]*[:=][\s"'\[({]*(?:array\(\[+\s*)?[0-9]"""
)
_LIST = r"""\b(\w++)["']?\s*+[:=]\s*+(?:array\()?(\[[-+.0-9e,\s\[\]]*+)"""
_MOST_NUMBERS = 50_000


@lru_cache(maxsize=2)
def moves_beside(text: str, grid: Grid, transform: Transform, board: Board) -> Moves:
    """`text` has BREAK in place of each character of the board."""
    holes = [n for phrase in _phrases(text) if _is_moves(phrase, text, grid) for n in phrase]
    if not holes:
        return Moves(text, grid)
    if not (found := move_readings(text, holes, grid)):
        raise InputError("the moves beside the board are not all written in one way")
    return chosen(found, [transform], board, text[holes[0].start : holes[-1].end])


def lines_with_moves(moves: Moves, transform: Transform) -> str:
    """The transformed moves without the board, each with the rest of its line."""
    pattern = f"[^\n\r{BREAK}]+"
    before, after = (
        re.finditer(pattern, moves.text),
        re.findall(pattern, moves.transformed(transform)),
    )
    starts = [place.numbers[0].start for place in moves.places]
    return "\n".join(
        new.lstrip("]),").rstrip()
        for old, new in zip(before, after, strict=True)
        if bisect_left(starts, old.start()) < bisect_left(starts, old.end())
    )


def refuse_unturned(moves: Moves) -> None:
    """What may be a move, and was not turned, must not stay behind as it is."""
    text, grid = moves.text, moves.grid
    turned = {number.start for place in moves.places for number in place.numbers}
    names = [found[1] for found in re.finditer(_ACTION, text) if found.end() - 1 not in turned]
    names += [
        found[1]
        for found in re.finditer(_LIST, text)
        if len(re.findall("[-+.0-9e]+", found[2])) >= 6 * len(grid.cells)
        and turned.isdisjoint(range(*found.span()))
    ]
    names += [
        phrase[0].label
        for phrase in _phrases(text)
        if phrase[0].start not in turned and phrase[0].follows_bracket
        if any(one.is_possible for one in move_readings(text, phrase, grid))
    ]
    if names:
        raise InputError(
            f"the {quoted(names[0])} beside the board would not be turned with it; take it out, "
            "choose the format star, or give the row to parlour rotate --lines with --moves, "
            "--action, --policy or --keep"
        )


def _phrases(text: str) -> list[Sequence[Number]]:
    """The runs of numbers that are long enough for a move, and are not plainly something else."""
    numbers = numbers_in(text) if re.search("[0-9]", text) else []
    numbers = without(numbers, labelled(numbers))
    starts = [i for i, number in enumerate(numbers) if number.gap == APART]
    runs = (numbers[start:end] for start, end in pairwise([*starts, len(numbers)]))
    phrases: list[Sequence[Number]] = [run for run in runs if not _is_aside(run)]
    if sum(map(len, phrases)) > _MOST_NUMBERS:
        raise InputError(f"around a board, up to {_MOST_NUMBERS:,} numbers may look like moves")
    return phrases


def _is_aside(run: Sequence[Number]) -> bool:
    steps = {b.value - a.value for a, b in pairwise(run)}
    is_counting = steps <= {1, -9, 0} if len(run) > 6 else steps == {1} and len(run) > 3
    is_ruler = is_counting and not (_is_joined(run) or re.fullmatch(_MOVE_LABEL, run[0].label))
    is_other = re.fullmatch(_OTHER_LABEL, run[0].label) is not None
    return len(run) < 2 + run[0].is_letter or is_ruler or is_other


def _is_joined(run: Sequence[Number]) -> bool:
    return any(number.gap == JOINED or number.is_letter for number in run)


def _is_moves(phrase: Sequence[Number], text: str, grid: Grid) -> bool:
    """They are called moves, or a peg could make them, or they stand alone and are spelt as one."""
    first, found = phrase[0], move_readings(text, phrase, grid)
    if re.fullmatch(_MOVE_LABEL, first.label):
        return bool(found)
    if not (_is_joined(phrase) or len(phrase) > 3 or first.label in ("", "action", "step")):
        return False
    is_alone = not first.label and "x" not in text[first.end : phrase[1].start]
    return any(
        one.is_possible
        or (is_alone and one.is_joined and (one.is_on_board or first.is_letter))
        or (is_alone and len(one.places) > 1 and all(p.is_bracketed for p in one.places))
        for one in found
    )
