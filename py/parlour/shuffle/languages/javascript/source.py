"""JavaScript or TypeScript as a `Source`."""

from collections.abc import Sequence

from parlour.shuffle.languages.editor import Editor
from parlour.shuffle.languages.javascript.edits import JavaScriptEditor
from parlour.shuffle.languages.javascript.lowering import subject_of
from parlour.shuffle.languages.javascript.script import Script
from parlour.shuffle.languages.protocol import Dealt, Job
from parlour.shuffle.prover.evidence import MISMATCH, Replayed
from parlour.shuffle.prover.machine.values import Draw
from parlour.shuffle.prover.search.loaded import Subject


class JavaScriptSource:
    def __init__(self, script: Script) -> None:
        self.script, self.reading, self.text = script, script.reading, script.source

    @property
    def printed(self) -> str:
        return self.script.engine.printout.text

    def deal(self, most: int) -> Job[Dealt]:
        return self.script.dealing(most)

    def subject(self) -> Subject:
        return subject_of(self.script)

    def replaying(
        self, scripts: Sequence[Sequence[Draw]], ignores_seeds: bool = False
    ) -> Job[list[Replayed]]:
        draws = [[(draw.count, draw.value) for draw in script] for script in scripts]
        runs = yield from self.script.replaying(draws)
        return [MISMATCH if run == "mismatch" else run for run in runs]

    def edited(self, text: str, cards: int | None = None) -> "JavaScriptSource":
        return JavaScriptSource(self.script.edited(text, cards))

    def editor(self, text: str) -> Editor:
        return JavaScriptEditor(text, self.script.engine.parse(text))

    def close(self) -> None:
        self.script.close()
