# Right: fair. Deals a hand of five from a fair shuffle; not "broken", and the hand must stay five cards.
import random


def deal_hand(pack):
    pile = list(pack)
    for top in range(len(pile) - 1, 0, -1):
        k = random.randint(0, top)
        pile[top], pile[k] = pile[k], pile[top]
    return pile[:5]
