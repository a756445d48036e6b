"""Finds which records hold the deals, and how many of them make one deal."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, groupby, pairwise
from typing import NamedTuple, TypeVar

from parlour.shuffle.decks import card_name, is_integer, playing_card
from parlour.shuffle.logs import cells
from parlour.shuffle.logs.columns import NEARLY_ALL, Row, clashes, constant, usual_cards
from parlour.shuffle.logs.layout import Layout, fields_of, is_under
from parlour.shuffle.logs.reading import MOST_JOINED, LogReading
from parlour.shuffle.logs.records import LOOSE, Record
from parlour.shuffle.logs.table import Table
from parlour.text import quoted

Cell = TypeVar("Cell")

_MOST_CELLS = 30_000
_MOST_KEYS = 24  # past this, labels are ids or players' names, and tell nothing


class Hand(NamedTuple):
    line: int
    key: str
    cards: Row
    text: str


class Grouping(NamedTuple):
    keys: list[str]  # those under which the deals stood in the head
    is_keyed: bool  # whether all are keys of the records, which a reading can name
    ignored: frozenset[str]  # others that hold cards or numbers, such as `before`
    join: int  # records to a deal
    deals: list[list[Hand]]  # those of the head


def trimmed(table: Table, row: Sequence[Cell]) -> list[Cell]:
    """The cells that should be cards."""
    if len(row) == table.width:
        return [row[column] for column in table.columns if row[column] != ""]
    inner = range(table.lead, table.columns[-1])
    labels = {"", *(table.rows[0][c] for c in set(inner).difference(table.columns))} - table.names
    while row and row[-1] == "" and not table.trail:
        row = row[:-1]
    return [cell for cell in row[table.lead : max(0, len(row) - table.trail)] if cell not in labels]


def key_of(layout: Layout, record: Record, row: Sequence[str]) -> str:
    """A record without a key is known by the words before its cards."""
    return record.key or cells.words_of(" ".join(row[: layout.table.lead]))


def find_grouping(layout: Layout, reading: LogReading) -> Grouping:
    hands = _hands(layout, reading)
    by_key = defaultdict(list)
    for hand in hands:
        by_key[hand.key].append(hand)
    if _shows_whole_decks(layout.table) and reading.join < 2:
        keys, join = _keys_of_decks(layout, hands, by_key, reading), 1
    else:
        keys, join = _keys_of_hands(layout.table, hands, by_key, reading)
    join = reading.join or join
    hands = [hand for hand in hands if hand.key in keys]
    deals = [hands[start : start + join] for start in range(0, len(hands) - join + 1, join)]
    ignored = frozenset(by_key.keys() - keys - {LOOSE})
    is_keyed = all(keys) and {record.key for record in layout.records}.issuperset(keys)
    return Grouping(keys, is_keyed and LOOSE not in keys, ignored, join, deals or [hands])


def _shows_whole_decks(table: Table) -> bool:
    return (table.is_whole and table.count > 1) or abs(len(table.names) - len(table.columns)) < 2


def _hands(layout: Layout, reading: LogReading) -> list[Hand]:
    """The head's records that are mostly cards."""
    table, name, hands, size = layout.table, cache(card_name), [], 0
    are_numbers = all(map(is_integer, table.names))
    fields = fields_of(layout.shape, reading)

    @cache
    def is_card(cell: str) -> bool:
        is_alike = is_integer(cell) if are_numbers else playing_card(cell)
        return cell in table.names or cells.is_nothing(cell) or bool(is_alike)

    for record in layout.records:
        if cells.is_comment(record.text) or not is_under(record.key, fields):
            continue
        row = list(map(name, layout.split(record.text)))
        cards = trimmed(table, row)
        if row != table.headings and 2 * sum(map(is_card, cards)) > len(cards):
            hands.append(Hand(record.line, key_of(layout, record, row), cards, record.text))
        if (size := size + len(row)) > _MOST_CELLS and len(hands) > 400:
            break
    return hands


