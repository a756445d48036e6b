"""Plays any two strategies under one set of rules, by the quickest way that fits them."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations_with_replacement
from operator import mul
from typing import NamedTuple, TypeAlias

from parlour._steps import Steps
from parlour.errors import InputError
from parlour.tournament import chain, cycle
from parlour.tournament.machine import Machine, machine, with_mistakes
from parlour.tournament.numbers import Exact, rounded
from parlour.tournament.rps import lockstep
from parlour.tournament.rps.matches import Mistakes, match_points, points_pair_by_pair, signs
from parlour.tournament.rules import Rules
from parlour.tournament.strategy import Strategy, spelling

Points: TypeAlias = Exact | float  # a float if anything was left to chance
Table: TypeAlias = Sequence[Sequence[Points]]  # `table[i][j]` is what entrant i takes from j

MAX_DIFFERENT = 500  # strategies in a field that is played match by match
MAX_WORK = 10**9  # multiplications, which is about a minute
_PRECISION = 1e-12


class Outcome(NamedTuple):
    """A match as its first side saw it. Cooperation is a share of the rounds."""

    mine: Points
    theirs: Points
    my_cooperation: float = 0
    their_cooperation: float = 0

    def turned(self) -> "Outcome":
        return Outcome(self.theirs, self.mine, self.their_cooperation, self.my_cooperation)


class Referee:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        largest = max(abs(float(payoff)) for payoff in rules.game.points)
        self.span = rules.length * largest  # no match gives or takes more
        self._mistakes = Mistakes(rules.noise) if rules.noise and rules.fits_rps("r") else None
        self._machines: dict[Strategy, Machine] = {}
        self._played: dict[tuple[Strategy, Strategy], Outcome] = {}

    def machine(self, strategy: Strategy) -> Machine:
        if strategy not in self._machines:
            meant = machine(strategy, self.rules.game)
            self._machines[strategy] = with_mistakes(meant, self.rules.noise)
        return self._machines[strategy]

    def outcome(self, mine: Strategy, theirs: Strategy) -> Outcome:
        if found := self._played.get((mine, theirs)):
            return found
        if found := self._played.get((theirs, mine)):
            return found.turned()
        if self.rules.fits_rps(mine, theirs):
            play = self._mistakes.points if self._mistakes else match_points
            points = play(signs(mine), signs(theirs), self.rules.rounds)
            found = Outcome(points, 2 * self.rules.rounds - points)
        else:
            found = self._by_tally(mine, theirs)
        if (
            isinstance(found.mine, float)
            and abs(found.mine - found.theirs) < _PRECISION * self.span
        ):
            level = (found.mine + found.theirs) / 2  # a draw, but for rounding
            return found._replace(mine=level, theirs=level)
        return found

    def _by_tally(self, mine: Strategy, theirs: Strategy) -> Outcome:
        rules, game = self.rules, self.rules.game
        sides = self.machine(mine), self.machine(theirs)
        counts: Sequence[float]
        if rules.is_certain(mine, theirs):
            counts = cycle.tally(*cycle.history(*sides, game), rules.rounds, game)
        else:
            match = chain.chain(*sides, game)
            counts = match.tally(chain.visits(match, rules), game)
        size, move = len(game.moves), game.cooperative
        return Outcome(
            sum(map(mul, counts, game.points)),
            sum(map(mul, map(counts.__getitem__, game.mirror), game.points)),
            sum(counts[move * size : (move + 1) * size]) / rules.length,
            sum(counts[move::size]) / rules.length,
        )

    def number(self, points: Points, matches: int = 1) -> float:
        """Points as they are given out: a whole number, or a float without its doubtful digits."""
        if isinstance(points, int):
            return points
        if isinstance(points, float) and min(self.rules.game.points) < 0:
            # Where gains and losses cancel, what is left is no more precise than they were.
            points = round(points, 13 - len(str(int(self.span * matches)))) + 0.0
        return rounded(float(points))

    def play_all(self, field: list[Strategy]) -> Steps[None]:
        """Plays every match of the field, and remembers them."""
        different = list(dict.fromkeys(field))
        self.check_limits(different)
        for i, mine in enumerate(different):
            for j, theirs in enumerate(different[: i + 1]):
                yield (i * (i + 1) + 2 * j) / (len(different) * (len(different) + 1))
                self._played[mine, theirs] = self.outcome(mine, theirs)

    def table(self, field: list[Strategy]) -> Steps[Table]:
        rules = self.rules
        if rules.fits_rps(*field):
            if rules.noise or rules.rounds > lockstep.BYTE_ROUNDS:
                return (yield from points_pair_by_pair(field, rules.rounds, rules.noise))
            rows = yield from lockstep.play_all(field, rules.rounds)
            return [lockstep.by_opponent(digits, len(field)) for digits in rows]
        yield from self.play_all(field)
        different = set(field)
        found = {a: {b: self.outcome(a, b).mine for b in different} for a in different}
        return [list(map(found[mine].__getitem__, field)) for mine in field]

    def check_limits(self, different: list[Strategy]) -> None:
        rules, size = self.rules, len(different)
        if size > MAX_DIFFERENT:
            raise InputError(
                f"with these rules a field is limited to {MAX_DIFFERENT} different strategies; "
                f"this one has {size:,}"
            )
        if rules.is_certain(*different):
            return
        kinds = Counter((len(self.machine(s).chances), spelling(s) == "states") for s in different)
        work = 0
        for a, b in combinations_with_replacement(kinds, 2):
            # Without states of their own, both sides' states follow from the last situation.
            pairs = a[0] * b[0] if a[1] or b[1] else min(a[0] * b[0], len(rules.game.slots))
            matches = kinds[a] * kinds[b] if a != b else kinds[a] * (kinds[a] + 1) // 2
            work += matches * chain.work(pairs, rules)
        if work > MAX_WORK:
            most = int(size * (MAX_WORK / work) ** 0.5)
            raise InputError(
                f"with these rules a field is limited to about {most} strategies like these; "
                f"this one has {size}"
            )
