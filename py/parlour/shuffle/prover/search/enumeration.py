"""Lists every state of a small deck, likely ones first, and solves for each order's probability."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import TypeAlias

from parlour.shuffle.prover.machine.heap import MOST_CELLS
from parlour.shuffle.prover.machine.merging import fingerprint
from parlour.shuffle.prover.machine.state import Budget, Mode, Search, State, Work
from parlour.shuffle.prover.machine.values import OutOfWork, Unsupported
from parlour.shuffle.prover.search.loaded import Label, Loaded, labels

Ending: TypeAlias = tuple[Label, ...] | None  # None is an error
Edges: TypeAlias = dict[int, Fraction]

_CELLS_A_PART = 8  # what keeping a state costs, for each part of its fingerprint
_CELLS_A_FRAME = 100
_MOST_PIECES = 1_000_000
_RAREST = 2.0**-128
_PAUSES_A_RUN = 50  # a run that goes on for longer than this without a draw is left unresolved
_OUTCOME_WORK = 40


@dataclass(frozen=True)
class Endings:
    """The probability of each ending. What they leave of 1 is unresolved.

    `route` gives the pieces that one run to an ending chooses.
    """

    chances: dict[Ending, Fraction]
    route: Callable[[Ending], list[int]]
    outcomes: int
    search: Search


def enumerated(loaded: Loaded, budget: Budget) -> Work[Endings]:
    graph = _Graph(loaded)
    start = loaded.start(Mode.EXACT, budget)
    with suppress(OutOfWork):
        yield from graph.explore(start)
    if start.search.tie:
        raise Unsupported("two of its sort keys can be equal")
    return Endings((yield from graph.solved()), graph.route, graph.outcomes, start.search)


class _Graph:
    """Node 0 is the start. Equal states are one node, so a redraw is a cycle."""

    def __init__(self, loaded: Loaded) -> None:
        self._loaded = loaded
        self._numbers = count(1)
        self._states: dict[Hashable, int] = {}
        self._endings: dict[Ending, int] = {}
        self._edges: dict[int, Edges] = {}
        self._times: dict[int, tuple[float, ...]] = {}
        self._parents: dict[int, tuple[int, int]] = {}
        self._waiting: list[tuple[float, int, State]] = []
        self._cells = MOST_CELLS
        self.outcomes = 0

    def explore(self, start: State) -> Work[None]:
        self._edges[0] = {(yield from self._node(start, 1.0)): Fraction(1)}
        while self._waiting and self._cells > 0:
            rarity, node, state = heapq.heappop(self._waiting)
            assert state.fork
            pieces = state.fork.pieces()
            if pieces.count > min(_MOST_PIECES, state.search.budget.left / _OUTCOME_WORK):
                continue
            weights: Counter[int] = Counter()
            try:
                for piece in range(pieces.count):
                    child, weight = state.copy(), pieces.weight(piece)
                    pieces.take(child, piece)
                    chance = -rarity * (weight / pieces.total)
                    target = yield from self._node(child, chance)
                    weights[target] += weight
                    if target > node:
                        self._parents.setdefault(target, (node, piece))
            finally:
                self._edges[node] = {k: Fraction(w, pieces.total) for k, w in weights.items()}
                self._times[node] = state.time()

    def _node(self, state: State, chance: float) -> Work[int]:
        self.outcomes += 1
        state.search.budget.left -= _OUTCOME_WORK
        for pauses, _ in enumerate(state.advance()):
            if pauses == _PAUSES_A_RUN:
                return -1
            yield
        new = next(self._numbers)
        if not state.fork:
            self._loaded.check_memory(state)
            return self._endings.setdefault(labels(state), new)
        if chance < _RAREST or self._cells <= 0:
            return -1
        node = self._states.setdefault(parts := fingerprint(state), new)
        if node == new:
            self._cells -= _CELLS_A_PART * len(parts) + _CELLS_A_FRAME * len(state.frames)
            heapq.heappush(self._waiting, (-chance, node, state))
        return node

    def route(self, ending: Ending) -> list[int]:
        pieces, node = [], self._endings[ending]
        while node in self._parents:
            node, piece = self._parents[node]
            pieces.append(piece)
        return pieces[::-1]

    def solved(self) -> Work[dict[Ending, Fraction]]:
        """Takes the nodes out one by one, earliest first, passing on what came into each."""
        edges = self._edges
        sources: defaultdict[int, set[int]] = defaultdict(set)
        for node, onward in edges.items():
            for target in onward:
                sources[target].add(node)
        for done, node in enumerate(sorted(self._times, key=self._times.__getitem__)):
            onward = edges.pop(node)
            if (back := onward.pop(node, 0)) and onward:
                onward = {target: chance / (1 - back) for target, chance in onward.items()}
            for source in sources.pop(node, ()):
                if (out := edges.get(source)) is not None:
                    share = out.pop(node)
                    for target, chance in onward.items():
                        out[target] = out.get(target, 0) + share * chance
                        sources[target].add(source)
            if done % 200 == 0:
                yield
        reached = edges.get(0, {})
        return {ending: reached[node] for ending, node in self._endings.items() if node in reached}
