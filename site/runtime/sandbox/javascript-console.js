// Keeps the start of what the code prints, in words that can be read.

const KEPT_OUTPUT = 4000;
const MOST_ITEMS = 100;
const LEVELS = ["log", "info", "warn", "error", "debug", "table", "dir", "trace"];

/**
 * @param {object} console
 * @returns {() => string} what has been printed since it was last called
 */
export function capture(console) {
  let kept = "";
  const print = (/** @type {unknown[]} */ ...values) => {
    if (kept.length >= KEPT_OUTPUT) return;
    kept += `${values.map((v) => (typeof v === "string" ? v : readable(v))).join(" ")}\n`;
  };
  for (const level of LEVELS) Object.assign(console, { [level]: print });
  return () => {
    const text = kept.slice(0, KEPT_OUTPUT);
    kept = "";
    return text;
  };
}

/**
 * @param {any} value
 * @returns {string}
 */
function readable(value, depth = 3) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "[function]";
  const isPlain = value instanceof Error || value instanceof Date || value instanceof RegExp;
  if (typeof value !== "object" || !value || isPlain) return String(value);
  if (depth === 0) return "…";
  const isList = "length" in value || value instanceof Set || value instanceof Map;
  const entries = isList ? Array.from(value).map((item) => ["", item]) : Object.entries(value);
  const parts = entries
    .slice(0, MOST_ITEMS)
    .map(([key, item]) => (key ? `${key}: ` : "") + readable(item, depth - 1));
  const inside = [...parts, ...(entries.length > MOST_ITEMS ? ["…"] : [])].join(", ");
  const kind = value.constructor?.name ?? "Object";
  const name = kind === "Object" || kind === "Array" ? "" : `${kind} `;
  return name + (isList ? `[${inside}]` : `{ ${inside} }`);
}
