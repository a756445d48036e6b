"""Logs with one row a card, such as `deal,position,card`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from parlour.shuffle.decks import card_name, natural, playing_card
from parlour.shuffle.limits import MAX_CARDS
from parlour.shuffle.logs import cells
from parlour.shuffle.logs.columns import usual_cards
from parlour.shuffle.logs.records import LOOSE, Lines, Record

_SAMPLE = 3000  # rows
_FEWEST_ROWS = 15  # to tell columns apart without a header
_TITLES = 5  # rows in which the header is looked for
_WIDEST = 24  # cells
_NAMED = {
    role: re.compile(rf"(?:{names})(?:[ _-]?(?:id|no|num|number|index|idx|name|#))?", re.IGNORECASE)
    for role, names in {
        "deal": "deal|shuffle|trial|game|board|round|run|iteration|sample|hand",
        "position": "(?:card[ _]?)?(?:position|pos)|slot|place|order|seq|sequence|index|idx",
        "player": "player|seat",
        "card": "card|item|rank|value|suit|colou?r",
    }.items()
}


class Roles(NamedTuple):
    """Which columns say what."""

    split: cells.Splitter
    headings: Sequence[str]  # or, without a header, a row of empty ones
    card: Sequence[int]  # two when rank and suit stand apart
    deal: int | None  # without it, a deal begins at `start`
    start: tuple[int, str] | None  # a column and its value; without it, after an empty line
    order: Sequence[int]  # the columns by which a deal's rows are sorted
    together: bool  # whether a deal's rows follow one another
    first_line: int = 0  # what stands above it is a title


class CardRows(Lines):
    """One record a deal, with a tab between its cards."""

    def __init__(self, roles: Roles) -> None:
        super().__init__()
        self._roles = roles
        self._open: dict[object, tuple[int, list[list[str]]]] = {}
        self._deal: object = None
        self._last_line = 0
        self._natural = lru_cache(4 * MAX_CARDS)(lambda cell: natural(card_name(cell)))

    def cut(self, lines: list[Record]) -> list[Record]:
        roles, records = self._roles, []
        for line in lines:
            row = roles.split(line.text)
            if not line.end and len(row) < len(roles.headings):
                continue
            if len(row) != len(roles.headings) or not self._is_card(row, line):
                records.append(line._replace(key=LOOSE))
                continue
            if roles.deal is not None:
                self._deal = row[roles.deal]
            elif (
                row[roles.start[0]] == roles.start[1]
                if roles.start
                else line.line > self._last_line + 1
            ):
                self._deal = line.line
            self._last_line = line.line
            if self._deal not in self._open:
                records += self._close("]") if roles.together else []
                self._open[self._deal] = line.line, []
            self._open[self._deal][1].append(row)
        return records

    def end(self) -> list[Record]:
        return super().end() + self._close("" if self._roles.together else "]")

    def _is_card(self, row: list[str], line: Record) -> bool:
        card = self._roles.card[0]
        is_header = self._roles.headings[card] and self._roles.headings[card] in row[card]
        return line.line >= self._roles.first_line and not (
            is_header or cells.is_comment(line.text)
        )

    def _close(self, end: str) -> list[Record]:
        records = []
        for line, rows in self._open.values():
            for column in reversed(self._roles.order):
                rows.sort(key=lambda row: self._natural(row[column]))
            parts = ([row[column] for row in rows] for column in self._roles.card)
            text = "\t".join(map(" ".join, zip(*parts, strict=True)))
            records.append(Record(line, text, end=end))
        self._open = {}
        return records


def find_roles(lines: Sequence[Record], fields: Sequence[str]) -> Iterator[Roles]:
    """The ways in which these lines could each be one card of a deal."""
    lines = [line for line in lines[:_SAMPLE] if not cells.is_comment(line.text)]
    sample = "".join(line.text for line in lines[:50])
    if _are_decks_in_blocks(lines):
        yield Roles(lambda text: [text], [""], [0], None, None, [], together=True)
    for split in (*cells.delimited(sample), _tokens, _one_card):
        by_line = {line.line: split(line.text) for line in lines if len(line.text) < 20 * _WIDEST}
        rows = list(by_line.values())
        width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
        if 0 < width <= _WIDEST and 2 * count > len(lines) and count > 3:
            rows = [row for row in rows if len(row) == width]
            headed = (
                _by_headings(split, rows[at:], fields) for at in range(min(count - 3, _TITLES))
            )
            if roles := next(filter(None, headed), None) or _by_content(split, rows):
                roles = roles._replace(first_line=_first_line(roles, by_line))
            has_gaps = (
                lines[-1].line - lines[0].line >= (len(lines) if "[" in sample else count) + 1
            )
            if roles or (width == 1 and has_gaps):
                yield roles or Roles(split, [""], [0], None, None, [], together=True)


def _tokens(text: str) -> list[str]:
    """Words, with the keys of `"card": 7` and `card=7` as words of their own."""
    return cells.words(re.sub(r"(?<![0-9])[:=]|[:=](?![0-9])|'", " ", text))


def _first_line(roles: Roles, by_line: dict[int, list[str]]) -> int:
    """That of the first card. A title, or a row of units, is alone under its deal's number."""
    if roles.deal is None or not roles.together:
        return 0
    rows = {n: row for n, row in by_line.items() if len(row) == len(roles.headings)}
    deals = {n: row[roles.deal] for n, row in rows.items() if row[roles.card[0]].strip()}
    return next((n for (n, deal), (_, then) in pairwise(deals.items()) if deal == then), 0)


