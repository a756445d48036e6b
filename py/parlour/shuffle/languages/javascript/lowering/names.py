"""Which built-in a name means. One that is not in the library is foreign."""

import re

from parlour.shuffle.languages.javascript.lowering.values import NAMESPACES, to_text
from parlour.shuffle.languages.runtime.values import Builtin, Foreign, Reach
from parlour.shuffle.languages.runtime.world import Library, library_of
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import UNSET, Value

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
_ANY_LIST = "length at forEach indexOf includes join reduce reverse fill entries keys values"
# Whatever these give is not known, but they can change nothing.
_HARMLESS = re.compile(
    r"(Math|Number|String|Date|Intl|performance|console|process\.(env|argv|stdout|stderr|hrtime))\."
    r"|(Symbol|Intl|parseFloat|isFinite|alert|(node:)?crypto\.randomUUID|(set|clear)Timeout)$"
)
_LIBRARIES = ("lodash", "underscore", "d3")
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


def builtin(library: Library, name: str) -> Value:
    """The global of that name, or its member, as in "Math.floor"."""
    name = _ALIASES.get(name, name)
    if (found := library.find(name)) is not UNSET:
        return found
    if name.partition(".")[0] in _LIBRARIES:
        return Foreign(name, Reach.ARGUMENTS)
    return Foreign(name, Reach.NOTHING if _HARMLESS.match(name) else Reach.ANYTHING)


def builtin_member(library: Library, owner: Builtin, key: str) -> Value:
    if not key.isidentifier() or (owner.name == "globalThis" and key in ("rand", "require")):
        return Foreign(f"{owner.name}.{key}")
    if key in ("call", "apply", "bind") and owner.name not in NAMESPACES:
        return builtin(library, f"Function.prototype.{key}")
    return builtin(library, key if owner.name == "globalThis" else f"{owner.name}.{key}")


def method(m: State, family: str, key: Value) -> Value:
    """What every array, string or other member of a family has under this key."""
    name = to_text(key)
    if family in ("Typed", "Buffer") and name in _ANY_LIST.split():
        family = "Array"
    return builtin(library_of(m), f"{family}.prototype.{name}")
