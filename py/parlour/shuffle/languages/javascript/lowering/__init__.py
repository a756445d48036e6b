"""The prover's front end for JavaScript and TypeScript: lowering, and replay in the real engine."""

from collections.abc import Generator

from parlour.shuffle.languages.javascript.lowering.globals import Surroundings
from parlour.shuffle.languages.javascript.lowering.lowering import Library, lowered
from parlour.shuffle.languages.javascript.lowering.names import library_source
from parlour.shuffle.languages.javascript.lowering.printing import is_inert
from parlour.shuffle.languages.javascript.script import Script
from parlour.shuffle.prover.analysis import MISMATCH, THOROUGH, USUAL, Effort, Subject, analysing
from parlour.shuffle.prover.machine.tree import Function, unsupported
from parlour.shuffle.prover.machine.values import Unsupported
from parlour.shuffle.prover.result import Proof

__all__ = ["USUAL", "proving", "subject_of"]


def subject_of(script: Script) -> Subject:
    """The script as the prover takes it. Nothing is run."""
    trial = script.trial
    library = Library(script.engine.parse_own(library_source()))
    before, after = map(script.engine.parse_own, (trial["before"], trial["after"]))
    surroundings = Surroundings(*(frozenset(trial[part]) for part in Surroundings._fields))
    try:
        program = lowered(script.tree, before, after, surroundings, library)
    except (Unsupported, RecursionError) as error:
        reason = error.reason if isinstance(error, Unsupported) else "the code is nested too deeply"
        program = Function("the program", [], [], unsupported(reason, 0))
    return Subject(program, script.reading.cards, script.reading.names, is_inert)


def proving(
    script: Script, effort: Effort = THOROUGH, chain_only: bool = False
) -> Generator[object, None, Proof]:
    """All that can be proved of the script, once the real engine has agreed. It yields progress."""
    analysis = yield from analysing(subject_of(script), effort, chain_only)
    draws = [[(draw.count, draw.value) for draw in draws] for draws in analysis.scripts]
    orders = yield from script.replaying(draws)
    return analysis.confirmed([MISMATCH if order == "mismatch" else order for order in orders])
