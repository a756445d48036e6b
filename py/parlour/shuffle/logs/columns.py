"""Tells the columns that hold cards from indexes, timestamps and labels, and finds their order.

A column is set aside only when it cannot be cards: a card that never moves is a bias to report,
and a card that is missing is a broken shuffle.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise, product
from typing import TypeAlias

from parlour.shuffle.decks import STANDARD, is_integer, is_joker, natural, playing_card
from parlour.shuffle.logs.reading import LogReading, ranges, spans_text
from parlour.shuffle.logs.spellings import NOTHING
from parlour.text import quoted

Row: TypeAlias = Sequence[str]

NEARLY_ALL = 0.9

_ENOUGH_ROWS = 12  # to judge a column by how its values are spread
_MANY_CARDS = 20
_EDGE = 4  # columns at either end that may be about the deal
_TOKEN = re.compile(r"[^\s,;|]+")
_SYNTAX = re.compile(r"""[{}":=]|^\[""")
_A_POSITION = re.compile(r"top|first|bottom|last|card", re.IGNORECASE)
_LOG_WORD = re.compile(r"info|debug|deck|deal\w*|shuffled?|order|cards|hand|\W+", re.IGNORECASE)


def constant(column: Row) -> str | None:
    commonest, times = Counter(column).most_common(1)[0]
    return commonest if times >= NEARLY_ALL * len(column) else None


def is_name(cell: str) -> bool:
    return bool(cell) and cell not in NOTHING


def presence(rows: Sequence[Row]) -> Counter[str]:
    """In how many rows each name stands."""
    return Counter(name for row in rows for name in set(row))


def usual_cards(hands: Sequence[Row]) -> list[str] | None:
    """The cards that most of these hands hold, each in its own order."""
    cards, times = Counter(tuple(sorted(hand)) for hand in hands).most_common(1)[0]
    return list(cards) if 2 * times > len(hands) and all(map(is_name, cards)) else None


def usual_rows(rows: Sequence[Row]) -> list[Row]:
    """Those of the width that holds the most cells, among which lone ones count for little."""
    widths = Counter(map(len, rows))
    usual = max(widths, key=lambda width: (width - 0.99) * widths[width], default=0)
    return [row for row in rows if len(row) == usual]


def clashes(hands: Sequence[Row]) -> int:
    """How many hands hold a name twice."""
    return sum(len(set(hand)) < len(hand) for hand in hands)


def varies(hands: Sequence[Row]) -> bool:
    return len(set(map(tuple, hands))) > 1


def counts_up(column: Row) -> bool:
    if len(column) < 3 or not all(map(is_integer, column)):
        return False
    steps = [int(later) - int(earlier) for earlier, later in pairwise(column)]
    rising = sum(step >= 0 for step in steps) if len(steps) >= _ENOUGH_ROWS else steps.count(1)
    return max(rising, steps.count(-1)) >= NEARLY_ALL * len(steps) and not constant(column)


def is_header(row: Row, body: Sequence[Row]) -> bool:
    """Words that are mostly found nowhere below, or a few of them and then a count."""
    below = set(_TOKEN.findall(" ".join(" ".join(other) for other in body if other != row)))
    stems = Counter(map(stem, row))

    def is_new(name: str) -> bool:
        tokens = _TOKEN.findall(name) or [""]
        is_data = tokens[0].isdigit() or any(map(playing_card, tokens[1:])) or _SYNTAX.search(name)
        is_card = playing_card(name) and 2 * stems[stem(name)] <= len(row)  # but `c1,c2` are not
        return not (is_data or below.issuperset(tokens) or is_card)

    words = sum(map(is_new, row))
    numbers = [int(name) for name in row if is_integer(name)]
    counts = len(numbers) > 1 and numbers == [*range(numbers[0], numbers[0] + len(numbers))]
    is_worded = is_new(row[0]) and words + len(numbers) == len(row) if counts else False
    if len(set(row)) < len(row) or not below:
        return False
    # `c1` to `c5` may each be a card too, but no deal counts up like that.
    family = stems.most_common(1)[0][0]
    places = [name.removeprefix(family) for name in row if stem(name) == family]
    is_numbered = family.isalpha() and len(places) > max(4, len(row) / 2) and places[0] in "01"
    is_numbered = is_numbered and counts_up(places) and row not in body
    return is_worded or is_numbered or (not numbers and (2 * words > len(row)))


