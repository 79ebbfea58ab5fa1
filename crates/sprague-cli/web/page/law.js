// Law: the formula, how it is known, a guess of the user's own, and a plain program.

import { claimForm } from "./claim.js";
import { Program } from "./code/program.js";
import { button, element, field, fill, pause } from "./dom.js";
import * as engine from "./engine.js";
import { basisNote, problemNotice, sentence } from "./notices.js";
import { wholeNumber } from "./numbers.js";
import { readLook } from "./play/look.js";
import { translated, words } from "./words/language.js";
import { fieldsOf, listed } from "./words/moves.js";

const USUAL_WAIT = 1200;

/** @param {Visit} visit */
export async function showLaw(visit) {
  const { panel, game, facts, signal } = visit;
  const w = words();
  const found = element("div", "notes", element("p", "story", w.seekingLaw));
  const code = facts.problem ? null : plainProgram(visit);
  const toSubmit = button(w.submit, () => visit.open({ tab: "submit" }), { className: "link" });
  fill(
    panel,
    found,
    element("h3", {}, w.claimTitle),
    claimForm(visit),
    element("h3", {}, w.codeTitle),
    element("p", "soft", code ? w.codeReads : w.codeOfProblem, " ", toSubmit),
    code?.node,
  );
  const search = new AbortController();
  void showSoFar(visit, found, AbortSignal.any([signal, search.signal]));
  const pattern = await engine.pattern(game, signal).finally(() => {
    search.abort();
    fill(found);
  });
  fill(found, ...(pattern.formula ? law(pattern) : clues(pattern, facts)));
  if (pattern.limit) found.append(problemNotice(pattern.limit));
  await code?.suggest(pattern, await readLook(visit));
}

/**
 * Most laws come at once, and a search that finds none takes long. So it shows the first lost heaps.
 * @param {Visit} visit
 * @param {HTMLElement} place
 * @param {AbortSignal} signal
 */
async function showSoFar({ game, facts }, place, signal) {
  await pause(USUAL_WAIT);
  const [n, items] = [facts.fields?.length === 1 ? 60 : 6, facts.fields ? null : 2];
  const question = { ...game, n, items, lost: true, no_pattern: true };
  const { lost = [] } = await engine.lost(question, signal).catch(() => ({ lost: [] }));
  if (signal.aborted) return;
  const w = words();
  const title = element("h2", "verdict", w.noLawYet);
  fill(place, title, element("p", "story", w.seekingLaw), firstLost(lost.slice(0, 12), facts));
}

/** @type {(states: State[], facts: Facts) => string} */
const inARow = (states, facts) => states.map((state) => listed(fieldsOf(state), facts)).join(", ");

/** @type {(states: State[], facts: Facts) => HTMLElement | false} */
const firstLost = (states, facts) =>
  states.length > 0 && element("p", { id: "first-lost" }, words().firstLost(inARow(states, facts)));

/**
 * A program that reads the heaps and prints the winner, with its bounds to edit.
 * @param {Visit} visit
 */
function plainProgram(visit) {
  const { address, facts } = visit;
  const w = words();
  const update = () => void program.update();
  const bound = (/** @type {string} */ label, /** @type {"largest" | "items"} */ key) =>
    field(label, { id: key, value: address[key], placeholder: w.any }, update);
  const [largest, items] = [bound(w.largestHeap, "largest"), bound(w.mostItems, "items")];
  const orders = Object.entries(w.orders).map(([value, name]) =>
    element("option", { value }, name),
  );
  const order = element("select", { id: "order", ariaLabel: w.order, onchange: update }, ...orders);
  order.value = address.order || "any";
  const range = (/** @type {number} */ least, /** @type {string} */ text) =>
    text.trim() ? `${least}..${wholeNumber(text)}` : null;
  const keys = () => {
    const [size, count] = [largest.input.value, items.input.value];
    visit.remember({ largest: size, items: count, order: facts.fields ? "" : order.value });
    const sorted = order.value === "any" ? null : order.value;
    return { size: range(0, size), heaps: range(1, count), sorted };
  };
  const program = new Program(visit, keys, [
    largest.node,
    ...(facts.fields ? [] : [items.node, order]),
  ]);
  return {
    node: program.node,
    /**
     * Fills in what the user left open. Without a law a program computes a table, which needs bounds.
     * @type {(pattern: Pattern, look: Look) => Promise<unknown>}
     */
    suggest({ formula }, { kind }) {
      if (!formula) largest.input.value ||= ["6", "1000", "30"][facts.fields?.length ?? 0] ?? "10";
      if (!formula && !facts.fields) items.input.value ||= "4";
      if (!address.order && kind === "strip") order.value = "increasing";
      if (!address.order && kind === "bar") order.value = "nonincreasing";
      return program.update();
    },
  };
}

/**
 * What helps a person to go on where there is no law.
 * @param {Pattern} pattern
 * @param {Facts} facts
 */
function clues({ reason, checked_up_to, first_lost = [], nearest_miss: miss }, facts) {
  const w = words();
  const reach = checked_up_to === null ? "" : `${w.noLawUpTo(`${checked_up_to}`)} `;
  return [
    element("h2", "verdict", w.noLaw),
    element("p", "story", reach, w.noLawAdvice),
    reason && element("p", "soft", sentence(translated(reason))),
    firstLost(first_lost, facts),
    miss &&
      element(
        "p",
        {},
        w.nearMiss(miss.lost, `${miss.right}/${miss.states}`, inARow(miss.fails_at, facts)),
      ),
  ];
}

/** @param {Pattern} pattern */
function law({ status, of, formula, reason, checked_up_to, preperiod, period, saltus }) {
  const w = words();
  if (status === "none" || !formula) return [];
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
