"""Transforms all that belongs to the position in each row, and leaves every other byte alone."""

import json
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import NamedTuple

from parlour.board.geometry import TRANSFORMS, checked_directions
from parlour.board.moves.choice import NO_MOVE
from parlour.board.position import Board
from parlour.board.rows.actions import (
    PAIRS,
    Actions,
    Numbering,
    actions_in,
    check_directions,
    check_not_moves,
    dense_numbering,
    is_index,
    sparse_keys,
    tested_numbering,
    weighted,
)
from parlour.board.rows.fields import (
    Field,
    Matcher,
    cut_alike,
    decoded,
    encoded,
    inside_quotes,
    skeleton,
)
from parlour.board.rows.locating import Rows, is_all_pegs
from parlour.board.rows.packed import PackedLines
from parlour.board.rows.positions import Position
from parlour.board.rows.roles import (
    Request,
    is_direction,
    is_plain,
    named_roles,
    possible_role,
    which_roles,
    with_name,
)
from parlour.board.rows.written import (
    WrittenMoves,
    holds_directions,
    is_whole_move,
    turned_direction,
)
from parlour.board.writing import write
from parlour.errors import InputError, Question
from parlour.text import quoted

Convert = Callable[[bytes, int], bytes]  # a field, and which of the transforms to give it

_SHORTEST_ROW = 13
_MOST_SKELETONS = 8
_MOST_KEYS = 10_000
_KEY_BACKWARDS = re.compile(rb""":["']([0-9]*+[A-Za-z_]\w*+)""")  # colons are quick to find


class Plan(NamedTuple):
    """For the rows that a pattern matches: which of its groups are what."""

    match: Matcher
    position: int
    converts: list[tuple[int, Convert]]
    moves: list[tuple[list[int], WrittenMoves]]


