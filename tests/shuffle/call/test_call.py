"""The call: what is proposed for code as it stands, when it asks, and how it is changed."""

import io
import random
from pathlib import Path

import pytest

from parlour import InputError, Question
from parlour._steps import finish
from parlour.shuffle import assert_fair, judge, judge_log, judge_rule
from parlour.shuffle.loading import load
from tests.shuffle.runs import sample_of
from tests.shuffle.shapes import IN_PYTHON

PASTED = Path(__file__).parents[1] / "cases" / "pasted"
VERDICTS = {"fair": "no-bias-found", "biased": "biased", "broken": "broken"}
PACK = """\
class Pack:
    def __init__(self):
        self.cards = [rank + suit for suit in "CDHS" for rank in "789TJQKA"]
    def shuffle(self):
"""
FAIR_PACK = PACK + "        random.shuffle(self.cards)"


def sampled(code, trials=120, **options):
    """The verdict of sampling alone, which is all that a call needs and is quick."""
    source = load(code, **options)
    return sample_of(source, trials)


@pytest.mark.slow
@pytest.mark.parametrize(
    "path", sorted(PASTED.glob("*/*.py")), ids=lambda p: p.parent.name + p.stem
)
def test_pasted_code_gets_its_verdict(path):
    assert judge(path, trials=2000).verdict == VERDICTS[path.parent.name]


@pytest.mark.parametrize(
    ("name", "first"),
    [("constructor shuffles", "AC"), ("script", "1 C"), ("dataclasses", "0 C"), ("uno", "R 0")],
)
def test_own_cards_are_named_in_their_unshuffled_order(name, first):
    assert load(IN_PYTHON[name].written()).reading.names[0] == first


def test_a_modules_pile_is_restored_for_each_trial():
    report = sampled("pile = list('abc')\ndef shuffle(): pile.append(pile.pop(0))", trials=30)
    assert report.counts == [[0, 0, 30], [30, 0, 0], [0, 30, 0]]


@pytest.mark.parametrize(
    ("code", "message", "candidates"),
    [
        (
            "def riffle(d): random.shuffle(d)\ndef wash(d): random.shuffle(d)",
            "several shuffles",
            ("riffle(deck)", "wash(deck)"),
        ),
        ("def shuffle(deck, mode): pass", "needs mode", ("shuffle(deck, mode=...)",)),
        (
            "def shuffle(deck, n):\n for _ in range(n): swap(0, rand(0, 51))",
            "needs n",
            ("shuffle(deck, n=...)",),
        ),
        ("def shuffle(deck): pass", "drew nothing", ("shuffle(deck)",)),
        ("def shuffle(deck): random.shuffle(deck[:])", "some other list", ("shuffle(deck)",)),
        (
            PACK + "        self.cards = random.shuffle(self.cards)",
            "some other list",
            ("p = Pack(); p.shuffle()",),
        ),
        (
            PACK + "        for i in range(32): self.cards[rand(i, 32)]\n        self.cards[32]",
            "IndexError",
            ("p = Pack(); p.shuffle()",),
        ),
        (lambda deck: None, "drew nothing", ("shuffle(deck)",)),
    ],
)
def test_doubt_is_a_question_and_not_a_verdict(code, message, candidates):
    with pytest.raises(Question, match=message) as asked:
        sampled(code)
    assert (asked.value.about, asked.value.candidates) == ("call", candidates)


def test_a_deck_that_is_drawn_for_and_never_moves_is_biased():
    assert sampled("def shuffle(deck): swap(0, 0 * rand(0, 1))").verdict == "biased"


def test_a_call_picks_among_shuffles():
    code = "def riffle(d): d.reverse()\ndef wash(d, times): random.shuffle(d)"
    assert not sampled(code, call="riffle(deck)")
    assert sampled(code, call=" wash(deck, 2) ").reading == "Ran `wash(deck, 2)` on 52 cards."


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("p = Pack(); p.shuffle()", r"elsewhere.*\n  p = Pack\(\); p.shuffle\(\); p.cards"),
        ("Pack(", "cannot be read: SyntaxError"),
        ("return Pack().cards", "needs no return"),
        ("Pack(size=...)", "size needs a value"),
        ("Pick().cards", "NameError"),
    ],
)
def test_a_call_that_does_not_work_is_asked_about(call, message):
    with pytest.raises(Question, match=message):
        sampled(FAIR_PACK, call=call)


