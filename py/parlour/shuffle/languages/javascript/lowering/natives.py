"""The built-ins that call no code. Each takes `this`, and then its arguments."""

import math
import re
from collections.abc import Callable
from functools import partial

from parlour.shuffle.languages.javascript.lowering import arrays, objects
from parlour.shuffle.languages.javascript.lowering.arrays import items_of, new_array
from parlour.shuffle.languages.javascript.lowering.objects import (
    FROZEN,
    ITEMS,
    PROTOTYPE,
    TYPED,
    as_array,
)
from parlour.shuffle.languages.javascript.lowering.operators import (
    BINARY,
    numeric,
    printable,
    some_text,
    text_of,
    truth,
)
from parlour.shuffle.languages.javascript.lowering.values import (
    EXACT,
    HOLE,
    UNDEFINED,
    WORD,
    BigInt,
    is_number,
    number,
    to_int32,
    to_integer,
    to_number,
    to_text,
    to_uint32,
)
from parlour.shuffle.languages.runtime import lists, numbers, piles, records
from parlour.shuffle.languages.runtime.unknowns import (
    harmlessly,
    is_card_in_hand,
    is_draw,
    is_hidden,
    is_unknown,
)
from parlour.shuffle.languages.runtime.values import Foreign, Operation, kind_of, refuse, seen, stop
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import DONE, Box, Value


def _pure(function: Callable[..., Value], count: int = 1) -> Operation:
    def native(m: State, _: Value, *arguments: Value) -> Value:
        return m.apply(function, *(*arguments, *[UNDEFINED] * count)[:count])

    return native


def _rounding(name: str, function: Callable[[float], int]) -> Operation:
    def plain(value: Value) -> Value:
        amount = to_number(value)
        return number(function(amount)) if math.isfinite(amount) else amount

    return lambda m, _, value=UNDEFINED, *__: numbers.rounded(m, name, value, plain)


def _half_up(amount: float) -> int:
    return math.floor(amount) + (amount - math.floor(amount) >= 0.5)


def _extreme(
    choose: Callable[..., float], start: float, m: State, _: Value, *values: Value
) -> Value:
    def plain(*values: Value) -> Value:
        amounts = [to_number(value) for value in values]
        return math.nan if any(map(math.isnan, amounts)) else choose([start, *amounts])

    found = numbers.extreme(m, choose, values) if any(map(is_draw, values)) else DONE
    return m.apply(plain, *values) if found is DONE else found


def _of_positive(function: Callable[[float], float]) -> Operation:
    def plain(value: Value) -> Value:
        amount = to_number(value)
        return number(function(amount)) if amount > 0 else stop("a root or logarithm has no value")

    return _pure(plain)


def _is_whole(value: Value, limit: float = math.inf) -> bool:
    return is_number(seen(value)) and abs(value) < limit and value == int(value)


def _parse_int(value: Value, base: Value) -> Value:
    if base not in (UNDEFINED, 10) or (text := to_text(value).strip(" "))[:2].lower() == "0x":
        stop("parseInt is modelled in base 10 only")
    digits = re.match(r"[+-]?[0-9]{1,15}(?![0-9])", text)
    if digits or text[:1].isalpha():
        return int(digits[0]) if digits else math.nan
    stop("parseInt is given unusual text")


def _to_bigint(value: Value) -> BigInt:
    if type(value) is BigInt:
        return value
    return BigInt(int(value)) if _is_whole(value) else stop("BigInt is given no whole number")


def _as_number(m: State, _: Value, value: Value = 0, *__: Value) -> Value:
    if is_draw(value):
        return value
    return m.apply(lambda v: number(v.value) if type(v) is BigInt else to_number(v), value)


def whole_number(m: State, value: Value) -> int:
    value = m.known(value)
    return int(value) if _is_whole(value, EXACT) else stop("a whole number is needed")


def length_of(m: State, value: Value) -> int:
    length = whole_number(m, value)
    m.spend(length if length >= 0 else stop("a length is negative"))
    return length


def _array(m: State, _: Value, *items: Value) -> Box:
    if len(items) == 1 and is_number(seen(m.known(items[0]))):
        return new_array(m, [HOLE] * length_of(m, items[0]))
    return new_array(m, list(items))


def _typed(kind: str, m: State, _: Value, source: Value = 0, *more: Value) -> Box:
    if more:
        stop(f"{kind} is modelled for a length or an array only")
    if is_number(source := m.known(source)):
        return m.new("typed", [0] * length_of(m, source), kind)
    items = [objects.wrapped(m, kind, objects.filled(m, item)) for item in items_of(m, source)]
    return m.new("typed", items, kind)


def _typed_slice(m: State, this: Value, *span: Value) -> Box:
    if (this := m.known(this)).kind != "typed":
        stop("a typed array's method is used on something else")
    return m.new("typed", m.read(arrays.sliced(m, this, *span)), this.meta)


