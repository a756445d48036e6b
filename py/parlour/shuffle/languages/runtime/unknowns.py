"""What can be said of a hidden value, and done with it, without finding out what it is."""

from collections.abc import Callable, Sequence

from parlour.shuffle.languages.runtime.values import Foreign, Plain, Reach
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.symbols import possible
from parlour.shuffle.prover.machine.values import (
    UNSET,
    Box,
    Hidden,
    Needed,
    Random,
    Symbol,
    Unknown,
    Value,
)

SCALAR_KINDS = (int, float, bool, str)


def is_hidden(value: Value) -> bool:
    return isinstance(value, Hidden)


def is_draw(value: Value) -> bool:
    """An unopened draw is a number, whichever one it is."""
    return type(value) is Random


def is_one_of_several(value: Value) -> bool:
    return type(value) is Symbol


def is_unknown(value: Value) -> bool:
    return type(value) is Unknown


def is_card_in_hand(value: Value) -> bool:
    """Whether it is one of a selection's cards, after they were put in an unknown order."""
    return type(value) is Unknown and value.among is not None


def may_be_unset(value: Value) -> bool:
    return type(value) is Unknown and value.kind is UNSET


def cases(m: State, value: Value) -> list[Value]:
    """Each value that a card, or anything else that was shuffled, can be."""
    return possible(m, value.support) if type(value) is Symbol else [value]


def sure_kind(m: State, value: Value) -> object:
    """The type that the value has in every run, if any. Any draw counts as a float."""
    if type(value) is Symbol:
        kinds = set(map(type, cases(m, value)))
        return kinds.pop() if len(kinds) == 1 else None
    return value.kind if type(value) is Unknown else float if is_draw(value) else type(value)


def unknown(why: str, kind: type | None = None) -> Value:
    return Unknown(why, kind=kind)


def derived(m: State, values: Sequence[Value], kind: object = None) -> Value:
    """What an operation gives that cannot fail or do anything, where some values are not known."""
    causes = [value for value in values if type(value) in (Unknown, Foreign)]
    merged = (value for value in values if type(value) in (Unknown, Symbol) and value.origin)
    origin = next((value.origin for value in merged), None)
    inert = m.blind and all(type(cause) is Unknown and cause.inert for cause in causes)
    why = causes[0].why if causes else "it uses something that is made from the cards"
    return Unknown(why, origin, inert, kind)


def harmlessly(m: State, plain: Plain, kind: type | None, *values: Value) -> Value:
    """`State.apply`, for a function that can neither fail nor run the program's code."""
    for value in values:
        if type(value) is Unknown or type(value) is Foreign:
            return derived(m, values, kind)
    return m.apply(plain, *values)


def is_quiet(m: State, value: Value) -> bool:
    """Whether the language can print, test or convert the value without the program noticing."""
    if type(value) is Unknown and (value.kind in SCALAR_KINDS or m.search.world.quiet):
        return True
    return is_inert(m, value)


def is_inert(m: State, start: Value) -> bool:
    """Whether it is plain data all through: using it can neither draw nor change anything."""
    pending, met = [start], set[Box]()
    while pending:
        value = pending.pop()
        if type(value) is Symbol:
            pending += cases(m, value)
        is_lost = type(value) is Unknown and not (value.inert or value.kind in SCALAR_KINDS)
        is_code = type(value) is Foreign and value.reach is Reach.ANYTHING and value.made is None
        if is_lost or is_code:
            return False
        if type(value) is Box and value not in met:
            met.add(value)
            is_known = type(m.held(value)) is not Unknown
            if not is_known or (parts := m.search.world.parts(m, value)) is None:
                return False
            m.spend(len(m.held(value)))
            pending += parts
    return True


def or_unknown(m: State, compute: Callable[[], Value]) -> Value:
    """For a function that only reads and gives new data: in a blind run that may stay hidden."""
    try:
        return compute()
    except Needed as need:
        if m.may_ignore(need.value):
            return Unknown(need.reason, inert=True)
        raise


def is_ignored(m: State, value: Value) -> bool:
    """Whether this is a blind run, and the value is data that came of a draw."""
    return m.may_ignore(value)


def part_of_ignored(value: Unknown, is_data: bool) -> Value:
    return Unknown(value.why, inert=is_data)


def joined(m: State, *texts: Value) -> Value:
    """Texts, one after the other."""
    bases = {text.base or text for text in texts if type(text) is Symbol}
    if len(bases) > 1 or Unknown in map(type, texts):
        return derived(m, texts, str)
    m.spend(sum(len(text) for text in texts if type(text) is str))
    return m.apply(lambda *parts: "".join(parts), *texts)
