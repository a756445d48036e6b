"""A shuffle shown to be a function of its draws alone, and run on draws of our choosing."""

import ast
from collections.abc import Callable
from typing import Any, TypeAlias

from parlour.errors import InputError
from parlour.shuffle.proof.doubt import Doubt
from parlour.shuffle.proof.memory import declared_global, require_no_memory
from parlour.shuffle.proof.screening import TEXT_MAKERS, is_format, screen
from parlour.shuffle.proof.stand_ins import StandIns, checked_value
from parlour.shuffle.sources.draws import RandomState, checked_range
from parlour.shuffle.sources.meter import STEP, Meter, OutOfSteps, add_steps, quiet_print
from parlour.shuffle.sources.program import Program, parse
from parlour.shuffle.sources.syntax import hook, without_script

Order: TypeAlias = tuple[int, ...]
Draw: TypeAlias = tuple[int, int]  # the size of a range, and the choice made in it, from 0
Chooser: TypeAlias = Callable[[int], int]  # from the size of a range to a choice

STEPS_A_RUN = 300_000

_VALUE, _OWNER = "__value__", "__owner__"


class Sealed:
    """Raises Doubt, when made or when run, at any sign of a second source or of a memory."""

    def __init__(self, source: str, cards: int) -> None:
        self.source, self.cards = source, cards
        self.tree = without_script(parse(source))
        screen(self.tree)
        self.meter = Meter(STEPS_A_RUN)
        self._sorted = list(range(cards))
        self._choose: Chooser = _refuse_early_draw
        self._stand_ins = StandIns()
        self._wiped = declared_global(self.tree)
        self._program = self._load()

    @property
    def entry(self) -> str:
        """The global that is called to shuffle."""
        program = self._program
        return next((name for name, v in program.namespace.items() if v is program.function), "")

    def run(self, choose: Chooser) -> Order | None:
        """The order for these choices; None if the run fails, or loses or doubles a card."""
        self._choose = choose
        self.meter.left = STEPS_A_RUN
        self._stand_ins.new_run()
        for name in self._wiped:
            self._program.namespace.pop(name, None)
        return self._order(self._program)

    def confirm(self, draws: list[Draw], order: Order | None) -> None:
        """Replay a run in the code as written, twice, to see that it draws and ends the same."""
        pending: list[Draw] = []

        def replay(size: int) -> int:
            if not pending or pending[-1][0] != size:
                raise Doubt("the same draws do not always lead to the same next draw")
            return pending.pop()[1]

        self._choose = replay
        with RandomState(0).in_use():
            program = Program(self.source, self._rand, self.cards, {"print": quiet_print})
            for _ in range(2):
                pending[:] = reversed(draws)
                if self._order(program) != order or pending:
                    raise Doubt("the same draws do not always give the same order")

    def _load(self) -> Program:
        guarded = _Guards().visit(without_script(parse(self.source)))
        add_steps(guarded)
        hooks = {STEP: self.meter.step, _VALUE: checked_value, _OWNER: _checked_owner}
        names = {"__builtins__": self._stand_ins.builtins, **hooks}
        rand = self._rand
        try:
            program = Program(guarded, rand, self.cards, names)
        except InputError as error:
            raise Doubt(error.message, error.line) from None
        swap = program.namespace["swap"]
        lent = [rand, *self._stand_ins.lent()]
        if getattr(swap, "__module__", None) == Program.__module__:
            lent.append(swap)
        require_no_memory(self.tree, program.namespace, lent)
        return program

    def _rand(self, low: int, high: int) -> int:
        if type(low) is not int or type(high) is not int or low > high:
            low, high = checked_range(low, high)
        return low + self._choose(high - low + 1)

    def _order(self, program: Program) -> Order | None:
        try:
            order = program.run(self._sorted.copy())
        except InputError as error:
            if isinstance(error.__context__, RecursionError | MemoryError):
                raise OutOfSteps from None
            if isinstance(cause := error.__context__, NameError) and cause.name in self._wiped:
                reason = f"the global {cause.name} is kept from one call to the next"
                raise Doubt(reason, error.line) from None
            return None
        try:
            return tuple(order) if sorted(order) == self._sorted else None
        except TypeError:
            return None


def _refuse_early_draw(_size: int) -> int:
    raise Doubt("the code draws before it is called, and may keep what it drew")


def _checked_owner(owner: object) -> object:
    """Only an instance of one of the code's own classes may be given an attribute."""
    if type(owner).__module__ != "parlour.shuffle":
        raise Doubt("an attribute can be kept from one call to the next")
    return owner


class _Guards(ast.NodeTransformer):
    """Checks, as the code runs, what its syntax cannot show."""

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        match node:
            case ast.Attribute(owner, ctx=ast.Store() | ast.Del()):
                node.value = hook(_OWNER, node, owner)
            case ast.AugAssign(ast.Name(name), ast.Mod(), value):
                old = ast.copy_location(ast.Name(name, ast.Load()), node)
                new = hook(_VALUE, node, ast.copy_location(ast.BinOp(old, ast.Mod(), value), node))
                return ast.copy_location(ast.Assign([node.target], new), node)
            case ast.FormattedValue(format_spec=ast.Call(args=[spec])):
                node.format_spec = spec  # the compiler wants it bare
            case ast.expr() if _may_hold_an_address(node):
                return hook(_VALUE, node, node)
        return node


def _may_hold_an_address(node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Name(name)):
            return name in TEXT_MAKERS
        case ast.Call():
            return is_format(node)
        case ast.BinOp(op=ast.Mod() | ast.BitOr() | ast.BitXor()):
            return True
    return isinstance(node, ast.JoinedStr | ast.Set | ast.SetComp)
