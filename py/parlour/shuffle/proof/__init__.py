"""Proofs about a shuffle. Where anything is in doubt, nothing is claimed.

A front end (`python`, `javascript`) lowers the code to the `machine`. The `search` goes through its
runs there, as `analysis` directs; `steps` has the mathematics of a chain; and `findings` says what
follows, once the real engine has agreed on a few runs.
"""

from parlour.shuffle.proof.analysis import MAX_ENUMERATED_CARDS, QUICK, THOROUGH, USUAL
from parlour.shuffle.proof.exact import convict, prove, proving
from parlour.shuffle.proof.result import Conviction, Proof

__all__ = [
    "MAX_ENUMERATED_CARDS",
    "QUICK",
    "THOROUGH",
    "USUAL",
    "Conviction",
    "Proof",
    "convict",
    "prove",
    "proving",
]
