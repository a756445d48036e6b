"""The ways of splitting a text into rows of tokens, each blind to one kind of decoration."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from parlour.board.reading.outcome import Row
from parlour.board.reading.tokens import (
    MOST_TOKENS,
    STRING,
    WORD,
    Literal,
    Token,
    is_string,
    unquoted,
    value_of,
)
from parlour.board.symbols import is_single
from parlour.text.literals import tokens
from parlour.text.tables import cell_spans


class Splitter(NamedTuple):
    """`needs` are characters without which it is not worth trying.

    A `verbatim` one leaves brackets and commas in its tokens, where they may be decoration.
    """

    split: Callable[[Token], Iterable[Row]]
    needs: str
    verbatim: bool
    note: str = ""


def _lines(text: Token) -> Iterator[tuple[int, Token]]:
    return ((n, line) for n, line in enumerate(text.between("\n"), 1) if line.strip())


def by_pattern(row: str, text: Token, word: str = r"\S+") -> Iterator[Row]:
    """A row for each line of each match, or of its last group."""
    line, done = 1, 0
    for match in re.finditer(row, text):
        start, end = match.span(match.lastindex or 0)
        line, done = line + text.count("\n", done, start), start
        yield from (Row(line + n - 1, one.parts(word)) for n, one in _lines(text.part(start, end)))


def by_punctuation(text: Token) -> Iterator[Row]:
    """A row a line, as in source code or a table."""
    for n, line in _lines(text):
        comment = re.search(r"(?<=[\])}])[,;]{0,2}\s{0,80}(?://|#|/\*)", line)
        code = line.part(0, comment.start()) if comment else line
        if not re.fullmatch(r"\s*\w+:\s*", code):  # a heading, which would pass for the top row
            yield Row(n, [value_of(word) for word in code.parts(f"{STRING}|{WORD}")])


def by_brackets(text: Token) -> list[Row]:
    """A row for each innermost list, however the lines are broken.

    Only the kind of bracket that holds most tokens counts: the others are sizes, calls and asides.
    """
    lists: dict[str, list[Row]] = {opener: [] for opener in "[({"}
    opener, row = "", None
    for kind, word, start, line in tokens(text.replace("#", "_")):  # here it is a peg
        if kind == "open":
            opener, row = word, Row(line, [])
        elif row and kind == "close":
            lists[opener].append(row)
            row = None
            if len(lists[opener]) > MOST_TOKENS:
                break
        elif row and kind != "colon" and len(row.tokens) < MOST_TOKENS:
            row.tokens.append(value_of(text.part(start, start + len(word))))
    return max(lists.values(), key=lambda rows: sum(len(row.tokens) for row in rows))


def by_strings(text: Token) -> Iterator[Row]:
    """A row for each string literal, or for each line inside one."""
    for n, line in _lines(text):
        for string in filter(is_string, line.parts(f"(?:{STRING}):?")):  # but no key
            for row in unquoted(string).between("\n"):
                words = row.parts()
                yield Row(n, [Literal.of(words[0], words[0])] if len(words) == 1 else words)


def by_fields(text: Token, separators: str) -> Iterator[Row]:
    """CSV, in which a bracket is a peg and an empty field may be filler."""
    separator = max(separators, key=text.count)
    for n, line in _lines(text):
        found = [_field(line.part(*span)) for span in cell_spans(line, separator)[:MOST_TOKENS]]
        if any(field[:1] == '"' and not isinstance(field, Literal) for field in found):
            return  # a quote is not closed, so this is no table
        yield Row(n, found if any(found) else [])


def _field(field: Token) -> Token:
    if len(field) > 1 and field[0] == field[-1] == '"':
        return Literal.of(field.part(1, -1).edited('""', '"').trimmed(), field)
    return field if field == field.strip() else field.trimmed()


def by_words(text: Token) -> Iterable[Row]:
    """Packed rows, side by side on one line."""
    words = [] if "\n" in text.strip() else text.parts()
    is_star = len(words) > 4 and is_single(words[0]) and not is_single(words[2])
    return by_pattern(r"\S+", text) if is_star else ()


def has_structure(text: str) -> bool:
    """Whether there is a bracket or a colon outside quotes."""
    return re.search(r"[\[({:]", re.sub(STRING, "", text)) is not None


def _rows(pattern: str, needs: str, note: str = "", word: str = r"\S+") -> Splitter:
    return Splitter(partial(by_pattern, pattern, word=word), needs, True, note)


_QUOTES = "\"'`“‘"
_QUOTED = f"^[^{_QUOTES}\n]*+(?:\"(.*)\"|'(.*)'|`(.*)`|“(.*)”|‘(.*)’)"  # with nothing escaped
_FENCED = r"""(?s)("{3}|'{3})(.*)\1"""
_SEPARATED = r"(?m)(?:^[ \[\]]*+)?([^/\n]*?)(?:[/]|[ \[\]]{0,9}+$)"
_INSIDE = "Read the rows from inside their quotes."
_FIELDS = "Read the symbols as the fields of a table."
_IGNORED = "Ignored the quotes, brackets and separators around the symbols."
_BETWEEN = "Read the rows from between their separators."

SPLITTERS = (
    _rows("(?s).+", ""),
    Splitter(by_strings, "\"'", True, _INSIDE),
    _rows(f"(?m){_QUOTED}", _QUOTES, _INSIDE),
    _rows(_FENCED, "\"'", _INSIDE),
    _rows("(?s)" + _QUOTED.replace("\n", ""), _QUOTES, _INSIDE),
    Splitter(by_brackets, "[({", False, _IGNORED),
    Splitter(by_punctuation, ",;:|│┃║[](){}" + _QUOTES, False, _IGNORED),
    Splitter(partial(by_fields, separators=","), ",", True, _FIELDS),
    Splitter(partial(by_fields, separators=";\t|"), ";\t|", True, _FIELDS),
    *(_rows(_SEPARATED.replace("/", mark), mark, _BETWEEN, r"[^\s,]+") for mark in "/;|"),
    _rows(r"(?m)^[ \t]*+(?://|[#>*%;])?(.*)", "/#>*%;", "Ignored the mark at each line's start."),
    # Only such lines, so that a footer never joins a star.
    _rows(r"(?m)^[ \t]*+[\w.]{1,40} ?[:=](.*)", ":=", "Ignored the name at the start of a line."),
    _rows(r"(?:\\n)*+((?:(?!\\n).)*+)", "\\", "Took \\n as the end of a row."),
    Splitter(by_words, " ", True, "Took each word as a row."),
)
