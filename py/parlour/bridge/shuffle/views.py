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

Json = dict[str, Any]


def scale() -> Json:
    palettes = {name: list(map(hex_colour, palette(name))) for name in PALETTES}
    return {"palettes": palettes, "legend": list(LEGEND.values()), "title": LEGEND_TITLE}


def picture(heatmap: Heatmap) -> Json:
    return {
        "kind": heatmap.kind,
        **KINDS[heatmap.kind]._asdict(),
        "names": heatmap.row_names,
        "column_names": heatmap.column_names,
        "trials": heatmap.trials,
        "expected": heatmap.law()[0],
        "deviation": heatmap.law()[1],
        "shades": b2a_base64(heatmap.shades(), newline=False).decode(),
    }


def pictures_with_counts(tally: Tally) -> Json:
    found = heatmaps(tally.counts(), tally.deal)
    return {kind: {**picture(heatmap), "counts": heatmap.counts} for kind, heatmap in found.items()}


def progress(done: int, total: int, finished: bool, tally: Tally | None) -> Json:
    step = {"done": done, "total": total, "finished": finished, "trials": 0, "heatmap": None}
    if tally is None:
        return step
    so_far = Heatmap("position", tally.deal.seen(tally.position()), tally.trials, tally.deal)
    return {**step, "trials": tally.trials, "heatmap": picture(so_far)}


def report_view(report: Report, tally: Tally) -> Json:
    """The report, with its three matrices moved into their heatmaps."""
    view = {key: value for key, value in report.to_json().items() if key not in ("counts", *KINDS)}
    return {**view, "heatmaps": pictures_with_counts(tally)}
