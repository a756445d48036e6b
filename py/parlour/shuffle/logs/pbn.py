"""Bridge deals in Portable Bridge Notation, as in `[Deal "N:AK2.QJT9.87.6543 …"]`."""

import re

from parlour.shuffle.logs.records import Lines, Record

SEATS = ("North", "East", "South", "West")

_HAND = r"(?:(?:[-\w]*+\.){3}[-\w]*+|-)"
_DEAL = re.compile(rf"(?<![^\s\"',;=])(?:([NESW]):)?({_HAND}(?: ++{_HAND}){{3}})(?![\w.])", re.I)
_TAG = re.compile(r'\s*+\[(\w++) ++"([^"]*+)')
_WHO_PLAYED = ("room", "table", "north", "pairns")
_MOST_REMEMBERED = 100_000


def is_pbn(head: str) -> bool:
    deals = "".join(deal for _, deal in _DEAL.findall(head, 0, 20_000))
    return set("AKQ") <= set(deals.upper())


class Pbn(Lines):
    """Four records a deal, North's first. A board that is played again is not dealt again."""

    def __init__(self) -> None:
        super().__init__()
        self._tags: dict[str, str] = {}
        self._players: dict[tuple[str, str], list[str | None]] = {}
        self._last = ("", "")
        self._is_tagged = False  # then a deal outside a tag is part of a remark

    def cut(self, lines: list[Record]) -> list[Record]:
        records = []
        for line in lines:
            tag = _TAG.match(line.text)
            name = tag[1].lower() if tag else ""
            if tag and name in ("board", *_WHO_PLAYED) and tag[2] != "#":
                self._tags[name] = tag[2]
            elif name == "deal" or not (name or self._is_tagged or line.text[0] in "%;{"):
                self._is_tagged = name == "deal"
                records += self._hands(line, tag[2] if tag else None)
        return records

    def _hands(self, line: Record, value: str | None) -> list[Record]:
        deal = _DEAL.search(line.text)
        if not deal:  # a tag that holds no deal is cut off, or has lost a hand
            is_deal = value is not None and len(value) > 1
            return [line._replace(text="", key=seat, end="") for seat in SEATS if is_deal]
        if self._is_replay(deal[2]):
            return [line]
        hands, first = deal[2].upper().replace("10", "T").split(), (deal[1] or "N").upper()
        end = line.end if deal.end() == len(line.text) else "]"
        return [
            Record(line.line, _cards(hands[(seat - "NESW".index(first)) % 4]), name, end)
            for seat, name in enumerate(SEATS)
        ]

    def _is_replay(self, deal: str) -> bool:
        """The same deal under the same number, at once or by other players."""
        board, players = (self._tags.get("board", ""), deal), list(map(self._tags.get, _WHO_PLAYED))
        is_again = board == self._last or self._players.get(board, players) != players
        self._last = board
        if any(players) and len(self._players) < _MOST_REMEMBERED:
            self._players.setdefault(board, players)
        return is_again and bool(board[0])


def _cards(hand: str) -> str:
    suits = zip("SHDC", hand.replace("-", "").split("."), strict=False)
    return "\t".join([rank + suit for suit, ranks in suits for rank in ranks])
