"""What a run asks of code, whether that is loaded here or in the page's sandbox."""

from typing import Protocol

from parlour.shuffle.languages.protocol import Dealt, Job, Source
from parlour.shuffle.prover.analysis import USUAL, Effort
from parlour.shuffle.prover.proving import proving
from parlour.shuffle.prover.result import Proof
from parlour.shuffle.reading import Reading
from parlour.shuffle.repair import Repair, repairing
from parlour.shuffle.rule import Ruling, ruling_of


class Code(Protocol):
    def read(self) -> Job[Reading]: ...

    def deal(self, most: int) -> Job[Dealt]: ...

    def rule(self) -> Job[Ruling | None]: ...

    def prove(self) -> Job[Proof | None]:
        """None if there is no source to prove."""

    def repair(self) -> Job[Repair]: ...


class LoadedCode:
    def __init__(self, source: Source, effort: Effort = USUAL) -> None:
        self._source, self._effort = source, effort

    def read(self) -> Job[Reading]:
        yield from ()
        return self._source.reading

    def deal(self, most: int) -> Job[Dealt]:
        return self._source.deal(most)

    def rule(self) -> Job[Ruling | None]:
        yield from ()
        return ruling_of(self._source)

    def prove(self) -> Job[Proof | None]:
        if self._source.text is None:
            return None
        return (yield from proving(self._source, self._effort))

    def repair(self) -> Job[Repair]:
        return repairing(self._source)
