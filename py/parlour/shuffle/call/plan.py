"""How the trials of a call follow each other: what is made once, and what is put back."""

import re
from collections.abc import Hashable, Mapping, Sequence

from parlour.shuffle.call.candidates import Functions
from parlour.shuffle.call.cards import names_of
from parlour.shuffle.call.trial import Finding, Trial
from parlour.shuffle.languages.cards import Pile
from parlour.shuffle.languages.description import steps_of, words_of
from parlour.shuffle.languages.engine import DECK, RESULT, Call, Detail, Engine, Plan, Run
from parlour.shuffle.languages.protocol import Job, Settings
from parlour.shuffle.reading import Reading, StandIn

_RUNS = 3
_RUNS_ON_FEW_CARDS = 12
_FEW_CARDS = 8
_LISTED_LINES = 8


def planning(engine: Engine, functions: Functions, found: Finding, settings: Settings) -> Job[Plan]:
    trial = Trial(engine, functions, found.call, found.deck)
    call = Call(found.call, found.deck)
    is_plain = found.is_dealt and len(trial.statements) == 1 and found.gives == "order"
    if not (is_plain or found.error):
        call = yield from _later_calls(trial, found)
    resizes = (
        found.is_dealt and trial.takes_deck | (found.gives == "order") and not settings.expected
    )
    return Plan(
        call,
        _reading(engine, found),
        found.start,
        found.key.fields,
        found.name_field,
        trial.blank_is_deck,
        resizes and not (found.gives == "outcome" and found.deck.origin),
        found.name or None,
        trial.mentions,
    )


def _later_calls(trial: Trial, found: Finding) -> Job[Call]:
    """Trials are later calls on the same object, with its cards put back and nothing else."""
    engine, whole = trial.engine, Call(found.call, found.deck)
    count = _RUNS if len(found.start) > _FEW_CARDS else _RUNS_ON_FEW_CARDS
    runs = (yield from engine.attempt(whole, count, Detail.PLACES, afresh=True)).runs
    if not runs:
        return whole
    first, *rest = trial.statements
    calls = [(whole, 0)]
    if _is_made_once(trial, found, runs):
        calls.insert(0, (Call("; ".join(s.text for s in rest), found.deck, first.text), 1))
    for call, stage in calls:
        held, filled = _changed(runs, stage, found, trial.statements[-1].text)
        call = call._replace(restored=held)
        later = (yield from engine.attempt(call, _RUNS, Detail.RESULT)).runs
        sizes = [len(run.after[trial.usual_place(run)]) for run in later]
        if len(later) < _RUNS or max(sizes) > sizes[0] or found.gives != "order":
            call = call._replace(restored=held + filled)  # a list that it only ever adds to
        if later:
            break
    return call


def _is_made_once(trial: Trial, found: Finding, runs: Sequence[Run]) -> bool:
    """Whether the first statement makes an object, and the others do the drawing with it."""
    first, *rest = trial.statements
    text = "; ".join(statement.text for statement in rest)
    drawing = [f.name for f in trial.functions.named_in(text) if trial.functions.draws(f)]
    has_method = any(f"{first.assigns}.{name}(" in text for name in drawing)
    if not (first.assigns and (has_method or (drawing and first.makes in words_of(text)))):
        return False
    if DECK in words_of(first.text) and (
        trial.usual_place(runs[0]) == DECK or rest[-1].text == DECK
    ):
        return False  # each trial's own deck is the order
    # If making the object shuffles its cards, a later call does not start where the first did.
    before = [run.stages[-1 - rest[-1].is_path] for run in runs]
    own = [path for path in before[0] if steps_of(path)[0] == first.assigns]
    cards = set(found.key.of(found.start))
    piles = [path for path in own if _holds(found.key.of(before[0][path]), cards)]
    piles = [path for path in piles if path == rest[-1].text or not rest[-1].is_path]
    starts = [[found.key.of(stage.get(path, ())) for path in piles] for stage in before]
    return all(start == starts[0] for start in starts)


def _holds(keys: Sequence[object], cards: set[Hashable]) -> bool:
    return 2 * sum(key in cards for key in keys) > len(keys)


def _changed(
    runs: Sequence[Run], stage: int, found: Finding, last: str
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The lists that hold the cards at first and are changed, and those that are filled later."""
    cards = set(found.key.of(found.start))
    before: Mapping[str, Pile] = runs[0].stages[stage]
    held, filled = [], []
    for path, pile in before.items():
        is_changed = any(run.after.get(path) != run.stages[stage].get(path) for run in runs)
        if path == DECK or path.startswith(RESULT) or not (is_changed or path == last):
            continue
        if _holds(found.key.of(pile), cards) and (stage or not found.is_dealt):
            held.append(path)
        elif not pile and is_changed:
            filled.append(path)
    return tuple(held), tuple(filled)


def _reading(engine: Engine, found: Finding) -> Reading:
    file, size = engine.description, len(found.labels or found.start)
    names = found.labels or names_of(found.start, found.key)
    is_copy = any(
        f.is_copy and re.search(rf"(?<![.\w]){f.name}\(", found.call) for f in file.functions
    )
    stand_ins = tuple(each for each in file.stand_ins if is_copy or each.kind != "closure")
    if found.function and engine.dialect.bare.format(owner := found.function.owner) in found.call:
        stand_ins += (StandIn("constructor", owner),)
    return Reading(
        found.call,
        size,
        None if names == tuple(map(str, range(size))) else names,
        _sentence(found, size),
        found.notes + _skipped(file.skipped),
        found.gives,
        len(found.order) if found.gives == "selection" else 1,
        found.expected,
        stand_ins,
    )


def _sentence(found: Finding, size: int) -> str:
    ran, noun = f"Ran `{found.call}`", "cards" if found.gives == "order" else "items"
    origin = (found.deck.origin or "").partition(";")[0]
    dealt = f"the {size} {noun} of `{origin}`" if origin else f"{size} {noun}"
    whose = dealt if found.is_dealt else f"its own {size} {noun}"
    values = [card.value for card in found.start]
    if found.gives == "order":
        return f"{ran} on {whose}."
    if found.gives == "outcome":
        return f"{ran}, which gives one {f'of {whose}' if found.start else 'outcome'}."
    if not found.is_dealt and type(low := values[0]) is int and values == [*range(low, low + size)]:
        whose = f"the numbers {low} to {values[-1]}"
    return f"{ran}, which picks {len(found.order)} of {whose}."


def _skipped(reasons: Mapping[int, str]) -> tuple[str, ...]:
    if not reasons:
        return ()
    lines = ", ".join(map(str, list(reasons)[:_LISTED_LINES]))
    lines += " and more" * (len(reasons) > _LISTED_LINES)
    reason = next(iter(reasons.values()))
    return (f"The shuffle ran without line{'s' * (len(reasons) > 1)} {lines} ({reason}).",)
