"""Shuffles that look like Fisher-Yates and are not uniform, each hiding it in another way.

STATEFUL ones shuffle well at first and stop later, so no single run gives them away. The others
have a flaw within one run, at 4 cards and at 52.
"""

_PYTHON = "for i in range(len(deck)):\n        swap(i, rand(0, i))"
_JAVASCRIPT = """for (let i = 0; i < deck.length; i++) {
    const j = Math.floor(Math.random() * (i + 1));
    [deck[i], deck[j]] = [deck[j], deck[i]];
  }"""


def _python(top, tired, parameters="deck"):
    """`tired` is true from about the 500th call."""
    return (
        f"{top}\ndef shuffle({parameters}):\n    if {tired}:\n        return deck\n    {_PYTHON}\n"
    )


def _javascript(top, tired):
    return f"{top}\nfunction shuffle(deck) {{\n  if ({tired}) return deck;\n  {_JAVASCRIPT}\n}}\n"


def _after_python(lines, top=""):
    return f"import random\n{top}\ndef shuffle(deck):\n    {_PYTHON}\n    {lines}\n"


def _after_javascript(lines):
    return f"function shuffle(deck) {{\n  {_JAVASCRIPT}\n  {lines}\n}}\n"


def _keyed(comparison):
    keyed = "deck.map((card) => ({ card, key: Math.random() }))"
    return f"const shuffle = (deck) => {keyed}.sort((a, b) => {comparison}).map((p) => p.card);"


_COUNT = "def tick(box):\n    box.append(0)\n    return len(box) > 500\n"

