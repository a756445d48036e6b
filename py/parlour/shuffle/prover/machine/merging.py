"""Makes one state of several that stand at the same place, and tells when two states are equal."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from itertools import compress, count, islice, pairwise
from math import lcm
from operator import is_not
from typing import Any, TypeAlias

from parlour.shuffle.prover.machine.code import Code
from parlour.shuffle.prover.machine.numbers import are_alike, settled
from parlour.shuffle.prover.machine.state import Frame, Mode, State
from parlour.shuffle.prover.machine.values import (
    DEPENDS,
    UNSET,
    Box,
    Random,
    Symbol,
    Unknown,
    Value,
    plain_key,
)

# For each earlier symbol or atom, a mask of the outcomes in which a new symbol is that one.
Sources: TypeAlias = dict[Symbol | int, int]


class Apart(Exception):
    """The states differ in something that the code is known to look at."""


def _live(m: State) -> Iterator[tuple[Frame, tuple[int, ...]]]:
    for frame in m.frames:
        code: Code = frame.code
        yield frame, (code.live if frame is m.frames[-1] else code.live_across)[frame.pc]


def merged(
    states: Sequence[State], needed: Collection[Hashable] = ()
) -> tuple[State, dict[Symbol, Sources]]:
    """A state that stands for them all, and what each of its new symbols was in each of them.

    Whatever differs becomes a symbol, or failing that an Unknown. Raises Apart if that would
    hide one of the `needed` origins. The states cannot be used afterwards.
    """
    merge = _Merge(states, needed)
    return merge.state, merge.symbols


class _Merge:
    """Walks all the states in step. Boxes made since the last merge are paired as they are met."""

    def __init__(self, states: Sequence[State], needed: Collection[Hashable]) -> None:
        first = states[0]
        self._states, self._needed, self._epoch = states, needed, first.epoch
        self._search = first.search
        self._site = first.place()[-2:]
        self._paired: dict[tuple[Box, ...], Box] = {}
        self._taken: list[set[Box]] = [set() for _ in states]
        self._pending: list[tuple[Box, Sequence[Box]]] = []
        self._groups: dict[Hashable, list[Value]] = {}
        self._by_sources: dict[Hashable, Symbol] = {}
        self.symbols: dict[Symbol, Sources] = {}
        self.state = state = State(first.search, first.epoch + 1)
        state.ways = lcm(*(other.ways for other in states))
        state.frames = [self._frame(depth, *live) for depth, live in enumerate(_live(first))]
        state.result = self._value([other.result for other in states], "result")
        written = dict.fromkeys(box for other in states for box in other.changed)
        old = (box for box in written if box.epoch < self._epoch)
        self._pending[:0] = [(box, [box] * len(states)) for box in old]
        contents = []
        while self._pending:
            box, boxes = self._pending.pop()
            contents.append((box, self._contents(box, boxes)))
        for box, data in contents:
            if box.epoch < 0 <= self._epoch:
                state.changed[box] = data  # the loaded program is kept for the next search
            else:
                box.data = data

    def _frame(self, depth: int, frame: Frame, live: tuple[int, ...]) -> Frame:
        frames = [state.frames[depth] for state in self._states]
        registers = frame.code.registers.copy()
        for _, counter in frame.code.loops[frame.pc]:
            registers[counter] = frame.registers[counter]
        for register in live:
            column = [other.registers[register] for other in frames]
            registers[register] = self._value(column, (frame.code, register))
        generator = self._value([other.generator for other in frames], "generator")
        if generator is not None and type(generator) is not Box:
            raise Apart
        return Frame(frame.code, frame.pc, registers, None, generator, frame.turns)

    def _contents(self, box: Box, boxes: Sequence[Box]) -> Any:
        held = [state.changed.get(b, b.data) for state, b in zip(self._states, boxes, strict=True)]
        first, kinds = held[0], set(map(type, held))
        slot = box.kind, box.meta if box.kind in ("cell", "draw") else None
        if kinds == {list} and len(set(map(len, held))) == 1:
            self._search.budget.left -= len(held) * len(first) >> 5
            if box.kind == "draw":
                return self._draw_contents(held, slot)
            return [self._value(column, slot) for column in zip(*held, strict=True)]
        if kinds == {dict} and self._have_same_keys(held):
            columns = zip(first, zip(*map(dict.values, held), strict=True), strict=True)
            return {key: self._value(column, (box.kind, key)) for key, column in columns}
        return (
            first
            if all(data is first for data in held) and kinds == {Unknown}
            else (self._unknown((), slot))
        )

    def _draw_contents(self, held: list[list[Value]], slot: Hashable) -> list[Value]:
        if held.count(held[0]) == len(held):
            parts = [self._value([part] * len(held), slot) for part in held[0]]
            if Unknown not in map(type, parts):
                return parts
        return [0, self._unknown((), slot)]

    def _have_same_keys(self, held: list[dict[Any, Value]]) -> bool:
        keys = list(held[0])
        if any(type(key) is Box and key.epoch == self._epoch for key in keys):
            return False
        return all(list(data) == keys for data in held)

    def _value(self, column: Sequence[Value], slot: Hashable) -> Value:
        first = column[0]
        edges = [*compress(count(1), map(is_not, column, islice(column, 1, None)))]
        if not edges and not self._is_new(first):
            return first
        values = [first, *map(column.__getitem__, edges)]
        kinds = set(map(type, values))
        if kinds == {Symbol}:  # as nearly all of a deck is, and no two of them are equal
            return self._symbol(values, [0, *edges, len(column)], slot)
        if kinds == {Unknown} and (jumbled := self._jumbled(column, slot)):
            return jumbled
        if Random in kinds:
            return self._draws(column, slot)
        if Box in kinds and any(map(self._is_new, values)):
            return self._box(column) or self._unknown(column, slot)
        if len(set(map(plain_key, values))) == 1:
            return first
        if self._search.mode is not Mode.CHAIN or Unknown in kinds or UNSET in values:
            return self._unknown(column, slot)
        return self._symbol(values, [0, *edges, len(column)], slot)

    def _jumbled(self, column: Sequence[Unknown], slot: Hashable) -> Unknown | None:
        first, groups = column[0], [one.among or () for one in column]
        if (
            not first.among
            or len({(one.rank, one.kind, len(one.among or ())) for one in column}) > 1
        ):
            return None
        if (key := tuple(map(id, groups))) not in self._groups:
            self._groups[key] = [self._value(part, slot) for part in zip(*groups, strict=True)]
        merged = Unknown(first.why, kind=first.kind)
        merged.among, merged.rank = self._groups[key], first.rank
        return merged

    def _is_new(self, value: Value) -> bool:
        box = value.box if type(value) is Random else value
        return type(box) is Box and box.epoch == self._epoch

    def _draws(self, column: Sequence[Value], slot: Hashable) -> Value:
        pairs = zip(self._states, column, strict=True)
        draws = [settled(state, value, may_fork=False) for state, value in pairs]
        first = draws[0]
        if Random not in map(type, draws):
            return self._value(draws, slot)
        if all(type(draw) is Random and are_alike(first, draw) for draw in draws):
            boxes = [draw.box for draw in draws]
            is_shared = not self._is_new(first) and len(set(boxes)) == 1
            if box := first.box if is_shared else self._box(boxes):
                return Random(box, first.scale, first.offset, first.steps)
        return self._unknown((), slot)

    def _box(self, column: Sequence[Value]) -> Box | None:
        """The one box for these, unless they differ in kind or one is paired with others."""
        first = column[0]
        for box in column:
            if type(box) is not Box or box.epoch != self._epoch or box.kind != first.kind:
                return None
            if box.meta is not first.meta and box.meta != first.meta:
                return None
        boxes = tuple(column)
        if boxes not in self._paired:
            if any(map(set.__contains__, self._taken, boxes)):
                return None
            for taken, box in zip(self._taken, boxes, strict=True):
                taken.add(box)
            self._paired[boxes] = Box(first.kind, None, first.meta, None, self._epoch)
            self._pending.append((self._paired[boxes], boxes))
        return self._paired[boxes]

    def _origin(self, slot: Hashable) -> Hashable:
        if (self._site, slot) in self._needed:
            raise Apart
        return self._site, slot

    def _unknown(self, column: Sequence[Value], slot: Hashable) -> Unknown:
        inert = self._search.mode is not Mode.CHAIN and bool(column)
        inert = inert and all(map(State.is_inert, self._states, column))
        unset = any(v is UNSET or (type(v) is Unknown and v.kind is UNSET) for v in column)
        kinds = {v.kind if type(v) is Unknown else type(v) for v in column}
        kind = UNSET if unset else int if kinds == {int} else None
        return Unknown(DEPENDS, self._origin(slot), inert and not unset, kind)

    def _symbol(self, values: list[Value], edges: list[int], slot: Hashable) -> Symbol:
        origin = self._origin(slot)
        sources: Sources = {}
        support = 0
        for value, (start, end) in zip(values, pairwise(edges), strict=True):
            source = value if type(value) is Symbol else self._search.atoms.number(value)
            sources[source] = sources.get(source, 0) | (1 << end) - (1 << start)
            support |= 1 << source if isinstance(source, int) else source.support
        key = tuple(sources.items())
        symbol = self._by_sources.setdefault(key, Symbol(support, origin))
        self.symbols.setdefault(symbol, sources)
        return symbol


def fingerprint(m: State) -> tuple[Hashable, ...]:
    """Equal for two states only if all that can still happen in them is the same."""
    parts: list[Any] = [m.place(), m.failure is None]
    pending = [m.result]
    for frame, live in _live(m):
        pending.append(frame.generator)
        pending += [frame.registers[register] for register in live]
    numbers: dict[Box, int] = {}
    pinned = sorted((box for box in m.changed if box.pinned), key=id)
    for box in pinned:
        parts.append(box)
        _spread(m.changed[box], parts, pending)
    for value in pending:
        if type(value) is Random:
            value = settled(m, value, may_fork=False)
            if type(value) is Random:
                parts.append((Random, value.scale, value.offset, value.steps))
                value = value.box
        if type(value) is not Box or value.pinned:
            parts.append(value if type(value) is int else plain_key(value))
        elif value in numbers:
            parts.append((Box, numbers[value]))
        else:
            numbers[value] = len(numbers)
            meta = value.meta.count if value.kind == "draw" else value.meta
            parts.append((Box, value.kind, meta))
            _spread(m.held(value), parts, pending)
    m.search.budget.left -= len(pending) >> 2
    return tuple(parts)


def depends_on(m: State, symbol: Symbol, draw: Box) -> bool:
    """Whether the symbol or the draw, or what was worked out from either, can still be reached."""
    pending = [m.result, *m.changed]
    for frame, live in _live(m):
        pending += [frame.generator, *(frame.registers[register] for register in live)]
    met = set[Box]()
    for value in pending:
        pending += getattr(value, "among", None) or ()
        if type(value) is Symbol and symbol in (value, value.base):
            return True
        if (
            type(value) is Random
            and getattr(settled(m, value, may_fork=False), "box", None) is draw
        ):
            return True
        # An older box that this run has not written cannot hold it.
        is_touched = type(value) is Box and (value.epoch == m.epoch or value in m.changed)
        if is_touched and value not in met:
            met.add(value)
            _spread(m.held(value), [], pending)
    return False


def _spread(data: Any, parts: list[Any], pending: list[Value]) -> None:
    if type(data) is Unknown:
        parts.append(data)
        return
    parts.append(len(data))
    pending += data
    if type(data) is dict:
        pending += data.values()


def may_be_equal(earlier: State, later: State) -> bool:
    """A quick test, which spares nearly every outcome that is no redraw its fingerprint."""
    if len(earlier.frames) != len(later.frames) or not later.frames:
        return False
    for box, data in later.changed.items():
        if box.kind != "draw" and box.epoch < later.epoch:
            before = earlier.held(box)
            if type(data) is dict and type(before) is dict:
                data, before = data.values(), before.values()
            if Unknown not in (type(data), type(before)) and _plainly_differ(before, data):
                return False
    for old, (new, live) in zip(earlier.frames, _live(later), strict=True):
        if old.code is not new.code or old.pc != new.pc:
            return False
        if _plainly_differ([old.registers[r] for r in live], [new.registers[r] for r in live]):
            return False
    return True


def _plainly_differ(before: Collection[Value], after: Collection[Value]) -> bool:
    if len(before) != len(after):
        return True
    for a, b in compress(zip(before, after, strict=True), map(is_not, before, after)):
        if type(a) not in (Random, Box) and type(b) not in (Random, Box) and a != b:
            return True
        if type(a) is Box and type(b) is Box and a.pinned:
            return True
    return False
