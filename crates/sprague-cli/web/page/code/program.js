// A program to submit, with its language and the ways to take it away.

import { button, download, element, fill, segmented } from "../dom.js";
import * as engine from "../engine.js";
import { basisNote, copy, problemNotice } from "../notices.js";
import { partsOf } from "../words/advice.js";
import { translated, words } from "../words/language.js";

const NAMES = { cpp: "C++", python: "Python", rust: "Rust", pascal: "Pascal" };
/** @type {Record<string, string>} */
const FILES = { cpp: "sol.cpp", python: "sol.py", rust: "sol.rs", pascal: "sol.pas" };
/** @type {Record<string, RegExp>} */
const COMMENTS = { cpp: /(\/\/.*)/, python: /(#.*)/, rust: /(\/\/.*)/, pascal: /(\/\/.*|\{.*\})/ };
/** The usual time limit of a judge. */
const SLOW_MILLISECONDS = 2000n;

export class Program {
  #listing = element("div", "listing");
  #request = new AbortController();
  /** @type {{ asked: string, source: Promise<string | undefined> } | undefined} */
  #latest;

  /**
   * @param {Visit} visit
   * @param {() => object} keys What the controls ask for, as they stand.
   * @param {HTMLElement[]} controls
   */
  constructor(visit, keys, controls) {
    const w = words();
    this.visit = visit;
    this.keys = keys;
    const languages = segmented(w.codeLanguage, NAMES, visit.address.code, (code) => {
      visit.remember({ code });
      void this.update();
    });
    const copying = button(w.copy, async () => copy(copying, await this.update()), { id: "copy" });
    const save = async () => {
      const [name, source] = [FILES[visit.address.code], await this.update()];
      if (source) download(name, source);
    };
    const actions = element("div", "actions apart", copying, button(w.save, save, { id: "save" }));
    const bar = element("div", "controls", languages, ...controls, actions);
    this.node = element("div", {}, bar, this.#listing);
  }

  /** The source for the controls as they stand, and never one that is still shown from before. */
  update() {
    const { game, address } = this.visit;
    let question;
    try {
      question = { ...game, lang: address.code, ...this.keys() };
    } catch (error) {
      this.#request.abort();
      return Promise.resolve(this.#refuse(error));
    }
    const asked = JSON.stringify(question);
    if (this.#latest?.asked !== asked) this.#latest = { asked, source: this.#fetch(question) };
    return this.#latest.source;
  }

  /** @param {{ lang: string }} question */
  async #fetch(question) {
    this.#request.abort();
    const request = (this.#request = new AbortController());
    fill(this.#listing);
    try {
      const code = await engine.code(
        question,
        AbortSignal.any([this.visit.signal, request.signal]),
      );
      fill(this.#listing, ...shown(code, question.lang));
      return code.source;
    } catch (error) {
      return request.signal.aborted ? undefined : this.#refuse(error);
    }
  }

  /** @param {unknown} error */
  #refuse(error) {
    this.#latest = undefined;
    const notice = error instanceof engine.EngineError && refusal(error.problem, this.visit);
    fill(this.#listing, notice);
    return undefined;
  }
}

/**
 * @param {Trouble} problem
 * @param {Visit} visit
 */
export function refusal(problem, { facts, open }) {
  const notice = problemNotice(problem);
  if (facts.problem && partsOf(problem.advice).some(({ code }) => code === "guess_may_answer")) {
    notice.append(button(words().allowGuess, () => open({ guess: "1" }), { id: "allow-guess" }));
  }
  return notice;
}

/**
 * @param {Code} code
 * @param {string} lang
 */
function shown(code, lang) {
  const w = words();
  const pieces = code.source
    .split(COMMENTS[lang])
    .map((piece, index) => (index % 2 ? element("span", "comment", piece) : piece));
  const milliseconds = code.estimated_ms ?? 0n;
  return [
    code.narrower_bounds && element("p", "notice", w.onlyWhen(translated(code.narrower_bounds))),
    milliseconds > SLOW_MILLISECONDS &&
      element("p", "notice", w.maySlow(`${milliseconds / 1000n}`)),
    basisNote(code),
    element("pre", { id: "source", tabIndex: 0 }, element("code", {}, ...pieces)),
  ];
}
