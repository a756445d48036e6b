"""What all three spellings of a strategy mean: a small machine."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from parlour.tournament.game import Game, Move
from parlour.tournament.strategy import Strategy, spelling, states_of

Chances: TypeAlias = tuple[float, ...]  # by move


class Machine(NamedTuple):
    """It starts in state 0."""

    chances: list[Chances]  # by state: what it means to play
    following: list[list[int]]  # by state and situation: the next state

    def move(self, state: int) -> Move:
        """For a machine that leaves nothing to chance."""
        return self.chances[state].index(1)


@lru_cache(1024)
def machine(strategy: Strategy, game: Game) -> Machine:
    def surely(letter: str) -> Chances:
        return tuple(float(letter == move) for move in game.moves)

    if spelling(strategy) == "states":
        states = states_of(strategy)
        following = [list(after) * len(game.moves) for _, after in states]
        return Machine([surely(move) for move, _ in states], following)
    if spelling(strategy) == "letters":
        slots = list(map(surely, strategy))
    else:
        slots = [(float(chance), float(1 - chance)) for chance in map(Fraction, strategy.split())]
    # The last round alone decides what comes next, so slots that play alike are one state.
    chances = list(dict.fromkeys(slots))
    return Machine(chances, [[chances.index(reply) for reply in slots[1:]]] * len(chances))


def with_mistakes(player: Machine, noise: float) -> Machine:
    """With chance `noise` it shows a move that it did not mean, any of them being as likely."""
    if not noise:
        return player
    slip = noise / (len(player.chances[0]) - 1)
    shown = [tuple(p * (1 - noise) + (1 - p) * slip for p in meant) for meant in player.chances]
    return player._replace(chances=shown)
