// Play: a game against the engine. The moves live in the address, and the engine replays them.

import { button, element, fill, pause, segmented } from "../dom.js";
import * as engine from "../engine.js";
import { announce, basisNote, explain } from "../notices.js";
import { words } from "../words/language.js";
import { instruction, typed } from "../words/moves.js";
import { HeapView } from "./board.js";

/** The time to see one's own move, and then the stones that the engine is about to take. */
const THINKING = 250;
const POINTING = 450;
const MOST_LISTED = 60;
const SEED = Math.floor(Math.random() * 2 ** 32);

/** @param {Visit} visit */
export function showPlay(visit) {
  return new Match(visit).start();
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

  /** @param {Visit} visit */
  constructor(visit) {
    this.visit = visit;
  }

  async start() {
    const { panel, facts, address, signal } = this.visit;
    const w = words();
    const board = await engine.play(this.#question(), signal);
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
        this.visit.remember({ first });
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
        element("div", {}, this.#status, element("p", "soft", [this.visit.about, aim].join(" "))),
        element("div", "actions", this.#hint, this.#undo, restart),
      ),
      element("div", {}, this.#board, this.#howTo),
      this.#advice,
      element("div", "controls", form, starter, skill),
      element("details", {}, element("summary", {}, w.allMoves), this.#list),
      this.#log,
    );
    this.#act((signal) => this.#continue(board, signal));
  }

  #question(moves = this.visit.address.moves) {
    return { ...this.visit.game, position: this.visit.address.position, moves };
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
      this.#continue(await engine.play(this.#question(moves), signal), signal),
    );
  }

  /**
   * Shows the board, and lets the engine move if it is its turn.
   * @param {Board} board
   * @param {AbortSignal} signal
   */
  async #continue(board, signal) {
    this.visit.remember({ moves: board.moves.map(typed) });
    this.#draw(board);
    if (board.winner || board.to_move === this.#person) return;
    const question = { ...this.#question(), reply: this.visit.address.opponent, seed: SEED };
    const [next] = await Promise.all([engine.play(question, signal), pause(THINKING)]);
    if (!next.reply) return;
    const { move, basis } = next.reply;
    signal.throwIfAborted();
    this.#heaps[move.heap - 1]?.point("taken", move);
    await pause(POINTING);
    signal.throwIfAborted();
    await this.#continue(next, signal);
    if (basis === "checked") fill(this.#advice, basisNote({ ...next.reply, basis }));
    announce(`${words().engine}: ${instruction(move)}. ${this.#status.textContent}`);
  }

  /** @param {Move} move */
  #make(move) {
    this.#entry.value = "";
    this.#goTo([...this.visit.address.moves, typed(move)]);
  }

  /** @param {string} text */
  #type(text) {
    this.#act(async (signal) => {
      try {
        const meant = (await engine.play({ ...this.#question(), read: text }, signal)).meant ?? [];
        if (meant.length === 1) return this.#make(meant[0]);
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
      .map((move) => button(instruction(move), () => this.#make(move)));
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
      ? (isDrawn ? w.hintDraw : w.hintWin)(instruction(best))
      : { first: w.hintNoMove, second: w.hintLost, draw: w.storyDrawn }[solution.winner];
    if (best) this.#heaps[best.heap - 1]?.point("hinted", best);
    const accept = best && button(w.playIt, () => this.#make(best), { id: "accept" });
    fill(
      this.#advice,
      element("p", "notice hint", text, accept),
      solution.basis === "checked" && basisNote(solution),
    );
  }

  /** @param {Board} board */
  #draw({ heaps, moves, options, winner, to_move }) {
    const w = words();
    const { facts, panel } = this.visit;
    const focused = document.activeElement;
    const isOwnTurn = !winner && to_move === this.#person;
    const hands = {
      make: this.#make.bind(this),
      type: this.#type.bind(this),
      refuse: () => fill(this.#advice, element("p", "notice", w.noMoveHere)),
    };
    const hadFocus = focused instanceof HTMLButtonElement && panel.contains(focused);
    this.#heaps = options.map(
      (list, index) => new HeapView(index + 1, heaps[index], list, facts, isOwnTurn ? hands : null),
    );
    const unseen = heaps.length - options.length;
    fill(
      this.#board,
      ...this.#heaps.map((heap) => heap.node),
      unseen > 0 && element("p", "soft", w.moreHeaps(unseen)),
    );

    const offers = (/** @type {string} */ selector) => this.#board.querySelector(selector);
    const ways = [
      offers(".stone.live") && (facts.splits ? w.clickStone : w.clickTake),
      offers(".cut") && w.clickGap,
    ];
    if (isOwnTurn) this.#howTo.textContent = ways.filter(Boolean).join(" ");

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
    const entries = moves.map((move, index) => {
      const isOwn = (index % 2 === 0) === (this.#person === "first");
      return element(
        "li",
        isOwn ? "own" : "",
        element("strong", {}, isOwn ? w.you : w.engine),
        instruction(move),
      );
    });
    fill(this.#log, ...entries.reverse());
    // The keyboard would lose its place with a button that is gone.
    if (hadFocus && (!focused.isConnected || focused.disabled))
      this.#status.focus({ preventScroll: true });
  }
}
