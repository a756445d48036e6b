"""The prover's front end for Python: syntax is lowered, and built-ins are modelled.

The modules fill one table of known names, in `values`. A name that is not in it stops a proof.
"""

from collections.abc import Generator

from parlour.shuffle.languages.python.engine import Program
from parlour.shuffle.languages.python.lowering.replay import replayed
from parlour.shuffle.languages.python.lowering.subject import subject_of
from parlour.shuffle.prover.analysis import THOROUGH, Effort, analysing
from parlour.shuffle.prover.result import Proof

__all__ = ["proving", "subject_of"]


def proving(
    program: Program, effort: Effort = THOROUGH, chain_only: bool = False
) -> Generator[object, None, Proof]:
    """All that can be proved of the code, once the real engine has agreed. It yields progress."""
    analysis = yield from analysing(subject_of(program), effort, chain_only)
    return analysis.confirmed(replayed(program, analysis.scripts, analysis.long_seed is not None))
