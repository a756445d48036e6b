"""The faulty line, the mistake's name and the smallest fix, in both languages."""

from textwrap import dedent

import pytest

from parlour.shuffle import judge, prove
from tests.oracles.behaviour import behaviours, harms
from tests.oracles.brute_force import javascript_truths, python_truth
from tests.shuffle.generated.engines import LANGUAGES
from tests.shuffle.generated.faulty import faulty
from tests.shuffle.generated.fixes import tried
from tests.shuffle.repair.slips import DOWN, DRAWS, JS_DOWN, SLIPS, javascript_loop, python_loop

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_found_named_and_mended(name, tmp_path):
    suffix, source, line, mistake, added = SLIPS[name]
    path = tmp_path / f"game.{suffix}"
    path.write_text(source, encoding="utf-8")
    report = judge(path, cards=20, trials=2000)
    assert report.fault.line == line
    assert mistake in report.fault.reason
    assert [text[1:].strip() for text in report.diff if text.startswith("+") and text[1:]] == added


@pytest.mark.parametrize("name", ["whole deck", "rounded", "two mistakes"])
def test_brute_force_finds_the_fix_fair(name, tmp_path):
    slip = SLIPS[name]
    path = tmp_path / f"game.{slip.suffix}"
    path.write_text(slip.source, encoding="utf-8")
    programs = [(slip.source, 4), (prove(path, 9).fix, 4)]
    is_python = slip.suffix == "py"
    truths = [python_truth(*p) for p in programs] if is_python else javascript_truths(programs)
    assert [truth.uniform for truth in truths] == [False, True]


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_fix_for_a_generated_program_does_harm(language):
    results = list(tried(language, range(14)))
    assert [(r.source, r.repair.diff, r.harms) for r in results if r.harms] == []
    assert {bool(r.repair.fix) for r in results if r.is_plain} == {True}
    assert all(r.repair.fault and bool(r.repair.fix) != bool(r.repair.advice) for r in results)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_oracle_sees_the_harm_in_a_plain_fisher_yates(language):
    """Most programs do something else too, which a fair shuffle in their place would not."""
    programs = [faulty(language, seed) for seed in range(20)]
    fair = dedent(
        python_loop(DOWN, "random.randint(0, i)")
        if language == "python"
        else javascript_loop(JS_DOWN, "Math.floor(Math.random() * (i + 1))")
    )
    before = behaviours(language, [(p.source, p.probes) for p in programs])
    after = behaviours(language, [(p.source + fair, p.probes) for p in programs])
    assert sum(map(bool, map(harms, [p.probes for p in programs], before, after))) > 12


@pytest.mark.parametrize(("source", "expect", "old", "new"), DRAWS)
def test_a_pick_a_die_a_table_or_a_hand_is_mended(source, expect, old, new, tmp_path):
    path = tmp_path / ("game.py" if "def " in source else "game.js")
    path.write_text(source)
    assert prove(path, 9, expect=expect).fix == source.replace(old, new)


def test_the_top_level_runs_once(tmp_path):
    log = tmp_path / "log.txt"
    start = f"with open({str(log)!r}, 'a') as log:\n    log.write('ran')\n"
    assert judge(start + SLIPS["one short"].source, cards=9, trials=500).fix
    assert log.read_text() == "ran"


def test_the_search_ends_though_some_edits_do_not():
    source = """def shuffle(deck):
    start = deck[:]
    while len(deck) > 1 and any(x == y for x, y in zip(deck, start)):
        for i in range(len(deck) - 1, 0, -1):
            swap(i, rand(0, i))
"""
    report = judge(source, cards=9, trials=500)
    assert (report.fault.line, report.fix) == (3, None)
    assert "rule of the game" in report.exact.advice


def test_no_fix_is_offered_that_is_not_proved():
    source = (
        "def shuffle(deck):\n    for i in range(1, len(deck)):\n        swap(i, rand(0, i - 1))\n"
    )
    report = judge(source + "    exec('pass')\n", cards=9, trials=500)
    assert (report.verdict, report.fix) == ("biased", None)
    assert judge(source, cards=9, trials=500).fix == source.replace("i - 1", "i")


def test_a_long_seed_is_kept_so_its_fault_has_no_proved_fix():
    source = """import random
def shuffle(cards, seed):
    rng = random.Random(seed)
    for i in range(1, len(cards)):
        j = rng.randrange(i)
        cards[i], cards[j] = cards[j], cards[i]
"""
    proof = prove(source, 9)
    assert (proof.fault.line, "off by one" in proof.fault.reason, proof.fix) == (5, True, None)


@pytest.mark.parametrize(
    "body",
    [
        "done.append(random.sample(deck, 9))\n    return list(done[0])",
        "for i in range(9):\n        deck[i] = deck[random.randint(0, i)]",
    ],
)
def test_draws_are_not_blamed_for_a_fault_elsewhere(body):
    source = f"import random\ndone = []\ndef shuffle(deck):\n    {body}\n"
    report = judge(source, cards=9, trials=500, call="shuffle(deck)")
    assert (bool(report), report.fault) == (False, None)


def test_a_fair_shuffle_has_no_fault():
    proof = prove("fisher-yates", 9)
    assert (proof.uniform, proof.fault, proof.fix) == (True, None, None)


def test_a_swap_without_a_temporary_gets_its_line():
    source = """
def shuffle(deck):
    for i in range(len(deck)):
        j = rand(0, i)
        deck[i] = deck[j]
        deck[j] = deck[i]
"""
    report = judge(source, cards=13, trials=50)
    assert (report.verdict, report.fault.line, report.fix) == ("broken", 5, None)
    assert "no temporary" in report.fault.reason


def test_a_winner_off_a_sort_by_coin_tosses_is_still_one_winner(tmp_path):
    path = tmp_path / "raffle.js"
    path.write_text("const pickWinner = (names) => [...names].sort(() => Math.random() - 0.5)[0];")
    path.write_text(judge(path, cards=12, trials=2000).fix)
    mended = judge(path, cards=12, trials=200)
    assert (mended.uniform, mended.gives) == (True, "outcome")
