"""The state of a run, which is cheap to copy, and the loop that advances it to its next fork."""

from collections.abc import Callable, Generator, Hashable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple, TypeAlias, TypeVar

from parlour.shuffle.prover.machine import numbers, symbols
from parlour.shuffle.prover.machine.code import BRANCH, JUMP, MOVE, RETURN, TAIL, TURN, Code
from parlour.shuffle.prover.machine.tree import Function
from parlour.shuffle.prover.machine.values import (
    DEPENDS,
    DONE,
    Atoms,
    Box,
    Enter,
    Fork,
    Hidden,
    Needed,
    OutOfWork,
    Pieces,
    Random,
    Symbol,
    Thrown,
    Unknown,
    Unsupported,
    Value,
)

T = TypeVar("T")
Work: TypeAlias = Generator[None, None, T]  # yields whenever the page may want to stop it

MOST_CALLS = 900  # deep
MOST_ITEMS = 100_000  # in one list
MOST_CELLS = 20_000_000  # made by operations that build whole lists, texts or long numbers
_SLICE = 20_000  # instructions between pauses
_MOST_NESTED = 6
_RUNNING, _ENDED = -1, -2
# What an operation raises when it meets a kind of value that it was not written for.
_MISFITS = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


class Mode(Enum):
    CHAIN = auto()  # outcomes are merged into symbols
    EXACT = auto()  # nothing is merged
    BLIND = auto()  # draws are Unknown, and both sides of a test on one are taken
    LOAD = auto()  # the same, for the top level


class Budget:
    """Work is counted in instructions, which repeats on any machine."""

    def __init__(self, work: int) -> None:
        self.total = self.left = work
        self.pause_at = work - _SLICE
        self.cells = MOST_CELLS


@dataclass
class Search:
    """What all the states of one search share."""

    mode: Mode
    budget: Budget
    is_inert: Callable[["State", Box], bool]
    world: Any = None  # the front end's own
    atoms: Atoms = field(default_factory=Atoms)
    sources: dict[str, None] = field(default_factory=dict)  # of the draws that were made
    distinct: set[Symbol] = field(default_factory=set)  # taken to be different cards
    log: list[Any] | None = None  # the draws of a single run, if they are wanted
    coin: int | None = None  # the line of a sort whose comparison is a draw
    long_seed: int | None = None  # the line where a generator is taken as ideal for its seed
    tie: float = 0.0  # a bound on the chance that two sort keys are equal


class Frame:
    __slots__ = ("code", "generator", "owner", "pc", "registers", "turns")

    def __init__(
        self,
        code: Code,
        pc: int,
        registers: list[Value],
        owner: object,
        generator: Box | None = None,
        turns: int = 0,
    ) -> None:
        self.code, self.pc, self.registers, self.owner = code, pc, registers, owner
        self.generator, self.turns = generator, turns  # turns counts tail calls


class Failure(NamedTuple):
    value: Value
    line: int | None


