"""A loaded Python program, with its call and its cards, as the machine takes it."""

import ast
from collections.abc import Hashable
from enum import Enum
from math import factorial
from typing import Any, TypeAlias

from parlour.shuffle.languages.python.engine import Program
from parlour.shuffle.languages.python.engine.draws import SEED_BITS
from parlour.shuffle.languages.python.engine.ownership import NAME
from parlour.shuffle.languages.python.engine.state import attributes
from parlour.shuffle.languages.python.lowering import calls, generators
from parlour.shuffle.languages.python.lowering.imports import Imports, dotted_value
from parlour.shuffle.languages.python.lowering.scopes import (
    Scope,
    bound_in,
    own_nodes,
    sort_functions,
)
from parlour.shuffle.languages.python.lowering.statements import Statements
from parlour.shuffle.languages.python.lowering.values import (
    PLAIN,
    SCALARS,
    Builtin,
    kind_of,
    tuple_of,
)
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.tree import Block, Const, Function, Node, Return, Try
from parlour.shuffle.prover.machine.values import UNSET, Box, Hidden, Unknown, Unsupported, Value
from parlour.shuffle.prover.search.loaded import LOAD_EPOCH, Subject

Route: TypeAlias = tuple[Hashable, ...]  # from the globals to an object, by names and indices

_MOST_OBJECTS = 20_000


class World:
    """What the operations need to know of one program."""

    def __init__(self, program: Program) -> None:
        assert program.tree is not None
        self.orders = factorial(program.reading.cards)
        self.harmless: set[str] = set()
        self.busy: set[str] = set()
        self.equalities: dict[calls.Signature, tuple[str, ...]] = {}
        self.awaiting = False
        self.dealt = _lasting("cell", [None], "deck")
        self.generators = {
            name: _lasting(kind, [None], source) for name, kind, source in generators.SHARED
        }
        given = {name: dotted_value(origin) for name, origin in program.implied.items()}
        given |= {"__name__": NAME, "rand": Builtin("rand"), "swap": Builtin("swap")}
        self.globals = self.namespace(program.tree, given)
        self.imports = Imports(self, program.namespace.get("__package__") or "")

    def namespace(self, tree: ast.Module, given: dict[str, Value]) -> Box:
        """The globals of a module, whose functions now count as part of the program."""
        harmless, busy = sort_functions(tree)
        self.harmless |= harmless
        self.busy |= busy
        return _lasting("instance", {"__class__": None}, given)

    def is_inert(self, m: State, box: Box, depth: int = 3) -> bool:
        """A tuple of data, or a card whose special methods and fields can do nothing."""
        data = m.held(box)
        if type(data) is Unknown or not depth or box.kind not in ("tuple", "instance", "bytes"):
            return False
        if box.kind == "instance":
            owner = data["__class__"]
            while type(owner) is Box:
                if any(
                    n.startswith("__") and n in self.busy - {"__init__", "__post_init__"}
                    for n in m.read(owner)
                ):
                    return False
                owner = m.read(owner)["__base__"]
            data = [value for name, value in data.items() if name != "__class__"]
        return all(
            self.is_inert(m, v, depth - 1) if type(v) is Box else m.is_inert(v) for v in data
        )


def _lasting(kind: str, data: Any, meta: Any) -> Box:
    return Box(kind, data, meta, None, LOAD_EPOCH - 1)


def subject_of(program: Program) -> Subject:
    """The program as the prover takes it. Nothing is run."""
    assert program.tree is not None
    world = World(program)
    with program.rehearsal():
        cards = _Cards(program)
    code = Statements(world.globals, True, Scope(None, []), world)
    top = [_top_level(code, s, s.lineno in program.skipped) for s in program.tree.body]
    prepare = code.op(cards.prepare, world)
    body = Block(
        [code.op(cards.deal_numbers, world), *top, prepare, Return(_entry(program, world, cards))]
    )
    function = Function("the top level", [], code.scope.locals, body)
    reading = program.reading
    return Subject(function, reading, world.is_inert, world)


def _top_level(code: Statements, statement: ast.stmt, was_skipped: bool) -> Node:
    """A statement that lacks an import, or waits for input, ends there, as it really did."""
    if not was_skipped:
        return code.statement(statement)
    parts = [statement]
    if isinstance(statement, ast.Import):
        parts = [ast.Import([alias]) for alias in statement.names]
    return Block([Try(code.statement(p), code.scope.temporary(), Const(None)) for p in parts])


