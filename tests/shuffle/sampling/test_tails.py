from math import exp, log, sqrt

import pytest
from scipy import optimize, stats

from parlour.shuffle.sampling import tails


@pytest.mark.parametrize("df", [1, 2, 4, 51, 2601, 261_121, 362_879])
@pytest.mark.parametrize("z", [-5, -0.5, 0, 0.01, 1, 4, 9, 30])
def test_the_chi_square_tail_agrees_with_scipy(df, z):
    statistic = df + z * sqrt(2 * df)
    expected = stats.chi2.sf(statistic, df)
    assert tails.chi_square_tail(statistic, df) == pytest.approx(expected, rel=1e-7, abs=0)


@pytest.mark.parametrize("trials", [1, 2, 50, 10_000, 10_000_000])
@pytest.mark.parametrize("p", [1 / 512, 1 / 52, 0.5])
def test_binomial_tails_agree_with_scipy(trials, p):
    law = stats.binom(trials, p)
    for k in {0, 1, trials, *(round(law.mean() + z * law.std()) for z in (-8, -1, 0, 2, 12))}:
        at_least, at_most = law.sf(k - 1), law.cdf(k)
        assert tails.binomial_at_least(k, trials, p) == pytest.approx(at_least, 1e-6, 1e-290)
        assert tails.binomial_at_most(k, trials, p) == pytest.approx(at_most, 1e-6, 1e-290)


@pytest.mark.parametrize("heads", [0, 3, 41, 50, 77, 100])
def test_the_chernoff_bound_is_the_least_and_is_a_bound(heads):
    def log_mgf(t):
        return log((1 + exp(t)) / 2)

    least = optimize.minimize_scalar(lambda t: 100 * log_mgf(t) - t * heads, bounds=(-50, 50)).fun
    bound = tails.chernoff_bound(log_mgf, heads, 100)
    assert bound == pytest.approx(exp(least), rel=1e-6, abs=0)
    assert bound * (1 + 1e-9) >= stats.binom.cdf(min(heads, 100 - heads), 100, 0.5)


@pytest.mark.parametrize(("events", "rate"), [(0, 0), (1, 1e-9), (3, 0.2), (40, 20), (5, 9)])
def test_the_bound_on_rare_events_covers_the_poisson_tail(events, rate):
    tail = stats.poisson.sf(events - 1, rate)
    assert tail <= tails.rare_events_bound(events, rate) <= min(1, 10 * tail)


def test_holm_steps_down_and_never_goes_back():
    assert tails.holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert tails.holm([0.9, 0.8]) == [1, 1]
