"""Works back from a chain's result, to make each of its steps a random permutation of n slots.

The result is the first slots. A card that a selection leaves behind gets a further slot of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from parlour.shuffle.prover.machine.sorting import order_of
from parlour.shuffle.prover.machine.state import Work
from parlour.shuffle.prover.machine.symbols import atom_of
from parlour.shuffle.prover.machine.values import Symbol, Unknown, Unsupported, Value, bits
from parlour.shuffle.prover.search.chain import Chain, Link, Path
from parlour.shuffle.prover.search.loaded import Label, cards_of, label
from parlour.shuffle.prover.steps import Column, Step

Holder: TypeAlias = Symbol | int  # what a slot holds: a symbol, or the number of a known label

_LOST = "a card can be lost or doubled here"


@dataclass(frozen=True)
class Rearrangements:
    """The cards start in the slots as `start`. After the steps, slot i is position i."""

    start: list[Label]
    steps: list[Step]
    paths: list[dict[Path, int | Path]]
    drawn: int

    def order_after(self, choices: Sequence[int]) -> tuple[Label, ...] | None:
        """What the steps say of the run that makes these choices; None if they have no such run."""
        order, pending = self.start.copy(), list(reversed(choices))
        try:
            for step, paths in zip(self.steps, self.paths, strict=True):
                if step.mixed:
                    shuffled = order_of(pending.pop(), len(step.mixed))
                    moves = {slot: step.mixed[i] for slot, i in zip(step.mixed, shuffled)}  # noqa: B905
                else:
                    moves = step.moves(_outcome(paths, pending))
                order = [order[moves.get(slot, slot)] for slot in range(len(order))]
        except IndexError:
            return None
        return None if pending else tuple(order[: self.drawn])


def _outcome(paths: dict[Path, int | Path], pending: list[int]) -> int:
    path: int | Path = ()
    while not isinstance(path, int):
        path = (*path, pending.pop())
        path = paths.get(path, path)
    return path


def rearrangements(chain: Chain, cards: int, drawn: int) -> Work[Rearrangements]:
    decoder = _Decoder(chain)
    result = cards_of(chain.end)
    if len(result) != drawn:
        raise Unsupported(f"{len(result)} cards come back, not {drawn}")
    live = [decoder.holder_of(card) for card in result]
    steps = []
    _require_live(chain.end.search.distinct, live, None)
    for link in reversed(chain.links):
        steps.append(_step(link, live, decoder, cards))
        _require_live(link.distinct, live, link)
        yield
    start = [decoder.start_label(holder) for holder in live]
    compared = chain.end.search.distinct or any(link.distinct for link in chain.links)
    if compared and len(set(start)) < len(start):
        raise Unsupported("it looks for a card in a deck that has equal cards")
    return Rearrangements(start, steps[::-1], [link.paths for link in chain.links], drawn)


def _require_live(distinct: set[Symbol], live: list[Holder], link: Link | None) -> None:
    if not distinct.issubset(live):
        line = link.lines[0] if link and link.lines else None
        raise Unsupported("it depends on whether two cards are the same", line)


def _step(link: Link, live: list[Holder], decoder: "_Decoder", cards: int) -> Step:
    """The link as a permutation of slots. `live` is moved back to what they held before it."""
    kind = "draw" if link.mix is None else "keys" if link.mix.keys else "library"
    redraws = len(link.paths) > len(link.weights)
    line = link.lines[0] if link.lines else None
    slots = {holder: slot for slot, holder in enumerate(live) if holder in link.symbols}
    if sum(holder in slots for holder in live) > len(slots):
        raise Unsupported(_LOST, line)
    first_spare = len(live)
    free = iter([*slots.values(), *range(first_spare, cards)])
    if link.mix:
        if not slots or len(link.symbols) - len(slots) > cards - first_spare:
            raise Unsupported("not all that is shuffled here ends up in the deck", line)
        mixed = tuple(slots[s] if s in slots else _spare(live) for s in link.symbols)
        for slot, (source,) in zip(mixed, link.symbols.values(), strict=True):
            live[slot] = decoder.holder(source)
        return Step({}, [1], link.lines, kind, mixed=mixed)
    places: dict[Holder, int] = {}
    filled: dict[int, int] = {}
    columns: dict[int, Column] = {}
    for symbol, slot in slots.items():
        column = columns[slot] = {}
        for source, mask in link.symbols[symbol].items():
            holder = decoder.holder(source)
            if (place := places.get(holder)) is None:
                place = places[holder] = next(free, -1)
            if place < 0 or filled.get(place, 0) & mask:
                raise Unsupported(_LOST, line)
            filled[place] = filled.get(place, 0) | mask
            column[place] = column.get(place, 0) | mask
    spares = [_spare(live) for _ in range(len(places) - len(slots))]
    columns |= _leftovers(filled, spares, len(link.weights))
    # As many holders as slots, and none twice in one outcome: each outcome is a permutation.
    for holder, place in places.items():
        live[place] = holder
    return Step(columns, link.weights, link.lines, kind, redraws)


def _spare(live: list[Holder]) -> int:
    live.append(-1)
    return len(live) - 1


def _leftovers(filled: dict[int, int], spares: list[int], outcomes: int) -> dict[int, Column]:
    """In each outcome, the cards that were not taken go into the spare slots, in their order."""
    every_outcome = (1 << outcomes) - 1
    columns: dict[int, Column] = {spare: {} for spare in spares}
    empty = dict.fromkeys(spares, every_outcome)
    for place, taken in filled.items() if spares else ():
        left = every_outcome & ~taken
        for spare in list(empty):
            if not left:
                break
            if put := left & empty[spare]:
                columns[spare][place], left = put, left & ~put
                empty[spare] &= ~put
                if not empty[spare]:
                    del empty[spare]
    return columns


class _Decoder:
    """Knows which card an atom stands for: an index that is shuffled stands for the card there."""

    def __init__(self, chain: Chain) -> None:
        self._end = chain.end
        self._labels: list[Label] = []
        self._numbers: dict[Label, int] = {}
        self._cards: dict[int, int] = {}
        self._as_themselves = 0

    def holder_of(self, card: Value) -> Holder:
        """What a card of the result depends on."""
        atoms = self._end.search.atoms.values
        if type(card) is Unknown:
            raise Unsupported(card.why)
        if type(card) is Symbol and card.base is None:
            for atom in bits(card.support & ~self._as_themselves):
                self._learn(atom, self._number(atoms[atom], None))
            self._as_themselves |= card.support
            return card
        bases: set[Symbol] = set()
        label(self._end, card, lambda symbol: bases.add(symbol.base or symbol))
        if len(bases) > 1:
            raise Unsupported("a card of the result is put together from several")
        for base in bases:
            for atom in bits(base.support):
                self._learn(atom, self._number(card, atom))
            return base
        return self._number(card, None)

    def holder(self, source: Symbol | int) -> Holder:
        if isinstance(source, int):
            return self._cards[source]
        if source.base is None:
            return source
        for atom in bits(source.base.support):
            self._learn(atom, self._cards[atom_of(source, atom)])
        return source.base

    def start_label(self, holder: Holder) -> Label:
        if isinstance(holder, int):
            return self._labels[holder]
        atom = self._end.search.at_first.get(holder, next(bits(holder.support)))
        return self._labels[self._cards[atom]]

    def _learn(self, atom: int, number: int) -> None:
        if self._cards.setdefault(atom, number) != number:
            raise Unsupported("one value stands for two different cards")

    def _number(self, card: Value, atom: int | None) -> int:
        def lookup(symbol: Symbol) -> Value:
            if atom is None:
                raise Unsupported("a card holds something that depends on the draws")
            return self._end.search.atoms.values[atom_of(symbol, atom)]

        found = label(self._end, card, lookup)
        if found not in self._numbers:
            self._numbers[found] = len(self._labels)
            self._labels.append(found)
        return self._numbers[found]
