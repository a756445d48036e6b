"""Proofs about edited copies of a program, each run by the program's own call."""

from collections.abc import Generator
from contextlib import closing

from parlour.errors import InputError
from parlour.shuffle.languages.editor import Editor
from parlour.shuffle.languages.javascript import lowering as javascript
from parlour.shuffle.languages.javascript.edits import JavaScriptEditor
from parlour.shuffle.languages.javascript.script import Script
from parlour.shuffle.languages.python import lowering as python
from parlour.shuffle.languages.python.edits import PythonEditor
from parlour.shuffle.languages.python.engine import Program
from parlour.shuffle.languages.python.engine.module import parse
from parlour.shuffle.languages.python.engine.tracing import OutOfSteps
from parlour.shuffle.prover.analysis import QUICK, Analysis, Subject, analysing
from parlour.shuffle.prover.result import Proof
from parlour.shuffle.repair.search import Repair, searching

# On five cards, a range of 3 or of 5 shows up a modulo, and a loop has a middle.
SCREENING_CARDS = 5


def repairing(source: Program | Script) -> Generator[object, None, Repair]:
    """The fault and the fix, as far as they are found. It yields now and then."""
    assert source.source is not None
    if isinstance(source, Program):
        return (yield from searching(source.source, _PythonCopies(source)))
    try:
        small = yield from source.resizing(SCREENING_CARDS)
    except InputError:
        small = source
    return (yield from searching(source.source, _ScriptCopies(source, small)))


class _PythonCopies:
    def __init__(self, program: Program) -> None:
        self._program, self.call = program, program.reading.call

    def read(self, source: str) -> Editor:
        return PythonEditor(source, parse(source), self._program.indent)

    def screening(self, source: str) -> Generator[object, None, bool | None]:
        try:
            with closing(self._program.edited(source, SCREENING_CARDS)) as small:
                return (yield from _screening(python.subject_of(small)))
        except (InputError, OutOfSteps):
            return None

    def proving(self, source: str) -> Generator[object, None, Proof | None]:
        try:
            with closing(self._program.edited(source)) as copy:
                if copy.reading.cards != self._program.reading.cards:
                    return None
                return (yield from python.proving(copy, QUICK, chain_only=True))
        except (InputError, OutOfSteps):
            return None


class _ScriptCopies:
    def __init__(self, script: Script, small: Script) -> None:
        self._script, self._small, self.call = script, small, script.reading.call

    def read(self, source: str) -> Editor:
        return JavaScriptEditor(source, self._script.edited(source).tree)

    def screening(self, source: str) -> Generator[object, None, bool | None]:
        return _screening(javascript.subject_of(self._small.edited(source)))

    def proving(self, source: str) -> Generator[object, None, Proof | None]:
        try:
            return (yield from javascript.proving(self._script.edited(source), QUICK, True))
        except InputError:
            return None


def _screening(subject: Subject) -> Generator[object, None, bool | None]:
    if subject.cards != SCREENING_CARDS:
        return None
    found: Analysis = yield from analysing(subject, QUICK, chain_only=True)
    return found.seems_uniform if any(run.order for run in found.traces) else None
