"""The ways of splitting a text into rows of tokens, each blind to one kind of decoration."""

import re
from collections import Counter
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

_QUOTES = {'"': '"', "'": "'", "`": "`", "“": "”", "‘": "’"}


class Splitter(NamedTuple):
    """`needs` are characters without which it is not worth trying.

    A `verbatim` one leaves brackets and commas in its tokens, where they may be decoration.
    """

    split: Callable[[Token], Iterable[Row]]
    needs: str
    verbatim: bool
    note: str = ""


def _lines(text: Token, first: int = 1) -> Iterator[tuple[int, Token]]:
    return ((n, line) for n, line in enumerate(text.between("\n"), first) if line.strip())


def by_spaces(text: Token, first: int = 1) -> Iterator[Row]:
    return (Row(n, line.parts()) for n, line in _lines(text, first))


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


def by_outer_quotes(text: Token) -> Iterator[Row]:
    """Rows put in quotes by hand, with nothing escaped."""
    return (Row(n, _between_quotes(line).parts()) for n, line in _lines(text))


def by_block_quotes(text: Token) -> Iterator[Row]:
    """The whole star in one string of many lines."""
    fence = re.search("\"\"\"|'''", text)
    inside = _between_quotes(text, fence[0] if fence else None)
    return by_spaces(inside, 1 + text.count("\n", 0, inside.at - text.at))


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


def by_slashes(text: Token) -> Iterator[Row]:
    """All the rows on one line, as chess positions are written."""
    separator = max("/;|", key=text.count)
    for n, line in _lines(text):
        yield from (Row(n, row.parts(r"[^\s,]+")) for row in line.trimmed(" []").between(separator))


def by_comment_marks(text: Token) -> Iterator[Row]:
    """A star in a comment or a quotation, whose mark touches the widest rows."""
    marks = Counter(re.findall(r"(?m)^[ \t]*(//|[#>*%;])", text))
    for mark, _ in marks.most_common(1):
        for n, line in _lines(text):
            yield Row(n, line.part(len(line) - len(line.lstrip().removeprefix(mark))).parts())


def by_values(text: Token) -> Iterator[Row]:
    """Only the lines that start with `name =` or `name:`, so that a footer never joins a star."""
    for n, line in _lines(text):
        if name := re.match(r"[ \t]*[\w.]{1,40} ?[:=]", line):
            yield Row(n, line.part(name.end()).parts())


def by_escaped_newlines(text: Token) -> Iterator[Row]:
    return (Row(n, row.parts()) for n, line in _lines(text) for row in line.between("\\n"))


def by_words(text: Token) -> Iterator[Row]:
    """Packed rows, side by side on one line."""
    for n, line in () if "\n" in text.strip() else _lines(text):
        words = line.parts()
        if len(words) > 4 and is_single(words[0]) and not is_single(words[2]):
            yield from (Row(n, [word]) for word in words)


def has_structure(text: str) -> bool:
    """Whether there is a bracket or a colon outside quotes."""
    return re.search(r"[\[({:]", re.sub(STRING, "", text)) is not None


def _between_quotes(text: Token, quote: str | None = None) -> Token:
    """What lies between the first quote and the last that closes it."""
    quote = quote or min(_QUOTES, key=lambda mark: text.find(mark) % (len(text) + 1))
    start, end = text.find(quote) + len(quote), text.rfind(_QUOTES.get(quote, quote))
    return text.part(start, end) if quote in text and end >= start else text.part(0, 0)


_ANY_QUOTE = "".join(_QUOTES)
_FIELDS = "Read the symbols as the fields of a table."
_IGNORED = "Ignored the quotes, brackets and separators around the symbols."

SPLITTERS = (
    Splitter(by_spaces, "", verbatim=True),
    Splitter(by_strings, "\"'", True, "Read the rows from inside their quotes."),
    Splitter(by_outer_quotes, _ANY_QUOTE, True, "Read the rows from inside their quotes."),
    Splitter(by_block_quotes, _ANY_QUOTE, True, "Read the star from inside its quotes."),
    Splitter(by_brackets, "[({", False, _IGNORED),
    Splitter(by_punctuation, ",;:|│┃║[](){}" + _ANY_QUOTE, False, _IGNORED),
    Splitter(partial(by_fields, separators=","), ",", True, _FIELDS),
    Splitter(partial(by_fields, separators=";\t|"), ";\t|", True, _FIELDS),
    Splitter(by_slashes, "/;|", True, "Read the rows from between their separators."),
    Splitter(by_comment_marks, "/#>*%;", True, "Ignored the mark at the start of each line."),
    Splitter(by_values, ":=", True, "Ignored the name at the start of a line."),
    Splitter(by_escaped_newlines, "\\", True, "Took \\n as the end of a row."),
    Splitter(by_words, " ", True, "Took each word as a row."),
)
