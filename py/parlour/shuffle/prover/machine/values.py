"""The machine's values and signals. Any other immutable, hashable value is called plain."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

Value: TypeAlias = Any
Exact: TypeAlias = int | Fraction

CLOCK = "the clock"  # a source of draws that can convict a shuffle, but never clear one


class Marker:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return self.name


UNSET = Marker("UNSET")  # in a variable that has no value yet
DONE = Marker("DONE")  # from a generator that has ended


class Box:
    """An object on the heap. It holds a list or a dict, reached by `State.read` and `write`.

    `meta` never changes and holds no box. `epoch` counts the merges before the box was made, and
    is negative if the top level made it.
    """

    __slots__ = ("data", "epoch", "kind", "meta", "owner", "pinned")

    def __init__(self, kind: str, data: Any, meta: Any, owner: object, epoch: int) -> None:
        self.kind, self.data, self.meta, self.owner, self.epoch = kind, data, meta, owner, epoch
        self.pinned = epoch < 0  # it can be reached from outside the frames, so identity matters


class Hidden:
    """A value that is not the same in all the runs that a state stands for."""

    __slots__ = ()


class Random(Hidden):
    """`scale * draw + offset`, passed through `steps`, for a draw that may be unopened."""

    __slots__ = ("box", "offset", "scale", "steps")

    def __init__(
        self, box: Box, scale: Exact = 1, offset: Exact = 0, steps: tuple[Any, ...] = ()
    ) -> None:
        self.box, self.scale, self.offset, self.steps = box, scale, offset, steps


class Symbol(Hidden):
    """One of a known set of values, depending on the outcomes of earlier steps.

    `support` has a bit for each atom that it may be. It is either made by a merge, at `origin`,
    or is `table[base]` for another symbol.
    """

    __slots__ = ("base", "origin", "support", "table")

    def __init__(
        self,
        support: int,
        origin: Hashable = None,
        base: "Symbol | None" = None,
        table: dict[int, int] | None = None,
    ) -> None:
        self.support, self.origin, self.base, self.table = support, origin, base, table


class Unknown(Hidden):
    """A value of which nothing is known, except perhaps its `kind`. `why` says so to the user.

    An `inert` one is plain data: using it can neither draw nor change anything else.
    One with `among` is what stands at `rank` once those values are put in some order.
    """

    __slots__ = ("among", "inert", "kind", "origin", "rank", "why")

    def __init__(
        self, why: str, origin: Hashable = None, inert: bool = False, kind: object = None
    ) -> None:
        self.why, self.origin, self.inert, self.kind = why, origin, inert, kind
        self.among: Sequence[Value] | None = None
        self.rank = 0


DEPENDS = "it needs a value that depends on earlier draws"


def either(a: Value, b: Value, why: str) -> Value:
    """A value that stands for both. It is `a` itself if that already does."""
    kinds = {v.kind if type(v) is Unknown else v if v is UNSET else type(v) for v in (a, b)}
    kind: object = UNSET if UNSET in kinds else float if kinds == {int, float} else None
    if len(kinds) == 1 and kinds <= {int, float, bool, str}:
        kind = kinds.pop()
    if type(a) is Unknown:
        return a if a.kind is kind and not a.inert else Unknown(why, kind=kind)
    return a if plain_key(a) == plain_key(b) else Unknown(why, kind=kind)


def either_contents(kind: str, a: Any, b: Any, why: str) -> Any:
    """The same for what a box holds. An object may gain fields."""
    if type(a) is type(b) is dict:
        shared = min(len(a), len(b))
        is_grown = kind == "object" and list(a)[:shared] == list(b)[:shared]
        if kind in ("instance", "class") or is_grown or list(a) == list(b):
            return {k: either(a.get(k, UNSET), b.get(k, UNSET), why) for k in {**a, **b}}
    if type(a) is type(b) is list and len(a) == len(b):
        return [either(one, other, why) for one, other in zip(a, b, strict=True)]
    return a if type(a) is Unknown else Unknown(why)


class Atoms:
    """Numbers the values that symbols can stand for, so that a set of them is a bit mask."""

    def __init__(self) -> None:
        self.values: list[Value] = []
        self._numbers: dict[Hashable, int] = {}

    def number(self, value: Value) -> int:
        key = plain_key(value)
        if (number := self._numbers.get(key)) is None:
            number = self._numbers[key] = len(self.values)
            self.values.append(value)
            if type(value) is Box:
                value.pinned = True
        return number


def plain_key(value: Value) -> Hashable:
    """Tells apart what Python calls equal but a program need not: 1, 1.0 and True."""
    kind = type(value)
    if kind is int or kind is Box:
        return value  # type: ignore[no-any-return]
    parts: tuple[object, object] = kind, (repr(value) if kind in (float, range, slice) else value)
    return parts


def bits(mask: int) -> Iterator[int]:
    """The places of the ones.

    >>> list(bits(0b1010))
    [1, 3]
    """
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Enter:
    """What an operation gives in order to call a closure, or to resume a generator."""

    __slots__ = ("arguments", "box")

    def __init__(self, box: Box, arguments: Sequence[Value] = ()) -> None:
        self.box, self.arguments = box, arguments


class Draw(NamedTuple):
    """One draw of a run: `value` is below `count`, or is a real below 1 if that is None."""

    source: str
    count: int | None  # type: ignore[assignment]
    value: int | float
    line: int | None


@dataclass(frozen=True)
class Pieces:
    """The ways on from a fork. Piece i has probability `weight(i) / total`."""

    count: int
    total: int
    weight: Callable[[int], int]
    take: Callable[[Any, int], None]  # restricts a state to one piece


class Fork(Exception):
    """The operation cannot go on until one of several pieces is chosen."""

    def __init__(self, pieces: Callable[[], Pieces]) -> None:
        self.pieces = pieces


class TokenFork(Fork):
    """A draw is to be a symbol: one that came up before, or a new one. See `search.symmetry`."""


class Thrown(Exception):
    """The program's own exception."""

    def __init__(self, value: Value) -> None:
        self.value = value


class Unsupported(Exception):
    """The proof cannot go on. The machine fills in the line."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        self.reason, self.line = reason, line

    def __str__(self) -> str:
        return self.reason if self.line is None else f"line {self.line}: {self.reason}"


class Needed(Unsupported):
    """The code looks at a value that a merge has hidden."""

    def __init__(self, value: Symbol | Unknown) -> None:
        super().__init__(value.why if isinstance(value, Unknown) else DEPENDS)
        self.value = value


class OutOfWork(Unsupported):
    def __init__(self) -> None:
        super().__init__("the proof used up its budget of work")
