"""A round-robin tournament of a repeated game: score a field, explain a match, find what would win.

>>> score(["rrpsrpsrps", "rpppsprrpr", "ssssssssss"])
[13, 17, 12]
>>> score(["ccdcd", "Defector", "c01c02d02"], 200, game="dilemma")
[799, 412, 798]
"""

from parlour.tournament.entries import Entries, read_entries
from parlour.tournament.entries.codes import hand_in
from parlour.tournament.entries.reading import Reading
from parlour.tournament.evolution import evolve
from parlour.tournament.game import GAMES, Game
from parlour.tournament.match import ExpectedRound, Match, Round, play
from parlour.tournament.mix import equilibrium
from parlour.tournament.named import CLASSICS, Classic, classics
from parlour.tournament.newcomer import Newcomers, best_newcomers, championship_ranks, counter
from parlour.tournament.results import (
    Standing,
    cooperation,
    cross_table,
    expected_scores,
    score,
    standings,
)
from parlour.tournament.strategy import all_strategies, behaviour, random_field
from parlour.tournament.words import describe

__all__ = [
    "CLASSICS",
    "GAMES",
    "Classic",
    "Entries",
    "ExpectedRound",
    "Game",
    "Match",
    "Newcomers",
    "Reading",
    "Round",
    "Standing",
    "all_strategies",
    "behaviour",
    "best_newcomers",
    "championship_ranks",
    "classics",
    "cooperation",
    "counter",
    "cross_table",
    "describe",
    "equilibrium",
    "evolve",
    "expected_scores",
    "hand_in",
    "play",
    "random_field",
    "read_entries",
    "score",
    "standings",
]
