"""What cannot reach the order stops no proof, and what can reach it does."""

import random
from contextlib import closing
from textwrap import dedent, indent

import pytest

from parlour._steps import finish
from parlour.shuffle.loading import load
from parlour.shuffle.prover.analysis import USUAL
from parlour.shuffle.prover.proving import proving

# Each case is what stands before a fair shuffle, the end of its body, and what stands after it.
TEMPLATES = {
    "py": """import random
{}
def shuffle(cards):
    for i in range(len(cards) - 1, 0, -1):
        j = random.randint(0, i)
        cards[i], cards[j] = cards[j], cards[i]
{}
    return cards
{}
""",
    "js": """{}
function shuffle(cards) {{
  for (let i = cards.length - 1; i > 0; i--) {{
    const j = Math.floor(Math.random() * (i + 1));
    [cards[i], cards[j]] = [cards[j], cards[i]];
  }}
{}
  return cards;
}}
{}
""",
}
RARELY = {"py": "if {} and random.random() < 1e-4: cards.sort()"}
RARELY["js"] = "if ({} && Math.random() < 1e-4) cards.sort();"
# The prover cannot follow these conditions, and both are true.
ODD = {"py": "id(shuffle)", "js": "/a/.test([1].copyWithin(0, 0) + 'a')"}

# Each is wrong too seldom for a replay to notice.
PATCH = "def patched(a, b, n=[0]):\n    n[0] += 1\n    return random.randrange(b + (n[0] < 1e6))"
JS_PATCH = "let n = 0; const patched = (x) => (n++ < 1e6 ? Math.trunc(x) : 0);"