class State:
    """A run in progress. It has ended, with `result` or `failure`, when it has no frames.

    Boxes and frames are shared between copies, and copied when first written. A state that has
    been copied is never run again.
    """

    def __init__(self, search: Search, epoch: int = 0) -> None:
        self.search, self.epoch = search, epoch
        self.frames: list[Frame] = []
        self.changed: dict[Box, Any] = {}
        self.fork: Fork | None = None
        self.moved = False  # since the last fork
        self.result: Value = None
        self.failure: Failure | None = None
        self.ways = 1  # in a blind run: each path's probability is a multiple of 1 / ways
        self.decided: Any = None  # the piece chosen at a fork that is about no one draw
        self.nested = 0
        self.rising: tuple[Box, Box] | None = None  # two draws, while a comparison is tried
        self._token = object()
        self._copied: set[Box] = set()

    def copy(self) -> "State":
        other = State(self.search, self.epoch)
        other.frames, other.changed = self.frames.copy(), self.changed.copy()
        other.ways, other.nested, other.rising = self.ways, self.nested, self.rising
        return other

    @property
    def loading(self) -> bool:
        return self.search.mode is Mode.LOAD

    @property
    def blind(self) -> bool:
        return self.search.mode in (Mode.BLIND, Mode.LOAD)

    @property
    def line(self) -> int | None:
        """The line of the user's code that is running."""
        for frame in reversed(self.frames):
            if line := frame.code.lines[frame.pc]:
                return line
        return None

    def new(self, kind: str, data: Any, meta: Any = None) -> Box:
        return Box(kind, data, meta, self._token, self.epoch)

    def function(self, node: Function) -> Box:
        """The closure of a function that captures nothing."""
        return self.new("function", [], node)

    def held(self, box: Box) -> Any:
        """What the box holds, which is an Unknown if even its size is not known."""
        return self.changed.get(box, box.data)

    def read(self, box: Box) -> Any:
        data = self.changed.get(box, box.data)
        if type(data) is Unknown:
            raise Needed(data)
        return data

    def write(self, box: Box) -> Any:
        """What the box holds, to be changed in place."""
        if box.owner is self._token:
            return box.data
        if box not in self._copied:
            self.replace(box, self.read(box).copy())
        return self.changed[box]

    def replace(self, box: Box, data: Any) -> None:
        if box.owner is self._token:
            box.data = data
        elif self.nested:
            raise Unsupported("a comparison or conversion changes something as it runs")
        else:
            self.changed[box] = data
            self._copied.add(box)

    def spend(self, items: int) -> None:
        """Charge for an operation that makes, or goes through, this many items."""
        budget = self.search.budget
        budget.left -= items >> 4
        budget.cells -= items >> 2
        if items > MOST_ITEMS or budget.cells < 0:
            raise Unsupported("the proof used up its budget of memory")
        if budget.left < 0:
            raise OutOfWork

    def draw(self, count: int | None, source: str) -> Value:
        """Uniform on 0 to count − 1, or an ideal real in [0, 1) if `count` is None."""
        return numbers.drawn(self, count, source)

    def known(self, value: Value) -> Value:
        """The value itself, forking on a draw if need be."""
        if not isinstance(value, Hidden):
            return value
        if isinstance(value, Random):
            return numbers.opened(self, value)
        if isinstance(value, Symbol) and value.support.bit_count() == 1:
            return self.search.atoms.values[value.support.bit_length() - 1]
        assert isinstance(value, Symbol | Unknown)
        raise Needed(value)

    def apply(self, function: Callable[..., Value], *values: Value) -> Value:
        """A pure function of the values, which is hidden if it depends on a hidden one."""
        for value in values:
            if isinstance(value, Hidden):
                return symbols.applied(self, function, values)
        return function(*values)

    def find(self, items: Sequence[Value], value: Value, key: Callable[[Value], Hashable]) -> int:
        """The index of the first item whose key equals the value's, or −1."""
        return symbols.found(self, items, value, key)

    def position(self, box: Box, index: Value) -> Value:
        """An index at which to change a list. If it is hidden, so is all of the list from now."""
        if not self.may_ignore(index):
            return self.known(index)
        self.replace(box, [self.blurred(self.read(box))] * len(self.read(box)))
        return 0

    def may_ignore(self, value: Value) -> bool:
        """A blind run takes it that using a hidden value is no error, unless that is caught."""
        if type(value) is not Unknown or not (value.inert and self.blind):
            return False
        return not any(frame.code.handlers[frame.pc] for frame in self.frames)

    def is_inert(self, value: Value) -> bool:
        if type(value) is Box:
            return self.search.is_inert(self, value)
        return value.inert if type(value) is Unknown else type(value) is not Random

    def blurred(self, values: Sequence[Value]) -> Unknown:
        """Any one of the values."""
        return Unknown(DEPENDS, inert=all(map(self.is_inert, set(values))))

    def evaluate(self, call: Enter) -> Value:
        """The value of a call that neither draws nor changes anything that outlives it."""
        inner = self.inside(call)
        if inner.fork:
            raise Unsupported("a comparison or conversion depends on a draw")
        if inner.failure:
            raise Thrown(inner.failure.value)
        return inner.result

    def inside(self, call: Enter) -> "State":
        """A state that has run the call as far as its first fork, apart from this one."""
        if self.nested == _MOST_NESTED:
            raise Unsupported("comparisons or conversions are nested too deeply")
        inner = self.copy()
        inner.frames, inner.nested = [], self.nested + 1
        inner.start(call)
        for _ in inner.advance():
            pass
        return inner

    def start(self, call: Enter) -> None:
        self.result = self._enter(call)

    def advance(self) -> Work[None]:
        """Run to the next fork, or to the end."""
        budget = self.search.budget
        self.fork, self.moved = None, False
        while self.frames:
            if budget.left <= budget.pause_at:
                budget.pause_at = budget.left - _SLICE
                yield
            try:
                if budget.left <= 0:
                    raise OutOfWork
                self._run(budget)
            except Fork as fork:
                self.fork = fork.with_traceback(None)
                return
            except Thrown as thrown:
                self._throw(thrown.value)
            except Unsupported as stop:
                stop.line = stop.line or self.line
                raise
            except _MISFITS as error:
                raise Unsupported("this use of a value is not modelled", self.line) from error

    def _top(self) -> Frame:
        frame = self.frames[-1]
        if frame.owner is not self._token:
            registers = frame.registers.copy()
            frame = Frame(
                frame.code, frame.pc, registers, self._token, frame.generator, frame.turns
            )
            self.frames[-1] = frame
        return frame

    def _run(self, budget: Budget) -> None:
        """Run the top frame until it calls or returns, or for a while."""
        frame = self._top()
        instructions, registers, pc = frame.code.instructions, frame.registers, frame.pc
        done = 0
        try:
            for done in range(1, 1000):  # noqa: B007
                opcode, target, a, b = instructions[pc]
                if opcode <= TAIL:
                    frame.pc = pc
                    value = a(self, *b(registers))
                    if type(value) is Enter:
                        self.moved = True
                        self._call(frame, value, opcode == TAIL)
                        return
                    registers[target] = value
                    pc += 1
                elif opcode == MOVE:
                    registers[target] = registers[a]
                    pc += 1
                elif opcode == BRANCH:
                    test = registers[a]
                    if test is not True and test is not False:
                        frame.pc = pc
                        test = self._decide(test)
                    pc = pc + 1 if test else b
                elif opcode == JUMP:
                    pc = b
                elif opcode == TURN:
                    registers[target] += 1
                    pc = b
                else:
                    self._leave(frame, pc, registers[a], opcode == RETURN)
                    return
            frame.pc = pc
        finally:
            budget.left -= done + 1
            self.moved |= done > 1

    def _decide(self, test: Value) -> Value:
        if self.decided is not None:
            test, self.decided = self.decided, None
            return test
        if not self.may_ignore(test):
            return self.known(test)
        raise Fork(lambda: Pieces(2, 2, lambda _: 1, lambda m, i: setattr(m, "decided", not i)))

    def _call(self, caller: Frame, call: Enter, is_tail: bool) -> None:
        depth = len(self.frames)
        value = self._enter(call)
        if len(self.frames) == depth:
            self._deliver(value)
        elif is_tail and self.frames[-1].code is caller.code:
            self.frames[-1].turns = caller.turns + 1
            del self.frames[-2]

    def _enter(self, call: Enter) -> Value:
        """Push the call's frame; or give its value, if there is nothing to run."""
        box, function = call.box, call.box.meta
        code = function.code
        if len(self.frames) >= MOST_CALLS:
            raise Unsupported("the calls go too deep")
        if box.kind == "generator":
            pc, *registers = self.read(box)
            if (pc := self.known(pc)) == _ENDED:
                return DONE
            if pc == _RUNNING:
                raise Unsupported("a generator resumes itself")
            self.replace(box, [_RUNNING])
            self.frames.append(Frame(code, pc, registers, self._token, box))
            return None
        if len(call.arguments) != len(function.parameters):
            raise Unsupported(f"{function.name} is called with the wrong number of arguments")
        registers = [*call.arguments, *self.read(box)]
        registers += code.registers[len(registers) :]
        if function.generator:
            return self.new("generator", [0, *registers], function)
        self.frames.append(Frame(code, 0, registers, self._token))
        return None

    def _leave(self, frame: Frame, pc: int, value: Value, is_return: bool) -> None:
        self.moved = True
        if frame.generator and is_return:
            self.replace(frame.generator, [_ENDED])
            value = DONE
        elif frame.generator:
            kept = frame.code.registers.copy()
            for register in frame.code.live[pc + 1]:
                kept[register] = frame.registers[register]
            for _, counter in frame.code.loops[pc + 1]:
                kept[counter] = 0
            self.replace(frame.generator, [pc + 1, *kept])
        self.frames.pop()
        self._deliver(value)

    def _deliver(self, value: Value) -> None:
        if self.frames:
            frame = self._top()
            frame.registers[frame.code.instructions[frame.pc][1]] = value
            frame.pc += 1
        else:
            self.result = value

    def _throw(self, value: Value) -> None:
        line, self.moved = self.line, True
        while self.frames:
            frame = self._top()
            if handler := frame.code.handlers[frame.pc]:
                frame.pc, register = handler
                frame.registers[register] = value
                return
            if frame.generator:
                self.replace(frame.generator, [_ENDED])
            self.frames.pop()
        self.failure = Failure(value, line)

    def place(self) -> tuple[Hashable, ...]:
        """Where in the code it stands."""
        return tuple([(frame.code, frame.pc) for frame in self.frames])

    def time(self) -> tuple[float, ...]:
        """Less for the state that is behind, which is the one to advance if they are to meet."""
        time: list[float] = []
        for frame in self.frames:
            time.append(frame.turns)
            for start, counter in frame.code.loops[frame.pc]:
                time += (start - 0.5, frame.registers[counter])
            time.append(frame.pc)
        return tuple(time) or (float("inf"),)
