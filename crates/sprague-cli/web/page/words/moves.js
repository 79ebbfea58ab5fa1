// States and moves, in words and in the engine's notation.

import { words } from "./language.js";

const MOST_PARTS = 8;

/**
 * Its numbers. Of a tuple with memory, they are the items alone.
 * @param {State} state
 * @returns {bigint[]}
 */
export function fieldsOf(state) {
  if (!Array.isArray(state)) return [state];
  return Array.isArray(state[0]) ? state[0] : state.flat();
}

/**
 * @param {State} state
 * @returns {string}
 */
export const shown = (state) =>
  Array.isArray(state) ? `(${state.map(shown).join(", ")})` : `${state}`;

/**
 * What the engine reads as exactly this move.
 * @param {Move} move
 */
export const typed = ({ heap, to }) => `${heap} -> ${to.map(shown).join(" + ")}`;

/**
 * The heaps that a move leaves.
 * @param {Move} move
 */
export function outcome({ to, times }) {
  const parts = to
    .slice(0, MOST_PARTS)
    .map((part, index) => (times ? `${times[index]} × ${shown(part)}` : shown(part)));
  return [...parts, ...(to.length > MOST_PARTS ? ["…"] : [])].join(" + ") || "∅";
}

/**
 * @param {Move} move
 * @param {boolean} [namesHeap]
 */
export function instruction(move, namesHeap = true) {
  const { heap, from, to, times } = move;
  const change = `${shown(from)} → ${outcome(move)}`;
  const w = words();
  if (Array.isArray(from) || times) return namesHeap ? w.change(heap, change) : change;
  const taken = to.flatMap(fieldsOf).reduce((rest, size) => rest - size, from);
  if (taken > 0n)
    return `${namesHeap ? w.takeFrom(`${taken}`, heap) : w.take(`${taken}`)} (${change})`;
  if (!namesHeap) return change;
  return taken === 0n && to.length > 1 ? `${w.split(heap)} (${change})` : w.change(heap, change);
}
