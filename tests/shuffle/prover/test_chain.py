"""The fast paths of a chain, against its plain definition."""

from contextlib import closing
from fractions import Fraction

import pytest

from parlour._steps import finish
from parlour.shuffle.loading import load
from parlour.shuffle.prover import steps
from parlour.shuffle.prover.analysis import QUICK, analysing
from parlour.shuffle.prover.machine.state import Budget
from parlour.shuffle.prover.positions import positions
from parlour.shuffle.prover.search import chain

CARDS = 6
LOOP = """import random
def shuffle(a):
    n = len(a)
    for i in range(n):
        j = {}
        {}"""
SWAP = "a[i], a[j] = a[j], a[i]"
SHUFFLES = [
    ("random.randint(i, n - 1)", SWAP),
    ("random.randrange(n)", SWAP),
    ("n - 1 - random.randrange(n)", "t = a[j]; a[j] = a[i]; a[i] = t"),
    ("random.randrange(-n, 0)", SWAP),
    ("random.randrange(1, n)", "swap(0, j)"),
    ("random.randrange(n)", f"{SWAP}; a[3], a[0] = a[0], a[3]"),
    ("random.randrange(n)", f"a[3], a[0] = a[0], a[3]; {SWAP}; a[-1], a[j] = a[j], a[-1]"),
    ("random.randrange(n)", f"{SWAP}; {SWAP}"),
    ("random.randrange(n)", f"{SWAP}; a.reverse()"),
    ("random.randrange(n)", f"{SWAP}; a[j - 1], a[0] = a[0], a[j - 1]"),
    ("random.randrange(n)", f"{SWAP}; a[:] = a[1:] + a[:1]"),
    ("random.randrange(n)", f"{SWAP}\n        if j == 2: swap(0, 1)"),
    ("random.randrange(n)", "for b in (a, a): b[i], b[j] = b[j], b[i]; i = 0"),
    ("random.randrange(n)", f"if random.random() < 0.25: {SWAP}"),
]


def chain_of(source, cards=CARDS):
    with closing(load(source, cards, call="shuffle(deck); deck")) as loaded:
        return finish(analysing(loaded.subject(), QUICK, chain_only=True)).chain


def chances(found):
    orders = finish(steps.distribution(found.steps, CARDS))
    return {tuple(found.start[slot] for slot in order): p for order, p in orders.items()}


@pytest.mark.parametrize("parts", SHUFFLES)
def test_a_probe_gives_the_steps_that_running_every_outcome_gives(parts, monkeypatch):
    probed = chain_of(LOOP.format(*parts))
    monkeypatch.setattr(chain, "FEWEST_PROBED", CARDS + 1)
    assert chances(probed) == chances(chain_of(LOOP.format(*parts)))


@pytest.mark.parametrize("parts", [*SHUFFLES[:2], SHUFFLES[6], SHUFFLES[-1]])
def test_the_heatmap_is_the_product_of_the_steps(parts):
    cards = 16
    found = chain_of(LOOP.format(*parts), cards).steps
    rows = [[Fraction(slot == start) for start in range(cards)] for slot in range(cards)]
    for step in found:
        old = rows.copy()
        for slot, column in step.columns.items():
            terms = [(Fraction(step.weight(m), step.total), old[s]) for s, m in column.items()]
            rows[slot] = [sum(p * row[start] for p, row in terms) for start in range(cards)]
    cells, error = finish(positions(found, cards, Budget(10**9)))
    assert cells == [pytest.approx(card, rel=error) for card in zip(*rows, strict=True)]
