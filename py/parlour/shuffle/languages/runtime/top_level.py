"""A file's top level, where a statement that cannot be followed need not stop the proof.

A demonstration, a game loop or a line that the real engine skipped is left out, and all that it
could have changed is unknown afterwards. That is found by name: a statement can only touch what
it mentions, or what is mentioned by a function that it can reach.
"""

from collections.abc import Callable
from functools import partial

from parlour.shuffle.languages.runtime import foreign, iteration
from parlour.shuffle.languages.runtime.unknowns import SCALAR_KINDS
from parlour.shuffle.languages.runtime.values import Builtin, Foreign, Reach, stop
from parlour.shuffle.languages.runtime.world import SELF, Footprint
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.tree import Block, Const, If, Node, Op
from parlour.shuffle.prover.machine.values import (
    UNSET,
    Box,
    Fork,
    OutOfWork,
    Pieces,
    Unknown,
    Unsupported,
    Value,
)

_NOTHING = Const(None)
_STATEMENT_WORK = 150_000
_ALL_WORK = 4_000_000
_MOST_LEFT_OUT = 200


class TopLevel:
    """Lowers each statement so that it can be left out, and says when one should be."""

    def __init__(self) -> None:
        self._causes: dict[object, Unsupported] = {}  # of the statements that are left out
        self._running: object = None
        self._earlier = Footprint()  # of those statements, whose functions may be anywhere now
        self._spent = 0

    def statement(
        self,
        lowered: Node,
        footprint: Callable[[], Footprint],
        scopes: Node,
        line: int,
        was_skipped: bool = False,
        otherwise: Node = _NOTHING,
    ) -> Node:
        """`scopes` gives a list of the records, or closures, that hold the global variables.
        `otherwise` runs if the statement is left out."""
        key = object()
        if was_skipped:
            self._causes[key] = Unsupported("it could not be run here", line)
        leave_out = Op(partial(self._leave_out, key, footprint, line), [scopes], line)
        return If(
            Op(self._starts, [Const(key)], line),
            Block([lowered, _NOTHING]),
            Block([leave_out, otherwise]),
        )

    def end(self, scopes: Node) -> Node:
        """What follows this cannot be left out."""
        return Block([Op(self._starts, [Const(None)]), Op(self._after_callbacks, [scopes])])

    def _after_callbacks(self, m: State, scopes: Box) -> None:
        """A timer or a listener may have run by now, and changed a flag or a number."""
        callbacks, m.search.world.callbacks = m.search.world.callbacks, Footprint()
        if callbacks.size or callbacks.assigned:
            self.unsettle(m, callbacks, scopes, "a timer or a listener")

    def unsettle(self, m: State, footprint: Footprint, scopes: Box, who: str) -> None:
        """Forget the flags and numbers that code which was not run could have set."""
        reached = _Reached(m, footprint, self._earlier, m.read(scopes))
        if footprint.reflects or reached.changes_library:
            stop(f"{who} may change the generator")
        reached.forget_settings(f"it uses a variable that {who} may change")

    def goes_on_without(self, cause: Unsupported) -> bool:
        """Leave out the statement that was running, if any, from the next attempt."""
        key, self._running = self._running, None
        if key is None or len(self._causes) >= _MOST_LEFT_OUT or self._spent > _ALL_WORK:
            return False
        self._causes[key] = cause
        self._spent += _STATEMENT_WORK * isinstance(cause, OutOfWork)
        return True

    def _starts(self, m: State, key: object) -> bool:
        if m.decided is None:  # all the runs meet here, so a failure is this statement's own
            raise Fork(lambda: Pieces(1, 1, lambda _: 1, lambda m, _: setattr(m, "decided", True)))
        m.decided, self._running = None, None if key in self._causes else key
        self._spent += m.search.budget.renew(_STATEMENT_WORK if key else _ALL_WORK // 4)
        if self._spent > _ALL_WORK:
            raise OutOfWork
        return key not in self._causes

    def _leave_out(
        self, key: object, own: Callable[[], Footprint], line: int, m: State, scopes: Box
    ) -> None:
        cause, footprint = self._causes[key], own()
        reached = _Reached(m, footprint, self._earlier, m.read(scopes))
        if footprint.reflects or reached.changes_library:
            raise cause
        self._earlier.add(footprint)
        where = f"line {line}" if line else "the call's first statements"
        reached.forget(f"it uses what {where} may have changed, and {cause.reason}")
        m.search.assumed[where] = None


class _Reached:
    """The boxes that code can get at, found along the names that it mentions. Each function that
    turns up adds to the footprint. A box with no name, from a list say, counts as exposed."""

    def __init__(
        self, m: State, footprint: Footprint, earlier: Footprint, scopes: list[Box]
    ) -> None:
        self._m, self._world, self._footprint, self._scopes = m, m.search.world, footprint, scopes
        self._functions: set[object] = set()
        self._boxes: dict[tuple[str | None, Box], None] = {}
        self.changes_library = False
        size = -1
        while size < (size := footprint.size + len(self._functions)):
            self._boxes.clear()
            pending = [part for scope in scopes for part in self._parts("", scope)]
            for name, value in pending:
                if type(value) is Box and (name, value) not in self._boxes:
                    self._boxes[name, value] = None
                    pending += self._parts(name, value)
                elif type(value) is Unknown and not value.inert:
                    footprint.add(earlier)
                elif isinstance(value, Builtin | Foreign):
                    self._note_library(name, value)

    def _note_library(self, name: str | None, value: Builtin | Foreign) -> None:
        """A library that is handed about could have its members replaced under another name."""
        is_modelled = isinstance(value, Builtin) or value.reach is Reach.ANYTHING
        is_handed = name is None or name in self._footprint.exposed
        for owner, key in self._footprint.fields if is_modelled else ():
            is_member = self._world.library.find(f"{value.name}.{key}") is not UNSET
            self.changes_library |= owner == name or (is_handed and is_member and owner != SELF)
        self.changes_library |= bool(foreign.SEEDS.search(value.name))

    def _is_exposed(self, name: str | None, box: Box) -> bool:
        exposed = self._footprint.exposed
        is_self = box.kind in ("instance", "object") and name != "" and SELF in exposed
        return name is None or name in exposed or is_self or box.kind in iteration.KINDS

    def _parts(self, name: str | None, box: Box) -> list[tuple[str | None, Value]]:
        m, footprint, data = self._m, self._footprint, self._m.held(box)
        if type(data) is Unknown:
            return [(None, data)]
        if box.kind in ("function", "generator"):
            code = self._world.footprint(box.meta)
            if code and box.meta not in self._functions:
                self._functions.add(box.meta)
                footprint.add(code)
            is_followed = box.kind == "generator" or not (code or name == "")
            return [(None if is_followed else "", part) for part in data]
        if box.kind == "cell":
            return [(box.meta, data[0])] if name is None or box.meta in footprint.mentioned else []
        if type(data) is not dict:
            return [(None, part) for part in data]
        if box.kind == "dict":
            return [(None, part) for part in (*data, *data.values())]
        is_data = not self._world.is_definition(m, box)
        is_open = (is_data and self._is_exposed(name, box)) or name in footprint.opened
        is_open |= is_data and name != "" and SELF in footprint.opened
        given = box.meta if type(box.meta) is dict else {}
        return [
            (key if key in footprint.mentioned and not is_open else None, value)
            for key, value in {**given, **data}.items()
            if is_open
            or key in footprint.mentioned
            or not (type(key) is str and self._world.is_field(key))
        ]

    def forget_settings(self, why: str) -> None:
        m, assigned = self._m, self._footprint.assigned
        places: list[tuple[Box, object]] = [
            (box, 0) for _, box in self._boxes if box.kind == "cell" and box.meta in assigned
        ]
        records = (scope for scope in self._scopes if scope.kind != "function")
        places += [(scope, name) for scope in records for name in assigned & m.read(scope).keys()]
        for box, key in places:
            if type(m.read(box)[key]) in SCALAR_KINDS:
                m.write(box)[key] = Unknown(why)

    def forget(self, why: str) -> None:
        m, footprint = self._m, self._footprint
        for scope in self._scopes:
            if scope.kind != "function":
                m.write(scope).update({name: Unknown(why) for name in footprint.assigned})
        for name, box in self._boxes:
            if box.kind == "cell":
                if box.meta in footprint.assigned:
                    m.replace(box, [Unknown(why)])
                continue
            is_exposed = self._is_exposed(name, box)
            if is_exposed and box.kind != "instance":  # which has no fields but named ones
                foreign.forget(m, box, why)
            if type(m.held(box)) is dict and box.kind != "dict":
                is_data = not self._world.is_definition(m, box)
                for owner, key in footprint.fields:
                    if key in m.read(box) and (is_data or owner != SELF):
                        m.write(box)[key] = Unknown(why)
                    elif owner == name or (is_data and (is_exposed or owner == SELF)):
                        m.write(box)[key] = Unknown(why, kind=UNSET)
