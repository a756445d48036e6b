import pytest

from parlour import InputError
from parlour.errors import Question
from parlour.text import check_decoded, codec_of, decode

SAMPLE = "Équipe Möwe;rrpsrpsrps\nTeam Bär;ssssssssss\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_the_codec_writes_a_file_back_as_it_was(encoding, mark):
    assert codec_of((mark + SAMPLE).encode(encoding)) == encoding


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("Möwe", "cp1252"),
        ("Łukasz Żółć", "cp1250"),
        ("Выдра", "cp1251"),
        ("Νίκος", "cp1253"),
        ("Işıl", "cp1254"),
        ("Zoë", "mac_roman"),
        ("山田ソウタ", "cp932"),
        ("剪刀队", "gb18030"),
    ],
)
def test_a_name_in_an_old_encoding_is_offered_as_it_was_typed(name, page):
    data = f"Otter\n{name}".encode(page)
    with pytest.raises(Question) as asked:
        check_decoded(decode(data).split("\n"))
    choices = zip(asked.value.candidates, asked.value.labels, strict=True)
    (chosen,) = [candidate for candidate, label in choices if label.startswith(f"{name} (")]
    assert asked.value.about == "encoding"
    assert decode(data, chosen) == f"Otter\n{name}"


def test_a_wrong_choice_is_asked_about_again():
    with pytest.raises(Question, match="cp1250  Ťapka"):
        check_decoded([decode("Ťapka".encode("cp1250"), "cp1252")], encoding="cp1252")
