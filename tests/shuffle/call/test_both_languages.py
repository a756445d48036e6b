"""What the chooser and the engines do alike for Python and for JavaScript."""

import os
import subprocess
import sys

import pytest

from parlour import InputError, Question
from parlour._steps import finish
from parlour.shuffle.languages.printout import KEPT_OUTPUT
from parlour.shuffle.prover.analysis import USUAL
from parlour.shuffle.prover.proving import proving
from parlour.shuffle.reading import Misdeal
from sitebuild.paths import ROOT
from tests.shuffle.runs import sample_of
from tests.shuffle.shapes import Shape

PACK = "[...Array(52).keys()].map((n) => 'c' + n)"


def in_both(*rows):
    """Each row is the Python, the JavaScript, and what is expected of both."""
    return pytest.mark.parametrize(
        ("language", "source", "expected"),
        [
            (language, Shape("", language, "", "", code).written(), row[2])
            for row in rows
            for language, code in zip(("python", "javascript"), row, strict=False)
            if code
        ],
    )


@in_both(
    (
        "def mix_a(a):\n MIX(a)\ndef mix_b(a):\n MIX(a)",
        "function mix_a(a) { MIX(a) }\nfunction mix_b(a) { MIX(a) }",
        r"several shuffles.*\n  mix_a\(deck\)\n  mix_b\(deck\)",
    ),
    (
        "def shuffle(a, pick): a[0] = a[pick(3)]",
        "function shuffle(a, pick) { a[0] = a[pick(3)]; }",
        "needs pick",
    ),
    (
        "def shuffle(a, n):\n for _ in range(n):\n  MIX(a)",
        "function shuffle(a, n) { for (let k = 0; k < n; k++) { MIX(a) } }",
        "needs n",
    ),
    ("def shuffle(a): pass", "function shuffle(a) {}", "drew nothing"),
    (
        "def shuffle(d):\n a = d[:]\n MIX(a)",
        "function shuffle(d) { const a = [...d]; MIX(a) }",
        "some other list",
    ),
    (
        "def deal(a, n):\n MIX(a)\n return a[:n]",
        "function deal(a, n) { MIX(a) return a.slice(0, n); }",
        "deal needs n",
    ),
    (
        "def pick(): return random.sample(range(1000), 3)",
        "const pick = () => [rand(0, 332), rand(333, 665), rand(666, 999)];",
        "more than the limit of 512",
    ),
    (
        "def quick_pick(): return random.sample(range(1, 70), 5) + [random.randint(1, 26)]",
        None,
        "6 numbers that may repeat",
    ),
    ("def luck(): return random.random()", "const luck = () => Math.random();", "gives fractions"),
    (
        "def weighted(items, weights): return random.choices(items, weights)[0]",
        "const weighted = (items, weights) => items[BELOW<weights[0]>];",
        "needs items and weights",
    ),
    (
        "def throw(): return [BELOW<6> + 1 for _ in range(5)]",
        "const toss = () => Array.from({ length: 5 }, () => BELOW<6> + 1);",
        r"5 numbers that may repeat.*\n  \w+\(\)\[0]",
    ),
    (
        "def jumble(d):\n a = d[:]\n MIX(a)\n return a[: len(a) // 2]",
        "function jumble([...a]) { MIX(a) return a.slice(a.length / 2); }",
        "26 of 52 cards.*selection",
    ),
    (
        "def shuffle(d):\n a = d[:]\n MIX(a)\n return a\n"
        "def start(game):\n shuffle(game.pile)\n game.go(input())",
        "function shuffle([...a]) { MIX(a) return a; }\n"
        "function start(g) { shuffle(g.pile); g.go(); }",
        "start drops what shuffle returns",
    ),
    (
        "def shuffle(a):\n MIX(a)\ndef start(g):\n shuffle(g.pile)\n g.pile.sort()\n g.go()",
        "function shuffle(a) { MIX(a) return a; }\n"
        "function start(g) { const d = shuffle(g.pile);\nd.sort();\ng.go(d); }",
        "start sorts the shuffled cards on line",
    ),
    (
        "def shuffle(a):\n MIX(a)\ndef start(d):\n shuffle(d)\n d = sorted(d)\n save(d)",
        "function shuffle(a) { MIX(a) }\n"
        "function start(d) { shuffle(d);\nd = d.toSorted();\nsave(d); }",
        "start sorts the shuffled cards on line",
    ),
    (
        "def shuffle(a):\n MIX(a)\n return a\n"
        "def deal(d): return {'n': shuffle(d[:])[:5], 's': shuffle(d[:])[:5]}",
        "function shuffle(a) { MIX(a) return a; }\n"
        "const deal = (d) => ({ n: shuffle([...d]).slice(0, 5), s: shuffle([...d]).slice(0, 5) });",
        "deal deals from 2 separate shuffles",
    ),
    (
        "def shuffle(a):\n MIX(a)\nALL = list(range(52))\nshuffle(ALL)\n"
        "def new_deck(): return ALL[:]",
        f"function shuffle(a) {{ MIX(a) }}\nconst ALL = {PACK};\nshuffle(ALL);\n"
        "function newDeck() { return [...ALL]; }",
        "shuffles ALL once, for every new",
    ),
    (
        "def shuffle(a):\n MIX(a)\n"
        + "".join(f"def mode{n}(d):\n shuffle(d)\n save(d)\n" for n in range(7))
        + "def final(d):\n random.seed(7)\n shuffle(d)\n save(d)",
        None,
        "final seeds the generator with 7",
    ),
    (
        "def mix(a):\n MIX(a)\ndef fresh():\n a = list(range(52))\n b = a[:]\n mix(b)\n return a",
        f"function mix(a) {{ MIX(a) }}\nfunction fresh() {{ const a = {PACK}, b = [...a];\n"
        "mix(b); return a; }",
        "fresh gives its cards as they were",
    ),
    (
        "def shuffle(a, rng): rng.shuffle(a)\n"
        "if __name__ == '__main__': shuffle([1, 2], random.Random(42))",
        "function shuffle(a, rng) { rng(); MIX(a) }\nconst tiny = () => 0.5;\n"
        "shuffle([1, 2], tiny);",
        "the file (seeds the generator with 42|passes tiny as rng)",
    ),
    (
        "class D:\n def __init__(self):\n  self.a, self.todo = list(range(52)), True\n"
        "  self.mix()\n def mix(self):\n  if self.todo:\n   MIX(self.a)\n  self.todo = False",
        f"class D {{ a = {PACK}; constructor() {{ this.mix(); }}\n"
        "mix() { if (!this.done) { MIX(this.a) } this.done = true; } }",
        "not when called again",
    ),
)
def test_doubt_is_a_question(load, language, source, expected):
    with pytest.raises(Question, match=expected):
        load(language, source)


