"""Faults too small to sample, written in the ways that people write them."""

import random
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from parlour import InputError
from parlour.shuffle.exact import convict, prove
from parlour.shuffle.gallery import source_of
from parlour.shuffle.loading import load
from parlour.shuffle.prover.proving import proving

CASES = Path(__file__).parent.parent / "cases"
LOOP = "def shuffle(deck):\n    for i in range(len(deck) - 1, 0, -1):\n        "
WORD = "rand(0, 2**32 - 1)"

MODULO = {
    "tuple swap": LOOP + f"j = {WORD} % (i + 1)\n        deck[i], deck[j] = deck[j], deck[i]",
    "helpers": f"def below(n): return {WORD} % n\n{LOOP}swap(i, below(i + 1))",
    "constant": "RAND_MAX = 0x7FFF\n" + LOOP + "swap(i, rand(0, RAND_MAX) % (i + 1))",
    "multiply and shift": LOOP + f"swap(i, {WORD} * (i + 1) >> 32)",
    "float": f"import math\n{LOOP}swap(i, math.floor({WORD} / 2**32 * (i + 1)))",
    "skips itself": LOOP + f"j = {WORD} % (i + 1)\n        if j != i:\n            swap(i, j)",
    "continue": LOOP + f"j = {WORD} % (i + 1)\n        if j == i: continue\n        swap(i, j)",
    "clamped": LOOP + f"swap(i, min(i, int({WORD} / 4294967295 * (i + 1))))",
    "bytes": LOOP
    + "swap(i, int.from_bytes(bytes(rand(0, 255) for _ in range(4)), 'big') % (i + 1))",
    "bits": LOOP + "swap(i, int(''.join(str(rand(0, 1)) for _ in range(32)), 2) % (i + 1))",
    "while": f"""
        def shuffle(cards: list[int]) -> list[int]:
            '''Knuth.'''
            if len(cards) < 2:
                return cards
            n = len(cards)
            while n > 1:
                k = {WORD} % n
                n -= 1
                held = cards[n]
                cards[n] = cards[k]
                cards[k] = held
            return cards

        if __name__ == "__main__":
            import sys
            print(shuffle(sys.argv))""",
    "pool": f"""
        def shuffle(deck):
            pool, out = list(deck), []
            while pool:
                out.append(pool.pop({WORD} % len(pool)))
            deck[:] = out""",
    "class": """
        class Dice:
            BITS = 32
            def __init__(self):
                self.calls = 0
            def below(self, n):
                self.calls += 1
                return rand(0, (1 << self.BITS) - 1) % n

        def shuffle(deck):
            dice = Dice()
            for i in reversed(range(1, len(deck))):
                swap(i, dice.below(i + 1))""",
    "drawn first": f"""
        def shuffle(deck):
            words = [{WORD} for _ in deck]
            for i, word in enumerate(words):
                swap(i, word % (i + 1))""",
    "recursion": f"""
        def shuffle(deck, i=1):
            if i < len(deck):
                swap(i, {WORD} % (i + 1))
                shuffle(deck, i + 1)""",
    "sort key": f"def shuffle(deck): deck.sort(key=lambda _: {WORD})",
    "sorted pairs": f"def shuffle(deck): return [c for _, c in sorted(({WORD}, c) for c in deck)]",
}

