// The service worker. It serves one version of the site, whole, until the page asks for the next.

/// <reference lib="webworker" />

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Sites on one origin share Cache Storage, so only names with this prefix are ours.
const PREFIX = `parlour ${scope} `;
const CACHE = PREFIX + RELEASE.version;
const integrityOf = new Map(
  Object.entries(RELEASE.files).map(([path, integrity]) => [scope + path, integrity]),
);

worker.addEventListener("install", (event) => event.waitUntil(fillCache()));

worker.addEventListener("activate", (event) =>
  event.waitUntil(deleteOtherVersions().then(() => worker.clients.claim())),
);

worker.addEventListener("message", (event) => {
  if (event.data === "take-over") worker.skipWaiting();
  if (event.data === "refill") {
    event.waitUntil(fillCache().then(() => event.source?.postMessage("saved"), ignore));
  }
});

worker.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/s, "");
  const url = address === scope ? `${scope}index.html` : address;
  if (event.request.method === "GET" && integrityOf.has(url)) {
    // With the cache wiped and this version gone from the server, the server's version takes over.
    event.respondWith(cachedOrFetched(url).catch(() => fetch(event.request)));
  }
});

/** @param {string} url */
async function cachedOrFetched(url) {
  const cache = await caches.open(CACHE);
  const cached = await cache.match(url);
  if (cached) return cached;
  // The hash rejects stale copies in the HTTP cache, and the files of a half-deployed update.
  const response = await fetch(url, { cache: "no-cache", integrity: integrityOf.get(url) });
  // A navigation may not be answered with a redirected response, and some hosts redirect index.html.
  const plain = new Response(response.body, { headers: response.headers });
  await cache.put(url, plain.clone());
  return plain;
}

async function fillCache() {
  const save = async (/** @type {string} */ url) => (await cachedOrFetched(url)).body?.cancel();
  await Promise.all([...integrityOf.keys()].map(save));
}

async function deleteOtherVersions() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
}

function ignore() {}