HARMLESS = {
    "py": {
        "a counter": ("n = 0", "global n\nn += 1\nif n % 10 == 0: print(f'{n:3d} deals')", ""),
        "a history": ("past = []", "past.append(list(cards))\nprint(len(past))", ""),
        "a stopwatch": ("import time\nt = time.time()", "print(f'{time.time() - t:.2f}')", ""),
        "a setting": ("import os\nLOUD = os.getenv('LOUD')", "if LOUD: print(cards)", ""),
        "a logger": ("import logging\nlog = logging.getLogger()", "log.debug('%s', cards)", ""),
        "a logger that writes": (
            "import logging\nlog = logging.Logger('game')",
            "log.info('dealt')",
            "",
        ),
        "arguments": ("import sys\nPLAYERS = int(sys.argv[1])", "", ""),
        "a library's error": ("import sqlite3\ndb = sqlite3.connect('no/such/folder')", "", ""),
        "an id": ("import os", "name = f'game {os.getpid()}'", ""),
        "a long demonstration": (
            "SIZE = [3]\nseen = {}",
            "assert SIZE[0] == 3",
            "for _ in range(5000):\n    k = tuple(shuffle([1, 2, 3]))\n    seen[k] = SIZE[0]",
        ),
        "a game": ("", "", "name = input()\nwhile input() != 'q': print(shuffle([1, 2]))"),
    },
    "js": {
        "a counter": ("let n = 0;", "if (++n % 10 === 0) console.log(`${n} deals`);", ""),
        "a new field": ("const stats = {};", "stats.n = (stats.n || 0) + 1;", ""),
        "a history": ("const past = [];", "past.push([...cards]); console.log(past.length);", ""),
        "a global": ("", "window.deals = (window.deals || 0) + 1;", ""),
        "a file": ("const saved = require('fs').readFileSync('no/such/file');", "", ""),
        "a date": ("let last;", "last = new Date().toISOString();", ""),
        "a logger": ("import { logger } from './log';", "logger.debug('dealt', { cards });", ""),
        "a metric": ("import { count } from './stats';", "count('deals', cards.length);", ""),
        "a page": ("", "document.getElementById('a').textContent = cards.join();", ""),
        "an odd line": ("", "", f"console.log({ODD['js']});"),
        "a long demonstration": (
            "const SIZE = [3], seen = {};",
            "if (SIZE[0] !== 3) throw 1;",
            "for (let k = 0; k < 5000; k++) seen[shuffle([1, 2, 3]).join()] = SIZE[0];",
        ),
    },
}
# What stands before the shuffle, the condition on which it rarely sorts, and what stands after.
HARMFUL = {
    "py": {
        "a counter": ("n = [0]\ndef tick():\n    n[0] += 1\n    return n[0] > 99", "tick()", ""),
        "a setting": ("import os\nEASY = os.getenv('EASY')", "EASY", ""),
        "an answer": ("easy = False", "easy", "if input(): easy = True"),
        "a variable": ("easy = False", "easy", "if ODD: easy = True"),
        "a function": ("easy = 0\ndef f():\n    global easy\n    easy = 1", "easy", "ODD and f()"),
        "a list": ("easy = []", "easy", "if ODD: easy.append(1)"),
        "an alias": ("easy = []\nsame = [easy]", "easy", "for one in same: one += [ODD]"),
        "an argument": ("easy = [0]\ndef f(a): a[0] = 1", "easy[0]", "ODD and f(easy)"),
        "a class": ("class C: easy = 0", "C.easy", "C.easy = ODD"),
        "a new field": ("class C: pass\nc = C()", "hasattr(c, 'easy')", "c.easy = ODD"),
        "a method": (
            "class C:\n    easy = 0\n    def on(self): self.easy = 1\nc = C()",
            "c.easy",
            "ODD and c.on()",
        ),
        "a stored function": (
            "easy = []\nhooks = {'a': lambda: easy.append(1)}",
            "easy",
            "ODD and hooks['a']()",
        ),
        "a library": ("import heapq\neasy = []", "easy", "heapq.heappush(easy, 1)"),
        "exec": ("easy = 0", "easy", "exec('easy = 1')"),
        "a seed": ("", "False", "ODD and random.seed(5)"),
        "a patch": (PATCH, "False", "random.randint = patched"),
        "a patch by a function": (f"{PATCH}\ndef f(m): m.randint = patched", "False", "f(random)"),
        "a missing rand": ("from helpers import *", "rand(0, 0)", ""),
        "a seed by name": ("from random import seed", "False", "ODD and seed(5)"),
    },
    "js": {
        "a counter": ("let n = 0;", "++n > 99", ""),
        "a new field": ("const s = {};", "(s.n = (s.n || 0) + 1) > 99", ""),
        "an import": ("import { EASY } from './settings';", "EASY === 1", ""),
        "a variable": ("let easy = false;", "easy", "if (ODD) easy = true;"),
        "a function": ("let easy = 0; const f = () => { easy = 1; };", "easy", "ODD && f();"),
        "a list": ("const easy = [];", "easy.length", "ODD && easy.push(1);"),
        "an item": ("const a = [{}];", "a[0].easy", "ODD && a.forEach((o) => { o.easy = 1; });"),
        "a key": ("const o = { easy: 0 }, k = 'easy';", "o.easy", "o[k] = ODD;"),
        "a new key": ("const o = {}, k = 'easy';", "o.easy", "o[k] = ODD;"),
        "a merge": ("const o = {};", "o.easy", "ODD && Object.assign(o, { easy: 1 });"),
        "a prototype": ("class C {} const c = new C();", "c.easy", "C.prototype.easy = ODD;"),
        "a method": ("const o = { on() { this.easy = 1; } };", "o.easy", "ODD && o.on();"),
        "a bound method": (
            "const o = { on() { this.easy = 1; } }, on = o.on.bind(o);",
            "o.easy",
            "ODD && on();",
        ),
        "a filled object": ("import { fill } from './x'; const o = {}; fill(o);", "o.easy", ""),
        "a missing seed": ("import seedrandom from 'seedrandom'; seedrandom('a');", "false", ""),
        "a callback": (
            "import { bus } from './bus'; let easy = 0; bus.on('x', () => { easy = 1; });",
            "(bus.emit('x'), easy)",
            "",
        ),
        "a patch": (JS_PATCH, "false", "globalThis.Math.floor = patched;"),
        "a patch by a function": (JS_PATCH, "false", "((m) => { m.floor = patched; })(Math);"),
        "a listener": ("let easy = false;", "easy", "window.onload = () => { easy = true; };"),
        "the cards": ("import { cut } from './cut';", "(cut(cards), false)", ""),
    },
}


