"""Poker as it is played, and the forms in which it is written down.

Players come and go, the button moves, and good hands see more flops and showdowns.
"""

import json
from typing import NamedTuple

from tests.shuffle.logs.log_shapes import PACK, SPELT, words

NAMES = ["Gamma", "Ann", "bo_77", "Cy", "Dee", "Eve99", "Flo", "Winston", "Hal", "Ivy", "Jo", "Kit"]
SPELLINGS = {
    "short": [rank + suit.lower() for rank, suit in PACK],
    "capitals": PACK,
    "signs": [r.replace("T", "10") + "♠♥♦♣"["SHDC".index(s)] for r, s in PACK],
    "words": SPELT,
    "numbers": list(range(52)),
}
ACE = PACK.index("AS")
# Each gives the place in the deck that is rigged, if this deal has it.
PLANTS = {
    "a player": lambda seats: 2 * seats.index("Gamma") if "Gamma" in seats else None,
    "a rare player": lambda seats: 2 * seats.index("Kit") + 1 if "Kit" in seats else None,
    "the first seat": lambda seats: 0,
    "the sixth seat": lambda seats: 11 if len(seats) > 5 else None,
    "the flop": lambda seats: 2 * len(seats) + 1,
    "the river": lambda seats: 2 * len(seats) + 4,
}


class Game(NamedTuple):
    number: int
    holes: dict
    board: list
    shown: list  # the players at the showdown


def play(rng, count, cards, plant=None, share=1.0):
    seats = NAMES[:6]
    for number in range(count):
        seats = seats[1:] + seats[:1]
        if rng.random() < 0.1 and len(seats) > 3:
            seats.remove("Kit" if "Kit" in seats else rng.choice(seats))
        elif rng.random() < 0.15 and len(seats) < 7:
            waiting = [name for name in NAMES if name not in seats]
            seats.append(
                rng.choice(
                    [*waiting, *["Gamma", "Kit"] * 2 * ("Gamma" in waiting and "Kit" in waiting)]
                )
            )
        deck = rng.sample(range(52), 52)
        place = plant(seats) if plant else None
        if place is not None and rng.random() < share:
            deck[deck.index(ACE)], deck[place] = deck[place], ACE
        holes = {name: deck[2 * at : 2 * at + 2] for at, name in enumerate(seats)}
        staying = [name for name, hole in holes.items() if min(card % 13 for card in hole) < 2]
        size = rng.choice([3, 4, 5, 5]) if len(staying) > 1 else 0
        board = [cards[card] for card in deck[2 * len(seats) :][:size]]
        holes = {name: [cards[card] for card in hole] for name, hole in holes.items()}
        yield Game(5000 + number, holes, board, staying * (size == 5))


def listed(cards):
    return words(cards, ", " if cards[0] in SPELT else " ")


def site(game, seen=None):
    number, holes, board, shown = game
    lines = [f"Room Hand #{number}: Hold'em No Limit ($1/$2) - 2025/03/01 12:{number % 60:02}:07"]
    lines += [f"Seat {n}: {name} (${number * n % 900} in chips)" for n, name in enumerate(holes, 1)]
    lines += ["*** HOLE CARDS ***"]
    lines += [f"Dealt to {name} [{listed(holes[name])}]" for name in seen or holes]
    lines += [f"{name}: {'calls $2' if name in shown else 'folds'}" for name in holes]
    lines += [f"*** FLOP *** [{listed(board[:3])}]"] if board else []
    for street, size in (("TURN", 4), ("RIVER", 5)):
        if len(board) >= size:
            lines += [f"*** {street} *** [{listed(board[: size - 1])}] [{board[size - 1]}]"]
    lines += [f"{name}: shows [{listed(holes[name])}] (high card)" for name in shown]
    lines += ["*** SUMMARY ***", *([f"Board [{listed(board)}]"] if board else [])]
    lines += [f"Seat 1: {name} showed [{listed(holes[name])}] and won" for name in shown[:1]]
    return "\n".join(lines) + "\n\n"


