// All that the user typed and chose, kept in the address so that a link or a reload keeps it.

/** The keys that belong to one game. */
export const OF_ONE_GAME = {
  position: "",
  row: "",
  view: "",
  largest: "",
  items: "",
  order: "",
  claim: "",
  claimOf: "lost",
  input: "",
  guess: "",
};

/** Each key that holds text, with its usual value. */
export const TEXTS = {
  game: "nim",
  ...OF_ONE_GAME,
  tab: "play",
  first: "you",
  opponent: "perfect",
  sizes: "",
  sides: "",
  code: "cpp",
  language: "",
  theme: "",
};

/** @type {Record<string, string[]>} */
const CHOICES = {
  tab: ["why", "table", "law", "submit"],
  first: ["engine"],
  opponent: ["fallible"],
  view: ["plot", "heat"],
  code: ["python", "rust", "pascal"],
  claimOf: ["grundy"],
  theme: ["light", "dark"],
};

/** A longer sample stays on the page, but would make the link too long to send. */
const LONGEST_INPUT = 4000;

/**
 * @param {URL | Location} link
 * @returns {Address}
 */
export function read(link = location) {
  const keys = new URLSearchParams(link.hash.slice(1) || link.search);
  const texts = Object.entries(TEXTS).map(([key, usual]) => {
    const text = keys.get(key) ?? usual;
    return [key, CHOICES[key]?.includes(text) === false ? usual : text];
  });
  return {
    ...Object.fromEntries(texts),
    misere: ["1", "true"].includes(keys.get("misere") ?? ""),
    moves: keys.get("moves")?.split(";").filter(Boolean) ?? [],
  };
}

/**
 * @param {Address} address
 * @param {"replaceState" | "pushState"} [how]
 */
export function write(address, how = "replaceState") {
  const keys = new URLSearchParams({ game: address.game });
  for (const key of /** @type {(keyof typeof TEXTS)[]} */ (Object.keys(TEXTS))) {
    if (address[key] !== TEXTS[key]) keys.set(key, address[key]);
  }
  if (address.input.length > LONGEST_INPUT) keys.delete("input");
  if (address.misere) keys.set("misere", "1");
  if (address.moves.length) keys.set("moves", address.moves.join(";"));
  history[how](null, "", `${location.pathname}#${keys}`);
}
