// One tool's work in IndexedDB: a large file neither fits in localStorage nor is written there
// without a pause. Files are kept as bytes, since Safari's private windows refuse Blobs.

import { filesIn } from "./files.js";

/** @typedef {import("./store.js").Work} Work */

// Safari has been known never to answer, and the page must start regardless.
const PATIENCE_MS = 5000;

/**
 * @param {string} tool
 * @param {() => void} onChangeElsewhere another tab has stored something
 * @returns {import("./store.js").Database}
 */
export function databaseOf(tool, onChangeElsewhere) {
  // Sites on one origin share storage, so the name holds this site's folder.
  const name = `parlour ${tool} ${new URL(".", document.baseURI).pathname}`;
  const tabs = channelToTabs(name, onChangeElsewhere);
  /** @type {Promise<IDBDatabase> | undefined} */
  let connection;

  /**
   * @param {IDBTransactionMode} mode
   * @param {(works: IDBObjectStore, files: IDBObjectStore) => IDBRequest} action
   * @returns {Promise<any>}
   */
  async function transact(mode, action) {
    try {
      connection ??= connect(name);
      const transaction = (await connection).transaction(["works", "files"], mode);
      const request = action(transaction.objectStore("works"), transaction.objectStore("files"));
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error ?? new Error("not stored"));
      });
      if (mode === "readwrite") tabs?.postMessage("changed");
      return request.result;
    } catch (error) {
      connection = undefined; // browsers drop the connections of a tab left in the background
      throw error;
    }
  }

  return {
    works: () => transact("readonly", (works) => works.getAll()),
    file: (id) => transact("readonly", (_, files) => files.get(id)),
    put: (work, contents) =>
      transact("readwrite", (works, files) => {
        for (const [id, bytes] of contents) files.put(bytes, id);
        const request = works.put(work, work.origin === "own" ? work.id : "last");
        if (contents.size > 0) removeUnused(works, files);
        // Without this, a reload in the same instant would abort the write.
        else works.transaction.commit();
        return request;
      }),
    amend: (work) =>
      transact("readwrite", (works) => {
        const request = works.get(work.id);
        request.onsuccess = () => {
          const stored = request.result;
          if (stored?.edited === work.edited) works.put({ ...work, name: stored.name }, work.id);
        };
        return request;
      }),
    remove: (id) =>
      transact("readwrite", (works, files) => {
        const request = works.delete(id);
        removeUnused(works, files);
        return request;
      }),
  };
}

/**
 * @param {string} name
 * @param {() => void} onmessage
 */
function channelToTabs(name, onmessage) {
  try {
    return Object.assign(new BroadcastChannel(name), { onmessage });
  } catch {
    return undefined; // where storage is blocked, this may be too
  }
}

/**
 * @param {IDBObjectStore} works
 * @param {IDBObjectStore} files
 */
function removeUnused(works, files) {
  const [all, ids] = [works.getAll(), files.getAllKeys()];
  ids.onsuccess = () => {
    const used = new Set(filesIn(all.result).map(({ file }) => file));
    for (const id of ids.result) if (!used.has(String(id))) files.delete(id);
  };
}

/**
 * @param {string} name
 * @returns {Promise<IDBDatabase>}
 */
function connect(name) {
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("storage does not answer")), PATIENCE_MS);
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("works");
      request.result.createObjectStore("files");
    };
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
    request.onerror = () => reject(request.error);
  });
}
