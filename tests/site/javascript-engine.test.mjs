import assert from "node:assert/strict";
import { test } from "node:test";
import { seededDraws } from "../../py/parlour/shuffle/languages/javascript/engine/random.mjs";
import { capture } from "../../site/runtime/sandbox/javascript-console.js";
import { browserEngine } from "../../site/runtime/sandbox/javascript-host.js";
import "../../site/runtime/sandbox/javascript-typescript.js";

const engine = browserEngine();

/** The reading with its first orders, or the problem. */
async function run(source, settings = {}, count = 3) {
  for (const name of ["shuffle", "cards", "state"]) delete globalThis[name];
  await engine.load({ source, cards: 52, seed: 1, ...settings });
  const { result: reading, problems } = await engine.answer("reading");
  if (problems) return problems[0];
  const orders = [];
  while (orders.length < count) {
    const { result, problems } = await engine.answer("orders", { count: count - orders.length });
    if (problems || result.misdeal) return { ...reading, orders, ...(problems?.[0] ?? result) };
    const cards = reading.cards > 256 ? new Uint16Array(result.buffer) : result;
    for (let at = 0; at < cards.length; at += reading.cards) {
      orders.push([...cards.slice(at, at + reading.cards)]);
    }
  }
  return { ...reading, orders };
}

const mix = (list, random = "Math.random()", size = `${list}.length`) => `
  for (let i = ${size} - 1; i > 0; i--) {
    const j = Math.floor(${random} * (i + 1));
    [${list}[i], ${list}[j]] = [${list}[j], ${list}[i]];
  }`;
const NAMES = `Array.from({ length: 52 }, (_, at) => "c" + at)`;
const OBJECTS = `Array.from({ length: 52 }, (_, at) => ({ suit: at % 4, rank: at >> 2 }))`;

