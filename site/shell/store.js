// The one place where a tool's inputs and settings live. It saves them as they change, keeps the
// user's own work from being overwritten, and takes edits back. It knows nothing of the page.

import { difference, isReplaced } from "../ui/difference.js";
import { Files, isFile, newId } from "./files.js";

/** @typedef {Record<string, any>} State plain JSON; a file is a `FileRef` */
/**
 * @typedef {object} Work
 * @property {string} id
 * @property {"own" | "link" | "example"} origin only own work is listed; of the rest, the last is kept
 * @property {State} state
 * @property {number} edited when the state last changed
 * @property {number} shown when it was last on show
 * @property {string} [name] given by the user
 * @property {string} [preview] what the page made of it, such as the first names in a file
 * @property {string} [link] its address, once that is known for this state
 */
/**
 * @typedef {object} Database
 * @property {() => Promise<Work[]>} works
 * @property {(id: string) => Promise<ArrayBuffer | undefined>} file
 * @property {(work: Work, files: Map<string, ArrayBuffer>) => Promise<void>} put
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
  #example;
  #database;
  #now;
  /** @type {Map<string, Work>} */
  #works = new Map();
  /** @type {Step[]} */
  #undos = [];
  /** @type {Step[]} */
  #redos = [];
  #typing = { keys: "", at: 0 };
  /** Another tab made the last edit, so this one has nothing newer to save. */
  #following = false;
  /** @type {Promise<unknown>} */
  #saved = Promise.resolve();
  /** @type {((change: Change) => void)[]} */
  #listeners = [];

  /**
   * @param {{inputs: string[], example: S}} tool
   * @param {Database} database
   * @param {() => number} [clock]
   */
  constructor({ inputs, example }, database, clock = Date.now) {
    let last = 0;
    this.#now = () => {
      last = Math.max(last + 1, clock());
      return last;
    };
    this.inputs = inputs;
    this.#example = example;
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
    return this.work.origin === "example" && same(this.state, this.#example);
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
    for (const [id, work] of before) {
      const gone = work.origin === "own" && !stored.some((other) => other.id === id);
      if (gone && !this.failure && id !== this.work.id) this.#works.delete(id);
    }
    for (const work of stored) {
      const known = this.#works.get(work.id);
      if (known === before.get(work.id) && work.edited >= (known?.edited ?? 0)) {
        this.#works.set(work.id, work);
      }
    }
    const latest = this.#works.get(this.work.id);
    if (latest?.origin !== "own") return this.#tell("list");
    const changed = latest.edited > this.work.edited;
    if (changed) this.#remember({ work: this.work });
    this.work = changed ? latest : { ...latest, state: this.state };
    this.#following ||= changed;
    this.#tell(changed ? "edit" : "list");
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
    if (id) return this.#turnTo(this.#newWork(this.#example, "example"), "edit");
    if (this.#works.has(this.work.id)) return this.#turnTo(this.work, "edit");
    const [last = this.work] = [...this.#works.values()].sort((a, b) => b.shown - a.shown);
    // Tabs share own work alone.
    this.#turnTo(last.origin === "own" ? last : { ...last, id: newId() }, "edit");
  }

  /**
   * An edit. Editing the input of a link or an example makes it own work, and an edit that
   * replaces most of an input starts new work, so the old stays in the list.
   * @param {Partial<S>} changes
   * @param {Undo} [undo]
   */
  set(changes, undo) {
    const before = this.work;
    const keys = Object.keys(changes).filter((key) => !same(changes[key], before.state[key]));
    if (keys.length === 0) return;
    const state = { ...before.state, ...changes };
    const inputs = keys.filter((key) => this.inputs.includes(key));
    const isNew =
      before.origin === "own"
        ? inputs.some((key) => isLost(before.state[key], state[key], state))
        : inputs.length > 0;
    const isKeystroke = keys.length === 1 && isOneCharacter(before.state[keys[0]], state[keys[0]]);
    const typing = { keys: isKeystroke ? keys[0] : "", at: this.#now() };
    const goesOn =
      isKeystroke && keys[0] === this.#typing.keys && typing.at - this.#typing.at < PAUSE_MS;
    if (undo === "step" || (!undo && !goesOn)) this.#remember({ work: before, keys });
    this.#typing = typing;
    const origin = this.inputsOf(state).length > 0 ? "own" : "example";
    this.#show(isNew ? this.#newWork(state, origin) : this.#edited(state), "edit");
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
    this.#turnTo(this.#works.get(id ?? "") ?? this.#newWork(this.#example, "example"), "move");
  }

  /**
   * Takes in work from a file or an older format.
   * @param {State} state
   * @param {Pick<Work, "name" | "link">} [facts]
   * @returns {string} its id
   */
  add(state, facts) {
    const work = { ...this.#newWork({ ...this.#example, ...state }, "own"), ...facts };
    this.#save(work);
    this.#tell("list");
    return work.id;
  }

  /**
   * @param {string} id
   * @param {Pick<Work, "name" | "preview" | "link">} facts
   */
  label(id, facts) {
    const work = this.#works.get(id);
    if (!work || same({ ...work, ...facts }, work)) return;
    if (id === this.work.id) this.work = { ...this.work, ...facts };
    if (id === this.work.id && this.#following && !facts.name) this.#works.set(id, this.work);
    else this.#save({ ...work, ...facts });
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
    this.work = { ...work, shown: this.#now() };
    this.#following = false;
    this.#save(this.work);
    this.#tell(change);
  }

  /** @param {Work} work */
  #save(work) {
    this.#works.set(work.id, work);
    this.#saved = this.#database.put(work, this.files.unwritten(work)).then(
      () => this.failure && this.#failed(undefined),
      (error) => {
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

  /**
   * @param {State} state
   * @param {Work["origin"]} origin
   * @returns {Work}
   */
  #newWork(state, origin) {
    const now = this.#now();
    return { id: newId(), origin, state, edited: now, shown: now };
  }

  /** @param {Change} change */
  #tell(change) {
    for (const listener of this.#listeners) listener(change);
  }
}

/** @type {(a: unknown, b: unknown) => boolean} */
const same = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/** @type {(before: unknown, after: unknown) => boolean} */
function isOneCharacter(before = "", after = "") {
  if (typeof before !== "string" || typeof after !== "string") return false;
  const { from, to, inserted } = difference(before, after);
  return to - from + inserted.length === 1;
}

/**
 * Whether an input is gone from a state, and has not just been edited or moved within it.
 * @param {unknown} input
 * @param {unknown} successor
 * @param {State} state
 */
function isLost(input, successor, state) {
  const isGone =
    typeof input === "string" ? isReplaced(input, `${successor ?? ""}`) : isFile(input);
  return isGone && !JSON.stringify(state).includes(JSON.stringify(input));
}