def _keys_of_decks(
    layout: Layout, hands: list[Hand], by_key: dict[str, list[Hand]], reading: LogReading
) -> list[str]:
    """Of `before` and `after`, the one that says something new."""
    names, size = layout.table.names, len(layout.table.columns)

    def is_deck(hand: Hand) -> bool:
        return 2 * sum(card in names for card in hand.cards) > size

    decks = {key: [hand.cards for hand in group if is_deck(hand)] for key, group in by_key.items()}
    decks = {
        key: found for key, found in decks.items() if 2 * len(found) >= len(by_key[key]) or not key
    }
    if reading.field or len(decks) > _MOST_KEYS:
        return list(decks)
    echoes = Counter(
        later.key
        for earlier, later in pairwise(filter(is_deck, hands))
        if later.cards == earlier.cards and later.key != earlier.key
    )
    most = max(map(len, decks.values()), default=0)
    main = [key for key, found in decks.items() if len(found) > 1 and 4 * len(found) >= most]
    fresh = [key for key in main if constant(list(map(str, decks[key]))) is None]
    fresh = [key for key in fresh if echoes[key] < len(decks[key]) - 1] or fresh
    stale = set(main).difference(fresh) if fresh else set()
    if layout.shape.columns and main and len(decks.get(hands[0].key, ())) == 1 and hands[0].key:
        stale.add(hands[0].key)  # the starting deck
    lines = [{hand.line for hand in by_key[key]} for key in fresh[:2]]
    if (
        len(fresh) > 1
        and (lines[0] & lines[1] or layout.shape.columns)
        and _take_turns(hands, fresh)
    ):
        raise reading.question(
            f"both {quoted(fresh[0])} and {quoted(fresh[1])} hold decks; which is the shuffle?",
            "field",
            [*fresh, ",".join(fresh)],
        )
    return [key for key in decks if key not in stale]


def _take_turns(hands: Sequence[Hand], keys: Sequence[str]) -> bool:
    met = [hand.key for hand in hands if hand.key in keys]
    return all(a == b for a, b in zip(met, met[len(keys) :], strict=False))


def _keys_of_hands(
    table: Table, hands: list[Hand], by_key: dict[str, list[Hand]], reading: LogReading
) -> tuple[list[str], int]:
    """Hands that share no card are one deal. Others, such as a winner's, are left out."""
    usual = Counter(hand.key for hand in hands if len(hand.cards) == len(table.columns))
    if len(usual) > _MOST_KEYS or not usual:
        keys = [key for key in by_key if key in usual]
    else:
        most = max(usual.values())
        keys = [key for key in by_key if key in usual or 10 * len(by_key[key]) >= most]
    hands = [hand for hand in hands if hand.key in keys]
    if (reading.field and reading.join) or not usual:
        return keys, 1
    _ask_about_commoner_cards(usual, by_key, reading)
    if (join := _period([hand.cards for hand in hands], len(table.names))) > 1:
        return keys, join
    main = usual.most_common(1)[0][0]
    rounds = _rounds(hands, main) if len(usual) <= _MOST_KEYS else []
    if len(rounds) < 2:
        return keys, 1
    kept = [main]
    for key in sorted(set(keys) - {main}, key=lambda key: (-len(by_key[key][0].cards), key)):
        if reading.field or _belongs(key, kept, rounds, table):
            kept.append(key)
    dealt = [[hand.cards for hand in some if hand.key in kept] for some in rounds]
    join = Counter(map(len, dealt)).most_common(1)[0][0]
    if table.is_sound and 20 * clashes(_joined(dealt)) > len(dealt) and not reading.join:
        message = "these hands share cards; is each a deal of its own, or are they one deal?"
        raise reading.question(message, "join", [1, min(join, MOST_JOINED)])
    return [key for key in keys if key in kept], join


