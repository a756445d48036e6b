"""Games, and the three spellings of a strategy."""

import pickle
from fractions import Fraction

import pytest

from parlour import InputError
from parlour.tournament import GAMES, Game
from parlour.tournament.game import checked_game
from parlour.tournament.strategy import checked, parse

DILEMMA = GAMES["dilemma"]


@pytest.mark.parametrize(
    "text",
    [
        "Dilemma",
        "3 0 / 5 1",
        "3,0;5,1",
        "3,0,5,1",
        "[[3, 0], [5, 1]]",
        "cd: 3 0\n5 1",
        "Cooperate, Defect: 3.0 0; 10/2 1",
    ],
)
def test_a_table_as_people_type_it(text):
    assert checked_game(text) == DILEMMA == Game("cd", [[3, 0], [5, 1]])


@pytest.mark.parametrize(
    "game",
    [
        *GAMES.values(),
        Game("hd", [[-0.5, 1], [0, Fraction(1, 3)]]),
        Game(["swerve", "go straight"], [[0, -1], [1, -10]]),
        Game(["x=合作", "背叛"], [[3, 0], [5, 1]]),
        Game("wxyz", [range(4)] * 4),
    ],
    ids=str,
)
def test_a_game_travels_whole(game):
    assert checked_game(str(game)) == game == pickle.loads(pickle.dumps(game))


def test_the_five_signs_each_beat_two():
    game = GAMES["rpsls"]
    beats = {
        a + b
        for a, row in zip("rpslk", game.payoffs, strict=True)
        for b, p in zip("rpslk", row, strict=True)
        if p == 2
    }
    assert beats == {"sp", "pr", "rl", "lk", "ks", "sl", "lp", "pk", "kr", "rs"}
    assert game.is_constant_sum
    assert not DILEMMA.is_constant_sum


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("chess", "the game must be rps, dilemma"),
        ("cd: 3 0; 5", "2 moves need 2 rows of 2 payoffs"),
        ("cd: 3 0; 5 x", "defect against defect"),
        ("cd: 3 0; 5 1/0", "defect against defect"),
        ("cd: 3 1e9; 5 1", "up to 1,000,000"),
        ("abcdef: 1", "from 2 to 5 moves"),
        ("up,Up: 1 2; 3 4", "two moves are called"),
    ],
)
def test_a_bad_table_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        checked_game(text)


@pytest.mark.parametrize(
    ("typed", "strategy"),
    [
        ("C CD-CD", "ccdcd"),
        ("1 1 0 1 0", "ccdcd"),
        ("(1, 11/13, 0.5, 7/26, 0)", "1 11/13 1/2 7/26 0"),
        ((1, 11 / 13, 0.5, Fraction(7, 26), 0), "1 11/13 1/2 7/26 0"),
        ([0.1 + 0.2, Fraction(0.1), 1e-7, 0, 1], "0.30000000000000004 0.1 1e-07 0 1"),
        ("1,0.9,.1,1,0", "1 0.9 0.1 1 0"),
        ("1; 0,9; 10 %; 100%; 0", "1 0.9 0.1 1 0"),
        ("C01 C02 D02", "c01c02d02"),
    ],
)
def test_each_spelling_has_one_tidy_form(typed, strategy):
    assert checked(typed, DILEMMA) == strategy == checked(strategy, DILEMMA)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("rrpsrpsrps", "is a strategy for rock-paper-scissors, not the prisoner's dilemma"),
        ("1 1.2 0 1 0", 'chance 2 is "1.2"'),
        ("1 -0.2 0 1 0", 'chance 2 is "-0.2"'),
        ("1 0.5 0 1", "4 chances"),
        ("c01d02", "state 1 leads to state 2"),
        ("c01d0", "state 1 has 1 next state"),
        ("c01x01", 'state 1 plays "x"'),
        ("c00" * 11, "11 states"),
        ("ccdc", "4 letters, a strategy has 5"),
    ],
)
def test_a_bad_strategy_gets_its_cause(typed, cause):
    strategy, found = parse(typed, DILEMMA)
    assert not strategy
    assert cause in found
