"""The Tournament page's calls. `open` gives a `Contest`, which the page holds and questions."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from parlour._steps import Steps, finish
from parlour.bridge.tournament.contest import Contest
from parlour.bridge.tournament.games import game_view
from parlour.bridge.tournament.intake import take_in
from parlour.bridge.tournament.sources import (
    LONGEST_EDITABLE,
    MOST_EDITABLE_LINES,
)
from parlour.bridge.tournament.views import strategy_view
from parlour.tournament import CLASSICS, GAMES
from parlour.tournament.entries.source import MAX_BYTES
from parlour.tournament.evolution import GENERATIONS
from parlour.tournament.rules import ROUNDS, rules_in_link
from parlour.tournament.strategy import checked

EXAMPLE = "rrpsrpsrps\nrpppsprrpr\nssssssssss\n"


def open_contest(**request: Any) -> Steps[Contest]:
    """Bad input is not raised here: the contest can say what was read, and refuses to be played."""
    return Contest((yield from take_in(**request)))


def _in_lesson(name: str) -> Callable[..., object]:
    """Imported when it is first called, which keeps the page's start-up short."""
    return lambda **request: getattr(import_module(f"{__name__}.lesson"), name)(**request)


def build(strategy: str, game: str = "rps", mistakes: str = "0") -> dict[str, object]:
    rules = rules_in_link({"game": game, "mistakes": mistakes})
    return strategy_view(checked(strategy, rules.game), rules.game, rules.noise)


def example() -> dict[str, object]:
    contest = finish(open_contest(text=EXAMPLE))
    return {
        "inputs": {"text": EXAMPLE, "rounds": str(ROUNDS), "generations": str(GENERATIONS)},
        "answer": {"intake": contest.intake(), "overview": finish(contest.play(str(ROUNDS), "0"))},
        "limits": {"bytes": MAX_BYTES, "editable": LONGEST_EDITABLE, "lines": MOST_EDITABLE_LINES},
        "games": {name: game_view(name) for name in GAMES},
        "builder": build(CLASSICS["Copycat"]),
    }


CALLS: dict[str, Callable[..., object]] = {
    "open": open_contest,
    "game": game_view,
    "build": build,
    "example": example,
    "handIn": _in_lesson("hand_in"),
    "openHandIn": _in_lesson("open_hand_in"),
    "practice": _in_lesson("practice"),
    "byHand": _in_lesson("by_hand"),
    "publicNames": _in_lesson("public_names"),
    "totals": _in_lesson("totals"),
    "exportTotals": _in_lesson("export_totals"),
}
