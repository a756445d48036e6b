"""An exact equilibrium: a mix of the entrants that none of them beats on average."""

from collections import Counter
from collections.abc import Iterable
from operator import mul
from typing import TYPE_CHECKING

from parlour._steps import Steps, finish
from parlour.tournament.strategy import (
    ROUNDS,
    Strategy,
    check_limit,
    checked_field,
    checked_rounds,
    masked,
)
from parlour.tournament.table import points_table

if TYPE_CHECKING:
    from fractions import Fraction

Matrix = list[list[int]]

MAX_MIXED_ENTRANTS = 150


def equilibrium(strategies: Iterable[str], rounds: int = ROUNDS) -> list["Fraction"]:
    """Each entrant's exact share, in input order, in a mix that none of them beats on average.

    There may be others. Entrants that behave identically get equal shares.
    """
    return finish(find_mix(checked_field(strategies), checked_rounds(rounds)))


def find_mix(field: list[Strategy], rounds: int) -> Steps[list["Fraction"]]:
    from fractions import Fraction

    check_limit(len(field), MAX_MIXED_ENTRANTS, "the equilibrium")
    kinds = [masked(strategy) for strategy in field]
    examples = dict(zip(kinds, field, strict=True))
    table = yield from points_table(list(examples.values()), rounds)
    margins = [[int(points) - rounds for points in row] for row in table]
    weights = yield from solve(margins)
    if not is_equilibrium(margins, weights):
        raise ArithmeticError("the simplex method ended on a mix that can be beaten")
    weight, copies = dict(zip(examples, weights, strict=True)), Counter(kinds)
    return [Fraction(weight[kind], sum(weights) * copies[kind]) for kind in kinds]


def in_use(mix: list["Fraction"]) -> list[int]:
    """The indices of the entrants that have a share, largest first."""
    return sorted((index for index, share in enumerate(mix) if share), key=lambda i: -mix[i])


def is_equilibrium(margins: Matrix, weights: list[int]) -> bool:
    is_mix = min(weights) >= 0 and sum(weights) > 0
    return is_mix and all(sum(map(mul, row, weights)) <= 0 for row in margins)


def solve(margins: Matrix) -> Steps[list[int]]:
    """Whole-number weights of an equilibrium, by the simplex method.

    With a constant added to make every margin positive, maximise the sum of the weights while no
    row's payoff exceeds 1. Variables below `size` are weights, and the others are slack.
    """
    size = len(margins)
    shift = 1 + max(map(max, margins))
    tableau = [[margin + shift for margin in row] + [1] for row in margins] + [[-1] * size + [0]]
    free, basic = list(range(size)), list(range(size, 2 * size))
    divisor, stalled, pivots = 1, False, 0
    while improving := [column for column in range(size) if tableau[-1][column] < 0]:
        # These games are degenerate. After a step that gains nothing, Bland's rule (the lowest
        # variable first) takes over from the steepest gain, since it cannot cycle.
        column = min(improving, key=(free if stalled else tableau[-1]).__getitem__)
        row = _tightest_row(tableau, column, basic)
        stalled = tableau[row][-1] == 0
        divisor = _pivot(tableau, row, column, divisor)
        free[column], basic[row] = basic[row], free[column]
        pivots += 1
        yield pivots / (pivots + size)  # an estimate: the number of steps is not known ahead
    values = {variable: line[-1] for variable, line in zip(basic, tableau, strict=False)}
    return [values.get(variable, 0) for variable in range(size)]


def _tightest_row(tableau: Matrix, column: int, basic: list[int]) -> int:
    from fractions import Fraction

    return min(
        (row for row in range(len(basic)) if tableau[row][column] > 0),
        key=lambda row: (Fraction(tableau[row][-1], tableau[row][column]), basic[row]),
    )


def _pivot(tableau: Matrix, row: int, column: int, divisor: int) -> int:
    """Integer pivoting: every entry stays a whole number over the divisor that is returned."""
    chosen = tableau[row]
    pivot = chosen[column]
    for line in tableau:
        if line is not chosen:
            factor = line[column]
            line[:] = [
                (a * pivot - factor * b) // divisor for a, b in zip(line, chosen, strict=True)
            ]
            line[column] = -factor
    chosen[column] = divisor
    return pivot
