// A text field that underlines an error or slips in place. A mirror behind it holds the same text.

import { byId, element, fill } from "./dom.js";
import { explain } from "./notices.js";

export class Editor {
  /** @type {Trouble | null} */
  #problem = null;
  /** @type {Slip[]} */
  #slips = [];
  #text = "";

  /**
   * @param {string} id
   * @param {(text: string) => void} change Blanks at either end are no change.
   */
  constructor(id, change) {
    this.input = byId(id, HTMLTextAreaElement);
    this.mirror = byId(`${id}-mirror`, HTMLElement);
    this.note = byId(`${id}-error`, HTMLElement);
    this.input.oninput = () => {
      const before = this.#text;
      this.#text = this.input.value.trim();
      this.#underline([], "");
      if (this.#text === before) return;
      this.#slips = [];
      change(this.input.value);
    };
  }

  /** @param {string} text */
  set(text) {
    this.input.value = text;
    this.#text = text.trim();
    this.#slips = [];
    this.show(null);
  }

  /**
   * Slips are shown while there is no error.
   * @param {Slip[]} slips
   */
  warn(slips) {
    this.#slips = slips;
    this.show(this.#problem);
  }

  /** @param {Trouble | null} problem */
  show(problem) {
    this.#problem = problem;
    this.input.ariaInvalid = `${problem !== null}`;
    const [shown, kind] = problem ? [[problem], ""] : [this.#slips, "slip"];
    fill(this.note, ...shown.map((each) => element("span", kind, explain(each))));
    this.#underline(
      shown.map((each) => spanOf(each.location, this.input.value)),
      kind,
    );
  }

  /**
   * @param {[number, number][]} spans In the order of their starts.
   * @param {string} kind
   */
  #underline(spans, kind) {
    const letters = [...this.input.value];
    let done = 0;
    const upTo = (/** @type {number} */ end) =>
      letters.slice(done, (done = Math.max(done, end))).join("");
    const parts = spans.flatMap(([start, end]) => {
      if (end <= done && done > 0) return [];
      const [before, wrong] = [upTo(start), upTo(end)];
      return [before, element("mark", wrong.trim() ? kind : "gap", wrong)];
    });
    // The last line needs a character to have a height, and so does a mark at the very end.
    fill(this.mirror, ...parts, upTo(letters.length), " ");
  }
}

/**
 * The code points of `text` that a message points at, or all of them.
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
