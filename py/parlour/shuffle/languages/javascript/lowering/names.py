"""Which names of the language are modelled. Any other stops the proof when it is used."""

import math
import pkgutil
import re
from functools import cache

from parlour.shuffle.languages.javascript.lowering.values import (
    EXACT,
    NAMESPACES,
    Builtin,
    Opaque,
    to_text,
)
from parlour.shuffle.prover.machine.values import Value

_CONSTANTS: dict[str, Value] = {
    "NaN": math.nan,
    "Infinity": math.inf,
    "Math.PI": math.pi,
    "Number.MAX_SAFE_INTEGER": EXACT - 1,
    "Number.EPSILON": 2**-52,
}
_ALIASES = {
    "window": "globalThis",
    "self": "globalThis",
    "global": "globalThis",
    "Number.parseInt": "parseInt",
    "node:crypto.webcrypto": "crypto",
    "node:crypto.getRandomValues": "crypto.getRandomValues",
    "node:crypto.default": "node:crypto",
    "lodash.default": "lodash",
    "underscore.default": "underscore",
}
_CONSTRUCTORS = ("Object", "Date", "lodash", "underscore", "require")
_ANY_LIST = [
    "length",
    "at",
    "forEach",
    "indexOf",
    "includes",
    "join",
    "reduce",
    "reverse",
    "fill",
    "entries",
    "keys",
    "values",
]
MODULES = {
    "crypto": "node:crypto",
    "node:crypto": "node:crypto",
    "lodash": "lodash",
    "lodash-es": "lodash",
    "lodash/shuffle": "lodash.shuffle",
    "lodash/shuffle.js": "lodash.shuffle",
    "lodash.shuffle": "lodash.shuffle",
    "underscore": "underscore",
    "d3": "d3",
    "d3-array": "d3",
}


@cache
def library_source() -> str:
    """The built-ins that are written in JavaScript."""
    return (pkgutil.get_data(__package__, "library.js") or b"").decode()


@cache
def _modelled() -> frozenset[str]:
    from parlour.shuffle.languages.javascript.lowering.natives import (
        NATIVES,  # they use properties too
    )

    written = re.findall(r'^  "?([\w$.: ]+)"?\(', library_source(), re.MULTILINE)
    names = {*NATIVES, *written, *NAMESPACES, *_CONSTRUCTORS}
    return frozenset(name.removeprefix("new ") for name in names)


def builtin(name: str) -> Value:
    """The global of that name, or its member, as in "Math.floor"."""
    name = _ALIASES.get(name, name)
    if name in _CONSTANTS:
        return _CONSTANTS[name]
    return Builtin(name) if name in _modelled() else Opaque(f"{name} is not modelled")


def builtin_member(owner: Builtin, key: str) -> Value:
    if not key.isidentifier() or (owner.name == "globalThis" and key in ("rand", "require")):
        return Opaque(f"{owner.name}.{key} is not modelled")
    if owner.name == "globalThis":
        return builtin(key)
    if key in ("call", "apply", "bind") and owner.name not in NAMESPACES:
        return method("Function", key)
    if owner.name.partition(".")[0] in ("lodash", "underscore", "d3"):
        found = builtin(f"{owner.name}.{key}")
        return Opaque(found.reason, imported=True) if type(found) is Opaque else found
    return builtin(f"{owner.name}.{key}")


def method(family: str, key: Value) -> Value:
    """What every array, string or other member of a family has under this key."""
    name = to_text(key)
    if family in ("Typed", "Buffer") and name in _ANY_LIST:
        family = "Array"
    return builtin(f"{family}.prototype.{name}")
