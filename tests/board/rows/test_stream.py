import itertools
import json
import random
import string

import pytest

from parlour import InputError
from parlour.board import TRANSFORMS, Transform, canonical_lines, transform_lines
from tests.oracles import star

STYLES = {
    "packed": "".join,
    "spaced": " ".join,
    "commas": ",".join,
    "numbers": lambda cells: f"[{', '.join(cells)}]",
    "strings": json.dumps,
}


def positions(alphabet, size=4, count=9):
    draw = random.Random(size)
    return [draw.choices(alphabet, k=len(star.points(size))) for _ in range(count)]


def pieces(data, length):
    return (data[i : i + length] for i in range(0, len(data), length))


def text_of(rows, style="packed"):
    return "".join(STYLES[style](cells) + "\n" for cells in rows)


@pytest.mark.parametrize("size", [1, 4, 6, 7])
@pytest.mark.parametrize("alphabet", [".RG", string.punctuation, "⚫🔴"])
def test_the_fast_way_agrees_with_geometry(alphabet, size):
    rows = positions(alphabet, size)
    data = text_of(rows).encode()
    images = [[star.transformed(c, size, t.turns, t.mirror) for c in rows] for t in TRANSFORMS]
    for transform, expected in zip(TRANSFORMS, images, strict=True):
        assert b"".join(transform_lines(pieces(data, 500), transform)).decode() == text_of(expected)
    assert b"".join(canonical_lines(pieces(data, 500))).decode() == text_of(map(min, *images))


@pytest.mark.parametrize("style", STYLES)
def test_a_line_keeps_its_style(style):
    rows = positions("012" if style == "packed" else ["-1", "0", "2"])
    result = b"".join(transform_lines([text_of(rows, style).encode()], Transform(2)))
    assert result.decode() == text_of([star.transformed(cells, 4, 2) for cells in rows], style)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("length", [1, 123, 10_000])
def test_files_as_saved_in_pieces_of_any_size(encoding, length):
    text = text_of(positions(".é", count=2)) + "\n" + text_of(positions(".R", count=2))
    data = text.rstrip().replace("\n", "\r\n").encode(encoding)
    assert b"".join(transform_lines(pieces(data, length), Transform())).decode() == text


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (b"." * 120, "120 symbols"),
        (b"." * 73, "73 .* does not fit"),
        (b"\xff" * 121, "UTF-8"),
    ],
)
def test_a_bad_line_is_named(bad, message):
    good = text_of(positions(".R")).encode()
    with pytest.raises(InputError, match=f"line 19: .*{message}"):
        list(transform_lines([good, good, bad + b"\n" + good], Transform(1)))


def test_a_header_stays_where_it_is():
    header, rows = [f"c{i}" for i in range(121)], positions("012")
    result = b"".join(transform_lines([text_of([header, *rows], "commas").encode()], Transform(3)))
    assert result.decode() == text_of([header, *(cells[::-1] for cells in rows)], "commas")


def test_an_endless_file_is_answered_as_it_comes():
    endless = itertools.repeat(b"R" + b"." * 120 + b"\n")
    turned = itertools.islice(transform_lines(endless, Transform(3)), 50)
    assert set(turned) == {b"." * 120 + b"R\n"}


def test_an_endless_line_is_refused():
    with pytest.raises(InputError, match="1 MB"):
        list(transform_lines(itertools.repeat(b"." * 65_536), Transform(1)))
