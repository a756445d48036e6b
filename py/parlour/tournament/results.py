"""Scores and standings."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import fsum
from typing import NamedTuple, cast

from parlour._steps import Steps, finish
from parlour.errors import InputError
from parlour.tournament.game import RPS, Game
from parlour.tournament.numbers import rounded
from parlour.tournament.referee import Points, Referee
from parlour.tournament.rps import lockstep
from parlour.tournament.rps.patterns import positions, totals_against
from parlour.tournament.rules import Rules, checked_rules
from parlour.tournament.strategy import Strategy, check_limit, check_type, checked_field

MAX_TABLE_ENTRANTS = 2000
_STEPS_IN_A_ROUND = 20_000  # of lockstep, besides one for each match
_LOCKSTEP_STEPS = 50_000_000  # about as long as scoring by patterns takes

Record = tuple[float, int, int]  # points, matches won, matches drawn


class Standing(NamedTuple):
    rank: int  # equal points share a rank: 1, 2, 2, 4
    entry: int  # place in the input, counting from 1
    name: str  # empty if none was given
    strategy: Strategy
    points: float  # a whole number, unless chance or a fractional payoff comes into it
    won: int
    drawn: int
    lost: int


def score(
    strategies: Iterable[object],
    rounds: int | None = None,
    *,
    game: Game | str = RPS,
    noise: float = 0,
    continuation: float | None = None,
    self_play: bool = False,
) -> list[float]:
    """Each entrant's total, or expected total, after playing every other once, in input order."""
    rules = checked_rules(game, rounds, noise, continuation, self_play)
    return totals(checked_field(strategies, rules.game), rules)


def totals(field: list[Strategy], rules: Rules) -> list[float]:
    if rules.noise or not rules.fits_rps(*field):
        return finish(ranked(field, [""] * len(field), rules)).points
    # Both fast paths include a match against oneself, which ties every round.
    own = 0 if rules.self_play else rules.rounds
    if _fits_lockstep(field, rules.rounds):
        return [lockstep.total(row) - own for row in finish(lockstep.play_all(field, rules.rounds))]
    places = positions(field)
    against = finish(totals_against(places, rules.rounds))
    return [against[place] - own for place in places]


def expected_scores(
    strategies: Iterable[object],
    rounds: int | None = None,
    *,
    game: Game | str = RPS,
    noise: float = 0,
    continuation: float | None = None,
    self_play: bool = False,
) -> list[float]:
    """The same as `score`, always as floats."""
    rules = checked_rules(game, rounds, noise, continuation, self_play)
    return list(map(float, totals(checked_field(strategies, rules.game), rules)))


def standings(
    strategies: Iterable[object],
    rounds: int | None = None,
    *,
    names: Iterable[str] | None = None,
    game: Game | str = RPS,
    noise: float = 0,
    continuation: float | None = None,
    self_play: bool = False,
) -> list[Standing]:
    """The entrants by points, best first; equals keep their input order."""
    rules = checked_rules(game, rounds, noise, continuation, self_play)
    field = checked_field(strategies, rules.game)
    check_type(names, "names", Iterable | None, "a list of names")
    labels = [""] * len(field) if names is None else list(names)
    if len(labels) != len(field):
        raise InputError(f"{len(field):,} strategies need as many names; found {len(labels):,}")
    return list(finish(ranked(field, labels, rules)))


def cooperation(
    strategies: Iterable[object],
    rounds: int | None = None,
    *,
    game: Game | str = RPS,
    noise: float = 0,
    continuation: float | None = None,
    self_play: bool = False,
) -> list[float]:
    """The share of its rounds in which each entrant plays the move that pays best if both do."""
    rules = checked_rules(game, rounds, noise, continuation, self_play)
    if rules.game.is_constant_sum:
        raise InputError(f"nobody can cooperate in {rules.game.title}: its points have a fixed sum")
    field = checked_field(strategies, rules.game)
    return finish(ranked(field, [""] * len(field), rules)).cooperation


def cross_table(
    strategies: Iterable[object],
    rounds: int | None = None,
    *,
    game: Game | str = RPS,
    noise: float = 0,
    continuation: float | None = None,
) -> list[list[float]]:
    """`table[i][j]` is what entrant i takes from entrant j, or on the diagonal from its like."""
    referee = Referee(checked_rules(game, rounds, noise, continuation))
    field = checked_field(strategies, referee.rules.game)
    check_limit(len(field), MAX_TABLE_ENTRANTS, "a whole cross-table")
    table = finish(referee.table(field))
    if referee.rules.fits_rps(*field):  # whole numbers or floats already
        return [list(cast("Sequence[float]", row)) for row in table]
    return [list(map(referee.number, row)) for row in table]