// Each is the same Fisher-Yates, so each must deal the same orders, trial after trial.
const SHAPES = [
  ["mischen(deck)", `function mischen(a) {${mix("a")}}`],
  ["f(deck)", `function f(a) {${mix("a")}}\nfunction deal(a) { f(a); return a.pop(); }`],
  ["shuffle()", `function shuffle() {${mix("deck")} return true; }`],
  ["shuffle(deck)", `shuffle = (a) => {${mix("a")} return Uint8Array.from(a); }`],
  ["defaultExport(deck)", `const one = () => 1\nexport default function (a) {${mix("a")}}`],
  ["mix(deck)", `const mix = (a) => {${mix("a")}}; export { mix as default };`],
  ["module.exports(deck)", `module.exports = function (a) {${mix("a")}};`],
  ["exports.shuffle(deck)", `exports.shuffle = (a) => {${mix("a")}};`],
  ["Utils.shuffle(deck)", `const Utils = { clamp() {}, shuffle(a) {${mix("a")}} };`],
  ["Utils.shuffle(deck)", `class Utils { static shuffle(a) {${mix("a")}} }`],
  ["shuffle(deck)", `(function (root) { root.shuffle = (a) => {${mix("a")}}; })(window);`],
  ["deck.mix()", `Array.prototype.mix = function () {${mix("this")}};`],
  ["shuffle(rng, deck)", `function shuffle(next, a) {${mix("a", "next()")}}`],
  ["shuffle(deck, { next: rng })", `function shuffle(a, g) {${mix("a", "g.next()")}}`],
  ["shuffle(deck)", `function shuffle(a, g) { g = g || Math.random;${mix("a", "g()")}}`],
  ["shuffle(deck, deck.length)", `function shuffle(a, n) {${mix("a", undefined, "n")}}`],
  [
    "shuffle(deck.length)",
    `function shuffle(n) { const a = [...Array(n).keys()];${mix("a")} return a; }`,
  ],
  ["shuffler(rng)(deck)", `const shuffler = (random) => (a) => {${mix("a", "random()")}};`],
  [
    "shuffleDeck(deck)",
    `function shuffle(a, g) {${mix("a", "g()")}}\nconst shuffleDeck = (a) => shuffle(a, Math.random);`,
  ],
  ["shuffle(deck)[0]", `function shuffle([...a]) {${mix("a")} return [a, 7]; }`],
  [
    "(await shuffle(deck)).cards",
    `async function shuffle(d) { const a = [...d];${mix("a")} return { cards: a, used: [] }; }`,
  ],
  ["shuffle(deck)", `function shuffle(a) {${mix("a")} return Promise.resolve(a); }`],
  ["shuffle(deck)", `function shuffle(d) { const a = d.slice();${mix("a")} return a.values(); }`],
  ["p = { deck }; shuffle(p); p.deck", `function shuffle(game) {${mix("game.deck")}}`],
  [
    "p = { deck }; shuffle(p).deck",
    `function shuffle(s) { const a = [...s.deck];${mix("a")} return { ...s, deck: a }; }`,
  ],
  ["shuffle(); pile", `const pile = ${NAMES};\nfunction shuffle() {${mix("pile")}}`],
  [
    "shuffle(); pile",
    `let pile = ${NAMES};\nfunction shuffle() { const a = [...pile];${mix("a")} pile = a; }`,
  ],
  [
    "shuffle()",
    `const PACK = ${OBJECTS};\nfunction shuffle() { const a = [...PACK];${mix("a")} return a; }`,
  ],
  ["shuffle(); deck", `let deck = [];\nfunction shuffle() {${mix("deck")}}`],
  ["cards = deck; shuffle(); cards", `function shuffle() {${mix("cards")}}`],
  [
    "build(); shuffle(); pile",
    `const pile = [];\nfunction build() { pile.push(...${NAMES}); }\nfunction shuffle() {${mix("pile")}}`,
  ],
  [
    "game.shuffle(); game.stock",
    `const game = { stock: ${OBJECTS}, shuffle() {${mix("this.stock")}} };`,
  ],
  [
    "deck.shuffle(); deck.cards",
    `class D { cards = ${NAMES}; shuffle() {${mix("this.cards")}} }\nconst deck = new D();`,
  ],
  [
    "new D().a",
    `class D { a = ${NAMES}; constructor() { this.shuffle(); } shuffle() {${mix("this.a")}} }`,
  ],
  ["fresh()", `function fresh() { const a = ${NAMES};${mix("a")} return a; }`],
  ["new D().cards", `class D { constructor() { this.cards = ${NAMES};${mix("this.cards")}} }`],
  [
    "p = new D(); p.shuffle(); p.#cards",
    `class D { #cards = ${OBJECTS}; shuffle() {${mix("this.#cards")} return this; } }`,
  ],
  [
    "p = new D(deck); p.shuffle(); p.a",
    `class D { constructor(cards) { this.a = cards; } shuffle() {${mix("this.a")}} }`,
  ],
  [
    "p = new D(); p.shuffle(); p.a",
    `function D() { this.a = ${NAMES}; }\nD.prototype.shuffle = function () {${mix("this.a")}};`,
  ],
  [
    "p = new D(); p.shuffle(); p.a",
    `function D() { this.a = ${NAMES}; this.shuffle = function () {${mix("this.a")}}; }`,
  ],
  [
    "p = new D(); p.shuffle(); p.a",
    `class D { a = ${NAMES}; shuffle = () => {${mix("this.a")}}; }`,
  ],
  [
    "p = new D(); p.init(); p.shuffle(); p.a",
    `class D { a = []; init() { this.a = ${NAMES}; } shuffle() {${mix("this.a")}} }`,
  ],
  [
    "p = new D(); p.a = deck; p.shuffle(); p.a",
    `D.prototype.shuffle = function () {${mix("this.a")}};`,
  ],
  [
    "p = Object.create(D.prototype); p.a = deck; p.shuffle(); p.a",
    `class D { constructor() { this.a = [new Card()]; } shuffle() {${mix("this.a")}} }`,
  ],
  [
    "p = new Pasted(); p.cards = deck; p.shuffle(); p.cards",
    `  shuffle()\n  {${mix("this.cards")}}`,
  ],
  [
    "p = new Pasted(); p.cards = deck; p.shuffle(); p.cards",
    `private shuffle(): void {${mix("this.cards")}}`,
  ],
  ["pasted.shuffle(deck)", `shuffle: function (a) {${mix("a")}},`],
  [
    "shuffle(deck)",
    `import _ from "lodash";\nconst app = require("express")();\napp.listen(1);\ndocument.body.onclick = _;\nexport function shuffle(a) {${mix("a")}}`,
  ],
  [
    "shuffle(deck)",
    `import type { C } from "./c";\nenum Suit { A, B }\nexport const shuffle = <T,>(a: T[], g?: () => number): T[] => {${mix("a", "(g ?? Math.random)()")} return a; };`,
  ],
  [
    "shuffle(deck)",
    `function shuffle(d) { const a = new Array<number>(...d);${mix("a")} return a; }`,
  ],
  [
    "shuffle(deck)",
    `const deck = ${OBJECTS};\nfunction shuffle(d) { const a = d.map((c) => ({ ...c }));${mix("a")} return a.map((c, at) => ({ ...c, at })); }`,
  ],
  ["Game.util.shuffle(deck)", `const Game = { util: { shuffle(a) {${mix("a")}} } };`],
  ["shuffle(deck)", `const socket = io();\nfunction shuffle(a) {${mix("a")} alert("Done"); }`],
  [
    "shuffle(deck)",
    `function shuffle(d) { const a = d.map((c) => ({ ...c }));${mix("a")} return a; }`,
  ],
  [
    "shuffle(deck).flat()",
    `function shuffle(a) {${mix("a")} return [a.slice(0, 9), a.slice(9)]; }`,
  ],
  [
    "p = new D(); p.shuffle(); p.a",
    `@Part({ text: "(" })\nclass D {\n@Given() a: string[] = ${NAMES}; shuffle() {${mix("this.a")}} }`,
  ],
  [
    "shuffle(); deck",
    `const deck = ${NAMES};\nfunction shuffle() {${mix("deck", undefined, "52")}}\ndeck.pop();`,
  ],
  [
    "build(); shuffle(); done",
    `const deck = [], done = [];\nfunction build() { deck.push(...${NAMES}); }
    function shuffle() {${mix("deck")} done.push(...deck.splice(0)); }`,
  ],
  // Inside another function.
  ["shuffle(deck)", `module.exports = () => ({ shuffle(a) {${mix("a")}} });`],
  [
    "shuffle(); deck",
    `(() => { let deck = []; const r = () => Math.random(); function shuffle() {${mix("deck", "r()")}} })();`,
  ],
  [
    "reshuffle(); hand",
    `const PACK = ${NAMES};\nfunction App() { const [hand, setHand] = useState([]);
    const reshuffle = () => { const a = [...PACK];${mix("a")} setHand(a); }; }`,
  ],
];

