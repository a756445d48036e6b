"""Ways to split a record into cells."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias
from unicodedata import normalize

from parlour.shuffle.decks import TYPED_NUMBER
from parlour.text.tables import split_line

Splitter: TypeAlias = Callable[[str], list[str]]

# What programs print where a card has gone missing.
_NOTHING = frozenset({"undefined", "null", "none", "nan", "nil", "<nil>", "<empty>"})
_BETWEEN = str.maketrans(dict.fromkeys(',;|，、[](){}"', " "))
_FIELD_NAME = re.compile(r'"[^"]*+"\s*+:')
_KEYWORD = re.compile(r"\b\w++=")
_TUPLE = re.compile(r"[(\[]([^()\[\]]*+)[)\]]")
_INDEX = re.compile(r"^ *+[0-9]++:(?![0-9]{2}:)", re.MULTILINE)
_MARK = re.compile(r"[,;|\t]| / ")
_PHRASE = re.compile(r"\b\w++(?: of \w++)?")
_WORD = re.compile(r"[^\W\d_]+")
_CHARACTER = re.compile(r"\S")
_COMMENT = re.compile(r"\s*+(?:#(?![^\s#])|//|```)")
_TWO_CHARACTERS = re.compile(r"\w\w?")
_RANK, _SUIT = "(?:10|[2-9TJQKA])", "[CDHS♠♡♢♣♤♥♦♧]\ufe0f?"
_SPELLINGS = [re.compile(card, re.IGNORECASE) for card in (_RANK + _SUIT, _SUIT + _RANK)]
_RUNS = [re.compile(rf"(?<!\w)(?:{card.pattern})++(?!\w)", re.IGNORECASE) for card in _SPELLINGS]
_RANKS = rf"({_RANK}*+)-?"
_SMALLEST_HAND = 8  # `7S 9H QD KC` is four cards of another spelling
_HANDS_BY_SUIT = [
    re.compile(r"(?<![\w.])" + r"\.".join([_RANKS] * 4) + r"(?![\w.])"),
    re.compile(" *+".join(f"[{suit}]\ufe0f?:? ?{_RANKS}" for suit in ("S♠", "H♥", "D♦", "C♣"))),
]


def folded(name: str) -> str:
    """What `KH`, `kh.` and `ＫＨ` have in common."""
    return normalize("NFKC", name).casefold().rstrip(".")


def is_nothing(text: str) -> bool:
    return text.lower() in _NOTHING


def is_comment(text: str) -> bool:
    """Without a space, `#` may begin an order: `#1 3 2 4`."""
    return _COMMENT.match(text) is not None


def words_of(text: str) -> str:
    """A label without its numbers: `Player 2` and `Player 3` are one kind of line."""
    return " ".join(_WORD.findall(text))


def splitters(sample: str) -> Iterator[Splitter]:
    """Those worth trying on this text. Delimiters come first, so that names may hold spaces."""
    plain = [*delimited(sample), words]
    yield from plain
    if _INDEX.search(sample):
        yield from (partial(_after_index, splitter) for splitter in plain)
    if "}" in sample:
        yield _objects
    if '":' in sample:
        yield _field_values
    if ")" in sample or "]" in sample:
        yield _tuples
    if len(set(_MARK.findall(sample))) > 1:
        yield _between_marks
    if " of " in sample:
        yield _phrases


def delimited(sample: str) -> list[Splitter]:
    plain: list[Splitter] = [partial(str.split, sep=mark) for mark in "\t,;|" if mark in sample]
    quoted = [partial(_split_quoted, mark) for mark in "\t,;" if mark in sample and '"' in sample]
    return [*plain, *quoted]


def rare_splitters(sample: str) -> Iterator[Splitter]:
    """These could find cards in any text, so they count only where they find whole decks."""
    marks = ("->", "→", ">", "-", "/", ":", ".", "_")
    yield from (partial(str.split, sep=mark) for mark in marks if mark in sample)
    yield from (partial(_playing_cards, *pair) for pair in zip(_RUNS, _SPELLINGS, strict=True))
    yield from (partial(_by_suits, hand) for hand in _HANDS_BY_SUIT)
    yield from (partial(_in_pairs, skipped) for skipped in (0, 1))
    yield _TWO_CHARACTERS.findall
    yield _CHARACTER.findall  # in a deck of letters, `AD` is two cards


def words(text: str) -> list[str]:
    if "(" in text:
        text = TYPED_NUMBER.sub("", text)
    return text.translate(_BETWEEN).split()


def _playing_cards(run: re.Pattern[str], card: re.Pattern[str], text: str) -> list[str]:
    """The words that are made of playing cards alone, as in `7:AsKd|2c9h/Tc`."""
    return card.findall(" ".join(run.findall(text)))


def _by_suits(hand: re.Pattern[str], text: str) -> list[str]:
    """Bridge hands, as in `♠AK2 ♥QJT9 ♦87 ♣6543` or `AK2.QJT9.87.6543`."""
    hands = (held for held in hand.findall(text) if len("".join(held)) >= _SMALLEST_HAND)
    suits = (pair for held in hands for pair in zip("SHDC", held, strict=True))
    return [rank + suit for suit, ranks in suits for rank in ranks.replace("10", "T")]


def _in_pairs(skipped: int, text: str) -> list[str]:
    """Rank and suit in cells of their own."""
    parts = words(text)[skipped:]
    return list(map(" ".join, zip(parts[::2], parts[1::2], strict=False)))


def _objects(text: str) -> list[str]:
    """Cards such as `{"rank": "A", "suit": "S"}`, each known by its values."""
    return [" ".join(_field_values(part)) for part in text.split("}")[:-1]]


def _tuples(text: str) -> list[str]:
    """Cards such as `('A', 'S')`, `["A", "S"]` or `Card(rank='A', suit='S')`."""
    cards = _TUPLE.findall(_KEYWORD.sub("", text).replace("'", ""))
    return [" ".join(words(card)) for card in cards]


def _field_values(text: str) -> list[str]:
    return words(_FIELD_NAME.sub(" ", text))


def _after_index(splitter: Splitter, text: str) -> list[str]:
    """Drops a number that is tight against the cards, as in `7:3,1,2`."""
    return splitter(_INDEX.sub("", text))


def _split_quoted(mark: str, text: str) -> list[str]:
    return split_line(text, mark)


def _between_marks(text: str) -> list[str]:
    """Names with spaces, in hands: `Ace of Spades, Two of Clubs | …`."""
    return [cell for cell in _MARK.split(text) if cell.strip()]


def _phrases(text: str) -> list[str]:
    return _PHRASE.findall(text)
