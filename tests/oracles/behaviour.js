// behaviour.py for JavaScript: reads a request on standard input, and prints each probe's facts.

import crypto from "node:crypto";
import { readFileSync } from "node:fs";

const { programs, runs } = JSON.parse(readFileSync(0, "utf8"));
const used = new Set();
const spy =
  (name, real) =>
  (...values) => {
    used.add(name);
    return real(...values);
  };
const deal = (size) => Array.from({ length: size }, (_, card) => card);
const sorted = (cards) => [...(cards ?? [])].sort((a, b) => a - b);

function watch(shuffle, size) {
  used.clear();
  const deck = deal(size);
  const result = shuffle(deck);
  if ([...deck, ...(result ?? [])].includes(undefined)) throw new Error("a card is lost");
  const facts = [Array.isArray(result), result === deck, sorted(result), sorted(deck)];
  const changed = deck.some((card, at) => card !== at) ? ["changes its input"] : [];
  return size > 5 ? [facts, ...changed, ...used] : [facts];
}

const secure = {
  randomInt: spy("crypto", crypto.randomInt),
  randomBytes: spy("crypto", crypto.randomBytes),
  getRandomValues: spy("crypto", crypto.getRandomValues),
};
const names = {
  deal,
  watch,
  given: spy("the one given", Math.random),
  Math: Object.assign(Object.create(Math), { random: spy("Math.random", Math.random) }),
  crypto: secure,
  require: () => secure,
};

function behaviour(source, probes) {
  const code = `${source}\n;return [${probes.map((probe) => `() => ${probe}`)}];`;
  return new Function(...Object.keys(names), code)(...Object.values(names)).map((probe) => {
    try {
      const facts = deal(runs).flatMap(() => probe().map((fact) => JSON.stringify(fact)));
      return [...new Set(facts)].sort();
    } catch {
      return null;
    }
  });
}

console.log(JSON.stringify(programs.map(([source, probes]) => behaviour(source, probes))));
