"""JavaScript's usual shuffles are proved, and its traps are not."""

import random
import re
from fractions import Fraction

import pytest

from parlour._steps import finish
from parlour.errors import InputError
from parlour.shuffle.languages.runtime.values import Foreign
from parlour.shuffle.prover.analysis import QUICK, USUAL, analysing
from parlour.shuffle.prover.proving import proving


def swapping(partner, before=""):
    return f"""{before}
    function shuffle(a) {{
      for (let i = a.length - 1; i > 0; i--) {{
        const j = {partner};
        [a[i], a[j]] = [a[j], a[i]];
      }}
    }}"""


DRAW = "Math.floor(Math.random() * (i + 1))"
WORD = "crypto.getRandomValues(new Uint32Array(1))[0]"
BYTES = "const { randomBytes, randomInt } = require('crypto');"
REDRAW = """function below(n) {{
  const limit = 2 ** 32 - (2 ** 32 % n);
  let x;
  do x = {}; while (x >= limit);
  return x % n;
}}"""
FAIR = {
    "floor": swapping(DRAW),
    "or zero": swapping("Math.random() * (i + 1) | 0"),
    "two tildes": swapping("~~(Math.random() * (i + 1))"),
    "unsigned shift": swapping("Math.random() * (i + 1) >>> 0"),
    "ceil": swapping("Math.ceil(Math.random() * (i + 1)) - 1"),
    "randomInt": swapping("randomInt(i + 1)", BYTES),
    "word, redrawn": swapping("below(i + 1)", REDRAW.format(WORD)),
    "bytes, redrawn": swapping(
        "below(i + 1)", BYTES + REDRAW.format("randomBytes(4).readUInt32BE(0)")
    ),
    "mask, redrawn": swapping(
        "below(i + 1)",
        BYTES + "const below = (n, x = randomBytes(1)[0] & 63) => x < n ? x : below(n);",
    ),
    "with a demonstration": swapping(DRAW)
    + "const a = [1, 2]; shuffle(a); console.log('a: ' + a);",
    "in a page": swapping(
        DRAW, "import x from 'no'; document.body.addEventListener('a', shuffle);"
    ),
    "among a page's cards": swapping(DRAW, "const tiles = [...document.querySelectorAll('li')];"),
    "counting calls": swapping(f"(calls++, {DRAW})", "let calls = 0;"),
    "undeclared": "shuffle = (a) => { for (i = a.length; i; ) j = Math.random() * i-- | 0, t = a[i], a[i] = a[j], a[j] = t }",
    "inside-out": f"function f(a) {{ const b = new Array(a.length); a.forEach((c, i) => {{ const j = {DRAW}; b[i] = b[j]; b[j] = c; }}); return b; }}",
    "hat": "function f(a) { const b = []; while (a.length) b.push(...a.splice(Math.floor(Math.random() * a.length), 1)); return b; }",
    "inserting": f"const f = (a) => a.reduce((b, c, i) => (b.splice({DRAW}, 0, c), b), []);",
    "recursive": "function f(a) { if (a.length < 2) return a; const j = Math.floor(Math.random() * a.length); return [a[j], ...f(a.filter((_, i) => i !== j))]; }",
    "keys": "const f = (a) => a.map((c) => ({ c, k: Math.random() })).sort((p, q) => p.k - q.k).map(({ c }) => c);",
    "typescript": "export class D<T> { constructor(private cards: T[]) {}\n shuffle(): void { const a = this.cards; for (let i = 1; i < a.length; i++) { const j = "
    + DRAW
    + "; [a[i], a[j]] = [a[j]!, a[i]!]; } } }",
    "the puzzle's names": "function shuffle() { for (let i = deck.length; --i; ) swap(i, rand(0, i)); }",
}
NEVER_FAIR = {
    "stops after a while": swapping(f"calls++ > 1e9 ? i : {DRAW}", "let calls = 0;"),
    "remembers in a closure": swapping(
        f"next() ? {DRAW} : i", "const next = ((n) => () => n++ < 1e9)(0);"
    ),
    "remembers on a function": swapping(f"(shuffle.n = (shuffle.n ?? 0) + 1) > 1e9 ? i : {DRAW}"),
    "chosen while loading": swapping(
        f"unlucky ? i : {DRAW}", "const unlucky = Math.random() < 1e-9;"
    ),
    "rarely skips": swapping(f"Math.random() < 1e-9 ? i : {DRAW}"),
    "asks the clock": swapping(f"Date.now() % 1e9 ? {DRAW} : i"),
    "a tiny number's exponent": swapping("parseInt(Math.random() * (i + 1))"),
    "modulo": swapping(f"{WORD} % (i + 1)"),
    "scaled word": swapping(f"Math.floor({WORD} / 2 ** 32 * (i + 1))"),
    "replaces random": swapping(DRAW, "const r = Math.random; Math.random = () => r() ** 1.001;"),
    "eval": swapping(DRAW, "eval('');"),
}