def _entry(program: Program, world: World, cards: "_Cards") -> Function:
    """One trial, as `sources.python.call.Call` makes it."""
    assert program.tree is not None
    body = list(program.call_tree.body)
    used = {node.id for node in ast.walk(program.call_tree) if isinstance(node, ast.Name)}
    scope = Scope(None, [])
    code = Statements(world.globals, False, scope, world)
    own = [n for n in bound_in(list(own_nodes(body))) if n == "p" or n not in program.namespace]
    own += ["rng", "seed", "rerun", *(["deck"] if program.deck_name == "local" else [])]
    scope.names = {name: scope.temporary(name) for name in own}
    deal, dealt = code.kept(code.op(cards.deal, world))
    steps = [deal, code.store_name("rng", Const(world.generators["rng"]))]
    if program.deck_name:
        steps.append(code.store_name("deck", dealt))
        dealt = code.load("deck")
    if "seed" in used:
        steps.append(code.store_name("seed", code.op(lambda m: m.draw(2**SEED_BITS, "seed"))))
    if "rerun" in used:
        again = Statements(world.globals, True, Scope(None, []), world)
        script = again.block([s for s in program.tree.body if s.lineno not in program.skipped])
        steps.append(
            code.store_name(
                "rerun", Function("rerun", [], again.scope.locals, script, calls.Signature())
            )
        )
    last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
    steps.append(code.block(body))
    result = code.value(last.value if isinstance(last, ast.Expr) else None)
    if program.reading.gives == "outcome":
        steps.append(Return(code.op(lambda m, outcome: m.new("list", [outcome]), result)))
    steps.append(Return(code.op(calls.run, "_order", result, dealt)))
    return Function("the call", [], scope.locals, Block(steps))


class _Cards:
    """Finds the real program's cards and piles in the machine, by the routes that lead to them."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._routes = _routes(program.namespace)
        self._piles = [(self._route(r[0]), list(r[1])) for r in program.restored if len(r) == 2]
        self._bindings = [(self._route(r[0]), r[1]) for r in program.restored if len(r) == 3]

    def _route(self, real: object) -> Route | None:
        return self._routes.get(id(real))

    def deal_numbers(self, m: State, world: World) -> None:
        deck = m.new("list", list(range(self._program.cards_at_load)))
        m.write(world.globals)["deck"] = m.write(world.dealt)[0] = deck

    def prepare(self, m: State, world: World) -> None:
        """The boxes must be kept in the state, since the end of loading makes them anew."""
        made: dict[int, Value] = {}
        dealt = [self._card(m, world, card, made) for card in self._program.dealt_cards]
        saved: list[Value] = []
        for route, real in self._piles:
            if kind_of(pile := _follow(m, world, route)) not in ("list", "deque", "array"):
                continue  # then it is not restored, and only what holds regardless is proved
            held = m.held(pile)
            if type(held) is Unknown or any(isinstance(card, Hidden) for card in held):
                held = [self._card(m, world, card, made) for card in real]
            saved += (pile, None, m.new("list", list(held)))
        for route, name in self._bindings:
            has_fields = kind_of(owner := _follow(m, world, route)) in ("instance", "class", "dict")
            if has_fields and (value := m.read(owner).get(name, UNSET)) is not UNSET:
                saved += (owner, name, value)
        m.write(world.globals)["<cards>"] = m.new("list", [m.new("list", dealt), *saved])

    def deal(self, m: State, world: World) -> Box:
        dealt, *saved = m.read(m.read(world.globals)["<cards>"])
        for box, name, value in zip(saved[::3], saved[1::3], saved[2::3], strict=True):
            if name is None:
                m.replace(box, list(m.read(value)))
            else:
                m.write(box)[name] = value
        deck = m.write(world.dealt)[0] = m.new("list", list(m.read(dealt)))
        return deck

    def _card(
        self, m: State, world: World, real: Any, made: dict[int, Value], depth: int = 4
    ) -> Value:
        if type(real) in SCALARS:
            return real
        if id(real) not in made:
            found = _follow(m, world, self._route(real))
            is_found = type(found) is Box or (type(found) in PLAIN and found is not None)
            made[id(real)] = found if is_found else self._copy(m, world, real, made, depth)
        return made[id(real)]

    def _copy(self, m: State, world: World, real: Any, made: dict[int, Value], depth: int) -> Value:
        def card(part: Any) -> Value:
            return self._card(m, world, part, made, depth - 1)

        owner = _follow(m, world, self._route(type(real)))
        if depth and type(real) in (tuple, list):
            parts = list(map(card, real))
            return tuple_of(m, parts) if type(real) is tuple else m.new("list", parts)
        if depth and type(real) is dict and all(type(key) in SCALARS for key in real):
            return m.new("dict", {key: card(value) for key, value in real.items()})
        if depth and kind_of(owner) == "class":
            if isinstance(real, Enum):
                return m.read(owner).get(real.name, Unknown("it uses this card"))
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
        return m.new("card", [])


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


def _follow(m: State, world: World, route: Route | None) -> Value:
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
