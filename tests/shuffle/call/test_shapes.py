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


def test_slot_reels_may_show_a_symbol_twice(load):
    code = 'SYMBOLS = "bar bell plum seven".split()\n'
    code += "def spin_reels():\n return random.choices(SYMBOLS, k=3)"
    with pytest.raises(Question, match="3 items that may repeat") as asked:
        load("python", code)
    assert list(asked.value.candidates) == ["spin_reels()[0]"]


def test_an_animated_shuffle_is_found_and_its_optional_callback_left_out(load):
    code = """
    const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
    async function animateShuffle(cards, onSwap) {
      for (let i = cards.length - 1; i > 0; i--) {
        const j = Math.floor(Math.random() * (i + 1));
        [cards[i], cards[j]] = [cards[j], cards[i]];
        onSwap?.(i, j);
        await sleep(20);
      }
    }"""
    assert load("javascript", code).reading.call == "await animateShuffle(deck)"


@pytest.mark.parametrize("then", ["resolve", "() => resolve()"])
def test_a_pause_takes_no_timer(load, then):
    code = f"""
    globalThis.setTimeout = ((real) => (then, ms, ...rest) => {{
      if (!rest.length) throw new Error("it waited");
      return real(then, ms, ...rest);
    }})(globalThis.setTimeout);
    async function shuffle(cards) {{
      await new Promise((resolve) => setTimeout({then}, 500));
      cards.push(cards.splice(Math.floor(Math.random() * 9), 1)[0]);
    }}"""
    assert load("javascript", code).reading.call == "await shuffle(deck)"
