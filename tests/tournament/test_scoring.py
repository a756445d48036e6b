"""Every method of scoring, against the word-for-word simulator."""

from fractions import Fraction
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import InputError
from parlour import tournament as t
from parlour._steps import finish
from parlour.tournament import results
from parlour.tournament.rps.patterns import positions, totals_against
from tests.oracles import matches

strategy = st.text("rps", min_size=10, max_size=10)
fields = st.lists(strategy, min_size=2, max_size=8)


@given(fields, st.integers(1, 130))
def test_scores_follow_the_rules(field, rounds):
    assert t.score(field, rounds) == matches.tournament(field, rounds)


@settings(max_examples=20)
@given(strategy, strategy, st.integers(9, 10**9))
def test_long_matches_are_exact(first, second, rounds):
    assert t.play(first, second, rounds).points == matches.long_match(first, second, rounds)


@settings(max_examples=8)
@given(fields, fields, st.integers(1, 30))
def test_patterns_score_any_strategy_against_any_field(field, others, rounds):
    totals = finish(totals_against(positions(field), rounds))
    for other, place in zip(others, positions(others), strict=True):
        assert totals[place] == sum(matches.match(other, each, rounds)[0] for each in field)


@pytest.mark.parametrize("rounds", [1, 2, 3, 4, 5, 7, 9, 10, 11, 12, 999])
def test_both_methods_give_the_same_standings(rounds, monkeypatch):
    field = t.random_field(25, seed=rounds)
    field += field[:3]
    by_matches = t.standings(field, rounds)
    monkeypatch.setattr(results, "_LOCKSTEP_STEPS", 0)
    assert t.standings(field, rounds) == by_matches


def test_a_billion_rounds_are_scored_exactly():
    field, rounds = t.random_field(6), 10**9 - 1
    assert t.score(field, rounds) == matches.tournament(field, rounds, matches.long_match)


@pytest.mark.parametrize(("size", "rounds"), [(8, 1), (9, 127), (3, 128), (37, 7), (64, 8)])
def test_lockstep_gives_the_table_of_single_matches_across_its_blocks(size, rounds, monkeypatch):
    monkeypatch.setattr(results.lockstep, "_BITS_IN_A_BLOCK", 200)
    field = t.random_field(size, seed=size)
    table = [[matches.match(mine, theirs, rounds)[0] for theirs in field] for mine in field]
    assert t.cross_table(field, rounds) == table


@given(fields)
def test_standings_share_ranks_and_count_matches(field):
    scores = matches.tournament(field)
    table = t.standings(field)
    assert [row.entry - 1 for row in table] == sorted(range(len(field)), key=lambda i: -scores[i])
    for row in table:
        mine = [matches.match(row.strategy, o)[0] for i, o in enumerate(field, 1) if i != row.entry]
        assert row.rank == 1 + sum(points > row.points for points in scores)
        assert (row.won, row.drawn, row.lost) == (
            sum(p > 7 for p in mine),
            mine.count(7),
            sum(p < 7 for p in mine),
        )


@pytest.mark.slow
def test_ties_are_the_rule_and_points_often_disagree_with_wins():
    """Of 1,000 random fields of 30, about 99.5% hold a tie and 53% such a disagreement."""
    drawn = t.random_field(30_000)
    tables = [t.standings(drawn[start : start + 30]) for start in range(0, 30_000, 30)]
    assert sum(len({row.rank for row in table}) < 30 for table in tables) >= 985
    upsets = sum(table[0].won < max(row.won for row in table) for table in tables)
    assert 470 <= upsets <= 590


@given(strategy, strategy, st.integers(1, 25))
def test_a_match_names_its_letters_and_its_cycle(first, second, rounds):
    match = t.play(first, second, rounds)
    played = list(matches.rounds_of(first, second, rounds))
    assert [each.signs for each in match.rounds] == played[:20]
    assert all((first[r.letters[0]], second[r.letters[1]]) == r.signs for r in match.rounds)
    repeat = next((i for i, signs in enumerate(played) if signs in played[:i]), None)
    expected = (
        (None, None) if repeat is None else (repeat + 1, repeat - played.index(played[repeat]))
    )
    assert (match.repeats_at, match.period) == expected


@settings(max_examples=15)
@given(st.lists(strategy, min_size=2, max_size=3), st.integers(1, 7), st.integers(0, 100))
def test_expected_scores_are_the_exact_fractions(field, rounds, percent):
    play = partial(matches.noisy_match, noise=Fraction(percent, 100))
    exact = matches.tournament(field, rounds, play)
    assert t.expected_scores(field, rounds, noise=percent / 100) == pytest.approx(exact, rel=1e-11)


@pytest.mark.parametrize("noise", [1e-6, 0.05, 0.6, 1])
@pytest.mark.parametrize("rounds", [101, 1237])
def test_long_noisy_matches(rounds, noise):
    field = t.random_field(2, seed=rounds)
    exact = matches.noisy_match(*field, rounds, noise)
    assert t.expected_scores(field, rounds, noise=noise) == pytest.approx(exact, rel=1e-10)


@pytest.mark.parametrize("noise", [1e-9, 0.1])
def test_a_billion_noisy_rounds_keep_their_digits(noise):
    lead = (1 - Fraction(noise) * 3 / 2) ** 2
    scores = t.expected_scores(["p" * 10, "r" * 10], 10**9, noise=noise)
    assert scores[0] == pytest.approx(10**9 * (1 + lead), rel=1e-11)


def test_equal_expectations_share_a_rank():
    twins = ["rpppsprrpr", "rpppsprrpr"]
    assert {(row.rank, row.drawn) for row in t.standings(twins, noise=0.07)} == {(1, 1)}
    assert {row.rank for row in t.standings([s * 10 for s in "rps"], noise=0.07)} == {1}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: t.score(["r" * 10]), "at least 2 entrants; found 1"),
        (lambda: t.score(["r" * 10, "r" * 9]), "entry 2: 9 letters, a strategy has 10"),
        (lambda: t.score(["r" * 10, None]), "entry 2: a strategy is text"),
        (lambda: t.score("rrrrrrrrrr pppppppppp"), "pass a list"),
        (lambda: t.score(["r" * 10] * 200_001), "200,000 entrants"),
        (lambda: t.score(["r" * 10] * 2, 0), "rounds must be from 1 to 1,000,000,000"),
        (lambda: t.score(["r" * 10] * 2, 2.5), "whole number"),
        (lambda: t.expected_scores(["r" * 10] * 2, noise=float("nan")), "from 0 to 1"),
        (lambda: t.expected_scores(["r" * 10] * 501, noise=0.1), "limited to 500"),
        (lambda: t.standings(["r" * 10] * 2, names=["Otter"]), "as many names"),
        (lambda: t.cross_table(["r" * 10] * 2001), "limited to 2,000"),
        (lambda: t.evolve(["r" * 10] * 501), "limited to 500"),
        (lambda: t.equilibrium(["r" * 10] * 151), "limited to 150"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(InputError, match=message):
        call()
