"""Each result's chance beside the one that it should have, for the page and the terminal."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import permutations
from math import lcm
from typing import NamedTuple

from parlour.errors import Question
from parlour.shuffle.prover.result import Proof
from parlour.shuffle.sampling.wording import LONGEST_SPELT_OUT, chance

QUESTION = "Which outcomes should it give, and with what weights?"

_MOST_OFFERED = 12  # names in one answer to the question


class Row(NamedTuple):
    """`exact` is a lower bound if the table `is_partial`. `seen` is a share of the trials."""

    name: str
    exact: Fraction | None
    expected: Fraction | None
    seen: float | None = None

    @property
    def value(self) -> float:
        return float(self.exact if self.exact is not None else self.seen or 0)


class Table(NamedTuple):
    subject: str  # what a row is
    rows: list[Row]
    is_partial: bool = False

    @property
    def headings(self) -> list[str]:
        titles = (self.subject, "Exact chance", "Should be", "Seen")
        return [title for title, cell in zip(titles, self.rows[0], strict=True) if cell is not None]

    def cells(self, row: Row) -> list[str]:
        bound = "at least " if self.is_partial else ""
        exact = [] if row.exact is None else [bound + self._written(row.exact)]
        expected = [] if row.expected is None else [self._written(row.expected)]
        seen = [] if row.seen is None else [_percentage(row.seen)]
        return [row.name, *exact, *expected, *seen]

    def _written(self, share: Fraction) -> str:
        """Drop rates are thought of as percentages, and 15/101 is hard to compare with 3/20."""
        is_plain = self.subject == "Order" or share.denominator == 1
        return chance(share) if is_plain else f"{chance(share)} ({_percentage(float(share))})"

    def notable(self, most: int) -> list[Row]:
        """Those that are furthest from what they should be, in their own order."""

        def gap(index: int) -> float:
            value, due = self.rows[index].value, self.rows[index].expected
            return 0 if due is None else -abs(value - due) / (value + due or 1)

        return [self.rows[i] for i in sorted(sorted(range(len(self.rows)), key=gap)[:most])]

    def caption(self, most: int) -> str | None:
        if len(self.rows) <= most:
            return None
        are_alike = all(row.expected in (None, row.exact) for row in self.rows)
        which = f"the first {most}" if are_alike else f"the {most} that are furthest from fair,"
        return f"These are {which} of {len(self.rows):,}."


def _percentage(share: float) -> str:
    return f"{100 * share:.3g}%"


def of_items(
    subject: str,
    exact: Mapping[str, Fraction] | None,
    expected: Mapping[str, Fraction] | None,
    seen: Mapping[str, float] | None = None,
) -> Table:
    def cell(column: Mapping[str, Fraction] | None, name: str) -> Fraction | None:
        return column.get(name, Fraction(0)) if column else None

    names = dict.fromkeys([*(exact or ()), *(expected or ()), *(seen or ())])
    shares = {name: seen.get(name, 0.0) if seen else None for name in names}
    return Table(subject, [Row(n, cell(exact, n), cell(expected, n), shares[n]) for n in names])


def of_proof(proof: Proof) -> Table | None:
    """Each outcome, each card of a selection, or each order of a small deck."""
    if proof.chances:
        return of_items("Item", proof.chances, proof.expected)
    if not proof.probabilities or not any(proof.probabilities):
        return None
    share = Fraction(1, len(proof.probabilities))
    names = (" ".join(map(str, order)) for order in permutations(range(proof.cards)))
    rows = [Row(name, p, share) for name, p in zip(names, proof.probabilities, strict=False)]
    return Table("Order", rows, is_partial=proof.unresolved > 0)


def summary(proof: Proof) -> list[str]:
    bound, said = "at least " if proof.unresolved else "", []
    if proof.total_variation:
        said.append(f"Total variation from uniform: {bound}{chance(proof.total_variation)}")
    if proof.unresolved and proof.probabilities:
        said.append(f"Unresolved probability: {chance(proof.unresolved)}")
    return said


def question_about(chances: Mapping[str, Fraction | None], known: str = "") -> Question:
    """What the outcomes should be. A range is offered as it is, and with an end that it lacks.

    Unequal chances are often meant, so they are offered too, to be confirmed or changed.
    """
    names = list(chances)
    if all(name.removeprefix("-").isdecimal() and len(name) < 15 for name in names):
        low, high = min(map(int, names)), max(map(int, names))
        spans = [(low, high), (low, high + 1), (low + 1, high + 1) if low == 0 else (1, high)]
        is_run = high - low < len(names)
        offers = [f"{a}-{b}" for a, b in spans if is_run and 0 < b - a < 4 * len(names)]
    else:
        offers = []
    if len(names) <= _MOST_OFFERED:
        offers = offers or [", ".join(names)]
        shares = [share for share in chances.values() if share]
        whole = lcm(*(share.denominator for share in shares))
        if len(set(shares)) > 1 and whole < LONGEST_SPELT_OUT:
            offers.append(", ".join(f"{n}*{p * whole}" for n, p in chances.items() if p))
    message = f"{known} {QUESTION}".lstrip()
    return Question(message, about="expect", candidates=dict.fromkeys(offers))
