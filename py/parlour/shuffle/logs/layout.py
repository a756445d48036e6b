"""Works out how a log writes its cards, by trying each spelling on its head."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, partial
from typing import NamedTuple

from parlour.errors import InputError
from parlour.shuffle.decks import card_name, playing_card
from parlour.shuffle.logs import spellings
from parlour.shuffle.logs.card_rows import CardRows, find_roles
from parlour.shuffle.logs.columns import (
    NEARLY_ALL,
    Row,
    clashes,
    is_header,
    usual_cards,
    usual_rows,
    varies,
)
from parlour.shuffle.logs.pbn import Pbn, is_pbn
from parlour.shuffle.logs.reading import LogReading
from parlour.shuffle.logs.runs import Cells, Cutter, Rows, Scanner, Spelling, cells_of
from parlour.shuffle.logs.transposed import Transposed, is_transposed
from parlour.text.tables import separator_of

ORDERS = "orders"  # the layout of what a program hands over: an order a line, with tabs

_SAMPLE = 2**13  # characters on which every spelling is tried
_SAMPLE_LINES = 3000
_ENOUGH = 0.6  # of the text that the best spelling explains, for a plainer one to be taken
_MANY_CARDS = 20  # different playing cards, which are then no accident
_MOST_COMPOUNDS = 150
_SUIT_ALONE = re.compile(r"(?m)^[^\S\n]*+[S♠]:? ?[AKQJT](?:[KQJT2-9]|10){1,12}(?:$|  +[S♠])")


class Layout(NamedTuple):
    name: str  # as in a reading; empty for text of any form
    cutter: Callable[[], Cutter]
    headings: Row = ()
    has_columns: bool = False  # whether a run may hold other things than cards
    by_suit: bool = False


def find_layout(head: str, complete: bool, known: Collection[str], reading: LogReading) -> Layout:
    """`complete` says that the head is the whole log."""
    name, lines = reading.layout, head.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    separator = separator_of(head)
    if name == ORDERS:
        return Layout(name, partial(Rows, "\t"))
    if name == "pbn" or (not name and is_pbn(head)):
        return Layout("pbn", Pbn, by_suit=True)
    if len(_SUIT_ALONE.findall(head[:_SAMPLE])) > _MANY_CARDS:
        raise InputError("these hands have a line for each suit; give each on one line, or as PBN")
    if name in ("", "card-rows") and (roles := find_roles(lines, separator, reading.fields)):
        return Layout("card-rows", partial(CardRows, roles))
    if name == "transposed" or (not name and complete and is_transposed(head, separator)):
        return Layout("transposed", partial(Transposed, separator), has_columns=True)
    headings = _headings(lines[: None if complete else -1], separator)
    table = Layout("lines", partial(Rows, separator), headings, has_columns=True)
    if reading.columns and (name == "lines" or not (name or "[" in head)):
        return table
    for start in range(0, len(head), _SAMPLE) if name != "card-rows" else ():
        sample = head[head.rfind("\n", 0, start) + 1 if start else 0 :][: 2 * _SAMPLE]
        if found := _Sample(sample, table, separator, known).layout():
            return found
    raise reading.nothing_found()


def _headings(lines: Sequence[str], separator: str | None) -> Row:
    """The first row of the table's width, if it is unlike those below."""
    rows = [cells_of(line, separator) for line in lines[:100]]
    rows = [list(map(card_name, row)) for row in rows if len(row) > 1 and any(row)]
    if len(rows) < 2:
        return ()
    width = Counter(map(len, rows)).most_common(1)[0][0]
    body = [row for row in rows if len(row) == width]
    if 2 * len(body) <= len(rows):
        return ()
    filled = (at for at, row in enumerate(body[:5]) if 2 * sum(map(bool, row)) > width)
    at = next(filled, 0)
    return body[at] if is_header(body[at], body[at + 1 :]) else ()


class _Trial(NamedTuple):
    layout: Layout
    names: set[str]  # that pass for cards
    explained: float = 0  # the characters of those, in runs of several
    alone: int = 0  # and where they stand alone
    are_decks: bool = False


