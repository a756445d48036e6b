"""A match that leaves nothing to chance soon goes round in a cycle, and so sums exactly."""

from collections.abc import Sequence

from parlour.tournament.game import Game, Situation
from parlour.tournament.machine import Machine


def history(first: Machine, second: Machine, game: Game) -> tuple[list[Situation], int]:
    """The situations until a pair of states comes again, and the index at which play loops."""
    path: dict[tuple[int, int], Situation] = {}
    mine = theirs = 0
    while (mine, theirs) not in path:
        now = path[mine, theirs] = first.move(mine) * len(game.moves) + second.move(theirs)
        mine, theirs = first.following[mine][now], second.following[theirs][game.mirror[now]]
    return list(path.values()), list(path).index((mine, theirs))


def tally(path: list[Situation], loop: int, rounds: int, game: Game) -> list[int]:
    """By situation: how often it comes up in that many rounds."""
    counts = [0] * len(game.points)
    for index, situation in enumerate(path[:rounds]):
        counts[situation] += 1 if index < loop else len(range(index, rounds, len(path) - loop))
    return counts


def total_points(points: Sequence[int], loop: int, rounds: int) -> int:
    """The sum over that many rounds, when `points[loop:]` repeats for ever."""
    if rounds <= len(points):
        return sum(points[:rounds])
    laps, rest = divmod(rounds - loop, len(points) - loop)
    return sum(points[: loop + rest]) + laps * sum(points[loop:])