def one_player(game):
    return site(game, list(game.holes)[game.number % 2 :][:1])


def plain(game):
    number, holes, board, shown = game
    lines = [f"Game {number}", *(f"{name}: {listed(hole)}" for name, hole in holes.items())]
    streets = {"Flop": board[:3], "Turn": board[3:4], "River": board[4:]}
    lines += [f"{street}: {listed(cards)}" for street, cards in streets.items() if cards]
    return "\n".join(lines + [f"Winner: {name} {listed(holes[name])}" for name in shown[:1]]) + "\n"


def name_after(game):
    lines = [f"-- round {game.number}"]
    lines += [f"INFO dealt [{listed(hole)}] to {name}" for name, hole in game.holes.items()]
    lines += [f"INFO board [{listed(game.board[:size])}]" for size in range(3, len(game.board) + 1)]
    return "\n".join(lines) + "\n"


def as_json(game, indent=None):
    players = [
        {
            "name": name,
            "stack": game.number * len(name) % 700,
            "cards": hole,
            "in": name in game.shown,
        }
        for name, hole in game.holes.items()
    ]
    record = {"id": game.number, "players": players, "board": game.board}
    return json.dumps(record, indent=indent, ensure_ascii=False) + "\n"


def row_a_seat(game):
    rows = [*game.holes.items(), *[("table", game.board)] * bool(game.board)]
    head = "hand,player,cards\n" * (game.number == 5000)
    return head + "".join(f'{game.number},{name},"{listed(cards)}"\n' for name, cards in rows)


def number_last(game):
    head = "cards,player,hand\n" * (game.number == 5000)
    return head + "".join(
        f'"{listed(hole)}",{name},{game.number}\n' for name, hole in game.holes.items()
    )


def row_a_deal(game):
    head = [f"name{n},p{n}_card1,p{n}_card2" for n in range(1, 8)]
    head = f"hand,{words(head, ',')},flop1,flop2,flop3,turn,river\n" * (game.number == 5000)
    seats = [cell for name, hole in game.holes.items() for cell in (name, *hole)]
    cells = [game.number, *(seats + [""] * 21)[:21], *(game.board + [""] * 5)[:5]]
    return head + words(cells, ",") + "\n"


def by_name(game):
    turn, river = [*game.board[3:], None, None][:2]
    record = {"hole": game.holes, "flop": game.board[:3], "turn": turn, "river": river}
    return json.dumps(record, ensure_ascii=False) + "\n"


def card_by_card(game):
    dealt = (f"dealt {hole[at]} to {name}" for at in (0, 1) for name, hole in game.holes.items())
    return words(
        [f"New hand #{game.number}", *dealt, *map("board: {}".format, game.board), ""], "\n"
    )


def board_in_every_row(game):
    head = "hand,player,card1,card2,flop1,flop2,flop3,turn,river\n" * (game.number == 5000)
    board = (game.board + [""] * 5)[:5]
    rows = (words([game.number, name, *hole, *board], ",") for name, hole in game.holes.items())
    return head + "\n".join(rows) + "\n"


def in_sentences(game):
    lines = [f"Round {game.number}"]
    lines += [f"{name}.K has {hole[0]} and {hole[1]}" for name, hole in game.holes.items()]
    lines += [f"The table shows {listed(game.board)}"] if game.board else []
    return "\n".join(lines) + "\n"


FORMS = {
    "json by name": by_name,
    "a card a line": card_by_card,
    "a poker site's": site,
    "plain": plain,
    "the name after the cards": name_after,
    "json": as_json,
    "indented json": lambda game: as_json(game, 1),
    "a row a seat": row_a_seat,
    "a row a deal": row_a_deal,
    "the board in every row": board_in_every_row,
    "sentences": in_sentences,
}


def spelling_for(write, rng):
    """A lone number is told from other numbers only by a label of its own."""
    kinds = [
        kind for kind in SPELLINGS if kind != "numbers" or write not in (card_by_card, in_sentences)
    ]
    return SPELLINGS[rng.choice(kinds)]
