"""From a biased shuffle to its faulty line, and the smallest edit that is proved to mend it."""

from collections.abc import Generator, Iterator
from itertools import islice, product
from typing import NamedTuple, Protocol

from parlour.errors import InputError
from parlour.shuffle.languages.changes import applied
from parlour.shuffle.languages.editor import Editor
from parlour.shuffle.prover.result import Fault, Proof
from parlour.shuffle.repair.draws import Shuffle
from parlour.shuffle.repair.edits import Edit, diff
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
    diff: tuple[str, ...] = ()  # the hunks of a unified diff

    def to_json(self) -> dict[str, object]:
        return {"fault": self.fault and self.fault._asdict(), "fix": self.fix, "diff": [*self.diff]}


class Prover(Protocol):
    """Proofs about edited copies of one program, each run by the same call."""

    call: str

    def read(self, source: str) -> Editor: ...

    def screening(self, source: str) -> Generator[object, None, bool | None]:
        """Whether it seems uniform on a few cards; None if it cannot be run on so few."""

    def proving(self, source: str) -> Generator[object, None, Proof | None]:
        """The proof at the deck's own size; None if the copy cannot be run."""


def searching(source: str, prover: Prover) -> Generator[object, None, Repair]:
    """The first edit that is proved uniform, yielding now and then."""
    say = prover.read(source)
    shuffle = Shuffle(say.root, prover.call)
    screens = (yield from prover.screening(source)) is not None
    tried = {source}
    small = _small_edits(shuffle, say, pairs=screens)
    for edits in (small, islice(rewrites(shuffle, say), MOST_REWRITES)):
        proofs = 0
        for edit in edits:
            yield {"done": 0, "total": 1}
            if (edited := applied(source, edit.changes)) in tried:
                continue
            tried.add(edited)
            try:
                edited = without_leftovers(say.root, prover.read(edited).root)
            except InputError:
                continue
            passed = yield from prover.screening(edited)
            if passed or (passed is None and not screens):
                proof = yield from prover.proving(edited)
                if proof and proof.uniform:
                    return Repair(edit.fault, edited, diff(source, edited))
                if proof and proof.remark and proof.direction:
                    return Repair(edit.fault)  # mended, but a seeded shuffle is never exact
                if (proofs := proofs + 1) == MOST_FULL_PROOFS:
                    break
    return Repair(evident_fault(shuffle))


def _small_edits(shuffle: Shuffle, say: Editor, pairs: bool) -> Iterator[Edit]:
    def smallest(edits: list[Edit], most: int) -> list[Edit]:
        return sorted(edits, key=lambda edit: edit.size(say.source))[:most]

    draws, loops = list(draw_edits(shuffle, say)), list(loop_edits(shuffle, say))
    yield from smallest([*draws, *loops, *statement_edits(shuffle, say)], MOST_SMALL_EDITS)
    if pairs:
        yield from smallest([a.together_with(b) for a, b in product(draws, loops)], MOST_PAIRS)
