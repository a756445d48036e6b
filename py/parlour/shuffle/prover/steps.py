"""What follows from a chain of independent random permutations of n slots."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, islice
from math import factorial, gcd, prod
from operator import itemgetter, xor
from typing import TypeAlias

from parlour.shuffle.prover.machine.state import Work
from parlour.shuffle.prover.machine.values import bits

Column: TypeAlias = dict[int, int]  # for each old slot or block, a mask of outcomes
Order: TypeAlias = tuple[int, ...]

_LABEL_BITS = 10  # enough to number 512 blocks
_SIMPLE_DENOMINATOR = 10**6


@dataclass(frozen=True)
class Step:
    """`columns[slot]` says in which outcomes the slot takes the card of which old slot.

    Slots without a column keep their cards. A step with `mixed` puts those slots in uniform order.
    """

    columns: dict[int, Column]
    weights: Sequence[int]
    lines: tuple[int, ...] = ()
    kind: str = "draw"
    redraws: bool = False
    mixed: tuple[int, ...] = ()

    @cached_property
    def total(self) -> int:
        return sum(self.weights)

    @cached_property
    def _by_weight(self) -> dict[int, int]:
        masks: defaultdict[int, int] = defaultdict(int)
        for outcome, weight in enumerate(self.weights):
            masks[weight] |= 1 << outcome
        return masks

    def weight(self, mask: int) -> int:
        if len(self._by_weight) == 1:
            return self.weights[0] * mask.bit_count()
        return sum(weight * (mask & those).bit_count() for weight, those in self._by_weight.items())

    def moves(self, outcome: int) -> dict[int, int]:
        """For each slot, the old slot whose card it takes."""
        columns = self.columns.items()
        return {new: old for new, column in columns for old in column if column[old] >> outcome & 1}

    def inverse(self) -> "Step":
        columns: defaultdict[int, Column] = defaultdict(dict)
        for new, column in self.columns.items():
            for old, mask in column.items():
                columns[old][new] = mask
        return replace(self, columns=columns)


def direction_of_proof(steps: Sequence[Step], cards: int) -> Work[str | None]:
    """The direction in which the steps are shown to be uniform. None proves nothing either way.

    A shuffle is uniform exactly when its inverse is, which is the inverse steps in reverse order.
    """
    if denominator(steps) % factorial(cards):
        return None
    if (yield from _ends_in_one_block(steps, steps, cards)):
        return "forwards"
    if (yield from _ends_in_one_block(map(Step.inverse, steps[::-1]), steps[::-1], cards)):
        return "backwards"
    return None


def _ends_in_one_block(steps: Iterable[Step], moving: Sequence[Step], cards: int) -> Work[bool]:
    """`moving` says which slots each step touches. A block stops growing once one of its slots
    is touched no more, so most of a hopeless direction need not be tried."""
    last = {slot: turn for turn, step in enumerate(moving) for slot in step.mixed or step.columns}
    turns = min(last.get(slot, -1) for slot in range(cards)) + 1
    for blocks in islice(partitions(steps, range(cards)), max(turns, cards == 1)):
        if not any(blocks):
            return True
        yield
    return False


def partitions(steps: Iterable[Step], start: Sequence[Hashable]) -> Iterator[list[int]]:
    """Each slot's block after each step. Slots share a block while exchanging their cards would
    not change the distribution.
    """
    blocks = numbered(start)
    for step in steps:
        blocks = numbered(_after_mix(blocks, step) if step.mixed else _after_draw(blocks, step))
        yield blocks


def numbered(names: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(name, len(numbers)) for name in names]


def _after_mix(blocks: list[int], step: Step) -> Sequence[Hashable]:
    mixed = set(step.mixed)
    if len({blocks[slot] for slot in mixed}) == 1:
        return blocks
    return [-1 if slot in mixed else block for slot, block in enumerate(blocks)]


def _after_draw(blocks: list[int], step: Step) -> Sequence[Hashable]:
    """An outcome is now only a labelling: for each slot, the block that its card came from."""
    names: list[Hashable] = list(blocks)
    varying: dict[int, Column] = {}
    for slot, column in step.columns.items():
        labels: Column = {}
        for old, mask in column.items():
            labels[blocks[old]] = labels.get(blocks[old], 0) | mask
        if len(labels) == 1:
            names[slot] = next(iter(labels))
        else:
            varying[slot] = labels
    labellings = _Labellings(varying, step.weights)
    alike: defaultdict[Hashable, list[int]] = defaultdict(list)
    for slot, labels in varying.items():
        leaders = alike[frozenset((label, step.weight(mask)) for label, mask in labels.items())]
        leader = next((other for other in leaders if labellings.exchange(slot, other)), slot)
        if leader == slot:
            leaders.append(slot)
        names[slot] = "with", leader
    return names


class _Labellings:
    """Each outcome's labels, packed into one number so that two are quickly exchanged."""

    def __init__(self, columns: dict[int, Column], weights: Sequence[int]) -> None:
        self._columns, self._weights = columns, weights

    @cached_property
    def _packed(self) -> tuple[list[int], Counter[int]]:
        changes = [0] * (len(self._weights) + 1)  # from each outcome to the next
        for slot, labels in self._columns.items():
            for label, mask in labels.items():
                for edge in bits(mask ^ mask << 1):
                    changes[edge] ^= label << slot * _LABEL_BITS
        packed = list(accumulate(changes[:-1], xor))
        totals: Counter[int] = Counter()
        for labelling, weight in zip(packed, self._weights, strict=True):
            totals[labelling] += weight
        return packed, totals

    def exchange(self, a: int, b: int) -> bool:
        """Whether exchanging two slots in every labelling leaves all their probabilities alone."""
        packed, totals = self._packed
        first, second = self._columns[a], self._columns[b]
        differing = sum(mask & ~second.get(label, 0) for label, mask in first.items())
        a, b = a * _LABEL_BITS, b * _LABEL_BITS
        for outcome in bits(differing):
            labelling = packed[outcome]
            change = (labelling >> a ^ labelling >> b) & (1 << _LABEL_BITS) - 1
            if totals[labelling ^ change << a ^ change << b] != totals[labelling]:
                return False
        return True


