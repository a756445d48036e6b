"""Long jobs are generators, so that a page can show their progress and stop them."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Steps: TypeAlias = Generator[float, None, T]  # yields the share done, from 0 to 1


def finish(steps: Generator[object, None, T]) -> T:
    """Run a job to its end, for callers with no use for its progress."""
    while True:
        try:
            next(steps)
        except StopIteration as done:
            result: T = done.value
            return result
