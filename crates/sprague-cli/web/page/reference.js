// The language reference, in a dialog.

import { byId, element, fill } from "./dom.js";
import { language } from "./words/language.js";
import { REFERENCE } from "./words/reference.js";

export function showReference() {
  const own = language() === "vi" ? 1 : 0;
  const sections = REFERENCE.flatMap(({ title, rows }) => [
    element("h3", {}, title[own]),
    element(
      "dl",
      {},
      ...rows.flatMap(([code, ...texts]) => [
        element("dt", {}, code),
        element("dd", {}, texts[own]),
      ]),
    ),
  ]);
  fill(byId("reference-text", HTMLElement), ...sections);
  byId("reference", HTMLDialogElement).showModal();
}
