"""The tests, judged together and once, with Holm's correction."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from parlour.shuffle.limits import MAX_TRIALS
from parlour.shuffle.sampling import findings, laws, statistics
from parlour.shuffle.sampling.counts import Counts, Matrix
from parlour.shuffle.sampling.deals import Deal
from parlour.shuffle.sampling.findings import Cell
from parlour.shuffle.sampling.repeats import DIGEST_BITS
from parlour.shuffle.sampling.seats import Seat, most_unfair
from parlour.shuffle.sampling.statistics import ChiSquare
from parlour.shuffle.sampling.tails import (
    binomial_at_least,
    binomial_tail,
    chernoff_bound,
    chi_square_tail,
    holm,
    rare_events_bound,
)
from parlour.shuffle.sampling.wording import p_value

LEVEL = 0.01
POWER = 0.9

_TRIALS_FOR_EACH_ORDER = 10

# In the order of how plainly a failure can be told: the first to fail gives the verdict's sentence.
TESTS = {
    "repeats": ("Repeated orders", "the same order coming up again, as from a small seed"),
    "cell": ("One card, one position", "one card that favours or avoids one position"),
    "pair": ("One pair of neighbours", "one card that follows another too often or too seldom"),
    "parity": ("Odd and even", "a leaning to an odd, or an even, number of swaps"),
    "position": ("Positions", "a pattern anywhere in where the cards end"),
    "fixed-points": ("Cards left in place", "too many or too few cards ending where they began"),
    "rising": ("Rising sequences", "runs of the starting order that survive, as after riffles"),
    "descents": ("Descents", "neighbours that rise or fall too often"),
    "inversions": ("Inversions", "a deck that stays too near to sorted, or to reversed"),
    "cycles": ("Cycles", "too many or too few rings of cards that trade places"),
    "same-place": ("Same place again", "cards that stay where the shuffle before left them"),
    "mean-position": ("Average position", "cards that drift towards the top or the bottom"),
    "pairwise": ("Pairwise order", "pairs of cards that tend to come in one order"),
    "neighbours": ("Neighbours", "a pattern anywhere in which card follows which"),
    "serial": ("One shuffle to the next", "a result that depends on the one before"),
    "all-orders": ("All orders", "whole orders that come up too often or too seldom"),
}
_BY_SEAT = {"seats": ("Each seat", "a player, a seat or a board that gets some cards too often")}


class Evidence(NamedTuple):
    p: float
    finding: str  # what was seen, in figures; it shows a bias only if the test fails
    chi_square: ChiSquare | None = None


class Outcome(NamedTuple):
    """One test. `p` is None, and `finding` says why, when the test could not be run."""

    key: str
    name: str
    looks_for: str
    finding: str
    p: float | None = None
    adjusted_p: float | None = None
    statistic: float | None = None
    df: int | None = None

    @property
    def failed(self) -> bool:
        return self.adjusted_p is not None and self.adjusted_p <= LEVEL

    @property
    def p_text(self) -> str:
        return "not run" if self.adjusted_p is None else p_value(self.adjusted_p)


def trials_needed(cards: int) -> int:
    """From here on the chi-square laws hold well enough."""
    return max(50, 2 * cards)


def run_battery(counts: Counts, deal: Deal, seats: Sequence[Seat] = ()) -> list[Outcome]:
    """Every test's outcome, for the counts of orders that were filled in from such deals."""
    tests, evidence = TESTS, dict(_evidence(counts, deal))
    if seats:
        tests, evidence["seats"] = _BY_SEAT | TESTS, Evidence(*most_unfair(seats, deal))
    return judged(tests, evidence, lambda key: _why_not_run(key, deal))


def judged(
    tests: dict[str, tuple[str, str]], evidence: dict[str, Evidence], why_not: Callable[[str], str]
) -> list[Outcome]:
    adjusted = dict(zip(evidence, holm([found.p for found in evidence.values()]), strict=True))
    outcomes = []
    for key, (name, looks_for) in tests.items():
        if found := evidence.get(key):
            statistic, df = found.chi_square or (None, None)
            figures = found.p, adjusted[key], statistic, df
            outcomes.append(Outcome(key, name, looks_for, found.finding, *figures))
        else:
            outcomes.append(Outcome(key, name, looks_for, why_not(key)))
    return outcomes


