"""What a finished tally shows: of orders and deals, or of single draws."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import Any, TypeAlias

from parlour._export import csv_text
from parlour.errors import InputError
from parlour.shuffle.decks import natural
from parlour.shuffle.report.heatmap import KINDS, Heatmap, chosen, heatmaps
from parlour.shuffle.sampling import battery
from parlour.shuffle.sampling.battery import POWER, Outcome
from parlour.shuffle.sampling.counts import Counts, Matrix
from parlour.shuffle.sampling.deals import Deal
from parlour.shuffle.sampling.orders import Breakage
from parlour.shuffle.sampling.outcomes import FEWEST_EXPECTED, OutcomeTally
from parlour.shuffle.sampling.tally import Tally
from parlour.text import counted


@dataclass(frozen=True)
class DealSample:
    deal: Deal
    totals: Counts
    tests: Sequence[Outcome]
    broken: Breakage | None

    @classmethod
    def of(cls, tally: Tally) -> "DealSample":
        totals = tally.counts()
        tests = [] if tally.broken else battery.run_battery(totals, tally.deal, tally.seats)
        return cls(tally.deal, totals, tests, tally.broken)

    @property
    def cards(self) -> int:
        return self.totals.cards

    @property
    def trials(self) -> int:
        return self.totals.trials

    @property
    def trials_needed(self) -> int:
        return battery.trials_needed(self.cards)

    @property
    def names(self) -> list[str]:
        return list(self.deal.kinds)

    @property
    def counts(self) -> Matrix:
        return self.deal.seen(self.totals.position)

    @property
    def description(self) -> str:
        if self.deal.is_plain:
            return f"{counted(self.trials, 'shuffle')} of {self.cards} cards"
        return f"{counted(self.trials, 'deal')} showing {self.deal.description}"

    @property
    def qualification(self) -> str:
        return "" if self.deal.is_plain else f", in deals showing {self.deal.description}"

    @property
    def smallest_visible_bias(self) -> float | None:
        return None if self.broken else battery.smallest_visible_bias(self.deal, self.trials)

    @property
    def power(self) -> str:
        if (bias := self.smallest_visible_bias) is None:
            return f"Most tests need at least {self.trials_needed:,} shuffles."
        place = "hand" if self.deal.is_all_hands else "position"
        return (
            f"A card that ended in one {place} {_rounded_up(bias)} times as often as it should "
            f"would have been caught {POWER * 10:.0f} times in 10. Sampling cannot rule out a "
            "smaller bias."
        )

    def heatmap(self, kind: str) -> Heatmap:
        found = heatmaps(self.totals, self.deal).get(chosen(kind, list(KINDS), "heatmap"))
        if found is None:
            raise InputError(f"deals showing {self.deal.description} have only a position heatmap")
        return found

    def csv(self, kind: str) -> str:
        """For programs, so cards and positions keep their indexes, as in `counts`."""
        deal, heatmap = self.deal, self.heatmap(kind)
        corner = f"{KINDS[kind].rows} \\ {heatmap.column_title}"
        places = heatmap.column_names if deal.sorted_hands else map(str, range(deal.shown))
        rows = [[name, *row] for name, row in zip(deal.kinds, heatmap.counts, strict=True)]
        return csv_text([[corner, *(places if kind == "position" else deal.kinds)], *rows])

    def to_json(self) -> dict[str, Any]:
        return {
            "shown": self.deal.shown,
            "sorted_hands": [[hand.start, hand.stop] for hand in self.deal.sorted_hands],
            "neighbours": self.totals.follows if self.deal.is_plain else None,
            "pairwise": self.totals.before if self.deal.is_plain else None,
        }


@dataclass(frozen=True)
class DrawSample:
    """Its `counts` have one column."""

    names: list[str]
    counts: Matrix
    trials: int
    trials_needed: int
    tests: Sequence[Outcome]
    broken: None = None
    smallest_visible_bias: None = None
    qualification: str = ""

    @classmethod
    def of(cls, tally: OutcomeTally) -> "DrawSample":
        expected = tally.reading.fair_chances()
        names = list(dict.fromkeys([*expected, *sorted(tally.counts, key=natural)]))
        needed = ceil(FEWEST_EXPECTED / min(filter(None, expected.values()), default=1))
        counts = [[tally.counts[name]] for name in names]
        return cls(names, counts, tally.trials, needed, tally.tests())

    @property
    def cards(self) -> int:
        return len(self.names)

    @property
    def description(self) -> str:
        return counted(self.trials, "draw")

    @property
    def power(self) -> str:
        if self.trials < self.trials_needed:
            return f"It takes {self.trials_needed:,} draws to see the rarest outcome a few times."
        return "Sampling cannot rule out a small bias."

    def heatmap(self, kind: str) -> Heatmap:
        raise InputError("a single draw has no heatmap; its counts can be had as CSV or JSON")

    def csv(self, kind: str) -> str:
        rows = ([name, *row] for name, row in zip(self.names, self.counts, strict=True))
        return csv_text([["outcome", "count"], *rows])

    def to_json(self) -> dict[str, Any]:
        return {"shown": 1, "sorted_hands": [], "neighbours": None, "pairwise": None}


Sample: TypeAlias = DealSample | DrawSample


def _rounded_up(ratio: float) -> str:
    """Up, to two figures of the excess over 1, so that the claim stays true."""
    decimals = max(0, 1 - floor(log10(ratio - 1)))
    return f"{ceil(ratio * 10**decimals) / 10**decimals:.{decimals}f}"
