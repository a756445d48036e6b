// node trim-pyodide.mjs PYODIDE OUT: copies Pyodide's runtime without what only C extensions need.
//
// For their sake the wasm exports 8,500 symbols, and its JavaScript carries OpenGL, SDL and more.
// The site loads no extension, yet linking all that is a quarter of a start from a snapshot.
// The test is by name alone, so it errs towards keeping: a definition stays if any code that stays
// has its name, whether as a variable, a property or a string.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse, tokenizer } from "acorn";

const SYNTAX = { ecmaVersion: "latest", sourceType: "module" };
const EXPORT_SECTION = 7;

const [from, to] = process.argv.slice(2);
const glue = readFileSync(join(from, "pyodide.asm.mjs"), "utf8");
const loader = readFileSync(join(from, "pyodide.mjs"), "utf8");
const wasm = readFileSync(join(from, "pyodide.asm.wasm"));

const imported = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).map(({ name }) => name);
const { code, names } = trimGlue([...imported, ...namesIn(loader)]);
writeFileSync(join(to, "pyodide.asm.mjs"), code);
writeFileSync(join(to, "pyodide.asm.wasm"), trimExports(names));

function namesIn(code) {
  return [...tokenizer(code, SYNTAX)].map(({ value }) => value);
}

/** Cuts the text into pieces, and keeps those that are not definitions, and all they lead to. */
function trimGlue(needed) {
  const main = parse(glue, SYNTAX).body.find((node) => node.type === "FunctionDeclaration");
  const pieces = main.body.body.flatMap(piecesOf);
  const definitions = Map.groupBy(pieces, ({ defines }) => defines);
  const names = new Set([undefined, ...needed]);
  for (const name of names) {
    for (const piece of definitions.get(name) ?? []) {
      for (const mentioned of piece.mentions ?? namesIn(piece.text)) names.add(mentioned);
    }
  }
  const kept = pieces.filter(({ defines }) => names.has(defines)).map(({ text }) => text);
  const [before, after] = [glue.slice(0, main.body.start + 1), glue.slice(main.body.end - 1)];
  return { code: before + kept.join("\n") + after, names };
}

/** @returns {{text: string, defines?: string, mentions?: string[]}[]} */
function piecesOf(node) {
  const textOf = ({ start, end }) => glue.slice(start, end);
  const around = (open, inner, close) => [
    { text: open, mentions: [] },
    ...inner,
    { text: close, mentions: [] },
  ];
  const text = textOf(node);
  if (node.id?.name === "assignWasmExports") {
    return around(
      glue.slice(node.start, node.body.start + 1),
      node.body.body.flatMap(piecesOf),
      "}",
    );
  }
  if (node.type === "FunctionDeclaration") return [{ text, defines: node.id.name }];
  if (node.kind === "var") {
    return node.declarations.flatMap((one) => {
      if (one.id.name !== "wasmImports") {
        return {
          text: `var ${textOf(one)};`,
          defines: isInert(one.init) ? one.id.name : undefined,
        };
      }
      const entries = one.init.properties.map((entry) => ({
        text: `${textOf(entry)},`,
        defines: entry.key.name,
      }));
      return around("var wasmImports={", entries, "};");
    });
  }
  // `name.sig = "vi"`, `Module["name"] = name`, and `name = Module["name"] = wasmExports[…]`
  const [, signed, shared] =
    /^(?:([\w$]+)\.sig=|(?:[\w$]+=)?Module\["([\w$]+)"\]=(?:\2;?$|wasmExports\[))/.exec(text) ?? [];
  return [{ text: `${text};`, defines: signed ?? shared }];
}

/** Whether working out a value does nothing else. */
function isInert(node) {
  if (node?.type === "ObjectExpression")
    return node.properties.every(({ value }) => value && isInert(value));
  if (node?.type === "ArrayExpression") return node.elements.every(isInert);
  return !node || /^(Identifier|Literal|(Arrow)?FunctionExpression)$/.test(node.type);
}

function trimExports(names) {
  let at = 8; // past the magic number and the version
  const readNumber = () => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      value += (wasm[at] & 127) << shift;
      if (wasm[at++] < 128) return value;
    }
  };
  const number = (n) => (n < 128 ? [n] : [(n & 127) | 128, ...number(n >>> 7)]);
  while (wasm[at++] !== EXPORT_SECTION) {
    const size = readNumber();
    at += size;
  }
  const before = wasm.subarray(0, at);
  readNumber();
  const kept = [];
  for (let left = readNumber(); left > 0; left--) {
    const start = at;
    const length = readNumber();
    const name = wasm.toString("utf8", at, at + length);
    at += length + 1; // and the kind of export
    readNumber();
    if (names.has(name)) kept.push(wasm.subarray(start, at));
  }
  const section = Buffer.concat([Buffer.from(number(kept.length)), ...kept]);
  return Buffer.concat([before, Buffer.from(number(section.length)), section, wasm.subarray(at)]);
}
