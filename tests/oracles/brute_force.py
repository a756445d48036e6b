"""The chance of each order, from running `shuffle(deck)` on every sequence of draws.

With `picks`, it runs `pick(deck)` instead, and a result is its items as text, sorted.

It shares no code with the product: the real engine runs the program, and only the draws are
replaced. brute_force.js does the same for JavaScript.
"""

import ast
import builtins
import json
import math
import subprocess
from collections import defaultdict
from itertools import pairwise, permutations
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

MOST_RUNS = 30_000
MOST_TURNS = 400  # of loops, in one run
RAREST_RUN = 1e-5  # a redraw loop has no end, so rarer runs are left unresolved


class Truth(NamedTuple):
    cards: int
    chances: dict[tuple[int, ...], float]
    broken: float  # the chance that a run fails, or loses or doubles a card
    unresolved: float  # the chance of the runs that were not followed to their end
    endless: bool  # some run went on for MOST_TURNS

    @property
    def uniform(self):
        """None where the unresolved runs could decide it."""
        excess = max(self.chances.values(), default=0) - 1 / math.factorial(self.cards)
        if self.broken or excess > 1e-9:
            return False
        return None if self.unresolved else True

    @property
    def probabilities(self):
        return [self.chances.get(order, 0) for order in permutations(range(self.cards))]

    @property
    def positions(self):
        matrix = [[0.0] * self.cards for _ in range(self.cards)]
        for order, chance in self.chances.items():
            for position, card in enumerate(order):
                matrix[card][position] += chance
        return matrix


class Unresolved(BaseException):
    """This run is too rare or too long, or uses a real number in a way that is not followed."""


class Run:
    """One sequence of draws. Past its end, it takes the first outcome and queues the others."""

    def __init__(self, path, queue):
        self.path, self.queue = path, queue
        self.made, self.chance, self.turns, self.ranked = 0, 1.0, 0, []

    def choose(self, weights):
        if self.made == len(self.path):
            self.queue.extend([*self.path, other] for other in range(1, len(weights)))
            self.path.append(0)
        choice = self.path[self.made]
        self.made += 1
        self.chance *= weights[choice] / sum(weights)
        if self.chance < RAREST_RUN:
            raise Unresolved
        return choice

    def pick(self, items):
        if len(items) > 1000:
            raise Unresolved
        return items[self.choose([1] * len(items))] if len(items) else items[0]

    def sample(self, items, k):
        pile = list(items)
        if k < 0:
            raise ValueError(k)
        return [pile.pop(self.pick(range(len(pile)))) for _ in range(k)]

    def turn(self):
        self.turns += 1
        if self.turns > MOST_TURNS:
            raise Unresolved

    def generator(self):
        def shuffle(items):
            items[:] = self.sample(items, len(items))

        return SimpleNamespace(
            random=lambda: Real(self, [0.0, 1.0]),
            randint=lambda low, high: self.pick(range(low, high + 1)),
            randrange=lambda *bounds: self.pick(range(*bounds)),
            randbelow=lambda limit: self.pick(range(limit)),
            getrandbits=lambda bits: self.pick(range(1 << bits)),
            choice=self.pick,
            sample=self.sample,
            shuffle=shuffle,
        )


