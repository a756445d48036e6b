"""A program whose top level has run, and what is known of it at the start of any call."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from operator import is_
from typing import Any, TypeAlias

from parlour.shuffle.prover.machine.merging import merged
from parlour.shuffle.prover.machine.numbers import settled
from parlour.shuffle.prover.machine.state import Budget, Mode, Search, State, Work
from parlour.shuffle.prover.machine.tree import Function, Get, Op, Return, Variable
from parlour.shuffle.prover.machine.values import (
    UNSET,
    Box,
    Enter,
    Hidden,
    Random,
    Symbol,
    Unknown,
    Unsupported,
    Value,
    either_contents,
    plain_key,
)
from parlour.shuffle.prover.search.blind import run_blind
from parlour.shuffle.reading import Reading

Label: TypeAlias = Hashable  # names a card in the same way in every run

LOAD_EPOCH = -(10**9)
_LOAD_WORK = 2_000_000
_LABEL_DEPTH = 4
_KEPT = "it uses something that is kept from one call to the next"


def _never(_state: State, _box: Box) -> bool:
    return False


@dataclass(frozen=True)
class Subject:
    """A shuffle as a front end hands it over.

    `program` runs the top level and gives a closure, which makes one call and gives a list: the
    cards, or the one outcome. `is_inert` says whether a box is data that nothing could draw or
    write through. Operations find `world` in `State.search`. `state_bits` has the generators that
    are known to have little state.
    `goes_on_without` says whether the top level can be run again without what stopped it.
    """

    program: Function
    reading: Reading
    is_inert: Callable[[State, Box], bool] = _never
    world: Any = None
    goes_on_without: Callable[[Unsupported], bool] = lambda _: False
    state_bits: Mapping[str, int] = field(default_factory=dict)


def _opened(m: State, result: Box) -> Box:
    """A number that was drawn and never looked at is now."""
    for box, key, value in [(box, key, m.known(draw)) for box, key, draw in _draws_in(m, result)]:
        m.write(box)[key] = value
    return result


def _draws_in(m: State, box: Box, depth: int = _LABEL_DEPTH) -> Iterator[tuple[Box, Any, Random]]:
    data = m.held(box)
    parts = data.items() if type(data) is dict else enumerate(data if type(data) is list else ())
    for key, part in parts:
        if type(part) is Random:
            yield box, key, part
        elif type(part) is Box and part.epoch >= 0 and depth:
            yield from _draws_in(m, part, depth - 1)


_TRIAL = Variable("trial")
_RESULT = Op(lambda _, trial: Enter(trial), [Get(_TRIAL)])
_OPENED_TRIAL = Function("the trial", [_TRIAL], [], Return(Op(_opened, [_RESULT])))


class Remembers(Exception):
    """A call changes something that was taken as fixed. It no longer is, so start again."""


class Loaded:
    def __init__(
        self, subject: Subject, entry: Box, assumed: dict[str, None], uses: Counter[Box]
    ) -> None:
        self.subject, self.cards, self._entry = subject, subject.reading.cards, entry
        self._assumed, self._uses = assumed, uses

    def start(self, mode: Mode, budget: Budget) -> State:
        state = State(Search(mode, budget, self.subject.is_inert, self.subject.world))
        state.search.assumed |= self._assumed
        state.search.is_selection = self.subject.reading.gives == "selection"
        is_order = self.subject.reading.gives == "order"
        opened = Enter(state.function(_OPENED_TRIAL), [self._entry])
        state.start(Enter(self._entry) if is_order else opened)
        return state

    def check_memory(self, end: State) -> None:
        """Hide from all later runs whatever this one leaves changed.

        Once no run leaves anything else changed, what is proved of one call holds for every call.
        """
        lasting = {box: data for box, data in end.changed.items() if box.epoch < 0}
        uses = Counter(part for data in lasting.values() for part in _boxes_in(data))

        def as_before(old: Value, new: Value) -> Value:
            """`self.discards = []`, where that was empty and nothing else had either list."""
            are_lists = type(old) is type(new) is Box and old.kind == new.kind in ("list", "array")
            is_swap = are_lists and self._uses[old] == uses[new] == 1 and new.epoch >= 0
            return old if is_swap and old.data == end.held(new) == [] else new

        for box, data in lasting.items():
            if type(data) is type(box.data) is dict:
                lasting[box] = {key: as_before(box.data.get(key), v) for key, v in data.items()}
            elif box.kind == "cell":
                lasting[box] = [as_before(box.data[0], data[0])]
        if any([_forget(box, data) for box, data in lasting.items()]):  # noqa: C419
            raise Remembers


def _boxes_in(data: Any) -> list[Box]:
    parts = data.values() if type(data) is dict else data if type(data) is list else ()
    return [part for part in parts if type(part) is Box]


def _uses(roots: list[Box]) -> Counter[Box]:
    """How many places hold each box."""
    uses, pending = Counter[Box](), dict.fromkeys(roots)
    boxes = list(pending)
    for box in boxes:
        for part in _boxes_in(box.data):
            uses[part] += 1
            if part not in pending:
                pending[part] = None
                boxes.append(part)
    return uses


def load(subject: Subject) -> Work[Loaded]:
    while True:
        search = Search(Mode.LOAD, Budget(_LOAD_WORK), subject.is_inert, subject.world)
        state = State(search, LOAD_EPOCH)
        state.start(Enter(state.function(subject.program)))
        try:
            end = yield from run_blind(state)
        except Unsupported as stop:
            if not subject.goes_on_without(stop):
                raise
        else:
            given = [box for box in end.changed if box.epoch < LOAD_EPOCH]  # by the front end
            entry = merged([end])[0].result
            return Loaded(subject, entry, search.assumed, _uses([entry, *given]))


def _forget(box: Box, after: Any) -> bool:
    before = box.data
    box.data = data = either_contents(box.kind, before, after, _KEPT)
    if type(data) is dict:
        return any(value is not before.get(key) for key, value in data.items())
    if type(data) is not list or all(map(is_, data, before)):
        return data is not before and type(data) is not list
    # All of a list at once: the places that one run happens to leave alone are no safer.
    box.data = [value if type(value) is Unknown else _kept(value) for value in data]
    return True


def _kept(value: Value) -> Unknown:
    return Unknown(_KEPT, kind=int if type(value) is int else UNSET if value is UNSET else None)


def cards_of(end: State) -> list[Value]:
    if type(end.result) is not Box or type(cards := end.held(end.result)) is not list:
        raise Unsupported("the number of cards that come back depends on the draws")
    return list(cards[0].among) if is_jumbled(cards) else cards


def is_jumbled(cards: list[Value]) -> bool:
    """Whether it is known which cards these are, but not in which order."""
    among = getattr(cards[0], "among", None) if cards else None
    are_fellows = among is not None and all(getattr(c, "among", None) is among for c in cards)
    return are_fellows and sorted(card.rank for card in cards) == [*range(len(among or ()))]


def label(
    m: State, card: Value, lookup: Callable[[Symbol], Value], depth: int = _LABEL_DEPTH
) -> Label:
    """A card that the call made is known by what it holds, and any other by what it is."""
    card = settled(m, card, may_fork=False)
    if type(card) is Symbol:
        card = lookup(card)
    if isinstance(card, Hidden):
        return Hidden
    if type(card) is not Box or card.epoch < 0:
        return plain_key(card)
    data = m.held(card)
    if not depth or type(data) is Unknown:
        return Hidden
    parts = [*data, *data.values()] if type(data) is dict else data
    return card.kind, *(label(m, part, lookup, depth - 1) for part in parts)


def labels(end: State) -> tuple[Label, ...] | None:
    """The order that a single run gives; None if it fails."""
    if end.failure:
        return None
    return tuple(label(end, card, end.known) for card in cards_of(end))
