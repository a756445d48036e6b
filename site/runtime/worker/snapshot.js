// Makes a snapshot of a Python that has started afresh, and starts others from it.

import { startAfresh } from "./boot.js";
import { pack, unpack } from "./image.js";
import { load, memoryOf } from "./pyodide.js";

/** @typedef {import("./pyodide.js").Pyodide} Pyodide */
/** @typedef {import("../files.js").SiteFiles} SiteFiles */

/**
 * Starts a Python that serves nobody, and gives its state with all of Parlour imported.
 * @param {SiteFiles} files
 * @param {import("./boot.js").Read} read
 */
export async function makeSnapshot(files, read) {
  const pyodide = await startAfresh(files, read, { saveable: true });
  pyodide.pyimport("parlour.bridge.dispatch").import_everything().destroy();
  pyodide.pyimport("gc").freeze();
  const { FS } = pyodide;
  /** @type {(path: string) => [string, Uint8Array][]} */
  const filesAt = (path) =>
    FS.isDir(FS.stat(path).mode)
      ? FS.readdir(path).flatMap((/** @type {string} */ name) =>
          /^\.\.?$/.test(name) ? [] : filesAt(`${path}/${name}`),
        )
      : [[path, FS.readFile(path)]];
  return pack(memoryOf(pyodide), new Map(["/lib", "/tmp"].flatMap(filesAt)), ownerOf(files));
}

/**
 * Throws if anything is wrong with the snapshot, its files included.
 * @param {SiteFiles} files
 * @param {Blob} snapshot
 */
export function checkSnapshot(files, snapshot) {
  for (const file of unpack(snapshot, ownerOf(files)).files) file.read();
}

/**
 * Throws if the snapshot's memory cannot be used.
 * @param {SiteFiles} files
 * @param {Promise<import("./pyodide.js").Compiled>} compiling
 * @param {import("./image.js").Image} snapshot
 */
export async function restore(files, compiling, snapshot) {
  // In a task of its own, so that the compiling is under way first.
  const unpacking = new Promise((resume) => setTimeout(resume)).then(() =>
    unpack(snapshot, ownerOf(files)),
  );
  const [compiled, image] = await Promise.all([compiling, unpacking]);
  const pyodide = await load(files, compiled, image);
  for (const file of image.files) addLazily(pyodide, file);
  // Or every Python made from this snapshot would draw the same numbers.
  pyodide.pyimport("random").seed();
  return pyodide;
}

/**
 * Memory holds places in tables that Pyodide fills to suit the browser.
 * @param {SiteFiles} files
 */
const ownerOf = (files) => `${files.snapshot.url} ${navigator.userAgent} ${files.maxTouchPoints}`;

/**
 * @param {Pyodide} pyodide
 * @param {import("./image.js").LazyFile} file
 */
function addLazily({ FS }, { path, size, read }) {
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, "");
  /** @type {Uint8Array | undefined} */
  let contents;
  Object.defineProperties(FS.lookupPath(path, {}).node, {
    usedBytes: { value: size },
    contents: {
      get: () => (contents ??= read()),
      set: (written) => (contents = written),
    },
  });
}
