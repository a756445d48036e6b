"""Writes a user's text back with only its holes changed."""

import json
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from parlour.board.geometry import Shape, Transform
from parlour.board.reading.outcome import Span
from parlour.board.reading.tokens import Token
from parlour.board.symbols import Edit, spliced
from parlour.text import COLOUR_CODE

_RESET = r"\x1b\[(?:0{0,2}|39|49)m"


class GridText(NamedTuple):
    """A user's text, with the token in each hole, in reading order."""

    text: str
    shape: Shape
    holes: Sequence[Token]

    def spans(self) -> dict[int, Span]:
        return {hole: token.span for hole, token in enumerate(self.holes)}

    def moved(self, transform: Transform) -> list[Edit]:
        """Each symbol moves as it was spelt, with its quotes and its colour."""
        spans, _ = hole_spans(self.text, self.holes)
        spellings = [self.text[start:end] for start, end in spans]
        pairs = zip(spans, self.shape.sources(transform), strict=True)
        return [(*span, spellings[source]) for span, source in pairs]

    def painted(self, changes: Mapping[int, str]) -> str:
        """With new symbols in some holes, each spelt as it is elsewhere or as its hole was."""
        spans, width = hole_spans(self.text, self.holes)
        known = {
            _without_point(token): self.text[start:end]
            for token, (start, end) in zip(self.holes, spans, strict=True)
        }
        new = {
            hole: known.get(symbol) or respelt(symbol, self.text, self.holes[hole]).rjust(width)
            for hole, symbol in changes.items()
        }
        return spliced(self.text, [(*spans[hole], spelling) for hole, spelling in new.items()])


def hole_spans(text: str, holes: Sequence[Token]) -> tuple[list[Span], int]:
    """What moves with each hole's symbol, and the width of the columns if they are aligned."""
    spans = [token.span for token in holes]
    if "\x1b" in text:
        return [_with_colour(text, span) for span in spans], 0
    width = max(end - start for start, end in spans)
    padded = [(end - width, end) for _, end in spans]
    return (padded, width) if padded != spans and _are_columns(text, spans, width) else (spans, 0)


def _are_columns(text: str, spans: list[Span], width: int) -> bool:
    """Whether symbols are padded to one width, as NumPy prints them, and so need their padding."""
    if any(end < width or text[end - width : start].strip(" ") for start, end in spans):
        return False
    gaps = [(text[a : b - width], b - a) for (_, a), (_, b) in pairwise(sorted(spans))]
    in_line = [(gap, pitch) for gap, pitch in gaps if not re.search(r"[\n\r\[({]", gap)]
    pitches = {pitch for _, pitch in in_line}
    return len(pitches) == 1 and all(gap.endswith((" ", "\t")) for gap, _ in in_line)


def _with_colour(text: str, span: Span) -> Span:
    start, end = span
    before = re.search(f"(?:(?!{_RESET}){COLOUR_CODE.pattern})+$", text[max(0, start - 60) : start])
    after = re.compile(f"(?:{_RESET})+").match(text, end)
    return (start - len(before[0]), after.end()) if before and after else span


def _without_point(token: str) -> str:
    number = re.fullmatch(r"(-?[0-9]+)\.0*(?:e\+00)?", token)
    return number[1] if number else token


def respelt(symbol: str, text: str, model: Token) -> str:
    """A symbol written as another token of the text is: in its quotes, or with its decimals."""
    start, end = model.span
    spelling = text[start:end]
    if len(spelling) > len(model) and spelling[0] == spelling[-1] in "\"'":
        return json.dumps(symbol, ensure_ascii=False) if spelling[0] == '"' else repr(symbol)
    is_integer = re.fullmatch("-?[0-9]+", symbol)
    return symbol + spelling.removeprefix(_without_point(spelling)) if is_integer else symbol
