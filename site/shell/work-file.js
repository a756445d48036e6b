// Saved work as a file. An input goes just as it came if that loses nothing, and else the whole
// work goes into one `.parlour` file.

import { Problem } from "../runtime/problem.js";
import { filesIn, isFile, MOST_KEPT_MB } from "./files.js";
import { changedKeys } from "./store.js";

/** @typedef {import("./store.js").Store} Store */
/** @typedef {import("./store.js").Work} Work */

const FORMAT = 1;
const MOST_MB = 4 * MOST_KEPT_MB;
const CHUNK = 0x6000; // a multiple of 3, so that pieces of base64 can be joined
/** @type {Record<string, string>} */
const ENDINGS = { python: "py", javascript: "js" };

/**
 * @param {string} tool
 * @param {Store} store
 * @param {Work} work
 * @param {import("./tools.js").Tool["settingsOfFile"]} [settingsOfFile]
 * @returns {Promise<{name: string, content: Blob}>}
 */
export async function exported(tool, store, { name, state }, settingsOfFile) {
  const [key = ""] = store.inputsOf(state);
  const reopened = { ...store.blank, ...settingsOfFile?.(key, state), [key]: state[key] };
  const isLost = changedKeys(state, reopened).some((other) => state[other] || reopened[other]);
  const input = name || isLost ? undefined : state[key];
  if (isFile(input)) return { name: input.name, content: await store.files.read(input) };
  if (typeof input === "string") {
    const ending = ENDINGS[key.replace(/.*-/, "")] ?? "txt";
    return { name: `${tool}.${ending}`, content: new Blob([input]) };
  }
  /** @type {Record<string, string>} */
  const files = {};
  for (const ref of filesIn(state)) files[ref.file] = await base64Of(await store.files.read(ref));
  const whole = { format: FORMAT, tool, name, state, files };
  return { name: `${name ?? tool}.parlour`, content: new Blob([JSON.stringify(whole)]) };
}

/**
 * Adds the work in a `.parlour` file to the list, and opens it.
 * @param {string} tool
 * @param {Store} store
 * @param {Blob} blob
 */
export async function openExported(tool, store, blob) {
  if (blob.size > MOST_MB * 1e6) throw new Problem(`Saved work is limited to ${MOST_MB} MB.`);
  const damaged = new Problem("This file of saved work is cut off or damaged.");
  const whole = await new Response(blob).json().catch(() => undefined);
  if (whole?.format > FORMAT) throw new Problem("This file needs a newer version of Parlour.");
  if (whole?.format !== FORMAT || typeof whole.state !== "object" || !whole.state) throw damaged;
  if (whole.tool !== tool) throw new Problem(`Open this file on the ${whole.tool} page.`);
  const fits = (/** @type {[string, unknown]} */ [key, value]) =>
    [undefined, null].includes(store.example[key]) || typeof store.example[key] === typeof value;
  if (!Object.entries(whole.state).every(fits)) throw damaged;
  for (const ref of filesIn(whole.state)) {
    const bytes = bytesOf(whole.files?.[ref.file]);
    if (bytes?.length !== ref.size) throw damaged;
    Object.assign(ref, await store.files.add(new Blob([bytes]), ref.name));
  }
  store.reopen(store.add(whole.state, { name: whole.name && String(whole.name) }));
}

/** @param {Blob} blob */
async function base64Of(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const pieces = [];
  for (let at = 0; at < bytes.length; at += CHUNK) {
    pieces.push(btoa(String.fromCharCode(...bytes.subarray(at, at + CHUNK))));
  }
  return pieces.join("");
}

/** @param {string} base64 */
function bytesOf(base64) {
  try {
    return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  } catch {
    return undefined;
  }
}
