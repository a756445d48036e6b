"""Damaged code gets a reading or an InputError, and never an error from inside the chooser."""

import random
import re

import pytest

from parlour import InputError
from tests.shuffle.runs import sample_of
from tests.shuffle.shapes import DRAWS, SHAPES

TOKEN = r"\w+"
ODD_VALUES = {
    "python": [
        "None",
        "0",
        "[]",
        "{}",
        "()",
        "''",
        "deck",
        "self",
        "rng",
        "len",
        "[[]]",
        "object()",
    ],
    "javascript": [
        "null",
        "0",
        "[]",
        "({})",
        "''",
        "deck",
        "this",
        "rng",
        "[[]]",
        "Symbol()",
        "1n",
    ],
}
ENDLESS = "while"  # damage there may take the whole time limit


def damaged(language, rng):
    """A shape, or two run together, with a few words changed."""
    shapes = [shape for shape in (*SHAPES, *DRAWS) if shape.language == language]
    chosen = rng.sample(
        [s for s in shapes if not re.search(ENDLESS, s.code)], rng.choice([1, 1, 2])
    )
    code = "".join(shape.code for shape in chosen)
    for _ in range(rng.randint(1, 2)):
        start, end = rng.choice(list(re.finditer(TOKEN, code))).span()
        word = rng.choice(rng.choice([ODD_VALUES[language], re.findall(TOKEN, code)]))
        code = code[:start] + word + code[end:]
    return chosen[0]._replace(code=code).written(rng.choice(["no-bias-found", "biased"]))


def outcome(load, language, rng):
    try:
        source = load(language, damaged(language, rng), cards=rng.choice([52, 52, 4]), steps=50_000)
        return sample_of(source, 3).verdict
    except InputError as error:
        return type(error).__name__


@pytest.mark.slow
@pytest.mark.parametrize("language", ODD_VALUES)
def test_damaged_code_gets_a_reading_or_an_input_error(load, language):
    rng = random.Random(1)
    seen = {outcome(load, language, rng) for _ in range(50)}
    assert {"InputError", "Question", "no-bias-found"} <= seen