def _collection(m: State, _: Value, kind: str) -> Box:
    parts = ("keys", "values") if kind == "Map" else ("keys",)
    return m.new(kind, {part: new_array(m, []) for part in parts})


def _part(m: State, _: Value, collection: Value, kind: str, name: str) -> Value:
    if type(collection := m.known(collection)) is not Box or collection.kind != kind:
        stop(f"a {kind}'s method is used on something else")
    return m.read(collection)[name]


def _create(m: State, _: Value, prototype: Value = UNDEFINED, *more: Value) -> Box:
    if more or type(m.known(prototype)) is not Box:
        stop("Object.create is modelled for an object of the code's own only")
    return m.new("object", {PROTOTYPE: prototype})


def _keys(m: State, _: Value, target: Value = None, *__: Value) -> Box:
    if type(target) is Foreign:
        stop(target.why)
    return new_array(m, objects.own_keys(m, target))


def _freeze(m: State, _: Value, target: Value = UNDEFINED, *__: Value) -> Value:
    """An array is only frozen where it is made: see `_special_call`."""
    if type(target := m.known(target)) is Box:
        if ITEMS in next(objects.lineage(m, target)):
            refuse("a frozen subclass of Array")
        m.write(target)[FROZEN] = True
    return target


def _is_copied(m: State, met: set[Box], value: Value) -> bool:
    """The data must be so plain that JSON and structuredClone agree on it."""
    if value is None or type(value) in (int, str, bool):
        return False
    has_plain_keys = kind_of(value) == "object" and all(type(key) is str for key in m.read(value))
    if value in met or not (has_plain_keys or (kind_of(value) == "array" and not value.meta)):
        stop("it copies data that is not plain")
    met.add(value)
    return True


def _clone(m: State, _: Value, value: Value = UNDEFINED, *__: Value) -> Value:
    return records.copy(m, value, partial(_is_copied, m, set()), deep=True)


def _on_text(function: Callable[..., Value], *defaults: Value) -> Operation:
    def plain(this: Value, *arguments: Value) -> Value:
        return function(to_text(this), *arguments)

    def native(m: State, this: Value, *arguments: Value) -> Value:
        return m.apply(plain, this, *(*arguments, *defaults[len(arguments) :])[: len(defaults)])

    return native


def _unit(text: str, index: Value) -> str:
    return text[at] if 0 <= (at := to_integer(index)) < len(text) else ""


def _ascii(text: str) -> str:
    return text if text.isascii() else stop("it changes the case of text that is not ASCII")


def _split(m: State, this: Value, between: Value = UNDEFINED, *more: Value) -> Box:
    text, between = to_text(m.known(this)), m.known(between)
    if more or type(between) is not str:
        stop("split is modelled for a plain separator only")
    return new_array(m, text.split(between) if between else list(text))


def _text_slice(m: State, this: Value, start: Value = 0, end: Value = UNDEFINED, *_: Value) -> str:
    text = to_text(m.known(this))
    return text[arrays.place(m, start, len(text), 0) : arrays.place(m, end, len(text), len(text))]


def _number_text(m: State, this: Value, *base: Value) -> Value:
    return some_text() if base else text_of(m, this)


def _print(m: State, _: Value, *values: Value) -> Value:
    """A console reads an object's own getters, and calls nothing else of it."""
    for value in values:
        data = m.held(value) if type(value) is Box and value.kind == "object" else ()
        if type(data) is dict and any(type(key) is tuple for key in data):
            printable(m, value)
    return UNDEFINED


def _json(
    m: State, _: Value, value: Value = UNDEFINED, replacer: Value = None, *__: Value
) -> Value:
    printable(m, value)
    is_plain = (
        type(m.known(value)) is Box and value.kind in ("array", "object") and replacer is None
    )
    return some_text() if is_plain else stop("JSON is modelled for arrays and objects only")


def _refill(m: State, _: Value, array: Value, items: Value, is_pile: bool = False) -> None:
    refill = piles.put_back if is_pile else lists.refill
    refill(m, objects.changeable(m, array), items_of(m, items))


def _pile(m: State, _: Value, pile: Value, size: int) -> Value:
    """The pile; or if loading has hidden its cards, as many blanks."""
    is_lost = is_unknown(pile) or is_unknown(m.held(as_array(m, pile)))
    if is_lost or any(map(is_hidden, items := items_of(m, pile))):
        pile = new_array(m, []) if is_unknown(pile) else pile
        blanks = [piles.blank_card(m) for _ in range(size if is_lost else len(items))]
        lists.refill(m, as_array(m, pile), blanks)
    return pile


def _is_gap(m: State, _: Value, item: Value) -> Value:
    """A card that foreign code made is taken to be something."""
    if is_draw(item) or is_card_in_hand(item) or type(item) is Foreign:
        return False
    return harmlessly(m, lambda plain: plain is UNDEFINED, bool, item)


def _define_property(m: State, _: Value, target: Value, key: Value, *__: Value) -> Value:
    return target if key == "__esModule" else refuse("Object.defineProperty")


