"""Python with its call, for sampling, proof and ruling alike."""

import ast
import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from copy import copy
from time import monotonic
from typing import Any

from parlour.errors import InputError
from parlour.shuffle.languages.cards import LONGEST_LABEL
from parlour.shuffle.languages.engine import Plan
from parlour.shuffle.languages.protocol import Dealt
from parlour.shuffle.languages.python.engine.call import listed
from parlour.shuffle.languages.python.engine.cards import Numbering, described
from parlour.shuffle.languages.python.engine.draws import Draws
from parlour.shuffle.languages.python.engine.editing import edit_in_force
from parlour.shuffle.languages.python.engine.module import FAULTS, bound_names, parse
from parlour.shuffle.languages.python.engine.replay import OffScript, ScriptedDraws
from parlour.shuffle.languages.python.engine.session import Session, Trials
from parlour.shuffle.languages.python.engine.state import State
from parlour.shuffle.languages.python.engine.tracing import Meter, OutOfSteps, time_limit
from parlour.shuffle.limits import STEP_SECONDS
from parlour.shuffle.prover.evidence import MISMATCH, Replayed
from parlour.shuffle.prover.machine.values import Draw
from parlour.shuffle.reading import Misdeal, Outcomes
from parlour.shuffle.sampling.orders import pack, plain_items
from parlour.text import plain_newlines

_LONGEST_STRETCH = 128  # trials between two looks at the clock
_REPLAY_STEPS = 2_000_000


