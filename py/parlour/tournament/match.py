"""One match, by the plain definition."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.tournament.strategy import (
    MIRROR,
    POINTS,
    ROUNDS,
    SIGNS,
    Situation,
    Strategy,
    checked,
    checked_rounds,
    signs,
)

LISTED_ROUNDS = 20  # enough for the longest cycle, nine rounds, to come round twice


class Round(NamedTuple):
    """Each field is a pair: the first side's, then the second's."""

    signs: tuple[str, str]
    letters: tuple[int, int]  # which of the ten letters chose the sign, counting from 0
    points: tuple[int, int]


class Match(NamedTuple):
    points: tuple[int, int]  # over all the rounds, listed or not
    rounds: tuple[Round, ...]  # the first 20 at most
    repeats_at: int | None  # the first round, counting from 1, that repeats an earlier one
    period: int | None  # how many rounds earlier


def play(first: str, second: str, rounds: int = ROUNDS) -> Match:
    """The match between two strategies: its points, its first rounds, and where play repeats."""
    rounds = checked_rounds(rounds)
    path, loop = history(signs(checked(first)), signs(checked(second)))
    listed = (path + path[loop:] * LISTED_ROUNDS)[: min(rounds, LISTED_ROUNDS)]
    total = total_points([POINTS[situation] for situation in path], loop, rounds)
    repeats = rounds > len(path)
    return Match(
        points=(total, 2 * rounds - total),
        rounds=tuple(map(_round, listed, [None, *listed])),
        repeats_at=len(path) + 1 if repeats else None,
        period=len(path) - loop if repeats else None,
    )


def play_by_hand(moves: str, opponent: Strategy) -> tuple[Round, ...]:
    """The rounds in which a person plays these letters, one a round, against a strategy."""
    theirs = signs(opponent)
    path: list[Situation] = []
    for sign in signs(moves):
        path.append(3 * sign + theirs[1 + MIRROR[path[-1]] if path else 0])
    return tuple(map(_round, path, [None, *path]))


def _round(now: Situation, before: Situation | None) -> Round:
    return Round(
        signs=(SIGNS[now // 3], SIGNS[now % 3]),
        letters=(0, 0) if before is None else (1 + before, 1 + MIRROR[before]),
        points=(POINTS[now], POINTS[MIRROR[now]]),
    )


def next_situation(mine: bytes, theirs: bytes, situation: Situation) -> Situation:
    return 3 * mine[1 + situation] + theirs[1 + MIRROR[situation]]


def history(mine: bytes, theirs: bytes) -> tuple[list[Situation], int]:
    """The situations until one comes again, and the index at which play then loops."""
    path = []
    situation = 3 * mine[0] + theirs[0]
    while situation not in path:
        path.append(situation)
        situation = next_situation(mine, theirs, situation)
    return path, path.index(situation)


def total_points(points: Sequence[int], loop: int, rounds: int) -> int:
    """The sum over that many rounds, when `points[loop:]` repeats for ever."""
    if rounds <= len(points):
        return sum(points[:rounds])
    laps, rest = divmod(rounds - loop, len(points) - loop)
    return sum(points[: loop + rest]) + laps * sum(points[loop:])


def match_points(mine: bytes, theirs: bytes, rounds: int) -> int:
    path, loop = history(mine, theirs)
    return total_points([POINTS[situation] for situation in path], loop, rounds)
