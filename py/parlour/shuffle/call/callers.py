"""A fair shuffle is no use if the file's own caller spoils it."""

import re
from typing import TypeAlias

from parlour.errors import Question
from parlour.shuffle.call.arguments import passed, role_of
from parlour.shuffle.call.attempts import Attempts
from parlour.shuffle.call.candidates import Functions, names_pick, names_pile, names_shuffle
from parlour.shuffle.call.proposals import Proposal
from parlour.shuffle.call.trial import Finding, Grade
from parlour.shuffle.languages.cards import Pile
from parlour.shuffle.languages.description import (
    Argument,
    Body,
    Function,
    Site,
    mentions_draw,
    words_of,
)
from parlour.shuffle.languages.engine import DECK, RESULT, Call, Deck, Detail
from parlour.shuffle.languages.protocol import Job

Doubt: TypeAlias = tuple[int | None, str]  # a line, and what is done there

_MOST_CALLERS_RUN = 6
_COPY = r"^(list|(\w+\.)?(deep)?copy|Array\.from)\((?!range)|\[:]$|^\[\.\.\.|\.(slice|copy)\(\)$"
_MAKES_DECK = r"(?i)^_*(new|fresh|get|make|create|shuffled)_?\w*(deck|pack|cards|game)$"
_ONLY_COMPUTE = frozenset(
    "list tuple set dict range len int str float sum min max abs zip enumerate sorted reversed "  # noqa: SIM905
    "product copy deepcopy deque print log time now floor round ceil imul seed append extend pop "
    "insert remove clear sort reverse push shift unshift slice splice concat map flatMap flat "
    "filter forEach fill from keys values items entries split join toSorted __init__ super".split()
)
_SEEDING = ("seed", "Random", "default_rng", "RandomState", "seedrandom")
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
    for count, caller in enumerate(callers_of(functions, helper)):
        if caller.kind == "constructor" and caller.name in words_of(found.call):
            continue  # the call runs it already
        apart = _deals_apart(caller, helper) if found.gives == "order" else None
        doubt = _doubt(functions, caller.body, found, caller) or apart
        if count < _MOST_CALLERS_RUN and _is_harmless(functions, caller, helper):
            use = yield from attempts.best(caller, attempts.proposer.proposals(caller))
            hides_a_clash = apart and use.is_sound  # one hand alone never holds a card twice
            if use.grade == Grade.MOVED and use.lacks <= found.lacks and not hides_a_clash:
                if doubt or not (yield from _leaves_it_alone(attempts, use, found)):
                    return use
                continue
            if _gives_it_unmoved(use):
                doubt = doubt or (caller.line, "gives its cards as they were")
        if doubt:
            raise _asking(caller.name, *doubt, found)
    for body in (functions.description.top, functions.description.main):
        if doubt := _doubt(functions, body, found, None):
            raise _asking("the file", *doubt, found)
    if doubt := _shuffles_once(functions, helper):
        raise _asking("the file", *doubt, found)
    return found


def _is_harmless(functions: Functions, caller: Function, helper: Function) -> bool:
    """A caller is run only if it does nothing but compute: it may as well save or play a game."""
    own = {function.name for function in functions.all}
    maker = functions.constructor(caller.owner)
    reached = {f for each in (caller, maker or caller) for f in functions.reached(each)}
    added = reached - {*functions.reached(helper)}
    called = {site.name for function in added for site in function.body.sites} - own
    deals = names_pick(caller.name) or names_shuffle(caller.name) or names_pile(caller.name)
    may_play = not deals and any(function.body.waits for function in added)
    return not may_play and all(
        name in _ONLY_COMPUTE or name[:1].isupper() or mentions_draw([name]) for name in called
    )


def _gives_it_unmoved(use: Finding) -> bool:
    """Whether a caller that should give shuffled cards gives a whole list in its first order."""
    is_unmoved = use.grade in (Grade.STILL, Grade.DOUBTFUL) and use.is_sound and not use.error
    return is_unmoved and (use.place == RESULT or "shuffle" in use.name.lower())


