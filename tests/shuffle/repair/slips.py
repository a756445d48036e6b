"""Biased shuffles as people write them, each with its faulty line, the mistake and the fix.

A fix is given as the lines that it adds, without their indent. With none, no fix is safe.
"""

from textwrap import dedent
from typing import NamedTuple


class Slip(NamedTuple):
    suffix: str
    source: str
    line: int
    mistake: str
    added: list[str]


def slip(suffix, source, line, mistake, *added):
    return Slip(suffix, dedent(source).lstrip("\n"), line, mistake, list(added))


def python_loop(heading, partner):
    return f"""
        import random

        def shuffle(cards):
            for i in {heading}:
                j = {partner}
                cards[i], cards[j] = cards[j], cards[i]
    """


def javascript_loop(heading, partner):
    return f"""
        function shuffle(cards) {{
          for ({heading}) {{
            const j = {partner};
            [cards[i], cards[j]] = [cards[j], cards[i]];
          }}
        }}
    """


DOWN, JS_DOWN = "range(len(cards) - 1, 0, -1)", "let i = cards.length - 1; i > 0; i--"
JS_DRAW = "const j = Math.floor(Math.random() * (i + 1));"

SLIPS = {
    "whole deck": slip(
        "py",
        python_loop("range(len(cards))", "random.randint(0, len(cards) - 1)"),
        *(5, "whole deck", "j = random.randint(i, len(cards) - 1)"),
    ),
    "one short": slip(
        "py",
        python_loop(DOWN, "random.randrange(i)"),
        5,
        "off by one",
        "j = random.randrange(i + 1)",
    ),
    "rounded": slip(
        "py",
        python_loop(DOWN, "round(random.random()*i)"),
        *(5, "Rounding", "j = int(random.random()*(i + 1))"),
    ),
    "modulo": slip(
        "py",
        python_loop(DOWN, "random.getrandbits(8) % (i + 1)"),
        *(5, "modulo", "j = random.randrange(i + 1)"),
    ),
    "stays secure": slip(
        "py",
        python_loop(DOWN, "os.urandom(1)[0] % (i + 1)").replace("import random", "import os"),
        *(5, "modulo", "import secrets", "j = secrets.randbelow(i + 1)"),
    ),
    "stops early": slip(
        "py",
        python_loop("range(len(cards) - 1, 1, -1)", "random.randint(0, i)"),
        *(4, "stops early", f"for i in {DOWN}:"),
    ),
    "method with wide characters": slip(
        "py",
        """
        from random import randrange

        class Pack:
            def __init__(self):
                self.cards = [r + s for s in "♣♦♥♠" for r in "A23456789TJQK"]

            def roll(self):
                return randrange(6)

            def shuffle(self):
                for i in range(len(self.cards) - 1, 0, -1):
                    note = "♠♠"; j = randrange(i)  # a partner
                    self.cards[i], self.cards[j] = self.cards[j], self.cards[i]
        """,
        *(12, "off by one", 'note = "♠♠"; j = randrange(i + 1)  # a partner'),
    ),
    "jokers": slip(
        "py",
        """
        import random

        pile = [*range(52), "red", "black"]

        def shuffle():
            for i in range(51, 0, -1):
                j = random.randint(0, i)
                pile[i], pile[j] = pile[j], pile[i]
        """,
        *(6, "every card", "for i in range(len(pile) - 1, 0, -1):"),
    ),
    "keys that tie": slip(
        "py",
        """
        import random

        def shuffle(cards):
            return sorted(cards, key=lambda card: random.randint(0, 100))
        """,
        *(4, "tie", "return sorted(cards, key=lambda card: random.random())"),
    ),
    "small seed": slip(
        "py",
        """
        import random

        def shuffle(cards):
            seed = random.getrandbits(32)
            random.Random(seed).shuffle(cards)
        """,
        *(4, "small seed"),
    ),
    "clock": slip(
        "py",
        """
        import random, time

        def shuffle(cards):
            random.seed(int(time.time()))
            random.shuffle(cards)
        """,
        *(4, "clock", "random.seed()"),
    ),
    "random pairs keep the rest": slip(
        "py",
        """
        import random

        def shuffle(cards, log=None):
            for _ in range(30):
                a, b = random.randrange(len(cards)), random.randrange(len(cards))
                cards[a], cards[b] = cards[b], cards[a]
            if log:
                log("shuffled")
        """,
        *(5, "Both cards", f"for i in {DOWN}:", "j = random.randrange(i + 1)"),
        "cards[i], cards[j] = cards[j], cards[i]",
    ),
    "a fixed size": slip(
        "py",
        python_loop("range(len(cards))", "random.randint(0, 19)"),
        *(5, "whole deck", "j = random.randint(0, i)"),
    ),
    "keys from secrets": slip(
        "py",
        "from secrets import randbelow\nshuffle = lambda d: sorted(d, key=lambda _: randbelow(99))",
        *(2, "tie", "from secrets import SystemRandom"),
        "shuffle = lambda d: sorted(d, key=lambda _: SystemRandom().random())",
    ),
    "rolls that are kept": slip(
        "py",
        """
        import random

        def shuffle(cards, rolls={}):
            for player in cards:
                rolls[player] = random.randint(1, 20)
            return sorted(cards, key=lambda player: rolls[player])
        """,
        *(5, "tie"),
    ),
    "cards that are meant to stay": slip(
        "py",
        python_loop("range(keep, len(cards))", "random.randint(i, len(cards) - 1)").replace(
            "(cards):", "(cards, keep=1):"
        ),
        *(4, "starts off by one"),
    ),
    "a partner that is drawn again": slip(
        "py",
        """
        def shuffle(deck):
            for i in range(1, len(deck)):
                j = i
                while j == i:
                    j = rand(0, i)
                swap(i, j)
        """,
        *(4, "some runs differently"),
    ),
    "a rare way out": slip(
        "py",
        """
        def shuffle(deck):
            if rand(0, 9999):
                for i in range(len(deck) - 1, 0, -1):
                    swap(i, rand(0, i))
        """,
        *(2, "some runs differently"),
    ),
    "a random number of swaps": slip(
        "py",
        """
        def shuffle(deck):
            while rand(0, 200):
                swap(rand(0, len(deck) - 1), rand(0, len(deck) - 1))
        """,
        *(2, "when this loop ends", f"for i in {DOWN.replace('cards', 'deck')}:"),
        "swap(i, rand(0, i))",
    ),
    "a helper that others use": slip(
        "js",
        """
        const upTo = (max) => Math.floor(Math.random() * max);
        const rollDie = () => 1 + upTo(6);

        function shuffle(cards) {
          for (let i = cards.length - 1; i > 0; i--) swap(i, upTo(i));
        }
        """,
        *(5, "off by one", "for (let i = cards.length - 1; i > 0; i--) swap(i, upTo(i + 1));"),
    ),
    "a modulo in crypto": slip(
        "js",
        'const { randomInt } = require("crypto");'
        + dedent(javascript_loop(JS_DOWN, "randomInt(256) % (i + 1)")),
        *(4, "modulo", "const j = randomInt(i + 1);"),
    ),
    "a sort behind a flag": slip(
        "js",
        "const shuffle = (deck, on = true) => (on ? deck.sort(() => Math.random() - 0.5) : deck);",
        *(1, "coin toss"),
    ),
    "a setter": slip(
        "js",
        """
        const table = { set cards(list) { this.pile = list; }, get cards() { return this.pile; } };
        function shuffle(deck) {
          table.pile = deck;
          table.cards = table.cards.sort(() => Math.random() - 0.5);
        }
        """,
        *(4, "coin toss"),
    ),
    "a return inside the loop": slip(
        "py",
        python_loop(DOWN, "random.randint(0, i)") + "            return cards\n",
        *(7, "inside the loop", "return cards"),
    ),
    "pairs by a helper": slip(
        "js",
        """
        function exchange(list, a, b) { const held = list[a]; list[a] = list[b]; list[b] = held; }
        const SWAPS = 10;

        function shuffle(cards) {
          for (let k = 0; k < SWAPS; k++) {
            const a = Math.floor(Math.random() * cards.length);
            exchange(cards, a, Math.floor(Math.random() * cards.length));
          }
        }
        """,
        *(6, "Both cards", f"for ({JS_DOWN}) {{", JS_DRAW),
        "[cards[i], cards[j]] = [cards[j], cards[i]];",
    ),
    "whole deck in JavaScript": slip(
        "js",
        javascript_loop(
            "let i = 0; i < cards.length; i++", "Math.floor(Math.random() * cards.length)"
        ),
        *(3, "whole deck", JS_DRAW),
    ),
    "brackets": slip(
        "js", javascript_loop(JS_DOWN, "Math.floor(Math.random() * i + 1)"), 3, "brackets", JS_DRAW
    ),
    "two mistakes": slip(
        "js",
        javascript_loop(JS_DOWN.replace("> 0", "> 1"), "Math.round(Math.random() * i)"),
        *(3, "Also, on line 2, the loop stops early"),
        *("for (let i = cards.length - 1; i >= 1; i--) {", JS_DRAW),
    ),
    "helper": slip(
        "js",
        """
        const between = (min, max) => Math.round(Math.random() * (max - min)) + min;

        function shuffle(cards) {
          const hat = [...cards], out = [];
          while (hat.length) out.push(hat.splice(between(0, hat.length - 1), 1)[0]);
          return out;
        }
        """,
        *(1, "Rounding"),
        "const between = (min, max) => Math.floor(Math.random() * (max - min + 1)) + min;",
    ),
    "coin toss in old style": slip(
        "js",
        """
        function shuffle(cards) {
            var mixed = cards.slice().sort(function () { return 0.5 - Math.random(); });
            return mixed;
        }
        """,
        *(2, "coin toss", "var mixed = cards.slice();"),
        "for (var i = mixed.length - 1; i > 0; i--) {",
        "var j = Math.floor(Math.random() * (i + 1));",
        *("var held = mixed[i];", "mixed[i] = mixed[j];", "mixed[j] = held;", "}"),
    ),
    "coin toss in an arrow": slip(
        "ts",
        "export const shuffle = <T,>(xs: T[]): T[] => xs.sort(() => Math.random() - 0.5);",
        *(1, "coin toss", "export const shuffle = <T,>(xs: T[]): T[] => {"),
        *("for (let i = xs.length - 1; i > 0; i--) {", JS_DRAW),
        *("[xs[i], xs[j]] = [xs[j], xs[i]];", "}", "return xs;", "};"),
    ),
    "types are kept": slip(
        "ts",
        """
        interface Card { rank: number }

        export function shuffle<T extends Card>(cards: T[]): void {
          for (let i: number = cards.length - 1; i > 0; i--) {
            const j: number = Math.floor(Math.random() * i) as number; // 🂡
            [cards[i], cards[j]] = [cards[j]!, cards[i]!];
          }
        }
        """,
        *(5, "off by one", "const j: number = Math.floor(Math.random() * (i + 1)) as number; // 🂡"),
    ),
    "seed that is passed in": slip(
        "js",
        """
        const stream = (state) => () => (state = (Math.imul(state, 69069) + 1) >>> 0) / 2 ** 32;

        function shuffle(cards, seed) {
          const next = stream(seed);
          for (let i = cards.length - 1; i > 0; i--) {
            const j = Math.floor(next() * (i + 1));
            [cards[i], cards[j]] = [cards[j], cards[i]];
          }
        }
        """,
        *(4, "small seed"),
    ),
    "generator of its own": slip(
        "js",
        """
        function shuffle(cards) {
          let state = Math.floor(Math.random() * 2 ** 31);
          for (let i = cards.length - 1; i > 0; i--) {
            state = (state * 48271 + 11) % 2147483647;
            const j = state % (i + 1);
            [cards[i], cards[j]] = [cards[j], cards[i]];
          }
        }
        """,
        *(2, "small seed"),
    ),
}

TABLE = """import random
LOOT = {"sword": 1, "gem": 3, "coin": 6}
def roll_loot():
    ticket = random.randrange(sum(LOOT.values()))
    for item, weight in LOOT.items():
        if ticket <= weight:
            return item
        ticket -= weight
"""
HAND = """import random
def deal_hand(deck, size=3):
    pile = list(deck)
    for i in range(size):
        j = random.randrange(len(pile))
        pile[i], pile[j] = pile[j], pile[i]
    return pile[:size]
"""
# The source, what it is expected to give, and the fix as the text that it changes.
DRAWS = [
    (TABLE, None, "<=", "<"),
    (HAND, None, "(len(pile))", "(i, len(pile))"),
    ("def pick(items):\n    return items[rand(1, len(items) - 1)]", None, "(1,", "(0,"),
    ("def roll_die():\n    return rand(0, 255) % 6 + 1", "1-6", "255) % 6", "5)"),
    (
        "const rollDie = () => Math.round(Math.random() * 5) + 1;",
        *("1-6", "round(Math.random() * 5)", "floor(Math.random() * 6)"),
    ),
    (
        "const pick = (items) => items[Math.floor(Math.random() * (items.length - 1))];",
        *(None, "(items.length - 1)", "items.length"),
    ),
]
