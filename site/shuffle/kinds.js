// Which box a paste or a file belongs in. It is only a first guess: the chooser shows it.

/** @typedef {"python" | "javascript" | "log"} Kind */

const SNIFFED = 20_000;
/** @type {[Kind, RegExp][]} */
const ENDINGS = [
  ["python", /\.pyw?$/i],
  ["javascript", /\.[cm]?[jt]sx?$/i],
  ["log", /\.(csv|tsv|log|jsonl?|ndjson|pbn|lin|phh)$/i],
  // As a log, code in another language keeps its file's name, which its recipe needs.
  ["log", /\.(c|cc|cpp|cxx|cs|java|go|rs|kt|swift|php|rb|lua)$/i],
];
const PYTHON = [
  /^[ \t]*(async +)?def +\w+ *\(/gm,
  /^[ \t]*class +\w+ *(\([^)\n]*\))? *: *(#.*)?$/gm,
  /^[ \t]*(from +[\w.]+ +import |import +[\w.]+( +as +\w+)?(, *[\w.]+)* *$)/gm,
  /^[ \t]*(for +[\w, ()]+ in |while |if )[^\n{]*:[ \t]*$/gm,
  /\blambda\b[^\n:]*:|\brandom\.(shuffle|sample|randint|randrange)\(/g,
];
const JAVASCRIPT = [
  /\bfunction\b[ *\w$]*(<[^>\n]*>)? *\(/g,
  /^[ \t]*(export +)?(const|let|var) +[\w$[{][^\n=]*=/gm,
  /^[ \t]*(export +(default +)?)?class +\w[^\n:]*\{|^[ \t]*import [^\n]* from ["']/gm,
  /\) *=>|\bfor *\([^\n;]*;|\bMath\.(random|floor)\(|\bmodule\.exports\b/g,
];

/**
 * @param {string} text
 * @returns {"python" | "javascript" | undefined} the language whose signs are the more, if any
 */
export function languageOf(text) {
  const lines = text.slice(0, SNIFFED).split(/\r\n?|\n/);
  const start = lines.map((line) => line.slice(0, 300)).join("\n");
  const [python, javascript] = [PYTHON, JAVASCRIPT].map((signs) =>
    signs.reduce((sum, sign) => sum + (start.match(sign)?.length ?? 0), 0),
  );
  if (python === javascript) return undefined;
  return python > javascript ? "python" : "javascript";
}

/**
 * @param {string} text
 * @param {string} [name] of the file that it came from
 * @returns {Kind}
 */
export function kindOf(text, name = "") {
  const byName = ENDINGS.find(([, ending]) => ending.test(name))?.[0];
  // One small letter is somebody starting to type code.
  return byName ?? languageOf(text) ?? (/^[a-z#]$/.test(text) ? "python" : "log");
}
