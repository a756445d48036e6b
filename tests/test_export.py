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
