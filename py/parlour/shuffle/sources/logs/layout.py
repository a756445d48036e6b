"""Works out how a log is laid out, by trying each way of reading its start."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from parlour.errors import InputError
from parlour.shuffle.limits import MAX_CARDS
from parlour.shuffle.sampling.orders import shown
from parlour.shuffle.sources.logs import cells
from parlour.shuffle.sources.logs.captions import find_caption, label_of
from parlour.shuffle.sources.logs.records import BRACKETS, Record, cutter
from parlour.shuffle.sources.logs.table import Table, find_table

_SAMPLE_ROWS = 120
_WIDEST_ROW = 4 * MAX_CARDS  # cells
_JOKER = re.compile(r"(?:jk|jo|jkr|xx?|🃏)$|.*joker", re.IGNORECASE)


class Layout(NamedTuple):
    brackets: str  # empty when a record is a line
    key: str | None  # when set, lists under other keys are not the shuffles
    caption: str | None  # when set, lines with this label are not the shuffles
    split: cells.Splitter
    table: Table

    @property
    def merit(self) -> tuple[bool, bool, int, bool, int]:
        """The best reading finds whole decks, in orders that vary, with every card moving."""
        table = self.table
        varies = len(set(map(tuple, table.hands))) > 1
        whole = sum(map(table.holds_deck, table.hands))
        return table.mostly_whole, varies, -table.stuck_cards, bool(self.caption), whole


def find_layout(head: str, complete: bool, known: Collection[str]) -> Layout:
    """`complete` says that the head is the whole log."""
    layout = max(_layouts(head, complete, known), key=lambda found: found.merit, default=None)
    if layout is None:
        raise InputError(
            f"found no shuffles: each line must list the same 2 to {MAX_CARDS} cards, "
            "as in 3 1 2 or KH,AS,2C"
        )
    if len(layout.table.deck) > MAX_CARDS:
        size = len(layout.table.deck)
        raise InputError(f"the log's deck has {size:,} cards, and the limit is {MAX_CARDS}")
    _refuse_twins(layout.table)
    return layout


def _layouts(head: str, complete: bool, known: Collection[str]) -> Iterator[Layout]:
    label = cache(cells.label)
    for brackets in ("", *(pair for pair in BRACKETS if pair[0] in head)):
        cut = cutter(brackets)
        records = cut.feed(head + "\n" if complete else head)
        key = _key_of_the_shuffles(records[: 10 * _SAMPLE_ROWS])
        texts = [r.text for r in records if key in (None, r.key) and r.text.strip()]
        texts = [text for text in texts if not cells.is_comment(text)][: 2 * _SAMPLE_ROWS]
        caption = None if brackets else find_caption(texts)
        texts = [text for text in texts if not caption or label_of(text) != caption][:_SAMPLE_ROWS]
        rare = list(cells.rare_splitters("".join(texts)))
        found = False
        for split in (*cells.splitters("".join(texts)), *rare):
            if found and split in rare:
                break
            rows = [list(map(label, row)) for row in map(split, texts) if len(row) <= _WIDEST_ROW]
            table = find_table([row for row in rows if any(row)], known)
            if table and _is_believable(table, strictly=split in rare):
                found = found or (table.mostly_whole and split not in rare)
                yield Layout(brackets, key, caption, split, table)


def _is_believable(table: Table, *, strictly: bool) -> bool:
    """Any line of words could be one order of some deck, so one line alone must be numbers."""
    if len(table.hands) == 1:
        return table.mostly_whole and not strictly and all(map(cells.is_integer, table.deck))
    return table.mostly_whole or (table.plausible and not strictly)


def _key_of_the_shuffles(records: Sequence[Record]) -> str | None:
    """Of `before` and `after`, say, the key whose lists vary the most."""
    lists: dict[str, set[str]] = defaultdict(set)
    for record in records:
        lists[record.key].add(record.text)
    best = max(lists, key=lambda key: (len(lists[key]) > 1, sum(map(len, lists[key]))), default="")
    return best if len(lists) > 1 and len(lists[best]) > 1 else None


def _refuse_twins(table: Table) -> None:
    """A deck that holds several cards twice in every row is a shoe, not a broken shuffle."""
    first = Counter(table.hands[0])
    twins = [name for name, count in first.items() if count > 1 and name in table.deck]
    is_meant = len(twins) > 1 or any(map(_JOKER.match, twins))
    if is_meant and len(table.hands) > 1 and all(Counter(h) == first for h in table.hands):
        raise InputError(
            f"every order holds {shown(twins[0])} more than once; give each card a name of its "
            "own, and put commas between names that hold spaces"
        )
