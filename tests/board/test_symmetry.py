import itertools
import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import InputError
from parlour.board import (
    DIRECTIONS,
    SEATS,
    TRANSFORMS,
    Board,
    Transform,
    canonical,
    compare,
    coordinates,
    opening,
    random_position,
    symmetries,
    view_from,
)
from parlour.board.seats import likely_players
from parlour.board.turns import typed_turns
from tests.oracles import star

transforms = st.builds(Transform, st.integers(), st.booleans())
boards = st.builds(random_position, st.integers(0, 999), st.sampled_from([1, 2, 3, 4, 7]))


@pytest.mark.parametrize("size", [1, 2, 4, 5])
def test_group_laws(size):
    board = Board(map(str, range(len(star.points(size)))))
    images = {t: board.transform(t) for t in TRANSFORMS}
    assert len(set(images.values())) == 12
    for a, b in itertools.product(TRANSFORMS, repeat=2):
        assert images[a].transform(b) == images[a.then(b)]
        assert a.then(a.inverse()) == a.inverse().then(a) == Transform()
        assert all(a.then(b).then(c) == a.then(b.then(c)) for c in TRANSFORMS)


@given(boards, st.integers(), st.booleans())
def test_positions_move_as_on_paper(board, turns, mirror):
    moved = board.transform(Transform(turns, mirror))
    assert list(moved.cells) == star.transformed(board.cells, board.size, turns, mirror)


def test_the_largest_star():
    assert list(Transform(1, True).destinations(30)) == star.destinations(30, 1, True)


@pytest.mark.parametrize("transform", TRANSFORMS, ids=str)
def test_moves_go_where_the_board_goes(transform):
    holes, steps = coordinates(), list(DIRECTIONS.values())
    moved = [holes[i] for i in transform.destinations()]
    for (i, hole), (d, step) in itertools.product(enumerate(holes), enumerate(steps)):
        neighbour = tuple(map(sum, zip(hole, step, strict=True)))
        if neighbour in holes:
            new_step = steps[transform.directions()[d]]
            assert moved[holes.index(neighbour)] == tuple(
                map(sum, zip(moved[i], new_step, strict=True))
            )


@pytest.mark.parametrize(("turns", "hour"), [(1, 1), (2, 2), (4, 4), (5, 5)])
def test_a_mirror_is_named_for_the_line_that_it_fixes(turns, hour):
    on_line = complex(math.sin(hour * math.pi / 6), math.cos(hour * math.pi / 6))
    assert star.move(on_line, turns, mirror=True) == pytest.approx(on_line)
    assert f"{hour}–{hour + 6} o'clock" in str(Transform(turns, mirror=True))


@settings(max_examples=40)
@given(
    boards,
    st.sampled_from([("all", TRANSFORMS), ("turns", TRANSFORMS[:6]), ("mirror", TRANSFORMS[::6])]),
)
def test_canonical_form_is_the_least_image_in_its_group(board, named):
    group, members = named
    least, transform = canonical(board, group)
    images = [star.transformed(board.cells, board.size, t.turns, t.mirror) for t in members]
    assert list(least.cells) == min(images)
    assert board.transform(transform) == least
    assert {canonical(Board(image), group)[0] for image in images} == {least}


def test_own_symmetries():
    assert symmetries(opening(0)) == TRANSFORMS
    assert symmetries(opening(2)) == (Transform(), Transform(mirror=True))
    assert symmetries(opening(6)) == (Transform(),)
    assert len(symmetries(Board("." if c == "." else "X" for c in opening(3).cells))) == 6


@given(transforms, st.sets(st.integers(0, 120), max_size=4))
def test_compare_finds_the_transform_and_what_differs(transform, changed):
    first = random_position(5)
    second = Board(
        "?" if i in changed else c for i, c in enumerate(first.transform(transform).cells)
    )
    result = compare(first, second)
    assert (result.transform, set(result.differences), result.ties) == (transform, changed, ())


def test_compare_reports_ties_and_refuses_two_sizes():
    assert compare(opening(2), opening(2)).ties == (Transform(mirror=True),)
    with pytest.raises(InputError, match="121 holes and the second has 73"):
        compare(opening(2), opening(2, size=3))


@pytest.mark.parametrize(("seat", "symbol"), list(zip(SEATS, "RPBGYO", strict=True)))
def test_a_seat_sees_its_own_pegs_nearest(seat, symbol):
    assert set(view_from(opening(6), seat).cells[-10:]) == {symbol}


@pytest.mark.parametrize("count", [2, 3, 6])
def test_relabelled_openings_look_the_same_from_every_seat(count):
    board = opening(count)
    players = likely_players(board)
    assert len(players) == count
    assert {view_from(board, seat, players) for seat in players} == {board}


@pytest.mark.parametrize(
    ("seat", "players", "message"),
    [
        ("north", None, "not a seat"),
        ("top", {"bottom": "R"}, "no player has the top seat"),
        ("top", {"bottom": "R", "top": "R"}, "has 2 seats"),
    ],
)
def test_bad_seating(seat, players, message):
    with pytest.raises(InputError, match=message):
        view_from(opening(2), seat, players)


@pytest.mark.parametrize(("players", "size"), [(2, 4), (3, 1), (4, 3), (6, 5)])
def test_each_player_fills_one_point(players, size):
    pegs = [cell for cell in opening(players, size).cells if cell != "."]
    assert sorted(map(pegs.count, set(pegs))) == [size * (size + 1) // 2] * players


@given(st.integers())
def test_typed_turns(number):
    assert typed_turns(f" {number} ") % 6 == typed_turns(f"{number:,}") % 6 == number % 6


def test_turns_with_more_digits_than_int_accepts():
    digits = "".join(random.Random(1).choices("0123456789", k=20_000))
    remainder = 0
    for digit in digits:
        remainder = (10 * remainder + int(digit)) % 6
    assert typed_turns("−" + digits) == -remainder
    assert typed_turns("1e100") == 10**100 % 6


@pytest.mark.parametrize(
    "text", ["", "1.5", "one", "1,5", "--1", "1e-3", "9" * 1_000_001], ids=lambda t: t[:9]
)
def test_turns_that_are_not_integers(text):
    with pytest.raises(InputError, match="turns"):
        typed_turns(text)
