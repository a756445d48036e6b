"""Every game and spelling, against an oracle in fractions, published values and Nashpy."""

import random
from fractions import Fraction

import nashpy
import numpy
import pytest

from parlour import InputError
from parlour import tournament as t
from parlour.tournament.rules import Rules
from tests.oracles import games

SEVEN = ["ccccc", "ddddd", "ccdcd", "ccddd", "ccddc", "dcdcd", "cddcc"]
DILEMMA = {"game": "dilemma"}


def any_game(draw, size=None):
    size = size or draw.choice([2, 2, 2, 3, 4, 5])
    payoffs = [
        [Fraction(draw.randint(-6, 6), draw.choice([1, 1, 2, 3])) for _ in range(size)]
        for _ in range(size)
    ]
    return t.Game("vwxyz"[:size], payoffs)


def any_strategy(draw, game, most_states=4):
    spelling = draw.randrange(3 if len(game.moves) == 2 else 2)
    if spelling == 0:
        return "".join(draw.choices(game.moves, k=len(game.slots)))
    if spelling == 1:
        states = "0123456789"[: draw.randint(1, most_states)]
        return "".join(
            draw.choice(game.moves) + "".join(draw.choices(states, k=len(game.moves)))
            for _ in states
        )
    return " ".join(draw.choices(["0", "1", "1/2", "0.9", "2/7"], k=5))


@pytest.mark.parametrize("seed", range(40))
def test_standings_follow_the_definition(seed):
    draw = random.Random(seed)
    game, rounds, self_play = any_game(draw), draw.choice([1, 2, 9]), draw.random() < 0.5
    noise = Fraction(draw.choice([0, 0, 5, 100]), 100)
    field = [any_strategy(draw, game) for _ in range(2)]
    field += [draw.choice(field)]
    settings = {"game": game, "noise": noise, "self_play": self_play}

    def table(payoffs):
        found = {
            (a, b): games.points(a, b, game.moves, payoffs, rounds, noise)
            for a in set(field)
            for b in set(field)
        }
        return [[found[a, b] for b in field] for a in field]

    points = table(game.payoffs)
    shares = table([[move == game.cooperative] * 5 for move in range(5)])
    cooperation = t.cooperation(field, rounds, **settings)
    for row in t.standings(field, rounds, **settings):
        i = row.entry - 1
        met = [j for j in range(3) if j != i or self_play]
        assert row.points == pytest.approx(sum(points[i][j] for j in met), abs=1e-9)
        assert row.won == sum(points[i][j] > points[j][i] for j in met)
        assert row.lost == sum(points[i][j] < points[j][i] for j in met)
        assert cooperation[i] == pytest.approx(sum(shares[i][j] for j in met) / len(met) / rounds)


@pytest.mark.parametrize("seed", range(20))
def test_long_matches_and_those_that_go_on_by_chance(seed):
    draw = random.Random(seed)
    game, noise = any_game(draw, 2 + seed % 2), draw.choice([0, 0.03])
    pair = [any_strategy(draw, game, 10 if seed % 5 == 0 else 3) for _ in range(2)]
    for length, goes_on in (({"rounds": 137}, 1), ({"continuation": 0.8}, 0.8)):
        expected = games.points(*pair, game.moves, game.payoffs, 137, float(noise), goes_on)
        match = t.play(*pair, game=game, noise=noise, **length)
        assert match.points[0] == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("seed", range(10))
def test_a_match_lists_the_rounds_that_are_played(seed):
    draw = random.Random(seed)
    game = any_game(draw)
    pair, noise = [any_strategy(draw, game) for _ in range(2)], seed % 2 / 10
    listed = t.play(*pair, 6, game=game, noise=noise).rounds
    for found, pairs in zip(listed, games.rounds_of(*pair, game.moves, 6, noise), strict=True):
        if isinstance(found, t.Round):
            assert pairs == {found.signs: 1}
        else:
            theirs = [sum(p for (_, b), p in pairs.items() if b == move) for move in game.moves]
            assert found.chances[1] == pytest.approx(theirs)


@pytest.mark.parametrize("rounds", [1, 7, 200, 10**9])
@pytest.mark.parametrize("noise", [0, 0.05])
def test_the_fast_paths_agree_with_the_chain(rounds, noise, monkeypatch):
    field = t.random_field(7, seed=rounds)
    fast = t.standings(field, rounds, noise=noise, self_play=True)
    monkeypatch.setattr(Rules, "fits_rps", lambda *_: False)
    by_cycles = t.standings(field, rounds, noise=noise, self_play=True)
    monkeypatch.setattr(Rules, "is_certain", lambda *_: False)
    by_chain = t.standings(field, rounds, noise=noise, self_play=True)
    for other in (by_cycles, by_chain):
        assert [row._replace(points=pytest.approx(row.points, rel=1e-11)) for row in fast] == other


def test_seven_classics_as_axelrod_plays_them():
    assert t.score(SEVEN, 200, **DILEMMA) == [2697, 2808, 2997, 2799, 2751, 2406, 2460]
    assert t.score(SEVEN, 200, noise=0.05, **DILEMMA) == pytest.approx(
        [2033.1499, 2880.7911, 2475.2580, 2777.7528, 2491.4313, 2463.2641, 2491.1861], abs=1e-4
    )
    assert t.evolve(SEVEN, 200, **DILEMMA)[-1] == pytest.approx(
        [0.181031, 0, 0.332051, 0.266045, 0.220874, 0, 0], abs=1e-6
    )


