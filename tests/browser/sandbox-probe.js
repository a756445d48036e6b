// Gives a test the page's own sandbox, without the shuffle page in between.

import { withCode } from "../../site/runtime/sandbox/code.js";

window.runInSandbox = (language, source) =>
  withCode({ language, source }, { cards: 3 }, new AbortController().signal, async (code) => {
    const reply = await code.answer({ name: "deal", most: 1 });
    const order = [...atob(JSON.parse(new TextDecoder().decode(reply)))].map((c) => c.charCodeAt());
    // Time for any request that the code started to be sent.
    await new Promise((resume) => setTimeout(resume, 500));
    return { order, printed: await code.printed() };
  }).catch((error) => ({ problem: error.message }));
