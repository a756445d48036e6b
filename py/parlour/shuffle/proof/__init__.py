"""Proofs about a shuffle written in Python. Where a condition is in doubt, nothing is claimed."""

from parlour.shuffle.proof.conviction import Conviction, convict
from parlour.shuffle.proof.exact import MAX_ENUMERATED_CARDS, Proof, prove, proving

__all__ = ["MAX_ENUMERATED_CARDS", "Conviction", "Proof", "convict", "prove", "proving"]
