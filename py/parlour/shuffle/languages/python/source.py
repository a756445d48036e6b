"""Python, for the chooser and as a `Source`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout

from parlour.shuffle.languages.editor import Editor
from parlour.shuffle.languages.engine import Attempt, Call, Detail, Plan
from parlour.shuffle.languages.printout import Printout
from parlour.shuffle.languages.protocol import Dealt, Job
from parlour.shuffle.languages.python.edits import PythonEditor
from parlour.shuffle.languages.python.engine import Program
from parlour.shuffle.languages.python.engine.describing import described
from parlour.shuffle.languages.python.engine.dialect import PythonDialect
from parlour.shuffle.languages.python.engine.module import parse
from parlour.shuffle.languages.python.engine.observing import attempt
from parlour.shuffle.languages.python.engine.session import Session
from parlour.shuffle.languages.python.lowering import subject_of
from parlour.shuffle.prover.evidence import Replayed
from parlour.shuffle.prover.machine.values import Draw
from parlour.shuffle.prover.search.loaded import Subject

_RUNS_COMPARED = 5


@contextmanager
def printing_to(printout: Printout) -> Iterator[None]:
    with redirect_stdout(printout), redirect_stderr(printout):
        yield


class PythonEngine:
    def __init__(self, session: Session, printout: Printout) -> None:
        self._session, self._printout = session, printout
        self.description, self.dialect = described(session), PythonDialect(session)

    def attempt(
        self, call: Call, runs: int, detail: Detail, *, afresh: bool = False, aloud: bool = False
    ) -> Job[Attempt]:
        yield from ()
        with printing_to(self._printout):
            return attempt(self._session, call, runs, detail, afresh=afresh, aloud=aloud)

    def adopt(self, plan: Plan) -> Job["PythonSource"]:
        yield from ()
        self._call = plan.call
        with printing_to(self._printout):
            self._source = PythonSource(Program(self._session, plan), self._printout)
        return self._source

    def first_results(self) -> Job[object]:
        """What the adopted call gives on draws that are the same for any code."""
        with self._source.program.rehearsal():
            tried = yield from self.attempt(self._call, _RUNS_COMPARED, Detail.RESULT)
        piles = ([(run.value,), *run.after.values()] for run in tried.runs)
        return tried.error_type, [[card.name() for pile in each for card in pile] for each in piles]

    def first_trial(self) -> Job[Dealt]:
        dealt = yield from self._source.deal(1)
        self._source.program.early = [dealt]
        return dealt


class PythonSource:
    """A `dealer` deals in place of the program, which is then an excerpt of its source."""

    def __init__(self, program: Program, printout: Printout, dealer: Program | None = None) -> None:
        self.program, self._printout, self._dealer = program, printout, dealer or program
        self.reading, self.text = program.reading, program.source

    @property
    def printed(self) -> str:
        return self._printout.text

    def deal(self, most: int) -> Job[Dealt]:
        yield from ()
        with printing_to(self._printout):
            return self._dealer.deal(most)

    def subject(self) -> Subject:
        return subject_of(self.program)

    def replaying(
        self, scripts: Sequence[Sequence[Draw]], ignores_seeds: bool = False
    ) -> Job[list[Replayed]]:
        yield from ()
        return self.program.replayed(scripts, ignores_seeds)

    def edited(self, text: str, cards: int | None = None) -> "PythonSource":
        return PythonSource(self.program.edited(text, cards), self._printout)

    def editor(self, text: str) -> Editor:
        return PythonEditor(text, parse(text), self.program.indent)

    def close(self) -> None:
        self.program.close()
