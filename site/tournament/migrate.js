// Format 1 kept one list, as `{params, source}`, in a database of its own.

/**
 * Moves that list into the store. It is deleted only once the store has it.
 * @param {import("../shell/store.js").Store} store
 */
export async function migrate(store) {
  const database = await openIfThere().catch(() => undefined);
  if (!database) return;
  const kept = () => database.transaction("kept", "readwrite").objectStore("kept");
  try {
    const { params, source } = (await resultOf(kept().get("tournament"))) ?? {};
    if (!source?.text && !source?.file) return;
    const { entries, names, text, ...settings } = params;
    const file = source.file && (await store.files.add(source.file, source.fileName));
    store.add({ ...settings, params: undefined, text: source.text, file, choices: source.choices });
    await store.settled();
    if (!store.failure) await resultOf(kept().delete("tournament"));
  } catch {
    // It stays where it is, for the next visit to try again.
  } finally {
    database.close();
  }
}

/** @returns {Promise<IDBDatabase>} */
async function openIfThere() {
  const request = indexedDB.open(`parlour ${new URL(".", document.baseURI).pathname}`);
  request.onupgradeneeded = () => request.transaction?.abort();
  return resultOf(request);
}

/**
 * @param {IDBRequest} request
 * @returns {Promise<any>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = (event) => {
      event.preventDefault(); // or Firefox reports it as uncaught
      reject(request.error);
    };
  });
}
