// Which stones each move takes away, or between which it cuts.

import { fieldsOf, rowsOf } from "../words/moves.js";

/**
 * Stones `start` to `start + length` of a row. With no length, it is the gap before `start`.
 * @typedef {{ row: number, start: bigint, length: bigint }} Mark
 * @typedef {{ row: number, index: bigint, isGap?: boolean }} Spot
 */

/**
 * @typedef {object} Gesture One way to make a move on the picture.
 * @property {Placed} move
 * @property {Mark[]} marks
 * @property {Spot} [at] The one spot that means it, where the picture has such.
 * @property {boolean} [isTurned] Whether the second of its two parts lies on the left.
 */

const atLeastZero = (/** @type {bigint} */ number) => (number > 0n ? number : 0n);

/**
 * The rows before and after a move that leaves one heap, and the first row that it changes.
 * @param {Move} move
 * @param {Facts} facts
 */
function changeOf({ from, to }, facts) {
  const [before, after = []] = [from, ...to].map((state) => rowsOf(state, facts));
  const row = before.findIndex((size, place) => size !== after[place]);
  const isPlain = to.length === 1 && before.length === after.length && after[row] < before[row];
  return isPlain ? { before, after, row } : null;
}

/**
 * The square of a bar that a move eats, with all beyond it.
 * @param {Move} move
 * @param {Facts} facts
 */
export function biteOf(move, facts) {
  const { before = [], after = [], row = 0 } = changeOf(move, facts) ?? {};
  const index = after[row];
  const isBitten = (/** @type {bigint} */ size, /** @type {number} */ place) =>
    after[place] === (place >= row && size > index ? index : size) && !(before[place + 1] > size);
  return before.length && before.every(isBitten) ? { row, index } : null;
}

/**
 * The cells between which one coin of a rising row slides.
 * @param {Move} move
 * @param {Facts} facts
 */
export function slideOf(move, facts) {
  const { before = [], after = [], row = 0 } = changeOf(move, facts) ?? {};
  const stays = (/** @type {bigint} */ cell, /** @type {number} */ place) =>
    (place === row || cell === before[place]) && !(before[place - 1] >= cell);
  return after.length && after.every(stays) ? { from: before[row], to: after[row] } : null;
}

/**
 * Whether a move cuts a sheet in two.
 * @param {Move} move
 * @param {Facts} facts
 */
export function cutOf({ from, to }, facts) {
  const [whole, one, other] = [from, ...to].map((state) => rowsOf(state, facts));
  const isCut = (/** @type {number} */ side) =>
    one[side] + other[side] === whole[side] &&
    [one, other].every((part) => part[side] > 0n && part[1 - side] === whole[1 - side]);
  return to.length === 2 && [0, 1].some(isCut);
}

/** @type {(move: Move, facts: Facts) => bigint[]} */
const sizesLeft = ({ to }, facts) => to.map((part) => rowsOf(part, facts)[0]).filter(Boolean);

/**
 * The cells that give this move when they are taken with their neighbours.
 * @param {Move} move
 * @param {Look} look
 */
export function cellsOf(move, { facts, radius }) {
  const [[size], parts] = [rowsOf(move.from, facts), sizesLeft(move, facts)];
  const nearLeft = Array.from({ length: Number(radius) + 1 }, (_, cell) => BigInt(cell));
  const gives = (/** @type {bigint} */ cell) => {
    const sides = [cell - radius, size - cell - radius - 1n].filter((side) => side > 0n);
    return cell < size && [parts, parts.toReversed()].some((each) => `${each}` === `${sides}`);
  };
  const cells = new Set([...parts.map((part) => part + radius), ...nearLeft]);
  return move.times ? [] : [...cells].filter(gives);
}

/**
 * The ways to show a move on the picture. A move that adds stones, or makes many heaps, has none.
 * @param {Move} move
 * @param {Look} look
 * @returns {Gesture[]}
 */
