"""Fair shuffles whose traces look guilty, and shuffles about which nothing may be claimed."""

import textwrap

import pytest

from parlour.shuffle.exact import convict, prove

# Each defines an exactly uniform below(n), and nearly always draws once.
REJECTIONS = {
    "while": """
        while True:
            x = rand(0, M - 1)
            if x < M - M % n:
                return x % n""",
    "recursion": """
        x = rand(0, M - 1)
        return x % n if x < M - M % n else below(n)""",
    "short circuit": """
        x = rand(0, M - 1)
        return (x < M - M % n and x % n + 1 or below(n) + 1) - 1""",
    "chained comparison": """
        x = rand(0, M - 1)
        M - M % n <= x > (x := rand(0, n - 1))
        return x % n""",
    "early return": """
        x = rand(0, M - 1)
        if x < M - M % n:
            return x % n
        return rand(0, n - 1)""",
    "continue": """
        x = rand(0, M - 1)
        for _ in range(1):
            if x < M - M % n:
                continue
            x = rand(0, n - 1)
        return x % n""",
    "break": """
        for size in (M, n):
            x = rand(0, size - 1)
            if x < size - size % n:
                break
        return x % n""",
    "continue, then break": """
        for size in (M, n):
            x = rand(0, size - 1)
            if x >= size - size % n:
                continue
            break
        return x % n""",
    "for-else": """
        for x in [rand(0, M - 1)]:
            if x < M - M % n:
                break
        else:
            x = rand(0, n - 1)
        return x % n""",
    "exception": """
        x = rand(0, M - 1)
        try:
            return [x % n][x // (M - M % n)]
        except IndexError:
            return rand(0, n - 1)""",
    "flag": """
        x, bad = rand(0, M - 1), 0
        if x >= M - M % n:
            bad = 1
        return (x + rand(0, bad * (n - 1))) % n""",
    "trip count": """
        x = rand(0, M - 1)
        for _ in range(x >= M - M % n):
            x = rand(0, n - 1)
        return x % n""",
    "alias": """
        x, box = rand(0, M - 1), [0, 0]
        same = box
        same[x >= M - M % n] = n - 1
        return (x + rand(0, box[1])) % n""",
    "alias chosen by the draw": """
        x, good, bad = rand(0, M - 1), [], []
        [good, bad][x >= M - M % n].append(n)
        return rand(0, n - 1) if bad else x % n""",
    "alias through max": """
        x, box = rand(0, M - 1), [0]
        max(box, [x < M - M % n]).clear()
        return x % n if box else rand(0, n - 1)""",
    "length": """
        x = rand(0, M - 1)
        again = [rand(0, n - 1) for _ in [0] * (x >= M - M % n)]
        return [x % n, *again][-1]""",
    "filter": """
        x = rand(0, M - 1)
        return ([rand(0, n - 1) for y in [x] if y >= M - M % n] + [x % n])[0]""",
    "function chosen by the draw": """
        x = rand(0, M - 1)
        return [lambda: x % n, lambda: rand(0, n - 1)][x >= M - M % n]()""",
    "dict": """
        x = rand(0, M - 1)
        return {True: lambda a, b: x % n, False: rand}[x < M - M % n](0, n - 1)""",
    "lazy generator": """
        draws = (rand(0, M - 1) for _ in range(10**99))
        return next(x for x in draws if x < M - M % n) % n""",
    "any": """
        seen = []
        any(seen.append(rand(0, s - 1)) or seen[-1] < s - s % n for s in (M, n))
        return seen[-1] % n""",
    "map cut short": """
        x = rand(0, M - 1)
        passed = list(map(lambda _: next(iter(range(x < M - M % n))), [0]))
        return x % n if passed else rand(0, n - 1)""",
    "closure": """
        x, size = rand(0, M - 1), 1
        def widen():
            nonlocal size
            size = n
        x < M - M % n or widen()
        return (x + rand(0, size - 1)) % n""",
    "sort order": """
        x, sizes = rand(0, M - 1), [1, n]
        sizes.sort(key=lambda size: size * (1 if x < M - M % n else -1))
        return (x + rand(0, sizes[0] - 1)) % n""",
    "the deck's contents": """
        x, top = rand(0, M - 1), deck[0]
        swap(0, x >= M - M % n)
        moved = deck[0] != top
        swap(0, moved)
        return rand(0, n - 1) if moved else x % n""",
    "third turn of a loop": """
        x, a, b, c, left = rand(0, M - 1), 0, 0, 0, 3
        while x >= M - M % n and left:
            c, b, a, left = b, a, n - 1, left - 1
        return (x + rand(0, c)) % n""",
    "match": """
        x = rand(0, M - 1)
        match x < M - M % n:
            case False:
                x = rand(0, n - 1)
        return x % n""",
}

