"""Says in words what a strategy does."""

from collections.abc import Callable, Mapping
from types import MappingProxyType

from parlour.tournament.strategy import (
    POINTS,
    SIGN_NAMES,
    SIGNS,
    UNUSED,
    Sign,
    Situation,
    Strategy,
    behaviour,
)

Replies = dict[Situation, Sign]
Rule = Callable[[Sign, Sign], Sign]  # the reply to one's own last sign and the opponent's

CLASSICS: Mapping[str, Strategy] = MappingProxyType(
    {
        "Good old rock": "rrrrrrrrrr",
        "Copycat": "rrpsrpsrps",
        "Beat the last move": "rpsrpsrpsr",
        "Cycle": "rpppsssrrr",
        "Reverse cycle": "rsssrrrppp",
        "Win-stay, lose-shift": "rpprpssrsr",
        "Follow the winner": "rrprppsrss",
    }
)

_NAMES = tuple(SIGN_NAMES.values())
_FIXED: dict[str, Rule] = {
    "plays rock": lambda own, other: 0,
    "plays paper": lambda own, other: 1,
    "plays scissors": lambda own, other: 2,
}
_BY_OPPONENT: dict[str, Rule] = {
    "copies the opponent's last sign": lambda own, other: other,
    "plays what beats the opponent's last sign": lambda own, other: (other + 1) % 3,
    "plays what loses to the opponent's last sign": lambda own, other: (other + 2) % 3,
}
_BY_SELF: dict[str, Rule] = {
    "repeats its own sign": lambda own, other: own,
    "plays what beats its own last sign": lambda own, other: (own + 1) % 3,
    "plays what loses to its own last sign": lambda own, other: (own + 2) % 3,
}


def describe(strategy: str) -> str:
    """The strategy in a sentence or a few, leaving out letters that can never be used.

    >>> describe("rrrrrrrrrr")
    'Always plays rock.'
    """
    letters = behaviour(strategy)
    opening = SIGN_NAMES[letters[0]]
    replies = {at: SIGNS.index(reply) for at, reply in enumerate(letters[1:]) if reply != UNUSED}
    if len(replies) == 3:
        return f"Always plays {opening}."
    if rule := _rule(replies, _FIXED | _BY_OPPONENT | _BY_SELF):
        return f"Opens with {opening}, then always {rule}."
    return " ".join([f"Opens with {opening}.", *(_by_outcome(replies) or _by_own_sign(replies))])


def _rule(replies: Replies, rules: dict[str, Rule]) -> str | None:
    for words, rule in rules.items():
        if all(rule(*divmod(situation, 3)) == reply for situation, reply in replies.items()):
            return words
    return None


def _by_outcome(replies: Replies) -> list[str] | None:
    sentences = []
    for outcome, points in (("win", 2), ("tie", 1), ("loss", 0)):
        after = {at: reply for at, reply in replies.items() if POINTS[at] == points}
        rule = _rule(after, _FIXED | (_BY_SELF if points else _BY_OPPONENT))
        if rule is None:
            return None
        sentences.append(f"After a {outcome}, {rule}.")
    return sentences


def _by_own_sign(replies: Replies) -> list[str]:
    sentences = []
    for own in sorted({situation // 3 for situation in replies}):
        row = {at: reply for at, reply in replies.items() if at // 3 == own}
        rule = _rule(row, _FIXED | _BY_OPPONENT) or _spelt_out(list(row.values()))
        sentences.append(f"After playing {_NAMES[own]}, {rule}.")
    return sentences


def _spelt_out(row: list[Sign]) -> str:
    for other, reply in enumerate(row):
        usual = row[other - 1]
        if usual == row[other - 2]:
            exception = f"{_NAMES[reply]} if the opponent played {_NAMES[other]}"
            return f"plays {_NAMES[usual]}, or {exception}"
    rock, paper, scissors = (_NAMES[reply] for reply in row)
    return f"answers rock with {rock}, paper with {paper} and scissors with {scissors}"
