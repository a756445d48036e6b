"""Flattens a function's tree to instructions over registers, and finds which of those are live."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, TypeAlias

from parlour.shuffle.prover.machine import tree
from parlour.shuffle.prover.machine.heap import Heap
from parlour.shuffle.prover.machine.tree import Node, Variable
from parlour.shuffle.prover.machine.values import (
    UNSET,
    Box,
    Needed,
    Unknown,
    Unsupported,
    Value,
    bits,
)

# An instruction is (opcode, register written, a, b).
OP = 0  # a is the operation, and b takes its arguments from the registers
TAIL = 1  # the same, and the next instruction returns its value
MOVE = 2  # from register a
BRANCH = 3  # to b, unless register a is true; `Code.joins` says where the two ways meet
JUMP = 4  # to b
TURN = 5  # counts the turns of a loop, to tell which of two states is further on
RETURN = 6  # register a
YIELD = 7  # register a

Instruction: TypeAlias = tuple[int, int, Any, Any]


@dataclass(frozen=True, eq=False)
class Code:
    """Registers start with the parameters, and then the captured cells. Lists go by instruction."""

    instructions: list[Instruction]
    registers: list[Value]  # as they are at the start, constants included
    lines: list[int]
    handlers: list[tuple[int, int] | None]  # where to go, and the register for what was thrown
    loops: list[tuple[tuple[int, int], ...]]  # each enclosing loop's start, and its counter
    live: list[tuple[int, ...]]  # the registers that may be read from here on
    live_across: list[tuple[int, ...]]  # the same, while the instruction waits for a call
    joins: dict[int, int]


def compiled(function: tree.Function) -> Code:
    compiler = _Compiler(function, frozenset())
    if unset := compiler.read_while_unset():
        compiler = _Compiler(function, unset)
    function.code = code = compiler.code()
    return code


def checked(_state: object, value: Value, name: str) -> Value:
    """The value of a variable or a field, which must have one."""
    if value is UNSET:
        raise Unsupported(f"{name} may be read before it is set")
    if type(value) is Unknown and value.kind is UNSET:
        raise Needed(value)
    return value


def _new_cell(m: Heap, value: Value, name: str) -> Box:
    return m.new("cell", [value], name)


def _read_cell(m: Heap, cell: Box) -> Value:
    return checked(m, m.read(cell)[0], cell.meta)


def _write_cell(m: Heap, cell: Box, value: Value) -> None:
    m.write(cell)[0] = value


def _closure(m: Heap, function: tree.Function, *cells: Box) -> Box:
    return m.new("function", list(cells), function)


def _getter(registers: Sequence[int]) -> Callable[[list[Value]], Any]:
    if len(registers) > 1:
        return itemgetter(*registers)
    return itemgetter(slice(registers[0], registers[0] + 1) if registers else slice(0))


class _Compiler:
    def __init__(self, function: tree.Function, may_be_unset: frozenset[Variable]) -> None:
        self._may_be_unset, self._is_generator = may_be_unset, function.generator
        variables = [*function.parameters, *function.free, *function.locals]
        self._homes = {variable: register for register, variable in enumerate(variables)}
        self._locals = function.locals
        self._registers: list[Value] = [UNSET] * len(variables)
        self._constants: dict[int, int] = {}
        inner = (node for node in tree.walk(function.body) if isinstance(node, tree.Function))
        self._cells = {*function.free, *(variable for node in inner for variable in node.free)}
        self._instructions: list[list[Any]] = []
        self._reads: list[Sequence[int]] = []
        self._lines: list[int] = []
        self._handlers: list[list[int] | None] = []
        self._loops: list[tuple[tuple[int, int], ...]] = []
        self._handler: list[int] | None = None
        self._loop: tuple[tuple[int, int], ...] = ()
        self._breaks: dict[object, list[int]] = {}
        self._joins: dict[int, int] = {}
        self._declared: list[tuple[int, Variable]] = []
        self._line, self._none = 0, self._constant(None)
        for variable in (*function.parameters, *function.locals):
            if variable in self._cells:
                home = self._homes[variable]
                self._op(_new_cell, [home, self._constant(variable.name)], home)
        self._value(tree.Block([function.body, tree.Return(tree.Const(None))]))
        self._live: list[int] = self._liveness()

    def read_while_unset(self) -> frozenset[Variable]:
        starts = [*((0, variable) for variable in self._locals), *self._declared]
        return frozenset(v for at, v in starts if self._live[at] >> self._homes[v] & 1)

    def code(self) -> Code:
        varying = ~sum(1 << register for register in self._constants.values())
        across = map(self._live_after, range(len(self._live)))
        return Code(
            [tuple(instruction) for instruction in self._instructions],
            self._registers,
            self._lines,
            [handler and (handler[0], handler[1]) for handler in self._handlers],  # type: ignore[misc]
            self._loops,
            [tuple(bits(mask & varying)) for mask in self._live],
            [tuple(bits(mask & varying)) for mask in across],
            self._joins,
        )

    def _value(self, node: Node) -> int:
        """Emit the node, and give the register that then holds its value."""
        match node:
            case tree.Op(function, arguments, line):
                registers = self._operands(arguments)
                self._line = line
                return self._op(function, registers)
            case tree.Const(value):
                return self._constant(value)
            case tree.Get(variable):
                return self._get(variable)
            case tree.Set(variable, value):
                return self._set(variable, self._value(value))
            case tree.Block(items, label):
                return self._block(items, label)
            case tree.If(test, then, otherwise):
                return self._if(test, then, otherwise)
            case tree.Function():
                cells = (self._homes[variable] for variable in node.free)
                return self._op(_closure, [self._constant(node), *cells])
            case tree.Declare(variable):
                self._declare(variable)
            case tree.Loop(body):
                self._repeat(body)
            case tree.Break(label):
                self._breaks[label].append(self._emit(JUMP))
            case tree.Return(value):
                self._return(value)
            case tree.Try():
                self._try(node)
            case tree.Yield(value):
                register = self._value(value)
                self._emit(YIELD, a=register, reads=[register])
        return self._none

    def _operands(self, arguments: Sequence[Node]) -> list[int]:
        registers: list[int] = []
        for argument in arguments:
            if not isinstance(argument, tree.Const | tree.Get) and registers:
                # In `x + (x := 1)` the first operand must be the old x.
                sets = (n for n in tree.walk(argument) if isinstance(n, tree.Set | tree.Declare))
                changed = {self._homes[node.variable] for node in sets}
                registers = [self._move(self._temp(), r) if r in changed else r for r in registers]
            registers.append(self._value(argument))
        return registers

    def _get(self, variable: Variable) -> int:
        home = self._homes[variable]
        if variable in self._cells:
            return self._op(_read_cell, [home])
        if variable in self._may_be_unset:
            return self._op(checked, [home, self._constant(variable.name)])
        return home

    def _set(self, variable: Variable, register: int) -> int:
        if variable in self._cells:
            self._op(_write_cell, [self._homes[variable], register])
        else:
            self._move(self._homes[variable], register)
        return register

    def _declare(self, variable: Variable) -> None:
        home, unset = self._homes[variable], self._constant(UNSET)
        if variable in self._cells:
            self._op(_new_cell, [unset, self._constant(variable.name)], home)
        else:
            self._move(home, unset)
            self._declared.append((len(self._instructions), variable))

    def _block(self, items: Sequence[Node], label: object) -> int:
        if label is not None:
            self._breaks[label] = []
        register = self._none
        for item in items:
            register = self._value(item)
        if label is None or not (breaks := self._breaks.pop(label)):
            return register
        if register == self._none:
            self._land(*breaks)
            return register
        result = self._move(self._temp(), register)
        over = self._emit(JUMP)
        self._land(*breaks)
        self._move(result, self._none)
        self._land(over)
        return result

    def _if(self, test: Node, then: Node, otherwise: Node) -> int:
        register, result = self._value(test), self._temp()
        branch = self._emit(BRANCH, a=register, reads=[register])
        self._move(result, self._value(then))
        over = self._emit(JUMP)
        self._land(branch)
        self._move(result, self._value(otherwise))
        self._land(over)
        self._joins[branch] = len(self._instructions)
        return result

    def _repeat(self, body: Node) -> None:
        outer, counter = self._loop, self._move(self._temp(), self._constant(0))
        start = len(self._instructions)
        self._loop = (*outer, (start, counter))
        self._value(body)
        self._emit(TURN, counter, b=start)
        self._loop = outer

    def _return(self, value: Node) -> None:
        if isinstance(value, tree.If):
            self._if(value.test, tree.Return(value.then), tree.Return(value.otherwise))
            return
        register = self._value(value)
        if isinstance(value, tree.Op) and value.call and not (self._handler or self._is_generator):
            self._instructions[-1][0] = TAIL
        self._emit(RETURN, a=register, reads=[register])

    def _try(self, node: tree.Try) -> None:
        outer, thrown = self._handler, self._temp()
        handler = self._handler = [0, thrown]
        self._value(node.body)
        self._handler = outer
        over = self._emit(JUMP)
        handler[0] = len(self._instructions)
        self._set(node.variable, thrown)
        self._value(node.handler)
        self._land(over)

    def _temp(self) -> int:
        self._registers.append(None)
        return len(self._registers) - 1

    def _constant(self, value: Value) -> int:
        if id(value) not in self._constants:
            self._constants[id(value)] = len(self._registers)
            self._registers.append(value)
        return self._constants[id(value)]

    def _move(self, target: int, source: int) -> int:
        self._emit(MOVE, target, source, reads=[source])
        return target

    def _op(self, function: Any, registers: list[int], target: int | None = None) -> int:
        target = self._temp() if target is None else target
        self._emit(OP, target, function, _getter(registers), registers)
        return target

    def _emit(
        self, opcode: int, target: int = -1, a: Any = None, b: Any = None, reads: Sequence[int] = ()
    ) -> int:
        self._instructions.append([opcode, target, a, b])
        self._reads.append(reads)
        self._lines.append(self._line)
        self._handlers.append(self._handler)
        self._loops.append(self._loop)
        return len(self._instructions) - 1

    def _land(self, *jumps: int) -> None:
        for jump in jumps:
            self._instructions[jump][3] = len(self._instructions)

    def _liveness(self) -> list[int]:
        live = self._live = [0] * len(self._instructions)
        reads = [sum(1 << register for register in set(read)) for read in self._reads]
        before = None
        while live != before:
            before = live.copy()
            for at in reversed(range(len(live))):
                live[at] = reads[at] | self._live_after(at)
        return live

    def _live_after(self, at: int) -> int:
        opcode, target, _, destination = self._instructions[at]
        live = 0 if opcode in (JUMP, TURN, RETURN) else self._live[at + 1]
        if opcode in (BRANCH, JUMP, TURN):
            return live | self._live[int(destination)]
        if target >= 0:
            live &= ~(1 << target)
        if handler := self._handlers[at]:
            live |= self._live[handler[0]] & ~(1 << handler[1])
        return live
