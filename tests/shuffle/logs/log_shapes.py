"""Logs as card games write them, and three dealers: a fair one and two faulty ones."""

import json
import random
from collections import Counter
from itertools import combinations_with_replacement
from typing import NamedTuple

RANKS = "AKQJT98765432"
PACK = [rank + suit for suit in "SHDC" for rank in RANKS]
NUMBERS = list(range(52))
FROM_ONE = list(range(1, 53))
SPELT = [
    f"{rank} of {suit}"
    for suit in ("Spades", "Hearts", "Diamonds", "Clubs")
    for rank in ("Ace", "King", "Queen", "Jack", *range(10, 1, -1))
]
SUITS = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}
FACES = ["0", *2 * [*"123456789", "skip", "rev", "+2"]]
UNO = [colour + face for colour in "RGBY" for face in FACES] + 4 * ["wild", "wild+4"]
SPELT_UNO = [f"{c} {face}" for c in ("Red", "Green", "Blue", "Yellow") for face in FACES]
SPELT_UNO += 4 * ["Wild", "Wild Draw Four"]
SEATS = ("North", "East", "South", "West")
BRIDGE = [13] * 4


def fair(deck, rng):
    return rng.sample(deck, len(deck))


def naive(deck, rng):
    deck = list(deck)
    for i in range(len(deck)):
        j = rng.randrange(len(deck))
        deck[i], deck[j] = deck[j], deck[i]
    return deck


def stuck(deck, rng):
    return deck[:1] + fair(deck[1:], rng)


class Shape(NamedTuple):
    deck: list
    write: object  # (the deal's number, its order) -> text
    places: list | None = None  # the sizes of what is seen: 1 for a position, more for a hand
    head: str = ""
    whole: object = None  # all the orders -> text, in place of `write`

    def log(self, orders):
        if self.whole:
            return self.whole(orders)
        return self.head + "".join(f"{self.write(t, d)}\n" for t, d in enumerate(orders))

    def orders(self, dealer, count, seed=1):
        rng = random.Random(seed)
        return [dealer(self.deck, rng) for _ in range(count)]

    def columns(self, orders):
        """For each place, how often its cards came, from the rarest to the commonest."""
        found, start = [], 0
        for size in self.places or [1] * len(self.deck):
            seen = Counter(card for order in orders for card in order[start : start + size])
            found.append(sorted(seen.values()))
            start += size
        return found


def words(cards, mark=" "):
    return mark.join(map(str, cards))


def hands(d, sizes=BRIDGE):
    return [d[sum(sizes[:h]) : sum(sizes[: h + 1])] for h in range(len(sizes))]


def tidy(d, sizes=BRIDGE, key=None):
    key = key or (PACK.index if d[0] in PACK else None)
    return [sorted(hand, key=key) for hand in hands(d, sizes)]


def seated(held, form="{}: {}", mark=" ", write=words):
    return mark.join(
        form.format(seat, write(hand)) for seat, hand in zip(SEATS, held, strict=False)
    )


def header(*before, stem="c", count=52, first=0):
    return words([*before, *(f"{stem}{i + first}" for i in range(count))], ",") + "\n"


def dotted(d, first=0):
    held = (".".join("".join(r for r in RANKS if r + s in h) for s in "SHDC") for h in hands(d))
    return f"{'NESW'[first]}:{words((2 * list(held))[first : first + 4])}"


def by_suit(hand, signs="♠♥♦♣", mark=" "):
    ranks = ("".join(r for r in RANKS if r + s in hand) for s in "SHDC")
    return words(map("".join, zip(signs, ranks, strict=True)), mark)


def pbn(t, d, room=""):
    return f'[Event "Club"]\n[Board "{t % 32 + 1}"]\n{room}[Deal "{dotted(d, t % 4)}"]\n'


