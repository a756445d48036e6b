"""Logs of real games: their shapes, their noise, their readings and the ways to hand them over."""

import io
import json
import random

import numpy as np
import pytest

from parlour import InputError
from parlour.errors import Question
from parlour.shuffle import judge_log
from parlour.shuffle.logs import reader
from tests.oracles.shuffle import position_counts
from tests.shuffle.logs.log_shapes import NUMBERS, PACK, SHAPES, Shape, fair, stuck, words

ORDERS = SHAPES["json field"].orders(fair, 30)


def written(write, orders=ORDERS, head=""):
    return Shape(NUMBERS, write, head=head).log(orders)


def columns_of(report):
    return [sorted(filter(None, column)) for column in zip(*report.counts, strict=True)]


def count_for(shape):
    """Enough deals for every card of the deck to come up."""
    return 30 if not shape.places or sum(shape.places) > 30 else 150


@pytest.mark.slow
@pytest.mark.parametrize("name", SHAPES)
def test_every_shape_is_counted_as_it_was_dealt_and_its_reading_can_be_given_back(name):
    shape = SHAPES[name]
    orders = shape.orders(fair, count_for(shape), seed=2)
    report = judge_log(shape.log(orders))
    assert (report.cards, report.trials) == (len(shape.deck), len(orders))
    assert (report.verdict, columns_of(report)) == ("no-bias-found", shape.columns(orders))
    assert judge_log(shape.log(orders), reading=report.log_reading).counts == report.counts


@pytest.mark.slow
@pytest.mark.parametrize("name", SHAPES)
def test_a_card_that_never_moves_is_a_bias_in_every_shape(name):
    shape = SHAPES[name]
    report = judge_log(shape.log(shape.orders(stuck, count_for(shape))))
    assert (report.verdict, report.cards) == ("biased", len(shape.deck))


def test_a_card_with_text_stuck_to_it_is_an_error_and_no_verdict():
    log = written(lambda t, d: words(f"ox{card}" for card in d) + "<eol>" * (t == 9))
    with pytest.raises(InputError, match=r"line 10: cannot tell the card in .*<eol>"):
        judge_log(log)


def test_a_deck_that_is_written_in_another_way_is_not_skipped():
    with pytest.raises(InputError, match="line 10: these cards are parted in another way"):
        judge_log(written(lambda t, d: words(d, ";" if t == 9 else " ")))


SOME = ["noisy lists", "hands on lines", "card rows", "pbn", "uno", "top nine", "hands in cells"]


@pytest.mark.parametrize("name", SOME)
def test_a_doubled_card_is_broken_in_any_kind_of_deal(name):
    shape = SHAPES[name]
    orders = shape.orders(fair, count_for(shape))
    orders[20][0] = orders[20][-1 if name == "pbn" else 1]
    broken = judge_log(shape.log(orders)).broken
    assert (broken.trial, broken.doubled) == (21, [str(orders[20][0])])


@pytest.mark.parametrize("name", [*SOME, "json field", "labelled hands", "table column"])
def test_a_log_that_is_cut_off_loses_only_its_last_deal(name):
    shape = SHAPES[name]
    orders = shape.orders(fair, count_for(shape) + 1)
    log, start = shape.log(orders), len(shape.log(orders[:-1]))
    for share in (0.7, 0.8):
        report = judge_log(log[: start + int((len(log) - start) * share)])
        assert (report.broken, report.trials) == (None, len(orders) - 1)
        assert "cut off" in report.notes[-1]


@pytest.mark.parametrize("write", [lambda t, d: words(d), lambda t, d: f"INFO dealt {d}"])
def test_a_line_that_is_cut_anywhere_else_is_broken(write):
    lines = written(write).splitlines()
    lines[17] = lines[17][:90]
    assert judge_log("\n".join(lines)).broken.line == 18


@pytest.mark.parametrize("lost", ["", "None", "undefined", "[]"])
def test_a_label_without_its_cards_is_broken(lost):
    log = written(lambda t, d: f"Shuffle {t}: {lost if t == 9 else words(d)}")
    assert judge_log(log).broken.line == 10


@pytest.mark.parametrize("name", ["noisy lists", "noisy lines", "noisy names"])
def test_noise_is_counted(name):
    notes = judge_log(SHAPES[name].log(SHAPES[name].orders(fair, 30))).notes
    assert notes[-1].startswith('Left out 6 lines holding no shuffle (line 4: "WARN player 2')


@pytest.mark.parametrize("name", ["hands on lines", "noisy lists", "card rows", "columns", "pbn"])
def test_a_shape_is_read_across_blocks(name, monkeypatch):
    monkeypatch.setattr(reader, "_BLOCK", 4001)
    shape = SHAPES[name]
    orders = shape.orders(fair, 200)
    assert columns_of(judge_log(shape.log(orders))) == shape.columns(orders)


def shoe_hand(t, _):
    return words(random.Random(t).sample(6 * PACK, 9))


