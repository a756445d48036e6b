import assert from "node:assert/strict";
import { test } from "node:test";
import * as board from "../../site/board/question.js";
import { exported, openExported } from "../../site/shell/work-file.js";
import * as tournament from "../../site/tournament/state.js";
import { Browser } from "./storage.mjs";

const CLASS = "Otter: rrpsrpsrps\nHeron: rpppsprrpr";
const OTHER = "Lynx: ssssssssss\nVole: pppppppppp";

const texts = (store) => store.saved.map(({ state }) => state.text);
const link = (text) => ({ link: `#/tool?text=${text}`, state: { text, rounds: "7" } });
const type = (store, letters) => {
  for (const letter of letters) store.set({ text: store.state.text + letter });
};

test("a tool comes back as it was left, settings included", async () => {
  const browser = new Browser();
  const first = await browser.tab();
  assert.ok(first.isExample);
  first.set({ rounds: "9" });
  assert.deepEqual((await browser.tab()).state, { text: "example", rounds: "9" });
  assert.deepEqual(first.saved, []);
  browser.time += 1e4;
  first.set({ text: CLASS });
  assert.deepEqual((await browser.tab()).state, { text: CLASS, rounds: "9" });
});

test("a link, its edits, an example and a file never cost own work", async () => {
  const browser = new Browser();
  const store = await browser.tab();
  store.set({ text: CLASS });
  store.arrive(link("theirs"));
  assert.equal(store.work.origin, "link");
  type(store, "!");
  store.replace({ text: "preset" });
  store.replace({ text: OTHER }, "own");
  assert.deepEqual(texts(await browser.tab()), [OTHER, "theirs!", CLASS]);
});

test("replacing or clearing a text starts new work, and editing it does not", async () => {
  const store = await new Browser().tab();
  store.set({ text: CLASS });
  store.set({ text: "all but rewritten" });
  assert.equal(store.saved.length, 1);
  store.write({ text: "all but rewritten!" }, true);
  store.write({ text: "" }, true);
  store.write({ text: OTHER }, true);
  assert.deepEqual(texts(store), [OTHER, "all but rewritten!", "all but rewritten"]);
});

test("a step of history or one's own link finds the text as typed", async () => {
  const browser = new Browser();
  const store = await browser.tab();
  store.set({ text: CLASS });
  const { id } = store.work;
  store.label(id, { link: link("tidied").link });
  store.replace({ text: "preset" });
  assert.equal((await browser.tab({ id, link: "#/tool" })).state.text, CLASS);
  assert.equal((await browser.tab(link("tidied"))).work.origin, "own");
  assert.equal((await browser.tab({ ...link("tidied!"), id: "gone" })).state.text, "tidied!");
  assert.ok((await browser.tab({ id: "gone", link: "#/tool" })).isExample);
  store.reopen(id);
  store.set({ rounds: "8" });
  store.arrive(link("tidied"));
  assert.equal(store.state.rounds, "7");
});

test("a bare address does not return to a page that is only passed through", async () => {
  const browser = new Browser();
  const tool = { inputs: ["text"], example: {}, isPassing: ({ text }) => text === "results" };
  const store = await browser.tab(undefined, tool);
  store.set({ text: CLASS });
  store.arrive(link("results"));
  assert.equal((await browser.tab(undefined, tool)).state.text, CLASS);
  store.arrive({ link: "#/tool" });
  assert.equal(store.state.text, CLASS);
});

test("each paste is one edit, and so is a run of keystrokes", async () => {
  const browser = new Browser();
  const store = await browser.tab();
  store.set({ text: CLASS });
  store.write({ text: OTHER }, true);
  type(store, "abc");
  browser.time += 5000;
  type(store, "de");
  store.set({ view: "other" }, "skip");
  const seen = [];
  while (store.canUndo) {
    store.undo();
    seen.push(store.state.text);
    if (seen.length === 2) assert.equal(store.state.view, "other");
  }
  assert.deepEqual(seen, [`${OTHER}abc`, OTHER, CLASS, "example"]);
  while (store.canRedo) store.redo();
  assert.equal(store.state.text, `${OTHER}abcde`);
});

test("two tabs on one work follow each other, and a stale one overwrites nothing", async () => {
  const browser = new Browser();
  const first = await browser.tab();
  first.set({ text: CLASS });
  const second = await browser.tab();
  type(second, "1");
  await first.load();
  assert.equal(first.state.text, `${CLASS}1`);
  type(second, "2");
  first.label(first.work.id, { link: "#/tool?stale" });
  assert.deepEqual(texts(await browser.tab()), [`${CLASS}12`]);
});

