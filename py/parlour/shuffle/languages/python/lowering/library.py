"""The parts of the standard library that are pure functions of plain data: they are just called."""

import math
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from parlour.shuffle.languages.python.lowering.calls import run
from parlour.shuffle.languages.python.lowering.classes import Module
from parlour.shuffle.languages.python.lowering.containers import copied
from parlour.shuffle.languages.python.lowering.operators import binary
from parlour.shuffle.languages.python.lowering.values import (
    CONSTANTS,
    PLAIN,
    SEQUENCES,
    Builtin,
    exported,
    hook,
    imported,
    items,
    kind_of,
    native,
    on_host,
    or_unknown,
    refuse,
)
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.symbols import possible
from parlour.shuffle.prover.machine.values import UNSET, Box, Random, Symbol, Value

_TEXT_METHODS = """
    capitalize count endswith find index isalpha isdigit lower lstrip partition replace rstrip
    split splitlines startswith strip title upper __getitem__
"""
_PURE = {
    "builtins": "bin chr float hex ord",
    "math": "cos exp fabs fmod gcd isqrt lcm ldexp log log10 log2 modf pow prod sin sqrt tan",
    "binascii": "crc32 hexlify",
    "bisect": "bisect bisect_left bisect_right",
    "hmac": "digest",
    "struct": "unpack unpack_from",
    "zlib": "adler32 crc32",
    "str": f"{_TEXT_METHODS} encode",
    "bytes": "count decode fromhex hex join",
    "int": "bit_count bit_length",
    "float": "is_integer",
}
# Their results are as long as their whole arguments are large.
_SIZED = {"math": "comb factorial perm", "str": "center ljust rjust zfill", "bytes": "ljust rjust"}
_HASHES = (
    "blake2b blake2s md5 sha1 sha224 sha256 sha384 sha3_256 sha3_512 sha512 shake_128 shake_256"
)
_MODULES = """
    abc binascii bisect collections copy dataclasses datetime enum functools hashlib heapq hmac
    itertools math numpy numpy.random operator os pprint random secrets struct time types typing
    zlib
"""
_OPERATORS = {"add": "+", "sub": "-", "mul": "*", "xor": "^", "mod": "%"}

MODULES = {name: Module(name) for name in _MODULES.split()}
CONSTANTS.update({f"math.{name}": getattr(math, name) for name in ("e", "inf", "pi", "tau")})
CONSTANTS.update({"numpy.random": MODULES["numpy.random"], "typing.TYPE_CHECKING": False})
CONSTANTS["sys.maxsize"] = __import__("sys").maxsize


def on_copies(function: Callable[..., Any], m: State, /, *values: Value, **named: Value) -> Value:
    def real(*values: Value) -> Value:
        keywords = {name: exported(m, value) for name, value in named.items()}
        return imported(m, on_host(function, *(exported(m, v) for v in values), **keywords))

    return or_unknown(m, lambda: m.apply(real, *values))


def _real(home: str, name: str) -> Any:
    """Looked up when it is called, so that a proof imports only what the shuffle does."""
    is_type = home in ("str", "bytes", "int", "float")
    return getattr(
        getattr(import_module("builtins"), home) if is_type else import_module(home), name
    )


def _pure(home: str, name: str, m: State, /, *values: Value, **named: Value) -> Value:
    return on_copies(_real(home, name), m, *values, **named)


def _sized(home: str, name: str, m: State, /, *values: Value) -> Value:
    def bounded(*real: Any) -> Any:
        m.spend(8 * max((value for value in real if type(value) is int), default=0))
        return _real(home, name)(*real)

    return on_copies(bounded, m, *values)


for _table, _meaning in ((_PURE, _pure), (_SIZED, _sized)):
    for _home, _names in _table.items():
        for _name in _names.split():
            native(f"{_home}.{_name}".removeprefix("builtins."))(partial(_meaning, _home, _name))
for _name, _sign in _OPERATORS.items():
    native(f"operator.{_name}")(partial(lambda sign, m, a, b: binary(m, sign, a, b), _sign))


@native("int.to_bytes", "Random.to_bytes")
def _to_bytes(
    m: State, value: Value, length: Value = 1, byteorder: Value = "big", **named: Value
) -> Value:
    m.spend(m.known(length))
    return on_copies(int.to_bytes, m, value, length, byteorder, **named)


