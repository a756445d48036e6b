"""The championship's rules, word for word. Imports nothing from Parlour."""

from fractions import Fraction
from itertools import combinations

ORDER = ["rvr", "rvp", "rvs", "pvr", "pvp", "pvs", "svr", "svp", "svs"]
BEATS = {"r": "s", "p": "r", "s": "p"}


def reply(strategy, own, other):
    return strategy[1 + ORDER.index(f"{own}v{other}")]


def round_points(own, other):
    return 1 if own == other else 2 if BEATS[own] == other else 0


def rounds_of(first, second, rounds):
    a, b = first[0], second[0]
    for _ in range(rounds):
        yield a, b
        a, b = reply(first, a, b), reply(second, b, a)


def match(first, second, rounds=7):
    played = list(rounds_of(first, second, rounds))
    return sum(round_points(a, b) for a, b in played), sum(round_points(b, a) for a, b in played)


def long_match(first, second, rounds):
    """Play is periodic after nine rounds, and every period from 1 to 9 divides 2,520."""
    laps, rest = divmod(rounds - 9, 2520)
    start, lap = match(first, second, 9 + rest), match(first, second, 9 + rest + 2520)
    return tuple(a + laps * (b - a) for a, b in zip(start, lap, strict=True))


def noisy_match(first, second, rounds, noise):
    """Expected points as exact fractions, following the chance of each pair of signs."""
    meant = {(first[0], second[0]): Fraction(1)}
    points = Fraction(0)
    for _ in range(rounds):
        following = {}
        for (a, b), chance in meant.items():
            for x in "rps":
                for y in "rps":
                    shown = chance * _shows(a, x, noise) * _shows(b, y, noise)
                    points += shown * round_points(x, y)
                    pair = reply(first, x, y), reply(second, y, x)
                    following[pair] = following.get(pair, 0) + shown
        meant = following
    return points, 2 * rounds - points


def _shows(meant, shown, noise):
    return 1 - noise if meant == shown else noise / 2


def tournament(strategies, rounds=7, play=match):
    totals = [0] * len(strategies)
    for i, j in combinations(range(len(strategies)), 2):
        first, second = play(strategies[i], strategies[j], rounds)
        totals[i] += first
        totals[j] += second
    return totals
