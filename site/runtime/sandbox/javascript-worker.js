// Runs inside the sandbox: answers "sandbox.runner", and the runner's methods, for JavaScript.

import { serve } from "../worker/serve.js";
import { capture } from "./javascript-console.js";
import { browserEngine } from "./javascript-host.js";

const engine = browserEngine();
const printed = capture(console);
/** @type {{name: string, args: any, hold?: boolean}} */
let call;

async function step() {
  if (call.name === "printed") return JSON.stringify({ result: printed() });
  const reply = await engine.answer(call.hold ? "load" : call.name, call.args);
  const packed = "result" in reply && reply.result instanceof Uint8Array;
  return packed ? reply.result : JSON.stringify(reply);
}

self.onmessage = ({ ports: [port] }) => {
  /** @type {import("../worker/serve.js").Dispatcher["begin"]} */
  const begin = (_, request, script) => {
    call = JSON.parse(request);
    // biome-ignore lint/security/noGlobalEval: the page hands over the TypeScript library this way
    if (script) globalThis.eval(new TextDecoder().decode(script));
  };
  serve(port, { begin, step, drop() {} });
};