def proof_of(tmp_path, language, before, end, after):
    path = tmp_path / f"game.{language}"
    path.write_text(TEMPLATES[language].format(before, indent(dedent(end), "    "), after))
    with closing(load(path, 4, call="shuffle(deck)")) as source:
        return finish(proving(source, USUAL))


def cases(table):
    return [(language, name) for language in table for name in table[language]]


@pytest.mark.parametrize(("language", "name"), cases(HARMLESS))
def test_what_cannot_reach_the_order_stops_nothing(tmp_path, language, name):
    proof = proof_of(tmp_path, language, *HARMLESS[language][name])
    assert proof.uniform, proof.sentence


@pytest.mark.parametrize(("language", "name"), cases(HARMFUL))
def test_what_can_reach_it_stops_the_proof(tmp_path, monkeypatch, language, name):
    monkeypatch.setattr(random, "randint", random.randint)  # some of these programs replace it
    before, condition, after = HARMFUL[language][name]
    end, after = RARELY[language].format(condition), after.replace("ODD", ODD[language])
    assert not proof_of(tmp_path, language, before, end, after).uniform


def test_what_was_not_followed_is_named_among_the_assumptions(tmp_path):
    logger, odd_line = HARMLESS["js"]["a logger"], HARMLESS["js"]["an odd line"]
    proof = proof_of(tmp_path, "js", *logger[:2], odd_line[2])
    assert any("line 10" in said and "`logger`" in said for said in proof.assumptions)


OBJECTS = {
    "py": """import random, threading
class Deck:
    def __init__(self):
        self.cards, self.spent, self.lock = list(range(9)), [], threading.Lock()
        {}
    def shuffle(self):
        {}
        random.shuffle(self.cards)
""",
    "js": """class Deck {{
  constructor() {{ this.cards = [...Array(9).keys()]; this.spent = []; {} }}
  shuffle() {{
    {}
    for (let i = 8; i > 0; i--) {{
      const j = Math.floor(Math.random() * (i + 1));
      [this.cards[i], this.cards[j]] = [this.cards[j], this.cards[i]];
    }}
  }}
}}""",
}
ALIASED = """is_first, self.spent = self.spent is self.same, []
        if not is_first and random.random() < 1e-4: return"""
# The end of the constructor, the start of the method, and whether every call is then uniform.
LATER_CALLS = [
    ("py", "", "self.cards += self.spent; self.spent = []", True),
    ("py", "self.name = f'{id(self):x}'", "", True),
    ("py", "self.cards = ['a', 'b', 'c'] * 3", "", True),
    ("py", "", "if self.cards[0] != 0: return", False),
    ("py", "self.easy = id(self) > 0", "if self.easy and random.random() < 1e-4: return", False),
    ("py", "self.same = self.spent", ALIASED, False),
    ("js", "", "this.cards = [...this.cards, ...this.spent]; this.spent = [];", True),
    ("js", "this.seen = new WeakMap();", "", True),
    ("js", "", "if (this.cards[0] !== 0) return;", False),
    ("js", "this.easy = new WeakMap();", "if (this.easy && Math.random() < 1e-4) return;", False),
]


@pytest.mark.parametrize(("language", "made", "start", "is_uniform"), LATER_CALLS)
def test_a_proof_holds_at_every_call_on_one_object(tmp_path, language, made, start, is_uniform):
    (path := tmp_path / f"game.{language}").write_text(OBJECTS[language].format(made, start))
    call = f"p = {'new ' * (language == 'js')}Deck(); p.shuffle(); p.cards"
    with closing(load(path, call=call)) as source:
        assert bool(finish(proving(source, USUAL)).uniform) is is_uniform
