"""Moves the items of a field quickly, and leaves its punctuation as it is.

The plain way reads a field, and so learns where its items are. Later rows nearly always have the
same punctuation, so that becomes a template. A field fits it if filling the template with the
field's own items gives the field back.
"""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import Any, NamedTuple

from parlour.board.geometry import inverted
from parlour.board.reading.outcome import Span
from parlour.board.rows.packed import TABLE

_PUNCTUATION = b"[](){},;|\t"
TO_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_WORD_BYTES = bytes(range(256)).translate(None, _PUNCTUATION + b" \n\r\v\f")
_PEG = rb"[!#-&(-\[\]-~]"  # what a packed field can move by the byte: no quote or backslash


class Template(NamedTuple):
    """`split` gives a field's items in the order of its text, or None if it does not fit."""

    split: Callable[[bytes], Any]
    join: Callable[[Any], bytes]
    is_packed: bool = False

    def gather(self, sources: Sequence[int]) -> Callable[[Any], Any]:
        """A few packed symbols are their own table for `bytes.translate`, as in `packed`."""
        pick = itemgetter(*sources)
        if not self.is_packed:
            return pick
        if len(sources) > TABLE:
            return lambda items: bytes(pick(items))
        indices, padding = bytes(sources), bytes(TABLE - len(sources))
        return lambda items: indices.translate(items + padding)


_NO_TEMPLATE = Template(lambda _: None, bytes)


class Gatherer:
    """For fields like the model, with items at `spans`. In each table, `new[i] = old[table[i]]`."""

    def __init__(
        self, model: bytes = b"", spans: Sequence[Span] = (), tables: Sequence[Sequence[int]] = ()
    ) -> None:
        template = _template_for(model, sorted(spans)) if spans else _NO_TEMPLATE
        self.split, self.join, self.is_packed = template
        in_text = inverted(start for start, _ in spans)
        place = inverted(in_text)
        picks = [[place[i] for i in table] for table in tables if spans]
        self.images = [template.gather(pick) for pick in picks]  # in the order of `spans`
        self.moved = [template.gather([pick[i] for i in in_text]) for pick in picks]


def words_in(field: bytes) -> list[Span]:
    return [word.span() for word in re.finditer(rb"\S+", field.translate(TO_SPACES))]


def _template_for(model: bytes, spans: Sequence[Span]) -> Template:
    """For fields like the model, whose items are at these places, from left to right."""
    gaps = [
        model[end:start] for (_, end), (start, _) in pairwise([(0, 0), *spans, (len(model), 0)])
    ]
    words = {span: i for i, span in enumerate(words_in(model))}
    if len(words) == len(spans) and set(words) == set(spans) and len(set(gaps[1:-1])) == 1:
        return _by_separator(model, gaps)
    if all(span in words for span in spans):
        return _by_words([words[span] for span in spans], len(words), gaps)
    return _by_bytes(gaps) if all(end - start == 1 for start, end in spans) else _NO_TEMPLATE


def _by_separator(model: bytes, gaps: list[bytes]) -> Template:
    """For a flat list. With the model's punctuation and as many items, no item holds any."""
    head, separator, *_, tail = gaps
    punctuation, count = model.translate(None, _WORD_BYTES), len(gaps) - 1

    def split(field: bytes) -> list[bytes] | None:
        items = field[len(head) : len(field) - len(tail)].split(separator)
        fits = len(items) == count and field.startswith(head) and field.endswith(tail)
        fits = fits and all(items) and field.translate(None, _WORD_BYTES) == punctuation
        return items if fits else None

    return Template(split, lambda items: head + separator.join(items) + tail)


def _by_words(places: list[int], count: int, gaps: list[bytes]) -> Template:
    blanks, own = _with_blanks(gaps), itemgetter(*places)

    def split(field: bytes) -> Any:
        words = field.translate(TO_SPACES).split()
        return items if len(words) == count and blanks % (items := own(words)) == field else None

    return Template(split, blanks.__mod__)


def _by_bytes(gaps: list[bytes]) -> Template:
    """For runs of packed symbols."""
    edges = [0, *(i for i, gap in enumerate(gaps[1:-1], 1) if gap), len(gaps) - 1]
    runs = [b"(%b{%d})%b" % (_PEG, b - a, re.escape(gaps[b])) for a, b in pairwise(edges)]
    fits = re.compile(re.escape(gaps[0]) + b"".join(runs)).fullmatch
    blanks = _with_blanks([gaps[edge] for edge in edges])
    cut = itemgetter(*(slice(*run) for run in pairwise(edges)))
    return Template(
        lambda field: (match := fits(field)) and b"".join(match.groups()),
        lambda items: blanks % cut(items),
        is_packed=True,
    )


def _with_blanks(gaps: list[bytes]) -> bytes:
    return b"%b".join(gap.replace(b"%", b"%%") for gap in gaps)