QUESTIONS = {
    "two decks": (
        written(lambda t, d: json.dumps({"red": d, "blue": [0, *(c for c in d[::-1] if c)]})),
        {"field=red": "no-bias-found", "field=blue": "biased"},
    ),
    "a count or a card": (
        written(lambda t, d: words([52, *d])),
        {"columns=2-53": "no-bias-found", "columns=1-53": "biased"},
    ),
    "an index in a list": (
        written(lambda t, d: [t + 100, *d]),
        {"columns=2-53": "no-bias-found", "columns=1-53": "broken"},
    ),
    "a shoe or a fault": (
        written(shoe_hand, range(200)),
        {"cards=312": "no-bias-found"},
    ),
    "one deal or two": (
        written(lambda t, d: f"A: {words(d[:13])}\nB: {words(ORDERS[t - 7][-13:])}"),
        {"join=1": "no-bias-found"},
    ),
    "a card is missing": (
        written(lambda t, d: words(PACK[card] for card in d if card)),
        {"cards=51": "no-bias-found", "cards=52": "broken"},
    ),
    "hands of several sizes": (
        written(lambda t, d: words(PACK[c] for c in d[: 7 - 2 * (t % 3 == 0)]), ORDERS),
        {"top=5": "no-bias-found", "top=7": "broken"},
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", QUESTIONS)
def test_two_readings_that_differ_are_a_question(name):
    log, verdicts = QUESTIONS[name]
    with pytest.raises(Question) as asked:
        judge_log(log)
    assert asked.value.about == "reading"
    assert set(verdicts) <= set(asked.value.candidates)
    assert {reading: judge_log(log, reading=reading).verdict for reading in verdicts} == verdicts


@pytest.mark.parametrize(
    "reading", ["columns=c0-c51", "columns=3-54", {"columns": ["3-9", "10-54"]}]
)
def test_columns_are_named_by_heading_or_number(reading):
    shape = SHAPES["table and seat"]
    report = judge_log(shape.log(ORDERS), reading=reading)
    assert report.counts == position_counts(ORDERS)
    assert report.reading == 'Read each line, from "c0" to "c51", as an order of 52 cards.'


def test_sorted_hands_can_be_named_or_denied():
    shape = SHAPES["sorted hands"]
    log = shape.log(shape.orders(fair, 40))
    assert judge_log(log, reading="sorted=no").verdict == "biased"
    assert judge_log(log, reading="sorted=1-26,27-52").sample.deal.sorted_hands == [
        range(26),
        range(26, 52),
    ]


@pytest.mark.parametrize(
    ("reading", "message"),
    [
        ("deck", "write a reading like"),
        ("feld=deck", "choose from layout, field"),
        ("field=cards", "no shuffles with the reading"),
        ("columns=90-99", "no shuffles with the reading"),
        ("layout=sideways", "not a layout"),
        ("sorted=1-9,5-12", "hands within 1-52"),
    ],
)
def test_a_bad_reading_says_why(reading, message):
    with pytest.raises(InputError, match=message):
        judge_log(SHAPES["json field"].log(ORDERS), reading=reading)


def test_a_log_may_be_a_path_a_file_or_any_iterable_of_orders(tmp_path):
    text, path = written(lambda t, d: words(d)), tmp_path / "deals.txt"
    path.write_text(text)
    with path.open() as file:
        logs = [path, str(path), file, io.StringIO(text), text.splitlines(), ORDERS]
        logs += [map(tuple, ORDERS), np.array(ORDERS), np.array(ORDERS, float), np.loadtxt(path)]
        logs += [[[(card // 13, card % 13) for card in order] for order in ORDERS]]
        assert all(judge_log(log).counts == position_counts(ORDERS) for log in logs)
    assert b"deals.txt" in judge_log(path).export("svg")


def test_orders_that_are_handed_over_are_taken_as_they_are():
    assert judge_log([NUMBERS, *ORDERS]).trials == 31
    for last in (ORDERS[0][:9], [], None):
        assert judge_log([*ORDERS, last]).broken.trial == 31


@pytest.mark.parametrize("log", [None, 7, [1, 2, 3], {"deck": [1, 2]}])
def test_what_is_no_log_is_a_type_error(log):
    with pytest.raises(TypeError, match="log must"):
        judge_log(log)


def test_a_missing_file_is_named():
    with pytest.raises(InputError, match=r"cannot read deals\.csv"):
        judge_log("deals.csv")


def test_control_characters_are_spelt_out():
    report = judge_log("a\x07,b\x1bc,c\x9b\u202e\nc\x9b\u202e,a\x07,b\x1bc\nwait\x08\n" * 3)
    told = [report.export("csv").decode().replace("\n", ""), *report.notes, report.log_reading]
    assert report.names == ["a\\x07", "b\\x1bc", "c\\x9b\\u202e"]
    assert all(text.isprintable() for text in told)


def mangled(log, rng):
    for _ in range(rng.randrange(1, 6)):
        at, junk = rng.randrange(len(log) + 1), rng.choice([*'[]{}":=,|#.-\n\t 0', "null", "\x1b"])
        rest = rng.choice([log[at:], log[at + rng.randrange(40) :], log[at // 2 :], ""])
        log = log[:at] + junk + rest
    return log


@pytest.mark.slow
def test_a_mangled_log_gives_a_report_or_the_input_error():
    rng, reports = random.Random(1), 0
    for shape in SHAPES.values():
        log = mangled(shape.log(shape.orders(fair, rng.choice([1, 2, 7]))), rng)
        try:
            report = judge_log(
                log, reading=rng.choice([*[None] * 6, "top=3", "join=2", "cards=52"])
            )
        except InputError as error:
            said = str(error).replace("\n", "")
        else:
            said, reports = report.sentence + report.reading + "".join(report.notes), reports + 1
            assert sum(map(sum, report.counts)) == report.trials * report.sample.deal.shown
        assert said.isprintable()
    assert reports > len(SHAPES) / 3
