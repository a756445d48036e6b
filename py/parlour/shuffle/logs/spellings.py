"""The ways in which cards are written, each as a pattern for a run of them."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

from parlour.shuffle.decks import RANK_WORDS
from parlour.shuffle.logs.runs import Spelling

# What programs print where a card has gone missing.
NOTHING = frozenset({"undefined", "null", "None", "NULL", "nan", "NaN", "nil", "<nil>", "<empty>"})

_NOTHING = "|".join(sorted(NOTHING))
_MARKS = (" ", ",", ";", "|", "\t")
_RARE_MARKS = ("->", "→", ">", "-", "/", ":", ".", "_", "、")
_QUOTES = r"""["'\\]*+"""

_NUMBER = r"\d++(?:\.\d++(?:e[+-]\d++)?)?+(?!\w|\":)"
_NOT_A_TIME = r"(?<![.-])(?<!\d:(?=\d\d[ :.]))(?!\d++(?::\d\d[ :.]|[-/]\d))"
_WORD = r"""[^\s,;|\[\]{}()"'\\=:]"""
_RANK, _SUIT = r"(?:1[0-4]|[0-9tjqka])", r"[cdhs♠♡♢♣♤♥♦♧]\ufe0f?"
_LONG_RANK = f"(?:{'|'.join(RANK_WORDS)}|{_RANK})"
_LONG_SUIT = rf"(?:(?:spade|heart|diamond|club)s?|{_SUIT})"
_JOKER = r"(?:(?:red|black|big|little)[ _]?)?joker\d?|jkr?\d?|[rb]j|🃏"
_JOIN = "(?:[ _-]?of[ _-]?|[ ,_:-])?"
_LONG_HINT = re.compile(
    r"(?i)spade|heart|\b[sh][ ,_:-][kq]\b|\b[kq][ ,_:-][sh♠♥]|[♠♥][ ,_:-][kq]\b"
)
_USUAL_CARD = r"[2-9TJQKA][CDHScdhs]\b|"  # only for speed, as are these:
_USUAL_CARDS = frozenset(rank + suit for rank in "23456789TJQKA" for suit in "CDHScdhs")
_RANKS = r"((?:10|[2-9TJQKA])*+)-?"
_BY_SUIT = (
    r"(?<![\w.])(?=[\w.-]{11})" + r"\.".join([_RANKS] * 4) + r"(?![\w.])",
    r"(?<![A-Za-z])" + " *+".join(f"[{s}]\ufe0f?:? ?{_RANKS}" for s in ("S♠", "H♥", "D♦", "C♣")),
)
_FIELD_NAME = re.compile(r"""["']?\w++["']?\s*+[:=]""")


def playing_cards(sample: str) -> Iterator[Spelling]:
    """`AS`, `10♥`, `s-A` or `Ace of Spades`, packed or apart; and hands given suit by suit."""
    cards = [_RANK + _SUIT, _SUIT + _RANK]
    if _LONG_HINT.search(sample):
        cards += [_LONG_RANK + _JOIN + _LONG_SUIT, _LONG_SUIT + _JOIN + _LONG_RANK]
    for card in cards:
        one = re.compile(f"{card}|{_JOKER}|(?-i:{_NOTHING})", re.I)
        packed = "++" * (card in cards[:2])  # or else `K has` would be two cards
        word = rf"(?:{_USUAL_CARD * (card == cards[0])}(?i:{one.pattern}){packed})(?!\w)"
        after = Counter(re.findall(rf"""(?i:{card})[ "']*+([,.>→/;|\t-]?)""", sample))
        # A bar that follows only some of the cards parts their hands.
        marks = [m for m, n in after.most_common(3) if m in ",." or n > 0.6 * after.total()]
        for mark in dict.fromkeys(["", *marks]):
            split = partial(_playing_cards, one, str.maketrans(mark + "\"'", " " * (2 + len(mark))))
            yield _spelling(rf"(?<!\w){word}", word, f"(?:[ {mark}]|,? ?and )", split)
    for hand in map(re.compile, _BY_SUIT):
        pattern = re.compile(f"(?P<cards>{hand.pattern})")
        yield Spelling(pattern, partial(_by_suit, hand), by_suit=True)


def _playing_cards(one: re.Pattern[str], marks: dict[int, int], text: str) -> list[str]:
    cells = text.translate(marks).split()
    return cells if _USUAL_CARDS.issuperset(cells) else one.findall(text)


def _by_suit(hand: re.Pattern[str], text: str) -> list[str]:
    """`♠AK2 ♥QJT9 ♦87 ♣6543` or `AK2.QJT9.87.6543`."""
    suits = zip("SHDC", hand.findall(text)[0], strict=True)
    return [rank + suit for suit, ranks in suits for rank in ranks.replace("10", "T")]


def numbers(sample: str, *, rare: bool = False) -> Iterator[Spelling]:
    """A number that is part of a time, a date or a word is no card."""
    if not rare and re.search(r"\d,0+;\d+,0+;", sample):  # with decimal commas
        yield _spelling(r"\d++,0++", r"\d++,0++", ";", partial(str.split, sep=";"))
        return
    card = rf"(?:{'-?' * (not rare)}{_NUMBER}|{_NOTHING})"
    if "np." in sample:
        card = rf"(?:np\.\w++\({card}\)|{card})"
    first = card if rare else _NOT_A_TIME + card
    for mark in _RARE_MARKS if rare else _MARKS:
        if mark in sample or mark == " ":
            stretch = rf"(?:{re.escape(mark)}[0-9{mark}]*(?={re.escape(mark)}\d))?+" * (not rare)
            yield _between(mark, rf"(?<!\w){first}{stretch}", card)  # the stretch is for speed


def suits_and_ranks(sample: str) -> Iterator[Spelling]:
    """`1,13,4,2`, in which every other number is a suit. An odd one at the end is no card."""
    suit, rank = r"[0-4]\b", r"(?:1[0-4]|[0-9])\b"
    for mark, parts in product(filter(sample.__contains__, _MARKS), [(suit, rank), (rank, suit)]):
        card = f"{re.escape(mark)} ?".join(parts)
        run = re.compile(rf"\b(?P<cards>{card}(?:{re.escape(mark)} ?{card}){{2,}}+)")
        yield Spelling(run, re.compile(card).findall)


def compounds(sample: str) -> Iterator[Spelling]:
    """`{"rank": "A", "suit": "S"}`, `('A', 'S')` or `Card(rank=1, suit=S)`, known by its values."""
    for opener, closer in ("{}", "()", "[]"):
        if opener in sample:
            one = re.compile(rf"\{opener}([^][(){{}}]{{1,200}}+)\{closer}")
            card = r"(?:\b\w++)?+" + one.pattern.replace("([", "(?:[")
            yield _spelling(card, rf"(?:{card}|{_NOTHING})", ",", partial(_values, one), ",")


def _values(one: re.Pattern[str], text: str) -> list[str]:
    cards = one.findall(_FIELD_NAME.sub("", text))
    return [" ".join(re.findall(r"""[^\s,"'<>]+""", card)) for card in cards]


def names(sample: str, *, spaced: bool) -> Iterator[Spelling]:
    """Any word is a card, unless it is a label. With `spaced`, any words between two marks are."""
    for inner in (_WORD, f"(?:{_WORD}|[:=](?={_WORD}))")[: 1 + (":" in sample or "=" in sample)]:
        card = (
            f"(?![→>/-]++ ){inner}++"
            + f"(?: {inner}++)*+" * spaced
            + r"""(?!(?: #?\d++)?["']?[:=])"""
        )
        first = f"(?<!{_WORD}){card}"
        for mark in _MARKS[spaced:]:
            if spaced and (mark in sample or mark == ","):
                split = partial(str.split, sep=mark)
                yield _spelling(first, card, re.escape(mark), split, re.escape(mark))
            elif mark in sample:
                yield _between(mark, first, card)


def rare_spellings(sample: str) -> Iterator[Spelling]:
    """These could find cards in any text, so they count only where they find whole decks."""
    yield from numbers(sample, rare=True)
    for mark in _RARE_MARKS:
        if mark in sample:
            yield _between(mark, r"\b[^\W_]++", r"[^\W_]++")
    for card in (r"\w\w", r"[\w🀀-🃿]"):  # with Unicode's tiles, dominoes and cards
        run = re.compile(rf"(?<!\w)(?P<cards>(?:{card}){{2,}})(?!\w)")
        yield Spelling(run, re.compile(card).findall)


def _between(mark: str, first: str, card: str) -> Spelling:
    def split(text: str) -> list[str]:
        return text.replace(mark, " ").replace(",", " ").split()

    return _spelling(first, card, re.escape(mark), split)


def _spelling(
    first: str, card: str, mark: str, split: Callable[[str], list[str]], listing: str = r"[\s,]"
) -> Spelling:
    """In square brackets a run may be empty, or go on over lines. A string of cards ends a run."""

    def run(gap: str) -> str:
        in_string = rf"""(?<=["']){first}(?:{gap}{card})++"""
        return rf"{in_string}|{first}(?:{mark} ?{card}|{_QUOTES}{gap}{_QUOTES}{card})*+"

    listed, plain = run(rf"\s*(?:{listing}|{mark})\s*+"), run(f" *{mark} *+")
    opening = rf"(?:(?P<list>\[)\s*+{_QUOTES})?"
    return Spelling(
        re.compile(rf"{opening}(?P<cards>(?(list)(?:{listed}|(?=\]))|(?:{plain})))"), split
    )
