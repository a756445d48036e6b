"""Records: boxes of any kind that hold values by name, such as objects and dictionaries."""

from collections.abc import Callable

from parlour.shuffle.languages.runtime.unknowns import cases, may_be_unset
from parlour.shuffle.languages.runtime.values import kind_of, refuse
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import (
    DEPENDS,
    UNSET,
    Box,
    Hidden,
    Random,
    Symbol,
    Unknown,
    Value,
)

_MOST_COPIES = 5000


def owners(m: State, owner: Value) -> list[Value]:
    """Each record that the value can be. The language checks that all take the change."""
    return cases(m, owner) if type(owner) is Symbol else [m.known(owner)]


def put(m: State, owner: Value, name: object, value: Value) -> None:
    """Set a field of whichever card this is. Where that makes a difference, it is not known."""
    records = owners(m, owner)
    if len(records) == 1:
        m.write(records[0])[name] = value
        return
    if any(kind_of(record) == "dict" and name not in m.read(record) for record in records):
        m.known(owner)  # which keys a dictionary has is always known
    m.spend(16 * len(records))
    for record in records:
        old = m.read(record).get(name, UNSET)
        if type(old) is not type(value) or isinstance(old, Hidden) or old != value:
            kind = UNSET if old is UNSET or may_be_unset(old) else None
            m.write(record)[name] = Unknown(DEPENDS, owner.origin, kind=kind)


def copy(m: State, value: Value, is_copied: Callable[[Value], bool], deep: bool = False) -> Value:
    """`is_copied` is false for a plain value that is its own copy, and refuses what it must."""
    copies: dict[Box, Box] = {}

    def copied(part: Value) -> Value:
        is_kept = type(part) is Symbol and not any(map(is_copied, cases(m, part)))
        if is_kept or type(part) is Random or not is_copied(part := m.known(part)):
            return part
        if part not in copies:
            data = m.read(part).copy()
            m.spend(16 * len(data) if deep else len(data))
            copies[part] = m.new(part.kind, data, part.meta)
            for key in (list(data) if type(data) is dict else range(len(data))) if deep else ():
                is_modelled = type(key) is not Box and len(copies) < _MOST_COPIES
                data[key] = copied(data[key]) if is_modelled else refuse("this copy")
        return copies[part]

    return copied(value)
