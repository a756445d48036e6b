"""One match in letters, whose state is just the last round: one of nine situations."""

from operator import mul

from parlour._steps import Steps
from parlour.tournament.cycle import total_points
from parlour.tournament.game import RPS, Situation
from parlour.tournament.strategy import Strategy, check_limit

Vector = list[float]

MAX_NOISY_ENTRANTS = 500
SITUATIONS = range(9)
POINTS = tuple(map(int, RPS.points))
MIRROR = RPS.mirror
_TO_SIGNS = bytes.maketrans(b"rps", b"\0\1\2")
_STEPPED_ROUNDS = 100  # past this, doubling is quicker
_SETTLED = 1e-15


def signs(strategy: Strategy) -> bytes:
    return strategy.encode().translate(_TO_SIGNS)


def next_situation(mine: bytes, theirs: bytes, situation: Situation) -> Situation:
    return 3 * mine[1 + situation] + theirs[1 + MIRROR[situation]]


def match_points(mine: bytes, theirs: bytes, rounds: int) -> int:
    path = []
    situation = 3 * mine[0] + theirs[0]
    while situation not in path:
        path.append(situation)
        situation = next_situation(mine, theirs, situation)
    return total_points([POINTS[each] for each in path], path.index(situation), rounds)


def points_pair_by_pair(field: list[Strategy], rounds: int, noise: float) -> Steps[list[Vector]]:
    if noise:
        check_limit(len(field), MAX_NOISY_ENTRANTS, "playing with mistakes")
    play, players = Mistakes(noise).points if noise else match_points, list(map(signs, field))
    table: list[Vector] = [[float(rounds) if noise else rounds] * len(field) for _ in field]
    for i, mine in enumerate(players):
        for j in range(i):
            table[i][j] = play(mine, players[j], rounds)
            table[j][i] = 2 * rounds - table[i][j]
            if j % 32 == 0:
                yield (i * (i - 1) + 2 * j) / (len(field) * (len(field) - 1))
    return table


class Mistakes:
    """Expected points at one level of noise, from the chain of what both sides mean to play."""

    def __init__(self, noise: float) -> None:
        chance = [
            [1 - noise if meant == sign else noise / 2 for sign in range(3)] for meant in range(3)
        ]
        # shown[meant][situation]: the chance of that situation when another was intended.
        self._shown = [
            [mine * theirs for mine in own for theirs in other]
            for own in chance
            for other in chance
        ]
        # A mistake is the same as playing at random with chance 3/2 × noise, which ties on
        # average. Only the rounds in which neither side does so keep their intended margin.
        self._margins = [(1 - 1.5 * noise) ** 2 * (points - 1) for points in POINTS]

    def points(self, mine: bytes, theirs: bytes, rounds: int) -> float:
        # moves[meant][next meant]: the chain of intentions.
        moves = [[0.0] * 9 for _ in SITUATIONS]
        for situation in SITUATIONS:
            following = next_situation(mine, theirs, situation)
            for row, shown in zip(moves, self._shown, strict=True):
                row[following] += shown[situation]
        add_up = _stepped if rounds <= _STEPPED_ROUNDS else _doubled
        return rounds + add_up(moves, self._margins, rounds)[3 * mine[0] + theirs[0]]


def _stepped(moves: list[Vector], margins: Vector, rounds: int) -> Vector:
    """The expected margin over that many rounds, from each opening."""
    total = margins
    for _ in range(rounds - 1):
        total = _then(margins, moves, total)
    return total


def _doubled(moves: list[Vector], margins: Vector, rounds: int) -> Vector:
    """The same as `_stepped`, taking the rounds in blocks of 1, 2, 4, 8…"""
    total = [0.0] * 9
    while rounds:
        if _has_settled(moves):
            # Every later block is worth the same, wherever play stood before it.
            later = (rounds - 1) * sum(map(mul, moves[0], margins))
            return [value + later for value in _then(margins, moves, total)]
        rounds, odd = divmod(rounds, 2)
        if odd:
            total = _then(margins, moves, total)
        margins = _then(margins, moves, margins)
        moves = _squared(moves)
    return total


def _then(first: Vector, moves: list[Vector], later: Vector) -> Vector:
    """A block of rounds worth `first`, which leads by `moves` to rounds worth `later`."""
    a, b, c, d, e, f, g, h, i = later  # written out, this is three times as fast as sum(map(…))
    return [
        now + a * j + b * k + c * m + d * n + e * o + f * p + g * q + h * r + i * s
        for now, (j, k, m, n, o, p, q, r, s) in zip(first, moves, strict=True)
    ]


def _squared(moves: list[Vector]) -> list[Vector]:
    columns = [list(column) for column in zip(*moves, strict=True)]
    rows = [_then([0.0] * 9, columns, row) for row in moves]
    # Without rescaling, a row's rounding error would double with every squaring.
    return [[chance / total for chance in row] for row in rows for total in [sum(row)]]


def _has_settled(moves: list[Vector]) -> bool:
    return all(max(column) - min(column) < _SETTLED for column in zip(*moves, strict=True))