SEEDED = {
    "Random": f"import random\ndef shuffle(deck): random.Random({WORD}).shuffle(deck)",
    "seed": f"import random\ndef shuffle(deck):\n    random.seed({WORD})\n    random.shuffle(deck)",
    "reseeded": f"import random\nr = random.Random()\ndef mix(d): r.seed({WORD}); r.shuffle(d)",
    "sample": f"import random as r\ndef shuffle(d): return r.Random(str({WORD})).sample(d, len(d))",
    "hash": f"""
        import hashlib
        def shuffle(deck):
            seed = {WORD}
            deck.sort(key=lambda c: hashlib.sha256(f"{{seed:08x}}:{{c}}".encode()).digest())""",
    "class": f"""
        from dataclasses import dataclass
        from typing import List

        @dataclass
        class Lcg:
            state: int
            def next(self) -> int:
                self.state = (self.state * 1664525 + 1013904223) % 2**32
                return self.state

        def shuffle(deck: List[int]):
            lcg = Lcg({WORD})
            for i in range(len(deck)):
                swap(i, lcg.next() % (i + 1))""",
    "xorshift, which sticks at 0": f"""
        SHIFTS = [13, 17, 5]
        def words(x):
            while True:
                x ^= x << SHIFTS[0] & 0xFFFFFFFF
                x ^= x >> SHIFTS[1]
                x ^= x << SHIFTS[2] & 0xFFFFFFFF
                yield x

        def shuffle(deck):
            stream, seen, out = words({WORD}), set(), []
            while len(out) < len(deck):
                if (j := next(stream) % len(deck)) not in seen:
                    seen.add(j)
                    out.append(deck[j])
            return out""",
    "global, as in C": f"""
        state = 1
        def srand(seed):
            global state
            state = seed
        def c_rand():
            global state
            state = (state * 1103515245 + 12345) % 2**31
            return state >> 16

        def shuffle(deck):
            srand({WORD})
            for i in range(len(deck)):
                swap(i, c_rand() % (i + 1))""",
    "rare shortcut": LOOP
    + "if i == 51 and rand(1, 10**9) == 42: return\n        swap(i, rand(0, i))",
    "closure": """
        def generator(state):
            def below(n):
                nonlocal state
                state = (state * 6364136223846793005 + 1) % 2**64
                return (state >> 33) % n
            return below

        def shuffle(deck):
            below = generator(rand(0, 2**64 - 1))
            for i in range(len(deck)):
                swap(i, below(i + 1))""",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", MODULO)
def test_modulo_bias(name):
    assert convict(MODULO[name], 52).method == "divisibility"


@pytest.mark.slow
@pytest.mark.parametrize("name", SEEDED)
def test_small_seeds(name):
    before = random.getstate()
    assert convict(SEEDED[name], 52).method == "too-little-randomness"
    assert random.getstate() == before


@pytest.mark.slow
def test_any_number_of_riffles_is_biased():
    assert convict(source_of("riffle-30"), 13).method == "divisibility"


def test_recursion_is_followed_under_the_limit_of_the_browser():
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(200)
    try:
        assert convict(MODULO["recursion"], 52).method == "divisibility"
        assert sys.getrecursionlimit() == 200
    finally:
        sys.setrecursionlimit(limit)


def test_a_hopeless_enumeration_gives_up():
    source = LOOP + f"swap(i, sum(hashlib.md5(b'%d' % {WORD}).digest()) % (i + 1))"
    proof = prove("import hashlib\n" + source.replace("(i + 1)", "2"), 2)
    assert (proof.uniform, proof.unresolved) == (None, 1)
    assert proof.stopped.line == 4


def test_a_proof_holds_only_at_its_deck_size():
    assert convict(MODULO["helpers"], 2) is None
    assert "3 cards" in convict(MODULO["helpers"], 3).sentence


def test_small_decks_are_convicted_by_enumeration():
    source = "def shuffle(deck):\n    swap(1, rand(0, 3) % 3); swap(0, rand(0, 2))"
    assert convict(source, 3).method == "enumeration"


def test_a_redraw_loop_is_solved_exactly():
    proof = prove(LOOP + "while (j := rand(0, 2)) > i: pass\n        swap(i, j)", 3)
    assert (proof.uniform, proof.unresolved) == (True, 0)
    proof = prove("def shuffle(deck):\n    while rand(0, 1): swap(0, 1)", 2)
    assert proof.probabilities == (Fraction(2, 3), Fraction(1, 3))


def test_bias_can_be_proved_with_probability_unresolved():
    source = "def shuffle(deck):\n    n = 0\n    while rand(0, 1): n += 1\n    swap(0, n % 2)"
    proof = prove(source, 2)
    assert proof.uniform is False
    assert proof.probabilities[0] < Fraction(2, 3) < proof.probabilities[0] + proof.unresolved
    assert sum(proof.probabilities) + proof.unresolved == 1
    assert "at least" in proof.sentence


@pytest.mark.slow
def test_an_endless_run_is_unresolved():
    proof = prove("def shuffle(deck):\n    x = rand(0, 3)\n    while x == 2: pass", 2)
    assert (proof.uniform, proof.unresolved) == (False, Fraction(1, 4))


def test_a_failing_run_is_counted_as_broken():
    proof = prove("def shuffle(deck): swap(0, rand(0, len(deck)))", 3)
    assert (proof.uniform, proof.broken) == (False, Fraction(1, 4))
    assert proof.sentence.startswith("Proved broken at 3 cards")


@pytest.mark.slow
def test_a_large_deck_gets_a_proof_and_no_list_of_orders():
    proof = prove(MODULO["helpers"], 52)
    assert (proof.uniform, proof.probabilities) == (False, None)
    proof = prove(LOOP + "swap(i, rand(0, i))", 9)
    assert (proof.uniform, proof.probabilities) == (True, None)


def test_code_that_does_not_load_is_bad_input():
    with pytest.raises(InputError, match="line 2: NameError"):
        prove("\nnothing\ndef shuffle(deck): pass", 3)


def test_progress_rises_and_replays_print_nothing(capsys):
    source = load(LOOP + "print(i); swap(i, rand(0, i))", 104)
    capsys.readouterr()
    done = list(proving(source))
    assert done == sorted(done)
    assert done[0] < done[-1] <= 1
    assert capsys.readouterr().out == ""


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [*sorted(CASES.glob("fair/*.py")), *sorted(CASES.glob("rule-*/*.py"))],
    ids=lambda path: path.stem,
)
def test_a_uniform_shuffle_is_never_convicted(path):
    assert [convict(path.read_text(), cards) for cards in (2, 3, 52)] == [None] * 3
