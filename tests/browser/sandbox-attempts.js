// Every way out of a worker that we know. The test defines TARGET, on its own server.

const attempts = {
  fetch: () => fetch(`${TARGET}fetch`, { mode: "no-cors" }),
  xhr: () => {
    const r = new XMLHttpRequest();
    r.open("GET", `${TARGET}xhr`, false);
    r.send();
  },
  module: () => import(`${TARGET}module`),
  socket: () =>
    new Promise((_, no) => {
      new WebSocket(`${TARGET.replace("http", "ws")}socket`).onerror = no;
    }),
  events: () =>
    new Promise((_, no) => {
      new EventSource(`${TARGET}events`).onerror = no;
    }),
  font: () => new FontFace("f", `url(${TARGET}font)`).load(),
  worker: () =>
    new Promise((_, no) => {
      const code = `fetch("${TARGET}worker", { mode: "no-cors" }).finally(() => postMessage(1))`;
      Object.assign(new Worker(`data:text/javascript,${encodeURIComponent(code)}`), {
        onmessage: no,
        onerror: no,
      });
    }),
  // WebKit gives the sandbox an empty Cache Storage of its own.
  caches: async () => (await caches.has("the page's")) || Promise.reject(),
  database: () =>
    new Promise((yes, no) => Object.assign(indexedDB.open("x"), { onsuccess: yes, onerror: no })),
  files: () => navigator.storage.getDirectory(),
  page: () => parent.document.title,
};
for (const [name, attempt] of Object.entries(attempts)) {
  (async () => attempt())().then(
    () => console.log(name, "reached"),
    () => console.log(name, "blocked"),
  );
}