@native("struct.pack")
def _pack(m: State, layout: Value, *values: Value) -> Value:
    m.spend(_real("struct", "calcsize")(m.known(layout)))
    return _pure("struct", "pack", m, layout, *values)


@native("int.from_bytes")
def _from_bytes(m: State, data: Value, byteorder: Value = "big", **named: Value) -> Value:
    is_drawn = type(data) is Box and data.kind == "bytes" and data.meta is None
    if not is_drawn or any(named.values()) or byteorder not in ("big", "little"):
        return on_copies(int.from_bytes, m, data, byteorder, **named)
    return run(m, "_number", m.new("list", m.read(data)[:: 1 if byteorder == "big" else -1]))


@native("ord")
def _ord(m: State, value: Value) -> Value:
    is_drawn = type(value) is Box and value.kind == "bytes" and len(items(m, value)) == 1
    return m.read(value)[0] if is_drawn else on_copies(ord, m, value)


@native("hashlib.new")
def _new_hash(m: State, name: Value, data: Value = b"", **options: Value) -> Value:
    settings = tuple((key, exported(m, value)) for key, value in options.items())
    return m.new("hash", [data], (m.known(name), settings))


for _name in _HASHES.split():
    native(f"hashlib.{_name}")(
        partial(lambda name, m, *data, **k: _new_hash(m, name, *data, **k), _name)
    )


@native("hmac.new")
def _new_hmac(m: State, key: Value, msg: Value = b"", digestmod: Value = None) -> Value:
    name = digestmod.name.removeprefix("hashlib.") if type(digestmod) is Builtin else digestmod
    return m.new("hash", [key, msg], (m.known(name), None))


native("hash.update")(lambda m, box, data: m.write(box).append(data))
native("hash.copy")(copied)


def _digest(method: str, m: State, box: Box, *length: Value) -> Value:
    name, settings = box.meta

    def digest(parts: list[bytes], *length: int) -> Any:
        m.spend(sum(length) + 400)
        if settings is None:
            return getattr(_real("hmac", "new")(parts[0], b"".join(parts[1:]), name), method)()
        made = _real("hashlib", "new")(name, b"".join(parts), **dict(settings))
        return getattr(made, method)(*length)

    return on_copies(digest, m, m.new("list", list(m.read(box))), *length)


native("hash.digest")(partial(_digest, "digest"))
native("hash.hexdigest")(partial(_digest, "hexdigest"))


@native("copy.copy")
def _copy(m: State, value: Value) -> Value:
    if type(value) is Symbol and all(_is_fixed(m, v) for v in possible(m, value.support)):
        return value
    if type(value) is Random or _is_fixed(m, value := m.known(value)):
        return value
    hooks = ("__copy__", "__deepcopy__", "__reduce__", "__reduce_ex__", "__getstate__", "__list__")
    if kind_of(value) not in (*SEQUENCES, "dict", "set", "instance") or any(
        hook(m, value, name) is not UNSET for name in hooks
    ):
        refuse("this copy")
    return copied(m, value)


def _is_fixed(m: State, value: Value) -> bool:
    is_own_copy = kind_of(value) in ("class", "function", "def")
    return type(value) in PLAIN or is_own_copy or hook(m, value, "__members__") is not UNSET


@native("copy.deepcopy")
def _deepcopy(m: State, value: Value) -> Value:
    copies: dict[Box, Box] = {}

    def deep(part: Value) -> Value:
        if type(part) is Box and part in copies:
            return copies[part]
        if (copy := _copy(m, part)) is part or type(copy) is not Box:
            return copy
        copies[part], data = copy, m.write(copy)
        for key in list(data) if isinstance(data, dict) else range(len(data)):
            data[key] = refuse("this copy") if type(key) is Box else deep(data[key])
        return copy

    return deep(value)


@native("numpy.array", "numpy.asarray")
def array(m: State, value: Value) -> Box:
    parts = list(items(m, value))
    values = [v for p in parts for v in (possible(m, p.support) if type(p) is Symbol else [p])]
    if kind_of(value) == "array" or {*map(type, values)} not in ({int}, {Random}):
        refuse("an array of anything but numbers")
    return m.new("array", parts)


native("numpy.arange")(lambda m, *ends: array(m, on_copies(range, m, *ends)))
