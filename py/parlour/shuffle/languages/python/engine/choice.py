"""Settles on the call: the user's own, or the one that the code leaves no doubt about."""

import sys
from collections.abc import Sequence
from typing import Any

from parlour.errors import Question
from parlour.shuffle.languages.python.engine.attempts import Attempts, Choice
from parlour.shuffle.languages.python.engine.decks import SMALLEST_PACK
from parlour.shuffle.languages.python.engine.functions import Functions
from parlour.shuffle.languages.python.engine.probe import Grade, Outcome
from parlour.shuffle.languages.python.engine.proposals import Candidate, Proposal, Proposer
from parlour.shuffle.languages.python.engine.session import Session
from parlour.shuffle.languages.python.engine.tracing import OutOfSteps

_MOST_CANDIDATES = 12
_NO_SHUFFLE = "no shuffle was found: the code must define a function shuffle(deck), or its like"


class Chooser:
    def __init__(self, session: Session, cards: int, deck: Sequence[Any] | None) -> None:
        self._session = session
        self._functions = Functions(session.module, session.function_name)
        self._groups = list(Proposer(session.module, self._functions, cards).groups())
        builders = [f"{name}()" for name in self._functions.builders()]
        self._attempts = Attempts(session, cards, deck, builders)

    def choose(self, call: str | None, *, cautious: bool = True) -> Choice:
        """With `cautious`, a plain call is not tried on code whose state cannot be put back."""
        is_fragile = self._session.function_name or not self._session.state.complete
        if cautious and is_fragile and self._groups and len(self._groups[0]) == 1:
            name, _, proposals = self._groups[0][0]
            if proposals[0].text == f"{name}(deck)" == (call or proposals[0].text):
                return self.assume(None)
        return self._follow(call) if call else self._propose()

    def assume(self, call: str | None) -> Choice:
        """The likeliest call on the likeliest deck, whatever it does."""
        if call:
            entry = self._functions.entry_of(self._session.call(call).tree)
        elif self._groups:
            entry, call = self._groups[0][0].name, self._groups[0][0].proposals[0].text
        else:
            raise Question(_NO_SHUFFLE)
        outcome = Outcome.assumed(Grade.MOVED, call, self._attempts.likeliest_deck)
        return Choice(outcome, entry, tried=False)

    def _follow(self, call: str) -> Choice:
        entry = self._functions.entry_of(self._session.call(call).tree)
        given = Candidate("", None, [Proposal("", call)])
        choice = self._attempts.best(given, search=False)._replace(entry=entry)
        if choice.outcome.grade != Grade.MOVED and not choice.outcome.error:
            better = self._attempts.best(given).outcome
            if better.grade == Grade.MOVED:
                message = f"`{call}` does not give the order, which ends up elsewhere. Is this it?"
                raise Question(message, candidates=[better.call])
        return self._accepted(choice, given=True)

    def _propose(self) -> Choice:
        """A group with a weaker claim is heard only if all of the stronger one did nothing."""
        tried: list[Choice] = []
        for group in self._groups:
            choices = list(map(self._attempts.best, group[:_MOST_CANDIDATES]))
            if moving := [choice for choice in choices if choice.outcome.grade == Grade.MOVED]:
                return _only(moving)
            telling = [choice for choice in choices if choice.outcome.grade != Grade.STILL]
            tried = telling or tried or choices
            if telling or any(candidate.name == "shuffle" for candidate in group):
                break
        if len(tried) == 1:
            return self._accepted(tried[0], given=False)
        if not tried:
            raise next(iter(self._session.module.skipped.values()), Question(_NO_SHUFFLE))
        found = ", ".join(dict.fromkeys(str(choice.entry) for choice in tried))
        raise Question(
            f"found {found}, but none shuffled a deck as it stands. How is the shuffle called?",
            candidates=dict.fromkeys(choice.outcome.call for choice in tried),
        )

    def _accepted(self, choice: Choice, *, given: bool) -> Choice:
        """The choice, if its verdict would be about the code and not about our reading of it."""
        outcome, call = choice.outcome, choice.outcome.call
        if outcome.grade == Grade.STILL:
            message = f"`{call}` {outcome.reason}. Which call gives the shuffled cards?"
            raise Question(message, candidates=[] if given else [call])
        if outcome.error and outcome.grade == Grade.FAILED and call != f"{choice.entry}(deck)":
            sys.stdout.write(outcome.printed)  # a plain call is left to fail in its own trial
            raise self._question_about(outcome.error, call)
        is_meant = given or outcome.error or outcome.sound or _is_named(choice)
        if outcome.grade == Grade.DOUBTFUL and not is_meant:
            message = f"`{call}` does not give the whole deck back. Which call shuffles it?"
            raise Question(message, candidates=[call])
        return choice

    def _question_about(self, error: BaseException, call: str) -> Question:
        if isinstance(error, Question):
            return error
        if isinstance(error, OutOfSteps):
            return Question(f"`{call}` does not finish", candidates=[call])
        found = self._session.module.explain(error)
        return Question(f"{found.message}. The call was", found.line, candidates=[call])


def _only(moving: list[Choice]) -> Choice:
    """The one shuffle among functions that all move cards.

    Of a wrapper and its helper it is the wrapper, and of several wrappers the helper they share.
    """
    moving = [choice for choice in moving if not _is_few(choice.outcome)] or moving
    moving.sort(key=lambda choice: (choice.outcome.dealt, -len(choice.outcome.start)))
    choices: dict[object, Choice] = {}
    for choice in moving:  # an inherited method counts once, on the largest deck of its own
        if all(choice.outcome.call != other.outcome.call for other in choices.values()):
            choices.setdefault(choice.code or choice.entry, choice)
    helpers = {code: c.outcome.called & choices.keys() - {code} for code, c in choices.items()}
    for code, choice in list(choices.items()):
        if helpers[code] and not (choice.outcome.sound or _is_named(choice)):
            del helpers[code]  # it deals from the deck, and is no broken wrapper
    outermost = [code for code in helpers if not any(code in some for some in helpers.values())]
    shared = [code for code in helpers if all(code in helpers[outer] for outer in outermost)]
    for codes in (outermost, shared):
        if len(codes) == 1:
            return choices[codes[0]]
    raise Question(
        "the code has several shuffles. Which is to be tested?",
        candidates=[choice.outcome.call for choice in choices.values()],
    )


def _is_few(outcome: Outcome) -> bool:
    """Seats and turns are shuffled too."""
    return not outcome.dealt and len(outcome.start) < SMALLEST_PACK


def _is_named(choice: Choice) -> bool:
    return "shuffle" in str(choice.entry).lower()
