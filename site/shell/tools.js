// The three tools, and what the shell and a tool's page promise each other.

/** @typedef {import("./link.js").Params} Params */
/** @typedef {import("./store.js").State} State */
/**
 * @template {State} S
 * @typedef {object} Context
 * @property {any} example what the bridge's "example" call returned at build time
 * @property {import("./store.js").Store<S>} store every control shows it, and changes it
 * @property {() => void} draw asks for `Page.view` to be drawn again
 * @property {() => void} relink `Page.link` has changed, though the state has not
 * @property {(params: Params) => string | undefined} linkTo a whole address, if they fit
 * @property {(title: string, lede: unknown) => unknown} header with Undo and the saved work
 */
/**
 * @typedef {object} Page
 * @property {() => void} update The state may have changed, or the page is shown again: ask Python
 *   whatever is not yet answered.
 * @property {() => unknown} view
 * @property {() => Params | string} link the share link's parameters, or why there is none
 * @property {(file: File, place: Element) => void} drop a file was dropped on that element
 * @property {() => void} restart Python died, and held objects with it: answer afresh. Calls wait
 *   until Python is back.
 * @property {() => void} [drawn] after each drawing
 * @property {() => void} [leave] Another tool is shown: stop long runs.
 * @property {() => string} [linkNote] Said after "Link copied", such as who is named in it.
 */
/**
 * What a tool's page.js exports.
 * @typedef {object} Tool
 * @property {string[]} INPUTS the keys of the state that hold the user's material, not settings
 * @property {(params: Params, example: any) => State} stateIn a link's state; no params is the example
 * @property {(root: HTMLElement, context: Context<any>) => Page} mount
 * @property {(stored: State, link?: string) => State} [upgrade] a state of any release, from storage or a file, in
 *   today's form
 * @property {(input: string, state: State) => State} [settingsOfFile] what opening that input as a
 *   file would set, beyond the example's settings
 * @property {(state: State) => boolean} [isPassing] a page that a bare address does not return to
 * @property {(store: import("./store.js").Store<any>) => Promise<void>} [migrate] older saved work
 */

/** @type {Map<string, {title: string, load: () => Promise<Tool>}>} */
export const TOOLS = new Map([
  ["tournament", { title: "Tournament", load: () => import("../tournament/page.js") }],
  ["board", { title: "Board", load: () => import("../board/page.js") }],
  ["shuffle", { title: "Shuffle", load: () => import("../shuffle/page.js") }],
]);
