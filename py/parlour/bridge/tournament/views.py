"""Strategies and matches in the shapes that the page draws."""

from collections.abc import Sequence

from parlour.text import counted
from parlour.tournament import Match, Round, describe
from parlour.tournament.sentences import outcome, repetition
from parlour.tournament.strategy import SIGN_NAMES, Strategy, masked

View = dict[str, object]


def strategy_view(strategy: Strategy) -> View:
    return {"strategy": strategy, "behaviour": masked(strategy), "words": describe(strategy)}


def match_view(match: Match, names: tuple[str, str], rounds: int) -> View:
    unlisted = rounds - len(match.rounds)
    return {
        "sentence": outcome(match, names),
        "rounds": rounds_view(match.rounds),
        "repeatsAt": match.repeats_at,
        "repeat": repetition(match),
        "rest": f"And so on for {counted(unlisted, 'more round')}." if unlisted else "",
    }


def rounds_view(rounds: Sequence[Round]) -> list[list[View]]:
    """For each round, both sides' moves, with the reason and the running total."""

    def move(number: int, side: int) -> View:
        now, before = rounds[number], rounds[number - 1].signs
        after = f"after {before[side].upper()} v {before[1 - side].upper()}"
        return {
            "sign": SIGN_NAMES[now.signs[side]],
            "letter": now.letters[side],
            "points": now.points[side],
            "total": sum(played.points[side] for played in rounds[: number + 1]),
            "why": after if number else "opening move",
        }

    return [[move(number, 0), move(number, 1)] for number in range(len(rounds))]
