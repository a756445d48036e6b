"""Seeded damage to every kind of input: the outcome is a sound result or an InputError."""

import random
from contextlib import suppress

import pytest

from parlour import InputError
from parlour.board import Board, Layout, Transform, read, transform_lines, transform_moves
from tests.board.reading.test_reading import FLAT, LAYOUTS, position
from tests.board.reading.test_same_form import EVERY_DRESS, PIECES, listed
from tests.board.rows.test_records import ROWS, file_of
from tests.oracles import star

NOISE = [
    *"019.R \n\t\r,;:|[](){}\"'`\\/#-%\u200d\ufe0f\0é\ud800",
    "\x1b[0m",
    "\\u12",
    "In [1]: ",
    "9" * 30,
]
HALF_TURN = Transform(3)
ROUNDS = 150


def damaged(text, draw):
    for _ in range(draw.randrange(4)):
        at = draw.randrange(len(text) + 1)
        added = "".join(draw.choices(NOISE, k=draw.randrange(3)))
        text = text[:at] + added + text[at + draw.choice([0, 1, 1, 2, 30]) :]
    return text


def any_board(draw):
    size, kind = draw.choice([1, 2, 2, 3]), draw.randrange(5)
    cells, dress = position("0012", size, draw.random()), draw.choice(list(EVERY_DRESS.values()))
    return [
        lambda: dress(star.rows_of(cells, size)),
        lambda: dress(star.matrix(cells, size, draw.choice("09"), draw.choice(LAYOUTS))),
        lambda: dress([draw.choices("0012", k=7) for _ in range(7)]),
        lambda: draw.choice(list(FLAT.values()))(cells),
        lambda: listed(draw.choice(list(PIECES)), {0: 1, 7: 2, 60: 1}),
    ][kind]()


@pytest.mark.slow
def test_damaged_boards():
    draw, read_count = random.Random(1), 0
    for _ in range(2 * ROUNDS):
        text = damaged(any_board(draw), draw)
        with suppress(InputError):
            reading = read(
                text, draw.choice([None, None, None, "q,r,s", "rhombus-main", "row,col"])
            )
            assert reading.transform(Transform()) == text
            reading.transform(HALF_TURN)
            read_count += 1
            reading.rewrite(Board(["1", *reading.board.cells[1:]], reading.board.shape))
    assert read_count > ROUNDS / 5


@pytest.mark.slow
def test_damaged_rows():
    draw, read_count = random.Random(2), 0
    for _ in range(ROUNDS):
        boards = [position([0, 0, 1, 2], seed=draw.random()) for _ in range(2)]
        data = damaged(file_of(draw.choice(list(ROWS.values())), boards), draw).encode(
            errors="replace"
        )
        with suppress(InputError):
            result = b"".join(transform_lines(data, HALF_TURN, format="same"))
            assert len(result.splitlines()) == len(data.splitlines())
            read_count += 1
    assert read_count > ROUNDS / 5


@pytest.mark.slow
def test_damaged_moves_and_lists():
    draw, read_count = random.Random(3), 0

    def nested(depth):
        length = draw.choice([0, 1, 2, 3, 4, 5, 13])
        is_leaf = depth == 0 or draw.random() < 0.1
        return (
            draw.choice([0, 1, None, "R", ""])
            if is_leaf
            else [nested(depth - 1) for _ in range(length)]
        )

    for _ in range(ROUNDS):
        with suppress(InputError):
            Layout.of([nested(draw.randrange(3)) for _ in range(draw.choice([1, 5, 13]))])
        with suppress(InputError):
            transform_moves(damaged("1. 3-14-27 (4,-8,4)->(3,-7,4)", draw), HALF_TURN)
            read_count += 1
    assert read_count > ROUNDS / 5
