"""Damaged Python gives an InputError or a proof, and brute force agrees with the proof."""

import random
import re
from collections import Counter
from contextlib import closing

import pytest

from tests.oracles.brute_force import python_truth
from tests.shuffle.generated.claims import proofs_of
from tests.shuffle.generated.disguised import FLAWED, STATEFUL
from tests.shuffle.generated.engines import Engine
from tests.shuffle.generated.mutants import originals
from tests.shuffle.repair.slips import SLIPS

SOURCES = [
    *originals("python") * 3,
    *FLAWED["python"].values(),
    *STATEFUL["python"].values(),
    *(slip.source for slip in SLIPS.values() if slip.suffix == "py" and "52" not in slip.source),
]
TOKEN = re.compile(r"\w+|[-+*/%<>=!]+")


def kind_of(token):
    return token.isdigit(), token.isidentifier()


def damaged(seed):
    dice = random.Random(seed)
    source = dice.choice(SOURCES)
    tokens = list(TOKEN.finditer(source))
    old = dice.choice([t for t in tokens if seed % 2 and t[0].isdigit()] or tokens)
    alike = [t[0] for t in tokens if kind_of(t[0]) == kind_of(old[0])]
    return source[: old.start()] + dice.choice(alike) + source[old.end() :]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_damaged_code_gives_a_true_proof_or_an_input_error():
    agreed = Counter()
    with closing(Engine("python")) as engine:
        for source in map(damaged, range(90)):
            for proof in proofs_of(engine, source, 3)[:1]:
                truth = python_truth(source, 3) if proof.uniform is not None else None
                if truth and truth.uniform is not None and not truth.broken:
                    assert proof.uniform == truth.uniform, source
                    agreed[proof.uniform] += 1
    assert min(agreed[True], agreed[False]) >= 3, agreed
