// A table's values in a form that is quick to draw, beside the exact ones.

import { words } from "../words/language.js";

export class Values {
  /** @param {CellTable} table */
  constructor({ start, of, values }) {
    const [firstRow] = values;
    this.start = BigInt(start);
    this.isOutcome = of === "outcome";
    /** The length of a row, for two fields. */
    this.side = Array.isArray(firstRow) ? firstRow.length : null;
    this.exact = /** @type {Cell[]} */ (this.side ? values.flat() : values);
    /** NaN where a heap has no value or is drawn. */
    this.numbers = new Float64Array(this.exact.length);
    this.largest = 1;
    this.exact.forEach((cell, index) => {
      const isBlank = cell === null || cell === "draw";
      const number = isBlank ? NaN : this.isOutcome ? Number(cell === "first") : Number(cell);
      this.numbers[index] = number;
      if (number > this.largest) this.largest = number;
    });
  }

  /** @param {number} offset */
  size(offset) {
    return `${this.start + BigInt(offset)}`;
  }

  /** @param {number} index */
  describe(index) {
    const cell = this.exact[index];
    if (cell === undefined) return "";
    const { side } = this;
    const heap = side
      ? `${this.size(Math.floor(index / side))}, ${this.size(index % side)}`
      : this.size(index);
    if (cell === null) return `(${heap}): ${words().noValue}`;
    if (cell === "draw") return `${heap}: ${words().drawn}`;
    return this.isOutcome
      ? `${heap}: ${cell === "first" ? words().won : words().lost}`
      : `g(${heap}) = ${cell}`;
  }
}
