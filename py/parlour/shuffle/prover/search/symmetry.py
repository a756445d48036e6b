"""Code that draws from the whole list again and again, until it has enough different cards.

Each draw is a token, which the code may store, look up in a table, and compare with others for
equality. So it has only two kinds of outcome: a token that came up before, or a new one. Renaming
the values then turns any run into another just as likely, and so every result of different tokens
is as likely as any other.
"""

from collections import defaultdict
from collections.abc import Hashable

from parlour.shuffle.prover.machine.merging import fingerprint
from parlour.shuffle.prover.machine.state import Budget, Mode, Search, State, Work
from parlour.shuffle.prover.machine.symbols import atom_of
from parlour.shuffle.prover.machine.values import Symbol, TokenFork, Unsupported, Value, bits
from parlour.shuffle.prover.search.loaded import Label, Loaded, cards_of, label
from parlour.shuffle.prover.search.slots import Rearrangements
from parlour.shuffle.prover.steps import Step

_OUTCOME_WORK = 20
_STATES_A_CARD = 4
_NOT_SYMMETRIC = "it does not treat all its draws alike"


def symmetric(loaded: Loaded, budget: Budget) -> Work[tuple[Rearrangements, Search]]:
    """The one step that the code amounts to: a uniform order of the list."""
    start, cards = loaded.start(Mode.TOKENS, budget), loaded.cards
    search, drawn = start.search, loaded.subject.reading.drawn
    search.token_values = cards
    support = sum(1 << search.atoms.number(value) for value in range(cards))
    tokens = [Symbol(support) for _ in range(cards)]
    pending: list[tuple[State, int, Hashable]] = [(start, 0, None)]
    sources: defaultdict[Hashable, set[Hashable]] = defaultdict(set)  # of each state, and of "end"
    lists: set[tuple[Label, ...]] = set()
    lines: dict[int, None] = {}
    while pending:
        state, used, source = pending.pop()
        yield from state.advance()
        if state.failure or (state.fork and not isinstance(state.fork, TokenFork)):
            raise Unsupported(_NOT_SYMMETRIC, state.line)
        key = (fingerprint(state), used) if state.fork else "end"
        is_new = key not in sources
        sources[key].add(source)
        if not state.fork:
            loaded.check_memory(state)
            lists.add(_drawn_from(state, drawn))
        elif is_new:
            lines[state.line or 0] = None
            for index, token in enumerate(tokens[: used + 1]):
                (child := state.copy()).decided = token
                budget.left -= _OUTCOME_WORK
                pending.append((child, max(used, index + 1), key))
        if len(sources) > _STATES_A_CARD * (drawn + 2):
            raise Unsupported(_NOT_SYMMETRIC, state.line)
    if len(lists) != 1 or not _always_ends(sources) or not _are_comparable(search.distinct, cards):
        raise Unsupported(_NOT_SYMMETRIC)
    step = Step({}, [1], tuple(filter(None, lines)), "symmetry", True, tuple(range(cards)))
    return Rearrangements(list(lists.pop()), [step], [{}], drawn), search


def _drawn_from(end: State, drawn: int) -> tuple[Label, ...]:
    """The card that each value of a draw stands for. It must be the same in every place."""
    cards, atoms = cards_of(end), end.search.atoms.values
    if len(cards) != drawn or any(type(card) is not Symbol for card in cards):
        raise Unsupported(_NOT_SYMMETRIC)
    if len({card.base or card for card in cards}) < drawn or len(set(map(_table, cards))) > 1:
        raise Unsupported(_NOT_SYMMETRIC)
    values: list[Value] = [atoms[atom] for atom in _table(cards[0])]
    return tuple(label(end, value, end.known) for value in values)


def _table(symbol: Symbol) -> tuple[int, ...]:
    return tuple(atom_of(symbol, atom) for atom in bits((symbol.base or symbol).support))


def _are_comparable(compared: set[Symbol], cards: int) -> bool:
    """Whether those that were compared are equal just when their tokens are."""
    tables = set(map(_table, compared))
    return len(tables) <= 1 and all(len(set(table)) == cards for table in tables)


def _always_ends(sources: dict[Hashable, set[Hashable]]) -> bool:
    ending: list[Hashable] = ["end"]
    for key in ending:
        ending += sources.get(key, set()).difference(ending)
    return set(ending).issuperset(sources)
