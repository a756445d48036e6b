"""Scores and standings. Matches are played in lockstep; if many or long, scored by patterns."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from math import fsum
from typing import NamedTuple

from parlour._steps import Steps, finish
from parlour.errors import InputError
from parlour.tournament import lockstep
from parlour.tournament.noise import checked_noise, rounded
from parlour.tournament.patterns import totals_against
from parlour.tournament.strategy import (
    ROUNDS,
    Strategy,
    check_limit,
    check_type,
    checked_field,
    checked_rounds,
    positions,
)
from parlour.tournament.table import points_table

MAX_TABLE_ENTRANTS = 2000
_STEPS_IN_A_ROUND = 20_000  # of lockstep, besides one for each match
_LOCKSTEP_STEPS = 50_000_000  # about as long as scoring by patterns takes

Record = tuple[float, int, int]  # points, matches won, matches drawn


class Standing(NamedTuple):
    rank: int  # equal points share a rank: 1, 2, 2, 4
    entry: int  # place in the input, counting from 1
    name: str  # empty if none was given
    strategy: Strategy
    points: float  # a whole number, unless there is noise
    won: int
    drawn: int
    lost: int


def score(strategies: Iterable[str], rounds: int = ROUNDS) -> list[int]:
    """Each entrant's total after playing every other once, in input order."""
    field, rounds = checked_field(strategies), checked_rounds(rounds)
    # Both methods include a match against oneself, which ties every round.
    if _fits_lockstep(field, rounds):
        return [lockstep.total(row) - rounds for row in finish(lockstep.play_all(field, rounds))]
    places = positions(field)
    totals = finish(totals_against(places, rounds))
    return [totals[place] - rounds for place in places]


def expected_scores(
    strategies: Iterable[str], rounds: int = ROUNDS, *, noise: float
) -> list[float]:
    """Each entrant's expected total when every move is a mistake with chance `noise`."""
    found = records(checked_field(strategies), checked_rounds(rounds), checked_noise(noise))
    return [float(points) for points, _, _ in finish(found)]


def standings(
    strategies: Iterable[str],
    rounds: int = ROUNDS,
    *,
    names: Iterable[str] | None = None,
    noise: float = 0,
) -> list[Standing]:
    """The entrants by points, best first; equals keep their input order."""
    field = checked_field(strategies)
    check_type(names, "names", Iterable | None, "a list of names")
    labels = [""] * len(field) if names is None else list(names)
    if len(labels) != len(field):
        raise InputError(f"{len(field):,} strategies need as many names; found {len(labels):,}")
    found = finish(records(field, checked_rounds(rounds), checked_noise(noise)))
    return list(Ranking(field, labels, found))


def cross_table(
    strategies: Iterable[str], rounds: int = ROUNDS, *, noise: float = 0
) -> list[list[float]]:
    """`table[i][j]` is what entrant i takes from entrant j. The diagonal is a tie."""
    field = checked_field(strategies)
    check_limit(len(field), MAX_TABLE_ENTRANTS, "a whole cross-table")
    table = finish(points_table(field, checked_rounds(rounds), checked_noise(noise)))
    return [list(row) for row in table]


def records(field: list[Strategy], rounds: int, noise: float = 0) -> Steps[list[Record]]:
    """Each entrant's record. With noise, a match counts as won by the side expected to lead."""
    if noise:
        table = yield from points_table(field, rounds, noise)
        return [_expected_record(row, rounds) for row in table]
    if not _fits_lockstep(field, rounds):
        return (yield from _records_by_patterns(field, rounds))
    rows = yield from lockstep.play_all(field, rounds)
    matches = (lockstep.above_and_level(row, rounds) for row in rows)
    points = (lockstep.total(row) - rounds for row in rows)
    return [(total, won, drawn - 1) for total, (won, drawn) in zip(points, matches, strict=True)]


def _fits_lockstep(field: list[Strategy], rounds: int) -> bool:
    return (len(field) ** 2 + _STEPS_IN_A_ROUND) * rounds <= _LOCKSTEP_STEPS


def _expected_record(row: Sequence[float], rounds: int) -> Record:
    ordered = sorted(map(rounded, row))
    lost, not_won = bisect_left(ordered, rounds), bisect_right(ordered, rounds)
    return rounded(fsum(row) - rounds), len(row) - not_won, not_won - lost - 1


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

    def __init__(self, field: list[Strategy], names: list[str], found: list[Record]) -> None:
        self.field, self.names, self.records = field, names, found
        self.points = [record[0] for record in found]
        self.order = sorted(range(len(field)), key=self.points.__getitem__, reverse=True)

    def __iter__(self) -> Iterator[Standing]:
        return map(self.standing, self.order)

    def standing(self, index: int) -> Standing:
        points, won, drawn = self.records[index]
        lost = len(self.field) - 1 - won - drawn
        rank = 1 + bisect_left(self.order, -points, key=lambda other: -self.points[other])
        return Standing(
            rank, index + 1, self.names[index], self.field[index], points, won, drawn, lost
        )


def rank_among(ascending: Sequence[float], points: float) -> int:
    return 1 + len(ascending) - bisect_right(ascending, points)
