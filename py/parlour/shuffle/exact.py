"""Everything that can be proved about one shuffle at one deck size."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from typing import Any

from parlour._steps import finish
from parlour.errors import InputError
from parlour.shuffle.languages.protocol import Source
from parlour.shuffle.limits import CARDS
from parlour.shuffle.loading import Deck, Shuffle, load
from parlour.shuffle.prover import proving as prover
from parlour.shuffle.prover.analysis import THOROUGH, USUAL, Effort
from parlour.shuffle.prover.result import Conviction, Proof

_LOAD_STEPS = 5_000_000


def prove(
    source: Shuffle, cards: int = CARDS, call: str | None = None, deck: Deck | None = None
) -> Proof:
    """All that can be proved of a built-in, Python source or a file, with a fix if it is biased.

    `call` and `deck` are as for `judge`. This runs the code, with no sandbox.

    >>> prove("no-variables", 52).uniform
    True
    >>> prove("naive-swap", 3).total_variation
    Fraction(1, 18)
    >>> prove("sattolo").fault.line
    3
    """
    return finish(proving(source, cards, call, deck))


def convict(
    source: Shuffle, cards: int = CARDS, call: str | None = None, deck: Deck | None = None
) -> Conviction | None:
    """A quick proof of bias, or None, which says nothing either way. This runs the code.

    >>> convict("sattolo", 52).method
    'too-little-randomness'
    """
    return finish(proving(source, cards, call, deck, effort=USUAL, repair=False)).conviction


def proving(
    source: Any,
    cards: int = CARDS,
    call: str | None = None,
    deck: Deck | None = None,
    *,
    effort: Effort = THOROUGH,
    chain_only: bool = False,
    repair: bool = True,
) -> Generator[object, None, Proof]:
    """`prove`, yielding its progress. With `chain_only`, a small deck is treated as a large one."""
    if hasattr(source, "reading"):
        return (yield from _proving(source, effort, chain_only, repair))
    with closing(loaded_to_prove(source, cards, call, deck)) as loaded:
        return (yield from _proving(loaded, effort, chain_only, repair))


def loaded_to_prove(source: Shuffle, cards: int, call: str | None, deck: Deck | None) -> Source:
    return load(source, cards, call=call, deck=deck, steps=_LOAD_STEPS)


_NEEDS_SOURCE = "a proof needs the shuffle's source, or the file that it is in, and not a function"


def _proving(
    source: Source, effort: Effort, chain_only: bool, repair: bool
) -> Generator[object, None, Proof]:
    if source.text is None:
        raise InputError(_NEEDS_SOURCE)
    proof = yield from prover.proving(source, effort, chain_only)
    if repair and proof.uniform is False:
        from parlour.shuffle.repair import repairing

        fault, fix, diff = yield from repairing(source)
        proof = replace(proof, fault=fault, fix=fix, diff=diff)
    return replace(proof, call=source.reading.call, notes=source.reading.notes)
