"""Every strategy's total against a field, without playing the matches one by one.

A match reads only some of each side's letters, so all the matches that share a history can be
scored together. A *pattern* is an opening move and nine replies, each r, p, s or "any".

1. Count the entrants that fit each pattern.
2. Walk the possible histories. Each fixes my pattern and my opponent's, so credit mine with the
   match's worth times the number of entrants that fit theirs.
3. A strategy's total is the sum of the credits of the patterns that it fits.

A pattern's index has the opening move as its top digit, then a base-4 digit for each reply: 0
for "any", then r, p, s. Steps 1 and 3 hold many counts side by side in one integer, each in a
*lane* too wide to overflow, so that one addition adds them all.
"""

import sys
from array import array
from collections.abc import Callable, MutableSequence, Sequence
from itertools import pairwise, product, repeat

from parlour._steps import Steps
from parlour.tournament.cycle import total_points
from parlour.tournament.game import Situation
from parlour.tournament.rps.matches import MIRROR, POINTS, SITUATIONS
from parlour.tournament.strategy import Strategy

Path = tuple[Situation, ...]
Worth = Callable[[int], int]  # what a match counts for, given my points; it grows with them

STRATEGY_COUNT: int = 3**10
_PER_OPENING = 4**9
_PATTERNS = 3 * _PER_OPENING
# What each of the three replies adds to an index, by situation: for me, and for my opponent.
_MINE = [tuple(digit * 4 ** (8 - at) for digit in (1, 2, 3)) for at in SITUATIONS]
_THEIRS = [_MINE[MIRROR[at]] for at in SITUATIONS]
_TYPECODES = {4: "I", 8: "Q"}  # by bytes in a lane


def positions(field: list[Strategy]) -> list[int]:
    """Where each strategy stands in `all_strategies()`: its letters read in base 3."""
    digits = " ".join(field).encode().translate(bytes.maketrans(b"rps", b"012"))
    return list(map(int, digits.split(), repeat(3)))


def totals_against(field: Sequence[int], rounds: int, worth: Worth = int) -> Steps[list[int]]:
    """For each of the 59,049 strategies, the worth of its matches against the whole field.

    The field is given as positions in `all_strategies()`.
    """
    counts = _count_patterns(field)
    yield 0
    lane = _lane_bytes(worth(2 * rounds) * len(field))
    credits = array(_TYPECODES[lane], [0]) * _PATTERNS if lane in _TYPECODES else [0] * _PATTERNS
    yield from _Walk(counts, credits, rounds, worth).run()
    return _sum_credits(credits, lane)


