"""The Tournament page's calls. `open` gives a `Contest`, which the page holds and questions."""

from collections.abc import Callable
from typing import Any

from parlour._steps import Steps, finish
from parlour.bridge.tournament.contest import Contest
from parlour.bridge.tournament.intake import LONGEST_EDITABLE, MOST_EDITABLE_LINES, list_link, take
from parlour.bridge.tournament.views import strategy_view
from parlour.tournament import CLASSICS
from parlour.tournament.entries.source import MAX_BYTES
from parlour.tournament.evolution import GENERATIONS
from parlour.tournament.strategy import ROUNDS, checked

EXAMPLE = "rrpsrpsrps\nrpppsprrpr\nssssssssss\n"


def open_contest(**source: Any) -> Steps[Contest]:
    return Contest((yield from take(**source)))


def build(strategy: str) -> dict[str, object]:
    return strategy_view(checked(strategy))


def example() -> dict[str, object]:
    contest = finish(open_contest(text=EXAMPLE))
    return {
        "inputs": {"text": EXAMPLE, "rounds": str(ROUNDS), "generations": str(GENERATIONS)},
        "answer": {"intake": contest.intake(), "overview": finish(contest.play(str(ROUNDS), "0"))},
        "limits": {"bytes": MAX_BYTES, "editable": LONGEST_EDITABLE, "lines": MOST_EDITABLE_LINES},
        "classics": dict(CLASSICS),
        "classicsLink": list_link(list(CLASSICS.values()), list(CLASSICS)),
        "builder": build(CLASSICS["Copycat"]),
    }


CALLS: dict[str, Callable[..., object]] = {"open": open_contest, "build": build, "example": example}
