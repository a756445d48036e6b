// Tells an edit in a text box from a paste over all of it, by what was selected at the time.

/** @type {EventTarget | null} the box that is being edited, until the browser has done so */
let edited = null;

document.addEventListener("beforeinput", ({ target }) => {
  if (!(target instanceof HTMLTextAreaElement)) return;
  edited = isAllOf(target.value, target.selectionStart, target.selectionEnd) ? null : target;
  setTimeout(() => {
    edited = null;
  });
});

/**
 * Whether a selection holds the whole of a text. Blank space around it does not count.
 * @param {string} text
 * @param {number} from
 * @param {number} to
 */
export const isAllOf = (text, from, to) =>
  Boolean(text.trim()) && !text.slice(0, from).trim() && !text.slice(to).trim();

/**
 * A text box's listener for `input`.
 * @param {(text: string, isNew: boolean) => void} onText `isNew` if it replaces all that was there
 */
export const onTyped =
  (onText) =>
  (/** @type {Event & {target: HTMLTextAreaElement}} */ { target }) =>
    onText(target.value, target !== edited);
