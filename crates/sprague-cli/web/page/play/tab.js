// Play: a game against the engine. The moves live in the address, and the engine replays them.

import { button, element, fill, pause, segmented } from "../dom.js";
import * as engine from "../engine.js";
import { announce, basisNote, explain } from "../notices.js";
import { instruction } from "../words/instructions.js";
import { words } from "../words/language.js";
import { typed } from "../words/moves.js";
import { HeapView } from "./board.js";
import { holes } from "./drawings.js";
import { lookOf } from "./look.js";
import { Seating, replay, written } from "./seating.js";

/** The time to see one's own move, and then the stones that the engine is about to take. */
const THINKING = 250;
const POINTING = 450;
const MOST_LISTED = 60;

/** @param {Visit} visit */
export async function showPlay(visit) {
  const { game, address, facts, signal } = visit;
  const opening = await engine.play({ ...game, position: address.position }, signal);
  const board = address.moves.length
    ? await engine.play({ ...game, ...replay(address) }, signal)
    : opening;
  new Match(visit, new Seating(board, address.moves, lookOf(opening, facts))).start(board);
}

class Match {
  /** @type {HeapView[]} */
  #heaps = [];
  /** Ends whatever the last action was still doing. */
  #action = new AbortController();
  #status = element("h2", { id: "status", className: "verdict", tabIndex: -1 });
  #board = element("div", "board");
  #howTo = element("p", "how-to");
  #advice = element("div", { id: "advice", ariaLive: "polite" });
  #list = element("div", "choices");
  #log = element("ol", { className: "log", reversed: true });
  #hint = button(words().hint, () => this.#act((signal) => this.#showHint(signal)), { id: "hint" });
  #undo = button(words().undo, () => this.#takeBack(), { id: "undo" });
  #entry = element("input", {
    id: "move",
    ariaLabel: words().typeMove,
    spellcheck: false,
    autocomplete: "off",
  });
  #submit = element("button", {}, words().makeMove);

  /**
   * @param {Visit} visit
   * @param {Seating} seating
   */
  constructor(visit, seating) {
    this.visit = visit;
    this.seating = seating;
  }

  /** @param {Board} board */
  start(board) {
    const { panel, facts, address } = this.visit;
    const w = words();
    const form = element("form", "typed-move", this.#entry, this.#submit);
    form.onsubmit = (event) => {
      event.preventDefault();
      if (this.#entry.value.trim()) this.#type(this.#entry.value);
    };
    const starter = segmented(
      w.whoStarts,
      { you: w.youStart, engine: w.engineStarts },
      address.first,
      (first) => {
        this.visit.remember({ first, moves: [] });
        this.#goTo([]);
      },
    );
    const skill = segmented(
      w.opponent,
      { perfect: w.perfect, fallible: w.fallible },
      address.opponent,
      (opponent) => {
        this.visit.remember({ opponent });
        this.#goTo(address.moves);
      },
    );
    const restart = button(w.restart, () => this.#goTo([]), { id: "restart" });
    const aim = facts.goal ? w.aimGoal : facts.misere ? w.aimMisere : w.aimNormal;
    fill(
      panel,
      element(
        "div",
        "play-head",
        this.#status,
        element("div", "actions", this.#hint, this.#undo, restart),
      ),
      element("p", { id: "aim", className: "soft" }, [this.visit.about, aim].join(" ")),
      element("div", {}, this.#board, this.#howTo),
      this.#advice,
      element("div", "controls", form, starter, skill),
      element("details", {}, element("summary", {}, w.allMoves), this.#list),
      this.#log,
    );
    this.#act((signal) => this.#continue(board, address.moves, signal));
  }

  /** The heaps as they stand, in the page's order. */
  #question() {
    return { ...this.visit.game, ...this.seating.question(this.visit.address) };
  }

  /** @param {string[]} moves */
  #replay(moves) {
    return { ...this.visit.game, ...replay({ ...this.visit.address, moves }) };
  }

  /** @param {Placed} move */
  #say(move) {
    return instruction(move, this.seating.look, this.seating.order.length);
  }

  get #person() {
    return this.visit.address.first === "you" ? "first" : "second";
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  #act(work) {
    this.#action.abort();
    this.#action = new AbortController();
    fill(this.#advice);
    this.visit.attempt(() => work(AbortSignal.any([this.visit.signal, this.#action.signal])));
  }

  /** @param {string[]} moves */
  #goTo(moves) {
    this.#act(async (signal) =>
      this.#continue(await engine.play(this.#replay(moves), signal), moves, signal),
    );
  }

  /**
   * Shows the board, and lets the engine move if it is its turn.
   * @param {Board} board
   * @param {string[]} moves
   * @param {AbortSignal} signal
   */
  async #continue(board, moves, signal) {
    const seating = (this.seating = new Seating(board, moves, this.seating.look));
    this.visit.remember({ moves: seating.texts });
    this.#draw(board);
    if (board.winner || board.to_move === this.#person) return;
    const seed = Math.floor(Math.random() * 2 ** 32);
    const question = { ...this.#replay(moves), reply: this.visit.address.opponent, seed };
    const [next] = await Promise.all([engine.play(question, signal), pause(THINKING)]);
    if (!next.reply) return;
    const move = seating.toPage(next.reply.move);
    const said = this.#say(move);
    signal.throwIfAborted();
    this.#heaps[move.heap - 1]?.point("taken", move);
    await pause(POINTING);
    signal.throwIfAborted();
    await this.#continue(next, [...moves, written(next.reply.move)], signal);
    const { basis } = next.reply;
    if (basis === "checked") fill(this.#advice, basisNote({ ...next.reply, basis }));
    announce(`${words().engine}: ${said}. ${this.#status.textContent}`);
  }

  /** @param {Placed} move */
  #make(move) {
    this.#entry.value = "";
    this.#goTo([...this.visit.address.moves, written(this.seating.toEngine(move))]);
  }

  /** @param {string} text */
  #type(text) {
    this.#act(async (signal) => {
      try {
        const meant = (await engine.play({ ...this.#question(), read: text }, signal)).meant ?? [];
        // The part that is typed first lies on the left.
        const left = /(?:>|→|to)\s*(\d+)/.exec(text)?.[1];
        const { kind, radius } = this.seating.look;
        const place = left && kind !== "sheet" ? BigInt(left) + radius : undefined;
        if (meant.length === 1) return this.#make({ ...meant[0], place });
        fill(
          this.#advice,
          element(
            "div",
            "choices",
            element("span", "soft", words().whichMove),
            ...this.#chips(meant),
          ),
        );
      } catch (error) {
        if (!(error instanceof engine.EngineError) || error.problem.kind !== "input") throw error;
        fill(this.#advice, element("p", "notice", explain(error.problem)));
      }
    });
  }

  /** @param {Move[]} moves */
  #chips(moves) {
    return moves
      .slice(0, MOST_LISTED)
      .map((move) => button(this.#say(move), () => this.#make(move)));
  }

  /** The number of moves that were made before the player's last one, or below 0. */
  #beforeOwnMove() {
    const { length } = this.visit.address.moves;
    const isOwnTurn = (length % 2 === 0) === (this.#person === "first");
    return length - (isOwnTurn ? 2 : 1);
  }

  #takeBack() {
    this.#goTo(this.visit.address.moves.slice(0, this.#beforeOwnMove()));
  }

  /** @param {AbortSignal} signal */
  async #showHint(signal) {
    const w = words();
    const solution = await engine.solve(this.#question(), signal);
    const best = solution.moves?.[0];
    const isDrawn = solution.winner === "draw";
    const text = best
      ? (isDrawn ? w.hintDraw : w.hintWin)(this.#say(best))
      : { first: w.hintNoMove, second: w.hintLost, draw: w.storyDrawn }[solution.winner];
    const accept = best && button(w.playIt, () => this.#make(best), { id: "accept" });
    fill(
      this.#advice,
      element("p", "notice hint", text, accept),
      solution.basis === "checked" && basisNote(solution),
    );
    if (best) this.#heaps[best.heap - 1]?.point("hinted", best);
  }

  /**
   * Draws the heaps, and gives the lists of their moves in the page's numbering.
   * @param {Board} board
   * @param {boolean} isOwnTurn
   */
  #drawHeaps({ heaps, options }, isOwnTurn) {
    const [w, { seating }] = [words(), this];
    const { facts, kind } = seating.look;
    const hands = {
      make: this.#make.bind(this),
      type: this.#type.bind(this),
      refuse: () => fill(this.#advice, element("p", "notice", w.noMoveHere)),
    };
    const lists = [];
    this.#heaps = [];
    const views = new Map();
    for (const [place, seat] of seating.order.entries()) {
      const [index, heap] = [seating.indexOf(seat), place + 1];
      if (!options[index]) continue;
      const list = {
        ...options[index],
        moves: options[index].moves.map((it) => ({ ...it, heap })),
      };
      const view = new HeapView(heap, heaps[index], list, seating.look, isOwnTurn ? hands : null);
      views.set(seat, (this.#heaps[place] = view).node);
      lists.push(list);
    }
    const isInLine = facts.splits && (facts.fields?.length === 1 || kind === "sheet");
    const lines = seating.lines.flatMap((line) => {
      const items = line.flatMap((item) => {
        if ("gone" in item) return holes(item);
        return views.has(item) && !(line.length > 1 && item.state === 0n) ? [views.get(item)] : [];
      });
      return isInLine && items.length ? [element("div", "line", ...items)] : items;
    });
    const unseen = heaps.length - options.length;
    fill(this.#board, ...lines, unseen > 0 && element("p", "soft", w.moreHeaps(unseen)));

    const offers = (/** @type {string} */ selector) => this.#board.querySelector(selector);
    const onStone = kind === "cells" ? w.clickCell : facts.splits ? w.clickStone : w.clickTake;
    const ways = [
      offers(".stone.live") && onStone,
      offers(".slot .cut") && w.clickGap,
      offers(".bar") && w.clickSquare,
      offers(".strip") && w.clickStrip,
      offers(".sheet") && w.clickLine,
    ];
    if (isOwnTurn) this.#howTo.textContent = ways.filter(Boolean).join(" ");
    return lists;
  }

  /** @param {Board} board */
  #draw(board) {
    const w = words();
    const { winner, to_move } = board;
    const { facts, panel } = this.visit;
    const focused = document.activeElement;
    const isOwnTurn = !winner && to_move === this.#person;
    const hadFocus = focused instanceof HTMLButtonElement && panel.contains(focused);
    const options = this.#drawHeaps(board, isOwnTurn);

    const hasWon = winner === this.#person;
    this.#status.textContent = winner
      ? hasWon
        ? w.youWin
        : w.engineWins
      : isOwnTurn
        ? w.yourTurn
        : w.engineTurn;
    this.#status.className = `verdict ${winner ? (hasWon ? "won" : "lost") : ""}`;
    if (winner) announce(this.#status.textContent);
    if (winner) this.#status.scrollIntoView({ block: "nearest" });
    this.#hint.disabled = this.#submit.disabled = !isOwnTurn;
    this.#undo.disabled = this.#beforeOwnMove() < 0;

    const legal = isOwnTurn ? options.flatMap((list) => list.moves) : [];
    const isCut =
      legal.length > MOST_LISTED || (isOwnTurn && options.some((list) => !list.complete));
    fill(this.#list, ...this.#chips(legal), isCut && element("span", "soft", w.moreMoves));
    const isPlain = facts.fields?.length === 1 && !facts.splits;
    this.#entry.placeholder = isPlain
      ? w.typeAmount
      : w.typeResult(legal.length ? typed(legal[0]) : "1 -> 0");
    const entries = this.seating.moves.map((move, index) => {
      const isOwn = (index % 2 === 0) === (this.#person === "first");
      return element(
        "li",
        isOwn ? "own" : "",
        element("strong", {}, isOwn ? w.you : w.engine),
        this.#say(move),
      );
    });
    fill(this.#log, ...entries.reverse());
    // The keyboard would lose its place with a button that is gone.
    if (hadFocus && (!focused.isConnected || focused.disabled))
      this.#status.focus({ preventScroll: true });
  }
}
