// Shows the page that the address names. A tool is mounted once, and keeps its state when hidden.

import { html, render } from "lit-html";
import { fetchBytes, siteFiles } from "../runtime/files.js";
import { Problem } from "../runtime/problem.js";
import { python } from "../runtime/python.js";
import { problemView } from "../ui/feedback.js";
import { Address } from "./address.js";
import { element } from "./dom.js";
import { readLink, toolOf } from "./link.js";
import { TOOLS } from "./tools.js";

/** @typedef {{root: HTMLElement, page: import("./tools.js").Page}} Mounted */

const main = element("main");
const home = element("#home");
const homeTitle = document.title;
/** @type {Map<string, Promise<Mounted>>} */
const mounted = new Map();
/** @type {Mounted | undefined} */
let shown;
let visits = 0;

export const address = new Address(markNavigation);
export const shownPage = () => shown?.page;

export function startRouting() {
  addEventListener("hashchange", () => route().then((moved) => moved && focusContent()));
  python.addEventListener("lost", () => {
    for (const tool of mounted.values()) tool.then(({ page }) => page.restart());
  });
  route();
}

/** @returns {Promise<boolean>} whether another page is now shown */
async function route() {
  const visit = ++visits;
  const name = toolOf(location.hash);
  address.navigated();
  markNavigation();
  if (name === "") return show(home);
  try {
    const [params, tool] = await Promise.all([readLink(location.hash), mountOnce(name)]);
    if (visit !== visits) return false;
    const moved = show(tool.root, tool);
    tool.page.open(params);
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

/** Marks the current tool in the header, whose tab then leads back to this very state. */
function markNavigation() {
  const name = toolOf(location.hash);
  const title = TOOLS.get(name)?.title;
  document.title = title ? `${title} · Parlour` : homeTitle;
  for (const tab of element("nav").querySelectorAll("a")) {
    const current = toolOf(tab.hash) === name;
    tab.ariaCurrent = current ? "page" : null;
    if (current) tab.href = location.hash;
  }
}

/** @param {string} name */
function mountOnce(name) {
  const tool = mounted.get(name) ?? mount(name);
  mounted.set(name, tool);
  tool.catch(() => mounted.delete(name));
  return tool;
}

/**
 * @param {string} name
 * @returns {Promise<Mounted>}
 */
async function mount(name) {
  const tool = TOOLS.get(name);
  if (!tool) throw new Problem("This link names no page of Parlour. It may be cut off.");
  const [module, example] = await Promise.all([
    tool.load(),
    fetchBytes(siteFiles().examples[name]),
  ]);
  const root = Object.assign(document.createElement("div"), { className: name });
  const page = module.mount(root, {
    example: JSON.parse(new TextDecoder().decode(example)),
    save: (params, options) => shown?.root === root && address.save(name, params, options),
  });
  return { root, page };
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
    <p><a href=${onward}>Start afresh</a></p>`;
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
