"""Names the boards of other games, so that they are refused as what they are."""

from collections.abc import Iterator, Sequence

from parlour.board.geometry import MAX_SIZE
from parlour.board.reading.outcome import CERTAIN, NEAR, Miss, Row
from parlour.errors import InputError

_AROUND = 3  # lines of title, and of footer


def other_shape(rows: Sequence[Row]) -> Miss | None:
    lengths = [len(row.tokens) for row in rows]
    for start in range(min(_AROUND + 1, len(rows))):
        for stop in range(len(rows), max(len(rows) - _AROUND, start + 3) - 1, -1):
            block, is_all = lengths[start:stop], stop - start == len(rows)
            for name, outline in _outlines(block, is_all):
                if (
                    block == outline
                    and 2 * sum(block) > sum(lengths)
                    and len(block) <= 2 * MAX_SIZE
                ):
                    problem = f"this is a {name}; only a star or a rhombus can be turned"
                    is_sure = is_all or block[0] > 1  # or is it a star's point?
                    score = CERTAIN if is_sure else NEAR
                    return Miss(score, InputError(problem, rows[start].line))
    return None


def _outlines(lengths: list[int], is_all: bool) -> Iterator[tuple[str, list[int]]]:
    """The shapes that have this many rows and begin so, each with the lengths of its rows."""
    count, top, holes = len(lengths), lengths[0], f"of {sum(lengths):,} holes"
    yield f"triangle {holes}", list(range(1, count + 1))
    yield f"triangle {holes}", list(range(count, 0, -1))
    if top > 1:
        half = list(range(top, top + count // 2))
        yield f"hexagon {holes}", [*half, top + count // 2, *reversed(half)]
        arm = [top] * ((count - top) // 2)
        yield f"cross {holes}", [*arm, *[count] * top, *arm] if arm else []
    # With 4n + 1 rows, a rectangle is more likely a star's matrix of the wrong width.
    if is_all and top > 2 and count % 4 != 1 and (top != count or top == 3):
        yield f"{count}×{top} rectangle", [top] * count
