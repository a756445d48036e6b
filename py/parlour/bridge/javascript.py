"""Proofs of a visitor's JavaScript. The page makes these calls only in a disposable sandbox."""

import json
from collections.abc import Callable, Generator, Sequence
from importlib import import_module
from typing import Any

from parlour.bridge.prover import HeldProver
from parlour.shuffle.languages.javascript.script import Engine, Json
from parlour.shuffle.languages.protocol import Source
from parlour.shuffle.limits import SEED, card_count
from parlour.shuffle.loading import loading


class PageEngine(Engine):
    """The worker's own engine, once site/runtime/sandbox/javascript-replay.js has run in it."""

    def __init__(self, script: bytes) -> None:
        super().__init__()
        worker = import_module("js")
        worker.eval(script.decode())
        self._engine = worker.parlourEngine

    def replying(self, name: str, request: Json) -> Generator[object, None, Json]:
        self._engine.ask(name, json.dumps(request))
        while not (reply := self._engine.reply()):
            yield {"done": 0, "total": 1}  # a promise can settle only between two steps
        return dict(json.loads(reply))

    def close(self) -> None:
        """It ends with its sandbox."""


class HeldScript(HeldProver):
    """`data` is a script that the page hands over: the engine, and later TypeScript's library."""

    def __init__(
        self,
        data: bytes,
        source: str,
        cards: object,
        call: str | None = None,
        deck: Sequence[str] | None = None,
    ) -> None:
        self._engine = PageEngine(data)
        self._settings = source, card_count(cards), SEED, call, deck

    def _loading(self) -> Generator[object, None, Source]:
        source, cards, seed, call, deck = self._settings
        return loading(source.encode(), cards, seed, call=call, deck=deck, engine=self._engine)


CALLS: dict[str, Callable[..., Any]] = {"script": HeldScript}
