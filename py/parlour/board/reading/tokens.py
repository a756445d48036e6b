"""The ways of splitting a text into rows of tokens, each blind to one kind of decoration."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from parlour.board.reading.outcome import Row
from parlour.board.symbols import is_single

# The closing quote is optional, so that an unclosed string is scanned only once.
_STRING = r""""(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?"""
_WORD = r"""(?:::|[^\s,;:|│┃║\[\](){}"'`“”‘’])+"""
_QUOTES = {'"': '"', "'": "'", "`": "`", "“": "”", "‘": "’"}
_ESCAPES = {"n": "\n", "r": " ", "t": " "}


class Literal(str):
    """A token that stood in quotes, and so is exactly what its author meant."""

    __slots__ = ()


class Splitter(NamedTuple):
    """`needs` are characters without which it is not worth trying.

    A `verbatim` one leaves brackets and commas in its tokens, where they may be decoration.
    """

    split: Callable[[str], Iterable[Row]]
    needs: str
    verbatim: bool
    note: str = ""


def _lines(text: str, first: int = 1) -> Iterator[tuple[int, str]]:
    return ((n, line) for n, line in enumerate(text.split("\n"), first) if line.strip())


def by_spaces(text: str, first: int = 1) -> Iterator[Row]:
    return (Row(n, line.split()) for n, line in _lines(text, first))


def by_punctuation(text: str) -> Iterator[Row]:
    """A row a line, as in source code or a table."""
    for n, line in _lines(text):
        code = re.split(r"(?<=[\])}])[,;]{0,2}\s{0,80}(?://|#|/\*)", line, maxsplit=1)[0]
        if not re.fullmatch(r"\s*\w+:\s*", code):  # a heading, which would pass for the top row
            yield Row(n, [_token(word) for word in re.findall(f"{_STRING}|{_WORD}", code)])


def by_brackets(text: str) -> list[Row]:
    """A row for each innermost list, however the lines are broken.

    Only the kind of bracket that holds most tokens counts: the others are sizes, calls and asides.
    """
    lists: dict[str, list[Row]] = {opener: [] for opener in "[({"}
    line, opener, row = 1, "", None
    for word in re.findall(rf"{_STRING}|{_WORD}(?:\[\w{{0,9}}\])*|[\[\](){{}}\n]", text):
        if word == "\n":
            line += 1
        elif word in lists:
            opener, row = word, Row(line, [])
        elif row and word in "])}":
            lists[opener].append(row)
            row = None
        elif row:
            row.tokens.append(_token(word))
    return max(lists.values(), key=lambda rows: sum(len(row.tokens) for row in rows))


def by_strings(text: str) -> Iterator[Row]:
    """A row for each string literal, or for each line inside one."""
    for n, line in _lines(text):
        for literal in filter(_is_string, re.findall(_STRING, line)):
            for row in _unescape(literal[1:-1]).split("\n"):
                words = row.split()
                yield Row(n, [Literal(words[0])] if len(words) == 1 else words)


def by_outer_quotes(text: str) -> Iterator[Row]:
    """Rows put in quotes by hand, with nothing escaped."""
    return (Row(n, _between_quotes(line)[1].split()) for n, line in _lines(text))


def by_block_quotes(text: str) -> Iterator[Row]:
    """The whole star in one string of many lines."""
    fence = re.search("\"\"\"|'''", text)
    start, inside = _between_quotes(text, fence[0] if fence else None)
    return by_spaces(inside, 1 + text.count("\n", 0, start))


def by_fields(text: str, delimiters: str) -> Iterator[Row]:
    """CSV, in which a bracket is a peg and an empty field may be filler."""
    delimiter = max(delimiters, key=text.count)
    for n, line in _lines(text):
        try:
            fields = [field.strip() for field in next(csv.reader([line], delimiter=delimiter))]
        except csv.Error:
            return
        yield Row(n, fields if any(fields) else [])


def by_slashes(text: str) -> Iterator[Row]:
    """All the rows on one line, as chess positions are written."""
    separator = max("/;|", key=text.count)
    for n, line in _lines(text):
        rows = line.strip(" []").split(separator)
        yield from (Row(n, row.replace(",", " ").split()) for row in rows)


def by_comment_marks(text: str) -> Iterator[Row]:
    """A star in a comment or a quotation, whose mark touches the widest rows."""
    marks = Counter(re.findall(r"(?m)^[ \t]*(//|[#>*%;])", text))
    for mark, _ in marks.most_common(1):
        yield from (Row(n, line.lstrip().removeprefix(mark).split()) for n, line in _lines(text))


def by_values(text: str) -> Iterator[Row]:
    """Only the lines that start with `name =` or `name:`, so that a footer never joins a star."""
    for n, line in _lines(text):
        if name := re.match(r"[ \t]*[\w.]{1,40} ?[:=]", line):
            yield Row(n, line[name.end() :].split())


def by_escaped_newlines(text: str) -> Iterator[Row]:
    return (Row(n, row.split()) for n, line in _lines(text) for row in line.split("\\n"))


def by_words(text: str) -> Iterator[Row]:
    """Packed rows, side by side on one line."""
    for n, line in _lines("" if "\n" in text.strip() else text):
        words = line.split()
        if len(words) > 4 and is_single(words[0]) and not is_single(words[2]):
            yield from (Row(n, [word]) for word in words)


def has_structure(text: str) -> bool:
    """Whether there is a bracket or a colon outside quotes."""
    return re.search(r"[\[({:]", re.sub(_STRING, "", text)) is not None


def _between_quotes(text: str, quote: str | None = None) -> tuple[int, str]:
    """What lies between the first quote and the last that closes it, and where that starts."""
    quote = quote or min(_QUOTES, key=lambda mark: text.find(mark) % (len(text) + 1))
    start, end = text.find(quote) + len(quote), text.rfind(_QUOTES.get(quote, quote))
    return start, text[start:end] if quote in text and end >= start else ""


def _token(word: str) -> str:
    return Literal(_unescape(word[1:-1]).strip()) if _is_string(word) else word


def _is_string(word: str) -> bool:
    """Whether it has both quotes, and the last is not escaped."""
    backslashes = len(word) - 1 - len(word[:-1].rstrip("\\"))
    return len(word) > 1 and word[0] in "\"'" and word[-1] == word[0] and backslashes % 2 == 0


def _unescape(text: str) -> str:
    if "\\" not in text:
        return text
    text = re.sub(r"""\\(u[0-9a-fA-F]{4}|[nrt\\/"'])""", _escaped, text)
    # JSON spells an emoji as two halves. A lone half stays, and is refused as a symbol.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def _escaped(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code[1:], 16)) if code[0] == "u" else _ESCAPES.get(code, code)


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
    Splitter(partial(by_fields, delimiters=","), ",", True, _FIELDS),
    Splitter(partial(by_fields, delimiters=";\t|"), ";\t|", True, _FIELDS),
    Splitter(by_slashes, "/;|", True, "Read the rows from between their separators."),
    Splitter(by_comment_marks, "/#>*%;", True, "Ignored the mark at the start of each line."),
    Splitter(by_values, ":=", True, "Ignored the name at the start of a line."),
    Splitter(by_escaped_newlines, "\\", True, "Took \\n as the end of a row."),
    Splitter(by_words, " ", True, "Took each word as a row."),
)