def ranked(field: list[Strategy], names: list[str], rules: Rules) -> Steps["Ranking"]:
    """A match counts as won by the side that is expected to lead; one against oneself is drawn."""
    referee, rounds = Referee(rules), rules.rounds
    if not rules.fits_rps(*field):
        yield from referee.play_all(field)
        copies, found = Counter(field), {}
        for mine in copies:
            found[mine] = _record(mine, copies, referee)
            yield 1
        shares = [] if rules.game.is_constant_sum else [found[mine][1] for mine in field]
        return Ranking(field, names, [found[mine][0] for mine in field], referee, shares)
    if rules.noise:
        records = [_expected_record(row, rounds) for row in (yield from referee.table(field))]
    elif _fits_lockstep(field, rounds):
        rows = yield from lockstep.play_all(field, rounds)
        matches = ((lockstep.total(row), *lockstep.above_and_level(row, rounds)) for row in rows)
        records = [(total - rounds, won, drawn - 1) for total, won, drawn in matches]
    else:
        records = yield from _records_by_patterns(field, rounds)
    if rules.self_play:
        records = [(rounded(points + rounds), won, drawn + 1) for points, won, drawn in records]
    return Ranking(field, names, records, referee, [])


def _fits_lockstep(field: list[Strategy], rounds: int) -> bool:
    return (len(field) ** 2 + _STEPS_IN_A_ROUND) * rounds <= _LOCKSTEP_STEPS


def _expected_record(row: Sequence[Points], rounds: int) -> Record:
    ordered = sorted(rounded(float(points)) for points in row)
    lost, not_won = bisect_left(ordered, rounds), bisect_right(ordered, rounds)
    return rounded(fsum(row) - rounds), len(row) - not_won, not_won - lost - 1


def _record(mine: Strategy, copies: Counter[Strategy], referee: Referee) -> tuple[Record, float]:
    """With the share of its rounds in which it cooperates."""
    points, won, drawn, cooperated = [], 0, 0, 0.0
    matches = copies.total() - (not referee.rules.self_play)
    for theirs, count in copies.items():
        count -= theirs == mine and not referee.rules.self_play
        own, other, share, _ = referee.outcome(mine, theirs)
        points.append(count * own)
        won += count * (own > other)
        drawn += count * (own == other)
        cooperated += count * share
    total = fsum(points) if float in map(type, points) else sum(points)
    return (referee.number(total, matches), won, drawn), rounded(cooperated / matches)


def _records_by_patterns(field: list[Strategy], rounds: int) -> Steps[list[Record]]:
    """One walk adds up all three numbers, packed side by side in a match's worth."""
    bits = len(field).bit_length()
    mask = (1 << bits) - 1

    def worth(points: int) -> int:
        return (points << bits | (points > rounds)) << bits | (points == rounds)

    places = positions(field)
    totals = yield from totals_against(places, rounds, worth)
    own_match = worth(rounds)
    packed = (total - own_match for total in totals)
    found = [(total >> 2 * bits, total >> bits & mask, total & mask) for total in packed]
    return [found[place] for place in places]


class Ranking:
    """Standings that are made row by row, so that a page of a huge field costs little."""

    def __init__(
        self,
        field: list[Strategy],
        names: list[str],
        found: list[Record],
        referee: Referee,
        cooperation: list[float],  # empty in a game of constant sum
    ) -> None:
        self.field, self.names, self.records = field, names, found
        self.referee, self.rules, self.cooperation = referee, referee.rules, cooperation
        self.is_expected = not self.rules.is_certain(*field)
        self.points = [record[0] for record in found]
        self.order = sorted(range(len(field)), key=self.points.__getitem__, reverse=True)

    def __iter__(self) -> Iterator[Standing]:
        return map(self.standing, self.order)

    def standing(self, index: int) -> Standing:
        points, won, drawn = self.records[index]
        lost = len(self.field) - (not self.rules.self_play) - won - drawn
        rank = 1 + bisect_left(self.order, -points, key=lambda other: -self.points[other])
        return Standing(
            rank, index + 1, self.names[index], self.field[index], points, won, drawn, lost
        )


def rank_among(ascending: Sequence[float], points: float) -> int:
    return 1 + len(ascending) - bisect_right(ascending, points)
