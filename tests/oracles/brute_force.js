// brute_force.py for JavaScript: reads a request on standard input, and prints for each program
// the chance of each order and of a broken run, and whether a run seems endless.
// Operators are rewritten into calls, so that
// Math.random() can be an interval.

import { readFileSync } from "node:fs";
import { parse } from "acorn";

const { programs, picks, mostRuns, mostTurns, rarestRun } = JSON.parse(readFileSync(0, "utf8"));
const UNRESOLVED = Symbol("unresolved");
const ARITHMETIC = "+ - * / < <= > >= | >> >>>".split(" ");
const plain = Object.fromEntries(
  ARITHMETIC.map((sign) => [sign, new Function("a", "b", `return a ${sign} b`)]),
);

let run;

function unresolved() {
  run.unresolved = true;
  throw UNRESOLVED;
}

function choose(weights) {
  // A run that is too rare to count is still finished, to see whether it ends.
  if (run.unresolved) return Math.floor(Math.abs(Math.sin(++run.made)) * 1e6) % weights.length;
  if (run.made === run.path.length) {
    for (let other = 1; other < weights.length; other++) run.queue.push([...run.path, other]);
    run.path.push(0);
  }
  const choice = run.path[run.made++];
  run.chance *= weights[choice] / weights.reduce((sum, weight) => sum + weight);
  run.unresolved = run.chance < rarestRun;
  return choice;
}

function between(low, high) {
  if (!Number.isInteger(low) || !Number.isInteger(high) || high - low > 1000) unresolved();
  if (high < low) throw new RangeError("empty range");
  return low + choose(Array(high - low + 1).fill(1));
}

/** scale × u + shift, where u is uniform on an interval that narrows as the program looks. */
class Real {
  constructor(interval, scale, shift) {
    Object.assign(this, { interval, scale, shift });
  }

  scaled(times, plus) {
    if (!Number.isFinite(times) || !Number.isFinite(plus)) unresolved();
    return new Real(this.interval, this.scale * times, this.shift * times + plus);
  }

  /** Settles which two of the marks it lies between, and gives a value from there. */
  settle(marks) {
    const { interval, scale, shift } = this;
    if (!scale) return shift;
    if (run.ranked.includes(interval)) unresolved();
    const [low, high] = interval;
    const cuts = marks.map((mark) => (mark - shift) / scale).sort((a, b) => a - b);
    const ends = [low, ...cuts.filter((u) => low + 1e-12 < u && u < high - 1e-12), high];
    const piece = choose(ends.slice(1).map((end, k) => end - ends[k]));
    interval.splice(0, 2, ends[piece], ends[piece + 1]);
    return (scale * (interval[0] + interval[1])) / 2 + shift;
  }

  rank() {
    if (this.interval[0] !== 0 || this.interval[1] !== 1) unresolved();
    if (!run.ranked.includes(this.interval)) {
      run.ranked.splice(between(0, run.ranked.length), 0, this.interval);
    }
  }

  valueOf = unresolved;
  toString = unresolved;
}

/** The difference of two reals, of which only the sign is known. */
class Difference {
  constructor(a, b) {
    if (a.scale !== b.scale || a.shift !== b.shift) unresolved();
    a.rank();
    b.rank();
    this.sign = a.scale * (run.ranked.indexOf(a.interval) - run.ranked.indexOf(b.interval));
  }

  valueOf = unresolved;
  toString = unresolved;
}

function forRounding(x, offset = 0) {
  if (!(x instanceof Real)) return x;
  const reach = Math.ceil(Math.abs(x.scale) + Math.abs(x.shift)) + 1;
  if (reach > 1000) unresolved();
  return x.settle(Array.from({ length: 2 * reach }, (_, k) => k - reach + offset));
}

function binary(sign, a, b) {
  const [left, right] = [a instanceof Real, b instanceof Real];
  if (!left && !right) return plain[sign](a, b);
  if (["|", ">>", ">>>"].includes(sign)) return plain[sign](forRounding(a), forRounding(b));
  const compares = "<>".includes(sign[0]);
  if (left && right) {
    if (compares) return plain[sign](new Difference(a, b).sign, 0);
    return sign === "-" ? new Difference(a, b) : unresolved();
  }
  const [real, number] = left ? [a, b] : [b, a];
  if (typeof number !== "number") unresolved();
  if (sign === "*") return real.scaled(number, 0);
  if (sign === "+") return real.scaled(1, number);
  if (sign === "-") return left ? real.scaled(1, -number) : real.scaled(-1, number);
  if (sign === "/") return left ? real.scaled(1 / number, 0) : unresolved();
  const value = real.settle([number]);
  return left ? plain[sign](value, number) : plain[sign](number, value);
}

