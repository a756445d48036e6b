"""Computing with a value that is hidden, without finding out what it is."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from parlour.shuffle.prover.machine.heap import Heap, Mode
from parlour.shuffle.prover.machine.values import (
    DEPENDS,
    Box,
    Enter,
    Fork,
    Hidden,
    Needed,
    Random,
    Symbol,
    Thrown,
    Unknown,
    Value,
    bits,
    plain_key,
)


def applied(m: Heap, function: Callable[..., Value], values: Sequence[Value]) -> Value:
    for value in values:
        if type(value) is Unknown:
            if all(m.may_ignore(v) if type(v) is Unknown else _is_data(m, v) for v in values):
                return Unknown(value.why, inert=True)
            raise Needed(value)
    values = [m.known(value) if _is_settled(value) else value for value in values]
    hidden = [value for value in values if type(value) is Symbol]
    if not hidden:
        return function(*values)
    base = hidden[0].base or hidden[0]
    if any((symbol.base or symbol) is not base for symbol in hidden):
        raise Needed(hidden[-1])
    atoms, results = m.search.atoms.values, {}
    m.spend(32 * base.support.bit_count())
    try:
        for atom in bits(base.support):
            results[atom] = function(
                *[atoms[atom_of(v, atom)] if type(v) is Symbol else v for v in values]
            )
    except (Thrown, Fork):
        raise Needed(base) from None  # perhaps only for a value that it never has
    return _tabled(m, base, results)


def atom_of(symbol: Symbol, atom: int) -> int:
    """What the symbol is when its base is this atom."""
    return atom if symbol.table is None else symbol.table[atom]


def support_of(values: Iterable[Value]) -> int:
    support = 0
    for value in values:
        if type(value) is Symbol:
            support |= value.support
    return support


def possible(m: Heap, support: int) -> list[Value]:
    return [m.search.atoms.values[atom] for atom in bits(support)]


def _is_settled(value: Value) -> bool:
    return type(value) is Random or (type(value) is Symbol and value.support.bit_count() == 1)


def _is_data(m: Heap, value: Value) -> bool:
    """Whether all that a pure function could take out of the value is inert."""
    if type(value) is not Box or m.is_inert(value):
        return True
    data = m.held(value)
    if value.kind in ("function", "generator") or type(data) is Unknown:
        return False
    return m.blurred([*data, *data.values()] if isinstance(data, dict) else data).inert


def _tabled(m: Heap, base: Symbol, results: dict[int, Value]) -> Value:
    if any(type(result) is Enter for result in results.values()):
        raise Needed(base)
    if len({plain_key(result) for result in results.values()}) == 1:
        return next(iter(results.values()))
    if {getattr(result, "kind", None) for result in results.values()} == {str}:
        return Unknown(DEPENDS, base.origin, kind=str)
    for result in results.values():
        if isinstance(result, Hidden) or (type(result) is Box and result.epoch == m.epoch):
            return Unknown(DEPENDS, base.origin)
    table = {atom: m.search.atoms.number(result) for atom, result in results.items()}
    if all(atom == image for atom, image in table.items()):
        return base
    symbol = Symbol(sum(1 << image for image in set(table.values())), base.origin, base, table)
    is_token = m.search.mode is Mode.TOKENS
    return m.search.tabled.setdefault((base, *table.values()), symbol) if is_token else symbol


def found(m: Heap, items: Sequence[Value], value: Value, key: Callable[[Value], Hashable]) -> int:
    m.spend(len(items))
    if type(value) is Symbol and not _is_settled(value):
        _require_distinct(m, items, value, key)
        return items.index(value) if value in items else -1
    wanted, atoms = key(m.known(value)), m.search.atoms.values
    equal = sum(1 << atom for atom in bits(support_of(items)) if key(atoms[atom]) == wanted)
    for index, item in enumerate(items):
        if type(item) is not Symbol:
            if key(m.known(item)) == wanted:
                return index
        elif item.support & equal == item.support:
            return index
        elif item.support & equal:
            raise Needed(item)
    return -1


def _require_distinct(
    m: Heap, items: Sequence[Value], value: Symbol, key: Callable[[Value], Hashable]
) -> None:
    """Different symbols are taken to be different cards. The chain checks that, at its end."""
    taken = m.search.distinct
    if value in taken and taken.issuperset(items):
        return
    rivals = {value, *(i for i in items if type(i) is Symbol and i.support & value.support)}
    keys = [key(atom) for atom in possible(m, support_of([value, *items]))]
    own = set(map(key, possible(m, value.support)))
    others = (key(m.known(item)) for item in items if type(item) is not Symbol)
    if len(set(keys)) < len(keys) or not own.isdisjoint(others):
        raise Needed(value)
    if len(rivals) > 1:
        taken |= rivals
