"""Games, strategies and matches in the shapes that the page draws."""

from collections.abc import Sequence
from fractions import Fraction

from parlour.text import counted
from parlour.tournament import ExpectedRound, Game, Match, Round, describe
from parlour.tournament.numbers import figure
from parlour.tournament.rules import Rules
from parlour.tournament.sentences import likeliest, outcome, repetition, versus
from parlour.tournament.strategy import Strategy, masked, parts, spelling
from parlour.tournament.words import verbs

View = dict[str, object]


def moves_view(game: Game) -> list[View]:
    moves = zip(game.moves, game.names, verbs(game), strict=True)
    return [{"letter": letter, "name": name, "played": verb.played} for letter, name, verb in moves]


def strategy_view(strategy: Strategy, game: Game, noise: float = 0) -> View:
    return {
        "strategy": strategy,
        "spelling": spelling(strategy),
        "parts": parts(strategy),
        "chances": _chances(strategy, game),
        "moves": moves_view(game),
        "behaviour": strategy if noise else masked(strategy, game),
        "words": describe(strategy, game=game, noise=noise),
    }


def _chances(strategy: Strategy, game: Game) -> list[tuple[str, float]]:
    """Each of the five as it is spelt and as a percentage, if the strategy can be put that way."""
    if len(game.moves) > 2 or spelling(strategy) == "states":
        return []
    words = [{game.moves[0]: "1", game.moves[1]: "0"}.get(part, part) for part in parts(strategy)]
    return [(word, float(f"{float(Fraction(word)) * 100:.3g}")) for word in words]


def match_view(match: Match, names: tuple[str, str], rules: Rules) -> View:
    unlisted = rules.rounds - len(match.rounds)
    rest = f"And so on for {counted(unlisted, 'more round')}." if unlisted else ""
    if rules.continuation is not None:
        rest = "And so on, for as long as the match lasts." if rules.continuation else ""
    return {
        "sentence": outcome(match, names, rules),
        "rounds": rounds_view(match.rounds, rules.game),
        "repeatsAt": match.repeats_at,
        "repeat": repetition(match),
        "rest": rest,
    }


def rounds_view(rounds: Sequence[Round | ExpectedRound], game: Game) -> list[list[View]]:
    """For each round, both sides' moves, with the reason and the running total."""

    def move(number: int, side: int) -> View:
        now, before = rounds[number], rounds[number - 1]
        view: View = {
            "sign": likeliest(now, side, game),
            "letter": None,
            "points": figure(now.points[side]),
            "total": figure(sum(each.points[side] for each in rounds[: number + 1])),
            "won": now.points[side] > now.points[1 - side],
            "score": versus(now.points[side], now.points[1 - side]),
        }
        if isinstance(now, Round) and isinstance(before, Round):
            after = f"after {before.signs[side].upper()} v {before.signs[1 - side].upper()}"
            view |= {
                "letter": now.letters[side],
                "move": now.signs[side],
                "why": after if number else "opening move",
            }
        return view

    return [[move(number, 0), move(number, 1)] for number in range(len(rounds))]
