"""Bounds the work of a shuffle by counting its steps, which repeats on any machine."""

import ast

from parlour.shuffle.sources.syntax import hook

STEP = "__step__"


class OutOfSteps(BaseException):
    """Not an Exception, so that the shuffle's own handlers let it pass."""


class Meter:
    """`step` is what metered code finds under the name STEP."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def step(self) -> bool:
        self.left -= 1
        if self.left < 0:
            raise OutOfSteps
        return True


def add_steps(tree: ast.Module) -> None:
    """Make every call, and every turn of a loop or comprehension, take a step."""
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.For | ast.While | ast.FunctionDef):
            node.body.insert(0, ast.copy_location(ast.Expr(hook(STEP, node)), node))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, hook(STEP, node.iter))
        elif isinstance(node, ast.Lambda):
            both = ast.BoolOp(ast.And(), [hook(STEP, node), node.body])
            node.body = ast.copy_location(both, node)


def quiet_print(*_values: object, **_options: object) -> None:
    """A shuffle that prints would otherwise do so once for every replay."""
