"""The built-ins that call no code. Each takes `this`, and then its arguments."""

import math
import re
from collections.abc import Callable
from functools import partial

from parlour.shuffle.languages.javascript.lowering import arrays, objects
from parlour.shuffle.languages.javascript.lowering.arrays import items_of, new_array
from parlour.shuffle.languages.javascript.lowering.objects import FROZEN, PROTOTYPE, TYPED
from parlour.shuffle.languages.javascript.lowering.operators import (
    BINARY,
    Operation,
    numeric,
    text_or_opaque,
    truth,
)
from parlour.shuffle.languages.javascript.lowering.printing import printable
from parlour.shuffle.languages.javascript.lowering.values import (
    EXACT,
    HOLE,
    OBJECT_TEXT,
    UNDEFINED,
    WORD,
    BigInt,
    is_number,
    number,
    seen,
    stop,
    to_int32,
    to_integer,
    to_number,
    to_text,
    to_uint32,
)
from parlour.shuffle.prover.machine import numbers
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import CLOCK, Box, Random, Value

_MILLISECONDS = 2**42  # the clock's readings until the year 2109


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


def _extreme(choose: Callable[..., float], start: float, *values: Value) -> Value:
    amounts = [to_number(value) for value in values]
    return math.nan if any(map(math.isnan, amounts)) else choose([start, *amounts])


def _of_positive(function: Callable[[float], float]) -> Operation:
    def plain(value: Value) -> Value:
        amount = to_number(value)
        return number(function(amount)) if amount > 0 else stop("a root or logarithm has no value")

    return _pure(plain)


def _inexact(_: Value) -> Value:
    stop("engines round this function differently")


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
    if type(value) is Random:
        return value
    return m.apply(lambda v: number(v.value) if type(v) is BigInt else to_number(v), value)


def _whole(m: State, value: Value) -> int:
    value = m.known(value)
    return int(value) if _is_whole(value, EXACT) else stop("a whole number is needed")


def _between(m: State, low: int, high: int, source: str, most: int = EXACT) -> Value:
    if not 0 < high - low + 1 < most:
        stop(f"{source} is given a range that is empty or too wide")
    return BINARY["+"](m, m.draw(high - low + 1, source), low)


def _rand(m: State, _: Value, low: Value = UNDEFINED, high: Value = UNDEFINED, *__: Value) -> Value:
    return _between(m, _whole(m, low), _whole(m, high), "rand")


def _random_int(m: State, _: Value, *bounds: Value) -> Value:
    if len(bounds) not in (1, 2):
        stop("randomInt is given a callback, or nothing")
    low, high = (_whole(m, bound) for bound in (0, *bounds)[-2:])
    return _between(m, low, high - 1, "crypto.randomInt", 2**48)


def _random_values(m: State, _: Value, array: Value = UNDEFINED, *more: Value) -> Box:
    box = objects.changeable(m, array)
    if box.meta not in TYPED or TYPED[box.meta][0] or more:
        stop("random values are modelled for a whole array of unsigned numbers only")
    count = TYPED[box.meta][1]
    m.replace(box, [m.draw(count, "crypto.getRandomValues") for _ in items_of(m, box)])
    return box


def _length(m: State, value: Value) -> int:
    length = _whole(m, value)
    m.spend(length if length >= 0 else stop("a length is negative"))
    return length


def _random_bytes(m: State, _: Value, size: Value = UNDEFINED, *more: Value) -> Box:
    if more:
        stop("randomBytes is given a callback")
    draws = [m.draw(256, "crypto.randomBytes") for _ in range(_length(m, size))]
    return m.new("typed", draws, "Buffer")


def _array(m: State, _: Value, *items: Value) -> Box:
    if len(items) == 1 and is_number(seen(m.known(items[0]))):
        return new_array(m, [HOLE] * _length(m, items[0]))
    return new_array(m, list(items))


def _typed(kind: str, m: State, _: Value, source: Value = 0, *more: Value) -> Box:
    if more:
        stop(f"{kind} is modelled for a length or an array only")
    if is_number(source := m.known(source)):
        return m.new("typed", [0] * _length(m, source), kind)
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


def _freeze(m: State, _: Value, target: Value = UNDEFINED, *__: Value) -> Value:
    next(objects.lineage(m, target))
    m.write(m.known(target))[FROZEN] = True
    return target


