// Failures that are meant for the user, in the shape of `InputError` in Python.

export const FILE = "visitor-shuffle.js";
const LINES_IN_STACK = /visitor-shuffle\.js:(\d+)/g;
const LONGEST_MESSAGE = 300;

export class InputError extends Error {
  /**
   * @param {string} message
   * @param {number | null} [line]
   */
  constructor(message, line = null) {
    super(message);
    this.at = line;
  }

  toJSON() {
    const { message, at: line } = this;
    return { message, line, text: line ? `line ${line}: ${message}` : message };
  }
}

/** The code used something that is not there. */
export class Missing extends Error {
  toString() {
    return this.message;
  }
}

/**
 * Whatever the code threw, at the last line of the code that was running.
 * @param {any} error
 * @param {(line: number) => number | null} [originalLine] null for a line outside the source
 * @returns {InputError}
 */
export function explained(error, originalLine = () => null) {
  if (error instanceof InputError) return error;
  const line = linesOf(error).map(originalLine).find(Boolean);
  return new InputError(describe(error).slice(0, LONGEST_MESSAGE), line);
}

/** @param {any} error */
function linesOf(error) {
  if (!(error instanceof Error)) return [];
  const inStack = [...String(error.stack).matchAll(LINES_IN_STACK)].map((at) => Number(at[1]));
  // WebKit gives evaluated code no name and no lines in a stack, but puts the line on the error.
  const { line, sourceURL } = /** @type {any} */ (error);
  return inStack.length === 0 && line && (sourceURL ?? FILE) === FILE ? [line] : inStack;
}

/** @param {unknown} error */
function describe(error) {
  if (!(error instanceof Error) && typeof error === "object") return "the code threw an object";
  const text = String(error).replaceAll("__see(...)", "(a value)"); // see script.mjs
  const tooDeep = /call stack size|too much recursion/.test(text);
  return tooDeep ? "the calls go too deep; does the recursion stop?" : text;
}
