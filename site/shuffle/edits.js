// Putting the visitor's own material on one side: a paste, a file, or an edit.

import { count, toast } from "../ui/feedback.js";
import { kindOf, languageOf } from "./kinds.js";
import { NO_SHUFFLE, UNREAD } from "./params.js";

/** @typedef {import("./side.js").Side} Side */

/** A text box grows sluggish long before the limit on logs. */
export const LONGEST_SHOWN_LOG = 200_000;
const SNIFFED_BYTES = 20_000;

/**
 * @param {Side} side
 * @param {File} file code or a log
 * @param {{alone?: boolean}} [options] whether it takes the whole page
 */
export async function openFile(side, file, { alone = false } = {}) {
  const { store, example } = side.lab;
  try {
    const kind = kindOf(await file.slice(0, SNIFFED_BYTES).text(), file.name);
    if (kind !== "log" && file.size > example.limits.source) {
      return toast(`The code is over the limit of ${count(example.limits.source)} characters.`);
    }
    const values =
      kind === "log"
        ? { log: undefined, file: await store.files.add(file, file.name) }
        : { [kind]: await file.text() };
    open(side, { algorithm: kind, ...values }, alone);
    if (kind !== "log") side.start();
  } catch {
    toast("The file could not be read.");
  }
}

/**
 * What was pasted into the first box takes the whole page, and is answered at once.
 * @param {Side} side
 * @param {string} text
 */
export function openText(side, text) {
  if (text.length > LONGEST_SHOWN_LOG) {
    return openFile(side, new File([text], "Pasted text"), { alone: true });
  }
  const kind = kindOf(text);
  open(side, { algorithm: kind, [kind]: text, ...(kind === "log" && { file: undefined }) }, true);
  if (kind !== "log" && languageOf(text)) side.start();
}

/**
 * @param {Side} side
 * @param {Record<string, unknown>} values
 * @param {boolean} alone
 */
function open(side, values, alone) {
  const changes = side.keyed({ ...UNREAD, ...values });
  side.lab.store.replace({ ...changes, ...(alone && { against: NO_SHUFFLE }) }, "own");
  side.update();
}

/**
 * An edit in a box. Other code pasted over the old is read afresh, in its own language.
 * @param {Side} side
 * @param {import("./kinds.js").Kind} kind of the box
 * @param {string} text
 * @param {boolean} replacesAll
 */
export function edit(side, kind, text, replacesAll) {
  const before = side.code?.source ?? side.log;
  const isNew =
    !before.trim() || (replacesAll && text !== before) || Boolean(side.isLog && side.file);
  const now = (isNew && languageOf(text)) || kind;
  const forgotten = isNew && before.trim() ? { ...UNREAD, deck: side.get("deck") } : {};
  const values = { algorithm: now, [now]: text, ...(now === "log" && { file: undefined }) };
  side.lab.store.write(side.keyed({ ...forgotten, ...values }), isNew);
}

/**
 * One edit, which Undo takes back, and a run. A built-in is fixed in a copy.
 * @param {Side} side
 * @param {string} fix the whole source
 */
export function applyFix(side, fix) {
  const { store } = side.lab;
  if (side.code) store.set(side.keyed({ [side.code.language]: fix }), "step");
  else store.replace(side.keyed({ ...UNREAD, algorithm: "python", python: fix }));
  side.update();
  side.start();
}
