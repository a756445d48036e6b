"""One match, round by round."""

from collections.abc import Iterable
from itertools import accumulate, islice
from operator import mul
from typing import NamedTuple

from parlour.tournament import chain, cycle
from parlour.tournament.game import RPS, Game, Situation
from parlour.tournament.machine import Chances, machine
from parlour.tournament.numbers import plain, rounded
from parlour.tournament.referee import Referee
from parlour.tournament.rules import MAX_ROUNDS, checked_rules
from parlour.tournament.strategy import Strategy, checked, spelling

LISTED_ROUNDS = 20  # enough for the longest cycle of three moves in letters to come round twice


class Round(NamedTuple):
    """Each field is a pair: the first side's, then the second's."""

    signs: tuple[str, str]  # the letters of the moves
    letters: tuple[int, int]  # which of a strategy's letters or states chose it, counting from 0
    points: tuple[float, float]


class ExpectedRound(NamedTuple):
    """A round whose moves are left to chance."""

    chances: tuple[Chances, Chances]
    points: tuple[float, float]


class Match(NamedTuple):
    points: tuple[float, float]  # over all the rounds, listed or not
    rounds: tuple[Round | ExpectedRound, ...]  # the first 20 at most
    repeats_at: int | None  # the first round, counting from 1, that repeats an earlier one
    period: int | None  # how many rounds earlier


def play(
    first: object,
    second: object,
    rounds: int | None = None,
    *,
    game: Game | str = RPS,
    noise: float = 0,
    continuation: float | None = None,
) -> Match:
    """The match between two strategies: its points, its first rounds, and where play repeats."""
    rules = checked_rules(game, rounds, noise, continuation)
    return replay(checked(first, rules.game), checked(second, rules.game), Referee(rules))


def replay(first: Strategy, second: Strategy, referee: Referee) -> Match:
    rules, game = referee.rules, referee.rules.game
    outcome, sides = (
        referee.outcome(first, second),
        (referee.machine(first), referee.machine(second)),
    )
    points = referee.number(outcome.mine), referee.number(outcome.theirs)
    longest = MAX_ROUNDS if rules.continuation else 1 if rules.continuation == 0 else rules.rounds
    count = min(longest, LISTED_ROUNDS)
    if not rules._replace(continuation=None).is_certain(first, second):
        match = chain.chain(*sides, game)
        tallies = (
            match.tally(states, game) for states in islice(chain.round_by_round(match), count)
        )
        return Match(points, tuple(_expected_round(each, game) for each in tallies), None, None)
    path, loop = cycle.history(*sides, game)
    listed = _rounds((path + path[loop:] * count)[:count], first, second, game)
    if longest <= len(path):
        return Match(points, listed, None, None)
    return Match(points, listed, len(path) + 1, len(path) - loop)


def play_by_hand(moves: str, opponent: Strategy, game: Game) -> tuple[Round, ...]:
    """The rounds in which a person plays these letters, one a round, against a strategy."""
    theirs, state, path = machine(opponent, game), 0, []
    for letter in moves:
        path.append(game.moves.index(letter) * len(game.moves) + theirs.move(state))
        state = theirs.following[state][game.mirror[path[-1]]]
    return _rounds(path, game.moves, opponent, game)


def _rounds(path: list[Situation], first: str, second: str, game: Game) -> tuple[Round, ...]:
    size, turned = len(game.moves), [game.mirror[now] for now in path]
    places = zip(_places(first, path, game), _places(second, turned, game), strict=True)
    return tuple(
        Round(
            (game.moves[now // size], game.moves[now % size]),
            place,
            (plain(game.points[now]), plain(game.points[game.mirror[now]])),
        )
        for now, place in zip(path, places, strict=False)
    )


def _places(strategy: Strategy, path: list[Situation], game: Game) -> Iterable[int]:
    """The letter or state that chooses each move."""
    if spelling(strategy) == "letters":
        return [0, *(1 + before for before in path)]
    following = machine(strategy, game).following
    return accumulate(path, lambda state, now: following[state][now], initial=0)


def _expected_round(chances: list[float], game: Game) -> ExpectedRound:
    def side(seen: list[float]) -> tuple[Chances, float]:
        rows = (
            seen[start : start + len(game.moves)] for start in range(0, len(seen), len(game.moves))
        )
        return tuple(rounded(sum(row)) for row in rows), rounded(sum(map(mul, seen, game.points)))

    mine, theirs = side(chances), side([chances[at] for at in game.mirror])
    return ExpectedRound((mine[0], theirs[0]), (mine[1], theirs[1]))