class Program:
    """`start` has the cards themselves. For a function object, `source` and `tree` are None.

    `setup_tree` runs once after the top level, and `call_tree` for each trial.
    """

    def __init__(self, session: Session, plan: Plan) -> None:
        module = session.module
        self._session, self.source = session, session.text
        self.tree: ast.Module | None = None if session.handed else module.tree
        self.namespace, self.implied = module.namespace, module.implied
        self.skipped, self.cards_at_load = tuple(module.skipped), session.cards_at_load
        self.setup_tree = session.compiled(plan.call.setup).tree
        self.call_tree, self.entry = session.compiled(plan.call.text).tree, plan.entry
        self.global_names = {*module.namespace, *module.free_names, *bound_names(self.setup_tree)}
        self._end: Misdeal | InputError | None = None
        self.early: list[Any] = []  # trials that were dealt, and are still to be handed over
        with module.in_use(), session.randomness.in_use():
            if plan.call.setup or not session.handed:
                session.state.restore()
            self._prepare(plan)

    def _prepare(self, plan: Plan) -> None:
        session = self._session
        self._plan, self.reading = plan, plan.reading
        self.dealt_cards = session.cards_of(plan.call.deck)
        self._trials = self._set_up(session.randomness)
        self._state = State(self.namespace) if plan.call.setup else session.state
        self.start = tuple(session.catalogue.objects[card.index] for card in plan.start)
        self._is_plain = all(
            type(c.value) is int and c.value == n for n, c in enumerate(plan.start)
        )
        self.start = self.start or tuple(self.dealt_cards)
        self._numbering = Numbering(self.start, plan.fields)

    def _set_up(self, draws: Draws) -> Trials:
        try:
            with time_limit():
                return Trials(self._session, self._plan.call, self.dealt_cards, draws)
        except (*FAULTS, OutOfSteps) as error:
            raise self._session.module.explain(error) from None

    @property
    def indent(self) -> int:
        """How far to the right of its columns in `tree` the source stands."""
        lines = [line for line in (self.source or "").split("\n") if line.strip()]
        return min((len(line) - len(line.lstrip(" \t")) for line in lines), default=0)

    @property
    def deck_name(self) -> str | None:
        """How each trial binds `deck`: as a "global", as a "local" of the call, or not at all."""
        if self._session.deck_is_global:
            return "global"
        return "local" if self._session.compiled(self.reading.call).takes_deck else None

    @property
    def restored(self) -> list[tuple[Any, ...]]:
        """What is put back before each trial: a pile and its cards, or an owner, name and pile."""
        return [undo.args for undo in self._trials.undos]

    def edited(self, source: str, cards: int | None = None) -> "Program":
        """Other source with the same call. It can be proved and replayed, but deals nothing."""
        other, session = copy(self), self._session
        other.source, other.tree = plain_newlines(source), parse(source)
        if (plan := self._plan.resized(cards)) is not self._plan:
            with session.set_aside(session.state), session.randomness.aside("resizing"):
                other._prepare(plan)
        return other

    def close(self) -> None:
        if self.source is self._session.text:
            self._session.module.close()

    def deal(self, most: int) -> Dealt:
        dealt, self.early = self.early, []
        session, deadline = self._session, monotonic() + STEP_SECONDS
        extend = self._extend_labels if self.reading.gives == "outcome" else self._extend
        try:
            with session.module.in_use(), session.randomness.in_use(), time_limit():
                while self._end is None and len(dealt) < most:
                    extend(dealt, min(len(dealt) + 1, _LONGEST_STRETCH, most - len(dealt)))
                    if monotonic() > deadline:
                        break
        except (*FAULTS, OutOfSteps) as error:
            if self.tree is None and not isinstance(error, OutOfSteps):
                raise  # whoever hands over a function gets its own error, with its traceback
            self._end = session.module.explain(error)
        if dealt or self._end is None:
            return Outcomes(dealt) if self.reading.gives == "outcome" else b"".join(dealt)
        if isinstance(self._end, InputError):
            raise self._end
        return self._end

    def replayed(self, scripts: Sequence[Sequence[Draw]], ignores_seeds: bool) -> list[Replayed]:
        """What each script gives. The first is run twice in a row, and must repeat itself."""
        session, draws = self._session, ScriptedDraws(ignores_seeds)
        is_edited = self.tree is not None and self.source is not session.text
        with (
            session.set_aside(session.state),
            edit_in_force(session, self.tree) if is_edited else nullcontext(),
            draws.in_use(self.namespace, session.randomness.rand),
        ):
            try:
                trials = self._set_up(draws)
            except InputError:
                return [MISMATCH] * len(scripts)
            found = [self._replay(trials, draws, script) for script in (*scripts[:1], *scripts)]
        return found[1:] if found[:1] == found[1:2] else [MISMATCH] * len(scripts)

    def _replay(self, trials: Trials, draws: ScriptedDraws, script: Sequence[Draw]) -> Replayed:
        draws.pending = list(reversed(script))
        try:
            with Meter(_REPLAY_STEPS).running():
                result, deck = trials.call.run(*trials.arguments(draws))
                found = self._checked(result, deck)
        except (OffScript, OutOfSteps):
            return MISMATCH
        except FAULTS:
            found = None
        return MISMATCH if draws.pending else found

    def _checked(self, result: Any, deck: Any) -> Replayed:
        """The label, or the cards' numbers; None if a card is lost or doubled."""
        if self.reading.gives == "outcome":
            return described(result).label(self._plan.name_field)
        numbers = self._numbered(self._order(result, deck))
        cards = set(numbers) & set(range(len(self.start)))
        return tuple(numbers) if len(numbers) == len(cards) == self.reading.drawn else None

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """For calls of `run` that print nothing, and leave no trace in the code or its draws."""
        with self._session.set_aside(self._state), self._session.randomness.aside("rehearsal"):
            yield

    def run(self, deck: list[Any]) -> None:
        """One trial with this very list as `deck`."""
        try:
            arguments = self._trials.arguments(self._session.randomness, deck)
            self._order(*self._trials.call.run(*arguments))
        except FAULTS as error:
            raise self._session.module.explain(error) from None

    def _order(self, result: Any, deck: Any) -> list[Any]:
        order = listed(result)
        is_blank = order and order[0] is None and all(card is None for card in order)
        if order is None or (is_blank and self._plan.blank_is_deck):
            return (listed(deck) or []) if self.reading.gives == "order" else [result]
        return order

    def _extend(self, packed: list[bytes], count: int) -> None:
        """Many trials, with no more in the loop than a plain call needs."""
        session, trials = self._session, self._trials
        cards, drawn, start, undos = len(self.start), self.reading.drawn, trials.cards, trials.undos
        call, point_swap_at, rng = trials.call.run, session.point_swap_at, session.randomness.rng
        is_seeded, is_order = "seed" in trials.call.names, self.reading.gives == "order"
        number = None if self._is_plain else self._numbering.quick
        for _ in range(count):
            for undo in undos:
                undo()
            point_swap_at(deck := start.copy())
            result, deck = call(deck, rng, session.randomness.next_seed() if is_seeded else 0)
            is_in_place = result is None and is_order and type(deck) is list
            order = deck if is_in_place else self._order(result, deck)
            found = _packed(order, drawn, cards, number) if is_order else None
            if not (found or (found := _packed(numbers := self._numbered(order), drawn, cards))):
                self._end = Misdeal(plain_items(numbers))
                return
            packed.append(found)

    def _extend_labels(self, labels: list[str], count: int) -> None:
        trials, draws, name_field = self._trials, self._session.randomness, self._plan.name_field
        for _ in range(count):
            result, _deck = trials.call.run(*trials.arguments(draws))
            is_plain = type(result) is int or (type(result) is str and len(result) < LONGEST_LABEL)
            labels.append(str(result) if is_plain else described(result).label(name_field))

    def _numbered(self, order: list[Any]) -> list[Any]:
        return plain_items(order) if self._is_plain else self._numbering.number(order)


def _packed(
    order: Any, drawn: int, cards: int, number: Callable[[Any], Any] | None = None
) -> bytes | None:
    try:
        return pack(number(order) if number else order, cards) if len(order) == drawn else None
    except (TypeError, ValueError, LookupError, AttributeError, struct.error):
        return None