const engineSort = Array.prototype.sort;
Array.prototype.sort = function (compare) {
  const signed = (a, b) => {
    const result = compare(a, b);
    if (result instanceof Difference) return result.sign;
    return result instanceof Real ? result.settle([0]) : result;
  };
  return engineSort.call(this, typeof compare === "function" ? signed : compare);
};

const given = {
  $binary: binary,
  $whole: forRounding,
  $turn: () => ++run.turns <= mostTurns || unresolved(),
  rand: between,
  swap(x, y) {
    if (!(x in run.deck && y in run.deck)) unresolved(); // the puzzle does not say what this does
    [run.deck[x], run.deck[y]] = [run.deck[y], run.deck[x]];
  },
  require: () => ({
    randomInt: (a, b) => (b === undefined ? between(0, a - 1) : between(a, b - 1)),
  }),
  Math: Object.assign(Object.create(Math), {
    random: () => new Real([0, 1], 1, 0),
    floor: (x) => Math.floor(forRounding(x)),
    ceil: (x) => Math.ceil(forRounding(x)),
    trunc: (x) => Math.trunc(forRounding(x)),
    round: (x) => Math.round(forRounding(x, 0.5)),
  }),
};

function rewritten(source, node) {
  const inner = (child) => rewritten(source, child);
  if (node.type === "BinaryExpression" && ARITHMETIC.includes(node.operator)) {
    return `$binary("${node.operator}", (${inner(node.left)}), (${inner(node.right)}))`;
  }
  if (node.type === "AssignmentExpression" && node.operator === "-=") {
    return `${inner(node.left)} = $binary("-", ${inner(node.left)}, (${inner(node.right)}))`;
  }
  if (node.type === "UnaryExpression" && node.operator === "~") {
    return `~$whole(${inner(node.argument)})`;
  }
  const children = Object.values(node)
    .flat()
    .filter((child) => child?.type)
    .sort((a, b) => a.start - b.start);
  const loops = /^(For|While|DoWhile)/.test(node.type);
  let [text, at] = ["", node.start];
  for (const child of children) {
    if (child.start < at) continue; // `{ card }` has its name twice
    const counted = loops && child === node.body;
    text += source.slice(at, child.start) + (counted ? `{$turn(); ${inner(child)}}` : inner(child));
    at = child.end;
  }
  return text + source.slice(at, node.end);
}

function compiled(source) {
  try {
    const code = rewritten(source, parse(source, { ecmaVersion: "latest" }));
    return new Function(...Object.keys(given), `${code}\n;return ${picks ? "pick" : "shuffle"};`);
  } catch {
    return null;
  }
}

function truth(source, cards) {
  const load = compiled(source);
  if (!load) return [{}, 1, false];
  const globals = new Set(Object.keys(globalThis));
  const [chances, queue] = [{}, [[]]];
  let [broken, endless] = [0, false];
  // One endless run is enough: the rest could take hours, and stay unresolved.
  for (let runs = 0; queue.length && runs < mostRuns && !endless; runs++) {
    const deck = Array.from({ length: cards }, (_, card) => card);
    run = { path: queue.pop(), queue, deck, made: 0, chance: 1, turns: 0, ranked: [] };
    try {
      const result = load(...Object.values(given))(deck);
      if (picks) {
        const key = JSON.stringify(
          [result]
            .flat()
            .map((item) => String(item ?? "nothing"))
            .sort(),
        );
        if (!run.unresolved) chances[key] = (chances[key] ?? 0) + run.chance;
        continue;
      }
      // The puzzle's answers return a list of swap()'s nothings, which is not an order.
      const isBlank = result?.length > 0 && Array.from(result).every((c) => c === undefined);
      const isNothing = isBlank && !/return \w+;/.test(source);
      const order = isNothing ? deck : (result ?? deck);
      if (!Array.isArray(order) || run.unresolved) continue;
      const whole =
        order.length === cards && [...Array(cards).keys()].every((c) => order.includes(c));
      if (!whole) throw new Error("a card is lost");
      const key = JSON.stringify(order);
      chances[key] = (chances[key] ?? 0) + run.chance;
    } catch (error) {
      if (!run.unresolved && !/call stack/.test(error?.message)) broken += run.chance;
      endless ||= run.turns > mostTurns;
    }
  }
  for (const name of Object.keys(globalThis)) if (!globals.has(name)) delete globalThis[name];
  return [chances, broken, endless];
}

console.log(JSON.stringify(programs.map(([source, cards]) => truth(source, cards))));
