"""What each test saw, as a clause with the observed figures.

A figure is given only where it was seen. One that depends on what was filled in is left out.
"""

from math import expm1, log1p
from typing import NamedTuple

from parlour.shuffle.sampling.counts import Counts
from parlour.shuffle.sampling.deals import Deal
from parlour.shuffle.sampling.orders import shown
from parlour.shuffle.sampling.tails import binomial_interval
from parlour.shuffle.sampling.wording import about, apart, between, card_words, place_words
from parlour.text import counted

CONFIDENCE = 0.95

_AVERAGES = {
    "fixed-points": "on average {} cards end where they began",
    "rising": "on average the deck holds {} rising sequences of its starting order",
    "descents": "on average {} cards are followed by a lower one",
    "inversions": "on average {} pairs of cards are out of their starting order",
    "cycles": "on average the cards move in {} cycles",
    "same-place": "on average {} cards end where they did in the shuffle before",
}
_WITHOUT_FIGURES = {
    "fixed-points": "cards end where they began too {}",
    "rising": "cards that began side by side change their order too {}",
    "descents": "a card is followed by a lower one too {}",
    "inversions": "pairs of cards are out of their starting order too {}",
    "same-place": "cards end where they did in the deal before too {}",
}
SOME_PAIRS = "some pairs of cards tend to come in one order"
SOME_MOVES = "where a card ends depends on where it ended in the deal before"


class Cell(NamedTuple):
    """The most extreme of `among` counts."""

    row: int
    column: int
    times: int
    trials: int
    chance: float
    tail: float
    among: int
    draws: int = 1  # how many times it can happen in one trial

    def told(self, subject: str, event: str, trial: str = "shuffle") -> str:
        """The most extreme of many counts overstates its cause, so its ratio is an interval that
        holds for all of them at once.
        """
        most = self.trials * self.draws
        seen = f"{counted(self.times, 'time')} in {counted(self.trials, trial)}"
        seen += f", where {about(most * self.chance)} would be fair"
        if self.times in (0, most):
            return f"{subject} {'always' if self.times else 'never'} {event} ({seen})"
        bounds = binomial_interval(self.times, most, (1 - CONFIDENCE) / 2 / self.among)
        low, high = (bound / self.chance for bound in bounds)
        ratio = f"{between(low, high)} times as often as it should"
        if low < 1 < high:
            return f"{subject} {event} {seen} ({ratio})"
        return f"{subject} {event} {'only ' * (high < 1)}{ratio} ({seen})"


def ends_at(cell: Cell, deal: Deal) -> str:
    return cell.told(card_words(deal, cell.row), f"ends {place_words(deal, cell.column)}")


def follows(cell: Cell, deal: Deal) -> str:
    if deal.is_plain:
        first, second = card_words(deal, cell.row), card_words(deal, cell.column)
        return cell.told(second, f"comes right after {first}")
    first, second = (f"card {shown(deal.names[card])}" for card in (cell.row, cell.column))
    event = "comes with" if deal.sorted_hands else "comes right after"
    return f"{second} {event} {first} too {_often(cell.times, cell.trials * cell.chance)}"


def comes_before(cell: Cell, deal: Deal) -> str:
    if not deal.is_plain:
        return SOME_PAIRS
    return cell.told(card_words(deal, cell.row), f"comes before {card_words(deal, cell.column)}")


def moves(cell: Cell, deal: Deal) -> str:
    if not deal.is_plain:
        return SOME_MOVES
    subject = f"the card that ended {place_words(deal, cell.row)} in one shuffle"
    return cell.told(subject, f"ends {place_words(deal, cell.column)} in the next")


def parity(counts: Counts) -> str:
    even = counts.trials - counts.odd
    event = f"takes an {'odd' if counts.odd > even else 'even'} number of swaps"
    return Cell(0, 0, max(counts.odd, even), counts.trials, 0.5, 1, 1).told("the order", event)


def average(key: str, seen: float, fair: float, deal: Deal) -> str:
    if not deal.is_plain:
        return _WITHOUT_FIGURES[key].format(_often(seen, fair))
    seen_text, fair_text = apart(seen, fair)
    return f"{_AVERAGES[key].format(seen_text)}, where {fair_text} would be fair"


def _often(seen: float, fair: float) -> str:
    return "often" if seen > fair else "seldom"


def drift(counts: Counts, deal: Deal) -> str:
    middle = (counts.cards + 1) / 2
    means = [counts.cards - sum(row) / counts.trials for row in counts.before]
    card = max(range(counts.cards), key=lambda card: abs(means[card] - middle))
    if not deal.is_plain:
        when = "late" if means[card] > middle else "early"
        return f"card {shown(deal.names[card])} tends to come too {when}"
    seen, fair = apart(means[card], middle)
    return (
        f"on average {card_words(deal, card)} ends in position {seen}, where {fair} would be fair"
    )


def repeats(counts: Counts, deal: Deal) -> str:
    different, shuffles = sum(counts.frequencies.values()), counted(counts.trials, "shuffle")
    order = "order" if deal.is_plain else "deal"
    if different == counts.trials:
        return f"no {order} came up twice in {shuffles}"
    if different == 1:
        return f"all {shuffles} gave the same {order}"
    chance = max(float(deal.likeliest), 1e-30)  # from here on nothing repeats
    fair = -expm1(counts.trials * log1p(-chance)) / chance if chance < 1 else 1
    if counts.trials - fair < 0.01:
        most = max(counts.frequencies)
        seen = f"one of them {'twice' if most == 2 else f'{most:,} times'}"
        return f"{shuffles} gave only {different:,} different {order}s, {seen}; none should repeat"
    expected = about(fair) + " or more" * (not deal.is_uniform)
    return f"{shuffles} gave {different:,} different {order}s, where {expected} would be fair"


def spread_of_orders(counts: Counts, deal: Deal) -> str:
    orders = deal.likeliest.denominator
    fewest = min(counts.frequencies) if sum(counts.frequencies.values()) == orders else 0
    return (
        f"the {orders:,} {'orders' if deal.is_plain else 'deals'} came up from {fewest:,} to "
        f"{max(counts.frequencies):,} times each, "
        f"where {about(counts.trials / orders)} would be fair"
    )
