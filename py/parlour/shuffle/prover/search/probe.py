"""One run that stands for every outcome of a draw which is only used as a position in one list.

`a[i], a[j] = a[j], a[i]` does the same for each j but i. So j is given one trial position, which
holds a symbol for "the card at j", and the list is watched: the run may ask its length, and read
or write single places. If the draw and that symbol are used for nothing else, each other position
gives the same state with its own card there. The places that the run also named outright are left
to be run one by one.
"""

from typing import NoReturn

from parlour.shuffle.prover.machine.merging import Sources, depends_on
from parlour.shuffle.prover.machine.numbers import settled
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import (
    Box,
    Hidden,
    Random,
    Symbol,
    Unknown,
    Unsupported,
    Value,
)


class Probe:
    """Stands in the list's box for the list, from the draw's first use as a position."""

    def __init__(self, outcomes: int) -> None:
        self._outcomes = outcomes
        self._box: Box | None = None
        self._written: dict[int, Value] = {}
        self._named: set[int] = set()
        self._owed = 0  # uses of the trial position, less those that the draw asked for

    def position(self, m: State, box: Box, index: Random) -> int | None:
        """The trial position, for one read or write; None if this is another draw or list."""
        draw = settled(m, index, may_fork=False)
        if type(draw) is not Random or draw.steps or m.read(draw.box)[1] is not None:
            return None
        if self._box is None:
            self._start(m, box, draw)
        if box is not self._box or (draw.box, draw.scale, draw.offset) != self._draw:
            return None
        self._owed -= 1
        return self._trial

    def _start(self, m: State, box: Box, draw: Random) -> None:
        if draw.box.meta.count != self._outcomes or type(draw.scale * draw.offset) is not int:
            self._give_up()
        start, step = int(draw.offset), int(draw.scale)
        self._places = range(start, start + step * self._outcomes, step)
        self._items: list[Value] = m.read(box)
        if not all(0 <= end < len(self._items) for end in (self._places[0], self._places[-1])):
            self._give_up()
        support = 0
        for item in map(self._items.__getitem__, self._places):
            if type(item) is Symbol:
                support |= item.support
            elif _is_new_or_hidden(m, item):
                self._give_up()
            else:
                support |= 1 << m.search.atoms.number(item)
        self._box, self._draw = box, (draw.box, draw.scale, draw.offset)
        self._card, self._trial = Symbol(support), self._places[self._outcomes // 2]
        self._written[self._trial] = self._card
        m.replace(box, self)

    def finish(self, end: State) -> list[int]:
        """Give the run its list back. The outcomes that it stands for, if any."""
        box = self._box
        if box is None or self._owed or end.failure or end.held(box) is not self:
            return []
        end.replace(box, [value for value in self._written.values() if value is not self._card])
        if end.held(self._draw[0])[1] is not None or depends_on(end, self._card, self._draw[0]):
            return []
        self._left = self._written.pop(self._trial)
        if _is_new_or_hidden(end, self._left):
            return []
        end.replace(box, [self._written.get(at, item) for at, item in enumerate(self._items)])
        return [piece for piece, place in enumerate(self._places) if place not in self._named]

    def is_taken_by(self, m: State, piece: int) -> bool:
        """Whether the state is one in which the draw had this value."""
        return bool(m.held(self._draw[0]) == [0, piece])

    def spread(
        self, m: State, symbols: dict[Symbol, Sources], first: int, pieces: list[int]
    ) -> None:
        """`m` was merged from `first` runs and then this one. Make it the merge of those runs and
        all the `pieces`, in that order."""
        assert self._box is not None
        number, places = m.search.atoms.number, [self._places[piece] for piece in pieces]
        cards = [c if type(c := self._items[at]) is Symbol else number(c) for at in places]
        others = (1 << first + len(pieces)) - (2 << first)
        for sources in symbols.values():
            for source, mask in sources.items():
                sources[source] = mask | others if mask >> first else mask
            if sources.pop(self._card, 0):
                for outcome, card in enumerate(cards, first):
                    sources[card] = sources.get(card, 0) | 1 << outcome
        if self._left is self._card:
            return
        left = self._left if type(self._left) is Symbol else number(self._left)
        support = left.support if isinstance(left, Symbol) else 1 << left
        items, every = m.write(self._box), (1 << first + len(pieces)) - 1
        origin = m.place()[-2:], (self._box.kind, None)
        for outcome, (place, card) in enumerate(zip(places, cards, strict=True), first):
            if card == left or type(old := items[place]) is Unknown:
                continue
            sources = (
                symbols[old].copy() if type(old) is Symbol and old in symbols else {card: every}
            )
            if rest := sources.pop(card) ^ 1 << outcome:
                sources[card] = rest
            sources[left] = sources.get(left, 0) | 1 << outcome
            own = old.support if type(old) is Symbol else 1 << number(old)
            items[place] = symbol = Symbol(own | support, origin)
            symbols[symbol] = sources

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: int) -> Value:
        place = self._place(index)
        return self._written.get(place, self._items[place])

    def __setitem__(self, index: int, value: Value) -> None:
        self._written[self._place(index)] = value

    def __delitem__(self, index: object) -> None:
        self._give_up()

    def _place(self, index: int) -> int:
        if type(index) is not int or not -len(self._items) <= index < len(self._items):
            self._give_up()
        place = index % len(self._items)
        if place == self._trial:
            self._owed += 1
        else:
            self._named.add(place)
        return place

    def _give_up(self) -> NoReturn:
        raise Unsupported("the outcomes of this draw must be run one by one")


def _is_new_or_hidden(m: State, value: Value) -> bool:
    """Whether a symbol could not stand for it."""
    is_hidden = isinstance(value, Hidden) and type(value) is not Symbol
    return is_hidden or (type(value) is Box and value.epoch == m.epoch)
