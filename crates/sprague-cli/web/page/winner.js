// Who wins the typed heaps, said under them whatever the tab is.

import { byId, element, fill } from "./dom.js";
import * as engine from "./engine.js";
import { explain } from "./notices.js";
import { language, words } from "./words/language.js";

/** @import { Editor } from "./editor.js" */

export class Winner {
  #line = byId("winner", HTMLElement);
  #request = new AbortController();
  /** The question that is answered, or being answered. */
  #asked = "";

  /** @param {Editor} heaps */
  constructor(heaps) {
    this.heaps = heaps;
  }

  forget() {
    this.#request.abort();
    this.#asked = "";
    fill(this.#line);
  }

  /** @param {object} question */
  async show(question) {
    const asked = JSON.stringify([question, language()]);
    if (asked === this.#asked) return;
    this.forget();
    [this.#asked, this.#request] = [asked, new AbortController()];
    const { signal } = this.#request;
    this.heaps.show(null);
    try {
      const { warnings = [] } = await engine.check(question, signal);
      this.heaps.warn(warnings.filter((slip) => slip.location?.source === "position"));
      const { winner, basis } = await engine.solve({ ...question, outcome: true }, signal);
      const w = words();
      const verdict = { first: w.firstWins, second: w.secondWins, draw: w.isDraw }[winner];
      const badge = element("span", `badge ${basis}`, w[basis]);
      fill(this.#line, element("strong", {}, verdict), badge);
    } catch (error) {
      if (error instanceof engine.EngineError) this.#refuse(error.problem);
      else if (!signal.aborted) this.#asked = "";
    }
  }

  /** @param {Trouble} problem */
  #refuse(problem) {
    if (problem.location?.source === "position") this.heaps.show(problem);
    else if (["offline", "busy"].includes(problem.kind)) this.#asked = "";
    else fill(this.#line, element("span", "soft", explain(problem)));
  }
}
