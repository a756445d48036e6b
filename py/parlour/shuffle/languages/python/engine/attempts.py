"""Tries the ways of calling one function, on the decks that it may be meant for."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from types import CodeType
from typing import Any, NamedTuple

from parlour.errors import Question
from parlour.shuffle.languages.python.engine import decks
from parlour.shuffle.languages.python.engine.decks import Deck
from parlour.shuffle.languages.python.engine.probe import Grade, Outcome, Probe
from parlour.shuffle.languages.python.engine.proposals import Candidate, Proposal
from parlour.shuffle.languages.python.engine.session import Session
from parlour.shuffle.languages.python.engine.tracing import OutOfSteps
from parlour.shuffle.limits import CARDS

_MOST_FOR_OTHER_DECKS = 3
_FEWEST_SPARE = 4  # cards that stay at the bottom; fewer may be an off-by-one
# Errors that a wrong argument gives, and that say less than any other about the code itself.
_MISFITS = (TypeError, AttributeError)


class Choice(NamedTuple):
    """`outcome.call` is the whole call. It is not `tried` if trying could have spoilt the run."""

    outcome: Outcome
    entry: str | None = None
    notes: tuple[str, ...] = ()
    tried: bool = True
    code: CodeType | None = None  # the entry's


class Attempts:
    """The code's own cards come first, unless the user has asked for others than the usual 52."""

    def __init__(
        self, session: Session, cards: int, deck: Sequence[Any] | None, builders: Sequence[str]
    ) -> None:
        self._session = session
        self._asked = decks.numbers(cards) if deck is None else Deck(tuple(deck))
        self._insists = deck is not None or cards != CARDS
        packs, self._examples = decks.own_decks(session, builders)
        self._likely = [self._asked, *packs] if self._insists else [*packs, self._asked]

    @property
    def likeliest_deck(self) -> Deck:
        return self._likely[0]

    @cached_property
    def _written_sizes(self) -> list[int]:
        return decks.written_sizes(self._session.module.tree)

    def best(self, candidate: Candidate, *, search: bool = True) -> Choice:
        """The first way of calling it that moves cards, or else the most telling failure."""
        failures: list[Outcome] = []
        for proposal, outcome in self._each(candidate.proposals, search):
            if proposal.only_constructs and candidate.code not in outcome.called:
                outcome = outcome._replace(grade=min(outcome.grade, Grade.STILL))
            if outcome.grade == Grade.MOVED:
                outcome = self._from_sorted(proposal, outcome)
                if self._insists:
                    outcome = self._resized(candidate, proposal, outcome, search)
                elif outcome.dealt and outcome.deck is self._asked:
                    outcome = self._at_its_written_size(proposal, outcome, search)
                notes = self._notes(outcome, failures)
                return Choice(outcome, candidate.name, notes, code=candidate.code)
            failures.append(outcome)
            if isinstance(outcome.error, OutOfSteps):
                break
        first = candidate.proposals[0]
        if first.unfilled and all(failure.grade <= Grade.STILL for failure in failures):
            needs = f"{candidate.name} needs {' and '.join(first.unfilled)}"
            line = candidate.code.co_firstlineno if candidate.code else None
            message = f"{needs}, which only you can give. Fill in the call"
            question = Question(message, line, candidates=[first.text])
            failed = Outcome.assumed(Grade.FAILED, first.text, self._asked)
            failures = [failed._replace(error=question)]
        return Choice(max(failures, key=_how_telling), candidate.name)

    def _each(self, proposals: list[Proposal], search: bool) -> Iterator[tuple[Proposal, Outcome]]:
        """Each proposal on the likeliest deck; then, after an error, a few on other decks."""
        filled = [proposal for proposal in proposals if not proposal.unfilled]
        dealing = [p for p in filled if "deck" in p.text or not p.setup][:_MOST_FOR_OTHER_DECKS]
        errors: list[type] = []

        def pairs() -> Iterator[tuple[Proposal, Deck]]:
            yield from ((proposal, self.likeliest_deck) for proposal in filled)
            for deck in self._other_decks() if errors else ():
                yield from ((proposal, deck) for proposal in dealing)

        for proposal, deck in pairs():
            sizes = self._written_sizes if IndexError in errors else []
            if sizes and len(deck.cards) not in sizes:
                continue  # spare cards would hide an index that runs off the end
            outcome = self._probe(proposal, deck, search)
            errors += [type(outcome.error)] if outcome.error else []
            if outcome.grade == Grade.MOVED or any(deck is likely for likely in self._likely):
                yield proposal, outcome

    def _other_decks(self) -> Iterator[Deck]:
        yield from self._likely[1:]
        if self._asked.is_numbers:
            yield from decks.stand_ins(self._session, len(self._asked.cards))
            yield from self._examples
            yield from map(decks.numbers, self._written_sizes)

    def _probe(self, proposal: Proposal, deck: Deck, search: bool) -> Outcome:
        call = self._session.call(proposal.text)
        outcome = Probe(self._session, call, deck, search=search).outcome()
        if outcome.dealt and not (outcome.sound or call.takes_deck):
            unaided = Probe(self._session, call, Deck(()), search=search).outcome()
            outcome = unaided if unaided.grade == Grade.MOVED else outcome  # it fills its own
        if outcome.is_usual:
            return outcome
        completed = proposal._replace(action=outcome.place.after(proposal.action))
        return outcome._replace(call=completed.text)

    def _from_sorted(self, proposal: Proposal, found: Outcome) -> Outcome:
        """A constructor that shuffles in some other way would hide the faults of the method."""
        if not proposal.setup.startswith("p = ") or "= deck" in proposal.setup:
            return found
        made = self._probe(Proposal("", proposal.setup), found.deck, search=True)
        if made.grade != Grade.MOVED or not made.place.is_on_the_object:
            return found
        setup = f"{proposal.setup}; {made.place.path} = list(range({len(made.start)}))"
        outcome = self._probe(Proposal(setup, proposal.action), found.deck, search=True)
        if outcome.grade == Grade.STILL:
            return made  # the method adds nothing, so the call must not claim to test it
        return outcome if outcome.grade == Grade.MOVED else found

    def _at_its_written_size(self, proposal: Proposal, found: Outcome, search: bool) -> Outcome:
        """Code that never asks for the length, and moves just 40 cards, is meant for 40."""
        sizes = self._written_sizes
        if CARDS in sizes or decks.asks_length(self._session.module.tree):
            return found
        for size in sizes:
            if size <= CARDS - _FEWEST_SPARE and tuple(found.order[size:]) == found.start[size:]:
                outcome = self._probe(proposal, decks.numbers(size), search)
                if outcome.grade == Grade.MOVED and outcome.sound:
                    return outcome
        return found

    def _resized(
        self, candidate: Candidate, proposal: Proposal, found: Outcome, search: bool
    ) -> Outcome:
        """On the cards that were asked for if the code can take them, and else on its own."""
        if found.dealt:
            if found.sound or CARDS not in self._written_sizes or not self._asked.is_numbers:
                return found
            whole = self._probe(proposal, decks.numbers(CARDS), search)  # it has 52 written in
            return whole if whole.grade == Grade.MOVED and whole.sound else found
        others = [p for p in candidate.proposals if "deck" in p.text and not p.unfilled]
        if not (found.place.in_result or proposal.only_constructs):
            setup = Proposal(proposal.setup, f"{found.place.path} = deck").text
            others.insert(0, Proposal(setup, proposal.action))
        outcomes = (self._probe(other, self._asked, search) for other in others if search)
        dealt = (o for o in outcomes if o.grade == Grade.MOVED and o.dealt)
        return next((o for o in dealt if o.sound or not found.sound), found)

    def _notes(self, outcome: Outcome, failures: list[Outcome]) -> tuple[str, ...]:
        """Why the run is not the one that the user would expect, if it is not."""
        size, asked = len(outcome.start), len(self._asked.cards)
        errors = [f.error for f in failures if f.error and len(f.deck.cards) == asked]
        why = self._session.module.explain(errors[0]).text if errors else None
        if why and ".__new__(" in outcome.call:
            return (f"The constructor was left out, because it fails ({why}).",)
        if why and outcome.dealt and size != asked:
            return (f"On {asked} cards the code fails ({why}), so its own {size} were used.",)
        is_expected = self._insists or (outcome.dealt and not outcome.deck.origin)
        if is_expected and (size != asked or not (outcome.dealt or self._asked.is_numbers)):
            return (f"The code is written for its own {size} cards, so those were used.",)
        return ()


def _how_telling(outcome: Outcome) -> tuple[bool, bool]:
    """An error of the code's own says more than a call that did nothing."""
    is_own_error = outcome.error is not None and not isinstance(outcome.error, _MISFITS)
    return outcome.grade == Grade.DOUBTFUL, is_own_error
