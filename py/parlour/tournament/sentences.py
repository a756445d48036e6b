"""Results in words, for the page and the terminal alike."""

from collections.abc import Sequence

from parlour.text import counted
from parlour.tournament.match import Match
from parlour.tournament.noise import figure
from parlour.tournament.results import Ranking

_LONGEST_NAME = 60
_NAMED = 3


def label(names: list[str], index: int) -> str:
    name = names[index] or f"Entrant {index + 1:,}"
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


def amount(points: float) -> str:
    return (
        counted(points, "point") if isinstance(points, int) else f"{figure(points)} expected points"
    )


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


def winner(names: list[str], winners: list[int], points: float) -> str:
    """Who wins, given the indices of all who have the most points."""
    if len(winners) == len(names):
        return f"All {len(winners):,} entrants tie with {amount(points)} each."
    if len(winners) > 1:
        return f"{listed(names, winners)} share first place with {amount(points)} each."
    return f"{listed(names, winners)} wins with {amount(points)}."


def upset(ranking: Ranking) -> str:
    """Who won the most matches, if that is not the winner."""
    won = [record[1] for record in ranking.records]
    most, best = max(won), ranking.points[ranking.order[0]]
    leaders = [index for index, count in enumerate(won) if count == most]
    leaders.sort(key=ranking.points.__getitem__, reverse=True)
    if ranking.points[leaders[0]] == best:
        return ""
    return f"{listed(ranking.names, leaders)} won more matches ({most:,}), but points decide."


def outcome(match: Match, names: tuple[str, str]) -> str:
    first, second = match.points
    verb = "draws with" if first == second else "beats" if first > second else "loses to"
    return f"{names[0]} {verb} {names[1]}, {first:,}–{second:,}."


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


def mixed(used: Sequence[int], names: list[str]) -> str:
    """The equilibrium, given the indices of the entrants that it uses."""
    if len(used) == 1:
        return f"No entrant beats {label(names, used[0])}, so it needs no mixing."
    return f"No entrant beats this mix of {len(used):,} of them on average."
