"""From loaded code to its proof."""

from collections.abc import Generator, Sequence
from typing import Protocol

from parlour.shuffle.prover.analysis import THOROUGH, Effort, Subject, analysing
from parlour.shuffle.prover.findings import Replayed
from parlour.shuffle.prover.machine.values import Draw
from parlour.shuffle.prover.result import Proof


class Provable(Protocol):
    def subject(self) -> Subject: ...

    def replaying(
        self, scripts: Sequence[Sequence[Draw]], ignores_seeds: bool = False
    ) -> Generator[object, None, list[Replayed]]: ...


def proving(
    source: Provable, effort: Effort = THOROUGH, chain_only: bool = False
) -> Generator[object, None, Proof]:
    """All that can be proved of the code, once the real engine has agreed. It yields progress."""
    analysis = yield from analysing(source.subject(), effort, chain_only)
    orders = yield from source.replaying(analysis.scripts, analysis.long_seed is not None)
    return analysis.confirmed(orders)
