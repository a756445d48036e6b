"""A loaded Python program, with its call and its cards, as the machine takes it."""

import ast
from collections.abc import Hashable
from enum import Enum
from functools import partial
from typing import Any, TypeAlias

from parlour.shuffle.languages.python.engine import Program
from parlour.shuffle.languages.python.engine.draws import SEED_BITS
from parlour.shuffle.languages.python.engine.ownership import NAME
from parlour.shuffle.languages.python.engine.state import attributes
from parlour.shuffle.languages.python.lowering import calls
from parlour.shuffle.languages.python.lowering.classes import blank_instance
from parlour.shuffle.languages.python.lowering.footprints import footprint_of
from parlour.shuffle.languages.python.lowering.generators import STATE_BITS
from parlour.shuffle.languages.python.lowering.imports import Imports, dotted_value
from parlour.shuffle.languages.python.lowering.names import LIBRARY
from parlour.shuffle.languages.python.lowering.scopes import bound_in, own_nodes
from parlour.shuffle.languages.python.lowering.statements import Statements
from parlour.shuffle.languages.python.lowering.values import PLAIN, SCALARS, tuple_of
from parlour.shuffle.languages.python.lowering.world import PythonWorld
from parlour.shuffle.languages.runtime import draws, piles
from parlour.shuffle.languages.runtime.syntax import new_box
from parlour.shuffle.languages.runtime.top_level import TopLevel
from parlour.shuffle.languages.runtime.unknowns import is_inert, is_unknown
from parlour.shuffle.languages.runtime.values import Builtin, kind_of
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.tree import Block, Const, Function, Node, Op, Return
from parlour.shuffle.prover.machine.values import UNSET, Box, Enter, Unsupported, Value
from parlour.shuffle.prover.search.loaded import Subject

Route: TypeAlias = tuple[Hashable, ...]  # from the globals to an object, by names and indices

_MOST_OBJECTS = 20_000


def subject_of(program: Program) -> Subject:
    """The program as the prover takes it. Nothing is run."""
    lowering = _Lowering(program)
    restarts = lowering.top_level.goes_on_without
    return Subject(
        lowering.whole(), program.reading, is_inert, lowering.world, restarts, STATE_BITS
    )


class _Lowering:
    def __init__(self, program: Program) -> None:
        assert program.tree is not None
        given = {name: dotted_value(origin) for name, origin in program.implied.items()}
        given |= {"__name__": NAME, "rand": Builtin("rand"), "swap": Builtin("swap")}
        self.world, self.top_level = PythonWorld(program.tree, given), TopLevel()
        self._program, self._body = program, program.tree.body
        self._imports = Imports(self.world, program.namespace.get("__package__") or "")
        self._scopes = Op(self.world.namespaces)
        with program.rehearsal():
            self._cards = _Cards(program, self.world)

    def whole(self) -> Function:
        """Runs the top level and the call's setup, and gives a function that makes one trial."""
        code, cards, end = self._code(has_lines=True), self._cards, self.top_level.end(self._scopes)
        steps: list[Node] = [Op(self.world.reset), Op(cards.deal_numbers)]
        steps += [self._optional(code, statement) for statement in self._body]
        if self._program.setup_tree.body:
            setup = Op(lambda _, closure: Enter(closure), [self._setup()])
            steps += [end, code.op(cards.prepare, False), setup]
        steps += [end, code.op(cards.prepare, True), Return(self._trial())]
        return Function("the top level", [], code.scope.locals, Block(steps))

    def _code(self, has_lines: bool) -> Statements:
        return Statements(LIBRARY, self.world.globals, has_lines, self._imports.lowered)

    def _was_skipped(self, statement: ast.stmt) -> bool:
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        return statement.lineno in self._program.skipped and not is_import

    def _optional(self, code: Statements, statement: ast.stmt) -> Node:
        footprint = partial(footprint_of, statement, is_function=False)
        parts = code.statement(statement), footprint, self._scopes
        if code.has_lines:
            return self.top_level.statement(*parts, statement.lineno, self._was_skipped(statement))
        match statement:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name() as maker)):
                blank = code.store_name(name, code.op(blank_instance, code.value(maker)))
                return self.top_level.statement(*parts, 0, otherwise=blank)
        return self.top_level.statement(*parts, 0)

    def _setup(self) -> Function:
        code, call = self._code(has_lines=False), self._program.setup_tree
        steps, _ = self._given(code, call)
        steps += [self._optional(code, statement) for statement in call.body]
        return Function("the setup", [], code.scope.locals, Block(steps))

    def _trial(self) -> Function:
        code, call = self._code(has_lines=False), self._program.call_tree
        (steps, deck), body = self._given(code, call), list(call.body)
        last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
        steps.append(code.block(body))
        result = code.value(last.value if isinstance(last, ast.Expr) else None)
        if self._program.reading.gives == "outcome":
            steps.append(Return(code.op(new_box, "list", result)))
        else:
            steps.append(Return(code.op(calls.run, "_order", result, deck)))
        return Function("the call", [], code.scope.locals, Block(steps))

    def _given(self, code: Statements, call: ast.Module) -> tuple[list[Node], Node]:
        """The steps that bind what the engine gives a call, and then its `deck`."""
        program, scope = self._program, code.scope
        used = {node.id for node in ast.walk(call) if isinstance(node, ast.Name)}
        own = [n for n in bound_in(list(own_nodes(call.body))) if n not in program.global_names]
        own += ["rng", "seed", "rerun", *(["deck"] if program.deck_name == "local" else [])]
        scope.names = {name: scope.temporary(name) for name in own}
        deal, deck = scope.kept(Op(self._cards.deal))
        steps = [deal, code.store_name("rng", Const(self.world.generators["rng"]))]
        if program.deck_name:
            steps.append(code.store_name("deck", deck))
            deck = code.load("deck")
        if "seed" in used:
            steps.append(code.store_name("seed", code.op(draws.whole, range(2**SEED_BITS), "seed")))
        if "rerun" in used:
            steps.append(code.store_name("rerun", self._rerun()))
        return steps, deck

    def _rerun(self) -> Function:
        code, steps = self._code(has_lines=True), list[Node]()
        for statement in self._body:
            if self._was_skipped(statement):
                parts = footprint_of(statement, is_function=False), self._scopes
                steps.append(code.op(self.top_level.unsettle, *parts, f"line {statement.lineno}"))
            else:
                steps.append(code.statement(statement))
        return Function("rerun", [], code.scope.locals, Block(steps), calls.Signature())


