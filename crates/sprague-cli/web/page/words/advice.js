// The engine's advice, as it can be followed on the page. The command's flags are not here.

import { isServed } from "../transport.js";
import { translated, words } from "./language.js";

/** @type {(codes: string, say: (w: Words, given: Phrase["arguments"]) => string) => [string, typeof say][]} */
const each = (codes, say) => codes.split(" ").map((code) => [code, say]);

/** @type {(flag: string) => (w: Words) => string} */
const askForLess = (flag) => (w) => (isServed ? w.askLessOrServe(flag) : w.askForLess);

/** By the code of the engine's sentence. */
export const ADVICE = new Map([
  ...each("raise_time_limit", askForLess("--time-limit")),
  ...each("raise_memory_limit table_that_fits", askForLess("--memory-limit")),
  ...each("may_need beyond_any_memory", (w) => w.askForLess),
  ...each(
    "give_a_size smaller_size smaller_heaps smaller_input smaller_size_or_heaps size_for_a_table " +
      "size_of_quotient one_heap_or_a_table",
    (w) => w.smallerBounds,
  ),
  ...each(
    "lower_the_bounds smaller_size_or_no_move smaller_size_or_vary smaller_vary_or_size show_less",
    (w) => w.lowerRead,
  ),
  ...each("give_a_value", (w, { name }) => w.giveAValue(`${name}`)),
  ...each("list_the_games", (w) => w.pickAGame),
  ...each("what_draws_allow", (w) => w.drawsAllow),
  ...each("prefer_another", (w) => w.addPrefer),
  ...each("see_pattern guess_may_answer ask_for_outcomes claim_lost_states", () => ""),
]);

/**
 * @param {Argument | null | undefined} advice
 * @returns {Phrase[]}
 */
export function partsOf(advice) {
  if (!advice || typeof advice === "string") return [];
  const { first, second } = advice.arguments;
  return advice.code === "also" ? [first, second].flatMap(partsOf) : [advice];
}

/** @param {Phrase | null} advice */
export function forThePage(advice) {
  const parts = partsOf(advice);
  // No limit is to blame where play never ends.
  const blamed = parts.filter(({ code }) => code === "make_moves_shrink");
  const texts = (blamed.length ? blamed : parts).map(
    (part) => ADVICE.get(part.code ?? "")?.(words(), part.arguments) ?? translated(part.message),
  );
  return [...new Set(texts)];
}
