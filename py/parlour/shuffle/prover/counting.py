"""Proofs of bias by counting the ways in which a run can go."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from parlour.shuffle.prover import sentences, steps
from parlour.shuffle.prover.evidence import NEGLIGIBLE, Evidence, Replayed
from parlour.shuffle.prover.machine.values import CLOCK
from parlour.shuffle.prover.result import Claim


class Argument(NamedTuple):
    method: str
    claim: Claim
    headline: Claim | None = None  # if the claim is too heavy for one
    ways: int | None = None
    assumption: tuple[str, ...] = ()


def argument(found: Evidence, replays: Sequence[Replayed], is_measured: bool) -> Argument | None:
    reading, needed = found.subject.reading, found.results
    if found.coin is not None and found.ways and found.ways % needed:
        return Argument("coin-toss", sentences.coin_toss(reading))
    sound = [run for run, given in zip(found.runs, replays, strict=True) if given is not None]
    run = min(sound, key=lambda run: run.ways, default=None)
    if run and run.ways < needed * (1 - NEGLIGIBLE):
        ways, is_timed = ceil(run.ways), CLOCK in run.search.sources
        claim = sentences.too_little_randomness(reading, needed, ways, is_timed)
        is_always = bool(found.ways and found.ways <= ways)
        headline = sentences.too_likely(reading, ways, is_timed, is_always)
        return Argument("too-little-randomness", claim, headline, ways)
    if found.can_fail or len(sound) < len(replays):
        return None
    headline = sentences.unevenly_shared(reading, found.distance)
    if found.ways and found.ways % needed:
        claim = sentences.indivisible(reading, needed, found.ways)
        return Argument("divisibility", claim, headline, found.ways, (sentences.NO_ERRORS,))
    if found.chain and not (is_measured or found.tie):
        ways = steps.denominator(found.chain.steps)
        if ways % needed:
            claim = sentences.indivisible(reading, needed, ways)
            return Argument("divisibility", claim, headline, ways)
    return None
