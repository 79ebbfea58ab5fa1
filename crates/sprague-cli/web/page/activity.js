// Says that the engine is working, beside a button that stops it.

import { button, byId, element, fill } from "./dom.js";
import * as engine from "./engine.js";
import { words } from "./words/language.js";

/** A shorter wait than this is not worth a word. */
const BUSY_AFTER = 250;

/** @param {() => void} stopped */
export function showActivity(stopped) {
  const busy = byId("busy", HTMLElement);
  const stop = () => {
    engine.stop();
    stopped();
  };
  const say = () =>
    fill(
      busy,
      element("span", "spinner"),
      words().working,
      button(words().stop, stop, { className: "quiet" }),
    );
  let timer = 0;
  engine.activity.addEventListener("change", () => {
    if (engine.activity.calls > 0) {
      timer ||= setTimeout(say, BUSY_AFTER);
    } else {
      clearTimeout(timer);
      timer = 0;
      fill(busy);
    }
  });
}
