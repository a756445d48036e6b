"""From loaded code to a proof: search, replay in the real engine, and then the one scale."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Protocol

from parlour.shuffle.prover import draws, orders, sentences
from parlour.shuffle.prover.analysis import THOROUGH, Effort, analysing
from parlour.shuffle.prover.counting import Argument
from parlour.shuffle.prover.evidence import NEGLIGIBLE, Evidence, Replayed
from parlour.shuffle.prover.machine.values import Draw
from parlour.shuffle.prover.result import Claim, Conviction, Proof
from parlour.shuffle.prover.search.loaded import Subject

LONG_SEED = 2**128  # the state of Math.random, which nobody calls a fault

_USUAL_SEEDS = (2**256, 2**384, 2**512)
_MOST_SEED_DRAWS = 32


class Provable(Protocol):
    def subject(self) -> Subject: ...

    def replaying(
        self, scripts: Sequence[Sequence[Draw]], ignores_seeds: bool
    ) -> Generator[object, None, list[Replayed]]: ...


def proving(
    code: Provable, effort: Effort = THOROUGH, chain_only: bool = False
) -> Generator[object, None, Proof]:
    """All that can be proved. With `chain_only`, a small deck is treated as a large one."""
    found = yield from analysing(code.subject(), effort, chain_only)
    reading = found.subject.reading
    proof = found.nothing()
    if found.traces:
        replays = yield from code.replaying(found.scripts, found.long_seed is not None)
        proof, why = (orders if reading.gives == "order" else draws).proved(found, replays)
        proof = _scaled(found, _with_conditions(found, proof, why), why)
    return replace(proof, call=reading.call, notes=reading.notes)


def _with_conditions(found: Evidence, proof: Proof, why: Argument | None) -> Proof:
    if proof.method:
        proof = replace(proof, assumptions=found.assumptions)
    if proof.uniform:
        caveat = sentences.caveat(found.sources, found.subject.state_bits, found.results)
        return replace(proof, caveat=caveat)
    if why is None or proof.broken:
        return proof
    assumed = (*found.assumptions, *why.assumption)
    return replace(
        proof,
        conviction=Conviction(why.method, proof.cards, str(why.claim), assumed),
        argument=str(why.claim) if why.ways else None,
        assumptions=proof.assumptions if proof.total_variation else assumed,
    )


def _scaled(found: Evidence, proof: Proof, why: Argument | None) -> Proof:
    """A flaw that is no larger than the platform's own is mentioned, and counts for nothing."""
    claim = _near_uniform(found, proof)
    is_near_uniform = claim is not None
    if claim is None and why and _is_long_seed(found, why.ways or 0):
        claim = sentences.long_seed(found.subject.reading, is_fair_otherwise=False)
    if claim is None:
        return proof
    proof = replace(proof, uniform=None, conviction=None, stopped=None, measure=None, caveat=None)
    proof = replace(proof, explanation=None, argument=None, assumptions=found.assumptions)
    return replace(proof, claim=claim, remark=str(claim), is_near_uniform=is_near_uniform)


def _near_uniform(found: Evidence, proof: Proof) -> Claim | None:
    reading = found.subject.reading
    if proof.uniform:
        has_seed = found.long_seed is not None
        return sentences.long_seed(reading, is_fair_otherwise=True) if has_seed else None
    if proof.broken and reading.gives == "order":
        return None
    distance: Fraction | None = found.distance if proof.steps else None
    if proof.total_variation is not None and proof.unresolved < NEGLIGIBLE:
        distance = proof.total_variation + proof.unresolved
    return sentences.negligible(reading, distance) if distance and distance < NEGLIGIBLE else None


def _is_long_seed(found: Evidence, ways: int) -> bool:
    """A seed is a few draws, or a power of two that generators use; not one draw for each card."""
    draws = len(found.traces[0].script)
    is_few = draws <= _MOST_SEED_DRAWS and draws < found.subject.reading.drawn - 1
    is_seed = (is_few and found.results > 2**64) or ways in _USUAL_SEEDS
    return ways >= LONG_SEED and is_seed and not found.chain
