// The page's side of the service worker: keeping a full copy, and offering updates.

import { siteFiles } from "./files.js";
import { python } from "./python.js";
import { snapshot } from "./snapshot.js";

/**
 * @param {object} events
 * @param {() => void} events.onSaved every file is in the cache, and the snapshot if it can be
 * @param {(apply: () => void) => void} events.onUpdate a newer version is complete and waiting
 */
export async function keepOffline({ onSaved, onUpdate }) {
  const workers = navigator.serviceWorker;
  const registration = (await workers.getRegistration(".")) ?? undefined;
  const ours = registration?.scope === new URL(".", document.baseURI).href;
  const current = ours && registration.active ? registration : await workers.register("sw.js");
  let controller = workers.controller;

  const offerUpdate = () => {
    if (!current.waiting || !current.active) return;
    onUpdate(() => {
      if (!current.waiting) return location.reload();
      workers.addEventListener("controllerchange", () => location.reload());
      current.waiting.postMessage("take-over");
    });
  };
  const watchInstall = () => current.installing?.addEventListener("statechange", offerUpdate);
  current.addEventListener("updatefound", watchInstall);
  watchInstall();
  offerUpdate();

  const refill = async () => {
    const found = python.ready ? await snapshot() : undefined;
    const unsaved = found?.saved === false && { url: siteFiles().snapshot.url, blob: found.blob };
    (await workers.ready).active?.postMessage(unsaved ? { snapshot: unsaved } : "refill");
  };
  workers.onmessage = ({ data }) => data === "saved" && onSaved();
  workers.addEventListener("controllerchange", () => {
    // Another tab took the update. This one is told, and is never reloaded under its user.
    if (controller && ours) onUpdate(() => location.reload());
    controller = workers.controller;
  });
  refill();
  if (ours) await current.update();
}