def stem(heading: str) -> str:
    """`flop` for `flop1`."""
    return heading.rstrip("0123456789] _#[")


def in_order(columns: Sequence[int], headings: Row) -> list[int]:
    """Numbered headings give the order, even where they stand as `c0,c1,c10`."""
    if not headings:
        return list(columns)
    stems = [stem(headings[column]) for column in columns]
    return sorted(columns, key=lambda c: (stems.index(stem(headings[c])), natural(headings[c])))


def card_columns(
    rows: Sequence[Row], headings: Row, known: Collection[str], reading: LogReading
) -> list[int]:
    """The columns of these rows, all of one width, that hold cards."""
    columns: list[Row] = [[*filter(None, column)] or [""] for column in zip(*rows, strict=True)]
    families = defaultdict(list)
    for index, heading in enumerate(headings):
        families[re.sub(r"[0-9]+", "0", heading)].append(index)
    numbered = [family for family in families.values() if len(family) > 1]
    possible = _possible(rows, columns, known)
    if deck := _deck_among(numbered, rows, headings, reading):
        named = (c for c in range(len(headings)) if _A_POSITION.match(headings[c]))
        return sorted({*deck, *(c for c in named if c in possible and constant(columns[c]))})
    chosen = _without_clashes(rows, columns, possible, headings, numbered)
    if not headings and not known and len(rows) > _EDGE:
        _ask_about_edges(rows, columns, chosen, reading)
    return chosen


def _picked(rows: Sequence[Row], columns: Sequence[int]) -> list[Row]:
    return [[row[column] for column in columns if row[column]] for row in rows]


def _deck_among(
    families: list[list[int]], rows: Sequence[Row], headings: Row, reading: LogReading
) -> list[int]:
    """Of `before1…` and `after1…`, the one that says something new."""
    decks = [family for family in families if usual_cards(_picked(rows, family))]
    varied = [deck for deck in decks if varies(_picked(rows, deck))]
    if len(varied) > 1:
        choices = (spans_text(ranges(deck)) for deck in varied)
        raise reading.question("several sets of columns hold decks; which?", "columns", choices)
    return varied[0] if varied else decks[-1] if decks and decks == families else []


def _possible(rows: Sequence[Row], columns: Sequence[Row], known: Collection[str]) -> list[int]:
    """The columns whose values are met in other columns too, or are spelt like such values."""
    homes, seen = presence(columns), presence(rows)
    shared = {name for name in homes if homes[name] > 1 and is_name(name)}
    is_whole = 2 * sum(seen[name] >= NEARLY_ALL * len(rows) for name in shared) > len(shared)
    cards = {name for name in shared if 2 * seen[name] > len(rows)} if is_whole else shared
    if not is_whole and len(rows) < 3 * _ENOUGH_ROWS:  # too few for cards to come again
        cards |= {name for name in homes if name.isdecimal() and len(name) < 3}
    cards |= {name for name in homes if name in known or playing_card(name)}
    for spelt in (set(filter(is_integer, cards)), set(filter(playing_card, cards))):
        if len(spelt) >= _MANY_CARDS:  # then a column without any holds players' names, say
            others = (column for column in columns if spelt.isdisjoint(column))
            cards -= {name for column in others for name in column if homes[name] > 1}
    possible = []
    for index, column in enumerate(columns):
        held = sum(cell in cards or cell in NOTHING for cell in column)
        word = constant(column)
        is_card = word and held < len(column) / 2 and _is_like(word, cards, known)
        if is_card or (2 * held >= len(column) and (is_whole or not counts_up(column))):
            possible.append(index)
    return _without_labels(possible, columns, cards)


