import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour import InputError
from parlour.text import counted, decode, quoted, whole_number

SAMPLE = "Équipe Möwe;rrpsrpsrps\nTeam Bär;ssssssssss\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline):
    assert decode(SAMPLE.replace("\n", newline).encode(encoding)) == SAMPLE


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        (b"PK\x03\x04\x00\x00\x08\x00 some archive", None, "not a text file"),
        (b"\xff\xfea", None, "not readable as utf-16"),
        (b"abc", "klingon", "not a known text encoding"),
    ],
)
def test_unreadable_bytes_name_the_cause(data, encoding, cause):
    with pytest.raises(InputError, match=cause):
        decode(data, encoding)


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
