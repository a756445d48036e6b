// Shows the page that the address names. A tool is mounted once, and keeps its state when hidden.

import { html, render } from "lit-html";
import { Problem } from "../runtime/problem.js";
import { python } from "../runtime/python.js";
import { problemView } from "../ui/feedback.js";
import { manualAddress } from "../ui/manual.js";
import { Address } from "./address.js";
import { element } from "./dom.js";
import { readLink, toolOf } from "./link.js";
import { mount } from "./mount.js";
import { TOOLS } from "./tools.js";

/** @typedef {import("./mount.js").Mounted} Mounted */

const main = element("main");
const home = element("#home");
const homeTitle = document.title;
/** @type {Map<string, Promise<Mounted>>} */
const mounted = new Map();
/** @type {Mounted | undefined} */
let shown;
let visits = 0;

export const address = new Address();
export const shownTool = () => shown;

/** Settles once every tool's work is stored. */
export const allSaved = () =>
  Promise.allSettled([...mounted.values()].map(async (tool) => (await tool).store.settled()));

export function startRouting() {
  // Unlike hashchange, this also comes between two places that have the same address.
  addEventListener("popstate", () => route().then((moved) => moved && focusContent()));
  python.addEventListener("lost", () => {
    for (const tool of mounted.values()) tool.then(({ page }) => page.restart());
  });
  route();
}

/** @returns {Promise<boolean>} whether another page is now shown */
async function route() {
  const visit = ++visits;
  const [link, id] = [location.hash, history.state?.work];
  const name = toolOf(link);
  address.follow(undefined);
  markNavigation(name);
  if (name === "") return show(home);
  try {
    const [params, tool] = await Promise.all([readLink(link), mountOnce(name)]);
    if (visit !== visits) return false;
    const moved = show(tool.root, tool);
    const state = Object.keys(params).length > 0 ? tool.stateIn(params) : undefined;
    address.follow(tool);
    tool.store.arrive({ id, link, state });
    return moved;
  } catch (error) {
    return visit === visits && show(deadEnd(name, error));
  }
}

/**
 * @param {HTMLElement} root
 * @param {Mounted} [tool]
 */
function show(root, tool) {
  if (shown !== tool) shown?.page.leave?.();
  shown = tool;
  home.hidden = false;
  element("#copy-link").hidden = !tool;
  if (root.isConnected && main.childElementCount === 1) return false;
  main.replaceChildren(root);
  return true;
}

function focusContent() {
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** @param {string} name */
function markNavigation(name) {
  const title = TOOLS.get(name)?.title;
  document.title = title ? `${title} · Parlour` : homeTitle;
  for (const tab of element("nav").querySelectorAll("a")) {
    tab.ariaCurrent = title && toolOf(tab.hash) === name ? "page" : null;
  }
  element("#manual").setAttribute("href", manualAddress());
}

/** @param {string} name */
function mountOnce(name) {
  const tool = mounted.get(name) ?? mount(name, address);
  mounted.set(name, tool);
  tool.catch(() => mounted.delete(name));
  return tool;
}

/**
 * @param {string} name
 * @param {unknown} error
 */
function deadEnd(name, error) {
  const root = Object.assign(document.createElement("div"), { className: "stack prose" });
  const onward = TOOLS.has(name) ? `#/${name}` : "#/";
  const badLink = (/** @type {Problem} */ problem) => html`
    <h1>This link cannot be opened</h1>
    ${problemView(problem)}
    <p><a href=${onward}>Go on without it</a></p>`;
  const notLoaded = () => html`
    <h1>This page could not be loaded</h1>
    ${problemView(
      new Problem("The connection may be down, or an update may be on its way. Your link is kept."),
    )}
    <p><button class="primary" @click=${() => location.reload()}>Try again</button></p>`;
  if (!(error instanceof Problem)) console.error(error);
  render(error instanceof Problem ? badLink(error) : notLoaded(), root);
  return root;
}