@pytest.mark.parametrize("name", FAIR)
def test_a_fair_shuffle_is_proved_as_a_large_deck_would_be(load, name):
    proof = finish(proving(load(FAIR[name], 9), USUAL))
    assert (proof.uniform, proof.method, proof.stopped) == (True, "chain", None)


@pytest.mark.parametrize("name", NEVER_FAIR)
def test_a_trap_is_not(load, name):
    for cards in (3, 9):
        assert finish(proving(load(NEVER_FAIR[name], cards), USUAL)).uniform is not True


def test_exact_probabilities(load):
    naive = swapping("rand(0, 2)").replace("i > 0", "i >= 0").replace("i = a.length - 1", "i = 2")
    proof = finish(proving(load(naive, 3)))
    assert sorted(proof.probabilities) == [Fraction(4, 27)] * 3 + [Fraction(5, 27)] * 3
    assert proof.total_variation == Fraction(1, 18)


def test_a_32_bit_seed_is_a_conviction(load):
    source = swapping("(seed = Math.imul(seed, 69069) + 1 >>> 0) % (i + 1)")
    proof = finish(proving(load(source.replace("shuffle(a)", "shuffle(a, seed)")), USUAL))
    assert proof.uniform is False
    assert "2³²" in proof.argument or f"{2**32:,}" in proof.argument


def test_a_stop_names_its_line_in_typescript_too(load):
    source = (
        "type A = {\n  b: 1\n};\nfunction shuffle(a: A[]) {\n  a.copyWithin(0, 0).reverse();\n}"
    )
    stopped = finish(proving(load(source), USUAL)).stopped
    assert stopped == (5, Foreign("Array.prototype.copyWithin").why)


def test_places_in_the_tree_are_in_the_original_text(load):
    source = "const s = '🂡'; function f<T>(a: T[]): T[] { return (a as T[]).reverse(); }"
    returned = load(source).script.tree["body"][1]["body"]["body"][0]
    assert source[returned["start"] : returned["end"]] == "return (a as T[]).reverse();"


def test_a_proof_needs_the_real_engine_to_agree(load):
    source = load(swapping(f"i - {DRAW}"), 9)
    source.script.tree = source.script.engine.parse(FAIR["floor"])
    assert finish(proving(source, USUAL)).uniform is None


@pytest.mark.slow
def test_damaged_code_gives_a_result_or_an_input_error(load):
    chance, harness, parsed = random.Random(1), load(FAIR["floor"], 4), 0
    texts = [re.findall(r"\w+|\S", text) for text in (*FAIR.values(), *NEVER_FAIR.values())]
    for _ in range(600):
        words = chance.choice(texts).copy()
        at = chance.randrange(len(words))
        like = [w for w in chance.choice(texts) if w.isalnum() == words[at].isalnum()]
        words[at : at + chance.choice((0, 1, 1, 1))] = chance.choices(
            like, k=chance.choice((0, 1, 1))
        )
        source = re.sub(
            r"(?<=\W) | (?=\W)", "", " ".join(["var shuffle, f; shuffle ??= (a) => f(a);", *words])
        )
        try:
            finish(analysing(harness.edited(source).subject(), QUICK))
        except InputError:
            continue
        parsed += 1
    assert parsed > 100
