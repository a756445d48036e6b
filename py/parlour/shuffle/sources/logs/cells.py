"""Ways to split a record into cells, and the label that a cell holds."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias
from unicodedata import normalize

Splitter: TypeAlias = Callable[[str], list[str]]

# What programs print where a card has gone missing.
_NOTHING = frozenset({"undefined", "null", "none", "nan", "nil", "<nil>", "<empty>"})
_WRAPPING = "\"'`“”‘’[](){}\\\u200b\u200e\u200f\u2060\ufeff\ufe0e\ufe0f\x1a"
_AROUND = _WRAPPING + " \t\n\r\f\v\u00a0\u202f\u3000"
_BETWEEN = str.maketrans(dict.fromkeys(',;|，、[](){}"', " "))
_INTEGER = re.compile(r"[+-]?[0-9]{1,30}")
_DECIMAL = re.compile(r"[+-]?[0-9]{1,15}[.,][0-9]{0,30}(?:[eE][+-]?[0-9]{1,2})?")
_TYPED_NUMBER = re.compile(r"\b(?:np|numpy)\.u?(?:int|float|str_)[0-9]{0,2}\(")
_FIELD_NAME = re.compile(r'"[^"]*+"\s*+:')
_KEYWORD = re.compile(r"\b\w++=")
_TUPLE = re.compile(r"\(([^()]*+)\)")
_CHARACTER = re.compile(r"\S")
_COMMENT = re.compile(r"\s*+(?:#(?![^\s#])|//|```)")
_PLAYING_CARD = re.compile(r"(?:10|[2-9TJQKA])[CDHS♠♡♢♣♤♥♦♧]\ufe0f?|\S", re.IGNORECASE)


def label(cell: str) -> str:
    """A cell without its quotes, brackets and padding. `3.0` and `03` are both `3`."""
    text = _TYPED_NUMBER.sub("", cell).strip(_AROUND)
    if _INTEGER.fullmatch(text):
        return str(int(text))
    if _DECIMAL.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return str(int(number))
    return normalize("NFC", " ".join(text.split()))


def folded(name: str) -> str:
    """What `KH`, `kh.` and `ＫＨ` have in common."""
    return normalize("NFKC", name).casefold().rstrip(".")


def is_integer(text: str) -> bool:
    return _INTEGER.fullmatch(text) is not None


def is_nothing(text: str) -> bool:
    return text.lower() in _NOTHING


def is_comment(text: str) -> bool:
    """Without a space, `#` may begin an order: `#1 3 2 4`."""
    return _COMMENT.match(text) is not None


def natural(name: str) -> tuple[object, ...]:
    """A sort key under which 2 comes before 10, and `2H` before `10H`."""
    if is_integer(name):
        return 0, int(name)
    parts = re.split(r"([0-9]{1,30})", name.casefold())
    return 1, [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def splitters(sample: str) -> Iterator[Splitter]:
    """Those worth trying on this text. Delimiters come first, so that names may hold spaces."""
    plain: list[Splitter] = [partial(str.split, sep=mark) for mark in "\t,;|" if mark in sample]
    if '"' in sample:
        plain += [partial(_quoted_cells, mark) for mark in "\t,;" if mark in sample]
    if "}" in sample:
        plain.append(_objects)
    plain.append(_words)
    yield from plain
    for mark in ":=":
        if mark in sample:
            yield from (partial(_after, mark, splitter) for splitter in plain)
    if '":' in sample:
        yield _field_values
    if "=" in sample:
        yield from (partial(_longest_value, splitter) for splitter in plain)
    if ")" in sample:
        yield _tuples


def rare_splitters(sample: str) -> Iterator[Splitter]:
    """These could find cards in any text, so they count only where they find whole decks."""
    marks = ("->", "→", ">", "-", "/", ":", ".", "_")
    yield from (partial(str.split, sep=mark) for mark in marks if mark in sample)
    yield _PLAYING_CARD.findall
    yield _CHARACTER.findall  # in a deck of letters, `AD` is two cards


def _words(text: str) -> list[str]:
    if "(" in text:
        text = _TYPED_NUMBER.sub("", text)
    return text.translate(_BETWEEN).split()


def _quoted_cells(mark: str, text: str) -> list[str]:
    try:
        return next(csv.reader([text], delimiter=mark, skipinitialspace=True), [])
    except csv.Error:
        return [text]


def _objects(text: str) -> list[str]:
    """Cards such as `{"rank": "A", "suit": "S"}`, each known by its values."""
    return [" ".join(_field_values(part)) for part in text.split("}")[:-1]]


def _tuples(text: str) -> list[str]:
    """Cards such as `('A', 'S')` or `Card(rank='A', suit='S')`."""
    cards = _TUPLE.findall(_KEYWORD.sub("", text).replace("'", ""))
    return [" ".join(_words(card)) for card in cards]


def _longest_value(splitter: Splitter, text: str) -> list[str]:
    """The cards among other fields, as in `seed=7 order=3,1,2 ms=4`."""
    return max(map(splitter, _KEYWORD.split(text)), key=len)


def _field_values(text: str) -> list[str]:
    return _words(_FIELD_NAME.sub(" ", text))


def _after(mark: str, splitter: Splitter, text: str) -> list[str]:
    """Drops a prefix such as `12:00:01 shuffle 7:`."""
    return splitter(text.rpartition(mark)[2])
