"""The state of a run, which is cheap to copy, and the loop that advances it to its next fork."""

from collections.abc import Callable, Generator, Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias, TypeVar

from parlour.shuffle.prover.machine import numbers, symbols
from parlour.shuffle.prover.machine.code import (
    BRANCH,
    JUMP,
    MOVE,
    OP,
    RETURN,
    TAIL,
    TURN,
    Code,
    compiled,
)
from parlour.shuffle.prover.machine.heap import SLICE, Budget, Heap, Mode, Search
from parlour.shuffle.prover.machine.values import (
    DONE,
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
    either,
    either_contents,
)

__all__ = ["Budget", "Frame", "Mode", "Search", "State", "Work"]

T = TypeVar("T")
Work: TypeAlias = Generator[None, None, T]  # yields whenever the page may want to stop it

MOST_CALLS = 900  # deep
_MOST_NESTED = 6
_RUNNING, _ENDED = -1, -2
# What an operation raises when it meets a kind of value that it was not written for.
_MISFITS = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)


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


def _no_pieces() -> Pieces:
    raise Unsupported("two branches have met")


class Failure(NamedTuple):
    value: Value
    line: int | None


class State(Heap):
    """A run in progress. It has ended, with `result` or `failure`, when it has no frames.

    Boxes and frames are shared between copies, and copied when first written. A state that has
    been copied is never run again.
    """

    def __init__(self, search: Search, epoch: int = 0) -> None:
        super().__init__(search, epoch)
        self.frames: list[Frame] = []
        self.fork: Fork | None = None
        self.moved = False  # since the last fork
        self.result: Value = None
        self.failure: Failure | None = None
        self.probe: Callable[[State, Box, Random], int | None] | None = None  # see search.probe
        self._doubts = 0  # how many tests are being taken both ways

    def copy(self) -> "State":
        other = State(self.search, self.epoch)
        other.frames, other.changed = self.frames.copy(), self.changed.copy()
        other.ways, other.nested, other.rising = self.ways, self.nested, self.rising
        return other

    @property
    def line(self) -> int | None:
        for frame in reversed(self.frames):
            if line := frame.code.lines[frame.pc]:
                return line
        return None

    def draw(self, count: int | None, source: str) -> Value:
        """Uniform on 0 to count − 1, or an ideal real in [0, 1) if `count` is None."""
        return numbers.drawn(self, count, source)

    def known(self, value: Value) -> Value:
        if not isinstance(value, Hidden):
            return value
        if isinstance(value, Random):
            return numbers.opened(self, value)
        if isinstance(value, Symbol) and value.support.bit_count() == 1:
            return self.search.atoms.values[value.support.bit_length() - 1]
        assert isinstance(value, Symbol | Unknown)
        raise Needed(value)

    def apply(self, function: Callable[..., Value], *values: Value) -> Value:
        for value in values:
            if isinstance(value, Hidden):
                return symbols.applied(self, function, values)
        return function(*values)

    def find(self, items: Sequence[Value], value: Value, key: Callable[[Value], Hashable]) -> int:
        """The index of the first item whose key equals the value's, or −1."""
        return symbols.found(self, items, value, key)

    def position(self, box: Box, index: Value) -> Value:
        """The plain value of an index, with which to read or write one item of the list, once."""
        if self.probe is not None and type(index) is Random:
            trial = self.probe(self, box, index)
            return self.known(index) if trial is None else trial
        return self.known(index)

    def may_ignore(self, value: Value) -> bool:
        if type(value) is not Unknown or not (value.inert and self.blind):
            return False
        return not any(frame.code.handlers[frame.pc] for frame in self.frames)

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
                budget.pause_at = budget.left - SLICE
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
                        if self._is_in_doubt(test):
                            self._go_both_ways(frame, test)
                            return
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

    def _is_in_doubt(self, test: Value) -> bool:
        """Whether no other way of searching could come to know the test."""
        is_lost = type(test) is Unknown and test.origin is None and self.decided is None
        return is_lost and not self.may_ignore(test) and self._doubts < _MOST_NESTED

    def _go_both_ways(self, frame: Frame, test: Unknown) -> None:
        """Take both branches as far as where they meet. Whatever then differs is unknown, so a
        test that cannot reach the order stops nothing. Neither branch may draw."""
        code, branch = frame.code, frame.pc
        join, met = code.joins[branch], Fork(_no_pieces)

        def arrive(_state: State) -> None:
            raise met

        instructions = code.instructions.copy()
        instructions[join] = (OP, -1, arrive, lambda _: ())
        ends = []
        for start in (branch + 1, code.instructions[branch][3]):
            end = self.copy()
            end._doubts = self._doubts + 1
            end.frames[-1] = own = Frame(
                replace(code, instructions=instructions), start, frame.registers.copy(), end._token
            )
            if not self.blind:
                del end.frames[:-1]
            for _ in end.advance():
                pass
            if end.fork is not met or end.has_drawn or end.frames[-1] is not own:
                raise Needed(test)
            ends.append((end, own.registers))
        (first, one), (second, other) = ends
        for box in first.changed | second.changed:
            a, b, before = first.held(box), second.held(box), self.held(box)
            if a is not before or b is not before:
                if box.kind == "draw":
                    raise Needed(test)
                self.replace(box, either_contents(box.kind, a, b, test.why))
        for register in code.live[join]:
            if one[register] is not other[register]:
                one[register] = either(one[register], other[register], test.why)
        frame.registers, frame.pc, self.moved = one, join, True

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
        code = function.code or compiled(function)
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
