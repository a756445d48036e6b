"""Logs with one row a card, such as `deal,position,card`."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import groupby, pairwise
from typing import NamedTuple

from parlour.shuffle.decks import card_name, natural
from parlour.shuffle.limits import MAX_CARDS
from parlour.shuffle.logs.columns import NEARLY_ALL
from parlour.shuffle.logs.runs import Lines, Run, cells_of

_FEWEST_ROWS = 15  # to tell columns apart without a header
_TITLES = 5  # rows in which the header is looked for
_WIDEST = 24  # cells
_TOKEN = re.compile(r"""(?:[^\s,;|\[\]{}()"':=]|(?<=\d):(?=\d))+""")
_NAMED = [
    re.compile(rf"(?:{names})(?:[ _-]?(?:id|no|num|number|index|idx|name|#))?", re.IGNORECASE)
    for names in (
        "deal|shuffle|trial|game|board|round|run|iteration|sample|hand",
        "(?:card[ _]?)?(?:position|pos)|slot|place|order|seq|sequence|index|idx",
        "player|seat",
        "card|item|rank|value|suit|colou?r",
    )
]


class Roles(NamedTuple):
    """Which columns say what."""

    split: Callable[[str], list[str]]
    width: int
    first_line: int  # what stands above it is a title or a header
    card: Sequence[int]  # two when rank and suit stand apart
    deal: int
    position: Sequence[int] = ()  # at most one
    player: Sequence[int] = ()  # at most one
    together: bool = True  # whether a deal's rows follow one another


class CardRows(Lines):
    """One run a deal, or one for each of its players."""

    def __init__(self, roles: Roles) -> None:
        super().__init__()
        self._roles = roles
        self._open: dict[str, tuple[int, list[list[str]]]] = {}
        self._titles: set[str] = set()
        self._natural = lru_cache(4 * MAX_CARDS)(lambda cell: natural(card_name(cell)))

    def cut(self, number: int, line: str, end: str) -> list[Run]:
        roles, row = self._roles, self._roles.split(line)
        if number < roles.first_line:
            self._titles.add(line)
        if len(row) != roles.width or line in self._titles or not any(row):
            return [Run(number, "", [], "\n" + line, end)] if end else []
        runs = self._close("]") if roles.together and row[roles.deal] not in self._open else []
        self._open.setdefault(row[roles.deal], (number, []))[1].append(row)
        return runs

    def end(self) -> list[Run]:
        return self._close("" if self._roles.together else "]")

    def _close(self, after: str) -> list[Run]:
        roles, runs = self._roles, []
        for line, rows in self._open.values():
            hands: dict[str, list[str]] = {}
            if roles.position:
                rows.sort(key=lambda row: self._natural(row[roles.position[0]]))
            for row in rows:
                player = row[roles.player[0]] if roles.player else ""
                hands.setdefault(player, []).append(" ".join([row[c] for c in roles.card]))
            for index, (player, cards) in enumerate(hands.items()):
                runs.append(Run(line, "card", cards, "\n" * (index == 0) + player, after))
        self._open = {}
        return runs


def find_roles(lines: Sequence[str], separator: str | None, fields: Sequence[str]) -> Roles | None:
    """How these lines are each one card of a deal, if they are."""
    filled = sum(map(bool, lines))
    lines = [line if len(line) < 20 * _WIDEST else "" for line in lines]
    is_table = separator and not any(mark in "".join(lines[:50]) for mark in "{=")
    split = partial(cells_of, separator=separator) if is_table else _TOKEN.findall
    widths = Counter(len(split(line)) for line in lines[:200] if line)
    width = max(widths, key=widths.__getitem__, default=0)
    if not 1 < width <= _WIDEST:
        return None
    found = {n: row for n, row in enumerate(map(split, lines), 1) if len(row) == width}
    rows = list(found.values())
    if len(rows) < NEARLY_ALL * filled or len(rows) < 4:
        return None
    for at in range(min(len(rows) - 3, _TITLES)):
        if roles := _by_headings(Roles(split, width, 0, (), 0), rows[at:], fields):
            break
    else:
        roles = _by_content(Roles(split, width, 0, (), 0), rows)
    if not roles:
        return None
    # A title, a header or a row of units is alone under its deal's number.
    deals = Counter(row[roles.deal] for row in rows if row[roles.card[0]].strip())
    first = (
        n for n, row in found.items() if deals[row[roles.deal]] > 1 or row[roles.deal].isdigit()
    )
    return roles._replace(first_line=next(first, 0))


def _by_headings(roles: Roles, rows: Sequence[list[str]], fields: Sequence[str]) -> Roles | None:
    """A column is named in the header, or by the word before it in every row."""
    names, body = list(map(card_name, rows[0])), rows[1:]
    if any(a == b and a.isalpha() for a, b in zip(rows[0], rows[1], strict=True)):
        names = ["", *names[:-1]]
    deal, position, player, card = (
        [column for column, name in enumerate(names) if role.fullmatch(name)] for role in _NAMED
    )
    card = [column for column in card if names[column].lower() == "card"] or card
    card = [column for column, name in enumerate(names) if name.casefold() in fields] or card
    deal.sort(key=lambda column: _NAMED[0].pattern.find(names[column].lower()[:3]))
    if not (card and deal) or len({row[card[0]] for row in body}) > MAX_CARDS:
        return None
    ids = [row[deal[0]] for row in body]
    if len(set(ids)) == len(ids) and not position:
        return None
    first = [row for row in body if row[deal[0]] == ids[len(ids) // 2]]
    position = [c for c in position if len({row[c] for row in body}) <= MAX_CARDS][-1:]
    is_enough = position and len({row[position[0]] for row in first}) == len(first) and not player
    together = len(_run_lengths(ids)) <= len(set(ids)) + _TITLES and len(set(ids)) < len(ids)
    player = [] if is_enough else (player or deal[1:])[:1]
    return roles._replace(
        card=card, deal=deal[0], position=position, player=player, together=together
    )


def _by_content(roles: Roles, rows: Sequence[list[str]]) -> Roles | None:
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
    if len(card) != 1 or not deals or len(rows) < _FEWEST_ROWS:
        return None
    return roles._replace(card=card, deal=deals[0])


def _run_lengths(column: Sequence[str]) -> list[int]:
    return [len(list(run)) for _, run in groupby(column)]


def _steady_run(column: Sequence[str]) -> int:
    """For how many rows a value usually lasts, if that is regular."""
    lengths = _run_lengths(column)
    length, count = Counter(lengths[1:-1] or lengths[1:]).most_common(1)[0]
    return length if length > 1 and count >= NEARLY_ALL * (len(lengths) - 2) else 0


def _repeats_itself(column: Sequence[str]) -> bool:
    """Whether a value nearly always has the same one after it, as positions and seats do."""
    values = [value for value, _ in groupby(column)]
    kinds = len(set(values))
    return len(values) > 1.5 * kinds and len(set(pairwise(values))) <= kinds + (kinds > 3) * 2
