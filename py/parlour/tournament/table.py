"""Every match of a small field: `table[i][j]` is what entrant i takes from entrant j."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from parlour._steps import Steps
from parlour.tournament.match import match_points
from parlour.tournament.noise import MAX_NOISY_ENTRANTS, Mistakes
from parlour.tournament.strategy import POINTS, Strategy, check_limit, signs

Table: TypeAlias = Sequence[Sequence[float]]  # whole numbers, unless there is noise
Referee: TypeAlias = Callable[[bytes, bytes], float]

_LOCKSTEP_ROUNDS = 100  # a match's points must fit in a byte
_POINTS = bytes(POINTS).ljust(256, b"\0")


def referee(rounds: int, noise: float) -> Referee:
    """Gives the first side's points, or expected points, from the signs of both."""
    return partial(Mistakes(noise).points if noise else match_points, rounds=rounds)


def points_table(field: list[Strategy], rounds: int, noise: float = 0) -> Steps[Table]:
    if noise:
        check_limit(len(field), MAX_NOISY_ENTRANTS, "playing with mistakes")
    if noise or rounds > _LOCKSTEP_ROUNDS:
        return pair_by_pair(field, rounds, noise)
    return in_lockstep(field, rounds)


def pair_by_pair(field: list[Strategy], rounds: int, noise: float = 0) -> Steps[Table]:
    points = referee(rounds, noise)
    players = [signs(strategy) for strategy in field]
    size = len(players)
    table: list[list[float]] = [[float(rounds) if noise else rounds] * size for _ in players]
    for i, mine in enumerate(players):
        for j in range(i):
            table[i][j] = points(mine, players[j])
            table[j][i] = 2 * rounds - table[i][j]
            if j % 32 == 0:
                yield (i * (i - 1) + 2 * j) / (size * (size - 1))
    return table


def in_lockstep(field: list[Strategy], rounds: int) -> Steps[Table]:
    """The same table, playing one round of every match at a time, with one byte for a match.

    Row i holds i's sign against each opponent, so the opponents' signs are the transpose, and
    one `translate` finds all of i's replies. Read as one integer, a table is added to another
    byte by byte, since no byte overflows.
    """
    size = len(field)
    cells = size * size
    rows = [slice(start, start + size) for start in range(0, cells, size)]
    players = [signs(strategy) for strategy in field]
    replies = [player[1:].ljust(256, b"\0") for player in players]
    own = b"".join([player[:1] * size for player in players])
    total = 0
    for played in range(rounds):
        yield played / rounds
        other = b"".join([own[column::size] for column in range(size)])
        situations = (3 * int.from_bytes(own) + int.from_bytes(other)).to_bytes(cells)
        total += int.from_bytes(situations.translate(_POINTS))
        own = b"".join(map(bytes.translate, map(situations.__getitem__, rows), replies))
    points = total.to_bytes(cells)
    return [points[row] for row in rows]
