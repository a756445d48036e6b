"""Which runs hold cards that were dealt, and the reason why each other run is set aside."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from parlour.errors import InputError
from parlour.shuffle.decks import STANDARD, is_integer, is_joker, natural, playing_card
from parlour.shuffle.logs.columns import (
    NEARLY_ALL,
    Row,
    constant,
    counts_up,
    is_name,
    usual_cards,
    usual_rows,
    varies,
)
from parlour.shuffle.logs.reading import LogReading
from parlour.shuffle.logs.runs import END, LONGEST_GAP, REPLAY, Run, label_in, label_of
from parlour.shuffle.logs.spellings import NOTHING
from parlour.text import quoted

# Why cards are set aside. Each follows "cards that".
NO_CARDS = ""
OTHER_FIELD = "stand outside the chosen field"
UNSHUFFLED = "show the deck before the shuffle"
REPLAYED = "belong to a board that is played again"
UNRELATED = "hardly vary, and are no part of the deal"
REPEATED = "repeat cards of their deal"

_SORTED_IS_A_HEADER_FROM = 6  # cards: a first shuffle comes out sorted once in 720 logs at most
_WORDS_FOLLOW = re.compile(r" *+[^\W\d]")


class Fields(NamedTuple):
    cards: Collection[str]
    size: int  # of most runs
    is_whole: bool  # whether such a run is the whole deck
    kinds: Mapping[str, int]  # those that hold dealt cards, with their usual sizes
    ignored: Mapping[str, str]  # the others, each with its reason
    doubtful: Collection[str]  # ignored kinds that may prove to be cards
    optional: Collection[str]  # kinds that hold null where the deal did not get so far
    chosen: Sequence[str]  # by the user
    is_spelt: bool  # whether these are playing cards, which show what they are wherever they stand
    first_line: int = 0  # what stands above is a heading

    def reason(self, run: Run) -> str | None:
        """Why the run is set aside; None if it is read."""
        line, kind, cells, before, after = run
        if self.chosen and not is_under(kind, self.chosen):
            return OTHER_FIELD if len(cells) > 1 or self.is_spelt else NO_CARDS
        if kind in self.ignored or line < self.first_line or kind == END:
            return self.ignored.get(kind, NO_CARDS)
        if kind in self.optional and NOTHING.issuperset(cells):
            return NO_CARDS
        cards = sum(cell in self.cards or cell in NOTHING for cell in cells)
        size = self.kinds.get(kind)
        if size and (label_of(kind) or before.rstrip().endswith("[")):
            return None if cards or len(cells) != 1 or size == 1 else NO_CARDS
        if size and 2 * cards > len(cells) and not _WORDS_FOLLOW.match(after):
            return None
        if self.is_whole:
            is_card = self.is_spelt and cards > 1 and cards == len(cells)
            return None if 2 * cards > self.size else REPEATED if is_card else NO_CARDS
        is_usual = len(cells) in (size, self.size) and len(cells) + bool(size) > 1
        is_card = self.is_spelt and not NOTHING.issuperset(cells)
        return None if 2 * cards > len(cells) and (is_usual or is_card) else NO_CARDS

    def settled(self, runs: Sequence[Run], deals: Sequence[Sequence[Run]]) -> "Fields":
        """`Turn: 7` is a card and `Table: 7` is not, since only that one is never in a hand too."""
        places = {id(run.cells): at for at, run in enumerate(runs)}
        starts = [places[id(deal[0].cells)] for deal in deals]
        held = [set(), *({card for run in deal for card in run.cells} for deal in deals), set()]
        kinds, ignored = dict(self.kinds), dict(self.ignored)
        for kind in self.doubtful:
            met = [(bisect(starts, at), r.cells) for at, r in enumerate(runs) if r.kind == kind]
            by_chance = sum(len(cells) for _, cells in met) * len(held[1]) / len(self.cards)
            # It may belong to the deal before it, or to the one after.
            clashes = min(sum(not held[at + n].isdisjoint(c) for at, c in met) for n in (0, 1))
            if 8 * clashes + 4 < by_chance:
                kinds[kind] = len(met[0][1])
                del ignored[kind]
        return self._replace(kinds=kinds, ignored=ignored, doubtful=())


class Sieve:
    """Lets through the runs that are read. The text of the others goes before the next."""

    def __init__(self, fields: Fields) -> None:
        self.set_aside: Counter[tuple[str, str]] = Counter()  # cards, by reason and label
        self._fields = fields
        self._text = ""
        self._stray = 0  # cards in a row that were set aside

    def _check_strays(self, run: Run) -> None:
        """A deck that is written in another way than the others must not pass for noise."""
        self._stray *= not any(map(str.isalpha, run.before)) and "\n" not in run.before
        self._stray += len(run.cells) == 1 and run.cells[0] in self._fields.cards
        if self._stray > max(4, self._fields.size / 2):
            raise InputError("these cards are parted in another way than the others", run.line)

    def kept(self, runs: Iterable[Run]) -> Iterator[Run]:
        fields = self._fields
        for run in runs:
            is_usual = (
                fields.kinds.get(run.kind) == len(run.cells) and run.line >= fields.first_line
            )
            reason = None if is_usual and run.cells[0] in fields.cards else fields.reason(run)
            if reason is None or run.kind == END:
                yield run._replace(before=self._text + run.before) if self._text else run
                self._text, self._stray = "", 0
                continue
            if fields.is_whole and not reason:
                self._check_strays(run)
            text = "" if reason else " ".join(run.cells)
            self._text = self._text[-LONGEST_GAP:] + run.before + text
            if reason:
                self.set_aside[reason, label_of(run.kind)] += len(run.cells)


def is_under(kind: str, fields: Sequence[str]) -> bool:
    """Whether one of the fields is the label, or a word of it."""
    label = kind.casefold() if kind.casefold() in fields else label_of(kind).casefold()
    names = (kind.casefold(), label, *label.split())
    return any(field in names or (label_in(field) or field) in names[:2] for field in fields)


def find_fields(runs: Sequence[Run], deck: Sequence[str], reading: LogReading) -> Fields:
    chosen = reading.fields if reading.layout != "card-rows" else []
    by_kind: dict[str, list[Row]] = defaultdict(list)
    for run in runs:
        if run.cells and run.kind != REPLAY and (not chosen or is_under(run.kind, chosen)):
            by_kind[run.kind].append(run.cells)
    if not by_kind:
        raise reading.nothing_found()
    ignored = {} if chosen else _unshuffled(runs, by_kind)
    by_kind = {kind: held for kind, held in by_kind.items() if kind not in ignored}
    rows = usual_rows([row for held in by_kind.values() for row in held])
    size, cards = len(rows[0]), _cards(rows, deck)
    is_spelt = sum(bool(playing_card(c) or is_joker(c)) for c in cards) >= NEARLY_ALL * len(cards)
    if is_spelt:
        met = {cell for run in runs if len(run.cells) > 1 for cell in run.cells}
        cards.update(filter(playing_card, met))
    is_whole = size > 1 and reading.join < 2 and (len(rows) > 1 or len(by_kind) == 1)
    is_whole &= usual_cards(rows) is not None or abs(len(cards) - size) < 2
    kinds, doubtful, optional = {}, set(), set()
    for kind, held in by_kind.items():
        usual = Counter(map(len, held)).most_common(1)[0][0]
        cells = [*filter(is_name, chain.from_iterable(held))] or held[0]
        if not is_whole and usual != size and sum(map(NOTHING.issuperset, held)) > 2:
            optional.add(kind)
        share = sum(map(cards.__contains__, cells)) / len(cells)
        is_few = 3 * len(set(cells)) < min(len(cells), len(cards))
        is_count = usual == 1 and counts_up(cells)
        if is_whole:
            decks = sum(2 * sum(map(cards.__contains__, row)) > size for row in held)
            if 2 * decks >= len(held) or (decks and not kind):
                kinds[kind] = size
            elif kind and not decks and len(held) > 1:
                ignored[kind] = (
                    REPEATED if share > NEARLY_ALL and usual > 1 and varies(held) else NO_CARDS
                )
        elif share < 0.5 or is_count:
            ignored |= {kind: NO_CARDS} if len(held) > 1 and kind else {}
        elif chosen or (usual == size and 2 * len(held) > len(rows) and not (is_few and size == 1)):
            kinds[kind] = usual
        elif (usual == 1 and is_few) if is_spelt else (usual == 1 or is_few):
            ignored[kind] = UNRELATED if is_spelt else NO_CARDS
            doubtful.add(kind)
        else:
            kinds[kind] = usual
    own = [run for run in runs if run.kind in kinds and run.cells]
    if is_whole and not chosen:
        _ask_which_deck(own, reading)
    ignored[REPLAY] = REPLAYED
    fields = Fields(cards, size, is_whole, kinds, ignored, doubtful, optional, chosen, is_spelt)
    return fields._replace(first_line=_first_line(own, fields))


def _cards(rows: Sequence[Sequence[str]], deck: Sequence[str]) -> set[str]:
    """The names in the usual runs, and numbers between them, or next to them to make 52."""
    cards = set(usual_cards(rows) or ()) or {cell for row in rows for cell in row} - NOTHING
    if cards and all(map(is_integer, cards)) and len(cards) > len(rows[0]) + 1:
        low, high = min(map(int, cards)), max(map(int, cards))
        edge = 0 < len(STANDARD) - (high - low + 1) < 3
        cards |= set(map(str, range(low - 2 * edge, high + 1 + 2 * edge)[: 4 * len(cards)]))
    return cards | set(deck)


def _unshuffled(runs: Sequence[Run], by_kind: Mapping[str, Sequence[Row]]) -> dict[str, str]:
    """A deck that is always the same, or is the last shuffle again, or comes once at the top."""
    longest = max(len(run.cells) for run in runs)
    long = [run for run in runs if 2 * len(run.cells) > longest and run.kind in by_kind]
    echoes = Counter(b.kind for a, b in pairwise(long) if a.cells == b.cells and a.kind != b.kind)
    fresh = {kind for kind, held in by_kind.items() if varies([r for r in held if len(r) > 1])}
    names = {cell for kind in fresh for row in by_kind[kind] if len(row) > 1 for cell in row}
    stale = set()
    for kind in {run.kind for run in long}:
        held = by_kind[kind]
        if len(held) > 1:
            is_stale = echoes[kind] >= len(held) - 1 or constant(list(map(str, held))) is not None
        else:
            is_sorted = held[0] == sorted(held[0], key=natural)
            is_apart = is_sorted or len(long) == 1 or "[" in long[0].before[-3:]
            is_stale = is_apart and kind == long[0].kind and bool(label_of(kind))
        if is_stale and len(set(held[0])) >= NEARLY_ALL * len(names):
            stale.add(kind)
    return dict.fromkeys(stale, UNSHUFFLED) if fresh - stale else {}


def _ask_which_deck(decks: Sequence[Run], reading: LogReading) -> None:
    """Two decks in one record may be two shuffles, or one before and after a cut."""
    counts = Counter(run.kind for run in decks)
    kinds = [
        kind for kind, count in counts.items() if count > 1 and 4 * count > max(counts.values())
    ]
    met = [run for run in decks if run.kind in kinds]
    take_turns = all(a.kind == b.kind for a, b in zip(met, met[len(kinds) :], strict=False))
    if len(kinds) > 1 and take_turns and (met[0].line == met[1].line or "[" in met[1].before[-9:]):
        if len(set(map(label_of, kinds))) == len(kinds):
            kinds = list(map(label_of, kinds))
        kinds = [kind or "#0" for kind in kinds]
        message = (
            f"both {quoted(kinds[0])} and {quoted(kinds[1])} hold decks; which is the shuffle?"
        )
        raise reading.question(message, "field", [*kinds, ",".join(kinds)])


def _first_line(own: Sequence[Run], fields: Fields) -> int:
    """Before the first shuffle there may be a count, column numbers or the starting deck."""
    if len(own) < 3 or own[0].line == own[1].line or label_of(own[0].kind):
        return 0
    first, size = own[0].cells, fields.size
    is_count = len(first) <= 2 < size / 2 and all(map(is_integer, first))
    orders = [list(map(str, range(start, start + len(first)))) for start in (0, 1)]
    is_sorted = first in (*orders, sorted(first, key=natural)) and len(set(first)) == size
    is_once = size >= _SORTED_IS_A_HEADER_FROM and all(run.cells != first for run in own[1:])
    is_foreign = first in orders and not set(first) <= set(fields.cards)
    return (
        own[1].line
        if is_count or (fields.is_whole and is_sorted and (is_once or is_foreign))
        else 0
    )
