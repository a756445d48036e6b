// What a visitor can change. Each edit answers afresh and goes into the address.

import { count, toast } from "../ui/feedback.js";

/** @typedef {import("./side.js").Side} Side */

/** @type {[RegExp, "python" | "javascript"][]} */
const CODE_FILES = [
  [/\.py$/i, "python"],
  [/\.[cm]?js$/i, "javascript"],
];

/**
 * @param {Side} side
 * @param {Partial<Side>} change
 * @param {"push"} [history]
 */
export function edit(side, change, history) {
  Object.assign(side, change);
  side.changed();
  side.lab.save(history);
}

/**
 * @param {Side} side
 * @param {"python" | "javascript" | "log"} choice
 * @param {string} text
 * @param {"push"} [history]
 */
export function write(side, choice, text, history) {
  if (choice === "log") side.file = undefined;
  edit(side, { choice, texts: { ...side.texts, [choice]: text }, fromLink: false }, history);
}

/**
 * @param {Side} side
 * @param {File} file code, by its name, or else a log
 */
export async function openFile(side, file) {
  const language = CODE_FILES.find(([ending]) => ending.test(file.name))?.[1];
  if (!language) return edit(side, { choice: "log", file }, "push");
  const limit = side.lab.example.limits.source;
  if (file.size > limit) return toast(`The code is over the limit of ${count(limit)} characters.`);
  await file.text().then(
    (text) => write(side, language, text, "push"),
    () => toast("The file could not be read."),
  );
}

/**
 * @param {import("./types.js").Lab} lab
 * @param {Side[]} sides
 * @param {Partial<import("./types.js").Lab["typed"]>} typed
 */
export function setSettings(lab, sides, typed) {
  Object.assign(lab.typed, typed);
  lab.settings();
  for (const side of sides.filter(({ isLog }) => !isLog)) side.refresh();
  lab.save();
  lab.draw();
}

/**
 * @param {import("./types.js").Lab} lab
 * @param {{heatmap: string} | {palette: string}} look
 */
export function setLook(lab, look) {
  Object.assign(lab, look);
  lab.save("replace");
  lab.draw();
}
