// Evaluated in a Python sandbox, so that the prover there can parse and replay JavaScript.
// See `PageEngine` in parlour.bridge.javascript.

import { capture } from "./javascript-console.js";
import { browserEngine } from "./javascript-host.js";

const engine = browserEngine();
let reply = "";
capture(console);

/** @type {(name: string, request: string) => void} */
function ask(name, request) {
  const keep = (/** @type {object} */ answer) => {
    reply = JSON.stringify(answer);
  };
  reply = "";
  const answer = engine.answer(name, JSON.parse(request));
  if (answer instanceof Promise) answer.then(keep);
  else keep(answer);
}

Object.assign(globalThis, { parlourEngine: { ask, reply: () => reply } });
