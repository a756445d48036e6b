"""The shapes of tree that every language's syntax is lowered to."""

from collections.abc import Callable
from dataclasses import dataclass

from parlour.shuffle.languages.runtime import iteration
from parlour.shuffle.languages.runtime.values import Operation
from parlour.shuffle.prover.machine.state import State
from parlour.shuffle.prover.machine.tree import (
    Block,
    Break,
    Const,
    Get,
    If,
    Loop,
    Node,
    Op,
    Set,
    Variable,
)
from parlour.shuffle.prover.machine.values import Value


@dataclass
class Locals:
    """The variables of the function that is being lowered. A language's scopes build on it."""

    locals: list[Variable]

    def temporary(self, name: str = "a value") -> Variable:
        self.locals.append(variable := Variable(name))
        return variable

    def kept(self, value: Node) -> tuple[Node, Node]:
        """A node that works the value out, and one that gives it again."""
        if isinstance(value, Const):
            return value, value
        variable = self.temporary()
        return Set(variable, value), Get(variable)

    def short_circuit(
        self, test: Operation, goes_on_if: bool, left: Node, right: Node, line: int
    ) -> Node:
        """`and`, `or` and the like: the left value, unless the test sends it on to the right."""
        first, value = self.kept(left)
        return If(Op(test, [first], line), *((right, value) if goes_on_if else (value, right)))

    def each(
        self,
        iterator: Node,
        body: Callable[[Node], Node],
        line: int,
        step: Operation = iteration.step,
    ) -> Node:
        start, source = self.kept(iterator)
        advance, item = self.kept(Op(step, [source], line))
        end = object()
        turn = If(Op(iteration.is_done, [advance], line), Break(end), body(item))
        return Block([start, Loop(turn)], end)


def new_box(m: State, kind: str, *items: Value) -> Value:
    return m.new(kind, list(items))


def new_record(m: State, kind: str) -> Value:
    return m.new(kind, {})
