"""A played tournament, a window at a time: standings, the cross-table and single matches."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, islice, product

from parlour._steps import Steps
from parlour.bridge.tournament import views
from parlour.bridge.tournament.views import View
from parlour.text import counted, folded
from parlour.tournament import sentences
from parlour.tournament.game import RPS
from parlour.tournament.match import replay
from parlour.tournament.newcomer import fits_patterns, has_newcomers, rank_everyone
from parlour.tournament.numbers import figure
from parlour.tournament.results import Ranking
from parlour.tournament.rps.patterns import positions
from parlour.tournament.sentences import label, upset, winner
from parlour.tournament.strategy import UNUSED, Strategy, masked, tidy

WHOLE_TABLE = 100  # a longer one is scrolled through
ROWS = 45
WHOLE_CROSS = 36  # a larger cross-table is shown in blocks
BLOCK = 20
SHOWN_SCORES = 2000
MOST_PRINTED = 5000
_ROUGH_FROM = 500  # points in a match, from which the cross-table shows no decimal
REVEALED_PLACES = 100


class Scoreboard:
    def __init__(self, ranking: Ranking, namesakes: set[str]) -> None:
        self.ranking, self.rules, self.referee = ranking, ranking.rules, ranking.referee
        self.field, self.names = ranking.field, ranking.names
        self._namesakes = namesakes  # folded
        self._copies = Counter(self.field)
        self._world_ranks: list[int] = []
        self._found = ("", ranking.order)

    def overview(self) -> Steps[View]:
        """All that the page shows at first."""
        size, rules, shares = len(self.field), self.rules, self.ranking.cooperation
        scores = [figure(points).replace(",", "") for points in self.ranking.points[:SHOWN_SCORES]]
        matches = counted(size * (size - 1) // 2 + size * rules.self_play, "match", "matches")
        game = "" if rules.game == RPS else f" in {rules.game.title}"
        best = self.ranking.points[self.ranking.order[0]]
        winners = self.ranking.order[: self.ranking.points.count(best)]
        return {
            "sentence": winner(self.names, winners, best, self.ranking.is_expected),
            "aside": "" if shares else upset(self.ranking),
            "lesson": sentences.lesson(self.ranking) if shares else "",
            "facts": f"{size:,} entrants{game}, {matches} of {sentences.terms(rules)}.",
            "size": size,
            "cooperated": sentences.cooperated(rules.game) if shares else "",
            "hasNewcomers": has_newcomers(self.field, rules),
            "hasWorldRanks": fits_patterns(self.field, rules),
            "scores": " ".join(scores) + (" …" if size > SHOWN_SCORES else ""),
            "rows": (yield from self.rows(0, "", among_all=False)),
            "cross": (yield from self.cross(0, 0)),
            "match": self.match(*self.ranking.order[:2]),
        }

    def lookalikes(self, strategy: Strategy) -> Iterator[Strategy]:
        """The field's strategies that play exactly like this one. Mistakes reach every letter."""
        game = self.rules.game
        letters = strategy if self.rules.noise else masked(strategy, game)
        if len(game.moves) ** letters.count(UNUSED) > 3**6:  # too many to write out
            return (other for other in self._copies if masked(other, game) == letters)
        alike = product(*(game.moves if each == UNUSED else each for each in letters))
        return filter(self._copies.__contains__, map("".join, alike))

    def reveal(self) -> View:
        """The best places from last to first, and the match between the top two."""
        ties = groupby(self.ranking.order, self.ranking.points.__getitem__)
        places = [list(indices) for _, indices in islice(ties, REVEALED_PLACES)]
        return {
            "places": list(map(self._place, reversed(places))),
            "match": self.match(*self.ranking.order[:2]),
        }

    def _place(self, indices: list[int]) -> View:
        standing, how = self.ranking.standing(indices[0]), ""
        if self.ranking.cooperation and len(indices) == 1:
            played = sentences.cooperated(self.rules.game).lower()
            how = f"; won {counted(standing.won, 'match', 'matches')}, and {played} "
            how += f"{self.ranking.cooperation[indices[0]]:.0%} of the time"
        return {
            "how": how,
            "rank": standing.rank,
            "points": figure(standing.points),
            "names": [label(self.names, index) for index in indices[:WHOLE_TABLE]],
            "size": len(indices),
        }

    def world_ranks(self) -> Steps[list[int]]:
        self._world_ranks = self._world_ranks or (yield from rank_everyone(self.rules.rounds))
        return self._world_ranks

    def rows(self, start: int, search: str, among_all: bool, count: int = ROWS) -> Steps[View]:
        among_all = among_all and fits_patterns(self.field, self.rules)
        ranks = (yield from self.world_ranks()) if among_all else None
        found = self._search(folded(search))
        count = min(count, MOST_PRINTED) if len(found) > WHOLE_TABLE else WHOLE_TABLE
        start = max(0, min(start, len(found) - count))
        rows = [self._row(index, ranks) for index in found[start : start + count]]
        return {"start": start, "total": len(found), "rows": rows}

    def _row(self, index: int, ranks: list[int] | None) -> View:
        standing, shares = self.ranking.standing(index), self.ranking.cooperation
        return {
            **standing._asdict(),
            "name": label(self.names, index),
            "points": figure(standing.points),
            "cooperation": f"{shares[index]:.0%}" if shares else "",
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
            name = wanted.replace(",", "")  # so that 10,048 and 10048 are alike
            found = [i for i in self.ranking.order if name in names[i] or letters in field[i]]
            self._found = wanted, found
        return self._found[1]

    @cached_property
    def _folded_names(self) -> list[str]:
        return [
            folded(name).replace(",", "") or f"entrant {entry}"
            for entry, name in enumerate(self.names, 1)
        ]

    def cross(self, top: int, left: int) -> Steps[View]:
        """The block that starts at these places in the standings, counting from 0."""
        side = WHOLE_CROSS if len(self.field) <= WHOLE_CROSS else BLOCK
        rows, columns = (self.ranking.order[start : start + side] for start in (top, left))
        cells = []
        for done, i in enumerate(rows):
            yield done / len(rows)
            cells.append(
                [self._cell(i, j) if i != j or self.rules.self_play else None for j in columns]
            )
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
        mine, theirs, *_ = self.referee.outcome(self.field[first], self.field[second])
        decimals = 1 if self.referee.span < _ROUGH_FROM else 0
        margin = float(mine - theirs) / self._widest_margin
        return figure(self.referee.number(mine), decimals), float(f"{margin:.2g}")

    @cached_property
    def _widest_margin(self) -> float:
        points, mirror = self.rules.game.points, self.rules.game.mirror
        return (
            max(float(points[a] - points[b]) for a, b in enumerate(mirror)) * self.rules.length or 1
        )

    def match(self, first: int, second: int) -> View:
        names = label(self.names, first), label(self.names, second)
        match = replay(self.field[first], self.field[second], self.referee)
        game, noise = self.rules.game, self.rules.noise
        sides = [
            {**self._heading(index), **views.strategy_view(self.field[index], game, noise)}
            for index in (first, second)
        ]
        return {**views.match_view(match, names, self.rules), "sides": sides}
