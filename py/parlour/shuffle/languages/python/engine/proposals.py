"""The calls that a function's signature and body suggest. Nothing is run here."""

import ast
from collections.abc import Iterator
from itertools import islice
from types import CodeType, MethodType
from typing import NamedTuple

from parlour.shuffle.languages.python.engine.functions import Function, Functions
from parlour.shuffle.languages.python.engine.holders import Fields, Holder
from parlour.shuffle.languages.python.engine.module import Module
from parlour.shuffle.languages.python.engine.signatures import (
    Arguments,
    Parameter,
    arguments,
    is_async,
    parameters,
    role_of,
    unwrapped,
)

_MOST_CALLS = 24  # for one function


class Proposal(NamedTuple):
    """A call, but for where its order is found. `setup` is what comes before the shuffle."""

    setup: str
    action: str
    unfilled: tuple[str, ...] = ()

    @property
    def only_constructs(self) -> bool:
        return not self.setup and self.action.startswith("p = ") and ";" not in self.action

    @property
    def text(self) -> str:
        return "; ".join(filter(None, [self.setup, self.action]))


class Candidate(NamedTuple):
    """A function that may be the shuffle, and the ways to call it, likeliest first."""

    name: str
    code: CodeType | None
    proposals: list[Proposal]


class Proposer:
    def __init__(self, module: Module, functions: Functions, cards: int) -> None:
        self._namespace, self._functions, self._cards = module.namespace, functions, cards
        self._numpy = any(map(_is_numpy, ast.walk(module.tree)))

    def groups(self) -> Iterator[list[Candidate]]:
        """The functions, by their claim; failing all, a script, or a shuffle that is imported."""
        groups = self._functions.groups()
        for group in groups:
            yield [Candidate(f.name, f.code, self._distinct(f)) for f in group]
        if self._functions.is_script():
            yield [Candidate("rerun", None, [Proposal("", "rerun()")])]
        elif not groups and callable(self._namespace.get("shuffle")):
            yield [Candidate("shuffle", None, [Proposal("", "shuffle(deck)")])]

    def _distinct(self, function: Function) -> list[Proposal]:
        return list(dict.fromkeys(islice(self._proposals(function), _MOST_CALLS)))

    def _proposals(self, function: Function) -> Iterator[Proposal]:
        name, value, written, owner = function
        if written is None:
            yield Proposal("", f"{name}(deck)")
            return
        taken = parameters(written)
        if isinstance(value, MethodType) or (owner and isinstance(value, classmethod)):
            taken = taken[1:]
        elif owner and taken and not isinstance(value, staticmethod):
            if taken[0].name == "self" or role_of(taken[0]) != "deck":
                yield from self._on_an_object(function, owner, taken)
            if taken[0].name == "self":
                return
        pasted_alone = isinstance(value, classmethod) and not owner
        callee = f"{owner}.{name}" if owner else name + ".__func__" * pasted_alone
        callee = "await " * is_async(written) + callee
        if taken and role_of(taken[0]) in (None, "deck"):
            holder = Holder(function, taken[0].name, self._functions)
            if taken[0].name in ("self", "cls"):
                yield from self._with_a_holder(function, callee, taken, holder)
                return
        else:
            holder = None
        for given in self._arguments(function.code, taken):
            yield Proposal("", f"{callee}({given.text})", given.unfilled)
            if self._numpy and given.has_deck:
                yield Proposal("deck = np.array(deck)", f"{callee}({given.text})", given.unfilled)
        if holder:
            yield from self._with_a_holder(function, callee, taken, holder)

    def _with_a_holder(
        self, function: Function, callee: str, taken: list[Parameter], holder: Holder
    ) -> Iterator[Proposal]:
        """The first parameter is an object or a dictionary that has the cards in it."""
        makers = [f for f in self._functions.all if f.name == "__init__" and f.code]
        for given in self._arguments(function.code, taken[1:], guess_deck=not holder):
            action = f"{callee}({', '.join(filter(None, ['p', given.text]))})"
            for fields in holder.fillings(with_deck=not given.has_deck):
                for maker in makers if fields else ():
                    is_simple = all(p.optional for p in parameters(maker.written)[1:])
                    if is_simple and fields.keys() <= self._functions.reach(maker.code):
                        yield Proposal(f"p = {maker.owner}()", action, given.unfilled)
                yield Proposal(_stand_in(holder, fields), action, given.unfilled)

    def _on_an_object(
        self, method: Function, owner: str, taken: list[Parameter]
    ) -> Iterator[Proposal]:
        kind = self._namespace[owner]
        maker = unwrapped(kind.__init__)
        code = maker.__code__ if maker else None
        wanted = parameters(maker)[1:] if maker else [Parameter("deck")] * issubclass(kind, list)
        ways = self._arguments(code, wanted, guess_deck=len(wanted) == 1)
        makings = sorted(ways, key=lambda way: way.has_deck)  # its own cards first, if it has any
        makers = [Proposal("", f"p = {owner}({way.text})", way.unfilled) for way in makings]
        if method.name == "__init__" or method.name in self._functions.reach(code):
            yield from makers  # a second shuffle could hide the faults of the first
        if method.name == "__init__":
            return
        holder = Holder(method, taken[0].name, self._functions)
        ready = [maker.action for maker in makers if not maker.unfilled][:1]
        fillers = [name for name in self._functions.builders(owner) if name != method.name]
        for given in self._arguments(method.code, taken[1:]):
            action = f"{'await ' * is_async(method.written)}p.{method.name}({given.text})"
            for made in makers:
                yield Proposal(made.action, action, made.unfilled + given.unfilled)
            fillings = holder.fillings(with_deck=not given.has_deck)
            piles = [name for fields in fillings for name in fields if fields[name] == "deck"]
            setups = [f"{setup}; p.{filler}()" for setup in ready for filler in fillers]
            setups += self._instances(kind)[:1] if not ready else []
            setups += [f"{setup}; p.{pile} = deck" for setup in ready for pile in piles]
            setups += [f"p = {owner}.__new__({owner}){_set(fields)}" for fields in fillings]
            setups += [f"p = {owner}.__new__({owner}); p += deck"] * issubclass(kind, list)
            yield from (Proposal(setup, action, given.unfilled) for setup in setups)

    def _instances(self, kind: type) -> list[str]:
        names = (name for name, value in self._namespace.items() if type(value) is kind)
        return ["p = globals()['deck']" if name == "deck" else f"p = {name}" for name in names]

    def _arguments(
        self, code: CodeType | None, taken: list[Parameter], *, guess_deck: bool = True
    ) -> Iterator[Arguments]:
        node = self._functions.node(code) if code else None
        ways = arguments(taken, node, self._cards, numpy=self._numpy, guess_deck=guess_deck)
        return islice(ways, _MOST_CALLS)


def _stand_in(holder: Holder, fields: Fields) -> str:
    if holder.is_dictionary:
        return f"p = {{{', '.join(f'{key!r}: {value}' for key, value in fields.items())}}}"
    methods = {name: f"{name}.__get__(p)" for name in holder.methods}
    return f"p = SimpleNamespace({', '.join(map('='.join, fields.items()))}){_set(methods)}"


def _set(fields: Fields) -> str:
    return "".join(f"; p.{name} = {value}" for name, value in fields.items())


def _is_numpy(node: ast.AST) -> bool:
    match node:
        case ast.alias(name) | ast.ImportFrom(str(name)):
            return name.partition(".")[0] == "numpy"
        case ast.Name("np") | ast.Attribute(attr="integers" | "permutation"):
            return True
    return False
