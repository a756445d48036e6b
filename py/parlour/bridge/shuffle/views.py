"""Heatmaps and reports as the page takes them."""

from binascii import b2a_base64
from typing import Any

from parlour.shuffle.prover.result import Proof
from parlour.shuffle.report import chances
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
from parlour.shuffle.report.samples import DealSample
from parlour.shuffle.report.verdict import Report
from parlour.shuffle.sampling.tally import Tally
from parlour.shuffle.sampling.wording import card_words, place_words

Json = dict[str, Any]

_MOST_LISTED = 12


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


def pictures_with_counts(tally: Tally | None) -> Json:
    found = heatmaps(tally.counts(), tally.deal) if tally else {}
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


def report_view(report: Report, pictures: Json) -> Json:
    """The report, with its matrices moved into their heatmaps, or into a chart of chances."""
    matrices = ("counts", "positions", "chances", "expected", *KINDS)
    view = {key: value for key, value in report.to_json().items() if key not in matrices}
    if report.positions and isinstance(report.sample, DealSample):
        pictures = pictures | {"exact": _exact_picture(report.sample, report.positions)}
    question, table = report.question, report.table
    return {
        **view,
        "claim": report.claim,
        "argument": report.argument,
        "question": question
        and {"text": chances.QUESTION, "about": question.about, "candidates": question.candidates},
        "heatmaps": {} if table else pictures,
        "chart": table and chart(table),
    }


def proof_view(proof: Proof) -> Json:
    table = chances.of_proof(proof)
    return {
        "sentence": proof.sentence,
        "assumptions": proof.assumptions,
        "chart": table and chart(table),
        "figures": chances.summary(proof),
    }


def chart(table: chances.Table) -> Json:
    return {
        "headings": table.headings,
        "rows": list(map(table.cells, table.rows)),
        "values": [row.value for row in table.rows],
        "levels": [float(row.expected or 0) for row in table.rows],
        "notable": list(map(table.cells, table.notable(_MOST_LISTED))),
        "caption": table.caption(_MOST_LISTED),
    }


def _exact_picture(sample: DealSample, positions: list[list[float]]) -> Json:
    """The counts to expect, on the sample's scale, and each as a multiple of a fair shuffle's."""
    rows = [(len(cards), positions[cards[0]]) for cards in sample.deal.kinds.values()]
    expected: Any = [[copies * chance * sample.trials for chance in row] for copies, row in rows]
    heatmap = Heatmap("position", expected, sample.trials, sample.deal)
    ratios = [[round(chance * sample.cards, 10) for chance in row] for _, row in rows]
    return picture(heatmap) | _words(heatmap) | {"ratios": ratios}
