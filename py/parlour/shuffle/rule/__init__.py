"""The puzzle's rule: no variables, no change to the deck's length, no ready-made shuffle.

This says nothing of fairness. What the code shows is in `reading`, and the rest in `watch`.
"""

from parlour.shuffle.limits import CARDS, card_count
from parlour.shuffle.rule.reading import read
from parlour.shuffle.rule.ruling import BROKEN, Ruling, gravest
from parlour.shuffle.rule.watch import watch
from parlour.shuffle.sources.program import parse
from parlour.shuffle.sources.syntax import without_script

__all__ = ["Ruling", "judge_rule"]


def judge_rule(source: str, cards: int = CARDS) -> Ruling:
    """`kept`, `arguable` or `broken`, with the line and the reason. This may run the code."""
    cards = card_count(cards)
    tree = without_script(parse(source))
    on_paper = gravest(read(tree))
    if on_paper.verdict == BROKEN:
        return on_paper
    # On a tie, what was seen to happen is the better reason.
    return gravest([*watch(tree, cards), on_paper])
