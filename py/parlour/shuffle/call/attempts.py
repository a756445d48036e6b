"""Tries the ways of calling one function, on the decks that it may be meant for."""

from collections.abc import Iterator

from parlour.errors import Question
from parlour.shuffle.call import decks
from parlour.shuffle.call.candidates import Functions, names_shuffle
from parlour.shuffle.call.orders import Orders
from parlour.shuffle.call.picks import Picks
from parlour.shuffle.call.proposals import Proposal, Proposer
from parlour.shuffle.call.trial import FailedError, Finding, Grade, Trial
from parlour.shuffle.languages.description import Function, steps_of, words_of
from parlour.shuffle.languages.engine import (
    DECK,
    ENDLESS,
    HANDS,
    MISFIT,
    OUT_OF_RANGE,
    RESULT,
    Deck,
    Detail,
    Engine,
)
from parlour.shuffle.languages.protocol import Job, Settings
from parlour.shuffle.limits import CARDS

_MOST_FOR_OTHER_DECKS = 3


class Attempts:
    """The code's own cards come first, unless the user has asked for others than the usual 52."""

    def __init__(
        self, engine: Engine, functions: Functions, settings: Settings, own: dict[Deck, int]
    ) -> None:
        self.engine, self.functions, self.settings = engine, functions, settings
        self.proposer = Proposer(functions, engine.dialect, settings.cards)
        self._asked = Deck(settings.deck or tuple(range(settings.cards)))
        self._insists = settings.deck is not None or settings.cards != CARDS
        self._own = own
        packs = [deck for deck, size in own.items() if size >= decks.SMALLEST_PACK]
        self._likely = [self._asked, *packs] if self._insists else [*packs, self._asked]
        self._sizes = decks.written_sizes(engine.description)

    @property
    def likeliest_deck(self) -> Deck:
        return self._likely[0]

    def best(
        self, function: Function | None, proposals: list[Proposal], *, search: bool = True
    ) -> Job[Finding]:
        """The first way of calling it that moves cards, or else the most telling failure."""
        failures: list[Finding] = []
        for proposal, deck in self._pairs(proposals, failures):
            found = yield from self.probe(proposal, deck, search=search)
            if found.grade == Grade.MOVED:
                found = yield from self._refined(found, proposal, proposals, search)
                notes = self._notes(found, failures)
                return found.but(function=function or found.function, notes=notes)
            failures += [found] * (deck in self._likely)
            if found.error_type == ENDLESS or isinstance(found.error, Question):
                break
        first = proposals[0]
        if function and first.unfilled and all(f.grade <= Grade.STILL for f in failures):
            needs = f"{function.name} needs {' and '.join(first.unfilled)}"
            message = f"{needs}, which only you can give. Fill in the call"
            question = Question(message, function.line, candidates=[first.text])
            failures = [Finding(Grade.FAILED, first.text, self._asked, error=question)]
        found = max(failures, key=_how_telling)
        return found.but(function=function or found.function)

    def probe(self, proposal: Proposal, deck: Deck, *, search: bool = True) -> Job[Finding]:
        """What comes of one call, which is completed to reach its cards if it may `search`."""
        trial = Trial(self.engine, self.functions, proposal.text, deck)
        found = yield from self._read(trial, search)
        if found.is_dealt and not (found.is_sound or trial.takes_deck) and trial.reaches_deck:
            empty = Trial(self.engine, self.functions, proposal.text, Deck())
            unaided = yield from self._read(empty, search)
            found = unaided if unaided.grade == Grade.MOVED else found  # it fills its own
        if (
            search
            and found.gives == "selection"
            and found.place == f"{RESULT}[0]"
            and found.grade != Grade.MOVED
        ):
            return (yield from self.probe(proposal._replace(action=f"{proposal.action}[0]"), deck))
        is_own_deck = found.place == DECK and DECK in self.engine.description.names
        names_pile = (
            search
            and is_own_deck
            and found.gives == "order"
            and trial.reaches_deck > trial.takes_deck
        )
        if found.is_usual and not (names_pile and found.grade == Grade.MOVED):
            return found
        return found.but(call=proposal._replace(action=self._reaching(found.place, proposal)).text)

    def _read(self, trial: Trial, search: bool) -> Job[Finding]:
        gives, orders = self.settings.gives, Orders(trial, search=search)
        try:
            (first,) = yield from trial.runs(1, Detail.RESULT)
            is_order = gives == "order" or (not gives and trial.is_named_shuffle)
            glimpsed = orders.at_a_glance(first)
            found = glimpsed or (yield from orders.finding())
            is_whole = found.grade == Grade.MOVED and found.is_sound
            is_result = found.place.startswith(RESULT) or first.value.is_nothing
            is_plain = (is_whole and is_result) or (
                found.grade == Grade.MOVED and names_shuffle(trial.name)
            )
            if not is_order and (gives or not is_plain):
                picked = yield from Picks(trial, self.settings, search=search).finding(found)
                unfit = trial.finding(Grade.STILL, reason=f"does not give one {gives}")
                found = picked or (unfit if gives else found)
        except Question as question:
            return trial.finding(Grade.DOUBTFUL, error=question)
        except FailedError as failed:
            # Code that was stopped may only be slow, if it is known where to look.
            _, _, _, error, error_type, _ = failed.attempt
            grade = Grade.DOUBTFUL if error_type == ENDLESS and trial.takes_deck else Grade.FAILED
            return trial.finding(grade, error=error, error_type=error_type)
        is_idle = found.grade != Grade.MOVED and not trial.drew
        return (
            trial.finding(Grade.FAILED, error=trial.lacked) if trial.lacked and is_idle else found
        )

    def _reaching(self, place: str, proposal: Proposal) -> str:
        """The call's last statements: the action, and then what reaches this place."""
        action, holder = proposal.action, self.proposer.holder
        value = f"({action})" if action.startswith("await ") else action
        if place == HANDS:
            return self.engine.dialect.flat.format(value)
        if place.startswith(RESULT):
            return value + place.removeprefix(RESULT)
        if proposal.only_constructs and place.startswith(f"{holder}."):
            return action.removeprefix(f"{holder} = ") + place.removeprefix(holder)
        return f"{action}; {place}"

    def _pairs(
        self, proposals: list[Proposal], failures: list[Finding]
    ) -> Iterator[tuple[Proposal, Deck]]:
        """Each proposal on the likeliest deck; then, if those have failed, a few on other decks."""
        filled = [proposal for proposal in proposals if not proposal.unfilled]
        dealing = [p for p in filled if DECK in words_of(p.text) or not p.setup]
        yield from ((proposal, self._deck_for(proposal)) for proposal in filled)
        overruns = any(f.error_type == OUT_OF_RANGE for f in failures)
        others = []
        if any(f.error for f in failures):
            others += self._likely[1:]
            if not self.settings.deck:
                others += decks.stand_ins(self.engine, self.settings.cards)
                others += [deck for deck in self._own if deck not in self._likely][:1]
                others += map(Deck.of_numbers, self._sizes)
        elif any(f.grade == Grade.DOUBTFUL for f in failures) and not self.settings.deck:
            # A language that raises no error leaves gaps, or marks numbers in vain.
            has_gaps = any(card.is_nothing for f in failures for card in f.order)
            others += map(Deck.of_numbers, self._sizes * has_gaps)
            others += [self._asked._replace(as_objects=True)] * all(f.is_sound for f in failures)
        for deck in others:
            size = self._own.get(deck) or len(deck.values) or self.settings.cards
            if not (overruns and self._sizes and size not in self._sizes):
                # Otherwise spare cards would hide an index that runs off the end.
                yield from ((proposal, deck) for proposal in dealing[:_MOST_FOR_OTHER_DECKS])

    def _deck_for(self, proposal: Proposal) -> Deck:
        """Code that is passed no list keeps its own `deck`, however short."""
        keeps_own = not self._insists and DECK not in words_of(proposal.text)
        if keeps_own and (own := Deck(origin=DECK)) in self._own and own not in self._likely:
            self._likely.append(own)
        return own if keeps_own and own in self._own else self._likely[0]

    def _refined(
        self, found: Finding, proposal: Proposal, proposals: list[Proposal], search: bool
    ) -> Job[Finding]:
        if found.gives != "order":
            return (yield from self._as_in_the_file(found)) if search else found
        if search and found.lacks and found.is_dealt:
            found = yield from self._without_constructor(proposal, proposals, found)
        if search:
            found = yield from self._from_sorted(proposal, found)
        if search and found.lacks and not found.is_dealt and len(found.start) == CARDS:
            found = yield from self._resized(proposal, proposals, found)  # its cards are stand-ins
        if found.is_dealt and not (found.is_sound or found.deck.origin or self.settings.deck):
            return (yield from self._on_enough_cards(proposal, found, search))
        if self._insists and search and not found.is_dealt:
            return (yield from self._resized(proposal, proposals, found))
        if found.is_dealt and found.deck is self._asked and not self._insists:
            return (yield from self._at_its_written_size(proposal, found, search))
        return found

    def _as_in_the_file(self, found: Finding) -> Job[Finding]:
        """A pick is judged on the list that the file gives it, if there is just one."""
        own = self.proposer.as_in_the_file(found.function) if found.function else []
        if len(own) != 1 or own[0].unfilled or self._insists or DECK in words_of(own[0].text):
            return found
        other = yield from self.probe(own[0], found.deck)
        return other if (other.grade, other.gives) == (Grade.MOVED, found.gives) else found

    def _without_constructor(
        self, proposal: Proposal, proposals: list[Proposal], found: Finding
    ) -> Job[Finding]:
        """One that shuffles what a missing import gave it could only stop the proof."""
        if any(map(self.functions.draws, self.functions.named_in(proposal.setup))):
            bare = self.engine.dialect.bare.format(found.function and found.function.owner)
            for other in (each for each in proposals if bare in each.setup):
                tried = yield from self.probe(other, found.deck)
                if tried.grade == Grade.MOVED and tried.is_sound and not tried.lacks:
                    return tried
        return found

    def _from_sorted(self, proposal: Proposal, found: Finding) -> Job[Finding]:
        """A constructor that shuffles in some other way would hide the faults of the method."""
        holder = self.proposer.holder
        if not proposal.setup.startswith(f"{holder} = ") or found.is_dealt:
            return found
        if not any(map(self.functions.draws, self.functions.named_in(proposal.setup))):
            return found
        constructs = ";" not in proposal.setup
        made = yield from self.probe(Proposal("", proposal.setup, (), constructs), found.deck)
        if made.grade != Grade.MOVED or steps_of(made.place)[0] != holder:
            return found
        numbers = self.engine.dialect.numbers.format(len(made.start))
        in_order = Proposal(f"{proposal.setup}; {made.place} = {numbers}", proposal.action)
        other = yield from self.probe(in_order, found.deck)
        if other.grade == Grade.STILL:
            return made  # the method adds nothing, so the call must not claim to test it
        return other if other.grade == Grade.MOVED else found

    def _at_its_written_size(
        self, proposal: Proposal, found: Finding, search: bool
    ) -> Job[Finding]:
        """Code that never asks for the length, and moves just 40 cards, is meant for 40."""
        for size in decks.smaller_sizes(self.engine.description):
            if found.order[size:] == found.start[size:]:
                other = yield from self.probe(proposal, Deck.of_numbers(size), search=search)
                if other.grade == Grade.MOVED and other.is_sound:
                    return other
        return found

    def _on_enough_cards(self, proposal: Proposal, found: Finding, search: bool) -> Job[Finding]:
        """Code that has a larger size written in leaves gaps in a smaller deck, or loses cards."""
        has_gaps = any(card.is_nothing for card in found.order)
        sizes = [size for size in self._sizes if size > len(found.start)]
        for size in [CARDS] * self._insists if CARDS in self._sizes else sizes * has_gaps:
            other = yield from self.probe(proposal, Deck.of_numbers(size), search=search)
            if other.grade == Grade.MOVED and other.is_sound:
                return other
        return found

    def _resized(self, proposal: Proposal, proposals: list[Proposal], own: Finding) -> Job[Finding]:
        """On the cards that were asked for if the code can take them, and else on its own."""
        others = [p for p in proposals if DECK in words_of(p.text) and not p.unfilled]
        if not (own.place.startswith(RESULT) or proposal.only_constructs):
            setups = (
                Proposal(proposal.setup, f).text for f in self.engine.dialect.fillings(own.place)
            )
            others[:0] = [Proposal(setup, proposal.action) for setup in setups]
        for other in dict.fromkeys(others):
            found = yield from self.probe(other, self._asked)
            is_as_good = found.is_sound or not own.is_sound
            if found.grade == Grade.MOVED and found.is_dealt and is_as_good:
                return found
        return own

    def _notes(self, found: Finding, failures: list[Finding]) -> tuple[str, ...]:
        """Why the run is not the one that the user would expect, if it is not."""
        size, asked = len(found.start), len(self._asked.values)
        why = next((f.error.text for f in failures if f.error and f.deck is self._asked), None)
        owner = found.function.owner if found.function else ""
        if why and owner and self.engine.dialect.bare.format(owner) in found.call:
            return (f"The constructor was left out, because it fails ({why}).",)
        if found.gives != "order":
            return ()
        if why and found.is_dealt and size != asked:
            return (f"On {asked} cards the code fails ({why}), so its own {size} were used.",)
        is_expected = self._insists or (found.is_dealt and not found.deck.origin)
        if is_expected and (size != asked or (self.settings.deck and not found.is_dealt)):
            return (f"The code is written for its own {size} cards, so those were used.",)
        return ()


def _how_telling(found: Finding) -> tuple[bool, bool]:
    """An error of the code's own says more than a call that did nothing."""
    return found.grade == Grade.DOUBTFUL, found.error is not None and found.error_type != MISFIT
