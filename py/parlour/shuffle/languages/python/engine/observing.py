"""Tries a call, and notes every list that it leaves or holds."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from traceback import walk_tb
from typing import Any

from parlour.shuffle.languages.cards import Pile
from parlour.shuffle.languages.engine import (
    DECK,
    ENDLESS,
    HANDS,
    MISFIT,
    OUT_OF_RANGE,
    RESULT,
    Attempt,
    Call,
    Detail,
    Run,
)
from parlour.shuffle.languages.python.engine.call import listed
from parlour.shuffle.languages.python.engine.missing import Missing, MissingError
from parlour.shuffle.languages.python.engine.module import FAULTS
from parlour.shuffle.languages.python.engine.ownership import is_own_code
from parlour.shuffle.languages.python.engine.session import STEPS, Session, Trials
from parlour.shuffle.languages.python.engine.state import attributes, is_pile
from parlour.shuffle.languages.python.engine.tracing import (
    Meter,
    OutOfSteps,
    PileWatcher,
    captured,
    items_of,
    time_limit,
)
from parlour.shuffle.limits import MAX_OUTCOMES, MIN_CARDS

_DEEPEST = 3
_MOST_PARTS = 12
_MOST_PLACES = 60
_ERROR_TYPES = {
    OutOfSteps: ENDLESS,
    IndexError: OUT_OF_RANGE,
    TypeError: MISFIT,
    AttributeError: MISFIT,
}


def attempt(
    session: Session, call: Call, count: int, detail: Detail, *, afresh: bool, aloud: bool
) -> Attempt:
    module, randomness = session.module, session.randomness
    found = Attempt((), [])
    module.stage.used = None
    with module.in_use(), randomness.aside("trying"), nullcontext() if aloud else captured():
        undrawn = randomness.position()
        try:
            with time_limit():
                session.state.restore()
                cards = session.cards_of(call.deck)
                found = found._replace(dealt=session.catalogue.pile(cards))
                for number in range(count):
                    if afresh and number:
                        session.state.restore()
                    if afresh or not number:
                        trials = Trials(session, call, cards, randomness)
                    found.runs.append(_Observer(session, detail).run(trials))
        except (*FAULTS, OutOfSteps) as error:
            if not _is_the_codes(error):
                raise
            kind = next((v for k, v in _ERROR_TYPES.items() if isinstance(error, k)), "other")
            found = found._replace(error=module.explain(error), error_type=kind)
        finally:
            session.state.restore()
        return found._replace(drew=randomness.position() != undrawn, lacked=module.stage.used)


class _Observer:
    def __init__(self, session: Session, detail: Detail) -> None:
        self._session, self._detail, self._pile = session, detail, session.catalogue.pile
        self._stages: list[dict[str, Any]] = []

    def run(self, trials: Trials) -> Run:
        session, detail = self._session, self._detail
        arguments = trials.arguments(session.randomness)
        unused = None if trials.call.takes_deck or not trials.cards else arguments[0]
        meter = PileWatcher(STEPS, unused) if detail == Detail.INSIDE else Meter(STEPS)
        with meter.running():
            result, deck, names = trials.call.run_openly(*arguments, self._look)
            result = listed(result) if isinstance(result, Iterator) else result
            order, left = listed(result), listed(deck)
        if isinstance(result, Missing) and session.module.stage.used and left == trials.cards:
            bool(result)  # it fails, and says what is missing
        after = {} if order is None else {RESULT: self._pile(order[: MAX_OUTCOMES + 1])}
        after[DECK] = self._pile((left or [])[: MAX_OUTCOMES + 1])
        if detail:
            inside = [(path, pile) for path, pile in self._lists(result, RESULT) if path != RESULT]
            if isinstance(result, list | tuple) and set(map(type, result)) == {list}:
                inside.append((HANDS, [card for hand in result for card in hand]))
            after = after | self._described(self._places(names, inside)) | after
        seen = meter.sightings if isinstance(meter, PileWatcher) else ()
        sightings = [(name, self._pile(items)) for name, items in seen]
        value = session.catalogue.card(None if isinstance(result, Missing) else result)
        return Run(value, after, list(map(self._described, self._stages)), sightings)

    def _look(self, names: Mapping[str, Any]) -> None:
        if self._detail:
            tracer = sys.gettrace()
            sys.settrace(None)
            self._stages.append(self._places(names, []))
            sys.settrace(tracer)

    def _places(self, names: Mapping[str, Any], found: list[tuple[str, Any]]) -> dict[str, Any]:
        for name, value in (*names.items(), *self._session.module.namespace.items()):
            if not name.startswith("__"):
                found += self._lists(value, name)
        found.sort(key=lambda each: len(each[1]) < MIN_CARDS)
        return {path: items_of(pile) for path, pile in found[:_MOST_PLACES]}

    def _described(self, places: Mapping[str, Any]) -> dict[str, Pile]:
        """Only after the run, which shows the fields that do not last."""
        return {path: self._pile(items) for path, items in places.items()}

    def _lists(self, value: Any, path: str, depth: int = _DEEPEST) -> Iterator[tuple[str, Any]]:
        """The lists in a value, each with the path that reaches it."""
        if (is_pile(value) or isinstance(value, tuple)) and len(value) <= MAX_OUTCOMES:
            yield path, value
        parts = {
            f".{name}": part for name, part in attributes(value).items() if name.isidentifier()
        }
        if isinstance(value, dict) and len(value) <= _MOST_PARTS:
            parts |= {f"[{key!r}]": part for key, part in value.items() if type(key) in (str, int)}
        elif isinstance(value, list | tuple) and len(value) <= _MOST_PARTS:
            parts |= {f"[{index}]": part for index, part in enumerate(value)}
        for step, part in parts.items() if depth else ():
            yield from self._lists(part, path + step, depth - 1)


def _is_the_codes(error: BaseException) -> bool:
    """Whether it came from the code, or from the iterator that the code returned."""
    codes = [frame.f_code for frame, _ in walk_tb(error.__traceback__)]
    is_theirs = any(is_own_code(code) or code.co_name == "listed" for code in codes)
    return is_theirs or isinstance(error, MissingError | OutOfSteps)
