"""Everything that can be proved about one piece of code, with no sample."""

from contextlib import closing, suppress

from parlour._steps import finish
from parlour.errors import InputError
from parlour.shuffle.code import LoadedCode
from parlour.shuffle.decks import Expect
from parlour.shuffle.limits import CARDS
from parlour.shuffle.loading import Deck, Shuffle, load
from parlour.shuffle.prover.analysis import THOROUGH, USUAL
from parlour.shuffle.prover.result import Conviction, Proof
from parlour.shuffle.run import mended


def prove(
    source: Shuffle,
    cards: int = CARDS,
    call: str | None = None,
    deck: Deck | None = None,
    *,
    gives: str | None = None,
    expect: Expect | None = None,
) -> Proof:
    """All that can be proved of a built-in, Python source or a file, with a fix if it is biased.

    The other arguments are as for `judge`. This runs the code, with no sandbox.

    >>> prove("no-variables", 52).uniform
    True
    >>> prove("naive-swap", 3).total_variation
    Fraction(1, 18)
    >>> prove("sattolo").fault.line
    3
    """
    with closing(load(source, cards, call=call, deck=deck, gives=gives, expect=expect)) as loaded:
        proof = _proof_of(code := LoadedCode(loaded, THOROUGH))
        with suppress(InputError):  # the proof stands without a fix
            return finish(mended(proof, code)) if proof.uniform is False else proof
        return proof


def convict(
    source: Shuffle, cards: int = CARDS, call: str | None = None, deck: Deck | None = None
) -> Conviction | None:
    """A quick proof of bias, or None, which says nothing either way. This runs the code.

    >>> convict("sattolo", 52).method
    'too-little-randomness'
    """
    with closing(load(source, cards, call=call, deck=deck)) as loaded:
        return _proof_of(LoadedCode(loaded, USUAL)).conviction


def _proof_of(code: LoadedCode) -> Proof:
    if (proof := finish(code.prove())) is None:
        raise InputError("a proof needs the code's source, or the file that it is in")
    return proof