def _is_like(word: str, cards: Collection[str], known: Collection[str]) -> bool:
    """Whether a word that fills its column, and stands in no other, may be a card."""
    if known or not cards or is_joker(word) or word in NOTHING:
        return not known and not word.endswith((":", "="))
    if all(map(is_integer, cards)):
        return is_integer(word)
    if all(playing_card(name) or is_joker(name) for name in cards):
        return False
    if not any(name[0].isalnum() for name in cards):  # pictures
        return not word.isascii()
    return not _LOG_WORD.fullmatch(word) and len(word) <= max(map(len, cards)) + 1


def _without_labels(possible: list[int], columns: Sequence[Row], cards: set[str]) -> list[int]:
    """Numbers that never move are cards only if they join on to the others, from 0 or 1."""
    fixed = {c: int(w) for c in possible if (w := constant(columns[c])) and is_integer(w)}
    moving = {int(name) for name in cards if is_integer(name)}
    if not moving or len(moving) < len(cards):
        return possible
    low, high = min(moving), max(moving)
    while low > 0 and low - 1 in fixed.values():
        low -= 1
    while high + 1 in fixed.values():
        high += 1
    is_dense = low in (0, 1) and len(moving) + len(fixed) >= (high - low + 1) / 2
    return [c for c in possible if c not in fixed or not is_dense or low <= fixed[c] <= high]


def _without_clashes(
    rows: Sequence[Row],
    columns: Sequence[Row],
    possible: list[int],
    headings: Row,
    families: Sequence[Sequence[int]],
) -> list[int]:
    """Numbers of deals, tables and seats look like cards, but are often in the deal too."""
    kinds = len({name for column in possible for name in columns[column]})
    numbered = {column for family in families for column in family}

    def may_go(c: int) -> bool:
        if headings:
            return c not in numbered and not _A_POSITION.match(headings[c])
        is_few = 2 * len(set(columns[c])) <= kinds and len(rows) >= _ENOUGH_ROWS
        return all(map(is_integer, columns[c])) and (is_few or counts_up(columns[c]))

    ends = sorted(product(range(_EDGE), repeat=2), key=sum)
    choices = [
        kept
        for lead, trail in ends
        if len(kept := possible[lead : len(possible) - trail]) > 1
        and all(map(may_go, set(possible).difference(kept)))
    ]
    choices += [[c for c in possible if not may_go(c)]] * bool(numbered)
    allowed = len(rows) >= _ENOUGH_ROWS
    plain = (kept for kept in choices if clashes(_picked(rows, kept)) <= allowed)
    whole = (kept for kept in choices if usual_cards(_picked(rows, kept)))
    first, second = next(plain, None), next(whole, None)
    if first and second and len(second) < len(first) and not varies(_picked(rows, second)):
        return first
    return min(filter(None, (first, second)), key=len, default=possible)


def _ask_about_edges(
    rows: Sequence[Row], columns: Sequence[Row], chosen: list[int], reading: LogReading
) -> None:
    """A word that never moves from one end may be a stuck card, or may be a count or a label."""
    names = {name for row in _picked(rows, chosen) for name in row}
    for edge in (chosen[0], chosen[-1]) if len(chosen) > 2 else ():
        word, others = constant(columns[edge]), [c for c in chosen if c != edge]
        if not word or not varies(_picked(rows, others)) or not is_name(word):
            continue
        if is_integer(word):
            is_odd = len(names) == len(STANDARD) + 1 and not reading.cards
        else:
            alike = _shape(word) in map(_shape, names - {word})
            is_odd = not (alike or playing_card(word) or is_joker(word) or len(word) < 3)
        if is_odd:
            message = f"{quoted(word)} ends every deal but may not be a card; which cells are?"
            message = message.replace("ends", "starts") if edge == chosen[0] else message
            choices = (spans_text(ranges(kept)) for kept in (others, chosen))
            raise reading.question(message, "columns", choices)


def _shape(name: str) -> str:
    return re.sub(r"[^\W\d]", "a", re.sub(r"\d+", "0", name))