def _why_not_run(key: str, deal: Deal) -> str:
    if key == "same-place":
        return "needs 2 shuffles"
    if key in ("parity", "cycles") or (key == "all-orders" and not deal.is_uniform):
        return "needs the whole order of cards that all differ"
    if deal.cards < 3:
        return "needs 3 cards"
    needed = _TRIALS_FOR_EACH_ORDER * deal.likeliest.denominator if key == "all-orders" else 0
    if needed > MAX_TRIALS:
        return "needs a deck of 9 cards or fewer" if deal.is_plain else "needs a smaller deal"
    return f"needs {max(needed, trials_needed(deal.cards)):,} shuffles"


def _evidence(counts: Counts, deal: Deal) -> Iterator[tuple[str, Evidence]]:
    n, trials, seen = counts.cards, counts.trials, deal.seen(counts.position)
    cell = _most_extreme_place(seen, deal, trials)
    pair = _most_extreme(counts.follows, trials, 1 / n, diagonal=False)
    by_cell = _two_sided(cell.among * cell.tail, findings.ends_at(cell, deal))
    by_pair = _two_sided(pair.among * pair.tail, findings.follows(pair, deal))
    yield from {"repeats": _repeats(counts, deal), "cell": by_cell, "pair": by_pair}.items()
    if deal.is_plain:
        yield "parity", _two_sided(binomial_tail(counts.odd, trials, 0.5), findings.parity(counts))
    yield from _totals(counts, deal)
    if n >= 3 and trials >= trials_needed(n):
        if deal.is_plain:
            yield "position", _chi(statistics.position(seen, trials), by_cell.finding)
        else:
            yield "position", _chi(statistics.places(seen, deal, trials), by_cell.finding)
        yield "neighbours", _chi(statistics.neighbours(counts), by_pair.finding)
        yield from _other_patterns(counts, deal)


def _other_patterns(counts: Counts, deal: Deal) -> Iterator[tuple[str, Evidence]]:
    n, trials, orders = counts.cards, counts.trials, deal.likeliest.denominator
    lead = _most_extreme(counts.before, trials, 0.5, diagonal=False)
    move = _most_extreme(counts.moves, trials - 1, 1 / n, diagonal=True)
    yield "mean-position", _chi(statistics.mean_position(counts), findings.drift(counts, deal))
    yield "pairwise", _chi(statistics.pairwise_order(counts), findings.comes_before(lead, deal))
    yield "serial", _chi(statistics.position(counts.moves, trials - 1), findings.moves(move, deal))
    if deal.is_uniform and trials >= _TRIALS_FOR_EACH_ORDER * orders:
        spread = statistics.all_orders(counts.frequencies, orders, trials)
        yield "all-orders", _chi(spread, findings.spread_of_orders(counts, deal))


def _totals(counts: Counts, deal: Deal) -> Iterator[tuple[str, Evidence]]:
    n, trials, before = counts.cards, counts.trials, counts.before
    descents = laws.counted_law(laws.eulerian(n))
    rising = laws.Law(descents.mean + 1, lambda t: descents.log_mgf(t) + t)
    matches = laws.counted_law(laws.rencontres(n))
    totals = {
        "fixed-points": (matches, _diagonal(counts.position), trials),
        "rising": (rising, trials + sum(before[card][card - 1] for card in range(1, n)), trials),
        "descents": (descents, _below_diagonal(counts.follows), trials),
        "inversions": (laws.inversions_law(n), _below_diagonal(before), trials),
        "cycles": (laws.cycles_law(n), counts.cycles, trials),
        "same-place": (matches, _diagonal(counts.moves), trials - 1),
    }
    for key, (law, total, samples) in totals.items():
        if samples and (deal.is_plain or key != "cycles"):
            finding = findings.average(key, total / samples, law.mean, deal)
            yield key, _two_sided(chernoff_bound(law.log_mgf, total, samples), finding)


