// The pictures of one heap: rows of stones, a bar of chocolate, a strip with coins, a sheet.

import { element } from "../dom.js";
import { words } from "../words/language.js";

/** @import { Spot } from "./stones.js" */
/** @import { Hole } from "./seating.js" */

/**
 * Makes the button for a spot, with these classes. A gap that no move cuts has none.
 * @typedef {(spot: Spot, classes: string) => HTMLElement | null} Make
 */

/** Of a longer row, only its end is drawn. */
const MOST_STONES = 40n;
const TAIL = 16n;
const MOST_ROWS = 24;
/** The longest side of a bar or a sheet, and of a strip, that is drawn as one. */
const LONGEST_SIDE = 14n;
const LONGEST_STRIP = 80n;

/** @type {(end: bigint, first?: bigint) => bigint[]} */
const upTo = (end, first = 0n) =>
  Array.from({ length: Number(end - first) }, (_, index) => first + BigInt(index));

/**
 * The look that a heap is drawn in. One that is too large for its picture is plain stones.
 * @param {bigint[]} rows
 * @param {Look} look
 * @returns {Look}
 */
export function drawable(rows, look) {
  const longest = look.kind === "strip" ? LONGEST_STRIP : LONGEST_SIDE;
  const fits = rows.length <= MOST_ROWS && rows.every((size) => size <= longest);
  return fits || look.kind === "cells" ? look : { ...look, kind: "stones" };
}

/**
 * @param {bigint[]} rows
 * @param {Look} look
 * @param {Make} make
 */
export function drawing(rows, look, make) {
  if (look.kind === "bar") return bar(rows, make);
  if (look.kind === "strip") return strip(rows, make);
  if (look.kind === "sheet") return sheet(rows, make);
  const lines = rows.slice(0, MOST_ROWS).map((size, row) => {
    const name =
      rows.length > 1 && element("span", "row-name", look.facts.fields?.[row] ?? `${row}`);
    return element("div", "row", name, stones(size, row, make));
  });
  return element("div", "rows", ...lines);
}

/** @type {(size: bigint, row: number, make: Make) => HTMLElement} */
function stones(size, row, make) {
  const first = size > MOST_STONES ? size - TAIL : 0n;
  const slots = upTo(size, first).map((index) =>
    element(
      "span",
      "slot",
      index > first && make({ row, index, isGap: true }, "cut"),
      make({ row, index }, "stone"),
    ),
  );
  return element(
    "div",
    "stones",
    first > 0n && element("span", "pile", `${first} +`),
    ...slots,
    size === 0n && element("span", "empty", words().empty),
  );
}

/** @type {(rows: bigint[], make: Make) => HTMLElement} */
function bar(rows, make) {
  const square = (/** @type {number} */ row, /** @type {bigint} */ index) => {
    if (row > 0 || index > 0n) return make({ row, index }, "square");
    return element("span", { className: "square poison", title: words().poison }, "☠");
  };
  const lines = rows.map((size, row) =>
    element("div", {}, ...upTo(size).map((index) => square(row, index))),
  );
  return element("div", "bar", ...lines);
}

/** @type {(coins: bigint[], make: Make) => HTMLElement} */
function strip(coins, make) {
  const cells = upTo((coins.at(-1) ?? 0n) + 1n).map((index) =>
    element(
      "span",
      {},
      make({ row: 0, index }, coins.includes(index) ? "cell coin" : "cell"),
      element("small", {}, `${index}`),
    ),
  );
  return element("div", "strip", ...cells);
}

/** @type {(sides: bigint[], make: Make) => HTMLElement} */
function sheet(sides, make) {
  const paper = element("div", "sheet");
  sides.forEach((side, row) => {
    paper.style.setProperty(row ? "--down" : "--across", `${side}`);
    for (const index of upTo(side, 1n)) {
      const cut = make({ row, index, isGap: true }, `cut ${row ? "level" : "upright"}`);
      cut?.style.setProperty("--at", `${index}`);
      if (cut) paper.append(cut);
    }
  });
  return paper;
}

/**
 * The places of stones that have left a row.
 * @param {Hole} hole
 */
export function holes({ gone, played }) {
  if (gone > TAIL) return [element("span", "pile gone", `−${gone}`)];
  return upTo(gone).map((index) => element("span", "hole", index === played && "✕"));
}
