"""The parts of the standard library that are pure functions of plain data: they are just called."""

import math
import string
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from parlour.shuffle.languages.python.lowering.calls import run
from parlour.shuffle.languages.python.lowering.classes import Module
from parlour.shuffle.languages.python.lowering.containers import shallow_copy
from parlour.shuffle.languages.python.lowering.operators import binary
from parlour.shuffle.languages.python.lowering.values import (
    PLAIN,
    SEQUENCES,
    exported,
    hook,
    imported,
    items,
    on_host,
)
from parlour.shuffle.languages.runtime import records
from parlour.shuffle.languages.runtime.unknowns import is_draw, or_unknown, sure_kind
from parlour.shuffle.languages.runtime.values import Builtin, Operation, kind_of, refuse
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import UNSET, Box, Value

_TEXT_METHODS = """
    capitalize count endswith find index isalpha isdigit lower lstrip partition replace rstrip
    split splitlines startswith strip title upper __getitem__
"""
_PURE = {
    "builtins": "bin chr hex ord",
    "math": "cos exp fabs fmod "
    "fsum isclose gcd isqrt lcm ldexp log log10 log2 modf pow prod sin sqrt tan",
    "binascii": "crc32 hexlify",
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
    itertools math numpy numpy.random operator os pprint random secrets string struct time types
    typing zlib
"""
_ALPHABETS = "ascii_letters ascii_lowercase ascii_uppercase digits hexdigits punctuation"
_OPERATORS = {"add": "+", "sub": "-", "mul": "*", "xor": "^", "mod": "%"}

MODULES = {name: Module(name) for name in _MODULES.split()}
CONSTANTS: dict[str, Value] = {
    **{f"math.{name}": getattr(math, name) for name in ("e", "inf", "pi", "tau")},
    "numpy.random": MODULES["numpy.random"],
    **{f"string.{name}": getattr(string, name) for name in _ALPHABETS.split()},
    "sys.maxsize": sys.maxsize,
    "typing.TYPE_CHECKING": False,
}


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


def _operator(sign: str, m: State, a: Value, b: Value) -> Value:
    return binary(m, sign, a, b)


def _to_bytes(
    m: State, value: Value, length: Value = 1, byteorder: Value = "big", **named: Value
) -> Value:
    m.spend(m.known(length))
    return on_copies(int.to_bytes, m, value, length, byteorder, **named)


def _pack(m: State, layout: Value, *values: Value) -> Value:
    m.spend(_real("struct", "calcsize")(m.known(layout)))
    return _pure("struct", "pack", m, layout, *values)


def _from_bytes(m: State, data: Value, byteorder: Value = "big", **named: Value) -> Value:
    is_drawn = type(data) is Box and data.kind == "bytes" and data.meta is None
    if not is_drawn or any(named.values()) or byteorder not in ("big", "little"):
        return on_copies(int.from_bytes, m, data, byteorder, **named)
    return run(m, "_number", m.new("list", m.read(data)[:: 1 if byteorder == "big" else -1]))


def _ord(m: State, value: Value) -> Value:
    is_drawn = type(value) is Box and value.kind == "bytes" and len(items(m, value)) == 1
    return m.read(value)[0] if is_drawn else on_copies(ord, m, value)


def _new_hash(name: Value, m: State, data: Value = b"", **options: Value) -> Value:
    settings = tuple((key, exported(m, value)) for key, value in options.items())
    return m.new("hash", [data], (m.known(name), settings))


def _new_hmac(m: State, key: Value, msg: Value = b"", digestmod: Value = None) -> Value:
    name = digestmod.name.removeprefix("hashlib.") if type(digestmod) is Builtin else digestmod
    return m.new("hash", [key, msg], (m.known(name), None))


def _digest(method: str, m: State, box: Box, *length: Value) -> Value:
    name, settings = box.meta

    def digest(parts: list[bytes], *length: int) -> Any:
        m.spend(sum(length) + 400)
        if settings is None:
            return getattr(_real("hmac", "new")(parts[0], b"".join(parts[1:]), name), method)()
        made = _real("hashlib", "new")(name, b"".join(parts), **dict(settings))
        return getattr(made, method)(*length)

    return on_copies(digest, m, m.new("list", list(m.read(box))), *length)


def _is_copied(m: State, value: Value) -> bool:
    is_own_copy = kind_of(value) in ("class", "function", "def") or type(value) in PLAIN
    if is_own_copy or hook(m, value, "__members__") is not UNSET:
        return False
    hooks = ("__copy__", "__deepcopy__", "__reduce__", "__reduce_ex__", "__getstate__", "__list__")
    is_data = kind_of(value) in (*SEQUENCES, "dict", "set", "instance")
    return (is_data and all(hook(m, value, name) is UNSET for name in hooks)) or refuse("this copy")


def array(m: State, value: Value) -> Box:
    parts = list(items(m, value))
    are_numbers = all(map(is_draw, parts)) or all(sure_kind(m, part) is int for part in parts)
    if kind_of(value) == "array" or not (parts and are_numbers):
        refuse("an array of anything but numbers")
    return m.new("array", parts)


NATIVES: dict[str, Operation] = {
    **{
        f"{home}.{name}".removeprefix("builtins."): partial(meaning, home, name)
        for table, meaning in ((_PURE, _pure), (_SIZED, _sized))
        for home, names in table.items()
        for name in names.split()
    },
    **{f"operator.{name}": partial(_operator, sign) for name, sign in _OPERATORS.items()},
    **{f"hashlib.{name}": partial(_new_hash, name) for name in _HASHES.split()},
    "int.to_bytes": _to_bytes,
    "Random.to_bytes": _to_bytes,
    "struct.pack": _pack,
    "int.from_bytes": _from_bytes,
    "ord": _ord,
    "hashlib.new": lambda m, name, *data, **options: _new_hash(name, m, *data, **options),
    "hmac.new": _new_hmac,
    "hash.update": lambda m, box, data: m.write(box).append(data),
    "hash.copy": shallow_copy,
    "hash.digest": partial(_digest, "digest"),
    "hash.hexdigest": partial(_digest, "hexdigest"),
    "copy.copy": lambda m, value: records.copy(m, value, partial(_is_copied, m)),
    "copy.deepcopy": lambda m, value: records.copy(m, value, partial(_is_copied, m), deep=True),
    "numpy.array": array,
    "numpy.asarray": array,
    "numpy.arange": lambda m, *ends: array(m, on_copies(range, m, *ends)),
}
