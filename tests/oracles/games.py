"""Any game and spelling, from the manual, in fractions. Imports nothing from Parlour."""

from collections import Counter
from fractions import Fraction


def intended(strategy, moves, memory):
    """The chance of each move. `memory` is None, the last round, or a machine's state."""
    if " " not in strategy and not strategy.isalpha():
        return {strategy[(memory or 0) * (len(moves) + 1)]: 1}
    slot = 0 if memory is None else 1 + moves.index(memory[0]) * len(moves) + moves.index(memory[1])
    if strategy.isalpha():
        return {strategy[slot]: 1}
    chance = Fraction(strategy.split()[slot])
    return {moves[0]: chance, moves[1]: 1 - chance}


def remembered(strategy, moves, memory, own, other):
    if " " in strategy or strategy.isalpha():
        return own, other
    return int(strategy[(memory or 0) * (len(moves) + 1) + 1 + moves.index(other)])


def shown(strategy, moves, memory, noise):
    chances = Counter()
    for meant, chance in intended(strategy, moves, memory).items():
        for move in moves:
            chances[move] += chance * (1 - noise if move == meant else noise / (len(moves) - 1))
    return +chances


def rounds_of(first, second, moves, rounds, noise=Fraction(0)):
    """For each round, the chance of each pair of moves."""
    memories = {(None, None): 1}
    for _ in range(rounds):
        pairs, following = Counter(), Counter()
        for (mine, theirs), chance in memories.items():
            for a, p in shown(first, moves, mine, noise).items():
                for b, q in shown(second, moves, theirs, noise).items():
                    pairs[a, b] += chance * p * q
                    after = (
                        remembered(first, moves, mine, a, b),
                        remembered(second, moves, theirs, b, a),
                    )
                    following[after] += chance * p * q
        yield pairs
        memories = following


def points(first, second, moves, payoffs, rounds, noise=Fraction(0), continuation=1):
    """The first side's expected points; each round counts by the chance that it is reached."""
    return sum(
        continuation**number * chance * payoffs[moves.index(a)][moves.index(b)]
        for number, pairs in enumerate(rounds_of(first, second, moves, rounds, noise))
        for (a, b), chance in pairs.items()
    )
