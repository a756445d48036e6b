// Keeps a value between visits. Storage can be blocked or full, and the page must work regardless.
// IndexedDB, because a large file neither fits in localStorage nor is written without a pause.

const STORE = "kept";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @param {string} key
 * @param {unknown} value anything that can be cloned, Blobs included
 * @returns {Promise<boolean>} whether it was kept
 */
export const keep = (key, value) =>
  transact("readwrite", (store) => store.put(value, key)).then(
    () => true,
    () => false,
  );

/**
 * @param {string} key
 * @returns {Promise<any>} undefined if nothing was kept
 */
export const recall = (key) => transact("readonly", (store) => store.get(key)).catch(() => {});

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} action
 */
async function transact(mode, action) {
  database ??= open();
  const transaction = (await database).transaction(STORE, mode);
  const request = action(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    // Sites on one origin share storage, so the name holds this site's folder.
    const request = indexedDB.open(`parlour ${new URL(".", document.baseURI).pathname}`, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
