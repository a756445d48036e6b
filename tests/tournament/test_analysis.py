"""Counters, behaviours, descriptions, evolution and equilibria."""

from fractions import Fraction

import nashpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour import tournament as t
from parlour.tournament.mix import is_equilibrium
from tests.oracles import matches

strategy = st.text("rps", min_size=10, max_size=10)


def test_every_strategy_has_a_counter_that_wins_14_0():
    assert {matches.match(t.counter(s), s) for s in t.all_strategies()} == {(14, 0)}


@given(strategy)
def test_behaviour_keeps_the_letters_that_some_opponent_reaches(letters):
    played = {letters[0]}
    for _ in range(3):
        played |= {matches.reply(letters, own, other) for own in played for other in "rps"}
    used = [True, *(situation[0] in played for situation in matches.ORDER)]
    assert [letter != "-" for letter in t.behaviour(letters)] == used


def test_descriptions_tell_behaviours_apart():
    sample = t.all_strategies()[:19_683:5]
    described = {(t.behaviour(s), t.describe(s)) for s in sample}
    assert len(described) == len(dict(described)) == len({words for _, words in described})


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Good old rock", "Always plays rock."),
        ("Copycat", "then always copies the opponent's last sign."),
        ("Beat the last move", "then always plays what beats the opponent's last sign."),
        ("Cycle", "then always plays what beats its own last sign."),
        ("Reverse cycle", "then always plays what loses to its own last sign."),
        ("Win-stay, lose-shift", "win, repeats its own sign. After a tie, plays what beats its"),
        ("Follow the winner", "tie, repeats its own sign. After a loss, copies the opponent's"),
    ],
)
def test_classics_do_what_their_names_say(name, words):
    assert words in t.describe(t.CLASSICS[name])


def test_an_irregular_strategy_is_spelt_out():
    assert t.describe("rpppsprrpr") == (
        "Opens with rock. After playing rock, plays paper. After playing paper, answers rock "
        "with scissors, paper with paper and scissors with rock. After playing scissors, plays "
        "rock, or paper if the opponent played paper."
    )


def test_evolution_follows_the_replicator_equation():
    field = t.random_field(5, seed=3)
    shares = [Fraction(1, 5)] * 5
    for generation in t.evolve(field, generations=5):
        assert generation == pytest.approx(shares, rel=1e-12)
        fitness = [
            sum(x * matches.match(mine, other)[0] for x, other in zip(shares, field, strict=True))
            for mine in field
        ]
        shares = [x * f / 7 for x, f in zip(shares, fitness, strict=True)]


def margins(field, rounds=7):
    return [[matches.match(a, b, rounds)[0] - rounds for b in field] for a in field]


@given(st.lists(strategy, min_size=2, max_size=12), st.sampled_from([1, 2, 3, 7, 50]))
def test_nothing_beats_the_equilibrium(field, rounds):
    mix = t.equilibrium(field, rounds)
    assert sum(mix) == 1
    assert min(mix) >= 0
    for row in margins(field, rounds):
        assert sum(margin * share for margin, share in zip(row, mix, strict=True)) <= 0


def test_a_unique_equilibrium_agrees_with_nashpy():
    field = t.random_field(9, seed=2)
    expected, _ = nashpy.Game(margins(field, 101)).linear_program()
    assert t.equilibrium(field, 101) == pytest.approx(list(expected), abs=1e-7)


def test_twins_split_their_share():
    field = ["rrrrrrrrrr", "rrrrssssss", "pppppppppp", "ssssssssss"]
    assert t.equilibrium(field) == [Fraction(1, n) for n in (6, 6, 3, 3)]


def test_the_check_rejects_a_mix_that_can_be_beaten():
    assert not is_equilibrium(margins([sign * 10 for sign in "rps"]), [2, 1, 1])