export function gesturesOf(move, look) {
  const { facts, kind } = look;
  const from = rowsOf(move.from, facts);
  if (move.times || move.to.length > 2) return [];
  const slide = kind === "strip" && slideOf(move, facts);
  if (slide) {
    const marks = [{ row: 0, start: slide.to, length: slide.from - slide.to + 1n }];
    return [{ move, marks, at: { row: 0, index: slide.to } }];
  }
  // Heaps with memory cannot be typed as a position, so they keep the engine's order.
  const mayTurn = fieldsOf(move.from).length === facts.fields?.length && move.to.length === 2;
  if (from.length === 1 && kind !== "bar") return inOneRow(move, look, mayTurn);
  const at = (kind === "bar" && biteOf(move, facts)) || undefined;
  const parts = move.to.map((part) => rowsOf(part, facts));
  return parts.flatMap((part, place) => {
    const marks = from.flatMap((size, row) => {
      const start = part[row] ?? 0n;
      return start < size ? [{ row, start, length: parts.length > 1 ? 0n : size - start }] : [];
    });
    if (!marks.length || (place > 0 && `${part}` === `${parts[0]}`)) return [];
    const placed = mayTurn ? { ...move, place: marks[0].start } : move;
    return [{ move: placed, marks, at, isTurned: mayTurn && place > 0 }];
  });
}

/**
 * @param {Move} move
 * @param {Look} look
 * @param {boolean} mayTurn
 * @returns {Gesture[]}
 */
function inOneRow(move, look, mayTurn) {
  const { facts, kind, radius } = look;
  const sizes = sizesLeft(move, facts);
  const length = sizes.reduce((rest, size) => rest - size, rowsOf(move.from, facts)[0]);
  if (length < 0n || (length === 0n && sizes.length < 2)) return [];
  /** @type {(start: bigint, place: bigint) => Gesture} */
  const from = (start, place) => ({
    move: facts.splits ? { ...move, place } : move,
    marks: [{ row: 0, start, length }],
    isTurned: mayTurn && start !== sizes[0],
  });
  const cells = kind === "cells" ? cellsOf(move, look) : [];
  if (cells.length) {
    return cells.map((index) => ({
      ...from(atLeastZero(index - radius), index),
      at: { row: 0, index },
    }));
  }
  // A row that can split may lose its stones at either end.
  const starts = new Set([sizes[0] ?? 0n, ...(facts.splits ? [sizes[1] ?? 0n] : [])]);
  return [...starts].map((start) => from(start, start));
}

/**
 * The gesture at the move's own place, or else its first.
 * @param {Placed} move
 * @param {Look} look
 * @returns {Gesture | undefined}
 */
export function gestureOf(move, look) {
  const gestures = gesturesOf(move, look);
  return gestures.find((each) => each.move.place === move.place) ?? gestures[0];
}

/**
 * What a click on a stone, or on the gap before it, may mean. The plainest comes first.
 * @param {Gesture[]} gestures
 * @param {Spot} spot
 * @param {Look} look
 */
export function gesturesAt(gestures, { row, index, isGap = false }, { facts, kind }) {
  const having = (/** @type {(mark: Mark) => boolean} */ fits) =>
    gestures.filter(({ marks }) => marks.some((mark) => mark.row === row && fits(mark)));
  if (gestures.some(({ at }) => at)) {
    const own = gestures.filter(({ at }) => at?.row === row && at.index === index && !isGap);
    // A coin stands for all its moves.
    const isCoin = !own.length && kind === "strip" && !isGap;
    return isCoin ? having(({ start, length }) => start + length - 1n === index) : own;
  }
  let found = having(({ start, length }) => start === index && (length === 0n) === isGap);
  if (!found.length && facts.splits && !isGap) {
    found = having(({ start, length }) => start <= index && index < start + length);
  }
  return found.sort((a, b) => a.marks.length - b.marks.length);
}
