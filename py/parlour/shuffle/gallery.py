"""Classic shuffles, fair and flawed, as source that can be read, run and edited."""

from typing import NamedTuple

from parlour.errors import InputError
from parlour.shuffle.limits import MAX_RIFFLES
from parlour.text import quoted, whole_number


class Classic(NamedTuple):
    title: str
    fair: bool
    note: str
    source: str


def _riffles(count: int) -> Classic:
    return Classic(
        f"{count} riffle{'' if count == 1 else 's'}",
        False,
        "The deck is cut and the halves are interleaved, as Gilbert, Shannon and Reeds modelled "
        "it. Runs of the starting order survive, and Bayer and Diaconis found exactly how fast "
        "they fade: seven riffles of 52 cards are still a third of the way from uniform.",
        f"""\
RIFFLES = {count}


def shuffle(deck):
    for _ in range(RIFFLES):
        # A coin for each position says which half its card falls from.
        coins = [rand(0, 1) for _ in deck]
        cut = coins.count(0)
        halves = iter(deck[:cut]), iter(deck[cut:])
        deck[:] = [next(halves[coin]) for coin in coins]
""",
    )


GALLERY = {
    "no-variables": Classic(
        "No variables",
        True,
        "The last card carries the loop counter: multiplied by the deck's length, any integer has "
        "room for a count in its remainder, and division gives it back unharmed. Step i swaps "
        "position i with one of positions 0 to i, so if the cards before it were in uniform order, "
        "they are again with it. The n! equally likely runs thus give each order exactly once.",
        """\
def shuffle(deck):
    # Make room for a counter in the last card: it is deck[-1] % len(deck).
    deck[-1] *= len(deck)
    while deck[-1] % len(deck) < len(deck) - 1:
        swap(deck[-1] % len(deck), rand(0, deck[-1] % len(deck)))
        deck[-1] += 1
    # Restore the last card, and let it take its own turn.
    deck[-1] //= len(deck)
    swap(len(deck) - 1, rand(0, len(deck) - 1))
""",
    ),
    "fisher-yates": Classic(
        "Fisher-Yates",
        True,
        "Each position, from the last, takes one of the cards not yet placed, itself included. "
        "There are exactly n! equally likely runs, one for each order: this is the one to use.",
        """\
def shuffle(deck):
    for i in range(len(deck) - 1, 0, -1):
        j = rand(0, i)
        deck[i], deck[j] = deck[j], deck[i]
""",
    ),
    "from-a-hat": Classic(
        "Drawn from a hat",
        True,
        "Cards are drawn one at a time from those that remain. It is as fair as Fisher-Yates, "
        "but needs a second list and more time.",
        """\
def shuffle(deck):
    hat = list(deck)
    return [hat.pop(rand(0, len(hat) - 1)) for _ in deck]
""",
    ),
    "naive-swap": Classic(
        "Naive swap",
        False,
        "Every position is swapped with any position, not just with those still to be placed. "
        "From three cards up, its nⁿ equally likely runs cannot be shared evenly among n! orders.",
        """\
def shuffle(deck):
    for i in range(len(deck)):
        swap(i, rand(0, len(deck) - 1))
""",
    ),
    "sattolo": Classic(
        "Off by one (Sattolo)",
        False,
        "This is Fisher-Yates with a range that leaves out the position itself. No card can stay "
        "where it began, and only one order in n can come up.",
        """\
def shuffle(deck):
    for i in range(len(deck) - 1, 0, -1):
        swap(i, rand(0, i - 1))
""",
    ),
    "stops-early": Classic(
        "Stops one step early",
        False,
        "This is Fisher-Yates without its last step, which decides between the first two "
        "positions. Half of all orders never come up.",
        """\
def shuffle(deck):
    for i in range(len(deck) - 1, 1, -1):
        swap(i, rand(0, i))
""",
    ),
    "coin-sort": Classic(
        "Sort by coin toss",
        False,
        "A sort is given a coin toss as its comparison, as in sort(() => Math.random() - 0.5). "
        "The pattern depends on the sort, here a merge sort, but halves never add up to 1/n!.",
        """\
def shuffle(deck):
    if len(deck) < 2:
        return deck
    middle = len(deck) // 2
    left, right = shuffle(deck[:middle]), shuffle(deck[middle:])
    merged = []
    while left and right:
        merged.append((left if rand(0, 1) else right).pop(0))
    return merged + left + right
""",
    ),
    "random-swaps": Classic(
        "Random swaps",
        False,
        "Two positions are picked and swapped, once for each card. About one card in seven is "
        "never picked, and stays where it began.",
        """\
def shuffle(deck):
    for _ in deck:
        swap(rand(0, len(deck) - 1), rand(0, len(deck) - 1))
""",
    ),
    "modulo-bias": Classic(
        "Modulo bias",
        False,
        "This is Fisher-Yates, but each partner is a random byte modulo the range. Unless the "
        "range divides 256, the low positions are picked more often than the high ones.",
        """\
def shuffle(deck):
    for i in range(len(deck) - 1, 0, -1):
        swap(i, rand(0, 255) % (i + 1))
""",
    ),
    "small-seed": Classic(
        "Small seed",
        False,
        "A good generator drives Fisher-Yates, but starts each time from one of 65,536 seeds. "
        "The heatmap is snow, yet whole orders repeat, and nearly all can never come up.",
        """\
from hashlib import shake_128


def shuffle(deck):
    seed = rand(0, 65535)
    stream = shake_128(seed.to_bytes(2, "big")).digest(2 * len(deck) + 8)
    number = int.from_bytes(stream, "big")
    for i in range(len(deck) - 1, 0, -1):
        number, j = divmod(number, i + 1)
        swap(i, j)
""",
    ),
    "random-cut": Classic(
        "One cut",
        False,
        "The deck is cut once, so every card is equally likely to end anywhere and the heatmap of "
        "positions is fair. Yet each card keeps its neighbours, and only n orders can come up.",
        """\
def shuffle(deck):
    cut = rand(0, len(deck) - 1)
    return deck[cut:] + deck[:cut]
""",
    ),
    "overhand": Classic(
        "Overhand",
        False,
        "Small packets are slid off the top onto a new pile, ten times over, as most people "
        "shuffle by hand. Cards travel in clumps, and it takes thousands of passes to part them.",
        """\
def shuffle(deck):
    for _ in range(10):
        pile = []
        while deck:
            packet = rand(1, 10)
            pile, deck = deck[:packet] + pile, deck[packet:]
        deck = pile
    return deck
""",
    ),
    "riffle-7": _riffles(7),
}


def is_classic(name: str) -> bool:
    return name in GALLERY or riffles_in(name) is not None


def riffles_in(name: str) -> int | None:
    """The k of `riffle-k`."""
    stem, _, count = name.partition("-")
    if stem != "riffle" or not count.isdecimal():
        return None
    return whole_number(count, "riffles", 1, MAX_RIFFLES)


def classic(name: str) -> Classic:
    if riffles := riffles_in(name):
        return _riffles(riffles)
    if name not in GALLERY:
        raise InputError(f"no shuffle is called {quoted(name)}; choose from {', '.join(GALLERY)}")
    return GALLERY[name]


def source_of(name: str) -> str:
    """The Python source of a built-in shuffle. `riffle-K` is K riffles."""
    if not isinstance(name, str):
        raise TypeError(f"name must be a str, not {type(name).__name__}")
    return classic(name).source
