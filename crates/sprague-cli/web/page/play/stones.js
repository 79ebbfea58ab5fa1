// Which stones each move takes away, or between which it cuts.

import { fieldsOf } from "../words/moves.js";

/**
 * Stones `start` to `start + length` of a row. With no length, it is the gap before `start`.
 * @typedef {{ row: number, start: bigint, length: bigint }} Mark
 * @typedef {{ move: Move, marks: Mark[] }} Gesture
 */

/**
 * The sizes of a heap's rows: its fields without the memory.
 * @param {State} state
 * @param {Facts} facts
 */
export function rowsOf(state, facts) {
  return fieldsOf(state).slice(0, facts.fields?.length);
}

/**
 * The ways to show a move on the stones. A move that adds stones, or makes many heaps, has none.
 * @param {Move} move
 * @param {Facts} facts
 * @returns {Gesture[]}
 */
export function gesturesOf(move, facts) {
  const from = rowsOf(move.from, facts);
  const parts = move.to.map((part) => rowsOf(part, facts));
  if (move.times || parts.length > 2) return [];
  if (from.length === 1) {
    const sizes = parts.map(([size]) => size).filter(Boolean);
    const length = sizes.reduce((rest, size) => rest - size, from[0]);
    if (length < 0n || (length === 0n && sizes.length < 2)) return [];
    // A row that can split may lose its stones at either end.
    const starts = new Set([sizes[0] ?? 0n, ...(facts.splits ? [sizes[1] ?? 0n] : [])]);
    return [...starts].map((start) => ({ move, marks: [{ row: 0, start, length }] }));
  }
  return parts.flatMap((part) => {
    const marks = from.flatMap((size, row) => {
      const start = part[row] ?? 0n;
      return start < size ? [{ row, start, length: parts.length > 1 ? 0n : size - start }] : [];
    });
    return marks.length ? [{ move, marks }] : [];
  });
}

/**
 * What a click on a stone, or on the gap before it, may mean. The plainest comes first.
 * @param {Gesture[]} gestures
 * @param {{ row: number, index: bigint, isGap: boolean }} spot
 * @param {Facts} facts
 */
export function gesturesAt(gestures, { row, index, isGap }, facts) {
  const having = (/** @type {(mark: Mark) => boolean} */ fits) =>
    gestures.filter(({ marks }) => marks.some((mark) => mark.row === row && fits(mark)));
  let found = having(({ start, length }) => start === index && (length === 0n) === isGap);
  if (!found.length && facts.splits && !isGap) {
    found = having(({ start, length }) => start <= index && index < start + length);
  }
  const distinct = found.filter(
    ({ move }, at) => found.findIndex((other) => other.move === move) === at,
  );
  return distinct.sort((a, b) => a.marks.length - b.marks.length);
}
