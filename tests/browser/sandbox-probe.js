// Gives a test the page's own sandbox, without the shuffle page in between.

import { inSandbox } from "../../site/runtime/sandbox/sandbox.js";

window.runInSandbox = (language, source) =>
  inSandbox(language, new AbortController().signal, async (sandbox) => {
    const runner = await sandbox.hold("sandbox.runner", { source, cards: 3, seed: 1 });
    const order = [...(await runner.call("orders", { count: 1 }))];
    // Time for any request that the code started to be sent.
    await new Promise((resume) => setTimeout(resume, 500));
    return { order, printed: await runner.call("printed") };
  }).catch((error) => ({ problem: error.message }));