@in_both(
    (
        "def shuffle(a):\n MIX(a)\n"
        "def start(d):\n d.sort()\n shuffle(d)\n hand = d[:5]\n hand.sort()\n save(hand)",
        "function shuffle(a) { MIX(a) }\n"
        "function start(d) { d.sort();\nshuffle(d);\nsave(d.slice(0, 5).sort()); }",
        "shuffle(deck)",
    ),
    (
        "def shuffle(a):\n MIX(a)\ndef start(d):\n shuffle(d)\n save(d)\n d.sort()",
        "function shuffle(a) { MIX(a) }\nfunction start(d) { shuffle(d);\nsave(d);\nd.sort(); }",
        "shuffle(deck)",
    ),
)
def test_a_sort_that_spoils_no_deal_is_no_doubt(load, language, source, expected):
    assert load(language, source).reading.call == expected


@in_both(
    (
        "class D:\n def __init__(self): self.a, self.n = list(range(52)), 0\n"
        " def shuffle(self):\n  self.n += 1\n  if self.n < 20:\n   MIX(self.a)",
        f"class D {{ a = {PACK}; n = 0; shuffle() {{ if (++this.n < 20) {{ MIX(this.a) }} }} }}",
        "biased",
    ),
    (
        "a = []\ndef shuffle():\n if not a:\n  a.extend(range(1, 53))\n  MIX(a)\n return a",
        f"let a = [];\nfunction shuffle() {{ if (!a.length) {{ a = {PACK}; MIX(a) }} return a; }}",
        "biased",
    ),
    (
        "def shuffle(a, seed=42): random.Random(seed).shuffle(a)",
        "function shuffle(a, seed = 42) { a.push(...a.splice(0, seed)); }",
        "biased",
    ),
    (
        "def shuffle(a):\n MIX(a)\ndef fresh():\n a = list(range(52))\n shuffle(a)\n"
        " a[:26] = sorted(a[:26])\n return a",
        f"function shuffle(a) {{ MIX(a) }}\nfunction fresh() {{ const a = {PACK}; shuffle(a);\n"
        "return [...a.splice(0, 26).sort(), ...a]; }",
        "biased",
    ),
    (
        "def shuffle(a):\n MIX(a)\ndef deal(a):\n shuffle(a)\n return [a[0], a[1], a[1]]",
        "function shuffle(a) { MIX(a) }\n"
        "function deal(a) { shuffle(a); return [a[0], a[1], a[1]]; }",
        "broken",
    ),
    (
        "def shuffle(a):\n out = []\n MIX(a)\n return out",
        "function shuffle(a) { const out = []; MIX(a) return out; }",
        "broken",
    ),
    (
        "def shuffle(a):\n out = [None] * len(a)\n MIX(a)\n return out",
        "function shuffle(a) { const out = Array(a.length); MIX(a) return out; }",
        "broken",
    ),
    (
        "def mix(d):\n a = d[:]\n MIX(a)\n return a[1:]",
        "function mix([...a]) { MIX(a) return a.slice(1); }",
        "broken",
    ),
)
def test_what_is_judged_is_the_code_as_it_is_written_and_used(load, language, source, expected):
    assert sample_of(load(language, source), 150).verdict == expected
    if "deal" not in source:  # which takes seconds
        assert finish(proving(load(language, source), USUAL)).uniform is not True


