import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { Problem } from "../../site/runtime/problem.js";
import { readLink, toolOf, writeLink } from "../../site/shell/link.js";

const packed = (query) => `#/tournament?z=${deflateSync(query).toString("base64url")}`;
const PIECES = [..."abz09%&=+?#,./ \n<\"'é剪😀", "%2", "%FF", "v=", "z=", "__proto__=", "cells="];

/** Park and Miller's generator, so that every run is the same. */
function texts(seed) {
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  return (most) => Array.from({ length: below(most) }, () => PIECES[below(PIECES.length)]).join("");
}

test("short state is written as a person would type it", async () => {
  assert.equal(
    writeLink("tournament", { entries: "rrpsrpsrps,rpppsprrpr", rounds: "7" }),
    "#/tournament?entries=rrpsrpsrps,rpppsprrpr&rounds=7",
  );
  assert.equal(writeLink("board", {}), "#/board");
});

test("the tool is found with or without slashes", () => {
  const fragments = ["", "#", "#/", "#/board", "#/board/", "#board?turns=1", "#/board/?a=/"];
  assert.deepEqual(fragments.map(toolOf), ["", "", "", "board", "board", "board", "board"]);
});

test("a plus is a space, except among cells", async () => {
  assert.deepEqual(await readLink("#/x?v=1&entries=a+b&cells=a+b"), {
    entries: "a b",
    cells: "a+b",
  });
});

test("any text comes back whole, and survives the address bar", async () => {
  const text = texts(1);
  for (let round = 0; round < 300; round++) {
    const params = { cells: text(round % 2 ? 30 : 3000), code: text(30) };
    const { hash } = new URL(writeLink("shuffle", params), "http://127.0.0.1/");
    assert.deepEqual(await readLink(hash), params);
  }
});

test("long state is zlib in one parameter, and any cut in it is noticed", async () => {
  const entries = "rrpsrpsrps,".repeat(500).slice(0, -1);
  const link = writeLink("tournament", { entries });
  const [start, z] = link.split("z=");
  assert.equal(inflateSync(Buffer.from(z, "base64url")).toString(), `entries=${entries}`);
  for (let kept = 0; kept < z.length; kept++) {
    await assert.rejects(readLink(`${start}z=${z.slice(0, kept)}`), /cut off/);
  }
});

test("a damaged link or a later format gets a message", async () => {
  for (const query of ["a=1&", "a=1&roun", "a=%2", "a=%E5%89", "a=1&a=2", "=1", "v=", "v=0"]) {
    await assert.rejects(readLink(`#/board?${query}`), /cut off or damaged/, query);
  }
  for (const link of ["#/board?v=2&anything%", packed("v=2&a=1")]) {
    await assert.rejects(readLink(link), /format 2, from a newer version/);
  }
});

test("huge state is refused in both directions", async () => {
  await assert.rejects(readLink(packed(Buffer.alloc(2e8, "a"))), /more than 1,000,000/);
  await assert.rejects(readLink(`#/board?a=${"a".repeat(1e6)}`), /more than 1,000,000/);
  assert.equal(writeLink("board", { cells: "a".repeat(1e6) }), undefined);
  assert.equal(writeLink("board", { cells: "剪".repeat(2e5) }), undefined);
});

test("whatever a link holds, the outcome is strings or a Problem", async () => {
  const text = texts(3);
  const outcomes = new Set();
  for (let round = 0; round < 4000; round++) {
    const query = `a=${text(8)}`;
    try {
      const params = await readLink(round % 4 ? `#/board?${query}` : packed(query));
      assert.ok(Object.values(params).every((value) => typeof value === "string"));
      outcomes.add("read");
    } catch (error) {
      assert.ok(error instanceof Problem, `${query}: ${error}`);
      outcomes.add("refused");
    }
  }
  assert.equal(outcomes.size, 2);
});
