"""Proofs about code that the page holds: a built-in, or a visitor's code in its sandbox."""

from abc import ABC, abstractmethod
from collections.abc import Generator

from parlour.shuffle.lab import proof_of, repair_of
from parlour.shuffle.languages.protocol import Source

Job = Generator[object, None, object]


def reading_json(source: Source) -> dict[str, object]:
    return dict(zip(("call", "cards", "names", "sentence", "notes"), source.reading, strict=False))


class HeldProver(ABC):
    _loaded: Source | None = None

    @abstractmethod
    def _loading(self) -> Generator[object, None, Source]: ...

    def _source(self) -> Generator[object, None, Source]:
        self._loaded = self._loaded or (yield from self._loading())
        return self._loaded

    def reading(self) -> Job:
        return reading_json((yield from self._source()))

    def proof(self) -> Job:
        return (yield from proof_of((yield from self._source())))

    def repair(self) -> Job:
        return (yield from repair_of((yield from self._source())))

    def probabilities(self) -> Job:
        """A proof with all the effort that each order of a small deck needs."""
        from parlour.shuffle.exact import proving

        return (yield from proving((yield from self._source()), repair=False)).to_json()
