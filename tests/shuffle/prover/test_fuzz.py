"""Damaged Python gives a proof, or an InputError. So does the search for its fix."""

import random
import re
from collections import Counter

import pytest

from parlour._steps import finish
from parlour.errors import InputError
from parlour.shuffle.loading import load
from parlour.shuffle.prover.analysis import QUICK
from parlour.shuffle.prover.proving import proving
from tests.shuffle.generated.disguised import FLAWED, STATEFUL
from tests.shuffle.repair.slips import SLIPS

SOURCES = [
    *FLAWED["python"].values(),
    *STATEFUL["python"].values(),
    *(slip.source for slip in SLIPS.values() if slip.suffix == "py" and "52" not in slip.source),
]
TOKEN = re.compile(r"\w+|[-+*/%<>=!]+")


def damaged(seed):
    dice = random.Random(seed)
    source = dice.choice(SOURCES)
    old = dice.choice(list(TOKEN.finditer(source)))
    alike = [
        new for new in TOKEN.findall(dice.choice(SOURCES)) if new.isalnum() == old[0].isalnum()
    ]
    return source[: old.start()] + dice.choice(alike or [""]) + source[old.end() :]


def outcome(source):
    try:
        return finish(
            proving(load(source, 3, call="shuffle(deck)", steps=5_000_000), QUICK)
        ).uniform
    except InputError:
        return "refused"


@pytest.mark.slow
def test_damaged_code_gives_a_proof_or_an_input_error():
    outcomes = Counter(outcome(damaged(seed)) for seed in range(200))
    assert outcomes["refused"] < 180
