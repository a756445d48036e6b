"""Everything that can be proved about one shuffle at one deck size."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace

from parlour._steps import finish
from parlour.errors import InputError, Question
from parlour.shuffle.languages.javascript.script import Script
from parlour.shuffle.languages.protocol import Source
from parlour.shuffle.languages.python.engine import Program
from parlour.shuffle.limits import CARDS
from parlour.shuffle.loading import Deck, Shuffle, load, path_of, text_of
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
    source: Shuffle,
    cards: int = CARDS,
    call: str | None = None,
    deck: Deck | None = None,
    *,
    effort: Effort = THOROUGH,
    chain_only: bool = False,
    repair: bool = True,
) -> Generator[object, None, Proof]:
    """`prove`, yielding its progress. With `chain_only`, a small deck is treated as a large one."""
    if isinstance(source, Source):
        return (yield from _proving(source, effort, chain_only, repair))
    with closing(loaded_to_prove(source, cards, call, deck)) as loaded:
        return (yield from _proving(loaded, effort, chain_only, repair))


def loaded_to_prove(source: Shuffle, cards: int, call: str | None, deck: Deck | None) -> Source:
    """`load`, except that a plain `shuffle(deck)` that moves nothing is taken at its word."""
    if callable(source):
        raise InputError(_NEEDS_SOURCE)
    if hasattr(source, "read"):
        source = path_of(source) or text_of(source).encode()
    try:
        return load(source, cards, call=call, deck=deck, steps=_LOAD_STEPS)
    except Question as question:
        if list(question.candidates or [call]) != ["shuffle(deck)"]:
            raise
    return load(source, cards, call="shuffle(deck)", deck=deck, steps=_LOAD_STEPS, ask=False)


_NEEDS_SOURCE = "a proof needs the shuffle's source, or the file that it is in, and not a function"


def _proving(
    source: Source, effort: Effort, chain_only: bool, repair: bool
) -> Generator[object, None, Proof]:
    if isinstance(source, Script):
        from parlour.shuffle.languages.javascript import lowering as javascript

        proof = yield from javascript.proving(source, effort, chain_only)
    elif isinstance(source, Program) and source.tree is not None:
        from parlour.shuffle.languages.python import lowering as python

        proof = yield from python.proving(source, effort, chain_only)
    else:
        raise InputError(_NEEDS_SOURCE)
    if repair and proof.uniform is False:
        from parlour.shuffle.repair import repairing

        fault, fix, diff = yield from repairing(source)
        proof = replace(proof, fault=fault, fix=fix, diff=diff)
    return replace(proof, call=source.reading.call, notes=source.reading.notes)