def _lane_bytes(largest: int) -> int:
    return 4 * -(-largest.bit_length() // 32)


def _count_patterns(field: Sequence[int]) -> Sequence[int]:
    blocks = [0] * STRATEGY_COUNT
    for position in field:
        blocks[position] += 1
    width = 32
    for _ in SITUATIONS:  # widen one letter at a time, from the last: any = r + p + s
        thirds = zip(blocks[0::3], blocks[1::3], blocks[2::3], strict=True)
        blocks = [((s << width | p) << width | r) << width | r + p + s for r, p, s in thirds]
        width *= 4
    counts = array("I", b"".join(block.to_bytes(width // 8, "little") for block in blocks))
    if sys.byteorder == "big":
        counts.byteswap()
    return counts


def _sum_credits(credits: Sequence[int], lane: int) -> list[int]:
    blocks = [
        int.from_bytes(_packed(credits[start : start + _PER_OPENING], lane), "little")
        for start in range(0, _PATTERNS, _PER_OPENING)
    ]
    width = 8 * lane * _PER_OPENING
    for _ in SITUATIONS:  # narrow one letter at a time: r, p and s each gain what "any" has
        width //= 4
        mask, twice, thrice = (1 << width) - 1, 2 * width, 3 * width
        narrowed: list[int] = []
        for block in blocks:
            shared = block & mask
            narrowed += (
                (block >> width & mask) + shared,
                (block >> twice & mask) + shared,
                (block >> thrice) + shared,
            )
        blocks = narrowed
    return blocks


def _packed(values: Sequence[int], lane: int) -> bytes:
    if isinstance(values, array) and sys.byteorder == "little":
        return values.tobytes()
    return b"".join([value.to_bytes(lane, "little") for value in values])


class _Walk:
    """Credits every history. `mine` and `theirs` are the two patterns that it has fixed so far."""

    def __init__(
        self, counts: Sequence[int], credits: MutableSequence[int], rounds: int, worth: Worth
    ) -> None:
        self.counts, self.credits, self.rounds, self.worth = counts, credits, rounds, worth
        self.worths = [worth(points) for points in range(2 * min(rounds, 10) + 1)]
        self.endings: dict[tuple[int, ...], list[int]] = {}

    def run(self) -> Steps[None]:
        starts = _starts(min(self.rounds, 3))
        for done, (path, mine, theirs) in enumerate(starts):
            yield done / len(starts)
            points = tuple(POINTS[situation] for situation in path)
            if len(set(path)) < len(path):
                total = total_points(points[:-1], path.index(path[-1]), self.rounds)
                self.credits[mine] += self.counts[theirs] * self.worth(total)
            elif len(path) == self.rounds:
                self.credits[mine] += self.counts[theirs] * self.worths[sum(points)]
            elif len(path) + 1 == self.rounds:
                self.last_round(path[-1], sum(points), mine, theirs)
            else:
                self.visit(path, points, mine, theirs)

    def visit(self, path: Path, points: tuple[int, ...], mine: int, theirs: int) -> None:
        """Branches on both replies to a new situation. A repeat ends the history, as a cycle."""
        counts, credits, here = self.counts, self.credits, path[-1]
        if_looping_to = self.endings.get(points) or self.new_endings(points)
        so_far = sum(points) if len(path) + 2 == self.rounds else None
        for following, their_reply in enumerate(_THEIRS[here]):
            their_next = theirs + their_reply
            if not (entrants := counts[their_next]):
                continue
            for reply in _MINE[here]:
                if following in path:
                    credits[mine + reply] += entrants * if_looping_to[path.index(following)]
                elif so_far is not None:
                    self.last_round(following, so_far + POINTS[following], mine + reply, their_next)
                else:
                    longer = (*points, POINTS[following])
                    self.visit((*path, following), longer, mine + reply, their_next)
                following += 3

    def new_endings(self, points: tuple[int, ...]) -> list[int]:
        totals = (total_points(points, loop, self.rounds) for loop in range(len(points)))
        return self.endings.setdefault(points, list(map(self.worth, totals)))

    def last_round(self, here: Situation, points: int, mine: int, theirs: int) -> None:
        """Most histories end here, where it no longer matters whether a situation repeats."""
        counts, credits, worths = self.counts, self.credits, self.worths
        r, p, s = _THEIRS[here]
        rock, paper, scissors = counts[theirs + r], counts[theirs + p], counts[theirs + s]
        loss, tie, win = worths[points], worths[points + 1], worths[points + 2]
        r, p, s = _MINE[here]
        credits[mine + r] += tie * rock + loss * paper + win * scissors
        credits[mine + p] += win * rock + tie * paper + loss * scissors
        credits[mine + s] += loss * rock + win * paper + tie * scissors


def _starts(length: int) -> list[tuple[Path, int, int]]:
    """The first rounds of each history, with both patterns: pieces small enough to stop between."""
    paths = dict.fromkeys(
        path[:2] if path[1:2] == path[:1] else path  # a repeat ends a history
        for path in product(SITUATIONS, repeat=length)
    )
    return [(path, _pattern(path), _pattern([MIRROR[at] for at in path])) for path in paths]


def _pattern(path: Sequence[Situation]) -> int:
    replies = (_MINE[before][after // 3] for before, after in pairwise(path))
    return path[0] // 3 * _PER_OPENING + sum(replies)
