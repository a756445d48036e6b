import csv
import io
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour._export import csv_text, xml_text


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "  =1", "\t1"])
def test_a_formula_stays_text_and_a_number_stays_a_number(name):
    assert list(csv.reader(io.StringIO(csv_text([[name, -3, 'a,"b']])))) == [
        [f"'{name}", "-3", 'a,"b']
    ]


@given(st.text(st.characters()) | st.sampled_from(["</t><script/>", '" onload="', "]]>&"]))
def test_any_text_stays_text_in_xml(text):
    element = ElementTree.fromstring(f'<t a="{xml_text(text)}">{xml_text(text)}</t>')
    assert (len(element), list(element.attrib)) == (0, ["a"])
    if text.isprintable():
        assert (element.text or "") == element.get("a") == text


@pytest.mark.parametrize(
    ("name", "written"),
    [("a;=2+2", '"a;=2+2"'), ("a\t@b", '"a\t@b"'), ("a;=2+2;b", '"a;\'=2+2;b"')],
)
def test_no_formula_stands_alone_where_semicolons_or_tabs_separate(name, written):
    assert csv_text([[1, name, 2]]) == f"1,{written},2\n"


def test_control_characters_do_not_reach_a_spreadsheet():
    assert csv_text([["a\x1b[2Jb\x9b"]]) == "a\ufffd[2Jb\ufffd\n"
