import assert from "node:assert/strict";
import { test } from "node:test";
import { Channel } from "../../site/runtime/channel.js";
import { Problem } from "../../site/runtime/problem.js";

function scripted(...replies) {
  const sent = [];
  const tell = (request) => sent.push(request);
  const exchange = async (request) => {
    tell(request);
    return replies.shift();
  };
  return { sent, channel: new Channel({ exchange, tell }) };
}

const settled = () => new Promise((resolve) => setImmediate(resolve));

test("progress is reported step by step, then the result", async () => {
  const { channel } = scripted('{"progress":1}', '{"progress":2}', '{"result":"done"}');
  const seen = [];
  assert.equal(await channel.call("a.b", {}, { onProgress: (n) => seen.push(n) }), "done");
  assert.deepEqual(seen, [1, 2]);
});

test("a cancelled call is not asked again, and is dropped", async () => {
  const { channel, sent } = scripted('{"progress":1}', '{"progress":2}');
  const stop = new AbortController();
  const call = channel.call("a.b", {}, { signal: stop.signal, onProgress: () => stop.abort() });
  await assert.rejects(call, { name: "AbortError" });
  await settled();
  assert.deepEqual(sent.slice(1), [{ key: 1, drop: true }]);
});

test("a call that is cancelled while it waits its turn never runs", async () => {
  const { channel, sent } = scripted('{"result":1}');
  const stop = new AbortController();
  const calls = [channel.call("a.first"), channel.call("a.second", {}, { signal: stop.signal })];
  stop.abort();
  await Promise.allSettled(calls);
  await settled();
  assert.deepEqual(
    sent.filter(({ begin }) => begin).map(({ key }) => key),
    [1],
  );
});

test("a malformed reply is a Problem made of plain, short text", async () => {
  const odd = [undefined, 7, {}, "", "{", "null", "[]", '{"problems":[]}', '{"crash":{}}'];
  const faults = [[null], [{ text: {}, line: "1" }], [{ text: "x".repeat(1e5), line: -1 }]];
  for (const reply of [...odd, ...faults.map((problems) => JSON.stringify({ problems }))]) {
    await assert.rejects(scripted(reply).channel.call("a.b"), (error) => {
      assert.ok(error instanceof Problem);
      return error.faults.every(({ text, line }) => text.length <= 2000 && line === null);
    });
  }
});
