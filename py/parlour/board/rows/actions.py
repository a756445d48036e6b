"""Transforms the fields of a row that hold numbered actions and policies."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from parlour.board.arrays import dimensions
from parlour.board.geometry import DIRECTIONS, Table, Transform, combined, inverted, paired
from parlour.board.grid import Grid
from parlour.board.moves.choice import NO_MOVE
from parlour.board.moves.notation import can_go
from parlour.board.position import Board, likely_empty
from parlour.board.rows.fields import (
    decoded,
    encoded,
    in_quotes,
    inside_quotes,
    lists_in,
    values_in,
)
from parlour.board.rows.templates import TO_SPACES, Gatherer, words_in
from parlour.board.rows.written import WrittenMoves
from parlour.board.symbols import spliced
from parlour.errors import InputError, Question
from parlour.text import quoted
from parlour.text.literals import Node

PAIRS = "pairs"  # in place of directions
_READING_ORDER = ("NW", "NE", "W", "E", "SW", "SE")  # OpenSpiel's
_MOST_PASSES = 2  # actions after the last that moves a peg
_FEWEST_TO_DOUBT = 24
_INDEX = r"""["']?[0-9]{1,8}(?:\.0*)?["']?"""
_INDEX_KEY = r"(?i)a|(?:action|index|indice|idx|id|move)s?"


@dataclass(frozen=True, slots=True)
class Numbering:
    """How actions are numbered. They count a matrix's filler too if `unit` is "cell"."""

    grid: Grid
    kind: Literal["steps", "planes of steps", "pairs", "places"]
    unit: Literal["hole", "cell"]
    directions: Sequence[str]

    def __str__(self) -> str:
        unit, count, names = self.unit, self.places, ",".join(self.directions)
        return {
            "steps": f"{unit} * 6 + direction, with the directions {names}",
            "planes of steps": f"direction * {count} + {unit}, with the directions {names}",
            "pairs": f"from * {count} + to",
            "places": f"one for each {unit}",
        }[self.kind]

    @property
    def places(self) -> int:
        return len(self.grid.cells) if self.unit == "hole" else sum(self.grid.rows)

    @property
    def count(self) -> int:
        return self.places * {"pairs": self.places, "places": 1}.get(self.kind, 6)

    def table(self, transform: Transform) -> Table:
        grid, ways = self.grid, transform.directions(self.directions)
        goes = (
            grid.destinations(transform)
            if self.unit == "hole"
            else inverted(grid.sources(transform))
        )
        if self.kind in ("pairs", "places"):
            return paired(goes) if self.kind == "pairs" else goes
        return combined(goes, ways) if self.kind == "steps" else combined(ways, goes)

    def hops(self, actions: Sequence[int]) -> list[tuple[int, int]]:
        """From which hole to which each action first goes, or -1. A pass has none."""
        numbers = self.grid.hole_numbers() if self.unit == "hole" else self.grid.cells
        hole_of, holes = {n: hole for hole, n in enumerate(numbers)}, self.grid.shape.holes
        hole_at = {point: hole for hole, point in enumerate(holes)}

        def hop(action: int) -> tuple[int, int]:
            first, second = divmod(action, self.places if self.kind == "pairs" else 6)
            start = hole_of.get(first, -1)
            if self.kind == "pairs":
                return start, hole_of.get(second, -1)
            step = zip(holes[start], DIRECTIONS[self.directions[second]], strict=True)
            return start, hole_at.get(tuple(map(sum, step)), -1)  # type: ignore[arg-type]

        return [hop(a) for a in set(actions) if not 0 <= a - self.count < _MOST_PASSES]

    def allows(self, actions: Sequence[int]) -> bool:
        return all(can_go(self.grid.shape, *hop) for hop in self.hops(actions))


def dense_numbering(field: bytes, usual: Numbering) -> Numbering | None:
    """What the length of a policy says about its actions. None if it is sparse, or is missing."""
    text = decoded(inside_quotes(field))
    if re.fullmatch(NO_MOVE, text) or ":" in text:
        return None
    shape = dimensions(lists_in(text))
    if len(shape) > 1 and shape[-1] < 4:
        return None
    count, steps = len(words_in(encoded(text))), len(shape) > 1 and shape[0] == 6 != shape[-1]
    kinds = ("planes of steps" if steps else "steps", "pairs", "places")
    every = [replace(usual, kind=k, unit=u) for u in ("hole", "cell") for k in kinds]  # type: ignore[arg-type]
    for numbering in every:
        if 0 <= count - numbering.count <= _MOST_PASSES:
            return numbering
    lengths = "{:,} (hole * 6 + direction), {:,} (from * holes + to) or {:,}"
    expected = lengths.format(*(numbering.count for numbering in every))
    raise InputError(f"this policy has {count:,} entries; expected {expected}, and perhaps a pass")


def tested_numbering(usual: Numbering, actions: Sequence[int], board: Board | None) -> Numbering:
    """Steps or pairs, whichever could be made. The first action is the one for `board`."""
    ways = [usual, replace(usual, kind="pairs")]
    if max(actions, default=0) < usual.count + _MOST_PASSES and not ways[1].allows(actions):
        return usual  # whose own order of directions may not be this one
    fitting = [way for way in ways if way.allows(actions)]
    if board and fitting[1:]:
        empty = likely_empty(board)
        has_peg = [all(board.cells[a] != empty for a, _ in w.hops(actions[:1])) for w in fitting]
        return fitting[has_peg == [False, True]]
    if len(fitting) == 1 or not usual.hops(actions):
        return (fitting or ways)[0]
    raise _which_numbering(
        "how are the actions numbered?", [*ways, replace(usual, directions=_READING_ORDER)]
    )


def check_directions(numbering: Numbering, actions: Sequence[int]) -> None:
    """The usual order is not taken where it leads off the board and OpenSpiel's never does."""
    other = replace(numbering, directions=_READING_ORDER)
    is_telling = numbering.kind == "steps" and len(set(actions)) >= _FEWEST_TO_DOUBT
    if is_telling and other.allows(actions) and not numbering.allows(actions):
        problem = "some actions would step off the board; in which order are the directions?"
        raise _which_numbering(problem, [other, numbering])


def _which_numbering(problem: str, ways: Sequence[Numbering]) -> Question:
    names = [PAIRS if way.kind == "pairs" else ",".join(way.directions) for way in ways]
    labels = [str(replace(way, directions=())).partition(",")[0] for way in ways]
    return Question(problem, about="directions", candidates=names, labels=labels)


def actions_in(field: bytes) -> list[int]:
    """In a field of actions, which may hold a list of them. A negative number is no action."""
    return [int(found[1]) for found in _action_words(field) if found[1][:1] != b"-"]


def check_not_moves(fields: Sequence[bytes], grid: Grid) -> None:
    """Lists of legal actions are not all as short and as small as a move's holes."""
    lists = [actions_in(field) for field in fields]
    if lists and all(len(some) in (2, 4) and max(some) < len(grid.cells) for some in lists):
        found = quoted(decoded(fields[0]))
        raise InputError(f"{found} looks like a move, not numbered actions; name it with --moves")


def weighted(policy: bytes) -> list[int]:
    """The actions to which a dense policy gives any weight."""
    weights = policy.translate(TO_SPACES).split()
    return [action for action, weight in enumerate(weights) if weight.strip(b'"0.')]


def _action_words(field: bytes) -> list[re.Match[bytes]]:
    found = list(re.finditer(rb"(-?[0-9]{1,8})(?:\.0*)?(?=[\s\]\"'),;]|$)", field))
    words = re.findall(rb"""[^\s\[\]()"',;]+""", field)
    if [word[0] for word in found] != words and not re.fullmatch(NO_MOVE, decoded(field)):
        raise InputError(
            f"{quoted(decoded(field))} is not an action's number; is it a written move?"
        )
    return found


def sparse_keys(text: str) -> list[tuple[int, int]]:
    """Where each action or move is in `{"7": 0.5}`, `[[7, 0.5]]` or `[{"a": 7, "p": 0.5}]`."""
    values = [] if re.fullmatch(NO_MOVE, text) else values_in(text)
    entries = values[0].value if len(values) == 1 and isinstance(values[0].value, list) else values
    columns = [  # as in {"actions": [7], "probs": [0.5]}
        (item.start, item.end)
        for column in entries
        if re.fullmatch(_INDEX_KEY, column.key or "") and isinstance(column.value, list)
        for item in column.value
    ]
    return columns or [_key_of(entry, text) for entry in entries]


def _key_of(entry: Node, text: str) -> tuple[int, int]:
    if entry.key_node:
        return entry.key_node.start, entry.key_node.end
    items = [] if isinstance(entry.value, str) else entry.value
    named = [item for item in items if re.fullmatch(_INDEX_KEY, item.key or "")]
    ends = [item for item in items if item.key in ("from", "to", "start", "end")]
    if not (keys := named[:1] or ends or [item for item in items[:-1] if not item.key]):
        found = quoted(text[entry.start : entry.end])
        raise InputError(f"{found} is not an action and its weight, such as [7, 0.5]")
    return keys[0].start, keys[-1].end


def is_index(key: str) -> bool:
    return re.fullmatch(_INDEX, key) is not None


class Actions:
    """Numbered actions, or a policy: a weight for each action, or for some that it names."""

    def __init__(self, numbering: Numbering, moves: WrittenMoves) -> None:
        self.numbering, self.moves, self.weights = numbering, moves, Gatherer()
        self.tables = [numbering.table(transform) for transform in moves.transforms]

    def numbers(self, field: bytes, which: int) -> bytes:
        if field.isdigit() and len(field) < 9:
            return b"%d" % self._moved(int(field), which)
        edits = [(*w.span(1), str(self._moved(int(w[1]), which))) for w in _action_words(field)]
        return spliced(field.decode("latin-1"), edits).encode("latin-1")

    def policy(self, field: bytes, which: int) -> bytes:
        if field.startswith(b'"') and (inner := inside_quotes(field)) != field:
            return in_quotes(self.policy(inner, which))
        if not (items := self.weights.split(field)):
            if not (numbering := dense_numbering(field, self.numbering)):
                text = decoded(field)
                edits = [(a, b, self._key(text[a:b], which)) for a, b in sparse_keys(text)]
                return encoded(spliced(text, edits))
            if numbering != self.numbering:
                raise InputError(f"this policy is {numbering}, but the first is {self.numbering}")
            words = words_in(field)
            passes = range(numbering.count, len(words))
            self.weights = Gatherer(field, words, [[*inverted(t), *passes] for t in self.tables])
            items = self.weights.split(field)
        return self.weights.join(self.weights.moved[which](items))

    def _moved(self, action: int, which: int) -> int:
        table = self.tables[which]
        if action >= len(table) + _MOST_PASSES:
            raise InputError(f"there is no action {action:,}, if they are {self.numbering}")
        return table[action] if 0 <= action < len(table) else action

    def _key(self, key: str, which: int) -> str:
        if is_index(key):
            return decoded(self.numbers(encoded(key), which))
        return decoded(self.moves.convert((encoded(key),), which)[0])