test("a file is kept as its bytes, deleted with its work, and brought back by Undo", async () => {
  const browser = new Browser();
  const first = await browser.tab();
  const bytes = Uint8Array.of(0xff, 0xfe, 0, 13, 10);
  first.replace({ text: undefined, file: await first.files.add(new Blob([bytes]), "a") }, "own");
  const read = async (store) => await (await store.files.read(store.state.file)).bytes();
  const second = await browser.tab();
  await second.remove(second.work.id);
  assert.deepEqual([second.saved, browser.files.size, second.isExample], [[], 0, true]);
  second.undo();
  assert.deepEqual(await read(await browser.tab()), bytes);
});

test("a file past the limit works until the tab closes, and is then asked for again", async () => {
  const browser = new Browser();
  const store = await browser.tab();
  const file = await store.files.add(new Blob([new Uint8Array(50_000_001)]), "big.log");
  store.replace({ file }, "own");
  assert.equal((await store.files.read(file)).size, 50_000_001);
  await assert.rejects((await browser.tab()).files.read(file), /big.log” is over 50 MB/);
});

test("a failure to save is told, and the next save makes up for it", async () => {
  const browser = new Browser();
  const store = await browser.tab();
  browser.error = new DOMException("no room", "QuotaExceededError");
  store.replace({ file: await store.files.add(new Blob(["abc"]), "a") }, "own");
  await store.settled();
  await store.load();
  assert.deepEqual([store.failure, store.saved.length], ["full", 1]);
  browser.error = undefined;
  store.set({ rounds: "8" });
  await store.settled();
  assert.deepEqual([store.failure, browser.files.size], [undefined, 1]);
});

test("an input is exported as it came only if that loses nothing", async () => {
  const store = await new Browser().tab();
  store.set({ text: CLASS });
  const plain = await exported("tool", store, store.work);
  assert.deepEqual([plain.name, await plain.content.text()], ["tool.txt", CLASS]);
  store.set({ rounds: "8" });
  assert.equal((await exported("tool", store, store.work)).name, "tool.parlour");
  store.undo();
  store.label(store.work.id, { name: "8b" });
  assert.equal((await exported("tool", store, store.work)).name, "8b.parlour");

  const bytes = Uint8Array.from({ length: 70_000 }, (_, at) => at * 7);
  store.set({ late: ["Lynx"], file: await store.files.add(new Blob([bytes]), "a.xlsx") });
  const { name, content } = await exported("tool", store, store.work);
  const other = await new Browser().tab();
  await openExported("tool", other, content);
  assert.deepEqual([name, other.work.name, other.state.late], ["8b.parlour", "8b", ["Lynx"]]);
  assert.deepEqual(await (await other.files.read(other.state.file)).bytes(), bytes);
  await assert.rejects(openExported("tool", other, content.slice(0, -9)), /cut off/);
  await assert.rejects(openExported("board", other, content), /on the tool page/);
});

test("the example's material never joins work from a file, and is taken out of stored work", async () => {
  const example = board.stateIn({}, { inputs: { cells: "EXAMPLE", turns: "1" }, seats: [] });
  const tool = { inputs: board.INPUTS, example, upgrade: board.upgrade };
  const browser = new Browser();
  const stored = { origin: "own", edited: 1, shown: 1, link: "#/board?cells=EXAMPLE" };
  browser.works.set("a", { ...stored, id: "a", state: { cells: "EXAMPLE", text: "mine" } });
  browser.works.set("b", { ...stored, id: "b", state: { cells: "painted" } });
  const store = await browser.tab(undefined, tool);
  const file = { format: 1, tool: "board", state: { text: "sent", moves: "3-14" }, files: {} };
  await openExported("board", store, new Blob([JSON.stringify(file)]));
  const links = store.saved.map(({ state }) => board.paramsOf(state));
  assert.deepEqual(
    links.map(({ text, cells }) => [text, cells]),
    [
      ["sent", undefined],
      ["mine", undefined],
      [undefined, "painted"],
    ],
  );
  assert.ok(store.saved.every(({ link }) => link === undefined));
  assert.equal(tournament.upgrade({ text: CLASS, params: { entries: "r" } }).params, undefined);
});

test("a contest of the first release keeps its answer about repeats, and its list", () => {
  const list = { entries: "r" };
  const old = { text: CLASS, latest: true, before: [{ text: CLASS, list }], after: [{ text: "" }] };
  const now = tournament.upgrade(old, "#/tournament?entries=p");
  assert.deepEqual([now.keep, now.saved], ["latest", { link: "#/tournament?entries=p" }]);
  assert.deepEqual([now.before[0].keep, now.before[0].saved], ["all", list]);
  assert.equal(now.after[0].keep, undefined);
  assert.equal(tournament.upgrade(now), now);
});