class Rewriter:
    """The first rows settle what each field is, so any question comes before any result."""

    def __init__(self, rows: Rows, sample: Sequence[str], request: Request) -> None:
        self.rows, self.request, self.is_bare = rows, request, request.format == "line"
        self.plans: list[Plan] = []
        self.first = first = rows.positions[0]
        self.position = Position(encoded(first.text), request.layout, request.images)
        self.grid, self.transforms = self.position.layout, self.position.transforms
        self.converts: dict[str, Convert] = {first.path: self.position.convert}
        self.said = {first.title: f"a {self.position.summary}"}
        for field in rows.positions[1:]:
            other = Position(encoded(field.text), self.position.layout, request.images)
            self.converts[field.path], self.said[field.title] = other.convert, f"a {other.summary}"
        self.sample = list(cut_alike(rows.cut, sample))
        every = list({f.path: f for row in self.sample for f in row.values()}.values())
        for name in (name for names in request.named.values() for name in names):
            if not with_name(every, name):
                raise InputError(f"the first rows have no field {quoted(name)}")
        self.roles = named_roles(every, request.named)
        self.roles |= dict.fromkeys(self.converts, "field")
        self.titles = {field.path: field.title for field in every}
        self._ask_about(self.sample)
        self.judged = self.roles.keys() | {
            path
            for path, title in self.titles.items()
            if is_plain(title)
            or not all(re.fullmatch(NO_MOVE, decoded(f)) for f in self._column(path))
        }
        self.is_watching = len(self.judged) < len(self.titles)
        self.watched = lru_cache(64)(self._watched)
        is_packed = not (first.path or request.report or " " in first.text) and is_all_pegs(
            first.text
        )
        self.packed = PackedLines(self.grid.shape, self.transforms) if is_packed else None
        directions = request.directions
        self.directions = checked_directions(None if directions == PAIRS else directions)
        self.moves: dict[tuple[str, ...], WrittenMoves] = {}
        self._settle_moves()
        self._settle_actions()

    def __str__(self) -> str:
        (title, position), *others = self.said.items()
        where = f", in the field {quoted(title)}" if title else ""
        kept = [
            quoted(title)
            for path, title in self.titles.items()
            if self.roles.get(path, "keep") == "keep"
        ]
        parts = [
            f"Read each row's position as {position}{where}",
            *(f"{quoted(t)} as {what}" for t, what in others),
        ]
        return "; ".join(parts + [f"kept {', '.join(kept[:12])}"] * bool(kept)) + "."

    def blocks(self, blocks: Iterable[bytes], number: int = 1) -> Iterator[bytes]:
        """`number` is that of the first line."""
        is_header = self.rows.has_header and number == 1
        done: list[bytes] = []
        try:
            for block in blocks:
                if self.packed and (whole := self.packed.least(block)):
                    number += len(block) // (self.packed.holes + 1)
                    yield whole
                    continue
                for line in block.splitlines(keepends=True):
                    if len(line) < _SHORTEST_ROW and not line.strip(b" \t\r\n[],"):
                        done.append(
                            b"\n" if self.is_bare else line
                        )  # or the bracket around all rows
                    elif is_header:
                        is_header = False
                        done.append(
                            b"" if self.is_bare else self._reported(line, self.request.report)
                        )
                    else:
                        done.append((self.packed and self.packed.least(line)) or self._row(line))
                    number += 1
                yield b"".join(done)
                done.clear()
        except InputError as error:
            yield b"".join(done)
            error.line, error.others = number, ()
            raise

    @property
    def may_ask_later(self) -> bool:
        is_keyed = not self.rows.separator and bool(self.first.path)
        return not self.is_bare and (is_keyed or self.is_watching)

    def ask_now(self, blocks: Iterable[bytes]) -> None:
        """Tries each block that could hold a new field. A bad row is left for its turn."""
        number, seen = 1, set[bytes]()
        for block in blocks:
            keys = set(_KEY_BACKWARDS.findall(block[::-1]))
            try:
                deque(self.blocks([block] * bool(self.is_watching or keys - seen), number), 0)
            except InputError as error:
                if isinstance(error, Question):
                    raise
                return
            number += block.count(b"\n") or block.count(b"\r")
            seen = keys | seen if len(seen) < _MOST_KEYS else seen

    def _row(self, line: bytes) -> bytes:
        for plan in self.plans:
            if match := plan.match(line):
                parts = list(match.groups())
                break
        else:
            plan, parts = self._planned(decoded(line))
        which = 0
        if self.is_bare or len(self.transforms) > 1:
            images = self.position.images(parts[plan.position])
            which = images.index(least := min(images))
            if self.is_bare:
                cells = least.decode() if isinstance(least, bytes) else least
                return encoded(write(Board(cells, self.grid.shape), "line") + "\n")
        for at, convert in plan.converts:
            parts[at] = convert(parts[at], which)
        for groups, moves in plan.moves:
            moved = moves.convert(tuple([parts[at] for at in groups]), which)
            for at, field in zip(groups, moved, strict=True):
                parts[at] = field
        if self.request.report:
            return self._reported(b"".join(parts), TRANSFORMS.index(self.transforms[which]))
        return b"".join(parts)

    def _planned(self, line: str) -> tuple[Plan, list[bytes]]:
        """Cuts a row in the plain way, and makes the plan for others with the same fields."""
        fields = self.rows.cut(line)
        row = {field.path: field for field in fields}
        for path in (field.path for field in self.rows.positions):
            if path not in row:
                raise InputError(
                    f"unlike the first, this row has no field {quoted(self.titles[path])}"
                )
        moves = {paths: one for paths, one in self.moves.items() if row.keys() & set(paths)}
        if len(row) < len(fields) or any(row.keys() < row.keys() | paths for paths in moves):
            raise InputError("this row has a field twice, or only part of its move")
        watched = {
            p: partial(self.watched, f.title) for p, f in row.items() if p not in self.judged
        }
        self.is_watching |= not all(is_plain(row[path].title) for path in watched)
        at = {path: 2 * i + 1 for i, path in enumerate(row)}
        row[self.first.path] = self._as_position(row[self.first.path])
        matcher, parts = skeleton(line, list(row.values()))
        plan = Plan(
            matcher,
            at[self.first.path],
            [(at[path], one) for path, one in (watched | self.converts).items() if path in at],
            [([at[path] for path in paths], one) for paths, one in moves.items()],
        )
        self.plans = [plan, *self.plans[: _MOST_SKELETONS - 1]]
        return plan, parts

    @staticmethod
    def _as_position(field: Field) -> Field:
        """Rows of cells have as many brackets in every row, and counting those is quickest."""
        is_rows = field.text.startswith("[[") and '"' not in field.text
        quick = rf"(?:\[(?:[^\]]*+\]){{{field.text.count(']')}}}|{field.pattern})"
        return field._replace(pattern=quick) if is_rows else field

    def _reported(self, line: bytes, value: object) -> bytes:
        if not self.request.report:
            return line
        row = line.rstrip(b" \t\r\n,") if not self.rows.separator else line.rstrip(b"\r\n")
        if not self.rows.separator and self.first.path and row.endswith((b"}", b"]", b")")):
            key = f"{json.dumps(self.request.report)}: " * row.endswith(b"}")
            return row[:-1] + encoded(f", {key}{value}") + line[len(row) - 1 :]
        return row + encoded(f"{self.rows.separator or chr(9)}{value}") + line[len(row) :]

    def _ask_about(self, rows: Sequence[dict[str, Field]]) -> None:
        doubts = {}
        for path in dict.fromkeys(path for row in rows for path in row if path not in self.roles):
            values = [row[path] for row in rows if path in row]
            if role := possible_role(values, self.grid):
                doubts[values[0].title] = role
        if doubts and not self.is_bare:
            raise which_roles(doubts)

    def _watched(self, title: str, field: bytes, _: int) -> bytes:
        """For a field that was blank or missing in the first rows, and so could not be judged."""
        self._ask_about([{title: Field(title, title, decoded(field), 0, "")}])
        return field

    def _column(self, path: str) -> list[bytes]:
        return [encoded(row[path].text) if path in row else b"" for row in self.sample]

    def _board(self, number: int) -> Board | None:
        with suppress(InputError):
            return self.position.board(self._column(self.first.path)[number])
        return None

    def _settle_moves(self) -> None:
        """Fields that do not hold whole moves are the parts of one, as `from` and `to` are."""
        ways = [
            path
            for path, role in self.roles.items()
            if role in ("moves", "action")
            if is_direction(self.titles[path]) or holds_directions(self._column(path))
        ]
        for path in ways:
            self.roles[path] = "field"
            self.converts[path] = partial(turned_direction, self.directions, self.transforms)
            self.said[self.titles[path]] = f"a direction, of {','.join(self.directions)}"
        named = [path for path, role in self.roles.items() if role == "moves"]
        parts = tuple(path for path in named if not any(map(is_whole_move, self._column(path))))
        for paths in filter(None, [parts, *((path,) for path in named if path not in parts)]):
            titles, is_start = [self.titles[path] for path in paths], bool(ways) and paths == parts
            moves = self.moves[paths] = WrittenMoves(titles, self.grid, self.transforms, is_start)
            moves.settle(list(zip(*map(self._column, paths), strict=True)), self._board)
            self.said[",".join(titles)] = moves.words

    def _settle_actions(self) -> None:
        """A dense policy's length tells its numbering, and that of the other fields too."""
        directions = self.request.directions
        usual = Numbering(
            self.grid,
            "pairs" if directions == PAIRS else "steps",
            "cell" if self.grid.axes == "cell" else "hole",
            self.directions,
        )
        columns = {
            p: self._column(p) for p, role in self.roles.items() if role in ("action", "policy")
        }
        dense, numbers, keys = {}, [], []
        for path, column in columns.items():
            filled = [(n, f) for n, f in enumerate(column) if not re.fullmatch(NO_MOVE, decoded(f))]
            if self.roles[path] == "action":
                check_not_moves([field for _, field in filled], self.grid)
                numbers += [(n, action) for n, field in filled for action in actions_in(field)]
            elif filled and (numbering := dense_numbering(filled[0][1], usual)):
                dense[path] = numbering
            else:
                texts = [(n, decoded(inside_quotes(field))) for n, field in filled]
                found = [(n, text[a:b]) for n, text in texts for a, b in sparse_keys(text)]
                numbers += [(n, actions_in(encoded(key))[0]) for n, key in found if is_index(key)]
                keys += [(n, encoded(key)) for n, key in found if not is_index(key)]
        actions = [action for _, action in numbers]
        shared = next((one for one in dense.values() if one.kind != "places"), None)
        if not shared and directions is None and numbers:
            shared = tested_numbering(usual, actions, self._board(numbers[0][0]))
        shared = shared or usual
        if directions is None:
            for path in (path for path in dense if dense[path] == shared):
                actions += [a for field in columns[path] for a in weighted(field)]
            check_directions(shared, actions)
        written = WrittenMoves([""], self.grid, self.transforms)
        written.settle([(key,) for _, key in keys], lambda i: self._board(keys[i][0]))
        for path in columns:
            one = Actions(dense.get(path, shared), written)
            is_action = self.roles[path] == "action"
            self.converts[path] = one.numbers if is_action else one.policy
            words = written.words if keys and not is_action and path not in dense else one.numbering
            self.said[self.titles[path]] = f"{'actions' if is_action else 'a policy'}: {words}"
