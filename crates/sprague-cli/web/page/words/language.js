// The page's language: the reader's choice, or else the browser's.

import { en } from "./en.js";
import { fromEngine } from "./vi-engine.js";
import { vi } from "./vi.js";

const KEY = "sprague-language";
let current = "en";

export const language = () => current;
export const words = () => (current === "vi" ? vi : en);

/**
 * The engine speaks English. What has no translation stays as it is.
 * @param {string} text
 * @param {string} [game] The built-in game that `text` describes.
 */
export function translated(text, game) {
  return current === "vi" ? fromEngine(text, game) : text;
}

/** @param {string} [chosen] */
export function chooseLanguage(chosen) {
  let saved;
  try {
    if (chosen) localStorage.setItem(KEY, chosen);
    saved = localStorage.getItem(KEY);
  } catch {
    // A browser that blocks storage only forgets the choice.
  }
  const wishes = [
    chosen,
    saved,
    ...navigator.languages.map((tag) => tag.slice(0, 2).toLowerCase()),
  ];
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
