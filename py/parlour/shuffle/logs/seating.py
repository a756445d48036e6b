"""Finds who holds each seat, when players move round the table or come and go."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

from parlour.shuffle.logs.columns import NEARLY_ALL
from parlour.shuffle.logs.runs import Run, label_of
from parlour.shuffle.sampling.wording import ordinal
from parlour.text import quoted

_TOKEN = re.compile(r"\w[\w.@-]*")
_SEAT = re.compile(r"seat|player|position", re.IGNORECASE)
_RESULT = re.compile(r"won|wins?|winner|los[et]s?|true|false|fold\w*", re.IGNORECASE)
_PLACES = (*range(-1, -13, -1), *range(4))  # of a word: before the cards, or from 0 after them


def seat_names(hand: Run, place: int, players: Sequence[int]) -> list[str]:
    """A hand counts for every seat, for its place in the deal, and for its player."""
    words = (_word_at(hand, at) for at in players)
    named = (f"the hand of {f'seat {word}' if word.isdigit() else quoted(word)}" for word in words)
    return ["a player's hand", _nth_hand(place), *named]


@cache
def _nth_hand(place: int) -> str:
    return f"the {ordinal(place + 1)} hand"


@lru_cache(1024)
def hand_under(kind: str) -> str:
    return f"the hand under {quoted(label)}" if (label := label_of(kind)) else "a later hand"


def _word_at(hand: Run, place: int) -> str:
    words = _TOKEN.findall(hand.before[-200:] if place < 0 else hand.after)
    return words[place] if -len(words) <= place < len(words) else ""


def _is_between(word: str, hand: Run, following: Run) -> bool:
    rest_of_line = hand.after.partition("\n")[0] * (following.line > hand.line)
    return word in following.before or word in rest_of_line


def find_players(deals: Sequence[Sequence[Run]]) -> list[int]:
    """Where a seat's player is named, and where it is numbered, if that changes between deals.

    Such a word tells the seats of every deal apart, and comes again in other deals. It is no
    card of the next hand.
    """
    deals = [seats for seats in deals[:60] if len(seats) > 1]
    found = []
    for place in _PLACES if deals else ():
        rows = [[_word_at(hand, place) for hand in seats] for seats in deals]
        words = Counter(word for row in rows for word in row)
        apart = sum(len(set(Counter(row).values())) == 1 < len(set(row)) for row in rows)
        is_number = all(map(str.isdigit, words))
        if (
            apart >= NEARLY_ALL * len(rows)
            and (
                place < 0
                or all(_is_between(r[0], *s[:2]) for r, s in zip(rows, deals, strict=True))
            )
            and "" not in words
            and len(words) < 0.8 * words.total()
            and len({pair for row in rows for pair in enumerate(row)}) > max(map(len, rows))
            and not any(map(_RESULT.fullmatch, words))
            and (not is_number or _SEAT.match(_word_at(deals[0][1], place - 1)))
        ):
            hand = deals[0][1]
            line = hand.before.rpartition("\n")[2] if place < 0 else hand.after.partition("\n")[0]
            found.append((rows[0][1] not in line, _PLACES.index(place), is_number, place))
    # Of each sort, the nearest on the hand's own line: a name on the line above may be another's.
    return list({is_number: place for *_, is_number, place in sorted(found, reverse=True)}.values())
