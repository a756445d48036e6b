"""Players show good hands more often than bad ones. Asks where that could mislead a verdict."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain

from parlour.errors import Question
from parlour.shuffle.logs.history import SHOWN, Hands, Start
from parlour.shuffle.logs.reading import LogReading
from parlour.shuffle.logs.runs import label_in, label_of
from parlour.shuffle.sampling.tails import binomial_tail
from parlour.text import quoted

_FACE_DOWN = re.compile(
    r"""(?<![\w?*])(?:(\?\??|xx?|\*\*)[ ,"']+\1|\?{4}|x{4})(?![\w?*])""", re.IGNORECASE
)
_FOLDED = re.compile(
    r"^(.{,120}?)\b(?:(?:muck|fold)(?:s|ed)?|hidden)\b", re.IGNORECASE | re.MULTILINE
)
_MOST_SHOWN = 80
_NO_CHANCE = 1e-6


def ask_about_hidden_hands(deals: Sequence[Hands], start: Start, given: LogReading) -> None:
    """Where only some hands are face down, as `?? ??`, the others may be the good ones."""
    if given.fields or given.start or given.join or len({deal.seats for deal in deals}) < 2:
        return
    labels = [[label_of(hand.kind) for hand in deal.hands[: deal.seats]] for deal in deals]
    seats = set(chain.from_iterable(labels)) - {""}
    if sum(_hides_a_hand(deal, seats) for deal in deals) < 3:
        return
    always = [name for name in labels[0] if name and all(row.count(name) == 1 for row in labels)]
    readings = [given._replace(field=",".join(always))] if always else []
    readings.append(given._replace(start=start.mark, join=0 if start.mark else start.join))
    advice = "read only those that are always seen, or" if always else "log every hand, or read"
    raise Question(
        "some hands are face down, and a fair dealer looks biased if good hands are shown more "
        f"often; {advice} all that are seen?",
        about="reading",
        candidates=map(str, readings),
    )


def ask_about_shown_hands(
    deals: Sequence[Hands], cards: int, start: Start, given: LogReading
) -> None:
    """Whatever a player chooses to show, a card is shown no more often than it is dealt."""
    times, most = Counter[tuple[str, str]](), Counter[str]()
    for deal in deals:
        shown = [
            r for why, r in deal.set_aside if why == SHOWN and len(r.cells) == deal.sizes[0] > 1
        ]
        pairs = {(label_of(run.kind), card) for run in shown for card in run.cells}
        times.update(pairs)
        most |= Counter(label for label, _ in pairs)
    for (label, card), count in times.most_common(0 if given.start or given.join else _MOST_SHOWN):
        chance = min(most[label] / cards, 0.99)
        if count > len(deals) * chance and binomial_tail(count, len(deals), chance) < _NO_CHANCE:
            rest = given._replace(start=start.mark, join=0 if start.mark else start.join)
            raise Question(
                f"{quoted(card)} stands under {quoted(label)} in {count:,} of {len(deals):,} "
                "deals, more often than one player is fairly dealt it; test the hands under that "
                "label, or leave out all that are shown by choice?",
                about="reading",
                candidates=map(str, (given._replace(field=label), rest)),
            )


def _hides_a_hand(deal: Hands, seats: Collection[str]) -> bool:
    """Among its seats, one has marks or a word such as `mucked` where its cards would be."""
    between = (hand.before.partition("\n")[2] for hand in deal.hands[1 : deal.seats])
    folded = (label_in(lead) for text in between for lead in _FOLDED.findall(text))
    return any(label in seats for label in folded) or any(
        _FACE_DOWN.search(hand.before) for hand in deal.hands
    )
