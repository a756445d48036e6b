"""What follows from a chain of which only the first slots are kept, in no particular order."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from math import factorial, prod

from parlour.shuffle.prover.machine.state import Work
from parlour.shuffle.prover.steps import Step, numbered, partitions


def direction_of_proof(steps: Sequence[Step], cards: int, drawn: int) -> Work[str | None]:
    """The direction in which every selection is shown to be equally likely, if any.

    Backwards, the kept slots start as one block and the others as another. That also shows which
    slots the later steps cannot tell apart, so that forwards they may be taken as mixed.
    """
    kept = [slot < drawn for slot in range(cards)]
    alike = [numbered(kept)]
    for blocks in partitions(map(Step.inverse, reversed(steps)), kept):
        if not any(blocks):
            return "backwards"
        alike.append(blocks)
        yield
    blocks = alike.pop()
    for step in steps:
        blocks = numbered(_after(blocks, step, alike.pop()))
        if not any(blocks):
            return "forwards"
        yield
    return None


def _after(blocks: list[int], step: Step, groups: list[int]) -> Sequence[Hashable]:
    """The blocks after a step, and then a mix within each group of slots that it has touched."""
    if step.mixed:
        return next(partitions([step], blocks))
    touched = {groups[slot] for slot in step.columns}
    slots = [slot for slot, group in enumerate(groups) if group in touched]
    still = Counter((groups[slot], blocks[slot]) for slot in slots if slot not in step.columns)
    weights: Counter[frozenset[tuple[tuple[int, int], int]]] = Counter()
    for outcome, weight in enumerate(step.weights):
        moved = Counter((groups[new], blocks[old]) for new, old in step.moves(outcome).items())
        weights[frozenset((still + moved).items())] += weight
    # They are all one block if each way to share the blocks among the groups is as likely as
    # it would be after a mix of them all.
    ways = _arrangements(Counter(blocks[slot] for slot in slots).values())
    is_mixed = all(w * ways == step.total * _ways(shares) for shares, w in weights.items())
    names = {group: ("group", None if is_mixed else group) for group in touched}
    return [names.get(group, block) for block, group in zip(blocks, groups, strict=True)]


def _ways(shares: Iterable[tuple[tuple[int, int], int]]) -> int:
    counts = defaultdict(list)
    for (group, _), count in shares:
        counts[group].append(count)
    return prod(map(_arrangements, counts.values()))


def _arrangements(counts: Iterable[int]) -> int:
    counts = list(counts)
    return factorial(sum(counts)) // prod(map(factorial, counts))


def chances(steps: Sequence[Step], cards: int, drawn: int) -> Work[list[Fraction]]:
    """For each starting slot, the exact chance that its card is kept."""
    kept = [Fraction(slot < drawn) for slot in range(cards)]
    for step in reversed(steps):
        after = kept.copy()
        mean = sum((after[slot] for slot in step.mixed), Fraction(0)) / (len(step.mixed) or 1)
        for slot in step.mixed:
            kept[slot] = mean
        for old, column in step.inverse().columns.items():
            total = sum(step.weight(mask) * after[new] for new, mask in column.items())
            kept[old] = Fraction(total) / step.total
        yield
    return kept
