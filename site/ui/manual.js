// Links into the manual. The build lists where each tool and each question is explained.

import { html } from "lit-html";
import { siteFiles } from "../runtime/files.js";

/**
 * The part that explains a question of the tool on show, or else that tool, or else the contents.
 * @param {string} [about]
 */
export function manualAddress(about) {
  const { manual } = siteFiles();
  const [tool = ""] = location.hash.match(/\w+/) ?? [];
  const topic = [`${tool}.${about}`, `${about}`, tool].find((key) => Object.hasOwn(manual, key));
  return manual[topic ?? ""];
}

/**
 * It opens in another tab, so that the question stays in sight.
 * @param {string} about
 */
export const manualLink = (about) =>
  html`<a class="why no-print" href=${manualAddress(about)} target="_blank">What the manual says</a>`;
