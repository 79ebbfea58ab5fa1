// Every call to the engine, wherever it runs.

import { isServed, send } from "./transport.js";
import { language, learn } from "./words/language.js";

export class EngineError extends Error {
  /** @param {Pick<Trouble, "kind" | "message"> & Partial<Trouble>} problem */
  constructor(problem) {
    super(problem.message);
    const blank = { code: null, arguments: {}, help: null, advice: null, location: null };
    /** @type {Trouble} */
    this.problem = { ...blank, ...problem };
  }
}

/** Tells listeners whether any call is under way. */
export const activity = Object.assign(new EventTarget(), { calls: 0 });
let calls = new AbortController();

/** Ends the calls that are under way. */
export function stop() {
  calls.abort();
  calls = new AbortController();
}

/** @param {number} change */
function count(change) {
  activity.calls += change;
  activity.dispatchEvent(new Event("change"));
}

/**
 * @param {string} path
 * @param {object} question
 * @param {AbortSignal} signal
 */
function call(path, question, signal) {
  count(1);
  return exchange(path, question, AbortSignal.any([signal, calls.signal])).finally(() => count(-1));
}

/**
 * @param {string} path
 * @param {object | null} question
 * @param {AbortSignal} signal
 */
async function exchange(path, question, signal) {
  let reply;
  try {
    reply = await send(path, question && JSON.stringify(question), signal);
  } catch (error) {
    signal.throwIfAborted();
    throw new EngineError(
      isServed ? { kind: "offline", message: "" } : { kind: "crash", message: `${error}` },
    );
  }
  signal.throwIfAborted();
  if (reply.isAnswer) return reply.text;
  const report = learn(JSON.parse(reply.text));
  throw new EngineError({ ...report, message: report.error });
}

/** Keys whose numbers only count things: each is a `usize` in Rust. */
const COUNTS = new Set(["heap", "heap_count", "line", "column", "order", "p_size"]);

/**
 * Parses JSON without rounding. Numbers too long for a double become text.
 * @param {string} text
 * @param {(key: string, value: unknown) => unknown} [revive]
 * @param {(digits: string) => string} [quote]
 */
function parse(text, revive, quote = (digits) => `"${digits}"`) {
  const tokens = /"(?:[^"\\]|\\.)*"|-?\d{16,}/g;
  return JSON.parse(
    text.replace(tokens, (token) => (token[0] === '"' ? token : quote(token))),
    revive,
  );
}

/** @param {string} text */
function parseExactly(text) {
  /** @type {(key: string, value: any) => unknown} */
  const revive = (key, value) => {
    if (typeof value === "number") return COUNTS.has(key) ? value : BigInt(value);
    return value?.digits ? BigInt(value.digits) : value;
  };
  return parse(text, revive, (digits) => `{"digits":"${digits}"}`);
}

/**
 * @template Report
 * @typedef {(question: object, signal: AbortSignal) => Promise<Report>} Endpoint
 */

/** @type {(name: string, read?: (text: string) => any) => Endpoint<any>} */
const endpoint =
  (name, read = parseExactly) =>
  async (question, signal) =>
    learn(read(await call(name, { ...question, locale: language() }, signal)));

/**
 * The page cannot do without these, so Stop leaves them alone.
 * @param {"games" | "examples"} name
 */
async function catalogue(name) {
  const path = language() === "en" ? name : `${name}?locale=${language()}`;
  return learn(JSON.parse(await exchange(path, null, new AbortController().signal)))[name];
}

/** @type {Endpoint<Facts>} */
export const check = endpoint("check");
/** @type {Endpoint<Solution>} */
export const solve = endpoint("solve");
/** @type {Endpoint<Board>} */
export const play = endpoint("play");
/** @type {Endpoint<Decision>} */
export const prove = endpoint("prove");
/** @type {Endpoint<Code>} */
export const code = endpoint("code");
/** @type {Endpoint<Run>} */
export const run = endpoint("run");
/** @type {Endpoint<LostStates>} */
export const lost = endpoint("table");
/** @type {Endpoint<CellTable>} */
export const table = endpoint("table", parse);
/** @type {Endpoint<string>} */
export const csv = (question, signal) => call("table", { ...question, format: "csv" }, signal);
/** @type {() => Promise<BuiltIn[]>} */
export const games = () => catalogue("games");
/** @type {() => Promise<Example[]>} */
export const examples = () => catalogue("examples");

/** @type {{ key: string, law: Pattern } | undefined} */
let lastLaw;

/**
 * Two tabs want the law, which may take seconds.
 * @type {Endpoint<Pattern>}
 */
export async function pattern(question, signal) {
  const key = JSON.stringify([question, language()]);
  if (lastLaw?.key === key) return lastLaw.law;
  const law = await endpoint("pattern")(question, signal);
  if (!law.limit) lastLaw = { key, law };
  return law;
}