class _Sample:
    def __init__(
        self, text: str, table: Layout, separator: str | None, known: Collection[str]
    ) -> None:
        self._text, self._table, self._separator, self._known = text, table, separator, known
        self._name = cache(card_name)

    def layout(self) -> Layout | None:
        """The plainest spelling that explains nearly as much of the text as any."""
        text, table = self._text, self._table
        cards = self._best(spellings.playing_cards(text), are_cards=True)
        numbers = self._best(spellings.numbers(text), are_cards=True, has_columns=True)
        for spelling in filter(self._fills_the_lines, spellings.suits_and_ranks(text)):
            return Layout("", partial(Scanner, spelling))
        is_table = table.headings or (self._separator and "[" not in text and "{" not in text)
        cells = self._tried(table) if is_table else _Trial(table, set())
        if table.headings and cells.explained > _ENOUGH * max(cards.explained, numbers.explained):
            return table
        if len(cards.names) >= _MANY_CARDS and (cards.are_decks or not numbers.are_decks):
            return cards.layout
        compounds = self._best(spellings.compounds(text))
        values = " ".join(compounds.names).split()
        is_worded = any(map(str.isalpha, values)) and not any(map(playing_card, values))
        if compounds.are_decks or (
            is_worded and compounds.explained and len(compounds.names) < _MOST_COMPOUNDS
        ):
            return compounds.layout
        phrases = self._best(spellings.names(text, spaced=True), has_columns=True)
        is_spaced = 2 * sum(" " in name for name in phrases.names) > len(phrases.names)
        words = self._best(spellings.names(text, spaced=False), has_columns=True)
        trials = [cards, *[phrases] * is_spaced, numbers, words, cells]
        usual = _plainest(trials, lambda trial: trial.explained)
        if not usual.are_decks:
            found = (self._best([one], has_columns=True) for one in spellings.rare_spellings(text))
            rare = max(found, key=lambda trial: trial.are_decks * trial.explained)
            if rare.are_decks and rare.explained > _ENOUGH * usual.explained:
                return rare.layout
        lone = _plainest([cards, numbers, phrases], lambda trial: trial.alone)
        if lone.alone > _MANY_CARDS * (usual.explained + 1):
            return lone.layout._replace(has_columns=False)
        return usual.layout if usual.explained else None

    def _fills_the_lines(self, spelling: Spelling) -> bool:
        """Whether nearly every line has one deal of one size in it, which chance would not give."""
        rows = usual_rows([run.cells for run in Scanner(spelling).feed(self._text, True)])
        lines = self._text.strip().count("\n")
        is_varied = len({card for row in rows for card in row}) >= _MANY_CARDS
        return is_varied and NEARLY_ALL * lines <= len(rows) <= lines + 1 and clashes(rows) < 2

    def _best(
        self, found: Iterable[Spelling], *, are_cards: bool = False, has_columns: bool = False
    ) -> _Trial:
        trials, headings = [], self._table.headings
        for spelling in found:
            layout = Layout("", partial(Scanner, spelling), (), has_columns, spelling.by_suit)
            if headings and self._separator:
                cutter = partial(Cells, self._separator, headings, spelling)
                in_cells = Layout("cells", cutter, headings, by_suit=spelling.by_suit)
                layout = (
                    in_cells if self._tried(in_cells, are_cards=are_cards).explained else layout
                )
            trials.append(self._tried(layout, are_cards=are_cards))
        trials.append(_Trial(self._table, set()))
        return max(trials, key=lambda trial: (trial.explained, trial.alone))

    def _tried(self, layout: Layout, *, are_cards: bool = False) -> _Trial:
        """Unless its spelling says so, a name passes for a card if it moves about."""
        rows = [list(map(self._name, run.cells)) for run in layout.cutter().feed(self._text, True)]
        # Two long numbers that never change are a process and its thread, or the like.
        ids = Counter(tuple(row) for row in rows if len(row) == 2 < min(map(len, row)))
        rows = [row for row in rows if ids[tuple(row)] < _MANY_CARDS or not row[0].isdigit()]
        places = Counter(name for name, _ in {(n, at) for row in rows for at, n in enumerate(row)})
        lone = Counter(row[0] for row in rows if len(row) == 1)
        names = {n for n in places if n and (are_cards or places[n] > 1 or n in self._known)}
        held = ([name for name in row if name in names] for row in rows)
        hands = [
            hand
            for hand, row in zip(held, rows, strict=True)
            if 2 * len(hand) > max(2, len(row) - row.count(""))
        ]
        are_decks = _are_decks([row for row in rows if len(row) > 1], names)
        # Twins in a run speak against a spelling, unless they are there in every run.
        explained = sum(
            len("".join(hand)) / (1 if are_decks else 1 + clashes([hand])) for hand in hands
        )
        alone = sum(len(name) * times for name, times in lone.items() if times > 1)
        if explained < alone / _MANY_CARDS and not are_cards:
            names = set(lone)
        return _Trial(layout, names, explained, alone, are_decks)


def _plainest(trials: Sequence[_Trial], score: Callable[[_Trial], float]) -> _Trial:
    return next(trial for trial in trials if score(trial) >= _ENOUGH * max(map(score, trials)))


def _are_decks(rows: Sequence[Row], names: Collection[str]) -> bool:
    """Whether most of the longest rows hold the same names, in several orders."""
    rows = usual_rows(rows)
    deck = usual_cards(rows) if rows else None
    is_moving = deck and 2 * sum(map(names.__contains__, deck)) > len(deck)
    return bool(is_moving) and varies([row for row in rows if sorted(row) == deck])
