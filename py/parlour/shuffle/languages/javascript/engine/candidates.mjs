// Finds the functions of a loaded module, and picks those that may be the shuffle.

import { isMissing } from "./missing.mjs";
import { assignedPaths, DEFAULT } from "./module.mjs";
import { parse } from "./syntax.mjs";
import { isFunction, namesShuffle, nodesIn, pathOf } from "./tree.mjs";
import { functionsByName, Usage } from "./usage.mjs";

/**
 * @typedef {object} Candidate
 * @property {string} name
 * @property {string} owner the path of its object or class; empty for a plain function
 * @property {"function" | "method" | "constructor"} kind a method is called on an instance
 * @property {Function} value
 * @property {Usage} usage
 */

/**
 * Every function that a call can reach, each under its shortest name.
 * @param {import("./module.mjs").Module} module
 * @param {import("./syntax.mjs").Host} host
 * @returns {Candidate[]}
 */
export function functionsOf(module, host) {
  const { tree } = module.syntax;
  const functions = functionsByName(tree);
  /** @type {Candidate[]} */
  const found = [];
  const seen = new Set();
  /** @type {(value: any, owner: string, name: string, kind: Candidate["kind"]) => void} */
  const add = (value, owner, name, kind) => {
    if (typeof value !== "function" || isMissing(value) || seen.has(value)) return;
    seen.add(value);
    const node = syntaxOf(value, host);
    if (node) found.push({ name, owner, kind, value, usage: new Usage(node, functions) });
  };

  const paths = [...module.names, "exports", "module.exports", ...globalsSetBy(tree)];
  const values = new Map(paths.map((path) => [path, module.peek(path)]));
  for (const [path, value] of values)
    add(value, "", path, isClass(value) ? "constructor" : "function");
  const objects = [...values].filter(([, value]) => Object(value) === value && !isMissing(value));
  for (const [path, value] of [...objects]) {
    if (Object.getPrototypeOf(value) !== Object.prototype) continue;
    for (const [name, inner] of membersOf(value)) {
      if (!isMissing(inner) && inner?.constructor === Object)
        objects.push([`${path}.${name}`, inner]);
    }
  }
  // An object that the code has made comes before its class: it has the arguments that it needs.
  for (const [path, value] of objects) {
    if (Array.isArray(value) || value === globalThis) continue;
    const members = [...membersOf(value), ...(typeof value === "object" ? inheritedBy(value) : [])];
    for (const [name, member] of members) {
      add(member, path, name, isClass(member) ? "constructor" : "function");
    }
  }
  for (const { value, owner, name, kind, usage } of [...found]) {
    const path = owner ? `${owner}.${name}` : name;
    const closures = usage.own.filter(
      (node) =>
        isFunction(node.right ?? node.value) && (node.key || pathOf(node.left?.object) === "this"),
    );
    const methods = inheritedBy(Object.create(value.prototype ?? null));
    for (const [name, member] of methods) add(member, path, name, "method");
    for (const node of kind === "constructor" ? closures : []) {
      const name = (node.key ?? node.left.property).name;
      if (found.some((c) => c.name === name && module.peek(c.owner) instanceof value)) continue;
      found.push({
        name,
        owner: path,
        kind: "method",
        value,
        usage: new Usage(node.right ?? node.value, functions),
      });
    }
  }
  const prototypeOfArray = nodesIn(tree).some((node) => pathOf(node) === "Array.prototype");
  for (const [name, member] of prototypeOfArray ? membersOf(Array.prototype) : []) {
    add(member, "deck", name, "function");
  }
  const original = found.filter(({ name, owner }) => owner || !module.syntax.lifted.includes(name));
  return original.some(({ name }) => namesShuffle(name)) ? original : found;
}

/**
 * The likeliest shuffles: one, if the code is clear.
 * @param {Candidate[]} functions
 */
