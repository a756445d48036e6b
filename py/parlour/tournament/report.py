"""Results as text: the line of scores, an aligned table, CSV and JSON."""

import json
from unicodedata import combining, east_asian_width

from parlour._export import csv_text
from parlour.tournament.results import Ranking, Standing

_HEADINGS = ("Rank", "Entry", "Name", "Strategy", "Points", "Won", "Drawn", "Lost")
_TEXT_COLUMNS = ("Name", "Strategy")
_WIDEST_COLUMN = 40  # a longer name shifts its own row, rather than padding all the others


def written(form: str, ranking: Ranking, rounds: int, noise: float) -> str:
    if form == "json":
        return as_json(ranking, rounds, noise)
    if form == "scores":
        return scores_line(ranking) + "\n"
    return as_csv(ranking) if form == "csv" else as_table(ranking)


def scores_line(ranking: Ranking) -> str:
    return " ".join(map(_number, ranking.points))


def _number(points: float) -> str:
    return str(points).removesuffix(".0")


def as_csv(ranking: Ranking) -> str:
    return csv_text([Standing._fields]) + csv_text(ranking)


def as_json(ranking: Ranking, rounds: int, noise: float) -> str:
    """One standing a line, which is easy to read and never holds all the objects at once."""
    encode = json.JSONEncoder(ensure_ascii=False).encode
    rows = ",\n".join(f"    {encode(standing._asdict())}" for standing in ranking)
    return (
        f'{{\n  "rounds": {rounds},\n  "noise": {noise or 0},\n'
        f'  "scores": {encode(ranking.points)},\n  "standings": [\n{rows}\n  ]\n}}\n'
    )


def as_table(ranking: Ranking) -> str:
    cells = zip(*map(_cells, ranking), strict=True)
    columns = [
        _aligned([heading, *column], left=heading in _TEXT_COLUMNS)
        for heading, column in zip(_HEADINGS, cells, strict=True)
        if any(column)
    ]
    return "".join("  ".join(row) + "\n" for row in zip(*columns, strict=True))


def _cells(standing: Standing) -> list[str]:
    return [f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in standing]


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