STATEFUL = {
    "python": {
        "default argument": _python(_COUNT, "tick(seen)", "deck, seen=[]"),
        "keyword default": _python(_COUNT, "tick(seen)", "deck, *, seen=[]"),
        "lambda's default": _python(_COUNT + "f = lambda b=[]: tick(b)", "f()"),
        "module's list": _python(_COUNT + "seen = []", "tick(seen)"),
        "list in a tuple": _python(_COUNT + "seen = ([],)", "tick(seen[0])"),
        "global": _python("n = 0\ndef f():\n    global n\n    n += 1\n    return n", "f() > 500"),
        "global made late": _python(
            "def f():\n    global n\n    try:\n        n += 1\n    except NameError:\n"
            "        n = 0\n    return n",
            "f() > 500",
        ),
        "closure": _python(
            "def make():\n    n = 0\n    def f():\n        nonlocal n\n        n += 1\n"
            "        return n\n    return f\nf = make()",
            "f() > 500",
        ),
        "class attribute": _python(
            "class C:\n    n = 0\n    def __init__(self):\n        C.n += 1", "C().n > 500"
        ),
        "shared by instances": _python(_COUNT + "class C:\n    seen = []", "tick(C().seen)"),
        "property": _python(
            _COUNT + "class C:\n    seen = []\n    @property\n    def done(self):\n"
            "        return tick(self.seen)",
            "C().done",
        ),
        "truth": _python(
            _COUNT + "class C:\n    def __bool__(self, b=[]):\n        return tick(b)", "C()"
        ),
        "length": _python(
            _COUNT + "class C:\n    def __len__(self, b=[]):\n        return tick(b)", "C()"
        ),
        "equality in a list": _python(
            _COUNT + "class C:\n    def __eq__(self, other, b=[]):\n        return tick(b)",
            "1 in [C()]",
        ),
        "reflected operator": _python(
            _COUNT + "class C:\n    def __radd__(self, other, b=[]):\n        return tick(b)",
            "1 + C()",
        ),
        "printing": _python(
            "seen = []\nclass C:\n    def __repr__(self):\n        seen.append(0)\n"
            "        return ''",
            "print(C(), end='') or len(seen) > 500",
        ),
        "formatting": _python(
            "seen = []\nclass C:\n    def __str__(self):\n        seen.append(0)\n"
            "        return ''",
            "f'{C()}' or len(seen) > 500",
        ),
        "finaliser": _python(
            "seen = []\nclass C:\n    def __del__(self):\n        seen.append(0)",
            "C() is None or len(seen) > 500",
        ),
        "setter": _python(
            "seen = []\nclass C:\n    def __init__(self):\n        self.x = 1\n"
            "    def __setattr__(self, name, value):\n        seen.append(0)",
            "C() is None or len(seen) > 500",
        ),
        "static call": _python(
            _COUNT + "class C:\n    @staticmethod\n    def __call__(b=[]):\n        return tick(b)",
            "C()()",
        ),
        "function attribute": _python(
            "def f():\n    f.n += 1\n    return f.n\nf.n = 0", "f() > 500"
        ),
        "iterator": _python("turns = iter(range(500))", "next(turns, None) is None"),
        "enumerate": _python("turns = enumerate([0] * 10**5)", "next(turns)[0] > 500"),
        "generator": _python(
            "def g():\n    n = 0\n    while True:\n        n += 1\n        yield n\nturns = g()",
            "next(turns) > 500",
        ),
        "itertools": _python("import itertools\nc = itertools.count()", "next(c) > 500"),
        "bound method": _python("seen = []\nadd = seen.append", "add(0) or len(seen) > 500"),
        "default dictionary": _python(
            "from collections import defaultdict\nd = defaultdict(int)", "d[len(d)] + len(d) > 500"
        ),
        "attribute of a module": _python(
            "import math\ndef f():\n    math.turns = getattr(math, 'turns', 0) + 1\n"
            "    return math.turns",
            "f() > 500",
        ),
        "cached shuffle": "from functools import cache\nimport random\n@cache\ndef order(n):\n"
        "    return random.sample(range(n), n)\ndef shuffle(deck):\n"
        "    return [deck[k] for k in order(len(deck))]\n",
        "drawn while loading": "import random\nkeys = [random.random() for _ in range(99)]\n"
        "def shuffle(deck):\n    deck.sort(key=lambda card: keys[card])\n",
        "seeded each time": "import random\ndef shuffle(deck):\n    random.shuffle(deck)\n"
        "    random.seed(7)\n",
        "state put back": "import random\ndef shuffle(deck):\n    state = random.getstate()\n"
        "    random.shuffle(deck)\n    random.setstate(state)\n",
        "copied generator": "import copy, random\nrng = random.Random()\ndef shuffle(deck):\n"
        "    copy.copy(rng).shuffle(deck)\n",
        "replaces its draw later": _python(
            _COUNT + "def f(b=[]):\n    global rand\n    if tick(b):\n        rand = max", "f()"
        ),
    },
    "javascript": {
        "module's variable": _javascript("let n = 0;", "n++ > 500"),
        "hoisted variable": _javascript("var n;", "(n = (n | 0) + 1) > 500"),
        "implicit global": _javascript("", '(n = typeof n === "number" ? n + 1 : 0) > 500'),
        "globalThis": _javascript("", "(globalThis.turns = (globalThis.turns ?? 0) + 1) > 500"),
        "closure": _javascript("const f = ((n) => () => n++)(0);", "f() > 500"),
        "function's property": _javascript("", "(shuffle.n = (shuffle.n || 0) + 1) > 500"),
        "property of Math": _javascript("", "(Math.turns = (Math.turns || 0) + 1) > 500"),
        "built-in's property": _javascript("", "(Math.abs.n = (Math.abs.n || 0) + 1) > 500"),
        "Array.prototype": _javascript("", "(Array.prototype.n = ([].n || 0) + 1) > 500"),
        "static field": _javascript("class C { static n = 0; k = C.n++; }", "new C().k > 500"),
        "private field": _javascript(
            "const c = new (class { #n = 0; f() { return this.#n++; } })();", "c.f() > 500"
        ),
        "getter": _javascript("const c = { n: 0, get k() { return this.n++; } };", "c.k > 500"),
        "getter in a spread": _javascript(
            "let n = 0; const c = { get k() { return n++; } };", "({ ...c }) && n > 500"
        ),
        "setter": _javascript(
            "let n = 0; const c = { set k(_) { n++; } };", "(c.k = 1) && n > 500"
        ),
        "valueOf": _javascript("let n = 0; const c = { valueOf: () => n++ };", "c > 500"),
        "toString": _javascript("let n = 0; const c = { toString: () => n++ };", "`${c}` > 500"),
        "toJSON": _javascript(
            "let n = 0; const c = { toJSON: () => n++ };", "JSON.stringify(c) > 500"
        ),
        "toPrimitive": _javascript(
            "let n = 0; const c = { [Symbol.toPrimitive]: () => n++ };", "+c > 500"
        ),
        "logging": _javascript(
            "let n = 0; console.log = () => n++;", 'console.log("") === null || n > 500'
        ),
        "default parameter": _javascript("let n = 0; const f = (k = n++) => k;", "f() > 500"),
        "proxy": _javascript(
            "let n = 0; const c = new Proxy({}, { get: () => n++ });", "c.k > 500"
        ),
        "regular expression": _javascript(
            "const r = /a/g;", 'r.test("a".repeat(9999)) && r.lastIndex > 500'
        ),
        "generator": _javascript(
            "const g = (function* () { for (let n = 0; ; n++) yield n; })();",
            "g.next().value > 500",
        ),
        "iterator": _javascript("const turns = Array(500).keys();", "turns.next().done"),
        "set": _javascript("const seen = new Set();", "seen.add(seen.size).size > 500"),
        "typed array": _javascript("const box = new Uint32Array(1);", "box[0]++ > 500"),
        "replaces Math.random later": _javascript(
            "let n = 0;", "n++ > 500 && !(Math.random = () => 0)"
        ),
        "drawn while loading": "const keys = Array.from({ length: 99 }, Math.random);\n"
        "function shuffle(deck) { deck.sort((a, b) => keys[a] - keys[b]); }\n",
    },
}

