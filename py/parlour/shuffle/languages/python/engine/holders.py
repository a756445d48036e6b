"""Stand-ins for an object that holds the deck, such as the `self` of a method pasted alone."""

import ast
from collections import Counter
from typing import TypeAlias

from parlour.shuffle.languages.python.engine.functions import Function, Functions
from parlour.shuffle.languages.python.engine.signatures import Parameter, role_of

Fields: TypeAlias = dict[str, str]  # each attribute's or key's value, as an expression

_VALUES = {"rng": "rng", "seed": "seed", "size": "len(deck)", "packs": "1"}
_MOST_PILES = 3


class Holder:
    """What a function wants of one parameter: attributes, or keys if it is a dictionary."""

    def __init__(self, function: Function, parameter: str, functions: Functions) -> None:
        self._uses: Counter[str] = Counter()
        self._counters: set[str] = set()
        self.methods: list[str] = []  # the other functions that it calls on the object
        self.is_dictionary = False
        self._functions, self._owner = functions, function.owner
        self._read(function, parameter)

    def __bool__(self) -> bool:
        return bool(self._uses)

    def fillings(self, *, with_deck: bool = True) -> list[Fields]:
        """Values for all that can be filled, with each likely field in turn as the deck."""
        roles = {
            name: role_of(Parameter(name.rpartition("__")[2].strip("_"))) for name in self._uses
        }
        fixed = {name: _VALUES[role] for name, role in roles.items() if role and role != "deck"}
        fixed |= dict.fromkeys(self._counters, "0")
        others = [name for name, _ in self._uses.most_common() if name not in fixed]
        others.sort(key=lambda name: (roles[name] != "deck", "discard" in name))
        empty = {name: "[]" for name in others if roles[name] == "deck" or "discard" in name}
        if not (with_deck and others):
            return [fixed]
        return [empty | {pile: "deck"} | fixed for pile in others[:_MOST_PILES]]

    def _read(self, function: Function, parameter: str) -> None:
        siblings = {f.name: f for f in self._functions.all if f.owner == self._owner and f.code}
        root = function.code and self._functions.node(function.code)
        for node in ast.walk(root) if root else ():
            match node:
                case ast.AugAssign(ast.Attribute(ast.Name(owner), name), _, ast.Constant(int())):
                    if owner == parameter:
                        self._counters.add(self._mangled(name))
                case ast.Attribute(ast.Name(owner), name, ast.Load()) if owner == parameter:
                    if name not in siblings:
                        self._uses[self._mangled(name)] += 1
                    elif name not in self.methods:
                        self.methods.append(name)
                        self._read(siblings[name], "self")
                case ast.Subscript(ast.Name(owner), ast.Constant(str(key)), ast.Load()):
                    if owner == parameter:
                        self._uses[key] += 1
                        self.is_dictionary = True
        if parameter not in ("self", "cls"):
            for name in dir(list):
                self._uses.pop(name, None)

    def _mangled(self, name: str) -> str:
        is_private = self._owner and name.startswith("__") and not name.endswith("__")
        return f"_{self._owner}{name}" if is_private else name