@pytest.mark.parametrize("length", [{"rounds": 10**9}, {"continuation": 1 - 2**-29}])
@pytest.mark.parametrize(
    ("first", "second", "noise", "points"),
    [
        ("Extort-3", "Cooperator", 0, (41 / 11, 21 / 11)),
        ("Extort-2", "Cooperator", 0, (7 / 2, 9 / 4)),
        ("Tit for Tat", "c01d01", 0.01, (9 / 4, 9 / 4)),
        ("win-stay, lose-shift", (1, 1, 0, 0, 1), 0.01, (2.951092, 2.951092)),
    ],
)
def test_points_a_round_in_the_long_run(first, second, noise, points, length):
    match = t.play(first, second, noise=noise, **length, **DILEMMA)
    rounds = length.get("rounds", 2**29)
    assert [each / rounds for each in match.points] == pytest.approx(points, abs=1e-6)


def test_twins_tie_although_their_points_cancel():
    game = t.Game("cd", [[0.1, -0.3], [0.3, -0.1]])
    field = ["ccdcd", "c01d01", "c21d01c01"]
    assert {row.rank for row in t.standings(field, 999, game=game, noise=0.5)} == {1}


@pytest.mark.parametrize("self_play", [False, True])
def test_the_best_newcomer_honours_every_setting(self_play):
    settings = {"noise": 0.1, "continuation": 0.9, "self_play": self_play, **DILEMMA}
    field = ["Tit for Two Tats", "Extort-2", "Grudger", "Grudger"]
    joined = {s: t.score([s, *field], **settings)[0] for s in t.all_strategies("dilemma")}
    points, strategies = t.best_newcomers(field, **settings)
    assert points == pytest.approx(max(joined.values()))
    assert strategies == [s for s in joined if joined[s] == pytest.approx(points, rel=1e-11)]


@pytest.mark.parametrize("seed", range(6))
def test_a_counter_wins_every_round(seed):
    game = t.GAMES["rpsls" if seed % 2 else "rps"]
    target = any_strategy(random.Random(seed), game, 10)
    assert games.points(t.counter(target, game=game), target, game.moves, game.payoffs, 30) == 60


@pytest.mark.parametrize("seed", range(40))
def test_nashpy_finds_no_better_reply_to_the_equilibrium(seed):
    draw = random.Random(seed)
    game = draw.choice([any_game(draw), *t.GAMES.values()])
    field = [any_strategy(draw, game) for _ in range(draw.randint(2, 10))]
    settings = {"rounds": draw.choice([1, 7]), "game": game, "noise": draw.choice([0, 0, 0.05])}
    mix = t.equilibrium(field, **settings)
    table, shares = numpy.array(t.cross_table(field, **settings)), numpy.array(mix, dtype=float)
    assert sum(mix) == 1
    assert min(mix) >= 0
    assert max(table @ shares) <= nashpy.Game(table, table.T)[shares, shares][0] + 1e-7


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_the_equilibrium_is_among_those_that_nashpy_lists(size):
    draw = random.Random(size)
    table = numpy.array(
        [[1 + draw.randrange(999) * (i != j) for j in range(size)] for i in range(size)]
    )
    game = t.Game("vwxyz"[:size], table)
    mix = pytest.approx(t.equilibrium([move + "0" * size for move in game.moves], 1, game=game))
    listed = nashpy.Game(table, table.T).vertex_enumeration()
    assert any(list(mine) == mix == list(theirs) for mine, theirs in listed)


def test_hawks_settle_at_the_prize_over_the_cost():
    game = t.Game("hd", [[(2 - 7) / 2, 2], [0, 1]])
    assert t.equilibrium(["Hawk", "Dove"], game=game) == [Fraction(2, 7), Fraction(5, 7)]
    assert t.evolve(["Hawk", "Dove"], game=game, generations=500)[-1][0] == pytest.approx(2 / 7)


def test_a_population_that_earns_nothing_stays_as_it_is():
    assert t.evolve(["Hawk", "Hawk"], game="hawk-dove")[-1] == [0.5, 0.5]


@pytest.mark.parametrize("game", [*t.GAMES.values(), any_game(random.Random(1), 4)], ids=str)
def test_classics_are_tidy_and_have_sources(game):
    named = t.classics(game)
    field = [
        row.strategy
        for row in sorted(
            t.standings([c.name for c in named], game=game), key=lambda row: row.entry
        )
    ]
    assert field == [each.strategy for each in named]
    assert all(each.source for each in named)
    assert len({t.describe(each, game=game) for each in field}) == len(named)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Tit for Tat", "Opens by cooperating, then always copies the opponent's last move."),
        ("Grudger", "last move. After defecting, defects."),
        ("Tit for Two Tats", "State 2 defects, and goes to state 0 if the opponent cooperated."),
        ("Generous Tit for Tat", "100% if both cooperated, 33.3% if only it did"),
    ],
)
def test_words_come_from_the_game(name, words):
    assert words in t.describe(name, **DILEMMA)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: t.score(SEVEN), 'entry 1: "ccccc" is a strategy for the prisoner'),
        (lambda: t.score(SEVEN, continuation=1, **DILEMMA), "no match would end"),
        (lambda: t.score(SEVEN, 9, continuation=0.5, **DILEMMA), "not both"),
        (lambda: t.best_newcomers(["r" * 10], noise=0.1), "without mistakes"),
        (lambda: t.best_newcomers(["r000"]), "in letters"),
        (lambda: t.counter("ccdcd", **DILEMMA), "no counter"),
        (lambda: t.cooperation(["r" * 10] * 2), "fixed sum"),
        (lambda: t.score(t.random_field(501, game="rpsls"), game="rpsls"), "500 different"),
        (lambda: t.score(t.random_field(500, game="rpsls"), 200, game="rpsls", noise=0.1), "about"),
    ],
)
def test_what_cannot_be_answered_says_why(call, message):
    with pytest.raises(InputError, match=message):
        call()