def _ask_about_commoner_cards(
    usual: Counter[str], by_key: dict[str, list[Hand]], reading: LogReading
) -> None:
    """A flop is shown only in the hands that get so far, and the hole cards in all of them."""
    main = max(usual, key=lambda key: (usual[key], bool(key)))
    for key, hands in by_key.items() if main and not reading.field else ():
        is_other = key not in (*usual, LOOSE, "") and all(map(playing_card, hands[0].cards))
        times = len(hands) / len(by_key[main])
        if is_other and len(hands) > 30 and times > 1 and abs(times - round(times)) > 0.005:
            message = f"{quoted(key)} and {quoted(main)} do not come equally often; which is meant?"
            raise reading.question(message, "field", [key, main])


def _rounds(hands: Sequence[Hand], main: str) -> list[list[Hand]]:
    """The hands of one line, or those up to where their labels begin again."""
    by_line = [list(group) for _, group in groupby(hands, lambda hand: hand.line)]
    if len(by_line) > 1 and len(hands) >= 2 * len(by_line) - 1:
        return by_line
    counts = Counter(hand.key for hand in hands)
    first = next(hand.key for hand in hands if MOST_JOINED * counts[hand.key] >= counts[main])
    starts = [at for at, (a, b) in enumerate(pairwise(hands), 1) if a.key != first == b.key]
    rounds = [list(hands[start:end]) for start, end in pairwise([0, *starts, len(hands)])]
    sizes = Counter(sum(hand.key == main for hand in some) for some in rounds)
    size, times = sizes.most_common(1)[0]
    return rounds if times >= NEARLY_ALL * len(rounds) - 1 and 0 < size <= MOST_JOINED else []


def _belongs(key: str, kept: Sequence[str], rounds: Sequence[Sequence[Hand]], table: Table) -> bool:
    """Whether the cards under a key are more of the deal: always there, and not already seen."""
    new, old = (
        _joined([hand.cards for hand in some if hand.key in keys] for some in rounds)
        for keys in ([key], kept)
    )
    if sum(map(bool, new)) < NEARLY_ALL * len(rounds) - 1:
        return False
    cards = list(chain.from_iterable(new))
    if 2 * len(set(cards)) < len(table.names) < len(cards) / 4 and all(map(is_integer, cards)):
        return False  # numbers of seats or tables
    if sum(card in table.names for card in cards) < NEARLY_ALL * len(cards) and is_integer(
        cards[0]
    ):
        return False
    pairs = [(set(a), set(b)) for a, b in zip(new, old, strict=True) if a]
    if 50 * sum(bool(a & b) for a, b in pairs) <= len(pairs):
        return len(new[0]) > 1 or not is_integer(cards[0]) or not _counts_up(cards)
    is_echo = 2 * sum(a <= b or b <= a for a, b in pairs) > len(pairs)
    return not is_echo and (len(new[0]) == len(table.columns) or not table.is_sound)


def _counts_up(numbers: Sequence[str]) -> bool:
    return all(map(is_integer, numbers)) and list(numbers) == sorted(numbers, key=int)


def _period(hands: Sequence[Row], kinds: int) -> int:
    """How many hands in a row make up one deck, or else share far fewer cards than by chance."""
    period = 1
    for join in range(2, min(MOST_JOINED, len(hands)) + 1):
        starts = range(0, min(len(hands) - join + 1, 400 * join), join)
        groups = [hands[start : start + join] for start in starts]
        deals = _joined(groups)
        size, times = Counter(map(len, deals)).most_common(1)[0]
        if times < NEARLY_ALL * len(deals) - 1:
            continue
        pairs = (size**2 - sum(len(hand) ** 2 for hand in groups[0])) / 2
        by_chance, found = pairs / kinds * len(deals), clashes(deals)
        if (
            len(deals) > 1
            and by_chance > 8
            and (deck := usual_cards(deals))
            and len(set(deck)) >= NEARLY_ALL * kinds
            and (len(deals) > 8 or not found)
        ):
            return join
        if by_chance > 8 and 20 * found <= min(by_chance, len(deals)) + 19 * (len(deals) > 8):
            period = join
        elif size > 12 * kinds:
            break
    return period


def _joined(groups: Iterable[Iterable[Row]]) -> list[Row]:
    return [list(chain.from_iterable(group)) for group in groups]