@in_both(
    (
        "shuffle = lambda deck: [swap(i, rand(0, i)) for i in range(len(deck))]",
        "const shuffle = (deck) => deck.map((_, i) => swap(i, rand(0, i)));",
        True,
    ),
    (
        "class D:\n def __init__(self): self.a, self.n = list(range(9)), 0\n"
        " def shuffle(self):\n  self.n += 1\n  MIX(self.a)",
        "class D { a = [...'abcdefghi']; n = 0; shuffle() { this.n++; MIX(this.a) } }",
        True,
    ),
    (None, "class D { a = [...'abcdef'];\n@Timed() deal() {}\nshuffle() { MIX(this.a) } }", True),
    (None, "class D { a = [...'abcdef'];\n@Once()\nshuffle(): void { MIX(this.a) } }", None),
    (None, "(() => { let on = 1; function shuffle(a) { if (on) { MIX(a) } }\non = 0; })()", None),
)
def test_only_a_stand_in_that_can_reach_the_result_stops_a_proof(load, language, source, expected):
    assert finish(proving(load(language, source), USUAL)).uniform is expected


@in_both(
    (
        "from gone import below\ndef shuffle(d):\n d[0] = d[below(3)]",
        "import { below } from 'gone';\nfunction shuffle(d) { d[0] = d[below(3)]; }",
        "No module named 'gone'|\"gone\" could not be imported",
    ),
    (
        "from gone import *\ndef shuffle(d): swap(0, rand(0, 1))",
        "import _ from 'gone';\nconst f = (d) =>\n _.shuffle(d);",
        "No module named 'gone'|line 3: \"gone\" could not be imported",
    ),
    (None, "function shuffle(d) {\n  let = = 1;\n}", "^line 2: SyntaxError: Unexpected token$"),
    (None, "shuffle(d) {\n\n  let = = 1;\n}", "^line 3: SyntaxError"),
    (None, "function shuffle(d: T) {\n\n  let = = 1;\n}", "^line 3: SyntaxError"),
    (None, "export default\nfunction (d) {\n  nope();\n}", "^line 3: ReferenceError: nope"),
    (None, "interface A {\n  a: 1\n}\nfunction f(d: A) {\n  nope();\n}", "^line 5: ReferenceError"),
    (None, "function shuffle(d) {\n\n  swap(0, 52);\n}", "^line 3: .*from 0 to 51"),
    (None, "function shuffle(d) {\n  rand(2, 1);\n}", "^line 2: .*smaller first"),
    (None, "const shuffle = (d) => shuffle(d) + 1", "^line 1: the calls go too deep"),
    (None, "function App() {\n  function shuffle(d) {\n    nope();\n  }\n}", "^line 3: .*nope"),
    ("a = 1", "const a = 1;", "must define a function"),
    ("a = 1\na.b", "const a = null;\na.b;", "^line 2: (Attribute|Type)Error"),
)
def test_an_error_is_told_with_its_line(load, language, source, expected):
    with pytest.raises(InputError, match=expected):
        finish(load(language, source).deal(1))


