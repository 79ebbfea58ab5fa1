// Draws the heaps as rows of stones that can be clicked.

import { button, element, fill, rove } from "../dom.js";
import { words } from "../words/language.js";
import { instruction, shown } from "../words/moves.js";
import { gesturesAt, gesturesOf, rowsOf } from "./stones.js";

/** @import { Gesture } from "./stones.js" */

/**
 * @typedef {object} Hands What the player's clicks lead to.
 * @property {(move: Move) => void} make
 * @property {(text: string) => void} type Asks the engine about a move that is not in the lists.
 * @property {() => void} refuse
 */

/** Of a longer row, only its end is drawn. */
const MOST_STONES = 40n;
const TAIL = 16n;
const MOST_ROWS = 24;

export class HeapView {
  /** @type {{ row: number, index: bigint, isGap: boolean, node: HTMLElement }[]} */
  #spots = [];
  #choices = element("div", "choices");

  /**
   * @param {number} number
   * @param {State} state
   * @param {MoveList} options
   * @param {Facts} facts
   * @param {Hands | null} hands Null while it is not the player's turn.
   */
  constructor(number, state, options, facts, hands) {
    this.number = number;
    this.options = options;
    this.facts = facts;
    this.hands = hands;
    this.sizes = rowsOf(state, facts);
    this.gestures = options.moves.flatMap((move) => gesturesOf(move, facts));
    const name = words().heap(number);
    const rows = this.sizes.slice(0, MOST_ROWS).map((size, row) => this.#row(size, row));
    const stones = element("div", { className: "rows", role: "toolbar", ariaLabel: name }, ...rows);
    const live = this.#spots.map(({ node }) => node).filter((node) => node.matches(".live"));
    rove(stones, live, live.at(-1));
    const size = shown(state);
    const label = element(
      "div",
      "heap-label",
      element("span", {}, name),
      element("strong", size.length > 7 ? "long" : "", size),
    );
    const isDead = options.complete && !options.moves.length;
    this.node = element(
      "div",
      `heap${isDead ? " dead" : ""}`,
      label,
      element("div", {}, stones, this.#choices),
    );
  }

  /**
   * @param {bigint} size
   * @param {number} row
   */
  #row(size, row) {
    const first = size > MOST_STONES ? size - TAIL : 0n;
    const line = element("div", "stones", first > 0n && element("span", "pile", `${first} +`));
    for (let index = first; index < size; index++) {
      const gap = index > first && this.#spot({ row, index, isGap: true });
      line.append(element("span", "slot", gap, this.#spot({ row, index, isGap: false })));
    }
    if (size === 0n) line.append(element("span", "empty", words().empty));
    const name =
      this.sizes.length > 1 && element("span", "row-name", this.facts.fields?.[row] ?? `${row}`);
    return element("div", "row", name, line);
  }

  /** @param {{ row: number, index: bigint, isGap: boolean }} spot */
  #spot(spot) {
    const meant = gesturesAt(this.gestures, spot, this.facts);
    if (spot.isGap && !meant.length) return null;
    const isLive = this.hands && (meant.length > 0 || !this.options.complete);
    const node = button("", () => this.#click(spot, meant), {
      className: `${spot.isGap ? "cut" : "stone"}${isLive ? " live" : ""}`,
      ariaLabel:
        meant.length === 1 ? instruction(meant[0].move) : words().stone(`${spot.index + 1n}`),
      disabled: !this.hands,
      tabIndex: -1,
    });
    this.#previews(node, meant[0]);
    this.#spots.push({ ...spot, node });
    return node;
  }

  /**
   * @param {HTMLElement} node
   * @param {Gesture | undefined} gesture
   */
  #previews(node, gesture) {
    if (!this.hands) return;
    node.onpointerenter = node.onfocus = () => this.#mark("taken", gesture);
    node.onpointerleave = node.onblur = () => this.#mark("taken", undefined);
  }

  /**
   * @param {{ row: number, index: bigint }} spot
   * @param {Gesture[]} meant
   */
  #click({ row, index }, meant) {
    if (meant.length === 1) return this.hands?.make(meant[0].move);
    if (meant.length > 1) return this.#offer(meant);
    if (this.facts.splits && this.options.complete) return this.hands?.refuse();
    this.hands?.type(
      this.sizes.length === 1
        ? `take ${this.sizes[0] - index} from ${this.number}`
        : `${this.number} -> ${shown(this.sizes.with(row, index))}`,
    );
  }

  /** @param {Gesture[]} gestures */
  #offer(gestures) {
    const chips = gestures.map((gesture) => {
      const chip = button(instruction(gesture.move, false), () => this.hands?.make(gesture.move));
      this.#previews(chip, gesture);
      return chip;
    });
    for (const other of document.querySelectorAll(".heap .choices")) fill(other);
    fill(this.#choices, element("span", "soft", words().whichMove), ...chips);
    chips[0].focus();
  }

  /**
   * Points out the stones of a move.
   * @param {"hinted" | "taken"} how
   * @param {Move} move
   */
  point(how, move) {
    this.#mark(how, gesturesOf(move, this.facts)[0]);
  }

  /**
   * @param {string} how
   * @param {Gesture | undefined} gesture
   */
  #mark(how, gesture) {
    for (const { row, index, isGap, node } of this.#spots) {
      const isMarked = gesture?.marks.some(
        ({ row: marked, start, length }) =>
          marked === row &&
          (isGap ? !length && start === index : start <= index && index < start + length),
      );
      node.classList.toggle(how, isMarked ?? false);
    }
  }
}
