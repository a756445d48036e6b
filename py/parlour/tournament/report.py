"""Results as text: the line of scores, an aligned table, CSV and JSON."""

import json
from collections.abc import Callable, Iterable, Sequence
from unicodedata import combining, east_asian_width

from parlour._export import csv_text
from parlour._steps import Steps
from parlour.tournament.entries.roster import LeftOut
from parlour.tournament.noise import figure
from parlour.tournament.results import Ranking, Standing

_HEADINGS = ("Rank", "Entry", "Name", "Strategy", "Points", "Won", "Drawn", "Lost")
_TEXT_COLUMNS = ("Name", "Strategy")
_PART = 1000
_WIDEST_COLUMN = 40  # a longer name shifts its own row, rather than padding all the others


def written(
    form: str, ranking: Ranking, rounds: int, noise: float, left_out: Sequence[LeftOut] = ()
) -> Steps[str]:
    """`form` is scores, table, csv or json. The table and JSON also list those left out."""
    if form == "scores":
        return " ".join(str(points).removesuffix(".0") for points in ranking.points) + "\n"
    if form == "csv":
        return csv_text([Standing._fields]) + "".join((yield from _in_parts(ranking, csv_text)))
    if form == "json":
        rows = ",\n".join((yield from _in_parts(ranking, _json_lines)))
        out = json.dumps([each._asdict() for each in left_out], ensure_ascii=False)
        last = f',\n  "left_out": {out}' if left_out else ""
        return (
            f'{{\n  "rounds": {rounds},\n  "noise": {noise or 0},\n'
            f'  "scores": {json.dumps(ranking.points)},\n  "standings": [\n{rows}\n  ]{last}\n}}\n'
        )
    listing = "".join(f"Left out: {each}\n" for each in left_out)
    return table(_HEADINGS, map(_cells, ranking)) + (listing and f"\n{listing}")


def _in_parts(ranking: Ranking, write: Callable[[Iterable[Standing]], str]) -> Steps[list[str]]:
    parts = []
    for start in range(0, len(ranking.order), _PART):
        yield start / len(ranking.order)
        parts.append(write(map(ranking.standing, ranking.order[start : start + _PART])))
    return parts


def _json_lines(standings: Iterable[Standing]) -> str:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    return ",\n".join(f"    {encode(standing._asdict())}" for standing in standings)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Aligned for a terminal, without the columns that are empty."""
    cells = zip(*rows, strict=True)
    columns = [
        _aligned([heading, *column], left=heading in _TEXT_COLUMNS)
        for heading, column in zip(headings, cells, strict=True)
        if any(column)
    ]
    return "".join("  ".join(row) + "\n" for row in zip(*columns, strict=True))


def _cells(standing: Standing) -> list[str]:
    return [figure(cell, 3) if isinstance(cell, float) else str(cell) for cell in standing]


def _aligned(column: list[str], *, left: bool) -> list[str]:
    widths = [_width(cell) for cell in column]
    widest = min(max(widths), _WIDEST_COLUMN)
    gaps = (" " * (widest - width) for width in widths)
    return [cell + gap if left else gap + cell for cell, gap in zip(column, gaps, strict=True)]


def _width(text: str) -> int:
    """Columns in a terminal."""
    if text.isascii():
        return len(text)
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)
