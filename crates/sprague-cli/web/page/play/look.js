// Tells from a game's first moves how to draw it. The rule decides, and never the game's name.

import * as engine from "../engine.js";
import { rowsOf } from "../words/moves.js";
import { biteOf, cellsOf, cutOf, slideOf } from "./stones.js";

const RADII = [1n, 2n, 3n, 4n, 5n];

/**
 * @param {Board} opening
 * @param {Facts} facts
 * @returns {Look}
 */
export function lookOf({ heaps, options }, facts) {
  /** @type {(kind: Look["kind"], radius?: bigint) => Look} */
  const look = (kind, radius = 0n) => ({ facts, kind, radius });
  const moves = options.flatMap((list) => list.moves);
  if (!moves.length || options.some((list) => !list.complete)) return look("stones");
  const all = (/** @type {(rows: bigint[], moves: Move[]) => boolean} */ fits) =>
    options.every((list, heap) => fits(rowsOf(heaps[heap], facts), list.moves));
  if (facts.fields?.length === 1 && facts.splits) {
    const cells = (/** @type {bigint} */ radius) =>
      all(([size], moves) => {
        const places = moves.map((move) => cellsOf(move, look("cells", radius)).length);
        return !places.includes(0) && BigInt(places.reduce((a, b) => a + b, 0)) === size;
      });
    const radius = RADII.find(cells);
    return look(radius ? "cells" : "stones", radius);
  }
  if (facts.fields?.length === 2 && moves.every((move) => cutOf(move, facts))) return look("sheet");
  if (facts.fields) return look("stones");
  const isBar = all(
    (rows, moves) =>
      moves.every((move) => biteOf(move, facts)) &&
      BigInt(moves.length + 1) === rows.reduce((a, b) => a + b, 0n) &&
      moves.every((move) => rowsOf(move.to[0], facts)[0] > 0n),
  );
  const isStrip = all((rows, moves) => rows.length > 1 && moves.every((it) => slideOf(it, facts)));
  return look(isBar ? "bar" : isStrip ? "strip" : "stones");
}

/**
 * The look of the typed heaps, which are plain stones if they cannot be played.
 * @param {Visit} visit
 */
export async function readLook({ game, address, facts, signal }) {
  /** @type {Look} */
  const stones = { facts, kind: "stones", radius: 0n };
  try {
    return lookOf(await engine.play({ ...game, position: address.position }, signal), facts);
  } catch (error) {
    if (error instanceof engine.EngineError) return stones;
    throw error;
  }
}