export function shufflesAmong(functions) {
  const callable = functions.filter(
    ({ kind, name }) => kind !== "constructor" && !/^(rand|swap)$/.test(name),
  );
  const isNamed = (/** @type {Candidate} */ { name, value }) =>
    namesShuffle(isDefault(name) ? value.name : name);
  const shuffles = (/** @type {Candidate} */ { usage }) => usage.draws && usage.rearranges;
  const groups = [
    callable.filter((c) => isExact(c) && !c.owner && c.value.length <= 1),
    outermost(callable.filter((c) => isNamed(c) && c.usage.draws)),
    callable.filter(isExact),
    callable.filter((c) => isDefault(c.name) && shuffles(c)),
    outermost(callable.filter(shuffles)),
    functions.filter((c) => c.kind === "constructor" && shuffles(c)),
    callable.filter(isNamed),
    callable.filter((c) => isDefault(c.name)),
    outermost(callable.filter((c) => c.usage.draws)),
    callable,
  ];
  const group = groups.find((list) => list.length > 0) ?? [];
  const exact = group.filter(isExact);
  // `reshuffle` and `shuffleAndDeal` do more than shuffle.
  const inner = callable.filter((c) => isExact(c) && group.every((g) => wraps(g, c)));
  const doMore = group.every(({ name }) => /^re|And[A-Z]|discard|into|back/i.test(name));
  if (inner.length === 1 && (doMore || group.length > 1)) return inner;
  return exact.length === 1 && exact[0].owner && group.every((c) => c.owner === exact[0].owner)
    ? exact
    : group;
}

/** @param {Candidate} candidate */
const isExact = ({ name }) => name === "shuffle";

/** @param {string} name */
const isDefault = (name) => name === DEFAULT || name === "module.exports";

/** @type {(outer: Candidate, inner: Candidate) => boolean} */
const wraps = (outer, inner) =>
  outer !== inner &&
  outer.usage.mentions.has(inner.name.replace("#", "")) &&
  (outer.name === inner.name
    ? Boolean(outer.owner) && !inner.owner
    : !inner.usage.mentions.has(outer.name));

/**
 * A wrapper may choose the generator, so it is the wrapper that has to be judged.
 * @param {Candidate[]} group
 */
function outermost(group) {
  const outer = group.filter((inner) => !group.some((other) => wraps(other, inner)));
  return outer.length > 0 ? outer : group;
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
const membersOf = (object) =>
  Object.entries(Object.getOwnPropertyDescriptors(object))
    .filter(([name]) => name !== "constructor" && /^#?[\p{L}_$][\p{L}\d_$]*$/u.test(name))
    .map(([name, { value }]) => [name, value]);

/**
 * @param {object} object
 * @returns {[string, any][]}
 */
function inheritedBy(object) {
  const parent = Object.getPrototypeOf(object);
  const isOurs = parent && parent !== Object.prototype && parent !== Array.prototype;
  return isOurs ? [...membersOf(parent), ...inheritedBy(parent)] : [];
}

/** @param {import("./tree.mjs").Node} tree */
function globalsSetBy(tree) {
  const assigned = [
    ...assignedPaths(tree),
    ...nodesIn(tree).map((node) => pathOf(node.left) ?? ""),
  ];
  return assigned.flatMap(
    (path) => /^(?:window|globalThis|global|root|self)\.(\w+)$/.exec(path)?.[1] ?? [],
  );
}

/**
 * A function's own syntax. For a class, that of its constructor, with its fields.
 * @param {Function} value
 * @param {import("./syntax.mjs").Host} host
 */
function syntaxOf(value, host) {
  const text = Function.prototype.toString.call(value);
  for (const code of [`(${text}\n)`, `({${text}\n})`]) {
    try {
      const { expression } = parse(code, {
        parse: (c, o) => host.parse(c, { ...o, allowSuperOutsideMethod: true }),
      }).body[0];
      if (expression.type !== "ClassExpression")
        return expression.properties?.[0].value ?? expression;
      /** @type {import("./tree.mjs").Node[]} */
      const members = expression.body.body;
      const made = members.find(({ kind }) => kind === "constructor")?.value;
      const fields = members.filter(({ type }) => type === "PropertyDefinition");
      return { type: "FunctionExpression", params: made?.params ?? [], body: made?.body, fields };
    } catch {
      // A method's text is no expression, and a built-in has no text.
    }
  }
  return undefined;
}
