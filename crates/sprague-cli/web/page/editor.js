// A text field that underlines an error in place. A mirror behind it holds the same text.

import { byId, element, fill } from "./dom.js";
import { explain } from "./notices.js";

export class Editor {
  /**
   * @param {string} id
   * @param {(text: string) => void} change
   */
  constructor(id, change) {
    this.input = byId(id, HTMLTextAreaElement);
    this.mirror = byId(`${id}-mirror`, HTMLElement);
    this.note = byId(`${id}-error`, HTMLElement);
    this.input.oninput = () => {
      this.underline(null);
      change(this.input.value);
    };
  }

  /** @param {string} text */
  set(text) {
    this.input.value = text;
    this.show(null);
  }

  /** @param {Problem | null} problem */
  show(problem) {
    this.input.ariaInvalid = `${problem !== null}`;
    fill(this.note, problem && explain(problem));
    this.underline(problem && spanOf(problem.location, this.input.value));
  }

  /** @param {[number, number] | null} span */
  underline(span) {
    const letters = [...this.input.value];
    const [start, end] = span ?? [0, 0];
    const [before, wrong, after] = [[0, start], [start, end], [end]].map((cut) =>
      letters.slice(...cut).join(""),
    );
    // The last line needs a character to have a height, and so does a mark at the very end.
    fill(
      this.mirror,
      before,
      span && element("mark", wrong.trim() ? "" : "gap", wrong),
      after,
      " ",
    );
  }
}

/**
 * The code points of `text` that an error points at, or all of them.
 * @param {Place | null | undefined} place
 * @param {string} text
 * @returns {[number, number]}
 */
function spanOf(place, text) {
  const length = (/** @type {string} */ part) => [...part].length;
  const lines = text.split("\n");
  const line = place && lines[place.line - 1];
  // A name or an octal code stands for other text, where the place then lies.
  if (!place || !line?.includes(place.before.replace(/^…/, ""))) return [0, length(text)];
  const start = lines
    .slice(0, place.line - 1)
    .reduce((sum, each) => sum + length(each) + 1, place.column - 1);
  return [start, start + length(place.text.replace(/…$/, ""))];
}
