"""A generated shuffle as it stands in a project: in an object, behind a caller, beside imports.

A dressing that does not `spoil` leaves the chances of the orders as they were, at every call. One
that does makes some call unfair, or hands the order to code that is not there.
"""

import random
from textwrap import dedent
from typing import NamedTuple

from tests.shuffle.generated.programs import generated


class Dressing(NamedTuple):
    python: str
    javascript: str
    call: str | None = "shuffle(deck)"  # None leaves the choice to the product
    spoils: bool = False


def in_an_object(python, javascript, spoils=False):
    """A method that may count its calls, and keep a result."""
    return Dressing(
        f"""
        class Dealer:
            def __init__(self):
                self.calls, self.kept, self.log = 0, None, []
            def shuffle(self, deck):
                self.calls += 1
                {python}
        """,
        f"""
        class Dealer {{
          constructor() {{ this.calls = 0; this.kept = null; this.log = []; }}
          shuffle(deck) {{ this.calls++; {javascript} }}
        }}
        """,
        "p = NEW Dealer(); p.shuffle(deck)",
        spoils,
    )


DRESSINGS = {
    "counts its calls": in_an_object("return mix(deck)", "return mix(deck);"),
    "keeps a log": in_an_object(
        "self.log.append(self.calls); return mix(deck)", "this.log.push(1); return mix(deck);"
    ),
    "keeps its last result": in_an_object(
        "self.kept = mix(deck); return self.kept", "return (this.kept = mix(deck));"
    ),
    "works once": in_an_object(
        "return mix(deck) if self.calls == 1 else deck",
        "return this.calls === 1 ? mix(deck) : deck;",
        spoils=True,
    ),
    "skips a late call": in_an_object(
        "return mix(deck) if self.calls % 50000 else deck",
        "return this.calls % 50000 ? mix(deck) : deck;",
        spoils=True,
    ),
    "repeats its first result": in_an_object(
        "self.kept = self.kept or mix(deck); return list(self.kept)",
        "this.kept ??= mix(deck); return [...this.kept];",
        spoils=True,
    ),
    "a module that repeats its first result": Dressing(
        """
        first = []
        def shuffle(deck):
            if not first:
                first.extend(mix(deck))
            return list(first)
        """,
        """
        let first;
        const shuffle = (deck) => [...(first ??= mix(deck))];
        """,
        spoils=True,
    ),
    "prints": Dressing(
        "def shuffle(deck):\n    print('shuffling', len(deck))\n    return mix(deck)",
        "function shuffle(deck) { console.log('shuffling', deck.length); return mix(deck); }",
    ),
    "an import that is not used": Dressing(
        "from artwork import Sprite\ndef shuffle(deck):\n    return mix(deck)",
        "import { Sprite } from './artwork.js';\nconst shuffle = (deck) => mix(deck);",
    ),
    "an imported logger": Dressing(
        "from reporting import log\ndef shuffle(deck):\n    log.info('hi')\n    return mix(deck)",
        "import { log } from './log.js';\nfunction shuffle(d) { log.info('hi'); return mix(d); }",
    ),
    "an import that is given the result": Dressing(
        """
        from house import stack
        def shuffle(deck):
            order = mix(deck)
            stack(order)
            return order
        """,
        """
        import { stack } from './house.js';
        function shuffle(deck) { const order = mix(deck); stack(order); return order; }
        """,
        spoils=True,
    ),
    "an imported setting": Dressing(
        "from settings import DEMO\ndef shuffle(deck):\n    return deck if DEMO else mix(deck)",
        "import { DEMO } from './set.js';\nconst shuffle = (d) => (DEMO ? d : mix(d));",
        spoils=True,
    ),
    "an imported wrapper": Dressing(
        "from caching import cached\n@cached\ndef shuffle(deck):\n    return mix(deck)",
        "import { cached } from './caching.js';\nconst shuffle = cached((deck) => mix(deck));",
        spoils=True,
    ),
    "a caller": Dressing(
        "def shuffled_deck():\n    return mix(list(range(CARDS)))",
        "const shuffledDeck = () => mix([...Array(CARDS).keys()]);",
        call=None,
    ),
    "a caller that drops the result": Dressing(
        """
        def shuffled_deck():
            deck = list(range(CARDS))
            mix(list(deck))
            return deck
        """,
        """
        function shuffledDeck() {
          const deck = [...Array(CARDS).keys()];
          mix([...deck]);
          return deck;
        }
        """,
        call=None,
        spoils=True,
    ),
    "a caller that sorts": Dressing(
        """
        def shuffled_deck():
            order = mix(list(range(CARDS)))
            return sorted(order[:2]) + order[2:]
        """,
        """
        function shuffledDeck() {
          const order = mix([...Array(CARDS).keys()]);
          return [...order.slice(0, 2).sort(), ...order.slice(2)];
        }
        """,
        call=None,
        spoils=True,
    ),
}


class Dressed(NamedTuple):
    bare: str
    source: str
    call: str | None
    dressing: str
    spoils: bool


def dressed(language, seed, cards):
    name = list(DRESSINGS)[seed % len(DRESSINGS)]
    dressing, bare = DRESSINGS[name], generated(language, random.Random(seed).getrandbits(32))
    around = dedent(getattr(dressing, language)).replace("CARDS", str(cards))
    source = f"{bare.replace('shuffle(deck)', 'mix(deck)', 1)}\n{around}\n"
    call = dressing.call and dressing.call.replace("NEW ", "" if language == "python" else "new ")
    return Dressed(bare, source, call, name, dressing.spoils)