@in_both(
    (
        "pile = [f'c{n}' for n in range(52)] + ['joker'] * 2\ndef shuffle():\n MIX(pile)",
        f"const pile = [...{PACK}, 'joker', 'joker'];\nfunction shuffle() {{ MIX(pile) }}",
        ("c51", "joker", "joker"),
    )
)
def test_own_cards_are_named_and_give_way_to_a_chosen_size(load, language, source, expected):
    own = load(language, source).reading
    assert (own.sentence, own.names[51:]) == (
        "Ran `shuffle(); pile` on its own 54 cards.",
        expected,
    )
    assert len(finish(load(language, source, cards=5).deal(1))) == 5


@pytest.mark.parametrize(("size", "asked"), [(40, 52), (54, 52), (52, 4)])
@in_both(
    (
        "def shuffle(a):\n for i in range(N): j = rand(i, N - 1); a[i], a[j] = a[j], a[i]",
        "function shuffle(a) { for (let i = 0; i < N; i++) {\n"
        "const j = rand(i, N - 1); [a[i], a[j]] = [a[j], a[i]]; } }",
        1,
    )
)
def test_code_is_dealt_the_size_that_is_written_in_it(
    load, language, source, expected, size, asked
):
    reading = load(language, source.replace("N", str(size)), cards=asked).reading
    assert (reading.cards, len(reading.notes)) == (size, expected)


