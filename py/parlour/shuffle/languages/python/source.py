"""Python as a `Source`."""

from collections.abc import Sequence
from contextlib import redirect_stdout

from parlour.shuffle.languages.editor import Editor
from parlour.shuffle.languages.printout import Printout
from parlour.shuffle.languages.protocol import Dealt, Job
from parlour.shuffle.languages.python.edits import PythonEditor
from parlour.shuffle.languages.python.engine import Program
from parlour.shuffle.languages.python.engine.module import parse
from parlour.shuffle.languages.python.lowering.replay import replayed
from parlour.shuffle.languages.python.lowering.subject import subject_of
from parlour.shuffle.prover.evidence import Replayed
from parlour.shuffle.prover.machine.values import Draw
from parlour.shuffle.prover.search.loaded import Subject


class PythonSource:
    def __init__(self, program: Program, printout: Printout) -> None:
        self.program, self._printout = program, printout
        self.reading, self.text = program.reading, program.source

    @property
    def printed(self) -> str:
        return self._printout.text

    def deal(self, most: int) -> Job[Dealt]:
        yield from ()
        with redirect_stdout(self._printout):
            return self.program.deal(most)

    def subject(self) -> Subject:
        return subject_of(self.program)

    def replaying(
        self, scripts: Sequence[Sequence[Draw]], ignores_seeds: bool = False
    ) -> Job[list[Replayed]]:
        yield from ()
        return replayed(self.program, scripts, ignores_seeds)

    def edited(self, text: str, cards: int | None = None) -> "PythonSource":
        return PythonSource(self.program.edited(text, cards), self._printout)

    def editor(self, text: str) -> Editor:
        return PythonEditor(text, parse(text), self.program.indent)

    def close(self) -> None:
        self.program.close()
