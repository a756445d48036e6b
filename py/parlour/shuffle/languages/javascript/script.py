"""JavaScript or TypeScript with its call, for sampling and proof alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from parlour.shuffle.languages.cards import Card
from parlour.shuffle.languages.description import words_of
from parlour.shuffle.languages.engine import DECK, Plan
from parlour.shuffle.languages.javascript.bodies import key_of, nodes_in
from parlour.shuffle.languages.javascript.host import Host, Json
from parlour.shuffle.languages.javascript.trials import TrialWriter
from parlour.shuffle.languages.protocol import Dealt, Job
from parlour.shuffle.prover.evidence import MISMATCH, Replayed
from parlour.shuffle.prover.machine.values import Draw
from parlour.shuffle.reading import Misdeal, Outcomes, Reading

_DECORATED = ("ClassDeclaration", "MethodDefinition", "PropertyDefinition")
_ONLY_DESCRIBES = (  # these tell a framework about a class, and leave what it does alone
    r"Component|Injectable|Inject|Input|Output|Controller|Entity|Column|ccclass|property|type"
    r"|observable|action"
)


@dataclass
class Script:
    """`module` is what the host said of the file when it was loaded, and `literals` has the dealt
    cards and each restored list as code, where they can be written out.
    """

    engine: Host
    source: str
    module: Json
    writer: TrialWriter
    plan: Plan
    literals: Sequence[str | None] = ()
    early: list[Dealt] = field(default_factory=list)  # dealt, and still to be handed over

    @property
    def reading(self) -> Reading:
        return self.plan.reading

    @cached_property
    def tree(self) -> Json:
        return self.engine.parse(self.source)

    @cached_property
    def trial(self) -> Json:
        """For the prover: `before` declares what the code is given, and `after` runs in its scope
        and gives a function that makes one trial. The rest says what was not really there.
        """
        module = self.module
        return {
            "before": self.writer.given(),
            "after": self.writer.for_the_prover(self.plan, self.literals, self._doubt()),
            "present": module["present"],
            "stand_ins": module["absent"],
            "missing": module["missing"],
            "skipped": [line for line, _ in module["skipped"]],
        }

    def _doubt(self) -> str | None:
        """What the tree does not show, and may yet reach the result."""
        plan = self.plan
        refilled = {DECK, *plan.call.restored} & words_of(plan.reading.call)
        for kind, name, line in self.reading.stand_ins:
            if kind == "closure" and name in plan.mentions - refilled:
                return f"{name} is changed on line {line}, by code that was not run"
            if kind == "decorator" and not re.fullmatch(_ONLY_DESCRIBES, name):
                members = (node for node in nodes_in(self.tree) if node["type"] in _DECORATED)
                member = next((node for node in members if node["line"] >= (line or 0)), {})
                if member.get("kind") != "method" or key_of(member) in plan.mentions:
                    return f"the decorator @{name} on line {line} was left out"
        return None

    @property
    def request(self) -> Json:
        plan = self.plan
        return {
            **self.writer.request(plan.call),
            "gives": plan.reading.gives,
            "drawn": plan.reading.drawn,
            "start": [card.index for card in plan.start],
            "fields": plan.fields,
            "blank_is_deck": plan.blank_is_deck,
        }

    def edited(self, source: str, cards: int | None = None) -> "Script":
        """Other source with the same call. It can be proved and replayed, but deals nothing."""
        plan = self.plan.resized(cards)
        return replace(
            self, source=source, plan=plan, literals=self.literals if plan is self.plan else ()
        )

    def dealing(self, most: int) -> Job[Dealt]:
        if self.early:
            return self.early.pop()
        dealt = yield from self.engine.asking("deal", id=self.module["id"], count=most)
        if isinstance(dealt, bytes):
            return dealt
        if "misdeal" in dealt:
            return Misdeal(dealt["misdeal"])
        return Outcomes(list(map(self._label, dealt["outcomes"])))

    def replaying(self, scripts: Sequence[Sequence[Draw]]) -> Job[list[Replayed]]:
        # As text, since JSON's numbers are doubles.
        texts = [[(d.count and str(d.count), str(d.value)) for d in draws] for draws in scripts]
        runs = yield from self.engine.asking(
            "replay", **self.request, source=self.source, scripts=texts
        )
        labelled = (self._label(run["outcome"]) if isinstance(run, dict) else run for run in runs)
        return [
            MISMATCH if run == "mismatch" else found
            for run, found in zip(runs, labelled, strict=True)
        ]

    def _label(self, described: list[Any]) -> str:
        return Card(-1, *described).label(self.plan.name_field)
