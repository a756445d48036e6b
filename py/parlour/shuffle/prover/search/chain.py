"""Turns all the runs of a program into a chain of independent steps.

At a fork every piece is run on to its next fork. Once they all stand at the same place they are
merged, and what differs between them becomes symbols: that is one step. An outcome that comes
back to an earlier state of the same step is a redraw, and is dropped.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from math import lcm
from typing import TypeAlias

from parlour.shuffle.prover.machine.merging import (
    Apart,
    Sources,
    fingerprint,
    may_be_equal,
    merged,
)
from parlour.shuffle.prover.machine.sorting import Mix, MixFork
from parlour.shuffle.prover.machine.state import Budget, Mode, State, Work
from parlour.shuffle.prover.machine.symbols import support_of
from parlour.shuffle.prover.machine.values import (
    DEPENDS,
    Box,
    Hidden,
    Needed,
    Pieces,
    Symbol,
    Unsupported,
    Value,
    plain_key,
)
from parlour.shuffle.prover.search.loaded import Loaded
from parlour.shuffle.prover.search.probe import Probe

Path: TypeAlias = tuple[int, ...]  # the pieces chosen since the start of a step

MOST_OUTCOMES = 6_000  # of one step
_LONGEST_PATH = 40  # forks in one step, and one more for each card: a running total tests each
FEWEST_PROBED = 4  # outcomes of a draw
_MOST_RETRIES = 8
_OUTCOME_WORK = 20  # copying and merging a state takes about as long as this many instructions


@dataclass
class Link:
    """One step, in terms of symbols. Each path leads to an outcome, or back to a shorter path."""

    symbols: dict[Symbol, Sources]
    weights: list[int]
    paths: dict[Path, int | Path]
    lines: tuple[int, ...]
    distinct: set[Symbol]  # taken to be different cards, since the step before
    mix: Mix | None = None  # if so, the symbols take their sources in a uniform order


@dataclass
class Chain:
    links: list[Link]
    end: State


@dataclass(slots=True)
class _Node:
    """A state that is reached from the start of its step with probability `ways / total`."""

    state: State
    parent: "_Node | None" = None
    path: Path = ()
    ways: int = 1
    total: int = 1
    print: Hashable = None

    def fingerprint(self) -> Hashable:
        self.print = self.print or fingerprint(self.state)
        return self.print


@dataclass
class _Step:
    longest: int
    waiting: dict[tuple[float, ...], list[_Node]] = field(default_factory=dict)
    redraws: list[tuple[_Node, _Node]] = field(default_factory=list)  # and what each returns to
    lines: dict[int | None, None] = field(default_factory=dict)
    size: int = 0


def chained(loaded: Loaded, budget: Budget) -> Work[Chain]:
    """Merges are hopeful. If one hides a value that is needed after all, it is not made again."""
    needed: set[Hashable] = set()
    first_need: Needed | None = None
    while True:
        try:
            return (yield from _chained(loaded, budget, needed))
        except Needed as need:
            origin = need.value.origin
            if origin is None:
                raise
            first_need = first_need or need
            if origin in needed or len(needed) == _MOST_RETRIES:
                raise first_need from None
            needed.add(origin)
        except _TooWide as stop:
            raise first_need or stop from None


class _TooWide(Unsupported):
    pass


def _chained(loaded: Loaded, budget: Budget, needed: set[Hashable]) -> Work[Chain]:
    m = loaded.start(Mode.CHAIN, budget)
    yield from m.advance()
    _require_success(m)
    m = merged([m])[0]
    _tell_copies_apart(m, loaded.cards)
    links: list[Link] = []
    while m.frames:
        yield from m.advance()
        _require_success(m)
        if isinstance(m.fork, MixFork):
            m, link = yield from _mix(m)
        elif m.fork:
            m, link = (yield from _probed(m, needed)) or (yield from _step(m, needed, loaded.cards))
        else:
            break
        links.append(link)
    loaded.check_memory(m)
    return Chain(links, m)


def _require_success(m: State) -> None:
    if m.failure:
        raise Unsupported("a run can end in an error here", m.failure.line)


def _step(root: State, needed: set[Hashable], cards: int) -> Work[tuple[State, Link]]:
    step = _Step(_LONGEST_PATH + cards)
    yield from _expand([_Node(root)], step)
    while True:
        if not step.waiting:
            raise Unsupported("this loop never ends", root.line)
        nodes = step.waiting.pop(min(step.waiting))
        states = [node.state for node in nodes]
        if not step.waiting and _are_together(states):
            try:
                state, symbols = merged(states, needed)
                break
            except Apart:
                pass
        if not states[0].frames:
            raise _TooWide(DEPENDS, root.line)
        yield from _expand(nodes, step)
    paths: dict[Path, int | Path] = {node.path: index for index, node in enumerate(nodes)}
    paths.update((node.path, target.path) for node, target in step.redraws)
    lines = tuple(line for line in step.lines if line)
    return state, Link(symbols, _weights(nodes, step.redraws), paths, lines, _taken(state))


def _taken(m: State) -> set[Symbol]:
    taken, m.search.distinct = m.search.distinct, set()
    return taken


def _are_together(states: list[State]) -> bool:
    place = states[0].place()
    return all(state.moved and state.place() == place for state in states)


def _expand(nodes: list[_Node], step: _Step) -> Work[None]:
    forks = []
    for node in nodes:
        fork, line = node.state.fork, node.state.line
        if fork is None or isinstance(fork, MixFork):
            raise _TooWide("only some of the runs come here", line)
        if len(node.path) == step.longest:
            raise _TooWide("its runs draw again and again without coming back together", line)
        forks.append(pieces := fork.pieces())
        step.lines[line] = None
        step.size += pieces.count
        if step.size > MOST_OUTCOMES:
            raise _TooWide(f"one step has more than {MOST_OUTCOMES:,} outcomes to try", line)
    for node, pieces in zip(nodes, forks, strict=True):
        for piece in range(pieces.count):
            state = yield from _run(node.state, pieces, piece)
            ways, total = node.ways * pieces.weight(piece), node.total * pieces.total
            child = _Node(state, node, (*node.path, piece), ways, total)
            if earlier := _returned_to(child):
                step.redraws.append((child, earlier))
            else:
                step.waiting.setdefault(state.time(), []).append(child)


def _run(start: State, pieces: Pieces, piece: int) -> Work[State]:
    state = start.copy()
    state.search.budget.left -= _OUTCOME_WORK
    pieces.take(state, piece)
    yield from state.advance()
    _require_success(state)
    return state


def _probed(root: State, needed: set[Hashable]) -> Work[tuple[State, Link] | None]:
    """`_step`, where one run can stand for most outcomes. Another is run anyway, to agree."""
    assert root.fork is not None
    pieces, search, line = root.fork.pieces(), root.search, root.line
    if not FEWEST_PROBED <= pieces.count == pieces.total <= MOST_OUTCOMES:
        return None
    end, probe, taken = root.copy(), Probe(pieces.count), search.distinct.copy()
    end.probe = probe.position
    try:
        yield from end.advance()
        alike = probe.finish(end)[1:] if search.distinct == taken else []
    except Unsupported:
        alike = []
    search.distinct = taken
    if not alike:
        return None
    singles, states = sorted({*range(pieces.count)} - {*alike}), []
    for piece in singles:
        states.append(state := (yield from _run(root, pieces, piece)))
        is_redraw = _returned_to(_Node(state, _Node(root)))
        if is_redraw or state.time() != end.time() or not probe.is_taken_by(state, piece):
            return None
    if not _are_together([*states, end]):
        return None
    try:
        state, symbols = merged([*states, end], needed)
    except Apart:
        return None
    probe.spread(state, symbols, len(singles), alike)
    search.budget.left -= _OUTCOME_WORK // 4 * len(alike)
    paths: dict[Path, int | Path] = {(piece,): at for at, piece in enumerate([*singles, *alike])}
    return state, Link(symbols, [1] * pieces.count, paths, (line,) if line else (), _taken(state))


def _returned_to(node: _Node) -> _Node | None:
    earlier = node.parent
    while earlier:
        if may_be_equal(earlier.state, node.state) and earlier.fingerprint() == node.fingerprint():
            return earlier
        earlier = earlier.parent
    return None


def _weights(leaves: list[_Node], redraws: list[tuple[_Node, _Node]]) -> list[int]:
    """What comes back to a state is shared out as the rest is, innermost loop first."""
    if not redraws:
        common = lcm(*{leaf.total for leaf in leaves})
        return [leaf.ways * (common // leaf.total) for leaf in leaves]
    ends = [*leaves, *(node for node, _ in redraws)]
    chances = {node.path: Fraction(node.ways, node.total) for node in ends}
    targets = {target.path: target for _, target in redraws}
    for path in sorted(targets, key=len, reverse=True):
        whole = Fraction(targets[path].ways, targets[path].total)
        back = sum(chances.pop(node.path) for node, target in redraws if target.path == path)
        if back == whole:
            raise Unsupported("this loop may never end", targets[path].state.line)
        gain = whole / (whole - back)
        chances = {p: c * gain if p[: len(path)] == path else c for p, c in chances.items()}
    common = lcm(*{chance.denominator for chance in chances.values()})
    return [int(chances[leaf.path] * common) for leaf in leaves]


def _mix(m: State) -> Work[tuple[State, Link]]:
    m = merged([m])[0]  # so that the items are old enough to be atoms
    yield from m.advance()
    assert isinstance(m.fork, MixFork)
    mix, atoms = m.fork.mix, m.search.atoms
    if any(isinstance(item, Hidden) and type(item) is not Symbol for item in mix.items):
        raise Unsupported("it shuffles values that are not known", m.line)
    if any(type(item) is Box and item.epoch == m.epoch for item in mix.items):
        raise Unsupported("it shuffles values that are made on the spot", m.line)
    sources = [item if type(item) is Symbol else atoms.number(item) for item in mix.items]
    support = support_of(mix.items) | sum({1 << s for s in sources if isinstance(s, int)})
    symbols: dict[Symbol, Sources] = {Symbol(support): {source: 1} for source in sources}
    link = Link(symbols, [1], {}, (mix.line,) if mix.line else (), _taken(m), mix)
    m.decided = list(symbols)
    return m, link


def _tell_copies_apart(m: State, cards: int) -> None:
    """In a deck with equal cards, each becomes a symbol that can have only that one value."""
    decks: dict[Hashable, list[Symbol]] = {}
    for box in list(_lists(m)):
        items = m.read(box)
        keys = tuple(map(plain_key, items))
        is_plain = not any(isinstance(item, Hidden) for item in items)
        if len(items) == cards and is_plain and 1 < len(Counter(keys)) < cards:
            copies = [Symbol(1 << m.search.atoms.number(item)) for item in items]
            m.replace(box, decks.setdefault(keys, copies).copy())


def _lists(m: State) -> Iterator[Box]:
    pending: list[Value] = [value for frame in m.frames for value in frame.registers]
    seen: set[Box] = set()
    for box in pending:
        if type(box) is Box and box not in seen:
            seen.add(box)
            if type(data := m.held(box)) is dict:
                pending += data.values()
            elif type(data) is list:
                pending += data
                is_own = box.epoch >= 0 or box in m.changed  # and not kept for the next call
                if is_own and box.kind not in ("generator", "function", "draw"):
                    yield box
