"""What a front end lowers its language to. Every node is an expression."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NoReturn, TypeAlias

from parlour.shuffle.prover.machine.values import Unsupported


@dataclass(eq=False)
class Variable:
    """One binding. The front end resolves scopes: two variables may have the same name."""

    name: str


@dataclass(eq=False)
class Const:
    value: object


@dataclass(eq=False)
class Get:
    variable: Variable


@dataclass(eq=False)
class Set:
    """Assigns, and gives the value."""

    variable: Variable
    value: "Node"


@dataclass(eq=False)
class Declare:
    """Makes the binding anew, unset. Closures made earlier keep the old one."""

    variable: Variable


@dataclass(eq=False)
class Op:
    """Gives `function(state, *arguments)`; if that is an `Enter`, what the entered code gives.

    An operation is run again after a fork, so it must not write before its last question.
    Line 0 is library code. `call` marks the language's call, which may be a tail call.
    """

    function: Callable[..., Any]
    arguments: Sequence["Node"] = ()
    line: int = 0
    call: bool = False


@dataclass(eq=False)
class If:
    """`test` gives True or False."""

    test: "Node"
    then: "Node"
    otherwise: "Node"


@dataclass(eq=False)
class Block:
    """Gives its last item's value, or None if it is empty or is left by a `Break`."""

    items: Sequence["Node"]
    label: object = None


@dataclass(eq=False)
class Loop:
    """Repeats its body until something leaves it."""

    body: "Node"


@dataclass(eq=False)
class Break:
    """Leaves the enclosing block that has this label."""

    label: object


@dataclass(eq=False)
class Return:
    value: "Node"


@dataclass(eq=False)
class Try:
    """If the body throws, `variable` takes what was thrown, and the handler runs."""

    body: "Node"
    variable: Variable
    handler: "Node"


@dataclass(eq=False)
class Yield:
    value: "Node"


@dataclass(eq=False)
class Function:
    """Gives a closure: a box of kind "function" whose `meta` is this node."""

    name: str
    parameters: Sequence[Variable]
    locals: Sequence[Variable]
    body: "Node"
    meta: Any = None
    generator: bool = False
    code: Any = None  # its instructions, once it has been called

    @cached_property
    def free(self) -> tuple[Variable, ...]:
        """The variables of enclosing functions that it uses."""
        used: dict[Variable, None] = {}
        for node in walk(self.body):
            if isinstance(node, Function):
                used.update(dict.fromkeys(node.free))
            elif isinstance(node, Get | Set | Declare | Try):
                used[node.variable] = None
        own = {*self.parameters, *self.locals}
        return tuple(variable for variable in used if variable not in own)


Node: TypeAlias = (
    Const | Get | Set | Declare | Op | If | Block | Loop | Break | Return | Try | Yield | Function
)


def walk(root: Node) -> Iterator[Node]:
    """The node and all below it, except the insides of functions."""
    pending = [root]
    while pending:
        yield (node := pending.pop())
        match node:
            case Op(arguments=parts) | Block(items=parts):
                pending += parts
            case Set(value=part) | Return(part) | Yield(part) | Loop(part):
                pending.append(part)
            case If(test, then, otherwise):
                pending += (test, then, otherwise)
            case Try(body, _, handler):
                pending += (body, handler)


def unsupported(reason: str, line: int) -> Op:
    """Stops the proof, if it is ever reached."""

    def stop(_state: object) -> NoReturn:
        raise Unsupported(reason)

    return Op(stop, (), line)
