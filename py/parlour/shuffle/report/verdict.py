"""The verdict on a tally, and the forms in which it is given out."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil, floor, log10
from typing import Any

from parlour._export import csv_text
from parlour.errors import InputError
from parlour.shuffle.report.heatmap import KINDS, Heatmap, chosen, heatmaps
from parlour.shuffle.sampling.battery import (
    LEVEL,
    POWER,
    Outcome,
    run_battery,
    smallest_visible_bias,
    trials_needed,
)
from parlour.shuffle.sampling.counts import Counts, Matrix
from parlour.shuffle.sampling.deals import Deal
from parlour.shuffle.sampling.orders import Breakage
from parlour.shuffle.sampling.tally import Tally
from parlour.text import counted

FORMATS = ("png", "svg", "csv", "json")
# A fair shuffle fails a test this badly once in a billion runs. A wrong assumption is likelier.
_BEYOND_CHANCE = 1e-9
_CONTRADICTED = (
    "the sample is far from what the proof expects, so something that it assumes is false"
)

_ADVICE = (
    "Use your language's own shuffle, or Fisher-Yates: from the last position down, swap position "
    "i with a uniform choice of 0 to i, drawn from a generator that is seeded once and well."
)
_BY_CHANCE = "One of the tests of the sample failed, as it does now and then by chance."
_EXACT_FIGURE = "The verdict's figure is exact: it comes from every outcome of every draw."


@dataclass(frozen=True, repr=False)
class Report:
    """What a run showed. `verdict` is `no-bias-found`, `biased` or `broken`.

    A report is true just when no bias was found. `reading` says in a sentence how the input was
    taken, and `call` is the line that ran the code. `exact` is all that the prover found, and
    `proof` the part of it that proves a bias. `log_reading` can be given back to `judge_log`.
    """

    deal: Deal
    tests: Sequence[Outcome]
    broken: Breakage | None
    _counts: Counts
    seed: int | None = None
    proof: Mapping[str, Any] | None = None
    ruling: Mapping[str, Any] | None = None
    notes: Sequence[str] = ()
    call: str | None = None
    reading: str | None = None
    exact: Mapping[str, Any] | None = None
    log_reading: str | None = None
    name: str | None = None  # the shuffle's, for its pictures

    def __bool__(self) -> bool:
        return self.verdict == "no-bias-found"

    def __repr__(self) -> str:
        return f"<Report: {self.sentence}>"

    def with_proof(self, exact: Mapping[str, Any] | None) -> "Report":
        """The report, given the JSON of a `Proof` about the same code."""
        if exact is None:
            return self
        if exact["uniform"] is False:
            proof = {part: exact[part] for part in ("method", "cards", "assumptions")}
            proof["sentence"] = exact["argument"] or exact["sentence"]
            return replace(self, exact=exact, proof=proof)
        if exact["uniform"] and any(t.p is not None and t.p < _BEYOND_CHANCE for t in self.tests):
            exact = {"stopped": {"line": None, "reason": _CONTRADICTED}}
        return replace(self, exact=exact)

    @property
    def cards(self) -> int:
        return self._counts.cards

    @property
    def trials(self) -> int:
        return self._counts.trials

    @property
    def counts(self) -> Matrix:
        """`counts[card][position]`, of what was seen: equal cards share a row, and the positions
        of a sorted hand share a column.
        """
        return self.deal.seen(self._counts.position)

    @property
    def names(self) -> list[str]:
        """The name of each row of `counts`."""
        return list(self.deal.kinds)

    @property
    def proved(self) -> bool:
        return self.proof is not None and self.broken is None

    @property
    def uniform(self) -> bool | None:
        """True if every order is proved equally likely, False if a bias is proved, else None."""
        return False if self.proved else self._exact("uniform")

    @property
    def positions(self) -> list[list[float]] | None:
        """`positions[card][position]`: the exact probabilities, where they are known."""
        return self._exact("positions")  # type: ignore[no-any-return]

    @property
    def fault(self) -> Mapping[str, Any] | None:
        """The `line` that causes the bias, and the `reason`."""
        return self.exact.get("fault") if self.exact else None

    @property
    def fix(self) -> str | None:
        """The whole source, repaired and proved uniform."""
        return self.exact.get("fix") if self.exact else None

    @property
    def diff(self) -> Sequence[str]:
        """The hunks of a unified diff from the source to `fix`."""
        return (self.exact or {}).get("diff") or ()

    @property
    def assumptions(self) -> Sequence[str]:
        """What a proof takes for granted, whether of fairness or of bias."""
        return self._exact("assumptions") or ()

    def _exact(self, key: str) -> Any:
        return self.exact.get(key) if self.exact and not self.broken else None

    @property
    def is_conclusive(self) -> bool:
        """False if there were too few trials to say, and no proof."""
        return not self or bool(self.uniform) or self.trials >= trials_needed(self.cards)

    @property
    def rule(self) -> str | None:
        return self.ruling["verdict"] if self.ruling else None

    @property
    def verdict(self) -> str:
        if self.broken:
            return "broken"
        return "biased" if self.proved or self._failures else "no-bias-found"

    @property
    def smallest_visible_bias(self) -> float | None:
        """How many times too often a card must end in one position to be caught 9 times in 10."""
        return None if self.broken else smallest_visible_bias(self.deal, self.trials)

    @property
    def _failures(self) -> list[Outcome]:
        """None count against a proof: a fair shuffle fails a test now and then, by chance."""
        return [] if self.uniform else [test for test in self.tests if test.failed]

    @property
    def sentence(self) -> str:
        if self.broken:
            return f"Broken: {self.broken.text}."
        if measure := self._exact("measure"):
            return f"Biased: {measure}."
        if self._failures:
            seen = "" if self.deal.is_plain else f", in deals showing {self.deal.description}"
            return f"Biased: {self._failures[0].finding}{seen}."
        if self.proof or self.uniform:
            return str(self._exact("sentence") or (self.proof or {})["sentence"])
        shuffles = f"{counted(self.trials, 'shuffle')} of {self.cards} cards"
        if not self.deal.is_plain:
            shuffles = f"{counted(self.trials, 'deal')} showing {self.deal.description}"
        if self.trials < trials_needed(self.cards):
            return f"Too few trials to say: no bias found in {shuffles}."
        return f"No bias found in {shuffles}."

    @property
    def details(self) -> list[str]:
        """What follows the sentence: how much it can be trusted, and what to do."""
        if self.broken:
            return ["A shuffle must give back every card exactly once."]
        if self.uniform:
            alarmed = any(test.failed for test in self.tests)
            return [*filter(None, [self._exact("explanation")]), *[_BY_CHANCE] * alarmed]
        stop = self._exact("stopped")
        unproved = [_no_proof(stop["line"], stop["reason"])] if stop and not self.proved else []
        if self.verdict == "biased":
            exactly = [_EXACT_FIGURE] * bool(self._exact("measure"))
            return [*exactly, self._weight_of_evidence(), *unproved, *[_ADVICE] * (not self.fix)]
        return [*filter(None, [self._exact("remark")]), *self._power(), *unproved]

    def _power(self) -> list[str]:
        if (bias := self.smallest_visible_bias) is None:
            return [f"Most tests need at least {trials_needed(self.cards):,} shuffles."]
        place = "hand" if self.deal.is_all_hands else "position"
        return [
            f"A card that ended in one {place} {_rounded_up(bias)} times as often as it should "
            f"would have been caught {POWER * 10:.0f} times in 10. Sampling cannot rule out a "
            "smaller bias."
        ]

    def _weight_of_evidence(self) -> str:
        if not self._failures:
            return f"The sample of {counted(self.trials, 'shuffle')} does not show it."
        run = sum(test.p is not None for test in self.tests)
        return (
            f"It failed {len(self._failures)} of {run} tests. A fair shuffle fails any of them "
            f"in at most 1 run in {1 / LEVEL:.0f}."
        )

    def to_json(self) -> dict[str, Any]:
        plain = "verdict proved sentence details cards trials seed smallest_visible_bias rule"
        plain += " call reading uniform positions fault fix diff assumptions log_reading"
        return {
            **{name: getattr(self, name) for name in plain.split()},
            "enough_trials": self.trials >= trials_needed(self.cards),
            "level": LEVEL,
            "tests": list(map(_test_json, self.tests)),
            "broken": self.broken._asdict() if self.broken else None,
            "proof": self.proof if self.proved else None,
            "ruling": self.ruling,
            "notes": list(self.notes),
            "names": list(self.names),
            "counts": self.counts,
            "shown": self.deal.shown,
            "sorted_hands": [[hand.start, hand.stop] for hand in self.deal.sorted_hands],
            "neighbours": self._counts.follows if self.deal.is_plain else None,
            "pairwise": self._counts.before if self.deal.is_plain else None,
        }

    def export(self, format: str, heatmap: str = "position", palette: str = "grey") -> bytes:
        """A file: the whole report as `json`, or one heatmap as `png`, `svg` or `csv`."""
        from parlour.shuffle.report import pictures  # not needed for a first answer

        picture = heatmaps(self._counts, self.deal).get(chosen(heatmap, list(KINDS), "heatmap"))
        if picture is None:
            raise InputError(f"deals showing {self.deal.description} have only a position heatmap")
        match chosen(format, FORMATS, "format"):
            case "png":
                return pictures.png(picture, palette, self.name or self.call)
            case "svg":
                return pictures.svg(picture, palette, self.name or self.call).encode()
            case "csv":
                return _csv(picture).encode()
        return json.dumps(self.to_json()).encode() + b"\n"


def report_on(tally: Tally, **context: Any) -> Report:
    """Judge a finished tally. `context` is the rest of the report: seed, proof, ruling, notes."""
    counts = tally.counts()
    tests = [] if tally.broken else run_battery(counts, tally.deal)
    return Report(tally.deal, tests, tally.broken, counts, **context)


def _no_proof(line: int | None, reason: str) -> str:
    return f"The proof stopped{f' at line {line}' if line else ''}: {reason}."


def _rounded_up(ratio: float) -> str:
    """Up, to two figures of the excess over 1, so that the claim stays true."""
    decimals = max(0, 1 - floor(log10(ratio - 1)))
    return f"{ceil(ratio * 10**decimals) / 10**decimals:.{decimals}f}"


def _test_json(test: Outcome) -> dict[str, Any]:
    return {**test._asdict(), "failed": test.failed, "p_text": test.p_text}


def _csv(heatmap: Heatmap) -> str:
    """For programs, so cards and positions keep their indexes, as in `counts`."""
    deal, corner = heatmap.deal, f"{KINDS[heatmap.kind].rows} \\ {heatmap.column_title}"
    places = heatmap.column_names if deal.sorted_hands else map(str, range(deal.shown))
    rows = [[name, *row] for name, row in zip(deal.kinds, heatmap.counts, strict=True)]
    return csv_text([[corner, *(places if heatmap.kind == "position" else deal.kinds)], *rows])