def _leaves_it_alone(attempts: Attempts, use: Finding, found: Finding) -> Job[bool]:
    """Whether a caller that works only hands on what its helper gives."""
    if use.gives != "order" or found.gives != "order":
        return use.is_sound  # or else it deals a card twice
    if not use.is_sound:
        return len(use.order) < len(use.start) and len(set(use.order)) == len(use.order)
    body, own = (use.function or Function("")).body, {f.name for f in attempts.functions.all}
    if (
        body.weighs
        or mentions_draw(body.mentions - own)
        or words_of(found.call) & {"rng", "seed", "rand"}
    ):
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
) -> Doubt | None:
    """The line at which a caller may spoil the helper, and what it does there."""
    helper = found.function
    assert helper is not None
    leading = {helper.name, *(f.name for f in callers_of(functions, helper))}
    if not any(site.name in leading for site in body.sites):
        return None
    maker = functions.constructor(caller.owner) if caller else None
    own = {p.name for each in (caller, maker) if each for p in each.parameters}
    is_top = body is functions.description.top  # its seed is part of what is run
    for site in (*body.sites, *(maker.body.sites if maker else ())) * (not is_top):
        seeds = [a.text for a in site.arguments if a.text not in (*own, "None")]
        if site.name in _SEEDING and seeds:
            return site.line, f"seeds the generator with {seeds[0]}"
    sites = (site for site in body.sites if site.name == helper.name)
    doubts = ((site.line, _misuse(site, body, found, is_top=not caller)) for site in sites)
    return next(((line, what) for line, what in doubts if what), None)


def _misuse(site: Site, body: Body, found: Finding, *, is_top: bool) -> str:
    helper = found.function
    assert helper is not None
    first = site.arguments[0].text if site.arguments else ""
    later = (a.text for other in body.sites if other.line > site.line for a in other.arguments)
    is_meant = not is_top or any(first in words_of(text) for text in later)  # or else a demo
    if site.is_dropped and found.gives == "order" and is_meant:
        if found.place.startswith(RESULT) and found.is_dealt and not found.is_in_place:
            return f"drops what {helper.name} returns"
        if re.search(_COPY, first):
            return f"has {helper.name} shuffle a copy, and drops it"
    if found.gives == "order" and (sort := _sort_of(site, body)):
        return f"sorts the shuffled cards on line {sort.line}"
    given = passed(site, helper.parameters)
    for parameter in helper.parameters:
        text, is_closed, _ = given.get(parameter.name) or Argument("None", is_closed=True)
        is_handed_on = not is_closed and re.fullmatch(r"[\w$.]+", text)
        is_plain = is_handed_on or re.fullmatch(_FULL_GENERATOR, text)
        if role_of(parameter, helper.body.uses) in ("rng", "seed") and not is_plain:
            return f"passes {text} as {parameter.name}"
    return ""


def _shuffled(site: Site) -> str:
    """The name that holds the cards after this call of the helper."""
    return site.target or (site.arguments[0].text if site.arguments else "")


def _sort_of(shuffle: Site, body: Body) -> Site | None:
    """The next call on the shuffled cards, if it sorts them."""
    cards = _shuffled(shuffle)
    later = (site for site in body.sites if site.line > shuffle.line and cards)
    for site in sorted(later, key=lambda site: site.line):
        if cards in (site.receiver, *(argument.text for argument in site.arguments)):
            is_kept = site.target == cards or (site.name, site.receiver) == ("sort", cards)
            return site if is_kept and site.name in ("sort", "sorted", "toSorted") else None
    return None


def _deals_apart(caller: Function, helper: Function) -> Doubt | None:
    """Hands from separate shuffles of one pack can hold the same card."""
    sites = [site for site in caller.body.sites if site.name == helper.name and site.arguments]
    for site in sites if names_pick(caller.name) else ():
        pack, times = site.arguments[0].text, sum(s.arguments == site.arguments for s in sites)
        if times > 1 and re.search(_COPY, pack):
            return site.line, f"deals from {times} separate shuffles of {pack}"
    return None


def _shuffles_once(functions: Functions, helper: Function) -> Doubt | None:
    """A list that is shuffled only as the file loads, and from which every new deck is made."""
    if callers_of(functions, helper):
        return None
    makers = [f for f in functions.all if f is not helper and re.search(_MAKES_DECK, f.name)]
    for site in functions.description.top.sites:
        for maker in makers if site.name == helper.name else ():
            if any(use.path == _shuffled(site) for use in maker.body.uses) and not maker.parameters:
                return site.line, f"shuffles {_shuffled(site)} once, for every {maker.name}()"
    return None


def _asking(who: str, line: int | None, what: str, found: Finding) -> Question:
    message = f"{who} {what}, and `{found.call}` alone would not show that"
    return Question(f"{message}. Which call is to be tested?", line, candidates=[found.call])
