"""Code that the proof cannot see: an import that is missing or not modelled, or a web page.

Its results are foreign too, and whatever it is handed is unknown afterwards. So it stops a proof
just when it can reach the result, and is otherwise named among the assumptions.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from parlour.shuffle.languages.runtime.unknowns import SCALAR_KINDS, cases, is_quiet
from parlour.shuffle.languages.runtime.values import Builtin, Foreign, Reach, kind_of, stop
from parlour.shuffle.languages.runtime.world import Footprint
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.values import (
    UNSET,
    Box,
    Hidden,
    Marker,
    Unknown,
    Value,
    plain_key,
)

OTHER_FIELDS = Marker("other fields")  # in an object that may have been given more

# By its name, a function that may set the generator, and one that only writes a log.
SEEDS = re.compile(r"(?i:seed|mock)|set_?state|\b(patch|stub|spyOn)\b")
_LOGS = re.compile(
    r"(^|[._])(log|logger|debug|info|warn|warning|error|trace|verbose|print|echo)$", re.IGNORECASE
)
_EVENTS = re.compile(r"\.(emit|click|dispatchEvent)$")
_IMMUTABLE = ("tuple", "bytes", "draw")


def assume(m: State, value: Foreign) -> Foreign:
    m.search.assumed[f"`{_root(value)}`"] = None
    return value


def member(owner: Foreign, name: str) -> Foreign:
    return replace(owner, name=f"{owner.name}.{name}")


def inherited(base: Foreign, name: str) -> Foreign:
    """A member of a foreign base class. A method has the whole object to work on."""
    found = member(base, name)
    is_harmless = (
        base.reach is Reach.NOTHING or _LOGS.search(found.name) or _EVENTS.search(found.name)
    )
    return found if is_harmless else replace(found, reach=Reach.ANYTHING)


def call(m: State, function: Foreign, arguments: Sequence[Value]) -> Foreign:
    name, world = function.name, m.search.world
    if function.reach is Reach.ANYTHING or SEEDS.search(name):
        stop(function.why)
    is_event = bool(_EVENTS.search(name))
    only_reads = function.reach is Reach.NOTHING or is_event or _LOGS.search(name)
    if _root(function) in world.entrusted and not m.loading and (is_event or not only_reads):
        stop(f"{function.why}, and which was handed a part of the program")
    handed = _reachable(m, arguments, function, bool(only_reads))
    has_builtin = any(isinstance(value, Builtin) for value in arguments) and not only_reads
    if has_builtin or any(world.is_definition(m, box) for box in handed):
        if not m.loading or function.reach is Reach.ARGUMENTS:
            stop(f"{function.why}, and hands it code to run")
        world.entrusted.add(_root(function))
        for closure in (part for box in handed for part in _closures(m, box)):
            world.callbacks.add(world.footprint(closure.meta) or Footprint())
    for box in () if only_reads else handed:
        if type(m.held(box)) is not dict and box.kind not in _IMMUTABLE:
            world.entrusted.add(_root(function))
        forget(m, box, f"{function.why}, and hands it something that is needed afterwards")
    known = (v for v in arguments if type(v) is not Box and not isinstance(v, Hidden))
    made = next(world.serials) if m.loading else (function.made, *map(plain_key, known))
    return assume(m, Foreign(name if name.endswith("()") else f"{name}()", function.reach, made))


def forget(m: State, box: Box, why: str) -> None:
    """From now on, what the box holds is unknown. An object keeps its class."""
    data, world = m.held(box), m.search.world
    if type(data) is Unknown or box.kind in _IMMUTABLE or world.is_definition(m, box):
        return
    if box.kind not in ("instance", "object"):
        m.replace(box, Unknown(why))
        return
    m.write(box).update({key: Unknown(why) for key in data if world.is_field(key)})
    m.write(box)[OTHER_FIELDS] = Unknown(why, kind=UNSET)


def _closures(m: State, box: Box) -> list[Box]:
    """A function may be wrapped once, to give it fields or defaults."""
    data = m.held(box) if m.search.world.is_definition(m, box) else ()
    parts = [box, *(data.values() if type(data) is dict else data)]
    return [part for part in parts if kind_of(part) == "function"]


def unfinished(m: State, record: Box, names: Iterable[str] = ()) -> Box:
    """An object whose constructor was not run, and which could have given it any field."""
    why = "it uses a field that the constructor would have set"
    m.write(record).update({name: Unknown(why, kind=UNSET) for name in (*names, OTHER_FIELDS)})
    return record


def _root(value: Foreign) -> str:
    return re.split(r"(?<=\w)[.(]", value.name)[0]


def _reachable(m: State, values: Sequence[Value], function: Foreign, only_reads: bool) -> list[Box]:
    pending, world, boxes = list(values), m.search.world, dict[Box, None]()
    for value in pending:
        for one in cases(m, value):
            if type(one) is Unknown and one.kind not in SCALAR_KINDS and not one.inert:
                if not (only_reads and is_quiet(m, one)) and not m.loading:
                    stop(f"{function.why}, and hands it something that may be the cards")
            elif type(one) is Box and one not in boxes:
                boxes[one] = None
                data = m.held(one)
                if type(data) is Unknown or world.is_definition(m, one):
                    continue
                m.spend(16 * len(data))
                is_record = type(data) is dict
                pending += [data[k] for k in data if world.is_field(k)] if is_record else data
    return list(boxes)
