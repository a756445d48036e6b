"""Bridge deals in Portable Bridge Notation, as in `[Deal "N:AK2.QJT9.87.6543 …"]`."""

import re
from functools import lru_cache

from parlour.shuffle.logs.runs import REPLAY, Lines, Run

SEATS = ("North", "East", "South", "West")

_HAND = r"(?:(?:[-\w]*+\.){3}[-\w]*+|-)"
_DEAL = re.compile(rf"(?<![^\s\"',;=])(?:([NESW]):)?({_HAND}(?: ++{_HAND}){{3}})(?![\w.])", re.I)
_TAG = re.compile(r'\[\s*+(\w++)\s*+"((?:[^"\\]|\\.)*+)')
_PART = re.compile(r'"(?:[^"\\]|\\.)*+"?|\{[^}]*+\}?|;.*|^%.*')  # a string, or a comment
_WHO_PLAYED = ("room", "table", "north", "pairns")
_MOST_REMEMBERED = 100_000


def is_pbn(head: str) -> bool:
    start = head[:20_000]
    deals = "".join(deal for _, deal in _DEAL.findall(start))
    return set("AKQ") <= set(deals.upper()) or bool(re.search(r'\[Deal "[NESW]:', head))


class Pbn(Lines):
    """A run for each hand that is given, North's first. A board played again is not dealt again."""

    def __init__(self) -> None:
        super().__init__()
        self._tags: dict[str, str] = {}
        self._players: dict[tuple[object, ...], list[str | None]] = {}
        self._last: tuple[object, ...] = ()
        self._in_comment = False

    def cut(self, number: int, line: str, end: str) -> list[Run]:
        if (
            not self._tags
            and not self._in_comment
            and line[:1] not in "[{%;"
            and _DEAL.search(line)
        ):
            return self._hands(number, line, end)  # deals without tags, one a line
        runs = []
        text = self._uncommented(line)
        for tag in _TAG.finditer(text):
            name = tag[1].lower()
            if tag[2] == "#":  # the same as in the game before
                continue
            if name == "deal" and len(tag[2]) > 1:
                runs += self._hands(number, tag[2], text[tag.end() :].replace('"', "]") + end)
            self._tags[name] = tag[2] if name in ("board", *_WHO_PLAYED) else ""
        if not runs and line.count(".") > 2 and _DEAL.search(line):
            return [Run(number, "", [], "\n" + line, end)]
        return runs

    def _uncommented(self, line: str) -> str:
        if not self._in_comment and "{" not in line and ";" not in line and line[:1] != "%":
            return line
        line = "{" * self._in_comment + line
        parts = _PART.findall(line)
        self._in_comment = bool(parts) and parts[-1][0] == "{" and parts[-1][-1] != "}"
        return _PART.sub(lambda part: part[0] if part[0][0] == '"' else "", line)

    def _hands(self, number: int, text: str, after: str) -> list[Run]:
        deal = _DEAL.search(text)
        if not deal:  # it is cut off, or has lost a hand
            return [Run(number, SEATS[0], [], "\n", after)]
        written, first = deal[2].upper().replace("10", "T").split(), (deal[1] or "N").upper()
        hands = [written[(seat - "NESW".index(first)) % 4] for seat in range(4)]
        cards = list(map(_cards, hands))
        given = [seat for seat in range(4) if hands[seat] != "-"]
        if self._is_replay(cards):
            return [Run(number, REPLAY, [card for hand in cards for card in hand], "\n", after)]
        return [
            Run(number, SEATS[seat], cards[seat], "\n" * (seat == given[0]) + SEATS[seat], after)
            for seat in given
        ]

    def _is_replay(self, hands: list[list[str]]) -> bool:
        """The same deal under the same number, at once or by other players."""
        board = (self._tags.get("board"), *map(hash, map(frozenset, hands)))
        players = list(map(self._tags.get, _WHO_PLAYED))
        is_again = board == self._last or self._players.get(board, players) != players
        self._last = board
        if any(players) and len(self._players) < _MOST_REMEMBERED:
            self._players.setdefault(board, players)
        return is_again and bool(board[0])


def _cards(hand: str) -> list[str]:
    suits = zip("SHDC", hand.replace("-", "").split("."), strict=False)
    return [card for suit, ranks in suits for card in _holding(suit, ranks)]


@lru_cache(2**15)
def _holding(suit: str, ranks: str) -> list[str]:
    return [rank + suit for rank in ranks]
