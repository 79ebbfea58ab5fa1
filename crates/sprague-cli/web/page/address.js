// The game, the position and the moves so far, kept in the address so that a link shares them.

/** @type {Address} */
const USUAL = {
  game: "nim",
  position: "",
  misere: false,
  tab: "play",
  moves: [],
  first: "you",
  opponent: "perfect",
};

/** @returns {Address} */
export function read() {
  const keys = new URLSearchParams(location.hash.slice(1) || location.search);
  const text = (/** @type {"game" | "position" | "tab" | "first" | "opponent"} */ key) =>
    keys.get(key) ?? USUAL[key];
  return {
    game: text("game"),
    position: text("position"),
    misere: ["1", "true"].includes(keys.get("misere") ?? ""),
    tab: text("tab"),
    moves: keys.get("moves")?.split(";").filter(Boolean) ?? [],
    first: text("first") === "engine" ? "engine" : "you",
    opponent: text("opponent") === "fallible" ? "fallible" : "perfect",
  };
}

/** @param {Address} address */
export function write(address) {
  const keys = new URLSearchParams({ game: address.game, position: address.position });
  if (address.misere) keys.set("misere", "1");
  for (const key of /** @type {const} */ (["tab", "first", "opponent"])) {
    if (address[key] !== USUAL[key]) keys.set(key, address[key]);
  }
  if (address.moves.length) keys.set("moves", address.moves.join(";"));
  history.replaceState(null, "", `${location.pathname}#${keys}`);
}
