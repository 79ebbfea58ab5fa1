// States and moves as numbers, and in the engine's notation.

/**
 * Its numbers. Of a tuple with memory, they are the items alone.
 * @param {State} state
 * @returns {bigint[]}
 */
export function fieldsOf(state) {
  if (!Array.isArray(state)) return [state];
  return Array.isArray(state[0]) ? state[0] : state.flat();
}

/**
 * The sizes of a heap's rows: its fields without the memory.
 * @param {State} state
 * @param {Facts} facts
 */
export const rowsOf = (state, facts) => fieldsOf(state).slice(0, facts.fields?.length);

/**
 * The given fields, as a person would type them.
 * @param {bigint[]} fields
 * @param {Facts} facts
 */
export const listed = (fields, facts) =>
  facts.fields?.length === 1 ? `${fields[0]}` : exact(rowsOf(fields, facts));

/**
 * A whole state, with its memory.
 * @param {State} state
 * @returns {string}
 */
export const exact = (state) =>
  Array.isArray(state) ? `(${state.map(exact).join(", ")})` : `${state}`;

/**
 * What the engine reads as exactly this move.
 * @param {Move} move
 */
export const typed = ({ heap, to }) => `${heap} -> ${to.map(exact).join(" + ")}`;
