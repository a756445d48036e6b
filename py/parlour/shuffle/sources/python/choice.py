"""Settles on the call: the user's own, or the one that the code leaves no doubt about."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from parlour.errors import Question
from parlour.shuffle.limits import CARDS
from parlour.shuffle.sources.python import decks
from parlour.shuffle.sources.python.decks import Deck
from parlour.shuffle.sources.python.functions import Functions
from parlour.shuffle.sources.python.probe import DECK, RESULT, Grade, Outcome, Probe
from parlour.shuffle.sources.python.proposals import Candidate, Proposal, Proposer
from parlour.shuffle.sources.python.session import Session
from parlour.shuffle.sources.python.tracing import OutOfSteps

_MOST_CANDIDATES = 12
_NO_SHUFFLE = "no shuffle was found: the code must define a function shuffle(deck), or its like"
# Errors that a wrong argument gives, and that say less than any other about the code itself.
_MISFITS = (TypeError, AttributeError)


class Choice(NamedTuple):
    """`outcome.call` is the whole call. It is not `tried` if trying could have spoilt the run."""

    outcome: Outcome
    entry: str | None = None
    notes: tuple[str, ...] = ()
    tried: bool = True


class Chooser:
    def __init__(self, session: Session, cards: int, deck: Sequence[Any] | None) -> None:
        self._session, self._cards = session, cards
        self._asked = decks.numbers(cards) if deck is None else Deck(tuple(deck))
        self._insists = deck is not None or cards != CARDS
        self._functions = Functions(session.module, session.function_name)
        self._proposer = Proposer(session.module, self._functions, cards)
        builders = [f"{name}()" for name in self._functions.builders()]
        self._packs, self._examples = decks.own_decks(session, builders)

    def choose(self, call: str | None, *, cautious: bool = True) -> Choice:
        """With `cautious`, a plain call is not tried on code whose state cannot be put back."""
        session = self._session
        fragile = cautious and (session.function_name or not session.state.complete)
        first = next(self._proposer.groups(), [])
        if fragile and len(first) == 1 and (self._insists or not self._packs):
            plain = f"{first[0].name}(deck)"
            if call in (None, plain) and first[0].proposals[:1] == [Proposal("", plain)]:
                return self.assume(plain)
        return self._follow(call) if call else self._propose()

    def assume(self, call: str | None) -> Choice:
        """The likeliest call on the deck that was asked for, whatever it does."""
        first = next(self._proposer.groups(), [])
        if not (call or first):
            raise Question(_NO_SHUFFLE)
        entry = self._functions.entry_of(self._session.call(call).tree) if call else first[0].name
        text = call or first[0].proposals[0].text
        return Choice(Outcome.assumed(Grade.MOVED, text, self._asked), entry, tried=False)

    def _follow(self, call: str) -> Choice:
        names = self._session.call(call).tree
        given = Candidate("", None, [Proposal("", call)])
        choice = self._try(given, search=False)
        if choice.outcome.grade in (Grade.STILL, Grade.DOUBTFUL) and not choice.outcome.error:
            better = self._try(given).outcome
            if better.grade == Grade.MOVED:
                message = f"`{call}` does not give the order, which ends up elsewhere. Is this it?"
                raise Question(message, candidates=[better.call])
        return self._accepted(choice._replace(entry=self._functions.entry_of(names)), given=True)

    def _propose(self) -> Choice:
        tried: list[Choice] = []
        for group in self._proposer.groups():
            choices = [self._try(candidate) for candidate in group[:_MOST_CANDIDATES]]
            pairs = zip(group, choices, strict=False)
            if moving := [
                (c, choice) for c, choice in pairs if choice.outcome.grade == Grade.MOVED
            ]:
                return _only(moving)
            tried = tried or choices
            if any(c.outcome.grade != Grade.STILL or c.entry == "shuffle" for c in choices):
                tried = choices
                break
        telling = [choice for choice in tried if choice.outcome.grade != Grade.STILL] or tried
        if len(telling) == 1:
            return self._accepted(telling[0], given=False)
        if skipped := self._session.module.skipped:
            raise next(iter(skipped.values()))
        if not telling:
            raise Question(_NO_SHUFFLE)
        found = ", ".join(dict.fromkeys(str(choice.entry) for choice in telling))
        raise Question(
            f"found {found}, but none shuffled a deck as it stands. How is the shuffle called?",
            candidates=dict.fromkeys(choice.outcome.call for choice in telling),
        )

    def _accepted(self, choice: Choice, *, given: bool) -> Choice:
        """The choice, if its verdict would be about the code and not about our reading of it."""
        outcome, call = choice.outcome, choice.outcome.call
        if outcome.grade == Grade.STILL:
            message = f"`{call}` {outcome.stillness}. Which call gives the shuffled cards?"
            raise Question(message, candidates=[] if given else [call])
        if outcome.grade == Grade.FAILED and call != f"{choice.entry}(deck)":
            sys.stdout.write(outcome.printed)  # a plain call is left to fail in its own trial
            raise self._failure(outcome)
        is_named = given or outcome.error or "shuffle" in str(choice.entry).lower()
        if outcome.grade == Grade.DOUBTFUL and not (is_named or outcome.sound):
            message = f"`{call}` does not give the whole deck back. Which call shuffles it?"
            raise Question(message, candidates=[call])
        return choice

    def _failure(self, outcome: Outcome) -> Question:
        error = outcome.error
        assert error is not None
        if isinstance(error, Question):
            return error
        if isinstance(error, OutOfSteps):
            return Question(f"`{outcome.call}` does not finish", candidates=[outcome.call])
        found = self._session.module.explain(error)
        return Question(f"{found.message}. The call was", found.line, candidates=[outcome.call])

    def _try(self, candidate: Candidate, *, search: bool = True) -> Choice:
        """The first way of calling it that moves cards, or else the most telling attempt."""
        attempts: list[Outcome] = []
        for proposal, outcome in self._attempts(candidate, search):
            if outcome.grade == Grade.MOVED:
                resized = self._resized(proposal, outcome) if search else None
                outcome = resized or self._at_written_size(proposal, outcome, search)
                return Choice(outcome, candidate.name, self._size_notes(outcome, attempts))
            attempts.append(outcome)
            if isinstance(outcome.error, OutOfSteps):
                break
        unfilled = candidate.proposals[0]
        if unfilled.unfilled and all(a.grade <= Grade.STILL for a in attempts):
            question = Question(
                f"{candidate.name} needs {' and '.join(unfilled.unfilled)}, which only you can "
                "give. Fill in the call",
                candidate.code.co_firstlineno if candidate.code else None,
                candidates=[unfilled.text],
            )
            attempts = [Outcome(Grade.FAILED, unfilled.text, self._asked, error=question)]
        return Choice(max(attempts, key=_how_telling), candidate.name)

    def _attempts(self, candidate: Candidate, search: bool) -> Iterator[tuple[Proposal, Outcome]]:
        """Each proposal on the likeliest deck; then, after an error, on other decks."""
        proposals = [proposal for proposal in candidate.proposals if not proposal.unfilled]
        usual = [self._asked, *self._packs] if self._insists else [*self._packs, self._asked]
        dealing = [p for p in proposals if "deck" in p.text or not p.setup][:3]
        sizes = decks.written_sizes(self._session.module.tree)
        errors: list[type] = []

        def pairs() -> Iterator[tuple[Proposal, Deck]]:
            yield from ((proposal, usual[0]) for proposal in proposals)
            for deck in self._other_decks(usual[1:], sizes) if errors else ():
                yield from ((proposal, deck) for proposal in dealing)

        for proposal, deck in pairs():
            if IndexError in errors and sizes and len(deck.cards) not in sizes:
                continue  # spare cards would hide an index that runs off the end
            outcome = self._probe(proposal, deck, search)
            errors += [type(outcome.error)] if outcome.error else []
            if outcome.grade == Grade.MOVED or any(deck is each for each in usual):
                yield proposal, outcome

    def _other_decks(self, usual: list[Deck], sizes: list[int]) -> Iterator[Deck]:
        yield from usual
        if self._asked.is_numbers:
            yield from decks.stand_ins(self._session, self._cards)
            yield from self._examples
            yield from map(decks.numbers, sizes)

    def _probe(self, proposal: Proposal, deck: Deck, search: bool) -> Outcome:
        call = self._session.call(proposal.text)
        outcome = Probe(self._session, call, deck, search=search).outcome()
        if outcome.dealt and not (outcome.sound or call.takes_deck):
            unaided = Probe(self._session, call, Deck(()), search=search).outcome()
            outcome = unaided if unaided.grade == Grade.MOVED else outcome  # it fills its own
        if search and outcome.grade >= Grade.DOUBTFUL and not outcome.error:
            return outcome._replace(call=_completed(proposal, outcome))
        return outcome

    def _resized(self, proposal: Proposal, own: Outcome) -> Outcome | None:
        """The cards that were asked for, put in the place of the code's own."""
        if own.dealt or not self._insists or own.in_result:
            return None
        if proposal.action.startswith("p = "):  # the constructor shuffles; try the method alone
            return None
        setup = "; ".join(filter(None, [proposal.setup, f"{own.place} = deck"]))
        outcome = self._probe(Proposal(setup, proposal.action), self._asked, search=True)
        return outcome if outcome.grade == Grade.MOVED and outcome.dealt else None

    def _at_written_size(self, proposal: Proposal, outcome: Outcome, search: bool) -> Outcome:
        """Code that has 52 written into it is not broken for failing on 4 cards."""
        sizes = decks.written_sizes(self._session.module.tree)
        if outcome.dealt and not outcome.sound and self._cards != CARDS and CARDS in sizes:
            whole = self._probe(proposal, decks.numbers(CARDS), search)
            return whole if whole.grade == Grade.MOVED and whole.sound else outcome
        return outcome

    def _size_notes(self, outcome: Outcome, attempts: list[Outcome]) -> tuple[str, ...]:
        size, asked = len(outcome.start), len(self._asked.cards)
        errors = [a.error for a in attempts if a.error and len(a.deck.cards) == asked]
        if size == asked or not (self._insists or (errors and outcome.dealt)):
            return ()
        if errors and outcome.dealt:
            why = self._session.module.explain(errors[0]).text
            return (f"On {asked} cards the code fails ({why}), so its own {size} were used.",)
        return (f"The code is written for {size} cards, so those were used, and not {asked}.",)


