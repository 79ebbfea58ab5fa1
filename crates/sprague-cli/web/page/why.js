// Why: who wins, with the heaps' values in binary and the winning moves beside them.

import { element, fill } from "./dom.js";
import * as engine from "./engine.js";
import { basisNote, problemNotice } from "./notices.js";
import { readLook } from "./play/look.js";
import { Seating, replay } from "./play/seating.js";
import { instruction, outcome, shown } from "./words/instructions.js";
import { translated, words } from "./words/language.js";
import { fieldsOf } from "./words/moves.js";

/** Up to this size, all the winning moves of a heap that splits can be listed. */
const SMALL = 2000n;
const MOST_MARKS = 6;

/** @param {Visit} visit */
export async function showWhy(visit) {
  const { game, address, facts, signal } = visit;
  const look = await readLook(visit);
  let question = { ...game, ...replay(address) };
  if (address.moves.length) {
    const board = await engine.play(question, signal);
    if (board.winner)
      return drawEnd(visit, (board.winner === "first") === (address.first === "you"));
    question = { ...game, ...new Seating(board, address.moves, look).question(address) };
  }
  const solution = await engine.solve(question, signal);
  draw(visit, look, solution, false);
  const isSmall = solution.heaps.every(({ state }) =>
    fieldsOf(state).every((size) => size <= SMALL),
  );
  if (!solution.moves?.length || solution.limit || (facts.splits && !isSmall)) return;
  // The verdict stands, whatever becomes of the longer question.
  const all = await engine.solve({ ...question, all: true }, signal).catch(() => null);
  if (all && !all.limit) draw(visit, look, all, true);
}

/**
 * @param {Visit} visit
 * @param {boolean} hasWon
 */
function drawEnd({ panel, facts }, hasWon) {
  const w = words();
  fill(
    panel,
    element("p", "eyebrow", w.over),
    element("h2", `verdict ${hasWon ? "won" : "lost"}`, hasWon ? w.youWin : w.engineWins),
    element("p", "story", facts.goal ? w.aimGoal : facts.misere ? w.aimMisere : w.aimNormal),
  );
}

/**
 * @param {Visit} visit
 * @param {Look} look
 * @param {Solution} solution
 * @param {boolean} hasAll
 */
function draw({ panel, facts, address }, look, solution, hasAll) {
  const w = words();
  const isWon = solution.winner === "first";
  const isOwnTurn = (address.moves.length % 2 === 0) === (address.first === "you");
  const hasWon = isWon === isOwnTurn;
  const isDrawn = solution.winner === "draw";
  const best = solution.moves?.[0];
  const hasValues = solution.heaps.every((heap) => heap.grundy !== null);
  const unlisted = solution.heap_count - solution.heaps.length;
  const noMove = !solution.limit && !best && !solution.stall;
  const lead = best
    ? (isDrawn ? w.drawingMove : w.bestMove)(instruction(best, look, solution.heap_count))
    : noMove
      ? w.noMove(isOwnTurn)
      : solution.winner === "second" && w.everyMoveLoses(isOwnTurn);
  let story = facts.misere ? w.storyMisere : w.storyOutcome;
  if (hasValues) story = facts.misere ? w.storyTame : isWon ? w.storyWon : w.storyLost;
  if (isDrawn) story = w.storyDrawn;
  fill(
    panel,
    element("p", "eyebrow", w.whoMoves(isOwnTurn, address.moves.length)),
    isDrawn
      ? element("h2", "verdict", w.isDraw)
      : element("h2", `verdict ${hasWon ? "won" : "lost"}`, hasWon ? w.youCanWin : w.engineCanWin),
    lead && element("p", "lead", lead),
    solution.limit && problemNotice(solution.limit),
    element(
      "div",
      { className: "scrolls", tabIndex: 0 },
      ledger(solution, look, hasValues, hasAll),
    ),
    unlisted > 0 && element("p", "soft", w.moreHeaps(unlisted)),
    element("p", "story", story),
    hasValues && element("p", { id: "meaning", className: "story" }, w.grundyMeans),
    solution.formula && element("p", "formula small", translated(solution.formula)),
    basisNote(solution),
  );
}

/**
 * @param {Solution} solution
 * @param {Look} look
 * @param {boolean} hasValues
 * @param {boolean} hasAll
 */
function ledger({ heaps, heap_count, grundy, moves, winner }, look, hasValues, hasAll) {
  const w = words();
  const values = heaps.map((heap) => heap.grundy ?? 0n);
  const isWhole = heaps.length === heap_count;
  const sum = grundy ?? (isWhole ? values.reduce((a, b) => a ^ b, 0n) : null);
  const width = Math.max(...[...values, sum ?? 0n].map((value) => value.toString(2).length));
  const digits = (/** @type {bigint} */ value) => [...value.toString(2).padStart(width, "0")];
  const odd = digits(sum ?? 0n);
  const bit = (/** @type {string} */ digit, /** @type {number} */ place) =>
    element("span", `bit is-${digit}${odd[place] === "1" ? " odd" : ""}`, digit);
  const valueCells = (/** @type {bigint} */ value) =>
    hasValues
      ? [element("td", "number", `${value}`), element("td", "bits", ...digits(value).map(bit))]
      : [];

  const titles = [
    w.heapColumn,
    w.sizeColumn,
    ...(hasValues ? [w.grundy, w.binary] : []),
    winner === "draw" ? w.keepsDraw : hasAll ? w.winningMoves : w.winningMove,
  ];
  const rows = heaps.map(({ state }, index) => {
    const wins = (moves ?? []).filter((move) => move.heap === index + 1);
    const marks = wins
      .slice(0, MOST_MARKS)
      .map((move) =>
        element(
          "span",
          { className: "win", title: instruction(move, look) },
          `→ ${outcome(move, look)}`,
        ),
      );
    const more = wins.length > MOST_MARKS && `+${wins.length - MOST_MARKS}`;
    const name = element("th", { scope: "row" }, `${index + 1}`);
    return element(
      "tr",
      {},
      name,
      element("td", "number", shown(state, look)),
      ...valueCells(values[index]),
      element("td", "wins", ...marks, more),
    );
  });
  const total =
    hasValues &&
    sum !== null &&
    element(
      "tr",
      {},
      element("th", { colSpan: 2, scope: "row" }, w.nimSum),
      ...valueCells(sum),
      element("td"),
    );
  return element(
    "table",
    `ledger${width > 12 ? " long" : ""}`,
    element(
      "thead",
      {},
      element("tr", {}, ...titles.map((title) => element("th", { scope: "col" }, title))),
    ),
    element("tbody", {}, ...rows),
    element("tfoot", {}, total),
  );
}