FISHER_YATES = """
def shuffle(deck):
    for i in range(len(deck) - 1, 0, -1):
        swap(i, below(i + 1))
"""


def rejecting(body, size):
    # The rejected values are moved to the middle, where no extreme draw finds them.
    body = textwrap.dedent(body).replace("rand(0, M - 1)", "(rand(0, M - 1) + M // 3) % M")
    body = body.replace("rand(0, size - 1)", "(rand(0, size - 1) + size // 3) % size")
    return f"M = {size}\ndef below(n):{textwrap.indent(body, '    ')}\n{FISHER_YATES}"


@pytest.mark.slow
@pytest.mark.parametrize("name", REJECTIONS)
def test_a_rare_second_draw_is_not_missed(name):
    assert convict(rejecting(REJECTIONS[name], 2**48), 52) is None
    small = prove(rejecting(REJECTIONS[name], 4), 3)
    assert small.uniform is not False
    assert small.unresolved < 1e-9  # so the test's own shuffle is indeed fair


def test_the_same_frame_without_rejection_is_convicted():
    assert convict(rejecting("\nreturn rand(0, M - 1) % n", 2**48), 52).method == "divisibility"


FEW_DRAWS = "def shuffle(deck):\n    swap(0, rand(0, 1))\n    "

OTHER_GENERATORS = {
    "random": "import random\n" + FEW_DRAWS + "random.shuffle(deck)",
    "renamed": "from random import shuffle as mix\n" + FEW_DRAWS + "mix(deck)",
    "unseeded": "import random\n" + FEW_DRAWS + "random.Random().shuffle(deck)",
    "seeded with None": "import random\n" + FEW_DRAWS + "random.seed(None); random.shuffle(deck)",
    "system": "import random\n" + FEW_DRAWS + "random.SystemRandom().shuffle(deck)",
}

# What these keep, or also draw from, is modelled, and cannot make up for their few draws.
STILL_TOO_FEW = {
    "secrets": "import secrets\n" + FEW_DRAWS + "swap(0, secrets.randbelow(3))",
    "clock": "import time\n" + FEW_DRAWS + "swap(0, time.time_ns() % 3)",
    "global": "n = 0\n" + FEW_DRAWS + "global n; n += 1",
    "global function": FEW_DRAWS + "global other; other = max",
    "global table": "t = [0]\n" + FEW_DRAWS + "global t; t[0] += 1",
    "list": "seen = []\n" + FEW_DRAWS + "seen.append(1)",
    "list by alias": "a = [0]\nb = [a]\n" + FEW_DRAWS + "b[0][0] += 1",
    "default": "def shuffle(deck, seen=[]):\n    seen.append(1); swap(0, rand(0, 1))",
    "class": "class Box:\n    seen = []\n" + FEW_DRAWS + "Box().seen.append(1)",
    "instance": "class B:\n    def put(self): self.n = 1\nb = B()\n" + FEW_DRAWS + "b.put()",
    "closure": "shuffle = (lambda a: lambda deck: a.append(swap(0, rand(0, 1))))([])",
    "class as self": "class B:\n    def put(self): self.n = 1\n" + FEW_DRAWS + "B.put(B)",
    "catch-all": FEW_DRAWS + "try: pass\n    except BaseException: pass",
}

