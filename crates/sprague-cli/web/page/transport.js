// How a question reaches the engine: through the server. The single file has its own way.

export const isServed = true;

/**
 * @param {string} path
 * @param {string | null} body
 * @param {AbortSignal} signal
 * @returns {Promise<Reply>}
 */
export async function send(path, body, signal) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const response = await fetch(`api/${path}`, { ...(body !== null && post), signal });
  return { isAnswer: response.ok, text: await response.text() };
}
