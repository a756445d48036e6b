"""JavaScript or TypeScript that an engine has loaded: node in a terminal, or the page's own.

The engine's work is done by the modules in javascript/, which both run.
"""

import re
from abc import ABC, abstractmethod
from base64 import b64decode
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

from parlour._steps import finish
from parlour.errors import InputError, Question
from parlour.shuffle.languages.printout import Printout
from parlour.shuffle.limits import CARDS
from parlour.shuffle.reading import Misdeal, Reading

Json: TypeAlias = dict[str, Any]
Draws: TypeAlias = Sequence[tuple[int | None, float]]  # each with its count, or None for a real


class Engine(ABC):
    """Calls the methods of `Engine` in javascript/engine.mjs."""

    def __init__(self) -> None:
        self.printout = Printout()
        self._own_trees: dict[str, Json] = {}

    @abstractmethod
    def replying(self, name: str, request: Json) -> Generator[object, None, Json]:
        """The method's reply. It yields while it waits, but never for `parse`."""

    @abstractmethod
    def close(self) -> None: ...

    def asking(self, name: str, **request: object) -> Generator[object, None, Any]:
        """The method's result; or its problem, raised."""
        reply = yield from self.replying(name, request)
        for problem in reply.get("problems", ()):
            message, line = problem["message"], problem["line"]
            if "about" in problem:
                raise Question(message, line, about="call", candidates=problem["candidates"])
            raise InputError(message, line)
        return b64decode(reply["bytes"]) if "bytes" in reply else reply["result"]

    def parse(self, source: str) -> Json:
        """ESTree, without types. Each node's `start`, `end` and `line` are in the source."""
        tree: Json = finish(self.asking("parse", source=source))
        return tree

    def parse_own(self, code: str) -> Json:
        """The same for code of Parlour's own, in which every `line` is 0."""
        if code not in self._own_trees:
            self._own_trees[code] = finish(self.asking("parse", source=code, own=True))
        return self._own_trees[code]


@dataclass
class Script:
    """A `Source`. `settings` are what it was loaded with, which is how the engine knows it."""

    engine: Engine
    source: str
    settings: Json
    reading: Reading
    trial: Json  # one trial, as code for the prover: see javascript/trial.mjs

    @cached_property
    def tree(self) -> Json:
        return self.engine.parse(self.source)

    def edited(self, source: str, cards: int | None = None) -> "Script":
        """Other text with the same call and cards. It is not run unless it is replayed."""
        settings = {**self.settings, "source": source, "call": self.reading.call}
        if self.reading.cards == CARDS:  # the edit may take out the 52 that set the size
            settings["cards"] = CARDS
        if cards:
            dealt = f"let __cards = {list(range(cards))}, __dealt"
            before = re.sub(r"let __cards = .*, __dealt", dealt, self.trial["before"])
            if self.trial["resizes"]:
                reading = self.reading._replace(cards=cards, names=None)
                settings |= {"cards": cards, "deck": None}
                return Script(
                    self.engine, source, settings, reading, {**self.trial, "before": before}
                )
        return replace(self, source=source, settings=settings)

    def dealing(self, most: int) -> Generator[object, None, bytes | Misdeal]:
        dealt = yield from self.engine.asking("orders", count=most)
        return dealt if isinstance(dealt, bytes) else Misdeal(dealt["misdeal"])

    def replaying(self, runs: Sequence[Draws]) -> Generator[object, None, list[Any]]:
        """For each run's draws the order; None if it fails; or "mismatch" if it asks for others."""
        # As text, since JSON's numbers are doubles.
        texts = [[(count and str(count), str(value)) for count, value in run] for run in runs]
        orders: list[Any] = yield from self.engine.asking("replay", **self.settings, runs=texts)
        return orders

    def close(self) -> None:
        self.engine.close()


def loading(
    engine: Engine,
    source: str,
    cards: int,
    seed: int,
    call: str | None = None,
    deck: Sequence[str] | None = None,
) -> Generator[object, None, Script]:
    """Run the source's top level, and read its call."""
    settings = {"source": source, "cards": cards, "seed": seed, "call": call, "deck": deck}
    described = yield from engine.asking("describe", **settings)
    names = described["names"] and tuple(described["names"])
    sentence, notes = described["sentence"], tuple(described["notes"])
    reading = Reading(described["call"], described["cards"], names, sentence, notes)
    return Script(engine, source, settings, reading, described["trial"])
