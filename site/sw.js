// The service worker. It serves one version of the site, whole, until a page asks for the next.

/// <reference lib="webworker" />

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Sites on one origin share Cache Storage, so only names with this prefix are ours.
const PREFIX = `parlour ${scope} `;
const CACHE = PREFIX + RELEASE.version;
// A note in the cache: the earlier versions, and the tabs that were still running them.
const EARLIER = `${scope}earlier-versions`;
const integrityOf = new Map(
  Object.entries(RELEASE.files).map(([path, integrity]) => [scope + path, integrity]),
);
/** @type {string | undefined} the tab that asked for this version, and reloads at once */
let reloading;

worker.addEventListener("install", (event) => event.waitUntil(fillCache()));

worker.addEventListener("activate", (event) => {
  const tidied = noteEarlierVersions().then(deleteEarlierVersions).catch(ignore);
  event.waitUntil(tidied.then(() => worker.clients.claim()));
});

worker.addEventListener("message", (event) => {
  const { data, source } = event;
  if (data === "take-over") {
    reloading = /** @type {Client} */ (source).id;
    worker.skipWaiting();
  } else if (data === "refill" || data.snapshot) {
    event.waitUntil(refill(data.snapshot).then(() => source?.postMessage("saved"), ignore));
  }
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.replace(/[?#].*/s, "");
  const url = address.endsWith("/") ? `${address}index.html` : address;
  if (request.method !== "GET") return;
  if (integrityOf.has(url)) {
    // With the cache wiped and this version gone from the server, the server's version takes over.
    event.respondWith(cachedOrFetched(url).catch(() => fetch(request)));
  } else if (url.startsWith(`${scope}assets/`)) {
    // For a tab that still runs an earlier version.
    event.respondWith(caches.match(url).then((cached) => cached ?? fetch(request)));
  }
});

/** @param {string} url */
async function cachedOrFetched(url) {
  const cache = await caches.open(CACHE);
  const cached = await cache.match(url);
  if (cached) return cached;
  // The hash rejects stale copies in the HTTP cache, and the files of a half-deployed update.
  const response =
    (await unchangedCopy(url)) ??
    (await fetch(url, { cache: "no-cache", integrity: integrityOf.get(url) }));
  // A navigation may not be answered with a redirected response, and some hosts redirect index.html.
  const plain = new Response(response.body, { headers: response.headers });
  await cache.put(url, plain.clone());
  return plain;
}

/** @param {string} url */
async function unchangedCopy(url) {
  for (const cacheName of await otherVersions()) {
    const copy = await caches.match(url, { cacheName });
    if (!copy) continue;
    const hash = await crypto.subtle.digest("SHA-256", await copy.clone().arrayBuffer());
    const integrity = `sha256-${btoa(String.fromCharCode(...new Uint8Array(hash)))}`;
    if (integrity === integrityOf.get(url)) return copy;
  }
  return undefined;
}

async function fillCache() {
  const save = async (/** @type {string} */ url) => (await cachedOrFetched(url)).body?.cancel();
  await Promise.all([...integrityOf.keys()].map(save));
}

/** @param {{url: string, blob: Blob} | undefined} snapshot */
async function refill(snapshot) {
  await deleteEarlierVersions();
  await fillCache();
  // If storage is too full for it, the next visit only starts more slowly.
  const cache = await caches.open(CACHE);
  if (snapshot) await cache.put(snapshot.url, new Response(snapshot.blob)).catch(ignore);
}

async function otherVersions() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
}

async function openTabs() {
  return (await worker.clients.matchAll()).map(({ id }) => id).filter((id) => id !== reloading);
}

async function noteEarlierVersions() {
  const note = JSON.stringify({ versions: await otherVersions(), tabs: await openTabs() });
  await (await caches.open(CACHE)).put(EARLIER, new Response(note));
}

/** Only once no tab can still ask for their files. */
async function deleteEarlierVersions() {
  const cache = await caches.open(CACHE);
  const note = await (await cache.match(EARLIER))?.json();
  if (!note || (await openTabs()).some((id) => note.tabs.includes(id))) return;
  for (const name of note.versions) await caches.delete(name);
  await cache.delete(EARLIER);
}

function ignore() {}