def distribution(steps: Sequence[Step], cards: int) -> Work[dict[Order, Fraction]]:
    """The probability of each order of the starting slots that can come up."""
    weights, total = {tuple(range(cards)): 1}, 1
    for choices in (choices for step in steps for choices in _permutations(step, cards)):
        after: defaultdict[Order, int] = defaultdict(int)
        for permutation, share in choices.items():
            pick = itemgetter(*permutation)
            for order, weight in weights.items():
                after[pick(order)] += weight * share
            yield
        weights, total = after, total * choices.total()
    return {order: Fraction(weight, total) for order, weight in weights.items()}


def _permutations(step: Step, cards: int) -> Iterator[Counter[Order]]:
    def permutation(moves: dict[int, int]) -> Order:
        return tuple(moves.get(slot, slot) for slot in range(cards))

    for size, slot in enumerate(step.mixed, 1):  # a uniform order is Fisher-Yates
        yield Counter(permutation({slot: other, other: slot}) for other in step.mixed[:size])
    choices: Counter[Order] = Counter()
    for outcome, weight in enumerate(step.weights):
        choices[permutation(step.moves(outcome))] += weight
    yield choices


def denominator(steps: Sequence[Step]) -> int:
    """Every order's probability is a multiple of one over this."""
    return prod(factorial(len(s.mixed)) * s.total // gcd(*s.weights) for s in steps)


def evened(steps: Sequence[Step]) -> tuple[list[Step], Fraction]:
    """The steps with each probability moved to a simple fraction close by, and the sum of the
    moves, which bounds the total variation between the two chains."""
    result, distance = [], Fraction(0)
    for step in steps:
        exact = {weight: Fraction(weight, step.total) for weight in set(step.weights)}
        near = {w: chance.limit_denominator(_SIMPLE_DENOMINATOR) for w, chance in exact.items()}
        counts = Counter(step.weights)
        if sum(near[weight] * times for weight, times in counts.items()) == 1:
            distance += sum(abs(exact[w] - near[w]) * n for w, n in counts.items()) / Fraction(2)
            common = prod({chance.denominator for chance in near.values()})
            whole = {weight: int(chance * common) for weight, chance in near.items()}
            step = replace(step, weights=[whole[weight] for weight in step.weights])
        result.append(step)
    return result, distance
