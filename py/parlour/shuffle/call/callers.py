"""A fair shuffle is no use if the file's own caller spoils it."""

import re

from parlour.errors import Question
from parlour.shuffle.call.arguments import passed, role_of
from parlour.shuffle.call.attempts import Attempts
from parlour.shuffle.call.candidates import Functions
from parlour.shuffle.call.proposals import Proposal
from parlour.shuffle.call.trial import Finding, Grade
from parlour.shuffle.languages.cards import Pile
from parlour.shuffle.languages.description import Body, Function, mentions_draw, words_of
from parlour.shuffle.languages.engine import DECK, RESULT, Call, Deck, Detail
from parlour.shuffle.languages.protocol import Job

_MOST_CALLERS = 6
_COPY = r"^(list|(\w+\.)?(deep)?copy|Array\.from)\((?!range)|\[:]$|^\[\.\.\.|\.(slice|copy)\(\)$"
_FULL_GENERATOR = (
    r"(\(\) => )?Math\.random(\(\))?|None|null|undefined|random(\.(random|randint|randrange))?"
    r"|(\w+\.)*(Random|SystemRandom|default_rng)\(\)|(np|numpy)\.random"
)


def callers_of(functions: Functions, helper: Function) -> list[Function]:
    found = [f for f in functions.all if functions.wraps(f, helper) and f.name != "rerun"]
    return [f for f in found if not re.match(r"(?i)_*(test|bench|demo)", f.name)]


def as_it_is_used(attempts: Attempts, found: Finding) -> Job[Finding]:
    """The helper, if every caller leaves its work alone; else the caller, or a question."""
    functions, helper = attempts.functions, found.function
    if helper is None:
        return found
    file = functions.description
    for caller in callers_of(functions, helper)[:_MOST_CALLERS]:
        if caller.kind == "constructor" and caller.name in words_of(found.call):
            continue  # the call runs it already
        doubt = _doubt(functions, caller.body, found, caller)
        draws_too = mentions_draw(caller.body.mentions - {f.name for f in functions.all})
        if not (doubt or _may_reorder(caller, helper, draws_too=draws_too)):
            continue
        use = yield from attempts.best(caller, attempts.proposer.proposals(caller))
        if use.grade == Grade.MOVED:
            adds_draws = draws_too and use.gives == found.gives == "order" and use.is_sound
            if doubt or adds_draws or not (yield from _leaves_it_alone(attempts, use, found)):
                return use
        elif _gives_it_unmoved(use):
            raise _asking(f"{caller.name} gives its cards as they were", caller.line, found)
        elif doubt:
            raise _asking(f"{caller.name} {doubt[1]}", doubt[0], found)
    for body in (file.top, file.main):
        if doubt := _doubt(functions, body, found, None):
            raise _asking(f"the file {doubt[1]}", doubt[0], found)
    return found


def _gives_it_unmoved(use: Finding) -> bool:
    """Whether a caller that should give shuffled cards gives a whole list in its first order."""
    is_unmoved = use.grade in (Grade.STILL, Grade.DOUBTFUL) and use.is_sound and not use.error
    return is_unmoved and (use.place == RESULT or "shuffle" in use.name.lower())


def _may_reorder(caller: Function, helper: Function, *, draws_too: bool) -> bool:
    """Running a caller is safe and telling only if it is no game loop."""
    is_game = caller.body.mentions & {"input", "prompt", "open", "readline", "exit"}
    is_direct = any(site.name == helper.name for site in caller.body.sites)
    return (is_direct or draws_too) and not is_game and caller.name != "main"


def _leaves_it_alone(attempts: Attempts, use: Finding, found: Finding) -> Job[bool]:
    """Whether a caller that works only hands on what its helper gives."""
    if use.gives != "order" or found.gives != "order":
        return use.is_sound  # or else it deals a card twice
    if not use.is_sound:
        return len(use.order) < len(use.start) and len(set(use.order)) == len(use.order)
    may_branch = use.function and use.function.body.weighs
    if may_branch or words_of(found.call) & {"rng", "seed", "rand"}:
        return False
    # On the same draws, it must give the helper's order; and another when it is called again.
    plain = found.order
    if found.is_dealt:
        alone = Proposal("", found.call)
        dealt = yield from attempts.probe(alone, Deck.of_numbers(len(use.start)), search=False)
        places = [dealt.start.index(card) for card in dealt.order if card in dealt.start]
        plain = tuple((use.built or use.start)[place] for place in places)
    twice = yield from attempts.engine.attempt(Call(use.call, use.deck), 2, Detail.RESULT)
    orders = {tuple(_names(run.after.get(RESULT) or run.after[DECK], use)) for run in twice.runs}
    return _names(plain, use) == _names(use.order, use) and len(orders) > 1


def _names(cards: Pile, use: Finding) -> list[str]:
    return [card.name(use.key.fields) for card in cards]


def _doubt(
    functions: Functions, body: Body, found: Finding, caller: Function | None
) -> tuple[int, str] | None:
    """The line at which a caller may spoil the helper, and what it does there."""
    helper, file = found.function, functions.description
    assert helper is not None
    leading = {helper.name, *(f.name for f in callers_of(functions, helper))}
    own = {parameter.name for parameter in caller.parameters} if caller else set()
    uses_it = any(site.name in leading for site in body.sites)
    for site in body.sites if uses_it else ():
        texts = [a.text for a in site.arguments if not re.fullmatch(_FULL_GENERATOR, a.text)]
        if site.name == "seed" and texts and texts[0] not in own and body is not file.top:
            return site.line, f"seeds the generator with {texts[0]}"
        if site.name != helper.name:
            continue
        gives_copy = found.place.startswith(RESULT) and found.is_dealt and not found.is_in_place
        if site.is_dropped and gives_copy and found.gives == "order" and caller:
            return site.line, f"drops what {helper.name} returns"
        is_of_a_copy = any(re.search(_COPY, argument.text) for argument in site.arguments[:1])
        if site.is_dropped and is_of_a_copy and found.gives == "order" and caller:
            return site.line, f"has {helper.name} shuffle a copy, and drops it"
        given = passed(site, helper.parameters)
        for parameter in helper.parameters:
            text = given[parameter.name].text if parameter.name in given else ""
            is_random = role_of(parameter, helper.body.uses) in ("rng", "seed")
            if is_random and text in texts and text not in own and text not in found.call:
                return site.line, f"passes {text} as {parameter.name}"
    return None


def _asking(what: str, line: int | None, found: Finding) -> Question:
    message = f"{what}, and `{found.call}` alone would not show that. Which call is to be tested?"
    return Question(message, line, candidates=[found.call])