class _Cards:
    """Finds the real program's cards and piles in the machine, by the routes that lead to them."""

    def __init__(self, program: Program, world: PythonWorld) -> None:
        self._program, self._world = program, world
        self._routes = _routes(program.namespace)
        self._piles = [(self._route(r[0]), list(r[1])) for r in program.restored if len(r) == 2]
        self._bindings = [(self._route(r[0]), r[1]) for r in program.restored if len(r) == 3]

    def _route(self, real: object) -> Route | None:
        return self._routes.get(id(real))

    def deal_numbers(self, m: State) -> None:
        deck = m.new("list", list(range(self._program.cards_at_load)))
        m.write(self._world.globals)["deck"] = m.write(self._world.dealt)[0] = deck

    def prepare(self, m: State, has_run: bool) -> None:
        """The boxes must be kept in the state, since the end of loading makes them anew. Until
        the setup `has_run`, a pile may be missing."""
        made: dict[int, Value] = {}
        dealt = [self._card(m, card, made) for card in self._program.dealt_cards]
        saved: list[Value] = []
        for route, real in self._piles:
            pile = _follow(m, self._world, route)
            owner = _follow(m, self._world, route and route[:-1])
            if (
                route
                and kind_of(owner) == "instance"
                and (pile is None or is_unknown(pile))
                and has_run
            ):  # it was hidden
                pile = m.write(owner)[route[-1]] = m.new("list", [])
            if kind_of(pile) in ("list", "deque", "array"):  # or else it is not restored
                held = piles.cards_in(m, pile, len(real)) or [self._card(m, c, made) for c in real]
                saved += (pile, None, m.new("list", held))
        for route, name in self._bindings:
            owner = _follow(m, self._world, route)
            has_fields = kind_of(owner) in ("instance", "class", "dict")
            if has_fields and (value := m.read(owner).get(name, UNSET)) is not UNSET:
                saved += (owner, name, value)
        m.write(self._world.globals)["<cards>"] = m.new("list", [m.new("list", dealt), *saved])

    def deal(self, m: State) -> Box:
        dealt, *saved = m.read(m.read(self._world.globals)["<cards>"])
        for box, name, value in zip(saved[::3], saved[1::3], saved[2::3], strict=True):
            if name is None:
                piles.put_back(m, box, m.read(value))
            else:
                m.write(box)[name] = value
        deck = m.write(self._world.dealt)[0] = m.new("list", list(m.read(dealt)))
        return deck

    def _card(self, m: State, real: Any, made: dict[int, Value], depth: int = 4) -> Value:
        if type(real) in SCALARS:
            return real
        if id(real) not in made:
            found = _follow(m, self._world, self._route(real))
            is_found = type(found) is Box or (type(found) in PLAIN and found is not None)
            made[id(real)] = found if is_found else self._copy(m, real, made, depth)
        return made[id(real)]

    def _copy(self, m: State, real: Any, made: dict[int, Value], depth: int) -> Value:
        def card(part: Any) -> Value:
            return self._card(m, part, made, depth - 1)

        owner = _follow(m, self._world, self._route(type(real)))
        if depth and type(real) in (tuple, list):
            parts = list(map(card, real))
            return tuple_of(m, parts) if type(real) is tuple else m.new("list", parts)
        if depth and type(real) is dict and all(type(key) in SCALARS for key in real):
            return m.new("dict", {key: card(value) for key, value in real.items()})
        if depth and kind_of(owner) == "class":
            if isinstance(real, Enum):
                return m.read(owner).get(real.name) or piles.blank_card(m)
            fields = real._asdict() if hasattr(real, "_asdict") else attributes(real)
            return m.new(
                "instance", {"__class__": owner, **{k: card(v) for k, v in fields.items()}}
            )
        if type(real).__name__ == "NumberedCard":
            return m.new(
                "instance",
                {
                    "__class__": m.new("class", {"__base__": None, "__mixin__": True}),
                    "value": int(real),
                },
            )
        return piles.blank_card(m)


def _routes(namespace: dict[str, Any]) -> dict[int, Route]:
    routes: dict[int, Route] = {id(namespace): ()}
    pending: list[Any] = [namespace]
    for value in pending:
        is_list = type(value) in (list, tuple)
        parts = (
            dict(enumerate(value))
            if is_list
            else value
            if type(value) is dict
            else attributes(value)
        )
        for key, part in parts.items():
            is_new = type(part) not in SCALARS and id(part) not in routes
            if (
                is_new
                and key != "__builtins__"
                and type(key) in SCALARS
                and len(routes) < _MOST_OBJECTS
            ):
                routes[id(part)] = (*routes[id(value)], key)
                pending.append(part)
    return routes


def _follow(m: State, world: PythonWorld, route: Route | None) -> Value:
    """What the route leads to in the machine; None if that is not known."""
    if route is None:
        return None
    value: Value = world.globals
    try:
        for key in route:
            value = (m.read(value) if type(value) is Box else value)[key]
    except (LookupError, TypeError, Unsupported):
        return None
    return value
