"""Typed values across the sandbox's boundary. What comes out of a sandbox may be anything at all.

They travel as bytes of JSON, which the page hands on unread, so that no number is changed.
"""

import json
import re
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache
from math import isfinite
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from parlour.errors import InputError

MALFORMED = "the code was stopped: it sent something other than its results"

_FRACTION = re.compile(r"0x[0-9a-f]{1,20000}/0x[1-9a-f][0-9a-f]{0,20000}")
_LONGEST_TEXT = 250_000  # above a whole source with its fix


def encoded(value: object) -> bytes:
    return json.dumps(_plain(value), separators=(",", ":")).encode()


def _plain(value: Any) -> object:
    if isinstance(value, bytes):
        return b64encode(value).decode()
    if isinstance(value, Fraction):
        return f"{value.numerator:#x}/{value.denominator:#x}"  # Python limits decimal digits
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [item if type(item) in (float, str) else _plain(item) for item in value]
    return value


def decoded(kind: Any, data: bytes) -> Any:
    """The value of this type, with every part of it checked against its annotation."""
    try:
        return _typed(kind, json.loads(data))
    except (ValueError, RecursionError):
        raise InputError(MALFORMED) from None


def _typed(kind: Any, value: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        for part in parts:
            with suppress(ValueError):
                return _typed(part, value)
    elif origin is Literal:
        if type(value) is str and value in parts:
            return value
    elif origin in (list, tuple):
        if type(value) is list:
            is_plain = parts[0] in (str, float) and all(_is_plain(parts[0], v) for v in value)
            return origin(value if is_plain else (_typed(parts[0], item) for item in value))
    elif origin is dict:
        if type(value) is dict:
            return {key: _typed(parts[1], item) for key, item in value.items()}
    elif kind in (str, float, int, bool, NoneType):
        if _is_plain(kind, value):
            return value
    elif kind is bytes:
        if type(value) is str:
            return b64decode(value, validate=True)
    elif kind is Fraction:
        if type(value) is str and _FRACTION.fullmatch(value):
            return Fraction(*(int(part, 16) for part in value.split("/")))
    elif type(value) is dict and value.keys() == _hints(kind).keys():
        return kind(**{name: _typed(part, value[name]) for name, part in _hints(kind).items()})
    raise ValueError


def _is_plain(kind: Any, value: Any) -> bool:
    if isinstance(value, str):
        return kind is str and len(value) <= _LONGEST_TEXT
    return kind is float and isfinite(value) if isinstance(value, float) else type(value) is kind


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)
