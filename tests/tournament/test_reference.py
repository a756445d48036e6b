"""Known values: the puzzle's examples, and figures that were checked by brute force."""

import hashlib
from fractions import Fraction

import pytest

from parlour import tournament as t
from tests.oracles import matches

EXAMPLE = ["rrpsrpsrps", "rpppsprrpr", "ssssssssss"]


@pytest.fixture(scope="module")
def championship():
    everyone = t.all_strategies()
    return dict(zip(everyone, t.score(everyone), strict=True))


def test_the_puzzles_examples():
    assert t.score(EXAMPLE[:2]) == [5, 9]
    assert t.score(EXAMPLE) == [13, 17, 12]
    assert t.cross_table(EXAMPLE) == [[7, 5, 8], [9, 7, 8], [6, 6, 7]]
    rounds = t.play(*EXAMPLE[:2]).rounds
    assert " ".join("v".join(each.signs) for each in rounds) == "rvr rvp pvs svp pvr rvp pvs"


def test_every_score_of_the_whole_championship(championship):
    text = "".join(f"{points}\n" for points in championship.values())
    assert hashlib.sha256(text.encode()).hexdigest() == (
        "789f148c0961f6faabd5fccce002d378a5a17e159bb4843f09409adf9b4d7776"
    )


def test_top_and_bottom_of_the_championship(championship):
    scores = list(championship.values())
    assert max(scores) == championship["rrprppsrss"] == 484_616
    assert scores.count(484_616) == 12
    assert min(scores) == 342_056
    assert len(set(scores)) == 1461
    assert championship["rpppsprrpr"] == 405_803


def test_ranks_in_the_championship():
    assert t.championship_ranks(["rpppsprrpr", "rrprppsrss"]) == [37_252, 1]


def test_distinct_behaviours():
    assert len(set(map(t.behaviour, t.all_strategies()))) == 48_129


def test_best_newcomers_to_the_example():
    points, strategies = t.best_newcomers(EXAMPLE)
    assert (points, len(strategies)) == (35, 171)
    assert {sum(matches.match(s, other)[0] for other in EXAMPLE) for s in strategies} == {35}


def test_a_billion_rounds_by_either_method():
    expected = matches.tournament(EXAMPLE, 10**9, matches.long_match)
    assert t.score(EXAMPLE, 10**9) == expected
    # Each has 299 twins to tie with, and meets each of the others 300 times.
    large = t.standings(EXAMPLE * 300, 10**9)
    assert {row.points for row in large} == {300 * points + 299 * 10**9 for points in expected}


def test_a_seed_gives_the_same_field_everywhere():
    assert t.random_field(3, seed=1) == ["rprpspssps", "sppspssprr", "srspspsprp"]


def test_the_three_constant_strategies_mix_evenly():
    assert t.equilibrium([sign * 10 for sign in "rps"]) == [Fraction(1, 3)] * 3