NOT_MODELLED = {
    "seeded once": "import random\nrandom.seed(1)\n" + FEW_DRAWS + "random.shuffle(deck)",
    "kept generator": "import random\nr = random.Random(1)\n" + FEW_DRAWS + "r.shuffle(deck)",
    "id": FEW_DRAWS + "swap(0, id([]) % 3)",
    "hash of text": FEW_DRAWS + "swap(0, hash('a') % 3)",
    "set of text": FEW_DRAWS + "deck[:] = [int(c) for c in {str(card) for card in deck}]",
    "address by str": FEW_DRAWS + "swap(0, sum(str(shuffle).encode()) % 3)",
    "address by map": FEW_DRAWS + "swap(0, len(max(map(str, [shuffle]))) % 3)",
    "address by %": FEW_DRAWS + "swap(0, sum(b'%a' % shuffle) % 3)",
    "address by f-string": FEW_DRAWS + "swap(0, sum(f'{shuffle}'.encode()) % 3)",
    "frame": FEW_DRAWS + "(x for x in deck).gi_frame",
    "iterator": "steps = iter(range(10**9))\n" + FEW_DRAWS + "next(steps)",
    "cache": "import functools\nf = functools.cache(rand)\n" + FEW_DRAWS + "f(0, 9)",
    "draw while loading": "k = rand(0, 2)\n" + FEW_DRAWS + "swap(0, k)",
}


@pytest.mark.parametrize("name", OTHER_GENERATORS)
def test_every_generator_counts(name):
    assert prove(OTHER_GENERATORS[name], 52).uniform is True


@pytest.mark.parametrize("name", STILL_TOO_FEW)
def test_a_memory_that_is_never_consulted_is_no_excuse(name):
    assert convict(STILL_TOO_FEW[name], 52).method == "too-little-randomness"


@pytest.mark.parametrize("name", NOT_MODELLED)
def test_nothing_is_claimed_of_a_second_source_or_a_memory(name):
    assert convict(NOT_MODELLED[name], 52) is None
    proof = prove(NOT_MODELLED[name], 3)
    assert (proof.uniform, proof.probabilities) == (None, None)
    assert proof.sentence.startswith("Nothing is proved: ")


def test_rejection_by_raising_an_error_is_not_called_bias():
    body = "\nx = rand(0, M - 1)\nif x >= M - M % n:\n    raise ValueError\nreturn x % n"
    assert convict(rejecting(body, 2**48), 52) is None


@pytest.mark.parametrize(
    "damage", ["deck[0] = deck[1]", "deck[:] = [0] * len(deck)", "deck[0] = 99"]
)
def test_a_fair_shuffle_of_a_damaged_deck_is_not_uniform(damage):
    source = f"def shuffle(deck):\n    {damage}\n    for i in range(len(deck)): swap(i, rand(0, i))"
    for cards in (3, 9):
        proof = prove(source, cards)
        assert (proof.uniform is True, proof.positions) == (False, None)


@pytest.mark.parametrize("key", ["random() + 1e12", "random() * 1e-320", "random() + 1e9 - 1e9"])
def test_a_float_that_loses_its_digits_is_no_ideal_real(key):
    source = f"from random import random\ndef shuffle(deck): deck.sort(key=lambda _: {key})"
    assert prove(source, 9).stopped == (2, "floating point rounds away too much of this draw")
    assert prove(source.replace(key, "random() * 8 + 100"), 9).uniform is True


def test_an_argument_that_is_not_modelled_is_no_error_of_the_codes():
    source = "import random\ndef shuffle(deck):\n    return random.sample(deck, 3, counts=[1] * 3)"
    assert prove(source, 3).uniform is None


def test_a_likely_error_is_proved_and_mended_at_full_size():
    proof = prove("def shuffle(deck):\n    for i in range(51, 0, -1): swap(i, rand(0, i + 1))", 52)
    assert (proof.uniform, proof.broken * 53, "rand(0, i))" in proof.fix) == (False, 1, True)
