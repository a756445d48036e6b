import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import InputError
from parlour.shuffle import judge_log
from parlour.shuffle.logs import account, reader
from parlour.shuffle.logs.reader import LogReader
from tests.oracles.shuffle import position_counts

SHORT = ["2C", "3D", "4H", "5S", "9C", "10H", "AS", "KD"]
LONG = [f"{rank} of {suit}" for rank in ("Ace", "King") for suit in ("Clubs", "Hearts")]


def shuffles(cards, trials, seed=3):
    generator = random.Random(seed)
    return [generator.sample(range(cards), cards) for _ in range(trials)]


def joined(order, mark=" ", name=str):
    return mark.join(name(card) for card in order)


def lines(write, head="", foot=""):
    """`write(i, order)` gives line i."""
    return lambda orders: head + "".join(f"{write(*row)}\n" for row in enumerate(orders)) + foot


POSITIONS = joined(range(8), ",", "p{}".format)
NUMBERS = joined(range(8), ",")
FORMS = {
    **{
        f"separated by {mark!r}": lines(lambda i, o, mark=mark: joined(o, mark))
        for mark in (" ", ",", ", ", ";", "\t", " | ", "-", " > ", "", "  ", "\u00a0")
    },
    "from one": lines(lambda i, o: joined(o, " ", lambda card: str(card + 1))),
    "negative": lines(lambda i, o: joined(o, " ", lambda card: str(card * 3 - 9))),
    "floats": lines(lambda i, o: joined(o, " ", "{:.18e}".format)),
    "decimal commas": lines(lambda i, o: joined(o, ";", "{},0".format)),
    "padded": lines(lambda i, o: joined(o, " ", "{:02}".format)),
    "trailing comma": lines(lambda i, o: joined(o, ",") + "," * (i % 3)),
    "blank lines": lines(lambda i, o: joined(o) + "\n"),
    "comments": lines(lambda i, o: f"# shuffle {i}\n{joined(o)}"),
    "title and footer": lines(lambda i, o: joined(o), "Deals for table 3\n\n", "Done in 2 s\n"),
    "tight comments": lines(lambda i, o: "#seed=x\n" * (i == 2) + joined(o)),
    "colours": lines(lambda i, o: joined(o, ", ", "\x1b[33m{}\x1b[39m".format)),
    "spreadsheet error": lines(lambda i, o: f"{'#REF!' if i == 7 else i},{joined(o, ',')}"),
    "count first": lines(lambda i, o: joined(o), "40 8\n"),
    "header": lines(lambda i, o: joined(o, ","), POSITIONS + "\n"),
    "header like clubs, backwards": lines(
        lambda i, o: joined(o[::-1], ",") + f",{i or ''}",
        joined(range(8, 0, -1), ",", "c{}".format) + ",n\n",
    ),
    "numbered header": lines(lambda i, o: joined(o, ","), NUMBERS + "\n"),
    "header from one": lines(lambda i, o: joined(o, ","), joined(range(1, 9), ",") + "\n"),
    "index": lines(lambda i, o: f"{i},{joined(o, ',')}"),
    "index with spaces": lines(lambda i, o: f"{i + 1} {joined(o)}"),
    "header and index": lines(lambda i, o: f"{i + 1},{joined(o, ',')}", f"trial,{POSITIONS}\n"),
    "pandas": lines(lambda i, o: f"{i},{joined(o, ',')}", f",{NUMBERS}\n"),
    "repeated header": lines(lambda i, o: f"{POSITIONS}\n" * (i % 20 == 0) + joined(o, ",")),
    "more columns": lines(lambda i, o: f"{i},9:{i:02},42,{joined(o, ',')},{i / 7 + 0.1},ok"),
    "one quoted cell": lines(lambda i, o: f'{i},"{o}"', "trial,order\n"),
    "one spaced cell": lines(lambda i, o: f"{i},{joined(o)}", "trial,order\n"),
    "prefix": lines(lambda i, o: f"Trial {i}: {joined(o, ',')}"),
    "hash index": lines(lambda i, o: f"#{i} {joined(o)}"),
    "log lines": lines(lambda i, o: f"[2024-05-01 12:00:{i:02}] [INFO] deck={o}"),
    "R": lines(lambda i, o: f"[1] {joined(o)}"),
    "markdown": lines(lambda i, o: f"|{joined(o, '|')}|", "|" + "x|" * 8 + "\n|" + "-|" * 8 + "\n"),
    "tuples": lambda orders: repr(list(map(tuple, orders))),
    "numpy wrapped": lines(lambda i, o: f"[{joined(o[:5])}\n {joined(o[5:])}]"),
    "numpy scalars": lines(lambda i, o: f"[{joined(o, ', ', 'np.int64({})'.format)}]"),
    "json": json.dumps,
    "json indented": lambda orders: json.dumps(orders, indent=2),
    "json lines": lines(lambda i, o: json.dumps(o)),
    "json wrapped": lambda orders: json.dumps({"deck": sorted(orders[0]), "shuffles": orders}),
    "json objects": lines(lambda i, o: json.dumps({"trial": i, "order": o, "ms": i % 3})),
    "json before and after": lines(lambda i, o: json.dumps({"before": sorted(o), "after": o})),
    "json records": lambda orders: json.dumps([dict(enumerate(o)) for o in orders]),
    "json strings": lambda orders: json.dumps(list(map(joined, orders))),
    "json card objects": lambda orders: json.dumps(
        [[{"id": c, "s": "x"} for c in o] for o in orders]
    ),
    "names": lines(lambda i, o: joined(o, " ", SHORT.__getitem__)),
    "packed names": lines(lambda i, o: joined(o, "", SHORT.__getitem__)),
    "names in lists": lines(lambda i, o: [SHORT[card] for card in o]),
    "names in objects": lines(lambda i, o: json.dumps({"n": i, "deck": [SHORT[c] for c in o]})),
    "names after words": lines(lambda i, o: f"INFO dealt {joined(o, ' ', SHORT.__getitem__)}"),
    "suit signs": lines(lambda i, o: joined(o, " ", "{}♠".format)),
    "packed letters": lines(lambda i, o: joined(o, "", "ABCDEFGH".__getitem__)),
    "fields": lines(lambda i, o: f"seed={i * 977} order={joined(o, ',')} ms={i % 3}"),
    "card tuples": lines(lambda i, o: [(card // 4, "CDHS"[card % 4]) for card in o]),
    "card classes": lines(lambda i, o: f"[{joined(o, ', ', 'Card(rank={}, suit=S)'.format)}]"),
    "captions": lines(lambda i, o: f"Shuffle {i}:\n{joined(o)}"),
    "before and after": lines(lambda i, o: f"Before: {joined(range(8))}\nAfter: {joined(o)}"),
    "logged before and after": lines(
        lambda i, o: f"[12:00:{i:02}] Original deck {[*range(8)]}\n[12:00:{i:02}] New deck {o}"
    ),
    "before is the last after": lambda orders: "".join(
        f"in: {joined(before)}\nout: {joined(after)}\n"
        for before, after in zip([range(8), *orders], orders, strict=False)
    ),
    "two tables": lines(lambda i, o: f"{('North', 'South')[i % 2]}: {joined(o)}"),
    "json with null fields": lambda orders: json.dumps(
        [{"deck": o, "error": None} for o in orders], indent=1
    ),
    "names with commas": lines(lambda i, o: joined(o, ",", '"Otter, {}"'.format)),
}


@pytest.mark.parametrize("trials", [3, 40])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_counts(form, trials):
    orders = shuffles(8, trials)
    report = judge_log(FORMS[form](orders))
    assert (report.trials, report.counts) == (trials, position_counts(orders))


@pytest.mark.parametrize("form", FORMS)
def test_a_broken_result_is_found_in_every_form(form):
    orders = shuffles(8, 40)
    orders[29][4] = orders[29][5]
    broken = judge_log(FORMS[form](orders)).broken
    assert (broken.trial, len(broken.lost), len(broken.doubled)) == (30, 1, 1)


@pytest.mark.parametrize(
    "form", ["pandas", "colours", "json", "json indented", "json before and after"]
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_long_log_may_arrive_in_any_pieces(form, encoding, monkeypatch):
    monkeypatch.setattr(reader, "_BLOCK", 2001)
    orders, log = shuffles(8, 500), LogReader()
    data = FORMS[form](orders).replace("\n", "\r\n").encode(encoding)
    for start in range(0, len(data), 777):
        log.feed(data[start : start + 777])
    assert log.finish().tally.position() == position_counts(orders)


@pytest.mark.parametrize("cards", [2, 3, 5, 52, 300])
@pytest.mark.parametrize("trials", [2, 5, 30])
def test_an_index_is_told_from_the_cards_of_any_deck(cards, trials):
    orders = shuffles(cards, trials)
    header = f"trial,{joined(range(cards), ',', 'p{}'.format)}\n"
    log = lines(lambda i, o: f"{i + 1},{joined(o, ',')}", header)(orders)
    assert judge_log(log).counts == position_counts(orders)


def test_names_may_hold_spaces_and_the_starting_order_may_be_given():
    orders = shuffles(4, 20)
    log = lines(lambda i, o: joined(o, ", ", LONG.__getitem__))(orders)
    assert judge_log(log).names == LONG
    report = judge_log(log, deck=", ".join(LONG[::-1]))
    assert (report.names, report.counts) == (LONG[::-1], position_counts(orders)[::-1])


@pytest.mark.parametrize("name", [str, SHORT.__getitem__])
@pytest.mark.parametrize("index", ["", "{} "])
def test_a_card_that_never_moves_is_a_bias_and_not_a_label(name, index):
    orders = [[0, *(card + 1 for card in order)] for order in shuffles(7, 60)]
    report = judge_log(lines(lambda i, o: index.format(i) + joined(o, " ", name))(orders))
    assert (report.verdict, report.cards) == ("biased", 8)


def test_a_seed_column_does_not_take_a_stuck_card_with_it():
    log = lines(lambda i, o: f"4242 0 {joined(card + 1 for card in o)}")(shuffles(7, 60))
    assert judge_log(log).sentence.startswith("Biased: card 0 always ends first")


def test_capitals_matter_only_where_they_tell_cards_apart():
    assert judge_log("AS KD\nKD AS\nAS KD\nkd. ＡＳ\nAS KD\n").counts == [[3, 2], [2, 3]]
    assert judge_log("a A b\nA a b\nb a A\na A B\n").broken.foreign == ["B"]


def test_a_log_that_is_never_shuffled_is_biased():
    assert judge_log("0 1 2 3\n" * 60).sentence == (
        "Biased: card 0 always ends first (60 times in 60 shuffles, where 15 would be fair)."
    )


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda o: [3 if card == 4 else card for card in o], "lost card 4 and doubled card 3"),
        (lambda o: [*o, "undefined"], 'holds "undefined", which is not a card'),
        (lambda o: [*o[1:], "null"], "lost card"),
        (lambda o: o[1:], "lost card"),
        (lambda o: [o[1], *o[1:]], "doubled card"),
        (lambda o: [*o, o[0]], "doubled card"),
    ],
)
def test_a_log_in_which_every_result_is_broken(spoil, fault):
    report = judge_log(lines(lambda i, o: joined(spoil(o), ","))(shuffles(8, 40)))
    assert (report.broken.trial, report.broken.line) == (1, 1)
    assert fault in report.sentence


@pytest.mark.parametrize("row", [0, 9, 19])
@pytest.mark.parametrize("bad", ["0 1 2 3", "0 1 2 3 4 4", "0 1 2 3 x", "0 1 2 3 9", "[]"])
def test_a_bad_row_is_never_dropped_wherever_it_is(row, bad):
    log = list(map(joined, shuffles(5, 20)))
    log[row] = bad
    assert judge_log("\n".join(log) + "\n").broken.line == row + 1


@pytest.mark.parametrize("row", [0, 9, 19])
@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("wrap", [lambda order: order, lambda order: {"n": 1, "deck": order}])
def test_a_null_in_place_of_a_list_is_broken(wrap, indent, row):
    orders = shuffles(8, 20)
    orders[row] = None
    log = json.dumps(list(map(wrap, orders)), indent=indent)
    broken = judge_log(log).broken
    assert (broken.trial, broken.line) == (row + 1, log.count("\n", 0, log.index("null")) + 1)


def test_what_is_left_out_is_said():
    notes = judge_log(FORMS["header and index"](shuffles(8, 9))).notes
    assert notes == [
        "Read 9 shuffles of 8 cards, taken to start in the order 0, 1, 2, …, 7.",
        "Left out 1 column beside the cards.",
        f'Left out 1 line holding no shuffle (line 1: "trial {POSITIONS.replace(",", " ")}").',
    ]


@pytest.mark.parametrize(
    ("log", "message"),
    [
        (" \n", "the log is empty"),
        ("hello there\n", "found no shuffles"),
        ("It was a dark night.\nNobody came to the door.\nThe end.\n", "found no shuffles"),
        ("1\n2\n3\n", "found no shuffles"),
        (
            "".join(f"[{joined(o[:18], ', ')}, ... 2 more items]\n" for o in shuffles(20, 30)),
            "line 1: this order is cut short",
        ),
        ("\n".join(map(joined, shuffles(513, 3))), "513 cards, and the limit is 512"),
        ("1 2\n2 1\n" + "1 " * 700_000, "line 3: one order may take at most"),
        (b"\x1f\x8b\x08\x00\x00" + bytes(range(256)), "not readable|not a text file"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_log_that_cannot_be_read_says_why(log, message):
    with pytest.raises(InputError, match=message):
        judge_log(log)


@pytest.mark.parametrize(
    ("deck", "message"),
    [("2 2 2", "two different"), ("a,b,c", "not in the starting deck"), ("1", "from 2")],
)
def test_a_starting_deck_that_does_not_fit_is_refused(deck, message):
    with pytest.raises(InputError, match=message):
        judge_log("1 2 3\n3 1 2\n", deck)


def test_the_limits_on_bytes_and_shuffles_are_named(monkeypatch):
    monkeypatch.setattr(account, "MAX_TRIALS", 3)
    with pytest.raises(InputError, match="limit of 3 shuffles"):
        judge_log("1 2\n2 1\n" * 2)
    with pytest.raises(InputError, match="limit of 200 MB"):
        reader.check_size(200 * 2**20 + 1)


PIECES = [*'012a ,;\n\n[]{}()":#\t-|', "null", "1 2 0\n", "2 0 1\n", "[0,2,1]", "1.0", "²"]


@pytest.mark.slow
@settings(max_examples=300)
@given(st.binary(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_input_gives_a_report_or_the_input_error(log):
    try:
        report = judge_log(log)
    except InputError:
        return
    assert sum(map(sum, report.counts)) == report.trials * report.sample.deal.shown
    assert report.sentence
