"""One table of code shapes, which get the same reading and the same verdict in both languages."""

import pytest

from parlour._steps import finish
from parlour.shuffle.decks import read_expected
from tests.shuffle.runs import sample_of
from tests.shuffle.shapes import DRAWS, LOOPS, SHAPES


def named(shape):
    return f"{shape.language}: {shape.name}"


@pytest.mark.parametrize("shape", SHAPES, ids=named)
def test_a_shuffle_gets_its_call_its_cards_and_its_verdict(load, shape):
    """Each takes one of the loops, the same in both languages. The benchmark gives it all three."""
    verdict = list(LOOPS["python"])[len(shape.name) % 3]
    source = load(shape.language, shape.written(verdict))
    reading = source.reading
    if verdict != "broken":  # which loses the cards that would show whose they are
        assert (reading.call, reading.cards) == (shape.call, int(shape.reading))
    assert (reading.gives, sample_of(source, 2 * reading.cards + 10).verdict) == ("order", verdict)


@pytest.mark.parametrize("shape", SHAPES[::5], ids=named)
def test_the_proposed_call_given_back_deals_the_same(load, shape):
    def dealt(**options):
        source = load(shape.language, shape.written(), **options)
        return source.reading.sentence, [finish(source.deal(1)) for _ in range(3)]

    assert dealt() == dealt(call=shape.call)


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
