"""Settles on the call: the user's own, or the one that the code leaves no doubt about."""

from contextlib import suppress

from parlour.errors import InputError, Question
from parlour.shuffle.call.attempts import Attempts
from parlour.shuffle.call.callers import as_it_is_used, callers_of
from parlour.shuffle.call.candidates import Functions, names_pick, names_shuffle
from parlour.shuffle.call.decks import SMALLEST_PACK, own_decks, smaller_sizes
from parlour.shuffle.call.plan import planning
from parlour.shuffle.call.proposals import Proposal
from parlour.shuffle.call.trial import Finding, Grade
from parlour.shuffle.languages.description import BLANK, Function
from parlour.shuffle.languages.engine import DECK, ENDLESS, MISFIT, RESULT, Call, Detail, Engine
from parlour.shuffle.languages.protocol import Job, Settings, Source
from parlour.shuffle.sampling.orders import unpack

_MOST_CANDIDATES = 12
_NO_SHUFFLE = "no shuffle was found: the code must define a function shuffle(deck), or its like"


def choosing(engine: Engine, settings: Settings) -> Job[Source]:
    """The code with its call, ready to deal. Raises a Question if the call is in doubt."""
    functions = Functions(engine.description)
    attempts = Attempts(engine, functions, settings, (yield from own_decks(engine, functions)))
    if not engine.description.is_restorable and (source := (yield from _untried(attempts))):
        return source
    if settings.call:
        found = yield from _followed(attempts, settings.call)
    else:
        found = yield from _proposed(attempts)
    return (yield from engine.adopt((yield from planning(engine, functions, found, settings))))


def _untried(attempts: Attempts) -> Job[Source | None]:
    """Where trying would leave a trace, a plain shuffle is judged by its first real trial."""
    engine, functions, settings = attempts.engine, attempts.functions, attempts.settings
    match functions.groups():
        case [[function], *_] if not (settings.gives or callers_of(functions, function)):
            text = attempts.proposer.proposals(function)[0].text
        case _:
            return None
    is_plain = text == f"{function.name}(deck)" == (settings.call or text)
    if not is_plain or smaller_sizes(engine.description):
        return None
    deck = attempts.likeliest_deck
    dealt = (yield from engine.attempt(Call(DECK, deck), 1, Detail.RESULT)).dealt
    found = Finding(Grade.MOVED, text, deck, dealt, function=function)
    if not (names_shuffle(function.name) or engine.description.handed):
        return None
    source = yield from engine.adopt((yield from planning(engine, functions, found, settings)))
    with suppress(InputError):
        if isinstance(first := (yield from engine.first_trial()), bytes):
            order = list(unpack(first, len(dealt)))
            if order != sorted(order) == list(range(len(dealt))):
                if not settings.call:
                    yield from as_it_is_used(attempts, found)  # it may ask about the top level
                return source
    return None


def _followed(attempts: Attempts, call: str) -> Job[Finding]:
    given = [Proposal("", call)]
    found = yield from attempts.best(None, given, search=False)
    if found.grade != Grade.MOVED and not found.error:
        better = yield from attempts.best(None, given)
        if better.grade == Grade.MOVED and better.call != call:
            message = f"`{call}` does not give the order, which ends up elsewhere. Is this it?"
            raise Question(message, candidates=[better.call])
    return (yield from _accepted(attempts, found, given=True))


def _proposed(attempts: Attempts) -> Job[Finding]:
    """A group with a weaker claim is heard only if all of the stronger one did nothing."""
    functions, tried = attempts.functions, list[Finding]()
    for group in functions.groups():
        findings = []
        for function in group[:_MOST_CANDIDATES]:
            findings.append(
                (yield from attempts.best(function, attempts.proposer.proposals(function)))
            )
        if moving := [found for found in findings if found.grade == Grade.MOVED]:
            found = yield from as_it_is_used(attempts, _only(functions, moving))
            return (yield from _called_again(attempts, found))
        telling = [found for found in findings if found.grade != Grade.STILL]
        tried = [f for f in tried if f.grade != Grade.STILL] or telling or tried or findings
        is_helper = all(isinstance(f.error, Question) and not _is_named(f) for f in telling)
        is_settled = not is_helper or any(function.name == "shuffle" for function in group)
        has_copy = not telling and any(f.is_copy and f not in group for f in functions.all)
        if is_settled and not has_copy and attempts.settings.gives in (None, "order"):
            break
    outer = [f for f in tried if not any(_wraps(functions, other, f) for other in tried)]
    if len(outer) == 1:
        return (yield from _accepted(attempts, outer[0], given=False))
    if not tried:
        for line, reason in functions.description.skipped.items():
            raise InputError(reason, line)
        raise Question(_NO_SHUFFLE)
    names = ", ".join(dict.fromkeys(found.name for found in tried))
    why = next(
        (f" ({found.error.text})" for found in tried if found.error_type and found.error), ""
    )
    raise Question(
        f"found {names}, but none shuffled a deck as it stands{why}. How is the shuffle called?",
        candidates=dict.fromkeys(found.call for found in tried),
    )


