"""What would have won: every strategy in letters against one field, or against each other."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from parlour._steps import Steps, finish
from parlour.errors import InputError
from parlour.tournament.game import RPS, Game, checked_game
from parlour.tournament.referee import Referee
from parlour.tournament.results import rank_among
from parlour.tournament.rps.patterns import STRATEGY_COUNT, positions, totals_against
from parlour.tournament.rules import Rules, checked_rules
from parlour.tournament.strategy import (
    Strategy,
    all_strategies,
    checked,
    checked_field,
    spelling,
    states_of,
)


class Newcomers(NamedTuple):
    points: float  # the most that one more entrant in letters could score
    strategies: list[Strategy]  # all that score that much, in the order of the game's moves


def best_newcomers(
    strategies: Iterable[object],
    rounds: int | None = None,
    *,
    game: Game | str = RPS,
    noise: float = 0,
    continuation: float | None = None,
    self_play: bool = False,
) -> Newcomers:
    """The most that one more entrant in letters could score, and every strategy that does."""
    rules = checked_rules(game, rounds, noise, continuation, self_play)
    return finish(
        find_newcomers(checked_field(strategies, rules.game, fewest=1), Referee(rules), self_play)
    )


def fits_patterns(field: list[Strategy], rules: Rules) -> bool:
    return not rules.noise and rules.fits_rps(*field)


def has_newcomers(field: list[Strategy], rules: Rules) -> bool:
    """Whether every strategy in letters can be tried."""
    return len(rules.game.moves) == 2 or fits_patterns(field, rules)


def find_newcomers(field: list[Strategy], referee: Referee, self_play: bool) -> Steps[Newcomers]:
    rules = referee.rules
    if not has_newcomers(field, rules):
        raise InputError(
            "there are too many strategies to try under these rules: the best newcomer needs "
            "two moves, or rock-paper-scissors in letters, of fixed length and without mistakes"
        )
    candidates = all_strategies(rules.game)
    totals: list[float] = []
    if fits_patterns(field, rules):
        against = yield from totals_against(positions(field), rules.rounds)
        totals = [total + rules.rounds * self_play for total in against]
    else:
        copies = Counter(field)
        referee.check_limits(list(copies))
        for done, mine in enumerate(candidates):
            yield done / len(candidates)
            opponents = copies + Counter([mine] * self_play)
            total = sum(n * referee.outcome(mine, theirs).mine for theirs, n in opponents.items())
            totals.append(referee.number(total, len(field)))
    best = max(totals)
    return Newcomers(
        best, [s for s, total in zip(candidates, totals, strict=True) if total == best]
    )


def counter(strategy: str, *, game: Game | str = RPS) -> Strategy:
    """A strategy that wins every round against this one, by playing what beats its next move."""
    game = checked_game(game)
    target = checked(strategy, game)
    if not has_counter(target, game):
        raise InputError(f"{target} has no counter in {game.title}; ask for the best newcomer")
    beats = "".join(game.moves[game.best_reply(move)] for move in range(len(game.moves)))
    winners = str.maketrans(game.moves, beats)
    if spelling(target) == "letters":
        moves = target[0] + "".join(target[1 + seen] for seen in game.mirror)
        return moves.translate(winners)
    # A machine's counter goes through the same states, since it knows its own replies.
    return "".join(
        (reply := move.translate(winners)) + str(after[game.moves.index(reply)]) * len(game.moves)
        for move, after in states_of(target)
    )


def has_counter(strategy: Strategy, game: Game) -> bool:
    """Only where one side's gain is the other's loss, and something beats every move."""
    beaten = (
        game.payoffs[game.best_reply(m)][m] > game.payoffs[m][m] for m in range(len(game.moves))
    )
    return game.is_constant_sum and all(beaten) and spelling(strategy) != "chances"


def championship_ranks(strategies: Iterable[str], rounds: int | None = None) -> list[int]:
    """Each strategy's rank when all 59,049 of rock-paper-scissors play each other."""
    field, rules = checked_field(strategies, fewest=1), checked_rules(rounds=rounds)
    if not fits_patterns(field, rules):
        raise InputError("only strategies in letters have a rank among all 59,049")
    ranks = finish(rank_everyone(rules.rounds))
    return [ranks[place] for place in positions(field)]


def rank_everyone(rounds: int) -> Steps[list[int]]:
    totals = yield from totals_against(range(STRATEGY_COUNT), rounds)
    ascending = sorted(totals)
    ranks = {total: rank_among(ascending, total) for total in set(totals)}
    return [ranks[total] for total in totals]
