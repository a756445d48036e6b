import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour import InputError
from parlour.text import counted, quoted, whole_number


@pytest.mark.parametrize("typed", [10000, "10000", " 10,000 ", "10 000", "10_000", "1e4", "+10000"])
def test_a_number_as_people_type_it(typed):
    assert whole_number(typed, "trials", 1, 10**7) == 10_000


@pytest.mark.parametrize("typed", ["", "ten", "10.000", "1,00", "7.5", 7.0, True, None, "9" * 5000])
def test_what_is_not_clearly_a_whole_number_is_refused(typed):
    with pytest.raises(InputError, match="trials must be a whole number from 1 to 10,000,000"):
        whole_number(typed, "trials", 1, 10**7)


@pytest.mark.parametrize("typed", ["0", "-3", "11", "1e99", 10**50])
def test_a_number_out_of_range_names_the_limits(typed):
    with pytest.raises(InputError, match=r"rounds must be from 1 to 10$"):
        whole_number(typed, "rounds", 1, 10)


@given(st.text())
def test_quoted_text_is_short_and_cannot_drive_a_terminal(text):
    assert quoted(text).isprintable()
    assert len(quoted(text * 1000)) <= 403


def test_counting_words():
    assert [counted(1, "row"), counted(1200, "row"), counted(0, "match", "matches")] == [
        "1 row",
        "1,200 rows",
        "0 matches",
    ]
