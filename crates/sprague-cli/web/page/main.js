// Ties the page together: the address is its state, and every change starts a visit to one tab.

import * as addresses from "./address.js";
import { button, byId, element, fill, pause, press, rove } from "./dom.js";
import { Editor } from "./editor.js";
import * as engine from "./engine.js";
import { Gallery, positionFor } from "./gallery.js";
import { showLaw } from "./law.js";
import { copy, problemNotice } from "./notices.js";
import { showPlay } from "./play/tab.js";
import { showTable } from "./table/tab.js";
import { showWhy } from "./why.js";
import { chooseLanguage, language, words } from "./words/language.js";

const TABS = new Map([
  ["play", showPlay],
  ["why", showWhy],
  ["table", showTable],
  ["law", showLaw],
]);
const TYPING_PAUSE = 180;
/** A shorter wait than this is not worth a word. */
const BUSY_AFTER = 250;

const panel = byId("panel", HTMLElement);
const trouble = byId("trouble", HTMLElement);
const misere = byId("misere", HTMLInputElement);
const tabs = [...byId("tabs", HTMLElement).querySelectorAll("button")];
const rule = new Editor("rule", (game) => change({ game, moves: [] }, TYPING_PAUSE));
const position = new Editor("position", (position) =>
  change({ position, moves: [] }, TYPING_PAUSE),
);

let address = addresses.read();
let gallery = new Gallery([]);
let visit = new AbortController();

/**
 * @param {Partial<Address>} news
 * @param {number} [delay]
 */
function change(news, delay = 0) {
  address = { ...address, ...news };
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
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
    return underline(rule, error.problem);
  }
  rule.show(null);
  rule.warn(facts.warnings ?? []);
  position.show(null);
  void warnOfPosition(game, signal);
  fill(panel);
  panel.inert = false;
  await TABS.get(address.tab)?.({
    panel,
    address,
    game,
    about: gallery.about(address.game),
    facts,
    signal,
    remember: (news) => addresses.write(Object.assign(address, news)),
    attempt: (work) => attempt(signal, work),
  });
}

/**
 * @param {Visit["game"]} game
 * @param {AbortSignal} signal
 */
async function warnOfPosition(game, signal) {
  // A position that cannot be read is reported by the tabs that need it.
  const question = { ...game, position: address.position };
  const facts = await engine.check(question, signal).catch(() => null);
  if (signal.aborted) return;
  position.warn(facts?.warnings?.filter((slip) => slip.location?.source === "position") ?? []);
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

/** @param {Address} wanted */
function open(wanted) {
  const builtIn = gallery.named(wanted.game);
  const tab = TABS.has(wanted.tab) ? wanted.tab : "play";
  rule.set(builtIn?.rule ?? wanted.game);
  position.set(wanted.position || positionFor(builtIn?.name));
  misere.checked = wanted.misere;
  change({ ...wanted, tab, position: position.input.value });
}

function showLanguage() {
  press(byId("languages", HTMLElement), language());
  gallery.show(address.game, (game) =>
    open({ ...address, game, position: "", misere: false, moves: [] }),
  );
}

function showActivity() {
  const busy = byId("busy", HTMLElement);
  const stop = () => {
    visit.abort();
    panel.inert = true;
    fill(
      trouble,
      element(
        "p",
        "notice",
        words().stopped,
        button(words().again, () => change({})),
      ),
    );
  };
  let timer = 0;
  engine.activity.addEventListener("change", () => {
    if (engine.activity.calls > 0) {
      const say = () =>
        fill(
          busy,
          element("span", "spinner"),
          words().working,
          button(words().stop, stop, { className: "quiet" }),
        );
      timer ||= setTimeout(say, BUSY_AFTER);
    } else {
      clearTimeout(timer);
      timer = 0;
      fill(busy);
    }
  });
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme
    ? dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  dispatchEvent(new Event("themechange"));
}

for (const tab of tabs) tab.onclick = () => change({ tab: tab.value });
for (const each of byId("languages", HTMLElement).querySelectorAll("button")) {
  each.onclick = () => {
    chooseLanguage(each.value);
    showLanguage();
    change({});
  };
}
const share = byId("share", HTMLElement);
share.onclick = () => copy(share, location.href);
byId("theme", HTMLElement).onclick = switchTheme;
misere.onchange = () => change({ misere: misere.checked, moves: [] });
addEventListener("hashchange", () => open(addresses.read()));

chooseLanguage();
showActivity();
attempt(visit.signal, async () => {
  gallery = new Gallery(await engine.games());
  showLanguage();
  open(address);
});
