// The page in English. `vi.js` has the same keys, which the type checker enforces.

/** @type {Record<string, string>} */
const TITLES = {
  bash: "Bachet's game",
  half: "Half",
  dawson: "Dawson's chess",
  "dawson-kayles": "Dawson's Kayles",
  lasker: "Lasker's Nim",
  grundy: "Grundy's game",
  "no-repeat": "No repeat",
  fibonacci: "Fibonacci Nim",
  wythoff: "Wythoff's game",
  euclid: "Euclid's game",
  staircase: "Staircase Nim",
  "silver-dollar": "Silver dollar",
  moore: "Moore's Nim",
};

/** @typedef {(text: string) => string} OfText */
/** @typedef {(count: number) => string} OfCount */

export const en = {
  /** @type {OfText} */
  title: (name) =>
    TITLES[name] ??
    name
      .replace(/^boc-soi-(.)/, (_, letter) => `Bốc sỏi ${letter.toUpperCase()}`)
      .replace(/^./, (first) => first.toUpperCase()),
  tagline: "Stone-taking games, solved",
  share: "Copy link",
  theme: "Switch between light and dark",
  language: "Language",
  rule: "Rule for one heap",
  heaps: "Heaps",
  misere: "Misère: the last move loses",
  gallery: "Gallery",
  ruleHelp: "How to write a rule",
  primerTake: "Take 1, 3 or 4 stones.",
  primerRange: "Take up to half. The heap's size is n.",
  primerPrimes: "Also squares(n) and divisors(n).",
  primerSplit: "Split a heap in two.",
  primerState: "A heap of two numbers.",
  play: "Play",
  why: "Why",
  table: "Table",
  law: "Law",

  mendRule: "Mend the underlined text to go on.",
  working: "The engine is working…",
  stop: "Stop",
  stopped: "Stopped.",
  again: "Try again",
  offline: "The engine does not answer. Is “sprague serve” still running?",
  engineBusy: "The engine is busy with other requests.",
  cannot: "That cannot be done.",
  hitLimit: "The engine reached a limit.",
  /** @type {OfText} */
  serveWith: (flag) => `“sprague serve ${flag}” raises it`,
  copy: "Copy",
  copied: "Copied",
  notCopied: "Not allowed to copy",
  computed: "Computed",
  proved: "Proved",
  checked: "Checked, not proved",
  guessed: "Only a guess",
  computedMeans: "Worked out exactly, by a table or a search.",
  /** @type {OfText} */
  provedMeans: (reason) => `True at every size. Reason: ${reason}.`,
  /** @type {OfText} */
  checkedMeans: (last) =>
    `This pattern held for heaps up to ${last} and wherever else it was tested. It may fail beyond.`,
  /** @type {OfText} */
  guessedMeans: (count) =>
    `This pattern fits the ${count} smallest starts, and nothing else supports it.`,

  /** @type {OfCount} */
  heap: (number) => `Heap ${number}`,
  /** @type {OfText} */
  stone: (number) => `Stone ${number}`,
  /** @type {OfText} */
  take: (amount) => `take ${amount}`,
  /** @type {(amount: string, heap: number) => string} */
  takeFrom: (amount, heap) => `take ${amount} from heap ${heap}`,
  /** @type {OfCount} */
  split: (heap) => `split heap ${heap}`,
  /** @type {(heap: number, change: string) => string} */
  change: (heap, change) => `in heap ${heap}, ${change}`,
  empty: "empty",
  /** @type {OfCount} */
  moreHeaps: (count) => `… and ${count} more ${count === 1 ? "heap" : "heaps"}.`,

  yourTurn: "Your turn",
  engineTurn: "The engine's turn",
  youWin: "You win!",
  engineWins: "The engine wins",
  you: "You",
  engine: "Engine",
  aimNormal: "Whoever moves last wins.",
  aimMisere: "Whoever moves last loses.",
  aimGoal: "Whoever reaches the goal wins.",
  clickTake: "Click a stone to take it and all after it.",
  clickStone: "Click a stone to take it.",
  clickGap: "Click a gap to split a heap there.",
  hint: "Hint",
  undo: "Undo",
  restart: "New game",
  whoStarts: "Who starts",
  youStart: "You start",
  engineStarts: "Engine starts",
  opponent: "Opponent",
  perfect: "Perfect",
  fallible: "Fallible",
  typeMove: "Type a move",
  typeAmount: "Heap and amount: 1 2",
  /** @type {OfText} */
  typeResult: (example) => `Type a move: ${example}`,
  makeMove: "Move",
  whichMove: "Which move?",
  noMoveHere: "No move takes that stone.",
  allMoves: "All legal moves",
  moreMoves: "… and more, which you can type.",
  /** @type {OfText} */
  hintWin: (move) => `To win, ${move}.`,
  /** @type {OfText} */
  hintDraw: (move) => `To keep the draw, ${move}.`,
  hintLost: "Every move loses to best play. Hope for a mistake.",
  hintNoMove: "You can win, but the engine reached a limit before it found the move.",
  playIt: "Play it",

  /** @type {OfCount} */
  afterMoves: (count) => `After ${count} ${count === 1 ? "move" : "moves"} of your game`,
  over: "The game is over",
  moverWins: "The first player wins",
  moverLoses: "The second player wins",
  /** @type {OfText} */
  bestMove: (move) => `The winning move: ${move}.`,
  moverDraws: "The game is a draw",
  /** @type {OfText} */
  drawingMove: (move) => `A move that keeps the draw: ${move}.`,
  keepsDraw: "Keeps the draw",
  storyDrawn: "Neither player can force a win, so with best play the game never ends.",
  everyMoveLoses: "Every move of the first player loses.",
  noMove: "The first player has no move.",
  heapColumn: "Heap",
  sizeColumn: "Size",
  grundy: "Grundy value",
  binary: "In binary",
  winningMove: "Winning move",
  winningMoves: "Winning moves",
  nimSum: "Nim-sum",
  storyWon:
    "Each heap plays like a Nim heap of its Grundy value. The marked columns hold an odd number of ones, so the nim-sum is not 0. A winning move makes every column even.",
  storyLost:
    "Each heap plays like a Nim heap of its Grundy value. Every column holds an even number of ones, so the nim-sum is 0. Any move spoils that, and the opponent restores it.",
  storyTame:
    "These are the values of normal play. As in misère Nim, a nim-sum of 0 loses, except when no value is above 1: then a nim-sum of 1 loses.",
  storyMisere: "Grundy values do not settle this misère game, so there is no nim-sum to show.",
  storyOutcome: "The winner is known here without Grundy values, so there is no nim-sum to show.",

  heapsUpTo: "Heaps up to",
  view: "View",
  plot: "Plot",
  heatMap: "Heat map",
  rowLength: "Row length",
  download: "Download CSV",
  grundyValues: "Grundy values",
  outcomes: "Who wins one heap",
  /** @type {OfCount} */
  folded: (period) => `folded by the period, ${period}`,
  /** @type {(down: string, across: string) => string} */
  axes: (down, across) => `${down} down, ${across} across`,
  lostHeap: "lost for the player to move",
  won: "won",
  lost: "lost",
  drawn: "draw",
  drawsAreBlank: "drawn heaps are left blank",
  noValue: "no value",
  noPicture: "A picture shows one or two fields. The CSV file holds them all.",
  zoomIn: "Zoom in",
  zoomOut: "Zoom out",
  zoomAll: "Show all",
  zoomHelp: "Scroll to zoom and drag to pan, or use + − and the arrow keys.",

  lawOfValues: "The Grundy value g of a heap",
  lawOfOutcomes: "Who wins a heap alone (outcomes of several heaps do not add up)",
  period: "Period",
  preperiod: "From heap",
  saltus: "Rise per period",
  noLaw: "No law was found",
  /** @type {OfText} */
  noLawUpTo: (last) => `The engine looked at heaps up to ${last}.`,
  noLawAdvice: "A program can still compute the table for small heaps.",
  codeTitle: "Code to submit",
  codeReads: "It reads the number of heaps and their sizes, and prints “first” or “second”.",
  codeLanguage: "Programming language",
  largestHeap: "Largest heap",
  any: "any",
  /** @type {OfText} */
  onlyWhen: (bounds) => `The program answers only when ${bounds}.`,
};