test("every shape of code gets its call, and its cards are put back for each trial", async () => {
  const { orders } = await run(`function shuffle(a) {${mix("a")}}`);
  const wrong = [];
  for (const [call, source] of SHAPES) {
    for (const given of [null, call]) {
      const found = await run(source, { call: given });
      if (found.call !== call || String(found.orders) !== String(orders)) {
        wrong.push([call, given ? "given" : "proposed", found.call, found.text ?? found.misdeal]);
      }
    }
  }
  delete Array.prototype.mix;
  assert.deepEqual(wrong, []);
});

test("the code's own cards are named, and give way to a chosen size where they can", async () => {
  const source = `const pile = [...${NAMES}, "joker", "joker"];\nfunction shuffle() {${mix("pile")}}`;
  const own = await run(source);
  assert.equal(own.sentence, "Ran `shuffle(); pile` on its own 54 cards.");
  assert.deepEqual(own.names.slice(51), ["c51", "joker", "joker"]);
  assert.equal(new Set(own.orders[2]).size, 54);
  assert.equal((await run(source, { cards: 5 })).orders[2].length, 5);
  const fixed = await run(`function fresh() { const a = ${NAMES};${mix("a")} return a; }`, {
    cards: 5,
  });
  assert.deepEqual([fixed.cards, fixed.notes.length], [52, 1]);
});

