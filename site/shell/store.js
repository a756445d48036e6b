// The one place where a tool's inputs and settings live. It saves them as they change, keeps the
// user's own work from being overwritten, and takes edits back. It knows nothing of the page.

import { difference } from "../ui/difference.js";
import { Files, newId } from "./files.js";

/** @typedef {Record<string, any>} State plain JSON; a file is a `FileRef` */
/**
 * @typedef {object} Work
 * @property {string} id
 * @property {"own" | "link" | "example"} origin only own work is listed; of the rest, the last is kept
 * @property {State} state
 * @property {number} [made] when it was begun; the first release did not note it
 * @property {number} edited when the state last changed
 * @property {number} shown when it was last on show
 * @property {string} [name] given by the user
 * @property {string} [preview] what the page made of it, such as the first names in a file
 * @property {string} [picture] the same as a small image, in a data: address
 * @property {string} [link] its address, once that is known for this state
 */
/**
 * @typedef {object} Database
 * @property {() => Promise<Work[]>} works
 * @property {(id: string) => Promise<ArrayBuffer | undefined>} file
 * @property {(work: Work, files: Map<string, ArrayBuffer>) => Promise<void>} put
 * @property {(work: Work) => Promise<void>} amend stores all but its name, unless another tab has
 *   edited or deleted it
 * @property {(id: string) => Promise<void>} remove
 */
/** @typedef {{work: Work, keys?: string[]}} Step what to go back to: some keys of a work, or all of it */
/**
 * How Undo treats an edit. By default a run of keystrokes is one step, and so is anything else.
 * @typedef {"step" | "merge" | "skip"} Undo
 */
/** @typedef {"edit" | "move" | "list"} Change a "move" is to another place, which Back leaves */

const MOST_STEPS = 200;
const PAUSE_MS = 1200;

/** @template {State} [S=State] */
export class Store {
  /** @type {Work} */
  work;
  /** @type {"blocked" | "full" | undefined} why the last save failed */
  failure;
  files;
  /** The keys of the state that hold the user's material; the rest are settings. */
  inputs;
  example;
  #upgrade;
  #isPassing;
  #database;
  #now;
  /** @type {Map<string, Work>} */
  #works = new Map();
  /** @type {Step[]} */
  #undos = [];
  /** @type {Step[]} */
  #redos = [];
  #typing = { keys: "", at: 0 };
  /** @type {Set<string>} the ids of work that could not be stored as it now is */
  #unstored = new Set();
  /** @type {Promise<unknown>} */
  #saved = Promise.resolve();
  /** @type {((change: Change) => void)[]} */
  #listeners = [];

