"""What node is given: the parsers in the wheel, the stand-in for `crypto`, and a time limit."""

import pytest

from parlour.errors import InputError
from parlour.shuffle import judge
from parlour.shuffle.languages.javascript import node
from sitebuild.parsers import VENDOR, bundle_parsers

pytestmark = pytest.mark.slow

SHUFFLE = """function shuffle(deck) {
  for (let i = deck.length - 1; i > 0; i--) swap(i, rand(0, i));
}
"""
NAMESPACES = """const sample = "namespace Text { }";
declare namespace Elsewhere { const nothing: number; }
namespace Types { export interface Card { rank: number } }
class Pack {}
namespace Pack { export const size = 9; }
export namespace Game.Cards
{
  export enum Suit { Clubs, Hearts }
  export namespace Dice { export const below = (n: number) => Math.floor(Math.random() * n); }
  export function shuffle<T>(deck: T[]): T[] {
    for (let i = deck.length - 1; i > 0; i--) {
      const j: number = Dice.below(i) as number;
      [deck[i], deck[j]] = [deck[j], deck[i]];
    }
    return deck;
  }
}
if (Game.Cards.Suit.Hearts !== 1 || Pack.size !== 9 || sample.length !== 18) throw new Error("no");
"""


@pytest.fixture
def run(tmp_path):
    def judged(source, name="game.js", call="shuffle(deck)"):
        (tmp_path / name).write_text(source)
        return judge(tmp_path / name, cards=9, trials=300, call=call)

    return judged


def test_the_bundled_parsers_are_the_pinned_ones(tmp_path):
    bundle_parsers(tmp_path)
    stale = [p.name for p in tmp_path.iterdir() if p.read_bytes() != (VENDOR / p.name).read_bytes()]
    assert not stale, "run `python3 build.py lock`"


def test_a_namespace_runs_and_keeps_its_lines(run):
    report = run(NAMESPACES, "game.ts", "Game.Cards.shuffle(deck)")
    assert report.fix == NAMESPACES.replace("below(i)", "below(i + 1)")


def test_a_variable_of_a_namespace_is_one_variable(run):
    source = """namespace Tally { export let count = 0; export const add = () => ++count; }
    Tally.count = 5;
    if (Tally.add() !== 6 || Tally.count !== 6) throw new Error("no");
    """
    assert run(source + SHUFFLE, "game.ts").verdict == "no-bias-found"


@pytest.mark.parametrize(
    ("array", "error"),
    [("new Uint32Array(16385)", "65,536"), ("new DataView(new ArrayBuffer(4))", "whole numbers")],
)
def test_get_random_values_refuses_what_the_real_one_does(run, array, error):
    with pytest.raises(InputError, match=error):
        run(SHUFFLE.replace("{", f"{{ crypto.getRandomValues({array});", 1))


def test_nodes_own_functions_fill_any_buffer_of_any_size(run):
    source = """const { randomBytes, randomFillSync } = require("crypto");
    const view = randomFillSync(new DataView(new ArrayBuffer(24), 8), 8);
    const [before, skipped, filled] = new BigUint64Array(view.buffer);
    if (before || skipped || !filled || randomBytes(70000).length < 70000) throw new Error("no");
    """
    assert run(source + SHUFFLE).verdict == "no-bias-found"


@pytest.mark.parametrize(
    "body",
    ["for (;;) process.stdout.write('x');", "return new Promise(() => setInterval(Date, 9));"],
)
def test_endless_code_is_stopped_at_a_stated_limit(run, monkeypatch, body):
    monkeypatch.setattr(node, "MAX_SECONDS", 1)
    with pytest.raises(InputError, match="limit of 1 seconds"):
        run(f"function shuffle(deck) {{ {body} }}")


def test_a_promise_that_nothing_can_settle_is_an_error_at_once(run):
    with pytest.raises(InputError, match="waits for a promise that never settles"):
        run("const shuffle = (deck) => new Promise(() => {});")