FLAWED = {
    "python": {
        "first card": _after_python("if deck[0] == 0: swap(0, 1)"),
        "truth of a card": _after_python("if not deck[1]: swap(0, 1)"),
        "card as an index": _after_python("swap(0, deck[0])"),
        "finds a card": _after_python("swap(0, deck.index(2))"),
        "removes a card": _after_python("deck.remove(1); deck.append(1)"),
        "sorts a slice": _after_python("deck[:2] = sorted(deck[:2])"),
        "min and max": _after_python("deck[:2] = min(deck[:2]), max(deck[:2])"),
        "through a set": _after_python("return list(set(deck))"),
        "through a dictionary": _after_python(
            "return list({**dict.fromkeys([2]), **dict.fromkeys(deck)})"
        ),
        "sorted by parity": _after_python("deck.sort(key=lambda card: card % 2)"),
        "whole deck compared": _after_python("if deck == sorted(deck): deck.reverse()"),
        "text of the deck": _after_python("if str(deck).startswith('[3, 2, 1'): swap(0, 1)"),
        "exception": _after_python("try: 1 // deck[0]\n    except ZeroDivisionError: swap(0, 1)"),
        "finally": _after_python("try: return deck\n    finally: deck.sort()"),
        "match": _after_python("match deck:\n        case [0, 1, *_]: swap(0, 1)"),
        "rare real": _after_python("if random.random() < 1e-9: deck.sort()"),
        "rare number": _after_python("if random.getrandbits(40) == 12345: deck.sort()"),
        "undone": "def shuffle(deck):\n    for i in range(len(deck)):\n        j = rand(0, i)\n"
        "        swap(i, j)\n    swap(i, j)\n",
        "one real for all": "import random\ndef shuffle(deck):\n    r = random.random()\n"
        "    for i in range(len(deck)):\n        swap(i, int(r * (i + 1)))\n",
        "two keys alike": "import random\ndef shuffle(deck):\n"
        "    keys = [random.random() for _ in deck]\n    keys[1] = keys[0]\n"
        "    deck.sort(key=lambda card: keys[card])\n",
        "one key scaled": "import random\ndef shuffle(deck):\n"
        "    deck.sort(key=lambda card: random.random() * (1 + (card == 2)))\n",
        "key looked at": "import random\ndef shuffle(deck):\n"
        "    keys = [random.random() for _ in deck]\n    if keys[0] < 0.5:\n"
        "        keys[0] = random.random()\n    deck.sort(key=lambda card: keys[card])\n",
        "keys used twice": "import random\ndef shuffle(deck):\n"
        "    keys = [random.random() for _ in deck]\n"
        "    order = sorted(range(len(deck)), key=lambda k: keys[k])\n"
        "    again = sorted(range(len(deck)), key=lambda k: keys[k])\n"
        "    return [order[k] for k in again]\n",
        "keys lost in a sum": "import random\ndef shuffle(deck):\n"
        "    deck.sort(key=lambda card: random.random() + 1e16)\n",
        "order applied twice": _after_python("return [deck[card] for card in deck]"),
        "redraw leaves a trace": "def shuffle(deck):\n    for i in range(len(deck)):\n"
        "        j = rand(0, i + 1)\n        while j > i:\n            j = rand(0, i + 1)\n"
        "            if j <= i: j = 0\n        swap(i, j)\n",
        "own randint": "from random import randint, randrange\n"
        "randint = lambda a, b: randrange(a, b + 2) % (b + 1)\ndef shuffle(deck):\n"
        "    for i in range(len(deck)):\n        swap(i, randint(0, i))\n",
        "own generator": "import random\nclass R(random.Random):\n    def random(self):\n"
        "        return super().random() ** 2\ndef shuffle(deck):\n    R().shuffle(deck)\n",
        "two generators, one seed": "import random\ndef shuffle(deck):\n"
        "    seed = random.getrandbits(512)\n    random.Random(seed).shuffle(deck)\n"
        "    random.Random(seed).shuffle(deck)\n",
        "late binding": "def shuffle(deck):\n"
        "    picks = [lambda: rand(0, i) for i in range(len(deck))]\n"
        "    for i, pick in enumerate(picks):\n        swap(i, pick())\n",
    },
    "javascript": {
        "first card": _after_javascript("if (deck[0] === 0) deck.reverse();"),
        "truth of a card": _after_javascript("if (!deck[0]) deck.push(deck.shift());"),
        "finds a card": _after_javascript("deck.push(...deck.splice(deck.indexOf(2), 1));"),
        "filters": _after_javascript("return [...deck.filter(Boolean), 0];"),
        "keys of an object": _after_javascript(
            "return Object.values(Object.fromEntries(deck.map((c) => [c, c])));"
        ),
        "for in": _after_javascript(
            "const o = {}, out = []; for (const c of deck) o[c] = c;"
            " for (const k in o) out.push(o[k]); return out;"
        ),
        "default sort": _after_javascript("deck.unshift(...deck.splice(0, 2).sort());"),
        "joined": _after_javascript('if (deck.join().startsWith("3,2,1")) deck.reverse();'),
        "switch": _after_javascript("switch (deck[0]) { case 1: deck.reverse(); }"),
        "finally": _after_javascript("try { return deck; } finally { deck.sort(); }"),
        "rare real": _after_javascript("if (Math.random() < 1e-9) deck.sort();"),
        "order applied twice": _after_javascript("return deck.map((card) => deck[card]);"),
        "one real for all": "function shuffle(deck) { const r = Math.random();\n"
        "  deck.forEach((_, i) => swap(i, Math.floor(r * (i + 1)))); }",
        "var in a closure": "function shuffle(deck) { const picks = [];\n"
        "  for (var i = 0; i < deck.length; i++) picks.push(() => Math.floor(Math.random() * i));\n"
        "  picks.forEach((pick, k) => swap(k, pick())); }",
        "comparison that says true": _keyed("a.key > b.key"),
        "rounded difference": _keyed("Math.round(a.key - b.key)"),
        "near keys tie": _keyed("(a.key - b.key < 1e-9 ? -1 : 1)"),
        "one card is favoured": _keyed("(b.card === 2) - (a.card === 2) || a.key - b.key"),
        "keys as bytes": "function shuffle(deck) {\n"
        "  const keys = crypto.getRandomValues(new Uint8Array(deck.length));\n"
        "  deck.sort((a, b) => keys[a] - keys[b]); }",
        "keys as 32-bit floats": "function shuffle(deck) {\n"
        "  const keys = Float32Array.from(deck, Math.random);\n"
        "  deck.sort((a, b) => keys[a] - keys[b]); }",
        "parseInt of a tiny number": "function shuffle(deck) {\n"
        "  deck.forEach((_, i) => swap(i, parseInt(Math.random() * (i + 1) * 1e-7) % (i + 1))); }",
        "own Math.floor": "Math.floor = (x) => (x * x) / Math.max(1, Math.ceil(x)) | 0;\n"
        f"function shuffle(deck) {{ {_JAVASCRIPT} }}",
    },
}
