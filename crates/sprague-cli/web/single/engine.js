// One question to the engine in WebAssembly, by the three exports of the crate `sprague-wasm`.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} buffer
 * @property {(seconds: number, megabytes: number) => number} answer
 */

/**
 * Each question gets a new instance, since an instance never gives memory back.
 * @param {WebAssembly.Module} module
 * @param {string} path
 * @param {string | null} body
 * @returns {Reply}
 */
export function ask(module, path, body, { seconds = 20, megabytes = 256 } = {}) {
  const host = { milliseconds: () => performance.now() };
  const { exports } = new WebAssembly.Instance(module, { host });
  const { memory, buffer, answer } = /** @type {Exports} */ (exports);
  const bytes = (/** @type {number} */ length) => {
    // Making room may replace `memory.buffer`.
    const start = buffer(length) >>> 0;
    return new Uint8Array(memory.buffer, start, length);
  };
  const request = new TextEncoder().encode(`${path}\n${body ?? ""}`);
  bytes(request.length).set(request);
  const length = answer(seconds, megabytes);
  return { isAnswer: length >= 0, text: new TextDecoder().decode(bytes(Math.abs(length))) };
}
