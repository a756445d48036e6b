"""What stands round a shuffle in a real file does not change what is judged."""

import pytest

from parlour import InputError, Question
from parlour._steps import finish
from parlour.shuffle.code import LoadedCode
from parlour.shuffle.run import Run

LOOP = """for (let i = {start}; i > 0; i--) {{
  const j = Math.floor(Math.random() * {size}); [a[i], a[j]] = [a[j], a[i]]; }}"""
FAIR = LOOP.format(start="a.length - 1", size="(i + 1)")


def report_on(source):
    return finish(Run(LoadedCode(source), 500, 1).steps())


def test_a_prototype_that_is_written_out(load):
    code = f"""function Deck() {{ this.cards = [...Array(24).keys()]; }}
    Deck.prototype = {{ shuffle: function () {{ const a = this.cards; {FAIR} }} }};"""
    assert report_on(load("javascript", code)).uniform


def test_a_constructor_that_shuffles_what_is_missing_is_left_out(load):
    code = """import build from "./build";
    class Deck {
      constructor() { this.cards = build(); this.shuffle(); }
      shuffle() { this.cards.sort(() => Math.random() - 0.5); }
    }"""
    report = report_on(load("javascript", code, cards=12))
    assert (report.fault.line, report_on(load("javascript", report.fix)).uniform) == (4, True)


@pytest.mark.parametrize(
    "caller",
    [
        "function play() { const a = shuffle([1, 2, 3]); while (a.length) a.push(a.shift()); }",
        'import { ROLES } from "./roles";\n'
        "const assign = (ids) => shuffle(ids).map((id) => ROLES[id] && id);",
    ],
)
def test_a_caller_that_plays_on_or_lacks_an_import_is_not_judged(load, caller):
    report = report_on(load("javascript", f"{caller}\nfunction shuffle(a) {{ {FAIR} return a; }}"))
    assert (report.call, report.uniform) == ("shuffle(deck)", True)


def test_a_swap_past_the_end_of_the_codes_own_cards_is_broken(load):
    code = f"""function fresh() {{
      const a = []; for (let n = 0; n < 30; n++) a.push({{ n }});
      {LOOP.format(start="a.length", size="i")} return a; }}"""
    report = report_on(load("javascript", code))
    assert (report.verdict, report.cards) == ("broken", 30)


def test_one_players_hand_is_no_broken_deck(load):
    code = """class Game:
    def __init__(self):
        self.cards, self.players = list(range(52)), {0: [], 1: []}
    def start(self):
        for n in range(52):
            self.players[n % 2].append(self.cards.pop(random.randrange(len(self.cards))))"""
    with pytest.raises(Question):
        load("python", code)


def test_a_deck_that_the_file_has_shuffled_is_not_the_starting_order(load):
    code = """def mix(cards):
    cards.append(cards.pop(random.randrange(1, len(cards))))
deck = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]
mix(deck)"""
    assert load("python", code).reading.names is None


def test_a_script_that_needs_an_argument_says_so(load):
    code = "import sys\nn = int(sys.argv[1])\ncards = list(range(n))\nrandom.shuffle(cards)"
    with pytest.raises(InputError, match="line 2: the file is given no arguments"):
        load("python", code)


def test_a_deck_gets_no_size_from_a_loop_over_what_is_missing(load):
    code = f"""import {{ SUITS }} from "./suits";
    const PACK = [];
    for (const suit of SUITS) for (let rank = 0; rank < 13; rank++) PACK.push({{ suit, rank }});
    function shuffle() {{ const a = [...PACK]; {FAIR} return a; }}"""
    report = report_on(load("javascript", code))
    assert (report.cards, report.uniform) == (52, True)


def test_a_method_whose_cards_come_from_a_line_that_was_skipped(load):
    code = """from cards import Suit, Card
PACK = [Card(suit, rank) for suit in Suit for rank in range(13)]
class Deck:
    def __init__(self): self.pile = PACK.copy()
    def shuffle(self):
        self.pile = PACK.copy()
        random.shuffle(self.pile)"""
    report = report_on(load("python", code))
    assert (report.cards, report.uniform) == (52, True)
