"""A game as the page shows it: its table, its rules in words, and its classics."""

from itertools import compress

from parlour.bridge.tournament.sources import list_link
from parlour.bridge.tournament.views import View, moves_view
from parlour.tournament import GAMES, Game, classics, describe
from parlour.tournament.game import RPS, checked_game, listing
from parlour.tournament.named import key
from parlour.tournament.numbers import spelt
from parlour.tournament.rules import ROUNDS
from parlour.tournament.words import noun

_AXELROD_ROUNDS = 200


def game_view(game: Game | str) -> View:
    game = checked_game(game)
    moves, named = game.moves, classics(game)
    return {
        "key": str(game),
        "title": game.title,
        "moves": moves_view(game),
        "payoffs": [list(map(spelt, row)) for row in game.payoffs],
        "scoring": _wins_and_ties(game),
        "spelling": f"A strategy is {len(game.slots)} letters from {listing(moves)}. The first is "
        "the opening move. The others reply to the last round, in the order "
        f"{' '.join(game.slots[1:])}, own {noun(game)} first.",
        # Each move in turn: every letter matters, and it gives no good strategy away.
        "starter": moves[0] + "".join(move * len(moves) for move in moves[1:] + moves[0]),
        "example": {"strategy": named[1].strategy, "words": describe(named[1].strategy, game=game)},
        "letters": {5: "Five", 10: "Ten"}.get(len(game.slots), str(len(game.slots))) + " letters",
        "classicsLink": list_link([each.strategy for each in named], [each.name for each in named]),
        "classicsRounds": str(ROUNDS if game.is_constant_sum else _AXELROD_ROUNDS),
        "everyone": f"{len(moves) ** len(game.slots):,}" if len(moves) == 2 or game == RPS else "",
        "classics": [{**each._asdict(), "key": key(each.name)} for each in named],
    }


def _wins_and_ties(game: Game) -> str:
    """The table in words, for the games that need no table."""
    if game not in (RPS, GAMES["rpsls"]):
        return ""
    rows = (compress(game.names, (points == 2 for points in row)) for row in game.payoffs)
    words = "; ".join(f"{a} beats {listing(b)}" for a, b in zip(game.names, rows, strict=True))
    return f"{words[0].upper()}{words[1:]}. A win gives 2 points, and a tie 1."
