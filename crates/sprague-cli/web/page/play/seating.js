// Where the heaps lie on the page. The engine puts a split's smaller part first, and the page puts
// each where the player left it. So the two number the heaps apart.

import { exact, typed } from "../words/moves.js";
import { gestureOf } from "./stones.js";

/**
 * @typedef {{ state?: State }} Seat The place of one heap.
 * @typedef {{ gone: bigint, played?: bigint }} Hole Stones that left a row, and the one that was played.
 */

const PLACE = / @(\d+)$/;

/**
 * The address's moves as the engine reads them.
 * @param {Address} address
 */
export const replay = ({ position, moves }) => ({
  position,
  moves: moves.map((text) => text.replace(PLACE, "")),
});

/**
 * A move of the engine's numbering, as the address holds it.
 * @param {Placed} move
 */
export const written = (move) => typed(move) + (move.place === undefined ? "" : ` @${move.place}`);

export class Seating {
  /** @type {Seat[]} In the engine's order. */
  #seats;

  /**
   * @param {Board} board
   * @param {string[]} texts Its moves as the address holds them.
   * @param {Look} look
   */
  constructor({ heaps, moves }, texts, look) {
    const length = moves.reduce((count, { to }) => count + 1 - to.length, heaps.length);
    this.look = look;
    this.#seats = Array.from({ length }, () => ({}));
    /** @type {(Seat | Hole)[][]} What became of each heap of the start. */
    this.lines = this.#seats.map((seat) => [seat]);
    const placed = moves.map((move, index) => {
      const place = PLACE.exec(texts[index] ?? "")?.[1];
      const wanted = { ...move, place: place ? BigInt(place) : undefined };
      return gestureOf(wanted, look)?.move ?? move;
    });
    this.texts = placed.map(written);
    /** The moves so far, each in the page's numbering at its time. */
    this.moves = placed.map((move) => this.#make(move));
    this.#seats.forEach((seat, index) => (seat.state = heaps[index]));
  }

  /** The seats in the page's order. */
  get order() {
    return /** @type {Seat[]} */ (this.lines.flat().filter((item) => !("gone" in item)));
  }

  /** @param {Seat} seat Its place among the engine's heaps, from 0. */
  indexOf(seat) {
    return this.#seats.indexOf(seat);
  }

  /** @param {Placed} move */
  toPage(move) {
    return { ...move, heap: this.order.indexOf(this.#seats[move.heap - 1]) + 1 };
  }

  /** @param {Placed} move */
  toEngine(move) {
    return { ...move, heap: this.indexOf(this.order[move.heap - 1]) + 1 };
  }

  /**
   * The keys that ask about the heaps as they stand, so that the answer has the page's numbering.
   * @param {Address} address
   */
  question(address) {
    const { order } = this;
    if (order.every((seat, index) => seat === this.#seats[index])) return replay(address);
    return { position: order.map(({ state = 0n }) => exact(state)).join(" "), moves: [] };
  }

  /** @param {Placed} move */
  #make(move) {
    const [told, gesture] = [this.toPage(move), gestureOf(move, this.look)];
    const parts = move.to.map(() => ({}));
    const [seat] = this.#seats.splice(move.heap - 1, 1, ...parts);
    /** @type {(Seat | Hole)[]} */
    const items = gesture?.isTurned ? parts.toReversed() : [...parts];
    const { fields, splits } = this.look.facts;
    const { start = 0n, length = 0n } = gesture?.marks[0] ?? {};
    if (fields?.length === 1 && splits && length > 0n) {
      const played = gesture?.at && gesture.at.index - start;
      items.splice(start > 0n ? 1 : 0, 0, { gone: length, played });
    }
    const line = this.lines.find((each) => each.includes(seat));
    line?.splice(line.indexOf(seat), 1, ...items);
    return told;
  }
}