def _one_card(text: str) -> list[str]:
    """A line such as `Ace of Spades`. Any other parts two deals."""
    name = card_name(text.lstrip(" -*"))
    return [name] if playing_card(name) else []


def _are_decks_in_blocks(lines: Sequence[Record]) -> bool:
    """Whether the same lines come again after each empty one, in a new order."""
    runs = groupby(enumerate(lines), lambda pair: pair[1].line - pair[0])
    blocks = [[line.text for _, line in run] for _, run in runs]
    deck = usual_cards(blocks) if len(blocks) > 2 else None
    return len(deck or ()) >= _FEWEST_ROWS and "[" not in "".join(deck or ())


def _by_headings(
    split: cells.Splitter, rows: Sequence[list[str]], fields: Sequence[str]
) -> Roles | None:
    """A column is named in the header, or by the word before it in every row."""
    names, body = list(map(card_name, rows[0])), rows[1:]
    is_keyed = any(a == b and a.isalpha() for a, b in zip(rows[0], rows[1], strict=True))
    names = ["", *names[:-1]] if is_keyed else names
    deal, position, player, card = (
        [column for column, name in enumerate(names) if pattern.fullmatch(name)]
        for pattern in _NAMED.values()
    )
    card = [column for column in card if names[column].lower() == "card"] or card
    card = [column for column, name in enumerate(names) if name.casefold() in fields] or card
    deal.sort(key=lambda column: _NAMED["deal"].pattern.find(names[column].lower()[:3]))
    if not (card and deal) or len({row[card[0]] for row in body}) > MAX_CARDS:
        return None
    ids = [row[deal[0]] for row in body]
    if len(set(ids)) == len(ids) and not position:
        return None
    first = [row for row in body if row[deal[0]] == ids[0]]
    position = [c for c in position if len({row[c] for row in body}) <= MAX_CARDS][-1:]
    is_enough = position and len({row[position[0]] for row in first}) == len(first)
    order = position if is_enough else [*(player or deal[1:])[:1], *position]
    lengths = _run_lengths(ids)
    together = len(lengths) == len(set(ids)) < len(ids)
    headings = [""] * len(names) if is_keyed else names
    return Roles(split, headings, card, deal[0], None, order, together)


def _by_content(split: cells.Splitter, rows: Sequence[list[str]]) -> Roles | None:
    """One column holds the cards. The others stay the same through a deal, or count through it."""
    columns = dict(enumerate(zip(*rows[1:], strict=True)))
    columns = {index: column for index, column in columns.items() if len(set(column)) > 1}
    steady = {i: length for i, column in columns.items() if (length := _steady_run(column))}
    counting = [index for index, column in columns.items() if _repeats_itself(column)]
    card = [
        index
        for index, column in columns.items()
        if index not in (*steady, *counting)
        and len(set(column)) <= min(MAX_CARDS, len(column) * 0.6)
        and len(_run_lengths(column)) > len(column) / 3
    ]
    deals = sorted((index for index in steady if index not in counting), key=steady.__getitem__)
    is_one = len(card) == 1 or (
        len(card) == 2 and not set(columns[card[0]]) & set(columns[card[1]])
    )
    if not is_one or not (deals or counting) or len(rows) < _FEWEST_ROWS:
        return None
    has_header = rows[0][card[0]] not in columns[card[0]] and rows[0][card[0]].isalpha()
    headings = rows[0] if has_header and len(rows[0][card[0]]) > 2 else [""] * len(rows[0])
    if deals:
        return Roles(split, headings, card, deals[0], None, [], together=True)
    start = counting[-1], rows[any(headings)][counting[-1]]
    return Roles(split, headings, card, None, start, [], together=True)


def _run_lengths(column: Sequence[str]) -> list[int]:
    return [len(list(run)) for _, run in groupby(column)]


def _steady_run(column: Sequence[str]) -> int:
    """For how many rows a value usually lasts, if that is regular."""
    lengths = _run_lengths(column)
    length, count = Counter(lengths[1:-1] or lengths[1:]).most_common(1)[0]
    return length if length > 1 and count >= 0.9 * (len(lengths) - 2) else 0


def _repeats_itself(column: Sequence[str]) -> bool:
    """Whether a value nearly always has the same one after it, as positions and seats do."""
    values = [value for value, _ in groupby(column)]
    kinds = len(set(values))
    return len(values) > 1.5 * kinds and len(set(pairwise(values))) <= kinds + (kinds > 3) * 2