def _copy(m: State, _: Value, value: Value = UNDEFINED, *__: Value, met: set[Box]) -> Value:
    """A deep copy of data so plain that JSON and structuredClone agree on it."""
    if type(value := m.known(value)) is not Box:
        is_plain = value is None or type(value) in (int, str, bool)
        return value if is_plain else stop("it copies data that is not plain")
    data = m.read(value)
    m.spend(16 * len(data))
    plain_keys = value.kind == "object" and all(type(key) is str for key in data)
    if value in met or len(met) > 5000 or not (value.kind == "array" or plain_keys):
        stop("it copies data that is not plain")
    met.add(value)
    if value.kind == "array":
        return new_array(m, [_copy(m, _, item, met=met) for item in data])
    return m.new("object", {key: _copy(m, _, item, met=met) for key, item in data.items()})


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
    return stop("a number is written in another base") if base else m.apply(to_text, this)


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
    return OBJECT_TEXT if is_plain else stop("JSON is modelled for arrays and objects only")


def _refill(m: State, _: Value, array: Value, items: Value) -> None:
    m.replace(objects.changeable(m, array), items_of(m, items).copy())


def _iterating(gives: str) -> Operation:
    return lambda m, this, *_: arrays.iterator(m, this, gives)


_CONSOLE = ["log", "info", "warn", "error", "debug", "table", "dir", "time", "timeEnd", "assert"]

NATIVES: dict[str, Operation] = {
    "rand": _rand,
    "Math.random": lambda m, *_: m.draw(None, "Math.random"),
    "crypto.getRandomValues": _random_values,
    "node:crypto.randomFillSync": _random_values,
    "node:crypto.randomInt": _random_int,
    "node:crypto.randomBytes": _random_bytes,
    "Date.now": lambda m, *_: m.draw(_MILLISECONDS, CLOCK),
    "$seed": lambda m, _: m.draw(WORD, "seed"),
    "$random": lambda m, _, source: m.draw(None, source),
    "Math.floor": _rounding("floor", math.floor),
    "Math.ceil": _rounding("ceil", math.ceil),
    "Math.trunc": _rounding("trunc", math.trunc),
    "Math.round": _rounding("round", _half_up),
    "Math.abs": _pure(lambda value: abs(to_number(value))),
    "Math.min": lambda m, _, *values: m.apply(partial(_extreme, min, math.inf), *values),
    "Math.max": lambda m, _, *values: m.apply(partial(_extreme, max, -math.inf), *values),
    "Math.pow": lambda m, _, a=UNDEFINED, b=UNDEFINED, *__: BINARY["**"](
        m, numeric(m, a), numeric(m, b)
    ),
    "Math.imul": _pure(lambda a, b: to_int32(to_uint32(a) * to_uint32(b) % WORD), 2),
    "Math.clz32": _pure(lambda value: 32 - to_uint32(value).bit_length()),
    "Math.sqrt": _of_positive(math.sqrt),
    "Math.log2": _of_positive(math.log2),
    **{f"Math.{name}": _pure(_inexact) for name in ("sin", "cos", "tan", "exp", "log")},
    "Number": _as_number,
    "Number.isInteger": _pure(_is_whole),
    "Number.isSafeInteger": _pure(partial(_is_whole, limit=EXACT)),
    "Number.isFinite": _pure(lambda value: is_number(seen(value)) and math.isfinite(value)),
    "Number.prototype.toString": _number_text,
    "isNaN": _pure(lambda value: math.isnan(to_number(value))),
    "parseInt": _pure(_parse_int, 2),
    "BigInt": _pure(_to_bigint),
    "Boolean": lambda m, _, value=False, *__: truth(m, value),
    "String": lambda m, _, value="", *__: m.apply(text_or_opaque, printable(m, value)),
    "String.prototype.charAt": _on_text(_unit, 0),
    "String.prototype.charCodeAt": _on_text(
        lambda text, at: ord(unit) if (unit := _unit(text, at)) else math.nan, 0
    ),
    "String.prototype.toUpperCase": _on_text(lambda text: _ascii(text).upper()),
    "String.prototype.toLowerCase": _on_text(lambda text: _ascii(text).lower()),
    "String.prototype.split": _split,
    "String.prototype.slice": _text_slice,
    "Array": _array,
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
    "Object.freeze": _freeze,
    "Object.keys": lambda m, _, target=None, *__: new_array(m, objects.own_keys(m, target)),
    "Object.prototype.hasOwnProperty": lambda m, this, key=UNDEFINED, *_: objects.has_member(
        m, key, this, own=True
    ),
    "structuredClone": lambda m, *arguments: _copy(m, *arguments, met=set()),
    "JSON.stringify": _json,
    **{f"console.{name}": _print for name in _CONSOLE},
    "$sortByChance": arrays.sort_by_chance,
    "$collection": _collection,
    "$part": _part,
    "$isIterable": lambda m, _, value: (
        type(box := m.known(value)) is not Box or box.kind != "object"
    ),
    "$define": lambda m, _, *parts: objects.define(m, *parts),
    "$refill": _refill,
    "$stop": lambda _m, _, reason: stop(reason),
}
