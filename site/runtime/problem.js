/**
 * A question is also `about` the argument that answers it, and has `candidates` for that.
 * @typedef {{text: string, line: number | null, about?: string, candidates?: string[], labels?: string[]}} Fault
 */

/** A failure that is meant to be shown to the user as it stands. */
export class Problem extends Error {
  /**
   * @param {Fault[] | string} faults
   * @param {"input" | "runtime"} [kind] whether changing the input is the cure
   */
  constructor(faults, kind = "input") {
    const list = typeof faults === "string" ? [{ text: faults, line: null }] : faults;
    super(list[0]?.text);
    this.faults = list;
    this.kind = kind;
  }
}

/**
 * The last line of an error: for Python's, the part that is not traceback.
 * @param {unknown} error
 */
export function reasonOf(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.trim().split("\n").at(-1)?.slice(0, 300) || "no reason was given";
}