def _called_again(attempts: Attempts, found: Finding) -> Job[Finding]:
    """A shuffle that the constructor calls is judged there, unless it fails when called again."""
    functions, holder = attempts.functions, attempts.proposer.holder
    maker = found.function and functions.constructor(found.function.owner)
    is_made = maker and found.place.startswith(f"{holder}.") and ";" not in found.call
    if not (maker and is_made and found.gives == "order" and len(found.start) >= SMALLEST_PACK):
        return found
    for method in functions.reached(maker):
        is_shuffle = names_shuffle(method.name) and method.owner == maker.owner
        if is_shuffle and method.kind == "method" and not method.parameters:
            made = found.call.removesuffix(found.place.removeprefix(holder))
            again = f"{holder} = {made}; {holder}.{method.name}(); {found.place}"
            tried = yield from attempts.engine.attempt(Call(again, found.deck), 1, Detail.PLACES)
            if any(run.stages[1].get(found.place) == run.after.get(RESULT) for run in tried.runs):
                message = f"{method.name} shuffles in the constructor, but not when called again"
                question = f"{message}. Which is to be tested?"
                raise Question(question, method.line, candidates=[found.call, again])
    return found


def _accepted(attempts: Attempts, found: Finding, *, given: bool) -> Job[Finding]:
    """The finding, if its verdict would be about the code and not about our reading of it."""
    call, error, name = found.call, found.error, found.name
    if isinstance(error, Question):
        raise error
    if found.grade == Grade.STILL:
        for line, reason in attempts.engine.description.skipped.items() if name == "rerun" else ():
            raise InputError(reason, line)
        message = f"`{call}` {found.reason}. Which call gives the shuffled cards?"
        raise Question(message, candidates=[] if given else [call])
    is_plain = call == f"{name}(deck)" and attempts.settings.gives in (None, "order")
    if (
        found.error_type == MISFIT
        and error
        and is_plain
        and names_pick(name)
        and not names_shuffle(name)
    ):
        message = f"{name} cannot draw from plain numbers ({error.message}). Give it your own list"
        raise Question(f"{message} in the call", error.line, candidates=[f"{name}({BLANK})"])
    is_left_to_fail = is_plain and (found.error_type or attempts.engine.description.handed)
    if error and found.grade == Grade.FAILED and not is_left_to_fail:
        if is_plain:
            raise error
        if found.error_type != ENDLESS:
            yield from attempts.engine.attempt(Call(call, found.deck), 1, Detail.RESULT, aloud=True)
        raise Question(f"{error.message}. The call was", error.line, candidates=[call])
    if found.grade == Grade.DOUBTFUL and not (given or error or found.is_sound or _is_named(found)):
        message = f"`{call}` does not give the whole deck back. Which call shuffles it?"
        raise Question(message, candidates=[call])
    return found


def _only(functions: Functions, moving: list[Finding]) -> Finding:
    """The one to judge, among functions that all draw. A shuffle comes before a pick.

    Of a wrapper and its helper it is the wrapper, and of several wrappers the helper they share.
    """
    orders = [f for f in moving if f.gives == "order"]
    # Seats and turns are shuffled too.
    packs = [f for f in orders if f.is_dealt or len(f.start) >= SMALLEST_PACK]
    known = [f for f in moving if f.gives != "outcome" or f.expected]
    findings: dict[object, Finding] = {}
    for found in sorted(packs or known or moving, key=lambda f: (f.is_dealt, -len(f.start))):
        # An inherited method counts once, on the largest deck of its own.
        if all(found.call != other.call for other in findings.values()):
            findings.setdefault(found.function and found.function.origin, found)
    kept = list(findings.values())
    # What deals from the deck is no broken wrapper.
    kept = [f for f in kept if f.is_sound or _is_named(f) or not _wraps(functions, f, *kept)]
    outermost = [f for f in kept if not any(_wraps(functions, outer, f) for outer in kept)]
    shared = [f for f in kept if all(_wraps(functions, outer, f) for outer in outermost)]
    for some in (outermost, shared if orders else []):
        if len(some) == 1:
            return some[0]
    several = "shuffles" if packs else "random draws"
    raise Question(
        f"the code has several {several}. Which is to be tested?",
        candidates=[found.call for found in (kept if orders else outermost)],
    )


def _wraps(functions: Functions, outer: Finding, *inners: Finding) -> bool:
    helpers: list[Function] = [inner.function for inner in inners if inner.function]
    return any(functions.wraps(outer.function, helper) for helper in helpers if outer.function)


def _is_named(found: Finding) -> bool:
    return "shuffle" in found.name.lower()