test("the size is that of the deck that the code builds, or else of the one it is written for", async () => {
  const sized = (size) => `function shuffle(a) {${mix("a", undefined, size)}}`;
  const builder = "const makeDeck = () => Array.from({ length: 2 * 54 }, (_, at) => at >> 1);";
  for (const [source, cards] of [
    [builder + sized("a.length"), 108],
    [sized(40), 40],
    [sized(54), 54],
  ]) {
    const found = await run(source);
    assert.deepEqual([found.cards, found.orders.length], [cards, 3], source);
  }
  const overrun = await run(`function shuffle(a) {${mix("a").replace("(i + 1)", "53")}}`, {}, 50);
  assert.ok(overrun.cards === 52 && overrun.misdeal.includes("undefined"));
});

test("code with 52 written in shows why a small deck fails, and uses its own size", async () => {
  const swapping = `function shuffle(a) {${mix("a", undefined, 52)}}`;
  const checking = `function shuffle(a) {\nif (a.length < 52) throw Error("short");${mix("a")}}`;
  for (const [source, why] of [
    [swapping, "it runs off the end"],
    [checking, "line 2: Error: short"],
  ]) {
    const { cards, notes } = await run(source, { cards: 4 });
    const note = `On 4 cards the code fails (${why}), so its own 52 were used.`;
    assert.deepEqual([cards, notes], [52, [note]]);
  }
  assert.equal((await run(swapping, { cards: 104 })).cards, 104);
});

test("cards that are sorted by a field of their own are dealt as objects", async () => {
  const marked = "a.forEach((c) => (c.key = Math.random())); a.sort((x, y) => x.key - y.key);";
  const { orders } = await run(`function shuffle(a) { ${marked} }`);
  assert.equal(new Set(orders.map(String)).size, 3);
});

test("a script with no function is run again for each trial", async () => {
  const { call, orders } = await run(`const pile = ${NAMES};${mix("pile")}`);
  assert.deepEqual([call, new Set(orders.map(String)).size], ["rerun().pile", 3]);
});

test("an inner shuffle is not run without the generator that its function would give it", async () => {
  const source = `function start(rand) { const next = rand; function shuffle(a) {${mix("a", "next()")}} }`;
  assert.equal((await run(source)).orders, undefined);
});

test("a named deck is dealt, and only equal cards share a name", async () => {
  const named = await run("const f = (d) => d.reverse()", { deck: ["a", "a", "b"] });
  assert.deepEqual(
    [named.names, named.orders[0]],
    [
      ["a", "a", "b"],
      [2, 0, 1],
    ],
  );
  const own = await run("const pile = [1, '1', 2]; const f = () => pile.reverse();");
  assert.deepEqual(own.names, ["1", "1 (2)", "2"]);
});

test("what is not clear is asked, with the calls that could be meant", async () => {
  const two = await run(`function shuffleA(a) {${mix("a")}}\nfunction shuffleB(a) {${mix("a")}}`);
  assert.deepEqual([two.about, two.candidates], ["call", ["shuffleA(deck)", "shuffleB(deck)"]]);
  for (const [source, words] of [
    ["function shuffle(a, pick) { a.reverse(); a[0] = a[pick(3)]; }", /given for pick/],
    [`function shuffle(a, times) { while (times--) {${mix("a")}} }`, /given for times/],
    ["function shuffle(a) {}", /drew nothing/],
    [`function shuffle(d) { const a = [...d];${mix("a")}}`, /some other list/],
    [`function deal() { const a = ${NAMES};${mix("a")} return a.slice(0, 5); }`, /same cards/],
  ]) {
    const { about, text } = await run(source);
    assert.equal(about, "call", source);
    assert.match(text, words);
  }
});

