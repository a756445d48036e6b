"""A played tournament, a window at a time: standings, the cross-table and single matches."""

from collections import Counter
from functools import cached_property

from parlour._steps import Steps
from parlour.bridge.tournament import views
from parlour.bridge.tournament.views import View, label
from parlour.text import counted
from parlour.tournament import play
from parlour.tournament.entries.reading import name_key, repeated_names
from parlour.tournament.newcomer import rank_everyone
from parlour.tournament.noise import figure, rounded
from parlour.tournament.results import Ranking
from parlour.tournament.strategy import Strategy, masked, positions, signs
from parlour.tournament.table import referee

WHOLE_TABLE = 100  # a longer one is scrolled through
ROWS = 45
WHOLE_CROSS = 36  # a larger cross-table is shown in blocks
BLOCK = 20
SHOWN_SCORES = 2000


class Scoreboard:
    def __init__(self, ranking: Ranking, rounds: int, noise: float) -> None:
        self.ranking, self.rounds, self.noise = ranking, rounds, noise
        self.field, self.names = ranking.field, ranking.names
        self.kinds: list[str] = []  # equal for entrants that behave identically
        self._referee = referee(rounds, noise)
        self._world_ranks: list[int] = []
        self._found = ("", ranking.order)

    def overview(self) -> Steps[View]:
        """All that the page shows at first."""
        for start in range(0, len(self.field), 5000):
            yield start / len(self.field)
            some = self.field[start : start + 5000]
            self.kinds += some if self.noise else map(masked, some)  # mistakes reach every letter
        size = len(self.field)
        scores = [figure(points).replace(",", "") for points in self.ranking.points[:SHOWN_SCORES]]
        matches = counted(size * (size - 1) // 2, "match", "matches")
        return {
            **views.verdict(self.ranking),
            "facts": f"{size:,} entrants, {matches} of {counted(self.rounds, 'round')}.",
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

    def world_ranks(self) -> Steps[list[int]]:
        self._world_ranks = self._world_ranks or (yield from rank_everyone(self.rounds))
        return self._world_ranks

    def rows(self, start: int, search: str, among_all: bool) -> Steps[View]:
        ranks = (yield from self.world_ranks()) if among_all else None
        found = self._search(name_key(search))
        start = 0 if len(found) <= WHOLE_TABLE else max(0, min(start, len(found) - ROWS))
        window = found if len(found) <= WHOLE_TABLE else found[start : start + ROWS]
        rows = [self._row(index, ranks) for index in window]
        return {"start": start, "total": len(found), "rows": rows}

    def _row(self, index: int, ranks: list[int] | None) -> View:
        return {
            **views.standing_view(self.ranking.standing(index), self.names),
            "twins": self._kind_counts[self.kinds[index]] - 1,
            "namesake": name_key(self.names[index]) in self._repeated_names,
            "amongAll": ranks and ranks[positions([self.field[index]])[0]],
        }

    def _search(self, wanted: str) -> list[int]:
        if not wanted:
            return self.ranking.order
        if wanted != self._found[0]:
            texts = self._search_texts
            self._found = wanted, [index for index in self.ranking.order if wanted in texts[index]]
        return self._found[1]

    @cached_property
    def _search_texts(self) -> list[str]:
        entrants = enumerate(zip(self.names, self.field, strict=True), 1)
        return [
            f"{name_key(name)} {letters}" if name else f"entrant {entry} {letters}"
            for entry, (name, letters) in entrants
        ]

    @cached_property
    def _kind_counts(self) -> Counter[str]:
        return Counter(self.kinds)

    @cached_property
    def _repeated_names(self) -> dict[str, int]:
        return repeated_names(self.names)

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
