"""What the readers of all three puzzles share.

`decoding` turns a file into text. `tables`, `literals` and `workbooks` split it into cells or
values that know their lines. `words` and `times` read what is in one cell.
"""

from parlour.text.decoding import (
    COLOUR_CODE,
    Source,
    content_of,
    decode,
    plain_newlines,
    sniff_encoding,
    without_colours,
)
from parlour.text.words import counted, folded, printable, quoted, whole_number, with_article

__all__ = [
    "COLOUR_CODE",
    "Source",
    "content_of",
    "counted",
    "decode",
    "folded",
    "plain_newlines",
    "printable",
    "quoted",
    "sniff_encoding",
    "whole_number",
    "with_article",
    "without_colours",
]
