"""Every match of a small field: `table[i][j]` is what entrant i takes from entrant j."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from parlour._steps import Steps
from parlour.tournament import lockstep
from parlour.tournament.match import match_points
from parlour.tournament.noise import MAX_NOISY_ENTRANTS, Mistakes
from parlour.tournament.strategy import Strategy, check_limit, signs

Table: TypeAlias = Sequence[Sequence[float]]  # whole numbers, unless there is noise
Referee: TypeAlias = Callable[[bytes, bytes], float]


def referee(rounds: int, noise: float) -> Referee:
    """Gives the first side's points, or expected points, from the signs of both."""
    return partial(Mistakes(noise).points if noise else match_points, rounds=rounds)


def points_table(field: list[Strategy], rounds: int, noise: float = 0) -> Steps[Table]:
    if noise:
        check_limit(len(field), MAX_NOISY_ENTRANTS, "playing with mistakes")
    if noise or rounds > lockstep.BYTE_ROUNDS:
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
    rows = yield from lockstep.play_all(field, rounds)
    return [lockstep.by_opponent(digits, len(field)) for digits in rows]
