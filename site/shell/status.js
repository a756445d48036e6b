// What the page says about itself: Python's progress or failure, the offline copy, an update.

import { html, nothing, render } from "lit-html";
import { keepOffline } from "../runtime/offline.js";
import { python } from "../runtime/python.js";
import { element } from "./dom.js";

// The first answer comes first: the offline copy competes with it for the processor.
const OFFLINE_DELAY_MS = 250;

const page = document.documentElement;
/** @type {(() => void) | undefined} */
let applyUpdate;
let offlineStarted = false;

/** @param {() => Promise<unknown>} allSaved what an update waits for */
export function startStatus(allSaved) {
  python.addEventListener("status", () => {
    // After a failure too, since the cure may be an update.
    if (python.status.state !== "loading") setTimeout(startOffline, OFFLINE_DELAY_MS, allSaved);
    draw();
  });
  draw();
}

/**
 * Only once Python has its files, or they would be downloaded twice.
 * @param {() => Promise<unknown>} allSaved
 */
function startOffline(allSaved) {
  if (offlineStarted) return;
  offlineStarted = true;
  keepOffline({
    onSaved() {
      page.dataset.offline = "ready";
      draw();
    },
    onUpdate(apply) {
      applyUpdate = () => allSaved().then(apply);
      draw();
    },
  }).catch(() => {
    // No service worker here, or no connection to look for an update: the page works regardless.
    offlineStarted = python.ready;
  });
}

function draw() {
  const { state, words } = python.status;
  page.dataset.python = state;
  render(summary(), element("#status"));
  render(
    [state === "failed" ? failure(words) : nothing, applyUpdate ? update(applyUpdate) : nothing],
    element("#notices"),
  );
}

function summary() {
  const { state, words, fraction = 0 } = python.status;
  if (state === "failed") return "Python is not running";
  if (state === "ready") return page.dataset.offline ? "Ready, and works offline" : words;
  // Never an indeterminate bar: its animation takes processor time from Python.
  return html`${words}… ${Math.floor(fraction * 100)}%
    <progress aria-label="Loading Python" value=${fraction}></progress>`;
}

/** @param {string} words */
const failure = (words) => html`
  <div class="banner bad" role="alert">
    <p>${words} What you typed is kept.</p>
    <button @click=${() => python.start()}>Try again</button>
  </div>`;

/** @param {() => void} apply */
const update = (apply) => html`
  <div class="banner" role="status">
    <p>A new version of Parlour is ready.</p>
    <button @click=${apply}>Update now</button>
  </div>`;
