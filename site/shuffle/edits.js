// Opening a file on one side.

import { count, toast } from "../ui/feedback.js";

/** @typedef {import("./side.js").Side} Side */

/** @type {[RegExp, "python" | "javascript"][]} */
const CODE_FILES = [
  [/\.py$/i, "python"],
  [/\.[cm]?js$/i, "javascript"],
];

/**
 * @param {Side} side
 * @param {File} file code, by its name, or else a log
 */
export async function openFile(side, file) {
  const language = CODE_FILES.find(([ending]) => ending.test(file.name))?.[1];
  const { store, example } = side.lab;
  const limit = example.limits.source;
  if (language && file.size > limit) {
    return toast(`The code is over the limit of ${count(limit)} characters.`);
  }
  try {
    const values = language
      ? { algorithm: language, [language]: await file.text() }
      : { algorithm: "log", log: undefined, file: await store.files.add(file, file.name) };
    store.replace(side.keyed(values), "own");
  } catch {
    toast("The file could not be read.");
  }
}
