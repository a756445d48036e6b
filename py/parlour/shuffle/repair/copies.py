"""Proofs about edited copies of a program, each run by the program's own call."""

from collections.abc import Generator

from parlour.errors import InputError
from parlour.shuffle.languages.editor import Editor
from parlour.shuffle.languages.protocol import Source
from parlour.shuffle.prover.analysis import QUICK, analysing
from parlour.shuffle.prover.proving import proving
from parlour.shuffle.prover.result import Proof
from parlour.shuffle.prover.search.loaded import Subject
from parlour.shuffle.repair.search import Repair, searching

# On five cards, a range of 3 or of 5 shows up a modulo, and a loop has a middle.
SCREENING_CARDS = 5


def repairing(source: Source) -> Generator[object, None, Repair]:
    """The fault and the fix, as far as they are found. It yields now and then."""
    assert source.text is not None
    return (yield from searching(source.text, _Copies(source)))


class _Copies:
    def __init__(self, source: Source) -> None:
        self._source, self.call = source, source.reading.call

    def read(self, source: str) -> Editor:
        return self._source.editor(source)

    def screening(self, source: str) -> Generator[object, None, bool | None]:
        try:
            return (yield from _screening(self._source.edited(source, SCREENING_CARDS).subject()))
        except InputError:
            return None

    def proving(self, source: str) -> Generator[object, None, Proof | None]:
        try:
            return (yield from proving(self._source.edited(source), QUICK, chain_only=True))
        except InputError:
            return None


def _screening(subject: Subject) -> Generator[object, None, bool | None]:
    if subject.reading.cards != SCREENING_CARDS:
        return None
    found = yield from analysing(subject, QUICK, chain_only=True)
    return found.seems_uniform if any(run.order for run in found.traces) else None
