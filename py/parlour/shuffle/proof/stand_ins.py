"""The builtins and modules that sealed code is given. They notice a second source as it is used."""

import builtins
import random
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any

from parlour.shuffle.proof.doubt import Doubt
from parlour.shuffle.proof.vocabulary import BUILTINS, MODULES
from parlour.shuffle.sources.meter import quiet_print

_UNSEEDED = "the random module is a second source of randomness; draw with rand(min, max) instead"


class Module:
    """A module cut down to its harmless members."""

    def __init__(self, name: str, members: dict[str, object]) -> None:
        vars(self).update(members, __name__=name)


class SeededRandom(random.Random):
    """A generator that works only in the run that gave it a seed."""

    # The code cannot spell these names: see `screening`.
    __this_run__: Callable[[], object]
    __seeded_in__: object = None

    def seed(self, a: Any = None, version: int = 2) -> None:
        fixed = isinstance(a, int | str | bytes | bytearray | float) and a == a  # NaN is not
        self.__seeded_in__ = self.__this_run__() if fixed else None
        super().seed(a if fixed else 0, version)

    def getrandbits(self, k: int, /) -> int:
        _require_seed(self)
        return super().getrandbits(k)

    def random(self) -> float:
        _require_seed(self)
        return super().random()


def _require_seed(generator: SeededRandom) -> None:
    if generator.__seeded_in__ is not generator.__this_run__():
        raise Doubt(_UNSEEDED)


class NumberSet(set[Any]):
    """A set of numbers, whose order is the same in every process."""

    def __init__(self, items: Iterable[object] = ()) -> None:
        super().__init__(map(_numeric, items))

    def add(self, item: object) -> None:
        super().add(_numeric(item))

    def update(self, *others: Iterable[object]) -> None:
        super().update(*map(NumberSet, others))

    def copy(self) -> "NumberSet":
        return NumberSet(self)

    def __sub__(self, other: Any) -> "NumberSet":
        return NumberSet(super().__sub__(other))

    def __and__(self, other: Any) -> "NumberSet":
        return NumberSet(super().__and__(other))


def _numeric(item: object) -> object:
    if isinstance(item, tuple):
        for part in item:
            _numeric(part)
    elif not isinstance(item, int):
        raise Doubt("the hash of anything but whole numbers can change from run to run")
    return item


def checked_value(value: object) -> object:
    """A new value, unless it is text that holds an address or a set in no fixed order."""
    if type(value) is set:
        return NumberSet(value)
    if isinstance(value, str | bytes | bytearray) and " 0x" in str(value):
        raise Doubt("the code spells out an address in memory, which changes from run to run")
    return value


class StandIns:
    """One program's builtins. `new_run` takes the seed away from every generator."""

    def __init__(self) -> None:
        self._run = object()
        self._modules: dict[str, Module] = {}
        self.builtins: dict[str, Any] = {name: getattr(builtins, name) for name in BUILTINS}
        self.builtins.update(
            __build_class__=builtins.__build_class__,
            __import__=self._import,
            hash=lambda value: hash(_numeric(value)),
            print=quiet_print,
            set=NumberSet,
        )

    def new_run(self) -> None:
        self._run = object()

    def lent(self) -> list[object]:
        """Everything handed out so far."""
        members = [member for module in self._modules.values() for member in vars(module).values()]
        return [*self.builtins.values(), *members]

    def _import(self, name: str, *_context: object) -> Module:
        if name not in MODULES:
            raise Doubt(f"the code imports {name}")
        if name not in self._modules:
            self._modules[name] = self._random() if name == "random" else cut_down(name)
        return self._modules[name]

    def _random(self) -> Module:
        kind = type("Random", (SeededRandom,), {"__this_run__": lambda _: self._run})
        shared = kind()
        members = {name: getattr(shared, name, kind) for name in MODULES["random"]}
        return Module("random", members)


def cut_down(name: str) -> Module:
    module = import_module(name)
    return Module(name, {member: getattr(module, member) for member in MODULES[name]})
