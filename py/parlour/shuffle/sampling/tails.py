"""Tail probabilities, and Holm's correction."""

from collections.abc import Callable, Sequence
from itertools import count
from math import exp, lgamma, log, log1p, sqrt

_PRECISION = 1e-15
_TINY = 1e-300
_GOLDEN = (sqrt(5) - 1) / 2
_WIDEST_TILT = 50.0
_SEARCH_STEPS = 60
_HALVINGS = 24


def chi_square_tail(statistic: float, df: int) -> float:
    """P(X ≥ statistic): the regularised upper incomplete gamma function Q(df/2, statistic/2)."""
    a, x = df / 2, statistic / 2
    if x <= 0:
        return 1.0
    scale = exp(a * log(x) - x - lgamma(a))
    return 1 - scale * _gamma_series(a, x) if x < a + 1 else scale * _gamma_fraction(a, x)


def _gamma_series(a: float, x: float) -> float:
    total = term = 1 / a
    while term > total * _PRECISION:
        a += 1
        term *= x / a
        total += term
    return total


def _gamma_fraction(a: float, x: float) -> float:
    """Legendre's continued fraction, evaluated forwards by Lentz's method."""
    value = upper = x + 1 - a
    lower = 0.0
    for k in count(1):
        numerator, denominator = k * (a - k), x + 2 * k + 1 - a
        lower = 1 / (denominator + numerator * lower or _TINY)
        upper = denominator + numerator / upper or _TINY
        value *= upper * lower
        if abs(upper * lower - 1) < _PRECISION:
            break
    return 1 / value


def binomial_at_least(k: int, trials: int, p: float) -> float:
    """P(X ≥ k), for 0 < p ≤ 1. Terms are summed away from the mean, where they shrink."""
    if k <= 0 or k > trials or p >= 1:
        return float(k <= trials)
    if k <= trials * p:
        return 1 - _binomial_outwards(trials - k + 1, trials, 1 - p)
    return _binomial_outwards(k, trials, p)


def binomial_at_most(k: int, trials: int, p: float) -> float:
    return binomial_at_least(trials - k, trials, 1 - p)


def _binomial_outwards(k: int, trials: int, p: float) -> float:
    ways = lgamma(trials + 1) - lgamma(k + 1) - lgamma(trials - k + 1)
    total = term = exp(ways + k * log(p) + (trials - k) * log1p(-p))
    while term > total * _PRECISION:
        term *= (trials - k) / (k + 1) * p / (1 - p)
        total += term
        k += 1
    return min(total, 1.0)


def binomial_tail(k: int, trials: int, p: float) -> float:
    """The chance of a count at least this far out, on its own side of the mean."""
    return (binomial_at_least if k >= trials * p else binomial_at_most)(k, trials, p)


def binomial_interval(k: int, trials: int, risk: float) -> tuple[float, float]:
    """Clopper and Pearson's bounds on the chance behind k successes. Each errs with this risk."""
    return _least_chance(k, trials, risk), 1 - _least_chance(trials - k, trials, risk)


def _least_chance(k: int, trials: int, risk: float) -> float:
    low, high = 0.0, k / trials
    for _ in range(_HALVINGS if k else 0):
        middle = (low + high) / 2
        low, high = (middle, high) if binomial_at_least(k, trials, middle) < risk else (low, middle)
    return low


def rare_events_bound(events: int, rate: float) -> float:
    """Bounds P(at least this many events), when their chances given the past add up to `rate`.

    It is the smaller of the union bound λᵈ/d! and Chernoff's bound e^−λ (eλ/d)ᵈ.
    """
    if events <= rate:
        return 1.0
    union = events * log(rate) - lgamma(events + 1)
    chernoff = events * (1 + log(rate / events)) - rate
    return exp(min(union, chernoff, 0))


def chernoff_bound(log_mgf: Callable[[float], float], total: int, trials: int) -> float:
    """min over t of M(t)^trials · e^(−t·total): a bound on the tail that the total lies in.

    The exponent is convex in t, so a golden-section search finds its least value. Any t gives a
    true bound, so an imperfect search errs on the safe side.
    """

    def exponent(t: float) -> float:
        return trials * log_mgf(t) - t * total

    far, inner = -_WIDEST_TILT, _WIDEST_TILT * (2 * _GOLDEN - 1)
    near, least = _WIDEST_TILT, exponent(inner)
    for _ in range(_SEARCH_STEPS):
        probe = inner + (1 - _GOLDEN) * (far - inner)
        if (value := exponent(probe)) < least:
            near, inner, least = inner, probe, value
        else:
            far, near = near, probe
    return exp(min(least, 0))


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted p-values: rejecting those at or below a level keeps all false alarms within it."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - rank) * p_values[index])
        adjusted[index] = min(highest, 1.0)
    return adjusted
