"""The rock-paper-scissors championship: score a field, explain a match, find what would win.

>>> score(["rrpsrpsrps", "rpppsprrpr", "ssssssssss"])
[13, 17, 12]
"""

from parlour.tournament.entries import Entries, read_entries
from parlour.tournament.entries.reading import Reading
from parlour.tournament.evolution import evolve
from parlour.tournament.game import GAMES, Game
from parlour.tournament.match import Match, Round, play
from parlour.tournament.mix import equilibrium
from parlour.tournament.newcomer import Newcomers, best_newcomers, championship_ranks
from parlour.tournament.results import Standing, cross_table, expected_scores, score, standings
from parlour.tournament.strategy import all_strategies, behaviour, counter, random_field
from parlour.tournament.words import CLASSICS, describe

__all__ = [
    "CLASSICS",
    "GAMES",
    "Entries",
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
    "counter",
    "cross_table",
    "describe",
    "equilibrium",
    "evolve",
    "expected_scores",
    "play",
    "random_field",
    "read_entries",
    "score",
    "standings",
]
