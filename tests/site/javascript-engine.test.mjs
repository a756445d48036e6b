import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Generators,
  seededDraws,
} from "../../py/parlour/shuffle/languages/javascript/engine/random.mjs";
import { capture } from "../../site/runtime/sandbox/javascript-console.js";

test("rand is even over ranges where a plain remainder is not", () => {
  const { rand, random } = Object.assign(new Generators(), { draws: seededDraws(1) });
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

test("objects print readably, and only the start of a flood is kept", () => {
  const output = {};
  const printed = capture(output);
  output.log("top", [{ suit: "S", rank: 1 }], new Set([1]));
  assert.equal(printed(), 'top [{ suit: "S", rank: 1 }] Set [1]\n');
  output.log("x".repeat(1e6));
  assert.equal(printed(), "x".repeat(4000));
});
