"""Heatmaps and reports as the page takes them."""

from binascii import b2a_base64
from typing import Any

from parlour.shuffle.report.heatmap import (
    KINDS,
    LEGEND,
    LEGEND_TITLE,
    PALETTES,
    Heatmap,
    heatmaps,
    hex_colour,
    palette,
)
from parlour.shuffle.report.verdict import Report
from parlour.shuffle.sampling.tally import Tally
from parlour.shuffle.sampling.wording import card_words, place_words

Json = dict[str, Any]


def scale() -> Json:
    palettes = {name: list(map(hex_colour, palette(name))) for name in PALETTES}
    return {"palettes": palettes, "legend": list(LEGEND.values()), "title": LEGEND_TITLE}


def picture(heatmap: Heatmap) -> Json:
    expected, deviation = heatmap.law()
    return {
        "kind": heatmap.kind,
        **KINDS[heatmap.kind]._asdict(),
        "columns": heatmap.column_title,
        "names": heatmap.row_names,
        "column_names": heatmap.column_names,
        "trials": heatmap.trials,
        "expected": expected,
        "deviation": deviation,
        "shades": b2a_base64(heatmap.shades(), newline=False).decode(),
    }


def pictures_with_counts(tally: Tally) -> Json:
    found = heatmaps(tally.counts(), tally.deal)
    return {kind: picture(heatmap) | _cells(heatmap) for kind, heatmap in found.items()}


def _words(heatmap: Heatmap) -> Json:
    deal, (rows, columns) = heatmap.deal, heatmap.sizes
    cards = [card_words(deal, kind) for kind in range(len(rows))]
    places = [place_words(deal, place) for place in range(len(columns))]
    return {"row_words": cards, "column_words": places if heatmap.kind == "position" else cards}


def _cells(heatmap: Heatmap) -> Json:
    """What the page needs to read out any one cell."""
    deal, (rows, columns) = heatmap.deal, heatmap.sizes
    cells: Json = {"counts": heatmap.counts, **_words(heatmap)}
    if not deal.is_plain:
        laws = [[heatmap.law(copies, positions) for positions in columns] for copies in rows]
        for part, key in enumerate(("expected", "deviation")):
            cells[key] = [[round(law[part], 2) for law in row] for row in laws]
    return cells


def progress(done: int, total: int, finished: bool, tally: Tally | None) -> Json:
    step = {"done": done, "total": total, "finished": finished, "trials": 0, "heatmap": None}
    if tally is None:
        return step
    so_far = Heatmap("position", tally.deal.seen(tally.position()), tally.trials, tally.deal)
    return {**step, "trials": tally.trials, "heatmap": picture(so_far)}


def report_view(report: Report, tally: Tally) -> Json:
    """The report, with its matrices moved into their heatmaps."""
    matrices = ("counts", "positions", *KINDS)
    view = {key: value for key, value in report.to_json().items() if key not in matrices}
    exact = {"exact": _exact_picture(report, report.positions)} if report.positions else {}
    return {**view, "heatmaps": pictures_with_counts(tally) | exact}


def _exact_picture(report: Report, positions: list[list[float]]) -> Json:
    """The counts to expect, on the sample's scale, and each as a multiple of a fair shuffle's."""
    kinds = report.deal.kinds.values()
    rows = [(len(cards), positions[cards[0]]) for cards in kinds]
    expected: Any = [[copies * chance * report.trials for chance in row] for copies, row in rows]
    heatmap = Heatmap("position", expected, report.trials, report.deal)
    ratios = [[round(chance * report.cards, 10) for chance in row] for _, row in rows]
    return picture(heatmap) | _words(heatmap) | {"ratios": ratios}
