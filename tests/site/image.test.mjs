import assert from "node:assert/strict";
import { test } from "node:test";
import { pack, unpack } from "../../site/runtime/worker/image.js";

const bytes = (...values) => new Uint8Array(values);
const memory = { header: bytes(1, 2, 3), size: 64, blocks: new Map([[32, bytes(4, 5, 6, 7, 8)]]) };
const files = new Map([
  ["/lib/a", bytes(9)],
  ["/lib/empty", bytes()],
]);
const image = await pack(memory, files, "me").arrayBuffer();

function whole(buffer, owner = "me") {
  const found = unpack(buffer, owner);
  return [found.memory, new Map(found.files.map(({ path, read }) => [path, read()]))];
}

test("a snapshot comes back whole, to its owner alone", () => {
  assert.deepEqual(whole(image), [memory, files]);
  assert.throws(() => whole(image, "another build"), /another build/);
});

test("any changed byte, and any cut, is noticed", () => {
  for (let at = 0; at < image.byteLength; at++) {
    const damaged = new Uint8Array(image.slice());
    damaged[at] ^= 16;
    assert.throws(() => whole(damaged.buffer), `byte ${at}`);
    assert.throws(() => whole(image.slice(0, at)), `cut at ${at}`);
  }
});
