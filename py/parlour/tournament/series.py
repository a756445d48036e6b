"""Running totals by pupil over several rounds of a contest."""

import json
from collections import Counter
from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from parlour._export import csv_text
from parlour.text import folded, quoted
from parlour.tournament.game import RPS, Game
from parlour.tournament.numbers import rounded
from parlour.tournament.results import rank_among


class Result(NamedTuple):
    """One round of the contest."""

    title: str
    names: list[str]
    points: list[float]
    pupils: list[str]  # the mark of each who handed in a code, or else nothing
    game: Game = RPS
    is_expected: bool = False


class Total(NamedTuple):
    rank: int  # equal totals share a rank
    name: str  # as it was last written
    points: list[float | None]  # by round; None where the pupil did not enter
    total: float


class Totals(NamedTuple):
    rows: list[Total]  # best first
    notes: list[str]  # on those who may have been matched wrongly
    has_moved: bool  # some name has another mark in another round: a new device, or a namesake


def running_totals(results: Sequence[Result], *, by_name: bool = False) -> Totals:
    """With `by_name`, marks that have one name and never meet in a round are one pupil's.

    A pupil is known by mark. Without one, names match whatever their capitals, accents and spacing,
    and namesakes within one round are matched by exact spelling, or else by order.
    """
    marks: dict[str, set[str]] = {}
    for result in results:
        for name, mark in zip(result.names, result.pupils, strict=True):
            marks.setdefault(folded(name), set()).update([mark] if mark else [])
    spellings = [{" ".join(name.split()) for name in result.names} for result in results]
    shared = {key for names in spellings for key, n in Counter(map(folded, names)).items() if n > 1}
    names: dict[tuple[str, int], str] = {}
    points: dict[tuple[str, int], list[float | None]] = {}
    notes = []
    for number, result in enumerate(results):
        seen: Counter[str] = Counter()
        present = set(result.pupils)
        for place, (name, score) in enumerate(zip(result.names, result.points, strict=True), 1):
            name = " ".join(name.split()) or f"Entrant {place}"
            key = name if folded(name) in shared else folded(name).replace(" ", "")
            known = marks.get(folded(name), set())
            mark = result.pupils[place - 1] or (
                min(known) if len(known - present) == len(known) == 1 else ""
            )
            key = f"#{mark}" if mark else key
            seen[key] += 1
            pupil = key, seen[key]
            names[pupil] = name if seen[key] == 1 else f"{name} ({seen[key]})"
            points.setdefault(pupil, [None] * len(results))[number] = score
            if seen[key] == 2:
                notes.append(f"{result.title} has {quoted(name)} twice; they are matched in order")
        if len(results) > 1 and not all(result.names):
            notes.append(f"{result.title} has entrants without names; they are matched in order")
    alike: dict[str, list[tuple[str, int]]] = {}
    for pupil, name in names.items():
        alike.setdefault(folded(name), []).append(pupil)
    has_moved = False
    for group in (group for group in alike.values() if len(group) > 1):
        by_round = zip(*map(points.__getitem__, group), strict=True)
        entered = [[score for score in scores if score is not None] for scores in by_round]
        if any(len(scores) > 1 for scores in entered):
            continue
        has_moved = True
        if by_name:
            for pupil in group:
                del points[pupil]
            points[group[-1]] = [scores[0] if scores else None for scores in entered]
        else:
            name = quoted(names[group[-1]])
            notes.append(f"{name} handed in from different devices, and each counts alone.")
    totals = {pupil: _sum([p for p in each if p is not None]) for pupil, each in points.items()}
    ascending = sorted(totals.values())
    order = sorted(totals, key=totals.__getitem__, reverse=True)
    rows = [Total(rank_among(ascending, totals[p]), names[p], points[p], totals[p]) for p in order]
    return Totals(rows, notes, has_moved)


def _sum(points: list[float]) -> float:
    return sum(points) if all(isinstance(each, int) for each in points) else rounded(fsum(points))


def totals_as_csv(results: list[Result], totals: list[Total]) -> str:
    titles = [each.title + (f" ({each.game})" if each.game != RPS else "") for each in results]
    rows = ([total.rank, total.name, *total.points, total.total] for total in totals)
    return csv_text([["rank", "name", *titles, "total"], *rows])


def totals_as_json(results: list[Result], totals: list[Total]) -> str:
    content: dict[str, object] = {"rounds": [result.title for result in results]}
    if any(result.game != RPS for result in results):
        content["games"] = [str(result.game) for result in results]
    content["totals"] = [total._asdict() for total in totals]
    return json.dumps(content, ensure_ascii=False, indent=2) + "\n"
