"""Expected points when each move may be a mistake.

With chance `noise` a player shows one of the two signs that it did not intend, either being as
likely. Both sides then reply to what was shown, so a match is a Markov chain on the nine
situations. Nothing is sampled.
"""

from operator import mul

from parlour.errors import InputError
from parlour.text import quoted
from parlour.tournament.match import next_situation
from parlour.tournament.strategy import POINTS, SITUATIONS

Vector = list[float]

MAX_NOISY_ENTRANTS = 500
_DIGITS = 12
_STEPPED_ROUNDS = 100  # past this, doubling is quicker
_SETTLED = 1e-15


def checked_noise(noise: object) -> float:
    """A chance from 0 to 1, which may be typed as `0.05`, `0,05` or `5%`."""
    text = str(noise).strip()
    chance = _number(text[:-1]) / 100 if text.endswith("%") else _number(text)
    if not 0 <= chance <= 1:
        hint = f"; for a percentage, write {text}%" if 1 < _number(text) <= 100 else ""
        found = f"found {quoted(text)}{hint}"
        raise InputError(f"the chance of a mistake must be from 0 to 1, or 0% to 100%; {found}")
    return chance


def checked_percentage(mistakes: str) -> float:
    """The same chance from the page's field, in which `5` and `5%` are both 0.05."""
    chance = _number(mistakes.strip().removesuffix("%") or "0") / 100
    if not 0 <= chance <= 1:
        found = quoted(mistakes.strip())
        raise InputError(f"the chance of mistakes must be from 0% to 100%; found {found}")
    return chance


def _number(text: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return -1


def rounded(points: float) -> float:
    """Drops the last digits of floating point, so that equal expectations compare equal."""
    return float(f"{points:.{_DIGITS}g}")


def figure(points: float, decimals: int = 2) -> str:
    """Points for people, with no more decimals than are known."""
    known = 0 if isinstance(points, int) else _DIGITS - len(str(int(points)))
    return f"{points:,.{max(0, min(decimals, known))}f}"


class Mistakes:
    """Expected points at one level of noise."""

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
