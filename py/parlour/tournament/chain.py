"""The plain definition of a match: a Markov chain on the pairs of two machines' states.

Both sides reply to what was shown, mistakes included. All that a match gives follows from how
often each situation is expected to come up, and that from how often each pair is visited.
"""

from collections.abc import Iterator
from operator import add, mul
from typing import NamedTuple, TypeAlias

from parlour.tournament.game import Game, Situation
from parlour.tournament.machine import Machine
from parlour.tournament.rules import Rules

Vector: TypeAlias = list[float]


class Chain(NamedTuple):
    """Its states are the pairs that can be reached, numbered from the opening pair."""

    situations: list[tuple[int, Situation, float]]  # a state, what it may show, and the chance
    steps: list[tuple[int, int, float]]  # a state, the next, and the chance
    size: int

    def tally(self, visits: Vector, game: Game) -> Vector:
        """By situation: how often it comes up in these visits to each state."""
        counts = [0.0] * len(game.points)
        for state, situation, chance in self.situations:
            counts[situation] += visits[state] * chance
        return counts


def chain(first: Machine, second: Machine, game: Game) -> Chain:
    pairs, numbers, mirror = [(0, 0)], {(0, 0): 0}, game.mirror
    situations = []
    steps: dict[tuple[int, int], float] = {}
    for state, (mine, theirs) in enumerate(pairs):  # which grows as pairs are found
        chances = [own * other for own in first.chances[mine] for other in second.chances[theirs]]
        for situation, chance in enumerate(chances):
            if chance:
                pair = first.following[mine][situation], second.following[theirs][mirror[situation]]
                if (following := numbers.setdefault(pair, len(pairs))) == len(pairs):
                    pairs.append(pair)
                situations.append((state, situation, chance))
                steps[state, following] = steps.get((state, following), 0) + chance
    return Chain(situations, [(*step, chance) for step, chance in steps.items()], len(pairs))


def visits(match: Chain, rules: Rules) -> Vector:
    """How often each state is expected to be visited in a whole match."""
    if rules.continuation is not None:
        return _until_it_ends(match, rules.continuation)
    if rules.rounds * len(match.steps) > _doubling_work(match.size, rules.rounds):
        return _doubled(match, rules.rounds)
    total = [0.0] * match.size
    for _, chances in zip(range(rules.rounds), round_by_round(match), strict=False):
        total = list(map(add, total, chances))
    return total


def work(size: int, rules: Rules) -> int:
    """At most about this many multiplications go into the visits of a chain of this size."""
    building = 10 * size * len(rules.game.points)
    if rules.continuation is not None:
        return building + size**3 // 2
    stepping = rules.rounds * size * min(size, len(rules.game.points))
    return building + min(stepping, _doubling_work(size, rules.rounds))


def _doubling_work(size: int, rounds: int) -> int:
    return rounds.bit_length() * size * size * (size + 8) // 2


def round_by_round(match: Chain) -> Iterator[Vector]:
    """The chance of each state in the first round, in the second, and so on."""
    now = [1.0] + [0.0] * (match.size - 1)
    while True:
        yield now
        before, now = now, [0.0] * match.size
        for state, following, chance in match.steps:
            now[following] += before[state] * chance


def _matrix(match: Chain, weight: float = 1) -> list[Vector]:
    rows = [[0.0] * match.size for _ in range(match.size)]
    for state, following, chance in match.steps:
        rows[state][following] = weight * chance
    return rows


def _doubled(match: Chain, rounds: int) -> Vector:
    """Takes the rounds in blocks of 1, 2, 4, 8… `rows` leads across one block, `block` holds the
    visits of a first block, and a block put in front of any visits moves them on by `rows`.
    """
    rows, block, total = _matrix(match), next(round_by_round(match)), [0.0] * match.size
    while True:
        columns = list(zip(*rows, strict=True))
        rounds, odd = divmod(rounds, 2)
        if odd:
            total = list(map(add, block, _times(total, columns)))
        if not rounds:
            return total
        block = list(map(add, block, _times(block, columns)))
        squared = (_times(row, columns) for row in rows)
        # Without rescaling, a row's rounding error would double with every squaring.
        rows = [[chance / whole for chance in row] for row in squared for whole in [sum(row)]]


def _times(row: Vector, columns: list[tuple[float, ...]]) -> Vector:
    return [sum(map(mul, row, column)) for column in columns]


def _until_it_ends(match: Chain, continuation: float) -> Vector:
    """Solves visits = opening + visits × steps, by bypassing one state at a time from the last.

    The chance of leaving a state is added up, never taken as 1 less that of staying, so no digits
    are lost however long the match (the method of Grassmann, Taksar and Heyman).
    """
    rows, ends = _matrix(match, continuation), [1 - continuation] * match.size
    leaves = [0.0] * match.size
    for last in reversed(range(match.size)):
        onward = rows[last][:last]
        leaves[last] = ends[last] + sum(onward)
        for state, row in enumerate(rows[:last]):
            if through := row[last] / leaves[last]:
                row[:last] = [a + through * b for a, b in zip(row, onward, strict=False)]
                ends[state] += through * ends[last]
    found = [1 / leaves[0]]
    for state in range(1, match.size):
        found.append(
            sum(n * row[state] for n, row in zip(found, rows, strict=False)) / leaves[state]
        )
    return found