@in_both(
    (
        "print('top')\ndef shuffle(a):\n print('x' * 50)\n j = rand(0, 3)\n swap(j, rand(0, 2))",
        "console.log('top');\nconst shuffle = (a) => {\n console.log('x'.repeat(50));\n"
        " const j = rand(0, 3); swap(j, rand(0, 2)); }",
        (1, 1),
    ),
    (
        "print('top')\nclass D:\n def __init__(self): self.a = list('abcd')\n"
        " def shuffle(self):\n  print('x' * 50)\n  a, j, k = self.a, rand(0, 3), rand(0, 2)\n"
        "  a[j], a[k] = a[k], a[j]",
        "console.log('top');\nclass D { a = [...'abcd']; shuffle() { console.log('x'.repeat(50));\n"
        " const { a } = this, j = rand(0, 3), k = rand(0, 2); [a[j], a[k]] = [a[k], a[j]]; } }",
        (1, 1),
    ),
)
def test_an_edit_is_replayed_without_the_top_level(load, language, source, expected):
    loaded = load(language, source, call="shuffle(deck)" if "swap" in source else None)
    original = finish(proving(loaded, USUAL))
    edited = finish(proving(loaded.edited(source.replace("rand(0, 2)", "rand(0, 1)")), USUAL))
    assert (original.uniform, edited.uniform) == (False, False)
    assert edited.positions != original.positions
    assert sample_of(loaded, 100).trials == 100
    assert (loaded.printed.count("top"), len(loaded.printed) // KEPT_OUTPUT) == expected


@in_both(
    (
        "class D:\n n = 0\n def mix(self, a):\n  self.n += 1\n  if self.n < 9:\n   MIX(a)\n"
        "def make(): return D()",
        "class D { n = 0; mix(a) { if (++this.n < 9) { MIX(a) } } }\nconst make = () => new D();",
        {"python": "p = make(); p.mix(deck)", "javascript": "const p = make(); p.mix(deck)"},
    )
)
def test_a_given_call_makes_its_object_once(load, language, source, expected):
    loaded = load(language, source, call=expected[language])
    assert loaded.reading.call == expected[language]
    assert finish(proving(loaded, USUAL)).uniform is not True
    assert sample_of(loaded, 150).verdict == "biased"


@pytest.mark.parametrize(
    "loop",
    [
        "while 1: pass",
        pytest.param(
            "import queue\nqueue.Queue().get()",
            marks=pytest.mark.skipif(os.name != "posix", reason="only a signal ends a wait"),
        ),
        "def shuffle(d):\n while rand(0, 999): d.sort()\n while 1: pass",
    ],
)
def test_endless_python_is_stopped_at_the_limit(load, monkeypatch, loop):
    monkeypatch.setattr("parlour.shuffle.languages.python.engine.tracing.MAX_SECONDS", 0.2)
    with pytest.raises(InputError, match=r"line \d: the code was stopped after the limit of"):
        finish(load("python", loop).deal(1))


def test_a_set_of_texts_has_one_order_whatever_its_hashes():
    code = (
        "from parlour.shuffle import judge\n"
        'source = \'def fresh():\\n a = list({"w", "x"} | set("abcdef"))\\n\'\n'
        "source += ' a.append(a.pop(rand(0, 7)))\\n return a'\n"
        "report = judge(source, trials=20)\nprint(report.names, report.counts)"
    )
    one, other = (
        subprocess.check_output(
            [sys.executable, "-c", code],
            env={**os.environ, "PYTHONHASHSEED": salt},
            cwd=ROOT / "py",
        )
        for salt in "12"
    )
    assert one == other


def test_a_caller_that_does_more_than_compute_is_not_run(load, tmp_path):
    saved = tmp_path / "saved"
    caller = f"def save():\n shuffle(a := [1, 2])\n open({str(saved)!r}, 'w')"
    source = load("python", f"def shuffle(a): random.shuffle(a)\n{caller}")
    assert (source.reading.call, saved.exists()) == ("shuffle(deck)", False)


def test_javascript_that_sorts_by_a_mark_of_its_own_is_dealt_objects(load):
    marked = "a.forEach((c) => (c.key = Math.random())); a.sort((x, y) => x.key - y.key);"
    source = load("javascript", f"function shuffle(a) {{ {marked} }}")
    assert sample_of(source, 150).verdict == "no-bias-found"


def test_good_orders_from_javascript_come_before_a_misdeal(load):
    code = "let n = 0; f = (d) => { d.reverse(); if (++n > 2) { d[0] = '1'; delete d[1]; } }"
    source = load("javascript", code, cards=3)
    assert finish(source.deal(9)) == bytes([2, 1, 0] * 2)
    assert finish(source.deal(9)) == Misdeal(['"1"', "undefined", 0])


@pytest.mark.parametrize(
    "key",
    [
        "rand(0, 1e6)",
        "window.crypto.getRandomValues(new Uint32Array(1))[0]",
        "require('node:crypto').randomInt(1e6)",
        "require('crypto').randomBytes(4).readUInt32BE(0)",
        "crypto.randomUUID()",
    ],
)
def test_the_seed_reaches_every_generator_of_javascript(load, key):
    code = f"shuffle = (d) => d.map((c) => [{key}, c]).sort().map(([, c]) => c)"
    one, same, other = (finish(load("javascript", code, seed=s).deal(1)) for s in (1, 1, 1 + 2**32))
    assert one == same != other
