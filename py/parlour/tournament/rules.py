"""All that decides a tournament but its entrants."""

from collections.abc import Mapping
from typing import NamedTuple

from parlour.errors import InputError
from parlour.text import whole_number
from parlour.tournament.game import RPS, Game, checked_game
from parlour.tournament.numbers import checked_chance, checked_percentage
from parlour.tournament.strategy import Strategy, check_type

ROUNDS = 7
MAX_ROUNDS = 10**9


class Rules(NamedTuple):
    game: Game = RPS
    rounds: int = ROUNDS  # of a match, unless there is a continuation
    noise: float = 0  # the chance that a move is a mistake
    continuation: float | None = None  # the chance that a match goes on after each round
    self_play: bool = False

    @property
    def length(self) -> float:
        """The expected number of rounds in a match."""
        return self.rounds if self.continuation is None else 1 / (1 - self.continuation)

    def is_certain(self, *strategies: Strategy) -> bool:
        """Whether nothing is left to chance when these meet."""
        return not self.noise and self.continuation is None and " " not in "".join(strategies)

    def fits_rps(self, *strategies: Strategy) -> bool:
        """Whether the fast paths of `rps` can play these."""
        return self.game == RPS and self.continuation is None and "".join(strategies).isalpha()


def rules_in_link(settings: Mapping[str, str]) -> Rules:
    """From a link's parameters, in which chances are percentages."""
    goes_on = settings.get("goesOn")
    return checked_rules(
        settings.get("game") or RPS,
        None if goes_on else settings.get("rounds"),
        checked_percentage(settings.get("mistakes", ""), "the chance of mistakes"),
        checked_percentage(goes_on, "the chance of going on") if goes_on else None,
        settings.get("selfPlay") == "1",
    )


def checked_rules(
    game: object = RPS,
    rounds: object = None,
    noise: object = 0,
    continuation: object = None,
    self_play: bool = False,
) -> Rules:
    check_type(self_play, "self_play", bool, "True or False")
    goes_on = None
    if continuation is not None:
        if rounds is not None:
            raise InputError("give a number of rounds or a chance of going on, but not both")
        goes_on = checked_chance(continuation, "the chance of going on")
        if goes_on > 1 - 1 / MAX_ROUNDS:
            raise InputError("the chance of going on must be below 100%, or no match would end")
    return Rules(
        checked_game(game),
        ROUNDS if rounds is None else whole_number(rounds, "rounds", 1, MAX_ROUNDS),
        noise
        if type(noise) is int and not noise
        else checked_chance(noise, "the chance of a mistake"),
        goes_on,
        self_play,
    )
