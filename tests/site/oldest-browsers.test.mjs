// No test can run the oldest browsers that the site supports, so its source is checked against
// MDN's compatibility data. esbuild lowers newer syntax, and tsc refuses newer built-in methods.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import data from "@mdn/browser-compat-data" with { type: "json" };
import { transformSync } from "esbuild";

const ROOT = new URL("../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, ROOT), "utf8");
const OLDEST = JSON.parse(read("package.json")).browserslist.map((entry) => entry.split(" >= "));
const IN_MDN = { ios: "safari_ios" };
// A browser that ignores these only looks a little plainer, or draws a little slower.
const HARMLESS =
  /^(text-wrap|resize|cursor|scrollbar-|-webkit-tap-|print-color-|content-visibility|contain-intrinsic-|overflow-anchor)/;

/** Prefixes count, since esbuild adds them. */
function isTooNew(feature) {
  const support = feature?.__compat?.support;
  if (!support) return false;
  return OLDEST.some(([browser, oldest]) =>
    [support[IN_MDN[browser] ?? browser]]
      .flat()
      .every(
        ({ version_added: added, flags }) =>
          flags || !(Number.parseFloat(String(added).replace("≤", "")) <= Number(oldest)),
      ),
  );
}

const parts = (feature) => Object.entries(feature).filter(([name]) => name !== "__compat");
const tree = (feature) => parts(feature).flatMap((part) => [part, ...tree(part[1])]);
const found = (text, pattern) => [...text.matchAll(pattern)].map(([, ...groups]) => groups);
const unique = (names) => [...new Set(names)];

/** The names that stand only for features which are too new, so that no types are needed. */
function tooNewNames(features) {
  const old = new Set(features.filter(([, part]) => !isTooNew(part)).map(([name]) => name));
  return new Set(features.map(([name]) => name).filter((name) => !old.has(name)));
}

const GLOBALS = { ...data.api, ...data.javascript.builtins };
const NEW_METHODS = tooNewNames(
  Object.values(GLOBALS)
    .flatMap(parts)
    .map(([name, part]) => [name.replace("_static", ""), part]),
);
const NEW_CSS_FUNCTIONS = tooNewNames([...tree(data.css.types), ...parts(data.css.selectors)]);

function tooNewInCss(source) {
  const target = OLDEST.map((pair) => pair.join(""));
  const css = transformSync(source, { loader: "css", target }).code;
  const { properties, selectors, "at-rules": rules } = data.css;
  const uses = [
    ...found(css, /^ *([a-z-]+): (.*);$/gm)
      .filter(([name]) => !HARMLESS.test(name))
      .flatMap(([name, value]) => [
        [name, properties[name]],
        [`${name}: ${value}`, properties[name]?.[value]],
      ]),
    ...found(css, /:([a-z-]+)/g).map(([name]) => [`:${name}`, selectors[name]]),
    ...found(css, /@([a-z-]+)/g).map(([name]) => [`@${name}`, rules[name]]),
  ];
  const functions = found(css, /([a-z-]+)\(/g).flat();
  return unique([
    ...uses.filter(([, feature]) => isTooNew(feature)).map(([name]) => name),
    ...functions.filter((name) => NEW_CSS_FUNCTIONS.has(name)).map((name) => `${name}()`),
  ]);
}

/** A call guarded as `name?.()` passes, and so do the names of the site's `own` functions. */
function tooNewInJs(source, own = new Set()) {
  const code = transformSync(source, { minifyWhitespace: true }).code;
  const member = (owner, name) => GLOBALS[owner]?.[`${name}_static`] ?? GLOBALS[owner]?.[name];
  return unique([
    ...found(code, /\b([A-Z]\w+)\.(\w+)\(/g)
      .filter(([owner, name]) => isTooNew(member(owner, name)))
      .map((pair) => pair.join(".")),
    ...found(code, /\bnew ([A-Z]\w+)/g)
      .flat()
      .filter((name) => !own.has(name) && isTooNew(GLOBALS[name])),
    // Single words, such as `add`, are too often a library's own.
    ...found(code, /\b([a-z]+[A-Z]\w*)\(/g)
      .flat()
      .filter((name) => NEW_METHODS.has(name) && !own.has(name)),
    ...found(code, /\b(popover|popovertarget|commandfor|closedby)[=> ]/g).flat(),
  ]);
}

const sources = (ending) =>
  readdirSync(new URL("site", ROOT), { recursive: true })
    .filter((path) => path.endsWith(ending))
    .map((path) => [path, read(`site/${path}`)]);

const faults = (files, check) =>
  files.flatMap(([path, source]) => check(source).map((name) => `${path}: ${name}`));

test("the checks know what is too new", () => {
  const css = "a { color: light-dark(red, tan); field-sizing: content; b:has(c) { gap: 0 } }";
  assert.deepEqual(tooNewInCss(css), ["field-sizing", "field-sizing: content", "light-dark()"]);
  const js = "Promise.try(a.checkVisibility().at(0)); new CloseWatcher(); requestIdleCallback(f)";
  assert.deepEqual(tooNewInJs(js), [
    "Promise.try",
    "CloseWatcher",
    "checkVisibility",
    "requestIdleCallback",
  ]);
});

test("the styles need nothing newer than the oldest browsers", () => {
  assert.deepEqual(faults(sources(".css"), tooNewInCss), []);
});

test("the scripts need nothing newer than the oldest browsers", () => {
  const files = sources(".js");
  const definition =
    /(?:function|class|const|let) (\w+)|^ *(?:async |static )*(\w+)(?:\(.*\) \{|:| = )/gm;
  const own = new Set(files.flatMap(([, source]) => found(source, definition).flat()));
  assert.deepEqual(
    faults(files, (source) => tooNewInJs(source, own)),
    [],
  );
});
