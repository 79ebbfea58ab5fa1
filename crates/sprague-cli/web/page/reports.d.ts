// Generated from the Rust types: `SPRAGUE_DECLARE=1 cargo test declarations`.

type Argument = string | Phrase;
type Claimed = boolean | bigint;
type DecisionStatus = "proved" | "refuted" | "checked" | "unknown";
type ErrorKind = "input" | "time_limit" | "memory_limit" | "fixed_limit" | "unproved" | "storage" | "cancelled";
type Measure = "grundy" | "outcome" | "length" | "genus";
type Method = "goal" | "cache" | "theorem" | "table" | "search" | "law" | "prover" | "tameness" | "quotient" | "forecast" | "terms";
type Outcome = "first" | "second" | "draw";
type Player = "first" | "second";
type QuotientStatus = "complete" | "partial";
type State = bigint | Array<bigint | Array<bigint>>;
type Status = "proved" | "checked" | "none";
type WarningCode = "operator_as_comma" | "and_as_if" | "uncompared_number" | "minus_as_range" | "empty_range" | "thousands_separator" | "caret_as_power" | "no_moves" | "leading_zero" | "line_breaks" | "input_left_over" | "rare_requirement" | "tuple_against_list";

/** What one method did for one question. */
interface Attempt {
  method: Method;
  reason: string;
  seconds: number;
  served: boolean;
  work: bigint;
}

/** An automaton that reads several numbers at once. */
interface Automaton {
  accepting: Array<bigint>;
  has_value: boolean;
  numeration: string;
  states: bigint;
  tracks: Array<string>;
  transitions: Array<Transition>;
}

/** A game in progress. */
interface Board {
  heaps: Array<State>;
  meant: Array<Move> | null;
  moves: Array<Move>;
  options: Array<MoveList>;
  reply: Turn | null;
  to_move: Player;
  translations?: Record<string, string> | null;
  warnings?: Array<Slip>;
  winner: Player | null;
}

/** A program that solves a problem. */
interface Code {
  basis: "computed" | "proved" | "checked" | "guessed";
  checked_up_to?: bigint;
  estimated_ms?: bigint | null;
  guessed_from?: bigint;
  narrower_bounds: string | null;
  reason?: string;
  source: string;
  translations?: Record<string, string> | null;
  warnings?: Array<Slip>;
}

/** Whether a claim is proved, refuted or only checked. */
interface Decision {
  checked_up_to: bigint | null;
  counterexample?: Refutation | null;
  limit?: Problem | null;
  of: Measure;
  reason: string;
  status: DecisionStatus;
  translations?: Record<string, string> | null;
  warnings?: Array<Slip>;
}

/** What a rule is like. */
interface Facts {
  draws: boolean;
  fields: Array<string> | null;
  goal: boolean;
  misere: boolean;
  problem: boolean;
  rule: string;
  splits: boolean;
  translations?: Record<string, string> | null;
  warnings?: Array<Slip>;
}

/** One heap of the position, with its value. */
interface Heap {
  grundy: bigint | null;
  state: State;
}

/** The lost heaps of a table. */
interface LostStates {
  basis: "computed" | "proved" | "checked" | "guessed";
  checked_up_to?: bigint;
  fields: Array<string>;
  formula?: string | null;
  guessed_from?: bigint;
  limit?: Problem | null;
  lost: Array<State>;
  ranges: Array<Array<bigint>>;
  reason?: string;
  translations?: Record<string, string> | null;
  warnings?: Array<Slip>;
}

/** A move in one heap. */
interface Move {
  from: State;
  heap: number;
  take?: bigint | null;
  times?: Array<bigint> | null;
  to: Array<State>;
}

/** Legal moves of one heap, with the smallest amount first. */
interface MoveList {
  complete: boolean;
  moves: Array<Move>;
}

/** A simple law that is right at most small states. */
interface NearMiss {
  fails_at: Array<State>;
  lost: string;
  right: bigint;
  states: bigint;
}

