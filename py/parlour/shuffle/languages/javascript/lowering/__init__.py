"""The prover's front end for JavaScript and TypeScript: lowering, and replay in the real engine."""

from parlour.shuffle.languages.javascript.lowering.globals import Surroundings
from parlour.shuffle.languages.javascript.lowering.lowering import Library, lowered
from parlour.shuffle.languages.javascript.lowering.names import library_source
from parlour.shuffle.languages.javascript.lowering.printing import is_inert
from parlour.shuffle.languages.javascript.script import Script
from parlour.shuffle.prover.machine.tree import Function, unsupported
from parlour.shuffle.prover.machine.values import Unsupported
from parlour.shuffle.prover.search.loaded import Subject

__all__ = ["subject_of"]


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
    return Subject(program, script.reading, is_inert, state_bits={"Math.random": 128})
