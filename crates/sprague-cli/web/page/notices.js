// What every tab says in the same way: a basis, a limit, an error, a copied text.

import { button, byId, element } from "./dom.js";
import { said, translated, words } from "./words/language.js";

/**
 * Advice to raise a limit is about the server's command line.
 * @type {Record<string, string>}
 */
const SERVER_FLAGS = { raise_time_limit: "--time-limit", raise_memory_limit: "--memory-limit" };

/** @param {Trouble | Slip} problem */
export function explain(problem) {
  const sentence = (/** @type {string} */ text) =>
    text[0].toUpperCase() + text.slice(1) + (/[?.…]$/.test(text) ? "" : ".");
  const advice = forThePage(problem.advice);
  const flag = SERVER_FLAGS[advice?.code ?? ""];
  return [said(problem), flag ? words().serveWith(flag) : advice && said(advice)]
    .flatMap((text) => (text ? [sentence(text)] : []))
    .join(" ")
    .replace(/`([^`]*)`/g, "“$1”");
}

/** @param {Trouble} problem */
export function problemNotice(problem) {
  const { offline, engineBusy, cannot, hitLimit } = words();
  /** @type {Record<string, string>} */
  const leads = { offline, busy: engineBusy, input: cannot, fault: cannot };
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
 * @param {string} text
 */
export async function copy(source, text) {
  const label = (source.dataset.resting ??= source.textContent);
  const done = navigator.clipboard?.writeText(text).then(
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

/** @param {string} text */
export function copyButton(text) {
  const made = button(words().copy, () => void copy(made, text), { id: "copy" });
  return made;
}

/**
 * Advice without its pointers to what only the command has.
 * @param {Argument | null | undefined} advice
 * @returns {Phrase | null}
 */
function forThePage(advice) {
  const isPointer = (/** @type {Argument} */ part) =>
    typeof part !== "string" && ["see_pattern", "guess_may_answer"].includes(part.code ?? "");
  if (!advice || typeof advice === "string" || isPointer(advice)) return null;
  const { first, second } = advice.arguments;
  return advice.code === "also" && isPointer(second) ? forThePage(first) : advice;
}
