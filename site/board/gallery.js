// All the images of the position, and its canonical form.

import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { until } from "lit-html/directives/until.js";
import { segmented } from "../ui/controls.js";
import { copy } from "../ui/transfer.js";
import { foldView } from "./parts.js";
import { isDetailed, plainPegs, viewBox } from "./picture.js";

/** @typedef {import("./lab.js").Lab} Lab */
/** @typedef {import("./types.js").View} View */

/** @type {[string, string][]} */
const GROUPS = [
  ["all", "Turns and mirrors"],
  ["turns", "Turns only"],
  ["mirror", "Left-right mirror only"],
];

/** @type {Promise<unknown>} */
let lastFrame = Promise.resolve();

/** Twelve large stars drawn at once would stall the page, so each waits for a frame of its own. */
function ownFrame() {
  lastFrame = lastFrame.then(() => new Promise(requestAnimationFrame));
  return lastFrame;
}

/** @param {Lab} lab */
export function galleryView(lab) {
  // A bad group leaves no answer, and the control that mends it is here.
  const view = lab.answer.value ?? lab.position;
  const content = () =>
    view ? imagesView(lab, view) : html`<p class="waiting">There is no board to show yet.</p>`;
  return foldView(lab, "gallery", "Every turn and mirror, and the canonical form", content);
}

/**
 * @param {Lab} lab
 * @param {View} view
 */
function imagesView(lab, view) {
  const { sentence, images, canonical } = view.gallery;
  const hasTwins = images.some((image) => image.kind);
  return html`
    <div class="stack answer" aria-busy=${lab.answer.busy}>
      <p data-testid="symmetries">${sentence} ${hasTwins ? "Images with the same letter are equal." : nothing}</p>
      <div class="gallery">${images.map((image) => imageView(lab, view, image))}</div>
      <div class="stack tight">
        <h3>Canonical form</h3>
        <p class="hint prose">
          The image whose symbols sort first in reading order. It knows nothing of seats, so an opening
          and a finished game can share one. For a transposition table, take the key under “Seats”.
        </p>
        ${segmented("Canonical under", GROUPS, lab.question.group, (group) => lab.change({ group }))}
        <p>To get the canonical form: ${canonical.name}.</p>
        <pre class="line" data-testid="canonical" tabindex="0" role="region" aria-label="Canonical form">${canonical.line}</pre>
        <div class="row"><button @click=${() => copy(canonical.line)}>Copy the line</button></div>
      </div>
    </div>`;
}

/**
 * @param {Lab} lab
 * @param {View} view
 * @param {import("./types.js").Image} image
 */
function imageView(lab, view, image) {
  const cells = () => image.pegs.map((peg) => view.gallery.symbols[peg]);
  const draw = () => plainPegs(view, cells());
  const picture = () => (isDetailed(view) ? draw() : until(ownFrame().then(draw), nothing));
  return html`
    <button aria-pressed=${image.name === view.transform.name} @click=${() => lab.apply(image)}>
      <svg viewBox=${viewBox(view)} aria-hidden="true">${guard([view.link, view.empty, view.kind], picture)}</svg>
      <span class="name">${image.name}</span>
      <span class="row">
        ${image.kind ? html`<span class="badge kind">${image.kind}</span>` : nothing}
        ${image.unchanged ? html`<span class="badge">symmetry</span>` : nothing}
        ${image.canonical ? html`<span class="badge warn">canonical</span>` : nothing}
      </span>
    </button>`;
}
