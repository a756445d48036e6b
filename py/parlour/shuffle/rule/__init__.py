"""The puzzle's rule: no variables, no change to the deck's length, no ready-made shuffle.

This says nothing of fairness. What the code shows is in `reading`, and the rest in `watch`.
"""

import ast
import re
from contextlib import closing, suppress
from dataclasses import replace

from parlour._steps import finish
from parlour.errors import InputError, Question
from parlour.shuffle.call import choosing
from parlour.shuffle.languages.engine import Call, Deck, Plan
from parlour.shuffle.languages.printout import Printout
from parlour.shuffle.languages.protocol import Settings, Source
from parlour.shuffle.languages.python.engine import Program
from parlour.shuffle.languages.python.engine.module import parse
from parlour.shuffle.languages.python.engine.session import Session
from parlour.shuffle.languages.python.engine.syntax import without_script
from parlour.shuffle.languages.python.engine.tracing import captured
from parlour.shuffle.languages.python.source import PythonEngine, PythonSource
from parlour.shuffle.limits import CARDS, SEED, card_count
from parlour.shuffle.loading import Shuffle, path_of, python_text
from parlour.shuffle.reading import Reading
from parlour.shuffle.report.ruling import BROKEN, Ruling, gravest
from parlour.shuffle.rule.reading import read
from parlour.shuffle.rule.watch import STEPS, watch

__all__ = ["Ruling", "judge_rule", "ruling_of"]

_PUZZLE_CALL = re.compile(r"(?<![\w.])(rand|swap)\(")
_OWN_FUNCTION = re.compile(r"\b(def|import)\b[^\n(]*\b(rand|swap)\b")


def judge_rule(source: Shuffle, cards: int = CARDS, *, call: str | None = None) -> Ruling:
    """Rule on Python source, a file or a built-in: `kept`, `arguable` or `broken`, with the line
    and the reason. This may run the code.

    >>> judge_rule("fisher-yates").sentence
    'Breaks the no-variables rule at line 2: the loop counter i is a variable.'
    """
    cards, text = card_count(cards), python_text(source, "the no-variables rule")
    on_paper = _on_paper(parse(text), "shuffle")
    if on_paper.verdict == BROKEN:
        return on_paper
    try:
        with captured():
            session = Session(text, cards, SEED, path_of(source), STEPS)
    except InputError:
        return on_paper
    with closing(session.module), suppress(InputError):
        return _ruling_on(_program(session, Settings(cards, SEED, call)))
    return on_paper


def _program(session: Session, settings: Settings) -> Program:
    """The rule holds for code that shuffles nothing, too."""
    engine = PythonEngine(session, Printout())
    with suppress(Question):
        if isinstance(source := finish(choosing(engine, settings)), PythonSource):
            return source.program
    call = Call(settings.call or "shuffle(deck)", Deck.of_numbers(settings.cards))
    reading = Reading(call.text, settings.cards, None, "")
    return Program(session, Plan(call, reading, (), entry="shuffle"))


def ruling_of(source: Source) -> Ruling | None:
    """`judge_rule` for code that is already loaded; None unless it is Python source."""
    if not isinstance(source, PythonSource) or source.text is None:
        return None
    ruling = _ruling_on(source.program)
    uses_puzzle = _PUZZLE_CALL.search(source.text) and not _OWN_FUNCTION.search(source.text)
    return replace(ruling, is_entry=bool(uses_puzzle) or ruling.verdict != BROKEN)


def _ruling_on(program: Program) -> Ruling:
    assert program.tree is not None
    on_paper = _on_paper(program.tree, program.entry)
    if on_paper.verdict == BROKEN:
        return on_paper
    # On a tie, what was seen to happen is the better reason.
    return gravest([*watch(program), on_paper])


def _on_paper(tree: ast.Module, entry: str | None) -> Ruling:
    return gravest(read(without_script(tree), entry))