def _iterating(gives: str) -> Operation:
    return lambda m, this, *_: arrays.iterator(m, this, gives)


_CONSOLE = ["log", "info", "warn", "error", "debug", "table", "dir", "time", "timeEnd", "assert"]

NATIVES: dict[str, Operation] = {
    "Math.floor": _rounding("floor", math.floor),
    "Math.ceil": _rounding("ceil", math.ceil),
    "Math.trunc": _rounding("trunc", math.trunc),
    "Math.round": _rounding("round", _half_up),
    "Math.abs": lambda m, _, value=UNDEFINED, *__: numbers.absolute(
        m, value, lambda v: abs(to_number(v))
    ),
    "Math.min": partial(_extreme, min, math.inf),
    "Math.max": partial(_extreme, max, -math.inf),
    "Math.pow": lambda m, _, a=UNDEFINED, b=UNDEFINED, *__: BINARY["**"](
        m, numeric(m, a), numeric(m, b)
    ),
    "Math.imul": _pure(lambda a, b: to_int32(to_uint32(a) * to_uint32(b) % WORD), 2),
    "Math.clz32": _pure(lambda value: 32 - to_uint32(value).bit_length()),
    "Math.sqrt": _of_positive(math.sqrt),
    "Math.log2": _of_positive(math.log2),
    "Number": _as_number,
    "Number.isInteger": _pure(_is_whole),
    "Number.isSafeInteger": _pure(partial(_is_whole, limit=EXACT)),
    "Number.isFinite": _pure(lambda value: is_number(seen(value)) and math.isfinite(value)),
    "Number.prototype.toString": _number_text,
    "isNaN": _pure(lambda value: math.isnan(to_number(value))),
    "parseInt": _pure(_parse_int, 2),
    "BigInt": _pure(_to_bigint),
    "Boolean": lambda m, _, value=False, *__: truth(m, value),
    "String": lambda m, _, value="", *__: text_of(m, value),
    "String.prototype.charAt": _on_text(_unit, 0),
    "String.prototype.charCodeAt": _on_text(
        lambda text, at: ord(unit) if (unit := _unit(text, at)) else math.nan, 0
    ),
    "String.prototype.toUpperCase": _on_text(lambda text: _ascii(text).upper()),
    "String.prototype.toLowerCase": _on_text(lambda text: _ascii(text).lower()),
    "String.prototype.includes": _on_text(
        lambda text, part, at: to_text(part) in text[max(to_integer(at), 0) :], UNDEFINED, 0
    ),
    "String.prototype.toString": _on_text(str),
    "String.prototype.split": _split,
    "String.prototype.slice": _text_slice,
    "Array": _array,
    "super Array": lambda m, this, *items: records.put(m, this, ITEMS, _array(m, this, *items)),
    "new Array": _array,
    "Array.of": lambda m, _, *items: new_array(m, list(items)),
    "Array.isArray": lambda m, _, value=UNDEFINED, *__: arrays.is_array(m, value),
    "Array.prototype.push": arrays.push,
    "Array.prototype.unshift": arrays.unshift,
    "Array.prototype.pop": lambda m, this, *_: arrays.taken(m, this, -1),
    "Array.prototype.shift": lambda m, this, *_: arrays.taken(m, this, 0),
    "Array.prototype.splice": arrays.splice,
    "Array.prototype.slice": arrays.sliced,
    "Array.prototype.concat": arrays.concat,
    "Array.prototype.reverse": arrays.reverse,
    "Array.prototype.fill": arrays.fill,
    "Array.prototype.indexOf": arrays.index_in,
    "Array.prototype.includes": arrays.includes,
    "Array.prototype.join": arrays.join,
    "Typed.prototype.slice": _typed_slice,
    **{
        f"{family}.prototype.{gives}": _iterating(gives)
        for family in ("Array", "Set", "Map")
        for gives in ("keys", "values", "entries")
    },
    **{
        f"new {kind}": partial(_typed, kind)
        for kind in (*TYPED, "Float64Array")
        if kind != "Buffer"
    },
    "Object.create": _create,
    "Object.defineProperty": _define_property,
    "Object.freeze": _freeze,
    "Object.keys": _keys,
    "Object.prototype.hasOwnProperty": lambda m, this, key=UNDEFINED, *_: objects.has_member(
        m, key, this, own=True
    ),
    "structuredClone": _clone,
    "JSON.stringify": _json,
    **{f"console.{name}": _print for name in _CONSOLE},
    "$sortByChance": arrays.sort_by_chance,
    "$collection": _collection,
    "$part": _part,
    "$isIterable": lambda m, _, value: kind_of(as_array(m, m.known(value))) != "object",
    "$define": lambda m, _, *parts: objects.define(m, *parts),
    "$refill": _refill,
    "$pile": _pile,
    "$isGap": _is_gap,
    "$stop": lambda _m, _, reason: stop(reason),
}