def _completed(proposal: Proposal, outcome: Outcome) -> str:
    """The call, ending in the place where its order was found."""
    place, action = outcome.place, proposal.action
    if outcome.in_result and place == "*":
        action = f"sum({action}, [])"
    elif outcome.in_result and place != RESULT:
        action = f"({action}){place}" if action.startswith("await ") else action + place
    elif not outcome.in_result and (place != DECK or outcome.gave_a_list):
        is_bare = action.startswith("p = ") and ";" not in action and place.startswith("p.")
        action = action[4:] + place[1:] if is_bare else f"{action}; {place}"
    return proposal._replace(action=action).text


def _how_telling(outcome: Outcome) -> tuple[int, bool]:
    """An error of the code's own says more than a call that did nothing."""
    is_own_error = outcome.error is not None and not isinstance(outcome.error, _MISFITS)
    return outcome.grade == Grade.DOUBTFUL, is_own_error


def _only(moving: list[tuple[Candidate, Choice]]) -> Choice:
    """Of a wrapper and its helper, the wrapper; of several wrappers, the helper that they share."""
    moving = [pair for pair in moving if not _is_few(pair[1].outcome)] or moving
    by_code: dict[object, Choice] = {}
    for candidate, choice in moving:  # an inherited method counts once, on the largest deck
        rival = by_code.get(candidate.code or candidate.name)
        if rival is None or _claim(choice) > _claim(rival):
            by_code[candidate.code or candidate.name] = choice
    if any(c.outcome.sound for c in by_code.values()):  # a dealer is no broken wrapper
        by_code = {
            code: c
            for code, c in by_code.items()
            if c.outcome.sound or "shuffle" in str(c.entry).lower() or not _helpers(code, by_code)
        }
    helpers = {helper for code in by_code for helper in _helpers(code, by_code)}
    outermost = [code for code in by_code if code not in helpers]
    shared = [h for h in helpers if all(h in _helpers(code, by_code) for code in outermost)]
    for codes in (outermost, shared):
        if len(codes) == 1:
            return by_code[codes[0]]
    raise Question(
        "the code has several shuffles. Which is to be tested?",
        candidates=[choice.outcome.call for choice in by_code.values()],
    )


def _is_few(outcome: Outcome) -> bool:
    """Seats and turns are shuffled too."""
    return not outcome.dealt and len(outcome.start) < decks.SMALLEST_PACK


def _claim(choice: Choice) -> tuple[bool, int]:
    return not choice.outcome.dealt, len(choice.outcome.start)


def _helpers(code: object, choices: dict[object, Choice]) -> list[object]:
    return [other for other in choices if other != code and other in choices[code].outcome.called]
