"""A loaded script, with the trial that calls it, as the machine takes it."""

from collections.abc import Collection
from functools import partial

from parlour.shuffle.languages.javascript.lowering import calls, objects
from parlour.shuffle.languages.javascript.lowering.expressions import NOTHING
from parlour.shuffle.languages.javascript.lowering.footprints import footprint_of
from parlour.shuffle.languages.javascript.lowering.generators import STATE_BITS
from parlour.shuffle.languages.javascript.lowering.globals import Globals, Surroundings
from parlour.shuffle.languages.javascript.lowering.lowering import Lowering
from parlour.shuffle.languages.javascript.lowering.scopes import Routine, Scope, Syntax, nodes_in
from parlour.shuffle.languages.javascript.lowering.world import (
    JavaScriptWorld,
    library_from,
    library_source,
)
from parlour.shuffle.languages.javascript.script import Script
from parlour.shuffle.languages.runtime.syntax import new_box
from parlour.shuffle.languages.runtime.top_level import TopLevel
from parlour.shuffle.languages.runtime.unknowns import is_inert
from parlour.shuffle.prover.machine.tree import (
    Block,
    Const,
    Function,
    Get,
    Node,
    Op,
    Return,
    Set,
    unsupported,
)
from parlour.shuffle.prover.machine.values import Enter, Unsupported
from parlour.shuffle.prover.search.loaded import Subject


def subject_of(script: Script) -> Subject:
    """The script as the prover takes it. Nothing is run."""
    trial, reading, top_level = script.trial, script.reading, TopLevel()
    library = library_from(script.engine.parse_own(library_source()))
    before, after = map(script.engine.parse_own, (trial["before"], trial["after"]))
    surroundings = Surroundings(*(frozenset(trial[part]) for part in Surroundings._fields))
    nodes = list(nodes_in([script.tree, after]))
    globals_, world = Globals(library, nodes, surroundings), JavaScriptWorld(library, nodes)
    try:
        program = _program(
            script.tree, before, after, globals_, top_level, trial.get("skipped", ())
        )
    except (Unsupported, RecursionError) as error:
        reason = error.reason if isinstance(error, Unsupported) else "the code is nested too deeply"
        program = Function("the program", [], [], unsupported(reason, 0))
    return Subject(
        program,
        reading,
        is_inert,
        world,
        top_level.goes_on_without,
        STATE_BITS,
    )


def _program(
    module: Syntax,
    before: Syntax,
    after: Syntax,
    globals_: Globals,
    top_level: TopLevel,
    skipped: Collection[int],
) -> Function:
    """A function that runs the module's top level and gives a function that runs one trial.

    `before` declares what the code is given. `after` is a function whose body runs in the
    module's scope, and returns the trial.
    """
    lowering = Lowering(globals_, scope := Scope(None))
    loose = [*globals_.assigned.values(), *globals_.extensions.values()]
    scopes: list[Node] = []

    def statement(node: Syntax) -> Node:
        if not scopes:  # one closure, through which every variable of the module can be found
            bindings = {**scope.bindings, **lowering.scope.bindings}.values()
            reads = [Get(variable) for variable in (*loose, *(b.variable for b in bindings))]
            scopes.append(Op(new_box, [Const("list"), Function("", [], [], Block(reads))]))
        if not (line := node["line"]):
            is_setup = node["type"] == "BlockStatement"
            lowered = (
                lowering.block(node["body"], setting_up) if is_setup else lowering.statement(node)
            )
            return Block([top_level.end(scopes[0]), lowered])
        parts = partial(footprint_of, node), scopes[0], line
        return top_level.statement(lowering.statement(node), *parts, line in skipped)

    def setting_up(node: Syntax) -> Node:
        parts = lowering.statement(node), partial(footprint_of, node), scopes[0], 0
        match node.get("expression"):
            case {
                "operator": "=",
                "left": name,
                "right": {"type": "NewExpression", "callee": maker},
            }:
                blank = Op(objects.blank_instance, [lowering.expression(maker)])
                return top_level.statement(*parts, otherwise=lowering.assign(name, blank))
        return top_level.statement(*parts)

    steps: list[Node] = [Set(variable, NOTHING) for variable in globals_.undefined_at_first]
    steps.append(lowering.body(before["body"]))
    steps.append(Set(scope.declare("this", constant=True), lowering.variable("exports", 0)))
    with lowering.inner_scope(Routine(is_async=True)) as inner, lowering.inner_scope():
        code = lowering.scoped_body([*module["body"], *after["body"][0]["body"]["body"]], statement)
    body, trial = Function("the top level", [], inner.locals, code), scope.temporary()
    steps.append(Set(trial, Op(lambda _m, closure: Enter(closure), [body])))
    run = Op(calls.call, [Const("await"), Get(trial), NOTHING])
    steps.append(Return(Function("a trial", [], [], Return(run))))
    return Function("the program", [], [*scope.locals, *loose], Block(steps))