test("errors point at the line", async () => {
  for (const [source, words] of [
    ["function shuffle(d) {\n  let = = 1;\n}", /^line 2: SyntaxError: Unexpected token$/],
    ["shuffle(d) {\n\n  let = = 1;\n}", /^line 3: SyntaxError/],
    ["function shuffle(d: T) {\n\n  let = = 1;\n}", /^line 3: SyntaxError/],
    ["export default\nfunction (d) {\n  nope();\n}", /^line 3: ReferenceError: nope/],
    ["interface A {\n  a: 1\n}\nfunction f(d: A) {\n  nope();\n}", /^line 5: ReferenceError/],
    ["function shuffle(d) {\n\n  swap(0, 52);\n}", /^line 3: .*from 0 to 51/],
    ["function shuffle(d) {\n  rand(2, 1);\n}", /^line 2: .*smaller first/],
    ["import _ from 'lodash';\nconst f = (d) =>\n _.shuffle(d);", /^line 3: "lodash" could not be/],
    ["const shuffle = (d) => shuffle(d) + 1", /^line 1: the calls go too deep/],
    ["function App() {\n  function shuffle(d) {\n    nope();\n  }\n}", /^line 3: .*nope/],
    ["const a = 1;", /must define a function/],
  ]) {
    assert.match((await run(source)).text, words);
  }
  assert.match((await run("f = 1", { call: "nope(deck)" })).text, /^ReferenceError: nope/);
});

test("good orders come before a misdeal", async () => {
  const source = "let n = 0; f = (d) => { d.reverse(); if (++n > 2) { d[0] = '1'; delete d[1]; } }";
  const { orders, misdeal } = await run(source, { cards: 3 });
  assert.deepEqual([orders.length, misdeal], [2, ['"1"', "undefined", 0]]);
});

test("a large deck takes two bytes a card", async () => {
  assert.equal((await run("const f = (d) => d.reverse()", { cards: 300 })).orders[0][0], 299);
});

test("the seed reaches every generator", async () => {
  for (const key of [
    "rand(0, 1e6)",
    "window.crypto.getRandomValues(new Uint32Array(1))[0]",
    "require('node:crypto').randomInt(1e6)",
    "require('crypto').randomBytes(4).readUInt32BE(0)",
    "parseInt(require('crypto').randomBytes(4).toString('hex'), 16)",
    "crypto.randomUUID()",
  ]) {
    const source = `f = (d) => d.map((c) => [${key}, c]).sort().map(([, c]) => c)`;
    const { orders } = await run(source);
    assert.deepEqual((await run(source)).orders, orders, key);
    assert.notDeepEqual((await run(source, { seed: 1 + 2 ** 32 })).orders, orders, key);
  }
});

test("rand is even over ranges where a plain remainder is not", () => {
  const { rand, random } = Object.assign(engine.generators, { draws: seededDraws(1) });
  const draws = [
    () => rand(-1, 1) === -1,
    () => rand(0, 3 * 2 ** 30 - 1) < 2 ** 30,
    () => rand(0, 3 * 2 ** 50 - 1) < 2 ** 50,
    () => rand(0n, 3n * 2n ** 224n - 1n) < 2n ** 224n,
    () => random() < 1 / 3,
  ];
  for (const isLow of draws) {
    const share = Array.from({ length: 20_000 }, isLow).filter(Boolean).length / 20_000;
    assert.ok(Math.abs(share - 1 / 3) < 0.014, `${isLow}: ${share}`);
  }
});

test("objects print readably, and a flood is stopped", () => {
  const output = {};
  const printed = capture(output);
  output.log("top", [{ suit: "S", rank: 1 }], new Set([1]));
  assert.equal(printed(), 'top [{ suit: "S", rank: 1 }] Set [1]\n');
  assert.throws(() => output.log("x".repeat(1e6)), /printed more than/);
});
