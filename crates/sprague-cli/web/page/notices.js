// What every tab says in the same way: a basis, a limit, an error, a copied text.

import { byId, element } from "./dom.js";
import { forThePage } from "./words/advice.js";
import { translated, words } from "./words/language.js";

/** @param {string} text A text of the engine, in the page's language. */
export function sentence(text) {
  const whole = text[0].toUpperCase() + text.slice(1) + (/[?.…]$/.test(text) ? "" : ".");
  return whole.replace(/`([^`]*)`/g, "“$1”");
}

/** @param {Trouble | Slip} problem */
export function explain({ message, advice }) {
  return [translated(message), ...forThePage(advice)].filter(Boolean).map(sentence).join(" ");
}

/** @param {Trouble} problem */
export function problemNotice(problem) {
  const { offline, engineBusy, crash, cannot, hitLimit } = words();
  /** @type {Record<string, string>} */
  const leads = { offline, crash, busy: engineBusy, input: cannot, fault: cannot };
  const lead = element("strong", {}, leads[problem.kind] ?? hitLimit);
  const details = problem.kind === "busy" ? "" : explain(problem);
  return element("p", "notice", lead, " ", details);
}

/** @param {Basis} report */
export function basisNote({ basis, reason, checked_up_to, guessed_from }) {
  const meaning = {
    computed: () => words().computedMeans,
    proved: () => words().provedMeans(translated(reason ?? "")),
    checked: () => words().checkedMeans(`${checked_up_to}`),
    guessed: () => words().guessedMeans(`${guessed_from}`),
  };
  const badge = element("span", `badge ${basis}`, words()[basis]);
  return element("p", "basis", badge, element("span", {}, meaning[basis]()));
}

/**
 * Says something to a screen reader.
 * @param {string} text
 */
export function announce(text) {
  byId("announcer", HTMLElement).textContent = text;
}

/**
 * @param {HTMLElement} source The button, which tells how it went.
 * @param {string | undefined} text
 */
export async function copy(source, text) {
  const label = (source.dataset.resting ??= source.textContent);
  const done =
    text &&
    navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
  source.textContent = (await done) ? words().copied : words().notCopied;
  announce(source.textContent);
  setTimeout(() => {
    source.textContent = label;
    delete source.dataset.resting;
  }, 1400);
}
