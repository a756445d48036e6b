"""What the prover claims of small programs, held against brute force."""

import io
from contextlib import ExitStack, closing, contextmanager, redirect_stdout
from pathlib import Path
from threading import Timer
from typing import NamedTuple

from parlour._steps import finish
from parlour.errors import InputError
from parlour.shuffle.languages.javascript.node import Node
from parlour.shuffle.loading import load
from parlour.shuffle.prover.analysis import USUAL
from parlour.shuffle.prover.proving import proving
from tests.oracles.brute_force import javascript_truths, python_truth
from tests.shuffle.generated.mutants import mutant
from tests.shuffle.generated.programs import generated

CALL = "shuffle(deck)"
TOLERANCE = 1e-9
PATIENCE_SECONDS = 45  # for an endless loop in node that brute force did not follow


class Checked(NamedTuple):
    source: str
    cards: int
    truth: bool | None  # whether it is uniform, where brute force settles that
    is_broken: bool
    claim: bool | None  # by the method for large decks
    falsehoods: list[str]


def checked(language, seeds):
    """One program a seed: generated ones and mutants in turn, at 3 cards and at 4."""
    programs = [
        ((mutant if seed % 3 == 2 else generated)(language, seed), 3 + seed % 2) for seed in seeds
    ]
    if language == "python":
        truths = [python_truth(*program) for program in programs]
    else:
        truths = javascript_truths(programs)
    with prover(language) as prove:
        for (source, cards), truth in zip(programs, truths, strict=True):
            # Nothing would stop node in an endless loop.
            is_skipped = truth.endless and language != "python"
            proofs = [] if is_skipped else prove(source, cards, may_not_end=truth.unresolved > 0)
            wrong = [text for proof in proofs for text in falsehoods(proof, truth)]
            claim = proofs[0].uniform if proofs else None
            yield Checked(source, cards, truth.uniform, truth.broken > 0, claim, wrong)


@contextmanager
def prover(language):
    """Gives a program's proofs, by the method for large decks and then for small ones; or none, if
    the program is refused.
    """

    def prove_python(source, cards):
        with closing(load(source, cards, call=CALL, steps=100_000)) as program:
            return [
                finish(proving(program, effort=USUAL, chain_only=forced))
                for forced in (True, False)
            ]

    def prove_javascript(source, cards):
        watchdog = Timer(PATIENCE_SECONDS, node._process.kill)
        watchdog.start()
        try:
            script = load(source.encode(), cards, call=CALL, engine=node)
            return [
                finish(proving(script, effort=USUAL, chain_only=forced)) for forced in (True, False)
            ]
        finally:
            watchdog.cancel()

    def new_node():
        return nodes.enter_context(closing(Node(Path("program.js"))))

    def prove(source, cards, may_not_end=False):
        nonlocal node
        try:
            with redirect_stdout(io.StringIO()):
                proofs = (prove_python if language == "python" else prove_javascript)(source, cards)
        except InputError as error:
            if "node stopped" in str(error):
                if not may_not_end:
                    raise
                node = new_node()
            return []
        return [proof for proof in proofs if proof.cards == cards]

    with ExitStack() as nodes:
        node = None if language == "python" else new_node()
        yield prove


def falsehoods(proof, truth):
    """Brute force gives lower bounds, which fall short by at most what it left unresolved."""
    if None not in (proof.uniform, truth.uniform) and proof.uniform != truth.uniform:
        yield f"uniform is {proof.uniform}, by {proof.method}"
    if proof.remark and truth.uniform is False:
        yield f"the bias is called negligible: {proof.remark}"

    def differs(claimed, true, slack=0):
        return not true - float(slack) - TOLERANCE <= claimed <= true + truth.unresolved + TOLERANCE

    if proof.positions:
        rows = zip(proof.positions, truth.positions, strict=True)
        if any(differs(*cell) for row in rows for cell in zip(*row, strict=True)):
            yield f"positions are {proof.positions}, not {truth.positions}"
    if proof.probabilities:
        pairs = zip(
            (*proof.probabilities, proof.broken), (*truth.probabilities, truth.broken), strict=True
        )
        if any(differs(*pair, slack=proof.unresolved) for pair in pairs):
            yield f"probabilities are {proof.probabilities}, not {truth.probabilities}"
