"""Positions to start from, with the puzzle's own letters for the six colours."""

from parlour.board.geometry import USUAL_SIZE, checked_size, star
from parlour.board.position import EMPTY, Board
from parlour.board.seats import SEATS, home
from parlour.errors import InputError
from parlour.text import quoted, whole_number

MAX_SEED = 2**64 - 1
PEGS = "RPBGYO"
PRESETS = ("empty", "2", "3", "4", "6", "random")
_SEATS_TAKEN = {0: (), 2: (0, 3), 3: (0, 2, 4), 4: (1, 2, 4, 5), 6: range(6)}


def opening(players: int = 6, size: int = USUAL_SIZE) -> Board:
    """The start of a game for 2, 3, 4 or 6 players, or the empty board for 0."""
    if not hasattr(players, "__index__") or players not in _SEATS_TAKEN:
        raise InputError("a game has 2, 3, 4 or 6 players, or 0 for an empty board")
    shape = star(size)
    pegs = {hole: PEGS[seat] for seat in _SEATS_TAKEN[players] for hole in home(SEATS[seat], shape)}
    return Board(pegs.get(hole, EMPTY) for hole in range(len(shape.holes)))


def random_position(seed: int = 1, size: int = USUAL_SIZE) -> Board:
    """The pegs of six players, scattered. One seed gives one position on any Python."""
    from random import Random

    draw = Random(whole_number(seed, "seed", 0, MAX_SEED)).random  # the one method that is stable
    return Board(sorted(opening(6, size).cells, key=lambda _: draw()))


def preset(name: str, size: object, seed: object) -> Board:
    """One of PRESETS, from values as they were typed."""
    if name not in PRESETS:
        raise InputError(f"{quoted(name)} is not a preset; choose from {', '.join(PRESETS)}")
    if name == "random":
        return random_position(whole_number(seed, "seed", 0, MAX_SEED), checked_size(size))
    return opening(0 if name == "empty" else int(name), checked_size(size))
