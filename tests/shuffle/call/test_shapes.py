"""One table of code shapes, which get the same reading and the same verdict in both languages."""

import pytest

from parlour import Question
from parlour._steps import finish
from parlour.shuffle.decks import read_expected
from tests.shuffle.runs import sample_of
from tests.shuffle.shapes import DRAWS, LOOPS, SHAPES


def named(shape):
    return f"{shape.language}: {shape.name}"


@pytest.mark.parametrize("shape", SHAPES, ids=named)
def test_a_shuffle_gets_its_call_and_its_own_cards(load, shape):
    proposed = load(shape.language, shape.written())
    reading, orders = proposed.reading, [finish(proposed.deal(1)) for _ in range(3)]
    assert (reading.call, reading.gives, reading.cards) == (shape.call, "order", int(shape.reading))
    assert len(set(orders)) == 3

    given = load(shape.language, shape.written(), call=shape.call)
    assert given.reading.sentence == reading.sentence
    assert [finish(given.deal(1)) for _ in range(3)] == orders


@pytest.mark.slow
@pytest.mark.parametrize("language", LOOPS)
@pytest.mark.parametrize("verdict", LOOPS["python"])
def test_a_shuffle_gets_the_verdict_of_its_loop(load, language, verdict):
    def verdict_on(shape):
        try:
            return sample_of(load(language, shape.written(verdict)), 120).verdict
        except Question:
            return "question"

    found = {shape.name: verdict_on(shape) for shape in SHAPES if shape.language == language}
    assert {name: other for name, other in found.items() if other != verdict} == {}


@pytest.mark.parametrize("shape", DRAWS, ids=named)
def test_a_draw_gets_its_reading_and_its_verdict(load, shape):
    for verdict in ("no-bias-found", "biased"):
        source = load(shape.language, shape.written(verdict))
        reading = source.reading
        assert reading.call == shape.call
        if shape.reading == "unknown":
            assert (reading.gives, reading.expected) == ("outcome", None)
            continue
        if " of " in shape.reading:
            assert reading.gives == "selection"
            assert f"{reading.drawn} of {reading.cards}" == shape.reading or verdict == "biased"
        else:
            assert (reading.gives, reading.expected) == ("outcome", read_expected(shape.reading))
        assert sample_of(source, 600).verdict == verdict
