// Evaluated in the sandbox's worker, beside its Python. See `PageEngine` in parlour.bridge.sandbox.

import { capture } from "./javascript-console.js";
import { browserEngine } from "./javascript-host.js";

const engine = browserEngine();
const printed = capture(console);
let reply = "";

/** @type {(name: string, request: string) => void} */
function ask(name, request) {
  const keep = (/** @type {{result?: unknown}} */ answer) => {
    const { result } = answer;
    reply = JSON.stringify(result instanceof Uint8Array ? { bytes: base64(result) } : answer);
  };
  reply = "";
  const answer = engine.answer(name, JSON.parse(request));
  if (answer instanceof Promise) answer.then((settled) => keep(Object(settled)));
  else keep(Object(answer));
}

const CHUNK = 8190; // a multiple of three, so that the pieces of base64 join

/** @param {Uint8Array} bytes */
function base64(bytes) {
  let text = "";
  for (let start = 0; start < bytes.length; start += CHUNK) {
    text += btoa(String.fromCharCode(...bytes.subarray(start, start + CHUNK)));
  }
  return text;
}

Object.assign(globalThis, { parlourEngine: { ask, reply: () => reply, printed } });
