"""From a biased shuffle to its faulty line, and the smallest edit that is proved to mend it."""

from collections.abc import Generator, Iterator
from itertools import product
from typing import NamedTuple, Protocol

from parlour.errors import InputError
from parlour.shuffle.repair.draws import Shuffle
from parlour.shuffle.repair.edits import Edit, Fault, applied
from parlour.shuffle.repair.language import Language
from parlour.shuffle.repair.leftovers import without_leftovers
from parlour.shuffle.repair.mistakes import draw_edits, loop_edits, statement_edits
from parlour.shuffle.repair.rewrites import rewrites
from parlour.shuffle.repair.signs import evident_fault

MOST_SMALL_EDITS = 60
MOST_PAIRS = 60
MOST_REWRITES = 12
MOST_FULL_PROOFS = 8  # of small edits, and again of rewrites


class Repair(NamedTuple):
    fault: Fault | None = None
    fix: str | None = None


class Prover(Protocol):
    """Proofs about edited copies of one program, each run by the same call."""

    call: str

    def read(self, source: str) -> Language: ...

    def screen(self, source: str) -> bool | None:
        """Whether it is uniform on a few cards; None if it cannot be run on so few."""

    def proving(self, source: str) -> Generator[object, None, bool]:
        """Whether it is proved uniform at the deck's own size."""


def searching(
    source: str, prover: Prover, small_only: bool = False
) -> Generator[object, None, Repair]:
    """The first edit that is proved uniform, yielding now and then."""
    say = prover.read(source)
    shuffle = Shuffle(say.root, prover.call)
    screens = prover.screen(source) is not None
    tried = {source}
    stages = [_small_edits(shuffle, say, pairs=screens)]
    if not small_only:
        stages.append(
            edit for edit, _ in zip(rewrites(shuffle, say), range(MOST_REWRITES), strict=False)
        )
    for edits in stages:
        proofs = 0
        for edit in edits:
            yield None
            if (edited := applied(source, edit.changes)) in tried:
                continue
            tried.add(edited)
            try:
                edited = without_leftovers(say.root, prover.read(edited).root)
            except InputError:
                continue
            passed = prover.screen(edited)
            if passed or (passed is None and not screens):
                if (yield from prover.proving(edited)):
                    return Repair(edit.fault, edited)
                if (proofs := proofs + 1) == MOST_FULL_PROOFS:
                    break
    return Repair(evident_fault(shuffle))


def _small_edits(shuffle: Shuffle, say: Language, pairs: bool) -> Iterator[Edit]:
    def smallest(edits: list[Edit], most: int) -> list[Edit]:
        return sorted(edits, key=lambda edit: edit.size(say.source))[:most]

    draws, loops = list(draw_edits(shuffle, say)), list(loop_edits(shuffle, say))
    yield from smallest([*draws, *loops, *statement_edits(shuffle, say)], MOST_SMALL_EDITS)
    if pairs:
        yield from smallest([a.together_with(b) for a, b in product(draws, loops)], MOST_PAIRS)
