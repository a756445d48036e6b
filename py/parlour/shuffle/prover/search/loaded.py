"""A program whose top level has run, and what is known of it at the start of any call."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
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
    """

    program: Function
    reading: Reading
    is_inert: Callable[[State, Box], bool] = _never
    world: Any = None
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
    def __init__(self, subject: Subject, entry: Box) -> None:
        self.subject, self.cards, self._entry = subject, subject.reading.cards, entry

    def start(self, mode: Mode, budget: Budget) -> State:
        state = State(Search(mode, budget, self.subject.is_inert, self.subject.world))
        is_order = self.subject.reading.gives == "order"
        opened = Enter(state.function(_OPENED_TRIAL), [self._entry])
        state.start(Enter(self._entry) if is_order else opened)
        return state

    def check_memory(self, end: State) -> None:
        """Hide from all later runs whatever this one leaves changed.

        Once no run leaves anything else changed, what is proved of one call holds for every call.
        """
        if any([_forget(box, data) for box, data in end.changed.items() if box.epoch < 0]):  # noqa: C419
            raise Remembers


def load(subject: Subject) -> Work[Loaded]:
    state = State(
        Search(Mode.LOAD, Budget(_LOAD_WORK), subject.is_inert, subject.world), LOAD_EPOCH
    )
    state.start(Enter(state.function(subject.program)))
    end = yield from run_blind(state)
    return Loaded(subject, merged([end])[0].result)


def _forget(box: Box, after: Any) -> bool:
    before = box.data
    if type(before) is Unknown:
        return False
    if type(after) is dict and (box.kind == "instance" or list(before) == list(after)):
        keys = {**before, **after}
        box.data = {k: _widened(before.get(k, UNSET), after.get(k, UNSET)) for k in keys}
        return any(value is not before.get(key) for key, value in box.data.items())
    if type(after) is not list or len(after) != len(before):
        box.data = Unknown(_KEPT)
        return True
    if all(_widened(old, new) is old for old, new in zip(before, after, strict=True)):
        return False
    # All of a list at once: the places that one run happens to leave alone are no safer.
    pairs = zip(before, after, strict=True)
    box.data = [Unknown(_KEPT, kind=_common_kind(old, new)) for old, new in pairs]
    return True


def _widened(old: Value, new: Value) -> Value:
    kind = _common_kind(old, new)
    if type(old) is Unknown:
        return old if old.kind is kind and not old.inert else Unknown(_KEPT, kind=kind)
    return old if plain_key(old) == plain_key(new) else Unknown(_KEPT, kind=kind)


def _common_kind(old: Value, new: Value) -> object:
    kinds = {v.kind if type(v) is Unknown else v if v is UNSET else type(v) for v in (old, new)}
    return UNSET if UNSET in kinds else int if kinds == {int} else None


def cards_of(end: State) -> list[Value]:
    if type(end.result) is not Box or type(cards := end.held(end.result)) is not list:
        raise Unsupported("the number of cards that come back depends on the draws")
    return cards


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