/** A game's law, or what was tried in vain. */
interface Pattern {
  automaton?: Automaton | null;
  checked_up_to: bigint | null;
  domain?: string | null;
  expression: string | null;
  first_lost?: Array<State>;
  formula: string | null;
  kind: string | null;
  limit?: Problem | null;
  nearest_miss?: NearMiss | null;
  of: Measure;
  period: bigint | null;
  preperiod: bigint | null;
  reason: string | null;
  saltus: bigint | null;
  state?: string | null;
  status: Status;
  translations?: Record<string, string> | null;
  tried?: Array<string>;
  warnings?: Array<Slip>;
}

/** A message in English, with what another language needs to say it. */
interface Phrase {
  arguments: Record<string, Argument>;
  code: string | null;
  message: string;
}

/** A place in a rule or a position, with enough of its line to draw it. */
interface Place {
  after: string;
  before: string;
  column: number;
  line: number;
  source: string;
  text: string;
}

/** Why there is no answer, or no whole one. */
interface Problem {
  advice: Phrase | null;
  arguments: Record<string, Argument>;
  code: string | null;
  help: string | null;
  kind: ErrorKind;
  location: Place | null;
  message: string;
  translations?: Record<string, string> | null;
}

/** A commutative monoid that tells who wins any sum of heaps in misère play. */
interface Quotient {
  generators: Array<string>;
  growth: Array<Array<bigint>>;
  heaps: bigint;
  limit?: Problem | null;
  order: number;
  p_portion: Array<string>;
  p_size: number;
  period: bigint | null;
  phi: Array<string>;
  preperiod: bigint | null;
  relations: Array<string>;
  status: QuotientStatus;
  translations?: Record<string, string> | null;
  warnings?: Array<Slip>;
}

/** A state where a claim or its induction step fails. */
interface Refutation {
  actual: Claimed | null;
  claimed: Claimed | null;
  fault: string | null;
  missing: bigint | null;
  move: Move | null;
  state: State;
}

/** What a problem prints for one input. */
interface Run {
  basis: "computed" | "proved" | "checked" | "guessed";
  checked_up_to?: bigint;
  guessed_from?: bigint;
  output: string;
  reason?: string;
  translations?: Record<string, string> | null;
  warnings?: Array<Slip>;
}

/** A likely mistake that changes no result. */
interface Slip {
  advice: Phrase | null;
  arguments: Record<string, Argument>;
  code: WarningCode;
  help: string | null;
  location: Place | null;
  message: string;
}

/** Who wins a position, how, and why. */
interface Solution {
  basis: "computed" | "proved" | "checked" | "guessed";
  checked_up_to?: bigint;
  formula?: string | null;
  grundy: bigint | null;
  guessed_from?: bigint;
  heap_count: number;
  heaps: Array<Heap>;
  length?: bigint | null;
  limit?: Problem | null;
  moves: Array<Move> | null;
  reason?: string;
  stall: Move | null;
  translations?: Record<string, string> | null;
  warnings?: Array<Slip>;
  winner: Outcome;
}

/** The values of single heaps, nested one level for each field. */
interface Table {
  basis: "computed" | "proved" | "checked" | "guessed";
  checked_up_to?: bigint;
  formula?: string | null;
  guessed_from?: bigint;
  limit?: Problem | null;
  of: Measure;
  ranges?: Array<Array<bigint>> | null;
  reason?: string;
  start: bigint;
  tame?: Array<unknown>;
  translations?: Record<string, string> | null;
  values: Array<unknown>;
  warnings?: Array<Slip>;
}

/** A step of an automaton. */
interface Transition {
  digits: Array<bigint>;
  from: bigint;
  to: bigint;
}

/** A move of the engine. */
interface Turn {
  basis?: "computed" | "proved" | "checked" | "guessed";
  checked_up_to?: bigint;
  guessed_from?: bigint;
  move: Move;
  reason?: string;
}
