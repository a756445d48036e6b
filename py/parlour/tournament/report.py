"""Results as text: the line of scores, an aligned table, CSV and JSON."""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from unicodedata import combining, east_asian_width

from parlour._export import csv_text
from parlour._steps import Steps
from parlour.tournament.entries.roster import LeftOut
from parlour.tournament.game import RPS
from parlour.tournament.numbers import figure
from parlour.tournament.results import Ranking, Standing
from parlour.tournament.rules import Rules
from parlour.tournament.sentences import cooperated

Row = tuple[object, ...]  # a standing, and the share of cooperation if the game has any

_HEADINGS = ("Rank", "Entry", "Name", "Strategy", "Points", "Won", "Drawn", "Lost")
_TEXT_COLUMNS = ("Name", "Strategy", "Source")
_encode = json.JSONEncoder(ensure_ascii=False).encode
_PART = 1000
_WIDEST_COLUMN = 40  # a longer name shifts its own row, rather than padding all the others


def written(form: str, ranking: Ranking, left_out: Sequence[LeftOut] = ()) -> Steps[str]:
    """`form` is scores, table, csv or json. The table and JSON also list those left out."""
    rules, shares = ranking.rules, ranking.cooperation
    fields = [*Standing._fields, *["cooperation"] * bool(shares)]
    if form == "scores":
        return line_of_scores(ranking.points)
    if form == "csv":
        game = [] if rules.game == RPS else [str(rules.game)]
        lines = yield from _in_parts(ranking, lambda rows: csv_text((*r, *game) for r in rows))
        return csv_text([fields + ["game"] * len(game)]) + "".join(lines)
    if form == "json":
        rows = ",\n".join((yield from _in_parts(ranking, partial(_json_lines, fields))))
        head = _settings(rules) | {"scores": ranking.points}
        first = "".join(f'  "{key}": {_encode(value)},\n' for key, value in head.items())
        out = _encode([each._asdict() for each in left_out])
        last = f',\n  "left_out": {out}' if left_out else ""
        return f'{{\n{first}  "standings": [\n{rows}\n  ]{last}\n}}\n'
    listing = "".join(f"Left out: {each}\n" for each in left_out)
    cells = ([*_cells(s), f"{shares[s.entry - 1]:.1%}" if shares else ""] for s in ranking)
    return table((*_HEADINGS, cooperated(rules.game)), cells) + (listing and f"\n{listing}")


def line_of_scores(scores: list[float]) -> str:
    return " ".join(str(points).removesuffix(".0") for points in scores) + "\n"


def _settings(rules: Rules) -> dict[str, object]:
    """The length and the mistakes, and whatever else is not as usual."""
    settings: dict[str, object] = {} if rules.game == RPS else {"game": str(rules.game)}
    if rules.continuation is None:
        settings["rounds"] = rules.rounds
    else:
        settings["continuation"] = rules.continuation
    return settings | {"noise": rules.noise or 0} | ({"self_play": True} if rules.self_play else {})


def _in_parts(ranking: Ranking, write: Callable[[Iterable[Row]], str]) -> Steps[list[str]]:
    parts, shares = [], ranking.cooperation
    for start in range(0, len(ranking.order), _PART):
        yield start / len(ranking.order)
        indices = ranking.order[start : start + _PART]
        parts.append(write((*ranking.standing(i), *shares[i : i + 1]) for i in indices))
    return parts


def _json_lines(fields: list[str], rows: Iterable[Row]) -> str:
    return ",\n".join(f"    {_encode(dict(zip(fields, row, strict=True)))}" for row in rows)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Aligned for a terminal, without the columns that are empty."""
    cells = zip(*rows, strict=True)
    columns = [
        _aligned([heading, *column], left=heading in _TEXT_COLUMNS)
        for heading, column in zip(headings, cells, strict=True)
        if any(column)
    ]
    return "".join("  ".join(row).rstrip() + "\n" for row in zip(*columns, strict=True))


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
