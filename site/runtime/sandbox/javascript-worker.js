// Runs inside the sandbox: answers "sandbox.runner", and the runner's methods, for JavaScript.

import { serve } from "../worker/serve.js";
import { explained } from "./javascript-program.js";
import { Runner } from "./javascript-runner.js";

/** @type {any} */
let runner;
/** @type {{name: string, args: any, hold?: boolean}} */
let call;

function step() {
  try {
    if (call.hold) runner = new Runner(call.args);
    const result = call.hold ? null : runner[call.name](call.args);
    return result instanceof Uint8Array ? result : JSON.stringify({ result });
  } catch (error) {
    return JSON.stringify({ problems: explained(error).faults });
  }
}

self.onmessage = ({ ports: [port] }) => {
  /** @type {import("../worker/serve.js").Dispatcher["begin"]} */
  const begin = (_, request) => {
    call = JSON.parse(request);
  };
  serve(port, { begin, step, drop() {} });
};
