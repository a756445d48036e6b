"""Decks as people name them: a list of cards in their starting order, in which names may repeat."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any, TypeAlias
from unicodedata import normalize

from parlour.errors import InputError
from parlour.shuffle.limits import MAX_CARDS, MAX_OUTCOMES, MIN_CARDS
from parlour.text import quoted

Expect: TypeAlias = str | Mapping[Any, Any] | Iterable[object]

STANDARD = [rank + suit for suit in "SHDC" for rank in "AKQJT98765432"]

_WRAPPING = "\"'`“”‘’[](){}\\\u200b\u200e\u200f\u2060\ufeff\ufe0e\ufe0f\x1a"
_AROUND = _WRAPPING + " \t\n\r\f\v\u00a0\u202f\u3000"
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_INTEGER = re.compile(r"[+-]?[0-9]{1,30}")
_DECIMAL = re.compile(r"[+-]?[0-9]{1,15}[.,][0-9]{0,30}(?:[eE][+-]?[0-9]{1,2})?")
_TYPED_NUMBER = re.compile(r"\b(?:np|numpy)\.u?(?:int|float|str_)[0-9]{0,2}\(")
_COPIES = re.compile(r"(.+?) ?[*×] ?([0-9]{1,6})")
_SPAN = re.compile(r"([0-9]{1,6}) ?(?:-|\.\.) ?([0-9]{1,6})")
_WEIGHTED = re.compile(r"(.+?) ?[*×] ?([^*×]*)")
_WEIGHT = re.compile(r"([0-9.]{1,30}(?:[eE]-?[0-9]{1,3})?|[0-9]{1,30}/[0-9]{1,30}) ?%?")
_RANGE = re.compile(r"(-?[0-9]{1,15}) ?(?:-|–|\.\.) ?(-?[0-9]{1,15})")
_JOKER = re.compile(r"(?:jk|jo|jkr|[rb]j|xx?|🃏)[0-9]?$|.*joker", re.IGNORECASE)

RANK_WORDS = "ace king queen jack ten nine eight seven six five four three two".split()  # noqa: SIM905
_RANKS = {
    **dict(zip(RANK_WORDS, "AKQJT98765432", strict=True)),
    **{rank.lower(): rank for rank in "AKQJT98765432"},
    "1": "A",
    "0": "T",
    "10": "T",
    "11": "J",
    "12": "Q",
    "13": "K",
    "14": "A",
}
_SUITS = {
    spelling: word[0].upper()
    for word, signs in {"spade": "♠♤", "heart": "♥♡", "diamond": "♦♢", "club": "♣♧"}.items()
    for spelling in (word + "s", word, word[0], *signs)
}
_RANK, _SUIT = f"(?P<rank>{'|'.join(_RANKS)})", f"(?P<suit>{'|'.join(_SUITS)})"
_JOIN = r"(?:[ _-]?of[ _-]?|[ ,_:.\ufe0f-])?"
_RANK_AND_SUIT = [
    re.compile(a + _JOIN + b, re.I | re.A) for a, b in ((_RANK, _SUIT), (_SUIT, _RANK))
]


def read_deck(deck: str | Iterable[object]) -> list[str]:
    """The names of a deck's cards, from a list of them or from text.

    In text, `Joker*2` is two jokers, `1-40` is those numbers, and `standard` is the usual 52 cards.

    >>> read_deck("A, K*2, 1-8")
    ['A', 'K', 'K', '1', '2', '3', '4', '5', '6', '7', '8']
    """
    if not isinstance(deck, Iterable) or isinstance(deck, bytes):
        raise TypeError(f"deck must be text or a list of cards, not {type(deck).__name__}")
    names: list[str] = []
    for cards in map(_cards_meant, _parts(deck)) if isinstance(deck, str) else ([c] for c in deck):
        names += filter(None, (card_name(str(card)) for card in cards))
        if len(names) > MAX_CARDS:
            break
    if not MIN_CARDS <= len(names) <= MAX_CARDS:
        raise InputError(f"the starting deck must name from {MIN_CARDS} to {MAX_CARDS} cards")
    if len(set(names)) == 1:
        raise InputError("the starting deck must hold at least two different cards")
    return names


def read_expected(expect: Expect) -> dict[str, Fraction] | None:
    """The chance that each outcome should have, from their weights. Blank text gives None.

    >>> read_expected("1-2, gem*0.5")
    {'1': Fraction(2, 5), '2': Fraction(2, 5), 'gem': Fraction(1, 5)}
    """
    if not isinstance(expect, Iterable) or isinstance(expect, bytes):
        raise TypeError(f"expect must be text, a list or a dict, not {type(expect).__name__}")
    pairs: Iterable[tuple[object, object]]
    if isinstance(expect, str):
        if not expect.strip():
            return None
        pairs = (pair for part in _parts(expect) for pair in _outcomes_meant(part.strip()))
    else:
        pairs = expect.items() if isinstance(expect, Mapping) else ((item, 1) for item in expect)
    weights = defaultdict[str, Fraction](Fraction)
    for count, (outcome, weight) in enumerate(pairs):
        if count == MAX_OUTCOMES:
            raise InputError(f"more outcomes are expected than the limit of {MAX_OUTCOMES:,}")
        weights[label_of(outcome)] += _weight(str(weight))
    if not (total := sum(weights.values())):
        raise InputError("at least one expected outcome must have a weight above 0")
    return {label: weight / total for label, weight in weights.items()}


def label_of(value: object) -> str:
    """A plain outcome's name, which is the same in every language."""
    if value is None or isinstance(value, bool):
        return {None: "nothing", True: "true", False: "false"}[value]
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _outcomes_meant(part: str) -> Iterable[tuple[object, object]]:
    weighted = _WEIGHTED.fullmatch(part)
    name, weight = weighted.groups() if weighted else (part, "1")
    name = name.strip("\"' ")
    names: Iterable[object] = {"standard": STANDARD, "": []}.get(name.lower(), [name])
    if name in ("True", "False", "None"):
        names = [{"True": True, "False": False}.get(name)]
    if (span := _RANGE.fullmatch(name)) and int(span[1]) < int(span[2]):
        names = range(int(span[1]), int(span[2]) + 1)
    return ((name, weight) for name in names)


