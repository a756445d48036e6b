import csv
import json
import random

import pytest

from parlour import InputError
from parlour._steps import finish
from parlour.text.literals import parse
from parlour.text.tables import cell_spans, separator_of


def test_every_value_of_json_is_found_where_it_stands():
    text = json.dumps({"a": [1, [2, "x, ]"], {"b": -3.5}], "c": "é"}, indent=1)
    pending = finish(parse(text))
    for node in pending:
        written = json.loads(text[node.start : node.end])
        assert node.line == 1 + text.count("\n", 0, node.start)
        if isinstance(node.value, str):
            assert node.value == str(written)
        else:
            assert [n.key for n in node.value if n.key] == [*written] * isinstance(written, dict)
            pending += node.value
    assert len(pending) == 9


def test_printed_arrays_keys_in_brackets_and_phrases():
    (array,) = finish(parse("[[13  9]\n [12  8]]"))
    assert [node.value for node in array.scalars()] == ["13", "9", "12", "8"]
    (piece,) = finish(parse("{(0, 4): 'R'}"))[0].value
    assert (piece.key, [n.value for n in piece.key_node.value]) == ("(0, 4)", ["0", "4"])
    (entry,) = finish(parse("{Team Otter : r rps}", phrases=True))[0].value
    assert (entry.key, entry.value) == ("Team Otter", "r rps")


@pytest.mark.parametrize("text", ["[1, 2", "[1}", "['a]", "[" * 30])
def test_brackets_and_quotes_must_pair(text):
    with pytest.raises(InputError):
        finish(parse(text))


@pytest.mark.parametrize("separator", "\t;|,")
def test_cells_are_where_the_csv_module_put_them(separator):
    rng = random.Random(1)
    rows = [["".join(rng.choices('ab ,;"', k=3)) for _ in range(4)] for _ in range(30)]
    lines = [separator.join('"' + c.replace('"', '""') + '"' for c in row) for row in rows]
    assert separator_of("A title\n" + "\n".join(lines)) == separator
    for line, row in zip(lines, rows, strict=True):
        assert [next(csv.reader([line[a:b]]))[0] for a, b in cell_spans(line, separator)] == row
