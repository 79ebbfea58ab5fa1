// Submit: a problem file's answer to a sample, and its program.

import { OF_ONE_GAME } from "../address.js";
import { button, element, fill, pause } from "../dom.js";
import * as engine from "../engine.js";
import { addressOf } from "../gallery.js";
import { basisNote, explain } from "../notices.js";
import { showReference } from "../reference.js";
import { translated, words } from "../words/language.js";
import { Program, refusal } from "./program.js";
import { startersFor } from "./starters.js";

const TYPING_PAUSE = 200;

/** @param {Visit} visit */
export async function showSubmit(visit) {
  const { panel, address, facts } = visit;
  if (!facts.problem) return fill(panel, ...invitation(visit));
  const w = words();
  const keys = () => ({ guess: address.guess === "1" });
  const allowed = element("input", { type: "checkbox", checked: keys().guess, id: "guess" });
  allowed.onchange = () => visit.open({ guess: allowed.checked ? "1" : "" });
  const guess = keys().guess ? [element("label", "check", allowed, w.allowGuess)] : [];
  const program = new Program(visit, keys, guess);
  fill(
    panel,
    element("p", "story", w.editProblem, " ", referenceLink()),
    sample(visit, keys),
    element("h3", {}, w.codeTitle),
    program.node,
  );
  await program.update();
}

const referenceLink = () => button(words().reference, showReference, { className: "link" });

/**
 * The ways from a bare rule to a problem file.
 * @param {Visit} visit
 */
function invitation({ game, facts, examples, open }) {
  const w = words();
  const starters = Object.entries(startersFor(facts)).map(([name, { lines, input }]) =>
    button(
      w.starter[/** @type {keyof Words["starter"]} */ (name)],
      () => open({ game: `${game.game.trimEnd()}\n\n${lines.join("\n")}`, input }),
      { value: name },
    ),
  );
  const files = examples.map((example) =>
    button(
      `${example.name}.game`,
      () => open({ ...OF_ONE_GAME, misere: false, moves: [], ...addressOf(example) }),
      { title: translated(example.description) },
    ),
  );
  return [
    element("h2", "verdict", w.addFormat),
    element("p", "story", w.addFormatHow, " ", referenceLink()),
    element("div", { id: "starters", className: "choices" }, ...starters),
    element("p", "story", w.orExample),
    element("div", "choices", ...files),
  ];
}

/**
 * A box for the judge's input, and what the problem prints for it.
 * @param {Visit} visit
 * @param {() => object} keys
 */
function sample(visit, keys) {
  const w = words();
  const input = element("textarea", {
    id: "input",
    value: visit.address.input,
    placeholder: w.pasteInput,
    rows: 6,
    spellcheck: false,
    autocapitalize: "off",
    wrap: "off",
  });
  const output = element("pre", { id: "output", tabIndex: 0, ariaLive: "polite" });
  const notes = element("div", { id: "run-notes", className: "notes" });
  let request = new AbortController();

  const run = async (delay = 0) => {
    request.abort();
    request = new AbortController();
    const signal = AbortSignal.any([visit.signal, request.signal]);
    fill(output);
    fill(notes);
    visit.address.input = input.value;
    await pause(delay);
    if (signal.aborted) return;
    visit.remember({});
    if (!input.value.trim()) return;
    try {
      const answer = await engine.run({ ...visit.game, ...keys(), input: input.value }, signal);
      const slips = (answer.warnings ?? []).filter((slip) => slip.location?.source !== "rule");
      fill(output, answer.output);
      fill(notes, ...slips.map((slip) => element("p", "notice", explain(slip))), basisNote(answer));
    } catch (error) {
      if (!(error instanceof engine.EngineError)) return;
      const { location } = error.problem;
      const line = location && location.source !== "rule" && w.inputLine(location.line);
      fill(notes, refusal(error.problem, visit), line && element("p", "soft", line));
    }
  };
  input.oninput = () => run(TYPING_PAUSE);
  void run();
  return element(
    "div",
    "sample",
    element("label", {}, element("span", "eyebrow", w.input), input),
    element("div", {}, element("span", "eyebrow", w.output), output),
    notes,
  );
}
