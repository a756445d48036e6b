"""A played tournament, a window at a time: standings, the cross-table and single matches."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, islice, product

from parlour._steps import Steps
from parlour.bridge.tournament import views
from parlour.bridge.tournament.views import View
from parlour.text import counted, folded
from parlour.tournament import play
from parlour.tournament.newcomer import rank_everyone
from parlour.tournament.noise import figure, rounded
from parlour.tournament.results import Ranking
from parlour.tournament.sentences import label, upset, winner
from parlour.tournament.strategy import SIGNS, UNUSED, Strategy, masked, positions, signs, tidy
from parlour.tournament.table import referee

WHOLE_TABLE = 100  # a longer one is scrolled through
ROWS = 45
WHOLE_CROSS = 36  # a larger cross-table is shown in blocks
BLOCK = 20
SHOWN_SCORES = 2000
MOST_PRINTED = 5000
REVEALED_PLACES = 100


class Scoreboard:
    def __init__(self, ranking: Ranking, rounds: int, noise: float, namesakes: set[str]) -> None:
        self.ranking, self.rounds, self.noise = ranking, rounds, noise
        self.field, self.names = ranking.field, ranking.names
        self._referee = referee(rounds, noise)
        self._namesakes = namesakes  # folded
        self._copies = Counter(self.field)
        self._world_ranks: list[int] = []
        self._found = ("", ranking.order)

    def overview(self) -> Steps[View]:
        """All that the page shows at first."""
        size = len(self.field)
        scores = [figure(points).replace(",", "") for points in self.ranking.points[:SHOWN_SCORES]]
        matches = counted(size * (size - 1) // 2, "match", "matches")
        mistakes = f", with a {self.noise * 100:g}% chance of mistakes" if self.noise else ""
        best = self.ranking.points[self.ranking.order[0]]
        winners = self.ranking.order[: self.ranking.points.count(best)]
        return {
            "sentence": winner(self.names, winners, best),
            "aside": upset(self.ranking),
            "facts": f"{size:,} entrants, {matches} of {counted(self.rounds, 'round')}{mistakes}.",
            "size": size,
            "noisy": bool(self.noise),
            "scores": " ".join(scores) + (" …" if size > SHOWN_SCORES else ""),
            "rows": (yield from self.rows(0, "", among_all=False)),
            "cross": (yield from self.cross(0, 0)),
            "match": self.match(*self.ranking.order[:2]),
        }

    def points(self, mine: Strategy, theirs: Strategy) -> float:
        points = self._referee(signs(mine), signs(theirs))
        return rounded(points) if self.noise else points

    def lookalikes(self, strategy: Strategy) -> Iterator[Strategy]:
        """Every strategy that plays exactly like this one. Mistakes reach every letter."""
        letters = strategy if self.noise else masked(strategy)
        return map("".join, product(*(SIGNS if each == UNUSED else each for each in letters)))

    def reveal(self) -> View:
        """The best places from last to first, and the match between the top two."""
        ties = groupby(self.ranking.order, self.ranking.points.__getitem__)
        places = [list(indices) for _, indices in islice(ties, REVEALED_PLACES)]
        return {
            "places": list(map(self._place, reversed(places))),
            "match": self.match(*self.ranking.order[:2]),
        }

    def _place(self, indices: list[int]) -> View:
        standing = self.ranking.standing(indices[0])
        return {
            "rank": standing.rank,
            "points": figure(standing.points),
            "names": [label(self.names, index) for index in indices[:WHOLE_TABLE]],
        }

    def world_ranks(self) -> Steps[list[int]]:
        self._world_ranks = self._world_ranks or (yield from rank_everyone(self.rounds))
        return self._world_ranks

    def rows(self, start: int, search: str, among_all: bool, count: int = ROWS) -> Steps[View]:
        ranks = (yield from self.world_ranks()) if among_all else None
        found = self._search(folded(search))
        count = min(count, MOST_PRINTED) if len(found) > WHOLE_TABLE else WHOLE_TABLE
        start = max(0, min(start, len(found) - count))
        rows = [self._row(index, ranks) for index in found[start : start + count]]
        return {"start": start, "total": len(found), "rows": rows}

    def _row(self, index: int, ranks: list[int] | None) -> View:
        standing = self.ranking.standing(index)
        return {
            **standing._asdict(),
            "name": label(self.names, index),
            "points": figure(standing.points),
            "twins": sum(self._copies.get(s, 0) for s in self.lookalikes(standing.strategy)) - 1,
            "namesake": folded(standing.name) in self._namesakes,
            "amongAll": ranks and ranks[positions([standing.strategy])[0]],
        }

    def _search(self, wanted: str) -> list[int]:
        """By part of a name, or of a strategy however it is grouped."""
        if not wanted:
            return self.ranking.order
        if wanted != self._found[0]:
            names, field, letters = self._folded_names, self.field, tidy(wanted) or wanted
            found = [i for i in self.ranking.order if wanted in names[i] or letters in field[i]]
            self._found = wanted, found
        return self._found[1]

    @cached_property
    def _folded_names(self) -> list[str]:
        return [folded(name) or f"entrant {entry}" for entry, name in enumerate(self.names, 1)]

    def cross(self, top: int, left: int) -> Steps[View]:
        """The block that starts at these places in the standings, counting from 0."""
        side = WHOLE_CROSS if len(self.field) <= WHOLE_CROSS else BLOCK
        rows, columns = (self.ranking.order[start : start + side] for start in (top, left))
        cells = []
        for done, i in enumerate(rows):
            yield done / len(rows)
            cells.append([None if i == j else self._cell(i, j) for j in columns])
        return {
            "top": top,
            "left": left,
            "side": side,
            "rows": [self._heading(index) for index in rows],
            "columns": [self._heading(index) for index in columns],
            "cells": cells,
        }

    def _heading(self, index: int) -> View:
        return {"entry": index + 1, "name": label(self.names, index)}

    def _cell(self, first: int, second: int) -> tuple[str, float]:
        """The first side's points, and its margin from −1 to 1."""
        points = self.points(self.field[first], self.field[second])
        return figure(points, 1), float(f"{(points - self.rounds) / self.rounds:.2g}")

    def match(self, first: int, second: int) -> View:
        names = label(self.names, first), label(self.names, second)
        strategies = self.field[first], self.field[second]
        view = views.match_view(play(*strategies, self.rounds), names, self.rounds)
        if self.noise:
            points = self.points(*strategies)
            expected = f"{figure(points)}–{figure(2 * self.rounds - points)}"
            view["sentence"] = f"With mistakes, expect {expected}. Without: {view['sentence']}"
        sides = [
            {**self._heading(index), **views.strategy_view(self.field[index])}
            for index in (first, second)
        ]
        return {**view, "sides": sides}