def test_other_cards_go_in_the_place_of_the_codes_own():
    small = sampled(FAIR_PACK, cards=4)
    assert (small.cards, small.call) == (4, "p = Pack(); p.cards = deck; p.shuffle(); p.cards")
    named = sampled(FAIR_PACK, deck="A, A, K")
    assert (named.cards, named.names) == (3, ["A", "K"])


def test_code_with_its_size_written_in_keeps_it_and_shows_the_error():
    report = sampled("def shuffle(d):\n for i in range(52): swap(i, rand(i, 51))", cards=4)
    assert (report.verdict, report.cards) == ("no-bias-found", 52)
    assert "On 4 cards the code fails (line 2: swap" in report.notes[0]


def test_spare_cards_do_not_hide_an_index_that_runs_off_the_end():
    code = "DECK = list(range(1, 33))\ndef shuffle(d):\n for i in range(32): d[rand(i, 32)]\n d[32]"
    with pytest.raises(InputError, match="IndexError"):
        sampled(code)


def test_a_missing_import_fails_where_it_is_used_and_is_named():
    code = "import engine_not_here\ndef shuffle(deck):\n random.shuffle(deck)\n"
    assert "without line 1 (ModuleNotFoundError" in sampled(code).notes[0]
    assert sampled(code + " engine_not_here.play()").verdict == "no-bias-found"
    for use in ("engine_not_here.cut(deck)", "deck[engine_not_here.top()]"):
        with pytest.raises(InputError, match="No module named 'engine_not_here'"):
            sampled(f"{code} {use}")


def test_the_page_says_what_to_do_without_numpy(monkeypatch):
    monkeypatch.setattr("sys.platform", "emscripten")
    with pytest.raises(InputError, match=r"needs NumPy.*in a terminal"):
        sampled("def shuffle(deck): raise ModuleNotFoundError(name='numpy')")


@pytest.mark.parametrize(
    "generator",
    [
        "secrets.SystemRandom()",
        "random.Random()",
        "random.Random(os.urandom(32))",
        "random.Random(secrets.token_hex())",
        "random.seed() or random",
        "MADE_AT_THE_TOP",
        "np.random",
        "np.random.default_rng()",
    ],
)
def test_the_seed_reaches_every_usual_generator(generator):
    code = f"MADE_AT_THE_TOP = random.Random()\ndef shuffle(deck): ({generator}).shuffle(deck)"
    one, same, other = (sampled(code, trials=20, seed=seed).counts for seed in (1, 1, 2))
    assert one == same != other
    assert max(map(max, one)) < 10


def test_the_generators_are_handed_back_as_they_were():
    random.seed(5)
    sampled("def shuffle(deck): random.seed(); random.shuffle(deck)")
    assert random.random() == random.Random(5).random()
    assert random.SystemRandom.__init__.__globals__["_urandom"].__module__ in ("posix", "nt")


@pytest.mark.parametrize(
    "generator",
    [
        "own = random.Random(3)\ndraw = lambda: own.randrange(9)",
        "def draws():\n yield from range(99)\nall_draws = draws()\ndraw = all_draws.__next__",
        "last = 0\ndef draw():\n global last\n last += 1\n return last",
        "def draw(seen=[]):\n seen.append(0)\n return len(seen)",
    ],
)
def test_trying_the_call_leaves_no_trace_in_the_run(generator):
    code = f"{generator}\ndef shuffle(deck): deck.insert(draw() % 8 + 1, deck.pop(0))"
    plainly = {"random": random}
    exec(code, plainly)
    expected = b""
    for _ in range(5):
        plainly["shuffle"](deck := list(range(9)))
        expected += bytes(deck)
    assert finish(load(code, 9).deal(5)) == expected


def test_the_top_level_runs_once_for_sampling_proof_and_ruling(capsys):
    report = judge("print('loading')\ndef shuffle(deck): swap(0, rand(0, 2))", cards=3, trials=50)
    assert (report.proved, report.rule, capsys.readouterr().out) == (True, "kept", "loading\n")


