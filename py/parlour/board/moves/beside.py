"""Finds the moves in the text around a board, among titles, scores and column numbers."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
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
_OTHER_LABEL = r"\w*(?:score|result|date|player|version|shape|size|row|column|wins|id|range)s?"
_ACTION = r"""(?i)(?:\b|_)(actions?|policy|pi)["']?[ \t]*[:=][\s"'\[({]*(?:array\(\[+\s*)?[0-9]"""
_MOST_NUMBERS = 50_000


@lru_cache(maxsize=2)
def moves_beside(text: str, grid: Grid, transform: Transform, board: Board) -> Moves:
    """`text` has BREAK in place of each character of the board."""
    numbers = numbers_in(text) if re.search("[0-9]", text) else []
    phrases = [p for p in _phrases(without(numbers, labelled(numbers))) if p[1:]]
    if sum(map(len, phrases)) > _MOST_NUMBERS:
        raise InputError(f"around a board, up to {_MOST_NUMBERS:,} numbers may look like moves")
    holes = [n for phrase in phrases if _is_moves(phrase, text, grid) for n in phrase]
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


def refuse_actions(moves: Moves) -> None:
    """How they are numbered cannot be told from one board, and they must not stay behind."""
    turned = {place.numbers[0].start for place in moves.places}
    for found in (one for one in re.finditer(_ACTION, moves.text) if one.end() - 1 not in turned):
        raise InputError(
            f"the {quoted(found[1])} beside the board would not be turned with it; take it out, "
            "choose the format star, or give the row to parlour rotate with --action or --policy"
        )


def _phrases(numbers: Sequence[Number]) -> Iterator[Sequence[Number]]:
    starts = [i for i, number in enumerate(numbers) if number.gap == APART]
    return (numbers[start:end] for start, end in pairwise([*starts, len(numbers)]))


def _is_moves(phrase: Sequence[Number], text: str, grid: Grid) -> bool:
    """They are called moves, or else look like them and a peg could make them."""
    label, steps = phrase[0].label, {b.value - a.value for a, b in pairwise(phrase)}
    is_joined = any(number.gap == JOINED or number.is_letter for number in phrase)
    is_ruler = len(phrase) > 3 and not is_joined and steps <= {1, -9, 0}
    if len(phrase) < 2 + phrase[0].is_letter or is_ruler or re.fullmatch(_OTHER_LABEL, label):
        return False
    found = move_readings(text, phrase, grid)
    if re.fullmatch(_MOVE_LABEL, label):
        return bool(found)
    is_written_out = is_joined or len(phrase) > 3 or label in ("", "action", "step")
    return is_written_out and any(
        moves.is_possible
        or (
            not label
            and moves.is_joined
            and moves.is_on_board
            and "x" not in text[phrase[0].end : phrase[1].start]
        )
        for moves in found
    )