def _weight(text: str) -> Fraction:
    with suppress(ValueError, ZeroDivisionError):
        if found := _WEIGHT.fullmatch(text):
            return Fraction(found[1])
    raise InputError(f"a weight is a number such as 2, 0.5 or 1/3, not {quoted(text)}")


def _parts(text: str) -> list[str]:
    has_marks = any(mark in text.strip() for mark in ",;\t\n")
    return re.split(r"[,;\t\n]", text) if has_marks else re.sub(r" ([*×]) ", r"\1", text).split()


def _cards_meant(part: str) -> list[str]:
    name = card_name(part)
    copies = _COPIES.fullmatch(name)
    name, times = (copies[1], int(copies[2])) if copies else (name, 1)
    cards = STANDARD if name.lower() == "standard" else [name]
    if (span := _SPAN.fullmatch(name)) and int(span[2]) - int(span[1]) > 6:  # 2-5 may be a domino
        cards = list(map(str, range(int(span[1]), int(span[2]) + 1)[: MAX_CARDS + 1]))
    return cards * min(times, MAX_CARDS + 1)


def card_name(text: str) -> str:
    """A card without its quotes, brackets and padding. `3.0` and `03` are both `3`."""
    text = _TYPED_NUMBER.sub("", text).strip(_AROUND)
    if _INTEGER.fullmatch(text):
        return str(int(text))
    if _DECIMAL.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return str(int(number))
    return normalize("NFC", _CONTROL.sub(_spelt_out, " ".join(text.split())))


def _spelt_out(control: re.Match[str]) -> str:
    return ascii(control[0])[1:-1]


def is_integer(name: str) -> bool:
    return _INTEGER.fullmatch(name) is not None


def is_joker(name: str) -> bool:
    return _JOKER.match(name) is not None


def playing_card(name: str) -> str | None:
    """`TH` for `10♥`, `h10` or `Ten of Hearts`; None for anything that is no playing card."""
    for pattern in _RANK_AND_SUIT:
        if found := pattern.fullmatch(name):
            return _RANKS[found["rank"].lower()] + _SUITS[found["suit"].lower()]
    return None


def missing_from_pack(names: Collection[str]) -> list[str]:
    """The cards that would make these playing cards a pack of 52, spelt like the others."""
    names = sorted(name for name in names if not is_joker(name))
    for pattern in _RANK_AND_SUIT:
        cards = list(filter(None, map(pattern.fullmatch, names)))
        held = set(map(playing_card, names))
        if cards and len(cards) == len(held) == len(names):
            ranks = {_RANKS[card["rank"].lower()]: card["rank"] for card in cards}
            suits = {_SUITS[card["suit"].lower()]: card["suit"] for card in cards}
            (_, start), (end, _) = sorted(map(cards[0].span, ("rank", "suit")))
            join, step = names[0][start:end], -1 if cards[0].start("rank") else 1
            return [
                join.join([ranks.get(rank, rank), suits.get(suit, suit)][::step])
                for rank, suit in (
                    card for card in map(tuple, STANDARD) if "".join(card) not in held
                )
            ]
    return []


def natural(name: str) -> tuple[object, ...]:
    """A sort key under which 2 comes before 10, and `2H` before `10H`."""
    if is_integer(name):
        return 0, int(name)
    parts = re.split(r"([0-9]{1,30})", name.casefold())
    return 1, [int(part) if index % 2 else part for index, part in enumerate(parts)], name
