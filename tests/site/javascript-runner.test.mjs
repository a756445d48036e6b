import assert from "node:assert/strict";
import { test } from "node:test";
import { explained } from "../../site/runtime/sandbox/javascript-program.js";
import { seededRandom } from "../../site/runtime/sandbox/javascript-random.js";
import { Runner } from "../../site/runtime/sandbox/javascript-runner.js";

const runner = (source, cards = 3, seed = 1) => new Runner({ source, cards, seed });

function faultOf(source) {
  try {
    runner(source).orders({ count: 1 });
  } catch (error) {
    return explained(error).faults[0].text;
  }
}

test("the shuffle is found however a code base declares it", () => {
  for (const source of [
    "function shuffle(deck) { deck.reverse(); }",
    "'use strict';\nconst shuffle = (cards) => cards.toReversed()",
    "function shuffle() { swap(0, deck.length - 1); return true; } // the global deck",
    "const deck = 1, rand = 2; function swap() {}\nfunction shuffleArray(a) { a.reverse(); }",
    "export function shuffle(a) { return Uint8Array.from(a).reverse(); }",
    "const helper = () => 1\nexport default function (a) { a.reverse(); }",
    "export default\n(a) => a.reverse();",
    "const mix = (a) => a.reverse(); export { mix as default };",
    "module.exports = function (a) { a.reverse(); };",
    "exports.shuffle = (a) => a.map((_, i) => { if (i === 0) swap(0, 2); });",
    "shuffle = (a) => a.reverse()",
  ]) {
    assert.deepEqual([...runner(source).orders({ count: 2 })], [2, 1, 0, 2, 1, 0], source);
    delete globalThis.shuffle;
  }
});

test("errors point at the line", () => {
  assert.equal(
    faultOf("function shuffle(d) {\n  let = = 1;\n}"),
    "line 2: SyntaxError: Unexpected token",
  );
  assert.match(
    faultOf("export default\nfunction (d) {\n  nope();\n}"),
    /^line 3: ReferenceError: nope/,
  );
  assert.match(faultOf("function shuffle(d) {\n\n  swap(0, 3);\n}"), /^line 3: .*from 0 to 2/);
  assert.match(faultOf("function shuffle(d) {\n  rand(2, 1);\n}"), /^line 2: .*smaller first/);
  assert.match(faultOf("\nimport _ from 'lodash';"), /^line 2: nothing can be imported/);
  assert.match(faultOf("const shuffle = (d) => shuffle(d) + 1"), /^line 1: the calls go too deep/);
  assert.match(faultOf("function a() {}\nfunction b() {}"), /must define .* found a, b/);
  assert.match(faultOf("async function shuffle(d) {}"), /not be async/);
  assert.match(faultOf("function shuffle(d) { for (;;) console.log(d); }"), /printed more than/);
});

test("good orders come before a stray result", () => {
  const dealer = runner(
    "let n = 0; function shuffle(d) { if (++n > 2) { d[0] = '1'; delete d[1]; } }",
  );
  assert.equal(dealer.orders({ count: 5 }).length, 6);
  assert.deepEqual(dealer.orders({ count: 3 }), { stray: ['"1"', "undefined", 2] });
});

test("a large deck takes two bytes a card, low byte first", () => {
  const batch = runner("const shuffle = (d) => d.reverse()", 300).orders({ count: 1 });
  assert.deepEqual([batch.length, batch[0], batch[1]], [600, 299 % 256, 1]);
});

test("a seed repeats whatever the batch sizes, and another seed does not", () => {
  const deal = (seed, counts) => {
    const dealer = runner(
      "const shuffle = (d) => { swap(0, rand(0, 8)); d.sort(() => Math.random() - 0.5) }",
      9,
      seed,
    );
    return counts.flatMap((count) => [...dealer.orders({ count })]).slice(0, 27);
  };
  assert.deepEqual(deal(5, [3, 3, 3]), deal(5, [1, 1, 1]));
  assert.notDeepEqual(deal(5, [1, 1, 1]), deal(5 + 2 ** 32, [1, 1, 1]));
});

test("rand is even over ranges where a plain remainder is not", () => {
  const { rand, random } = seededRandom(1);
  const draws = [
    () => rand(-1, 1) === -1,
    () => rand(0, 3 * 2 ** 30 - 1) < 2 ** 30,
    () => rand(0, 3 * 2 ** 50 - 1) < 2 ** 50,
    () => rand(0n, 3n * 2n ** 224n - 1n) < 2n ** 224n,
    () => random() < 1 / 3,
  ];
  for (const isLow of draws) {
    const share = Array.from({ length: 20_000 }, isLow).filter(Boolean).length / 20_000;
    assert.ok(Math.abs(share - 1 / 3) < 0.014, `${isLow}: ${share}`);
  }
});
