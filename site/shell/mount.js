// Loads a tool, and joins its page to its store.

import { html, render } from "lit-html";
import { fetchBytes, siteFiles } from "../runtime/files.js";
import { Problem, reasonOf } from "../runtime/problem.js";
import { toast } from "../ui/feedback.js";
import { acceptDrops, WORK_FILE } from "../ui/transfer.js";
import { databaseOf } from "./database.js";
import { writeLink } from "./link.js";
import { Store } from "./store.js";
import { TOOLS } from "./tools.js";
import { WorkBar } from "./work-bar.js";
import { exported, openExported } from "./work-file.js";

/**
 * @typedef {object} Mounted
 * @property {string} name
 * @property {HTMLElement} root
 * @property {import("./tools.js").Page} page
 * @property {Store} store
 * @property {(params: import("./link.js").Params) => import("./store.js").State} stateIn
 */

/**
 * @param {string} name
 * @param {import("./address.js").Address} address
 * @returns {Promise<Mounted>}
 */
export async function mount(name, address) {
  const listed = TOOLS.get(name);
  if (!listed) throw new Problem("This link names no page of Parlour. It may be cut off.");
  const [tool, bytes] = await Promise.all([listed.load(), fetchBytes(siteFiles().examples[name])]);
  const example = JSON.parse(new TextDecoder().decode(bytes));
  /** @type {Mounted["stateIn"]} */
  const stateIn = (params) => tool.stateIn(params, example);
  const database = databaseOf(name, () => store.load());
  /** @type {Store} */
  const store = new Store({ ...tool, inputs: tool.INPUTS, example: stateIn({}) }, database);
  await store.load();
  await tool.migrate?.(store);

  const root = Object.assign(document.createElement("div"), { className: name });
  const draw = batched(() => {
    render(page.view(), root);
    page.drawn?.();
  });
  const bar = new WorkBar(store, draw, (work) => exported(name, store, work, tool.settingsOfFile));
  /** @type {import("./tools.js").Page} */
  const page = tool.mount(root, {
    example,
    store,
    draw,
    relink: () => address.changed(mounted),
    linkTo(params) {
      const fragment = writeLink(name, params);
      return fragment && new URL(fragment, location.href).href;
    },
    header: (title, lede) => html`
      <header class="page-header">
        <div><h1>${title}</h1><p class="lede no-print">${lede}</p></div>
        ${bar.view()}
      </header>`,
  });
  const mounted = { name, root, page, store, stateIn };

  store.subscribe((change) => {
    if (!root.isConnected) return;
    if (change !== "list") {
      page.update();
      address.changed(mounted, change === "move");
    }
    draw();
  });
  // A tab in the background may have slept through what another one saved.
  document.addEventListener("visibilitychange", () => document.hidden || store.load());
  acceptDrops(root, page.drop);
  root.addEventListener(WORK_FILE, (event) => {
    const file = /** @type {CustomEvent<File>} */ (event).detail;
    openExported(name, store, file).catch((error) => toast(reasonOf(error)));
  });
  return mounted;
}

/**
 * One edit changes several answers, and needs only one drawing.
 * @param {() => void} draw
 * @returns {() => void} asks for a drawing, as soon as the present work is done
 */
function batched(draw) {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      draw();
    });
  };
}
