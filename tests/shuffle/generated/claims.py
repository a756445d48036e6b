"""What the prover claims of small programs, held against brute force."""

from collections import Counter
from contextlib import closing
from typing import NamedTuple

from parlour.shuffle.prover.analysis import USUAL
from parlour.shuffle.prover.proving import proving
from parlour.shuffle.repair import repairing
from tests.oracles.brute_force import truths
from tests.shuffle.generated.draws import drawing
from tests.shuffle.generated.dressings import dressed
from tests.shuffle.generated.engines import Engine
from tests.shuffle.generated.mutants import mutant
from tests.shuffle.generated.programs import generated

CALL = "shuffle(deck)"
TOLERANCE = 1e-9


class Checked(NamedTuple):
    source: str
    cards: int
    truth: bool | None  # whether it is fair, where brute force settles that
    is_broken: bool
    claim: bool | None  # by the method for large decks
    falsehoods: list[str]
    fix: str | None = None


def proofs_of(engine, source, cards, call=CALL):
    """By the method for large decks and then for small ones; none, if it gives no order."""

    def both(loaded):
        if (loaded.reading.cards, loaded.reading.gives) != (cards, "order"):
            return []
        return [(yield from proving(loaded, USUAL, True)), (yield from proving(loaded, USUAL))]

    return engine.run(both, source, cards, call=call) or []


def checked(language, seeds):
    """One program a seed: generated ones and mutants in turn, at 3 cards and at 4."""
    programs = [
        ((mutant if seed % 3 == 2 else generated)(language, seed), 3 + seed % 2) for seed in seeds
    ]
    with closing(Engine(language)) as engine:
        for (source, cards), truth in zip(programs, truths(language, programs), strict=True):
            proofs = [] if truth.endless else proofs_of(engine, source, cards)
            wrong = [text for proof in proofs for text in falsehoods(proof, truth)]
            claim = proofs[0].uniform if proofs else None
            yield Checked(source, cards, truth.uniform, truth.broken > 0, claim, wrong)


def checked_dressed(language, seeds, cards=3):
    """The truth is that of the bare shuffle, unless the dressing spoils it."""
    programs = [dressed(language, seed, cards) for seed in seeds]
    bare = truths(language, [(program.bare, cards) for program in programs])
    with closing(Engine(language)) as engine:
        for program, truth in zip(programs, bare, strict=True):
            is_sound = not (truth.endless or truth.broken)
            proofs = proofs_of(engine, program.source, cards, program.call) if is_sound else []
            if program.spoils:
                wrong = [f"{program.dressing}: {p.sentence}" for p in proofs if p.uniform]
            else:
                wrong = [text for proof in proofs for text in falsehoods(proof, truth)]
            is_fair = None if program.spoils else truth.uniform
            claim = proofs[0].uniform if proofs else None
            yield Checked(program.source, cards, is_fair, truth.broken > 0, claim, wrong)


def checked_draws(language, seeds):
    """Picks, dice, tables and hands. A fix must be fair by brute force too."""

    def mended(loaded):
        proof = yield from proving(loaded, USUAL)
        return proof, (yield from repairing(loaded)).fix if proof.uniform is False else None

    programs = [drawing(language, seed) for seed in seeds]
    before = truths(language, [(p.source, p.cards) for p in programs], picks=True)
    with closing(Engine(language)) as engine:
        answers = [
            (
                not truth.endless
                and engine.run(mended, p.source, p.cards, call="pick(deck)", **p.options)
            )
            or (None, None)
            for p, truth in zip(programs, before, strict=True)
        ]
    fixes = [(fix, p.cards) for p, (_, fix) in zip(programs, answers, strict=True) if fix]
    after = iter(truths(language, fixes, picks=True))
    for program, truth, (proof, fix) in zip(programs, before, answers, strict=True):
        is_fair = is_as_it_should_be(program, truth)
        wrong = list(false_chances(proof, truth, is_fair)) if proof else []
        if fix and is_as_it_should_be(program, next(after)) is False:
            wrong.append(f"the fix is not fair:\n{fix}")
        claim = proof and proof.uniform
        yield Checked(program.source, program.cards, is_fair, truth.broken > 0, claim, wrong, fix)


def is_as_it_should_be(program, truth):
    """A redraw has no end, so a thousandth may be left unresolved: far less than any slip moves."""
    fair = program.fair
    if truth.broken or any(p > fair.get(r, 0) + TOLERANCE for r, p in truth.chances.items()):
        return False
    return True if truth.unresolved < 1e-3 else None


def false_chances(proof, truth, is_fair):
    if None not in (proof.uniform, is_fair) and proof.uniform != is_fair:
        yield f"uniform is {proof.uniform}, by {proof.method}"
    if proof.chances and not (truth.broken or proof.broken):
        true = Counter()
        for result, chance in truth.chances.items():
            true.update(dict.fromkeys(result, chance))
        gaps = (proof.chances.get(name, 0) - true[name] for name in {*true, *proof.chances})
        if not all(-TOLERANCE <= gap <= truth.unresolved + TOLERANCE for gap in gaps):
            yield f"chances are {proof.chances}, not {true}"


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
