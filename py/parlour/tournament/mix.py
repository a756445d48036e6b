"""An equilibrium: a mix of the entrants against which none of them does better than the mix."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from itertools import count
from math import lcm
from operator import mul

from parlour._steps import Steps, finish
from parlour.tournament.game import RPS, Game
from parlour.tournament.referee import Referee, Table
from parlour.tournament.rules import checked_rules
from parlour.tournament.strategy import Strategy, check_limit, checked_field, masked

Matrix = list[list[int]]

MAX_MIXED_ENTRANTS = 150
MAX_MIXED_BY_CHANCE = 60  # different ones; expected points make the whole numbers much longer
_UNITS = 10**10  # of the most that a match can give, for expected points


def equilibrium(
    strategies: Iterable[object],
    rounds: int | None = None,
    *,
    game: Game | str = RPS,
    noise: float = 0,
    continuation: float | None = None,
) -> list[Fraction]:
    """Each entrant's share, in input order, in a mix to which none of them is a better reply.

    There may be others. Entrants that behave identically get equal shares. Expected points are
    first rounded to ten digits, and the shares are exact for those.
    """
    rules = checked_rules(game, rounds, noise, continuation)
    return finish(find_mix(checked_field(strategies, rules.game), Referee(rules)))


def find_mix(field: list[Strategy], referee: Referee) -> Steps[list[Fraction]]:
    rules = referee.rules
    check_limit(len(field), MAX_MIXED_ENTRANTS, "the equilibrium")
    kinds = field if rules.noise else [masked(strategy, rules.game) for strategy in field]
    examples = dict(zip(kinds, field, strict=True))
    if not rules.is_certain(*field):
        check_limit(len(examples), MAX_MIXED_BY_CHANCE, "with chance in play, the equilibrium")
    payoffs = _whole((yield from referee.table(list(examples.values()))), referee.span)
    if rules.game.is_constant_sum:
        margins = [[points - row[i] for points in row] for i, row in enumerate(payoffs)]
        # One half of the table decides the other, which rounding must not undo.
        sides = range(len(margins))
        payoffs = [[margins[i][j] if i > j else -margins[j][i] for j in sides] for i in sides]
        weights = yield from _simplex(payoffs)
    else:
        weights = yield from _lemke_howson(payoffs)
    if not is_equilibrium(payoffs, weights):
        raise ArithmeticError("the search ended on a mix that can be beaten")
    weight, copies = dict(zip(examples, weights, strict=True)), Counter(kinds)
    return [Fraction(weight[kind], sum(weights) * copies[kind]) for kind in kinds]


def _whole(table: Table, span: float) -> Matrix:
    """The same game in whole numbers."""
    cells = [points for row in table for points in row]
    if float in map(type, cells):
        return [[round(points / (span or 1) * _UNITS) for points in row] for row in table]
    unit = lcm(*(Fraction(points).denominator for points in set(cells)))
    return [[int(points * unit) for points in row] for row in table]


def in_use(mix: list[Fraction]) -> list[int]:
    """The indices of the entrants that have a share, largest first."""
    return sorted((index for index, share in enumerate(mix) if share), key=lambda i: -mix[i])


def is_equilibrium(payoffs: Matrix, weights: list[int]) -> bool:
    """Whether every entrant in the mix is a best reply to it."""
    earned = [sum(map(mul, row, weights)) for row in payoffs]
    used = {points for points, weight in zip(earned, weights, strict=True) if weight}
    return min(weights) >= 0 and used == {max(earned)}


def _lemke_howson(payoffs: Matrix) -> Steps[list[int]]:
    """Whole-number weights of a symmetric equilibrium of any game.

    With the payoffs made positive, no row may earn more than 1, and an entrant may have weight
    only if its row has no slack. Let the top scorer break that rule; whenever a weight or a slack
    then falls to 0, let its partner grow, until the top scorer's does. Variables below `size` are
    weights, and the others are slack.
    """
    size, shift = len(payoffs), 1 - min(map(min, payoffs))
    tableau = [[points + shift for points in row] + [1] for row in payoffs]
    free, basic = list(range(size)), list(range(size, 2 * size))
    entering = first = max(range(size), key=lambda row: sum(payoffs[row]))
    divisor = 1
    for pivots in count():
        yield pivots / (pivots + size)  # an estimate: the number of steps is not known ahead
        column = free.index(entering)
        row = _first_row(tableau, column, free, basic)
        divisor = _pivot(tableau, row, column, divisor)
        free[column], basic[row] = basic[row], entering
        if free[column] % size == first:
            break
        entering = (free[column] + size) % (2 * size)
    return _weights(tableau, basic)


def _first_row(tableau: Matrix, column: int, free: list[int], basic: list[int]) -> int:
    """The row that falls to 0 first. Each slack in turn breaks ties, so that no cycle forms."""
    size = len(basic)
    rows = [row for row in range(size) if tableau[row][column] > 0]
    slacks = (
        [line[free.index(slack)] for line in tableau]
        if slack in free
        else [slack == b for b in basic]
        for slack in range(size, 2 * size)
    )
    values = [line[-1] for line in tableau]
    while True:
        ratios = {row: Fraction(values[row], tableau[row][column]) for row in rows}
        least = min(ratios.values())
        rows = [row for row in rows if ratios[row] == least]
        if len(rows) == 1:
            return rows[0]
        values = list(next(slacks))


def _weights(tableau: Matrix, basic: list[int]) -> list[int]:
    values = {variable: line[-1] for variable, line in zip(basic, tableau, strict=False)}
    return [values.get(variable, 0) for variable in range(len(basic))]


def _simplex(margins: Matrix) -> Steps[list[int]]:
    """Whole-number weights of an equilibrium where one side's gain is the other's loss.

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
    return _weights(tableau, basic)


def _tightest_row(tableau: Matrix, column: int, basic: list[int]) -> int:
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