class Real:
    """scale × u + shift, where u is uniform on an interval that narrows as the program looks."""

    def __init__(self, run, interval, scale=1, shift=0):
        self.run, self.interval, self.scale, self.shift = run, interval, scale, shift

    def _scaled(self, times, plus):
        if isinstance(times, Real) or isinstance(plus, Real):
            raise Unresolved
        return Real(self.run, self.interval, self.scale * times, self.shift * times + plus)

    def __mul__(self, other):
        return self._scaled(other, 0)

    def __add__(self, other):
        return self._scaled(1, other)

    def __sub__(self, other):
        return self._scaled(1, -other)

    def __rsub__(self, other):
        return self._scaled(-1, other)

    def __neg__(self):
        return self._scaled(-1, 0)

    __rmul__, __radd__ = __mul__, __add__

    def _between(self, marks):
        """Settle which two of the marks it lies between, and give a value from there."""
        if not self.scale:
            return self.shift
        if any(self.interval is ranked for ranked in self.run.ranked):
            raise Unresolved
        low, high = self.interval
        cuts = sorted((mark - self.shift) / self.scale for mark in marks)
        pieces = list(pairwise([low, *(u for u in cuts if low + 1e-12 < u < high - 1e-12), high]))
        self.interval[:] = pieces[self.run.choose([end - start for start, end in pieces])]
        return self.scale * sum(self.interval) / 2 + self.shift

    def _whole_numbers(self):
        reach = math.ceil(abs(self.scale) + abs(self.shift))
        return range(-reach - 1, reach + 1)

    def __floor__(self):
        return math.floor(self._between(self._whole_numbers()))

    def __ceil__(self):
        return math.ceil(self._between(self._whole_numbers()))

    def __int__(self):
        return int(self._between(self._whole_numbers()))

    def __round__(self):
        return round(self._between([whole + 0.5 for whole in self._whole_numbers()]))

    def _minus(self, other):
        """A number with the sign of the difference."""
        if not isinstance(other, Real):
            return self._between([other]) - other
        if (self.scale, self.shift) != (other.scale, other.shift):
            raise Unresolved
        ranked = self.run.ranked
        for interval in (self.interval, other.interval):
            if interval != [0.0, 1.0]:
                raise Unresolved
            if not any(interval is known for known in ranked):
                ranked.insert(self.run.pick(range(len(ranked) + 1)), interval)
        places = [id(known) for known in ranked]
        return self.scale * (places.index(id(self.interval)) - places.index(id(other.interval)))

    def __lt__(self, other):
        return self._minus(other) < 0

    def __le__(self, other):
        return self._minus(other) <= 0

    def __gt__(self, other):
        return self._minus(other) > 0

    def __ge__(self, other):
        return self._minus(other) >= 0

    def _not_followed(self, *_):
        raise Unresolved

    __bool__ = __float__ = __mod__ = __rmod__ = __truediv__ = __rtruediv__ = _not_followed
    __floordiv__ = __rfloordiv__ = _not_followed


def python_truth(source, cards, picks=False):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.For | ast.While):
            node.body[:0] = ast.parse("_turn()").body
    code = compile(tree, "program", "exec")
    chances, broken, queue, runs = defaultdict(float), 0.0, [[]], 0
    endless = False
    while queue and runs < MOST_RUNS:
        run, runs = Run(queue.pop(), queue), runs + 1
        try:
            chances[_result(code, cards, run, picks)] += run.chance
        except (Unresolved, RecursionError):
            endless |= run.turns > MOST_TURNS
        except Exception:
            broken += run.chance
    return _truth(cards, chances, broken, endless)


def _result(code, cards, run, picks):
    deck, generator = list(range(cards)), run.generator()

    def swap(x, y):
        if not (0 <= x < len(deck) and 0 <= y < len(deck)):
            raise Unresolved  # the puzzle does not say what this does
        deck[x], deck[y] = deck[y], deck[x]

    def load(name, *rest):
        return generator if name in ("random", "secrets") else __import__(name, *rest)

    names = {"rand": generator.randint, "swap": swap, "random": generator, "_turn": run.turn}
    names["__builtins__"] = {**vars(builtins), "__import__": load}
    exec(code, names)
    if picks:
        result = names["pick"](deck)
        return tuple(sorted(map(str, result if isinstance(result, list) else [result])))
    result = names["shuffle"](deck)
    if result is not None and not isinstance(result, list | tuple):
        raise Unresolved
    # The puzzle's answers return a list of swap()'s Nones, which is not an order.
    is_nothing = result is None or set(result) == {None}
    order = tuple(deck if is_nothing else result)
    if sorted(order) != list(range(cards)):
        raise ValueError(order)
    return order


def javascript_truths(programs, picks=False):
    """The truth about each (source, cards), from one run of node."""
    script = Path(__file__).with_suffix(".js")
    request = {
        "programs": programs,
        "picks": picks,
        "mostRuns": MOST_RUNS,
        "mostTurns": MOST_TURNS,
        "rarestRun": RAREST_RUN,
    }
    done = subprocess.run(
        ["node", script], input=json.dumps(request), stdout=subprocess.PIPE, text=True, check=True
    )
    return [
        _truth(cards, {tuple(json.loads(order)): p for order, p in chances.items()}, *rest)
        for (_, cards), (chances, *rest) in zip(programs, json.loads(done.stdout), strict=True)
    ]


def truths(language, programs, picks=False):
    if language == "python":
        return [python_truth(*program, picks) for program in programs]
    return javascript_truths(programs, picks)


def _truth(cards, chances, broken, endless):
    rest = 1 - broken - math.fsum(chances.values())
    return Truth(cards, dict(chances), broken, rest if rest > 1e-10 else 0, endless)
