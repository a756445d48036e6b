"""Proofs of a visitor's JavaScript. The page makes these calls only in a disposable sandbox."""

import json
from collections.abc import Callable, Generator, Sequence
from importlib import import_module
from typing import Any

from parlour.shuffle.limits import card_count, seed_number
from parlour.shuffle.sources.script import Engine, Json, Script, loading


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


class HeldScript:
    """`data` is a script that the page hands over: the engine, and later TypeScript's library."""

    def __init__(
        self,
        data: bytes,
        source: str,
        cards: object,
        seed: object,
        call: str | None = None,
        deck: Sequence[str] | None = None,
    ) -> None:
        self._engine = PageEngine(data)
        self._settings = source, card_count(cards), seed_number(seed), call, deck

    def script(self) -> Generator[object, None, Script]:
        return loading(self._engine, *self._settings)

    def reading(self) -> Generator[object, None, object]:
        return (yield from self.script()).reading.to_json()

    def proof(self) -> Generator[object, None, object]:
        """As with every run: at the deck's own size, within the usual budget."""
        from parlour.shuffle.lab import proof_of

        return (yield from proof_of((yield from self.script())))

    def prove(self) -> Generator[object, None, object]:
        """With all the effort that exact probabilities need."""
        from parlour.shuffle.proof.javascript import proving

        return (yield from proving((yield from self.script()))).to_json()


CALLS: dict[str, Callable[..., Any]] = {"script": HeldScript}
