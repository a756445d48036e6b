"""Plays the same dilemmas in Parlour and in Axelrod, and prints what each found as JSON.

`bench_games.py` runs it in an environment of its own.
"""

import json
import random
import time
from fractions import Fraction
from statistics import mean, stdev

import axelrod as axl

from parlour import tournament

C, D = axl.Action.C, axl.Action.D
ROUNDS, NOISE, REPETITIONS = 200, 0.05, 100
OWN_PLAYERS = {
    "Cooperator": axl.Cooperator,
    "Tit for Tat": axl.TitForTat,
    "Defector": axl.Defector,
    "Grudger": lambda: axl.MemoryOnePlayer((1, 0, 0, 0), C),
    "Win-Stay Lose-Shift": axl.WinStayLoseShift,
    "Suspicious Tit for Tat": axl.SuspiciousTitForTat,
    "Alternator": axl.Alternator,
    "Tit for Two Tats": axl.TitFor2Tats,
    "Joss": axl.FirstByJoss,
    "Random": axl.Random,
    "Generous Tit for Tat": axl.GTFT,
    "Extort-2": axl.ZDExtort2,
    "Extort-3": axl.ZDExtort3,
}
CLASSICS = [(each.strategy, OWN_PLAYERS[each.name]()) for each in tournament.classics("dilemma")]
# Axelrod's own Grudger remembers more than a round: it stays cross after cooperating by mistake.
CLASSICS.append(("c01d11", axl.Grudger()))
draw = random.Random(1)


def in_chances(choices):
    opening, *replies = draw.choice("01"), *draw.choices(choices, k=4)
    player = axl.MemoryOnePlayer([float(Fraction(r)) for r in replies], C if opening == "1" else D)
    return " ".join([opening, *replies]), player


def in_states(size):
    moves = draw.choices("cd", k=size)
    # Each state leads to the next, since Axelrod refuses a state that cannot be reached.
    following = [draw.sample([(s + 1) % size, draw.randrange(size)], 2) for s in range(size)]
    action = [C if move == "c" else D for move in moves]
    transitions = [
        (state, seen, after, action[after])
        for state in range(size)
        for seen, after in zip((C, D), following[state], strict=True)
    ]
    strategy = "".join(f"{move}{a}{b}" for move, (a, b) in zip(moves, following, strict=True))
    return strategy, axl.FSMPlayer(transitions, 0, action[0])


def theirs(field, repetitions, **settings):
    players = [player for _, player in field]
    contest = axl.Tournament(players, repetitions=repetitions, seed=1, **settings)
    return contest.play(progress_bar=False)


def timed(action):
    start = time.process_time()
    return action(), time.process_time() - start


def standard_errors(ours, repeated):
    """How far each exact score lies from the mean of Axelrod's repetitions."""
    pairs = zip(ours, repeated, strict=True)
    return [abs(exact - mean(runs)) / stdev(runs) * len(runs) ** 0.5 for exact, runs in pairs]


def without_chance():
    field = [each for each in CLASSICS if " " not in each[0]]
    field += [in_chances("01") for _ in range(10)] + [in_states(2 + n % 9) for n in range(18)]
    payoffs = tournament.Game("cd", [[2.5, -1], [4, 0]])
    found = theirs(field, 1, turns=ROUNDS, game=axl.Game(r=2.5, s=-1, t=4, p=0))
    strategies = [strategy for strategy, _ in field]
    rows = sorted(tournament.standings(strategies, ROUNDS, game=payoffs), key=lambda row: row.entry)
    shares = tournament.cooperation(strategies, ROUNDS, game=payoffs)
    both = zip(rows, shares, found.scores, found.wins, found.cooperating_rating, strict=True)
    same = [[r.points] == s and [r.won] == w and abs(c - d) < 1e-9 for r, c, s, w, d in both]
    return {"agree": sum(same), "of": len(same)}


def going_on():
    found = theirs(CLASSICS, 400, prob_end=0.1, noise=NOISE)
    field = [strategy for strategy, _ in CLASSICS]
    ours = tournament.score(field, game="dilemma", continuation=0.9, noise=NOISE)
    return standard_errors(ours, found.scores)


def thirty():
    field = CLASSICS + [in_chances(["0", "1", "1/2", "0.9", "0.1"]) for _ in range(7)]
    field += [in_states(size) for size in range(2, 11)]
    strategies = [strategy for strategy, _ in field]
    ours, seconds = timed(lambda: tournament.score(strategies, ROUNDS, game="dilemma", noise=NOISE))
    found, slow = timed(lambda: theirs(field, REPETITIONS, turns=ROUNDS, noise=NOISE))
    errors = standard_errors(ours, found.scores)
    return {"field": strategies, "seconds": seconds, "theirs": slow, "errors": errors}


found = {"certain": without_chance(), "goingOn": going_on(), "thirty": thirty()}
print(json.dumps({"version": axl.__version__, **found}))
