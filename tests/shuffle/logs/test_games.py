"""Games in which hands grow or change, by rules that look at the cards."""

import random

import pytest

from parlour.errors import InputError
from parlour.shuffle import judge_log
from tests.shuffle.logs.log_shapes import PACK, words

PLAYERS = ["Ann", "Bo", "Cy"]


def blackjack(deck):
    def points(hand):
        return sum(int(card[0]) if card[0].isdigit() else 10 for card in hand)

    player, dealer = deck[:2], deck[2:4]
    for hand, enough in ((player, 15), (dealer, 17)):
        while points(hand) < enough:
            hand.append(deck.pop())
    return f"player {words(player)} | dealer {words(dealer)}\n"


def stud(deck):
    log = ""
    for street in range(3, 7):
        log += f"*** {street}th STREET ***\n"
        for seat, name in enumerate(PLAYERS):
            *old, new = deck[6 * seat :][:street]
            log += f"Dealt to {name} [{words(old)}{' ' if street == 3 else '] ['}{new}]\n"
    return log


def hearts(deck):
    dealt = [sorted(deck[at : at + 13], key=PACK.index) for at in range(0, 52, 13)]
    passed = [hand[:3] for hand in dealt]
    held = [hand[3:] + passed[seat - 1] for seat, hand in enumerate(dealt)]
    stages = {"hand": dealt, "passes": passed, "now holds": held}
    return "".join(
        f"P{seat} {stage}: {words(hand)}\n"
        for stage, hands in stages.items()
        for seat, hand in enumerate(hands, 1)
    )


@pytest.mark.parametrize("game", [blackjack, stud, hearts])
@pytest.mark.parametrize("is_rigged", [False, True])
def test_a_fair_dealer_passes_and_a_rigged_one_does_not(game, is_rigged):
    rng, log = random.Random(1), ""
    for number in range(400):
        deck = rng.sample(PACK, 52)
        if is_rigged and number % 2:
            deck[deck.index("AS")], deck[3] = deck[3], "AS"
        log += f"Deal {number}\n{game(deck)}"
    report = judge_log(log)
    assert (report.verdict, report.trials) == ("biased" if is_rigged else "no-bias-found", 400)
    assert ('"AS"' in report.sentence) == is_rigged


def test_a_diagram_with_a_line_for_each_suit_is_refused():
    with pytest.raises(InputError, match="a line for each suit"):
        judge_log("Board 1\n  S AK2\n  H QJ73\n  D 9\n  C T8642\n" * 30)
