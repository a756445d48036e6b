"""Runs a program with every draw hidden, so that what stays known is the same in all its runs."""

from parlour.shuffle.prover.machine.merging import merged
from parlour.shuffle.prover.machine.state import State, Work
from parlour.shuffle.prover.machine.values import Unsupported

_MOST_BRANCHES = 64


def run_blind(start: State) -> Work[State]:
    """The end of all runs, as one state. Both sides of a hidden test are taken, and merged."""
    yield from start.advance()
    states = [start]
    while True:
        for state in states:
            if state.failure:
                raise Unsupported("a run can end in an error", state.failure.line)
        if len(states) > 1 and len({(state.time(), state.place()) for state in states}) == 1:
            states = [merged(states)[0]]
            yield from states[0].advance()
            continue
        behind = min(states, key=State.time)
        if behind.fork is None:
            return behind
        if len(states) > _MOST_BRANCHES:
            raise Unsupported("the number of draws depends on their values", behind.line)
        states.remove(behind)
        pieces = behind.fork.pieces()
        for piece in range(pieces.count):
            states.append(branch := behind.copy())
            pieces.take(branch, piece)
            yield from branch.advance()