  /**
   * @param {{inputs: string[], example: S} & Pick<import("./tools.js").Tool, "upgrade" | "isPassing">} tool
   * @param {Database} database
   * @param {() => number} [clock]
   */
  constructor(
    { inputs, example, upgrade = (stored) => stored, isPassing },
    database,
    clock = Date.now,
  ) {
    let last = 0;
    this.#now = () => {
      last = Math.max(last + 1, clock());
      return last;
    };
    this.inputs = inputs;
    this.example = example;
    this.#upgrade = upgrade;
    this.#isPassing = isPassing;
    this.#database = database;
    this.files = new Files(database);
    this.work = this.#newWork(example, "example");
  }

  /** @returns {S} a new object after each change */
  get state() {
    return /** @type {S} */ (this.work.state);
  }

  /** The user's own work, newest first. */
  get saved() {
    const own = [...this.#works.values()].filter(({ origin }) => origin === "own");
    return own.sort((a, b) => b.edited - a.edited);
  }

  get isExample() {
    return this.work.origin === "example" && changedKeys(this.state, this.example).length === 0;
  }

  get canUndo() {
    return this.#undos.length > 0;
  }

  get canRedo() {
    return this.#redos.length > 0;
  }

  /** @param {(change: Change) => void} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /** Settles once every change so far is stored, or has failed to be. */
  settled() {
    return this.#saved;
  }

  /** Reads what is stored: at the start, and whenever another tab may have changed it. */
  async load() {
    const before = new Map(this.#works);
    const stored = await this.#database.works().catch((error) => this.#failed(error));
    if (!stored) return;
    const isAsStored = (/** @type {string} */ id) =>
      this.#works.get(id) === before.get(id) && !this.#unstored.has(id);
    for (const { id } of this.saved) {
      if (isAsStored(id) && !stored.some((work) => work.id === id)) this.#forget(id);
    }
    for (const work of stored.filter(({ id }) => isAsStored(id))) {
      const state = this.#current(work.state, work.link);
      const link = changedKeys(state, work.state).length > 0 ? undefined : work.link;
      this.#works.set(work.id, { ...work, state, link });
    }
    if (this.work.origin !== "own") return this.#tell("list");
    const latest = this.#works.get(this.work.id);
    const changed = !latest || latest.edited !== this.work.edited;
    if (changed) this.#remember({ work: this.work });
    if (latest) this.work = changed ? latest : { ...latest, state: this.state };
    else this.work = this.#newWork(this.example, "example");
    this.#tell(changed ? "edit" : "list");
  }

  /** @returns {State} the example's settings, without its material */
  get blank() {
    const material = this.inputsOf(this.example).map((key) => [key, undefined]);
    return { ...this.example, ...Object.fromEntries(material) };
  }

  /**
   * A stored state in today's form, with the usual settings where it has none.
   * @param {State} stored
   * @param {string} [link] its address when it was stored
   */
  #current(stored, link) {
    return { ...this.blank, ...this.#upgrade(stored, link) };
  }

  /**
   * Shows the work that an address stands for: the one that this step of history had, or own work
   * with that very link, or else what the link holds. A bare address is the tool as it was left.
   * @param {{id?: string, link: string, state?: S}} address
   */
  arrive({ id, link, state }) {
    const known = this.#works.get(id ?? "") ?? (state && this.saved.find((w) => w.link === link));
    if (known) return this.#turnTo(known, "edit");
    if (state) return this.#turnTo(this.#newWork(state, "link"), "edit");
    if (id) return this.#turnTo(this.#newWork(this.example, "example"), "edit");
    const lasting = [...this.#works.values()].filter((work) => !this.#isPassing?.(work.state));
    if (lasting.some((work) => work.id === this.work.id)) return this.#turnTo(this.work, "edit");
    const [last = this.#newWork(this.example, "example")] = lasting.sort(
      (a, b) => b.shown - a.shown,
    );
    // Tabs share own work alone.
    this.#turnTo(last.origin === "own" ? last : { ...last, id: newId() }, "edit");
  }

  /**
   * An edit. Editing the input of a link or an example makes it own work.
   * @param {Partial<S>} changes
   * @param {Undo} [undo]
   */
  set(changes, undo) {
    const before = this.work;
    const state = { ...before.state, ...changes };
    const keys = changedKeys(before.state, state);
    if (keys.length === 0) return;
    const isNew = before.origin !== "own" && keys.some((key) => this.inputs.includes(key));
    const isKeystroke = keys.length === 1 && isOneCharacter(before.state[keys[0]], state[keys[0]]);
    const typing = { keys: isKeystroke ? keys[0] : "", at: this.#now() };
    const goesOn =
      isKeystroke && keys[0] === this.#typing.keys && typing.at - this.#typing.at < PAUSE_MS;
    if (undo === "step" || (!undo && !goesOn)) this.#remember({ work: before, keys });
    this.#typing = typing;
    this.#show(isNew ? this.#begun(state) : this.#edited(state), "edit");
  }

  /**
   * What a text box now holds. Text that replaces a whole input starts new work, and the old stays
   * in the list as it was. Anything else is an edit.
   * @param {Partial<S>} changes
   * @param {boolean} isNew
   */
  write(changes, isNew) {
    const state = { ...this.state, ...changes };
    const changed = isNew ? changedKeys(this.state, state) : [];
    if (this.inputsOf(this.state).some((key) => changed.includes(key))) {
      this.#remember({ work: this.work });
      this.#show(this.#begun(state), "edit");
    } else this.set(changes);
  }

  /**
   * Puts other material on show, and leaves the present work in the list.
   * @param {Partial<S>} changes
   * @param {"own" | "example"} [origin] a user's file is own work; a preset is not, until edited
   */
  replace(changes, origin = "example") {
    this.#turnTo(this.#newWork({ ...this.state, ...changes }, origin), "move");
  }

  /** @param {string} [id] of saved work; without one, the worked example */
  reopen(id) {
    this.#turnTo(this.#works.get(id ?? "") ?? this.#newWork(this.example, "example"), "move");
  }

  /**
   * Takes in work from a file or an older format.
   * @param {State} state
   * @param {Pick<Work, "name" | "link">} [facts]
   * @returns {string} its id
   */
  add(state, facts) {
    const work = { ...this.#newWork(this.#current(state), "own"), ...facts };
    this.#save(work, true);
    this.#tell("list");
    return work.id;
  }

  /**
   * @param {string} id
   * @param {Pick<Work, "name" | "preview" | "picture" | "link">} facts
   */
  label(id, facts) {
    const work = this.#works.get(id);
    if (!work || changedKeys(work, { ...work, ...facts }).length === 0) return;
    if (id === this.work.id) this.work = { ...this.work, ...facts };
    this.#save({ ...work, ...facts }, "name" in facts);
    this.#tell("list");
  }

  /** @param {string} id of saved work, which Undo brings back */
  async remove(id) {
    const work = this.#works.get(id);
    if (!work) return;
    await this.files.takeOut(work);
    if (id === this.work.id) this.reopen();
    else this.#remember({ work });
    this.#works.delete(id);
    this.#saved = this.#database.remove(id).catch((error) => this.#failed(error));
    this.#tell("list");
  }

  undo() {
    this.#step(this.#undos, this.#redos);
  }

  redo() {
    this.#step(this.#redos, this.#undos);
  }

  /**
   * @param {State} state
   * @returns {string[]} the keys of the inputs that hold something
   */
  inputsOf(state) {
    return this.inputs.filter((key) => {
      const value = state[key];
      return typeof value === "string" ? value.trim() : Object.keys(value ?? {}).length > 0;
    });
  }

  /**
   * @param {Step[]} from
   * @param {Step[]} to
   */
  #step(from, to) {
    const step = from.pop();
    if (!step) return;
    const { work, keys = Object.keys({ ...work.state, ...this.state }) } = step;
    to.push({ ...step, work: this.work });
    this.#typing.keys = "";
    if (work.id !== this.work.id) return this.#show(this.#works.get(work.id) ?? work, "edit");
    const changes = Object.fromEntries(keys.map((key) => [key, work.state[key]]));
    this.#show(this.#edited({ ...this.state, ...changes }), "edit");
  }

  /** @param {string} id of work that another tab has deleted */
  #forget(id) {
    this.files.forgetWriting({ id });
    this.#works.delete(id);
    this.#undos = this.#undos.filter(({ work }) => work.id !== id);
    this.#redos = this.#redos.filter(({ work }) => work.id !== id);
  }

  /** @param {Step} step */
  #remember(step) {
    this.#undos = [...this.#undos.slice(1 - MOST_STEPS), step];
    this.#redos = [];
    this.#typing.keys = "";
  }

  /**
   * @param {Work} work
   * @param {Change} change
   */
  #turnTo(work, change) {
    const leaves = work.id !== this.work.id && this.#works.has(this.work.id);
    if (leaves) this.#remember({ work: this.work });
    this.#show(work, change);
  }

  /**
   * @param {Work} work
   * @param {Change} change
   */
  #show(work, change) {
    const isChanged = work.edited !== this.#works.get(work.id)?.edited;
    this.work = { ...work, shown: this.#now() };
    this.#save(this.work, isChanged);
    this.#tell(change);
  }

  /**
   * @param {Work} work
   * @param {boolean} isChanged by the user. Merely showing work must not undo what another tab did.
   */
  #save(work, isChanged) {
    const { id } = work;
    this.#works.set(id, work);
    const isWhole = isChanged || work.origin !== "own" || this.#unstored.has(id);
    const saving = isWhole
      ? this.#database.put(work, this.files.unwritten(work))
      : this.#database.amend(work);
    this.#saved = saving.then(
      () => {
        if (isWhole) this.#unstored.delete(id);
        if (isWhole && this.failure) this.#failed(undefined);
      },
      (error) => {
        if (!isWhole) return;
        this.#unstored.add(id);
        this.files.forgetWriting(work);
        this.#failed(error);
      },
    );
  }

  /**
   * @param {unknown} error undefined once saving works again
   * @returns {undefined}
   */
  #failed(error) {
    const isFull = error instanceof Error && error.name === "QuotaExceededError";
    this.failure = error === undefined ? undefined : isFull ? "full" : "blocked";
    this.#tell("list");
  }

  /** @param {State} state */
  #edited(state) {
    const edited = Math.max(this.#now(), this.work.edited + 1);
    return { ...this.work, state, edited, link: undefined };
  }

  /** @param {State} state which is not worth listing while it is empty */
  #begun(state) {
    return this.#newWork(state, this.inputsOf(state).length > 0 ? "own" : "example");
  }

  /**
   * @param {State} state
   * @param {Work["origin"]} origin
   * @returns {Work}
   */
  #newWork(state, origin) {
    const now = this.#now();
    return { id: newId(), origin, state, made: now, edited: now, shown: now };
  }

  /** @param {Change} change */
  #tell(change) {
    for (const listener of this.#listeners) listener(change);
  }
}

/** @type {(a: State, b: State) => string[]} */
export const changedKeys = (a, b) =>
  Object.keys({ ...a, ...b }).filter(
    (key) => a[key] !== b[key] && JSON.stringify(a[key]) !== JSON.stringify(b[key]),
  );

/** @type {(before: unknown, after: unknown) => boolean} */
function isOneCharacter(before = "", after = "") {
  if (typeof before !== "string" || typeof after !== "string") return false;
  const { from, to, inserted } = difference(before, after);
  return to - from + inserted.length === 1;
}
