"""A Python shuffle, loaded once with its call, for sampling, proof and ruling alike."""

import ast
import struct
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

from parlour.errors import InputError, Question
from parlour.shuffle.decks import label_of, read_expected
from parlour.shuffle.languages.python.engine.attempts import Choice
from parlour.shuffle.languages.python.engine.call import listed
from parlour.shuffle.languages.python.engine.cards import Numbering, are_numbers, names_of
from parlour.shuffle.languages.python.engine.choice import Chooser
from parlour.shuffle.languages.python.engine.draws import Rand
from parlour.shuffle.languages.python.engine.module import FAULTS
from parlour.shuffle.languages.python.engine.session import Session
from parlour.shuffle.languages.python.engine.state import State, Undo
from parlour.shuffle.languages.python.engine.tracing import Meter, captured
from parlour.shuffle.limits import CARDS, SEED, STEP_SECONDS
from parlour.shuffle.reading import Misdeal, Outcomes, Reading
from parlour.shuffle.sampling.orders import pack, plain_items
from parlour.text import plain_newlines

_LONGEST_STRETCH = 128  # trials between two looks at the clock
_STILL_TRIALS = 64  # in a row, before a call that was taken on trust is looked into
_REPLAY_STEPS = 300_000


class Program:
    """Runs the code's top level and settles on its call, or raises a Question about it.

    `start` has the cards themselves. They are `dealt` if they come in by `deck`, and not if the
    call reaches them by itself. For a function object, `source` and `tree` are None.
    `steps` bounds the top level's work. Without `ask`, a doubtful call is taken as it stands.
    """

    def __init__(
        self,
        code: str | Callable[..., object],
        cards: int = CARDS,
        seed: int = SEED,
        *,
        call: str | None = None,
        deck: Sequence[Any] | None = None,
        path: Path | None = None,
        steps: int | None = None,
        ask: bool = True,
        gives: Any = None,
        expected: Any = None,
    ) -> None:
        self.path, self._seed, self._asked = path, seed, (cards, deck)
        self.cards_at_load = cards
        self._session = session = Session(code, cards, seed, path, steps)
        self.source = plain_newlines(code) if isinstance(code, str) else None
        self.tree: ast.Module | None = session.module.tree if isinstance(code, str) else None
        self.namespace, self.implied = session.module.namespace, session.module.implied
        self.skipped = tuple(session.module.skipped)
        self._end: Misdeal | InputError | None = None
        self._replayed: State | None = None
        self._early: list[bytes] = []
        try:
            self._chooser = Chooser(session, cards, deck)
            self.reading: Reading
            self._gives = gives or "order"
            if self._gives != "order":
                self._adopt(self._chooser.assume(call)._replace(tried=True))
                with self.rehearsal():
                    picks = len(self.run(list(self.dealt_cards)))
                labels = self.reading.names or map(str, range(len(self.start)))
                expected = expected or read_expected(labels) if gives == "outcome" else None
                self.reading = self.reading._replace(gives=gives, picks=picks, expected=expected)
                return
            self._adopt(self._choose(call, ask))
            if ask and self._unmoved is not None:
                self._try_in_earnest(call)
        except BaseException:
            self.close()
            raise

    @property
    def indent(self) -> int:
        """How far to the right of its columns in `tree` the source stands."""
        lines = [line for line in (self.source or "").split("\n") if line.strip()]
        return min((len(line) - len(line.lstrip(" \t")) for line in lines), default=0)

    @property
    def deck_name(self) -> str | None:
        """How each trial binds `deck`: as a "global", as a "local" of the call, or not at all."""
        return (
            "global" if self._session.deck_is_global else "local" if self._call.takes_deck else None
        )

    @property
    def restored(self) -> list[tuple[Any, ...]]:
        """What is put back before each trial: a pile and its cards, or an owner, name and pile."""
        return [undo.args for undo in self._undos if isinstance(undo, partial)]

    def edited(self, source: str, cards: int | None = None) -> "Program":
        """Other source, loaded with the same call, and the same cards unless a number is given."""
        cards, deck = (cards, None) if cards else self._asked
        call, steps = self.reading.call, _REPLAY_STEPS
        with captured():
            return Program(
                source,
                cards,
                self._seed,
                call=call,
                deck=deck,
                path=self.path,
                steps=steps,
                gives=self._gives,
                expected=None
                if self.reading.expected is None or cards != self._asked[0]
                else self.reading.expected,
            )

    def close(self) -> None:
        self._session.module.close()

    def deal(self, most: int) -> bytes | Misdeal | Outcomes:
        if self._gives != "order":
            with self._session.module.in_use(), self._session.randomness.in_use():
                runs = [self.run(list(self.dealt_cards)) for _ in range(min(most, 500))]
            if self._gives == "outcome":
                return Outcomes([label_of(run[0]) for run in runs])
            return b"".join(pack(self._numbered(run), len(self.start)) for run in runs)
        packed, self._early = self._early, []
        deadline = monotonic() + STEP_SECONDS
        with self._session.module.in_use(), self._session.randomness.in_use():
            while self._end is None and len(packed) < most:
                self._extend(packed, min(len(packed) + 1, _LONGEST_STRETCH, most - len(packed)))
                if monotonic() > deadline:
                    break
        if self._unmoved is not None:
            self._check_call_if_nothing_moves(packed)
        if packed or self._end is None:
            return b"".join(packed)
        if isinstance(self._end, InputError):
            raise self._end
        return self._end

    def replay(
        self,
        rand: Rand | None = None,
        rng: object = None,
        seed: int = 0,
        steps: int = _REPLAY_STEPS,
        *,
        names: Mapping[str, object] | None = None,
        fresh: bool = True,
    ) -> tuple[int, ...] | str | None:
        """One trial on generators of the caller's choosing; None if a card is lost or doubled.

        It starts from the state after loading, or if not `fresh`, after the previous replay.
        """
        session = self._session
        with self._set_aside():
            if not fresh and self._replayed:
                self._replayed.restore()
            if rand and self.namespace.get("rand") is session.randomness.rand:
                self.namespace["rand"] = rand
            self.namespace.update(names or {})
            with Meter(steps).running():
                order = self.run(list(self.dealt_cards), rng or session.randomness.rng, seed)
            numbers = self._numbered(order)
            if self.namespace.get("rand") is rand:
                self.namespace["rand"] = session.randomness.rand
            self._replayed = State(self.namespace)
        if self._gives == "outcome":
            return label_of(order[0])
        cards = set(numbers) & set(range(len(self.start)))
        is_whole = len(numbers) == len(cards) == self.reading.drawn
        return tuple(map(int, numbers)) if is_whole else None

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        """For calls of `run` that print nothing, and leave no trace in the code or its draws."""
        with self._set_aside(), self._session.randomness.aside("rehearsal"):
            yield

    def run(self, deck: list[Any], rng: object = None, seed: int | None = None) -> list[Any]:
        """One trial with this very list as `deck`: the cards as the call leaves them."""
        randomness = self._session.randomness
        for undo in self._undos:
            undo()
        self._session.point_swap_at(deck)
        try:
            seed = randomness.next_seed() if seed is None else seed
            result, deck = self._call.run(deck, rng or randomness.rng, seed)
            order = [result] if self._gives == "outcome" else listed(result)
            return (listed(deck) or []) if order is None else order
        except FAULTS as error:
            raise self._session.module.explain(error) from None

    @contextmanager
    def _set_aside(self) -> Iterator[None]:
        now = State(self.namespace)
        try:
            with self._session.module.in_use(), captured():
                self._session.state.restore()
                yield
        finally:
            now.restore()

    def _choose(self, call: str | None, ask: bool) -> Choice:
        try:
            return self._chooser.choose(call)
        except Question:
            if ask:
                raise
        return self._chooser.assume(call)

    def _try_in_earnest(self, call: str | None) -> None:
        """A call that was taken on trust has its first trial now, and is probed if that fails."""
        with suppress(*FAULTS), self._session.module.in_use(), self._session.randomness.in_use():
            self._extend(self._early, 1)
        if not self._early:
            self._session.state.restore()
            self._end = None
            self._adopt(self._chooser.choose(call, cautious=False))

    def _adopt(self, choice: Choice) -> None:
        outcome, session = choice.outcome, self._session
        self._call = session.call(outcome.call)
        self.call_tree, self.entry = self._call.tree, choice.entry
        self.start, self.dealt = tuple(outcome.start), outcome.dealt
        self.dealt_cards = list(outcome.deck.cards)
        self._unmoved: int | None = None if choice.tried else 0
        plain = are_numbers(self.start)
        self._numbering = Numbering(self.start, outcome.key)
        self._is_plain, self._quick_number = plain, self._numbering.quick()
        self._undos: list[Undo] = []
        if not self.dealt:
            self._undos = self._restoring()
        names = None if plain else names_of(self.start, outcome.key)
        notes = choice.notes + _skipped_notes(session.module.skipped)
        size, origin = len(self.start), outcome.deck.origin
        whose = f"the {size} cards of `{origin}`" if origin else f"{size} cards"
        sentence = f"Ran `{outcome.call}` on {whose if self.dealt else f'its own {size} cards'}."
        self.reading = Reading(outcome.call, size, names, sentence, notes)

    def _restoring(self) -> list[Undo]:
        """What puts the code's own cards back where a trial finds them."""
        with self.rehearsal():
            self.run(list(self.dealt_cards))
            return self._session.state.undoing(self._numbering.holds_cards)

    def _check_call_if_nothing_moves(self, packed: list[bytes]) -> None:
        assert self._unmoved is not None
        unmoved = pack(range(len(self.start)), len(self.start))
        self._unmoved = self._unmoved + len(packed) if set(packed) <= {unmoved} else None
        if self._unmoved is not None and self._unmoved >= _STILL_TRIALS:
            self._unmoved = None
            self._chooser.choose(self.reading.call, cautious=False)

    def _extend(self, packed: list[bytes], count: int) -> None:
        """`run`, many times over, with no more in the loop than a plain call needs."""
        session, cards, start = self._session, len(self.start), self.dealt_cards
        call, point_swap_at, rng = self._call.run, session.point_swap_at, session.randomness.rng
        undos, seeded = self._undos, "seed" in self._call.names
        number = None if self._is_plain else self._quick_number
        try:
            for _ in range(count):
                for undo in undos:
                    undo()
                point_swap_at(deck := start.copy())
                result, deck = call(deck, rng, session.randomness.next_seed() if seeded else 0)
                if result is None or (order := listed(result)) is None:
                    order = deck if type(deck) is list else listed(deck) or []
                found = _packed(order, cards, number) or self._pack(order)
                if found is None:
                    return
                packed.append(found)
        except FAULTS as error:
            if self.tree is None:
                raise  # whoever hands over a function gets its own error, with its traceback
            self._end = session.module.explain(error)

    def _pack(self, order: list[Any]) -> bytes | None:
        numbers = self._numbered(order)
        found = _packed(numbers, len(self.start))
        if found is None:
            self._end = Misdeal(plain_items(numbers))
        return found

    def _numbered(self, order: list[Any]) -> list[Any]:
        if self._is_plain:
            return plain_items(order)
        return self._numbering.number(order)


def _packed(order: Any, cards: int, number: Callable[[Any], Any] | None = None) -> bytes | None:
    try:
        return pack(number(order) if number else order, cards) if len(order) == cards else None
    except (TypeError, ValueError, LookupError, AttributeError, struct.error):
        return None


def _skipped_notes(skipped: Mapping[int, InputError]) -> tuple[str, ...]:
    if not skipped:
        return ()
    lines = ", ".join(map(str, list(skipped)[:8])) + (" and more" if len(skipped) > 8 else "")
    reason = next(iter(skipped.values())).message
    return (f"The shuffle ran without line{'s' * (len(skipped) > 1)} {lines} ({reason}).",)
