"""Shows that the ranges a shuffle draws cannot depend on the values it draws.

The code is run blind, by a small interpreter in which `rand` returns HIDDEN and not a number.
Whatever is still known is then the same in every real run. Under a hidden condition both
branches are taken, whatever they write becomes hidden, and a draw ends the attempt; so does
anything that the interpreter does not model. If it reaches the end, it has seen every run's draws.
"""

import ast
import sys

from parlour.shuffle.proof.blind.statements import Interpreter
from parlour.shuffle.proof.blind.values import UnknowableError

# The browser's usual limit would not let a recursive shuffle of 52 cards be interpreted.
_FRAMES = 1000
# Both branches are taken, so the blind run can fail where no real run does.
_SLIPS = (ArithmeticError, AttributeError, LookupError, RuntimeError, TypeError, ValueError)


def fixed_ranges(tree: ast.Module, entry: str, cards: int) -> list[int] | None:
    """The sizes of the ranges that every run of screened code draws, or None if not shown."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _FRAMES))
    try:
        return Interpreter(cards).run(tree, entry)
    except (UnknowableError, *_SLIPS):
        return None
    finally:
        sys.setrecursionlimit(limit)
