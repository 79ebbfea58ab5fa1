// The user's own guess at a law: proved, refuted, or only checked.

import { element, fill, segmented } from "./dom.js";
import * as engine from "./engine.js";
import { explain, problemNotice, sentence } from "./notices.js";
import { translated, words } from "./words/language.js";

/** @param {Visit} visit */
export function claimForm(visit) {
  const { address, game, facts } = visit;
  const w = words();
  const measure = () => (facts.misere ? "lost" : address.claimOf);
  const verdict = element("div", { id: "decision", className: "notes", ariaLive: "polite" });
  const input = element("input", {
    id: "claim",
    value: address.claim,
    ariaLabel: w.claimTitle,
    spellcheck: false,
    autocomplete: "off",
    autocapitalize: "off",
  });
  let request = new AbortController();

  const clear = () => {
    request.abort();
    fill(verdict);
    const size = facts.fields?.join(" + ") ?? "sum(h)";
    const rest = `${size.includes("+") ? `(${size})` : size} % 3`;
    input.placeholder = measure() === "lost" ? `${rest} == 0` : rest;
  };
  const decide = async () => {
    clear();
    request = new AbortController();
    visit.remember({ claim: input.value });
    if (!input.value.trim()) return;
    const signal = AbortSignal.any([visit.signal, request.signal]);
    try {
      fill(verdict, ...told(await engine.prove({ ...game, [measure()]: input.value }, signal)));
    } catch (error) {
      if (error instanceof engine.EngineError) fill(verdict, problemNotice(error.problem));
    }
  };

  const names = { lost: w.claimLost, ...(!facts.misere && { grundy: w.claimGrundy }) };
  const kinds = segmented(w.claimTitle, names, measure(), (claimOf) => {
    visit.remember({ claimOf });
    clear();
  });
  const line = element("div", "typed-move", input, element("button", { id: "prove" }, w.prove));
  const form = element("form", "controls", kinds, line);
  input.oninput = () => {
    address.claim = input.value;
    clear();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    void decide();
  };
  void decide();
  return element("div", "notes", form, verdict);
}

/** @param {Decision} decision */
function told({ status, reason, checked_up_to, limit, warnings = [] }) {
  const w = words();
  const reach = checked_up_to !== null && status !== "refuted" && status !== "proved";
  const text = [sentence(translated(reason)), reach && w.holdsUpTo(`${checked_up_to}`)];
  const slips = warnings.filter((slip) => slip.location?.source !== "rule");
  return [
    element(
      "p",
      "basis",
      element("span", `badge ${status}`, w[status]),
      element("span", {}, text.filter(Boolean).join(" ")),
    ),
    limit && problemNotice(limit),
    ...slips.map((slip) => element("p", "notice", explain(slip))),
  ];
}
