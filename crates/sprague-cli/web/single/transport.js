// Takes the place of `page/transport.js` in the single file, where workers run the engine.

/** Long questions never hold up short ones, unless this many are under way. */
const MOST_WORKERS = 6;

export const isServed = false;

const source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const compiled = compile(document.getElementById("engine")?.textContent ?? "");
/** @type {Worker[]} */
const idle = [];
/** @type {Set<Promise<unknown>>} */
const running = new Set();

/** @param {string} packed The module, by gzip and then base64. */
async function compile(packed) {
  const letters = atob(packed);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

/** @type {typeof import("../page/transport.js").send} */
export async function send(path, body, signal) {
  const module = await compiled;
  while (running.size >= MOST_WORKERS) await Promise.race(running);
  signal.throwIfAborted();
  const reply = inWorker({ module, path, body }, signal);
  /** @type {Promise<unknown>} */
  const end = reply.catch(() => null).then(() => running.delete(end));
  running.add(end);
  return reply;
}

/**
 * @param {object} question
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
function inWorker(question, signal) {
  const worker = idle.pop() ?? new Worker(source);
  return new Promise((resolve, reject) => {
    // The engine reads no messages while it works, so only the end of its worker stops it.
    const end = (/** @type {unknown} */ cause) => {
      signal.removeEventListener("abort", abort);
      worker.terminate();
      reject(cause);
    };
    const abort = () => end(signal.reason);
    signal.addEventListener("abort", abort);
    worker.onerror = (event) => {
      event.preventDefault();
      end(new Error(event.message));
    };
    worker.onmessage = ({ data }) => {
      signal.removeEventListener("abort", abort);
      idle.push(worker);
      resolve(data);
    };
    worker.postMessage(question);
  });
}
