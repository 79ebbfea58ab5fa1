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
  rule: "Rule or problem file",
  heaps: "Heaps",
  misere: "Misère: the last move loses",
  gallery: "Gallery",
  games: "Games",
  examples: "Example problems",
  firstWins: "The first player wins",
  secondWins: "The second player wins",
  isDraw: "The game is a draw",
  reference: "Language reference",
  close: "Close",
  ruleHelp: "How to write a rule",
  primerTake: "Take 1, 3 or 4 stones.",
  primerRange: "Take up to half. The heap's size is n.",
  primerPrimes: "Also squares(n) and divisors(n).",
  primerIf: "A move may have a condition.",
  primerLet: "Give a number a name.",
  primerSplit: "Split a heap in two.",
  primerState: "A heap of two numbers.",
  play: "Play",
  why: "Why",
  table: "Table",
  law: "Law",
  submit: "Submit",

  mendRule: "Mend the underlined text to go on.",
  working: "The engine is working…",
  stop: "Stop",
  stopped: "Stopped.",
  again: "Try again",
  offline: "The engine does not answer. Is “sprague serve” still running?",
  engineBusy: "The engine is busy with other requests.",
  cannot: "That cannot be done.",
  hitLimit: "The engine reached a limit.",
  crash: "The engine failed in this browser.",
  askForLess: "try smaller numbers",
  /** @type {OfText} */
  askLessOrServe: (flag) => `try smaller numbers, or start “sprague serve” with a higher ${flag}`,
  smallerBounds: "type smaller bounds in the fields above, or in the problem's `read`",
  lowerRead: "lower the bounds in `read`; small inputs are still answered under Output",
  /** @type {OfText} */
  giveAValue: (name) => `to play or explore the rule, write \`let ${name} = …\``,
  pickAGame: "pick a game from the gallery, or write a rule such as `take 1, 3, 4`",
  drawsAllow: "the tabs Play, Why, Table and Submit allow draws",
  addPrefer: "say which move to show, as in `prefer -take`",
  /** @type {OfText} */
  notOneNumber: (text) =>
    `\`${text}\` is not one whole number from 0 to 2^63 - 1; type one such as 1000 or 1e18`,
  save: "Download",
  copy: "Copy",
  copied: "Copied",
  notCopied: "Not copied",
  computed: "Computed",
  proved: "Proved",
  checked: "Checked, not proved",
  guessed: "Only a guess",
  refuted: "Refuted",
  unknown: "Unknown",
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
  /** @type {OfCount} */
  row: (number) => `row ${number}`,
  /** @type {(amount: string, rows: number) => string} */
  takeFromAll: (amount, rows) => `take ${amount} from ${rows === 2 ? "both" : "each"}`,
  /** @type {(amounts: string[][]) => string} */
  takeFromRows: (amounts) => `take ${amounts.map((pair) => pair.join(" from ")).join(" and ")}`,
  /** @type {(amount: string, from: string, to: string) => string} */
  shift: (amount, from, to) => `move ${amount} from ${from} to ${to}`,
  /** @type {(cell: string, heap: number) => string} */
  playCell: (cell, heap) => `play cell ${cell} of heap ${heap}`,
  /** @type {(row: number, column: string) => string} */
  bite: (row, column) => `eat from row ${row}, column ${column}`,
  /** @type {(from: string, to: string) => string} */
  slide: (from, to) => `slide the coin from ${from} to ${to}`,
  /** @type {(sheet: string, parts: string) => string} */
  cut: (sheet, parts) => `cut ${sheet} into ${parts.replace("+", "and")}`,
  poison: "Poison",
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
  clickCell: "Click a cell to play it. Its neighbours go with it.",
  clickSquare: "Click a square to eat it and all below and to its right.",
  clickStrip: "Click a free cell to slide the next coin there.",
  clickLine: "Click a line to cut along it.",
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
  noMoveHere: "No move is made there.",
  allMoves: "All legal moves",
  moreMoves: "… and more, which you can type.",
  /** @type {OfText} */
  hintWin: (move) => `To win, ${move}.`,
  /** @type {OfText} */
  hintDraw: (move) => `To keep the draw, ${move}.`,
  hintLost: "Every move loses to best play. Hope for a mistake.",
  hintNoMove: "You can win, but the engine reached a limit before it found the move.",
  playIt: "Play it",

  /** @type {(isOwn: boolean, moves: number) => string} */
  whoMoves: (isOwn, moves) =>
    `${isOwn ? "Your" : "The engine's"} turn, ` +
    (moves ? `after ${moves} ${moves === 1 ? "move" : "moves"}` : "at the start"),
  over: "The game is over",
  youCanWin: "You win with best play",
  engineCanWin: "The engine wins with best play",
  /** @type {OfText} */
  bestMove: (move) => `The winning move: ${move}.`,
  /** @type {OfText} */
  drawingMove: (move) => `A move that keeps the draw: ${move}.`,
  keepsDraw: "Keeps the draw",
  storyDrawn: "Neither player can force a win, so with best play the game never ends.",
  /** @type {(isOwn: boolean) => string} */
  everyMoveLoses: (isOwn) => `Every move of ${isOwn ? "yours" : "the engine's"} loses.`,
  /** @type {(isOwn: boolean) => string} */
  noMove: (isOwn) => `${isOwn ? "You have" : "The engine has"} no move.`,
  grundyMeans:
    "A heap's Grundy value is the least of 0, 1, 2, … that none of its moves leads to. So a heap with no move has the value 0, and from any other value a move can reach each smaller one, as in Nim.",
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
  noLawYet: "No law so far",
  noLaw: "No law was found",
  /** @type {OfText} */
  noLawUpTo: (last) => `The engine looked at heaps up to ${last}.`,
  noLawAdvice: "A program can still compute the table for small heaps.",
  seekingLaw: "Looking for the law…",
  /** @type {OfText} */
  firstLost: (states) => `The first lost heaps: ${states}.`,
  /** @type {(law: string, share: string, states: string) => string} */
  nearMiss: (law, share, states) =>
    `The nearest miss: lost when “${law}”. It is right for ${share} small heaps, and wrong at ${states}.`,
  claimTitle: "Try your own guess",
  claimLost: "Lost when",
  claimGrundy: "Grundy value",
  prove: "Prove",
  /** @type {OfText} */
  holdsUpTo: (last) => `It holds for heaps up to ${last}, and may fail beyond.`,

  codeTitle: "Code to submit",
  codeReads:
    "It reads the number of heaps and their sizes, and prints “first” or “second”. For a judge's own input and output, use the tab",
  codeOfProblem: "This problem's program is in the tab",
  codeLanguage: "Programming language",
  largestHeap: "Largest heap",
  mostItems: "Most items",
  order: "The order of the items",
  orders: {
    any: "in any order",
    increasing: "rising",
    nondecreasing: "never falling",
    decreasing: "falling",
    nonincreasing: "never rising",
  },
  any: "any",
  /** @type {OfText} */
  onlyWhen: (bounds) => `The program answers only when ${bounds}.`,
  /** @type {OfText} */
  maySlow: (seconds) => `At the largest input the program may take ${seconds} s or more.`,

  addFormat: "Add the judge's input and output",
  addFormatHow:
    "Choose the nearest format. Its lines go under your rule, where you can change the bounds and the words.",
  starter: {
    cases: "Many cases",
    heaps: "One list of heaps",
    move: "Heaps, and the winning move",
  },
  orExample: "Or start from an example:",
  editProblem:
    "Edit the problem file until it matches the statement, and check it on the judge's sample.",
  input: "Input",
  output: "Output",
  pasteInput: "Paste the sample input",
  /** @type {OfCount} */
  inputLine: (line) => `See line ${line} of the input.`,
  allowGuess: "Allow a guess",
};
