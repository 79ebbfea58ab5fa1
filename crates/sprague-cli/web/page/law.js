// Law: the formula, how it is known, and a program that holds it.

import { element, field, fill, segmented } from "./dom.js";
import * as engine from "./engine.js";
import { basisNote, copyButton, problemNotice } from "./notices.js";
import { translated, words } from "./words/language.js";

const LANGUAGES = { cpp: "C++", python: "Python", rust: "Rust", pascal: "Pascal" };
/** @type {Record<string, RegExp>} */
const COMMENTS = { cpp: /(\/\/.*)/, python: /(#.*)/, rust: /(\/\/.*)/, pascal: /(\/\/.*|\{.*\})/ };

let lang = "cpp";

/** @param {Visit} visit */
export async function showLaw(visit) {
  const { panel, game, facts, signal } = visit;
  const w = words();
  const pattern = await engine.pattern(game, signal);
  // Without a law the program computes a table, which needs a bound.
  let largest = pattern.formula ? "" : facts.fields?.length === 1 ? "1000" : "30";
  const listing = element("div");
  let request = new AbortController();

  const showCode = () =>
    visit.attempt(async () => {
      request.abort();
      request = new AbortController();
      const question = { ...game, lang, size: largest ? `0..${largest}` : null };
      try {
        fill(
          listing,
          ...program(await engine.code(question, AbortSignal.any([signal, request.signal]))),
        );
      } catch (error) {
        if (!(error instanceof engine.EngineError)) throw error;
        fill(listing, problemNotice(error.problem));
      }
    });
  const languages = segmented(w.codeLanguage, LANGUAGES, lang, (chosen) => {
    lang = chosen;
    showCode();
  });
  const bound = field(
    w.largestHeap,
    { id: "largest", value: largest, placeholder: w.any },
    (text) => {
      largest = text;
      showCode();
    },
  );
  fill(
    panel,
    ...law(pattern),
    pattern.limit && problemNotice(pattern.limit),
    element("h3", {}, w.codeTitle),
    element("p", "soft", w.codeReads),
    element("div", "controls", languages, bound),
    listing,
  );
  showCode();
}

/** @param {Pattern} pattern */
function law({ status, of, formula, reason, checked_up_to, preperiod, period, saltus }) {
  const w = words();
  if (status === "none" || !formula) {
    const reach =
      checked_up_to === null
        ? w.noLawAdvice
        : `${w.noLawUpTo(`${checked_up_to}`)} ${w.noLawAdvice}`;
    return [
      element("h2", "verdict", w.noLaw),
      element("p", "story", reach),
      reason && element("p", "soft", translated(reason)),
    ];
  }
  const figure = (/** @type {string} */ name, /** @type {bigint | null} */ value) =>
    value !== null && element("div", {}, element("dt", {}, name), element("dd", {}, `${value}`));
  return [
    element("p", "eyebrow", of === "grundy" ? w.lawOfValues : w.lawOfOutcomes),
    element(
      "p",
      { id: "formula", className: `formula${formula.length > 90 ? " small" : ""}` },
      ...translated(formula)
        .split(/(?<=, )(?=g\()/)
        .map((clause) => element("span", "clause", clause)),
    ),
    period !== null &&
      element(
        "dl",
        "figures",
        figure(w.period, period),
        figure(w.preperiod, preperiod),
        figure(w.saltus, saltus || null),
      ),
    basisNote({ basis: status, reason, checked_up_to }),
  ];
}

/** @param {Code} code */
function program(code) {
  const pieces = code.source.split(COMMENTS[lang]);
  const text = element(
    "code",
    {},
    ...pieces.map((piece, index) => (index % 2 ? element("span", "comment", piece) : piece)),
  );
  return [
    code.narrower_bounds &&
      element("p", "notice", words().onlyWhen(translated(code.narrower_bounds))),
    element(
      "div",
      "listing",
      copyButton(code.source),
      element("pre", { id: "source", tabIndex: 0 }, text),
    ),
    code.basis === "checked" && basisNote(code),
  ];
}
