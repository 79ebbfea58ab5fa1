// One heap on the board, whose picture can be clicked.

import { button, element, fill, rove } from "../dom.js";
import { words } from "../words/language.js";
import { instruction, shown } from "../words/instructions.js";
import { exact, rowsOf } from "../words/moves.js";
import { drawable, drawing } from "./drawings.js";
import { gestureOf, gesturesAt, gesturesOf } from "./stones.js";

/** @import { Gesture, Spot } from "./stones.js" */

/**
 * @typedef {object} Hands What the player's clicks lead to.
 * @property {(move: Placed) => void} make
 * @property {(text: string) => void} type Asks the engine about a move that is not in the lists.
 * @property {() => void} refuse
 */

export class HeapView {
  /** @type {(Spot & { node: HTMLElement })[]} */
  #spots = [];
  #choices = element("div", "choices");

  /**
   * @param {number} number
   * @param {State} state
   * @param {MoveList} options
   * @param {Look} look
   * @param {Hands | null} hands Null while it is not the player's turn.
   */
  constructor(number, state, options, look, hands) {
    this.number = number;
    this.options = options;
    this.hands = hands;
    this.sizes = rowsOf(state, look.facts);
    this.look = drawable(this.sizes, look);
    this.gestures = options.moves.flatMap((move) => gesturesOf(move, this.look));
    const name = words().heap(number);
    const picture = drawing(this.sizes, this.look, (spot, classes) => this.#spot(spot, classes));
    Object.assign(picture, { role: "toolbar", ariaLabel: name });
    const live = this.#spots.map(({ node }) => node).filter((node) => node.matches(".live"));
    rove(picture, live, live.at(-1));
    const size = shown(state, look);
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
      element("div", {}, picture, this.#choices),
    );
  }

  /**
   * @param {Spot} spot
   * @param {string} classes
   */
  #spot(spot, classes) {
    const meant = gesturesAt(this.gestures, spot, this.look);
    if (spot.isGap && !meant.length) return null;
    const isLive = this.hands && (meant.length > 0 || !this.options.complete);
    const node = button("", () => this.#click(spot, meant), {
      className: `${classes}${isLive ? " live" : ""}`,
      ariaLabel:
        meant.length === 1
          ? instruction(meant[0].move, this.look)
          : words().stone(`${spot.index + 1n}`),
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
   * @param {Spot} spot
   * @param {Gesture[]} meant
   */
  #click({ row, index }, meant) {
    const { facts, kind } = this.look;
    if (meant.length === 1) return this.hands?.make(meant[0].move);
    if (meant.length > 1) return this.#offer(meant);
    if ((facts.splits || kind !== "stones") && this.options.complete) return this.hands?.refuse();
    this.hands?.type(
      this.sizes.length === 1
        ? `take ${this.sizes[0] - index} from ${this.number}`
        : `${this.number} -> ${exact(this.sizes.with(row, index))}`,
    );
  }

  /** @param {Gesture[]} gestures */
  #offer(gestures) {
    const chips = gestures.map((gesture) => {
      const text = instruction(gesture.move, this.look, 0);
      const chip = button(text, () => this.hands?.make(gesture.move));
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
   * @param {Placed} move
   */
  point(how, move) {
    this.#mark(how, gestureOf(move, this.look));
    const marked = this.node.querySelector(`.${how}`) ?? this.node;
    if (how === "hinted") marked.scrollIntoView({ block: "nearest" });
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
      const isPlayed = gesture?.at?.row === row && gesture.at.index === index;
      // A hint shows what to click, and a move in hand all that it takes.
      node.classList.toggle(how, (how === "hinted" && gesture?.at ? isPlayed : isMarked) ?? false);
    }
  }
}
