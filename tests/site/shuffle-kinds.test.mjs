import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { kindOf } from "../../site/shuffle/kinds.js";

const CASES = new URL("../shuffle/cases/", import.meta.url);

test("every case is known for its language by its text alone", () => {
  const names = readdirSync(CASES, { recursive: true }).filter((n) => /\.(py|js|ts)$/.test(n));
  assert.ok(names.length > 30);
  for (const name of names) {
    const kind = kindOf(readFileSync(new URL(name, CASES), "utf8"));
    assert.equal(kind, name.endsWith(".py") ? "python" : "javascript", name);
  }
});

test("a log is not taken for code", () => {
  const logs = ["2 0 1\n", '{"deck": [0, 5, 2]}', '[Deal "N:AK.Q..2"]', "INFO function ok: AS KD"];
  for (const log of logs) assert.equal(kindOf(log), "log", log);
  assert.equal(kindOf("x = 1", "deal.PY"), "python");
});
