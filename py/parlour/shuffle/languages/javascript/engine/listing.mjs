// What a loaded module holds: each function that a call can reach, and its lists and objects.

import { isList } from "./cards.mjs";
import { isMissing } from "./missing.mjs";
import { isOwn } from "./state.mjs";
import { nodesIn, pathOf } from "./tree.mjs";

/** @typedef {import("./module.mjs").Module} Module */
/**
 * @typedef {object} Member
 * @property {string} name
 * @property {string} owner the path of its object or class; empty for a plain function
 * @property {"function" | "method" | "constructor"} kind a method is called on an instance
 * @property {number | null} mark that of its syntax, if it is written in the module
 */

/** @param {Module} module */
export function listing(module) {
  const { syntax, stage } = module;
  const values = module.names.map((name) => ({ name, value: module.peek(name) }));
  const owned = values.filter(({ value }) => isOwn(value, module));
  /** @type {(measure: (value: any) => unknown) => object} */
  const named = (measure) =>
    Object.fromEntries(
      owned.map(({ name, value }) => [name, measure(value)]).filter(([, found]) => found !== false),
    );
  const isPlain = (/** @type {any} */ value) => value.constructor === Object;
  const deck = values.find(({ name }) => name === "deck")?.value;
  return {
    members: membersOf(module),
    names: module.names,
    constants: module.names.filter((name) => !module.set(name, module.peek(name))),
    lists: named((value) => isList(value) && value.length),
    tables: named((value) => (isPlain(value) ? Object.keys(value).length : (value.size ?? false))),
    instances: named((value) => module.markOf(value.constructor) >= 0 && value.constructor.name),
    takesCards: !deck || (Array.isArray(deck) && !Object.isFrozen(deck)),
    lifted: syntax.lifted,
    owners: module.owners,
    absent: module.absent,
    missing: stage.missing,
    skipped: stage.skipped,
    standIns: syntax.standIns,
  };
}

/**
 * Every function under its shortest name.
 * @param {Module} module
 */
function membersOf(module) {
  /** @type {(Member & {value: any})[]} */
  const found = [];
  /** @type {(value: any, owner: string, name: string, kind?: Member["kind"]) => void} */
  const add = (value, owner, name, kind = isClass(value) ? "constructor" : "function") => {
    if (typeof value !== "function" || isMissing(value)) return;
    const isKnown = found.some(
      (f) => f.value === value && (kind !== "method" || f.owner === owner),
    );
    const mark = module.markOf(value) ?? null;
    const isOurs = mark !== null || module.owners.includes(name) || /^shuffle$/.test(name);
    if (isOurs && !isKnown) found.push({ name, owner, kind, mark, value });
  };
  const paths = [...module.names, "exports", "module.exports", ...globalsSetBy(module.syntax.tree)];
  const values = new Map(paths.map((path) => [path, module.peek(path)]));
  for (const [path, value] of values) add(value, "", path);
  const objects = [...values].filter(([, value]) => isOwn(value, module) && !isList(value));
  for (const [path, value] of [...objects]) {
    const inner = propertiesOf(value).filter(([, part]) => isOwn(part, module));
    for (const [name, part] of value.constructor === Object ? inner : []) {
      if (part.constructor === Object) objects.push([`${path}.${name}`, part]);
    }
  }
  for (const [path, value] of objects) {
    if (found.some((f) => f.kind === "constructor" && f.value === value.constructor)) continue;
    const inherited = typeof value === "object" ? inheritedBy(value) : [];
    for (const [name, part] of [...propertiesOf(value), ...inherited]) add(part, path, name);
  }
  for (const { value, owner, name } of found.filter(({ kind }) => kind === "constructor")) {
    const methods = new Map(inheritedBy(Object.create(value.prototype)).reverse());
    for (const [key, part] of methods) add(part, owner ? `${owner}.${name}` : name, key, "method");
  }
  for (const [name, part] of propertiesOf(Array.prototype)) add(part, "deck", name, "function");
  return found.map(({ value, ...member }) => ({ ...member, title: value.name }));
}

/** @param {any} value */
function isClass(value) {
  if (typeof value !== "function" || isMissing(value) || !value.prototype) return false;
  const text = Function.prototype.toString.call(value);
  const builds = /^[A-Z]/.test(value.name) && /\bthis\.\w+\s*=[^=]/.test(text);
  return builds || /^class\b/.test(text) || Object.keys(value.prototype).length > 0;
}

/**
 * @param {object} object
 * @returns {[string, any][]} without running a getter
 */
const propertiesOf = (object) =>
  Object.entries(Object.getOwnPropertyDescriptors(object))
    .filter(([name]) => !/^(constructor|prototype)$/.test(name))
    .filter(([name]) => /^#?[\p{L}_$][\p{L}\d_$]*$/u.test(name))
    .map(([name, { value }]) => [name, value]);

/**
 * @param {object} object
 * @returns {[string, any][]}
 */
function inheritedBy(object) {
  const parent = Object.getPrototypeOf(object);
  const isOurs = parent && parent !== Object.prototype && parent !== Array.prototype;
  return isOurs ? [...propertiesOf(parent), ...inheritedBy(parent)] : [];
}

/** @param {import("./tree.mjs").Node} tree */
const globalsSetBy = (tree) =>
  nodesIn(tree).flatMap(
    ({ left }) =>
      /^(?:window|globalThis|global|root|self)\.(\w+)$/.exec(pathOf(left) ?? "")?.[1] ?? [],
  );
