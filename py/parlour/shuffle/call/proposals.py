"""The calls that a function's signature and body suggest. Nothing is run here."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from parlour.shuffle.call.arguments import Arguments, Filler, by_first_step, nested, role_of
from parlour.shuffle.call.candidates import Functions, names_pile, names_shuffle
from parlour.shuffle.languages.description import Dialect, Function, Parameter, last_name, steps_of

_MOST_CALLS = 24  # for one function
_MOST_PILES = 3
_VALUES = {"rng": "rng", "seed": "seed", "packs": "1"}


class Proposal(NamedTuple):
    """A call, but for where its order is found. `setup` is what comes before the shuffle."""

    setup: str
    action: str
    unfilled: tuple[str, ...] = ()
    only_constructs: bool = False

    @property
    def text(self) -> str:
        return "; ".join(filter(None, [self.setup, self.action]))


class Proposer:
    def __init__(self, functions: Functions, dialect: Dialect, cards: int) -> None:
        self._functions, self._dialect = functions, dialect
        self._file, self._filler = functions.description, Filler(functions, dialect, cards)
        self.holder = next((n for n in ("p", "q", "pack") if n not in self._file.names), "p_")

    def proposals(self, function: Function) -> list[Proposal]:
        """Likeliest first."""
        found = self._alone(function) if function.kind == "function" else self._on_object(function)
        own = [] if names_shuffle(function.name) else self.as_in_the_file(function)
        return list(dict.fromkeys([*islice(found, _MOST_CALLS), *own[:_MOST_PILES]]))

    def as_in_the_file(self, function: Function) -> list[Proposal]:
        """With the file's own arguments, or on its own object."""
        if function.kind == "function":
            calls = [(function.callee, way) for way in self._filler.as_in_the_file(function)]
        else:
            objects = [
                name for name, kind in self._file.instances.items() if kind == function.owner
            ]
            ways = list(self._filler.ways(function))[: function.kind == "method"]
            calls = [(f"{name}.{function.name}", way) for name in objects for way in ways]
        return [Proposal("", _called(function, callee, w.text), w.unfilled) for callee, w in calls]

    def _alone(self, function: Function) -> Iterator[Proposal]:
        first = next(iter(function.parameters), None)
        role = first and role_of(first, function.body.uses)
        fields = self._fields(function, first.name) if first and role in (None, "deck") else []
        is_list = any(u.how == "list" and u.path == first.name for u in function.body.uses if first)
        is_object = bool(fields) and not is_list
        if first and (is_object or (first.name in ("self", "cls") and not is_list)):
            yield from self._with_a_holder(function, first.name)
            if first.name in ("self", "cls"):
                return
        for given, action in self._actions(function):
            yield Proposal("", action, given.unfilled)
            setups = self._dialect.conversions() if given.has_deck else self._preparations(function)
            yield from (Proposal(setup, action, given.unfilled) for setup in setups)

    def _actions(self, function: Function) -> Iterator[tuple[Arguments, str]]:
        inner = function.returned
        for given in self._filler.ways(function, guess_deck=not inner):
            action = _called(function, function.callee, given.text)
            for more in self._filler.ways(inner) if inner else ():
                unfilled = given.unfilled + more.unfilled
                yield more._replace(unfilled=unfilled), _called(inner, action, more.text)
            if not inner:
                yield given, action

    def _preparations(self, function: Function) -> Iterator[str]:
        """Statements that may give cards to a function that is passed none."""
        places = [p for p in self._fields(function, "") if steps_of(p)[0] != "deck"]
        builders = [f for f in self._functions.builders(function.owner) if f.kind == "function"]
        yield from (f"{builder.callee}()" for builder in builders if places)
        for place in _likeliest(places)[:_MOST_PILES]:
            root, *rest = steps_of(place)
            if root in self._file.names or not rest:
                yield from self._dialect.fillings(place)
            elif names_pile(place):
                yield f"{root} = {nested({''.join(rest): 'deck'}, self._dialect)}"

    def _with_a_holder(self, function: Function, parameter: str) -> Iterator[Proposal]:
        """The first parameter is an object that has the cards in it."""
        p = self.holder
        makers = [f for f in self._functions.all if f.kind == "constructor"]
        makers = [f for f in makers if all(each.default is not None for each in f.parameters)]
        siblings = self._siblings(function, parameter)[1:]
        methods = {f".{f.name}": self._dialect.attached(f.name, p) for f in siblings}
        guess_deck = not self._fields(function, parameter)
        for given in self._filler.ways(function, 1, guess_deck=guess_deck):
            action = _called(function, function.callee, ", ".join(filter(None, [p, given.text])))
            for fields in self._fillings(function, parameter, with_deck=not given.has_deck):
                for maker in makers if fields else ():
                    if set(map(last_name, fields)) <= self._functions.mentions([maker]):
                        yield Proposal(self._made(maker.owner, ""), action, given.unfilled)
                setup = f"{p} = {nested(fields, self._dialect)}{self._set(methods)}"
                yield Proposal(setup, action, given.unfilled)

    def _on_object(self, method: Function) -> Iterator[Proposal]:
        p, owner = self.holder, method.owner
        maker = self._functions.constructor(owner) or Function(owner)
        ways = self._filler.ways(maker, guess_deck=len(maker.parameters) == 1)
        makings = sorted(ways, key=lambda way: way.has_deck)  # its own cards first, if it has any
        made = [Proposal("", self._made(owner, way.text), way.unfilled, True) for way in makings]
        if method in self._functions.reached(maker):
            yield from made  # a second shuffle could hide the faults of the first
        if method is maker:
            return
        ready = [each.action for each in made if not each.unfilled][:1]
        roles = {role_of(each, maker.body.uses) for each in maker.parameters}
        instances = [name for name, kind in self._file.instances.items() if kind == owner]
        if ready and not roles & {"rng", "seed", "table"}:
            instances = []  # or else the file's own object has the arguments that matter
        builders = [f.name for f in self._functions.builders(owner) if f is not method]
        bare = f"{p} = {self._dialect.bare.format(owner)}"
        for given in self._filler.ways(method):
            for name in instances[:1]:
                yield Proposal(
                    "", _called(method, f"{name}.{method.name}", given.text), given.unfilled
                )
            action = _called(method, f"{p}.{method.name}", given.text)
            yield from (Proposal(m.action, action, m.unfilled + given.unfilled) for m in made)
            fillings = self._fillings(method, "self", with_deck=not given.has_deck)
            piles = [path for fields in fillings for path in fields if fields[path] == "deck"]
            setups = [f"{setup}; {p}.{builder}()" for setup in ready for builder in builders]
            setups += [f"{setup}; {p}{pile} = deck" for setup in ready for pile in piles]
            setups += [bare + self._set(fields) for fields in fillings]
            setups += [f"{first}; {then}" for first in self._preparations(method) for then in ready]
            if any(use.path == "self" and use.how == "list" for use in method.body.uses):
                fills = self._dialect.fillings(p)[1:]
                setups += [f"{setup}; {filling}" for setup in (*ready, bare) for filling in fills]
            yield from (Proposal(setup, action, given.unfilled) for setup in setups)

    def _made(self, owner: str, arguments: str) -> str:
        return f"{self.holder} = {self._dialect.new.format(owner, arguments)}"

    def _set(self, fields: dict[str, str]) -> str:
        """Statements that give the holder these values."""
        values = by_first_step(fields, self._dialect)
        return "".join(f"; {self.holder}{step} = {value}" for step, value in values.items())

    def _siblings(self, function: Function, parameter: str) -> list[Function]:
        """The function, and the others that it calls on this object."""
        found = [function]
        for each in found:
            paths = {use.path for use in each.body.uses}
            root = parameter if each is function else "self"
            same = (f for f in self._functions.all if f.owner == function.owner and f not in found)
            found += [f for f in same if f"{root}.{f.name}" in paths]
        return found

    def _fields(self, function: Function, parameter: str) -> list[str]:
        """The paths to the data that it wants of an object, most used first; or of the globals."""
        uses: Counter[str] = Counter()
        own = (
            self._siblings(function, parameter) if parameter else self._functions.reached(function)
        )
        for each in own:
            root = parameter if each is function or not parameter else "self"
            taken = {"self", *(p.name for p in each.parameters)}
            for path, how, _ in each.body.uses:
                first, *rest = steps_of(path)
                is_data = how not in ("called", "wrapped") or role_of(_as_parameter(path)) == "rng"
                if root and first == root and rest and is_data:
                    uses["".join(rest)] += 1
                elif not root and first not in taken and how == "list":
                    uses[path] += 1
        names = {f.name for f in self._functions.all}
        paths = [path for path, _ in uses.most_common() if last_name(path) not in names]
        held = {path for path in paths if role_of(_as_parameter(path)) == "rng"}
        paths = [p for p in paths if not any(p.startswith(f"{outer}.") for outer in held)]
        return [p for p in paths if not any(other.startswith(f"{p}.") for other in paths)]

    def _fillings(
        self, function: Function, parameter: str, *, with_deck: bool
    ) -> list[dict[str, str]]:
        """Values for all the fields that can be filled, with each likely one as the deck."""
        roles = {path: role_of(_as_parameter(path)) for path in self._fields(function, parameter)}
        values = _VALUES | {"size": self._dialect.length.format("deck")}
        fixed = {path: values[role] for path, role in roles.items() if role and role in values}
        uses = (use for each in self._siblings(function, parameter) for use in each.body.uses)
        counted = {"".join(steps_of(use.path)[1:]) for use in uses if use.how == "counted"}
        fixed |= {path: "0" for path in roles if path in counted}
        others = _likeliest([path for path in roles if path not in fixed])
        empty = {path: "[]" for path in others if roles[path] == "deck" or "discard" in path}
        if not (with_deck and others):
            return [fixed]
        return [empty | {pile: "deck"} | fixed for pile in others[:_MOST_PILES]]


def _as_parameter(path: str) -> Parameter:
    return Parameter(last_name(path).rpartition("__")[2].strip("_"))


def _likeliest(paths: list[str]) -> list[str]:
    return sorted(paths, key=lambda p: (role_of(_as_parameter(p)) != "deck", "discard" in p))


def _called(function: Function | None, callee: str, arguments: str) -> str:
    return f"{'await ' * bool(function and function.is_async)}{callee}({arguments})"
