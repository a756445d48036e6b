import { filesIn } from "../../site/shell/files.js";
import { Store } from "../../site/shell/store.js";

const TOOL = { inputs: ["text", "file", "late"], example: { text: "example", rounds: "7" } };

/** Storage that outlives a tab, and a clock that moves only when told to. */
export class Browser {
  works = new Map();
  files = new Map();
  error;
  time = 1e6;

  database = {
    works: async () => structuredClone([...this.works.values()]),
    file: async (id) => this.files.get(id),
    put: async (work, files) => {
      if (this.error) throw this.error;
      for (const [id, bytes] of files) this.files.set(id, bytes);
      this.works.set(work.origin === "own" ? work.id : "last", structuredClone(work));
    },
    amend: async (work) => {
      const { edited, name } = this.works.get(work.id) ?? {};
      if (edited === work.edited) this.works.set(work.id, structuredClone({ ...work, name }));
    },
    remove: async (id) => {
      this.works.delete(id);
      const used = filesIn([...this.works.values()]).map(({ file }) => file);
      this.files = new Map([...this.files].filter(([file]) => used.includes(file)));
    },
  };

  async tab(address = { link: "#/tool" }, tool = TOOL) {
    this.time += 1e4;
    const store = new Store(tool, this.database, () => this.time);
    await store.load();
    store.arrive(address);
    return store;
  }
}
