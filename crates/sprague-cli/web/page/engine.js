// Every call to the engine. A build that runs in the browser replaces `call` and nothing else.

export class EngineError extends Error {
  /** @param {Trouble} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/** Tells listeners whether any call is under way. */
export const activity = Object.assign(new EventTarget(), { calls: 0 });

/** @param {number} change */
function count(change) {
  activity.calls += change;
  activity.dispatchEvent(new Event("change"));
}

/**
 * @param {string} name
 * @param {object | null} question
 * @param {AbortSignal} [signal]
 */
async function call(name, question, signal) {
  const headers = { "Content-Type": "application/json" };
  const post = question && { method: "POST", headers, body: JSON.stringify(question) };
  let response, text;
  count(1);
  try {
    response = await fetch(`api/${name}`, { ...post, signal });
    text = await response.text();
  } catch {
    signal?.throwIfAborted();
    const blank = { code: null, arguments: {}, help: null, advice: null, location: null };
    throw new EngineError({ kind: "offline", message: "", ...blank });
  } finally {
    count(-1);
  }
  signal?.throwIfAborted();
  if (response.ok) return text;
  const report = JSON.parse(text);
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

/** @type {(name: string) => Endpoint<any>} */
const endpoint = (name) => async (question, signal) =>
  parseExactly(await call(name, question, signal));

/** @type {Endpoint<Facts>} */
export const check = endpoint("check");
/** @type {Endpoint<Solution>} */
export const solve = endpoint("solve");
/** @type {Endpoint<Board>} */
export const play = endpoint("play");
/** @type {Endpoint<Pattern>} */
export const pattern = endpoint("pattern");
/** @type {Endpoint<Code>} */
export const code = endpoint("code");
/** @type {Endpoint<CellTable>} */
export const table = async (question, signal) => parse(await call("table", question, signal));
/** @type {Endpoint<string>} */
export const csv = (question, signal) => call("table", { ...question, format: "csv" }, signal);
/** @type {() => Promise<BuiltIn[]>} */
export const games = async () => JSON.parse(await call("games", null)).games;
