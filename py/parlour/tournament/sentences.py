"""Results in words, for the page and the terminal alike."""

from collections.abc import Sequence

from parlour.text import counted
from parlour.tournament.game import Game
from parlour.tournament.match import ExpectedRound, Match, Round
from parlour.tournament.numbers import figure
from parlour.tournament.results import Ranking
from parlour.tournament.rules import Rules
from parlour.tournament.words import verbs

_LONGEST_NAME = 60
_NAMED = 3


def label(names: list[str], index: int) -> str:
    name = names[index] or f"Entrant {index + 1:,}"
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def amount(points: float, is_expected: bool) -> str:
    if isinstance(points, int):
        return counted(points, "point")
    return f"{figure(points)} {'expected ' * is_expected}points"


def versus(mine: float, theirs: float) -> str:
    return ("–" if min(mine, theirs) >= 0 else " to ").join([figure(mine), figure(theirs)])


def terms(rules: Rules) -> str:
    """How long a match is, and how it may go wrong: `7 rounds, with a 5% chance of mistakes`."""
    length = counted(rules.rounds, "round")
    if rules.continuation is not None:
        goes_on = f"{rules.continuation * 100:.10g}% chance of going on"
        length = f"{rules.length:,.{0 if rules.length >= 10 else 1}f} rounds on average ({goes_on})"
    return length + (f", with a {rules.noise * 100:g}% chance of mistakes" if rules.noise else "")


def listed(names: list[str], indices: list[int]) -> str:
    """`A`, `A and B`, or `A, B, C and 9 others`; many without names are only counted."""
    if len(indices) > _NAMED and not names[indices[0]]:
        return counted(len(indices), "entrant")
    words = [label(names, index) for index in indices[:_NAMED]]
    if len(indices) > _NAMED:
        words.append(counted(len(indices) - _NAMED, "other"))
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def percent(share: float) -> str:
    return "under 0.1%" if 0 < share < 0.0005 else f"{share:.1%}"


def winner(names: list[str], winners: list[int], points: float, is_expected: bool) -> str:
    """Who wins, given the indices of all who have the most points."""
    if len(winners) == len(names):
        return f"All {len(winners):,} entrants tie with {amount(points, is_expected)} each."
    if len(winners) > 1:
        return (
            f"{listed(names, winners)} share first place with {amount(points, is_expected)} each."
        )
    return f"{listed(names, winners)} wins with {amount(points, is_expected)}."


def upset(ranking: Ranking) -> str:
    """Who won the most matches, if that is not the winner."""
    won = [record[1] for record in ranking.records]
    most, best = max(won), ranking.points[ranking.order[0]]
    leaders = [index for index, count in enumerate(won) if count == most]
    leaders.sort(key=ranking.points.__getitem__, reverse=True)
    if ranking.points[leaders[0]] == best:
        return ""
    return f"{listed(ranking.names, leaders)} won more matches ({most:,}), but points decide."


def cooperated(game: Game) -> str:
    """A heading for the share of rounds in which an entrant did."""
    played = verbs(game)[game.cooperative].played
    return played[0].upper() + played[1:]


def lesson(ranking: Ranking) -> str:
    """Where both sides can gain: how the winner played, and who won the most matches."""
    game, best = ranking.rules.game, ranking.standing(ranking.order[0])
    share = f"{ranking.cooperation[best.entry - 1]:.0%}"
    matches = counted(best.won + best.drawn + best.lost, "match", "matches")
    how = (
        f"{label(ranking.names, best.entry - 1)} won {best.won or 'none'} of its {matches}, "
        f"and {verbs(game)[game.cooperative].played} in {share} of its rounds."
    )
    other = upset(ranking)
    return f"Winning matches is not winning the contest. {how} {other}" if other else how


def outcome(match: Match, names: tuple[str, str], rules: Rules) -> str:
    first, second = match.points
    if isinstance(match.rounds[0], ExpectedRound) or rules.continuation is not None:
        cause = "With mistakes" if rules.noise else "On average"
        return f"{cause}, expect {versus(first, second)} for {names[0]} against {names[1]}."
    verb = "draws with" if first == second else "beats" if first > second else "loses to"
    return f"{names[0]} {verb} {names[1]}, {versus(first, second)}."


def likeliest(played: Round | ExpectedRound, side: int, game: Game) -> str:
    """One side's move; or its likeliest, with the chance."""
    if isinstance(played, Round):
        return game.names[game.moves.index(played.signs[side])]
    chance = max(played.chances[side])
    return f"{game.names[played.chances[side].index(chance)]} {chance:.0%}"


def repetition(match: Match) -> str:
    if match.repeats_at is None or match.period is None:
        return ""
    start, end = match.repeats_at - match.period, match.repeats_at - 1
    if start == end:
        return f"From here, round {start} repeats"
    return f"From here, rounds {start} to {end} repeat"


def evolved(history: list[list[float]], names: list[str]) -> str:
    most = max(history[-1])
    leaders = [index for index, share in enumerate(history[-1]) if share >= most * (1 - 1e-9)]
    verb = "leads with" if len(leaders) == 1 else "lead, each with"
    return (
        f"After {counted(len(history) - 1, 'generation')}, "
        f"{listed(names, leaders)} {verb} {percent(most)} of the population."
    )


def mixed(used: Sequence[int], names: list[str], game: Game) -> str:
    """The equilibrium, given the indices of the entrants that it uses."""
    if not game.is_constant_sum:
        who = f"this mix of {len(used):,} entrants" if used[1:] else label(names, used[0])
        return f"If everybody plays {who}, nobody gains by changing to another entrant."
    if len(used) == 1:
        return f"No entrant beats {label(names, used[0])}, so it needs no mixing."
    return f"No entrant beats this mix of {len(used):,} of them on average."
