// Takes the types out of TypeScript with Sucrase, and supplies the namespaces that Sucrase drops.

import { countUpTo, originFrom } from "./places.mjs";
import { boundBy } from "./tree.mjs";

/** @typedef {import("./tree.mjs").Node} Node */
/** @typedef {[start: number, end: number, replacement: string]} Change */

/** Whether a function is the body of a namespace, which runs where it stands. */
export const isNamespace = (/** @type {Node} */ node) => node.id?.name === "$namespace";

const NAMESPACE = /(?<=(?:^|[;{}/])[ \t]*)(export\s+)?(?:namespace|module)\s+([\w$.]+)(?=\s*\{)/gm;

/**
 * @param {any} sucrase
 * @returns {import("./syntax.mjs").StripTypes}
 */
export const withSucrase = (sucrase) => (text, parse) => {
  const plain = stripped(sucrase, text);
  // One that is still there stands in a string or a comment.
  const dropped = [...text.matchAll(NAMESPACE)].filter(([words]) => !plain.code.includes(words));
  if (dropped.length === 0) return plain;
  // Without its heading, a namespace is a block, which keeps its code and its places.
  let blocks = text;
  for (const { 0: words, index } of dropped) {
    const blank = `;${words.slice(1).replace(/./g, " ")}`;
    blocks = blocks.slice(0, index) + blank + blocks.slice(index + words.length);
  }
  const { code, origin } = stripped(sucrase, blocks);
  const changes = namespacesIn(parse(code), (block) => {
    const before = dropped.findLast(({ index }) => index < origin(block.start));
    const gap = before && text.slice(before.index + before[0].length, origin(block.start));
    return gap?.trim() === "" ? before : undefined;
  });
  return changed(code, changes, origin);
};

/**
 * @param {any} sucrase
 * @param {string} text
 */
function stripped(sucrase, text) {
  const { code, sourceMap } = sucrase.transform(text, {
    transforms: /<\/\w*>|\/>/.test(text) ? ["typescript", "jsx"] : ["typescript"],
    disableESTransforms: true,
    production: true,
    filePath: "source",
    sourceMapOptions: { compiledFilename: "code" },
  });
  return { code, origin: originFrom(sourceMap.mappings, code, text) };
}

/**
 * What makes each such block a function that fills an object, as TypeScript's compiler does.
 * @param {Node} tree
 * @param {(block: Node) => RegExpMatchArray | undefined} headingOf
 * @returns {Change[]}
 */
function namespacesIn(tree, headingOf) {
  /** @type {Change[]} */
  const changes = [];
  /** @type {(body: Node[], outer?: string) => void} */
  const visit = (body, outer) => {
    const declared = new Set(body.flatMap(boundBy));
    for (const block of body.filter((node) => node.type === "BlockStatement")) {
      const [, exported, path] = headingOf(block) ?? [];
      if (!path) continue;
      const names = path.split(".");
      const [first, last] = [names[0], names[names.length - 1]];
      const fresh = `${exported && !outer ? "export " : ""}const ${first} = {};`;
      const paths = names.slice(1).map((_, at) => names.slice(0, at + 2).join("."));
      const opening = [
        declared.has(first) ? "" : fresh,
        exported && outer ? `${outer}.${first} = ${first};` : "",
        ...paths.map((inner) => `${inner} ??= {};`),
      ];
      declared.add(first);
      changes.push([
        block.start,
        block.start,
        `;${opening.join("")}(function $namespace(${last}) `,
      ]);
      changes.push(
        ...block.body.flatMap((/** @type {Node} */ node) => exportOf(node, last, block)),
      );
      visit(block.body, last);
      changes.push([block.end, block.end, `)(${path});`]);
    }
  };
  visit(tree.body);
  return changes;
}

/**
 * @param {Node} node a statement of the block
 * @param {string} owner
 * @param {Node} block
 * @returns {Change[]}
 */
function exportOf(node, owner, block) {
  if (node.type !== "ExportNamedDeclaration" || !node.declaration) return [];
  const { kind, declarations, start } = node.declaration;
  const isEnum = kind === "var" && !declarations[0].init; // which the next statement fills
  const copies = boundBy(node).map((name) =>
    /let|var/.test(kind) && !isEnum
      ? `Object.defineProperty(${owner}, "${name}", { get: () => ${name}, set: ($) => { ${name} = $; } });`
      : `${owner}.${name} = ${name};`,
  );
  const { end } = (isEnum && block.body[block.body.indexOf(node) + 1]) || node;
  return [
    [node.start, start, ""],
    [end, end, `;${copies.join("")}`],
  ];
}

/**
 * @param {string} text
 * @param {Change[]} changes
 * @param {(offset: number) => number} origin from a place in `text`
 */
function changed(text, changes, origin) {
  let [code, done] = ["", 0];
  const [starts, origins, lengths] = [[0], [0], /** @type {number[]} */ ([])];
  for (const [start, end, replacement] of changes.sort((a, b) => a[0] - b[0])) {
    code += text.slice(done, start) + replacement;
    lengths.push(start - done);
    starts.push(code.length);
    origins.push(end);
    done = end;
  }
  const inText = (/** @type {number} */ offset) => {
    const piece = countUpTo(starts, offset) - 1;
    return origins[piece] + Math.min(offset - starts[piece], lengths[piece] ?? Infinity);
  };
  return {
    code: code + text.slice(done),
    origin: (/** @type {number} */ at) => origin(inText(at)),
  };
}
