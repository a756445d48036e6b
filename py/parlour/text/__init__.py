"""What the readers of all three puzzles share.

`decoding` turns a file into text. `tables`, `literals` and `workbooks` split it into cells or
values that know their places. `words` and `times` read what is in one cell.
"""

from parlour.text.decoding import (
    COLOUR_CODE,
    Source,
    check_decoded,
    codec_of,
    content_of,
    decode,
    plain_newlines,
    without_colours,
)
from parlour.text.words import counted, folded, printable, quoted, whole_number, with_article

__all__ = [
    "COLOUR_CODE",
    "Source",
    "check_decoded",
    "codec_of",
    "content_of",
    "counted",
    "decode",
    "folded",
    "plain_newlines",
    "printable",
    "quoted",
    "whole_number",
    "with_article",
    "without_colours",
]
