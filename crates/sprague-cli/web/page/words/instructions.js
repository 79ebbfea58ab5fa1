// States and moves in the game's own words, and without memory fields.

import { biteOf, gestureOf, slideOf } from "../play/stones.js";
import { words } from "./language.js";
import { fieldsOf, listed, rowsOf } from "./moves.js";

const MOST_PARTS = 8;
/** A move that changes more rows is shown only by its result. */
const MOST_ROWS = 3;

/**
 * @param {State} state
 * @param {Look} look
 */
export const shown = (state, { facts, kind }) =>
  kind === "sheet" ? rowsOf(state, facts).join(" × ") : listed(fieldsOf(state), facts);

/**
 * The heaps that a move leaves, from left to right.
 * @param {Placed} move
 * @param {Look} look
 */
export function outcome(move, look) {
  const { times } = move;
  const to = gestureOf(move, look)?.isTurned ? move.to.toReversed() : move.to;
  const parts = to
    .slice(0, MOST_PARTS)
    .map((part, index) => (times ? `${times[index]} × ` : "") + shown(part, look));
  return [...parts, ...(to.length > MOST_PARTS ? ["…"] : [])].join(" + ") || "∅";
}

/**
 * @param {Placed} move
 * @param {Look} look
 * @param {number} [heaps] How many there are, or 0 where the move's own is plain.
 */
export function instruction(move, look, heaps = 2) {
  const w = words();
  const change = `${shown(move.from, look)} → ${outcome(move, look)}`;
  if (look.facts.fields?.length === 1) {
    const deed = inOneRow(move, look, heaps > 0);
    return deed ? `${deed} (${change})` : heaps > 0 ? w.change(move.heap, change) : change;
  }
  const deed = inRows(move, look);
  const text = deed && look.kind === "stones" ? `${deed}: ${change}` : deed || change;
  return heaps > 1 ? w.change(move.heap, text) : text;
}

/** @type {(move: Placed, look: Look, namesHeap: boolean) => string} */
function inOneRow(move, look, namesHeap) {
  const { heap, from, to, times } = move;
  const w = words();
  const [size, ...parts] = [from, ...to].map((state) => fieldsOf(state)[0]);
  const taken = parts.reduce((rest, part) => rest - part, size);
  const cell = gestureOf(move, look)?.at?.index;
  if (cell !== undefined) return w.playCell(`${cell + 1n}`, heap);
  if (times) return "";
  if (taken > 0n) return namesHeap ? w.takeFrom(`${taken}`, heap) : w.take(`${taken}`);
  return namesHeap && taken === 0n && to.length > 1 ? w.split(heap) : "";
}

/** @type {(move: Placed, look: Look) => string} */
function inRows(move, look) {
  const { facts, kind } = look;
  const w = words();
  const bite = kind === "bar" && biteOf(move, facts);
  const slide = kind === "strip" && slideOf(move, facts);
  if (bite) return w.bite(bite.row + 1, `${bite.index + 1n}`);
  if (slide) return w.slide(`${slide.from}`, `${slide.to}`);
  if (kind === "sheet") return w.cut(shown(move.from, look), outcome(move, look));
  const [before, after] = [move.from, ...move.to].map((state) => rowsOf(state, facts));
  if (move.times || move.to.length !== 1 || before.length !== after.length) return "";
  const changes = before
    .map((size, row) => ({ taken: size - after[row], name: facts.fields?.[row] ?? w.row(row) }))
    .filter(({ taken }) => taken !== 0n);
  const [giver, taker] = changes.toSorted((a, b) => Number(b.taken - a.taken));
  if (changes.length === 2 && giver.taken === -taker.taken) {
    return w.shift(`${giver.taken}`, giver.name, taker.name);
  }
  if (!giver || changes.some(({ taken }) => taken < 0n)) return "";
  const isEven =
    changes.length === before.length && changes.every((it) => it.taken === giver.taken);
  if (isEven && before.length > 1) return w.takeFromAll(`${giver.taken}`, before.length);
  const amounts = changes.map(({ taken, name }) => [`${taken}`, name]);
  return changes.length > MOST_ROWS ? "" : w.takeFromRows(amounts);
}
