"""Turns the core's many small steps into reports that are worth a message to the page."""

from collections.abc import Generator
from time import monotonic
from typing import TypeAlias

from parlour._steps import Steps, T

Job: TypeAlias = Generator[dict[str, float], None, T]

_SECONDS_BETWEEN_REPORTS = 0.06


def paced(steps: Steps[T]) -> Job[T]:
    reported = monotonic()
    while True:
        try:
            done = next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
        if monotonic() - reported >= _SECONDS_BETWEEN_REPORTS:
            yield {"done": done, "total": 1}
            reported = monotonic()
