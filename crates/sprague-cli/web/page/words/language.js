// The page's language: the reader's choice, or else the browser's.

import { en } from "./en.js";
import { GAMES, MESSAGES } from "./vi-engine.js";
import { fromLaw } from "./vi-laws.js";
import { vi } from "./vi.js";

const KEY = "sprague-language";
let current = "en";

export const language = () => current;
export const words = () => (current === "vi" ? vi : en);

/**
 * The engine speaks English. What has no translation stays as it is.
 * @param {string} text A theorem, a formula or a game's description.
 * @param {string} [game] The built-in game that `text` describes.
 */
export function translated(text, game) {
  if (current !== "vi") return text;
  return game ? (GAMES[game] ?? text) : fromLaw(text);
}

/**
 * A message of the engine. It stays in English unless each of its coded parts has a template.
 * @param {Phrase} phrase
 * @returns {string}
 */
export function said(phrase) {
  let isWhole = current === "vi";
  /** @type {(part: Argument) => string} */
  const say = (part) => {
    if (typeof part === "string") return part;
    const template = MESSAGES[part.code ?? ""];
    isWhole &&= template !== undefined;
    return (template ?? "").replace(/\{(\w+)\}/g, (_, name) => say(part.arguments[name]));
  };
  const text = say(phrase);
  return isWhole ? text : phrase.message;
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