def _repeats(counts: Counts, deal: Deal) -> Evidence:
    # Two orders also count as one when their digests agree.
    chance = float(deal.likeliest) + 2.0**-DIGEST_BITS
    rate = counts.trials * (counts.trials - 1) / 2 * chance
    repeats = counts.trials - sum(counts.frequencies.values())
    return Evidence(rare_events_bound(repeats, rate), findings.repeats(counts, deal))


def _two_sided(tail: float, finding: str) -> Evidence:
    return Evidence(min(1.0, 2 * tail), finding)


def _chi(chi_square: ChiSquare, finding: str) -> Evidence:
    """The law is only a limit; doubling the p-value covers its error at few trials."""
    return Evidence(min(1.0, 2 * chi_square_tail(*chi_square)), finding, chi_square)


def _most_extreme(matrix: Matrix, trials: int, chance: float, *, diagonal: bool) -> Cell:
    """The least likely cell is the highest or the lowest. A tie goes to the highest."""
    rows = matrix if diagonal else [row[:a] + row[a + 1 :] for a, row in enumerate(matrix)]
    cells = []
    for extreme in (max, min):
        count = extreme(map(extreme, rows))
        a = next(a for a, row in enumerate(rows) if count in row)
        b = rows[a].index(count)
        tail = binomial_tail(count, trials, chance)
        b += b >= a and not diagonal
        cells.append(Cell(a, b, count, trials, chance, tail, len(rows) * len(rows[0])))
    return min(cells, key=lambda cell: cell.tail)


def _most_extreme_place(seen: Matrix, deal: Deal, trials: int) -> Cell:
    """Only cells of one law can be compared by their counts, so each law has its own extremes."""
    if deal.is_plain:
        return _most_extreme(seen, trials, 1 / deal.cards, diagonal=True)
    by_law = defaultdict(list)
    for kind, cards in enumerate(deal.kinds.values()):
        for place, positions in enumerate(deal.places):
            law = _cell_law(len(cards), len(positions), deal.cards)
            by_law[law].append((seen[kind][place], kind, place))
    among, cells = len(seen) * len(seen[0]), []
    for (draws, chance), counts in by_law.items():
        for count, kind, place in (max(counts), min(counts)):
            tail = binomial_tail(count, trials * draws, chance)
            cells.append(Cell(kind, place, count, trials, chance, tail, among, draws))
    return min(cells, key=lambda cell: cell.tail)


def _cell_law(copies: int, positions: int, cards: int) -> tuple[int, float]:
    """The draws in one trial, and the chance of each. With several, the true law is hypergeometric,
    and the binomial's tails are the heavier (Hoeffding, 1956).
    """
    return min(copies, positions), max(copies, positions) / cards


def _diagonal(matrix: Matrix) -> int:
    return sum(row[a] for a, row in enumerate(matrix))


def _below_diagonal(matrix: Matrix) -> int:
    return sum(sum(row[:a]) for a, row in enumerate(matrix))


def smallest_visible_bias(deal: Deal, trials: int) -> float | None:
    """The least r such that any one card ending in one place r times as often as it should is
    caught 9 times in 10, by the one-cell test alone. None if there were too few trials to say.
    """
    if trials < trials_needed(deal.cards):
        return None
    draws, chance = _cell_law(
        min(map(len, deal.kinds.values())), min(map(len, deal.places)), deal.cards
    )
    most, allowed = trials * draws, LEVEL / len(TESTS) / (2 * len(deal.kinds) * len(deal.places))
    alarm = bisect_left(
        range(most + 1), True, key=lambda k: binomial_at_least(k, most, chance) <= allowed
    )
    low, high = chance, 1.0
    for _ in range(30):
        middle = (low + high) / 2
        caught = binomial_at_least(alarm, most, middle) >= POWER
        low, high = (low, middle) if caught else (middle, high)
    return high / chance