def test_a_module_of_a_package_has_its_relative_imports(tmp_path):
    for folder, cards in (("one", 24), ("other", 32)):
        game = tmp_path / folder / "game"
        (game / "table").mkdir(parents=True)
        (game / "cards.py").write_text(f"def every_card(): return list(range(1, {cards + 1}))")
        path = game / "table" / "dealer.py"
        path.write_text(
            "from ..cards import every_card\n"
            "def deal():\n cards = every_card()\n random.shuffle(cards)\n return cards"
        )
        assert judge(path, trials=5).reading == f"Ran `deal()` on its own {cards} cards."


def test_a_class_or_a_method_may_be_handed_over():
    class Pack:
        def __init__(self):
            self.cards = list("abcde")

        def mix(self, rng):
            rng.shuffle(self.cards)

    assert sampled(Pack).call == "p = Pack(); p.mix(rng); p.cards"
    assert sampled(Pack().mix).call == "mix(rng); self.cards"


def test_a_function_whose_result_holds_more_than_the_order():
    def mix(cards):
        return random.sample(cards, len(cards)), "shuffled"

    assert sampled(mix).call == "mix(deck)[0]"


def test_a_functions_own_error_is_raised_as_it_is():
    with pytest.raises(ZeroDivisionError):
        judge(lambda deck: 1 / 0)


def test_a_file_may_be_named_or_open(tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(FAIR_PACK, encoding="utf-16")
    with path.open("rb") as binary:
        forms = path, str(path), binary, io.StringIO(FAIR_PACK), FAIR_PACK.encode()
        assert {load(form).reading.cards for form in forms} == {32}
    assert judge_rule(path).verdict == "broken"


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"shuffle": None}, TypeError, "shuffle must be"),
        ({"shuffle": [1, 2]}, TypeError, "shuffle must be"),
        ({"shuffle": Path("nowhere.py")}, InputError, "cannot read nowhere.py"),
        ({"shuffle": "sattolo", "call": print}, TypeError, "call must be"),
        ({"shuffle": "sattolo", "call": "x" * 2001}, InputError, "limit of 2,000"),
        ({"shuffle": "sattolo", "deck": 5}, TypeError, "deck must be"),
        ({"shuffle": "sattolo", "trials": None}, InputError, "trials must be"),
    ],
)
def test_a_bad_argument_is_named(arguments, error, message):
    with pytest.raises(error, match=message):
        judge(**arguments)


def test_assert_fair_fails_with_the_verdicts_sentence():
    assert assert_fair(random.shuffle, cards=5, trials=500).trials == 500
    biased = judge(list.reverse, trials=200)
    assert not biased
    with pytest.raises(AssertionError, match=f"^{biased.sentence}\nRan `reverse"):
        assert_fair(list.reverse, trials=200)


def test_assert_fair_fails_when_there_are_too_few_trials_to_say():
    with pytest.raises(AssertionError, match="Too few trials to say"):
        assert_fair(random.shuffle, trials=5)
    with pytest.raises(AssertionError, match="Too few trials to say"):
        assert_fair(judge_log("b a c\nc b a\n"))


@pytest.mark.parametrize(
    ("last", "cards", "verdict"), [(39, 40, "no-bias-found"), (49, 52, "biased")]
)
def test_code_is_dealt_the_size_it_is_written_for_unless_that_may_be_a_slip(last, cards, verdict):
    report = sampled(f"def mix(d):\n for i in range({last}, 0, -1): swap(i, rand(0, i))")
    assert (report.cards, report.verdict, len(report.notes)) == (cards, verdict, cards != 52)


def test_a_pause_for_the_players_is_not_waited_for(monkeypatch):
    monkeypatch.setattr("time.sleep", pytest.fail)
    assert sampled("from time import sleep\ndef mix(d): sleep(2); random.shuffle(d)").trials == 120


def test_a_method_that_moves_nothing_is_not_credited_with_the_constructors_shuffle():
    methods = "        random.shuffle(self.cards)\n    def reshuffle(self): random.shuffle([])"
    assert load(PACK.replace("    def shuffle(self):\n", methods)).reading.call == "Pack().cards"
