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
    shades = Heatmap("position", report.counts, trials, report.names).shades()
    assert statistics.mean(shades) == pytest.approx(MIDDLE, abs=1)
    assert statistics.stdev(shades) == pytest.approx(MIDDLE / SCALE, rel=0.1)


def test_shades_are_standard_deviations_and_stop_at_the_ends_of_the_scale():
    assert list(Heatmap("position", [[50, 55], [0, 99]], 100, "ab").shades()) == [127, 159, 0, 254]
    assert list(Heatmap("pairwise", [[0, 45], [55, 0]], 100, "ab").shades()) == [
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
    side = len(rows[0])
    assert (rows[0][side - 1], rows[side - 1][0]) == (often, seldom)
    assert (rows[side + 15][0], rows[side + 15][-1]) == (seldom, often)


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
