// Ties the page together: the address is its state, and every change starts a visit to one tab.

import { showActivity } from "./activity.js";
import * as addresses from "./address.js";
import { showSubmit } from "./code/tab.js";
import { button, byId, element, fill, pause, press, rove } from "./dom.js";
import { Editor } from "./editor.js";
import * as engine from "./engine.js";
import { Gallery, usualPosition } from "./gallery.js";
import { showLaw } from "./law.js";
import { copy, problemNotice } from "./notices.js";
import { showPlay } from "./play/tab.js";
import { chooseTheme, otherTheme } from "./preferences.js";
import { showReference } from "./reference.js";
import { showTable } from "./table/tab.js";
import { showWhy } from "./why.js";
import { Winner } from "./winner.js";
import { chooseLanguage, language, words } from "./words/language.js";

/** @type {Record<string, (visit: Visit) => Promise<void> | void>} */
const TABS = { play: showPlay, why: showWhy, table: showTable, law: showLaw, submit: showSubmit };
const TYPING_PAUSE = 180;

const panel = byId("panel", HTMLElement);
const trouble = byId("trouble", HTMLElement);
const misere = byId("misere", HTMLInputElement);
const tabs = [...byId("tabs", HTMLElement).querySelectorAll("button")];
const rule = new Editor("rule", (game) => edit({ game }));
const position = new Editor("position", (position) => edit({ position }));
const winner = new Winner(position);
const gallery = new Gallery((news) =>
  openAnew({ ...addresses.OF_ONE_GAME, misere: false, moves: [], ...news }),
);

let address = addresses.read();
let visit = new AbortController();
/** Whether the heaps are still to be chosen, once the rule tells what a heap is. */
let lacksHeaps = false;

/**
 * Changes the address. Where that drops a game in progress, Back returns to it.
 * @param {Partial<Address>} news
 */
function remember(news, isNewPage = address.moves.length > 0 && news.moves?.length === 0) {
  if (isNewPage) addresses.write(address);
  Object.assign(address, news);
  if (isNewPage) addresses.write(address, "pushState");
}

/** @param {Partial<Address>} news */
function edit(news) {
  winner.forget();
  lacksHeaps &&= news.position === undefined;
  change({ ...news, moves: [] }, TYPING_PAUSE);
}

/** @param {Partial<Address>} news */
function change(news, delay = 0) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  remember(news);
  gallery.mark(address.game);
  for (const tab of tabs) tab.ariaSelected = `${tab.value === address.tab}`;
  rove(
    byId("tabs", HTMLElement),
    tabs,
    tabs.find((tab) => tab.value === address.tab),
  );
  panel.setAttribute("aria-labelledby", `tab-${address.tab}`);
  panel.inert = true;
  attempt(signal, async () => {
    if (delay) await pause(delay);
    signal.throwIfAborted();
    addresses.write(address);
    await startVisit(signal);
  });
}

/** @param {AbortSignal} signal */
async function startVisit(signal) {
  const game = { game: rule.input.value, misere: address.misere };
  let facts;
  try {
    facts = await engine.check(game, signal);
  } catch (error) {
    if (!(error instanceof engine.EngineError) || error.problem.kind !== "input") throw error;
    winner.forget();
    return underline(rule, error.problem);
  }
  rule.show(null);
  rule.warn(facts.warnings ?? []);
  document.body.classList.toggle("has-problem", facts.problem);
  if (lacksHeaps) position.set((address.position = usualPosition(address.game, facts)));
  lacksHeaps = false;
  addresses.write(address);
  void winner.show({ ...game, position: address.position });
  fill(panel);
  panel.inert = false;
  await TABS[address.tab]({
    panel,
    address,
    game,
    about: gallery.about(address.game),
    examples: gallery.examples,
    facts,
    signal,
    remember(news) {
      if (signal.aborted) return;
      remember(news);
      addresses.write(address);
    },
    open: openAnew,
    attempt: (work) => attempt(signal, work),
  });
}

/**
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} work
 */
function attempt(signal, work) {
  fill(trouble);
  work().catch((error) => {
    if (signal.aborted || error.name === "AbortError") return;
    if (!(error instanceof engine.EngineError)) throw error;
    const { problem } = error;
    const source = problem.location?.source;
    if (source === "position") return underline(position, problem);
    if (source === "rule") rule.show(problem);
    const again = () => change(problem.kind === "input" ? { moves: [] } : {});
    const mayHelp = ["offline", "busy"].includes(problem.kind) || address.moves.length > 0;
    const notice = problemNotice(problem);
    if (mayHelp) notice.append(button(words().again, again));
    fill(trouble, notice);
  });
}

/**
 * @param {Editor} editor
 * @param {Trouble} problem
 */
function underline(editor, problem) {
  editor.show(problem);
  if (!panel.hasChildNodes()) fill(panel, element("p", "story", words().mendRule));
}

/** Fills the editors from the address. */
function open() {
  winner.forget();
  rule.set(gallery.named(address.game)?.rule ?? address.game);
  position.set(address.position);
  lacksHeaps = !address.position;
  misere.checked = address.misere;
  change({});
}

/** @param {Partial<Address>} news */
function openAnew(news) {
  remember(news, true);
  open();
}

/** @param {string} [chosen] */
async function showLanguage(chosen) {
  chooseLanguage(address.language, chosen);
  press(byId("languages", HTMLElement), language());
  await gallery.load(address.game);
}

for (const tab of tabs) tab.onclick = () => change({ tab: tab.value });
for (const each of byId("languages", HTMLElement).querySelectorAll("button")) {
  each.onclick = () =>
    attempt(visit.signal, async () => {
      await showLanguage(each.value);
      change({ language: language() });
    });
}
const share = byId("share", HTMLElement);
share.onclick = () => {
  addresses.write(address);
  void copy(share, location.href);
};
byId("theme", HTMLElement).onclick = () => {
  address.theme = otherTheme();
  chooseTheme(address.theme, address.theme);
  addresses.write(address);
};
byId("open-reference", HTMLElement).onclick = showReference;
misere.onchange = () => change({ misere: misere.checked, moves: [] });
position.input.addEventListener("beforeinput", (event) => {
  if (event.inputType === "insertLineBreak") event.preventDefault();
});
addEventListener("hashchange", ({ newURL }) => {
  visit.abort();
  // The last visit may have written its own address since.
  address = addresses.read(new URL(newURL));
  open();
});

chooseTheme(address.theme);
showActivity(() => {
  const again = button(words().again, () => change({}));
  fill(trouble, element("p", "notice", words().stopped, again));
});
attempt(visit.signal, async () => {
  await showLanguage();
  // What the user typed while the engine started is in the address too.
  open();
});
