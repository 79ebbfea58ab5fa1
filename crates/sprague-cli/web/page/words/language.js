// The page's language: the reader's choice, or else the link's, or else the browser's.

import { preferred } from "../preferences.js";
import { en } from "./en.js";
import { vi } from "./vi.js";

let current = "en";
/** @type {Map<string, string>} */
const translations = new Map();

export const language = () => current;
export const words = () => (current === "vi" ? vi : en);

/**
 * Keeps the Vietnamese that came with a report of the engine, and hands the report on.
 * @param {any} report
 */
export function learn(report) {
  for (const [english, own] of Object.entries(report.translations ?? {})) {
    translations.set(english, own);
  }
  return report;
}

/** @param {string} text A text of the engine. */
export const translated = (text) => (current === "vi" && translations.get(text)) || text;

/**
 * @param {string} linked
 * @param {string} [chosen]
 */
export function chooseLanguage(linked, chosen) {
  const own = navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase());
  const wishes = [preferred("language", chosen), linked, ...own];
  current = wishes.find((wish) => wish === "en" || wish === "vi") ?? "en";
  document.documentElement.lang = current;
  const word = (/** @type {string | null} */ key) => `${words()[/** @type {keyof Words} */ (key)]}`;
  for (const node of document.querySelectorAll("[data-text]")) {
    node.textContent = word(node.getAttribute("data-text"));
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.ariaLabel = word(node.getAttribute("data-label"));
  }
}