def card_rows(form, count=None):
    return lambda t, d: "\n".join(
        form.format(t=t, p=p, c=c, seat="NESW"[p // 13 % 4], r=str(c)[0], s=str(c)[-1])
        for p, c in enumerate(d[:count])
    )


def columns(orders, labelled=False):
    rows = [[*[p] * labelled, *row] for p, row in enumerate(zip(*orders, strict=True))]
    top = header("position", stem="deal", count=len(orders)) * labelled
    return top + "".join(words(row, ",") + "\n" for row in rows)


def noisy(t, line):
    noise = [f"WARN player {t % 6} timed out after 30 s", "-" * 20, f"INFO table 3 seats {[1, 2]}"]
    return line + f"\n{noise[t // 5 % 3]}" * (t % 5 == 2)


def poker(t, d):
    lines = [f"Hand #{t}", f"Player 1: {words(d[:2])}", f"Player 2: {words(d[2:4])}"]
    lines += [f"Flop: {words(d[4:7])}", f"Turn: {d[7]}", f"River: {d[8]}", f"Pot: {t * 7 % 300}"]
    return "\n".join([*lines, f"Winner: {words(d[2 * (t % 2) :][:2])}", ""])


def as_json(make, **options):
    return lambda t, d: json.dumps(make(t, d), **options)


def stamp(t):
    return f"2025-03-01 12:{t // 6000:02}:{t // 100 % 60:02}"


NINE, FIVE = [1] * 9, [1] * 5
SHAPES = {
    # One whole order, among other things.
    "json field": Shape(NUMBERS, as_json(lambda t, d: {"deck": d, "seed": t})),
    "json beside a zero": Shape(FROM_ONE, as_json(lambda t, d: {"table": 0, "deck": d})),
    "json beside other lists": Shape(
        NUMBERS, as_json(lambda t, d: {"seats": [1, 2, 3], "deck": d, "hand": d[:5], "ms": [t]})
    ),
    "json nested": Shape(
        NUMBERS, as_json(lambda t, d: {"before": {"cards": NUMBERS}, "after": {"cards": d}})
    ),
    "json string": Shape(PACK, as_json(lambda t, d: {"id": f"g{t}", "deck": words(d)})),
    "json pairs": Shape(PACK, as_json(lambda t, d: list(map(list, d)))),
    "json objects": Shape(PACK, as_json(lambda t, d: [{"rank": r, "suit": s} for r, s in d])),
    "prefixed list": Shape(NUMBERS, lambda t, d: f"Shuffled: {d}"),
    "prefixed commas": Shape(NUMBERS, lambda t, d: f"Shuffled: {words(d, ', ')}"),
    "worded commas": Shape(NUMBERS, lambda t, d: f"INFO shuffled {words(d, ',')}"),
    "go slice": Shape(NUMBERS, lambda t, d: f"{stamp(t)} deal.go:41: [{words(d)}]"),
    "c array": Shape(NUMBERS, lambda t, d: f"deck = {{{words(d, ', ')}}};"),
    "thread tag": Shape(NUMBERS, lambda t, d: f"[{t % 4}] {d}"),
    "slow clock": Shape(FROM_ONE, lambda t, d: f"{stamp(t)} {words(d)}"),
    "fields": Shape(FROM_ONE, lambda t, d: f"seat=0 was={words(FROM_ONE)} now={words(d)} ms=3"),
    "noisy lists": Shape(NUMBERS, lambda t, d: noisy(t, f"INFO shuffled {d}")),
    "noisy lines": Shape(NUMBERS, lambda t, d: noisy(t, words(d))),
    "noisy names": Shape(PACK, lambda t, d: noisy(t, f"{stamp(t)} INFO dealt {words(d)}")),
    "long start-up": Shape(
        PACK,
        lambda t, d: words(d),
        head="".join(f"loading module {i} of 400\n" for i in range(400)),
    ),
    "rules": Shape(PACK, lambda t, d: f"=== Game {t} ===\n{words(d)}\n{'-' * 40}"),
    "wrapped": Shape(NUMBERS, lambda t, d: "\n".join(map(words, hands(d, [20, 20, 12]))) + "\n"),
    "spelt out": Shape(SPELT, lambda t, d: f"Deck {t}: {words(d, ', ')}"),
    "spelt with spaces": Shape(SPELT, lambda t, d: words(d)),
    "names of two words": Shape([f"Big{n} otter{n}" for n in range(9)], lambda t, d: words(d, ",")),
    "names with signs": Shape(["rook", "king", "<img/src=x>"], lambda t, d: words(d)),
    "names with colons": Shape([f"{s}:{r}" for r, s in PACK], lambda t, d: words(d)),
    "objects with a flag": Shape(
        PACK, as_json(lambda t, d: [{"suit": SUITS[s], "rank": r, "faceUp": False} for r, s in d])
    ),
    "pairs of numbers": Shape(
        list(combinations_with_replacement(range(7), 2)), as_json(lambda t, d: d)
    ),
    "suit and rank as numbers": Shape(
        [f"{s},{r}" for s in range(1, 5) for r in range(1, 14)],
        lambda t, d: words([*d[:5], t % 2], ","),
        FIVE,
    ),
    "headings that look like cards": Shape(
        PACK, lambda t, d: words([t, *d], ","), head=f"deal,c{words(range(52), ',c')}\n"
    ),
    "headings that are cards": Shape(
        [suit + rank for rank, suit in PACK],
        lambda t, d: words(d[:5], ","),
        FIVE,
        "C1,C2,C3,C4,C5\n",
    ),
    "suits as JSON escapes": Shape(
        [rank + "♠♥♦♣"["SHDC".index(suit)] for rank, suit in PACK],
        lambda t, d: f"Deal {t}: {json.dumps(d[:5])}",
        FIVE,
    ),
    "after a process and its thread": Shape(
        list("ABCDEFGH"), lambda t, d: f"12:00:00.{t:03}  1234  1250 D Deck: {words(d, ',')}"
    ),
    "packed pictures": Shape(list(map(chr, range(0x1F0A1, 0x1F0AF))), lambda t, d: words(d, "")),
    "rank and suit apart": Shape(PACK, lambda t, d: words(words(d, ""), ",")),
    "cards among moves": Shape(PACK, lambda t, d: f"play[deal {words(d, '.')} 1 pass 2 pass]"),
    # Tables.
    "table column": Shape(NUMBERS, lambda t, d: words([t % 3 + 1, *d], ","), head=header("table")),
    "table and seat": Shape(
        NUMBERS, lambda t, d: words([t % 3, t % 4, *d], ","), head=header("table", "seat")
    ),
    "table without header": Shape(NUMBERS, lambda t, d: words([t % 3 + 1, t % 4, *d], ",")),
    "constant zero column": Shape(
        FROM_ONE, lambda t, d: words([0, *d], ","), head=header("variant", stem="Card ", first=1)
    ),
    "any-number column": Shape(
        NUMBERS, lambda t, d: words([t * 31 % 52, *d], ","), head=header("luck", stem="")
    ),
    "before and after cells": Shape(
        NUMBERS, lambda t, d: f"{t},{words(NUMBERS)},{words(d)}", head="id,before,after\n"
    ),
    "quoted list cells": Shape(
        NUMBERS, lambda t, d: f'{t},"{NUMBERS}","{d}",ok', head="id,before,after,status\n"
    ),
    "card rows": Shape(NUMBERS, card_rows("{t},{p},{c}"), head="deal,position,card\n"),
    "card rows under a title": Shape(
        PACK,
        card_rows("{t},{p},{c}"),
        head="Club night,,\n,,\ndeal,position,card\nno,from 0,name\n",
    ),
    "card rows without header": Shape(NUMBERS, card_rows("{t},{p},{c}")),
    "card rows in German": Shape(PACK, card_rows("{t};{c};{p}"), head="Spiel;Karte;Platz\n"),
    "card rows without position": Shape(PACK, card_rows("g{t}\t{c}"), head="game_id\tcard\n"),
    "card rows of rank and suit": Shape(
        PACK, card_rows("{t},{p},{r},{s}"), head="deal,pos,rank,suit\n"
    ),
    "card rows in json": Shape(NUMBERS, card_rows('{{"deal": {t}, "position": {p}, "card": {c}}}')),
    "card rows in words": Shape(PACK, card_rows("game {t}: dealt {c} to {seat}")),
    "card rows of five": Shape(PACK, card_rows("{t},{p},{c}", 5), FIVE, "deal,position,card\n"),
    "card rows by position": Shape(
        NUMBERS,
        None,
        whole=lambda orders: (
            "deal,position,card\n"
            + "".join(f"{t},{p},{d[p]}\n" for p in range(52) for t, d in enumerate(orders))
        ),
    ),
    "card rows by card": Shape(
        PACK,
        lambda t, d: "\n".join(f"{t},{c},{d.index(c)}" for c in PACK),
        head="deal,card,position\n",
    ),
    "a card a line": Shape(PACK, lambda t, d: words(d, "\n") + "\n"),
    "a name a line": Shape(SPELT, lambda t, d: f"== Deal {t} ==\n" + words(d, "\n")),
    "a bullet a card": Shape(PACK, lambda t, d: words(["pile:", *d], "\n  - ")),
    "an uno card a line": Shape(SPELT_UNO, lambda t, d: words(d, "\n") + "\n"),
    "columns": Shape(NUMBERS, None, whole=columns),
    "labelled columns": Shape(PACK, None, whole=lambda orders: columns(orders, labelled=True)),
    "numbered columns": Shape(NUMBERS, None, whole=lambda orders: columns(orders, labelled=True)),
    # Hands.
    "labelled hands": Shape(PACK, lambda t, d: f"Deal {t}: {seated(hands(d), '{0[0]}: {1}')}"),
    "numbered hands": Shape(
        NUMBERS, lambda t, d: words(f"Player {n}: {words(h)}" for n, h in enumerate(hands(d), 1))
    ),
    "hands without colons": Shape(PACK, lambda t, d: seated(hands(d), "{0[0]} {1}")),
    "hands on lines": Shape(PACK, lambda t, d: f"Board {t}\n{seated(hands(d), mark=chr(10))}\n"),
    "hands in json": Shape(NUMBERS, as_json(lambda t, d: dict(zip(SEATS, hands(d), strict=True)))),
    "hands of players": Shape(
        PACK,
        as_json(lambda t, d: [{"name": "x", "hand": hand} for hand in tidy(d)], indent=1),
        BRIDGE,
    ),
    "hands in cells": Shape(
        PACK, lambda t, d: words([t, *map(words, tidy(d))], ","), BRIDGE, "board,N,E,S,W\n"
    ),
    "a row a hand": Shape(
        NUMBERS,
        lambda t, d: "\n".join(words([t, s, *hand], ",") for s, hand in enumerate(tidy(d))),
        BRIDGE,
        header("deal", "seat", count=13),
    ),
    "sorted hands": Shape(PACK, lambda t, d: words(map(words, tidy(d)), " | "), BRIDGE),
    "sorted numbers": Shape(NUMBERS, lambda t, d: words(map(words, tidy(d)), " / "), BRIDGE),
    "sorted lists": Shape(NUMBERS, as_json(lambda t, d: {"hands": tidy(d)}), BRIDGE),
    "sorted and unmarked": Shape(PACK, lambda t, d: words(map(words, tidy(d))), BRIDGE),
    "sorted by rank alone": Shape(
        PACK, lambda t, d: seated(tidy(d, key=lambda card: RANKS.index(card[0]))), BRIDGE
    ),
    "sorted by suit alone": Shape(
        PACK, lambda t, d: seated(tidy(d, key=lambda card: card[1]), mark="\n"), BRIDGE
    ),
    "sorted and spelt": Shape(
        SPELT, lambda t, d: words((words(h, ", ") for h in tidy(d)), " | "), BRIDGE
    ),
    "skat": Shape(
        [card for card in PACK if card[0] in "AKQJT987"],
        lambda t, d: words(map(words, tidy(d, [10, 10, 10, 2])), "; "),
        [10, 10, 10, 2],
    ),
    "sorted hands and a stock": Shape(
        PACK,
        as_json(lambda t, d: {"hands": tidy(d, [7, 7]), "stock": d[14:]}),
        [7, 7, *[1] * 38],
    ),
    "pbn": Shape(PACK, pbn, BRIDGE, "% PBN 2.1\n"),
    "pbn in two rooms": Shape(
        PACK, lambda t, d: "\n".join(pbn(t, d, f'[Room "{r}"]\n') for r in "OC"), BRIDGE
    ),
    "bare pbn": Shape(PACK, lambda t, d: dotted(d), BRIDGE),
    "pbn with remarks": Shape(
        PACK, lambda t, d: f"{pbn(t, d)}{{Compare\n{dotted(PACK)}\n}}\n", BRIDGE
    ),
    "hands by suit": Shape(PACK, lambda t, d: seated(hands(d), mark="\n", write=by_suit), BRIDGE),
    "hands by suit in a record": Shape(
        PACK,
        lambda t, d: f"no|{t}|md|3{words((by_suit(h, 'SHDC', '') for h in hands(d)), ',')}|sv|o|",
        BRIDGE,
    ),
    "dotted hands with seats": Shape(
        PACK, lambda t, d: seated(dotted(d)[2:].split(), "{0[0]} {1}", write=str), BRIDGE
    ),
    # Duplicates.
    "packed tiles": Shape(
        4 * [f"{n}{s}" for s in "mps" for n in range(1, 10)], lambda t, d: words(d, "")
    ),
    "uno": Shape(UNO, lambda t, d: words(d)),
    "uno spelt out": Shape(SPELT_UNO, lambda t, d: words(d, ", ")),
    "uno in a log": Shape(UNO, lambda t, d: noisy(t, f"INFO dealt {words(d)}")),
    "uno in hands": Shape(UNO, as_json(lambda t, d: {"hands": hands(d, [7, 7]), "pile": d[14:]})),
    "two jokers": Shape(["Joker", "Joker", *PACK], lambda t, d: words(d, ",")),
    "shoe": Shape(2 * NUMBERS, lambda t, d: words([t, *d], ",")),
    "ranks alone": Shape(4 * list(RANKS), lambda t, d: words(d, "")),
    "pinochle": Shape(
        2 * [card for card in PACK if card[0] in "AKQJT9"],
        lambda t, d: seated(tidy(d, [12] * 4), mark="\n"),
        [12] * 4,
    ),
    # Partial deals.
    "top nine": Shape(PACK, lambda t, d: words(d[:9]), NINE),
    "top nine numbers": Shape(NUMBERS, lambda t, d: words([t, *d[:9]], ","), NINE),
    "top forty": Shape(NUMBERS, lambda t, d: words([t, *d[:40]]), [1] * 40),
    "top five in json": Shape(NUMBERS, as_json(lambda t, d: {"n": t, "hand": d[:5]}), FIVE),
    "top five spelt": Shape(SPELT, lambda t, d: words(d[:5], ", "), FIVE),
    "top five at tables": Shape(NUMBERS, lambda t, d: words([t % 3, *d[:5]], ","), FIVE),
    "top five in noise": Shape(PACK, lambda t, d: noisy(t, f"INFO dealt {words(d[:5])}"), FIVE),
    "hole cards": Shape(PACK, lambda t, d: f"Dealt to Hero [{words(d[:2])}]", [1, 1]),
    "packed hand": Shape(PACK, lambda t, d: words(d[:5], ""), FIVE),
    "one sorted hand": Shape(PACK, lambda t, d: words(tidy(d, [13])[0]), [13]),
    "lottery": Shape(list(range(1, 50)), lambda t, d: words(sorted(d[:6]), ","), [6]),
    "attributes": Shape(NUMBERS, lambda t, d: f'<deal no="{t}" top="{words(d[:9], ",")}"/>', NINE),
    "poker table": Shape(PACK, poker, NINE),
    "poker columns": Shape(
        PACK,
        lambda t, d: words([t, *d[:9], t % 2], ","),
        NINE,
        "hand,p1c1,p1c2,p2c1,p2c2,flop1,flop2,flop3,turn,river,winner\n",
    ),
    "poker in json": Shape(
        NUMBERS, as_json(lambda t, d: {"hole": hands(d, [2, 2]), "board": d[4:9], "pot": t}), NINE
    ),
}
