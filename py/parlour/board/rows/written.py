"""Transforms the fields of a row that hold written moves, or the parts of one."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from parlour.board.geometry import DIRECTIONS, Transform
from parlour.board.grid import Grid
from parlour.board.moves.choice import MAX_MOVES_LENGTH, NO_MOVE, read_moves
from parlour.board.moves.spelling import AXIS_NAME, JOIN, JOINED, numbers_in
from parlour.board.position import Board
from parlour.board.rows.fields import (
    decoded,
    encoded,
)
from parlour.errors import InputError, Question
from parlour.text import quoted

_REMEMBERED = 4096
_PART = "\2"


class WrittenMoves:
    """The fields that together hold a row's moves. The first rows settle their axes."""

    def __init__(
        self,
        names: Sequence[str],
        grid: Grid,
        transforms: Sequence[Transform],
        is_start: bool = False,
    ) -> None:
        """With `is_start` they hold only where a move starts, and a direction says the rest."""
        self.grid, self.transforms, self.words = grid, transforms, "written moves"
        self.is_start = is_start
        self.read = partial(read_moves, transforms=transforms, may_be_a_hole=is_start)
        between = JOIN if len(names) <= 2 else ", "  # more could be holes, or their coordinates
        self.marks = [
            f" {n} " if re.fullmatch(rf"(?:.*\.)?{AXIS_NAME}", n) else between for n in names
        ]
        self._remembered = lru_cache(_REMEMBERED)(self._converted)

    def settle(self, rows: Sequence[Sequence[bytes]], board: Callable[[int], Board | None]) -> None:
        texts = {n: text for n, fields in enumerate(rows) if (text := self._joined(fields))}
        if not texts:
            return
        number, first = next(iter(texts.items()))
        with suppress(Question):  # the other rows may answer it
            self.read(first, self.grid)
        count = MAX_MOVES_LENGTH // (1 + max(map(len, texts.values()))) - 1
        sample = "\n".join([*list(texts.values())[:count], first]).replace(_PART, "")
        moves = self.read(first if self.is_start else sample, self.grid, board=board(number))
        self.grid, self.words = replace(self.grid, axes=moves.axes), f"moves, as {moves.words}"

    def convert(self, fields: tuple[bytes, ...], which: int) -> Sequence[bytes]:
        is_short = sum(map(len, fields)) < 100
        return self._remembered(fields, which) if is_short else self._converted(fields, which)

    def _converted(self, fields: tuple[bytes, ...], which: int) -> Sequence[bytes]:
        if not (text := self._joined(fields)):
            return fields
        moves = self.read(text, self.grid)
        return encoded(moves.transformed(self.transforms[which])).split(_PART.encode())[1::2]

    def _joined(self, fields: Sequence[bytes]) -> str:
        texts = list(map(decoded, fields))
        if all(re.fullmatch(NO_MOVE, text) for text in texts):
            return ""
        return _PART.join(part for pair in zip(self.marks, texts, strict=True) for part in pair)


def is_whole_move(field: bytes) -> bool:
    """Rather than one hole of a move, or one coordinate."""
    numbers = numbers_in(decoded(field))
    return len(numbers) > 3 or any(number.gap == JOINED for number in numbers)


def holds_directions(fields: Sequence[bytes]) -> bool:
    words = {decoded(field).strip("\"' ").upper() for field in fields}
    return not words.isdisjoint(DIRECTIONS)


def turned_direction(
    names: Sequence[str], transforms: Sequence[Transform], field: bytes, which: int
) -> bytes:
    """One of the six names, or its place among them."""
    word, spelt = decoded(field).strip("\"' "), [*names, *map(str.lower, names), *"012345"]
    if word not in spelt:
        if re.fullmatch(NO_MOVE, word):
            return field
        raise InputError(f"{quoted(word)} is no direction; expected 0 to 5, or {', '.join(names)}")
    spelling, direction = divmod(spelt.index(word), 6)
    turned = spelt[6 * spelling + transforms[which].directions(names)[direction]]
    return field.replace(encoded(word), encoded(turned))
