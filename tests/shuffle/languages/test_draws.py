import random
from collections import Counter

import pytest
from scipy.stats import chisquare

from parlour import InputError
from parlour.shuffle.languages.python.engine.draws import Randomness, byte_draws


def test_uniform_bytes_become_exactly_uniform_draws_for_every_size():
    def every_byte_equally(bits):
        return int.from_bytes(bytes(range(256)) * (bits // 2048), "little")

    for size in range(1, 257):
        drawn = Counter(next(byte_draws(size, every_byte_equally)))
        assert sorted(drawn) == list(range(size))
        assert len(set(drawn.values())) == 1


@pytest.mark.parametrize(
    ("low", "high"), [(0, 1), (-3, 3), (0, 255), (0, 256), (10**30, 10**30 + 400)]
)
def test_rand_covers_its_range_evenly(low, high):
    rand = Randomness(5).rand
    drawn = Counter(rand(low, high) for _ in range(20_000))
    assert sorted(drawn) == list(range(low, high + 1))
    assert chisquare(list(drawn.values())).pvalue > 0.001


def test_a_huge_range_has_no_modulo_bias():
    rand, third = Randomness(5).rand, 2**224
    thirds = Counter(rand(0, 3 * third - 1) // third for _ in range(6000))
    assert chisquare([thirds[0], thirds[1], thirds[2]]).pvalue > 0.001


@pytest.mark.parametrize("ends", [(1, 0), (0, 2.0), (0.5, 1.5), (0, 1e9), ("0", 1), (0, None)])
def test_rand_refuses_what_is_not_a_range(ends):
    with pytest.raises(InputError, match="rand"):
        Randomness(1).rand(*ends)


def test_the_random_module_is_lent_and_given_back():
    before, state = random.getstate(), Randomness(3)
    with state.in_use():
        first = random.random()
    with state.in_use():
        second = random.random()
    with Randomness(3).in_use():
        assert [random.random(), random.random()] == [first, second]
    assert random.getstate() == before
