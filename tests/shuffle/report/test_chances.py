"""The table of chances, and the question about what they should be."""

import pytest

from parlour import Question
from parlour.shuffle import judge


def offers_for(source):
    with pytest.raises(Question) as asked:
        judge(source, trials=100)
    return list(asked.value.candidates)


def test_two_dice_are_offered_their_own_weights():
    source = "def roll():\n return random.randint(1, 2) + random.randint(1, 2)"
    offers = offers_for(source)
    assert (offers[0], offers[-1]) == ("2-4", "2*1, 3*2, 4*1")
    assert judge(source, trials=100, expect=offers[-1]).uniform


def test_numbers_that_are_no_run_are_offered_no_range():
    source = "def new_tile():\n return 2 if random.randrange(10) else 4"
    assert offers_for(source) == ["2, 4", "2*9, 4*1"]


def test_a_chance_is_a_percentage_too():
    source = "def is_critical():\n return random.randint(0, 100) < 15"
    table = judge(source, trials=100, expect="true*15, false*85").table
    assert ["true", "15/101 (14.9%)", "3/20 (15%)"] in [table.cells(r)[:3] for r in table.rows]
