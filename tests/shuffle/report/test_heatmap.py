import base64
import csv
import io
import random
import statistics
import struct
import zlib
from xml.etree import ElementTree

import pytest

from parlour import InputError
from parlour.shuffle import judge, judge_log
from parlour.shuffle.report.heatmap import BLANK, MIDDLE, SCALE, Heatmap
from parlour.shuffle.report.lettering import lettered
from parlour.shuffle.sampling.deals import Deal
from tests.shuffle.logs.log_shapes import SHAPES, fair

SVG = "{http://www.w3.org/2000/svg}"


def pixels(png):
    """The rows of an indexed, unfiltered PNG, as colours."""
    assert png.startswith(b"\x89PNG\r\n\x1a\n")
    chunks, stream = {}, io.BytesIO(png[8:])
    while size := stream.read(4):
        chunk = stream.read(4 + int.from_bytes(size))
        assert int.from_bytes(stream.read(4)) == zlib.crc32(chunk)
        chunks[chunk[:4]] = chunk[4:]
    width, height = struct.unpack_from(">II", chunks[b"IHDR"])
    data, colours = (
        zlib.decompress(chunks[b"IDAT"]),
        list(struct.iter_unpack("3B", chunks[b"PLTE"])),
    )
    assert len(data) == (width + 1) * height
    return [
        [colours[i] for i in data[y + 1 : y + 1 + width]] for y in range(0, len(data), width + 1)
    ]


@pytest.mark.parametrize("trials", [200, 5000])
def test_a_fair_shuffle_is_the_same_snow_at_any_trial_count(trials):
    report = judge(random.shuffle, 30, trials)
    shades = Heatmap("position", report.counts, trials, report.sample.deal).shades()
    assert statistics.mean(shades) == pytest.approx(MIDDLE, abs=1)
    assert statistics.stdev(shades) == pytest.approx(MIDDLE / SCALE, rel=0.1)


def test_shades_are_standard_deviations_and_stop_at_the_ends_of_the_scale():
    assert list(Heatmap("position", [[50, 55], [0, 99]], 100, Deal.whole(2)).shades()) == [
        127,
        159,
        0,
        254,
    ]
    assert list(Heatmap("pairwise", [[0, 45], [55, 0]], 100, Deal.whole(2)).shades()) == [
        BLANK,
        95,
        159,
        BLANK,
    ]


@pytest.mark.parametrize(
    ("palette", "often", "seldom"),
    [("grey", (255, 255, 255), (0, 0, 0)), ("over-under", (196, 84, 0), (24, 88, 168))],
)
def test_a_png_has_cards_down_positions_across_and_a_legend_below(palette, often, seldom):
    rows = pixels(judge_log("1 2 0\n" * 99).export("png", palette=palette))
    left, top, side = 56, 88, 522
    assert (rows[top][left + side - 1], rows[top + side - 1][left]) == (often, seldom)
    assert (rows[top + side + 20][left], rows[top + side + 20][left + side - 1]) == (seldom, often)


def is_written(text, rows):
    """Whether these letters stand somewhere in a grey picture, two pixels to a dot."""
    ink = ["".join("01"[pixel == (0, 0, 0)] for pixel in row) for row in rows]
    dots = ["".join(2 * "01"[dot] for dot in row) for row in lettered(text)]
    return any(
        all(row in ink[y + 2 * i] for i, row in enumerate(dots)) for y in range(len(ink) - 14)
    )


def test_pictures_carry_the_name_the_axes_and_the_scale():
    report = judge("sattolo", 5, 60)
    across = ["sattolo", "Positions: 60 shuffles of 5 cards", "1st", "position →", "5th"]
    across += ["too often +4", "standard deviations from fair"]
    texts = [text.text for text in ElementTree.fromstring(report.export("svg")).iter(f"{SVG}text")]
    assert {*across, "card →"} <= set(texts)
    rows = pixels(report.export("png"))
    assert all(is_written(text, rows) for text in across)
    assert is_written("card →", list(zip(*rows, strict=True))[::-1])
    assert not is_written("naive-swap", rows)


def test_the_sentence_and_the_heatmap_number_cards_alike():
    report = judge(lambda deck: [1, *random.sample([0, 2, 3], 3)], 4, 200)
    heatmap = Heatmap("position", report.counts, 200, report.sample.deal)
    assert "the second card always ends first" in report.sentence
    assert heatmap.counts[heatmap.row_names.index("2nd")][heatmap.column_names.index("1st")] == 200


@pytest.mark.parametrize("shape", ["uno", "sorted hands", "top nine", "pinochle"])
def test_any_fair_deal_is_the_same_snow(shape):
    report = judge_log(SHAPES[shape].log(SHAPES[shape].orders(fair, 400)))
    shades = Heatmap("position", report.counts, 400, report.sample.deal).shades()
    assert statistics.mean(shades) == pytest.approx(MIDDLE, abs=2)
    assert statistics.stdev(shades) == pytest.approx(MIDDLE / SCALE, rel=0.15)
    with pytest.raises(InputError, match="only a position heatmap"):
        report.export("svg", "neighbours")


def test_a_large_svg_holds_its_cells_as_an_image():
    svg = ElementTree.fromstring(judge(list.reverse, 130, 9).export("svg", "neighbours"))
    rows = pixels(base64.b64decode(svg.find(f".//{SVG}image").get("href").partition(",")[2]))
    assert (len(rows), rows[1][0]) == (130, (255, 255, 255))


def test_names_stay_text_in_svg_and_csv():
    report = judge_log("<b>&,=1+1\n=1+1,<b>&\n")
    texts = [text.text for text in ElementTree.fromstring(report.export("svg")).iter(f"{SVG}text")]
    assert "<b>&" in texts
    rows = list(csv.reader(report.export("csv", "pairwise").decode().splitlines()))
    assert [rows[0][1:], rows[2]] == [["<b>&", "'=1+1"], ["'=1+1", "1", "0"]]


@pytest.mark.parametrize("arguments", [("gif",), ("png", "cards"), ("svg", "position", "red")])
def test_an_unknown_choice_lists_the_known_ones(arguments):
    with pytest.raises(InputError, match="choose from"):
        judge_log("1 2\n2 1\n").export(*arguments)
