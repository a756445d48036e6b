"""JavaScript or TypeScript, for the chooser and as a `Source`."""

from collections.abc import Sequence

from parlour.errors import InputError
from parlour.shuffle.languages.cards import Card, Pile
from parlour.shuffle.languages.editor import Editor
from parlour.shuffle.languages.engine import MISFIT, Attempt, Call, Detail, Plan, Run
from parlour.shuffle.languages.javascript.bodies import variables_in
from parlour.shuffle.languages.javascript.describing import described
from parlour.shuffle.languages.javascript.dialect import JavaScriptDialect
from parlour.shuffle.languages.javascript.edits import JavaScriptEditor
from parlour.shuffle.languages.javascript.host import Host, Json
from parlour.shuffle.languages.javascript.lowering import subject_of
from parlour.shuffle.languages.javascript.script import Script
from parlour.shuffle.languages.javascript.trials import TrialWriter
from parlour.shuffle.languages.protocol import Dealt, Job, Settings
from parlour.shuffle.prover.evidence import Replayed
from parlour.shuffle.prover.machine.values import Draw
from parlour.shuffle.prover.search.loaded import Subject


def starting(host: Host, source: str, settings: Settings) -> Job["JavaScriptEngine"]:
    """Run the source's top level."""
    module = yield from host.asking("load", source=source, cards=settings.cards, seed=settings.seed)
    return JavaScriptEngine(host, source, module, settings.cards)


class JavaScriptEngine:
    def __init__(self, host: Host, source: str, module: Json, cards: int) -> None:
        self._host, self._source, self._module = host, source, module
        self._tree = tree = host.parse(source)
        used = frozenset(node["name"] for node in variables_in(tree))
        self._writer = TrialWriter(host, module, used, cards)
        self.description = described(source, tree, module)
        self.dialect = JavaScriptDialect(self._writer)
        self._cards: list[Card] = []

    def attempt(
        self, call: Call, runs: int, detail: Detail, *, afresh: bool = False, aloud: bool = False
    ) -> Job[Attempt]:
        options = {"runs": runs, "detail": detail, "afresh": afresh, "aloud": aloud}
        reply = yield from self._host.asking("attempt", **self._writer.request(call), **options)
        self._cards += [Card(at, *card) for at, card in enumerate(reply["cards"], len(self._cards))]
        found = Attempt(
            self._pile(reply["dealt"]), list(map(self._run, reply["runs"])), reply["drew"]
        )
        if lacked := reply.get("lacked"):
            found = found._replace(lacked=InputError(lacked))
        if failure := reply.get("failure"):
            error = InputError(failure["message"], failure["line"])
            found = found._replace(
                error=error, error_type=MISFIT if failure["isMisfit"] else "other"
            )
        return found

    def _run(self, run: Json) -> Run:
        after, *stages = (
            {path: self._pile(cards) for path, cards in places.items()}
            for places in (run["after"], *run["stages"])
        )
        sightings = [(name, self._pile(cards)) for name, cards in run["sightings"]]
        return Run(self._cards[run["value"]], after, stages, sightings)

    def _pile(self, indices: list[int]) -> Pile:
        return tuple(map(self._cards.__getitem__, indices))

    def adopt(self, plan: Plan) -> Job["JavaScriptSource"]:
        self._script = script = Script(self._host, self._source, self._module, self._writer, plan)
        script.tree = self._tree
        script.literals = yield from self._host.asking("adopt", **script.request)
        return JavaScriptSource(script)

    def first_trial(self) -> Job[Dealt]:
        dealt = yield from self._script.dealing(1)
        self._script.early.append(dealt)
        return dealt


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
        return self.script.replaying(scripts)

    def edited(self, text: str, cards: int | None = None) -> "JavaScriptSource":
        return JavaScriptSource(self.script.edited(text, cards))

    def editor(self, text: str) -> Editor:
        return JavaScriptEditor(text, self.script.engine.parse(text))

    def close(self) -> None:
        self.script.engine.close()
