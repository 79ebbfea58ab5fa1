// The page's own types. In `reports.d.ts`, sizes and values are exact, as `engine.js` hands them over.

type Words = typeof import("./words/en.js").en;

interface Basis {
  basis: Solution["basis"];
  reason?: string | null;
  checked_up_to?: bigint | number | string | null;
  guessed_from?: bigint | number;
}

/** The server and the page have kinds of their own. */
type Trouble = Omit<Problem, "kind"> & { kind: string };

interface BuiltIn {
  name: string;
  description: string;
  rule: string;
}

interface Example {
  name: string;
  description: string;
  text: string;
  input: string;
}

/** An answer or a refusal, as text. */
interface Reply {
  isAnswer: boolean;
  text: string;
}

/** How a game is drawn and its moves are said. See `play/look.js`. */
interface Look {
  facts: Facts;
  kind: "stones" | "cells" | "bar" | "strip" | "sheet";
  /** For `cells`, how many cells a move takes on each side of its own. */
  radius: bigint;
}

/** A move, and where along its heap it was made. The engine tells no left from right. */
type Placed = Move & { place?: bigint };

/** A table is too long for `bigint`, so a value of 16 digits or more is text. */
type Cell = number | string | null;
type CellTable = Basis &
  Pick<Table, "of" | "limit"> & { start: number | string; values: Cell[] | Cell[][] };

/** All that a link holds. */
type Address = Record<keyof typeof import("./address.js").TEXTS, string> & {
  misere: boolean;
  moves: string[];
};

/** What a tab is given. It ends when the game, the tab or the language changes. */
interface Visit {
  panel: HTMLElement;
  address: Address;
  game: { game: string; misere: boolean };
  /** What the gallery says of the game, if it is there. */
  about: string;
  examples: Example[];
  facts: Facts;
  signal: AbortSignal;
  /** Changes the address without starting a new visit. */
  remember(change: Partial<Address>): void;
  /** Starts a new visit, which Back undoes. */
  open(change: Partial<Address>): void;
  /** Runs work and shows its error. */
  attempt(work: () => Promise<void>): void;
}

/** The part of a chart that is shown, in the units of its data. */
interface View {
  x: [number, number];
  y: [number, number];
}

interface Surface {
  pen: CanvasRenderingContext2D;
  /** The size of the data's area in CSS pixels, and the device's pixels in one of them. */
  width: number;
  height: number;
  density: number;
  colours: Record<"ink" | "soft" | "line" | "accent" | "lost" | "low" | "high", number[]>;
}

interface Painter {
  home: View;
  zoomsDown: boolean;
  paint(surface: Surface, view: View): void;
  describe(x: number, y: number): string;
}
