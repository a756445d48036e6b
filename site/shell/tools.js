// The three tools, and what the shell and a tool's page promise each other.

/** @typedef {import("./link.js").Params} Params */
/**
 * @typedef {object} SaveOptions
 * @property {"burst" | "push" | "replace"} [history] what Back does: by default it undoes a burst
 *   of edits; "push" makes this change a step of its own, and "replace" makes it no step
 */
/**
 * @typedef {object} Context
 * @property {any} example what the bridge's "example" call returned at build time
 * @property {(params: Params | undefined, options?: SaveOptions) => void} save puts the inputs in
 *   the address; undefined says that they are too large for one
 */
/**
 * @typedef {object} Page
 * @property {(params: Params) => void} open Shows the state in an address: on arrival, on Back,
 *   and on return from another tool. No params means the worked example, or what the tool kept.
 * @property {() => void} restart Python died, and held objects with it: answer afresh. Calls wait
 *   until Python is back.
 * @property {() => void} [leave] Another tool is shown: stop long runs.
 * @property {() => string} [linkNote] Said after "Link copied", such as who is named in it.
 */
/** @typedef {(root: HTMLElement, context: Context) => Page} Mount */

/** @type {Map<string, {title: string, load: () => Promise<{mount: Mount}>}>} */
export const TOOLS = new Map([
  ["tournament", { title: "Tournament", load: () => import("../tournament/page.js") }],
  ["board", { title: "Board", load: () => import("../board/page.js") }],
  ["shuffle", { title: "Shuffle", load: () => import("../shuffle/page.js") }],
]);
