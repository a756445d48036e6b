"""The words in which findings are told."""

from collections.abc import Sequence
from typing import NamedTuple

from parlour.shuffle.sampling.orders import shown
from parlour.text import counted

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"


class Words(NamedTuple):
    """A dealt card is known by its starting place; a card in a log has a name of its own."""

    cards: int
    names: Sequence[str] | None = None

    def card(self, card: int) -> str:
        return f"card {shown(self.names[card])}" if self.names else f"the {self.place(card)} card"

    def place(self, position: int) -> str:
        return "last" if position == self.cards - 1 else ordinal(position + 1)


def ordinal(number: int) -> str:
    if number <= len(words := _ORDINALS.split()):
        return words[number - 1]
    ending = "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"


def apart(seen: float, fair: float, decimals: int = 2) -> tuple[str, str]:
    """Two figures, with enough decimals to tell them apart."""
    while decimals < 8 and 0 < abs(seen - fair) < 3 * 10**-decimals:
        decimals += 1
    return _figure(seen, decimals), _figure(fair, decimals)


def _figure(value: float, decimals: int) -> str:
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def about(expected: float) -> str:
    """An expected count: whole when it is large."""
    return _figure(expected, 0 if expected >= 100 else 1 if expected >= 1 else 3)


def how_often(subject: str, event: str, count: int, trials: int, chance: float) -> str:
    """`the second card ends first 1.35 times as often as it should (260 times in …)`."""
    expected = trials * chance
    shuffles = counted(trials, "shuffle")
    if count in (0, trials):
        claim = f"{subject} {'always' if count else 'never'} {event}"
    else:
        ratio = apart(count / expected, 1)[0]
        only = "only " if count < expected else ""
        claim = f"{subject} {event} {only}{ratio} times as often as it should"
    return (
        f"{claim} ({counted(count, 'time')} in {shuffles}, where {about(expected)} would be fair)"
    )


def p_value(p: float) -> str:
    if p < 1e-12:
        return "< 1e-12"
    return f"{p:.1e}".replace("e-0", "e-") if p < 0.001 else f"{p:.3f}"
