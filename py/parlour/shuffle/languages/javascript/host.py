"""Where JavaScript runs: node in a terminal, or the page's sandbox. Both run engine/."""

from abc import ABC, abstractmethod
from base64 import b64decode
from collections.abc import Generator
from typing import Any, TypeAlias

from parlour._steps import finish
from parlour.errors import InputError
from parlour.shuffle.languages.printout import Printout

Json: TypeAlias = dict[str, Any]


class Host(ABC):
    """Calls the methods of `Engine` in engine/engine.mjs."""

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
            raise InputError(problem["message"], problem["line"])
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
