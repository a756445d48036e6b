// Seeded sequences of what a user can do in three tabs, against a plain list of what must be saved.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Browser } from "./storage.mjs";

const EXAMPLE = { text: "example", rounds: "7" };

/** The list holds `{text, rounds, name}`. A tab shows one of those, or something that is not listed. */
class Model {
  list = [];
  shown = [0, 1, 2].map(() => ({ ...EXAMPLE }));

  begin(tab, text) {
    this.shown[tab] = { text, rounds: this.shown[tab].rounds };
    this.list.push(this.shown[tab]);
  }

  edit(tab, text) {
    if (this.list.includes(this.shown[tab])) this.shown[tab].text = text;
    else this.begin(tab, text);
  }

  remove(work) {
    this.list = this.list.filter((other) => other !== work);
    this.shown = this.shown.map((shown) => (shown === work ? { ...EXAMPLE } : shown));
  }
}

const summary = (works) =>
  works.map(({ text, rounds, name }) => `${text} ${rounds} ${name}`).sort();
const listed = (store) => summary(store.saved.map(({ state, name }) => ({ ...state, name })));

/** `word` is new at each step, and `work` is one from the list. */
const ACTIONS = {
  paste({ store, model, tab, word }) {
    // Much like the last text, as one position is like the next.
    const text = `${store.state.text}\n${word}`;
    store.write({ text }, true);
    model.begin(tab, text);
  },
  rewrite({ store, model, tab, word }) {
    store.write({ text: word }, false);
    model.edit(tab, word);
  },
  typeAndUndo({ store, model, tab, word }) {
    const isOwn = model.list.includes(model.shown[tab]);
    store.write({ text: word }, false);
    store.undo();
    if (!isOwn) model.list.push({ text: word, rounds: model.shown[tab].rounds });
  },
  clearAndPaste({ store, model, tab, word }) {
    store.write({ text: "" }, true);
    store.write({ text: word }, false);
    model.begin(tab, word);
  },
  file({ store, model, tab, word }) {
    store.replace({ text: word }, "own");
    model.begin(tab, word);
  },
  setting({ store, model, tab, word }) {
    store.set({ rounds: word });
    model.shown[tab].rounds = word;
  },
  link({ store, model, tab, word }) {
    store.arrive({ link: `#/tool?text=${word}`, state: { text: word, rounds: "7" } });
    model.shown[tab] = { text: word, rounds: "7" };
  },
  reopen({ store, model, tab, work, id }) {
    if (!work) return;
    store.reopen(id);
    model.shown[tab] = work;
  },
  rename({ store, work, id, word }) {
    if (!work) return;
    store.label(id, { name: word });
    work.name = word;
  },
  async remove({ store, model, work, id }) {
    if (!work) return;
    await store.remove(id);
    model.remove(work);
  },
  async reload({ browser, tabs, tab, store }) {
    const { id, state, origin } = store.work;
    tabs[tab] = await browser.tab({ id, link: "#/tool", ...(origin !== "own" && { state }) });
  },
};

async function play(seed) {
  let last = seed;
  const pick = (items) => {
    last = (Math.imul(last, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((last / 2 ** 32) * items.length)];
  };
  const [browser, model, story] = [new Browser(), new Model(), [`seed ${seed}`]];
  const tabs = [await browser.tab(), await browser.tab(), await browser.tab()];
  for (let step = 0; step < 40; step += 1) {
    const [tab, action, work] = [pick([0, 1, 2]), pick(Object.keys(ACTIONS)), pick(model.list)];
    const [store, word] = [tabs[tab], `word${step}`];
    story.push(`${action} in ${tab}`);
    browser.time += 1e4;
    await store.load();
    const id = store.saved.find(({ state }) => state.text === work?.text)?.id;
    await ACTIONS[action]({ browser, tabs, store, model, tab, word, work, id });
    // A tab that has heard nothing yet still gets answers from Python, and goes Back and Forward.
    const asleep = pick(tabs);
    asleep.label(asleep.work.id, { preview: word });
    if (asleep.work.origin === "own") asleep.arrive({ id: asleep.work.id, link: "#/tool" });

    await tabs[tab].load();
    const { text, rounds } = model.shown[tab];
    assert.deepEqual(listed(tabs[tab]), summary(model.list), story.join(", "));
    assert.deepEqual(
      [tabs[tab].state.text, tabs[tab].state.rounds],
      [text, rounds],
      story.join(", "),
    );
  }
  assert.deepEqual(listed(await browser.tab()), summary(model.list), story.join(", "));
}

test("the saved work is what a plain list says, whatever was done in whichever tab", async () => {
  for (let seed = 1; seed <= 150; seed += 1) await play(seed);
});
