"""What each test saw, as a clause with the observed figures."""

from math import expm1, factorial, log1p
from typing import NamedTuple

from parlour.shuffle.sampling.counts import Counts
from parlour.shuffle.sampling.wording import Words, about, apart, how_often
from parlour.text import counted

_AVERAGES = {
    "fixed-points": "on average {} cards end where they began",
    "rising": "on average the deck holds {} rising sequences of its starting order",
    "descents": "on average {} cards are followed by a lower one",
    "inversions": "on average {} pairs of cards are out of their starting order",
    "cycles": "on average the cards move in {} cycles",
    "same-place": "on average {} cards end where they did in the shuffle before",
}


class Cell(NamedTuple):
    row: int
    column: int
    times: int
    trials: int
    chance: float
    tail: float

    def told(self, subject: str, event: str) -> str:
        return how_often(subject, event, self.times, self.trials, self.chance)


def ends_at(cell: Cell, words: Words) -> str:
    return cell.told(words.card(cell.row), f"ends {words.place(cell.column)}")


def follows(cell: Cell, words: Words) -> str:
    return cell.told(words.card(cell.column), f"comes right after {words.card(cell.row)}")


def comes_before(cell: Cell, words: Words) -> str:
    return cell.told(words.card(cell.row), f"comes before {words.card(cell.column)}")


def moves(cell: Cell, words: Words) -> str:
    subject = f"the card that ended {words.place(cell.row)} in one shuffle"
    return cell.told(subject, f"ends {words.place(cell.column)} in the next")


def parity(counts: Counts) -> str:
    even = counts.trials - counts.odd
    event = f"takes an {'odd' if counts.odd > even else 'even'} number of swaps"
    return how_often("the order", event, max(counts.odd, even), counts.trials, 0.5)


def average(key: str, seen: float, fair: float) -> str:
    seen_text, fair_text = apart(seen, fair)
    return f"{_AVERAGES[key].format(seen_text)}, where {fair_text} would be fair"


def drift(counts: Counts, words: Words) -> str:
    middle = (counts.cards + 1) / 2
    means = [counts.cards - sum(row) / counts.trials for row in counts.before]
    card = max(range(counts.cards), key=lambda card: abs(means[card] - middle))
    seen, fair = apart(means[card], middle)
    return f"on average {words.card(card)} ends in position {seen}, where {fair} would be fair"


def repeats(counts: Counts) -> str:
    different, shuffles = sum(counts.frequencies.values()), counted(counts.trials, "shuffle")
    if different == counts.trials:
        return f"no order came up twice in {shuffles}"
    if different == 1:
        return f"all {shuffles} gave the same order"
    fair = _expected_different(counts.cards, counts.trials)
    if counts.trials - fair < 0.01:
        most = max(counts.frequencies)
        seen = f"one of them {'twice' if most == 2 else f'{most:,} times'}"
        return f"{shuffles} gave only {different:,} different orders, {seen}; none should repeat"
    return f"{shuffles} gave {different:,} different orders, where {about(fair)} would be fair"


def _expected_different(cards: int, trials: int) -> float:
    orders = factorial(min(cards, 30))  # from here on the answer is `trials`, and floats overflow
    return -orders * expm1(trials * log1p(-1 / orders))


def spread_of_orders(counts: Counts) -> str:
    orders = factorial(counts.cards)
    fewest = min(counts.frequencies) if sum(counts.frequencies.values()) == orders else 0
    return (
        f"the {orders:,} orders came up from {fewest:,} to {max(counts.frequencies):,} times each, "
        f"where {about(counts.trials / orders)} would be fair"
    )
