"""Damaged code gets a reading or an InputError, and never an error from inside the proposer."""

import random
import re

import pytest

from parlour import InputError
from parlour.shuffle.loading import load
from tests.shuffle.runs import sample_of
from tests.shuffle.shapes import IN_PYTHON, LOOPS

TOKEN = r"\w+"
ODD_VALUES = ["None", "0", "[]", "{}", "()", "''", "deck", "self", "rng", "len", "[[]]", "object()"]
STEPS = 50_000


def damaged(rng):
    """A shape, or two run together, with a few lines or words changed."""
    names = rng.sample(sorted(IN_PYTHON), rng.choice([1, 1, 2]))
    lines = "".join(
        IN_PYTHON[name].written(rng.choice(list(LOOPS["python"]))) for name in names
    ).split("\n")
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(lines))
        words = list(re.finditer(TOKEN, lines[at]))
        if not words or rng.random() < 0.2:
            del lines[at]
            continue
        start, end = rng.choice(words).span()
        word = rng.choice(rng.choice([ODD_VALUES, re.findall(TOKEN, " ".join(lines))]))
        lines[at] = lines[at][:start] + word + lines[at][end:]
    return "\n".join(lines)


def outcome(code, cards):
    try:
        program = load(code, cards, steps=STEPS)
        return sample_of(program, 3).verdict
    except InputError as error:
        return type(error).__name__


@pytest.mark.slow
def test_damaged_code_gets_a_reading_or_an_input_error():
    rng = random.Random(1)
    seen = {outcome(damaged(rng), rng.choice([52, 52, 4])) for _ in range(200)}
    assert {"InputError", "Question", "no-bias-found", "broken"} <= seen
